//! Canvases: what they hold, what is drawn of them, and what that uploads.

use atlas_runtime::{
    Batch, Bitmap, Canvas, Color, Rect, Renderer, Shape, SoftwareRenderer, Transform,
};
use atlas_tests::atlas;
use atlas_tests::gl::Gl;

use crate::invisible::{SIZE, transform};
use crate::loose::Loose;
use crate::{BACKGROUND, source};

fn random_shape(random: &mut fastrand::Rng) -> Shape {
    let mut point = || [random.f32() * 22.0 - 3.0, random.f32() * 18.0 - 3.0];
    let (center @ [x, y], [width, height]) = (point(), point());
    match random.u8(..3) {
        0 => Shape::Circle { center, radius: width / 4.0 },
        1 => Shape::Rect(Rect::new(x, y, width / 3.0, height / 3.0)),
        _ => Shape::Stamp(atlas::FRAMED, Transform::at(center).rotate(width)),
    }
}

/// Damages one of three neighbours again and again, and compares each with its own pixels.
fn damage_and_compare(mut render: impl FnMut(&Batch) -> Bitmap) {
    let random = &mut fastrand::Rng::with_seed(5);
    let mut canvases = [(); 3].map(|()| Canvas::from_sprite(atlas::TILE, 2).unwrap());
    let pristine = canvases[0].pixels();
    for round in 0..25 {
        for _ in 0..random.u8(1..4) {
            let color = if random.bool() {
                Color::TRANSPARENT
            } else {
                Color::rgba(random.u8(..), 9, 200, random.u8(..))
            };
            canvases[1].paint(random_shape(random), color);
        }
        for (canvas, image) in
            canvases.iter().zip([pristine.clone(), canvases[1].pixels(), pristine.clone()])
        {
            let (position, scale) = ([9.3, 4.6], [2.9, 3.4]);
            let loose =
                Loose { image, nearest: false, pivot: [0.0; 2], position, scale, rotation: 0.1 };
            let mut batch = Batch::new();
            batch.canvas(canvas, transform(&loose));
            assert_eq!(
                loose.mismatch(&render(&batch), &loose.computed(SIZE)),
                None,
                "round {round}"
            );
        }
        // The shared page grows under canvases that have been uploaded already.
        if round == 12 {
            Canvas::new([2000, 1100]).unwrap();
        }
    }
    assert_ne!(canvases[1].pixels(), pristine);
    assert_eq!(atlas::TILE.pixels(), source("tile"));
    canvases[1].reset();
    assert_eq!(canvases[1].pixels(), pristine);
}

#[test]
fn damage_shows_in_software() {
    let mut renderer = SoftwareRenderer::new(SIZE);
    damage_and_compare(|batch| {
        renderer.clear(BACKGROUND);
        renderer.draw(batch);
        renderer.pixels()
    });
}

#[test]
#[ignore = "needs OpenGL"]
fn damage_shows_on_opengl() {
    let mut gl = Gl::new(SIZE);
    let mut renderer = Renderer::new(&mut gl.ctx);
    damage_and_compare(|batch| {
        gl.clear(BACKGROUND);
        gl.draw(&mut renderer, batch);
        gl.pixels()
    });
}

#[test]
fn shapes_cover_the_pixels_whose_centres_they_hold() {
    let mut canvas = Canvas::from_sprite(atlas::GROUND, 3).unwrap();
    assert_eq!((canvas.size(), canvas.solid_count()), ([24, 24], 576));
    canvas.erase(Shape::Circle { center: [12.0, 12.0], radius: 2.0 });
    assert_eq!(canvas.solid_count(), 576 - 12);
    canvas.erase(Shape::Rect(Rect::new(-5.0, 22.6, 8.0, 9.0)));
    assert_eq!(canvas.solid_count(), 576 - 12 - 3);
    canvas.erase(Shape::Stamp(atlas::FRAMED, Transform::at([0.0, 0.0])));
    assert_eq!(canvas.solid_count(), 576 - 12 - 3 - 12);
    assert_eq!([[1, 1], [2, 1], [99, 0]].map(|pixel| canvas.pixel(pixel).a), [255, 0, 0]);
}

#[test]
fn a_batch_keeps_the_pixels_of_a_dropped_canvas() {
    let mut batch = Batch::new();
    for (x, color) in [(0.0, Color::WHITE), (1.0, Color::BLACK)] {
        let mut canvas = Canvas::new([1, 1]).unwrap();
        canvas.set_pixel([0, 0], color);
        batch.canvas(&canvas, [x, 0.0]);
    }
    batch.rect([2.0, 0.0, 1.0, 1.0], Color::hex(0xff0000));
    // A second renderer gets the pixels too.
    for mut renderer in [(); 2].map(|()| SoftwareRenderer::new([3, 1])) {
        renderer.draw(&batch);
        assert_eq!(renderer.pixels().pixels(), [[255; 4], [0, 0, 0, 255], [255, 0, 0, 255]]);
    }
}
