//! Rectangles and sides. The origin is the top-left corner, and y grows downwards.

use atlas_format::Orientation;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rect<T> {
    pub(crate) x: T,
    pub(crate) y: T,
    pub(crate) width: T,
    pub(crate) height: T,
}

impl<T: Copy> Rect<T> {
    pub(crate) fn to_array(self) -> [T; 4] {
        [self.x, self.y, self.width, self.height]
    }
}

impl<T> From<[T; 4]> for Rect<T> {
    fn from([x, y, width, height]: [T; 4]) -> Self {
        Self { x, y, width, height }
    }
}

/// One value for each side of a rectangle.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub(crate) struct Sides<T> {
    pub(crate) left: T,
    pub(crate) top: T,
    pub(crate) right: T,
    pub(crate) bottom: T,
}

impl<T: Copy> Sides<T> {
    pub(crate) const fn all(value: T) -> Self {
        Self { left: value, top: value, right: value, bottom: value }
    }

    pub(crate) fn to_array(self) -> [T; 4] {
        [self.left, self.top, self.right, self.bottom]
    }
}

impl Sides<bool> {
    /// The sides after `orientation` has been applied to their rectangle.
    pub(crate) fn oriented(self, orientation: Orientation) -> Self {
        orientation.sides(self.to_array()).into()
    }
}

impl<T> From<[T; 4]> for Sides<T> {
    fn from([left, top, right, bottom]: [T; 4]) -> Self {
        Self { left, top, right, bottom }
    }
}

/// Equal cells in rows and columns.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Lattice {
    pub(crate) cell: [u32; 2],
    pub(crate) margin: u32,
    pub(crate) spacing: u32,
}

impl Lattice {
    /// How many whole cells lie across and down an image of `size`.
    pub(crate) fn counts(self, size: [u32; 2]) -> [u32; 2] {
        [0, 1].map(|axis| {
            (size[axis] + self.spacing).saturating_sub(self.margin)
                / (self.cell[axis] + self.spacing)
        })
    }

    /// The size that makes whole the cells within which an image ends. They are counted as in LDtk,
    /// so that tile ids match: the margin runs all round.
    pub(crate) fn with_partial_cells(self, size: [u32; 2]) -> [u32; 2] {
        [0, 1].map(|axis| {
            let inner = size[axis].saturating_sub(2 * self.margin);
            self.margin + inner.next_multiple_of(self.cell[axis] + self.spacing)
        })
    }

    /// The top-left corner of each, row by row.
    pub(crate) fn corners(self, size: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
        let [columns, rows] = self.counts(size);
        let start =
            move |index, axis: usize| self.margin + index * (self.cell[axis] + self.spacing);
        (0..rows)
            .flat_map(move |row| (0..columns).map(move |column| [start(column, 0), start(row, 1)]))
    }
}
