use atlas_runtime::miniquad::KeyCode;

use super::ship::Controls;
use super::shot::{Shot, Weapon};
use super::*;

fn play(game: &mut Invaders, frames: u32) {
    for _ in 0..frames {
        game.update(1.0 / 60.0);
    }
}

/// One step, in which a laser flies 84 pixels and a bomb 28.
fn fire(battle: &mut Battle, weapon: Weapon, from: Vec2) {
    battle.shots = vec![Shot::new(weapon, from)];
    battle.update(Controls::default(), 0.1);
}

fn solid_counts(battle: &Battle) -> [usize; 4] {
    battle.bases.each_ref().map(|base| base.canvas.solid_count())
}

/// The count of draw calls in `tests/window.rs` relies on this.
#[test]
fn bases_are_damaged_within_a_second() {
    let mut game = Invaders::new();
    let whole = solid_counts(&game.battle);
    play(&mut game, 60);
    assert_ne!(solid_counts(&game.battle), whole);
}

#[test]
fn a_shot_from_either_side_leaves_a_crater_of_radius_8_in_one_base() {
    // The left leg of the arch spans the whole height of the canvas at this column.
    let column = 24;
    for (weapon, start, [gone, kept]) in
        [(Weapon::Bomb, -60.0, [7, 8]), (Weapon::Laser, 60.0, [88, 87])]
    {
        let mut battle = Battle::new();
        let whole = solid_counts(&battle);
        let from = battle.bases[0].position + vec2(column as f32 - 47.5, start);
        fire(&mut battle, weapon, from);

        let canvas = &battle.bases[0].canvas;
        assert_eq!(canvas.size(), [96, 96]);
        assert_eq!([gone, kept].map(|y| canvas.pixel([column, y]).a), [0, 255], "{weapon:?}");
        assert_eq!(solid_counts(&battle)[1..], whole[1..]);
    }
}

#[test]
fn an_invader_wears_away_the_base_that_it_touches() {
    let mut battle = Battle::new();
    let whole = solid_counts(&battle);
    battle.fleet.invaders[0].position = battle.bases[2].position;
    battle.update(Controls::default(), 0.01);
    assert!(solid_counts(&battle)[2] < whole[2]);
}

#[test]
fn a_laser_takes_only_the_first_invader_in_its_way() {
    let mut battle = Battle::new();
    let count = battle.fleet.invaders.len();
    let from = battle.fleet.invaders[count - 1].position + vec2(0.0, 20.0);
    fire(&mut battle, Weapon::Laser, from);
    assert_eq!((battle.fleet.invaders.len(), battle.score), (count - 1, 10));
}

#[test]
fn two_bombs_in_a_row_cost_one_life() {
    let mut battle = Battle::new();
    let above = battle.ship.position - vec2(0.0, 20.0);
    fire(&mut battle, Weapon::Bomb, above);
    fire(&mut battle, Weapon::Bomb, above);
    assert_eq!(battle.ship.lives, 2);
}

#[test]
fn a_new_wave_mends_the_bases() {
    let mut game = Invaders::new();
    let whole = solid_counts(&game.battle);
    play(&mut game, 60);
    game.battle.fleet.invaders.clear();
    play(&mut game, 1);
    assert_eq!((game.battle.fleet.wave, solid_counts(&game.battle)), (2, whole));
}

#[test]
fn a_key_ends_the_demonstration_and_starts_a_fresh_game() {
    let mut game = Invaders::new();
    play(&mut game, 300);
    assert!(game.battle.score > 0);
    game.input(Input::KeyPressed(KeyCode::Left));
    let start = game.battle.ship.position.x;
    play(&mut game, 30);
    assert!(game.battle.ship.position.x < start - 100.0);
    assert_eq!(game.battle.score, 0);
}

#[test]
fn a_landing_loses_the_game_and_another_follows() {
    let mut game = Invaders::new();
    game.battle.fleet.invaders.last_mut().unwrap().position.y = GROUND;
    play(&mut game, 60);
    assert!(game.battle.is_lost());
    play(&mut game, 150);
    assert!(!game.battle.is_lost());
}
