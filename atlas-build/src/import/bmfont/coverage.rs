//! Works out which channel of a page holds the shape of a glyph.

use atlas_format::Bitmap;

use super::descriptor::{Char, Descriptor};
use crate::settings::FieldKind;

/// Where a page keeps its coverage. The descriptor's channel flags are too often wrong to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Coverage {
    Alpha,
    /// Alpha is the same everywhere.
    Brightness,
}

impl Coverage {
    pub(super) fn of(page: &Bitmap) -> Self {
        let pixels = page.pixels();
        let uniform = |alpha| pixels.iter().all(|pixel| pixel[3] == alpha);
        if uniform(255) || uniform(0) { Self::Brightness } else { Self::Alpha }
    }

    /// Turns a glyph's part of the page into ordinary pixels.
    pub(super) fn apply(self, font: &Descriptor, glyph: &Char, bitmap: &mut Bitmap) {
        let channel = [4, 2, 1, 8].iter().position(|&bit| font.packed && glyph.channels == bit);
        let value = |pixel: [u8; 4]| match (channel, self) {
            (Some(channel), _) => pixel[channel],
            (None, Self::Alpha) => pixel[3],
            (None, Self::Brightness) => pixel[0].max(pixel[1]).max(pixel[2]),
        };
        // Without an outline, BMFont writes plain coverage whatever a channel is said to hold.
        let is_encoded = font.encoded_outline && font.outlined;
        if font.field.is_none() && channel.is_none() && self == Self::Alpha && !is_encoded {
            return;
        }
        for pixel in bitmap.pixels_mut() {
            let value = value(*pixel);
            *pixel = match (font.field, is_encoded, value.checked_sub(128)) {
                (Some(FieldKind::Msdf), _, _) => [pixel[0], pixel[1], pixel[2], 255],
                (Some(FieldKind::Sdf), _, _) => [value, value, value, 255],
                (None, false, _) => [255, 255, 255, value],
                (None, true, None) => [0, 0, 0, value * 2],
                (None, true, Some(fill)) => [fill * 2 + 1, fill * 2 + 1, fill * 2 + 1, 255],
            };
        }
        if font.field.is_some() && is_inside_out(bitmap) {
            for pixel in bitmap.pixels_mut() {
                *pixel = [!pixel[0], !pixel[1], !pixel[2], 255];
            }
        }
    }

    /// Whether the page is in colour with no alpha, which nothing but a distance field makes sense of.
    pub(super) fn is_unexplained(self, font: &Descriptor, page: &Bitmap) -> bool {
        /// Lossy formats leave grey this far from grey.
        const TINGE: u8 = 32;
        let is_colored = |&[red, green, blue, _]: &[u8; 4]| {
            red.abs_diff(green) > TINGE || green.abs_diff(blue) > TINGE
        };
        self == Self::Brightness
            && font.field.is_none()
            && !font.packed
            && page.pixels().iter().any(is_colored)
    }
}

/// The rim of a glyph's rectangle is outside the glyph, where a field is dark. msdfgen makes it
/// bright for contours that wind the other way, which may differ from glyph to glyph.
fn is_inside_out(field: &Bitmap) -> bool {
    /// Well above the 128 of an outline, which the rim of a glyph without padding follows.
    const BRIGHT: u64 = 176;
    let [width, height] = field.size();
    if width.min(height) < 3 {
        return false;
    }
    let rows = (0..width).flat_map(|x| [[x, 0], [x, height - 1]]);
    let columns = (0..height).flat_map(|y| [[0, y], [width - 1, y]]);
    let median = |point| {
        let [red, green, blue, _] = field.pixel(point);
        u64::from(red.min(green).max(red.max(green).min(blue)))
    };
    rows.chain(columns).map(median).sum::<u64>() > BRIGHT * 2 * u64::from(width + height)
}
