//! Where a picture goes, and which way up.

use atlas_runtime::{PixelRect, Target};
use miniquad::{Backend, RenderPass, RenderingBackend};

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

/// What all calls of one pass share.
pub(super) struct Surface {
    pub(super) pass: Option<RenderPass>,
    pub(super) size: [u32; 2],
    backend: Backend,
    /// Whether the top row lies at y = -1 of clip space, where OpenGL starts a texture.
    is_flipped: bool,
}

impl Surface {
    pub(super) fn new(
        ctx: &mut dyn RenderingBackend,
        backend: Backend,
        destination: Destination<'_>,
        pass: Option<RenderPass>,
    ) -> Self {
        let size = match pass {
            Some(pass) => ctx.texture_size(ctx.render_pass_color_attachments(pass)[0]).into(),
            None => <[f32; 2]>::from(miniquad::window::screen_size()).map(|side| side as u32),
        };
        let is_flipped =
            backend == Backend::OpenGl && matches!(destination, Destination::Target(_));
        Self { pass, size, backend, is_flipped }
    }

    /// The factors and offsets from pixels to clip space.
    pub(super) fn projection(&self) -> [f32; 4] {
        let [width, height] = self.size.map(|side| side as f32);
        let up = if self.is_flipped { -1.0 } else { 1.0 };
        [2.0 / width, -2.0 / height * up, -1.0, up]
    }

    /// Whether the y of a shader's window coordinates counts from the bottom of the picture.
    pub(super) fn counts_up(&self) -> bool {
        self.backend == Backend::OpenGl && !self.is_flipped
    }

    /// On Metal the shader clips instead, because versions of miniquad disagree on which height they
    /// flip a scissor against.
    pub(super) fn apply_scissor(&self, ctx: &mut dyn RenderingBackend, scissor: PixelRect) {
        if self.backend == Backend::OpenGl {
            let [x, y, width, height] = scissor.to_array().map(|length| length as i32);
            let y = if self.is_flipped { y } else { self.size[1] as i32 - y - height };
            ctx.apply_scissor_rect(x, y, width, height);
        }
    }
}
