//! An image without its transparent margin.
//!
//! The loops here index by hand. Build scripts run unoptimised, where comparing slices is still
//! fast and an iterator costs several calls a pixel.

use atlas_format::Bitmap;
use serde::{Deserialize, Serialize};

use super::geometry::Sides;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Picture {
    /// The size before trimming.
    pub(crate) size: [u32; 2],
    /// Where `ink` lay before trimming.
    pub(crate) offset: [u32; 2],
    /// What is left. Its transparent pixels are all zero, so that what looks equal is equal.
    pub(crate) ink: Bitmap,
    /// Whether there is transparency beyond each side of `ink`.
    pub(crate) clear_sides: Sides<bool>,
}

impl Picture {
    pub(crate) fn trim(bitmap: Bitmap) -> Self {
        let size = bitmap.size();
        let Some(Sides { left, top, right, bottom }) = visible_bounds(&bitmap) else {
            return Self { size, ..Self::default() };
        };
        let clear_sides = Sides::from([left > 0, top > 0, right < size[0], bottom < size[1]]);
        let mut ink = if clear_sides != Sides::all(false) {
            bitmap.crop([left, top, right - left, bottom - top])
        } else {
            bitmap
        };
        zero_transparent(ink.pixels_mut());
        Self { size, offset: [left, top], ink, clear_sides }
    }

    /// A glyph fades out on every side, however tightly its generator cut it.
    pub(crate) fn glyph(bitmap: Bitmap) -> Self {
        Self { clear_sides: Sides::all(true), ..Self::trim(bitmap) }
    }

    /// The image with its margin again.
    pub(crate) fn untrimmed(&self) -> Bitmap {
        let [width, height] = self.ink.size();
        let mut whole = Bitmap::new(self.size);
        whole.copy_from(&self.ink, [0, 0, width, height], self.offset);
        whole
    }

    /// The same, with no copy if it has no margin.
    pub(crate) fn into_untrimmed(self) -> Bitmap {
        if self.ink.size() == self.size { self.ink } else { self.untrimmed() }
    }

    /// The part of `size` whose top-left corner is at `corner`. Beyond the picture it is transparent.
    pub(crate) fn part(&self, corner: [i64; 2], size: [u32; 2]) -> Self {
        let [(left, right, x), (top, bottom, y)] = [0, 1].map(|axis| {
            let start = corner[axis] - i64::from(self.offset[axis]);
            let inside = |position: i64| position.clamp(0, self.ink.size()[axis].into()) as u32;
            (inside(start), inside(start + i64::from(size[axis])), (-start).max(0) as u32)
        });
        Self::trim(self.ink.crop([left, top, right - left, bottom - top])).within(size, [x, y])
    }

    /// This picture, lying at `offset` in a transparent image of `size`.
    pub(crate) fn within(self, size: [u32; 2], offset: [u32; 2]) -> Self {
        if self.is_empty() {
            return Self { size, ..self };
        }
        let [left, top] = [0, 1].map(|axis| offset[axis] + self.offset[axis]);
        let [width, height] = self.ink.size();
        let clear_sides =
            Sides::from([left > 0, top > 0, left + width < size[0], top + height < size[1]]);
        Self { size, offset: [left, top], clear_sides, ink: self.ink }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.ink.rgba().is_empty()
    }
}

/// The left, top, right and bottom of the pixels that are not transparent.
fn visible_bounds(bitmap: &Bitmap) -> Option<Sides<u32>> {
    let [width, height] = bitmap.size().map(|side| side as usize);
    let (mut left, mut top, mut right, mut bottom) = (width, height, 0, 0);
    let mut clear_row: &[u8] = &[];
    for (y, row) in bitmap.rgba().chunks_exact(width.max(1) * 4).enumerate() {
        if row == clear_row {
            continue;
        }
        let mut first = 0;
        while first < width && row[first * 4 + 3] == 0 {
            first += 1;
        }
        if first == width {
            clear_row = row;
            continue;
        }
        let mut end = width;
        while end > right && row[end * 4 - 1] == 0 {
            end -= 1;
        }
        (left, top, right, bottom) = (left.min(first), top.min(y), end, y + 1);
    }
    if left >= right {
        return None;
    }
    Some(Sides::from([left as u32, top as u32, right as u32, bottom as u32]))
}

fn zero_transparent(pixels: &mut [[u8; 4]]) {
    let (mut index, count) = (0, pixels.len());
    while index < count {
        if pixels[index][3] == 0 {
            pixels[index] = [0, 0, 0, 0];
        }
        index += 1;
    }
}
