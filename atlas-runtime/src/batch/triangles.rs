//! Triangles with a colour and a point of a picture at each corner.

use std::ops::Range;

use super::Batch;
use super::shapes::Paint;
use crate::geometry::color::Color;
use crate::geometry::quad::{Quad, Shading};
use crate::geometry::sides::Sides;
use crate::geometry::vertex::{Detail, Point};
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
    #[inline]
    pub fn triangles(&mut self, triangles: &[[Corner; 3]], paint: impl Into<Paint>) {
        let paint = paint.into();
        self.journal.note_call(|| {
            let triangles = triangles.to_vec();
            move |batch: &mut Self| batch.triangles(&triangles, paint)
        });
        if !triangles.is_empty() {
            let pose = self.shape_pose(paint, bounds(triangles, paint));
            let polygons = self.add_polygons(triangles, |_| [0.0; 2]);
            self.push_shape(Quad::new(UNIT, Shading::SOLID, &pose), polygons);
        }
    }

    /// Fills triangles with a sprite, an image or a canvas, tinted by the colours of their corners.
    pub fn textured_triangles(
        &mut self,
        source: impl Into<Source>,
        triangles: &[[Corner; 3]],
        paint: impl Into<Paint>,
    ) {
        let (source, paint) = (source.into(), paint.into());
        self.journal.note_call(|| {
            let (source, triangles) = (source.clone(), triangles.to_vec());
            move |batch: &mut Self| batch.textured_triangles(source.clone(), &triangles, paint)
        });
        if triangles.is_empty() {
            return;
        }
        let pose = self.shape_pose(paint, bounds(triangles, paint));
        source.with_picture(|picture| {
            let (picture, frame) = (picture.whole(), picture.whole().frame());
            let [width, height] = frame.size();
            let texel =
                |uv: [f32; 2]| [frame.start[0] + uv[0] * width, frame.start[1] + uv[1] * height];
            let polygons = self.add_polygons(triangles, texel);
            let detail = Detail { coordinates: Some([frame; 2]), polygons, ..Detail::default() };
            self.push_unbounded(picture, UNIT, picture.piece.shading, &pose, detail);
        });
    }

    fn add_polygons(
        &mut self,
        triangles: &[[Corner; 3]],
        texel: impl Fn([f32; 2]) -> [f32; 2],
    ) -> Range<u32> {
        let point = |Corner { position, uv, color }| {
            let [x, y] = texel(uv);
            Point { position, lookup: [x, y, 0.0, 0.0], uv, color }
        };
        let polygons = &mut self.resources.polygons;
        let first = polygons.len() as u32;
        polygons
            .extend(triangles.iter().map(|&[a, b, c]| [point(a), point(b), point(c), point(c)]));
        first..polygons.len() as u32
    }
}

/// The sides of the quad that triangles take the place of. A material sees it as their size.
const UNIT: Sides = Sides::of_size([1.0; 2]);

/// Only an anchor needs them.
#[inline(always)]
fn bounds(triangles: &[[Corner; 3]], Paint(transform): Paint) -> Sides {
    let positions = triangles.as_flattened().iter().map(|corner| corner.position);
    transform.anchor.map_or(UNIT, |_| Sides::around(positions))
}
