//! Consecutive quads that one draw call can take.

use super::blend::Blend;
use super::resources::Resources;
use crate::geometry::camera::Camera;
use crate::geometry::clip::Clip;
use crate::geometry::quad::{Kind, Mode, Quad};
use crate::geometry::vertex::Detail;
use crate::material::Material;
use crate::texture::{Texture, TextureId};

/// Consecutive quads that one draw call can take.
#[derive(Clone, Copy, Debug)]
pub struct Run<'a> {
    /// Never empty. A shape of free triangles is one quad, and so is a group that fades.
    pub quads: &'a [Quad],
    /// Those of the first quads. The others have the default.
    pub(crate) details: &'a [Detail],
    pub(crate) header: &'a Header,
    pub(crate) resources: &'a Resources,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Header {
    pub(super) first_quad: usize,
    pub(super) first_detail: usize,
    pub(crate) textures: [TextureId; Run::MAX_PAGES],
    pub(crate) state: State,
    pub(crate) level: Level,
    pub(crate) form: Form,
}

/// What the user sets, by its numbers in the batch's [`Resources`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct State {
    pub(crate) camera: Option<u32>,
    pub(crate) clip: Option<u32>,
    pub(crate) material: Option<u32>,
    pub(crate) blend: Blend,
}

/// How much of the shader a run needs. Each level has all of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// Tinted sprites and rectangles.
    Sprites,
    /// Flashes, filled boxes and distance fields.
    Shapes,
    /// Borders, soft edges and arcs.
    Borders,
    /// Smoothing, straight alpha, repeating, masks and turned clips.
    All,
}

/// Whether a run's quads have [`Detail`]s, which makes it be drawn as vertices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Plain,
    Detailed,
    /// It takes quads of any form, so that animated tiles do not break up a map.
    Animated,
}

impl<'a> Run<'a> {
    /// The most textures that one run's quads use.
    pub const MAX_PAGES: usize = 4;

    /// The textures that its quads show, apart from the one that groups fade in.
    pub fn pages(&self) -> impl Iterator<Item = &'a Texture> + use<'a> {
        let resources = self.resources;
        self.header.textures.iter().filter_map(|&id| resources.texture(id))
    }

    /// The camera that it is seen through.
    pub fn camera(&self) -> Camera {
        let Resources { cameras, first_camera, .. } = self.resources;
        cameras.get(self.header.state.camera).copied().or(*first_camera).unwrap_or_default()
    }

    /// How it combines with what lies behind it.
    pub fn blend(&self) -> Blend {
        self.header.state.blend
    }

    /// The user's shader, if there is one.
    pub fn material(&self) -> Option<&'a Material> {
        self.resources.materials.get(self.header.state.material)
    }

    pub(crate) fn clip(&self) -> Option<Clip> {
        self.resources.clips.get(self.header.state.clip).copied()
    }

    pub(crate) fn shows_groups(&self) -> bool {
        self.header.textures.contains(&TextureId::LAYER)
    }

    /// The texture that one of its quads shows, if any.
    #[inline(always)]
    pub(crate) fn texture_of(&self, quad: &Quad) -> TextureId {
        let mode = quad.shading.mode;
        if mode.is_textured() { self.header.textures[mode.slot()] } else { TextureId::NONE }
    }

    #[inline(always)]
    pub(crate) fn part(self, start: usize, end: usize) -> Self {
        let details = &self.details[start.min(self.details.len())..end.min(self.details.len())];
        Self { quads: &self.quads[start..end], details, ..self }
    }
}

impl State {
    /// Whether a transparent texel can change the picture, so that trimming would show.
    #[inline]
    pub(super) fn shows_margins(self) -> bool {
        self.blend == Blend::Replace || self.material.is_some()
    }
}

impl Level {
    /// Apart from a flash.
    #[inline(always)]
    pub(super) fn of(mode: Mode) -> Self {
        let rare = Mode::SMOOTH | Mode::STRAIGHT | Mode::REPEATED | Mode::EMPTY | Mode::MASKED;
        match mode.kind() {
            _ if mode.has(rare) => Self::All,
            _ if mode.has(Mode::INTRICATE) => Self::Borders,
            Kind::Field | Kind::Box => Self::Shapes,
            Kind::Sprite | Kind::Solid => Self::Sprites,
        }
    }
}
