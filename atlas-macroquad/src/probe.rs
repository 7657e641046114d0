//! Finds macroquad's viewport and scissor, which it does not tell.
//!
//! It does apply them when it draws. So it is given an empty shape, and a context that notes them
//! and draws nothing.

use macroquad::miniquad::*;
use macroquad::prelude::{Mat4, QuadGl};

pub(crate) struct Probe<'a> {
    real: &'a mut dyn RenderingBackend,
    viewport: [i32; 4],
    scissor: [i32; 4],
}

impl<'a> Probe<'a> {
    /// The viewport and the scissor, from the bottom-left corner. `gl` must have nothing queued.
    pub(crate) fn bounds(gl: &mut QuadGl, real: &'a mut dyn RenderingBackend) -> [[i32; 4]; 2] {
        let mut probe = Self { real, viewport: [0; 4], scissor: [0; 4] };
        gl.geometry(&[], &[]);
        gl.draw(&mut probe, Mat4::IDENTITY);
        [probe.viewport, probe.scissor]
    }
}

macro_rules! forward {
    ($(fn $name:ident(&$($mutable:ident)? $(, $argument:ident: $kind:ty)*) $(-> $result:ty)?;)*) => {
        $(fn $name(&$($mutable)? self $(, $argument: $kind)*) $(-> $result)? {
            self.real.$name($($argument),*)
        })*
    };
}

impl RenderingBackend for Probe<'_> {
    fn apply_viewport(&mut self, x: i32, y: i32, width: i32, height: i32) {
        self.viewport = [x, y, width, height];
    }

    fn apply_scissor_rect(&mut self, x: i32, y: i32, width: i32, height: i32) {
        self.scissor = [x, y, width, height];
    }

    fn begin_default_pass(&mut self, _: PassAction) {}
    fn begin_pass(&mut self, _: Option<RenderPass>, _: PassAction) {}
    fn clear(&mut self, _: Option<(f32, f32, f32, f32)>, _: Option<f32>, _: Option<i32>) {}
    fn buffer_update(&mut self, _: BufferId, _: BufferSource<'_>) {}
    fn apply_pipeline(&mut self, _: &Pipeline) {}
    fn apply_bindings_from_slice(&mut self, _: &[BufferId], _: BufferId, _: &[TextureId]) {}
    fn apply_uniforms_from_bytes(&mut self, _: *const u8, _: usize) {}
    fn draw(&self, _: i32, _: i32, _: i32) {}
    fn end_render_pass(&mut self) {}
    fn commit_frame(&mut self) {}

    #[expect(unsafe_code, reason = "the trait has this method")]
    unsafe fn texture_raw_id(&self, texture: TextureId) -> RawId {
        // SAFETY: the caller's promise is passed on.
        unsafe { self.real.texture_raw_id(texture) }
    }

    forward! {
        fn info(&) -> ContextInfo;
        fn new_shader(&mut, source: ShaderSource<'_>, meta: ShaderMeta)
            -> Result<ShaderId, ShaderError>;
        fn delete_shader(&mut, id: ShaderId);
        fn new_texture(&mut, access: TextureAccess, data: TextureSource<'_>, params: TextureParams)
            -> TextureId;
        fn texture_params(&, id: TextureId) -> TextureParams;
        fn texture_set_min_filter(&mut, id: TextureId, filter: FilterMode, mip: MipmapFilterMode);
        fn texture_set_mag_filter(&mut, id: TextureId, filter: FilterMode);
        fn texture_set_wrap(&mut, id: TextureId, x: TextureWrap, y: TextureWrap);
        fn texture_generate_mipmaps(&mut, id: TextureId);
        fn texture_resize(&mut, id: TextureId, width: u32, height: u32, bytes: Option<&[u8]>);
        fn texture_read_pixels(&mut, id: TextureId, bytes: &mut [u8]);
        fn texture_update_part(&mut, id: TextureId, x: i32, y: i32, w: i32, h: i32, bytes: &[u8]);
        fn delete_texture(&mut, id: TextureId);
        fn new_render_pass_mrt(
            &mut, colors: &[TextureId], resolve: Option<&[TextureId]>, depth: Option<TextureId>
        ) -> RenderPass;
        fn render_pass_color_attachments(&, pass: RenderPass) -> &[TextureId];
        fn delete_render_pass(&mut, pass: RenderPass);
        fn new_pipeline(
            &mut, buffers: &[BufferLayout], attributes: &[VertexAttribute], shader: ShaderId,
            params: PipelineParams
        ) -> Pipeline;
        fn delete_pipeline(&mut, pipeline: Pipeline);
        fn new_buffer(&mut, kind: BufferType, usage: BufferUsage, data: BufferSource<'_>)
            -> BufferId;
        fn buffer_size(&mut, id: BufferId) -> usize;
        fn delete_buffer(&mut, id: BufferId);
    }
}
