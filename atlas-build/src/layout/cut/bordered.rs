//! A picture with its gutter, and what a rectangle of it takes to store.
//!
//! Every test compares whole stretches of a row, which is fast even unoptimised.

use atlas_format::Bitmap;

use crate::model::geometry::Sides;
use crate::model::picture::Picture;

/// The first column and row of a rectangle, and its last column and row.
pub(super) type Lines = [usize; 4];

pub(super) struct Bordered {
    pub(super) bitmap: Bitmap,
    pub(super) size: [usize; 2],
}

impl Bordered {
    pub(super) fn new(Picture { ink, clear_sides: clear, .. }: &Picture) -> Self {
        let [width, height] = ink.size();
        let mut bitmap = Bitmap::new([width + 2, height + 2]);
        bitmap.copy_from(ink, [0, 0, width, height], [1, 1]);
        for (is_clear, edge, gutter) in [(clear.left, 0, 0), (clear.right, width - 1, width + 1)] {
            if !is_clear {
                bitmap.copy_from(ink, [edge, 0, 1, height], [gutter, 1]);
            }
        }
        for (is_clear, edge, gutter) in [(clear.top, 1, 0), (clear.bottom, height, height + 1)] {
            if !is_clear {
                let row = bitmap.crop([0, edge, width + 2, 1]);
                bitmap.copy_from(&row, [0, 0, width + 2, 1], [0, gutter]);
            }
        }
        Self { bitmap, size: [width as usize + 2, height as usize + 2] }
    }

    pub(super) fn has_equal_columns(&self, [left, top, right, bottom]: Lines) -> bool {
        self.repeats([left, top], [right - left, bottom - top + 1], 1)
    }

    pub(super) fn has_equal_rows(&self, [left, top, right, bottom]: Lines) -> bool {
        self.repeats([left, top], [right - left + 1, bottom - top], self.size[0])
    }

    pub(super) fn is_clear(&self, lines @ [left, top, right, _]: Lines) -> bool {
        self.bitmap.rgba()[(top * self.size[0] + left) * 4 + 3] == 0
            && self.has_equal_columns([left, top, right, top])
            && self.has_equal_rows(lines)
    }

    /// Whether each pixel of a rectangle equals the one that lies `step` pixels further on.
    fn repeats(&self, [left, top]: [usize; 2], [width, height]: [usize; 2], step: usize) -> bool {
        let (rgba, stride, length) = (self.bitmap.rgba(), self.size[0] * 4, width * 4);
        let mut start = top * stride + left * 4;
        let end = if width == 0 { start } else { start + height * stride };
        while start < end {
            let other = start + step * 4;
            if rgba[start..start + length] != rgba[other..other + length] {
                return false;
            }
            start += stride;
        }
        true
    }

    /// A rectangle that is not transparent, with at most one transparent line on each side.
    pub(super) fn tighten(&self, [mut left, mut top, mut right, mut bottom]: Lines) -> Lines {
        while self.is_clear([left, top, right, top + 1]) {
            top += 1;
        }
        while self.is_clear([left, bottom - 1, right, bottom]) {
            bottom -= 1;
        }
        while self.is_clear([left, top, left + 1, bottom]) {
            left += 1;
        }
        while self.is_clear([right - 1, top, right, bottom]) {
            right -= 1;
        }
        [left, top, right, bottom]
    }

    /// The size of a rectangle once its runs are collapsed.
    pub(super) fn stored_size(&self, lines @ [left, top, right, bottom]: Lines) -> [usize; 2] {
        [
            if self.has_equal_columns(lines) { 1 } else { right - left + 1 },
            if self.has_equal_rows(lines) { 1 } else { bottom - top + 1 },
        ]
    }

    /// Those texels. Its clear sides are its own outermost lines.
    pub(super) fn stored(&self, lines @ [left, top, right, bottom]: Lines) -> Picture {
        let [width, height] = self.stored_size(lines);
        let ink = self.bitmap.crop([left, top, width, height].map(|length| length as u32));
        let clear_sides = Sides {
            left: self.is_clear([left, top, left, bottom]),
            top: self.is_clear([left, top, right, top]),
            right: self.is_clear([right, top, right, bottom]),
            bottom: self.is_clear([left, bottom, right, bottom]),
        };
        Picture { size: ink.size(), offset: [0, 0], ink, clear_sides }
    }
}
