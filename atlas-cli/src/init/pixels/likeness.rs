//! How much neighbouring cells resemble each other.

use super::ink::{Ink, Pixel, difference};
use super::seams::{Division, mean};

/// These bound the work for one guess, however large the image is.
const SAMPLES_A_SIDE: usize = 40;
const MOST_PAIRS: usize = 24;

/// Means over pairs of neighbours that both hold ink, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Likeness {
    /// The ink that they share, over the ink that either has (the Jaccard index).
    pub(super) shape: f32,
    /// The same, counting only ink of a similar colour.
    pub(super) picture: f32,
    /// The intersection of their colour histograms, which holds however a figure moves.
    pub(super) palette: f32,
    /// `picture` for a cell and what lies half a cell on. A plain bar is like itself at any offset.
    pub(super) chance: f32,
}

impl Likeness {
    /// Compares each cell with the next one along `axis`.
    pub(super) fn along(axis: usize, ink: &Ink, divisions: [Division; 2]) -> Self {
        let (along, other) = (divisions[axis], divisions[1 - axis]);
        let size = divisions.map(|division| division.cell);
        let count = (along.count - 1) * other.count;
        let mut pairs = Vec::new();
        for pair in (0..count).step_by(count.div_ceil(MOST_PAIRS).max(1)) {
            let cell_at = |offset: usize| {
                let mut corner = [other.start(pair / (along.count - 1)); 2];
                corner[axis] = along.start(pair % (along.count - 1)) + offset;
                sample(ink, corner, size)
            };
            pairs.extend(Self::of(&cell_at(0), &cell_at(along.step()), &cell_at(along.cell / 2)));
        }
        let mean_of = |value: fn(&Self) -> f32| mean(pairs.iter().map(value));
        Self {
            shape: mean_of(|pair| pair.shape),
            picture: mean_of(|pair| pair.picture),
            palette: mean_of(|pair| pair.palette),
            chance: mean_of(|pair| pair.chance),
        }
    }

    fn of(cell: &[Pixel], next: &[Pixel], between: &[Pixel]) -> Option<Self> {
        let (first, second) = (histogram(cell)?, histogram(next)?);
        let palette = first.iter().zip(second).map(|(first, second)| first.min(second)).sum();
        let (shape, picture) = overlap(cell, next);
        Some(Self { shape, picture, palette, chance: overlap(cell, between).1 })
    }
}

fn sample(ink: &Ink, corner: [usize; 2], size: [usize; 2]) -> Vec<Pixel> {
    let steps = |axis: usize| {
        (corner[axis]..corner[axis] + size[axis]).step_by(size[axis].div_ceil(SAMPLES_A_SIDE))
    };
    steps(1).flat_map(|y| steps(0).map(move |x| ink.at(x, y))).collect()
}

/// By shape, and by colour too.
fn overlap(first: &[Pixel], second: &[Pixel]) -> (f32, f32) {
    let (mut either, mut both, mut alike) = (0.0, 0.0, 0.0);
    for (&first, &second) in first.iter().zip(second) {
        if first[3] > 0 || second[3] > 0 {
            either += 1.0;
        }
        if first[3] > 0 && second[3] > 0 {
            both += 1.0;
            alike += 1.0 - difference(first, second);
        }
    }
    (both / either, alike / either)
}

/// The share of the ink in each of 4x4x4 colours, or `None` if there is no ink.
fn histogram(pixels: &[Pixel]) -> Option<[f32; 64]> {
    let mut bins = [0.0; 64];
    for &[red, green, blue, _] in pixels.iter().filter(|pixel| pixel[3] > 0) {
        bins[usize::from(red / 64 * 16 + green / 64 * 4 + blue / 64)] += 1.0;
    }
    let total: f32 = bins.iter().sum();
    (total > 0.0).then(|| bins.map(|count| count / total))
}
