use super::art::level::{MEADOW, RIDGE};
use super::*;

fn play(game: &mut Platformer, seconds: f32) {
    (0..(seconds * 20.0) as u32).for_each(|_| game.update(0.05));
}

fn tap(game: &mut Platformer, key: KeyCode) {
    game.input(Input::KeyPressed(key));
    game.input(Input::KeyReleased(key));
}

#[test]
fn left_alone_the_hero_gets_through_both_levels() {
    let mut game = Platformer::new();
    play(&mut game, 16.0);
    assert_eq!(game.stage.level, RIDGE);
    play(&mut game, 9.0);
    assert_eq!(game.stage.level, MEADOW);
    assert!(game.stage.purse >= 5, "{}", game.stage.purse);
}

#[test]
fn a_wall_stops_the_hero_until_he_jumps() {
    let mut game = Platformer::new();
    game.input(Input::KeyPressed(KeyCode::Right));
    play(&mut game, 3.0);
    assert_eq!(
        (game.stage.hero.body().right(), game.stage.hero.feet.y),
        (12.0 * 16.0, 13.0 * 16.0)
    );
    assert_eq!(game.stage.purse, 2);
    game.input(Input::KeyPressed(KeyCode::Space));
    play(&mut game, 0.5);
    assert!(game.stage.hero.feet.x > 12.0 * 16.0);
}

#[test]
fn the_menu_stops_the_game_and_restarts_it() {
    let mut game = Platformer::new();
    let start = game.stage.hero.feet;
    game.input(Input::KeyPressed(KeyCode::Right));
    play(&mut game, 1.0);
    tap(&mut game, KeyCode::Escape);
    let paused = game.stage.hero.feet;
    play(&mut game, 1.0);
    assert!(game.stage.hero.feet == paused && paused != start);
    tap(&mut game, KeyCode::Down);
    tap(&mut game, KeyCode::Enter);
    assert_eq!((game.stage.hero.feet, game.menu.is_open), (start, false));
}
