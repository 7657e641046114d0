//! The arithmetic of playing an animation. Times are whole microseconds, so that no error builds up.
//!
//! A *step* is one showing of a frame, counted from the start across all passes. A *cycle* is the
//! steps after which the frames repeat: one pass, or there and back without repeating either end.

use std::ops::Range;

use atlas_format::{self as format, Frame};

/// How an animation goes through its frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Playback {
    pub(crate) ping_pong: bool,
    /// Passes, or zero for ever.
    pub(crate) repeat: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Timeline {
    pub(crate) name: String,
    pub(crate) frames: Vec<Frame>,
    pub(crate) playback: Playback,
    pub(crate) next: Option<u32>,
    /// When each step of a ping-pong cycle starts, and when the cycle ends. The first pass of any
    /// playback is the start of this.
    starts: Vec<u64>,
}

pub(crate) fn microseconds(seconds: f64) -> u64 {
    (seconds * 1e6 + 0.5) as u64
}

impl Timeline {
    pub(crate) fn new(animation: &format::Animation) -> Self {
        let format::Animation { ping_pong, repeat, next, .. } = *animation;
        let frames = animation.frames.clone();
        let back = frames.iter().rev().skip(1).take(frames.len().saturating_sub(2));
        let mut starts = vec![0];
        for frame in frames.iter().chain(back) {
            starts.push(starts[starts.len() - 1] + u64::from(frame.duration));
        }
        let playback = Playback { ping_pong, repeat: repeat.unwrap_or(0) };
        Self { name: animation.name.clone(), frames, playback, next, starts }
    }

    pub(crate) fn pass_duration(&self) -> u64 {
        self.starts[self.frames.len()]
    }

    /// The index of the frame that shows at `time`, under the animation's own playback.
    pub(crate) fn frame_at(&self, time: u64) -> usize {
        self.frame(self.playback, self.step_at(self.playback, time))
    }

    /// The number of steps in a cycle.
    pub(crate) fn cycle(&self, playback: Playback) -> u64 {
        (if playback.ping_pong { self.starts.len() - 1 } else { self.frames.len() }) as u64
    }

    /// The number of steps, unless there is no end to them.
    pub(crate) fn length(&self, playback: Playback) -> Option<u64> {
        let (frames, passes) = (self.frames.len() as u64, u64::from(playback.repeat));
        let shared = u64::from(playback.ping_pong && frames > 1);
        (passes > 0).then(|| (passes * (frames - shared) + shared).min(u32::MAX.into()))
    }

    /// When a step starts.
    pub(crate) fn start(&self, playback: Playback, step: u64) -> u64 {
        let cycle = self.cycle(playback);
        if step <= cycle {
            return self.starts[step as usize];
        }
        (step / cycle)
            .saturating_mul(self.starts[cycle as usize])
            .saturating_add(self.starts[(step % cycle) as usize])
    }

    /// The step that shows at `time`, which is the last one after the end.
    pub(crate) fn step_at(&self, playback: Playback, time: u64) -> u64 {
        let cycle = self.cycle(playback);
        let starts = &self.starts[..=cycle as usize];
        let (cycles, within) = (time / starts[cycle as usize], time % starts[cycle as usize]);
        let step = cycles
            .saturating_mul(cycle)
            .saturating_add(starts.partition_point(|&start| start <= within) as u64 - 1);
        self.length(playback).map_or(step, |length| step.min(length - 1))
    }

    /// Whether any of `steps` shows `frame`.
    pub(crate) fn shows(&self, playback: Playback, steps: Range<u64>, frame: usize) -> bool {
        let cycle = self.cycle(playback);
        let reaches = |within: u64| {
            (within + cycle - steps.start % cycle) % cycle < steps.end.saturating_sub(steps.start)
        };
        frame < self.frames.len()
            && (reaches(frame as u64) || (playback.ping_pong && reaches(cycle - frame as u64)))
    }

    /// The index of the frame that a step shows.
    pub(crate) fn frame(&self, playback: Playback, step: u64) -> usize {
        let cycle = self.cycle(playback);
        let within = (if step < cycle { step } else { step % cycle }) as usize;
        if within < self.frames.len() { within } else { cycle as usize - within }
    }
}
