//! The renderers, compiled outside the runtime, where they can reach only its public API.

#![expect(dead_code, unreachable_pub, reason = "this copy is not exported")]

use atlas_runtime::{Batch, Canvas, Color};
use atlas_tests::atlas;

#[path = "../../atlas-runtime/src/backend/miniquad/mod.rs"]
mod opengl;
#[path = "../../atlas-runtime/src/backend/software/mod.rs"]
mod software;

#[test]
fn a_renderer_from_outside_draws_sprites_and_canvases() {
    let mut canvas = Canvas::new([1, 1]).unwrap();
    let mut batch = Batch::new();
    batch.sprite(atlas::GROUND, [0.0, 0.0]);
    batch.canvas(&canvas, [1.0, 0.0]);
    let mut renderer = software::SoftwareRenderer::new([2, 1]);
    for color in [Color::WHITE, Color::BLACK] {
        canvas.set_pixel([0, 0], color);
        renderer.draw(&batch);
        assert_eq!(renderer.pixels().pixels(), [[20, 200, 60, 255], color.into()]);
    }
}
