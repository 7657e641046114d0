//! Best-fit skyline packing: fill the lowest gap with the cell that suits it best, again and again.
//!
//! This is the best-fit heuristic of Burke, Kendall and Whitwell (2004), with a fitness score for
//! edges that line up. The skyline is the contour of what has been placed. A gap that no cell fits
//! is raised to its lower neighbour and wasted. Private cells go first, and sharing cells after them.
//!
//! Steps estimate the running time of each loop, so that the search can have a budget without a clock.
//!
//! "Low" is small y, and the skyline grows towards large y. The inner loops index by hand, because
//! build scripts run unoptimised.

use super::cells::{Cells, Laid};

/// How many cells that fit a gap are scored, beside as many of exactly its width. The bound
/// keeps a step cheap, and lets the order of preference count.
const CANDIDATES: u32 = 12;
/// The height of the page's left and right edges, which no cell matches.
const WALL: u32 = u32::MAX;

/// A shape, one way round. A list of these is an order of preference.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub(super) shape: usize,
    pub(super) width: u32,
    pub(super) height: u32,
}

#[derive(Debug, Default)]
pub(super) struct Outcome {
    pub(super) laid: Vec<Laid>,
    /// The right and bottom of what was laid.
    pub(super) extent: [u32; 2],
    /// The area of the cells that found no room.
    pub(super) left_over: u64,
    /// The work done, which stands in for time.
    pub(super) steps: u64,
}

/// Lays as many cells as it can into `bounds`.
pub(super) fn lay(cells: &Cells<'_>, order: &[Choice], bounds: [u32; 2]) -> Outcome {
    let mut skyline =
        Skyline { segments: vec![Segment { x: 0, width: bounds[0], y: 0 }], height: bounds[1] };
    let mut outcome = Outcome { left_over: cells.area, ..Outcome::default() };
    for shares in [false, true] {
        let mut stock = Stock::new(cells, order, shares, bounds);
        if shares && !stock.choices.is_empty() {
            skyline.add_gutter();
        }
        while !stock.choices.is_empty() && skyline.step(&mut stock, &mut outcome) {}
        outcome.steps += stock.steps;
    }
    outcome
}

#[derive(Clone, Copy, Debug)]
struct Segment {
    x: u32,
    width: u32,
    y: u32,
}

/// The lowest segment, and how far its neighbours and the page's end rise above it.
struct Gap {
    width: u32,
    high_wall: u32,
    low_wall: u32,
    room: u32,
}

struct Skyline {
    /// From left to right. Neighbours differ in `y`.
    segments: Vec<Segment>,
    height: u32,
}

impl Skyline {
    /// Lays one cell, or gives a gap up. Returns whether there is room left.
    fn step(&mut self, stock: &mut Stock, outcome: &mut Outcome) -> bool {
        let segments = self.segments.as_slice();
        let (mut lowest, mut index, count) = (0, 1, segments.len());
        while index < count {
            if segments[index].y < segments[lowest].y {
                lowest = index;
            }
            index += 1;
        }
        outcome.steps += 30 + count as u64 / 2;
        let Segment { x, width, y } = segments[lowest];
        let left = if lowest > 0 { segments[lowest - 1].y - y } else { WALL };
        let right = if lowest + 1 < count { segments[lowest + 1].y - y } else { WALL };
        let (high_wall, low_wall) = if left >= right { (left, right) } else { (right, left) };
        let gap = Gap { width, high_wall, low_wall, room: self.height.saturating_sub(y) };

        let Some(choice) = stock.take_best(&gap) else {
            if low_wall != WALL {
                self.segments[lowest].y += low_wall;
                self.merge_around(lowest);
            }
            return low_wall != WALL;
        };
        // A cell leans on the wall that it matches, or else on the higher.
        let on_left = choice.height == left || (choice.height != right && left >= right);
        let rest = width - choice.width;
        let top = Segment {
            x: if on_left { x } else { x + rest },
            width: choice.width,
            y: y + choice.height,
        };
        self.segments[lowest] = top;
        if rest > 0 && on_left {
            self.segments.insert(lowest + 1, Segment { x: x + choice.width, width: rest, y });
        } else if rest > 0 {
            self.segments.insert(lowest, Segment { x, width: rest, y });
            lowest += 1;
        }
        self.merge_around(lowest);

        outcome.laid.push(Laid { shape: choice.shape, corner: [top.x, y], width: choice.width });
        outcome.left_over -= choice.width as u64 * choice.height as u64;
        outcome.extent = [outcome.extent[0].max(top.x + top.width), outcome.extent[1].max(top.y)];
        true
    }

    fn merge_around(&mut self, index: usize) {
        self.merge_with_next(index);
        if index > 0 {
            self.merge_with_next(index - 1);
        }
    }

