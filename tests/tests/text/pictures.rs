//! What text looks like.

use std::collections::HashSet;

use atlas_runtime::{
    Batch, Bitmap, Camera, Color, Expansion, Font, Layout, Renderer, SoftwareRenderer, Transform,
};
use atlas_tests::gl::Gl;
use atlas_tests::text::font::{CODE, DISC, HUGE, SANS, SHAPED, TITLE_16, TITLE_32};
use atlas_tests::{art, atlas};

use crate::render;

fn columns_with(picture: &Bitmap, is_wanted: impl Fn([u8; 4]) -> bool) -> Vec<u32> {
    let [width, height] = picture.size();
    (0..width).filter(|&x| (0..height).any(|y| is_wanted(picture.pixel([x, y])))).collect()
}

#[test]
fn glyphs_made_at_run_time_equal_baked_ones() {
    let text = "AVatar office, é!";
    let [baked, shaped] =
        [SANS, SHAPED].map(|font| render([140, 22], |batch| batch.text(font, text, [1.0, 1.0])));
    assert!(columns_with(&baked, |pixel| pixel[3] > 128).len() > 60);
    assert!(
        art::difference(
            &Bitmap::from_rgba([140, 22], baked.into_premultiplied()),
            &Bitmap::from_rgba([140, 22], shaped.into_premultiplied())
        ) <= 1
    );
}

#[test]
fn a_colour_can_end_inside_a_ligature() {
    check_middle_letter_is_blue(SANS, "ffi");
    check_middle_letter_is_blue(CODE, "===");
}

fn check_middle_letter_is_blue(font: Font, text: &str) {
    let mut layout = Layout::new(font, text);
    layout.color(0..3, Color::hex(0xff0000));
    layout.color(1..2, Color::hex(0x0000ff));
    let transform = Transform::at([0.0, 0.0]).scale(4.0);
    let colored = render([150, 100], |batch| batch.layout(&layout, transform));
    let plain = render([150, 100], |batch| batch.text(font, text, transform));
    assert!(
        colored
            .pixels()
            .iter()
            .zip(plain.pixels())
            .all(|(colored, plain)| colored[3].abs_diff(plain[3]) <= 1)
    );

    let blue = columns_with(&colored, |pixel| pixel[3] > 0 && pixel[2] > 0);
    let [from, to] = [1, 2].map(|offset| layout.caret(offset).x * 4.0);
    assert!(
        (blue[0] as f32 - from).abs() <= 1.0
            && (blue[blue.len() - 1] as f32 + 1.0 - to).abs() <= 1.0,
        "{blue:?}"
    );
    assert!(
        columns_with(&colored, |pixel| pixel[3] > 0 && pixel[0] > 0)
            .iter()
            .all(|x| !blue.contains(x))
    );
}

#[test]
fn outlines_and_shadows_lie_behind_all_letters() {
    let tight =
        atlas_runtime::TextStyle::new(TITLE_32).letter_spacing(4.0 - TITLE_32.measure("l")[0]);
    let count = |text, color| {
        render([60, 50], |batch| batch.text(tight, text, [4.0, 0.0]))
            .pixels()
            .iter()
            .filter(|&&pixel| pixel == color)
            .count()
    };
    assert!(count("l", [255, 0, 0, 255]) > 50 && count("l", [0, 0, 255, 255]) > 8);
    assert_eq!(count("ll", [255; 4]), 2 * count("l", [255; 4]));
    let quads = Layout::new(tight, "HH");
    let mut batch = Batch::new();
    batch.layout(&quads, [0.0, 0.0]);
    let heights: Vec<f32> = batch
        .runs()
        .flat_map(|run| run.quads)
        .map(|quad| quad.position[1] + quad.sides.end[1])
        .collect();
    assert!(heights[0] == heights[1] && heights[1] > heights[2] && heights[2] == heights[3]);
}

