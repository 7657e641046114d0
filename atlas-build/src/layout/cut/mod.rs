//! Decides where sprites are cut. [`atlas_format::Piece`] explains what keeps a cut exact.
//!
//! Each picture is first cut on its own, at several prices for a quad: `lines` proposes where,
//! `guillotine` finds the cheapest pieces along those, and `choices` weighs them by the quads that
//! `junctions` makes of them. That is the slow part, and is cached. Then the whole atlas gets the
//! lowest price at which it keeps to its allowance of quads, so that quads go to the sprites that
//! save most by them.

mod bordered;
mod choices;
mod guillotine;
pub(super) mod junctions;
mod lines;

use atlas_format::{Orientation, Piece};

use crate::model::picture::Picture;
use crate::run::cache::Key;
use crate::run::context::Context;
use crate::run::diagnostic::Diagnostic;
use bordered::{Bordered, Lines};
use choices::{Cut, LEAST_PRICE, choices};

/// As they are drawn, over whole sprites too. With real art, a cut one then has about five.
const QUADS_PER_SPRITE: usize = 4;
/// An atlas of very few sprites may still cut a panel into nine.
const LEAST_ALLOWANCE: usize = 12;

/// A picture that may be cut, and how many sprites show it.
pub(super) struct Candidate<'a> {
    pub(super) picture: &'a Picture,
    pub(super) sprites: usize,
}

/// A piece with its texels, upright. It learns its `rect` and `orientation` when it is packed.
#[derive(Clone)]
pub(crate) struct Part {
    pub(crate) piece: Piece,
    pub(crate) picture: Picture,
}

/// The parts of each candidate, which are none if it stays whole. The atlas has `sprites` in all.
pub(super) fn cut(
    candidates: &[Candidate<'_>],
    sprites: usize,
    context: Context<'_>,
) -> Result<Vec<Vec<Part>>, Diagnostic> {
    let choices = cached(candidates, context, choices)?;
    let allowance = (QUADS_PER_SPRITE * sprites).max(LEAST_ALLOWANCE) - sprites;
    let chosen = |price: usize| {
        candidates.iter().zip(&choices).map(move |(candidate, cuts)| {
            let cheapest = cuts.iter().min_by_key(|cut| cut.cost(price * candidate.sprites));
            (candidate, cheapest.expect("a picture can stay whole"))
        })
    };
    let further_quads = |price| -> usize {
        chosen(price).map(|(candidate, cut)| (cut.quads - 1) * candidate.sprites).sum()
    };
    let mut price = LEAST_PRICE;
    while further_quads(price) > allowance {
        price += price / 16;
    }
    Ok(chosen(price).map(|(candidate, cut)| parts(candidate.picture, cut)).collect())
}

/// What `cutter` makes of each picture, unless the cache knows.
fn cached(
    candidates: &[Candidate<'_>],
    context: Context<'_>,
    cutter: impl Fn(&Picture) -> Vec<Cut> + Sync,
) -> Result<Vec<Vec<Cut>>, Diagnostic> {
    let cuts = context.threads.map(candidates, |&Candidate { picture, .. }| {
        let key = || Key::of(("cut", &picture.ink, picture.clear_sides));
        match context.cache {
            Some(_) => context.cached(key(), |_| Ok(cutter(picture))),
            None => Ok(cutter(picture)),
        }
    });
    cuts.into_iter().collect()
}

fn parts(picture: &Picture, cut: &Cut) -> Vec<Part> {
    if cut.pieces.is_empty() {
        return Vec::new();
    }
    let image = Bordered::new(picture);
    let part = |&lines: &Lines| Part {
        piece: Piece {
            lines: lines.map(|line| line as u16),
            rect: [0; 4],
            orientation: Orientation::UPRIGHT,
        },
        picture: image.stored(lines),
    };
    cut.pieces.iter().map(part).collect()
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use atlas_format::Bitmap;

    use super::*;
    use crate::run::cache::Cache;
    use crate::run::limits::PixelBudget;
    use crate::run::threads::Threads;

    #[test]
    fn an_edit_recuts_one_sprite() {
        let bar = |red| Picture::trim(Bitmap::from_fn([40, 9], |[_, y]| [red, y as u8, 0, 255]));
        let mut cache = Cache::default();
        let mut cuts_made = |reds: [u8; 3]| {
            let (pictures, count) = (reds.map(bar), AtomicUsize::new(0));
            let candidates = pictures.each_ref().map(|picture| Candidate { picture, sprites: 1 });
            let budget = &PixelBudget::default();
            let context = Context { budget, threads: Threads::new(None), cache: Some(&cache) };
            let cuts = cached(&candidates, context, |picture| {
                count.fetch_add(1, Ordering::Relaxed);
                choices(picture)
            });
            assert_eq!(cuts.unwrap(), pictures.each_ref().map(choices));
            cache.settle(true);
            count.into_inner()
        };
        assert_eq!([[1, 2, 3], [1, 2, 3], [1, 9, 3]].map(&mut cuts_made), [3, 0, 1]);
    }
}
