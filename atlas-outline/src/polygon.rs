//! An outline as straight segments.

use zeno::{Command, Vector};

/// Finding where they cross takes quadratic time. No sound glyph comes near this.
pub(crate) const MOST_SEGMENTS: usize = 8192;

#[derive(Clone, Copy)]
pub(crate) struct Segment {
    pub(crate) from: Vector,
    pub(crate) to: Vector,
}

impl Segment {
    pub(crate) fn direction(&self) -> Vector {
        (self.to - self.from).normalize()
    }

    /// Where it crosses a level line, and its share in the winding number of all that lies right of that.
    #[inline(always)]
    pub(crate) fn crossing(&self, y: f32) -> Option<(f32, i32)> {
        let Self { from, to } = self;
        if (from.y <= y) == (to.y <= y) {
            return None;
        }
        let x = from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x);
        Some((x, if from.y < to.y { 1 } else { -1 }))
    }
}

/// Segments within `tolerance` of the curves. `None` if there are too many.
pub(crate) fn flatten(commands: &[Command], tolerance: f32) -> Option<Vec<Segment>> {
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
