//! The hero and the sword.

use atlas_runtime::{Batch, Clip, Color, Corner, Transform};
use glam::{Vec2, vec2};

use super::art::{self, anim};
use super::level;

pub(super) const HEARTS: u8 = 5;
pub(super) const REACH: f32 = 26.0;
const SPEED: f32 = 56.0;
const SWING_SECONDS: f32 = 0.2;
const SECONDS_BETWEEN_SWINGS: f32 = 0.45;
/// How long a wound flashes, and keeps off the next.
const HURT_SECONDS: f32 = 0.8;
/// The angle that a swing covers.
const SWEEP: f32 = 2.8;

#[derive(Clone, Copy)]
pub(super) struct Intent {
    pub(super) heading: Vec2,
    pub(super) swings: bool,
}

pub(super) struct Hero {
    pub(super) position: Vec2,
    pub(super) facing: Vec2,
    pub(super) hearts: u8,
    stride: Clip,
    since_swing: f32,
    since_hurt: f32,
}

impl Hero {
    pub(super) fn new() -> Self {
        Self {
            position: level::hero(),
            facing: Vec2::X,
            hearts: HEARTS,
            stride: Clip::new(anim::HERO),
            since_swing: SECONDS_BETWEEN_SWINGS,
            since_hurt: HURT_SECONDS,
        }
    }

    pub(super) fn update(&mut self, intent: Intent, seconds: f32) {
        self.since_swing += seconds;
        self.since_hurt += seconds;
        if self.since_swing < SECONDS_BETWEEN_SWINGS {
            return;
        }
        if let Some(direction) = intent.heading.try_normalize() {
            self.facing = direction;
            self.position = level::walk(self.position, direction * SPEED * seconds);
            self.stride.update(seconds);
        } else {
            self.stride.restart();
        }
        if intent.swings {
            self.since_swing = 0.0;
        }
    }

    pub(super) fn strikes(&self, point: Vec2) -> bool {
        let offset = point - self.position;
        let is_cutting = (SWING_SECONDS / 2.0..=SWING_SECONDS).contains(&self.since_swing);
        is_cutting && offset.length() < REACH + 4.0 && offset.dot(self.facing) > -4.0
    }

    /// Takes a heart, unless the last wound is fresh, and tells whether it did.
    pub(super) fn wound(&mut self) -> bool {
        if self.since_hurt < HURT_SECONDS {
            return false;
        }
        self.hearts -= 1;
        if self.hearts == 0 {
            *self = Self::new();
        }
        self.since_hurt = 0.0;
        true
    }

    pub(super) fn draw(&self, batch: &mut Batch) {
        let flash = (1.0 - self.since_hurt / HURT_SECONDS).max(0.0);
        let body = Transform::at(self.position).flip_x(self.facing.x < 0.0);
        batch.sprite(self.stride.sprite(), body.flash(Color::hex(0xff4040), flash));
        if self.since_swing < SECONDS_BETWEEN_SWINGS {
            batch.sprite(art::SWORD, self.hand().rotate(self.angle_after(self.since_swing)));
        }
    }

    /// A ribbon through the places where the blade has just been.
    pub(super) fn draw_trail(&self, batch: &mut Batch) {
        const SEGMENTS: u8 = 12;
        if self.since_swing > 2.0 * SWING_SECONDS {
            return;
        }
        let edge = |segment: u8| {
            let age = f32::from(segment) / f32::from(SEGMENTS);
            let direction =
                Vec2::from_angle(self.angle_after(self.since_swing - age * SWING_SECONDS));
            let inner =
                Corner::at(direction * (9.0 + 12.0 * age)).color(Color::hex_rgba(0x2060ff20));
            [inner, Corner::at(direction * 23.0).color(Color::hex(0xc0f0ff).opacity(1.0 - age))]
        };
        for segment in 0..SEGMENTS {
            let ([inner, outer], [last_inner, last_outer]) = (edge(segment), edge(segment + 1));
            let triangles = [[inner, outer, last_outer], [inner, last_outer, last_inner]];
            batch.triangles(&triangles, self.hand().additive());
        }
    }

    fn hand(&self) -> Transform {
        Transform::at(self.position - vec2(0.0, 6.0))
    }

    fn angle_after(&self, seconds: f32) -> f32 {
        let progress = (seconds / SWING_SECONDS).clamp(0.0, 1.0);
        self.facing.to_angle() + (progress - 0.5) * SWEEP * self.facing.x.signum()
    }
}
