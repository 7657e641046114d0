//! Looks for the width and the order of cells that give the smallest page.
//!
//! The method is stochastic hill climbing under successive halving, with `skyline` as the decoder
//! from a candidate (a width, an order of cells and a kind of gutter) to a layout:
//!
//! 1. A few sorted orders at widths near the square give a first page. Quick builds stop here.
//! 2. A third of the budget samples random candidates. Each is packed into a page just smaller than
//!    the best so far, and its cost is the area left over, which falls smoothly as it nears a fit.
//! 3. The rest goes into rounds that mutate the cheapest candidates, and halve their number.
//!
//! The budget is counted in steps and the generators are seeded, so the result is reproducible.

use std::cmp::Reverse;

use super::cells::{Cells, Shape, Sharing};
use super::skyline::{self, Choice, Outcome};
use super::{Effort, Item, PackedPage, Packer};
use crate::run::limits::area;
use crate::settings::Packing;

/// Searches that run side by side. Their number is fixed, because it changes the result.
const LANES: [u64; 2] = [1, 2];
/// No page is made longer than this many times its width, unless nothing else fits.
const ASPECT: u64 = 4;
/// The first widths, in percent of the side of a square with the cells' area. They start at the
/// square and then spread, so that a search that stops early has still tried varied ones.
const FIRST_WIDTHS: [u32; 12] = [102, 75, 88, 62, 115, 54, 95, 82, 68, 130, 58, 108];
/// Bounds the steps spent on those widths, which every development build waits for.
const FIRST_STEPS: u64 = 500_000;
/// Successive halving goes from 16 candidates to one.
const ROUNDS: u64 = 5;

/// The page of the first step alone, which is cheap even where it finds none.
pub(super) fn first_page(packing: Packing, items: &[Item]) -> Option<PackedPage> {
    Search::start(&variants(packing, items)?, packing).best
}

/// The items as cells with each kind of gutter, or `None` if their area is more than a page's.
fn variants(packing: Packing, items: &[Item]) -> Option<Vec<Cells<'_>>> {
    let kinds = if packing.share_gutters {
        &[Sharing::None, Sharing::WhereSmaller, Sharing::All][..]
    } else {
        &[Sharing::None]
    };
    let mut variants: Vec<Cells<'_>> =
        kinds.iter().map(|&sharing| Cells::new(items, packing, sharing)).collect();
    variants.sort_by_key(|cells| cells.area);
    variants.dedup_by_key(|cells| cells.area);
    (variants[0].area <= area([packing.side(); 2])).then_some(variants)
}

/// `None` if not even the best effort finds room in one page.
pub(super) fn smallest(packer: Packer, items: &[Item]) -> Option<PackedPage> {
    let Packer { packing, effort, threads } = packer;
    let variants = variants(packing, items)?;
    let first = Search::start(&variants, packing);
    if effort == Effort::Quick && first.best.is_some() {
        return first.best;
    }
    let budget = budget(items);
    let found = threads.map(&LANES, |&seed| {
        let mut search = Search {
            best: first.best.clone(),
            steps: 0,
            random: fastrand::Rng::with_seed(seed),
            ..first
        };
        search.improve(budget);
        search.best
    });
    found.into_iter().flatten().min_by_key(|packed| area(packed.size))
}

/// The steps of one lane grow with the input as the time to read it does. The base serves small
/// atlases, and the cap bounds the wait for large ones.
fn budget(items: &[Item]) -> u64 {
    let pixels: u64 = items.iter().map(Item::area).sum();
    (4_000_000 + 20_000 * items.len() as u64 + 5 * pixels).min(60_000_000)
}

/// Each rotation of each shape, by descending height, area, perimeter or width, as `rule` selects.
pub(super) fn plain_order(cells: &Cells<'_>, rule: usize) -> Vec<Choice> {
    let mut order = Vec::new();
    for (shape, &Shape { size: [width, height], may_rotate, .. }) in cells.shapes.iter().enumerate()
    {
        order.push(Choice { shape, width, height });
        if may_rotate {
            order.push(Choice { shape, width: height, height: width });
        }
    }
    order.sort_by_cached_key(|&Choice { width, height, .. }| {
        Reverse(match rule % 4 {
            0 => (height, width),
            1 => (width * height, width),
            2 => (width + height, height),
            _ => (width, height),
        })
    });
    order
}

#[derive(Clone)]
struct Candidate {
    variant: usize,
    width: u32,
    order: Vec<Choice>,
    /// The area that found no room when it was last tried.
    left_over: u64,
}

struct Search<'a> {
    /// From the least area up.
    variants: &'a [Cells<'a>],
    packing: Packing,
    best: Option<PackedPage>,
    steps: u64,
    random: fastrand::Rng,
}

