//! Spans, inline sprites, callbacks and cuts. In `BLOCKS`, A is 7 wide, a space 3, a line 10 high
//! and its baseline 8 down.

use atlas_runtime::{Align, Color, Font, Layout, Rect, RichText, Span, TextStyle, Transform};
use atlas_tests::atlas::TILE;
use atlas_tests::atlas::font::BLOCKS;
use atlas_tests::text::font::{BOLD, CODE, FIELD, SANS, SHAPED, TITLE_16, TITLE_32};
use atlas_tests::{art, seeded};
use proptest::prelude::*;

use crate::{clusters, render};

fn rich(style: impl Into<TextStyle>, spans: &[(&str, Span)]) -> Layout {
    let mut text = RichText::new();
    for &(piece, span) in spans {
        text.push(piece, span);
    }
    Layout::rich(style, &text)
}

fn carets(layout: &Layout) -> Vec<usize> {
    let next = |&offset: &usize| Some(layout.next_caret(offset)).filter(|&next| next > offset);
    std::iter::successors(Some(0), next).collect()
}

#[test]
fn sizes_and_sprites_share_a_baseline_and_make_room() {
    let mut text = RichText::new();
    text.push("A", Span::PLAIN).push("A\n", Span::PLAIN.scale(2.0)).push("A\nA", Span::PLAIN);
    text.push_sprite(TILE, Span::PLAIN.scale(4.0).raise(-3.0));
    let layout = Layout::rich(BLOCKS, &text);
    let [width, height] = TILE.size().map(|side| side * 4.0);
    let baseline = 30.0 + height - 3.0;
    assert_eq!(
        Vec::from_iter(layout.glyphs().map(|glyph| glyph.position)),
        [[0.0, 16.0], [7.0, 16.0], [0.0, 28.0], [0.0, baseline], [7.0, baseline + 3.0]]
    );
    assert_eq!(layout.caret(2), Rect::new(21.0, 0.0, 0.0, 20.0));
    assert_eq!(layout.size(), [(7.0 + width).max(21.0), baseline + 3.0]);
    assert_eq!([19.0, 21.0].map(|y| layout.offset_at([0.0, y])), [0, 3]);

    let by_hand = render([100, 120], |batch| {
        batch.text(BLOCKS, "A", [0.0, 8.0]);
        batch.text(BLOCKS, "A", Transform::at([7.0, 0.0]).scale(2.0));
        batch.text(BLOCKS, "A", [0.0, 20.0]);
        batch.text(BLOCKS, "A", [0.0, baseline - 8.0]);
        batch.sprite(TILE, Transform::at([7.0, 30.0]).anchor([0.0, 0.0]).scale(4.0));
    });
    let drawn = render([100, 120], |batch| batch.layout(&layout, [0.0, 0.0]));
    assert!(art::difference(&drawn, &by_hand) <= 1);
}

#[test]
fn a_span_of_no_size_takes_no_room_and_does_not_show() {
    for font in [BLOCKS, SHAPED, FIELD] {
        let mut text = RichText::new();
        text.push("A\n", Span::PLAIN).push("AA", Span::PLAIN.scale(0.0));
        text.push_sprite(TILE, Span::PLAIN.scale(0.0)).push("A", Span::PLAIN);
        let layouts = [Layout::rich(font, &text), Layout::new(font, "A\nA")];
        let [with, without] = layouts.each_ref().map(Layout::size);
        assert!((0..2).all(|axis| (with[axis] - without[axis]).abs() < 0.01), "{with:?}");
        let [with, without] = layouts.each_ref().map(|layout| {
            render([40, 90], |batch| {
                batch.rect([0.0, 0.0, 40.0, 90.0], Color::BLACK);
                batch.layout(layout, [2.0, 2.0]);
            })
        });
        assert!(art::difference(&with, &without) <= 2, "{font:?}");
    }
}

#[test]
fn a_sprite_keeps_its_scale_before_a_mark_of_another_span() {
    let [alone, marked] = ["", "\u{fe0f}"].map(|mark| {
        let mut text = RichText::new();
        text.push_sprite(TILE, Span::PLAIN.scale(4.0).raise(-3.0)).push(mark, Span::PLAIN);
        render([60, 60], |batch| batch.layout(&Layout::rich(SHAPED, &text), [0.0, 0.0]))
    });
    assert!(alone.pixels().iter().any(|pixel| pixel[3] > 0));
    assert_eq!(art::difference(&marked, &alone), 0);
}

