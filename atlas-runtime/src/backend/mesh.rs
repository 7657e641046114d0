//! Batches that stay on the GPU.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Weak};

use super::call::Backend;
use crate::batch::Batch;
use crate::geometry::color::Color;
use crate::geometry::vertex::Lens;

/// A batch that stays on the GPU, such as a tile map. Drawing it costs nothing for each sprite.
///
/// Any renderer can draw it, and uploads it first if need be. Once it is dropped, each frees its
/// copy when it next draws.
///
/// ```no_run
/// # use atlas_tests::manual::*;
/// # fn run(renderer: &mut Renderer, ctx: &mut dyn miniquad::RenderingBackend, camera: Camera) -> Result<(), DrawError> {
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

impl Mesh {
    /// A mesh of all that `batch` holds. The camera that it is drawn through takes the place of all
    /// those that the batch was given.
    pub fn new(batch: Batch) -> Self {
        let (time, contents) = (batch.time(), Arc::new(Contents(Arc::new(batch))));
        Self { contents, offset: [0.0; 2], tint: Color::WHITE, time }
    }
}

/// These methods give a clone, which shares the mesh's buffers.
impl Mesh {
    /// The mesh, moved through the world.
    #[must_use]
    pub fn offset(&self, offset: impl Into<[f32; 2]>) -> Self {
        let [x, y] = offset.into();
        Self { offset: [self.offset[0] + x, self.offset[1] + y], ..self.clone() }
    }

    /// The mesh, multiplied by a colour. It fades as one picture, like a [group](Batch::group).
    #[must_use]
    pub fn tint(&self, color: Color) -> Self {
        Self { tint: self.tint * color, ..self.clone() }
    }

    /// The mesh, with each [animation](Batch::animation) at the frame that it shows after `seconds`.
    #[must_use]
    pub fn at_time(&self, seconds: f32) -> Self {
        Self { time: seconds, ..self.clone() }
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

/// The device's copy of one run of a mesh.
#[derive(Debug)]
pub(super) struct KeptRun<Buffer> {
    /// What its vertices were made for.
    pub(super) lens: Option<Lens>,
    /// One for each draw call, with its number of quads.
    pub(super) buffers: Vec<(Buffer, usize)>,
}

/// The buffers of each mesh that a renderer has seen.
#[derive(Debug)]
pub(super) struct Meshes<Buffer> {
    /// By the address of the batch, which the weak pointer keeps from being reused.
    runs: BTreeMap<usize, (Weak<Batch>, Vec<KeptRun<Buffer>>)>,
    /// [`DROPS`] at the last sweep, if nothing was uploaded since. A hot reload replaces a batch
    /// without dropping its mesh.
    swept_at: Option<usize>,
}

impl<Buffer> Meshes<Buffer> {
    pub(super) fn new() -> Self {
        Self { runs: BTreeMap::new(), swept_at: None }
    }

    /// One for each run of `batch`. It has no buffers until it is first drawn.
    pub(super) fn runs(&mut self, batch: &Arc<Batch>) -> &mut [KeptRun<Buffer>] {
        let (_, runs) = self.runs.entry(Arc::as_ptr(batch).addr()).or_insert_with(|| {
            self.swept_at = None;
            let runs = batch.runs().map(|_| KeptRun { lens: None, buffers: Vec::new() });
            (Arc::downgrade(batch), runs.collect())
        });
        runs
    }

    /// Frees the buffers of meshes that have been dropped.
    pub(super) fn sweep(&mut self, backend: &mut impl Backend<Buffer = Buffer>) {
        let drops = DROPS.load(Ordering::Relaxed);
        if self.swept_at.replace(drops) != Some(drops) {
            self.free(backend, |batch| batch.strong_count() == 0);
        }
    }

    pub(super) fn free(
        &mut self,
        backend: &mut impl Backend<Buffer = Buffer>,
        is_unwanted: impl Fn(&Weak<Batch>) -> bool,
    ) {
        for (_, (_, runs)) in self.runs.extract_if(.., |_, (batch, _)| is_unwanted(batch)) {
            for (buffer, _) in runs.into_iter().flat_map(|run| run.buffers) {
                backend.free_buffer(buffer);
            }
        }
    }
}
