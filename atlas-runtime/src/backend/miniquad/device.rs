//! What the GPU can do, where miniquad does not say.

#![expect(unsafe_code, reason = "miniquad offers these queries only as raw OpenGL")]

use miniquad::{Backend, ContextInfo, RenderingBackend, gl};

pub(super) fn is_software(info: &ContextInfo) -> bool {
    const GL_RENDERER: u32 = 0x1F01;
    // WebGL hides its renderer's name.
    if info.backend != Backend::OpenGl || cfg!(target_family = "wasm") {
        return false;
    }
    // SAFETY: the caller holds an OpenGL backend, so its context is current on this thread.
    let name = unsafe { gl::glGetString(GL_RENDERER) };
    if name.is_null() {
        return false;
    }
    // SAFETY: OpenGL returns a static string that ends in a null byte.
    let name = unsafe { std::ffi::CStr::from_ptr(name.cast()) }.to_string_lossy();
    let software =
        ["llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render", "GDI Generic"];
    software.iter().any(|mark| name.contains(mark))
}

/// The longest side of a texture.
pub(super) fn max_texture_size(info: &ContextInfo) -> u32 {
    match info.backend {
        // Every GPU family from Apple 3 on, and every Mac.
        Backend::Metal => 16_384,
        Backend::OpenGl => {
            let mut size = 0;
            // SAFETY: the context is current, and this query writes one integer.
            unsafe { gl::glGetIntegerv(gl::GL_MAX_TEXTURE_SIZE, &mut size) };
            size as u32
        }
    }
}

/// Draws the bound triangles. miniquad would call `glDrawElementsInstanced`, which OpenGL 2.1 and
/// ES 2 need not have.
pub(super) fn draw_without_instancing(_current: &mut dyn RenderingBackend, indices: i32) {
    // SAFETY: only OpenGL lacks instancing, its context is current, and the bound buffers hold this
    // many indices of 16 bits and the vertices that they name.
    unsafe {
        gl::glDrawElements(gl::GL_TRIANGLES, indices, gl::GL_UNSIGNED_SHORT, std::ptr::null())
    }
}

/// Whether the window, which must be bound, has several samples in a pixel.
pub(super) fn is_window_multisampled(backend: Backend) -> bool {
    const GL_SAMPLES: u32 = 0x80A9;
    let mut samples = 0;
    if backend == Backend::OpenGl {
        // SAFETY: the context is current, and this query writes one integer.
        unsafe { gl::glGetIntegerv(GL_SAMPLES, &mut samples) };
    }
    // Metal does not say, and assuming so is only a little slower.
    samples > 1 || backend == Backend::Metal
}