#[test]
fn letters_join_and_directions_mix_across_fonts() {
    let ids = |layout: Layout| Vec::from_iter(layout.glyphs().map(|glyph| glyph.id));
    let split = ids(rich(SHAPED, &[("بب", Span::PLAIN), ("بب", BOLD.into())]));
    let [bold, regular] = [BOLD, SHAPED].map(|font| ids(Layout::new(font, "بببب")));
    assert_eq!(split, [&bold[..2], &regular[2..]].concat());

    let mixed = rich(SHAPED, &[("אב ", Span::PLAIN), ("12!", SANS.into()), (" גד", BOLD.into())]);
    assert_eq!(clusters(&mixed).concat(), "דג !12 בא");
    let order = Vec::from_iter(mixed.glyphs().map(|glyph| glyph.index));
    assert_eq!((order, mixed.grapheme_count()), (vec![8, 7, 6, 5, 3, 4, 2, 1, 0], 9));
}

#[test]
fn a_callback_moves_and_hides_a_letter_with_its_outline_and_shadow() {
    let layout = rich(TITLE_16, &[("H", Span::PLAIN), ("l", Span::from(TITLE_32).flags(4))]);
    let mut seen = Vec::new();
    let drawn = render([80, 60], |batch| {
        batch.layout_with(&layout, [4.0, 4.0], |glyph| {
            seen.push((glyph.index, glyph.flags));
            (glyph.flags == 4).then(|| Transform::at([3.0, 5.0]).tint(Color::hex(0x80ff80)))
        });
    });
    let alone = Transform::at([7.0 + layout.caret(1).x, 9.0]).tint(Color::hex(0x80ff80));
    let by_hand = render([80, 60], |batch| batch.text(TITLE_32, "l", alone));
    assert_eq!(seen, [(0, 0), (1, 4)]);
    assert!(art::difference(&drawn, &by_hand) <= 1);
}

#[test]
fn a_span_and_a_callback_carry_the_effects_of_a_distance_field() {
    let with_effects = |font| {
        let style = TextStyle::new(font).outline(2.0, Color::hex(0xff0000));
        style.shadow([2.0, 3.0], Color::hex(0x0000ff)).glow(2.0, Color::hex(0x00ff00))
    };
    let layout = rich(with_effects(BLOCKS), &[("H", Span::from(FIELD).scale(2.0))]);
    let moved = Transform::at([3.0, 5.0]).opacity(0.5);
    let drawn = render([90, 100], |batch| batch.layout_with(&layout, [9.0, 0.0], |_| moved));
    let top = layout.glyphs().next().unwrap().position[1] - 2.0 * FIELD.baseline();
    let alone = moved.translate([9.0, top]).scale(2.0);
    let by_hand = render([90, 100], |batch| batch.text(with_effects(FIELD), "H", alone));
    assert!(drawn.pixels().iter().any(|pixel| pixel[0] > 100 && pixel[2] == 0));
    assert!(art::difference(&drawn, &by_hand) <= 1);
}

#[test]
fn a_cut_ends_in_an_ellipsis_that_fits() {
    let shown =
        |layout: &Layout| Vec::from_iter(layout.lines().map(|line| layout.text()[line].to_owned()));
    let width = SHAPED.measure("one two")[0];
    let style = TextStyle::new(SHAPED).wrap(width).max_lines(2);
    let layout = Layout::new(style, "one two one two three");
    assert_eq!(shown(&layout), ["one two ", "one t"]);
    let ellipsis = layout.glyphs().last().unwrap();
    assert_eq!(ellipsis.id, Layout::new(SHAPED, "…").glyphs().next().unwrap().id);
    assert!(layout.is_cut() && layout.size()[0] <= width);
    assert_eq!((layout.next_caret(13), layout.caret(99).x), (13, ellipsis.position[0]));
    assert!(!Layout::new(style, "one two one two\n").is_cut());

    let dots = Layout::new(TextStyle::new(SANS).max_lines(1), "a \nb");
    assert_eq!(clusters(&dots), ["a", "", "", ""]);
    let hebrew = Layout::new(TextStyle::new(SHAPED).max_lines(1), "אב\nג");
    assert_eq!(clusters(&hebrew), ["", "ב", "א"]);
}

