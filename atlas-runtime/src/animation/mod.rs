//! Timed sequences of sprites. `clip` plays one; the arithmetic is in `atlas/timeline.rs`.

pub(crate) mod clip;

use std::ops::Deref;

use crate::atlas::Atlas;
use crate::atlas::name::print_by_name;
use crate::atlas::sprite::Sprite;
use crate::atlas::timeline::{self, Timeline};

/// Frames and their timing, such as `atlas::anim::HERO_RUN`.
///
/// ```
/// # use atlas_tests::manual::*;
/// # let mut batch = Batch::new();
/// # let (seconds, hero) = (1.5, [0.0, 0.0]);
/// batch.sprite(atlas::anim::HERO_RUN.frame_at(seconds), hero);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Animation {
    pub(crate) atlas: Atlas,
    pub(crate) index: u32,
}

print_by_name!(Animation);

impl Animation {
    #[doc(hidden)]
    pub const fn __new(atlas: Atlas, index: u32) -> Self {
        Self { atlas, index }
    }

    /// The asset name.
    pub fn name(self) -> &'static str {
        &self.atlas.compiled_tables().timelines[self.index as usize].name
    }

    /// The sprite that shows `seconds` after the start. After its end, an animation that does not
    /// loop stays on its last frame.
    pub fn frame_at(self, seconds: impl Into<f64>) -> Sprite {
        let timeline = self.timeline();
        self.sprite(timeline.frame_at(timeline::microseconds(seconds.into())))
    }

    /// The sprites of one pass, in order.
    pub fn frames(self) -> impl ExactSizeIterator<Item = Sprite> {
        (0..self.timeline().frames.len()).map(move |frame| self.sprite(frame))
    }

    /// The seconds that one pass takes.
    pub fn duration(self) -> f32 {
        self.timeline().pass_duration() as f32 / 1e6
    }

    /// The animation that follows when this one ends.
    pub fn next(self) -> Option<Self> {
        self.timeline().next.map(|index| Self { index, ..self })
    }

    /// Gives `show` the sprite of each step of a cycle, and its [timing](crate::Facet::timing).
    pub(crate) fn for_each_step(self, mut show: impl FnMut(Sprite, [f32; 3])) {
        let timeline = self.timeline();
        let steps = timeline.cycle(timeline.playback);
        let start = |step| timeline.start(timeline.playback, step) as f32 / 1e6;
        let (mut from, period) = (0.0, start(steps));
        for step in 0..steps {
            let (frame, to) = (timeline.frame(timeline.playback, step), start(step + 1));
            show(Sprite::__new(self.atlas, timeline.frames[frame].sprite), [from, to, period]);
            from = to;
        }
    }

    /// The last frame if there are not that many, as can happen during a hot reload.
    fn sprite(self, frame: usize) -> Sprite {
        let frames = &self.timeline().frames;
        Sprite::__new(self.atlas, frames[frame.min(frames.len() - 1)].sprite)
    }

    fn timeline(self) -> impl Deref<Target = Timeline> {
        self.atlas.entry(move |tables| &tables.timelines[self.index as usize])
    }
}

impl Atlas {
    /// The animation with this asset name, such as `"hero/run"`.
    pub fn animation(self, name: &str) -> Option<Animation> {
        self.animation_index(name).map(|index| Animation { atlas: self, index })
    }
}
