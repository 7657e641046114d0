//! Pixels that are given at run time, and meshes that change without being uploaded again.

use atlas_runtime::miniquad::RenderingBackend;
use atlas_runtime::{
    Alpha, Batch, Bitmap, Camera, Canvas, Color, Expansion, Filter, Image, Renderer, Transform,
};
use atlas_tests::gl::Gl;
use atlas_tests::{art, atlas, board};

use crate::loose::Loose;
use crate::{BACKGROUND, Render, blank, on_every_renderer, software};

on_every_renderer!(images_and_canvases_draw_like_sprites_in_one_call);

fn images_and_canvases_draw_like_sprites_in_one_call(render: Render<'_>) {
    let pixels = art::lace([7, 5], 8);
    for (filter, nearest) in [(Filter::Linear, false), (Filter::Nearest, true)] {
        let (position, scale) = ([20.2, 9.3], [2.5, -3.0]);
        let loose = Loose {
            image: pixels.clone(),
            nearest,
            pivot: [3.5, 5.0],
            position,
            scale,
            rotation: 0.4,
        };
        let transform = Transform::at(position).stretch(scale).rotate(0.4);
        let image = render([40, 32], &|batch| {
            let image = Image::from_rgba([7, 5], pixels.rgba()).unwrap();
            batch.sprite(atlas::DOT, [-9.0, 0.0]);
            batch.image(&image.with_filter(filter).with_pivot([0.5, 1.0]), transform);
            assert_eq!(batch.runs().count(), 1);
        });
        let canvas = render([40, 32], &|batch| {
            let mut canvas = Canvas::from_rgba([7, 5], pixels.rgba()).unwrap().with_filter(filter);
            canvas.set_pixel([1, 1], Color::WHITE);
            canvas.reset();
            batch.canvas(&canvas, transform.anchor([0.5, 1.0]));
        });
        for ours in [image, canvas] {
            assert_eq!(loose.mismatch(&ours, &loose.computed([40, 32])), None);
        }
    }
}

#[test]
fn wrong_pixels_are_an_error() {
    let error = |size, bytes| Image::from_rgba(size, &vec![0; bytes]).unwrap_err().to_string();
    assert_eq!(error([2, 2], 12), "2x2 pixels of RGBA take 16 bytes, not 12");
    assert!(error([u32::MAX, 0], 0).contains("from 1 to 4093 pixels"));
}

#[test]
#[ignore = "needs OpenGL"]
fn a_miniquad_texture_is_drawn_upright_and_stays_the_users() {
    let pixels = art::lace([7, 5], 9);
    // Between texels, where the colour of a transparent one must not show.
    let position = [0.25, 0.375];
    let expected = software([9, 5], |batch| {
        batch.image(&Image::from_rgba([7, 5], pixels.rgba()).unwrap(), position);
        batch.rect([8.0, 0.0, 1.0, 1.0], Color::WHITE);
    });
    let mut gl = Gl::new([9, 5]);
    let mut renderer = Renderer::new(&mut gl.ctx);
    for (alpha, rgba) in [
        (Alpha::Straight, pixels.rgba()),
        (Alpha::Premultiplied, &pixels.clone().into_premultiplied()),
    ] {
        let texture = gl.ctx.new_texture_from_rgba8(7, 5, rgba);
        let mut batch = Batch::new();
        batch.image(&renderer.image(&mut gl.ctx, texture, alpha), position);
        batch.rect([8.0, 0.0, 1.0, 1.0], Color::WHITE);
        gl.clear(BACKGROUND);
        assert_eq!(gl.draw(&mut renderer, &batch).uploaded_bytes, 0);
        assert_eq!(art::mismatches(&gl.pixels(), &expected), 0);
        let before = gl.objects();
        batch.clear();
        gl.draw(&mut renderer, &batch);
        assert_eq!(gl.objects(), before);
    }
}

const TIMES: [f32; 5] = [0.0, 0.15, 0.32, 0.36, 1000.07];

/// Two animations, with a tile over the first.
fn map(batch: &mut Batch, animate: impl Fn(&mut Batch, atlas_runtime::Animation, [f32; 2])) {
    animate(batch, atlas::anim::RUN, [2.0, 2.0]);
    batch.sprite(atlas::DOT, [2.0, 2.0]);
    animate(batch, atlas::anim::BOUNCE, [2.0, 12.0]);
}

fn map_at(seconds: f32, change: impl Fn(Transform) -> Transform) -> Bitmap {
    software([32, 24], |batch| {
        let mut draw = |sprite, position| batch.sprite(sprite, change(Transform::at(position)));
        draw(atlas::anim::RUN.frame_at(seconds), [2.0, 2.0]);
        draw(atlas::DOT, [2.0, 2.0]);
        draw(atlas::anim::BOUNCE.frame_at(seconds), [2.0, 12.0]);
    })
}

#[test]
fn a_kept_batch_shows_the_frames_of_its_time() {
    for seconds in TIMES {
        let picture = software([32, 24], |batch| {
            map(batch, Batch::animation);
            batch.set_time(seconds);
        });
        assert_eq!(picture, map_at(seconds, |same| same), "{seconds}");
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn a_mesh_moves_fades_and_plays_with_the_same_buffers() {
    for expansion in [Expansion::Instances, Expansion::Vertices] {
        let mut gl = Gl::new([32, 24]);
        let mut renderer = Renderer::with_expansion(&mut gl.ctx, expansion);
        let mut batch = Batch::new();
        map(&mut batch, Batch::animation);
        let mesh = renderer.upload_mesh(&mut gl.ctx, batch);
        let tint = Color::rgba(255, 128, 64, 200);
        for seconds in TIMES {
            gl.clear(BACKGROUND);
            let changed = mesh.offset([3.0, 1.0]).tint(tint).at_time(seconds);
            let stats = renderer.draw_mesh(&mut gl.ctx, Some(gl.pass), &changed, Camera::default());
            let opaque =
                map_at(seconds, |it| it.translate([3.0, 1.0]).tint(Color { a: 255, ..tint }));
            let expected = board::faded(&blank([32, 24]), &opaque, |_| f32::from(tint.a) / 255.0);
            assert_eq!(art::mismatches(&gl.pixels(), &expected), 0);
            assert_eq!(stats.map(|it| (it.draw_calls, it.group_passes)), Ok((2, 1)));
        }
        let buffers = gl.objects().buffers;
        drop(mesh);
        gl.draw(&mut renderer, &Batch::new());
        assert_eq!(gl.objects().buffers, buffers - 1, "it had only the one that was uploaded");
    }
}
