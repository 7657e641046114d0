//! Drawing, beside macroquad, in one window: `xvfb-run -a cargo bench --bench drawing`.
//! Add `--profile dev` for a debug build, and `-- frame text` for only those parts.

mod calls;
mod fill;
mod frame;
mod inside;
mod levels;
mod sprites;
mod text;

use atlas_runtime::miniquad::{RenderingBackend, gl};

const ROUNDS: usize = if cfg!(debug_assertions) { 5 } else { 41 };

fn main() {
    macroquad::Window::new("benchmark", async {
        let parts: [(&str, fn()); 8] = [
            ("sprites", sprites::compare),
            ("frame", frame::compare),
            ("text", text::compare),
            ("calls", calls::compare),
            ("levels", levels::compare),
            ("inside", inside::compare),
            ("fill", fill::shapes),
            ("zoom", fill::smoothing),
        ];
        let wanted: Vec<_> =
            std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
        for (name, compare) in parts {
            if wanted.is_empty() || wanted.iter().any(|word| word == name) {
                compare();
            }
        }
    });
}

/// Hands macroquad's pending quads to the driver, and lends its context.
#[expect(unsafe_code, reason = "macroquad offers its context in no other way")]
fn flush() -> &'static mut dyn RenderingBackend {
    // SAFETY: no other borrow of macroquad's state is in use while the caller holds this one.
    let mut internal = unsafe { macroquad::window::get_internal_gl() };
    internal.flush();
    internal.quad_context
}

/// Waits until the driver has drawn everything.
#[expect(unsafe_code, reason = "miniquad offers this only as raw OpenGL")]
fn finish() {
    // SAFETY: the window's context is current.
    unsafe { gl::glFinish() }
}

/// While this holds, the driver is given buffers and state, but writes no pixel.
fn stub_draws(stubbed: bool) {
    extern "C" fn ignore(_mode: u32, _count: i32, _kind: u32, _indices: usize, _instances: i32) {}
    extern "C" fn keep(_buffers: u32) {}
    let stubs = [("glDrawElementsInstanced", ignore as *const ()), ("glClear", keep as *const ())];
    atlas_tests::gl::load_functions(if stubbed { &stubs } else { &[] });
}

fn row(work: &str, unit: &str, theirs: f64, ours: f64) {
    println!("| {work} | {theirs:.2} {unit} | {ours:.2} {unit} | {:.1}x |", theirs / ours);
}
