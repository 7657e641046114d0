//! Where one image lies in the atlas, and how to get the original back.

use serde::{Deserialize, Serialize};

use crate::bitmap::Bitmap;

/// One of the eight ways to lay an image down: mirror it, then swap its axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Orientation {
    /// Left and right change places.
    pub flip_x: bool,
    /// Top and bottom change places.
    pub flip_y: bool,
    /// After the flips, rows become columns.
    pub transpose: bool,
}

impl Orientation {
    /// Unchanged.
    pub const UPRIGHT: Self = Self::from_bits(0);
    /// A quarter turn to the right.
    pub const CLOCKWISE: Self = Self { flip_x: false, flip_y: true, transpose: true };
    /// A quarter turn to the left.
    pub const COUNTER_CLOCKWISE: Self = Self { flip_x: true, flip_y: false, transpose: true };

    /// All eight, starting with [`Self::UPRIGHT`].
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self::from_bits)
    }

    const fn from_bits(bits: u8) -> Self {
        Self { flip_x: bits & 1 != 0, flip_y: bits & 2 != 0, transpose: bits & 4 != 0 }
    }

    /// Its index among [all](Self::all).
    pub const fn bits(self) -> u8 {
        self.flip_x as u8 | (self.flip_y as u8) << 1 | (self.transpose as u8) << 2
    }

    /// This orientation followed by `next`.
    pub fn then(self, next: Self) -> Self {
        let [flip_x, flip_y] = self.axes([next.flip_x, next.flip_y]);
        Self {
            flip_x: self.flip_x != flip_x,
            flip_y: self.flip_y != flip_y,
            transpose: self.transpose != next.transpose,
        }
    }

    /// The orientation that undoes this one.
    pub fn inverse(self) -> Self {
        let [flip_x, flip_y] = self.axes([self.flip_x, self.flip_y]);
        Self { flip_x, flip_y, transpose: self.transpose }
    }

    /// What becomes of a value for each axis, such as a size.
    pub const fn axes<T: Copy>(self, [x, y]: [T; 2]) -> [T; 2] {
        if self.transpose { [y, x] } else { [x, y] }
    }

    /// What becomes of a value for each side: left, top, right and bottom.
    pub const fn sides<T: Copy>(self, [left, top, right, bottom]: [T; 4]) -> [T; 4] {
        let (left, right) = if self.flip_x { (right, left) } else { (left, right) };
        let (top, bottom) = if self.flip_y { (bottom, top) } else { (top, bottom) };
        if self.transpose { [top, left, bottom, right] } else { [left, top, right, bottom] }
    }

    /// What becomes of an image.
    pub fn apply(self, bitmap: &Bitmap) -> Bitmap {
        if self == Self::UPRIGHT {
            return bitmap.clone();
        }
        let (mut row_start, [along, down]) = self.walk(bitmap);
        let mut result = Bitmap::new(self.axes(bitmap.size()));
        let row_length = result.size()[0].max(1) as usize;
        let source = bitmap.pixels();
        for row in result.pixels_mut().chunks_exact_mut(row_length) {
            // Build scripts run unoptimised, where an iterator costs several calls a pixel.
            let (mut from, mut to) = (row_start, 0);
            while to < row_length {
                row[to] = source[from as usize];
                from += along;
                to += 1;
            }
            row_start += down;
        }
        result
    }

    /// Whether [applying](Self::apply) this to `bitmap` gives `other`. It stops at the first difference.
    pub fn turns_into(self, bitmap: &Bitmap, other: &Bitmap) -> bool {
        let (start, [along, down]) = self.walk(bitmap);
        let source = bitmap.pixels();
        let row_agrees = |(y, row): (isize, &[[u8; 4]])| {
            let (mut from, mut to) = (start + y * down, 0);
            while to < row.len()
                && u32::from_ne_bytes(row[to]) == u32::from_ne_bytes(source[from as usize])
            {
                from += along;
                to += 1;
            }
            to == row.len()
        };
        let rows = other.pixels().chunks_exact(other.size()[0].max(1) as usize);
        self.axes(bitmap.size()) == other.size() && (0..).zip(rows).all(row_agrees)
    }

    /// The index in `bitmap` of the result's first pixel, and the steps to its next column and row.
    fn walk(self, bitmap: &Bitmap) -> (isize, [isize; 2]) {
        let [width, height] = bitmap.size().map(|side| side as isize);
        let (left, step_x) = if self.flip_x { (width - 1, -1) } else { (0, 1) };
        let (top, step_y) = if self.flip_y { (height - 1, -width) } else { (0, width) };
        (top * width + left, self.axes([step_x, step_y]))
    }
}

