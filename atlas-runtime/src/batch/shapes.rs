//! Solid shapes.

use std::f32::consts::TAU;

use bytemuck::Zeroable;

use super::Batch;
use super::blend::Blend;
use crate::geometry::color::Color;
use crate::geometry::facet::Facet;
use crate::geometry::quad::{Look, Mode, Quad};
use crate::geometry::rect::Rect;
use crate::geometry::stroke::{Ends, Piece, extent};
use crate::geometry::transform::Transform;

/// How far a chord may lie inside its arc, in pixels of the screen.
const ARC_TOLERANCE: f32 = 0.2;
/// Enough for a radius of 10,000 pixels.
const MAX_CHORDS: f32 = 512.0;

/// A shape's `paint` is a [`Color`], or a [`Transform`] from whose position the shape is measured.
/// Lines and outlines are centred on their path, and no point of one shape is painted twice.
impl Batch {
    /// Fills a rectangle of the world.
    pub fn rect(&mut self, rect: impl Into<Rect>, color: Color) {
        self.fill(rect, color);
    }

    /// Fills a rectangle that is measured from the position of `transform`, in its tint.
    pub fn fill(&mut self, rect: impl Into<Rect>, transform: impl Into<Transform>) {
        let (rect, transform) = (rect.into(), transform.into());
        self.journal.note_call(|| move |batch: &mut Self| batch.fill(rect, transform));
        let transform = self.placed(transform, rect.size(), [-rect.x, -rect.y]);
        if self.runs.state().material.is_some() {
            return self.solid(rect.corners(), rect, &transform);
        }
        let mode = Mode::NEAREST.with(Mode::SOLID, true);
        let mut quad = Quad::new(rect.sides(), Look { mode, ..Look::default() }, &transform);
        self.runs.whiten(&mut quad);
        self.runs.needs().effects |= quad.flash.a != 0;
        self.quads.push(quad);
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

    /// Fills a circle.
    pub fn circle(
        &mut self,
        center: impl Into<[f32; 2]>,
        radius: f32,
        paint: impl Into<Transform>,
    ) {
        self.ring(center.into(), [0.0, radius], [0.0, TAU], paint.into());
    }

    /// Draws the outline of a circle.
    pub fn circle_outline(
        &mut self,
        center: impl Into<[f32; 2]>,
        radius: f32,
        width: f32,
        paint: impl Into<Transform>,
    ) {
        self.arc(center, radius, [0.0, TAU], width, paint);
    }

    /// Draws the part of a circle's outline between two angles, which count clockwise from the
    /// right. A `width` of twice the radius reaches the centre, and so fills a sector.
    pub fn arc(
        &mut self,
        center: impl Into<[f32; 2]>,
        radius: f32,
        angles: [f32; 2],
        width: f32,
        paint: impl Into<Transform>,
    ) {
        let radii = [(radius - width / 2.0).max(0.0), radius + width / 2.0];
        self.ring(center.into(), radii, angles, paint.into());
    }

    /// Draws a line through `points`, with square ends and mitered joins. Very sharp joins are bevelled.
    pub fn polyline(
        &mut self,
        points: &[impl Into<[f32; 2]> + Copy],
        width: f32,
        paint: impl Into<Transform>,
    ) {
        self.stroke(points, width, Ends::Open, paint.into());
    }

    /// The same, and back to the first point: the outline of a polygon, or of [`Rect::corners`].
    pub fn outline(
        &mut self,
        points: &[impl Into<[f32; 2]> + Copy],
        width: f32,
        paint: impl Into<Transform>,
    ) {
        self.stroke(points, width, Ends::Joined, paint.into());
    }

    fn stroke(
        &mut self,
        points: &[impl Into<[f32; 2]> + Copy],
        width: f32,
        ends: Ends,
        paint: Transform,
    ) {
        self.journal.note_call(|| {
            let points: Vec<[f32; 2]> = points.iter().map(|&point| point.into()).collect();
            move |batch: &mut Self| batch.stroke(&points[..], width, ends, paint)
        });
        let mut stroker = std::mem::take(&mut self.stroker);
        stroker.points.clear();
        stroker.points.extend(points.iter().map(|&point| point.into()));
        stroker.stroke(width, ends);
        let state = self.runs.state();
        let is_opaque = paint.tint.a == 255 && !paint.additive && state.material.is_none();
        if !is_opaque || state.blend != Blend::Normal {
            stroker.disjoint();
        }
        let [[left, right], [top, bottom]] = [0, 1].map(|axis| extent(&stroker.points, axis));
        let bounds = Rect::from_sides([left, top, right, bottom]).expand(width / 2.0);
        let paint = self.placed_around(paint, || bounds);
        for &piece in &stroker.pieces {
            self.solid(piece, bounds, &paint);
        }
        self.stroker = stroker;
    }

    /// Fills what lies between two radii and two angles.
    fn ring(&mut self, center: [f32; 2], radii: [f32; 2], angles: [f32; 2], paint: Transform) {
        self.journal.note_call(|| move |batch: &mut Self| batch.ring(center, radii, angles, paint));
        let ([inner, outer], [start, end]) = (radii, angles);
        let sweep = (end - start).clamp(-TAU, TAU);
        if !(outer > inner && sweep.abs() > 0.0) {
            return;
        }
        let bounds = Rect::from_center(center, [2.0 * outer; 2]);
        let paint = self.placed_around(paint, || bounds);
        let scale = self.screen_scale(&paint);
        // A chord over the angle `a` lies about `radius * a * a / 8` inside its arc.
        let per_turn =
            (TAU * (outer * scale / (8.0 * ARC_TOLERANCE)).sqrt()).clamp(8.0, MAX_CHORDS);
        let pairs = (per_turn * sweep.abs() / TAU / 2.0).ceil().max(1.0);

        let (sin, cos) = (sweep / pairs / 2.0).sin_cos();
        let next = |[x, y]: [f32; 2]| [x * cos - y * sin, x * sin + y * cos];
        let at = |[x, y]: [f32; 2], radius: f32| [center[0] + x * radius, center[1] + y * radius];
        let first = [start.cos(), start.sin()];
        let mut from = first;
        for pair in 1..=pairs as u32 {
            let middle = next(from);
            let closes = pair == pairs as u32 && sweep.abs() == TAU;
            let to = if closes { first } else { next(middle) };
            if inner == 0.0 {
                self.solid(
                    [center, at(from, outer), at(middle, outer), at(to, outer)],
                    bounds,
                    &paint,
                );
            } else {
                for [a, b] in [[from, middle], [middle, to]] {
                    self.solid(
                        [at(a, inner), at(a, outer), at(b, outer), at(b, inner)],
                        bounds,
                        &paint,
                    );
                }
            }
            from = to;
        }
    }

    /// Fills one piece of a shape. A material's coordinates span `bounds`.
    #[inline]
    fn solid(&mut self, piece: Piece, bounds: Rect, paint: &Transform) {
        let corner = |[u, v]: [f32; 2]| {
            let [x, y] = paint.exact_reach([u, v]);
            [x, y, u, v]
        };
        let facet = Facet {
            corners: [corner(piece[0]), corner(piece[1]), corner(piece[2]), corner(piece[3])],
            colors: [paint.tint; 4],
            flash: paint.flash,
            mode: Mode::SOLID.with(Mode::ADDITIVE, paint.additive),
            frame: bounds.sides(),
            ..Facet::zeroed()
        };
        self.push_facet(facet, paint.position);
    }
}
