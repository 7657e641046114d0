//! Which points of a fine grid lie within a glyph.

use zeno::Vector;

use crate::polygon::Segment;

/// The points along one texel.
pub(super) const STEPS: usize = 4;

pub(super) struct Ink {
    windings: Vec<i32>,
    width: usize,
}

impl Ink {
    /// `origin` is the centre of the first of `size` texels, and the first point.
    pub(super) fn new(contours: &[Vec<Segment>], origin: Vector, size: [usize; 2]) -> Self {
        let (width, steps) = (size[0] * STEPS, STEPS as f32);
        let mut windings = vec![0; width * size[1] * STEPS];
        for segment in contours.iter().flatten() {
            let [from, to] = [segment.from, segment.to].map(|end| (end.y - origin.y) * steps);
            for row in from.min(to) as usize..=from.max(to) as usize + 1 {
                if let Some((x, share)) = segment.crossing(origin.y + row as f32 / steps) {
                    windings[row * width + ((x - origin.x) * steps).ceil() as usize] += share;
                }
            }
        }
        for row in windings.chunks_mut(width) {
            for column in 1..width {
                row[column] += row[column - 1];
            }
        }
        Self { windings, width }
    }

    #[inline(always)]
    pub(super) fn covers(&self, column: usize, row: usize) -> bool {
        self.windings[row * self.width + column] != 0
    }
}
