//! One font file, at one place on its variation axes.

use std::ops::RangeInclusive;

use skrifa::font::Blob;
use skrifa::{Font, GlyphId, ScalerFont};

/// A font, with no size yet. Lengths are in ems. Cloning it is cheap.
#[derive(Clone)]
pub struct Typeface(pub(crate) Font);

impl Typeface {
    /// The first font of a file, or `None` if there is none with outlines and a character map.
    pub fn new(file: impl Into<Blob>, axes: &[(String, f32)]) -> Option<Self> {
        let font = Font::new(file.into(), 0)?;
        let font = font
            .instance_builder()
            .variations(axes.iter().map(|(tag, value)| (&**tag, *value)))
            .build();
        let has_outlines = ScalerFont::unhinted(font.clone(), None).outline_source().is_some();
        (has_outlines && font.units_per_em() > 0 && font.charmap().has_unicode())
            .then_some(Self(font))
    }

    /// The tag and the range of each variation axis.
    pub fn axes(&self) -> Vec<(String, RangeInclusive<f32>)> {
        self.0
            .axes()
            .iter()
            .map(|axis| (axis.tag().to_string(), axis.min_value()..=axis.max_value()))
            .collect()
    }

    /// The id of a character's own glyph.
    pub fn glyph(&self, character: char) -> Option<u32> {
        self.0.charmap().map_unicode(character).map(GlyphId::to_u32).filter(|&id| id != 0)
    }

    /// Every character that has a glyph.
    pub fn characters(&self) -> impl Iterator<Item = char> {
        let mapped = self.0.charmap().unicodes().take(char::MAX as usize);
        mapped.filter(|(_, id)| id.to_u32() != 0).filter_map(|(code, _)| char::from_u32(code))
    }

    /// How far a glyph moves the pen when it stands alone.
    pub fn advance(&self, glyph: u32) -> f32 {
        self.0.glyph_metrics().h_advance(glyph.into()) / self.units_per_em()
    }

    /// The distance from the top of a line to its baseline, and that between baselines, in whole
    /// pixels at `size`. As in a browser, half of the line gap lies above.
    pub fn line(&self, size: f32) -> [f32; 2] {
        let line = self.0.metrics().scaled_f32(size).h_line();
        let parts = line.map_or([size, size / 4.0, 0.0], |line| {
            [line.ascender, line.descender, line.line_gap.max(0.0)]
        });
        let [ascent, descent, gap] = parts.map(|length| length.abs().round());
        [ascent + (gap / 2.0).floor(), (ascent + descent + gap).max(1.0)]
    }

    /// How many of the font's own units make an em.
    pub fn units_per_em(&self) -> f32 {
        self.0.units_per_em().into()
    }
}
