//! What a scene may ask of a renderer, whichever one shows it.

use atlas_runtime::{Atlas, Batch, Camera, Color, Mesh, Target};

/// A renderer for the length of a frame. A `target` of `None` is the window.
pub trait Screen {
    /// Fills a target with one colour.
    fn clear(&mut self, target: &Target, color: Color);
    /// Draws a batch.
    fn draw(&mut self, target: Option<&Target>, batch: &Batch);
    /// Draws a kept batch through `camera`, with its animations as they are after `seconds`.
    fn draw_kept(&mut self, target: Option<&Target>, kept: &mut Kept, camera: Camera, seconds: f32);
    /// Frees the pages of an atlas.
    fn unload(&mut self, atlas: Atlas);
}

/// A batch that never changes. A GPU makes a mesh of it when it is first drawn.
pub struct Kept {
    pub(crate) batch: Batch,
    pub(crate) mesh: Option<Mesh>,
}

impl Kept {
    pub(crate) fn new(batch: Batch) -> Self {
        Self { batch, mesh: None }
    }
}
