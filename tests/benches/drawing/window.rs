//! The graphics context of macroquad's window.

use atlas_runtime::miniquad::{RenderingBackend, gl};

/// Hands macroquad's pending quads to the driver, and lends its context.
#[expect(unsafe_code, reason = "macroquad offers its context in no other way")]
pub(crate) fn flush() -> &'static mut dyn RenderingBackend {
    // SAFETY: no other borrow of macroquad's state is in use while the caller holds this one.
    let mut internal = unsafe { macroquad::window::get_internal_gl() };
    internal.flush();
    internal.quad_context
}

/// Waits until the driver has drawn everything.
#[expect(unsafe_code, reason = "miniquad offers this only as raw OpenGL")]
pub(crate) fn finish() {
    // SAFETY: the window's context is current.
    unsafe { gl::glFinish() }
}

/// While this holds, the driver is given buffers and state, but writes no pixel.
pub(crate) fn stub_draws(stubbed: bool) {
    extern "C" fn ignore(_mode: u32, _count: i32, _kind: u32, _indices: usize, _instances: i32) {}
    extern "C" fn keep(_buffers: u32) {}
    let stubs = [("glDrawElementsInstanced", ignore as *const ()), ("glClear", keep as *const ())];
    atlas_tests::gl::load_functions(if stubbed { &stubs } else { &[] });
}
