//! What a layout tells of its glyphs.

use std::ops::Range;

use super::graphemes::Counter;
use super::layout::{Layout, Line};
use crate::font::placed::Placed;

/// One glyph of a [`Layout`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlacedGlyph {
    /// In a shaped font, the id in the font file. Otherwise, an index among the font's glyphs. For
    /// an inline sprite it means nothing.
    pub id: u32,
    /// The bytes of the text that it came from. A ligature has several characters, and a character
    /// may have several glyphs. An ellipsis has none.
    pub cluster: Range<usize>,
    /// Its origin on the baseline, from the top-left corner of the layout.
    pub position: [f32; 2],
    /// How many graphemes are read before it, spaces and line ends among them.
    pub index: usize,
    /// The [flags](crate::Span::flags) of its span.
    pub flags: u32,
}

impl Layout {
    /// The glyphs and inline sprites, line by line and from left to right.
    pub fn glyphs(&self) -> impl Iterator<Item = PlacedGlyph> {
        let all = self.lines.iter().flat_map(|line| {
            self.glyphs[line.glyphs.clone()].iter().map(move |glyph| (line, glyph))
        });
        let mut describe = self.describer();
        all.filter(|(_, glyph)| glyph.id < Placed::TAB)
            .map(move |(line, glyph)| describe(line, glyph))
    }

    /// One more than the last [`PlacedGlyph::index`]: a typewriter that has come this far is done.
    pub fn grapheme_count(&self) -> usize {
        let shown = Counter::default().index_at(&self.text, self.shown_text().len());
        shown + usize::from(self.is_cut())
    }

    /// The text up to the end of the last line.
    pub(super) fn shown_text(&self) -> &str {
        &self.text[..self.lines[self.lines.len() - 1].bytes.end]
    }

    /// A function that describes glyphs. It is quickest with each near the last.
    pub(crate) fn describer(&self) -> impl FnMut(&Line, &Placed) -> PlacedGlyph {
        let mut counter = Counter::default();
        #[inline(always)]
        move |line, glyph| self.describe(line, glyph, &mut counter)
    }

    #[inline(always)]
    fn describe(&self, line: &Line, glyph: &Placed, counter: &mut Counter) -> PlacedGlyph {
        let start = glyph.bytes().start;
        let span = self.spans.partition_point(|(bytes, _)| bytes.end <= start);
        PlacedGlyph {
            id: glyph.id & Placed::ID_IN_FILE,
            cluster: glyph.bytes(),
            position: [
                (line.x + glyph.x + glyph.offset[0]) * self.scale,
                (self.baseline_of(line) + glyph.offset[1]) * self.scale,
            ],
            index: counter.index_at(&self.text, start),
            flags: self.spans.get(span).map_or(0, |(_, span)| span.flags),
        }
    }
}
