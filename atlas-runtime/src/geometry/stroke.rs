//! Turns a polyline into convex pieces.
//!
//! Two segments that meet gently share the ends of their miter line. At a sharper turn, or where a
//! segment is too short for that, both end square and a wedge fills the outer side. Such pieces
//! overlap, as do those of a line that crosses itself, so [`Stroker::disjoint`] subtracts them from each other.

type Point = [f32; 2];

/// A convex polygon. A triangle repeats its last corner.
pub(crate) type Piece = [Point; 4];

/// The longest miter, in widths of the line. Beyond it a join is bevelled. The value is SVG's.
const MITER_LIMIT: f32 = 4.0;
/// Pieces that reach less far into each other, in pixels, only touch.
const TOUCH: f32 = 1.0 / 1024.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ends {
    Open,
    Joined,
}

/// The memory that stroking needs, which a batch keeps.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stroker {
    pub(crate) points: Vec<Point>,
    pub(crate) pieces: Vec<Piece>,
    active: Vec<Piece>,
    fragments: [Vec<Piece>; 2],
    sorted: Vec<Piece>,
}

/// The left and right corner at which one segment ends, and those at which the next starts.
struct Joint {
    end: [Point; 2],
    start: [Point; 2],
    wedge: Option<Piece>,
}

impl Stroker {
    /// Makes `pieces` the line through `points`.
    pub(crate) fn stroke(&mut self, width: f32, ends: Ends) {
        let Self { points, pieces, .. } = self;
        pieces.clear();
        points.retain(|point| point.iter().all(|along| along.is_finite()));
        points.dedup();
        if ends == Ends::Joined && points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        let count = points.len();
        if count < 2 || width <= 0.0 || !width.is_finite() {
            return;
        }
        let joint_at = |index: usize| {
            let point = points[index % count];
            let before = sub(point, points[(index + count - 1) % count]);
            let after = sub(points[(index + 1) % count], point);
            match ends {
                Ends::Open if index == 0 => joint(point, after, after, width / 2.0),
                Ends::Open if index == count - 1 => joint(point, before, before, width / 2.0),
                _ => joint(point, before, after, width / 2.0),
            }
        };
        let mut start = joint_at(0).start;
        for index in 1..count + usize::from(ends == Ends::Joined) {
            let Joint { end, start: next, wedge } = joint_at(index);
            pieces.push([start[0], end[0], end[1], start[1]]);
            pieces.extend(wedge);
            start = next;
        }
    }

    /// Cuts `pieces` so that they cover the same area, but no point twice. A sweep along the longer
    /// axis keeps each from being compared with all the others.
    pub(crate) fn disjoint(&mut self) {
        let Self { points, pieces, active, fragments: [fragments, rest], sorted } = self;
        let length = |axis| {
            let [low, high] = extent(points, axis);
            high - low
        };
        let axis = usize::from(length(1) > length(0));
        std::mem::swap(pieces, sorted);
        sorted.sort_unstable_by(|a, b| extent(a, axis)[0].total_cmp(&extent(b, axis)[0]));
        pieces.clear();
        active.clear();
        for piece in sorted.iter().map(clockwise) {
            active.retain(|other| extent(other, axis)[1] > extent(&piece, axis)[0]);
            fragments.push(piece);
            let [low, high] = extent(&piece, 1 - axis);
            let is_near = |hole: &&Piece| {
                let [from, to] = extent(*hole, 1 - axis);
                from < high && low < to
            };
            for hole in active.iter().filter(is_near) {
                for fragment in fragments.drain(..) {
                    subtract(fragment, hole, rest);
                }
                std::mem::swap(fragments, rest);
            }
            pieces.append(fragments);
            active.push(piece);
        }
    }
}

fn joint(point: Point, before: Point, after: Point, radius: f32) -> Joint {
    let [first, second] = [before, after].map(|[x, y]| scaled([y, -x], radius / x.hypot(y)));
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

/// Adds what lies in `piece` but not in `hole` to `rest`. Both are clockwise.
fn subtract(piece: Piece, hole: &Piece, rest: &mut Vec<Piece>) {
    if separates(hole, &piece) || separates(&piece, hole) {
        rest.push(piece);
        return;
    }
    let mut inside = Polygon::default();
    for corner in piece {
        inside.push(corner);
    }
    for edge in edges(hole) {
        let outside = inside.clipped(|point| -depth(edge, point));
        let corner = |index: usize| outside.corners[index.min(outside.count - 1)];
        for first in (1..outside.count.saturating_sub(1)).step_by(2) {
            let fragment = [corner(0), corner(first), corner(first + 1), corner(first + 2)];
            if double_area(&fragment) > TOUCH {
                rest.push(fragment);
            }
        }
        inside = inside.clipped(|point| depth(edge, point));
    }
}

/// Whether `other` lies beyond one of the edges of `piece`, or `piece` has no area.
fn separates(piece: &Piece, other: &Piece) -> bool {
    double_area(piece) <= TOUCH
        || edges(piece).any(|edge| other.iter().all(|&corner| depth(edge, corner) < TOUCH))
}

fn edges(piece: &Piece) -> impl Iterator<Item = [Point; 2]> {
    let edges = (0..4).map(|index| [piece[index], piece[(index + 1) % 4]]);
    edges.filter(|&[from, to]| dot(sub(to, from), sub(to, from)) > TOUCH * TOUCH)
}

/// How far a point lies on the inner side of a clockwise edge.
fn depth([from, to]: [Point; 2], point: Point) -> f32 {
    let along = sub(to, from);
    cross(along, sub(point, from)) / dot(along, along).sqrt()
}

/// A piece, after up to four cuts. Each adds one corner, or two where rounding has dented it.
#[derive(Default)]
struct Polygon {
    corners: [Point; 12],
    count: usize,
}

impl Polygon {
    fn push(&mut self, corner: Point) {
        if let Some(free) = self.corners.get_mut(self.count) {
            *free = corner;
            self.count += 1;
        }
    }

    /// The part where `depth` is not negative, by the algorithm of Sutherland and Hodgman.
    fn clipped(&self, depth: impl Fn(Point) -> f32) -> Self {
        let mut clipped = Self::default();
        for index in 0..self.count {
            let (from, to) = (self.corners[index], self.corners[(index + 1) % self.count]);
            let (here, there) = (depth(from), depth(to));
            if here >= 0.0 {
                clipped.push(from);
            }
            if here * there < 0.0 {
                clipped.push(add(from, scaled(sub(to, from), here / (here - there))));
            }
        }
        clipped
    }
}

fn clockwise(piece @ &[a, b, c, d]: &Piece) -> Piece {
    if double_area(piece) < 0.0 { [a, d, c, b] } else { *piece }
}

fn double_area(&[a, b, c, d]: &Piece) -> f32 {
    cross(sub(c, a), sub(d, b))
}

/// The least and the greatest coordinate along an axis.
pub(crate) fn extent(points: &[Point], axis: usize) -> [f32; 2] {
    let empty = [f32::INFINITY, f32::NEG_INFINITY];
    points.iter().fold(empty, |[low, high], point| [low.min(point[axis]), high.max(point[axis])])
}

fn add(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}

fn sub(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

fn scaled([x, y]: Point, factor: f32) -> Point {
    [x * factor, y * factor]
}

fn dot(a: Point, b: Point) -> f32 {
    a[0] * b[0] + a[1] * b[1]
}

fn cross(a: Point, b: Point) -> f32 {
    a[0] * b[1] - a[1] * b[0]
}
