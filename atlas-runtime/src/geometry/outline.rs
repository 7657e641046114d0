//! Turns a path into polygons: a line along it, or the area inside it.
//!
//! Each corner knows how far inside the shape's edges it lies, so the shader antialiases them as it
//! does a box's. The polygons reach a `feather` beyond the edges, to hold the pixels that those touch.

use std::f32::consts::PI;
use std::fmt;

use earcut::Earcut;

use super::color::Color;
use super::sides::Sides;
use super::vertex::{Point, Polygon};

type Vector = [f32; 2];

/// The longest miter, in widths of the line. Beyond it a join is bevelled. The value is SVG's.
const MITER_LIMIT: f32 = 4.0;
/// The same for the fringe around a polygon's tip, which does not show beyond it.
const TIP_LIMIT: f32 = 128.0;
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
    triangulator: Triangulator,
}

/// Only memory, which a clone does without.
#[derive(Default)]
struct Triangulator {
    earcut: Earcut<f32>,
    /// Each point of the path, moved outwards and inwards.
    fringe: Vec<[Vector; 2]>,
    indices: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Segment {
    /// Of length 1.
    along: Vector,
    length: f32,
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

    /// Adds the line, and tells whether any segments overlap their neighbours.
    pub(crate) fn stroke(
        &self,
        width: f32,
        ends: Ends,
        feather: f32,
        polygons: &mut Vec<Polygon>,
    ) -> bool {
        let (points, count) = (&self.points[..], self.points.len());
        if count < 2 || width <= 0.0 || !width.is_finite() {
            return false;
        }
        let (is_open, radius) = (ends == Ends::Open, width / 2.0 + feather);
        // An index may run past the end, by less than `count`.
        let at = |index: usize| points[if index < count { index } else { index - count }];
        let segment = |index: usize| Segment::between(at(index), at(index + 1));
        let cap = |point, segment: Segment, outwards: f32| {
            joint(add(point, scaled(segment.along, outwards * feather)), segment, segment, radius)
        };
        let (segments, mut own, mut has_wedge) = (count - usize::from(is_open), segment(0), false);
        let mut start = if is_open {
            cap(at(0), own, -1.0)
        } else {
            joint(at(0), segment(count - 1), own, radius)
        }
        .start;
        polygons.reserve(segments);
        for index in 0..segments {
            let (from, to, along, following) =
                (at(index), at(index + 1), own.along, segment(index + 1));
            let (is_first, is_last) = (is_open && index == 0, is_open && index == segments - 1);
            let Joint { end, start: next, wedge } =
                if is_last { cap(to, own, 1.0) } else { joint(to, own, following, radius) };
            let corner = |position, across: f32| {
                let behind = if is_first { dot(sub(position, from), along) } else { FAR };
                let ahead = if is_last { dot(sub(to, position), along) } else { FAR };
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
            (start, own) = (next, following);
        }
        has_wedge
    }

    /// Adds the area inside, which may be concave: a fringe along each edge, and triangles within.
    /// Tells whether those overlap, as they do at a neck that is narrower than two fringes.
    pub(crate) fn fill(&mut self, feather: f32, polygons: &mut Vec<Polygon>) -> bool {
        let count = self.points.len();
        if count < 3 {
            return false;
        }
        let from_first = |index: usize| sub(self.points[index], self.points[0]);
        let twice_area: f32 = (2..count).map(|it| cross(from_first(it - 1), from_first(it))).sum();
        let perimeter: f32 = (0..count).map(|index| length(self.edges_at(index)[0])).sum();
        let mean_thickness = twice_area.abs() / perimeter;
        // Where that is under a pixel, opposite fringes would cross, and each must know of the other.
        let thickness = Some(mean_thickness).filter(|&mean| mean < feather);
        // Half a pixel would do, but multisampling mixes the inside into pixels that reach it.
        let (side, depth) = (twice_area.signum(), (mean_thickness / 2.0).min(0.75 * feather));

        let mut triangulator = std::mem::take(&mut self.triangulator);
        let Triangulator { earcut, fringe, indices } = &mut triangulator;
        fringe.clear();
        fringe.extend((0..count).map(|index| self.fringe_at(index, side, feather, depth)));
        for index in (0..count).filter(|_| feather > 0.0) {
            let ends = [fringe[index], fringe[(index + 1) % count]];
            self.add_fringe(index, ends, side, thickness.unwrap_or(FAR), polygons);
        }
        earcut.earcut(fringe.iter().map(|[_, inner]| *inner), &[], indices);
        let overlaps =
            feather > 0.0 && excess_area(fringe, indices) > f64::from(feather * feather) / 256.0;
        if overlaps {
            // The inner outline crosses itself, so its triangles may lie anywhere. The path's do not.
            earcut.earcut(self.points.iter().copied(), &[], indices);
        }
        let inside = thickness.map_or([FAR; 4], |_| [depth, FAR, depth, FAR]);
        for &[a, b, c] in indices.as_chunks().0 {
            polygons.push([a, b, c, c].map(|it| point(fringe[it as usize][1], inside)));
        }
        self.triangulator = triangulator;
        overlaps
    }

    /// Where the edges at a point meet, once they lie `feather` further out, and `depth` further in.
    /// `side` is the sign of the area.
    fn fringe_at(&self, index: usize, side: f32, feather: f32, depth: f32) -> [Vector; 2] {
        let edges @ [before, after] = self.edges_at(index);
        let [first, second] = edges.map(|edge| scaled(left_of(unit(edge)), side));
        // A tip has room for a long miter. That of a notch would run through the polygon.
        let limit = if is_tip(edges, side) { TIP_LIMIT } else { MITER_LIMIT };
        let straightness = (1.0 + dot(first, second)).max(2.0 / (limit * limit));
        let miter = scaled(add(first, second), straightness.recip());
        let room = length(before).min(length(after)).max(MITER_LIMIT * depth) / length(miter);
        [feather, -depth.min(room)].map(|reach| add(self.points[index], scaled(miter, reach)))
    }

    /// Adds the fringe of the edge from a point on. Towards a tip, the next edge shares its pixels.
    fn add_fringe(
        &self,
        index: usize,
        [[outer, inner], [next_outer, next_inner]]: [[Vector; 2]; 2],
        side: f32,
        thickness: f32,
        polygons: &mut Vec<Polygon>,
    ) {
        let inside = |edge: usize, position| {
            let ([_, along], from) = (self.edges_at(edge), self.points[edge % self.points.len()]);
            cross(unit(along), sub(position, from)) * side
        };
        let mut push = |corners: [Vector; 4], opposite: Option<usize>| {
            polygons.push(corners.map(|position| {
                let own = inside(index, position);
                let other = opposite.map_or(thickness - own, |edge| inside(edge, position));
                point(position, [own, FAR, other, FAR])
            }));
        };
        let before = is_tip(self.edges_at(index), side).then_some(index + self.points.len() - 1);
        let after = is_tip(self.edges_at(index + 1), side).then_some(index + 1);
        if before.is_some() && after.is_some() {
            let middle = scaled(add(outer, next_outer), 0.5);
            push([outer, middle, inner, inner], before);
            push([middle, next_outer, next_inner, inner], after);
        } else {
            push([outer, next_outer, next_inner, inner], before.or(after));
        }
    }

    /// The edges that lead to a point and from it, as if the path were closed.
    fn edges_at(&self, index: usize) -> [Vector; 2] {
        let count = self.points.len();
        let [before, point, after] = [count - 1, 0, 1].map(|it| self.points[(index + it) % count]);
        [sub(point, before), sub(after, point)]
    }

    /// Whether its line could come back to itself. It cannot if it keeps within half a turn, or goes
    /// once around a convex shape.
    pub(crate) fn winds(&self, ends: Ends) -> bool {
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

impl Segment {
    #[inline(always)]
    fn between(from: Vector, to: Vector) -> Self {
        let length = length(sub(to, from));
        Self { along: scaled(sub(to, from), length.recip()), length }
    }
}

impl Clone for Triangulator {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Triangulator {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Triangulator")
    }
}

/// How far the area of some triangles is from that of the fringe's inner outline.
fn excess_area(fringe: &[[Vector; 2]], indices: &[u32]) -> f64 {
    let area = |corners: [u32; 3]| {
        let [a, b, c] = corners.map(|it| fringe[it as usize][1].map(f64::from));
        ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2.0
    };
    let enclosed: f64 = (2..fringe.len() as u32).map(|it| area([0, it - 1, it])).sum();
    let covered: f64 = indices.as_chunks().0.iter().map(|&it| area(it).abs()).sum();
    (covered - enclosed.abs()).abs()
}

/// Whether two edges make a convex corner of under 63 degrees, and so lie roughly side by side.
fn is_tip([before, after]: [Vector; 2], side: f32) -> bool {
    (0.0..-2.0 * dot(before, after)).contains(&(cross(before, after) * side))
}

#[inline(always)]
fn joint(point: Vector, before: Segment, after: Segment, radius: f32) -> Joint {
    let (first, second) =
        (scaled(left_of(before.along), radius), scaled(left_of(after.along), radius));
    let across = |offset| [add(point, offset), sub(point, offset)];
    // The squared cosine of half the turn, which is the squared width over the squared miter.
    let straightness = (1.0 + dot(before.along, after.along)) / 2.0;
    let is_mitered = straightness * MITER_LIMIT * MITER_LIMIT >= 1.0;
    let miter = scaled(add(first, second), 0.5 / straightness);
    let has_room = |segment: Segment| dot(miter, segment.along).abs() <= segment.length / 2.0;
    if is_mitered && has_room(before) && has_room(after) {
        return Joint { end: across(miter), start: across(miter), wedge: None };
    }
    let outer = |offset| add(point, scaled(offset, cross(before.along, after.along).signum()));
    let tip = outer(if is_mitered { miter } else { second });
    let wedge = Some([point, outer(first), tip, outer(second)]);
    Joint { end: across(first), start: across(second), wedge }
}

fn point(position: Vector, inside: [f32; 4]) -> Point {
    Point { position, lookup: inside, uv: [0.0; 2], color: Color::WHITE }
}

fn unit(vector: Vector) -> Vector {
    scaled(vector, length(vector).recip())
}

fn length(vector: Vector) -> f32 {
    dot(vector, vector).sqrt()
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
