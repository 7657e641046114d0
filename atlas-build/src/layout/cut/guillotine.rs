//! The cheapest guillotine cut of a picture along given lines, by dynamic programming.
//!
//! A rectangle costs nothing if it is transparent. Otherwise it costs the less of its stored texels
//! plus the price of a quad, and of the two halves that any one line makes of it. Here a rectangle
//! is named by the indices of its lines, and has one slot in each table.

use super::bordered::{Bordered, Lines};

const EQUAL_COLUMNS: u8 = 1;
const EQUAL_ROWS: u8 = 2;
const CLEAR: u8 = 4;

pub(super) struct Guillotine {
    lines: [Vec<usize>; 2],
    /// How far a rectangle's slot moves with its left, top, right and bottom.
    strides: [usize; 4],
    /// Every rectangle, after all that lie within it.
    rectangles: Vec<Rectangle>,
    /// As one piece.
    texels: Vec<usize>,
    costs: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Rectangle {
    slot: usize,
    /// In cells of the grid that the lines make.
    width: usize,
    height: usize,
}

impl Guillotine {
    pub(super) fn new(image: &Bordered, lines: [Vec<usize>; 2]) -> Self {
        let (columns, rows) = (&lines[0][..], &lines[1][..]);
        let (across, down) = (columns.len(), rows.len());
        let strides = [down * down * across, down, down * down, 1];
        let slots = strides[0] * across;
        let (mut texels, flags) = (vec![0; slots], &mut vec![0; slots][..]);
        let mut rectangles = Vec::new();
        let row_spans = spans(down);
        for (left, right) in spans(across) {
            for &(top, bottom) in &row_spans {
                let slot = left * strides[0] + top * strides[1] + right * strides[2] + bottom;
                let (width, height) = (right - left, bottom - top);
                let sides = [columns[left], rows[top], columns[right], rows[bottom]];
                // Neighbours share a line, so what holds for both holds for their union.
                let found = if width > 1 {
                    flags[slot - strides[2]] & flags[slot + strides[0]]
                } else if height > 1 {
                    flags[slot - strides[3]] & flags[slot + strides[1]]
                } else {
                    examine(image, sides)
                };
                flags[slot] = found;
                if found & CLEAR == 0 {
                    let x = if found & EQUAL_COLUMNS == 0 { sides[2] - sides[0] } else { 0 };
                    let y = if found & EQUAL_ROWS == 0 { sides[3] - sides[1] } else { 0 };
                    texels[slot] = (x + 1) * (y + 1);
                    rectangles.push(Rectangle { slot, width, height });
                }
            }
        }
        Self { lines, strides, rectangles, texels, costs: vec![0; slots] }
    }

    /// The pieces that cost least when a quad costs `price` texels.
    pub(super) fn cheapest(&mut self, price: usize) -> Vec<Lines> {
        let (costs, texels, rectangles) =
            (&mut self.costs[..], &self.texels[..], &self.rectangles[..]);
        let [left, top, right, bottom] = self.strides;
        let (mut index, count) = (0, rectangles.len());
        while index < count {
            let Rectangle { slot, width, height } = rectangles[index];
            let whole = texels[slot] + price;
            let least = cheapest_halves(costs, slot, width, left, right, whole);
            costs[slot] = cheapest_halves(costs, slot, height, top, bottom, least);
            index += 1;
        }
        let mut pieces = Vec::new();
        self.trace([0, 0, self.lines[0].len() - 1, self.lines[1].len() - 1], price, &mut pieces);
        pieces
    }

    /// Adds the pieces that give a rectangle its cost.
    fn trace(&self, sides: [usize; 4], price: usize, pieces: &mut Vec<Lines>) {
        let slot = self.slot(sides);
        if self.costs[slot] == 0 {
            return;
        }
        if self.costs[slot] < self.texels[slot] + price {
            for axis in 0..2 {
                for line in sides[axis] + 1..sides[axis + 2] {
                    let (mut first, mut second) = (sides, sides);
                    (first[axis + 2], second[axis]) = (line, line);
                    let halves = self.costs[self.slot(first)] + self.costs[self.slot(second)];
                    if halves == self.costs[slot] {
                        self.trace(first, price, pieces);
                        return self.trace(second, price, pieces);
                    }
                }
            }
        }
        pieces.push([0, 1, 2, 3].map(|side| self.lines[side % 2][sides[side]]));
    }

    fn slot(&self, [left, top, right, bottom]: [usize; 4]) -> usize {
        left * self.strides[0] + top * self.strides[1] + right * self.strides[2] + bottom
    }
}

/// The least of `least` and of each way to halve a rectangle of `cells` along one axis, whose
/// `near` and `far` sides have those strides.
fn cheapest_halves(
    costs: &[usize],
    slot: usize,
    cells: usize,
    near: usize,
    far: usize,
    mut least: usize,
) -> usize {
    let (mut first, mut second) = (slot - (cells - 1) * far, slot + near);
    while first < slot {
        let cost = costs[first] + costs[second];
        if cost < least {
            least = cost;
        }
        first += far;
        second += near;
    }
    least
}

/// Each pair of `count` lines, after the pairs within it.
fn spans(count: usize) -> Vec<(usize, usize)> {
    (0..count).rev().flat_map(|first| (first + 1..count).map(move |last| (first, last))).collect()
}

fn examine(image: &Bordered, cell @ [left, top, ..]: Lines) -> u8 {
    match (image.has_equal_columns(cell), image.has_equal_rows(cell)) {
        (true, true) if image.is_clear([left, top, left, top]) => {
            EQUAL_COLUMNS | EQUAL_ROWS | CLEAR
        }
        (true, true) => EQUAL_COLUMNS | EQUAL_ROWS,
        (true, false) => EQUAL_COLUMNS,
        (false, true) => EQUAL_ROWS,
        (false, false) => 0,
    }
}
