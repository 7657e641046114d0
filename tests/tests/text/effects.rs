//! Outlines, shadows and glows.

use atlas_runtime::{Batch, Bitmap, Color, TextStyle, Transform};
use atlas_tests::text::font::{DISC, FIELD, SHAPED_FIELD, TITLE_32};
use atlas_tests::{art, atlas};

use crate::{assert_opengl_agrees, render};

const RED: Color = Color::hex(0xff0000);
const BLUE: Color = Color::hex(0x0000ff);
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

#[test]
#[ignore = "needs OpenGL"]
fn opengl_draws_them_as_software_does_in_one_call() {
    const SIZE: [u32; 2] = [900, 480];
    let scene = |batch: &mut Batch| {
        batch.rect([0.0, 0.0, 900.0, 480.0], Color::hex(0x70a070));
        batch.sprite(atlas::TILE, [-200.0, 0.0]);
        for (row, style) in styles().into_iter().enumerate() {
            let at = |x: f32| Transform::at([x, 120.0 * row as f32]).scale(3.0);
            batch.text(style, "HAl", at(20.0));
            batch.text(style, "HAl", at(300.0).opacity(0.5));
            batch.text(style, "HAl", at(600.0).opacity(0.8).flash(Color::hex(0xffff00), 0.5));
        }
    };
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/text-effects.png");
    std::fs::write(path, art::png(&render(SIZE, scene))).unwrap();
    // A GPU filters in 8 bits, and one step of the field is 36/255 of a pixel here.
    assert_opengl_agrees(SIZE, scene, 48);
}
