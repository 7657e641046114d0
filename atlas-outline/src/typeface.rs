//! One font file, at one place on its variation axes.

use std::ops::RangeInclusive;

use skrifa::font::{Blob, Variation};
use skrifa::{Font, GlyphId, GlyphSourceOrder, ScalerFont, Tag};

const REGULAR_WEIGHT: Variation = Variation { tag: Tag::new(b"wght"), value: 400.0 };

/// A font, with no size yet. Lengths are in ems. Cloning it is cheap.
#[derive(Clone)]
pub struct Typeface {
    pub(crate) font: Font,
    /// Whether it has bitmaps in place of outlines.
    pub(crate) is_bitmap: bool,
}

impl Typeface {
    /// The first font of a file, or `None` if there is none with glyphs and a character map. Axes
    /// that are not among `axes` are those of its regular style.
    pub fn new(file: impl Into<Blob>, axes: &[(String, f32)]) -> Option<Self> {
        let font = Font::new(file.into(), 0)?;
        let wanted = axes.iter().map(|(tag, value)| Variation::from((&**tag, *value)));
        let font =
            font.instance_builder().variations(regular(&font).into_iter().chain(wanted)).build();
        let has_glyphs = ScalerFont::unhinted(font.clone(), None).outline_source().is_some()
            || !font.bitmap_strikes_with(GlyphSourceOrder::ALL).is_empty();
        if !has_glyphs || font.units_per_em() == 0 || !font.charmap().has_unicode() {
            return None;
        }
        let typeface = Self { font, is_bitmap: false };
        Some(Self { is_bitmap: typeface.has_only_strikes(), ..typeface })
    }

    /// The tag and the range of each variation axis.
    pub fn axes(&self) -> Vec<(String, RangeInclusive<f32>)> {
        self.font
            .axes()
            .iter()
            .map(|axis| (axis.tag().to_string(), axis.min_value()..=axis.max_value()))
            .collect()
    }

    /// The id of a character's own glyph.
    pub fn glyph(&self, character: char) -> Option<u32> {
        self.font.charmap().map_unicode(character).map(GlyphId::to_u32).filter(|&id| id != 0)
    }

    /// Every character that has a glyph. Some may come twice.
    pub fn characters(&self) -> impl Iterator<Item = char> {
        let charmap = self.font.charmap();
        // A symbol font lists U+F048 for `H`, and answers to both.
        let unlisted = ('\0'..='ÿ').filter(move |&character| {
            charmap.unicode_is_symbol() && self.glyph(character).is_some()
        });
        let listed = charmap.unicodes().take(char::MAX as usize).filter(|(_, id)| id.to_u32() != 0);
        unlisted.chain(listed.filter_map(|(code, _)| char::from_u32(code)))
    }

    /// How far a glyph moves the pen when it stands alone.
    pub fn advance(&self, glyph: u32) -> f32 {
        self.font.glyph_metrics().h_advance(glyph.into()) / self.units_per_em()
    }

    /// The distance from the top of a line to its baseline, and that between baselines, in whole
    /// pixels at `size`. As in a browser, half of the line gap lies above.
    pub fn line(&self, size: f32) -> [f32; 2] {
        let line = self.font.metrics().scaled_f32(size).h_line();
        let parts = line.map_or([size, size / 4.0, 0.0], |line| {
            [line.ascender, line.descender, line.line_gap.max(0.0)]
        });
        let [ascent, descent, gap] = parts.map(|length| length.abs().round());
        [ascent + (gap / 2.0).floor(), (ascent + descent + gap).max(1.0)]
    }

    /// How many of the font's own units make an em.
    pub fn units_per_em(&self) -> f32 {
        self.font.units_per_em().into()
    }
}

/// The instance named Regular, or else the regular weight. A file's own default is often its thinnest.
fn regular(font: &Font) -> Vec<Variation> {
    for instance in font.named_instances().iter() {
        let name = font.names().get(instance.subfamily_name()).and_then(|it| it.english_or_first());
        if name.is_some_and(|name| name.name().chars().eq("Regular".chars())) {
            return instance.variations().collect();
        }
    }
    // Some old fonts count their weights from 0 to 2.
    let weights = font.axes().get_by_tag(REGULAR_WEIGHT.tag);
    let weights =
        weights.filter(|it| (it.min_value()..=it.max_value()).contains(&REGULAR_WEIGHT.value));
    Vec::from_iter(weights.map(|_| REGULAR_WEIGHT))
}
