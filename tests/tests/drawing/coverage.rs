//! The oracle for shapes: how much of each pixel lies within some outlines, exactly.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, vec2};

/// For each pixel of a square, row by row. An outline that runs against the first is a hole.
pub(crate) fn coverage(outlines: &[Vec<Vec2>], side: u32) -> Vec<f32> {
    let mut areas = vec![0.0_f64; (side * side) as usize];
    for outline in outlines {
        for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            let (from, to) = (from.as_dvec2(), to.as_dvec2());
            for row in from.y.min(to.y) as u32..side.min(from.y.max(to.y).ceil() as u32) {
                let [start, end] = [from.y, to.y].map(|y| y.clamp(row.into(), (row + 1).into()));
                let at = |y: f64| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
                for column in (0..side).filter(|_| start != end) {
                    let share =
                        left_share(at(start) - f64::from(column), at(end) - f64::from(column));
                    areas[(row * side + column) as usize] += share * (end - start);
                }
            }
        }
    }
    areas.into_iter().map(|area| area.abs() as f32).collect()
}

/// How much of a strip from 0 to 1 lies left of a line that crosses it from `start` to `end`.
fn left_share(start: f64, end: f64) -> f64 {
    let integral = |x: f64| x.clamp(0.0, 1.0).powi(2) / 2.0 + (x - 1.0).max(0.0);
    if (end - start).abs() < 1e-6 {
        return start.clamp(0.0, 1.0);
    }
    (integral(end) - integral(start)) / (end - start)
}

/// Points around the origin, whose chords lie within a hundredth of a pixel of the circle.
pub(crate) fn arc(radius: f32, [start, end]: [f32; 2]) -> Vec<Vec2> {
    let angles = (0..=128u8).map(|step| start + (end - start) * f32::from(step) / 128.0);
    angles.map(|angle| Vec2::from_angle(angle) * radius).collect()
}

/// A box around the origin.
pub(crate) fn rounded(half: Vec2, radius: f32) -> Vec<Vec2> {
    let quarters =
        (0..4u8).zip([vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0), vec2(1.0, -1.0)]);
    let corner = |(quarter, signs): (u8, Vec2)| {
        let points = arc(radius, [quarter, quarter + 1].map(|it| f32::from(it) * FRAC_PI_2));
        points.into_iter().step_by(4).map(move |point| point + (half - radius) * signs)
    };
    quarters.flat_map(corner).collect()
}

/// The outline of a mitered line that does not touch itself.
pub(crate) fn stroked(points: &[Vec2], width: f32) -> Vec<Vec2> {
    let normal = |segment: usize| (points[segment + 1] - points[segment]).normalize().perp();
    let miter = |index: usize| {
        let (before, after) = (normal(index.max(1) - 1), normal(index.min(points.len() - 2)));
        (before + after) / (1.0 + before.dot(after)) * width / 2.0
    };
    let there = (0..points.len()).map(|index| points[index] + miter(index));
    there.chain((0..points.len()).rev().map(|index| points[index] - miter(index))).collect()
}

pub(crate) fn reversed(mut outline: Vec<Vec2>) -> Vec<Vec2> {
    outline.reverse();
    outline
}
