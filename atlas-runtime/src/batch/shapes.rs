//! Rectangles, round shapes, lines and polygons.

use std::mem;
use std::ops::Range;

use super::Batch;
use super::run::Form;
use crate::geometry::color::Color;
use crate::geometry::matrix::Matrix;
use crate::geometry::outline::{Ends, Path};
use crate::geometry::pose::Pose;
use crate::geometry::quad::{Kind, Mode, Quad, Shading};
use crate::geometry::rect::Rect;
use crate::geometry::rounded_box::RoundedBox;
use crate::geometry::sides::Sides;
use crate::geometry::transform::Transform;
use crate::geometry::vertex::Detail;
use crate::hint::out_of_line;
use crate::texture::TextureId;

/// What a shape is drawn with. A [`Color`] converts into one, and so does a [`Transform`]: the shape
/// is then measured from its position, and has its tint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint(pub(super) Transform);

/// How round and slanted edges meet the pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Edges {
    /// A pixel has as much of a shape's colour as the shape covers of it.
    #[default]
    Antialiased,
    /// A pixel has all of it if its centre is inside, as in pixel art.
    Hard,
}

/// Lines and outlines are centred on their path, and no point of one shape is painted twice.
impl Batch {
    /// Sets the edges of the shapes that are drawn from now on. This costs no draw call.
    pub fn set_edges(&mut self, edges: Edges) {
        self.journal.note_call(|| move |batch: &mut Self| batch.set_edges(edges));
        self.scope.edges = edges;
    }

    /// Fills a rectangle. Its edges are always hard, so that those which touch show no seam.
    #[inline]
    pub fn rect(&mut self, rect: impl Into<Rect>, color: Color) {
        self.fill(rect, color);
    }

    /// The same, with any paint.
    #[inline]
    pub fn fill(&mut self, rect: impl Into<Rect>, paint: impl Into<Paint>) {
        let (rect, paint) = (rect.into(), paint.into());
        self.journal.note_call(|| move |batch: &mut Self| batch.fill(rect, paint));
        let pose = self.shape_pose(paint, rect.into());
        self.push_shape(Quad::new(rect.into(), Shading::SOLID, &pose), 0..0);
    }

    /// Fills a rectangle with round corners.
    #[inline]
    pub fn rounded_rect(&mut self, rect: impl Into<Rect>, radius: f32, paint: impl Into<Paint>) {
        self.rounded_box(RoundedBox::new(rect, radius), paint);
    }

    /// Draws such a rectangle as an outline, as a soft shadow or with a gradient.
    #[inline(always)]
    pub fn rounded_box(&mut self, shape: RoundedBox, paint: impl Into<Paint>) {
        let paint = paint.into();
        self.journal.note_call(|| move |batch: &mut Self| batch.rounded_box(shape, paint));
        let pose = self.shape_pose(paint, shape.sides);
        self.push_box(&shape, &pose);
    }

    /// Draws a straight line whose ends are cut square at `from` and `to`.
    #[inline]
    pub fn line(
        &mut self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        width: f32,
        color: Color,
    ) {
        let (from, to) = (from.into(), to.into());
        self.journal.note_call(|| move |batch: &mut Self| batch.line(from, to, width, color));
        let (across, down) = (to[0] - from[0], to[1] - from[1]);
        let length = (f64::from(across).powi(2) + f64::from(down).powi(2)).sqrt() as f32;
        let [x, y] = if length > 0.0 { [across / length, down / length] } else { [1.0, 0.0] };
        let along =
            Pose { matrix: Matrix { x: [x, y], y: [-y, x] }, ..Transform::default().pose() };
        let start = self.pose(Transform::at(from).tint(color), [0.0; 2], [0.0; 2]);
        self.push_box(
            &RoundedBox::new([0.0, -width / 2.0, length, width], 0.0),
            &along.within(&start),
        );
    }

    /// Fills a circle.
    #[inline]
    pub fn circle(&mut self, center: impl Into<[f32; 2]>, radius: f32, paint: impl Into<Paint>) {
        self.rounded_box(RoundedBox::circle(center.into(), radius), paint);
    }

    /// Draws the outline of a circle.
    pub fn circle_outline(
        &mut self,
        center: impl Into<[f32; 2]>,
        radius: f32,
        width: f32,
        paint: impl Into<Paint>,
    ) {
        self.rounded_box(ring(center.into(), radius, width), paint);
    }

    /// Draws the part of a circle's outline between two angles, which count clockwise from the
    /// right. A `width` of twice the radius reaches the centre, and so fills a sector.
    pub fn arc(
        &mut self,
        center: impl Into<[f32; 2]>,
        radius: f32,
        angles: [f32; 2],
        width: f32,
        paint: impl Into<Paint>,
    ) {
        self.rounded_box(ring(center.into(), radius, width).between(angles), paint);
    }

