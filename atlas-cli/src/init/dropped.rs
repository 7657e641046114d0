//! Counts the ink that a grid would lose.

use atlas_build::Bitmap;

use super::cells::Cells;

/// The pixels of ink that lie in no cell.
pub(super) fn outside(cells: Cells, bitmap: &Bitmap, key: Option<[u8; 4]>) -> usize {
    let counts = cells.counts(bitmap.size());
    count(bitmap, key, |axis, position| {
        let (step, size) = (cells.step(axis), cells.size[axis]);
        let inner = position.checked_sub(cells.margin);
        inner.is_some_and(|inner| inner / step < counts[axis] && inner % step < size)
    })
}

/// Those that lie past the last cell and its gutter. A map's margin and spacing may hold rules or
/// copies of the tiles' edges, which are meant to go.
pub(super) fn beyond(cells: Cells, bitmap: &Bitmap, key: Option<[u8; 4]>) -> usize {
    let counts = cells.counts(bitmap.size());
    count(bitmap, key, |axis, position| {
        position < 2 * cells.margin + counts[axis] * cells.step(axis)
    })
}

/// `is_kept` takes an axis and a position on it. The colour `key` is no ink.
fn count(bitmap: &Bitmap, key: Option<[u8; 4]>, is_kept: impl Fn(usize, u32) -> bool) -> usize {
    let [width, height] = bitmap.size();
    let points = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
    let lost = points.filter(|&[x, y]| !is_kept(0, x) || !is_kept(1, y));
    lost.map(|point| bitmap.pixel(point))
        .filter(|&pixel| pixel[3] > 0 && Some(pixel) != key)
        .count()
}
