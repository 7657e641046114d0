//! The back end: miniquad's textures, buffers, passes and draw calls.

use atlas_runtime::backend::{Backend, Call, Layout, Pass, Patch, Records};
use atlas_runtime::{Color, DrawError, Material, bytemuck};
use miniquad::{
    BufferId, BufferSource, BufferType, BufferUsage, PassAction, RenderPass, RenderingBackend,
    TextureId, TextureParams,
};

use super::device;
use super::pipelines::Pipelines;
use super::streams::{Streams, Turns};

#[derive(Clone, Copy, Debug)]
pub(super) struct Texture {
    pub(super) id: TextureId,
    pub(super) origin: Origin,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Origin {
    Uploaded,
    Target(RenderPass),
    /// The user made it, and deletes it.
    Borrowed,
}

/// What lasts from one draw to the next.
#[derive(Debug)]
pub(super) struct Objects {
    pub(super) pipelines: Pipelines,
    streams: Streams,
    has_instancing: bool,
    indices: BufferId,
    corners: BufferId,
    /// Fills unused slots.
    blank: TextureId,
    /// The uniforms of a call.
    numbers: Vec<f32>,
}

/// The objects, with the context that they lie in. Dropping it ends its pass.
pub(super) struct Gpu<'a> {
    pub(super) ctx: &'a mut dyn RenderingBackend,
    objects: &'a mut Objects,
    /// What [`Pass::Screen`] stands for. `None` is the window.
    screen: Option<RenderPass>,
    /// Of the open pass: whether its first row is its top one, and not as OpenGL has it.
    is_flipped: Option<bool>,
}

impl Objects {
    pub(super) fn new(ctx: &mut dyn RenderingBackend) -> Self {
        let info = ctx.info();
        let indices = Layout::index_buffer();
        let mut constant = |kind, data| ctx.new_buffer(kind, BufferUsage::Immutable, data);
        Self {
            pipelines: Pipelines::new(info.backend),
            streams: Streams::new(if device::is_software(&info) {
                Turns::Software
            } else {
                Turns::Gpu
            }),
            has_instancing: info.features.instancing,
            indices: constant(BufferType::IndexBuffer, BufferSource::slice(&indices)),
            corners: constant(BufferType::VertexBuffer, BufferSource::slice(&Layout::UNIT_CORNERS)),
            blank: ctx.new_texture_from_rgba8(1, 1, &[0; 4]),
            numbers: Vec::new(),
        }
    }

    pub(super) fn on<'a>(
        &'a mut self,
        ctx: &'a mut dyn RenderingBackend,
        screen: Option<RenderPass>,
    ) -> Gpu<'a> {
        self.pipelines.sweep(ctx);
        Gpu { ctx, objects: self, screen, is_flipped: None }
    }

    pub(super) fn delete(mut self, ctx: &mut dyn RenderingBackend) {
        let blank = Texture { id: self.blank, origin: Origin::Uploaded };
        self.on(ctx, None).free_texture(blank);
        ctx.delete_buffer(self.indices);
        ctx.delete_buffer(self.corners);
        self.streams.delete(ctx);
        self.pipelines.delete(ctx);
    }
}

impl Gpu<'_> {
    fn is_opengl(&self) -> bool {
        self.objects.pipelines.backend == miniquad::Backend::OpenGl
    }

    fn end_pass(&mut self) {
        if self.is_flipped.take().is_some() {
            // OpenGL resolves a multisampled pass only within the scissor.
            if self.screen.is_some() && self.is_opengl() {
                self.ctx.apply_scissor_rect(0, 0, u16::MAX.into(), u16::MAX.into());
            }
            self.ctx.end_render_pass();
        }
    }
}

impl Drop for Gpu<'_> {
    fn drop(&mut self) {
        self.end_pass();
    }
}

