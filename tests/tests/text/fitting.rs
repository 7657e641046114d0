//! A style's colour, size and box.

use atlas_runtime::{Align, Color, Font, Image, Layout, RichText, Span, TextStyle, Transform};
use atlas_tests::atlas::TILE;
use atlas_tests::atlas::font::BLOCKS;
use atlas_tests::text::font::{FIELD, SANS, SHAPED};
use atlas_tests::{Project, art, seeded};
use proptest::prelude::*;

use crate::render;

/// A bitmap, a baked, a shaped and a distance-field font.
fn any_font() -> impl Strategy<Value = Font> {
    proptest::sample::select(vec![BLOCKS, SANS, SHAPED, FIELD])
}

fn any_text() -> impl Strategy<Value = RichText> {
    let span = prop_oneof![
        Just(Span::PLAIN),
        any_font().prop_map(Span::from),
        (0.5..3.0f32, -4.0..4.0f32).prop_map(|(scale, rise)| Span::PLAIN.scale(scale).raise(rise)),
    ];
    proptest::collection::vec(("[AV1,!]{1,9}[ \n]?( [AV1.-]{1,5}){0,6}", span, 0..6), 1..6)
        .prop_map(|pieces| {
            let mut text = RichText::new();
            for (words, span, dice) in pieces {
                text.push(&words, span);
                if dice == 0 {
                    text.push_sprite(TILE, span);
                }
            }
            text
        })
}

proptest! {
    #![proptest_config(seeded!(200))]

    #[test]
    fn text_fits_its_box(font in any_font(), text in any_text(), size in 6.0..40.0f32, room in [4.0..120.0f32, 4.0..80.0f32], is_centered: bool) {
        let style = TextStyle::new(font).size(size).align(if is_centered { Align::Center } else { Align::Start });
        let layout = Layout::rich(style.fit(room), &text);
        prop_assert!(layout.font_size() <= size * 1.0001 && !layout.is_cut());
        prop_assert_eq!(layout.text(), text.text());
        // Ink may overhang a letter's advance, by less than a tenth of a line in these fonts, and the filter spreads it a pixel.
        let margin = 1.0 + 0.1 * layout.lines().map(|line| layout.caret(line.start).height).fold(0.0, f32::max);
        let picture = render([200, 160], |batch| batch.layout(&layout, [40.0, 40.0]));
        for (index, pixel) in picture.pixels().iter().enumerate() {
            let point = [index % 200, index / 200].map(|along| along as f32 - 39.5);
            prop_assert!(pixel[3] == 0 || (0..2).all(|axis| (-margin..room[axis] + margin).contains(&point[axis])), "{point:?}");
        }
        for glyph in layout.glyphs() {
            let caret = layout.caret(glyph.cluster.start);
            prop_assert!((-0.01..=room[0] + 0.01).contains(&caret.x) && caret.y >= -0.01 && caret.y + caret.height <= room[1] + 0.01);
        }
        prop_assert!(layout.size()[1] <= room[1]);
    }
}

/// In `BLOCKS`, A is 7 wide, a space 3, and a line 10 high.
#[test]
fn it_shrinks_no_more_than_it_must_and_sooner_than_break_a_word() {
    let share = |text, room| {
        Layout::new(TextStyle::new(BLOCKS).fit(room), text).font_size() / BLOCKS.size()
    };
    assert_eq!(share("AA AA", [14.0, 20.0]), 1.0);
    for (text, room, expected) in
        [("AA AA", [14.0, 10.0], 0.5), ("AAAA", [14.0, 99.0], 0.5), ("AA AA", [24.8, 9.0], 0.8)]
    {
        assert!((expected * 0.99..=expected).contains(&share(text, room)), "{text} in {room:?}");
    }
}

#[test]
fn punctuation_stays_with_its_word() {
    for (text, width, lines) in [
        ("Victory!", 55.0, 1),
        ("1,000,000", 50.0, 1),
        ("+100%", 45.0, 1),
        ("don’t stop", 28.0, 2),
        ("well-read", 45.0, 2),
    ] {
        assert_eq!(
            Layout::new(TextStyle::new(SANS).size(16.0).fit([width, 200.0]), text).lines().len(),
            lines,
            "{text}"
        );
    }
}

#[test]
fn a_size_scales_the_letters() {
    for font in [BLOCKS, SANS, SHAPED, FIELD] {
        let sized = render([90, 70], |batch| {
            batch.text(TextStyle::new(font).size(font.size() * 2.0), "AV", [3.0, 1.0])
        });
        assert_eq!(
            sized,
            render([90, 70], |batch| batch.text(font, "AV", Transform::at([3.0, 1.0]).scale(2.0)))
        );
    }
}

#[test]
fn a_colour_leaves_sprites_and_images_alone() {
    let (pixels, dark) = (art::noise([5, 8], 3), Color::hex(0x102030));
    let image = Image::from_rgba([5, 8], pixels.rgba()).unwrap();
    let mut text = RichText::new();
    text.push("A", Span::PLAIN)
        .push("A", Color::WHITE)
        .push_image(&image, Span::PLAIN)
        .push_sprite(TILE, Span::PLAIN);
    let layout = Layout::rich(TextStyle::new(BLOCKS).color(dark), &text);
    let by_hand = render([40, 12], |batch| {
        batch.text(BLOCKS, "A", Transform::default().tint(dark));
        batch.text(BLOCKS, "A", [7.0, 0.0]);
        batch.image(&image, [14.0, 0.0]);
        batch.sprite(TILE, Transform::at([19.0, 8.0]).anchor([0.0, 1.0]));
    });
    assert_eq!(render([40, 12], |batch| batch.layout(&layout, [0.0, 0.0])), by_hand);
}

#[test]
fn an_effect_that_a_font_cannot_have_is_said_once() {
    let project = Project::miniquad_game("idle-outline");
    project.write(
        "src/main.rs",
        r#"use atlas_runtime::{Batch, Color, TextStyle};
        atlas_runtime::include_atlas!(mod atlas);
        fn main() {
            let style = TextStyle::new(atlas::ATLAS.font("score").unwrap()).outline(1.0, Color::BLACK);
            (0..3).for_each(|_| Batch::new().text(style, "A", [0.0, 0.0]));
        }"#,
    );
    let said = project.cargo("run -q").stderr;
    assert!(said.matches("`score`").count() == 1 && said.contains("distance_field"), "{said}");
}
