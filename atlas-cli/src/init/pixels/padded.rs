//! Cells at the top left of a sheet that was padded until its sides were powers of two.
//!
//! The sheet's size then says nothing of theirs. Seams and likeness give the step to within a pixel
//! or two. The room around the ink settles it, and is all that tells the height of a single row.

use super::ink::{Ink, Line};
use super::score::{self, Score};
use super::seams::{Division, SMALLEST_CELL, mean};

/// Bounds the work, since nearly every step suits sparse ink.
const MOST_STEPS: usize = 12;

/// A division, and how the ink lies in its cells.
#[derive(Clone, Copy)]
struct Fit {
    division: Division,
    /// The empty lines that every cell has before its ink, and after it.
    room: [usize; 2],
    /// How far the ink is from the middle of a cell, on average, as a share of the cell.
    skew: f32,
}

/// The columns and the rows.
pub(super) struct Layout([Fit; 2]);

/// The layouts that leave a part of the sheet unused.
pub(super) fn layouts(ink: &Ink) -> Vec<Layout> {
    if !ink.size.iter().all(|side| side.is_power_of_two()) {
        return Vec::new();
    }
    let [across, down] = &ink.lines;
    let [columns, rows] = [across, down].map(|lines| steps(lines));
    let mut layouts = Vec::new();
    for &column in &columns {
        layouts.extend(rows.iter().chain(&single(down, column)).map(|&row| Layout([column, row])));
    }
    for &row in &rows {
        layouts.extend(single(across, row).into_iter().map(|column| Layout([column, row])));
    }
    layouts.retain(|layout| layout.divisions().map(|axis| axis.length()) != ink.size);
    layouts
}

impl Layout {
    pub(super) fn divisions(&self) -> [Division; 2] {
        self.0.map(|fit| fit.division)
    }

    pub(super) fn score(&self, ink: &Ink) -> Score {
        let ([columns, rows], divisions) = (self.0, self.divisions());
        let evidence = mean(score::evidence_by_axis(ink, divisions).into_iter());
        // Frames that were cropped together have the same room on all four sides.
        let even = if [columns.room, rows.room] == [[columns.room[0]; 2]; 2] { 0.2 } else { 0.0 };
        // Seams give both sides of a sheet's cells. A strip's other side is a guess.
        let known = match divisions {
            [columns, rows] if columns.count.min(rows.count) > 1 => 0.15,
            [columns, rows] if columns.cell == rows.cell => 0.2,
            _ => 0.05,
        };
        let off_center = (2.0 * columns.skew).min(0.2);
        // Among so many steps, some have fair seams by chance.
        let crossed = 0.5 * (1.0 - score::seam(divisions[0]).min(score::seam(divisions[1])));
        let prior = score::cells_prior(divisions) + even + known - off_center - crossed;
        Score { total: evidence + prior, evidence }
    }
}

/// The likeliest ways to divide the ink of `lines` into several cells.
fn steps(lines: &[Line]) -> Vec<Fit> {
    let Some([_, end]) = extent(lines) else { return Vec::new() };
    let mut rated: Vec<(f32, Division)> = (SMALLEST_CELL..end)
        .map(|cell| Division { count: end.div_ceil(cell), ..Division::whole(cell) })
        .filter(|division| division.length() <= lines.len())
        .filter(|division| division.is_filled(lines))
        .map(|division| division.measure(lines))
        .filter(|&division| score::seam(division) > 0.5)
        .map(|division| (promise(division, &lines[..end]), division))
        .collect();
    rated.sort_by(|a, b| b.0.total_cmp(&a.0));
    rated.iter().take(MOST_STEPS).map(|&(_, division)| Fit::new(division, lines)).collect()
}

/// A quick rating: seams that show, amounts of ink that repeat, and many cells.
fn promise(division: Division, lines: &[Line]) -> f32 {
    let pairs = || lines.iter().zip(&lines[division.cell..]);
    let shared = mean(pairs().map(|(line, next)| line.ink.min(next.ink) as f32));
    let either = mean(pairs().map(|(line, next)| line.ink.max(next.ink) as f32));
    score::seam(division) + shared / either + 0.05 * (division.count as f32).log2()
}

/// One cell around all the ink of `lines`: with the ink in its middle, with the room that the other
/// axis has, or square.
fn single(lines: &[Line], other: Fit) -> Vec<Fit> {
    let Some([start, end]) = extent(lines) else { return Vec::new() };
    let mut cells = vec![end + start, end + other.room[1], other.division.cell];
    cells.retain(|cell| (end..=lines.len()).contains(cell));
    cells.sort_unstable();
    cells.dedup();
    cells.into_iter().map(|cell| Fit::new(Division::whole(cell), lines)).collect()
}

/// Where the ink starts and ends.
fn extent(lines: &[Line]) -> Option<[usize; 2]> {
    let is_visible = |line: &Line| line.is_visible;
    Some([lines.iter().position(is_visible)?, lines.iter().rposition(is_visible)? + 1])
}

impl Fit {
    fn new(division: Division, lines: &[Line]) -> Self {
        let extents = lines.chunks(division.cell).filter_map(extent);
        let rooms: Vec<_> = extents.map(|[start, end]| [start, division.cell - end]).collect();
        let room = [0, 1].map(|side| rooms.iter().map(|room| room[side]).min().unwrap_or(0));
        let skew = mean(rooms.iter().map(|[before, after]| before.abs_diff(*after) as f32));
        Self { division, room, skew: skew / division.cell as f32 }
    }
}
