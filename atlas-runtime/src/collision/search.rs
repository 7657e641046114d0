//! Finds a pixel of the world that is solid in two colliders, however they are turned and scaled.
//!
//! A box of texels is kept in each mask. Each shrinks to the solid texels that the other covers, and then the
//! longer is halved, until they share little or are two texels. The pixels in both are then scanned. So the work
//! grows with the texels whose edges come close, and with the scale only along edges that coincide.

use super::Collider;
use crate::geometry::matrix::Matrix;

/// In an area of this many pixels, asking each is quicker.
const FEW: f64 = 24.0;
/// In texels or pixels. It covers what rounding does to the corners of a box.
const SLACK: f64 = 1e-6;
/// No pixel further from the origin is searched. An `f32` has only every other whole number there.
const REACH: f64 = (1 << 24) as f64;

/// The first and the last texel or pixel along each axis.
type Cells = [[i64; 2]; 2];
/// The least and the greatest coordinate along each axis.
type Extent = [[f64; 2]; 2];

/// An affine map.
struct Map {
    origin: [f64; 2],
    /// What a step across becomes, and a step down.
    steps: [[f64; 2]; 2],
}

/// What lies between two parallel lines: where they cross row 0, and how far they move with each row.
struct Band {
    left: f64,
    right: f64,
    slope: f64,
}

/// A collider, and the maps to and from its mask.
struct Side<'a> {
    collider: &'a Collider<'a>,
    from_other: Map,
    from_world: Map,
    to_world: Map,
    /// Of a texel in the world, along each axis.
    lengths: [f64; 2],
}

pub(super) fn overlap(first: &Collider<'_>, second: &Collider<'_>) -> Option<[f32; 2]> {
    // Most pairs are far apart.
    let whole = [first, second].map(|it| it.mask.size.map(|side| [0, i64::from(side) - 1]));
    let extent = |collider, texels| Map::to_world(collider).around(edges(texels));
    centers_within([extent(first, whole[0]), extent(second, whole[1])])?;
    if first.matrix == second.matrix && !meet_as_words(first, second) {
        return None;
    }
    search([&Side::new(first, second)?, &Side::new(second, first)?], whole)
}

/// Texels of one size and direction meet only their four nearest, and so a word of them at a time.
fn meet_as_words(first: &Collider<'_>, second: &Collider<'_>) -> bool {
    let shifts = |shift: f64| (shift - SLACK).floor() as i32..=(shift + SLACK).ceil() as i32;
    let [across, down] = first.to_mask(second.corner);
    shifts(across).any(|x| {
        shifts(down).any(|y| first.mask.overlap(second.mask, [x.into(), y.into()]).is_some())
    })
}

/// The first box is the one that has just been halved.
fn search(sides: [&Side<'_>; 2], [first, second]: [Cells; 2]) -> Option<[f32; 2]> {
    let first = sides[0].solid_within(first, sides[0].from_other.around(edges(second)))?;
    let covered = sides[1].from_other.around(edges(first));
    let boxes = [first, sides[1].solid_within(second, covered)?];
    let pixels =
        centers_within([0, 1].map(|side| sides[side].to_world.around(edges(boxes[side]))))?;

    let (mut longest, mut most) = (None, 0.0);
    for (side, axis) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let [start, end] = boxes[side][axis];
        let length = (end - start) as f64 * sides[side].lengths[axis];
        if length > most {
            (longest, most) = (Some((side, axis)), length);
        }
    }
    let [[left, right], [top, bottom]] = intersection([covered, edges(boxes[1])]);
    let area = (right - left) * sides[1].lengths[0] * (bottom - top) * sides[1].lengths[1];
    let Some((side, axis)) = longest.filter(|_| area > FEW) else {
        return scan(sides, boxes, pixels);
    };
    let (sides, other) = ([sides[side], sides[1 - side]], boxes[1 - side]);
    let [lower, upper] = halves(boxes[side], axis);
    search(sides, [lower, other]).or_else(|| search(sides, [upper, other]))
}

