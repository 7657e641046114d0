//! Order, draw calls and allocation.

use atlas_runtime::{
    Batch, Bitmap, Camera, Clip, Color, Expansion, Rect, Renderer, TextStyle, Transform,
};
use atlas_tests::gl::Gl;
use atlas_tests::{atlas, paged, text};

use crate::allocator::ALLOCATIONS;
use crate::{BACKGROUND, Render, on_every_renderer, software};

on_every_renderer!(
    one_string_may_pass_the_limit_of_a_call,
    a_second_camera_leaves_what_was_drawn,
    only_replacing_the_camera_moves_what_was_drawn,
);

fn zoomed() -> Camera {
    Camera { position: [1.0, 0.0], zoom: 2.0, ..Camera::default() }
}

/// The white pixels of a picture that is one row high.
fn white_columns(picture: &Bitmap) -> Vec<u32> {
    (0..picture.size()[0]).filter(|&x| picture.pixel([x, 0]) == [255; 4]).collect()
}

fn a_second_camera_leaves_what_was_drawn(render: Render<'_>) {
    for (overlay, expected) in [(1.0, &[0, 4, 5][..]), (0.0, &[4, 5])] {
        let picture = render([8, 1], &|batch| {
            batch.set_camera(zoomed());
            batch.clear();
            batch.rect([3.0, 0.0, 1.0, 1.0], Color::WHITE);
            batch.set_camera(Camera::default());
            if overlay > 0.0 {
                batch.rect([0.0, 0.0, overlay, 1.0], Color::WHITE);
            }
        });
        assert_eq!(white_columns(&picture), expected);
    }
}

fn only_replacing_the_camera_moves_what_was_drawn(render: Render<'_>) {
    let fill = |batch: &mut Batch| {
        batch.rect([3.0, 0.0, 1.0, 1.0], Color::WHITE);
        batch.set_camera(Camera { position: [-4.0, 0.0], ..Camera::default() });
        batch.masked(atlas::GROUND, [0.0, 0.0], |batch| {
            batch.rect([1.0, 0.0, 1.0, 1.0], Color::WHITE)
        });
    };
    assert_eq!(white_columns(&render([8, 1], &fill)), [3, 5]);
    let replaced = render([8, 1], &|batch| {
        fill(batch);
        batch.replace_camera(Camera { zoom: 9.0, ..zoomed() });
        batch.replace_camera(zoomed());
        batch.rect([4.5, 0.0, 1.0, 1.0], Color::WHITE);
    });
    assert_eq!(white_columns(&replaced), [0, 1, 4, 5, 7]);
}

fn one_string_may_pass_the_limit_of_a_call(render: Render<'_>) {
    let text = "AV\n".repeat(9000) + "7A";
    let long = render([16, 10], &|batch| batch.text(atlas::font::BLOCKS, &text, [1.0, -90_000.0]));
    assert_eq!(long, software([16, 10], |batch| batch.text(atlas::font::BLOCKS, "7A", [1.0, 0.0])));
}

#[test]
#[ignore = "needs OpenGL"]
fn a_million_quads_draw_whole_and_in_order() {
    // Each quad covers its own pixel and the next, which its successor must paint over.
    let color = |index: u32| Color::hex(index * 13);
    let mut batch = Batch::new();
    for index in 0..1_000_000 {
        batch.rect([(index % 1000) as f32, (index / 1000) as f32, 2.0, 1.0], color(index));
    }
    let expected = Bitmap::from_fn([1000, 1000], |[x, y]| color(y * 1000 + x).into());
    for expansion in [Expansion::Instances, Expansion::Vertices] {
        let mut gl = Gl::new([1000, 1000]);
        let mut renderer = Renderer::with_expansion(&mut gl.ctx, expansion);
        let stats = gl.draw(&mut renderer, &batch);
        let calls = if renderer.expansion() == Expansion::Instances { 1 } else { 62 };
        assert_eq!((stats.quads, stats.draw_calls), (1_000_000, calls));
        assert_eq!(gl.pixels(), expected);
    }
}