impl<'a> Search<'a> {
    fn start(variants: &'a [Cells<'a>], packing: Packing) -> Self {
        let random = fastrand::Rng::with_seed(0);
        let mut search = Self { variants, packing, best: None, steps: 0, random };
        search.first_pages();
        search
    }

    fn first_pages(&mut self) {
        let cells = &self.variants[0];
        let (narrowest, widest) = self.widths();
        let square = cells.area.isqrt() as u32;
        let orders = [0, 1].map(|rule| plain_order(cells, rule));
        // Small sets are cheap to try, and gain most from another width.
        for (attempt, percent) in FIRST_WIDTHS.into_iter().enumerate() {
            let width = self.packing.page_side((square * percent / 100).clamp(narrowest, widest));
            self.try_bounds(0, &orders[attempt % 2], [width, self.packing.side()]);
            if self.steps > FIRST_STEPS {
                break;
            }
        }
        for variant in 0..self.variants.len() {
            if self.best.is_none() {
                self.try_bounds(
                    variant,
                    &plain_order(&self.variants[variant], 0),
                    [self.packing.side(); 2],
                );
            }
        }
    }

    /// The least and the greatest width worth trying.
    fn widths(&self) -> (u32, u32) {
        let (cells, side) = (&self.variants[0], self.packing.side());
        let needed =
            |shape: &Shape| shape.size[usize::from(shape.may_rotate)] + u32::from(shape.shares);
        let widest_cell = cells.shapes.iter().map(needed).max().unwrap_or(1);
        let by_area = (cells.area / ASPECT).isqrt().max(cells.area.div_ceil(side.into())) as u32;
        let narrowest = widest_cell.max(by_area).min(side);
        (narrowest, ((cells.area * 2).isqrt() as u32).max(narrowest + narrowest / 2).min(side))
    }

    fn improve(&mut self, budget: u64) {
        let mut pool = Vec::new();
        while self.steps < budget / 3 {
            let (narrowest, widest) = self.widths();
            let variant = self.random.usize(..self.variants.len());
            let variant = if self.variants[variant].area < self.best_area() { variant } else { 0 };
            let width = self.packing.page_side(self.random.u32(narrowest..=widest));
            let order = plain_order(&self.variants[variant], self.random.usize(..4));
            self.steps += 100 + 40 * order.len() as u64;
            let mut candidate = Candidate { variant, width, order, left_over: 0 };
            self.score(&mut candidate);
            pool.push(candidate);
        }
        for round in (0..ROUNDS).rev() {
            pool.sort_by_key(|candidate| candidate.left_over);
            pool.truncate(1 << round);
            let share = budget * 2 / 3 / ROUNDS / pool.len() as u64;
            for candidate in &mut pool {
                let end = self.steps + share;
                // A cost is relative to the best page, so it is stale once that improves.
                let mut scored_against = None;
                while self.steps < end {
                    if scored_against != Some(self.best_area()) {
                        scored_against = Some(self.best_area());
                        self.score(candidate);
                    }
                    self.mutate(candidate);
                }
            }
        }
    }

    /// Makes one random change, and keeps it unless it is for the worse.
    fn mutate(&mut self, candidate: &mut Candidate) {
        let mut changed = candidate.clone();
        let count = changed.order.len();
        let (from, to) = (self.random.usize(..count), self.random.usize(..count));
        match self.random.u8(..8) {
            0 => {
                changed.width = self.packing.page_side(
                    (changed.width + self.random.u32(..=6))
                        .saturating_sub(3)
                        .clamp(1, self.packing.side()),
                )
            }
            1..4 => changed.order.swap(from, to),
            _ => {
                let choice = changed.order.remove(from);
                changed.order.insert(to, choice);
            }
        }
        self.score(&mut changed);
        if changed.left_over <= candidate.left_over {
            *candidate = changed;
        }
    }

    /// Tries the candidate on the highest page that would be better than the best.
    fn score(&mut self, candidate: &mut Candidate) {
        let height = ((self.best_area() - 1) / u64::from(candidate.width))
            .min(self.packing.side().into()) as u32;
        let height =
            if self.packing.power_of_two { (height + 1).next_power_of_two() / 2 } else { height };
        candidate.left_over =
            self.try_bounds(candidate.variant, &candidate.order, [candidate.width, height]);
    }

    /// Returns the area that found no room.
    fn try_bounds(&mut self, variant: usize, order: &[Choice], bounds: [u32; 2]) -> u64 {
        let cells = &self.variants[variant];
        let Outcome { laid, extent, left_over, steps } = skyline::lay(cells, order, bounds);
        self.steps += steps;
        let size = extent.map(|side| self.packing.page_side(side));
        if left_over == 0 && area(size) < self.best_area() {
            self.best = Some(PackedPage {
                size,
                placements: cells.placements(&laid).into_iter().flatten().collect(),
            });
        }
        left_over
    }

    fn best_area(&self) -> u64 {
        self.best.as_ref().map_or(u64::MAX, |packed| area(packed.size))
    }
}
