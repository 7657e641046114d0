//! What a font makes of a paragraph.

use std::ops::Range;

/// One glyph of a line. Lengths are pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placed {
    pub(crate) id: u32,
    /// The bytes of the text that it came from.
    pub(crate) cluster: [u32; 2],
    /// The pen, from the left end of the line.
    pub(crate) x: f32,
    /// With the kerning to the next glyph.
    pub(crate) advance: f32,
    pub(crate) offset: [f32; 2],
    /// Its bidirectional level, which is odd where text runs from right to left.
    pub(crate) level: u8,
}

impl Placed {
    /// The id of what takes room and has no picture.
    pub(crate) const BLANK: u32 = u32::MAX;
    /// The id of a tab, whose advance depends on where it stands.
    pub(crate) const TAB: u32 = u32::MAX - 1;
    /// The id of an inline sprite.
    pub(crate) const SPRITE: u32 = u32::MAX - 2;

    /// The bits of an id that do not say which file a shaped glyph comes from.
    pub(crate) const ID_IN_FILE: u32 = (1 << 24) - 1;

    pub(crate) fn bytes(&self) -> Range<usize> {
        self.cluster[0] as usize..self.cluster[1] as usize
    }

    /// Whether it stands for text that was cut, and so comes from no bytes.
    pub(crate) fn is_ellipsis(&self) -> bool {
        self.cluster[0] == self.cluster[1]
    }

    pub(crate) fn is_right_to_left(&self) -> bool {
        self.level % 2 == 1
    }

    /// How far it moves a pen that stands at `pen`, with tab stops `tab` apart.
    pub(crate) fn advance_at(&self, pen: f32, tab: f32) -> f32 {
        match self.id {
            Self::TAB if tab > 0.0 => ((pen / tab + 1e-3).floor() + 1.0) * tab - pen,
            _ => self.advance,
        }
    }
}

/// What setting a paragraph found out.
pub(crate) struct Paragraph {
    /// Where its line end starts, or the text ends.
    pub(crate) end: usize,
    /// Whether the glyphs' `x` is still to be worked out, as it is with tabs.
    pub(crate) needs_placing: bool,
    pub(crate) right_to_left: bool,
}

pub(super) fn ends_paragraph(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}')
}
