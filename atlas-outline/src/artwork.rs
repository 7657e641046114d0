//! What a glyph is drawn from: layers of colour, an outline or a bitmap, whichever it has first.

use atlas_format::GlyphStyle;
use skrifa::font::glyph::color::ColorVersion;
use skrifa::raw::TableProvider;
use skrifa::{GlyphId, ScalerFont};

use crate::path::Path;
use crate::strike;
use crate::typeface::Typeface;

/// The index in a palette that stands for the colour of the text.
const TEXT_COLOR: u16 = 0xffff;

/// Why a glyph cannot be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undrawable {
    /// The font is damaged.
    Corrupt,
    /// It is only in this colour format, which is not read.
    Format(&'static str),
    /// It has only layers of colour, and is to be a distance field.
    FieldOfColors,
}

/// A part of a glyph, in one colour.
pub(crate) struct Shape {
    pub(crate) path: Path,
    pub(crate) color: [u8; 4],
}

impl Typeface {
    /// The shapes of a glyph from the bottom up, at the size of `scaler`.
    pub(crate) fn shapes(
        &self,
        scaler: &ScalerFont,
        glyph: u32,
        style: GlyphStyle,
    ) -> Result<Vec<Shape>, Undrawable> {
        let has_layers =
            self.font.color_glyphs().get_with_version(glyph.into(), ColorVersion::V0).is_some();
        if has_layers && style.field.is_none() {
            return self.layers(scaler, glyph.into(), style.color).ok_or(Undrawable::Corrupt);
        }
        if scaler.outline_source().is_some() && !self.is_bitmap {
            let path = Path::of(scaler, glyph).ok_or(Undrawable::Corrupt)?;
            if !path.commands.is_empty() {
                return Ok(vec![Shape { path, color: style.color }]);
            }
        }
        if let Some(bitmap) = self.bitmap(glyph, style.size) {
            let em = scaler.ppem().unwrap_or(style.size);
            let paths = strike::paths(&bitmap, em).ok_or(Undrawable::Corrupt)?;
            let [red, green, blue, alpha] = style.color;
            let shape = |(opacity, path)| {
                let alpha = (u32::from(alpha) * u32::from(opacity) / 255) as u8;
                Shape { path, color: [red, green, blue, alpha] }
            };
            return Ok(paths.into_iter().map(shape).collect());
        }
        if has_layers {
            return Err(Undrawable::FieldOfColors);
        }
        self.color_format(glyph).map_or(Ok(Vec::new()), |format| Err(Undrawable::Format(format)))
    }

    /// The characters that have colours in any format, with their glyphs.
    pub fn colored_characters(&self) -> impl Iterator<Item = (char, u32)> {
        let has_colors = !self.font.color_glyphs().is_empty()
            || !self.font.bitmap_strikes().is_empty()
            || self.font.tables().svg().is_ok();
        let characters = has_colors.then(|| self.characters()).into_iter().flatten();
        characters
            .filter_map(|character| Some((character, self.glyph(character)?)))
            .filter(|&(_, glyph)| self.color_format(glyph).is_some())
    }

    fn color_format(&self, glyph: u32) -> Option<&'static str> {
        let glyph = GlyphId::new(glyph);
        if let Some(layered) = self.font.color_glyphs().get(glyph) {
            let is_plain = layered.version() == ColorVersion::V0;
            Some(if is_plain { "COLR version 0" } else { "COLR version 1" })
        } else if self.font.tables().svg().is_ok_and(|svg| svg.glyph_data(glyph).is_some()) {
            Some("SVG")
        } else {
            let bitmap = self.font.bitmap_strikes().select_bitmap(glyph, None);
            bitmap.map(|_| "colour bitmaps (CBDT or sbix)")
        }
    }

    /// Those of `COLR` version 0, in the first palette.
    fn layers(&self, scaler: &ScalerFont, glyph: GlyphId, text: [u8; 4]) -> Option<Vec<Shape>> {
        let (table, palette) = (self.font.tables().colr().ok()?, self.font.palettes().get(0));
        let shape = |layer: usize| {
            let (glyph, entry) = table.v0_layer(layer)?;
            let color = if entry == TEXT_COLOR {
                text
            } else {
                let color = palette?.colors().get(usize::from(entry))?;
                [color.red, color.green, color.blue, color.alpha]
            };
            Some(Shape { path: Path::of(scaler, glyph.to_u32())?, color })
        };
        let mut shapes: Vec<Shape> =
            table.v0_base_glyph(glyph)?.map(shape).collect::<Option<_>>()?;
        shapes.retain(|shape| !shape.path.commands.is_empty());
        Some(shapes)
    }
}
