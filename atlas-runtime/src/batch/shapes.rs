//! Solid shapes, drawn with a page's white texel.

use super::Batch;
use crate::geometry::color::Color;
use crate::geometry::quad::{Mode, Quad};
use crate::geometry::rect::Rect;
use crate::geometry::transform::Transform;

impl Batch {
    /// Fills a rectangle of the world.
    pub fn rect(&mut self, rect: impl Into<Rect>, color: Color) {
        self.fill(rect, Transform::at([0.0, 0.0]).tint(color));
    }

    /// Fills a rectangle that is measured from the position of `transform`, in its tint.
    pub fn fill(&mut self, rect: impl Into<Rect>, transform: impl Into<Transform>) {
        let (rect, transform) = (rect.into(), transform.into());
        self.journal.note_call(|| move |batch: &mut Self| batch.fill(rect, transform));
        let transform = self.placed(transform, rect.size(), [-rect.x, -rect.y]);
        self.quads.push(Quad::new(
            rect.sides(),
            self.runs.white_texels(),
            Mode::NEAREST,
            &transform,
        ));
    }

    /// Draws a straight line whose ends are cut square at `from` and `to`.
    pub fn line(
        &mut self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        width: f32,
        color: Color,
    ) {
        let (from, to) = (from.into(), to.into());
        let (across, down) = (to[0] - from[0], to[1] - from[1]);
        let along = Transform::at(from).rotate(down.atan2(across)).tint(color);
        self.fill([0.0, -width / 2.0, across.hypot(down), width], along);
    }
}
