//! The fox, who runs and jumps on the IntGrid.

use atlas_runtime::{Batch, Rect};
use glam::{Vec2, vec2};

use super::art::int_grid::ground::EARTH;
use super::art::{self, Layer};

const SIZE: Vec2 = vec2(8.0, 13.0);
const SPEED: f32 = 90.0;
const JUMP_SPEED: f32 = 250.0;
const GRAVITY: f32 = 720.0;

#[derive(Clone, Copy)]
pub(super) struct Intent {
    /// From -1, to the left, to 1.
    pub(super) run: f32,
    pub(super) jumps: bool,
}

pub(super) struct Hero {
    pub(super) feet: Vec2,
    pub(super) velocity: Vec2,
    is_standing: bool,
    faces_left: bool,
}

impl Hero {
    pub(super) fn new(feet: Vec2) -> Self {
        Self { feet, velocity: Vec2::ZERO, is_standing: true, faces_left: false }
    }

    pub(super) fn body(&self) -> Rect {
        Rect::from_center(self.feet - vec2(0.0, SIZE.y / 2.0), SIZE)
    }

    pub(super) fn update(&mut self, intent: Intent, ground: Layer, seconds: f32) {
        if intent.run != 0.0 {
            self.faces_left = intent.run < 0.0;
        }
        if intent.jumps && self.is_standing {
            self.velocity.y = -JUMP_SPEED;
        }
        self.velocity = vec2(intent.run * SPEED, self.velocity.y + GRAVITY * seconds);

        // One axis after the other, so that he slides along what stops him.
        let (half, end) = (SIZE.x / 2.0, ground.level().size()[0]);
        self.feet.x = (self.feet.x + self.velocity.x * seconds).clamp(half, end - half);
        if let Some(wall) = self.obstacle(ground) {
            self.feet.x = if self.velocity.x > 0.0 { wall.x - half } else { wall.right() + half };
        }
        self.feet.y += self.velocity.y * seconds;
        let block = self.obstacle(ground);
        self.is_standing = block.is_some() && self.velocity.y > 0.0;
        if let Some(block) = block {
            self.feet.y = if self.is_standing { block.y } else { block.bottom() + SIZE.y };
            self.velocity.y = 0.0;
        }
    }

    pub(super) fn bounce(&mut self) {
        self.velocity.y = -0.6 * JUMP_SPEED;
    }

    pub(super) fn draw(&self, batch: &mut Batch, time: f32) {
        let sprite = match (self.is_standing, self.velocity.x != 0.0) {
            (false, _) => art::LEAP,
            (true, true) => art::anim::RUN.frame_at(time),
            (true, false) => art::RUN[0],
        };
        batch.sprite(sprite, batch.camera().snap_to_screen(self.feet).flip_x(self.faces_left));
    }

    fn obstacle(&self, ground: Layer) -> Option<Rect> {
        let (cell, _) = ground.values_in(self.body()).find(|&(_, value)| value == EARTH)?;
        Some(ground.cell_rect(cell))
    }
}
