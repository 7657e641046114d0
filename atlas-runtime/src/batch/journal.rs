//! The calls that filled a batch, so that one that is kept can be filled again after a hot reload.
//!
//! Each public method that changes a batch notes itself here, unless it only calls another.
//! Without the feature `hot-reload`, nothing is noted.

use std::fmt;
use std::sync::{Arc, Mutex};

use crate::atlas::sprite::Sprite;
use crate::atlas::tables::generation;
use crate::geometry::camera::Camera;
use crate::geometry::transform::Transform;
use crate::texture::lock;

pub(super) struct Journal<Batch> {
    steps: Vec<Step<Batch>>,
    /// How many reloads there had been at the first step.
    generation: u64,
    /// The last replay, and its generation.
    replayed: Mutex<Option<(u64, Arc<Batch>)>>,
}

#[derive(Clone)]
pub(super) enum Step<Batch> {
    /// The usual step, which must not allocate.
    Sprite(Sprite, Transform),
    Camera(Camera),
    AllCameras(Camera),
    Depth(f32),
    Other(Arc<dyn Fn(&mut Batch) + Send + Sync>),
}

impl<Batch> Journal<Batch> {
    #[inline(always)]
    pub(super) fn note(&mut self, step: impl FnOnce() -> Step<Batch>) {
        if cfg!(feature = "hot-reload") {
            self.push(step());
        }
    }

    /// Notes the call that `call` returns.
    #[inline(always)]
    pub(super) fn note_call<Call>(&mut self, call: impl FnOnce() -> Call)
    where
        Call: Fn(&mut Batch) + Send + Sync + 'static,
    {
        self.note(|| Step::Other(Arc::new(call())));
    }

    fn push(&mut self, step: Step<Batch>) {
        if self.steps.is_empty() {
            self.generation = generation();
        }
        // A kept batch may be given a camera in every frame.
        self.steps
            .pop_if(|last| matches!((last, &step), (Step::AllCameras(_), Step::AllCameras(_))));
        self.steps.push(step);
        self.replayed = Mutex::default();
    }

    pub(super) fn clear(&mut self) {
        self.steps.clear();
        self.replayed = Mutex::default();
    }

    /// What `replay` makes of the steps, if there has been a reload since the first.
    pub(super) fn replayed(
        &self,
        replay: impl FnOnce(&[Step<Batch>]) -> Batch,
    ) -> Option<Arc<Batch>> {
        let now = generation();
        if !cfg!(feature = "hot-reload") || self.steps.is_empty() || self.generation == now {
            return None;
        }
        let mut replayed = lock(&self.replayed);
        replayed.take_if(|(generation, _)| *generation != now);
        let (_, batch) = replayed.get_or_insert_with(|| (now, Arc::new(replay(&self.steps))));
        Some(Arc::clone(batch))
    }
}

impl<Batch> Default for Journal<Batch> {
    fn default() -> Self {
        Self { steps: Vec::new(), generation: 0, replayed: Mutex::default() }
    }
}

impl<Batch: Clone> Clone for Journal<Batch> {
    fn clone(&self) -> Self {
        Self { steps: self.steps.clone(), generation: self.generation, ..Self::default() }
    }
}

impl<Batch> fmt::Debug for Journal<Batch> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Journal({} steps)", self.steps.len())
    }
}
