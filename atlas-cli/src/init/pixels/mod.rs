//! Guesses an image's cells from its pixels.
//!
//! Each even division of the width is paired with each of the height, and scored by three kinds of
//! evidence: seams that show, neighbours that resemble each other, and a plausible shape. No one
//! kind is enough, since a word has gaps, a fence repeats, and a button may be four squares long.

mod ink;
mod likeness;
mod seams;

use atlas_build::Bitmap;

use super::cells::Cells;
use ink::Ink;
use likeness::Likeness;
use seams::Division;

/// The score from which a guess stands by itself.
pub(super) const CONVINCING: f32 = 1.0;
/// The score from which a guess stands if something else speaks for it too.
pub(super) const PLAUSIBLE: f32 = 0.5;
const MOST_CELLS: usize = 1 << 14;

#[derive(Clone, Copy, Debug)]
pub(super) struct Guess {
    pub(super) cells: Cells,
    pub(super) score: f32,
    /// The part of the score that the pixels give, whatever the cells' shape and number.
    evidence: f32,
}

/// Every guess that is at least [`PLAUSIBLE`].
pub(super) fn guesses(bitmap: &Bitmap) -> Vec<Guess> {
    let ink = Ink::new(bitmap);
    let [across, down] = ink.lines.each_ref().map(|lines| seams::divisions(lines));
    let mut guesses = Vec::new();
    for &columns in &across {
        for &rows in down.iter().filter(|rows| rows.spacing == columns.spacing) {
            if (2..=MOST_CELLS).contains(&(columns.count * rows.count)) {
                guesses.extend(frames(&ink, [columns, rows]));
                guesses.extend(tiles([columns, rows]));
            }
        }
    }
    guesses.retain(|guess| guess.score >= PLAUSIBLE);
    guesses
}

/// The best of the guesses that reach `threshold`.
pub(super) fn best(guesses: &[Guess], threshold: f32) -> Option<Cells> {
    let standing = || guesses.iter().filter(|guess| guess.score >= threshold);
    let best = standing().max_by(|a, b| a.score.total_cmp(&b.score))?;
    // Pairs of frames resemble each other as well as frames do, and may be the squarer.
    let is_finer = |guess: &&Guess| {
        let step = |cells: Cells, axis: usize| cells.size[axis] + cells.spacing;
        (0..2).all(|axis| step(best.cells, axis).is_multiple_of(step(guess.cells, axis)))
            && guess.evidence >= best.evidence - 0.15
    };
    let finer = standing().filter(is_finer).map(|guess| guess.cells);
    finer.min_by_key(|cells| cells.size[0] * cells.size[1])
}

/// Scores the cells as the frames of animations, or as a set of similar things.
fn frames(ink: &Ink, divisions: [Division; 2]) -> Option<Guess> {
    let size = divisions.map(|division| division.cell);
    let is_square = size[0] == size[1];
    if elongation(size) > 3.0 || (!is_square && divisions.iter().any(|&axis| seam(axis) == 0.0)) {
        return None;
    }
    let divided = (0..2).filter(|&axis| divisions[axis].count > 1);
    let by_axis =
        divided.map(|axis| evidence(divisions[axis], Likeness::along(axis, ink, divisions)));
    let by_axis: Vec<f32> = by_axis.collect();
    let strongest = by_axis.iter().copied().fold(f32::MIN, f32::max);
    let weakest = by_axis.iter().copied().fold(f32::MAX, f32::min);
    // The rows of a sheet may show unrelated things, so long as nothing joins them.
    let is_apart = divisions.iter().all(|division| division.clearance > 0.95);
    let trust = if is_square && is_apart { 0.8 } else { 0.3 };
    let evidence = weakest + trust * (strongest - weakest);
    Some(Guess { cells: cells(divisions), score: evidence + prior(ink.size, divisions), evidence })
}

/// What the pixels say for a division of one axis.
fn evidence(division: Division, likeness: Likeness) -> f32 {
    let Likeness { shape, picture, palette, chance } = likeness;
    let seam = seam(division);
    // Equal cells that run into each other are a pattern, such as a fence or a backdrop.
    if picture > 0.995 && division.clearance < 0.5 {
        return 0.0;
    }
    let rhythm = ((picture - chance) / (1.05 - chance)).max(0.0);
    0.6 * seam + 0.3 * shape * seam + 0.25 * palette + 0.5 * rhythm
}

/// How well the seams show, from 0 to 1: as gaps in the ink, or as edges in it.
fn seam(division: Division) -> f32 {
    ramp(division.clearance, 0.3, 1.0).max(ramp(division.contrast, 0.9, 2.0))
}

/// How likely a sheet of this layout is, before any pixel is seen.
fn prior(image: [usize; 2], divisions: [Division; 2]) -> f32 {
    let size = divisions.map(|division| division.cell);
    let count = divisions[0].count * divisions[1].count;
    let square = if size[0] == size[1] { 0.2 } else { 0.0 };
    // Frames are seldom more elongated than the strip that they make.
    let squarer = (elongation(image) - elongation(size)).clamp(-1.0, 1.0) * 0.2;
    // Many even seams are no accident.
    let many = 0.1 * (count.min(16) as f32 / 4.0).log2();
    let tiny = 0.3 * (1.0 - ramp(size[0].max(size[1]) as f32, 6.0, 16.0));
    let spaced = if divisions[0].spacing > 0 { 0.1 } else { 0.0 };
    let is_strip = divisions.iter().any(|division| division.count == 1);
    let strip = if is_strip { 0.1 + 0.5 * square } else { 0.0 };
    square + strip + squarer + many - tiny - spaced - 0.1 * elongation(size)
}

/// Scores the cells as a tileset, whose squares need not resemble each other, and often join.
/// Their edges line up all the same.
fn tiles(divisions: [Division; 2]) -> Option<Guess> {
    let [columns, rows] = divisions;
    if columns.cell != rows.cell || columns.cell < 8 || columns.count.min(rows.count) < 3 {
        return None;
    }
    let contrast = (columns.contrast * rows.contrast).sqrt();
    let confidence = ramp((columns.count * rows.count) as f32, 0.0, 36.0);
    let score = 1.5 * confidence * ramp(contrast, 0.75, 2.0) + 0.01 * contrast.min(20.0);
    // Half a tile has half of its seams right, and must not pass for a finer guess.
    Some(Guess { cells: cells(divisions), score, evidence: contrast })
}

fn cells(divisions: [Division; 2]) -> Cells {
    let size = divisions.map(|division| division.cell as u32);
    Cells { size, margin: 0, spacing: divisions[0].spacing as u32 }
}

/// 0 for a square, and 1 more each time that the longer side doubles.
fn elongation([width, height]: [usize; 2]) -> f32 {
    (width as f32 / height as f32).log2().abs()
}

/// Rises from 0 at `low` to 1 at `high`.
fn ramp(value: f32, low: f32, high: f32) -> f32 {
    ((value - low) / (high - low)).clamp(0.0, 1.0)
}
