//! Turns a path into polygons: a line along it, or the area inside it.
//!
//! Each corner knows how far inside the shape's edges it lies, so the shader antialiases them as it
//! does a box's. The polygons reach a `feather` beyond the edges, to hold the pixels that those touch.

use std::f32::consts::PI;

use earcut::Earcut;

use super::color::Color;
use super::sides::Sides;
use super::vertex::{Point, Polygon};

type Vector = [f32; 2];

/// The longest miter, in widths of the line. Beyond it a join is bevelled. The value is SVG's.
const MITER_LIMIT: f32 = 4.0;
/// The distance to an edge that a polygon does not have.
const FAR: f32 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ends {
    Open,
    Joined,
}

/// Points, none of which equals the one before.
#[derive(Clone, Debug, Default)]
pub(crate) struct Path {
    points: Vec<Vector>,
}

/// The left and right corner at which one segment ends, and those at which the next starts.
struct Joint {
    end: [Vector; 2],
    start: [Vector; 2],
    /// Where two segments cannot share their ends, both end square, and this fills the outer side.
    wedge: Option<[Vector; 4]>,
}

impl Path {
    pub(crate) fn set(&mut self, points: impl Iterator<Item = Vector>, ends: Ends) {
        self.points.clear();
        self.points.extend(points.filter(|point| point.iter().all(|along| along.is_finite())));
        self.points.dedup();
        if ends == Ends::Joined
            && self.points.len() > 1
            && self.points.first() == self.points.last()
        {
            self.points.pop();
        }
    }

    pub(crate) fn bounds(&self) -> Sides {
        Sides::around(self.points.iter().copied())
    }

    /// Adds the line, and tells whether it may overlap itself. One does not if its segments share
    /// their ends, and it either keeps within half a turn or goes once around a convex shape.
    pub(crate) fn stroke(
        &self,
        width: f32,
        ends: Ends,
        feather: f32,
        polygons: &mut Vec<Polygon>,
    ) -> bool {
        let count = self.points.len();
        if count < 2 || width <= 0.0 || !width.is_finite() {
            return false;
        }
        let (is_open, radius) = (ends == Ends::Open, width / 2.0 + feather);
        let joint_at = |index: usize| {
            let (point, [before, after]) = (self.points[index % count], self.edges_at(index));
            let cap = |along, outwards| {
                joint(add(point, scaled(unit(along), outwards * feather)), along, along, radius)
            };
            match index {
                0 if is_open => cap(after, -1.0),
                _ if is_open && index == count - 1 => cap(before, 1.0),
                _ => joint(point, before, after, radius),
            }
        };
        let (mut start, mut has_wedge) = (joint_at(0).start, false);
        let segments = count - usize::from(is_open);
        for index in 0..segments {
            let Joint { end, start: next, wedge } = joint_at(index + 1);
            let (from, to) = (self.points[index], self.points[(index + 1) % count]);
            let along = unit(sub(to, from));
            let corner = |position, across: f32| {
                let cap = |is_end, distance| if is_open && is_end { distance } else { FAR };
                let behind = cap(index == 0, dot(sub(position, from), along));
                let ahead = cap(index == segments - 1, dot(sub(to, position), along));
                point(position, [width / 2.0 - across, behind, width / 2.0 + across, ahead])
            };
            let ([a, d], [b, c]) = (start, end);
            polygons.push([
                corner(a, radius),
                corner(b, radius),
                corner(c, -radius),
                corner(d, -radius),
            ]);
            if let Some([middle, a, b, c]) = wedge {
                let outer = |position| point(position, [-feather, FAR, width + feather, FAR]);
                let middle = point(middle, [width / 2.0, FAR, width / 2.0, FAR]);
                polygons.push([middle, outer(a), outer(b), outer(c)]);
                has_wedge = true;
            }
            start = next;
        }
        has_wedge || self.winds(ends)
    }

