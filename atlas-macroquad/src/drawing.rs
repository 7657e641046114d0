//! The renderer's methods, as functions that need no state.

use std::cell::Cell;

use atlas_runtime::{
    Batch, Camera, Color, Destination, DrawError, Material, Mesh, Pages, Shader, ShaderError,
    Stats, Target,
};
use macroquad::time::get_time;

use crate::context::with_shared;
use crate::view::View;

thread_local! {
    /// Keeps its memory from one call to the next.
    static SPARE: Cell<Option<Box<Batch>>> = const { Cell::new(None) };
}

/// Draws what `fill` adds to an empty batch, over all that macroquad has drawn so far, and where
/// macroquad would draw it. The batch starts with [`camera`], and with macroquad's time.
///
/// # Panics
/// Under a camera that is not 2D, and where [`draw_to`] returns an error.
#[track_caller]
pub fn draw(fill: impl FnOnce(&mut Batch)) -> Stats {
    let View { camera, pass } = View::current();
    match fill_and_draw(pass.into(), camera, fill) {
        Ok(stats) => stats,
        Err(error) => panic!("{error}"),
    }
}

/// Draws what `fill` adds to an empty batch into `target`, pixel for pixel unless it sets a camera.
pub fn draw_to(target: &Target, fill: impl FnOnce(&mut Batch)) -> Result<Stats, DrawError> {
    fill_and_draw(target.into(), Camera::default(), fill)
}

/// Draws `mesh` where macroquad would draw it.
///
/// # Panics
/// Under a camera that is not 2D.
#[track_caller]
pub fn draw_mesh(mesh: &Mesh) -> Result<Stats, DrawError> {
    let View { camera, pass } = View::current();
    with_shared(|shared, ctx| shared.renderer.draw_mesh(ctx, pass, mesh, camera))
}

/// The camera that shows what macroquad's current one does, within its viewport and its scissor.
/// Its screen is in the pixels of the window or the render target, whatever the DPI scale.
///
/// # Panics
/// Under a camera that is not 2D.
#[track_caller]
pub fn camera() -> Camera {
    View::current().camera
}

/// Fills `target` with one colour.
pub fn clear(target: &Target, color: Color) -> Result<(), DrawError> {
    with_shared(|shared, ctx| shared.renderer.clear(ctx, target, color))
}

/// Compiles a shader, whose text is GLSL ES 1.00.
pub fn material(shader: Shader) -> Result<Material, ShaderError> {
    with_shared(|shared, ctx| shared.renderer.material(ctx, shader))
}

/// Decodes and uploads the pages of an atlas now, so that no frame waits for them. The page of a
/// sprite is decoded in the background, and uploaded by a later draw.
pub fn preload(pages: impl Into<Pages>) -> Result<Stats, DrawError> {
    with_shared(|shared, ctx| shared.renderer.preload(ctx, pages))
}

/// Whether drawing an atlas or a sprite would decode nothing.
pub fn is_loaded(pages: impl Into<Pages>) -> bool {
    with_shared(|shared, _| shared.renderer.is_loaded(pages))
}

/// Frees the pages of an atlas or a sprite. They upload again if they are drawn again.
pub fn unload(pages: impl Into<Pages>) {
    with_shared(|shared, ctx| shared.renderer.unload(ctx, pages));
}

/// Frees the longest unused textures whenever all would take more than `bytes`.
pub fn set_memory_budget(bytes: usize) {
    with_shared(|shared, _| shared.renderer.set_memory_budget(bytes));
}

/// What our textures take now.
pub fn texture_bytes() -> usize {
    with_shared(|shared, _| shared.renderer.texture_bytes())
}

/// Nothing is borrowed while `fill` runs, so it may call anything.
pub(crate) fn fill_and_draw(
    destination: Destination<'_>,
    camera: Camera,
    fill: impl FnOnce(&mut Batch),
) -> Result<Stats, DrawError> {
    let mut batch = SPARE.take().unwrap_or_default();
    batch.replace_camera(camera);
    batch.set_time(get_time() as f32);
    fill(&mut batch);
    let result = with_shared(|shared, ctx| shared.renderer.draw_to(ctx, destination, &batch));
    batch.clear();
    SPARE.set(Some(batch));
    result
}
