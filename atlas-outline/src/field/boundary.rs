//! The line between ink and paper, as straight segments.
//!
//! The contours of a variable font overlap, and an edge that lies within the ink must not count in
//! a distance. So the outline is cut wherever it crosses itself, and only the pieces with ink on
//! exactly one side are kept.

use std::ops::RangeInclusive;

use zeno::{Bounds, Command, Vector};

use crate::polygon::{MOST_SEGMENTS, Segment, flatten};

/// In pixels: how far beside a piece the ink is looked for, and the length of the shortest piece.
const HAIR: f32 = 0.002;
/// The widest gap that dropping the shortest pieces leaves in a contour.
const GAP: f32 = 10.0 * HAIR;

const BANDS: usize = 32;

/// Segments by the level bands that they reach into, so that a search reads only a few.
struct Bands {
    top: f32,
    per_pixel: f32,
    segments: [Vec<Segment>; BANDS],
}

impl Bands {
    /// Empty ones, that together are as high as `outline`.
    fn over(outline: &[Segment]) -> Self {
        let Bounds { min, max } = Bounds::from_points(outline.iter().map(|segment| segment.to));
        let per_pixel = BANDS as f32 / (max.y - min.y).max(HAIR);
        Self { top: min.y, per_pixel, segments: [const { Vec::new() }; BANDS] }
    }

    #[inline(always)]
    fn index(&self, y: f32) -> usize {
        (((y - self.top) * self.per_pixel) as usize).min(BANDS - 1)
    }

    /// Those that a segment reaches, or misses by a hair.
    fn span(&self, Segment { from, to }: &Segment) -> RangeInclusive<usize> {
        let margin = HAIR * (1.0 + (to.y - from.y).abs());
        self.index(from.y.min(to.y) - margin)..=self.index(from.y.max(to.y) + margin)
    }

    fn add(&mut self, segment: Segment) {
        for band in self.span(&segment) {
            self.segments[band].push(segment);
        }
    }

    fn at(&self, y: f32) -> &[Segment] {
        &self.segments[self.index(y)]
    }
}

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
    let (mut outline, mut kept) = (Bands::over(&segments), Bands::over(&segments));
    segments.iter().for_each(|&segment| outline.add(segment));
    let (mut pieces, mut cuts) = (Vec::new(), Vec::new());
    for segment in &segments {
        cuts.clear();
        cuts.extend([0.0, 1.0]);
        for band in &outline.segments[outline.span(segment)] {
            cuts.extend(band.iter().filter_map(|other| segment.meeting(other)));
        }
        cuts.sort_by(f32::total_cmp);
        let at = |along: f32| segment.from * (1.0 - along) + segment.to * along;
        for pair in cuts.windows(2) {
            // An edge that two contours share must count once in a winding number.
            if let Some(piece) = oriented(Segment { from: at(pair[0]), to: at(pair[1]) }, &outline)
                && !kept.at(piece.from.y).iter().any(|other| piece.is_same(other))
            {
                kept.add(piece);
                pieces.push(piece);
            }
        }
        if pieces.len() > MOST_SEGMENTS {
            return None;
        }
    }
    Some(chain(pieces))
}

/// The piece with the ink on its right, or `None` if both of its sides are alike.
fn oriented(piece: Segment, outline: &Bands) -> Option<Segment> {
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

fn is_ink(point: Vector, outline: &Bands) -> bool {
    let mut winding = 0;
    for segment in outline.at(point.y) {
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