    /// Draws a line through `points`, with square ends and mitered joins. Very sharp joins are bevelled.
    pub fn polyline(
        &mut self,
        points: &[impl Into<[f32; 2]> + Copy],
        width: f32,
        paint: impl Into<Paint>,
    ) {
        self.path(points, Some(width), Ends::Open, paint.into());
    }

    /// The same, and back to the first point: the outline of a polygon, or of [`Rect::corners`].
    pub fn outline(
        &mut self,
        points: &[impl Into<[f32; 2]> + Copy],
        width: f32,
        paint: impl Into<Paint>,
    ) {
        self.path(points, Some(width), Ends::Joined, paint.into());
    }

    /// Fills a polygon, which may be concave but must not cross itself.
    pub fn polygon(&mut self, points: &[impl Into<[f32; 2]> + Copy], paint: impl Into<Paint>) {
        self.path(points, None, Ends::Joined, paint.into());
    }

    /// Draws a line of `width` along the points, or else fills what they enclose.
    fn path(
        &mut self,
        points: &[impl Into<[f32; 2]> + Copy],
        width: Option<f32>,
        ends: Ends,
        paint: Paint,
    ) {
        self.journal.note_call(|| {
            let points: Vec<[f32; 2]> = points.iter().map(|&point| point.into()).collect();
            move |batch: &mut Self| batch.path(&points[..], width, ends, paint)
        });
        let mut path = mem::take(&mut self.path);
        path.set(points.iter().map(|&point| point.into()), ends);
        self.push_path(&mut path, width, ends, paint);
        self.path = path;
    }

    fn push_path(&mut self, path: &mut Path, width: Option<f32>, ends: Ends, paint: Paint) {
        let bounds = path.bounds().expand([width.unwrap_or(0.0) / 2.0; 2]);
        let pose = self.shape_pose(paint, bounds);
        let pixel = (self.camera.matrix() * pose.matrix).least_scale().recip();
        let (feather, shading) = match self.scope.edges {
            Edges::Antialiased => (pixel, Shading::of(Mode::of(Kind::Box))),
            Edges::Hard => (0.0, Shading::SOLID),
        };
        let first = self.resources.polygons.len();
        let overlaps = match width {
            Some(width) => path.stroke(width, ends, feather, &mut self.resources.polygons),
            None => path.fill(feather, &mut self.resources.polygons),
        };
        let size = bounds.size();
        for point in self.resources.polygons[first..].as_flattened_mut() {
            let [x, y] = [point.position[0] - bounds.start[0], point.position[1] - bounds.start[1]];
            (point.position, point.uv) = ([x, y], [x / size[0], y / size[1]]);
        }
        let polygons = first as u32..self.resources.polygons.len() as u32;
        if !polygons.is_empty() {
            let draw = |batch: &mut Self, pose: &Pose| {
                batch.push_shape(Quad::new(bounds, shading, pose), polygons);
            };
            self.as_one(&pose, || overlaps || width.is_some() && path.winds(ends), draw);
        }
    }

    /// The pose of a shape, whose anchor is measured in `bounds`.
    #[inline(always)]
    pub(super) fn shape_pose(&self, Paint(transform): Paint, bounds: Sides) -> Pose {
        match transform.anchor {
            Some(_) => self.pose(transform, bounds.size(), bounds.start.map(|it| -it)),
            None => self.pose(transform, [0.0; 2], [0.0; 2]),
        }
    }

    #[inline(always)]
    pub(super) fn push_box(&mut self, shape: &RoundedBox, pose: &Pose) {
        let edges = Mode::default().with(Mode::NEAREST, self.scope.edges == Edges::Hard);
        if let Some(quad) = shape.quad(pose, edges) {
            self.push_shape(quad, 0..0);
        }
    }

    /// Adds a quad without a texture, or the `polygons` that take its place.
    #[inline(always)]
    pub(super) fn push_shape(&mut self, quad: Quad, polygons: Range<u32>) {
        if polygons.is_empty() && !self.list.state().shows_margins() {
            self.list.open(TextureId::NONE, quad.shading.mode, Form::Plain);
            self.list.push(quad);
        } else {
            out_of_line(move || self.push_detailed_shape(quad, polygons));
        }
    }

    fn push_detailed_shape(&mut self, quad: Quad, polygons: Range<u32>) {
        self.list.open(TextureId::NONE, quad.shading.mode, Form::Detailed);
        let detail = Detail { params: self.scope.params, polygons, ..Detail::default() };
        self.list.push_detailed(quad, detail);
    }
}

fn ring(center: [f32; 2], radius: f32, width: f32) -> RoundedBox {
    RoundedBox::circle(center, radius + width / 2.0).outline(width)
}

impl From<Color> for Paint {
    #[inline]
    fn from(color: Color) -> Self {
        Self(Transform::default().tint(color))
    }
}

impl<Place: Into<Transform>> From<Place> for Paint {
    #[inline]
    fn from(transform: Place) -> Self {
        Self(transform.into())
    }
}
