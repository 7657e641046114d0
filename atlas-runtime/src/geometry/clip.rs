//! What clip rectangles leave, once groups and cameras have turned them.

use super::camera::Camera;
use super::matrix::Matrix;
use super::sides::Sides;

/// A corner of a parallelogram, and the two corners next to it.
type Parallelogram = [[f32; 2]; 3];

/// The area that several rectangles share.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Clip {
    /// An upright rectangle around it, which a scissor can follow.
    pub(crate) bounds: Sides,
    /// The last two rectangles that are not upright, which the shader tests.
    turned: [Option<Parallelogram>; 2],
    /// How many rectangles make it. Those that meet while they are upright count as one.
    pub(crate) rectangles: u8,
}

impl Clip {
    pub(crate) fn new(bounds: Sides) -> Self {
        Self { bounds, turned: [None; 2], rectangles: 1 }
    }

    pub(crate) fn is_turned(&self) -> bool {
        self.turned[0].is_some()
    }

    /// Whether the shader can test so many more rectangles, should a camera turn them all.
    pub(crate) fn has_room_for(&self, more: u8) -> bool {
        usize::from(self.rectangles + more) <= self.turned.len()
    }

    /// Whether it is sure to leave all of `area`.
    pub(crate) fn holds(&self, area: Sides) -> bool {
        !self.is_turned() && self.bounds.intersection(area) == area
    }

    /// What both leave. `None` leaves all.
    pub(crate) fn both(outer: Option<Self>, inner: Option<Self>) -> Option<Self> {
        let (Some(outer), Some(inner)) = (outer, inner) else { return outer.or(inner) };
        let mut turned = inner.turned.into_iter().chain(outer.turned).flatten();
        let bounds = outer.bounds.intersection(inner.bounds);
        let is_turned = outer.is_turned() || inner.is_turned();
        let rectangles = if is_turned { outer.rectangles + inner.rectangles } else { 1 };
        Some(Self { bounds, turned: [turned.next(), turned.next()], rectangles })
    }

    /// The same area after an affine map.
    pub(crate) fn map(self, map: impl Fn([f32; 2]) -> [f32; 2]) -> Self {
        if self.bounds.is_empty() {
            return Self::new(Sides::default());
        }
        let [corner, right, _, below] = self.bounds.corners();
        let all = self.turned.into_iter().flatten().chain([[corner, right, below]]);
        let mut turned = all.map(|points| points.map(&map)).filter(|&[corner, right, below]| {
            let is_level = |[x, y]: [f32; 2]| x == corner[0] || y == corner[1];
            !is_level(right) || !is_level(below)
        });
        let bounds = Sides::around(self.bounds.corners().map(&map));
        Self { bounds, turned: [turned.next(), turned.next()], ..self }
    }

    /// The area that lies, under the camera `to`, where this one does under `from`.
    pub(crate) fn between_cameras(self, from: &Camera, to: &Camera) -> Self {
        self.map(|point| to.to_world(from.to_screen(point)))
    }

    /// `[a, b, c]`, where a point is inside if all four of `a * x + b * y + c` are from 0 to 1.
    pub(crate) fn slabs(self) -> [[f32; 4]; 3] {
        let mut slabs = [[0.0; 4], [0.0; 4], [0.5; 4]];
        for (index, [[x, y], right, below]) in self.turned.into_iter().flatten().enumerate() {
            let edges = Matrix { x: [right[0] - x, right[1] - y], y: [below[0] - x, below[1] - y] };
            let inverse = edges.inverse();
            for (row, terms) in
                slabs.iter_mut().zip([inverse.x, inverse.y, inverse.apply([-x, -y])])
            {
                row[index * 2..][..2].copy_from_slice(&terms);
            }
        }
        slabs
    }
}