    /// Adds the area inside, which may be concave: a fringe along each edge, and triangles within.
    pub(crate) fn fill(&self, feather: f32, polygons: &mut Vec<Polygon>) {
        let count = self.points.len();
        if count < 3 {
            return;
        }
        let from_first = |index: usize| sub(self.points[index], self.points[0]);
        let area: f32 = (2..count).map(|it| cross(from_first(it - 1), from_first(it))).sum();
        let moved = |index: usize, outwards: f32| {
            let [first, second] = self.edges_at(index).map(|edge| left_of(unit(edge)));
            let straightness = (1.0 + dot(first, second)).max(2.0 / (MITER_LIMIT * MITER_LIMIT));
            let miter = scaled(add(first, second), outwards * area.signum() / straightness);
            point(add(self.points[index % count], miter), [-outwards, FAR, FAR, FAR])
        };
        let inner: Vec<Point> = (0..count).map(|index| moved(index, -feather / 2.0)).collect();
        for index in (0..count).filter(|_| feather > 0.0) {
            let next = (index + 1) % count;
            polygons.push([moved(index, feather), moved(next, feather), inner[next], inner[index]]);
        }
        let mut indices: Vec<u32> = Vec::new();
        Earcut::new().earcut(inner.iter().map(|point| point.position), &[], &mut indices);
        for &[a, b, c] in indices.as_chunks().0 {
            polygons.push([a, b, c, c].map(|it| point(inner[it as usize].position, [FAR; 4])));
        }
    }

    /// The edges that lead to a point and from it, as if the path were closed.
    fn edges_at(&self, index: usize) -> [Vector; 2] {
        let count = self.points.len();
        let [before, point, after] = [count - 1, 0, 1].map(|it| self.points[(index + it) % count]);
        [sub(point, before), sub(after, point)]
    }

    /// Whether it turns so far that it could come back to itself.
    fn winds(&self, ends: Ends) -> bool {
        let skipped = usize::from(ends == Ends::Open);
        let (mut heading, mut least, mut most, mut total) = (0.0_f32, 0.0_f32, 0.0_f32, 0.0);
        for index in skipped..self.points.len() - skipped {
            let [before, after] = self.edges_at(index);
            let turn = cross(before, after).atan2(dot(before, after));
            heading += turn;
            (least, most, total) = (least.min(heading), most.max(heading), total + turn.abs());
        }
        match ends {
            Ends::Open => most - least >= PI,
            Ends::Joined => total > 2.01 * PI,
        }
    }
}

fn joint(point: Vector, before: Vector, after: Vector, radius: f32) -> Joint {
    let [first, second] = [before, after].map(|edge| scaled(left_of(unit(edge)), radius));
    let across = |offset| [add(point, offset), sub(point, offset)];
    // The squared cosine of half the turn, which is the squared width over the squared miter.
    let straightness = (1.0 + dot(first, second) / (radius * radius)) / 2.0;
    let is_mitered = straightness * MITER_LIMIT * MITER_LIMIT >= 1.0;
    let miter = scaled(add(first, second), 0.5 / straightness);
    let has_room = |segment| dot(miter, segment).abs() <= dot(segment, segment) / 2.0;
    if is_mitered && has_room(before) && has_room(after) {
        return Joint { end: across(miter), start: across(miter), wedge: None };
    }
    let outer = |offset| add(point, scaled(offset, cross(before, after).signum()));
    let tip = outer(if is_mitered { miter } else { second });
    let wedge = Some([point, outer(first), tip, outer(second)]);
    Joint { end: across(first), start: across(second), wedge }
}

fn point(position: Vector, inside: [f32; 4]) -> Point {
    Point { position, lookup: inside, uv: [0.0; 2], color: Color::WHITE }
}

fn unit(vector: Vector) -> Vector {
    scaled(vector, dot(vector, vector).sqrt().recip())
}

fn left_of([x, y]: Vector) -> Vector {
    [y, -x]
}

fn add(a: Vector, b: Vector) -> Vector {
    [a[0] + b[0], a[1] + b[1]]
}

fn sub(a: Vector, b: Vector) -> Vector {
    [a[0] - b[0], a[1] - b[1]]
}

fn scaled([x, y]: Vector, factor: f32) -> Vector {
    [x * factor, y * factor]
}

fn dot(a: Vector, b: Vector) -> f32 {
    a[0] * b[0] + a[1] * b[1]
}

fn cross(a: Vector, b: Vector) -> f32 {
    a[0] * b[1] - a[1] * b[0]
}
