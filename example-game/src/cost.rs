//! What a frame asks of a GPU.

use atlas_runtime::{Atlas, Batch, Camera, Color, Stats, Target};

use crate::screen::{Kept, Screen};

/// As a [`Screen`], it counts and draws nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct FrameCost {
    pub(crate) quads: usize,
    pub(crate) draw_calls: usize,
}

impl From<Stats> for FrameCost {
    fn from(stats: Stats) -> Self {
        Self { quads: stats.quads, draw_calls: stats.draw_calls }
    }
}

impl Screen for FrameCost {
    fn clear(&mut self, _: &Target, _: Color) {}

    fn draw(&mut self, _: Option<&Target>, batch: &Batch) {
        self.quads += batch.runs().map(|run| run.quads.len()).sum::<usize>();
        self.draw_calls += batch.runs().count();
    }

    fn draw_kept(&mut self, target: Option<&Target>, kept: &mut Kept, _: Camera, _: f32) {
        self.draw(target, &kept.batch);
    }

    fn unload(&mut self, _: Atlas) {}
}
