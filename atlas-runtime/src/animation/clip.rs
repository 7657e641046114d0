//! A playing animation.

use std::ops::Range;

use super::Animation;
use crate::atlas::sprite::Sprite;
use crate::atlas::timeline::{self, Playback};

/// What a [`Clip`] does after the last frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Repeat {
    /// What the art or `atlas.toml` says, which includes going on to the next animation.
    #[default]
    AsAuthored,
    /// It ends.
    Once,
    /// It starts again, for ever.
    Loop,
    /// It runs back and forth, for ever.
    PingPong,
}

/// Where one character is in an [`Animation`]. The game owns the clock, and calls
/// [`update`](Self::update).
///
/// ```
/// # use atlas_tests::manual::*;
/// # let mut batch = Batch::new();
/// # let (airborne, seconds, position, play_footstep) = (false, 0.5, [0.0, 0.0], || ());
/// let mut hero = Clip::new(atlas::anim::HERO_RUN);
/// // Each frame:
/// hero.play(if airborne { atlas::anim::HERO_JUMP } else { atlas::anim::HERO_RUN });
/// if hero.update(seconds).entered(atlas::anim::HERO_RUN, 3) {
///     play_footstep();
/// }
/// batch.sprite(hero.sprite(), position);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clip {
    animation: Animation,
    /// In a clip without an end, this stays within the first cycle.
    step: u32,
    /// Microseconds into the step.
    elapsed: u32,
    speed: f32,
    repeat: Repeat,
    stopped: bool,
    ended: bool,
    /// Whether the step has yet to be reported as entered.
    fresh: bool,
}

/// What happened during one [`Clip::update`] or [`Clip::step`].
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// Whether an animation reached its end, even if the next one has taken over.
    pub ended: bool,
    /// How often a looping animation started again.
    pub loops: u64,
    /// The steps entered in the animation that played at first, and in the one that plays now.
    stretches: [Option<(Animation, Playback, Range<u64>)>; 2],
}

impl Progress {
    /// The frames that began, in order. Of an animation that looped more than once, the last round has them.
    pub fn frames(&self) -> impl Iterator<Item = (Animation, usize)> {
        self.stretches.iter().flatten().flat_map(|&(animation, playback, Range { start, end })| {
            let first = start.max(end.saturating_sub(animation.timeline().cycle(playback)));
            (first..end).map(move |step| (animation, animation.timeline().frame(playback, step)))
        })
    }

    /// Whether `frame` of `animation` began, even if it was passed too quickly to be seen.
    /// An animation that one update both starts and finishes is not reported.
    pub fn entered(&self, animation: Animation, frame: usize) -> bool {
        let mut stretches =
            self.stretches.iter().flatten().filter(|(played, _, _)| *played == animation);
        stretches
            .any(|(_, playback, steps)| animation.timeline().shows(*playback, steps.clone(), frame))
    }
}

impl Clip {
    /// A clip that plays `animation` from its start.
    pub const fn new(animation: Animation) -> Self {
        Self {
            animation,
            step: 0,
            elapsed: 0,
            speed: 1.0,
            repeat: Repeat::AsAuthored,
            stopped: false,
            ended: false,
            fresh: true,
        }
    }

    /// Plays `animation` from its start, as authored. If that is the current one, it goes on from
    /// where it is or stays at its end, so this can be called every frame; [`go_to(0)`](Self::go_to)
    /// starts it again. An animation that has handed over to its `next` is no longer the current one.
    pub fn play(&mut self, animation: Animation) {
        if animation != self.animation {
            *self = Self { speed: self.speed, ..Self::new(animation) };
        }
        self.stopped = false;
    }

    /// Holds the current frame until [`play`](Self::play) is called.
    pub fn stop(&mut self) {
        self.stopped = true;
    }

    /// Jumps to the start of a frame, or of the last one if there are not that many.
    pub fn go_to(&mut self, frame: usize) {
        let step = frame.min(self.animation.frames().len() - 1) as u32;
        *self = Self { step, elapsed: 0, ended: false, fresh: true, ..*self };
    }

    /// Plays the current animation again from its start.
    pub fn restart(&mut self) {
        self.go_to(0);
        self.stopped = false;
    }

    /// Sets how fast time passes for this clip: 1 is as authored, and 0 or less is not at all.
    pub fn set_speed(&mut self, speed: f32) {
        self.speed = speed;
    }

    /// Sets what happens after the last frame, until another animation plays.
    pub fn set_repeat(&mut self, repeat: Repeat) {
        if repeat != self.repeat {
            *self = Self { step: self.frame_index() as u32, repeat, ended: false, ..*self };
        }
    }

