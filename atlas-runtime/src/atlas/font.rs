//! The handles of fonts and glyphs.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use atlas_format::{Orientation, Region};

use super::name::print_by_name;
use super::sprite::{Sprite, geometry};
use super::{Atlas, EmbeddedFont};
use crate::font::face::Face;
use crate::geometry::rect::Rect;

/// A font of one size in an atlas, such as `atlas::font::SCORE`.
///
/// ```
/// # use atlas_tests::manual::*;
/// # let mut batch = Batch::new();
/// let [width, _] = atlas::font::SPOT_DONE.measure("12");
/// batch.text(atlas::font::SPOT_DONE, "12", [400.0 - width / 2.0, 80.0]);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Font {
    atlas: Atlas,
    index: u32,
}

print_by_name!(Font);

impl Font {
    #[doc(hidden)]
    pub const fn __new(atlas: Atlas, index: u32) -> Self {
        Self { atlas, index }
    }

    /// Its own pixels to the em. A bitmap font that does not say has its line height.
    pub fn size(self) -> f32 {
        self.face().font.size
    }

    /// The distance between two baselines.
    pub const fn line_height(self) -> f32 {
        self.embedded().line_height
    }

    /// The distance from the top of a line to its baseline.
    pub const fn baseline(self) -> f32 {
        self.embedded().base
    }

    /// The glyph of a character, if the atlas holds one.
    pub const fn glyph(self, character: char) -> Option<Glyph> {
        let characters = self.embedded().characters;
        let (mut low, mut high) = (0, characters.len());
        while low < high {
            let middle = low.midpoint(high);
            if characters[middle] == character {
                return Some(Glyph::__new(self, middle as u32));
            } else if characters[middle] < character {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        None
    }

    /// Whether the font can draw a character. [`checked_text!`](crate::checked_text) asks this.
    pub const fn has(self, character: char) -> bool {
        let mut runs = self.embedded().coverage;
        while !runs.is_empty() {
            let (before, [[first, last], after @ ..]) = runs.split_at(runs.len() / 2) else {
                break;
            };
            if character >= *first && character <= *last {
                return true;
            }
            runs = if character < *first { before } else { after };
        }
        self.glyph(character).is_some()
    }

    /// The asset name.
    pub fn name(self) -> &'static str {
        &self.atlas.compiled_tables().faces[self.index as usize].font.name
    }

    const fn embedded(self) -> &'static EmbeddedFont {
        &self.atlas.0.fonts[self.index as usize]
    }

    #[inline]
    pub(crate) fn face(self) -> impl Deref<Target = Arc<Face>> {
        self.atlas.entry(move |tables| &tables.faces[self.index as usize])
    }
}

/// The picture of one character, such as `atlas::font::score::DIGIT_7`. Its pivot is the pen, at
/// the top of the line.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Glyph(Sprite);

impl Glyph {
    #[doc(hidden)]
    pub const fn __new(font: Font, id: u32) -> Self {
        Self(Sprite::__new(font.atlas, font.embedded().first_region + id))
    }

    geometry!();

    /// The glyph as a sprite, to draw it on its own, without the font's outline and shadow.
    pub const fn sprite(self) -> Sprite {
        self.0
    }

    /// The character that it stands for.
    pub fn character(self) -> char {
        let Sprite { atlas, index } = self.0;
        let fonts = atlas.0.fonts;
        let font = &fonts[fonts.partition_point(|font| font.first_region <= index) - 1];
        font.characters[(index - font.first_region) as usize]
    }

    const fn region(self) -> Region {
        self.0.atlas.region(self.0.index)
    }
}

impl fmt::Debug for Glyph {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Glyph({:?}, {:?})", self.0.name(), self.character())
    }
}