#[test]
fn high_dpi_draws_the_dense_copy_in_the_same_place() {
    let at_double = |batch: &mut Batch| {
        batch.set_camera(Camera { dpi_scale: 2.0, ..Camera::default() });
        batch.text(TITLE_16, "H", [4.0, 0.0]);
    };
    let is_white = |pixel| pixel == [255; 4];
    let dense = columns_with(&render([50, 50], at_double), is_white);
    assert_eq!(
        dense,
        columns_with(&render([50, 50], |batch| batch.text(TITLE_32, "H", [8.0, 0.0])), is_white)
    );
    assert_eq!(TITLE_16.measure("H\nH")[1], 2.0 * TITLE_16.line_height());
}

/// At any scale, and upside down, the edge is where it should be, and about one pixel wide.
fn check_disc(render: impl Fn(&Batch) -> Bitmap) {
    for (scale, zoom) in [(1.0, 1.0), (6.0, 1.0), (2.0, 3.0), (6.0, -1.0)] {
        let mut batch = Batch::new();
        let position = [if zoom < 0.0 { 96.0 } else { 0.0 }; 2];
        batch.set_camera(Camera { position, zoom, ..Camera::default() });
        batch.rect([0.0, 0.0, 96.0, 96.0], Color::BLACK);
        batch.sprite(atlas::TILE, [200.0, 0.0]);
        batch.text(DISC, "o", Transform::at([0.0, 0.0]).scale(scale));
        assert_eq!(batch.runs().count(), 1);
        let (picture, factor) = (render(&batch), scale * f32::abs(zoom));
        for pixel in (0..96 * 96).map(|index| [index % 96, index / 96]) {
            let [x, y] = pixel.map(|along| along as f32 + 0.5 - 8.0 * factor);
            let (inside, value) = (5.0 * factor - x.hypot(y), picture.pixel(pixel)[0]);
            assert!(
                (inside < 0.8 || value == 255) && (inside > -0.8 || value == 0),
                "{pixel:?} at {factor}"
            );
            assert!(inside.abs() > 0.1 || (40..215).contains(&value), "{pixel:?} at {factor}");
        }
    }
}

#[test]
fn distance_fields_are_sharp_in_software() {
    check_disc(|batch| {
        let mut renderer = SoftwareRenderer::new([96, 96]);
        renderer.draw(batch);
        renderer.pixels()
    });
}

#[test]
#[ignore = "needs OpenGL"]
fn distance_fields_are_sharp_on_opengl() {
    for expansion in [Expansion::Instances, Expansion::Vertices] {
        check_disc(|batch| {
            let mut gl = Gl::new([96, 96]);
            let mut renderer = Renderer::with_expansion(&mut gl.ctx, expansion);
            gl.draw(&mut renderer, batch);
            gl.pixels()
        });
    }
}

#[test]
fn more_glyphs_than_there_is_room_for_never_draw_wrong() {
    // A small picture of each glyph is enough to tell it from another, and quick to draw.
    let mut renderer = SoftwareRenderer::new([24, 30]);
    let mut show = |batch: &Batch| {
        renderer.clear(Color::BLACK);
        renderer.draw(batch);
        renderer.pixels()
    };
    let batch_of = |character: char| {
        let mut batch = Batch::new();
        batch.text(HUGE, &character.to_string(), Transform::at([0.0, 0.0]).scale(0.125));
        batch
    };
    let place =
        |batch: &Batch| batch.runs().next().map(|run| run.quads[0].shading.texels[..2].to_vec());

    let kept = batch_of('&');
    let kept_picture = show(&kept);
    let characters = || ('À'..='ž').chain('А'..='я');
    let (first, places): (Vec<Bitmap>, Vec<_>) =
        characters().map(batch_of).map(|batch| (show(&batch), place(&batch))).unzip();
    assert!(places.iter().collect::<HashSet<_>>().len() < places.len(), "no place was used again");
    assert!(first.iter().collect::<HashSet<_>>().len() > 200);
    for (character, picture) in characters().zip(&first) {
        assert!(art::difference(&show(&batch_of(character)), picture) <= 1, "{character}");
    }
    assert_eq!(show(&kept), kept_picture);
}