/// Asks those of `pixels` whose centres lie in both boxes, row by row.
fn scan(sides: [&Side<'_>; 2], boxes: [Cells; 2], pixels: Cells) -> Option<[f32; 2]> {
    let [[left, right], [top, bottom]] = pixels;
    let corner = [left as f64 + 0.5, top as f64 + 0.5];
    let bands = [(0, 0), (0, 1), (1, 0), (1, 1)]
        .map(|(side, axis)| sides[side].from_world.band(corner, axis, edges(boxes[side])[axis]));

    // Only the rows in which the bands of one box cross those of the other.
    let mut rows = [0.0, (bottom - top) as f64];
    for (ours, theirs) in [(0, 2), (0, 3), (1, 2), (1, 3)].map(|(a, b)| (&bands[a], &bands[b])) {
        let pace = (ours.slope - theirs.slope).recip();
        let [enters, leaves] =
            [theirs.left - ours.right, theirs.right - ours.left].map(|it| it * pace);
        rows = [greater(rows[0], lesser(enters, leaves)), lesser(rows[1], greater(enters, leaves))];
    }
    for row in rows[0] as i64..(rows[1] + 1.0) as i64 {
        let mut columns = [0.0, (right - left) as f64];
        for band in &bands {
            let shift = band.slope * row as f64;
            columns =
                [greater(columns[0], band.left + shift), lesser(columns[1], band.right + shift)];
        }
        for column in (columns[0] + (1.0 - SLACK)) as i64..(columns[1] + 1.0) as i64 {
            let center = [left + column, top + row].map(|pixel| pixel as f32 + 0.5);
            if sides.iter().all(|side| side.collider.contains(center)) {
                return Some(center);
            }
        }
    }
    None
}

impl<'a> Side<'a> {
    /// `None` if it has no area.
    fn new(collider: &'a Collider<'a>, other: &Collider<'_>) -> Option<Self> {
        let seen = |origin: [f32; 2], matrix: Matrix| Map {
            origin: collider.to_mask(origin),
            steps: [matrix.x, matrix.y].map(|step| collider.matrix.solve(step.map(f64::from))),
        };
        let side = Self {
            collider,
            from_other: seen(other.corner, other.matrix),
            from_world: seen([0.0; 2], Matrix::IDENTITY),
            to_world: Map::to_world(collider),
            lengths: collider.matrix.lengths().map(f64::from),
        };
        let Map { origin, steps: [across, down] } = side.from_world;
        [origin, across, down].as_flattened().iter().all(|it| it.is_finite()).then_some(side)
    }

    /// The box around those of `texels` that are solid, and that an extent touches.
    #[inline(always)]
    fn solid_within(&self, texels: Cells, extent: Extent) -> Option<Cells> {
        // The cast rounds towards zero, and no texel is negative.
        let touched = nonempty([0, 1].map(|axis| {
            let ([first, last], [least, most]) = (texels[axis], extent[axis]);
            [first.max(least as i64), ((most + 1.0) as i64).clamp(0, last + 1) - 1]
        }));
        self.collider.mask.solid_bounds(touched?)
    }
}

impl Map {
    fn to_world(collider: &Collider<'_>) -> Self {
        let steps = [collider.matrix.x, collider.matrix.y].map(|step| step.map(f64::from));
        Self { origin: collider.corner.map(f64::from), steps }
    }

    /// The upright box around what it makes of a box.
    #[inline(always)]
    fn around(&self, [[left, right], [top, bottom]]: Extent) -> Extent {
        [0, 1].map(|axis| {
            let [across, down] = self.steps.map(|step| step[axis] / 2.0);
            let middle = self.origin[axis] + across * (left + right) + down * (top + bottom);
            let reach = across.abs() * (right - left) + down.abs() * (bottom - top) + SLACK;
            [middle - reach, middle + reach]
        })
    }

    /// The points, measured from `corner`, that it takes to between two `ends` along one axis.
    #[inline(always)]
    fn band(&self, [x, y]: [f64; 2], axis: usize, [start, end]: [f64; 2]) -> Band {
        let [across, down] = self.steps.map(|step| step[axis]);
        let offset = self.origin[axis] + across * x + down * y;
        // A level band is tilted by far less than the slack.
        let pace = if across == 0.0 { 1e18 / down } else { across.recip() };
        let slack = SLACK * lesser(1.0, across.abs() + down.abs());
        let [from, to] = [start - slack, end + slack].map(|side| (side - offset) * pace);
        Band { left: lesser(from, to), right: greater(from, to), slope: -down * pace }
    }
}

#[inline(always)]
fn edges(texels: Cells) -> Extent {
    texels.map(|[first, last]| [first as f64, (last + 1) as f64])
}

#[inline(always)]
fn intersection([first, second]: [Extent; 2]) -> Extent {
    [0, 1].map(|axis| {
        let ([a, b], [c, d]) = (first[axis], second[axis]);
        [greater(a, c), lesser(b, d)]
    })
}

/// The pixels whose centres lie in both extents.
#[inline(always)]
fn centers_within(extents: [Extent; 2]) -> Option<Cells> {
    let next_center = |side: f64| i64::from(super::round_half_down(side));
    let shared = intersection([intersection(extents), [[-REACH, REACH]; 2]]);
    nonempty(shared.map(|[least, most]| [next_center(least), next_center(most) - 1]))
}

#[inline(always)]
fn nonempty(cells: Cells) -> Option<Cells> {
    cells.iter().all(|[first, last]| first <= last).then_some(cells)
}

#[inline(always)]
fn halves(cells: Cells, axis: usize) -> [Cells; 2] {
    let [first, last] = cells[axis];
    let middle = first + (last - first) / 2;
    [[first, middle], [middle + 1, last]].map(|span| {
        let mut half = cells;
        half[axis] = span;
        half
    })
}

/// One instruction, unlike `min`. A NaN gives the first.
#[inline(always)]
fn lesser(first: f64, second: f64) -> f64 {
    if second < first { second } else { first }
}

#[inline(always)]
fn greater(first: f64, second: f64) -> f64 {
    if second > first { second } else { first }
}
