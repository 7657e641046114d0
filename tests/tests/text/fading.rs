//! Faded text equals the picture of opaque text, faded.

use atlas_runtime::{
    Batch, Bitmap, Blend, Camera, Color, Expansion, Layout, Mesh, Renderer, RichText, Shader,
    SoftwareRenderer, Span, Stats, TextStyle, Transform,
};
use atlas_tests::atlas;
use atlas_tests::gl::Gl;
use atlas_tests::text::font::{
    BOLD, ITALIC, SANS, SHAPED, SHAPED_FIELD, TIGHT, TIGHT_PIXEL, TIGHT_SMOOTH, TITLE_32,
};

const SIZE: [u32; 2] = [260, 70];
const RED: Color = Color::hex(0xff0000);
const BLUE: Color = Color::hex(0x0000ff);
const FADED: Color = Color::rgba(255, 255, 255, 128);
const OUTLINED: TextStyle = TextStyle::new(SHAPED_FIELD).outline(3.0, RED);

enum Device {
    Software(Box<SoftwareRenderer>),
    OpenGl(Box<(Gl, Renderer)>),
}

impl Device {
    fn software() -> Self {
        Self::Software(Box::new(SoftwareRenderer::new(SIZE)))
    }

    fn opengl(expansion: Expansion) -> Self {
        let mut gl = Gl::new(SIZE);
        let renderer = Renderer::with_expansion(&mut gl.ctx, expansion);
        Self::OpenGl(Box::new((gl, renderer)))
    }

    fn picture(&mut self, ground: Color, mesh: &Mesh) -> Bitmap {
        match self {
            Self::Software(renderer) => {
                renderer.clear(ground);
                renderer.draw_mesh(None, mesh, Camera::default()).unwrap();
                renderer.pixels()
            }
            Self::OpenGl(both) => {
                let (gl, renderer) = &mut **both;
                gl.clear(ground);
                renderer.draw_mesh(&mut gl.ctx, Some(gl.pass), mesh, Camera::default()).unwrap();
                gl.pixels()
            }
        }
    }

    #[track_caller]
    fn assert_is_faded(&mut self, name: &str, ground: Color, opaque: &Mesh, faded: &Mesh) {
        let (whole, drawn) = (self.picture(ground, opaque), self.picture(ground, faded));
        let behind = <[u8; 4]>::from(ground);
        let inked = whole.pixels().iter().filter(|&&pixel| pixel != behind).count();
        assert!(ground == Color::WHITE || inked > 50, "{name} is blank");

        let is_faded = |picture: &Bitmap, index: usize| {
            let expected = [0, 1, 2, 3].map(|channel| {
                let [from, to] = [behind, picture.pixels()[index]].map(|it| f32::from(it[channel]));
                (from + (to - from) * f32::from(FADED.a) / 255.0).round() as u8
            });
            distance(expected, drawn.pixels()[index]) <= 2
        };
        let mut misses =
            Vec::from_iter((0..whole.pixels().len()).filter(|&it| !is_faded(&whole, it)));
        // OpenGL breaks ties in a scratch target its own way, so a sample may take either side of a
        // jump: a quad's edge, or a step of a distance field that was filtered in 8 bits. Nothing
        // else changes by over 2/255 along each axis in so short a move.
        if matches!(self, Self::OpenGl(_)) && !misses.is_empty() {
            for nudge in [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]] {
                let moved = self.picture(ground, &opaque.offset(nudge.map(|it| it / 128.0)));
                let jumps =
                    |index: usize| distance(moved.pixels()[index], whole.pixels()[index]) > 4;
                misses.retain(|&index| !(jumps(index) && is_faded(&moved, index)));
            }
        }
        assert!(misses.is_empty(), "{name} on {ground:?} is off at the pixels {misses:?}");
    }

    /// On black, colour beyond the alpha shows too, and on white the alpha itself.
    #[track_caller]
    fn assert_fades(&mut self, name: &str, draw: impl Fn(&mut Batch, Color)) {
        let [opaque, faded] = [Color::WHITE, FADED].map(|tint| mesh(|batch| draw(batch, tint)));
        for ground in [Color::BLACK, Color::WHITE] {
            self.assert_is_faded(name, ground, &opaque, &faded);
        }
    }
}

