//! The line between ink and paper, as straight segments.
//!
//! The contours of a variable font overlap, and an edge that lies within the ink must not count in
//! a distance. So the outline is cut wherever it crosses itself, and only the pieces with ink on
//! exactly one side are kept.

use zeno::{Command, Vector};

use crate::polygon::{MOST_SEGMENTS, Segment, flatten};

/// In pixels: how far beside a piece the ink is looked for, and the length of the shortest piece.
const HAIR: f32 = 0.002;
/// The widest gap that dropping the shortest pieces leaves in a contour.
const GAP: f32 = 10.0 * HAIR;

impl Segment {
    fn is_same(&self, other: &Self) -> bool {
        let is_near = |a: Vector, b: Vector| (a.x - b.x).abs() < HAIR && (a.y - b.y).abs() < HAIR;
        is_near(self.from, other.from) && is_near(self.to, other.to)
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
            let piece = oriented(Segment { from: at(pair[0]), to: at(pair[1]) }, &segments);
            // An edge that two contours share must count once in a winding number.
            pieces.extend(piece.filter(|piece| !pieces.iter().any(|other| piece.is_same(other))));
        }
        if pieces.len() > MOST_SEGMENTS {
            return None;
        }
    }
    Some(chain(pieces))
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
