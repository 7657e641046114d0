//! Keeps faded letters from showing through each other.
//!
//! Blending cannot tell what has been drawn already, so a glyph's shader looks at a [`Neighbor`]
//! itself. It has room for one. A glyph between two is cut upright, where the first ends.

use std::borrow::Cow;

use super::Batch;
use crate::geometry::facet::Facet;
use crate::geometry::quad::{Mode, Neighbor, Quad};
use crate::geometry::rect::Rect;
use crate::geometry::transform::Transform;
use crate::texture::picture::Picture;

/// A picture, where its pen stands, and the transform that the pen is measured in.
pub(super) struct Stamp<'a> {
    pub(super) picture: Cow<'a, Picture>,
    pub(super) pen: [f32; 2],
    pub(super) transform: Transform,
}

impl Stamp<'_> {
    fn at_pen(&self, sides: [f32; 4]) -> Rect {
        Rect::from_sides(sides).translate(self.pen)
    }

    /// One of its points, as `other` measures it. Far from the origin, the positions cancel first.
    fn seen_from(&self, other: &Stamp<'_>, point: [f32; 2]) -> [f32; 2] {
        let (ours, theirs) = (self.transform, other.transform);
        let (reach, rest) = (ours.exact_reach(point), theirs.residual.unwrap_or_default());
        let position = [0, 1].map(|axis| theirs.position[axis] - ours.position[axis] + rest[axis]);
        Transform { position, ..theirs }.to_local(reach)
    }

    fn bounds_seen_from(&self, other: &Stamp<'_>, sides: [f32; 4]) -> Rect {
        Rect::around(self.at_pen(sides).corners().map(|corner| self.seen_from(other, corner)))
    }

    /// Where one of its points lies in the texture.
    fn texel(&self, point: [f32; 2]) -> [f32; 2] {
        let Picture { texel_size, region, .. } = &*self.picture;
        let [x, y] =
            [0, 1].map(|axis| (point[axis] - self.pen[axis]) / texel_size + region.pivot[axis]);
        let [across, down, ..] = self.picture.coordinates_of([x, y, x, y]);
        region.orientation.axes([across, down])
    }

    /// The `frame` that leads to `other` as a [`Neighbor`], and whether it swaps the axes. `None` if
    /// the two do not overlap, or no frame can say it.
    fn way_to(&self, other: &Stamp<'_>) -> Option<([f32; 4], bool)> {
        /// So long that rounding hardly shows in the ratio of two steps.
        const STEP: f32 = 256.0;
        let (ours, theirs) = (&self.picture, &other.picture);
        let is_alike =
            ours.texture == theirs.texture && ours.region.sampling == theirs.region.sampling;
        if !is_alike
            || !other.bounds_seen_from(self, theirs.sides).intersects(self.at_pen(ours.sides))
        {
            return None;
        }
        let points = [[0.0, 0.0], [STEP, 0.0], [0.0, STEP]];
        let from = points.map(|point| self.texel(point));
        let to = points.map(|point| other.texel(self.seen_from(other, point)));
        [false, true].into_iter().find_map(|is_swapped| {
            let frame =
                similarity(from.map(|[x, y]| if is_swapped { [y, x] } else { [x, y] }), to)?;
            Some((frame, is_swapped))
        })
    }
}

/// The turn, even scale and offset that take three points to three others, if there are any.
fn similarity(from: [[f32; 2]; 3], to: [[f32; 2]; 3]) -> Option<[f32; 4]> {
    let step = |[[x0, y0], [x1, y1], _]: [[f32; 2]; 3]| [x1 - x0, y1 - y0];
    let ([x, y], [u, v]) = (step(from), step(to));
    let [cos, sin] = [x * u + y * v, x * v - y * u].map(|product| product / (x * x + y * y));
    let offset = |index: usize| {
        let ([x, y], [u, v]) = (from[index], to[index]);
        [u - (x * cos - y * sin), v - (x * sin + y * cos)]
    };
    let ([across, down], [third_across, third_down]) = (offset(0), offset(2));
    ((across - third_across).abs().max((down - third_down).abs()) < 1.0)
        .then_some([cos, sin, across, down])
}

impl Batch {
    /// Draws a stamp, or with a `strip` what lies between those two upright lines.
    pub(super) fn stamp(&mut self, stamp: &Stamp<'_>, strip: Option<[f32; 2]>) {
        let Stamp { picture, pen: [x, y], transform } = stamp;
        let [left, top, right, bottom] = picture.sides;
        let sides = [left + x, top + y, right + x, bottom + y];
        match strip {
            Some(lines) => self.strip(picture, sides, lines, transform),
            None => self.push(picture, sides, transform),
        }
    }

    /// The same, making way for an earlier stamp up to `margin` right of its ink, and for a later
    /// one from there on.
    pub(super) fn stamp_between(
        &mut self,
        stamp: &Stamp<'_>,
        others: [Option<&Stamp<'_>>; 2],
        margin: f32,
        strip: Option<[f32; 2]>,
    ) {
        let [earlier, later] = others.map(|other| Some((stamp.way_to(other?)?, other?)));
        let [from, to] = strip.unwrap_or([f32::NEG_INFINITY, f32::INFINITY]);
        let cut = match (&earlier, &later) {
            (None, None) => return self.stamp(stamp, strip),
            (None, Some(_)) => from,
            (Some(_), None) => to,
            (Some((_, earlier)), Some(_)) => {
                let ink = earlier.bounds_seen_from(stamp, earlier.picture.ink_sides());
                (ink.right() + margin).max(from).min(to)
            }
        };
        let sides =
            [(earlier, Neighbor::Earlier, [from, cut]), (later, Neighbor::Later, [cut, to])];
        for (other, neighbor, lines) in sides {
            let Some(((frame, is_swapped), other)) = other else { continue };
            let (first, pixel) = (self.len(), self.camera().scale().recip());
            self.stamp(stamp, Some(lines));
            // The quad stays, for a renderer that knows no facets.
            let Some(quad) = self.quads.get_mut(first) else { continue };
            let mode = quad.mode.without(Mode::TRANSPOSED).with(Mode::TRANSPOSED, is_swapped);
            let facet = Facet {
                mode: mode.with_neighbor(neighbor),
                // A shadow looks up its letter, which may lie in the other strip.
                bounds: stamp.picture.bounds(),
                frame,
                params: other.picture.bounds().map(|side| f32::from(side) / Quad::SUBTEXELS),
                ..Facet::of_quad(quad, [0.0; 2], pixel)
            };
            *quad = quad.standing_for(self.facets.len());
            self.facets.push(facet);
            let needs = self.runs.needs();
            (needs.facets, needs.details, needs.neighbors) = (true, true, true);
        }
    }
}
