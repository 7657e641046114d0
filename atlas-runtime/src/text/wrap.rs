//! Finds where a paragraph breaks into lines, greedily: each line takes as many words as fit.

use crate::font::placed::Placed;

/// Sums of advances differ in their last bits, and text must fit the width that it measures.
pub(super) const TOLERANCE: f32 = 1.0 / 64.0;

/// Adds to `breaks` the index of the glyph that starts each line after the first. `glyphs` are
/// those of the paragraph `text[start..end]`, in its order.
pub(super) fn find_breaks(
    text: &str,
    [start, end]: [usize; 2],
    glyphs: &[Placed],
    width: f32,
    tab: f32,
    breaks: &mut Vec<usize>,
) {
    let mut chances = opportunities(&text[start..end]).map(|offset| start + offset).peekable();
    let (mut line_start, mut last_chance, mut last_cluster, mut pen) = (0, 0, 0, 0.0);
    for (index, glyph) in glyphs.iter().enumerate() {
        while let Some(chance) = chances.next_if(|&chance| chance <= glyph.bytes().start) {
            last_chance = if chance == glyph.bytes().start { index } else { last_chance };
        }
        if index > 0
            && glyph.cluster != glyphs[index - 1].cluster
            && (glyph.advance != 0.0
                || glyphs.get(index + 1).is_some_and(|next| next.cluster == glyph.cluster))
        {
            last_cluster = index;
        }
        pen += glyph.advance_at(pen, tab);
        // Spaces hang beyond the end. A word that is too long for any line breaks where it must.
        while pen > width + TOLERANCE
            && !hangs(text, glyph)
            && last_chance.max(last_cluster) > line_start
        {
            line_start = if last_chance > line_start { last_chance } else { last_cluster };
            breaks.push(line_start);
            pen = glyphs[line_start..=index]
                .iter()
                .fold(0.0, |pen, glyph| pen + glyph.advance_at(pen, tab));
        }
    }
}

/// Whether a line that starts at `offset` of `text` was broken there by force. Scripts that are
/// written without spaces have no words to split.
pub(super) fn splits_a_word(text: &str, offset: usize) -> bool {
    let has_words = |it: char| {
        !it.is_whitespace()
            && !matches!(it, '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{2e80}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}' | '\u{20000}'..)
    };
    let (before, after) = text.split_at(offset);
    before.ends_with(has_words)
        && after.starts_with(has_words)
        && opportunities(text).all(|it| it != offset)
}

/// Takes away the room of the spaces that end a line.
pub(super) fn hang_spaces(text: &str, line: &mut [Placed], right_to_left: bool) {
    for space in line.iter_mut().rev().take_while(|glyph| hangs(text, glyph)) {
        *space = Placed { id: Placed::BLANK, advance: 0.0, level: right_to_left.into(), ..*space };
    }
}

/// Whether a glyph takes no room at the end of a wrapped line.
pub(super) fn hangs(text: &str, glyph: &Placed) -> bool {
    text[glyph.bytes()].starts_with([' ', '\t', '\u{3000}'])
}

/// The offsets before which a line may break.
#[cfg(feature = "line-breaking")]
fn opportunities(paragraph: &str) -> impl Iterator<Item = usize> {
    // A soft hyphen would have to be drawn.
    unicode_linebreak::linebreaks(paragraph)
        .map(|(offset, _)| offset)
        .filter(|&offset| !paragraph[..offset].ends_with('\u{ad}'))
}

/// The offsets before which a line may break.
#[cfg(not(feature = "line-breaking"))]
fn opportunities(paragraph: &str) -> impl Iterator<Item = usize> {
    let pairs = paragraph.chars().zip(paragraph.char_indices().skip(1));
    pairs.filter_map(|(before, (offset, after))| {
        let after_space = matches!(before, ' ' | '\t' | '\u{200b}' | '\u{3000}') && after != ' ';
        (after_space || (before == '-' && after.is_alphabetic())).then_some(offset)
    })
}
