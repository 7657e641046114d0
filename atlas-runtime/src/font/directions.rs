//! Which way each character of a paragraph runs, by the Unicode Bidirectional Algorithm.

use std::ops::Range;

use super::placed::{Paragraph, ends_paragraph};

/// A paragraph and its directions. They belong to the whole, whatever fonts its parts have.
pub(crate) struct Directions {
    /// Without the line end.
    pub(crate) bytes: Range<usize>,
    /// By byte. Empty if everything runs from left to right.
    levels: Vec<u8>,
    right_to_left: bool,
}

impl Directions {
    /// The paragraph at `start`, as fonts that are not shaped set it.
    pub(crate) fn left_to_right(text: &str, start: usize) -> Self {
        let end = text[start..].find(ends_paragraph).map_or(text.len(), |length| start + length);
        Self { bytes: start..end, levels: Vec::new(), right_to_left: false }
    }

    /// The paragraph at `start`, as its characters decide. That takes the feature `shaping`.
    pub(crate) fn resolve(text: &str, start: usize) -> Self {
        let plain = Self::left_to_right(text, start);
        // Nothing before Hebrew runs from right to left, and the algorithm allocates.
        #[cfg(feature = "shaping")]
        if text[plain.bytes.clone()].contains(|character| character >= '\u{590}') {
            let bidi = unicode_bidi::ParagraphBidiInfo::new(&text[plain.bytes.clone()], None);
            let levels = bidi.levels.into_iter().map(|level| level.number()).collect();
            return Self { levels, right_to_left: bidi.paragraph_level.is_rtl(), ..plain };
        }
        plain
    }

    /// The level at an offset of the whole text.
    pub(crate) fn level_at(&self, offset: usize) -> u8 {
        self.levels.get(offset - self.bytes.start).copied().unwrap_or(0)
    }

    pub(crate) fn paragraph(&self) -> Paragraph {
        Paragraph { end: self.bytes.end, needs_placing: true, right_to_left: self.right_to_left }
    }
}
