//! Triangles with a colour and a point of a picture at each corner.

use bytemuck::Zeroable;

use super::Batch;
use crate::geometry::color::Color;
use crate::geometry::facet::Facet;
use crate::geometry::quad::Mode;
use crate::geometry::rect::Rect;
use crate::geometry::transform::Transform;
use crate::image::source::Source;

/// One corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Corner {
    position: [f32; 2],
    uv: [f32; 2],
    color: Color,
}

impl Corner {
    /// A white corner at `position`, which is measured from the position of the transform.
    pub fn at(position: impl Into<[f32; 2]>) -> Self {
        Self { position: position.into(), uv: [0.0; 2], color: Color::WHITE }
    }

    /// Shows a point of the picture, in fractions of its untrimmed size: `[1.0, 1.0]` is its
    /// bottom-right corner. Beyond the picture, its edge is repeated.
    pub fn uv(self, fractions: impl Into<[f32; 2]>) -> Self {
        Self { uv: fractions.into(), ..self }
    }

    /// Gives it a colour, which fades into those of the other corners.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }
}

impl Batch {
    /// Fills triangles with the colours of their corners.
    ///
    /// ```
    /// # use atlas_runtime::{Batch, Color, Corner};
    /// let tip = Corner::at([40.0, 0.0]).color(Color::TRANSPARENT);
    /// Batch::new().triangles(&[[Corner::at([0.0, -9.0]), Corner::at([0.0, 9.0]), tip]], [50.0, 50.0]);
    /// ```
    pub fn triangles(&mut self, triangles: &[[Corner; 3]], transform: impl Into<Transform>) {
        let transform = transform.into();
        self.journal.note_call(|| {
            let triangles = triangles.to_vec();
            move |batch: &mut Self| batch.triangles(&triangles, transform)
        });
        let transform = self.placed_around(transform, || bounds(triangles));
        for triangle in triangles {
            let facet = facet(triangle, Mode::SOLID, &transform, |uv| uv);
            self.push_facet(Facet { frame: [0.0, 0.0, 1.0, 1.0], ..facet }, transform.position);
        }
    }

    /// Fills triangles with a sprite, an image or a canvas, tinted by the colours of their corners.
    pub fn textured_triangles(
        &mut self,
        source: impl Into<Source>,
        triangles: &[[Corner; 3]],
        transform: impl Into<Transform>,
    ) {
        let (source, transform) = (source.into(), transform.into());
        self.journal.note_call(|| {
            let (source, triangles) = (source.clone(), triangles.to_vec());
            move |batch: &mut Self| batch.textured_triangles(source.clone(), &triangles, transform)
        });
        let transform = self.placed_around(transform, || bounds(triangles));
        source.with_picture(|picture| {
            let picture = picture.whole();
            let [left, top, right, bottom] = picture.frame();
            let texel = |uv| {
                let [across, down] = picture.region.orientation.axes(uv);
                [left + across * (right - left), top + down * (bottom - top)]
            };
            for triangle in triangles {
                let facet = facet(triangle, picture.look.mode, &transform, texel);
                self.push_textured(picture, facet, transform.position, transform.scale);
            }
        });
    }

    /// Applies the anchor and the snapping to something whose box is costly to find.
    pub(super) fn placed_around(
        &self,
        transform: Transform,
        bounds: impl FnOnce() -> Rect,
    ) -> Transform {
        let bounds = if transform.anchor.is_some() { bounds() } else { Rect::default() };
        self.placed(transform, bounds.size(), [-bounds.x, -bounds.y])
    }
}

fn bounds(triangles: &[[Corner; 3]]) -> Rect {
    let points =
        triangles.as_flattened().iter().map(|corner| Rect::from_center(corner.position, [0.0; 2]));
    points.reduce(Rect::union).unwrap_or_default()
}

fn facet(
    &[first, second, third]: &[Corner; 3],
    mode: Mode,
    transform: &Transform,
    texel: impl Fn([f32; 2]) -> [f32; 2],
) -> Facet {
    let corners = [first, second, third, third];
    Facet {
        corners: corners.map(|corner| {
            let ([x, y], [u, v]) = (transform.exact_reach(corner.position), texel(corner.uv));
            [x, y, u, v]
        }),
        colors: corners.map(|corner| corner.color * transform.tint),
        flash: transform.flash,
        mode: mode.with(Mode::ADDITIVE, transform.additive),
        ..Facet::zeroed()
    }
}
