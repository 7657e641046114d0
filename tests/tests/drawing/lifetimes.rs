//! What is uploaded comes back. OpenGL itself is asked what exists.

use atlas_runtime::{Batch, Camera, Canvas, Color, Renderer, SoftwareRenderer};
use atlas_tests::gl::Gl;
use atlas_tests::{atlas, paged, paintings, unloaded};

use crate::allocator::LIVE_BYTES;
use crate::{BACKGROUND, filled, software};

fn scene(batch: &mut Batch) {
    let mut canvas = Canvas::new([3, 3]).unwrap();
    canvas.set_pixel([1, 1], Color::WHITE);
    batch.sprite(atlas::TILE, [0.0, 0.0]);
    batch.sprite(paged::A, [4.0, 4.0]);
    batch.canvas(&canvas, [0.0, 0.0]);
}

#[test]
#[ignore = "needs OpenGL"]
fn loading_and_unloading_an_atlas_leaves_textures_and_memory_flat() {
    let mut gl = Gl::new([8, 8]);
    let mut renderer = Renderer::new(&mut gl.ctx);
    let batch = filled(|batch| batch.sprite(unloaded::PAINTING, [0.0, 0.0]));
    let (textures, mut memory) = (gl.objects().textures, Vec::with_capacity(101));
    for round in 0..=100 {
        if round % 2 == 0 {
            assert!(renderer.preload(&mut gl.ctx, unloaded::ATLAS).unwrap().uploaded_bytes > 0);
        }
        assert_eq!(gl.draw(&mut renderer, &batch).uploaded_bytes == 0, round % 2 == 0);
        assert_eq!(gl.pixels(), unloaded::PAINTING.pixels().crop([0, 0, 8, 8]));
        assert_eq!(gl.objects().textures, textures + 1);
        let loaded = LIVE_BYTES.get();
        renderer.unload(&mut gl.ctx, unloaded::ATLAS);
        assert_eq!(gl.objects().textures, textures);
        assert!(loaded - LIVE_BYTES.get() >= 256 * 256 * 4, "the decoded page is freed");
        memory.push(LIVE_BYTES.get());
    }
    // miniquad never forgets a texture's parameters.
    assert!(memory[100] - memory[0] < 100 * 100, "{memory:?}");

    // Here, because no other test may draw this atlas meanwhile.
    let mut renderer = SoftwareRenderer::new([8, 8]);
    let before = LIVE_BYTES.get();
    renderer.draw(&batch);
    assert!(LIVE_BYTES.get() >= before + 256 * 256 * 4);
    renderer.unload(unloaded::ATLAS);
    assert!(LIVE_BYTES.get() < before + 10_000, "the software renderer frees it too");
}

#[test]
#[ignore = "needs OpenGL"]
fn a_dropped_mesh_and_a_destroyed_renderer_leave_nothing() {
    let mut gl = Gl::new([8, 8]);
    let at_first = gl.objects();
    let mut renderer = Renderer::new(&mut gl.ctx);
    gl.draw(&mut renderer, &filled(scene));
    let without_meshes = gl.objects().buffers;
    let [dropped, _kept] = [(); 2].map(|()| renderer.upload_mesh(&mut gl.ctx, filled(scene)));
    assert_eq!(gl.objects().buffers, without_meshes + 2);
    drop(dropped);
    gl.draw(&mut renderer, &Batch::new());
    assert_eq!(gl.objects().buffers, without_meshes + 1);
    renderer.destroy(&mut gl.ctx);
    assert_eq!(gl.objects(), at_first);
}

#[test]
#[ignore = "needs OpenGL"]
fn after_a_lost_context_a_mesh_draws_as_before() {
    let mut lost = Gl::new([12, 12]);
    let mut renderer = Renderer::new(&mut lost.ctx);
    let mesh = renderer.upload_mesh(&mut lost.ctx, filled(scene));
    renderer.draw_mesh(&mut lost.ctx, Some(lost.pass), &mesh, Camera::default()).unwrap();
    drop(lost);

    let mut gl = Gl::new([12, 12]);
    renderer.reset(&mut gl.ctx);
    gl.clear(BACKGROUND);
    renderer.draw_mesh(&mut gl.ctx, Some(gl.pass), &mesh, Camera::default()).unwrap();
    assert_eq!(gl.pixels(), software([12, 12], scene));
}

#[test]
#[ignore = "needs OpenGL"]
fn a_standalone_jpeg_draws_as_in_software_and_again_after_unloading() {
    let scene = |batch: &mut Batch| {
        batch.sprite(paintings::COLOR, [0.0, 0.0]);
        batch.rect([2.0, 2.0, 2.0, 2.0], Color::WHITE);
    };
    let mut gl = Gl::new([21, 13]);
    let mut renderer = Renderer::new(&mut gl.ctx);
    let textures = gl.objects().textures;
    for _ in 0..2 {
        gl.clear(BACKGROUND);
        assert!(gl.draw(&mut renderer, &filled(scene)).uploaded_bytes > 0);
        assert_eq!(gl.pixels(), software([21, 13], scene));
        renderer.unload(&mut gl.ctx, paintings::ATLAS);
        assert_eq!(gl.objects().textures, textures);
    }
}
