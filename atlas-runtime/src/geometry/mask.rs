//! Collision masks: one bit for each pixel, solid or not.
//!
//! An image has a mask for each threshold and flip that it is tested with, made on first use. Two
//! masks are then compared 64 pixels at a time, by shifting one's words against the other's.

use std::fmt;
use std::sync::OnceLock;

use atlas_format::Bitmap;

use super::pixel_rect::PixelRect;

/// An image that can be hit-tested.
pub(crate) trait Masked: fmt::Debug + Sync {
    fn mask(&self, variant: Variant) -> &Mask;
}

/// An image that never changes, and its masks.
#[derive(Debug)]
pub(crate) struct Silhouette {
    pub(crate) pixels: Bitmap,
    pub(crate) masks: Masks,
}

impl Masked for Silhouette {
    #[inline(always)]
    fn mask(&self, variant: Variant) -> &Mask {
        self.masks.get(variant, || Mask::new(&self.pixels, variant))
    }
}

/// What makes one mask of an image differ from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Variant {
    /// The least alpha that is solid.
    pub(crate) threshold: u8,
    /// Whether the mask is mirrored along each axis.
    pub(crate) flipped: [bool; 2],
}

impl Variant {
    pub(crate) const PLAIN: Self = Self { threshold: 128, flipped: [false; 2] };
}

/// Stored in strips that are 64 pixels wide, each with one word a row, so that comparing two masks
/// runs down contiguous memory. An empty strip lies on either side.
#[derive(Debug)]
pub(crate) struct Mask {
    variant: Variant,
    pub(crate) size: [u32; 2],
    words: Vec<u64>,
    others: Masks,
}

/// The masks of one image that have been asked for: a list that grows without a lock.
#[derive(Debug, Default)]
pub(crate) struct Masks(OnceLock<Box<Mask>>);

impl Masks {
    #[inline(always)]
    pub(crate) fn get(&self, variant: Variant, make: impl Fn() -> Mask) -> &Mask {
        match self.0.get() {
            Some(first) if first.variant == variant => first,
            _ => self.find_or_make(variant, &make),
        }
    }

    #[cold]
    fn find_or_make(&self, variant: Variant, make: &dyn Fn() -> Mask) -> &Mask {
        let mut masks = self;
        loop {
            let mask = masks.0.get_or_init(|| Box::new(make()));
            if mask.variant == variant {
                return mask;
            }
            masks = &mask.others;
        }
    }

    /// Follows a change of one pixel.
    #[cfg(feature = "canvas")]
    pub(crate) fn update(&mut self, pixel: [u32; 2], alpha: u8) {
        if let Some(mask) = self.0.get_mut() {
            mask.set(pixel, alpha);
            mask.others.update(pixel, alpha);
        }
    }
}

impl Mask {
    pub(crate) fn new(pixels: &Bitmap, variant: Variant) -> Self {
        let size @ [width, height] = pixels.size();
        let words = vec![0; (width.div_ceil(64) as usize + 2) * height as usize];
        let mut mask = Self { variant, size, words, others: Masks::default() };
        for pixel in PixelRect::new([0, 0], size).pixels() {
            mask.set(pixel, pixels.pixel(pixel)[3]);
        }
        mask
    }

    fn set(&mut self, pixel: [u32; 2], alpha: u8) {
        let is_solid = alpha >= self.variant.threshold;
        let [x, y] = self.mirrored(pixel);
        let index = self.index(x, y);
        self.words[index] = self.words[index] & !(1 << (x % 64)) | u64::from(is_solid) << (x % 64);
    }

    /// From a pixel of the image to its place in the mask, or back.
    pub(crate) fn mirrored(&self, pixel: [u32; 2]) -> [u32; 2] {
        [0, 1].map(|axis| {
            if self.variant.flipped[axis] { self.size[axis] - 1 - pixel[axis] } else { pixel[axis] }
        })
    }

    #[inline]
    fn index(&self, x: u32, y: u32) -> usize {
        (x as usize / 64 + 1) * self.size[1] as usize + y as usize
    }

    #[inline]
    pub(crate) fn is_solid(&self, [x, y]: [u32; 2]) -> bool {
        x < self.size[0] && y < self.size[1] && self.words[self.index(x, y)] >> (x % 64) & 1 == 1
    }

    /// The first and the last column, and row, that are solid between those given, which lie in the mask.
    #[inline(always)]
    pub(crate) fn solid_bounds(
        &self,
        [[left, right], [top, bottom]]: [[i64; 2]; 2],
    ) -> Option<[[i64; 2]; 2]> {
        let [mut columns, mut rows] = [[right + 1, left], [bottom, top]];
        for strip in left >> 6..(right >> 6) + 1 {
            let start = strip * 64;
            let window =
                u64::MAX << (left - start).max(0) & u64::MAX >> (start + 63 - right).max(0);
            let words = self.strip(strip, top, (bottom - top + 1) as usize);
            let is_solid = |word: &u64| word & window != 0;
            let Some(first) = words.iter().position(is_solid) else { continue };
            let last = words.iter().rposition(is_solid).unwrap_or(first);
            let any = words[first..last + 1].iter().fold(0, |any, word| any | word) & window;
            columns[0] = columns[0].min(start + i64::from(any.trailing_zeros()));
            columns[1] = start + 63 - i64::from(any.leading_zeros());
            rows = [rows[0].min(top + first as i64), rows[1].max(top + last as i64)];
        }
        (columns[0] <= right).then_some([columns, rows])
    }

    #[cfg(feature = "canvas")]
    pub(crate) fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// A pixel of this mask that is solid in `other` too, when that lies at `shift` from this.
    #[inline]
    pub(crate) fn overlap(&self, other: &Self, shift: [i64; 2]) -> Option<[u32; 2]> {
        let shared = |axis: usize| {
            shift[axis].max(0)
                ..i64::from(self.size[axis]).min(shift[axis] + i64::from(other.size[axis]))
        };
        let (columns, rows) = (shared(0), shared(1));
        if columns.is_empty() || rows.is_empty() {
            return None;
        }
        let count = (rows.end - rows.start) as usize;
        for strip in columns.start >> 6..(columns.end + 63) >> 6 {
            let start = strip * 64 - shift[0];
            let (their_strip, offset) = (start >> 6, start & 63);
            let ours = self.strip(strip, rows.start, count);
            let low = other.strip(their_strip, rows.start - shift[1], count);
            let high = other.strip(their_strip + 1, rows.start - shift[1], count);
            // Shifting in two steps gives zero, and no overflow, when the offset is zero.
            let common =
                |row: usize| ours[row] & (low[row] >> offset | (high[row] << 1) << (63 - offset));
            // Without a branch, the usual answer of "none" takes several rows at a time.
            if (0..count).fold(0, |any, row| any | common(row)) != 0 {
                let row = (0..count).find(|&row| common(row) != 0)?;
                return Some([
                    strip as u32 * 64 + common(row).trailing_zeros(),
                    (rows.start as usize + row) as u32,
                ]);
            }
        }
        None
    }

    #[inline]
    fn strip(&self, strip: i64, first_row: i64, count: usize) -> &[u64] {
        &self.words[((strip + 1) * i64::from(self.size[1]) + first_row) as usize..][..count]
    }
}
