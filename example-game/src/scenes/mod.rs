//! The game's scenes. To add one, implement [`Scene`] and list it in [`SCENES`].

mod clips;
mod editor;
mod invaders;
mod map;
mod platformer;
mod quest;

use atlas_runtime::Batch;
use atlas_runtime::miniquad::KeyCode;
use glam::Vec2;

use crate::clock::Pace;
use crate::input::Input;
use crate::screen::Screen;
pub use editor::{Editor, SAMPLE};

/// A scene knows no window, GPU or clock, so it runs the same in a window, in software and in tests.
pub trait Scene {
    /// Tells the size of the window in pixels, before the first frame and whenever it changes.
    fn resize(&mut self, size: Vec2);
    /// Takes one event, between frames.
    fn input(&mut self, input: Input);
    /// Lets time pass, before each frame.
    fn update(&mut self, seconds: f32);
    /// Does what one batch cannot: fills targets, draws what lies under the batch, and unloads.
    fn prepare(&mut self, _screen: &mut dyn Screen) {}
    /// Sets the camera of an empty batch, and fills it.
    fn draw(&self, batch: &mut Batch);
}

#[derive(Debug)]
pub(crate) struct SceneEntry {
    pub(crate) name: &'static str,
    pub(crate) key: KeyCode,
    pub(crate) create: fn(Pace) -> Box<dyn Scene>,
}

/// The first is the default.
pub(crate) const SCENES: &[SceneEntry] = &[
    SceneEntry { name: "map", key: KeyCode::F1, create: |_| Box::new(map::Map::new()) },
    SceneEntry {
        name: "clips",
        key: KeyCode::F2,
        create: |pace| Box::new(clips::Clips::new(pace)),
    },
    SceneEntry {
        name: "invaders",
        key: KeyCode::F3,
        create: |_| Box::new(invaders::Invaders::new()),
    },
    SceneEntry {
        name: "editor",
        key: KeyCode::F4,
        create: |_| Box::new(Editor::new(SAMPLE.to_owned())),
    },
    SceneEntry { name: "quest", key: KeyCode::F5, create: |_| Box::new(quest::Quest::new()) },
    SceneEntry {
        name: "platformer",
        key: KeyCode::F6,
        create: |_| Box::new(platformer::Platformer::new()),
    },
];
