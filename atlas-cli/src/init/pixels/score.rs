//! Scores a division of the width with one of the height.
//!
//! There are three kinds of evidence: seams that show, neighbours that resemble each other, and a
//! plausible shape. No one kind is enough, since a word has gaps, a fence repeats, and a button may
//! be four squares long.

use super::ink::Ink;
use super::likeness::Likeness;
use super::seams::Division;

const MOST_CELLS: usize = 1 << 14;
/// JPEG's blocks are at most this wide.
const WIDEST_BLOCK: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Score {
    pub(super) total: f32,
    /// The part that the pixels give, whatever the cells' shape and number.
    pub(super) evidence: f32,
}

/// Whether the cells are worth scoring.
pub(super) fn is_possible(ink: &Ink, divisions: [Division; 2]) -> bool {
    (2..=MOST_CELLS).contains(&(divisions[0].count * divisions[1].count))
        && elongation(divisions.map(|division| division.cell)) <= 3.0
        && !is_one_picture(ink, divisions)
}

/// Whether the seams are what a single picture has too.
fn is_one_picture(ink: &Ink, divisions: [Division; 2]) -> bool {
    let divided = || divisions.iter().filter(|division| division.count > 1);
    // Flat cells are the pixels of a picture that was scaled up.
    let is_flat = divided().all(|division| division.detail == 0.0);
    let is_faint = divisions.iter().all(|division| division.count > 1 && division.sharpness < 0.2);
    if divided().all(|division| division.clearance < 0.3) && (is_flat || is_faint) {
        return true;
    }
    // A JPEG's blocks line up as tiles do, even once it is saved as a PNG. Their edges are softer.
    let is_weak = |division: &Division| match division.cell {
        ..=WIDEST_BLOCK => division.sharpness < 0.7,
        _ => division.sharpness < 0.5 && seam(*division) < 0.5,
    };
    ink.is_painted && divided().any(is_weak)
}

/// Scores the cells as the frames of animations, or as a set of similar things.
pub(super) fn frames(ink: &Ink, divisions: [Division; 2]) -> Option<Score> {
    let size = divisions.map(|division| division.cell);
    let is_square = size[0] == size[1];
    if !is_square && divisions.iter().any(|&axis| seam(axis) == 0.0) {
        return None;
    }
    let by_axis = evidence_by_axis(ink, divisions);
    let strongest = by_axis.iter().copied().fold(f32::MIN, f32::max);
    let weakest = by_axis.iter().copied().fold(f32::MAX, f32::min);
    // The rows of a sheet may show unrelated things, so long as nothing joins them.
    let is_apart = divisions.iter().all(|division| division.clearance > 0.95);
    let trust = if is_square && is_apart { 0.8 } else { 0.3 };
    let evidence = weakest + trust * (strongest - weakest);
    Some(Score { total: evidence + prior(divisions), evidence })
}

/// What the pixels say for each axis that is divided.
pub(super) fn evidence_by_axis(ink: &Ink, divisions: [Division; 2]) -> Vec<f32> {
    let divided = (0..2).filter(|&axis| divisions[axis].count > 1);
    divided.map(|axis| evidence(divisions[axis], Likeness::along(axis, ink, divisions))).collect()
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
pub(super) fn seam(division: Division) -> f32 {
    ramp(division.clearance, 0.3, 1.0).max(ramp(division.contrast(), 0.9, 2.0))
}

/// How likely an image is to be filled in this way, before any pixel is seen.
fn prior(divisions: [Division; 2]) -> f32 {
    let size = divisions.map(|division| division.cell);
    let image = divisions.map(|division| division.length());
    let square = if size[0] == size[1] { 0.2 } else { 0.0 };
    // Frames are seldom more elongated than the strip that they make.
    let squarer = (elongation(image) - elongation(size)).clamp(-1.0, 1.0) * 0.2;
    let spaced = if divisions[0].spacing > 0 { 0.1 } else { 0.0 };
    let framed = if divisions[0].margin > 0 { 0.15 } else { 0.0 };
    let is_strip = divisions.iter().any(|division| division.count == 1);
    let strip = if is_strip { 0.1 + 0.5 * square } else { 0.0 };
    cells_prior(divisions) + square + strip + squarer - spaced - framed
}

/// How likely cells of this size and number are, in any image.
pub(super) fn cells_prior(divisions: [Division; 2]) -> f32 {
    let size = divisions.map(|division| division.cell);
    let count = divisions[0].count * divisions[1].count;
    // Many even seams are no accident.
    let many = 0.1 * (count.min(16) as f32 / 4.0).log2();
    let tiny = 0.3 * (1.0 - ramp(size[0].max(size[1]) as f32, 6.0, 16.0));
    many - tiny - 0.1 * elongation(size)
}

/// Scores the cells as a tileset, whose squares need not resemble each other, and often join.
/// Their edges line up all the same.
pub(super) fn tiles(divisions: [Division; 2]) -> Option<Score> {
    let [columns, rows] = divisions;
    if columns.cell != rows.cell || columns.cell < 8 || columns.count.min(rows.count) < 3 {
        return None;
    }
    let contrast = (columns.contrast() * rows.contrast()).sqrt();
    let confidence = ramp((columns.count * rows.count) as f32, 0.0, 36.0);
    let total = 1.5 * confidence * ramp(contrast, 0.75, 2.0) + 0.01 * contrast.min(20.0);
    // Half a tile has half of its seams right, and must not pass for a finer guess.
    Some(Score { total, evidence: contrast })
}

/// 0 for a square, and 1 more each time that the longer side doubles.
fn elongation([width, height]: [usize; 2]) -> f32 {
    (width as f32 / height as f32).log2().abs()
}

/// Rises from 0 at `low` to 1 at `high`.
fn ramp(value: f32, low: f32, high: f32) -> f32 {
    ((value - low) / (high - low)).clamp(0.0, 1.0)
}
