//! Batches that stay on the GPU.

use std::sync::{Arc, Weak};

use atlas_runtime::Batch;
use miniquad::{BufferId, RenderingBackend};

use super::buffers::Geometry;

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
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct Mesh(Arc<Batch>);

impl Mesh {
    pub(super) fn new(batch: Batch) -> Self {
        Self(Arc::new(batch))
    }

    /// What to draw. Hot reload makes this another batch.
    pub(super) fn batch(&self) -> Arc<Batch> {
        self.0.reloaded().unwrap_or_else(|| Arc::clone(&self.0))
    }
}

/// The vertex buffers of each mesh that a renderer has seen, one for each draw call.
#[derive(Debug, Default)]
pub(super) struct Meshes(Vec<(Weak<Batch>, Vec<BufferId>)>);

impl Meshes {
    /// The buffers of `batch`, which are made if there are none.
    pub(super) fn upload(
        &mut self,
        ctx: &mut dyn RenderingBackend,
        geometry: &mut Geometry,
        batch: &Arc<Batch>,
    ) -> &[BufferId] {
        let known = self.0.iter().position(|(other, _)| other.as_ptr() == Arc::as_ptr(batch));
        let index = known.unwrap_or_else(|| {
            let calls = geometry.calls(batch);
            let buffers = calls.map(|(_, quads)| geometry.keep(ctx, quads)).collect();
            self.0.push((Arc::downgrade(batch), buffers));
            self.0.len() - 1
        });
        &self.0[index].1
    }

    /// Deletes the buffers of meshes that have been dropped.
    pub(super) fn sweep(&mut self, ctx: &mut dyn RenderingBackend) {
        let dropped = self.0.extract_if(.., |(batch, _)| batch.strong_count() == 0);
        for buffer in dropped.flat_map(|(_, buffers)| buffers) {
            ctx.delete_buffer(buffer);
        }
    }

    pub(super) fn delete(self, ctx: &mut dyn RenderingBackend) {
        for buffer in self.0.into_iter().flat_map(|(_, buffers)| buffers) {
            ctx.delete_buffer(buffer);
        }
    }
}
