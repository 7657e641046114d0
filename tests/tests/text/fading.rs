//! Faded text equals the picture of opaque text, faded.

use atlas_runtime::{Batch, Bitmap, Color, Layout, SoftwareRenderer, TextStyle, Transform};
use atlas_tests::art;
use atlas_tests::text::font::{
    SANS, SHAPED, SHAPED_FIELD, TIGHT, TIGHT_PIXEL, TIGHT_SMOOTH, TITLE_32,
};

use crate::assert_opengl_agrees;

const SIZE: [u32; 2] = [260, 70];
const RED: Color = Color::hex(0xff0000);
const BLUE: Color = Color::hex(0x0000ff);
const OUTLINED: TextStyle = TextStyle::new(SHAPED_FIELD).outline(3.0, RED);

fn samples() -> [(TextStyle, &'static str); 10] {
    [
        (TIGHT.into(), "Tomorrow fjords 1200"),
        (TIGHT_PIXEL.into(), "Tomorrow willing"),
        (TIGHT_SMOOTH.into(), "Tomorrow willing"),
        (TextStyle::new(SANS).letter_spacing(-3.0), "Hammer and nuns 2000"),
        (TITLE_32.into(), "AVHllHAVA"),
        (OUTLINED, "Till fjords"),
        (OUTLINED.shadow([2.0, 3.0], BLUE), "Till fjords"),
        (OUTLINED.glow(3.0, BLUE), "Till fjords"),
        (OUTLINED, "بالعالم"),
        (SHAPED.into(), "مرحبا بالعالم"),
    ]
}

/// On black, colour beyond the alpha shows too, and on white the alpha itself.
#[track_caller]
fn assert_fades(name: &str, draw: impl Fn(&mut Batch, f32)) {
    for ground in [Color::BLACK, Color::WHITE] {
        let [whole, half] = [1.0, 0.5].map(|opacity| {
            let (mut batch, mut renderer) = (Batch::new(), SoftwareRenderer::new(SIZE));
            draw(&mut batch, opacity);
            renderer.clear(ground);
            renderer.draw(&batch);
            renderer.pixels()
        });
        let behind = <[u8; 4]>::from(ground);
        let halved = Bitmap::from_fn(SIZE, |at| {
            [0, 1, 2, 3].map(|channel| whole.pixel(at)[channel].midpoint(behind[channel]))
        });
        let inked = whole.pixels().iter().filter(|&&pixel| pixel != behind).count();
        assert!(ground == Color::WHITE || inked > 300, "{name} is blank");
        let difference = art::difference(&half, &halved);
        assert!(difference <= 3, "{name} on {ground:?} is off by {difference}");
    }
}

#[test]
fn overlapping_letters_fade_as_one_picture() {
    let places = [
        Transform::at([8.3, 4.2]),
        Transform::at([8.5, 4.5]),
        Transform::at([8.0, 4.0]).scale(1.5),
        Transform::at([18.3, -9.0]).rotate(0.15),
        Transform::at([250.3, 4.2]).stretch([-1.3, 1.2]).flash(Color::hex(0xffff00), 0.5),
    ];
    let check = |place: Transform| {
        for (index, (style, text)) in samples().into_iter().enumerate() {
            assert_fades(&format!("sample {index} at {:?}", place.position()), |batch, opacity| {
                batch.text(style, text, place.opacity(opacity));
            });
        }
    };
    std::thread::scope(|scope| {
        for place in places {
            scope.spawn(move || check(place));
        }
    });
}

#[test]
fn so_do_letters_of_several_colors_that_wave_wobble_and_swell() {
    for style in [TIGHT.into(), OUTLINED] {
        let mut layout = Layout::new(style, "Waving 1200");
        layout.color(2..5, Color::hex(0x40ff80));
        assert_fades("the wave", |batch, opacity| {
            batch.layout_with(&layout, Transform::at([8.3, 9.2]).opacity(opacity), |glyph| {
                let phase = (glyph.index as f32).sin();
                Transform::at([0.0, 3.0 * phase]).rotate(0.1 * phase).scale(1.0 + 0.05 * phase)
            });
        });
    }
}

#[test]
fn so_does_text_that_is_appended_and_sorted_into_another_slot() {
    assert_fades("sorted text", |batch, opacity| {
        let mut number = Batch::new();
        number.set_depth(2.0);
        number.text(TIGHT, "1200 Tomorrow", Transform::at([8.3, 4.2]).opacity(opacity));
        batch.circle([-50.0; 2], 9.0, RED);
        batch.sprite(atlas_tests::atlas::TILE, [-200.0, 0.0]);
        batch.append(&number);
        batch.sort();
    });
}

#[test]
fn a_renderer_that_knows_only_quads_still_gets_every_glyph() {
    let [whole, half] = [1.0, 0.5].map(|opacity| {
        let mut batch = Batch::new();
        batch.text(TIGHT, "1200", Transform::default().opacity(opacity));
        let areas = batch.runs().flat_map(|run| run.quads).map(|quad| {
            let [[left, top], _, [right, bottom], _] = quad.vertices().map(|it| it.position());
            (right - left) * (bottom - top)
        });
        areas.sum::<f32>()
    });
    assert!(whole > 1000.0 && (whole - half).abs() < 0.1, "{whole} {half}");
}

#[test]
#[ignore = "needs OpenGL"]
fn opengl_fades_them_as_software_does_in_one_call() {
    const SIZE: [u32; 2] = [260, 490];
    let scene = |batch: &mut Batch| {
        batch.rect([0.0, 0.0, 260.0, 490.0], Color::hex(0x70a070));
        for (row, (style, text)) in samples().into_iter().enumerate() {
            batch.text(style, text, Transform::at([8.25, 4.25 + 48.0 * row as f32]).opacity(0.5));
        }
    };
    // A GPU filters in 8 bits, and one step of the field is 12/255 of a pixel here.
    assert_opengl_agrees(SIZE, scene, 12);
}