    fn merge_with_next(&mut self, index: usize) {
        let segments = self.segments.as_mut_slice();
        if index + 1 < segments.len() && segments[index].y == segments[index + 1].y {
            segments[index].width += segments[index + 1].width;
            self.segments.remove(index + 1);
        }
    }

    /// Leaves the transparent row and column that sharing cells expect above and to their left.
    fn add_gutter(&mut self) {
        let mut previous = self.height;
        let mut raised = Vec::new();
        for &Segment { x, width, y } in &self.segments {
            raised.push(Segment { x, width: 1, y: previous.max(y) + 1 });
            if width > 1 {
                raised.push(Segment { x: x + 1, width: width - 1, y: y + 1 });
            }
            previous = y;
        }
        raised.dedup_by(|next, kept| {
            kept.width += if next.y == kept.y { next.width } else { 0 };
            next.y == kept.y
        });
        self.segments = raised;
    }
}

/// The cells of one zone that are still to be laid.
struct Stock {
    /// In order of preference.
    choices: Vec<Choice>,
    /// By shape.
    remaining: Vec<usize>,
    /// By width: the choices of that width, in order of preference, used up or not.
    by_width: Vec<Vec<Choice>>,
    /// By width: how many of those are not used up.
    alive: Vec<u32>,
    narrowest: u32,
    steps: u64,
}

impl Stock {
    fn new(cells: &Cells<'_>, order: &[Choice], shares: bool, bounds: [u32; 2]) -> Self {
        let usable = |choice: &&Choice| {
            cells.shapes[choice.shape].shares == shares
                && choice.width <= bounds[0]
                && choice.height <= bounds[1]
        };
        let choices: Vec<Choice> = order.iter().filter(usable).copied().collect();
        let widths = choices.iter().map(|choice| choice.width as usize + 1).max().unwrap_or(0);
        let (mut by_width, mut alive) = (vec![Vec::new(); widths], vec![0; widths]);
        for &choice in &choices {
            by_width[choice.width as usize].push(choice);
            alive[choice.width as usize] += 1;
        }
        let remaining = cells.shapes.iter().map(|shape| shape.items.len()).collect();
        Self {
            choices,
            remaining,
            by_width,
            alive,
            narrowest: 0,
            steps: (10 * order.len() + 3 * widths) as u64,
        }
    }

    fn take_best(&mut self, gap: &Gap) -> Option<Choice> {
        while self.alive[self.narrowest as usize] == 0 {
            self.narrowest += 1;
        }
        if gap.width < self.narrowest {
            return None;
        }
        let choice = self.best(gap)?;
        self.remaining[choice.shape] -= 1;
        if self.remaining[choice.shape] == 0 {
            self.retire(choice.shape);
        }
        Some(choice)
    }

    fn best(&mut self, gap: &Gap) -> Option<Choice> {
        let (mut best, mut best_fitness) = (None, 0);
        let exact = self.by_width.get(gap.width as usize).map_or(&[][..], Vec::as_slice);
        let remaining = self.remaining.as_slice();
        for choices in [self.choices.as_slice(), exact] {
            let (mut index, mut weighed, count) = (0, 0, choices.len());
            while index < count && weighed < CANDIDATES {
                let choice = &choices[index];
                index += 1;
                if choice.width > gap.width
                    || choice.height > gap.room
                    || remaining[choice.shape] == 0
                {
                    continue;
                }
                weighed += 1;
                let fitness = fitness(choice, gap, self.narrowest);
                if fitness > best_fitness {
                    (best, best_fitness) = (Some(*choice), fitness);
                }
            }
            self.steps += index as u64 / 2 + 2 * u64::from(weighed);
        }
        best
    }

    fn retire(&mut self, shape: usize) {
        let choices = self.choices.as_mut_slice();
        let (mut kept, mut index, count) = (0, 0, choices.len());
        while index < count {
            if choices[index].shape == shape {
                self.alive[choices[index].width as usize] -= 1;
            } else {
                choices[kept] = choices[index];
                kept += 1;
            }
            index += 1;
        }
        self.choices.truncate(kept);
        self.steps += count as u64 / 2;
    }
}

/// How well a cell that fits a gap suits it. The more edges line up, the fewer gaps are left.
fn fitness(choice: &Choice, gap: &Gap, narrowest: u32) -> u32 {
    let rest = gap.width - choice.width;
    let spare = gap.room - choice.height;
    let levels = (choice.height == gap.high_wall) as u32
        + (choice.height == gap.low_wall) as u32
        + (spare == 0) as u32;
    let across = if rest == 0 {
        4
    } else if rest < narrowest {
        1
    } else {
        2
    };
    across + levels
}
