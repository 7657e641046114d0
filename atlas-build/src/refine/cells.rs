//! Where the cells of a grid lie in an image.

use crate::model::assets::Sprite;
use crate::model::geometry::Lattice;
use crate::model::label::Label;
use crate::model::picture::Picture;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits;
use crate::settings::{Cells, GridRule, Pattern};

/// The number of columns, and the cells row by row. There is at least one.
pub(super) fn cut(
    Sprite { label, picture, source_pixel, .. }: &Sprite,
    grid: GridRule,
    pattern: &Pattern,
) -> Result<(u32, Vec<Picture>), Diagnostic> {
    let lengths =
        if let Cells::Size([width, height]) = grid.cells { [width, height] } else { [0; 2] };
    if lengths
        .iter()
        .chain([&grid.margin, &grid.spacing])
        .any(|&it| (it as f32 * source_pixel).fract() != 0.0)
    {
        let message = format!("the cells of `{}` do not end on whole texels", label.name);
        return Err(pattern.place.error(message, "").with_help("give it a whole `density`"));
    }
    let (lattice, size) = lattice(label, picture.size, grid.enlarged(*source_pixel), pattern)?;
    let cells =
        lattice.corners(size).map(|corner| picture.part(corner.map(i64::from), lattice.cell));
    Ok((lattice.counts(size)[0], cells.collect()))
}

/// How many cells [`cut`] would make of an image of `size`.
pub(super) fn count(label: &Label, size: [u32; 2], grid: GridRule, pattern: &Pattern) -> usize {
    lattice(label, size, grid, pattern)
        .map_or(0, |(lattice, size)| limits::area(lattice.counts(size)) as usize)
}

/// The lattice of an image of `size`, and the size of what it covers.
fn lattice(
    label: &Label,
    size: [u32; 2],
    grid: GridRule,
    pattern: &Pattern,
) -> Result<(Lattice, [u32; 2]), Diagnostic> {
    let GridRule { margin, spacing, .. } = grid;
    let [width, height] = size;
    let error = |problem: &str, help: &str| {
        let message = format!("{problem} `{}`", label.name);
        pattern.place.error(message, format!("it is {width}x{height}")).with_help(help)
    };
    let cell = cell_size(grid, size).ok_or_else(|| {
        let help = "give the size of a cell as `grid = [width, height]`, or narrow the pattern";
        match grid.cells {
            Cells::Frames(count) => error(&format!("{count} equal frames do not fill"), help),
            _ => error("square cells do not fill", help),
        }
    })?;
    let far_margin = if matches!(grid.cells, Cells::Size(_)) { 0 } else { margin };
    let (lattice, mut size) =
        (Lattice { cell, margin, spacing }, size.map(|side| side - far_margin));
    if grid.keeps_partial && lattice.counts(size) != [0, 0] {
        size = lattice.with_partial_cells(size);
    }
    let counts = lattice.counts(size);
    if counts.contains(&0) {
        let help = "`grid` is the width and height of one cell, in pixels";
        return Err(error("no cell of this grid fits into", help));
    }
    limits::check_count(limits::area(counts) as usize, "cells")
        .map_err(|error| error.in_file(&label.file))?;
    Ok((lattice, size))
}

/// `None` if a strip's cells would not fill it, because they would then drift from its frames.
fn cell_size(grid: GridRule, size: [u32; 2]) -> Option<[u32; 2]> {
    let GridRule { cells, margin, spacing, .. } = grid;
    let [width, height] = size.map(|side| side.saturating_sub(2 * margin));
    let (cell, length) = match cells {
        Cells::Size(cell) => return Some(cell),
        Cells::Square => ([width.min(height); 2], width.max(height) + spacing),
        Cells::Frames(count) if (width + spacing).is_multiple_of(count) => {
            ([((width + spacing) / count).checked_sub(spacing)?, height], width + spacing)
        }
        Cells::Frames(_) => return None,
    };
    (!cell.contains(&0) && length.is_multiple_of(cell[0] + spacing)).then_some(cell)
}