fn distance(first: [u8; 4], second: [u8; 4]) -> u8 {
    (0..4).map(|channel| first[channel].abs_diff(second[channel])).fold(0, u8::max)
}

fn mesh(draw: impl FnOnce(&mut Batch)) -> Mesh {
    let mut batch = Batch::new();
    draw(&mut batch);
    Mesh::new(batch)
}

fn samples() -> [(&'static str, Layout); 18] {
    let spaced = |font, spacing| TextStyle::new(font).letter_spacing(spacing);
    let mut rich = RichText::new();
    rich.push("Wave", Color::hex(0x40ff80)).push("fjord", BOLD).push("AV", TITLE_32);
    rich.push_sprite(atlas::TILE, Span::PLAIN).push("1200", Span::from(TIGHT).scale(1.5));
    [
        ("letters that lie apart", Layout::new(spaced(SANS, 3.0), "Tomorrow fjords")),
        ("a baked outline", Layout::new(TIGHT, "Tomorrow fjords 1200")),
        ("a pixel font", Layout::new(TIGHT_PIXEL, "Tomorrow willing")),
        ("a smooth font", Layout::new(TIGHT_SMOOTH, "Tomorrow willing")),
        ("a baked shadow", Layout::new(TITLE_32, "AVHllHAVA")),
        ("tight letters", Layout::new(spaced(SANS, -3.0), "Hammer and nuns 2000")),
        ("a third letter", Layout::new(spaced(SANS, -7.0), "HMWmmw2000HMWmmw2000")),
        ("touching lines", Layout::new(TextStyle::new(SANS).line_spacing(0.4), "gypsy\nHill 12")),
        ("italics", Layout::new(ITALIC, "fjfjfWf?gyj")),
        ("two pages", Layout::new(spaced(SHAPED, -4.0), "aHaMaWaHaMaW")),
        ("an outline", Layout::new(OUTLINED, "Till fjords")),
        ("a shadow", Layout::new(OUTLINED.shadow([2.0, 3.0], BLUE), "Till fjords")),
        ("a glow", Layout::new(OUTLINED.glow(3.0, BLUE), "Till fjords")),
        (
            "a glow on a shadow",
            Layout::new(OUTLINED.glow(3.0, BLUE).shadow([2.0, 3.0], Color::hex(0x808000)), "Till"),
        ),
        ("outlined Arabic", Layout::new(OUTLINED, "بالعالم")),
        ("Arabic", Layout::new(SHAPED, "مرحبا بالعالم")),
        ("Arabic with vowels", Layout::new(SHAPED, "مَرْحَبًا بِالْعَالَمِ لَّا")),
        ("rich text", Layout::rich(spaced(SANS, -3.0), &rich)),
    ]
}

fn check_places(device: &mut Device) {
    let places = [
        Transform::at([8.3, 4.2]),
        Transform::at([8.5, 4.5]),
        Transform::at([8.0, 4.0]).scale(1.5),
        Transform::at([8.3, 4.2]).scale(0.6),
        Transform::at([18.3, -2.0]).rotate(0.15),
        Transform::at([250.3, 4.2]).stretch([-1.3, 1.2]).flash(Color::hex(0xffff00), 0.5),
    ];
    for (name, layout) in samples() {
        for (index, place) in places.into_iter().enumerate() {
            device.assert_fades(&format!("{name} in place {index}"), |batch, tint| {
                batch.layout(&layout, place.tint(tint));
            });
        }
    }
}

fn check_callbacks(device: &mut Device) {
    for (name, mut layout) in samples() {
        layout.color(2..6, Color::hex(0x40ff80));
        device.assert_fades(name, |batch, tint| {
            batch.layout_with(&layout, Transform::at([8.3, 9.2]).tint(tint), |glyph| {
                let phase = (glyph.index as f32).sin();
                Transform::at([4.0 * phase, 3.0 * phase])
                    .rotate(0.1 * phase)
                    .scale(1.0 + 0.2 * phase)
            });
        });
    }
}

/// Each of these ways leaves a picture as it is on one ground, unless its parts show through.
fn check_blending(device: &mut Device) {
    let place = Transform::at([8.3, 4.2]).tint(Color::hex(0xc0a080));
    for (name, layout) in samples() {
        let opaque = mesh(|batch| batch.layout(&layout, place));
        let ways = [
            (Blend::Normal, place.additive(), Color::BLACK),
            (Blend::Screen, place, Color::BLACK),
            (Blend::Multiply, place, Color::WHITE),
        ];
        for (blend, place, ground) in ways {
            let faded = mesh(|batch| {
                batch.set_blend(blend);
                batch.layout(&layout, place.tint(FADED));
            });
            device.assert_is_faded(&format!("{name}, {blend:?}"), ground, &opaque, &faded);
        }
        let name = format!("{name} in a tinted mesh");
        device.assert_is_faded(&name, Color::BLACK, &opaque, &opaque.tint(FADED));
    }
}

#[test]
fn text_fades_as_one_picture_in_any_place() {
    check_places(&mut Device::software());
}

#[test]
fn so_do_letters_of_several_colors_that_wave_wobble_and_swell() {
    check_callbacks(&mut Device::software());
}

#[test]
fn so_does_text_that_is_added_blended_or_in_a_tinted_mesh() {
    check_blending(&mut Device::software());
}

#[test]
fn so_does_text_that_is_appended_and_sorted_into_another_slot() {
    Device::software().assert_fades("sorted text", |batch, tint| {
        let mut number = Batch::new();
        number.set_depth(2.0);
        number.text(TIGHT, "1200 Tomorrow", Transform::at([8.3, 4.2]).tint(tint));
        batch.circle([-50.0; 2], 9.0, RED);
        batch.sprite(atlas::TILE, [-200.0, 0.0]);
        batch.append(&number);
        batch.sort();
    });
}

#[test]
#[ignore = "needs OpenGL"]
fn opengl_fades_all_of_them_and_materials_too() {
    for expansion in [Expansion::Instances, Expansion::Vertices] {
        let mut device = Device::opengl(expansion);
        check_places(&mut device);
        check_callbacks(&mut device);
        check_blending(&mut device);
        check_unequal_letters(&mut device);

        let Device::OpenGl(both) = &mut device else { unreachable!() };
        let swapped = Shader::new("vec4 shade(vec2 uv) { return sprite(uv).bgra; }");
        let material = both.1.material(&mut both.0.ctx, swapped).unwrap();
        for (name, layout) in samples() {
            device.assert_fades(&format!("{name} with a material"), |batch, tint| {
                batch.set_material(Some(&material));
                batch.layout(&layout, Transform::at([8.3, 4.2]).tint(tint));
            });
        }
    }
}

fn cost(draw: impl FnOnce(&mut Batch)) -> [usize; 2] {
    let mut batch = Batch::new();
    draw(&mut batch);
    let Stats { draw_calls, group_passes, .. } = SoftwareRenderer::new([600, 200]).draw(&batch);
    [draw_calls, group_passes]
}

fn sixty_labels(style: impl Into<TextStyle> + Copy, opacity: f32) -> [usize; 2] {
    cost(|batch| {
        for label in 0..60 {
            let place = Transform::at([label % 10 * 60, label / 10 * 30].map(|it| it as f32));
            batch.sprite(atlas::TILE, place);
            batch.text(style, "1200", place.opacity(opacity));
        }
    })
}

#[test]
fn sixty_fading_labels_cost_one_more_pass_in_all() {
    assert_eq!(sixty_labels(TIGHT, 0.5), [2, 1]);
    assert_eq!(sixty_labels(OUTLINED, 0.5), [2, 1]);
}

#[test]
fn text_that_is_opaque_or_does_not_overlap_itself_costs_none() {
    assert_eq!(sixty_labels(TIGHT, 1.0), [1, 0]);
    assert_eq!(sixty_labels(atlas::font::BLOCKS, 0.5), [1, 0]);
    assert_eq!(sixty_labels(TextStyle::new(SANS).letter_spacing(2.0), 0.5), [1, 0]);
    let two_lines = |batch: &mut Batch| {
        batch.text(atlas::font::BLOCKS, "A A\nAA", Transform::default().opacity(0.5));
    };
    assert_eq!(cost(two_lines), [1, 0]);
}

#[test]
fn a_letter_that_fades_in_does_not_cover_an_opaque_one() {
    let layout = Layout::new(OUTLINED.letter_spacing(-6.0), "HHH");
    let [opaque, fading] = [1.0, 0.99].map(|opacity| {
        crate::render(SIZE, |batch| {
            batch.layout_with(&layout, [10.0, 10.0], |glyph| {
                Transform::default().opacity(if glyph.index == 1 { opacity } else { 1.0 })
            });
        })
    });
    // Each fill stays, with at most 1% of what lies behind it.
    for (before, after) in opaque.pixels().iter().zip(fading.pixels()) {
        assert!(*before != [255; 4] || after.iter().all(|&it| it >= 250), "{after:?}");
    }
    assert!(opaque.pixels().contains(&[255; 4]));
}

fn unequal(device: &mut Device, layout: &Layout, alphas: [u8; 2]) -> Bitmap {
    let mesh = mesh(|batch| {
        batch.layout_with(layout, Transform::at([12.0, 6.0]).scale(1.5), |glyph| {
            Transform::default().tint(Color { a: alphas[glyph.index % 2], ..FADED })
        });
    });
    device.picture(Color::BLACK, &mesh)
}

/// A step of one in the opacity of every other letter changes a pixel by one. Each of at most five
/// passes then rounds it by a half, as do the two of the text whose letters are alike.
fn check_unequal_letters(device: &mut Device) {
    const LIMIT: u8 = 1 + (5 + 2_u8).div_ceil(2);
    let styles = [
        OUTLINED.letter_spacing(-6.0),
        OUTLINED.shadow([-5.0, 3.0], BLUE),
        OUTLINED.outline(3.0, RED.opacity(0.5)).glow(3.0, BLUE).shadow([2.0, 3.0], BLUE),
        TIGHT.into(),
        TITLE_32.into(),
    ];
    for (index, style) in styles.into_iter().enumerate() {
        let layout = Layout::new(style, "HillAV HH");
        for alphas in [[128, 129], [255, 254], [200, 199]] {
            let [even, uneven] = [[alphas[0]; 2], alphas].map(|it| unequal(device, &layout, it));
            let difference = atlas_tests::art::difference(&even, &uneven);
            assert!(difference <= LIMIT, "style {index} at {alphas:?} is off by {difference}");
        }
    }
}

#[test]
fn two_letters_show_together_as_far_as_the_fainter_does_and_the_stronger_shows_for_the_rest() {
    let (mut device, layout) =
        (Device::software(), Layout::new(OUTLINED.letter_spacing(-8.0), "HH"));
    let [both, second, mixed] =
        [[255, 255], [0, 255], [60, 200]].map(|it| unequal(&mut device, &layout, it));
    let mut compared = 0;
    for ((both, second), mixed) in both.pixels().iter().zip(second.pixels()).zip(mixed.pixels()) {
        // On black, red tells the alpha of these colours. Edges are left out.
        if [both[0], second[0]].iter().all(|&red| red == 0 || red == 255) {
            let sum = |it: usize| (60 * u32::from(both[it]) + 140 * u32::from(second[it])) / 255;
            compared += usize::from(both != second && second[0] == 255);
            assert!(
                distance([0, 1, 2, 3].map(|it| if it < 3 { sum(it) as u8 } else { 255 }), *mixed)
                    <= 3
            );
        }
    }
    assert!(compared > 10, "{compared}");
}

#[test]
fn letters_of_unequal_opacity_neither_cover_nor_darken_each_other() {
    check_unequal_letters(&mut Device::software());
}

#[test]
fn a_shadow_shows_though_its_line_is_out_of_view() {
    let style = TextStyle::new(SHAPED_FIELD).shadow([0.0, 500.0], BLUE);
    let [free, clipped] = [None, Some([0.0, 0.0, 260.0, 70.0].into())].map(|clip| {
        crate::render(SIZE, |batch| {
            batch.set_clip_rect(clip);
            batch.text(style, "HH", [10.0, -490.0]);
        })
    });
    assert!(free.pixels().contains(&BLUE.into()) && free == clipped);
}

#[test]
fn a_span_of_no_size_has_no_letter_spacing() {
    let (style, mut text) = (TextStyle::new(SANS).letter_spacing(2.0), RichText::default());
    text.push("H", Span::PLAIN).push("HHHH", Span::PLAIN.scale(0.0)).push("H", Span::PLAIN);
    let [with, without] = [Layout::rich(style, &text), Layout::new(style, "HH")];
    assert!((with.size()[0] - without.size()[0]).abs() < 0.01, "{:?}", with.size());
}
