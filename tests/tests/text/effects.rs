//! Outlines, shadows and glows.

use atlas_runtime::{Batch, Bitmap, Color, TextStyle, Transform};
use atlas_tests::text::font::{DISC, FIELD, SHAPED_FIELD, TITLE_32};
use atlas_tests::{art, atlas};

use crate::{assert_opengl_agrees, render};

const RED: Color = Color::hex(0xff0000);
const BLUE: Color = Color::hex(0x0000ff);
const GROUND: Color = Color::hex(0x70a070);
const OUTLINED: TextStyle = TextStyle::new(FIELD).outline(2.0, RED);

fn styles() -> [TextStyle; 4] {
    [TITLE_32.into(), OUTLINED, OUTLINED.shadow([2.0, 3.0], BLUE), OUTLINED.glow(3.0, BLUE)]
}

fn premultiplied(picture: Bitmap) -> Bitmap {
    Bitmap::from_rgba(picture.size(), picture.into_premultiplied())
}

#[test]
fn an_imported_field_takes_an_outline_and_a_shadow() {
    // The disc has a radius of 5 about [8, 8].
    let style = TextStyle::new(DISC).outline(1.0, RED).shadow([3.0, 0.0], BLUE);
    let transform = Transform::at([0.0, 0.0]).scale(8.0).tint(Color::hex(0x00ff00));
    let picture = render([160, 128], |batch| batch.text(style, "o", transform));
    let row = [14, 18, 22, 26, 101, 106, 110, 114, 133, 138].map(|x| picture.pixel([x, 64]));
    let [none, red, green, blue] = [[0; 4], RED.into(), [0, 255, 0, 255], BLUE.into()];
    assert_eq!(row, [none, red, red, green, green, red, red, blue, blue, none]);
}

#[test]
fn a_glow_fades_outwards_from_the_edge() {
    let style = TextStyle::new(DISC).glow(1.5, BLUE);
    let picture =
        render([128, 128], |batch| batch.text(style, "o", Transform::default().scale(8.0)));
    let [near, middle, far] = [105, 110, 117].map(|x| picture.pixel([x, 64])[3]);
    assert!(near > 160 && (30..90).contains(&middle) && far == 0, "{near} {middle} {far}");
}

#[test]
fn fields_made_at_run_time_equal_baked_ones() {
    let [baked, shaped] = [FIELD, SHAPED_FIELD].map(|font| {
        let style = TextStyle::new(font).outline(2.0, RED).shadow([1.0, 2.0], BLUE);
        let transform = Transform::at([6.0, 0.0]).scale(2.0);
        premultiplied(render([180, 90], |batch| batch.text(style, "HAgl", transform)))
    });
    assert!(baked.pixels().iter().filter(|&&pixel| pixel == [255; 4]).count() > 1000);
    assert!(art::difference(&baked, &shaped) <= 1);
}

/// Each letter lies on whole pixels, so every sample is a texel's centre and no filter rounds.
#[test]
#[ignore = "needs OpenGL"]
fn opengl_draws_them_as_software_does() {
    let scene = |batch: &mut Batch| {
        batch.rect([0.0, 0.0, 300.0, 200.0], GROUND);
        batch.sprite(atlas::TILE, [-200.0, 0.0]);
        for (row, style) in styles().into_iter().enumerate() {
            for (column, letter) in ["H", "A", "l"].into_iter().enumerate() {
                let place = Transform::at([10.0 + 24.0 * column as f32, 50.0 * row as f32]);
                let flashed = place.flash(Color::hex(0xffff00), 0.5);
                batch.text(style, letter, place);
                batch.text(style, letter, place.translate([100.0, 0.0]).opacity(0.5));
                batch.text(style, letter, flashed.translate([200.0, 0.0]).opacity(0.8));
            }
        }
    };
    assert_opengl_agrees([300, 200], scene, 2);
}

#[test]
#[ignore = "needs OpenGL"]
fn opengl_enlarges_a_field_within_the_precision_of_its_filter() {
    const SCALE: u8 = 3;
    const RANGE: u8 = 12;
    // A filter of 8 bits may be out by one step of the field, which is `RANGE` 255ths of a texel,
    // and by a 256th of a texel along each axis. The two edges here are never in one pixel.
    const LIMIT: u8 = 2 + SCALE * (RANGE + 2);
    let scene = |batch: &mut Batch| {
        batch.rect([0.0, 0.0, 280.0, 120.0], GROUND);
        batch.text(OUTLINED, "HAl", Transform::at([20.0, 0.0]).scale(SCALE.into()));
    };
    assert_opengl_agrees([280, 120], scene, LIMIT);
}
