//! Keeps faded letters from showing through each other.
//!
//! Blending cannot tell what has been drawn already, so a glyph's shader looks at a [`Neighbor`]
//! itself. It has room for one. A glyph between two is cut upright, where the first ends.

use super::Batch;
use crate::geometry::facet::Facet;
use crate::geometry::quad::{Mode, Neighbor, Quad};
use crate::geometry::rect::Rect;
use crate::geometry::transform::Transform;
use crate::texture::picture::Picture;

/// A picture, and where its pen stands.
#[derive(Clone, Copy)]
pub(super) struct Stamp<'a> {
    pub(super) picture: &'a Picture,
    pub(super) pen: [f32; 2],
}

impl Stamp<'_> {
    fn sides(&self) -> [f32; 4] {
        let ([left, top, right, bottom], [x, y]) = (self.picture.sides, self.pen);
        [left + x, top + y, right + x, bottom + y]
    }

    /// The upright texture coordinates at the sides of the texel whose corner is at `point`.
    fn texel_at(&self, point: [f32; 2]) -> [f32; 4] {
        let Picture { texel_size, region, .. } = self.picture;
        let [x, y] =
            [0, 1].map(|axis| (point[axis] - self.pen[axis]) / texel_size + region.pivot[axis]);
        self.picture.coordinates_of([x, y, x + 1.0, y + 1.0])
    }

    /// `facet`, which shows this stamp, with `other` as its neighbour.
    fn beside(&self, other: &Self, neighbor: Neighbor, facet: Facet) -> Facet {
        let (ours, theirs) = (self.texel_at(self.pen), other.texel_at(self.pen));
        let turn = other.picture.region.orientation;
        let [[x_factor, x_offset], [y_factor, y_offset]] = turn.axes([0, 1].map(|axis| {
            let factor =
                ((theirs[axis + 2] - theirs[axis]) * (ours[axis + 2] - ours[axis])).signum();
            [factor, theirs[axis] - factor * ours[axis]]
        }));
        let is_swapped = turn.transpose != self.picture.region.orientation.transpose;
        let mode = facet.mode.without(Mode::TRANSPOSED).with(Mode::TRANSPOSED, is_swapped);
        Facet {
            mode: mode.with_neighbor(neighbor),
            // A shadow looks up its letter, which may lie in the other strip.
            bounds: self.picture.bounds(),
            frame: [x_factor, y_factor, x_offset, y_offset],
            params: other.picture.bounds().map(|side| f32::from(side) / Quad::SUBTEXELS),
            ..facet
        }
    }
}

impl Batch {
    /// Draws a stamp, or with a `strip` what lies between those two upright lines.
    pub(super) fn stamp(
        &mut self,
        stamp: Stamp<'_>,
        strip: Option<[f32; 2]>,
        transform: &Transform,
    ) {
        match strip {
            Some(lines) => self.strip(stamp.picture, stamp.sides(), lines, transform),
            None => self.push(stamp.picture, stamp.sides(), transform),
        }
    }

    /// The same, making way for an earlier stamp left of `cut` and for a later one right of it.
    pub(super) fn stamp_between(
        &mut self,
        stamp: Stamp<'_>,
        (others, cut): ([Option<Stamp<'_>>; 2], f32),
        strip: Option<[f32; 2]>,
        transform: &Transform,
    ) {
        let is_seen = |other: &Stamp<'_>| {
            let [ours, theirs] = [stamp, *other].map(|it| Rect::from_sides(it.sides()));
            other.picture.texture == stamp.picture.texture && ours.intersects(theirs)
        };
        let [earlier, later] = others.map(|other| other.filter(is_seen));
        let [from, to] = strip.unwrap_or([f32::NEG_INFINITY, f32::INFINITY]);
        let cut = match (earlier, later) {
            (None, None) => return self.stamp(stamp, strip, transform),
            (None, Some(_)) => from,
            (Some(_), None) => to,
            (Some(_), Some(_)) => cut.max(from).min(to),
        };
        let sides =
            [(earlier, Neighbor::Earlier, [from, cut]), (later, Neighbor::Later, [cut, to])];
        for (other, neighbor, lines) in sides {
            let Some(other) = other else { continue };
            let (first, pixel) = (self.len(), self.camera().scale().recip());
            self.stamp(stamp, Some(lines), transform);
            // The quad stays, for a renderer that knows no facets.
            let Some(quad) = self.quads.get_mut(first) else { continue };
            let facet = stamp.beside(&other, neighbor, Facet::of_quad(quad, [0.0; 2], pixel));
            *quad = quad.standing_for(self.facets.len());
            self.facets.push(facet);
            let needs = self.runs.needs();
            (needs.facets, needs.details, needs.neighbors) = (true, true, true);
        }
    }
}
