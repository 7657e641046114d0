//! Letters as a reader counts them: the extended grapheme clusters of Unicode's annex 29.

use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

/// Whether a grapheme starts at `offset`, which lies between two characters of one line.
#[inline]
pub(super) fn is_boundary(text: &str, offset: usize) -> bool {
    let is_simple = offset > 0 && ends_simple_letter(text, offset - 1);
    // The cursor fails only when it is given less than the whole text.
    is_simple || GraphemeCursor::new(offset, text.len(), true).is_boundary(text, 0).unwrap_or(true)
}

/// Whether the byte at `index` and the next are both ASCII, and so no grapheme unless a CR LF.
#[inline(always)]
fn ends_simple_letter(text: &str, index: usize) -> bool {
    matches!(text.as_bytes().get(index..index + 2), Some(&[first @ ..128, ..128]) if first != b'\r')
}

/// The first boundary after `offset`, or else the end.
pub(super) fn next(text: &str, offset: usize) -> usize {
    let mut cursor = GraphemeCursor::new(text.floor_char_boundary(offset), text.len(), true);
    cursor.next_boundary(text, 0).ok().flatten().unwrap_or(text.len())
}

/// The last boundary before `offset`, or else the start.
pub(super) fn previous(text: &str, offset: usize) -> usize {
    let mut cursor = GraphemeCursor::new(text.ceil_char_boundary(offset), text.len(), true);
    cursor.prev_boundary(text, 0).ok().flatten().unwrap_or(0)
}

/// Numbers graphemes. It steps from the last one asked for, in either direction, so going through
/// a text's glyphs needs no table.
#[derive(Default)]
pub(super) struct Counter {
    start: usize,
    index: usize,
}

impl Counter {
    /// How many graphemes end at or before `offset`.
    #[inline]
    pub(super) fn index_at(&mut self, text: &str, offset: usize) -> usize {
        while self.start < offset && ends_simple_letter(text, self.start) {
            self.start += 1;
            self.index += 1;
        }
        if self.start == offset { self.index } else { self.seek(text, offset) }
    }

    fn seek(&mut self, text: &str, offset: usize) -> usize {
        while self.start > offset {
            self.start = previous(text, self.start);
            self.index -= 1;
        }
        for grapheme in text[self.start..].graphemes(true) {
            if self.start + grapheme.len() > offset {
                break;
            }
            self.start += grapheme.len();
            self.index += 1;
        }
        self.index
    }
}
