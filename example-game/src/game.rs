//! The running scene and the keys that change it, apart from where its frames are shown.

use atlas_runtime::{Batch, Stats};
use glam::Vec2;

use crate::clock::Pace;
use crate::input::Input;
use crate::overlay;
use crate::scenes::{SCENES, Scene, SceneEntry};
use crate::screen::Screen;

pub(crate) const WINDOW_SIZE: [u16; 2] = [1280, 720];

pub(crate) struct Game {
    entry: &'static SceneEntry,
    scene: Box<dyn Scene>,
    pace: Pace,
    window_size: Vec2,
    last_cost: Stats,
    batch: Batch,
}

impl Game {
    pub(crate) fn new(entry: &'static SceneEntry, pace: Pace) -> Self {
        let window_size = WINDOW_SIZE.map(f32::from).into();
        let mut scene = (entry.create)(pace);
        scene.resize(window_size);
        Self { entry, scene, pace, window_size, last_cost: Stats::default(), batch: Batch::new() }
    }

    pub(crate) fn resize(&mut self, size: Vec2) {
        // A minimised window has no size, and scenes divide by it.
        self.window_size = size.max(Vec2::ONE);
        self.scene.resize(self.window_size);
    }

    pub(crate) fn input(&mut self, input: Input) {
        if let Input::KeyPressed(key) = input
            && let Some(entry) = SCENES.iter().find(|entry| entry.key == key)
        {
            self.switch_to(entry);
        } else {
            self.scene.input(input);
        }
    }

    pub(crate) fn update(&mut self, seconds: f32) {
        self.scene.update(seconds);
    }

    pub(crate) fn draw(&mut self, screen: &mut dyn Screen) {
        self.scene.prepare(screen);
        self.batch.clear();
        self.scene.draw(&mut self.batch);
        overlay::draw(&mut self.batch, self.entry, self.last_cost, self.window_size);
        screen.draw(None, &self.batch);
    }

    /// Tells what the frame just drawn took, for the next to show.
    pub(crate) fn record(&mut self, cost: Stats) {
        self.last_cost = cost;
    }

    fn switch_to(&mut self, entry: &'static SceneEntry) {
        // A held key repeats, and must not start its scene again and again.
        if entry.key != self.entry.key {
            self.entry = entry;
            self.scene = (entry.create)(self.pace);
            self.scene.resize(self.window_size);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cost::Counter;

    #[test]
    fn each_key_shows_its_scene_in_few_draw_calls_in_any_window() {
        for size in [Vec2::ZERO, Vec2::new(1280.0, 720.0)] {
            let mut game = Game::new(&SCENES[0], Pace::Fixed);
            game.resize(size);
            let mut counter = Counter::new(game.window_size.as_uvec2().into());
            for entry in SCENES.iter().rev() {
                game.input(Input::KeyPressed(entry.key));
                game.update(0.1);
                assert_eq!(game.entry.name, entry.name);
                let expected = if ["quest", "platformer"].contains(&entry.name) { 2 } else { 1 };
                let calls = counter.count(|screen| game.draw(screen)).draw_calls;
                assert_eq!(calls, expected, "{}", entry.name);
            }
        }
    }

    #[test]
    fn the_quest_takes_at_most_eleven_draw_calls_a_frame_and_the_platformer_three() {
        for (name, most) in [("quest", 11), ("platformer", 3)] {
            let entry = SCENES.iter().find(|entry| entry.name == name).unwrap();
            let mut game = Game::new(entry, Pace::Fixed);
            let mut counter = Counter::new(WINDOW_SIZE.map(u32::from));
            for frame in 0..600 {
                game.update(0.05);
                let calls = counter.count(|screen| game.draw(screen)).draw_calls;
                assert!(calls <= most, "frame {frame} of {name} takes {calls}");
            }
        }
    }
}
