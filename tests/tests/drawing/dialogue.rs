//! A dialogue box with a bold word, an icon and a wave.

use atlas_runtime::{Batch, Color, Layout, Markup, SoftwareRenderer, Span, TextStyle, Transform};
use atlas_tests::text::font::{BOLD, SHAPED};
use atlas_tests::{art, atlas};

use crate::allocator::ALLOCATIONS;

const WAVE: u32 = 1;

const LINES: [&str; 3] = [
    "[b]{name}[/b], press [jump] to jump over the [wave]raging river[/wave] before the bridge falls and the night comes.",
    "[b]{name}[/b], нажми [jump], чтобы [b]перепрыгнуть[/b] через [wave]бурную реку[/wave].",
    "يا [b]{name}[/b]، اضغط [jump] [b]للقفز[/b] فوق [wave]النهر الهائج[/wave] قبل أن يسقط الجسر ويأتي الليل على القرية البعيدة.",
];

fn frame(batch: &mut Batch, layouts: &[Layout], seconds: f32) {
    batch.clear();
    for (layout, top) in layouts.iter().zip([4.0, 64.0, 124.0]) {
        batch.rect([4.0, top, 300.0, 56.0], Color::hex(0x203050));
        batch.layout_with(layout, [12.0, top + 8.0], |glyph| {
            let height = if glyph.flags & WAVE == 0 { 0.0 } else { 2.0 };
            Transform::at([0.0, height * (seconds + glyph.index as f32 * 0.7).sin()])
        });
    }
}

#[test]
fn it_is_one_call_and_allocates_nothing_in_english_russian_and_arabic() {
    let markup = Markup::new()
        .tag("b", BOLD)
        .tag("wave", Span::from(Color::hex(0x80d0ff)).flags(WAVE))
        .sprite("jump", atlas::TILE, Span::PLAIN);
    let style = TextStyle::new(SHAPED).wrap(284.0).max_lines(2);
    let layouts =
        LINES.map(|line| Layout::rich(style, &markup.parse(line, &[("name", "[Sam]")]).unwrap()));
    assert!(layouts.iter().flat_map(Layout::glyphs).all(|glyph| glyph.id != 0));

    let mut batch = Batch::new();
    frame(&mut batch, &layouts, 0.0);
    let before = ALLOCATIONS.get();
    frame(&mut batch, &layouts, 1.0);
    assert_eq!(ALLOCATIONS.get(), before);
    assert_eq!(batch.runs().count(), 1);
    assert!(batch.len() > 150, "{}", batch.len());

    let mut renderer = SoftwareRenderer::new([308, 184]);
    renderer.draw(&batch);
    let picture = concat!(env!("CARGO_TARGET_TMPDIR"), "/dialogue.png");
    std::fs::write(picture, art::png(&renderer.pixels())).unwrap();
}
