//! The renderer's public face.

use atlas_runtime::backend::{Frontend, Layout, Level, Surface, Variant};
use atlas_runtime::{
    Alpha, Batch, Blend, Camera, Color, DrawError, Expansion, Filter, Image, Material, Mesh, Pages,
    Shader, ShaderError, Stats, Target,
};
use miniquad::{BufferId, FilterMode, PassAction, RenderPass, RenderingBackend, TextureId};

use super::device;
use super::gpu::{Objects, Origin, Texture};

/// What a renderer draws into. `None`, `Some(pass)` and `&target` convert into one.
#[derive(Clone, Copy, Debug)]
pub enum Destination<'a> {
    /// The window.
    Window,
    /// A miniquad pass. On OpenGL its texture holds the bottom row first, as the window does.
    Pass(RenderPass),
    /// A target, which is upright on every back end.
    Target(&'a Target),
}

impl From<Option<RenderPass>> for Destination<'_> {
    fn from(pass: Option<RenderPass>) -> Self {
        pass.map_or(Self::Window, Self::Pass)
    }
}

impl<'a> From<&'a Target> for Destination<'a> {
    fn from(target: &'a Target) -> Self {
        Self::Target(target)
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
    frontend: Frontend<Texture, BufferId>,
    objects: Objects,
    /// Asked of the driver once, because a query can stall it.
    is_window_multisampled: Option<bool>,
}

impl Renderer {
    /// A renderer that expands quads in the way that is fastest on this device.
    pub fn new(ctx: &mut dyn RenderingBackend) -> Self {
        let is_software = device::is_software(&ctx.info());
        Self::with_expansion(
            ctx,
            if is_software { Expansion::Vertices } else { Expansion::Instances },
        )
    }

    /// A renderer that expands quads in the given way, if the device can.
    pub fn with_expansion(ctx: &mut dyn RenderingBackend, expansion: Expansion) -> Self {
        let info = ctx.info();
        let expansion = if info.features.instancing { expansion } else { Expansion::Vertices };
        let frontend = Frontend::new(device::max_texture_size(&info), expansion);
        Self { frontend, objects: Objects::new(ctx), is_window_multisampled: None }
    }

    /// How this renderer expands quads.
    pub fn expansion(&self) -> Expansion {
        self.frontend.expansion()
    }

    /// Draws `batch` over what the window holds. Pages upload on their first use.
    ///
    /// # Panics
    /// Where [`Self::draw_to`] returns an error.
    pub fn draw(&mut self, ctx: &mut dyn RenderingBackend, batch: &Batch) -> Stats {
        self.draw_to(ctx, None, batch).unwrap_or_else(|error| panic!("{error}"))
    }

