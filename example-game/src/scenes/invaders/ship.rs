//! The defender.

use atlas_runtime::Batch;
use glam::{Vec2, vec2};

use super::shot::{Shot, Weapon};
use super::{GROUND, WORLD_SIZE, enlarged_at};
use crate::atlas::INVADERS_SHIP;

const START: Vec2 = vec2(520.0, GROUND - 24.0);
const MARGIN: f32 = 40.0;
const SPEED: f32 = 320.0;
const RELOAD_SECONDS: f32 = 0.45;
/// Keeps one volley from taking several lives.
const SHIELD_SECONDS: f32 = 1.5;

#[derive(Clone, Copy, Default)]
pub(super) struct Controls {
    /// From -1, full speed to the left, to 1.
    pub(super) steering: f32,
    pub(super) fire: bool,
}

pub(super) struct Ship {
    pub(super) position: Vec2,
    pub(super) lives: u32,
    seconds_to_reload: f32,
    seconds_of_shield: f32,
}

impl Ship {
    pub(super) fn new() -> Self {
        Self { position: START, lives: 3, seconds_to_reload: 0.0, seconds_of_shield: 0.0 }
    }

    /// Returns the shot that it fires, if any.
    pub(super) fn update(&mut self, controls: Controls, seconds: f32) -> Option<Shot> {
        let x = self.position.x + controls.steering * SPEED * seconds;
        self.position.x = x.clamp(MARGIN, WORLD_SIZE.x - MARGIN);
        self.seconds_of_shield -= seconds;
        self.seconds_to_reload -= seconds;
        if !controls.fire || self.seconds_to_reload > 0.0 {
            return None;
        }
        self.seconds_to_reload = RELOAD_SECONDS;
        Some(Shot::new(Weapon::Laser, self.position))
    }

    /// Where the ship stops `shot`, if it does.
    pub(super) fn absorb(&mut self, shot: &Shot) -> Option<Vec2> {
        let point = shot.strikes(&INVADERS_SHIP.collider(enlarged_at(self.position)))?;
        if !self.is_shielded() {
            self.lives = self.lives.saturating_sub(1);
            self.seconds_of_shield = SHIELD_SECONDS;
        }
        Some(point)
    }

    pub(super) fn draw(&self, batch: &mut Batch) {
        let opacity = if self.is_shielded() { 0.45 } else { 1.0 };
        batch.sprite(INVADERS_SHIP, enlarged_at(self.position).opacity(opacity));
    }

    fn is_shielded(&self) -> bool {
        self.seconds_of_shield > 0.0
    }
}