/// How texels become pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Sampling {
    /// A blend of the four nearest texels.
    #[default]
    Linear,
    /// The nearest texel.
    Nearest,
    /// The median of red, green and blue is a distance from an outline. Alpha is always 255, so
    /// that premultiplying leaves the data whole.
    DistanceField {
        /// The distance from value 0 to value 255, in quarter texels.
        range: u8,
    },
}

/// Where one sprite or glyph lies in the atlas. All lengths are texels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Region {
    /// Index into [`Tables::pages`](crate::Tables::pages).
    pub page: u16,
    /// `[x, y, width, height]` in the page, without the gutter. Empty if nothing is visible.
    pub rect: [u16; 4],
    /// Turns the trimmed image into what `rect` holds.
    pub orientation: Orientation,
    /// For the left, top, right and bottom of the upright image: whether the gutter there is
    /// transparent. If not, it repeats the image's edge.
    pub clear_sides: [bool; 4],
    /// The top-left corner of the trimmed image within the untrimmed one.
    pub offset: [u16; 2],
    /// The size of the untrimmed image.
    pub size: [u16; 2],
    /// The point that is drawn at the given position, from the untrimmed top-left corner.
    pub pivot: [f32; 2],
    /// The texels in a unit of the world.
    pub density: f32,
    /// How the region is sampled.
    pub sampling: Sampling,
    /// Whether each pixel is the average of all texels that it covers.
    pub smooth: bool,
    /// Whether it is stored as its sprite's [pieces](crate::Sprite::pieces). It is then upright, and
    /// `rect` has only the size of the trimmed image.
    pub is_cut: bool,
    /// Whether its settings allow that. Unlike `is_cut`, this does not depend on other sprites.
    pub may_be_cut: bool,
}

impl Region {
    /// Regions have one stored size, so that a `const fn` can index them in the blob.
    pub(crate) const BYTES: usize = 33;

    /// The region that shows this one's image under `orientation`. The pivot stays.
    #[must_use]
    pub fn oriented(self, orientation: Orientation) -> Self {
        let (Self { offset: [left, top], size, .. }, [width, height]) = (self, self.trimmed_size());
        let [left, top, ..] =
            orientation.sides([left, top, size[0] - left - width, size[1] - top - height]);
        Self {
            orientation: orientation.inverse().then(self.orientation),
            clear_sides: orientation.sides(self.clear_sides),
            offset: [left, top],
            size: orientation.axes(size),
            ..self
        }
    }

    /// The upright size of the trimmed image.
    pub const fn trimmed_size(&self) -> [u16; 2] {
        self.orientation.axes([self.rect[2], self.rect[3]])
    }

    /// The trimmed, upright image, given the pixels of its page.
    pub fn extract_trimmed(&self, page: &Bitmap) -> Bitmap {
        self.orientation.inverse().apply(&page.crop(self.rect.map(u32::from)))
    }

    /// The untrimmed, upright image, given the pixels of its page.
    pub fn extract(&self, page: &Bitmap) -> Bitmap {
        let trimmed = self.extract_trimmed(page);
        let [width, height] = trimmed.size();
        let mut whole = Bitmap::new(self.size.map(u32::from));
        whole.copy_from(&trimmed, [0, 0, width, height], self.offset.map(u32::from));
        whole
    }

