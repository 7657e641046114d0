//! A small shooter whose bases crumble pixel by pixel. It plays itself until a key is pressed.

mod backdrop;
mod base;
mod battle;
mod burst;
mod fleet;
mod pilot;
mod scoreboard;
mod ship;
mod shot;
#[cfg(test)]
mod tests;

use atlas_runtime::{Batch, Camera, Transform};
use glam::{Vec2, vec2};

use super::Scene;
use crate::input::{Input, Keys};
use battle::Battle;
use pilot::Pilot;

const WORLD_SIZE: Vec2 = vec2(1280.0, 720.0);
const GROUND: f32 = 666.0;
/// Pixels of the world for each pixel of art.
const PIXEL: f32 = 3.0;
/// How long a lost game stays on the screen.
const GAME_OVER_SECONDS: f32 = 3.0;

pub(super) struct Invaders {
    battle: Battle,
    pilot: Pilot,
    seconds_since_loss: f32,
    window_size: Vec2,
    time: f32,
}

/// The one transform that both draws a sprite and places its collider, so the two cannot disagree.
fn enlarged_at(position: Vec2) -> Transform {
    Transform::at(position.round()).scale(PIXEL)
}

impl Invaders {
    pub(super) fn new() -> Self {
        Self {
            battle: Battle::new(),
            pilot: Pilot::Automatic,
            seconds_since_loss: 0.0,
            window_size: WORLD_SIZE,
            time: 0.0,
        }
    }

    fn restart(&mut self) {
        self.battle = Battle::new();
        self.seconds_since_loss = 0.0;
    }

    /// Zooms so that the whole field is always in view.
    fn camera(&self) -> Camera {
        let zoom = (self.window_size / WORLD_SIZE).min_element();
        Camera { zoom, snap: true, ..Camera::default() }
            .centered(WORLD_SIZE / 2.0, self.window_size)
    }
}

impl Scene for Invaders {
    fn resize(&mut self, size: Vec2) {
        self.window_size = size;
    }

    fn input(&mut self, input: Input) {
        if let (Pilot::Automatic, Input::KeyPressed(_)) = (&self.pilot, input) {
            self.pilot = Pilot::Player(Keys::default());
            self.restart();
        }
        if let Pilot::Player(keys) = &mut self.pilot {
            keys.input(input);
        }
    }

    fn update(&mut self, seconds: f32) {
        self.time += seconds;
        if self.battle.is_lost() {
            self.seconds_since_loss += seconds;
        } else {
            self.battle.update(self.pilot.controls(&self.battle), seconds);
        }
        if self.seconds_since_loss > GAME_OVER_SECONDS {
            self.restart();
        }
    }

    fn draw(&self, batch: &mut Batch) {
        batch.set_camera(self.camera());
        backdrop::draw(batch, self.time);
        self.battle.draw(batch);
        scoreboard::draw(batch, &self.battle, &self.pilot);
    }
}
