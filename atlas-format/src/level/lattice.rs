//! Where the cells of a layer lie.
//!
//! A *cell* is counted as in the editor. Its *slot* is its column and row in the order of drawing.
//! Slots are evenly spaced in every projection, so a rectangle of them holds all that a camera sees.

use serde::{Deserialize, Serialize};

/// The grid of a layer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lattice {
    /// How its cells are counted.
    pub projection: Projection,
    /// Of the box around a cell.
    pub size: [f32; 2],
    /// The bottom-left corner of the box of the slot `[0, 0]`.
    pub origin: [f32; 2],
    /// From a slot to the next column, and to the next row.
    pub steps: [[f32; 2]; 2],
}

/// How cells are counted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Projection {
    /// Rectangles or parallelograms. An axis whose sign is -1 is drawn backwards.
    Square([i32; 2]),
    /// Diamonds, with x down to the right and y down to the left.
    Isometric,
    /// Hexagons, or diamonds, with every other column or row shifted by half.
    Staggered {
        /// 0 if columns are shifted, and 1 if rows are.
        axis: u8,
        /// Whether the even ones are.
        even: bool,
        /// The length of the two sides that run along that axis.
        side: f32,
    },
}

impl Lattice {
    /// No cell lies further from the first, so that `f32` holds the corners of small ones exactly.
    pub const REACH: i32 = 1_000_000;

    /// Plain rows and columns.
    pub const fn square(size @ [width, height]: [f32; 2]) -> Self {
        let steps = [[width, 0.0], [0.0, height]];
        Self { projection: Projection::Square([1; 2]), size, origin: [0.0, height], steps }
    }

    /// The slot of a cell.
    #[inline]
    pub fn slot(&self, cell: [i32; 2]) -> [i32; 2] {
        let mut slot @ [x, y] = cell.map(|it| it.clamp(-Self::REACH - 1, Self::REACH + 1));
        match self.projection {
            Projection::Square(signs) => [x * signs[0], y * signs[1]],
            Projection::Isometric => [x - y, x + y],
            Projection::Staggered { axis, even, .. } => {
                let axis = usize::from(axis);
                slot[1 - axis] = 2 * slot[1 - axis] + ((slot[axis] & 1) ^ i32::from(even));
                slot
            }
        }
    }

    /// The cell of a slot.
    pub fn cell(&self, mut slot @ [column, row]: [i32; 2]) -> [i32; 2] {
        match self.projection {
            Projection::Square(signs) => [column * signs[0], row * signs[1]],
            Projection::Isometric => [(row + column) >> 1, (row - column) >> 1],
            Projection::Staggered { axis, .. } => {
                slot[1 - usize::from(axis)] >>= 1;
                slot
            }
        }
    }

    /// The point that a slot's tile stands on, with its bottom-left corner.
    #[inline(always)]
    pub fn foot(&self, [column, row]: [i32; 2]) -> [f32; 2] {
        let ([across, down], column, row) = (self.steps, column as f32, row as f32);
        let along = |axis: usize| self.origin[axis] + column * across[axis] + row * down[axis];
        [along(0), along(1)]
    }

    /// The middle of a slot.
    pub fn center(&self, slot: [i32; 2]) -> [f32; 2] {
        let ([x, y], [across, down]) = (self.foot(slot), self.steps);
        match self.projection {
            Projection::Square(signs) => {
                let reach =
                    |axis: usize| across[axis] * signs[0] as f32 - down[axis] * signs[1] as f32;
                [x + reach(0) / 2.0, y + reach(1) / 2.0]
            }
            _ => [x + self.size[0] / 2.0, y - self.size[1] / 2.0],
        }
    }

    /// The first and last of the slots whose feet may lie between two corners.
    pub fn slots_within(&self, [left, top]: [f32; 2], [right, bottom]: [f32; 2]) -> [[i32; 2]; 2] {
        let corners = [[left, top], [right, top], [left, bottom], [right, bottom]];
        let corners = corners.map(|corner| self.steps_to(corner, self.origin));
        let along = |axis: usize| corners.into_iter().map(move |corner| corner[axis]);
        [
            [0, 1].map(|axis| along(axis).fold(f64::INFINITY, f64::min).ceil() as i32),
            [0, 1].map(|axis| along(axis).fold(f64::NEG_INFINITY, f64::max).floor() as i32),
        ]
    }

    /// The cell that holds a point.
    pub fn cell_at(&self, point: [f32; 2]) -> [i32; 2] {
        let limit = f64::from(4 * Self::REACH);
        let near = self.steps_to(point, self.center([0; 2])).map(|it| it.clamp(-limit, limit));
        let (axis, side) = match self.projection {
            Projection::Square(signs) => {
                return [0, 1]
                    .map(|axis| (near[axis] * f64::from(signs[axis]) + 0.5).floor() as i32);
            }
            Projection::Isometric => (0, 0.0),
            Projection::Staggered { axis, side, .. } => (usize::from(axis), side),
        };
        // How far the point is from a slot's middle, where the edge of its hexagon is at a half.
        let gauge = |slot: [i32; 2]| {
            let center = self.center(slot);
            let share = |axis: usize| (point[axis] - center[axis]).abs() / self.size[axis];
            share(1 - axis).max(share(axis) + share(1 - axis) * (1.0 - side / self.size[axis]))
        };
        let [column, row] = near.map(|it| it.round() as i32);
        let around =
            (-1..=1).flat_map(|down| (-1..=1).map(move |across| [column + across, row + down]));
        let cells = around.map(|slot| self.cell(slot));
        cells
            .min_by(|a, b| gauge(self.slot(*a)).total_cmp(&gauge(self.slot(*b))))
            .unwrap_or_default()
    }

    /// How many columns and rows lead from one point to another.
    fn steps_to(&self, to: [f32; 2], from: [f32; 2]) -> [f64; 2] {
        let [[a, b], [c, d]] = self.steps.map(|step| step.map(f64::from));
        let [x, y] = [0, 1].map(|axis| f64::from(to[axis]) - f64::from(from[axis]));
        [(d * x - c * y) / (a * d - b * c), (a * y - b * x) / (a * d - b * c)]
    }
}
