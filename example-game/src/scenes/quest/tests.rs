use atlas_runtime::miniquad::KeyCode;
use atlas_runtime::{Atlas, Rect, Target};

use super::*;

/// Notes the size of each page that is unloaded.
#[derive(Default)]
struct Unloads(Vec<[u32; 2]>);

impl Screen for Unloads {
    fn clear(&mut self, _: &Target, _: Color) {}
    fn draw(&mut self, _: Option<&Target>, _: &Batch) {}
    fn unload(&mut self, atlas: Atlas) {
        self.0.extend(atlas.pages().map(|page| page.size()));
    }
}

fn play(quest: &mut Quest, seconds: u32) {
    for _ in 0..seconds * 20 {
        quest.update(0.05);
    }
}

#[test]
fn the_painting_is_unloaded_once_when_play_starts() {
    let (mut quest, mut unloads) = (Quest::new(), Unloads::default());
    play(&mut quest, 1);
    quest.prepare(&mut unloads);
    assert!(unloads.0.is_empty());

    quest.input(Input::KeyPressed(KeyCode::Enter));
    for _ in 0..2 {
        play(&mut quest, 1);
        quest.prepare(&mut unloads);
        assert_eq!(unloads.0.iter().filter(|&&size| size == [320, 180]).count(), 1);
    }
}

#[test]
fn left_alone_the_hero_slays_slimes() {
    let mut quest = Quest::new();
    play(&mut quest, 9);
    assert!(quest.world.slimes.iter().filter(|slime| !slime.is_alive()).count() >= 2);
}

#[test]
fn the_arrows_walk_until_something_is_in_the_way() {
    let mut quest = Quest::new();
    quest.input(Input::KeyPressed(KeyCode::Left));
    play(&mut quest, 4);
    let from_fire = quest.world.hero.position - quest.world.fire;
    assert!((6.0..10.0).contains(&from_fire.x) && from_fire.y == 0.0, "{from_fire}");
}

#[test]
fn a_tall_window_gets_bars() {
    let mut quest = Quest::new();
    quest.resize(vec2(640.0, 640.0));
    assert_eq!(quest.camera().viewport, Some(Rect::new(0.0, 140.0, 640.0, 360.0)));
}
