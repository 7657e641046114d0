//! Rectangles of whole pixels.

/// A rectangle of whole pixels or texels, counted from the top-left corner of an image. It
/// includes its left and top sides, and excludes the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PixelRect {
    /// The first column.
    pub left: u32,
    /// The first row.
    pub top: u32,
    /// The column after the last.
    pub right: u32,
    /// The row after the last.
    pub bottom: u32,
}

impl PixelRect {
    /// A rectangle from its top-left corner and its size.
    pub const fn new([left, top]: [u32; 2], [width, height]: [u32; 2]) -> Self {
        Self { left, top, right: left.saturating_add(width), bottom: top.saturating_add(height) }
    }

    /// The width and height.
    pub const fn size(self) -> [u32; 2] {
        [self.right.saturating_sub(self.left), self.bottom.saturating_sub(self.top)]
    }

    /// The number of pixels.
    pub const fn area(self) -> u64 {
        let [width, height] = self.size();
        width as u64 * height as u64
    }

    /// `[x, y, width, height]`.
    pub const fn to_array(self) -> [u32; 4] {
        let [width, height] = self.size();
        [self.left, self.top, width, height]
    }

    /// The smallest rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The pixels that both hold, which may be none.
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let right = self.right.min(other.right).max(left);
        Self { left, top, right, bottom: self.bottom.min(other.bottom).max(top) }
    }

    /// Each pixel, row by row.
    pub fn pixels(self) -> impl Iterator<Item = [u32; 2]> {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| [x, y]))
    }
}
