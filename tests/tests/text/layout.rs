//! Where glyphs, lines and carets lie. In `BLOCKS`, A is 7 wide, V 6, 7 is 5 and a space 3.

use atlas_runtime::{Align, Batch, Camera, Font, Layout, Rect, TextStyle, Transform, checked_text};
use atlas_tests::atlas::font::BLOCKS;
use atlas_tests::seeded;
use atlas_tests::text::font::{CODE, PIXEL, SANS, SHAPED};
use proptest::prelude::*;

use crate::clusters;

fn lines(style: TextStyle, text: &str) -> Vec<&str> {
    Layout::new(style, text).lines().map(|bytes| &text[bytes]).collect()
}

fn positions(style: impl Into<TextStyle>, text: &str) -> Vec<[f32; 2]> {
    Layout::new(style, text).glyphs().map(|glyph| glyph.position).collect()
}

#[test]
fn lines_break_by_unicodes_rules() {
    let blocks = TextStyle::new(BLOCKS).wrap(17.0);
    assert_eq!(
        lines(blocks, "A A A   AAAAA\r\n\rA\u{2028}"),
        ["A A ", "A   ", "AA", "AA", "A", "", "A", ""]
    );
    assert_eq!(lines(blocks, "A A\u{a0}A"), ["A ", "A\u{a0}A"]);
    assert_eq!(lines(blocks.wrap(0.0), "AA"), ["A", "A"]);
    let sans = TextStyle::new(SANS).wrap(SANS.measure("so well-kn")[0]);
    assert_eq!(lines(sans, "so well-known"), ["so well-", "known"]);
    // Ideographs may break anywhere, but not before closing punctuation.
    assert_eq!(lines(sans.wrap(SANS.measure("中中中")[0]), "中中中。中"), ["中中", "中。中"]);
}

#[test]
fn alignment_ignores_hanging_spaces() {
    let style = TextStyle::new(BLOCKS).wrap(15.0);
    let starts = |align| [0, 2].map(|glyph| positions(style.align(align), "AA 7")[glyph][0]);
    assert_eq!(
        [Align::Left, Align::Center, Align::Right].map(starts),
        [[0.0, 0.0], [1.0, 5.0], [1.0, 10.0]]
    );
    assert_eq!(Layout::new(style, "AA 7").size(), [14.0, 20.0]);
    assert_eq!(positions(TextStyle::new(BLOCKS).align(Align::Right), "AA\n7")[2], [9.0, 18.0]);
}

#[test]
fn spacing_and_tabs() {
    let style = TextStyle::new(BLOCKS);
    assert_eq!(
        positions(style.letter_spacing(2.0).line_spacing(1.5), "AV\n7"),
        [[0.0, 8.0], [7.0, 8.0], [0.0, 23.0]]
    );
    assert_eq!(
        positions(style, "\tA\tAA\t7"),
        [[12.0, 8.0], [24.0, 8.0], [31.0, 8.0], [48.0, 8.0]]
    );
    assert_eq!(positions(style.tab_size(1.0), "A\t7")[1], [9.0, 8.0]);
}

#[test]
fn baked_ligatures_keep_their_clusters_and_yield_to_letter_spacing() {
    assert_eq!(
        clusters(&Layout::new(SANS, checked_text!(SANS, "é office"))),
        ["é", " ", "o", "ffi", "c", "e"]
    );
    for font in [SANS, SHAPED] {
        assert_eq!(
            clusters(&Layout::new(TextStyle::new(font).letter_spacing(1.0), "fi")),
            ["f", "i"]
        );
    }
}

#[test]
fn contextual_ligatures_swap_both_glyphs() {
    let ids = |text| Layout::new(CODE, text).glyphs().map(|glyph| glyph.id).collect::<Vec<_>>();
    let (arrow, apart) = (ids("=>"), ids("= >"));
    assert!(arrow.len() == 2 && arrow[0] != apart[0] && arrow[1] != apart[2]);
}

#[test]
fn directions_mix_and_fallback_fonts_fill_in() {
    let text = "ab אבג 12 cd";
    assert_eq!(clusters(&Layout::new(CODE, text)).concat(), "ab 12 גבא cd");
    assert!(Layout::new(CODE, checked_text!(CODE, "سلام")).glyphs().all(|glyph| glyph.id != 0));

    // A paragraph that starts in Hebrew starts on the right, and wraps in the order of reading.
    let layout = Layout::new(TextStyle::new(SHAPED).wrap(60.0), "אבג ab דהו");
    assert_eq!(clusters(&layout).concat(), "ab גבאוהד");
    assert_eq!(layout.caret(0).x.round(), 60.0);
}

