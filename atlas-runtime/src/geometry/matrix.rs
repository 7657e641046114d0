//! Scaling, shearing and turning.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};
use std::ops::Mul;

use bytemuck::{Pod, Zeroable};

/// A linear map of the plane, by its columns.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Matrix {
    /// What a step to the right becomes.
    pub x: [f32; 2],
    /// What a step down becomes.
    pub y: [f32; 2],
}

impl Matrix {
    pub(crate) const IDENTITY: Self = Self::scaling([1.0; 2]);

    #[inline(always)]
    pub(crate) const fn scaling([x, y]: [f32; 2]) -> Self {
        Self { x: [x, 0.0], y: [0.0, y] }
    }

    /// Clockwise. A multiple of a quarter turn is exact, so that pixel art stays on its pixels.
    #[inline(always)]
    pub(crate) fn rotation(radians: f32) -> Self {
        /// Adding this leaves a whole number, in the lowest bits.
        const ROUNDER: f64 = (3_u64 << 51) as f64;
        /// The columns of each quarter turn, and of the next.
        const QUARTERS: [[[f32; 4]; 2]; 4] = {
            let (none, one) = ([1.0, 0.0, 0.0, 1.0], [0.0, 1.0, -1.0, 0.0]);
            let (two, three) = ([-1.0, 0.0, 0.0, -1.0], [0.0, -1.0, 1.0, 0.0]);
            [[none, one], [one, two], [two, three], [three, none]]
        };
        let rounded = f64::from(radians) * FRAC_2_PI + ROUNDER;
        let rest = (f64::from(radians) - (rounded - ROUNDER) * FRAC_PI_2) as f32;
        let rest = if rest.abs() <= radians.abs() * f32::EPSILON { 0.0 } else { rest };
        // Taylor's series, which within an eighth of a turn is as good as `f32`. Unlike `sin_cos`,
        // it is inlined, and the same on every system.
        let square = rest * rest;
        let series =
            |[a, b, c, d]: [f32; 4]| 1.0 + square * (a + square * (b + square * (c + square * d)));
        let sin = rest * series([-1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0]);
        let cos = series([-1.0 / 2.0, 1.0 / 24.0, -1.0 / 720.0, 1.0 / 40_320.0]);
        let [along, across] = QUARTERS[rounded.to_bits() as usize % 4];
        let side = |index: usize| along[index] * cos + across[index] * sin;
        Self { x: [side(0), side(1)], y: [side(2), side(3)] }
    }

    /// Where it takes a point.
    #[inline(always)]
    pub fn apply(self, [x, y]: [f32; 2]) -> [f32; 2] {
        [self.x[0] * x + self.y[0] * y, self.x[1] * x + self.y[1] * y]
    }

    /// The same in double precision.
    pub(crate) fn apply_exactly(self, [x, y]: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| f64::from(self.x[axis]) * x + f64::from(self.y[axis]) * y)
    }

    /// The point that it takes to `[x, y]`.
    #[inline]
    pub(crate) fn solve(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [[a, b], [c, d]] = [self.x, self.y].map(|column| column.map(f64::from));
        let determinant = a * d - b * c;
        [(d * x - c * y) / determinant, (a * y - b * x) / determinant]
    }

    #[inline]
    pub(crate) fn determinant(self) -> f32 {
        self.x[0] * self.y[1] - self.x[1] * self.y[0]
    }

    /// Not finite if it flattens the plane.
    #[inline]
    pub(crate) fn inverse(self) -> Self {
        let determinant = self.determinant();
        Self {
            x: [self.y[1] / determinant, -self.x[1] / determinant],
            y: [-self.y[0] / determinant, self.x[0] / determinant],
        }
    }

    /// How long a step along each axis becomes.
    #[inline]
    pub(crate) fn lengths(self) -> [f32; 2] {
        let length = |[x, y]: [f32; 2]| (x * x + y * y).sqrt();
        [length(self.x), length(self.y)]
    }

    /// How long the shortest step of length 1 becomes, in whichever direction.
    pub(crate) fn least_scale(self) -> f32 {
        let Self { x: [a, b], y: [c, d] } = self;
        ((a + d).hypot(b - c) - (a - d).hypot(b + c)).abs() / 2.0
    }

    /// How far apart a unit square's left and right sides come to lie, and its top and bottom.
    #[inline]
    pub(crate) fn widths(self) -> [f32; 2] {
        let ([x, y], area) = (self.lengths(), self.determinant().abs());
        [area / y, area / x]
    }
}

/// The right one acts first.
impl Mul for Matrix {
    type Output = Self;

    #[inline(always)]
    fn mul(self, first: Self) -> Self {
        Self { x: self.apply(first.x), y: self.apply(first.y) }
    }
}
