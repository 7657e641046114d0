//! The renderer's public face.

use std::ops::AddAssign;

use atlas_runtime::{Atlas, Batch, Camera, Mode, Run};
use miniquad::{Backend, BufferId, PassAction, RenderPass, RenderingBackend, UniformsSource};

use super::buffers::{Geometry, QuadBuffer};
use super::device::{self, Expansion};
use super::mesh::{Mesh, Meshes};
use super::pipelines::{Pipelines, Uniforms};
use super::textures::{PageTooLarge, Textures};

/// What drawing took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The quads drawn.
    pub quads: usize,
    /// The draw calls made.
    pub draw_calls: usize,
    /// The bytes of pixels sent to the GPU.
    pub uploaded_bytes: usize,
}

impl AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        self.quads += other.quads;
        self.draw_calls += other.draw_calls;
        self.uploaded_bytes += other.uploaded_bytes;
    }
}

/// What all calls of one pass share.
struct Target {
    size: [u32; 2],
    /// The row that miniquad counts the scissor up from.
    scissor_base: u32,
}

/// Draws batches with miniquad, with premultiplied alpha. Make one for each context, and keep it.
///
/// ```no_run
/// # use atlas_runtime::{Batch, Renderer, miniquad};
/// let mut ctx = miniquad::window::new_rendering_backend();
/// let mut renderer = Renderer::new(&mut *ctx);
/// # let batch = Batch::new();
/// // Each frame:
/// ctx.clear(Some((0.1, 0.1, 0.2, 1.0)), None, None);
/// renderer.draw(&mut *ctx, &batch);
/// ctx.commit_frame();
/// ```
#[derive(Debug)]
pub struct Renderer {
    geometry: Geometry,
    pipelines: Pipelines,
    textures: Textures,
    meshes: Meshes,
    /// One for each call of a batch, because miniquad can neither write nor draw at an offset.
    streams: Vec<QuadBuffer>,
    /// A software rasteriser is done with a buffer when the call returns, so one will do, and stay
    /// in the processor's cache.
    reuses_stream: bool,
}

impl Renderer {
    /// A renderer that expands quads in the way that is fastest on this device.
    pub fn new(ctx: &mut dyn RenderingBackend) -> Self {
        let expansion = if device::is_software(&ctx.info()) {
            Expansion::Vertices
        } else {
            Expansion::Instances
        };
        Self::with_expansion(ctx, expansion)
    }

    /// A renderer that expands quads in the given way, if the device can.
    pub fn with_expansion(ctx: &mut dyn RenderingBackend, expansion: Expansion) -> Self {
        let info = ctx.info();
        let expansion = if info.features.instancing { expansion } else { Expansion::Vertices };
        Self {
            geometry: Geometry::new(ctx, expansion),
            pipelines: Pipelines::new(info.backend, expansion),
            textures: Textures::new(ctx, device::max_texture_size(&info)),
            meshes: Meshes::default(),
            streams: Vec::new(),
            reuses_stream: device::is_software(&info),
        }
    }

    /// How this renderer expands quads.
    pub fn expansion(&self) -> Expansion {
        self.geometry.expansion
    }

    /// Draws `batch` over what the window holds. Pages upload on their first use.
    ///
    /// # Panics
    /// If a page is too large for the device. [`Self::draw_to`] returns that as an error.
    pub fn draw(&mut self, ctx: &mut dyn RenderingBackend, batch: &Batch) -> Stats {
        self.draw_to(ctx, None, batch).unwrap_or_else(|error| panic!("{error}"))
    }

    /// Draws `batch` over what `pass` holds, or the window if that is `None`.
    /// This begins and ends the pass.
    pub fn draw_to(
        &mut self,
        ctx: &mut dyn RenderingBackend,
        pass: Option<RenderPass>,
        batch: &Batch,
    ) -> Result<Stats, PageTooLarge> {
        let reloaded = batch.reloaded();
        let batch = reloaded.as_deref().unwrap_or(batch);
        let mut stats = self.prepare(ctx, batch)?;
        let target = self.begin(ctx, pass);
        for (index, (run, quads)) in self.geometry.calls(batch).enumerate() {
            let index = if self.reuses_stream { 0 } else { index };
            if index == self.streams.len() {
                self.streams.push(QuadBuffer::default());
            }
            let buffer = self.geometry.stream(ctx, &mut self.streams[index], quads);
            stats += self.call(ctx, &target, run, buffer, quads.len());
        }
        ctx.end_render_pass();
        Ok(stats)
    }

    /// Copies the quads of `batch` to the GPU, to be drawn many times. The camera of
    /// [`Self::draw_mesh`] takes the place of all those that the batch was given.
    pub fn upload_mesh(&mut self, ctx: &mut dyn RenderingBackend, batch: Batch) -> Mesh {
        let mesh = Mesh::new(batch);
        self.meshes.sweep(ctx);
        self.meshes.upload(ctx, &mut self.geometry, &mesh.batch());
        mesh
    }