    /// Draws `batch` over what a `&Target`, `Some(pass)` or, for `None`, the window holds.
    /// This begins and ends the pass.
    pub fn draw_to<'a>(
        &mut self,
        ctx: &mut dyn RenderingBackend,
        destination: impl Into<Destination<'a>>,
        batch: &Batch,
    ) -> Result<Stats, DrawError> {
        let (surface, pass) = self.surface(ctx, destination.into());
        self.frontend.draw(&mut self.objects.on(ctx, pass), surface, batch)
    }

    /// Fills a target, a pass or the window with one colour.
    pub fn clear<'a>(
        &mut self,
        ctx: &mut dyn RenderingBackend,
        destination: impl Into<Destination<'a>>,
        color: Color,
    ) -> Result<(), DrawError> {
        let (surface, pass) = self.surface(ctx, destination.into());
        self.frontend.clear(&mut self.objects.on(ctx, pass), surface, color)
    }

    /// Compiles a shader, whose text is GLSL ES 1.00.
    pub fn material(
        &mut self,
        ctx: &mut dyn RenderingBackend,
        shader: Shader,
    ) -> Result<Material, ShaderError> {
        let (material, usual) =
            (Material::unchecked(shader)?, Variant { level: Level::All, pages: 1 });
        let shader = Some(material.shader());
        self.objects.pipelines.get(ctx, Layout::DetailedVertices, usual, shader, Blend::Normal)?;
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
        let (params, borrowed) =
            (ctx.texture_params(texture), Texture { id: texture, origin: Origin::Borrowed });
        let size = [params.width, params.height];
        let image = self.frontend.image(&mut self.objects.on(ctx, None), borrowed, size, alpha);
        match params.mag_filter {
            FilterMode::Nearest => image.with_filter(Filter::Nearest),
            FilterMode::Linear => image,
        }
    }

    /// Makes a [`Mesh`] of `batch`, and copies it to the GPU now.
    pub fn upload_mesh(&mut self, ctx: &mut dyn RenderingBackend, batch: Batch) -> Mesh {
        let (mesh, is_multisampled) = (Mesh::new(batch), self.is_window_multisampled == Some(true));
        self.frontend.upload_mesh(&mut self.objects.on(ctx, None), &mesh, is_multisampled);
        mesh
    }

    /// Draws `mesh` through `camera`, as [`Self::draw_to`] draws a batch.
    pub fn draw_mesh<'a>(
        &mut self,
        ctx: &mut dyn RenderingBackend,
        destination: impl Into<Destination<'a>>,
        mesh: &Mesh,
        camera: Camera,
    ) -> Result<Stats, DrawError> {
        let (surface, pass) = self.surface(ctx, destination.into());
        self.frontend.draw_mesh(&mut self.objects.on(ctx, pass), surface, mesh, camera)
    }

    /// Decodes and uploads the pages of an atlas now, so that no frame waits for them. The page of a
    /// sprite is decoded in the background, and uploaded by a later draw. It also compiles the shader's variants.
    pub fn preload(
        &mut self,
        ctx: &mut dyn RenderingBackend,
        pages: impl Into<Pages>,
    ) -> Result<Stats, DrawError> {
        let layout =
            if self.expansion() == Expansion::Instances { Layout::Quads } else { Layout::Vertices };
        for variant in Variant::ALL {
            self.objects.pipelines.get(ctx, layout, variant, None, Blend::Normal)?;
        }
        self.frontend.preload(&mut self.objects.on(ctx, None), pages)
    }

    /// Whether drawing an atlas or a sprite would decode nothing.
    pub fn is_loaded(&self, pages: impl Into<Pages>) -> bool {
        self.frontend.is_loaded(pages)
    }

    /// Frees the longest unused textures whenever all would take more than `bytes`. They come back
    /// when they are drawn. Targets, and what one batch needs at once, always stay.
    pub fn set_memory_budget(&mut self, bytes: usize) {
        self.frontend.set_memory_budget(bytes);
    }

    /// What its textures take now.
    pub fn texture_bytes(&self) -> usize {
        self.frontend.texture_bytes()
    }

    /// Frees the pages of an atlas or a sprite, on the GPU and in memory. It uploads again if it is drawn again.
    pub fn unload(&mut self, ctx: &mut dyn RenderingBackend, pages: impl Into<Pages>) {
        self.frontend.unload(&mut self.objects.on(ctx, None), pages);
    }

    /// Starts again on `ctx` after the old context was lost, without touching what was in that.
    /// Pages, images, meshes and materials come back when they are next drawn. Targets are
    /// transparent again, as are the images of your own textures.
    pub fn reset(&mut self, ctx: &mut dyn RenderingBackend) {
        let budget = self.frontend.memory_budget();
        *self = Self::with_expansion(ctx, self.expansion());
        self.set_memory_budget(budget);
    }

    /// Frees every texture, buffer and shader that the renderer made. Dropping it cannot do that,
    /// because miniquad needs the context.
    pub fn destroy(mut self, ctx: &mut dyn RenderingBackend) {
        self.frontend.destroy(&mut self.objects.on(ctx, None));
        self.objects.delete(ctx);
    }

    /// A destination as the front end sees it, and the pass that is then its screen.
    fn surface<'a>(
        &mut self,
        ctx: &mut dyn RenderingBackend,
        destination: Destination<'a>,
    ) -> (Surface<'a>, Option<RenderPass>) {
        match destination {
            Destination::Target(target) => (Surface::Target(target), None),
            Destination::Pass(pass) => {
                let params = ctx.texture_params(ctx.render_pass_color_attachments(pass)[0]);
                let (size, is_multisampled) =
                    ([params.width, params.height], params.sample_count > 1);
                (Surface::Screen { size, is_multisampled }, Some(pass))
            }
            Destination::Window => {
                let size =
                    <[f32; 2]>::from(miniquad::window::screen_size()).map(|side| side as u32);
                let is_multisampled = *self.is_window_multisampled.get_or_insert_with(|| {
                    ctx.begin_pass(None, PassAction::Nothing);
                    let answer = device::is_window_multisampled(self.objects.pipelines.backend);
                    ctx.end_render_pass();
                    answer
                });
                (Surface::Screen { size, is_multisampled }, None)
            }
        }
    }
}