#[test]
fn a_clip_that_nothing_is_drawn_under_costs_no_call() {
    let mut batch = Batch::new();
    batch.sprite(atlas::TILE, [0.0, 0.0]);
    batch.set_clip_rect(Some(Rect::new(0.0, 0.0, 1.0, 1.0)));
    batch.set_clip_rect(None);
    batch.sprite(atlas::TILE, [0.0, 0.0]);
    assert_eq!(batch.runs().count(), 1);
}

#[test]
#[ignore = "needs OpenGL"]
fn a_mesh_is_drawn_again_through_any_camera() {
    let fill = |batch: &mut Batch| {
        batch.tiled(atlas::TILE, [30.0, 30.0], [0.0, 0.0]);
        batch.sprite(paged::B, [9.0, 9.0]);
    };
    let mut gl = Gl::new([24, 24]);
    let mut renderer = Renderer::new(&mut gl.ctx);
    let mut batch = Batch::new();
    fill(&mut batch);
    let mesh = renderer.upload_mesh(&mut gl.ctx, batch);
    for position in [[0.0, 0.0], [11.0, -3.0]] {
        let camera = Camera { position, ..Camera::default() };
        gl.clear(BACKGROUND);
        let stats = renderer.draw_mesh(&mut gl.ctx, Some(gl.pass), &mesh, camera).unwrap();
        assert_eq!((stats.quads, stats.draw_calls), (21, 1));
        let expected = software([24, 24], |batch| {
            batch.set_camera(camera);
            fill(batch);
        });
        assert_eq!(gl.pixels(), expected);
    }
    drop(mesh);
}

/// Asserts that `frame` allocates when it first runs, which shows that counting works, and that it
/// has stopped by its third run.
#[track_caller]
fn assert_settles(mut frame: impl FnMut()) {
    let counts = [(); 5].map(|()| {
        let before = ALLOCATIONS.get();
        frame();
        ALLOCATIONS.get() - before
    });
    assert!(counts[0] > 0 && counts[2..] == [0; 3], "{counts:?}");
}

fn busy_frame(batch: &mut Batch, clip: &mut Clip) {
    batch.clear();
    clip.update(0.35);
    for index in 0..20_000 {
        batch.sprite(clip.sprite(), Transform::at([index as f32, 0.0]).rotate(1.0));
    }
    batch.set_depth(1.0);
    batch.circle([0.0, 0.0], 9.0, Color::WHITE);
    batch.polyline(&[[0.0, 0.0], [9.0, 1.0], [0.0, 2.0]], 3.0, Color::WHITE.opacity(0.5));
    batch.polygon(&[[0.0, 0.0], [9.0, 1.0], [4.0, 2.0], [5.0, 7.0]], Color::WHITE);
    batch.masked(atlas::TILE, [1.0, 1.0], |batch| batch.sprite(atlas::DOT, [0.0, 0.0]));
    batch.set_depth(0.0);
    batch.text(atlas::font::BLOCKS, "AV 7\nA", [0.0, 0.0]);
    batch.sort();
    let wrapped = TextStyle::new(text::font::SANS).wrap(text::font::SANS.measure("AVatar")[0]);
    batch.text(wrapped, "AVatar\toffice é", [0.0, 0.0]);
    batch.set_clip_rect(Some(Rect::new(0.0, 0.0, 5.0, 5.0)));
    batch.nine_patch(atlas::PANEL, [40.0, 40.0], [0.0, 0.0]);
    paged::ATLAS.sprites().for_each(|(_, sprite)| batch.sprite(sprite, [0.0, 0.0]));
}

#[test]
fn a_steady_batch_allocates_nothing() {
    let (mut batch, mut clip) = (Batch::new(), Clip::new(atlas::anim::TICK));
    assert_settles(|| busy_frame(&mut batch, &mut clip));
}

#[test]
#[ignore = "needs OpenGL"]
fn a_steady_frame_allocates_nothing() {
    for expansion in [Expansion::Instances, Expansion::Vertices] {
        let mut gl = Gl::new([8, 8]);
        let mut renderer = Renderer::with_expansion(&mut gl.ctx, expansion);
        let (mut batch, mut clip) = (Batch::new(), Clip::new(atlas::anim::TICK));
        assert_settles(|| {
            busy_frame(&mut batch, &mut clip);
            gl.draw(&mut renderer, &batch);
        });
    }
}
