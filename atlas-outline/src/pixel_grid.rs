//! Recognises a pixel font by its outlines.

use std::ops::RangeInclusive;

use skrifa::ScalerFont;

use crate::path::Path;
use crate::typeface::Typeface;

/// In pixels to the em. On a finer grid, any square design would pass for pixels.
const GRIDS: RangeInclusive<u8> = 4..=48;
/// How many letters and digits are looked at.
const SAMPLE: usize = 62;

impl Typeface {
    /// The sizes at whose multiples a pixel font is crisp. Other fonts have none.
    pub fn pixel_grids(&self) -> Vec<f32> {
        if self.is_bitmap {
            let sizes = self.strikes().iter().map(|strike| f32::from(strike.ppem()));
            return sizes.filter(|&size| size > 0.0).collect();
        }
        Vec::from_iter(self.outline_grid())
    }

    /// The pixels to the em of the coarsest grid that the outlines lie on, if there is one.
    fn outline_grid(&self) -> Option<f32> {
        let scaler = ScalerFont::unhinted(self.font.clone(), None);
        let letters = self.characters().filter(|character| character.is_alphanumeric());
        let paths =
            letters.take(SAMPLE).filter_map(|letter| Path::of(&scaler, self.glyph(letter)?));
        let sample: Vec<_> =
            paths.filter(|path| !path.commands.is_empty()).map(|path| path.corners()).collect();
        let square: Vec<&Vec<f32>> = sample.iter().flatten().collect();

        // Either the em is a whole number of pixels, or a pixel is a whole number of units.
        let em = self.units_per_em();
        let units = square.iter().copied().flatten().map(|length| length.abs().round() as u32);
        let exact = em / units.fold(0, greatest_common_divisor) as f32;
        let is_coarse = |grid: &f32| (1.0..=f32::from(*GRIDS.end())).contains(grid);
        let fits = |grid: &f32| {
            let fitting = square.iter().filter(|corners| lie_on(corners, em / grid)).count();
            // A font that was drawn by hand may have a stray point in a glyph or two.
            fitting > 0 && fitting * 10 >= sample.len() * 9
        };
        GRIDS
            .map(f32::from)
            .chain([exact].into_iter().filter(is_coarse))
            .filter(fits)
            .reduce(f32::min)
    }
}

/// Whether they are multiples of `pixel`, but for being rounded to whole units.
fn lie_on(coordinates: &[f32], pixel: f32) -> bool {
    let tolerance = (pixel / 20.0).min(1.0);
    coordinates.iter().all(|length| (length - (length / pixel).round() * pixel).abs() < tolerance)
}

fn greatest_common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
