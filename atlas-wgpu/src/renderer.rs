//! The renderer's public face.

use atlas_runtime::backend::{Frontend, Layout, Level, Surface, Variant};
use atlas_runtime::{
    Alpha, Batch, Blend, Camera, Color, DrawError, Expansion, Image, Material, Mesh, Pages, Shader,
    ShaderError, Stats, Target,
};
use wgpu::{CommandEncoder, RenderPass, TextureView};

use crate::attachments::Attachments;
use crate::gpu::{Destination, Gpu};
use crate::objects::Objects;
use crate::pipelines::Key;
use crate::textures::{Origin, PAGE_FORMAT, Texture};

/// Draws batches with wgpu, with premultiplied alpha. Make one for each device, and keep it.
#[derive(Debug)]
pub struct Renderer {
    frontend: Frontend<Texture, wgpu::Buffer>,
    objects: Objects,
}

impl Renderer {
    /// A renderer for any pass of `device`.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let frontend =
            Frontend::new(device.limits().max_texture_dimension_2d, Expansion::Instances);
        Self { frontend, objects: Objects::new(device, queue) }
    }

    /// Draws `batch` over what `pass` holds. Pages upload on their first use.
    ///
    /// This sets the pass's pipeline, its first bind group, its index buffer and its first two vertex
    /// buffers, and leaves its viewport and scissor at the whole attachment.
    ///
    /// Faded and masked [groups](Batch::group) need passes of their own, which this submits at once.
    /// They run before your encoder's commands, so one that shows a [`Target`] or an
    /// [image](Self::image) of yours is [`DrawError::Unsupported`]. [`Self::draw_to_view`] draws those.
    pub fn draw(
        &mut self,
        pass: &mut RenderPass<'_>,
        attachments: Attachments,
        batch: &Batch,
    ) -> Result<Stats, DrawError> {
        let gpu = &mut Gpu::new(&mut self.objects, Destination::Pass(pass, attachments));
        self.frontend.draw(gpu, screen(attachments), batch)
    }

    /// Draws `batch` over what `view` holds. All passes go to `encoder`, in order, so groups can show
    /// anything. None has a depth attachment, or resolves a multisampled view.
    pub fn draw_to_view(
        &mut self,
        encoder: &mut CommandEncoder,
        view: &TextureView,
        attachments: Attachments,
        batch: &Batch,
    ) -> Result<Stats, DrawError> {
        let gpu = &mut Gpu::new(&mut self.objects, Destination::View(encoder, view, attachments));
        self.frontend.draw(gpu, screen(attachments), batch)
    }

    /// Draws `batch` over what `target` holds, likewise. A target blends sRGB values.
    pub fn draw_to(
        &mut self,
        encoder: &mut CommandEncoder,
        target: &Target,
        batch: &Batch,
    ) -> Result<Stats, DrawError> {
        let gpu = &mut Gpu::new(&mut self.objects, Destination::Targets(encoder));
        self.frontend.draw(gpu, Surface::Target(target), batch)
    }

    /// Draws `mesh` through `camera`, as [`Self::draw`] draws a batch. A translucent one is a group.
    pub fn draw_mesh(
        &mut self,
        pass: &mut RenderPass<'_>,
        attachments: Attachments,
        mesh: &Mesh,
        camera: Camera,
    ) -> Result<Stats, DrawError> {
        let gpu = &mut Gpu::new(&mut self.objects, Destination::Pass(pass, attachments));
        self.frontend.draw_mesh(gpu, screen(attachments), mesh, camera)
    }

    /// Draws `mesh` through `camera`, as [`Self::draw_to_view`] draws a batch.
    pub fn draw_mesh_to_view(
        &mut self,
        encoder: &mut CommandEncoder,
        view: &TextureView,
        attachments: Attachments,
        mesh: &Mesh,
        camera: Camera,
    ) -> Result<Stats, DrawError> {
        let gpu = &mut Gpu::new(&mut self.objects, Destination::View(encoder, view, attachments));
        self.frontend.draw_mesh(gpu, screen(attachments), mesh, camera)
    }

    /// Draws `mesh` through `camera`, as [`Self::draw_to`] draws a batch.
    pub fn draw_mesh_to(
        &mut self,
        encoder: &mut CommandEncoder,
        target: &Target,
        mesh: &Mesh,
        camera: Camera,
    ) -> Result<Stats, DrawError> {
        let gpu = &mut Gpu::new(&mut self.objects, Destination::Targets(encoder));
        self.frontend.draw_mesh(gpu, Surface::Target(target), mesh, camera)
    }

    /// Fills a target with one colour.
    pub fn clear(
        &mut self,
        encoder: &mut CommandEncoder,
        target: &Target,
        color: Color,
    ) -> Result<(), DrawError> {
        let gpu = &mut Gpu::new(&mut self.objects, Destination::Targets(encoder));
        self.frontend.clear(gpu, Surface::Target(target), color)
    }

    /// Compiles a shader, whose text is WGSL and defines `fn shade(uv: vec2f) -> vec4f`. Its colours
    /// are premultiplied sRGB values, whatever it is drawn into.
    ///
    /// ```no_run
    /// # use atlas_runtime::{Shader, ShaderError};
    /// # fn run(renderer: &mut atlas_wgpu::Renderer) -> Result<(), ShaderError> {
    /// let source = "fn shade(uv: vec2f) -> vec4f {
    ///     return sprite(uv + vec2f(sin(uv.y * 9.0 + time) / 20.0, 0.0));
    /// }";
    /// let ripple = renderer.material(Shader::new(source).uniform("time", [0.0]))?;
    /// # Ok(()) }
    /// ```
    pub fn material(&mut self, shader: Shader) -> Result<Material, ShaderError> {
        let material = Material::unchecked(shader)?;
        // Some mistakes show only in a pipeline.
        let usual = Key {
            layout: Layout::DetailedVertices,
            variant: Variant { level: Level::All, pages: 1 },
            blend: Blend::Normal,
            has_light: false,
            attachments: Attachments::new([1, 1], PAGE_FORMAT),
        };
        self.objects.pipelines.get(Some(material.shader()), usual)?;
        Ok(material)
    }

    /// An image that shows a texture of your own, which needs the usage `TEXTURE_BINDING` and a
    /// format that can be filtered. Only this renderer can draw it.
    ///
    /// # Panics
    /// If a side is above 16,383.
    #[track_caller]
    pub fn image(&mut self, texture: &wgpu::Texture, alpha: Alpha) -> Image {
        let gpu = &mut Gpu::new(&mut self.objects, Destination::Nowhere);
        let size = [texture.width(), texture.height()];
        self.frontend.image(gpu, Texture::new(texture, Origin::User), size, alpha)
    }

    /// Decodes and uploads the pages of an atlas now, so that no frame waits for them. The page of a
    /// sprite is decoded in the background, and uploaded by a later draw.
    pub fn preload(&mut self, pages: impl Into<Pages>) -> Result<Stats, DrawError> {
        self.frontend.preload(&mut Gpu::new(&mut self.objects, Destination::Nowhere), pages)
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
    pub fn unload(&mut self, pages: impl Into<Pages>) {
        self.frontend.unload(&mut Gpu::new(&mut self.objects, Destination::Nowhere), pages);
    }
}

fn screen(attachments: Attachments) -> Surface<'static> {
    Surface::Screen { size: attachments.size, is_multisampled: attachments.sample_count > 1 }
}

#[cfg(test)]
mod tests;