impl Backend for Gpu<'_> {
    type Texture = Texture;
    type Buffer = BufferId;

    fn create_texture(&mut self, [width, height]: [u32; 2], rgba: Option<&[u8]>) -> Texture {
        if let Some(rgba) = rgba {
            let id = self.ctx.new_texture_from_rgba8(width as u16, height as u16, rgba);
            return Texture { id, origin: Origin::Uploaded };
        }
        let id = self.ctx.new_render_texture(TextureParams { width, height, ..Default::default() });
        Texture { id, origin: Origin::Target(self.ctx.new_render_pass(id, None)) }
    }

    fn update_texture(&mut self, texture: &mut Texture, parts: &[Patch]) {
        for part in parts {
            let [x, y, width, height] = part.rect.to_array().map(|length| length as i32);
            self.ctx.texture_update_part(texture.id, x, y, width, height, &part.rgba);
        }
    }

    fn free_texture(&mut self, texture: Texture) {
        // miniquad remembers what is bound by name, and OpenGL hands a deleted name out again.
        // On OpenGL, this call only makes it forget.
        if self.is_opengl() {
            self.ctx.commit_frame();
        }
        match texture.origin {
            Origin::Uploaded => self.ctx.delete_texture(texture.id),
            Origin::Target(pass) => {
                self.ctx.delete_render_pass(pass);
                // Only on OpenGL does a pass take its texture with it.
                if !self.is_opengl() {
                    self.ctx.delete_texture(texture.id);
                }
            }
            Origin::Borrowed => {}
        }
    }

    fn create_buffer(&mut self, records: &[u8]) -> BufferId {
        self.ctx.new_buffer(
            BufferType::VertexBuffer,
            BufferUsage::Immutable,
            BufferSource::slice(records),
        )
    }

    fn free_buffer(&mut self, buffer: BufferId) {
        self.ctx.delete_buffer(buffer);
    }

    fn begin_pass(&mut self, pass: Pass<'_, Texture>, clear: Option<Color>) {
        self.end_pass();
        let target = match pass {
            Pass::Target(&Texture { origin: Origin::Target(pass), .. })
            | Pass::Scratch(&mut Texture { origin: Origin::Target(pass), .. }) => Some(pass),
            _ => None,
        };
        let action = clear.map_or(PassAction::Nothing, |color| {
            let [red, green, blue, alpha] = color.premultiplied();
            PassAction::clear_color(red, green, blue, alpha)
        });
        self.ctx.begin_pass(target.or(self.screen), action);
        self.is_flipped = Some(target.is_some() && self.is_opengl());
    }

    fn draw(&mut self, mut call: Call<'_, Texture, BufferId>) -> Result<(), DrawError> {
        let (ctx, objects) = (&mut *self.ctx, &mut *self.objects);
        let shader = call.material.map(Material::shader);
        let pipeline = objects.pipelines.get(ctx, call.layout, call.variant, shader, call.blend)?;
        ctx.apply_pipeline(&pipeline);

        let [x, mut y, width, height] = call.scissor.to_array().map(|length| length as i32);
        let [_, factor, _, offset] = &mut call.uniforms.screen;
        if self.is_flipped == Some(true) {
            (*factor, *offset) = (-*factor, -*offset);
        } else if objects.pipelines.backend == miniquad::Backend::Metal {
            // There, miniquad turns a scissor back by the window's height, whatever the pass.
            y = miniquad::window::screen_size().1 as i32 - y - height;
        } else {
            y = (-2.0 / *factor).round() as i32 - y - height;
        }
        ctx.apply_scissor_rect(x, y, width, height);

        let records = match call.records {
            Records::Kept(&buffer) => buffer,
            Records::Streamed(bytes) => {
                let buffer = objects.streams.next(ctx, bytes.len());
                ctx.buffer_update(buffer, BufferSource::slice(bytes));
                buffer
            }
        };
        let buffers = &[objects.corners, records][usize::from(call.layout != Layout::Quads)..];
        let textures = call.textures.map(|texture| texture.map_or(objects.blank, |it| it.id));
        ctx.apply_bindings_from_slice(buffers, objects.indices, &textures);

        let numbers = &mut objects.numbers;
        numbers.clear();
        numbers.extend_from_slice(bytemuck::cast_slice(&[call.uniforms]));
        numbers.extend_from_slice(call.material.map_or(&[], Material::numbers));
        ctx.apply_uniforms_from_bytes(numbers.as_ptr().cast(), size_of_val(numbers.as_slice()));

        let (indices, quads) = (Layout::INDICES.len() as i32, call.quads as i32);
        match call.layout {
            Layout::Quads => ctx.draw(0, indices, quads),
            _ if objects.has_instancing => ctx.draw(0, indices * quads, 1),
            _ => device::draw_without_instancing(ctx, indices * quads),
        }
        Ok(())
    }
}
