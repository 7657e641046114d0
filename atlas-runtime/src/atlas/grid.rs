//! The handle of a sheet of equal cells.

use std::iter::Copied;
use std::ops::Deref;
use std::slice::Iter;

use super::Atlas;
use super::name::print_by_name;
use super::sprite::Sprite;

/// The cells of a sheet, row by row, such as `atlas::TILES_CAVE`. It is a slice of sprites.
///
/// ```
/// # use atlas_tests::manual::*;
/// # let mut batch = Batch::new();
/// batch.sprite(atlas::TILES_CAVE[7], [0.0, 0.0]);
/// batch.sprite(atlas::TILES_CAVE.at(3, 1), [16.0, 0.0]);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Grid {
    columns: u32,
    cells: &'static [Sprite],
}

print_by_name!(Grid);

impl Grid {
    #[doc(hidden)]
    pub const fn __new(columns: u32, cells: &'static [Sprite]) -> Self {
        Self { columns, cells }
    }

    #[doc(hidden)]
    pub const fn __cells<const N: usize>(atlas: Atlas, first: u32) -> [Sprite; N] {
        let (mut cells, mut cell) = ([Sprite { atlas, index: first }; N], 0);
        while cell < N {
            cells[cell].index = first + cell as u32;
            cell += 1;
        }
        cells
    }

    /// The number of cells in a row.
    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    /// The number of rows.
    pub const fn rows(self) -> usize {
        self.cells.len().div_ceil(self.columns())
    }

    /// The asset name.
    pub fn name(self) -> &'static str {
        let first = self.cells[0];
        let grids = &first.atlas.compiled_tables().grids;
        let grid = grids.iter().find(|grid| grid.cells[0] == first.index);
        &grid.expect("the macro took the cells from this table").name
    }

    /// As [`at`](Self::at), but `None` if there is no such cell.
    pub const fn cell(self, column: usize, row: usize) -> Option<Sprite> {
        let index = row.saturating_mul(self.columns()).saturating_add(column);
        if column < self.columns() && index < self.cells.len() {
            Some(self.cells[index])
        } else {
            None
        }
    }

    /// The cells of one row, or none if there is no such row.
    pub fn row(self, row: usize) -> &'static [Sprite] {
        self.cells.chunks(self.columns()).nth(row).unwrap_or_default()
    }

    /// The cell in a column and a row, which count from zero.
    ///
    /// # Panics
    /// If there is no such cell. In a constant, that is a compile error.
    pub const fn at(self, column: usize, row: usize) -> Sprite {
        self.cell(column, row).expect("the grid has no such cell")
    }
}

impl Deref for Grid {
    type Target = [Sprite];

    fn deref(&self) -> &[Sprite] {
        self.cells
    }
}

impl IntoIterator for Grid {
    type Item = Sprite;
    type IntoIter = Copied<Iter<'static, Sprite>>;

    fn into_iter(self) -> Self::IntoIter {
        self.cells.iter().copied()
    }
}
