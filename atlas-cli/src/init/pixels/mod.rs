//! Guesses an image's cells from its pixels.
//!
//! Each division of the width is paired with each of the height, and scored.

mod ink;
mod likeness;
mod padded;
mod score;
mod seams;

use atlas_build::Bitmap;

use super::cells::Cells;
use ink::Ink;
pub(super) use ink::color_key;
use score::Score;
use seams::Division;

/// The score from which a guess stands by itself.
pub(super) const CONVINCING: f32 = 1.0;
/// The score from which a guess is worth a comment, and stands if the name speaks of a sheet.
pub(super) const LIKELY: f32 = 0.85;
/// The score from which a guess stands if the other images of its folder agree.
const PLAUSIBLE: f32 = 0.5;
/// A smaller difference between two scores is chance.
const LEAD: f32 = 0.05;

/// Every guess for one image that is at least plausible.
pub(super) struct Guesses(Vec<Guess>);

struct Guess {
    cells: Cells,
    score: Score,
    /// Whether the cells fill only a part of the image.
    is_padded: bool,
}

impl Guesses {
    pub(super) fn new(bitmap: &Bitmap) -> Self {
        let ink = Ink::new(bitmap);
        let mut guesses = Vec::new();
        let mut add = |divisions: [Division; 2], score: Option<Score>, is_padded| {
            let score = score.filter(|score| score.total >= PLAUSIBLE);
            guesses.extend(score.map(|score| Guess { cells: cells(divisions), score, is_padded }));
        };
        for divisions in seams::pairs(&ink.lines) {
            if score::is_possible(&ink, divisions) {
                add(divisions, score::frames(&ink, divisions), false);
                add(divisions, score::tiles(divisions), false);
            }
        }
        for layout in padded::layouts(&ink) {
            if score::is_possible(&ink, layout.divisions()) {
                add(layout.divisions(), Some(layout.score(&ink)), true);
            }
        }
        Self(guesses)
    }

    /// The best of the guesses that reach `threshold`, unless another may as well be right.
    pub(super) fn sure(&self, threshold: f32) -> Option<Cells> {
        let best = self.best(threshold)?;
        let is_close = |other: &Guess| other.score.total > best.score.total - LEAD;
        let is_contested = if best.is_padded {
            self.rivals(best).any(is_close)
        } else {
            self.is_padding_likelier(best)
        };
        (!is_contested).then_some(best.cells)
    }

    /// The best guess, if it is worth the user's look.
    pub(super) fn likely(&self) -> Option<Cells> {
        self.best(LIKELY).map(|guess| guess.cells)
    }

    /// Whether the image may have these cells.
    pub(super) fn allow(&self, cells: Cells) -> bool {
        self.0.iter().any(|guess| guess.cells == cells && !self.is_padding_likelier(guess))
    }

    fn best(&self, threshold: f32) -> Option<&Guess> {
        let standing = || self.0.iter().filter(move |guess| guess.score.total >= threshold);
        let best = standing().max_by(|a, b| a.score.total.total_cmp(&b.score.total))?;
        // Pairs of frames resemble each other as well as frames do, and may be the squarer.
        let is_finer = |guess: &&Guess| {
            best.is_made_of(guess) && guess.score.evidence >= best.score.evidence - 0.15
        };
        standing().filter(is_finer).min_by_key(|guess| guess.cells.size[0] * guess.cells.size[1])
    }

    /// The guesses that do more than join some of the cells of `guess`.
    fn rivals<'a>(&'a self, guess: &'a Guess) -> impl Iterator<Item = &'a Guess> {
        self.0.iter().filter(|other| !other.is_made_of(guess))
    }

    /// Squares of a power of two fill any padded sheet, so their shape is no argument there.
    fn is_padding_likelier(&self, guess: &Guess) -> bool {
        self.rivals(guess)
            .any(|other| other.is_padded && other.score.evidence > guess.score.evidence + LEAD)
    }
}

impl Guess {
    fn is_made_of(&self, finer: &Self) -> bool {
        (0..2).all(|axis| self.cells.step(axis).is_multiple_of(finer.cells.step(axis)))
    }
}

fn cells(divisions: [Division; 2]) -> Cells {
    let size = divisions.map(|division| division.cell as u32);
    let Division { margin, spacing, .. } = divisions[0];
    Cells { margin: margin as u32, spacing: spacing as u32, ..Cells::tight(size) }
}