#[test]
fn a_pixel_font_advances_by_whole_pixels() {
    assert!(positions(PIXEL, "AVATAR WAY").iter().flatten().all(|length| length.fract() == 0.0));
    assert!(positions(SANS, "AVATAR WAY").iter().flatten().any(|length| length.fract() != 0.0));
}

#[test]
fn the_caret_stands_between_letters_and_inside_ligatures() {
    let layout = Layout::new(BLOCKS, "A7\n\nV");
    let carets =
        [0, 1, 2, 3, 4, 5, 99].map(|offset| layout.caret(offset)).map(|caret| [caret.x, caret.y]);
    assert_eq!(
        carets,
        [[0.0, 0.0], [7.0, 0.0], [12.0, 0.0], [0.0, 10.0], [0.0, 20.0], [6.0, 20.0], [6.0, 20.0]]
    );
    assert_eq!(
        [[3.0, -5.0], [4.0, 9.0], [50.0, 12.0], [50.0, 99.0]].map(|point| layout.offset_at(point)),
        [0, 1, 3, 5]
    );

    let ligature = Layout::new(SANS, "fi");
    assert_eq!(ligature.caret(1).x, ligature.size()[0] / 2.0);
    let accented = Layout::new(SHAPED, "x\u{301}");
    assert_eq!(
        [0.4, 0.6].map(|share| accented.offset_at([accented.size()[0] * share, 0.0])),
        [0, 3]
    );
}

#[test]
fn only_lines_in_view_are_drawn() {
    let layout = Layout::new(BLOCKS, &"A\n".repeat(100_000));
    let tops = |prepare: &dyn Fn(&mut Batch)| {
        let mut batch = Batch::new();
        prepare(&mut batch);
        batch.layout(&layout, Transform::at([0.0, -1_000_000.0]).scale(2.0));
        batch
            .runs()
            .flat_map(|run| run.quads)
            .map(|quad| quad.position[1] + quad.matrix.apply(quad.sides.start)[1])
            .collect::<Vec<_>>()
    };
    let by_camera = tops(&|batch| {
        batch.set_camera(Camera { screen_size: Some([50.0, 100.0]), ..Camera::default() })
    });
    assert_eq!(
        by_camera,
        tops(&|batch| batch.set_clip_rect(Some(Rect::new(0.0, 0.0, 50.0, 100.0))))
    );
    assert!(
        by_camera.len() < 15 && by_camera[0] < -20.0 && by_camera[by_camera.len() - 1] > 100.0,
        "{by_camera:?}"
    );
    assert_eq!(tops(&|_| {}).len(), 100_000);
}

fn any_font() -> impl Strategy<Value = Font> {
    proptest::sample::select(vec![SANS, SHAPED, CODE])
}

proptest! {
    #![proptest_config(seeded!(150))]

    #[test]
    fn any_text_is_covered_by_its_lines(font in any_font(), text in "[afi \t\n\r=>אבلاx\u{301}\u{200d}😀-]{0,30}", width in 0.0..120.0f32) {
        let layout = Layout::new(TextStyle::new(font).wrap(width), &text);
        let joined: String = layout.lines().map(|bytes| &text[bytes]).collect();
        prop_assert_eq!(joined, text.replace(['\n', '\r'], ""));
        for offset in 0..=text.len() {
            let caret = layout.caret(offset);
            prop_assert!(text.is_char_boundary(layout.offset_at([caret.x, caret.y + 1.0])));
        }
    }

    #[test]
    fn text_fits_the_width_that_it_measures_and_clicks_find_carets(font in any_font(), text in "[AVfilo.]{1,6}( [AVfilo.]{1,6}){0,3}") {
        let layout = Layout::new(TextStyle::new(font).wrap(font.measure(&text)[0]), &text);
        prop_assert_eq!(layout.lines().len(), 1);
        for offset in 0..=text.len() {
            prop_assert_eq!(layout.offset_at([layout.caret(offset).x, 1.0]), offset);
        }
    }
}
