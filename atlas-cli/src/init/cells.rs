//! How an image divides into cells.

use atlas_build::Survey;

/// The `grid`, `margin`, `spacing` and `partial_cells` of a `[sprite]` section.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cells {
    pub(super) size: [u32; 2],
    pub(super) margin: u32,
    pub(super) spacing: u32,
    pub(super) keeps_partial: bool,
}

impl Cells {
    /// Whole cells with nothing between or around them.
    pub(super) fn tight(size: [u32; 2]) -> Self {
        Self { size, margin: 0, spacing: 0, keeps_partial: false }
    }

    /// How many cells lie across and down an image.
    pub(super) fn counts(self, image: [u32; 2]) -> [u32; 2] {
        Survey::cell_counts(image, self.size, self.margin, self.spacing, self.keeps_partial)
    }

    /// From one cell to the next.
    pub(super) fn step(self, axis: usize) -> u32 {
        self.size[axis] + self.spacing
    }

    /// Whether an image holds more than one cell.
    pub(super) fn divide(self, image: [u32; 2]) -> bool {
        let [columns, rows] = self.counts(image);
        columns * rows > 1
    }
}
