//! What a scene may ask of a renderer, whichever one shows it.

use atlas_runtime::{Atlas, Batch, Color, Target};

/// A renderer for the length of a frame. A `target` of `None` is the window.
pub trait Screen {
    /// Fills a target with one colour.
    fn clear(&mut self, target: &Target, color: Color);
    /// Draws a batch.
    fn draw(&mut self, target: Option<&Target>, batch: &Batch);
    /// Frees the pages of an atlas.
    fn unload(&mut self, atlas: Atlas);
}
