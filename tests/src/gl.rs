//! Real OpenGL without a window, through a surfaceless EGL context.

#![expect(unsafe_code, reason = "EGL and OpenGL are C interfaces")]

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use atlas_format::{Bitmap, Orientation};
use atlas_runtime::miniquad::{
    self, GlContext, PassAction, RenderPass, RenderingBackend, TextureParams,
};
use atlas_runtime::{Batch, Color, Renderer, Stats};
use khronos_egl as egl;

const PLATFORM_SURFACELESS: egl::Enum = 0x31DD;

static EGL: LazyLock<egl::DynamicInstance<egl::EGL1_5>> = LazyLock::new(|| {
    // SAFETY: the system's library implements EGL.
    unsafe { egl::DynamicInstance::<egl::EGL1_5>::load_required() }.expect("libEGL is installed")
});

/// A function that takes the place of the driver's.
pub type Stub = (&'static str, *const ());

/// How many objects of each kind a context holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Objects {
    /// Textures.
    pub textures: usize,
    /// Vertex and index buffers.
    pub buffers: usize,
    /// Shader programs.
    pub programs: usize,
}

/// A current context with an offscreen target.
pub struct Gl {
    /// The context.
    pub ctx: GlContext,
    /// The target.
    pub pass: RenderPass,
    /// What the target's samples are resolved into, or the target itself.
    picture: miniquad::TextureId,
    size: [u32; 2],
    display: egl::Display,
    context: egl::Context,
    /// miniquad keeps OpenGL's functions in statics, so contexts take turns.
    _turn: MutexGuard<'static, ()>,
}

impl Gl {
    /// A context whose target has this size.
    pub fn new(size: [u32; 2]) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        // SAFETY: the surfaceless platform takes the default display.
        let display = unsafe {
            EGL.get_platform_display(
                PLATFORM_SURFACELESS,
                egl::DEFAULT_DISPLAY,
                &[egl::ATTRIB_NONE],
            )
        };
        let display = display.expect("a surfaceless display");
        EGL.initialize(display).expect("EGL starts");
        EGL.bind_api(egl::OPENGL_API).expect("EGL offers OpenGL");
        let wanted =
            [egl::RENDERABLE_TYPE, egl::OPENGL_BIT, egl::SURFACE_TYPE, egl::PBUFFER_BIT, egl::NONE];
        let config =
            EGL.choose_first_config(display, &wanted).ok().flatten().expect("a configuration");
        let context = EGL.create_context(display, config, None, &[egl::NONE]).expect("a context");
        EGL.make_current(display, None, None, Some(context)).expect("a current context");
        load_functions(&[]);

        let mut ctx = GlContext::new();
        let target = ctx.new_render_texture(TextureParams {
            width: size[0],
            height: size[1],
            ..Default::default()
        });
        let pass = ctx.new_render_pass(target, None);
        Self { ctx, pass, picture: target, size, display, context, _turn: turn }
    }

    /// The same with four samples in each pixel, unless the context is too old for that.
    pub fn multisampled(size: [u32; 2]) -> Self {
        let mut gl = Self::new(size);
        if gl.ctx.info().features.resolve_attachments {
            let params = TextureParams { sample_count: 4, ..gl.ctx.texture_params(gl.picture) };
            let samples = gl.ctx.new_render_texture(params);
            gl.pass = gl.ctx.new_render_pass_mrt(&[samples], Some(&[gl.picture]), None);
        }
        gl
    }

    /// Whether its target has several samples in a pixel.
    pub fn is_multisampled(&self) -> bool {
        self.ctx.render_pass_color_attachments(self.pass)[0] != self.picture
    }

    /// Fills the target with an opaque colour.
    pub fn clear(&mut self, color: Color) {
        let [red, green, blue] = [color.r, color.g, color.b].map(|value| f32::from(value) / 255.0);
        self.ctx.begin_pass(Some(self.pass), PassAction::clear_color(red, green, blue, 1.0));
        self.ctx.end_render_pass();
    }

    /// Draws a batch into the target.
    pub fn draw(&mut self, renderer: &mut Renderer, batch: &Batch) -> Stats {
        renderer.draw_to(&mut self.ctx, Some(self.pass), batch).expect("the pages fit")
    }

    /// Asks the driver which of the first few thousand names are in use.
    pub fn objects(&self) -> Objects {
        // A deleted program lives on while it is current.
        // SAFETY: the context is current, and 0 stands for no program.
        unsafe { miniquad::gl::glUseProgram(0) };
        let [textures, buffers, programs] =
            ["glIsTexture", "glIsBuffer", "glIsProgram"].map(|name| {
                let function = EGL.get_proc_address(name).expect("OpenGL 2 has it");
                // SAFETY: all three take a name and return a byte.
                let exists: extern "system" fn(u32) -> u8 =
                    unsafe { std::mem::transmute(function) };
                (1..4096).filter(|&name| exists(name) != 0).count()
            });
        Objects { textures, buffers, programs }
    }

    /// What the target holds.
    pub fn pixels(&mut self) -> Bitmap {
        let mut rgba = Bitmap::new(self.size).into_rgba();
        self.ctx.texture_read_pixels(self.picture, &mut rgba);
        Orientation { flip_y: true, ..Orientation::UPRIGHT }
            .apply(&Bitmap::from_rgba(self.size, rgba))
    }
}

impl Drop for Gl {
    fn drop(&mut self) {
        EGL.make_current(self.display, None, None, None).expect("the context is released");
        EGL.destroy_context(self.display, self.context).expect("the context is destroyed");
    }
}

/// Points miniquad at the driver's functions, apart from `stubs`.
pub fn load_functions(stubs: &[Stub]) {
    miniquad::gl::load_gl_funcs(|name| {
        let stub =
            stubs.iter().find(|(stubbed, _)| *stubbed == name).map(|&(_, function)| function);
        let function = stub.or_else(|| Some(EGL.get_proc_address(name)? as *const ()))?;
        // SAFETY: miniquad casts each function back to the signature that goes with its name.
        Some(unsafe { std::mem::transmute::<*const (), unsafe extern "C" fn()>(function) })
    });
}
