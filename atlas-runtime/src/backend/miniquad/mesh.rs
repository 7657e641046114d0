//! Batches that stay on the GPU.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Weak};

use atlas_runtime::{Batch, Color, Run, View};
use miniquad::{BufferId, RenderingBackend};

use super::buffers::Geometry;
use super::form::Form;

/// A batch that stays on the GPU, such as a tile map. Drawing it costs nothing for each sprite.
///
/// Any renderer can draw it, and uploads it first if need be. Once it is dropped, each frees its
/// copy when it next draws.
///
/// ```no_run
/// # use atlas_tests::manual::*;
/// # fn run(renderer: &mut Renderer, ctx: &mut dyn miniquad::RenderingBackend, camera: Camera) -> Result<(), PageTooLarge> {
/// let mut tiles = Batch::new();
/// tiles.tiled(atlas::ROCK, [4000.0, 64.0], [0.0, 500.0]);
/// let ground = renderer.upload_mesh(ctx, tiles);
/// // Each frame:
/// renderer.draw_mesh(ctx, None, &ground, camera)?;
/// renderer.draw_mesh(ctx, None, &ground.offset([0.0, 64.0]).tint(Color::hex(0x808080)), camera)?;
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct Mesh {
    contents: Arc<Contents>,
    pub(super) offset: [f32; 2],
    pub(super) tint: Color,
    pub(super) time: f32,
}

#[derive(Debug)]
struct Contents(Arc<Batch>);

/// These methods give a clone, which shares the mesh's buffers.
impl Mesh {
    /// The mesh, moved through the world.
    #[must_use]
    pub fn offset(&self, offset: impl Into<[f32; 2]>) -> Self {
        let [x, y] = offset.into();
        Self { offset: [self.offset[0] + x, self.offset[1] + y], ..self.clone() }
    }

    /// The mesh, multiplied by a colour.
    #[must_use]
    pub fn tint(&self, color: Color) -> Self {
        Self { tint: self.tint * color, ..self.clone() }
    }

    /// The mesh, with each [animation](Batch::animation) at the frame that it shows after `seconds`.
    #[must_use]
    pub fn at_time(&self, seconds: f32) -> Self {
        Self { time: seconds, ..self.clone() }
    }

    pub(super) fn new(batch: Batch) -> Self {
        let (time, contents) = (batch.time(), Arc::new(Contents(Arc::new(batch))));
        Self { contents, offset: [0.0; 2], tint: Color::WHITE, time }
    }

    /// What to draw. Hot reload makes this another batch.
    pub(super) fn batch(&self) -> Arc<Batch> {
        self.contents.0.reloaded().unwrap_or_else(|| Arc::clone(&self.contents.0))
    }
}

/// Spares a renderer from looking at every mesh in every draw.
static DROPS: AtomicUsize = AtomicUsize::new(0);

impl Drop for Contents {
    fn drop(&mut self) {
        DROPS.fetch_add(1, Ordering::Relaxed);
    }
}

/// One draw call of a mesh.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub(super) buffer: BufferId,
    pub(super) form: Form,
    /// How much of its sprites' margins it holds.
    reach: f32,
}

/// The vertex buffers of each mesh that a renderer has seen.
#[derive(Debug, Default)]
pub(super) struct Meshes {
    /// By the address of the batch, which the weak pointer keeps from being reused.
    parts: BTreeMap<usize, (Weak<Batch>, Vec<Part>)>,
    /// [`DROPS`] at the last sweep, if nothing was uploaded since. A hot reload replaces a batch
    /// without dropping its mesh.
    swept_at: Option<usize>,
}

impl Meshes {
    /// The parts of `batch` that have been uploaded.
    pub(super) fn parts(&mut self, batch: &Arc<Batch>) -> &mut Vec<Part> {
        let (_, parts) = self.parts.entry(Arc::as_ptr(batch).addr()).or_insert_with(|| {
            self.swept_at = None;
            (Arc::downgrade(batch), Vec::new())
        });
        parts
    }

    /// Deletes the buffers of meshes that have been dropped.
    pub(super) fn sweep(&mut self, ctx: &mut dyn RenderingBackend) {
        let drops = DROPS.load(Ordering::Relaxed);
        if self.swept_at.replace(drops) == Some(drops) {
            return;
        }
        let dropped = self.parts.extract_if(.., |_, (batch, _)| batch.strong_count() == 0);
        for part in dropped.flat_map(|(_, (_, parts))| parts) {
            ctx.delete_buffer(part.buffer);
        }
    }

    pub(super) fn delete(self, ctx: &mut dyn RenderingBackend) {
        for part in self.parts.into_values().flat_map(|(_, parts)| parts) {
            ctx.delete_buffer(part.buffer);
        }
    }
}

impl Part {
    /// Uploads `run` with margins to spare, so that zooming out seldom uploads it again.
    pub(super) fn new(
        ctx: &mut dyn RenderingBackend,
        geometry: &mut Geometry,
        run: &Run<'_>,
        mut view: View,
        form: Form,
    ) -> Self {
        view.reach *= 4.0;
        Self { buffer: geometry.keep(ctx, run, &view, form), form, reach: view.reach }
    }

    pub(super) fn serves(&self, view: &View, form: Form) -> bool {
        let holds_margins = !matches!(self.form, Form::Quads | Form::Vertices);
        self.form >= form && (!holds_margins || self.reach >= view.reach)
    }
}
