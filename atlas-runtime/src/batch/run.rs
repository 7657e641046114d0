//! One draw call, as a renderer sees it.

use super::blend::Blend;
use crate::geometry::camera::Camera;
use crate::geometry::facet::Facet;
use crate::geometry::quad::{Mode, Quad};
use crate::geometry::rect::Rect;
use crate::geometry::view::View;
use crate::material::Material;
use crate::texture::Texture;

/// Consecutive quads that one draw call can take.
#[derive(Clone, Copy, Debug)]
pub struct Run<'a> {
    /// Never empty. If the run [has facets](Self::has_facets), some only hold their places,
    /// and those of all but glyphs have no size.
    pub quads: &'a [Quad],
    pub(super) facets: &'a [Facet],
    pub(super) header: &'a Header,
    pub(super) camera: &'a Camera,
}

/// What the user sets, and all quads of a run share.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct State {
    pub(super) camera: Camera,
    pub(super) clip: Option<Rect>,
    pub(super) blend: Blend,
    pub(super) material: Option<Material>,
}

/// What the quads of a run ask of a shader.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Needs {
    pub(super) fields: bool,
    /// A flash, or a texture that is no page.
    pub(super) effects: bool,
    pub(super) facets: bool,
    pub(super) details: bool,
    pub(super) smooth: bool,
    pub(super) straight: bool,
    pub(super) neighbors: bool,
    pub(super) pieces: bool,
    pub(super) turned_pieces: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Header {
    /// The index of the first quad.
    pub(super) start: usize,
    pub(super) state: State,
    pub(super) textures: [Option<Texture>; Run::MAX_PAGES],
    pub(super) needs: Needs,
}

impl<'a> Run<'a> {
    /// The most textures that one run's quads use.
    pub const MAX_PAGES: usize = 4;

    /// The textures, in the order of [`Mode::slot`]. A run of shapes alone has none, and its texels
    /// count as white.
    pub fn pages(&self) -> impl Iterator<Item = &'a Texture> + use<'a> {
        self.header.textures.iter().flatten()
    }

    /// Everything in the run, in the general form, measured from the origin of `view`.
    #[inline]
    pub fn facets(&self, view: &View) -> impl ExactSizeIterator<Item = Facet> + use<'a> {
        let (facets, [x, y], reach) = (self.facets, view.origin, view.reach);
        self.quads.iter().map(
            // Inlined, it computes only the fields that the caller reads.
            #[inline(always)]
            move |quad| {
                let position = [quad.position[0] - x, quad.position[1] - y];
                let Some(index) = quad.facet_index() else {
                    return Facet::of_quad(quad, position, reach);
                };
                let mode = facets[index].mode.in_slot(quad.mode.slot() as u8);
                Facet { mode, ..facets[index] }.translate(position)
            },
        )
    }

    /// The run in parts of at most `limit` quads.
    pub fn chunks(self, limit: usize) -> impl Iterator<Item = Self> {
        self.quads.chunks(limit).map(move |quads| Self { quads, ..self })
    }

    /// The camera that the quads are seen through.
    pub fn camera(&self) -> Camera {
        *self.camera
    }

    /// The same quads, seen through another camera.
    #[must_use]
    pub fn through(self, camera: &'a Camera) -> Self {
        Self { camera, ..self }
    }

    /// The rectangle of the world outside which nothing is drawn.
    pub fn clip_rect(&self) -> Option<Rect> {
        self.header.state.clip
    }

    /// What the camera and the clip rectangle come to, on a target of this size.
    pub fn view(&self, target_size: [u32; 2], is_multisampled: bool) -> View {
        let view = View::new(*self.camera, self.clip_rect(), target_size);
        if is_multisampled || self.needs_reach() { view } else { view.without_reach() }
    }

    /// How the run combines with what lies behind it.
    pub fn blend(&self) -> Blend {
        self.header.state.blend
    }

    /// The user's shader, if there is one.
    pub fn material(&self) -> Option<&'a Material> {
        self.header.state.material.as_ref()
    }

    /// Whether [`Quad::vertices`] say all that there is to say, on a target without multisampling.
    pub fn is_plain(&self) -> bool {
        !self.header.needs.effects && !self.has_facets() && !self.needs_reach()
    }

    /// Whether its facets need the [reach](View::reach) of a view even without multisampling.
    pub fn needs_reach(&self) -> bool {
        let is_turned = self.header.needs.turned_pieces || self.camera.rotation != 0.0;
        self.has_smooth() || (self.has_pieces() && is_turned)
    }

    /// Whether any quad is a [piece](Mode::PIECE).
    pub fn has_pieces(&self) -> bool {
        self.header.needs.pieces
    }

    /// Whether it holds something that only [`Self::facets`] can say.
    pub fn has_facets(&self) -> bool {
        self.header.needs.facets
    }

    /// Whether the frame, the parameters or the timing of any facet matter.
    pub fn has_details(&self) -> bool {
        self.header.needs.details
    }

    /// Whether any quad may be [smooth](Mode::SMOOTH).
    pub fn has_smooth(&self) -> bool {
        self.header.needs.smooth
    }

    /// Whether any of its textures, or of its material's, is [straight](Mode::STRAIGHT).
    pub fn has_straight_alpha(&self) -> bool {
        let mut samplers = self.material().into_iter().flat_map(Material::samplers);
        self.header.needs.straight || samplers.any(|sampler| sampler.mode.has(Mode::STRAIGHT))
    }

    /// Whether any facet has a [`Neighbor`](crate::Neighbor).
    pub fn has_neighbors(&self) -> bool {
        self.header.needs.neighbors
    }

    /// Whether any quad has a [`sharpness`](Mode::sharpness).
    pub fn has_distance_fields(&self) -> bool {
        self.header.needs.fields
    }
}

impl State {
    /// Whether a layer of text can make up for how little a faded one above it hides.
    pub(super) fn is_source_over(&self) -> bool {
        self.blend == Blend::Normal && self.material.is_none()
    }

    /// Whether a transparent texel can change the picture, so that trimming would show.
    pub(super) fn shows_margins(&self) -> bool {
        self.blend == Blend::Replace || self.material.is_some()
    }

    /// The pixels that a material adds around each sprite.
    pub(super) fn margin(&self) -> f32 {
        self.material.as_ref().map_or(0.0, |material| material.shader().margin_pixels())
    }
}

impl Needs {
    pub(super) fn add(&mut self, other: Self) {
        self.fields |= other.fields;
        self.effects |= other.effects;
        self.facets |= other.facets;
        self.details |= other.details;
        self.smooth |= other.smooth;
        self.straight |= other.straight;
        self.neighbors |= other.neighbors;
        self.pieces |= other.pieces;
        self.turned_pieces |= other.turned_pieces;
    }
}
