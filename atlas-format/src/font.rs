//! The table of a font. Lengths are pixels.

use serde::{Deserialize, Serialize};

/// A font of one size. A glyph's id is its index in `advances`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Font {
    /// The asset name.
    pub name: String,
    /// Pixels to the em.
    pub size: f32,
    /// The distance between baselines.
    pub line_height: f32,
    /// The distance from the top of a line to its baseline.
    pub base: f32,
    /// Glyph `id` is the region `first_region + id`. Its pivot is the pen, at the line's top.
    /// Each further one of `sets` has as many regions again.
    pub first_region: u32,
    /// The pictures that each glyph has.
    pub sets: GlyphSets,
    /// In ascending order. Character `i` is glyph `i`; later glyphs have no character.
    pub characters: Vec<char>,
    /// How far each glyph moves the pen.
    pub advances: Vec<f32>,
    /// In ascending order of `pair`.
    pub kerning: Vec<Kerning>,
    /// The glyphs that stand for several characters, in ascending order of those.
    pub ligatures: Vec<(String, u32)>,
    /// An accent, a letter before it, and the letter that both make, in ascending order. They lead to
    /// each of `characters` from its decomposed forms, but for Hangul, which follows a rule.
    pub compositions: Vec<[char; 3]>,
    /// The glyph for characters that the font lacks.
    pub fallback: Option<u32>,
    /// Present if the font is shaped at run time.
    pub shaping: Option<Shaping>,
}

/// Which pictures a font has of each glyph, beside the plain one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GlyphSets {
    /// Whether there is a [`Layer::Backing`].
    pub backing: bool,
    /// Whether each layer has a copy at [`Self::DENSITY`].
    pub dense: bool,
}

impl GlyphSets {
    /// The texels of a dense picture for each pixel of text.
    pub const DENSITY: f32 = 2.0;

    /// The layer and the density of each set, in the order of their regions.
    pub fn all(self) -> impl Iterator<Item = (Layer, f32)> {
        let densities = [1.0, Self::DENSITY].into_iter().take(1 + usize::from(self.dense));
        let layers = [Layer::Fill, Layer::Backing].into_iter().take(self.layers());
        densities.flat_map(move |density| layers.clone().map(move |layer| (layer, density)))
    }

    /// The place of one of [`Self::all`].
    #[inline]
    pub fn index(self, layer: Layer, density: f32) -> usize {
        layer as usize + if density > 1.0 { self.layers() } else { 0 }
    }

    #[inline]
    fn layers(self) -> usize {
        if self.backing { 2 } else { 1 }
    }
}

/// All backings of a text are drawn before its fills, so that no outline cuts into a neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layer {
    /// The letter itself.
    Fill,
    /// Its shadow and its outline.
    Backing,
}

/// A correction of the distance between two glyphs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kerning {
    /// The ids of the first and second glyph.
    pub pair: [u32; 2],
    /// What is added to the first one's advance.
    pub amount: f32,
}

/// What it takes to shape a font, and to draw the glyphs that were not baked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shaping {
    /// Indices into [`Blob::files`](crate::Blob::files): the font, and then its fallbacks.
    pub files: Vec<u32>,
    /// The tag and the value of each variation axis that is set.
    pub axes: Vec<(String, f32)>,
    /// How glyphs are drawn.
    pub style: GlyphStyle,
    /// Whether advances and offsets are rounded.
    pub whole_pixels: bool,
    /// For each of the font's glyphs: its index in `files`, and its id in that file.
    pub baked: Vec<[u32; 2]>,
    /// The first and last of each run of characters that any of `files` has.
    pub coverage: Vec<[char; 2]>,
}

/// How the glyphs of an outline font are drawn. Colours are RGBA.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GlyphStyle {
    /// Pixels to the em.
    pub size: f32,
    /// The fill.
    pub color: [u8; 4],
    /// A line around the fill.
    pub outline: Option<Outline>,
    /// A copy behind both.
    pub shadow: Option<Shadow>,
    /// If present, glyphs are distance fields, which have no colour, outline or shadow.
    pub field: Option<Field>,
}

/// How a distance field is made from an outline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    /// As in [`Sampling::DistanceField`](crate::Sampling::DistanceField).
    pub range: u8,
    /// Whether the channels differ, so that corners stay sharp.
    pub multichannel: bool,
}

/// A line around a glyph.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    /// How far it reaches out.
    pub width: f32,
    /// Its colour.
    pub color: [u8; 4],
}

/// A copy behind a glyph.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shadow {
    /// How far right and down it lies.
    pub offset: [f32; 2],
    /// Its colour.
    pub color: [u8; 4],
}

/// Whether a character steers text and has no picture, so that no font needs a glyph for it:
/// controls, the soft hyphen, joiners, direction marks, variation selectors and the byte-order mark.
pub const fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\0'..='\u{1f}'
            | '\u{7f}'..='\u{9f}'
            | '\u{ad}'
            | '\u{61c}'
            | '\u{200b}'..='\u{200f}'
            | '\u{2028}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
    )
}
