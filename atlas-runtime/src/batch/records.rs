//! Adds quads and facets to a batch.
//!
//! A sprite on the same texture as the last is one comparison and one copy. All else takes the
//! cold path, which finds its texture a slot, adds the pieces of a cut sprite, and makes a facet where
//! trimming would show.

use std::sync::Arc;

use atlas_format::Sampling;
use bytemuck::Zeroable;

use super::Batch;
use crate::geometry::facet::Facet;
use crate::geometry::quad::{Mode, Quad};
use crate::geometry::transform::Transform;
use crate::texture::cut::Piece;
use crate::texture::picture::Picture;

impl Batch {
    /// Adds a whole picture, between `sides` that are measured from the position.
    #[inline(always)]
    pub(super) fn push(&mut self, picture: &Picture, sides: [f32; 4], transform: &Transform) {
        // Asking for room first leaves the hot path without a call, and so with nothing to spill.
        let has_room = self.quads.len() != self.quads.capacity();
        if has_room && self.runs.is_last_texture(picture.fast_id) && transform.residual.is_none() {
            let quad = self.quads.push_mut(Quad::new(sides, picture.look, transform));
            if self.runs.last_slot() != 0 {
                quad.mode = quad.mode.in_slot(self.runs.last_slot());
            }
            if transform.flash.a != 0 {
                self.runs.needs().effects = true;
            }
        } else {
            self.push_cold(picture, Quad::new(sides, picture.look, transform), transform.scale);
        }
    }

    #[cold]
    fn push_cold(&mut self, picture: &Picture, quad: Quad, scale: [f32; 2]) {
        if self.runs.state().shows_margins() {
            self.push_whole_facet(picture, quad, scale, [0.0; 3]);
        } else if let Some(cut) = &picture.cut {
            let slot = self.bind(picture, Mode::default(), scale).slot() as u8;
            self.note_piece(&quad);
            // The same for all pieces, so that they share their sides exactly.
            let shift = [0, 1].map(|axis| quad.sides[axis] - picture.sides[axis] * scale[axis]);
            self.quads.extend(cut.pieces.iter().map(|Piece { sides, look, .. }| Quad {
                sides: [0, 1, 2, 3].map(|side| sides[side] * scale[side % 2] + shift[side % 2]),
                texels: look.texels,
                margins: look.margins,
                mode: look.mode.in_slot(slot).with(Mode::ADDITIVE, quad.mode.has(Mode::ADDITIVE)),
                ..quad
            }));
        } else {
            self.push_quad(picture, quad, scale);
        }
    }

    /// Adds a quad that shows some of `picture`.
    pub(super) fn push_quad(&mut self, picture: &Picture, quad: Quad, scale: [f32; 2]) {
        if picture.visible {
            let mode = self.bind(picture, quad.mode, scale);
            self.runs.needs().effects |= quad.flash.a != 0;
            if mode.has(Mode::PIECE) {
                self.note_piece(&quad);
            }
            self.quads.push(Quad { mode, ..quad });
        }
    }

    fn note_piece(&mut self, quad: &Quad) {
        let needs = self.runs.needs();
        needs.pieces = true;
        needs.turned_pieces |= quad.rotation != 0.0;
        needs.effects |= quad.flash.a != 0;
    }

    /// Adds the quad of a whole picture as a facet, with its margin.
    pub(super) fn push_whole_facet(
        &mut self,
        picture: &Picture,
        mut quad: Quad,
        scale: [f32; 2],
        timing: [f32; 3],
    ) {
        let picture = picture.whole();
        let ([left, top, right, bottom], margin) =
            (picture.whole_area(), self.runs.state().margin());
        let (area, drawn) =
            ([left - margin, top - margin, right + margin, bottom + margin], picture.drawn_area());
        for side in 0..4 {
            quad.sides[side] += (area[side] - drawn[side]) * picture.texel_size * scale[side % 2];
        }
        let facet = Facet::rectangle(&quad, [0.0; 2], picture.coordinates_of(area));
        self.push_textured(picture, Facet { timing, ..facet }, quad.position, scale);
    }

    /// Adds a facet that shows `picture`, and gives it the picture's bounds and frame.
    pub(super) fn push_textured(
        &mut self,
        picture: &Picture,
        facet: Facet,
        position: [f32; 2],
        scale: [f32; 2],
    ) {
        let mode = self.bind(picture, facet.mode, scale);
        let facet = Facet { mode, bounds: picture.bounds(), frame: picture.frame(), ..facet };
        self.push_facet(facet.with_density(), position);
    }

    /// Adds a facet that is measured from `position`, and whose texture, if it has one, has a slot.
    #[inline]
    pub(super) fn push_facet(&mut self, facet: Facet, position: [f32; 2]) {
        let has_material = self.runs.state().material.is_some();
        let needs = self.runs.needs();
        needs.facets = true;
        needs.details |= has_material || facet.timing[2] > 0.0 || facet.mode.has(Mode::REPEATED);
        let empty = Quad { position, mode: facet.mode, ..Quad::zeroed() };
        self.quads.push(empty.standing_for(self.facets.len()));
        self.facets.push(Facet { params: self.params, ..facet });
    }

    /// Gives the picture's texture a slot, and returns `mode` with that and with its sharpness.
    fn bind(&mut self, picture: &Picture, mode: Mode, [scale_x, scale_y]: [f32; 2]) -> Mode {
        if let Some(lease) = &picture.lease
            && !self.leases.last().is_some_and(|last| Arc::ptr_eq(last, lease))
        {
            self.leases.push(Arc::clone(lease));
        }
        let mode = mode.in_slot(self.runs.slot(&picture.texture, &mut self.quads));
        self.runs.needs().smooth |= mode.has(Mode::SMOOTH);
        self.runs.needs().straight |= mode.has(Mode::STRAIGHT);
        let Sampling::DistanceField { range: quarter_texels } = picture.region.sampling else {
            return mode;
        };
        self.runs.needs().fields = true;
        let range = f32::from(quarter_texels) / 4.0;
        mode.sharpened(range * scale_x.abs().midpoint(scale_y.abs()))
    }
}
