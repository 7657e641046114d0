//! Ends the last line of a text that goes on.

use super::style::TextStyle;
use super::{graphemes, wrap};
use crate::font::placed::Placed;

/// Puts an ellipsis after the line `glyphs[first..]`, which is in the order of the text and ends
/// at the offset `end`. Letters and spaces give way to it. Returns the offset of the cut.
#[cold]
pub(super) fn append(
    text: &str,
    mut end: usize,
    style: &TextStyle,
    right_to_left: bool,
    glyphs: &mut Vec<Placed>,
    first: usize,
) -> usize {
    let (face, line_end) = (style.font.face(), glyphs.len());
    let dots = match (style.font.has('…'), style.font.has('.')) {
        (true, _) => "…",
        (false, true) => "...",
        (false, false) => "",
    };
    face.set(dots, 0, style.letter_spacing, glyphs);
    let needed: f32 = glyphs[line_end..].iter().map(|dot| dot.advance).sum();
    let room = style.width.unwrap_or(f32::INFINITY) - needed;

    let kept = first + fitting(text, &glyphs[first..line_end], room, face.space * style.tab_size);
    if let Some(dropped) = glyphs.drain(kept..line_end).next() {
        end = dropped.bytes().start;
    }
    for dot in &mut glyphs[kept..] {
        (dot.cluster, dot.level) = ([end as u32; 2], right_to_left.into());
    }
    end
}

/// The most glyphs that fit `room`, and end with a whole grapheme that is no space.
fn fitting(text: &str, glyphs: &[Placed], room: f32, tab: f32) -> usize {
    let (mut pen, mut count) = (0.0, 0);
    for (index, glyph) in glyphs.iter().enumerate() {
        pen += glyph.advance_at(pen, tab);
        if pen > room + wrap::TOLERANCE {
            break;
        }
        let ends_cluster = glyphs.get(index + 1).is_none_or(|next| next.cluster != glyph.cluster);
        if ends_cluster
            && !wrap::hangs(text, glyph)
            && graphemes::is_boundary(text, glyph.bytes().end)
        {
            count = index + 1;
        }
    }
    count
}
