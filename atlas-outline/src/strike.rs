//! Fonts that have bitmaps in place of outlines. A *strike* holds the bitmaps of one size.
//!
//! Their pixels become squares, so that they take any size, outline or distance field.

use std::collections::BTreeMap;

use skrifa::font::glyph::bitmap::{BitmapGlyph, BitmapStrikes, Pixels};
use skrifa::{GlyphSource, GlyphSourceOrder, PathSink, ScalerFont};

use crate::path::Path;
use crate::typeface::Typeface;

/// How many characters are looked at.
const SAMPLE: usize = 256;

impl Typeface {
    /// Those without colour.
    pub(crate) fn strikes(&self) -> BitmapStrikes<'_> {
        self.font.bitmap_strikes_with(GlyphSourceOrder::new(&[GlyphSource::Ebdt]))
    }

    /// Many fonts have a few strikes beside their outlines, and those are drawn from the outlines.
    pub(crate) fn has_only_strikes(&self) -> bool {
        let scaler = ScalerFont::unhinted(self.font.clone(), None);
        let paths = self.characters().filter_map(|it| Path::of(&scaler, self.glyph(it)?));
        !self.strikes().is_empty() && paths.take(SAMPLE).all(|it| it.commands.is_empty())
    }

    /// What to add to the advance of a glyph at `size`, in ems. A bitmap has an advance of its own,
    /// of which the shaper knows nothing.
    pub fn extra_advance(&self, glyph: u32, size: f32) -> f32 {
        if self.is_bitmap
            && let Some(bitmap) = self.bitmap(glyph, size)
            && let Some(advance) = bitmap.h_advance()
        {
            return advance as f32 / f32::from(bitmap.ppem_x()) - self.advance(glyph);
        }
        0.0
    }

    /// From the largest strike that `size` is a multiple of, which stays crisp, or else a near one.
    pub(crate) fn bitmap(&self, glyph: u32, size: f32) -> Option<BitmapGlyph<'_>> {
        let strikes = self.strikes();
        let crisp = strikes.iter().filter(|strike| size % f32::from(strike.ppem()) == 0.0);
        crisp
            .filter_map(|strike| strike.get(glyph.into()))
            .max_by_key(BitmapGlyph::ppem)
            .or_else(|| strikes.select_bitmap(glyph.into(), Some(size)))
    }
}

/// By opacity, the pixels of a bitmap at `em` pixels to the em. `None` if it is in colour.
pub(crate) fn paths(bitmap: &BitmapGlyph<'_>, em: f32) -> Option<BTreeMap<u8, Path>> {
    let Pixels::Mask(mask) = bitmap.pixels() else { return None };
    let x =
        |column: i32| (bitmap.inner_x_bearing() + column) as f32 * em / f32::from(bitmap.ppem_x());
    let y = |row: i32| (bitmap.inner_y_bearing() - row) as f32 * em / f32::from(bitmap.ppem_y());
    let mut paths = BTreeMap::<u8, Path>::new();
    for (row, pixels) in (0..).zip(mask.rows()) {
        let mut end = 0;
        for run in Vec::from_iter(pixels.pixels()).chunk_by(u8::eq) {
            let start = end;
            end += run.len() as i32;
            if run[0] > 0 {
                let path = paths.entry(run[0]).or_default();
                path.move_to(x(start), y(row));
                path.line_to(x(end), y(row));
                path.line_to(x(end), y(row + 1));
                path.line_to(x(start), y(row + 1));
                path.close();
            }
        }
    }
    Some(paths)
}
