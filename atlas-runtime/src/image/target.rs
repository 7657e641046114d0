//! Images that are drawn into.

use std::ops::Deref;

use super::{Alpha, Filter, Image};

/// An [`Image`] that a renderer draws batches into: a light map, a minimap, or the whole picture
/// before a [`Material`](crate::Material) changes it.
///
/// It starts transparent. Its pixels lie with the renderer that drew them, which frees them after
/// the target is dropped.
///
/// ```no_run
/// # use atlas_tests::manual::*;
/// # fn run(renderer: &mut Renderer, ctx: &mut dyn miniquad::RenderingBackend, world: &Batch, screen: &mut Batch) -> Result<(), DrawError> {
/// let minimap = Target::new([128, 128]);
/// renderer.clear(ctx, &minimap, Color::BLACK)?;
/// renderer.draw_to(ctx, &minimap, world)?;
/// screen.image(&minimap, [10.0, 10.0]);
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct Target(Image);

impl Target {
    /// A target of this width and height. A side of zero, as of a minimised window, counts as one.
    ///
    /// # Panics
    /// If a side is above 16,383.
    #[track_caller]
    pub fn new(size: [u32; 2]) -> Self {
        Self(Image::external(size.map(|side| side.max(1)), Alpha::Premultiplied))
    }

    /// The same target, with another filter for when it is drawn.
    #[must_use]
    pub fn with_filter(self, filter: Filter) -> Self {
        Self(self.0.with_filter(filter))
    }

    /// The same target, with or without [smoothing](Image::with_smooth).
    #[must_use]
    pub fn with_smooth(self, smooth: bool) -> Self {
        Self(self.0.with_smooth(smooth))
    }
}

impl Deref for Target {
    type Target = Image;

    fn deref(&self) -> &Image {
        &self.0
    }
}
