//! Rectangles by their sides.

use bytemuck::{Pod, Zeroable};

use super::matrix::Matrix;
use super::rect::Rect;

/// A rectangle by two opposite corners. Neighbours that store the same side leave no crack, which a
/// corner and a size could not promise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Sides {
    /// Left and top.
    pub start: [f32; 2],
    /// Right and bottom. In a mirrored picture's texels, these are the lesser.
    pub end: [f32; 2],
}

impl Sides {
    /// Holds nothing, and adds nothing to a [union](Self::union).
    pub(crate) const NONE: Self = Self { start: [f32::INFINITY; 2], end: [f32::NEG_INFINITY; 2] };

    #[inline(always)]
    pub(crate) const fn of_size(size: [f32; 2]) -> Self {
        Self { start: [0.0; 2], end: size }
    }

    /// From the two ends of each axis.
    #[inline(always)]
    pub(crate) const fn between([left, right]: [f32; 2], [top, bottom]: [f32; 2]) -> Self {
        Self { start: [left, top], end: [right, bottom] }
    }

    pub(crate) fn around(points: impl IntoIterator<Item = [f32; 2]>) -> Self {
        points
            .into_iter()
            .fold(Self::NONE, |all, point| all.union(Self { start: point, end: point }))
    }

    #[inline(always)]
    pub(crate) const fn along(self, axis: usize) -> [f32; 2] {
        [self.start[axis], self.end[axis]]
    }

    #[inline(always)]
    pub(crate) const fn size(self) -> [f32; 2] {
        [self.end[0] - self.start[0], self.end[1] - self.start[1]]
    }

    #[inline(always)]
    pub(crate) const fn translate(self, [x, y]: [f32; 2]) -> Self {
        let Self { start, end } = self;
        Self { start: [start[0] + x, start[1] + y], end: [end[0] + x, end[1] + y] }
    }

    #[inline(always)]
    pub(crate) const fn expand(self, [x, y]: [f32; 2]) -> Self {
        let Self { start, end } = self;
        Self { start: [start[0] - x, start[1] - y], end: [end[0] + x, end[1] + y] }
    }

    pub(crate) fn scale(self, factor: f32) -> Self {
        Self {
            start: self.start.map(|side| side * factor),
            end: self.end.map(|side| side * factor),
        }
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            start: [self.start[0].min(other.start[0]), self.start[1].min(other.start[1])],
            end: [self.end[0].max(other.end[0]), self.end[1].max(other.end[1])],
        }
    }

    /// It may be [empty](Self::is_empty).
    pub(crate) fn intersection(self, other: Self) -> Self {
        Self {
            start: [self.start[0].max(other.start[0]), self.start[1].max(other.start[1])],
            end: [self.end[0].min(other.end[0]), self.end[1].min(other.end[1])],
        }
    }

    pub(crate) fn is_empty(self) -> bool {
        !(self.start[0] < self.end[0] && self.start[1] < self.end[1])
    }

    /// Clockwise from the top left.
    #[inline(always)]
    pub(crate) const fn corners(self) -> [[f32; 2]; 4] {
        let Self { start, end } = self;
        [start, [end[0], start[1]], end, [start[0], end[1]]]
    }

    /// The upright rectangle around this one, after `matrix`.
    #[inline]
    pub(crate) fn bounds_after(self, matrix: Matrix) -> Self {
        let Self { start, end } = self;
        let [width, height] = self.size().map(|side| side.abs() / 2.0);
        let center = matrix.apply([(start[0] + end[0]) / 2.0, (start[1] + end[1]) / 2.0]);
        let reach = |axis: usize| matrix.x[axis].abs() * width + matrix.y[axis].abs() * height;
        Self { start: center, end: center }.expand([reach(0), reach(1)])
    }
}

impl From<Rect> for Sides {
    #[inline(always)]
    fn from(rect: Rect) -> Self {
        Self { start: rect.position(), end: [rect.right(), rect.bottom()] }
    }
}

impl From<Sides> for Rect {
    fn from(sides: Sides) -> Self {
        let [width, height] = sides.size();
        Self::new(sides.start[0], sides.start[1], width, height)
    }
}