    /// Draws `mesh` through `camera`, over what `pass` holds, or the window if that is `None`.
    pub fn draw_mesh(
        &mut self,
        ctx: &mut dyn RenderingBackend,
        pass: Option<RenderPass>,
        mesh: &Mesh,
        camera: Camera,
    ) -> Result<Stats, PageTooLarge> {
        let batch = mesh.batch();
        let mut stats = self.prepare(ctx, &batch)?;
        let target = self.begin(ctx, pass);
        for (index, (run, quads)) in self.geometry.calls(&batch).enumerate() {
            let buffer = self.meshes.upload(ctx, &mut self.geometry, &batch)[index];
            stats += self.call(ctx, &target, run.through(&camera), buffer, quads.len());
        }
        ctx.end_render_pass();
        Ok(stats)
    }

    /// Drops `mesh`, and frees the GPU's copy now and not at the next draw.
    pub fn delete_mesh(&mut self, ctx: &mut dyn RenderingBackend, mesh: Mesh) {
        drop(mesh);
        self.meshes.sweep(ctx);
    }

    /// Decodes and uploads the pages of `atlas` now, so that its first frame does not wait.
    pub fn preload(
        &mut self,
        ctx: &mut dyn RenderingBackend,
        atlas: Atlas,
    ) -> Result<Stats, PageTooLarge> {
        let uploaded_bytes = self.textures.upload(ctx, &atlas.textures())?;
        Ok(Stats { uploaded_bytes, ..Stats::default() })
    }

    /// Frees the pages of `atlas`, on the GPU and in memory. It uploads again if it is drawn again.
    pub fn unload(&mut self, ctx: &mut dyn RenderingBackend, atlas: Atlas) {
        for texture in atlas.textures().into_iter().chain(atlas.pages().cloned()) {
            self.textures.unload(ctx, &texture);
            texture.release_pixels();
        }
    }

    /// Starts again on `ctx` after the old context was lost, without touching what was in that.
    /// Pages, canvases and meshes upload again when they are next drawn.
    pub fn reset(&mut self, ctx: &mut dyn RenderingBackend) {
        *self = Self::with_expansion(ctx, self.expansion());
    }

    /// Frees every texture, buffer and shader that the renderer made. Dropping it cannot do that,
    /// because miniquad needs the context.
    pub fn destroy(self, ctx: &mut dyn RenderingBackend) {
        self.geometry.delete(ctx);
        self.pipelines.delete(ctx);
        self.textures.delete(ctx);
        self.meshes.delete(ctx);
        for stream in self.streams {
            stream.delete(ctx);
        }
    }

    /// Frees what has been dropped, and uploads the pixels that `batch` needs.
    fn prepare(
        &mut self,
        ctx: &mut dyn RenderingBackend,
        batch: &Batch,
    ) -> Result<Stats, PageTooLarge> {
        self.meshes.sweep(ctx);
        let uploaded_bytes = self.textures.upload(ctx, batch.textures())?;
        Ok(Stats { uploaded_bytes, ..Stats::default() })
    }

    fn begin(&self, ctx: &mut dyn RenderingBackend, pass: Option<RenderPass>) -> Target {
        let window = || <[f32; 2]>::from(miniquad::window::screen_size()).map(|side| side as u32);
        let size = match pass {
            Some(pass) => ctx.texture_size(ctx.render_pass_color_attachments(pass)[0]).into(),
            None => window(),
        };
        let scissor_base = match self.pipelines.backend {
            Backend::OpenGl => size[1],
            Backend::Metal => window()[1],
        };
        ctx.begin_pass(pass, PassAction::Nothing);
        Target { size, scissor_base }
    }

    fn call(
        &mut self,
        ctx: &mut dyn RenderingBackend,
        target: &Target,
        run: Run<'_>,
        buffer: BufferId,
        quads: usize,
    ) -> Stats {
        let mut pages = run.pages();
        let textures = [(); Run::MAX_PAGES].map(|()| self.textures.get(pages.next()));
        let [width, height] = target.size.map(|side| side as f32);
        let (camera, [x, y]) = (run.camera(), run.camera().origin());
        let uniforms = Uniforms {
            camera: [x, y, camera.scale(), camera.scale() / Mode::SHARPNESS_STEPS],
            screen: [2.0 / width, -2.0 / height, -1.0, 1.0],
            texel_sizes: textures.map(|texture| {
                [1.0 / texture.size[0] as f32, 1.0 / texture.size[1] as f32, 0.0, 0.0]
            }),
        };
        let pipeline = self.pipelines.get(ctx, &run);
        ctx.apply_pipeline(&pipeline);
        let [x, y, width, height] = run.scissor(target.size).to_array().map(|length| length as i32);
        ctx.apply_scissor_rect(x, target.scissor_base as i32 - y - height, width, height);
        self.geometry.bind(ctx, buffer, &textures.map(|texture| texture.id));
        ctx.apply_uniforms(UniformsSource::table(&uniforms));
        self.geometry.draw(ctx, quads);
        Stats { quads, draw_calls: 1, uploaded_bytes: 0 }
    }
}
