//! The renderer's public face.

use atlas_runtime::{Alpha, Atlas, Batch, Color, Image, Material, Shader, ShaderError, Target};

use crate::attachments::Attachments;
use crate::call::Calls;
use crate::pipelines::Pipelines;
use crate::textures::{PageTooLarge, Textures};

/// Draws batches with wgpu, with premultiplied alpha. Make one for each device, and keep it.
#[derive(Debug)]
pub struct Renderer {
    calls: Calls,
    pipelines: Pipelines,
    textures: Textures,
}

impl Renderer {
    /// A renderer for any pass of `device`.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let calls = Calls::new(device);
        let pipelines = Pipelines::new(device, &calls.layout);
        Self { calls, pipelines, textures: Textures::new(device, queue) }
    }

    /// Draws `batch` over what `pass` holds. Pages upload on their first use.
    ///
    /// This sets the pass's pipeline, its first bind group and its first vertex buffer, and leaves
    /// its viewport and scissor at the whole attachment.
    ///
    /// # Panics
    /// If `batch` has an [unchecked](Material::unchecked) material that does not compile.
    pub fn draw(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        attachments: Attachments,
        batch: &Batch,
    ) -> Result<(), PageTooLarge> {
        let (time, reloaded) = (batch.time(), batch.reloaded());
        let batch = reloaded.as_deref().unwrap_or(batch);
        self.pipelines.sweep();
        self.textures.upload(batch.textures())?;
        let [width, height] = attachments.size;
        pass.set_viewport(0.0, 0.0, width as f32, height as f32, 0.0, 1.0);
        for run in batch.runs().flat_map(|run| run.chunks(Calls::MAX_QUADS)) {
            let program = self.pipelines.program(run.material().map(Material::shader));
            let program = program.unwrap_or_else(|error| panic!("{error}"));
            pass.set_pipeline(program.pipeline(run.blend(), attachments));
            self.calls.record(pass, attachments, &self.textures, &run, time);
        }
        pass.set_scissor_rect(0, 0, width, height);
        Ok(())
    }

    /// Draws `batch` over what `target` holds, in a pass of its own. A target blends sRGB values.
    ///
    /// # Panics
    /// As [`Self::draw`], and if `batch` shows the target that it is drawn into.
    pub fn draw_to(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &Target,
        batch: &Batch,
    ) -> Result<(), PageTooLarge> {
        let shows_itself = batch.textures().any(|texture| texture == target.texture());
        assert!(!shows_itself, "a target cannot be drawn into itself; use a second one");
        let view = self.textures.attachment(target.texture())?;
        let mut pass = begin(encoder, &view, wgpu::LoadOp::Load);
        self.draw(&mut pass, Attachments::of(view.texture()), batch)
    }

    /// Fills a target with one colour.
    pub fn clear(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &Target,
        color: Color,
    ) -> Result<(), PageTooLarge> {
        let view = self.textures.attachment(target.texture())?;
        let [r, g, b, a] = color.premultiplied().map(f64::from);
        begin(encoder, &view, wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }));
        Ok(())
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
        self.pipelines.program(Some(material.shader()))?;
        Ok(material)
    }

    /// An image that shows a texture of your own, which needs the usage `TEXTURE_BINDING` and a
    /// format that can be filtered. Only this renderer can draw it.
    ///
    /// # Panics
    /// If a side is above 16,383.
    pub fn image(&mut self, texture: &wgpu::Texture, alpha: Alpha) -> Image {
        let image = Image::external([texture.width(), texture.height()], alpha);
        self.textures.insert(image.texture(), texture.create_view(&Default::default()));
        image
    }

    /// Decodes and uploads the pages of `atlas` now, so that its first frame does not wait.
    pub fn preload(&mut self, atlas: Atlas) -> Result<(), PageTooLarge> {
        self.textures.upload(&atlas.textures())
    }

    /// Frees the pages of `atlas`, on the GPU and in memory. It uploads again if it is drawn again.
    pub fn unload(&mut self, atlas: Atlas) {
        atlas.release(|texture| self.textures.remove(texture));
    }
}

fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let color =
        wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("atlas2d"),
        color_attachments: &[Some(color)],
        ..Default::default()
    })
}