    pub(crate) const fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        const fn short(bytes: &[u8], at: usize) -> u16 {
            u16::from_le_bytes([bytes[at], bytes[at + 1]])
        }
        const fn float(bytes: &[u8], at: usize) -> f32 {
            f32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
        }
        let [low, flags, sampling, range, .., high] = *bytes;
        Self {
            page: u16::from_le_bytes([low, high]),
            orientation: Orientation::from_bits(flags),
            clear_sides: [flags & 16 != 0, flags & 32 != 0, flags & 64 != 0, flags & 128 != 0],
            smooth: flags & 8 != 0,
            is_cut: sampling & 128 != 0,
            may_be_cut: sampling & 64 != 0,
            sampling: match sampling & 63 {
                0 => Sampling::Linear,
                1 => Sampling::Nearest,
                _ => Sampling::DistanceField { range },
            },
            rect: [short(bytes, 4), short(bytes, 6), short(bytes, 8), short(bytes, 10)],
            offset: [short(bytes, 12), short(bytes, 14)],
            size: [short(bytes, 16), short(bytes, 18)],
            pivot: [float(bytes, 20), float(bytes, 24)],
            density: float(bytes, 28),
        }
    }
}

impl Default for Region {
    fn default() -> Self {
        Self { density: 1.0, ..Self::from_bytes(&[0; Self::BYTES]) }
    }
}

/// A region's bytes, in two parts because serde knows no array of over 32.
#[derive(Serialize, Deserialize)]
struct Stored([u8; 32], u8);

impl From<Stored> for Region {
    fn from(Stored(head, last): Stored) -> Self {
        let mut bytes = [last; Self::BYTES];
        bytes[..32].copy_from_slice(&head);
        Self::from_bytes(&bytes)
    }
}

impl From<Region> for Stored {
    fn from(region: Region) -> Self {
        let [left, top, right, bottom] = region.clear_sides.map(u8::from);
        let sides = left << 4 | top << 5 | right << 6 | bottom << 7;
        let flags = region.orientation.bits() | u8::from(region.smooth) << 3 | sides;
        let (sampling, range) = match region.sampling {
            Sampling::Linear => (0, 0),
            Sampling::Nearest => (1, 0),
            Sampling::DistanceField { range } => (2, range),
        };
        let Region { rect: [x, y, width, height], offset, size, pivot, .. } = region;
        let shorts = [x, y, width, height, offset[0], offset[1], size[0], size[1]];
        let (mut bytes, [low, high]) = ([0; 32], region.page.to_le_bytes());
        bytes[..4].copy_from_slice(&[
            low,
            flags,
            sampling | u8::from(region.may_be_cut) << 6 | u8::from(region.is_cut) << 7,
            range,
        ]);
        bytes[4..20].copy_from_slice(shorts.map(u16::to_le_bytes).as_flattened());
        bytes[20..32].copy_from_slice(
            [pivot[0], pivot[1], region.density].map(f32::to_le_bytes).as_flattened(),
        );
        Self(bytes, high)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbered() -> Bitmap {
        Bitmap::from_fn([3, 2], |[x, y]| [(y * 3 + x) as u8, 0, 0, 255])
    }

    #[test]
    fn clockwise_brings_the_left_column_to_the_top() {
        let turned = Orientation::CLOCKWISE.apply(&numbered());
        let numbers: Vec<u8> = turned.pixels().iter().map(|pixel| pixel[0]).collect();
        assert_eq!((turned.size(), numbers), ([2, 3], vec![3, 0, 4, 1, 5, 2]));
        assert_eq!(Orientation::CLOCKWISE.sides(['l', 't', 'r', 'b']), ['b', 'l', 't', 'r']);
    }

    #[test]
    fn composing_and_inverting_agree_with_the_pixels() {
        for first in Orientation::all() {
            let once = first.apply(&numbered());
            for other in Orientation::all() {
                assert_eq!(other.turns_into(&numbered(), &once), other == first);
            }
            assert_eq!(first.inverse().apply(&once), numbered());
            for second in Orientation::all() {
                assert_eq!(first.then(second).apply(&numbered()), second.apply(&once));
            }
        }
    }
}
