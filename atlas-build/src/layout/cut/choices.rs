//! The ways to store one picture, from which an atlas picks by the price of a quad.
//!
//! `guillotine` prices pieces, but a piece takes a further quad wherever a neighbour's corner meets
//! its side. So each of its cuts is priced again, by the quads that draw it.

use serde::{Deserialize, Serialize};

use super::bordered::{Bordered, Lines};
use super::guillotine::Guillotine;
use super::{junctions, lines};
use crate::model::picture::Picture;

/// The texels that a quad must save. A piece's entry in the tables takes about as much memory.
pub(super) const LEAST_PRICE: usize = 24;
/// It must also save this part of its sprite, which bounds the pieces of a large one.
const LEAST_SHARE: usize = 100;
/// Enough for a panel. It bounds what any one sprite costs to draw.
const MOST_QUADS: usize = 9;

/// One way to store a picture. With no pieces, it is whole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Cut {
    pub(super) pieces: Vec<Lines>,
    texels: usize,
    pub(super) quads: usize,
}

/// The whole picture, and then its cheapest cut at each of a series of prices.
pub(super) fn choices(picture: &Picture) -> Vec<Cut> {
    // Between two transparent sides, a whole picture shares its gutter with a neighbour.
    let ([width, height], clear) = (picture.ink.size(), picture.clear_sides);
    let whole = (width as usize + 2 - usize::from(clear.left && clear.right))
        * (height as usize + 2 - usize::from(clear.top && clear.bottom));
    let mut cuts = vec![Cut { pieces: Vec::new(), texels: whole, quads: 1 }];

    let image = Bordered::new(picture);
    let mut price = LEAST_PRICE.max(whole / LEAST_SHARE);
    let Some(lines) = lines::propose(&image, price) else { return cuts };
    let mut guillotine = Guillotine::new(&image, lines);
    loop {
        let cut = Cut::new(&image, guillotine.cheapest(price)).tightened(&image, price);
        let quads = cut.quads;
        // Even one piece leaves the batch's fast path, so it has a price.
        if quads <= MOST_QUADS && cut.cost(LEAST_PRICE) < whole && !cuts.contains(&cut) {
            cuts.push(cut);
        }
        if quads <= 2 {
            return cuts;
        }
        price *= 2;
    }
}

impl Cut {
    fn new(image: &Bordered, pieces: Vec<Lines>) -> Self {
        let texels = pieces.iter().map(|&piece| image.stored_size(piece)).map(|[x, y]| x * y).sum();
        Self { texels, quads: junctions::split(&pieces).len(), pieces }
    }

    pub(super) fn cost(&self, price: usize) -> usize {
        self.texels + price * self.quads
    }

    /// Takes the transparent margin off each side of each piece, where that pays for its junctions.
    fn tightened(mut self, image: &Bordered, price: usize) -> Self {
        for index in 0..self.pieces.len() {
            for (side, line) in image.tighten(self.pieces[index]).into_iter().enumerate() {
                if self.pieces[index][side] == line {
                    continue;
                }
                let mut pieces = self.pieces.clone();
                pieces[index][side] = line;
                let tighter = Self::new(image, pieces);
                if tighter.cost(price) <= self.cost(price) {
                    self = tighter;
                }
            }
        }
        self
    }
}
