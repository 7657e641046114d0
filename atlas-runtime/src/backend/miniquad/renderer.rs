//! The renderer's public face.

use std::ops::AddAssign;
use std::sync::Arc;

use atlas_runtime::{
    Alpha, Atlas, Batch, Blend, Camera, Color, Filter, Image, Material, Run, Shader, ShaderError,
    View,
};
use miniquad::{BufferId, FilterMode, PassAction, RenderingBackend, TextureId};

use super::buffers::Geometry;
use super::call::{Drawing, Inputs};
use super::device::{self, Expansion};
use super::form::Form;
use super::mesh::{Mesh, Meshes, Part};
use super::pass::{Destination, Surface};
use super::pipelines::Pipelines;
use super::shaders::Variant;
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
    /// Asked of the driver once, because a query can stall it.
    is_window_multisampled: Option<bool>,
    inputs: Inputs,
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
            pipelines: Pipelines::new(info.backend),
            textures: Textures::new(ctx, device::max_texture_size(&info)),
            meshes: Meshes::default(),
            is_window_multisampled: None,
            inputs: Inputs::default(),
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

    /// Draws `batch` over what a `&Target`, `Some(pass)` or, for `None`, the window holds.
    /// This begins and ends the pass.
    ///
    /// # Panics
    /// If `batch` shows the target that it is drawn into, or has an
    /// [unchecked](Material::unchecked) material that does not compile.
    pub fn draw_to<'a>(
        &mut self,
        ctx: &mut dyn RenderingBackend,
        destination: impl Into<Destination<'a>>,
        batch: &Batch,
    ) -> Result<Stats, PageTooLarge> {
        let (time, reloaded) = (batch.time(), batch.reloaded());
        let batch = reloaded.as_deref().unwrap_or(batch);
        let (drawing, mut stats) = self.begin(ctx, destination.into(), batch)?;
        let drawing = Drawing { time, ..drawing };
        for run in self.geometry.calls(batch) {
            let view = drawing.view(&run);
            let form = Form::of(&run, self.expansion(), drawing.is_multisampled);
            let buffer = self.geometry.stream(ctx, &run, &view, form);
            stats += self.call(ctx, &drawing, &run, &view, form, buffer);
        }
        ctx.end_render_pass();
        Ok(stats)
    }

    /// Fills a target, a pass or the window with one colour.
    pub fn clear<'a>(
        &mut self,
        ctx: &mut dyn RenderingBackend,
        destination: impl Into<Destination<'a>>,
        color: Color,
    ) -> Result<(), PageTooLarge> {
        let surface = self.surface(ctx, destination.into())?;
        let [red, green, blue, alpha] = color.premultiplied();
        ctx.begin_pass(surface.pass, PassAction::clear_color(red, green, blue, alpha));
        ctx.end_render_pass();
        Ok(())
    }

    /// Compiles a shader, whose text is GLSL ES 1.00.
    pub fn material(
        &mut self,
        ctx: &mut dyn RenderingBackend,
        shader: Shader,
    ) -> Result<Material, ShaderError> {
        let material = Material::unchecked(shader)?;
        let form = match self.expansion() {
            Expansion::Instances => Form::DetailedFacets,
            Expansion::Vertices => Form::DetailedVertices,
        };
        let usual = Variant {
            form,
            pages: 1,
            fields: false,
            effects: true,
            details: true,
            straight: false,
            neighbors: false,
            smooth: false,
            pieces: false,
            turned_clip: false,
        };
        self.pipelines.get(ctx, usual, Blend::Normal, Some(&material))?;
        Ok(material)
    }

    /// An image that shows a miniquad texture, with its first row at the top. The texture stays
    /// yours, and must outlive the image, which has the filter that the texture was made with. Only this
    /// renderer can draw it.
    pub fn image(
        &mut self,
        ctx: &mut dyn RenderingBackend,
        texture: TextureId,
        alpha: Alpha,
    ) -> Image {
        let image = Image::external(ctx.texture_size(texture).into(), alpha);
        self.textures.borrow(ctx, image.texture(), texture);
        match ctx.texture_params(texture).mag_filter {
            FilterMode::Nearest => image.with_filter(Filter::Nearest),
            FilterMode::Linear => image,
        }
    }

    /// Copies the quads of `batch` to the GPU, to be drawn many times. The camera of
    /// [`Self::draw_mesh`] takes the place of all those that the batch was given.
    pub fn upload_mesh(&mut self, ctx: &mut dyn RenderingBackend, batch: Batch) -> Mesh {
        let mesh = Mesh::new(batch);
        self.meshes.sweep(ctx);
        let batch = mesh.batch();
        for (index, run) in self.geometry.calls(&batch).enumerate() {
            let is_multisampled = self.is_window_multisampled == Some(true);
            let form = Form::of(&run, self.expansion(), is_multisampled);
            self.mesh_part(ctx, &batch, index, &run, run.view([0, 0], is_multisampled), form);
        }
        mesh
    }

    /// Draws `mesh` through `camera`, as [`Self::draw_to`] draws a batch.
    pub fn draw_mesh<'a>(
        &mut self,
        ctx: &mut dyn RenderingBackend,
        destination: impl Into<Destination<'a>>,
        mesh: &Mesh,
        camera: Camera,
    ) -> Result<Stats, PageTooLarge> {
        let batch = mesh.batch();
        let position = [0, 1].map(|axis| camera.position[axis] - mesh.offset[axis]);
        let camera = Camera { position, ..camera };
        let (drawing, mut stats) = self.begin(ctx, destination.into(), &batch)?;
        let drawing = Drawing { tint: mesh.tint, time: mesh.time, ..drawing };
        for (index, run) in self.geometry.calls(&batch).enumerate() {
            let run = run.through(&camera);
            let form = Form::of(&run, self.expansion(), drawing.is_multisampled);
            let (part, view) = self.mesh_part(ctx, &batch, index, &run, drawing.view(&run), form);
            stats += self.call(ctx, &drawing, &run, &view, part.form, part.buffer);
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
        atlas.release(|texture| self.textures.unload(ctx, texture));
    }

    /// Starts again on `ctx` after the old context was lost, without touching what was in that.
    /// Pages, images, meshes and materials come back when they are next drawn. Targets are
    /// transparent again, as are the images of your own textures.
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
    }

    /// Frees what has been dropped, uploads the pixels that `batch` needs, and begins the pass.
    fn begin(
        &mut self,
        ctx: &mut dyn RenderingBackend,
        destination: Destination<'_>,
        batch: &Batch,
    ) -> Result<(Drawing, Stats), PageTooLarge> {
        if let Destination::Target(target) = destination {
            let shows_itself = batch.textures().any(|texture| texture == target.texture());
            assert!(!shows_itself, "a target cannot be drawn into itself; use a second one");
        }
        self.meshes.sweep(ctx);
        self.pipelines.sweep(ctx);
        let uploaded_bytes = self.textures.upload(ctx, batch.textures())?;
        let surface = self.surface(ctx, destination)?;
        ctx.begin_pass(surface.pass, PassAction::Nothing);
        let is_multisampled = match surface.pass {
            Some(pass) => {
                ctx.texture_params(ctx.render_pass_color_attachments(pass)[0]).sample_count > 1
            }
            None => *self
                .is_window_multisampled
                .get_or_insert_with(|| device::is_window_multisampled(self.pipelines.backend)),
        };
        let drawing = Drawing { surface, is_multisampled, tint: Color::WHITE, time: 0.0 };
        Ok((drawing, Stats { uploaded_bytes, ..Stats::default() }))
    }

    /// The call at `index` of a mesh, uploaded if what the GPU has will not do, and the view that
    /// its vertices are measured in.
    fn mesh_part(
        &mut self,
        ctx: &mut dyn RenderingBackend,
        batch: &Arc<Batch>,
        index: usize,
        run: &Run<'_>,
        view: View,
        form: Form,
    ) -> (Part, View) {
        let view = if form == Form::Quads { view } else { view.near(run.quads[0].position) };
        let parts = self.meshes.parts(batch);
        match parts.get_mut(index) {
            Some(part) if part.serves(&view, form) => {}
            Some(part) => {
                let new = Part::new(ctx, &mut self.geometry, run, view, form.max(part.form));
                ctx.delete_buffer(std::mem::replace(part, new).buffer);
            }
            None => parts.push(Part::new(ctx, &mut self.geometry, run, view, form)),
        }
        (parts[index], view)
    }

    fn surface(
        &mut self,
        ctx: &mut dyn RenderingBackend,
        destination: Destination<'_>,
    ) -> Result<Surface, PageTooLarge> {
        let pass = match destination {
            Destination::Window => None,
            Destination::Pass(pass) => Some(pass),
            Destination::Target(target) => Some(self.textures.pass(ctx, target.texture())?),
        };
        Ok(Surface::new(ctx, self.pipelines.backend, destination, pass))
    }

    fn call(
        &mut self,
        ctx: &mut dyn RenderingBackend,
        drawing: &Drawing,
        run: &Run<'_>,
        view: &View,
        form: Form,
        buffer: BufferId,
    ) -> Stats {
        let variant = drawing.variant(run, view, form);
        let pipeline = self.pipelines.get(ctx, variant, run.blend(), run.material());
        ctx.apply_pipeline(&pipeline.unwrap_or_else(|error| panic!("{error}")));
        drawing.surface.apply_scissor(ctx, view.scissor);
        self.inputs.gather(&self.textures, drawing, run, view);
        let Inputs { numbers, images } = &self.inputs;
        self.geometry.bind(ctx, buffer, images);
        ctx.apply_uniforms_from_bytes(numbers.as_ptr().cast(), size_of_val(numbers.as_slice()));
        self.geometry.draw(ctx, run.quads.len());
        Stats { quads: run.quads.len(), draw_calls: 1, uploaded_bytes: 0 }
    }
}
