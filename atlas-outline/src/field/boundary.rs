//! The line between ink and paper, as straight segments.
//!
//! The contours of a variable font overlap, and an edge that lies within the ink must not count in
//! a distance. So the outline is cut wherever it crosses itself, and only the pieces with ink on
//! exactly one side are kept.

use zeno::{Command, Vector};

/// In pixels: how far beside a piece the ink is looked for, and the length of the shortest piece.
const HAIR: f32 = 0.002;
/// The widest gap that dropping the shortest pieces leaves in a contour.
const GAP: f32 = 10.0 * HAIR;
/// Cutting takes quadratic time. No sound glyph comes near this.
const MOST_SEGMENTS: usize = 8192;

#[derive(Clone, Copy)]
pub(super) struct Segment {
    pub(super) from: Vector,
    pub(super) to: Vector,
}

impl Segment {
    pub(super) fn direction(&self) -> Vector {
        (self.to - self.from).normalize()
    }

    /// Where it crosses a level line, and its share in the winding number of all that lies right of that.
    #[inline(always)]
    pub(super) fn crossing(&self, y: f32) -> Option<(f32, i32)> {
        let Self { from, to } = self;
        if (from.y <= y) == (to.y <= y) {
            return None;
        }
        let x = from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x);
        Some((x, if from.y < to.y { 1 } else { -1 }))
    }

    /// How far along this segment `other` meets it, as a fraction.
    fn meeting(&self, other: &Self) -> Option<f32> {
        let (x, y) = (self.to.x - self.from.x, self.to.y - self.from.y);
        let (other_x, other_y) = (other.to.x - other.from.x, other.to.y - other.from.y);
        let (gap_x, gap_y) = (other.from.x - self.from.x, other.from.y - self.from.y);
        let area = x * other_y - y * other_x;
        let along = (gap_x * other_y - gap_y * other_x) / area;
        let along_other = (gap_x * y - gap_y * x) / area;
        (along > 0.0 && along < 1.0 && (along_other - 0.5).abs() <= 0.5 + HAIR).then_some(along)
    }
}

/// Closed contours within `tolerance` of the curves, with the ink on their right as y points down.
/// `None` if the outline is too intricate to be a glyph.
pub(super) fn contours(commands: &[Command], tolerance: f32) -> Option<Vec<Vec<Segment>>> {
    let segments = flatten(commands, tolerance)?;
    let mut pieces = Vec::new();
    for segment in &segments {
        let mut cuts = vec![0.0, 1.0];
        cuts.extend(segments.iter().filter_map(|other| segment.meeting(other)));
        cuts.sort_by(f32::total_cmp);
        let at = |along: f32| segment.from * (1.0 - along) + segment.to * along;
        for pair in cuts.windows(2) {
            pieces.extend(oriented(Segment { from: at(pair[0]), to: at(pair[1]) }, &segments));
        }
        if pieces.len() > MOST_SEGMENTS {
            return None;
        }
    }
    Some(chain(pieces))
}

fn flatten(commands: &[Command], tolerance: f32) -> Option<Vec<Segment>> {
    let (mut segments, mut start, mut pen) = (Vec::new(), Vector::ZERO, Vector::ZERO);
    for command in commands {
        let curve = match *command {
            Command::MoveTo(point) => {
                (start, pen) = (point, point);
                continue;
            }
            Command::LineTo(end) => vec![pen, end],
            Command::QuadTo(control, end) => vec![pen, control, end],
            Command::CurveTo(first, second, end) => vec![pen, first, second, end],
            Command::Close => vec![pen, start],
        };
        let steps = steps(&curve, tolerance);
        for step in 1..=steps {
            let to = point_on(&curve, step as f32 / steps as f32);
            if to != pen {
                segments.push(Segment { from: pen, to });
            }
            pen = to;
        }
        if segments.len() > MOST_SEGMENTS {
            return None;
        }
    }
    Some(segments)
}

/// How many equal steps keep a Bézier curve within `tolerance`, by Wang's formula.
fn steps(curve: &[Vector], tolerance: f32) -> usize {
    let bends = curve.windows(3).map(|points| (points[0] + points[2] - points[1] * 2.0).length());
    let degree = (curve.len() - 1) as f32;
    let squared = degree * (degree - 1.0) / 8.0 * bends.fold(0.0, f32::max) / tolerance;
    (squared.sqrt().ceil() as usize).max(1)
}

/// By de Casteljau's algorithm.
fn point_on(curve: &[Vector], along: f32) -> Vector {
    let mut points = [Vector::ZERO; 4];
    points[..curve.len()].copy_from_slice(curve);
    for count in (1..curve.len()).rev() {
        for index in 0..count {
            points[index] = points[index] * (1.0 - along) + points[index + 1] * along;
        }
    }
    points[0]
}

/// The piece with the ink on its right, or `None` if both of its sides are alike.
fn oriented(piece: Segment, outline: &[Segment]) -> Option<Segment> {
    if piece.from.distance_to(piece.to) < HAIR {
        return None;
    }
    let (middle, direction) = ((piece.from + piece.to) * 0.5, piece.direction());
    let aside = Vector::new(-direction.y, direction.x) * HAIR;
    match (is_ink(middle - aside, outline), is_ink(middle + aside, outline)) {
        (false, true) => Some(piece),
        (true, false) => Some(Segment { from: piece.to, to: piece.from }),
        _ => None,
    }
}

fn is_ink(point: Vector, outline: &[Segment]) -> bool {
    let mut winding = 0;
    for segment in outline {
        if let Some((x, share)) = segment.crossing(point.y)
            && x < point.x
        {
            winding += share;
        }
    }
    winding != 0
}

/// Joins pieces end to start.
fn chain(mut pieces: Vec<Segment>) -> Vec<Vec<Segment>> {
    let mut contours = Vec::new();
    while let Some(first) = pieces.pop() {
        let (mut contour, mut end) = (vec![first], first.to);
        while let Some(next) = starting_at(end, &pieces) {
            end = pieces[next].to;
            contour.push(pieces.swap_remove(next));
        }
        contours.push(contour);
    }
    contours
}

fn starting_at(point: Vector, pieces: &[Segment]) -> Option<usize> {
    let (mut nearest, mut least) = (None, GAP);
    for (index, piece) in pieces.iter().enumerate() {
        let gap = (piece.from.x - point.x).abs() + (piece.from.y - point.y).abs();
        if gap < least {
            (nearest, least) = (Some(index), gap);
        }
    }
    nearest
}
