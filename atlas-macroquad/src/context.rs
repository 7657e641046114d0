//! Borrows macroquad's graphics context, and keeps what lasts between calls.

use std::cell::RefCell;
use std::mem::ManuallyDrop;

use atlas_runtime::backend::WeakTexture;
use atlas_runtime::{Material, Renderer};
use macroquad::miniquad::RenderingBackend;
use macroquad::texture::Texture2D;
use macroquad::window::{InternalGlContext, get_internal_gl};

pub(crate) struct Shared {
    pub(crate) renderer: Renderer,
    /// macroquad's textures, each kept for as long as an image or a batch shows it.
    pub(crate) lent: Vec<(WeakTexture, Texture2D)>,
    /// Gives colours straight alpha.
    pub(crate) straighten: Option<Material>,
}

thread_local! {
    /// Never dropped, since macroquad's textures cannot be once the thread is ending.
    static SHARED: ManuallyDrop<RefCell<Option<Shared>>> =
        const { ManuallyDrop::new(RefCell::new(None)) };
}

/// Draws what macroquad has queued, so that it lies below what follows, and runs `work`, which
/// must not call macroquad's own functions or the game's.
#[expect(unsafe_code, reason = "macroquad offers its context in no other way")]
pub(crate) fn with_context<T>(work: impl FnOnce(InternalGlContext<'_>) -> T) -> T {
    // SAFETY: macroquad checks the thread. The first borrow has ended when the second begins, and
    // nothing else uses the context until `work` returns.
    unsafe {
        get_internal_gl().flush();
        work(get_internal_gl())
    }
}

pub(crate) fn with_shared<T>(work: impl FnOnce(&mut Shared, &mut dyn RenderingBackend) -> T) -> T {
    SHARED.with(|shared| {
        let mut shared = shared.borrow_mut();
        if let Some(shared) = &mut *shared {
            shared.lent.retain(|(ours, _)| !ours.is_gone());
        }
        with_context(|InternalGlContext { quad_context, .. }| {
            let shared = shared.get_or_insert_with(|| Shared {
                renderer: Renderer::new(quad_context),
                lent: Vec::new(),
                straighten: None,
            });
            work(shared, quad_context)
        })
    })
}
