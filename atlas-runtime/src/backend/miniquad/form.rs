//! The records that a run is sent as: the smallest that can say all of it.

use atlas_runtime::{Color, Facet, Mode, Run};
use miniquad::VertexFormat::{Byte4, Float2, Float3, Float4, Short2, Short4};
use miniquad::{BufferLayout, VertexAttribute, VertexFormat, VertexStep};

use super::device::Expansion;

/// Of the instanced forms, and of the others, a later one can say more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    /// An instance for each [`Quad`](crate::Quad).
    Quads,
    /// An instance for each [`Facet`], as far as a [`FacetHead`] goes.
    Facets,
    /// An instance for each whole facet.
    DetailedFacets,
    /// Four [`Vertex`](crate::Vertex)es for each quad.
    Vertices,
    /// Four [`FacetVertex`]es for each facet.
    FacetVertices,
    /// The same, with [`Details`].
    DetailedVertices,
}

/// The fields of a [`Facet`] that come before its [`Details`].
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct FacetHead {
    corners: [[f32; 4]; 4],
    colors: [Color; 4],
    bounds: [u16; 4],
    flash: Color,
    mode: Mode,
}

/// One corner of a [`Facet`], with what all of them share.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct FacetVertex<Details> {
    corner: [f32; 4],
    color: Color,
    bounds: [u16; 4],
    flash: Color,
    mode: Mode,
    details: Details,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Details {
    frame: [f32; 4],
    params: [f32; 4],
    timing: [f32; 3],
    density: [f32; 2],
}

type Fields = &'static [(&'static str, VertexFormat)];

const QUAD: Fields = &[
    ("sides", Float4),
    ("pose", Float3),
    ("color", Byte4),
    ("flash", Byte4),
    ("texels", Short4),
    ("margins", Byte4),
    ("mode", Byte4),
];
const VERTEX: Fields =
    &[("position", Float2), ("upright", Short2), ("color", Byte4), ("mode", Byte4)];
const CORNERS: Fields = &[
    ("corner0", Float4),
    ("corner1", Float4),
    ("corner2", Float4),
    ("corner3", Float4),
    ("color0", Byte4),
    ("color1", Byte4),
    ("color2", Byte4),
    ("color3", Byte4),
];
const CORNER: Fields = &[("corner", Float4), ("color", Byte4)];
const SHARED: Fields = &[("bounds", Short4), ("flash", Byte4), ("mode", Byte4)];
const DETAILS: Fields =
    &[("frame", Float4), ("params", Float4), ("timing", Float3), ("density", Float2)];

impl Form {
    pub(super) fn of(run: &Run<'_>, expansion: Expansion, is_multisampled: bool) -> Self {
        let is_detailed =
            run.has_details() || run.needs_reach() || (run.has_pieces() && is_multisampled);
        match expansion {
            Expansion::Instances if run.has_facets() && is_detailed => Self::DetailedFacets,
            Expansion::Instances if run.has_facets() => Self::Facets,
            Expansion::Instances => Self::Quads,
            Expansion::Vertices if is_detailed => Self::DetailedVertices,
            Expansion::Vertices if run.is_plain() && !is_multisampled => Self::Vertices,
            Expansion::Vertices => Self::FacetVertices,
        }
    }

    pub(super) fn is_instanced(self) -> bool {
        matches!(self, Self::Quads | Self::Facets | Self::DetailedFacets)
    }

    /// The macro that selects its inputs in the vertex shader.
    pub(super) fn define(self) -> &'static str {
        match self {
            Self::Quads => "QUADS",
            Self::Facets | Self::DetailedFacets => "FACETS",
            Self::Vertices => "VERTICES",
            Self::FacetVertices | Self::DetailedVertices => "FACET_VERTICES",
        }
    }

    /// The buffers and their attributes. Instances come after the corners that they all share.
    pub(super) fn layout(self) -> (Vec<BufferLayout>, Vec<VertexAttribute>) {
        let fields: &[Fields] = match self {
            Self::Quads => &[QUAD],
            Self::Facets => &[CORNERS, SHARED],
            Self::DetailedFacets => &[CORNERS, SHARED, DETAILS],
            Self::Vertices => &[VERTEX],
            Self::FacetVertices => &[CORNER, SHARED],
            Self::DetailedVertices => &[CORNER, SHARED, DETAILS],
        };
        let (mut buffers, mut attributes) = (vec![BufferLayout::default()], Vec::new());
        if self.is_instanced() {
            attributes.push(VertexAttribute::new("unit", Float2));
            buffers.push(BufferLayout { step_func: VertexStep::PerInstance, ..Default::default() });
        }
        for (name, format) in fields.concat() {
            attributes.push(VertexAttribute::with_buffer(name, format, buffers.len() - 1));
        }
        (buffers, attributes)
    }
}

impl<Details: Copy> FacetVertex<Details> {
    #[inline(always)]
    pub(super) fn all(facet: &Facet, details: Details) -> [Self; 4] {
        let Facet { corners, colors, bounds, flash, mode, .. } = *facet;
        let vertex = |index: usize| Self {
            corner: corners[index],
            color: colors[index],
            bounds,
            flash,
            mode,
            details,
        };
        [vertex(0), vertex(1), vertex(2), vertex(3)]
    }
}

impl From<&Facet> for Details {
    fn from(&Facet { frame, params, timing, density, .. }: &Facet) -> Self {
        Self { frame, params, timing, density }
    }
}

impl From<Facet> for FacetHead {
    #[inline(always)]
    fn from(Facet { corners, colors, bounds, flash, mode, .. }: Facet) -> Self {
        Self { corners, colors, bounds, flash, mode }
    }
}