    /// Advances by `seconds`, in constant time.
    pub fn update(&mut self, seconds: f32) -> Progress {
        let mut progress = Progress::default();
        if self.stopped || self.ended {
            return progress;
        }
        let time = timeline::microseconds(f64::from(seconds) * f64::from(self.speed.max(0.0)));
        let elapsed = u32::try_from(time).ok().and_then(|time| self.elapsed.checked_add(time));
        if let Some(elapsed) = elapsed.filter(|&it| !self.fresh && it < self.frame_duration()) {
            self.elapsed = elapsed;
            return progress;
        }
        self.advance(&mut progress, time, |clip, time| {
            let (timeline, playback) = (clip.animation.timeline(), clip.playback());
            let now = (timeline.start(playback, clip.step.into()) + u64::from(clip.elapsed))
                .saturating_add(time);
            let step = timeline.step_at(playback, now);
            match timeline
                .length(playback)
                .and_then(|length| now.checked_sub(timeline.start(playback, length)))
            {
                Some(left_over) => Err(left_over),
                None => Ok((step, (now - timeline.start(playback, step)) as u32)),
            }
        });
        progress
    }

    /// Moves by whole frames, even when stopped. Backwards, it wraps round a loop and otherwise
    /// stops at the start.
    pub fn step(&mut self, frames: i32) -> Progress {
        let mut progress = Progress::default();
        let (timeline, playback) = (self.animation.timeline(), self.playback());
        if frames < 0 {
            let step = i64::from(self.step) + i64::from(frames);
            let step = if playback.repeat == 0 {
                step.rem_euclid(timeline.cycle(playback) as i64)
            } else {
                step.max(0)
            };
            *self = Self { step: step as u32, elapsed: 0, ended: false, fresh: true, ..*self };
        } else if self.ended {
            return progress;
        }
        self.advance(&mut progress, frames.max(0) as u64, |clip, frames| {
            let step = u64::from(clip.step) + frames;
            let length = clip.animation.timeline().length(clip.playback());
            length.and_then(|length| step.checked_sub(length)).map_or(Ok((step, 0)), Err)
        });
        progress
    }

    /// The animation that is playing.
    pub fn animation(&self) -> Animation {
        self.animation
    }

    /// The index of the current frame in its animation.
    pub fn frame_index(&self) -> usize {
        self.animation.timeline().frame(self.playback(), self.step.into())
    }

    /// The sprite to draw.
    pub fn sprite(&self) -> Sprite {
        self.animation.sprite(self.frame_index())
    }

    /// The factor of [`set_speed`](Self::set_speed).
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// What happens after the last frame.
    pub fn repeat(&self) -> Repeat {
        self.repeat
    }

    /// Whether it has neither been stopped nor ended.
    pub fn is_playing(&self) -> bool {
        !self.stopped && !self.ended
    }

    /// Whether the last frame has had its full time, and nothing follows.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// Moves on by an `amount` of time or frames. `locate` gives the step and the time into it that
    /// this leads to, or else how much is left over at the animation's end.
    fn advance(
        &mut self,
        progress: &mut Progress,
        mut amount: u64,
        locate: impl Fn(&Self, u64) -> Result<(u64, u32), u64>,
    ) {
        // Animations may follow each other in a ring, whose whole rounds are skipped. Brent's
        // cycle detection finds it, by comparing with a landmark that moves at each power of two.
        let mut landmark = None;
        for hop in 0u64.. {
            let (timeline, playback) = (self.animation.timeline(), self.playback());
            let located = locate(self, amount);
            let (step, elapsed) =
                located.unwrap_or_else(|_| (timeline.length(playback).unwrap_or(1) - 1, 0));
            let first = u64::from(self.step) + u64::from(!self.fresh);
            progress.stretches[usize::from(hop > 0)] =
                Some((self.animation, playback, first..step.saturating_add(1)));
            let cycle = timeline.cycle(playback);
            progress.loops += (step / cycle).saturating_sub(u64::from(self.step) / cycle);
            let step = if playback.repeat == 0 { step % cycle } else { step };
            *self = Self { step: step as u32, elapsed, fresh: false, ..*self };

            let Err(left_over) = located else { return };
            progress.ended = true;
            let Some(next) = self.animation.next().filter(|_| self.repeat == Repeat::AsAuthored)
            else {
                self.ended = true;
                return;
            };
            *self = Self { speed: self.speed, stopped: self.stopped, ..Self::new(next) };
            amount = match landmark {
                Some((animation, before)) if animation == next => left_over % (before - left_over),
                _ => left_over,
            };
            if (hop + 1).is_power_of_two() {
                landmark = Some((next, amount));
            }
        }
    }

    fn frame_duration(&self) -> u32 {
        self.animation.timeline().frames[self.frame_index()].duration
    }

    fn playback(&self) -> Playback {
        match self.repeat {
            Repeat::AsAuthored => self.animation.timeline().playback,
            Repeat::Once => Playback { ping_pong: false, repeat: 1 },
            Repeat::Loop => Playback { ping_pong: false, repeat: 0 },
            Repeat::PingPong => Playback { ping_pong: true, repeat: 0 },
        }
    }
}

impl From<Animation> for Clip {
    fn from(animation: Animation) -> Self {
        Self::new(animation)
    }
}
