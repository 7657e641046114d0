//! How an image divides into cells.

/// The `grid`, `margin` and `spacing` of a `[sprite]` section.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cells {
    pub(super) size: [u32; 2],
    pub(super) margin: u32,
    pub(super) spacing: u32,
}

impl Cells {
    /// Cells with nothing between or around them.
    pub(super) fn tight(size: [u32; 2]) -> Self {
        Self { size, margin: 0, spacing: 0 }
    }

    /// How many whole cells lie across and down an image.
    pub(super) fn counts(self, image: [u32; 2]) -> [u32; 2] {
        [0, 1].map(|axis| {
            let room = (image[axis] + self.spacing).saturating_sub(self.margin);
            room.checked_div(self.size[axis] + self.spacing).unwrap_or(0)
        })
    }

    /// Whether an image holds more than one cell.
    pub(super) fn divide(self, image: [u32; 2]) -> bool {
        let [columns, rows] = self.counts(image);
        columns * rows > 1
    }
}