#[test]
fn carets_step_over_whole_graphemes() {
    let text = "e\u{301}👩\u{200d}🚀🇫🇷\r\nfi";
    let stops = [0, 3, 14, 22, 24, 25, 26];
    for font in [SANS, SHAPED] {
        let layout = Layout::new(font, text);
        assert_eq!(carets(&layout), stops);
        assert_eq!(stops.map(|stop| layout.previous_caret(stop)), [0, 0, 3, 14, 22, 24, 25]);
        assert_eq!([layout.next_caret(2), layout.previous_caret(2)], [3, 0]);
        assert_eq!(layout.caret(1), layout.caret(0));
        assert!((0..100).all(|x| stops.contains(&layout.offset_at([x as f32, 1.0]))));
    }
}

fn any_font() -> impl Strategy<Value = Font> {
    proptest::sample::select(vec![SANS, SHAPED, CODE])
}

/// `text` cut at the grapheme boundaries whose bit is set in `cuts`, in `spans` by turns.
fn split(style: TextStyle, text: &str, cuts: u64, spans: &[Span]) -> Layout {
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (bit, end) in carets(&Layout::new(SANS, text)).into_iter().enumerate() {
        if cuts >> bit & 1 == 1 || end == text.len() {
            pieces.push((&text[start..end], spans[pieces.len() % spans.len()]));
            start = end;
        }
    }
    rich(style, &pieces)
}

const TEXT: &str = "[AVfi  \t\n=>אבلاب1\u{301}😀-]{0,30}";

proptest! {
    #![proptest_config(seeded!(150))]

    #[test]
    fn split_text_lays_out_as_it_does_whole(font in any_font(), text in TEXT, cuts: u64, width in 0.0..150.0f32) {
        let style = TextStyle::new(font).wrap(width).align(Align::Center);
        let whole = Layout::new(style, &text);
        let spans = [Span::from(font), Span::from(font).color(Color::hex(0xff0000))];
        // In a text of another font, the spans cannot be taken for plain text.
        let other = TextStyle::new(if font == SANS { BLOCKS } else { BOLD });
        let foreign = split(other.wrap(width).align(Align::Center), &text.replace('\t', ""), cuts, &spans);
        let across = |layout: &Layout| Vec::from_iter(layout.glyphs().map(|glyph| (glyph.id, glyph.cluster, glyph.position[0])));
        prop_assert_eq!(across(&foreign), across(&Layout::new(style, foreign.text())));

        let own = split(style, &text, cuts, &spans);
        prop_assert!(own.glyphs().eq(whole.glyphs()) && own.lines().eq(whole.lines()));
        prop_assert_eq!(own.size(), whole.size());
        prop_assert!((0..=text.len()).all(|offset| own.caret(offset) == whole.caret(offset)));
    }

    #[test]
    fn any_spans_can_be_cut_asked_and_drawn(font in any_font(), text in TEXT, cuts: u64, width in 30.0..150.0f32, lines in 1..4usize) {
        let spans = [Span::PLAIN, BOLD.into(), Span::from(SANS).scale(1.5).color(Color::hex(0xff0000))];
        let style = TextStyle::new(font).wrap(width);
        let [whole, cut] = [style, style.max_lines(lines)].map(|style| split(style, &text, cuts, &spans));
        prop_assert_eq!(cut.lines().len(), whole.lines().len().min(lines));
        prop_assert!(cut.lines().take(lines - 1).eq(whole.lines().take(lines - 1)));
        for offset in carets(&cut) {
            let caret = cut.caret(offset);
            prop_assert!(text.is_char_boundary(cut.offset_at([caret.x, caret.y + 1.0])));
        }
        let mut indices = Vec::new();
        atlas_runtime::Batch::new().layout_with(&cut, [0.0, 0.0], |glyph| {
            indices.push(glyph.index);
            Transform::default()
        });
        prop_assert!(indices.iter().all(|&index| index < cut.grapheme_count()));
    }
}
