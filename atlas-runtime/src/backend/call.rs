//! What a back end does, and what it is given for one draw call.

use bytemuck::{Pod, Zeroable};

use super::error::DrawError;
use crate::batch::blend::Blend;
use crate::batch::run::{Level, Run};
use crate::geometry::color::Color;
use crate::geometry::matrix::Matrix;
use crate::geometry::pixel_rect::PixelRect;
use crate::geometry::sides::Sides;
use crate::material::{Material, Shader};
use crate::texture::Patch;

/// A graphics API, as a [`Frontend`](super::Frontend) uses it.
pub trait Backend {
    /// RGBA with eight bits each, first row at the top. It filters linearly and clamps to its edge.
    type Texture;
    /// Records that stay on the device.
    type Buffer;

    /// Makes a texture of these pixels. Without any, it makes one to draw into.
    fn create_texture(&mut self, size: [u32; 2], rgba: Option<&[u8]>) -> Self::Texture;
    /// Overwrites some parts of a texture.
    fn update_texture(&mut self, texture: &mut Self::Texture, parts: &[Patch]);
    /// Frees a texture, where dropping it is not enough.
    fn free_texture(&mut self, _: Self::Texture) {}
    /// Keeps the records of a mesh.
    fn create_buffer(&mut self, records: &[u8]) -> Self::Buffer;
    /// Frees a buffer, where dropping it is not enough.
    fn free_buffer(&mut self, _: Self::Buffer) {}
    /// Ends any pass, and begins another, which it first fills if there is a colour.
    fn begin_pass(&mut self, pass: Pass<'_, Self::Texture>, clear: Option<Color>);
    /// Makes one draw call in that pass.
    fn draw(&mut self, call: Call<'_, Self::Texture, Self::Buffer>) -> Result<(), DrawError>;
}

/// Who turns each [`Quad`](super::Quad) into four corners. Both ways give the same picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Expansion {
    /// The GPU does, by instancing.
    Instances,
    /// The CPU does, for OpenGL 2.1 and ES 2, and for software rasterisers, where it is faster.
    /// A draw call then takes at most 16,383 quads.
    Vertices,
}

/// What a pass draws into.
#[derive(Debug)]
pub enum Pass<'a, Texture> {
    /// Whatever the back end shows.
    Screen,
    /// The texture of a [`Target`](crate::Target).
    Target(&'a Texture),
    /// A texture that is cleared, drawn into and shown within one draw. The back end may replace it.
    Scratch(&'a mut Texture),
}

/// One draw call.
#[derive(Debug)]
#[non_exhaustive]
pub struct Call<'a, Texture, Buffer> {
    /// The form of the records.
    pub layout: Layout,
    /// What is drawn.
    pub records: Records<'a, Buffer>,
    /// How many quads that is. There is at least one.
    pub quads: usize,
    /// The least shader that can draw them.
    pub variant: Variant,
    /// The user's part of the shader.
    pub material: Option<&'a Material>,
    /// How they combine with what lies behind.
    pub blend: Blend,
    /// The pixels that may be drawn on. There is at least one.
    pub scissor: PixelRect,
    /// The quads' four slots, and then the material's textures.
    pub textures: [Option<&'a Texture>; Run::MAX_PAGES + Shader::MAX_TEXTURES],
    /// What the shader reads.
    pub uniforms: Uniforms,
}

/// The records of a [`Call`].
#[derive(Debug)]
pub enum Records<'a, Buffer> {
    /// For this call alone.
    Streamed(&'a [u8]),
    /// What [`Backend::create_buffer`] was given.
    Kept(&'a Buffer),
}

/// The form of a call's records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Layout {
    /// An instance for each [`Quad`](super::Quad). Before its attributes comes one of two floats for
    /// each corner: (0, 0), (1, 0), (1, 1) and (0, 1).
    Quads,
    /// Four [`Vertex`](super::Vertex)es for each quad.
    Vertices,
    /// Four [`DetailedVertex`](super::DetailedVertex)es for each quad.
    DetailedVertices,
}

/// One attribute of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attribute {
    /// Two to four `f32`s.
    Floats(usize),
    /// Four `u16`s.
    Shorts,
}

impl Layout {
    /// The corners of a quad's two triangles.
    pub const INDICES: [u16; 6] = [0, 1, 2, 0, 2, 3];
    /// The vertices that each of [`Self::Quads`] is an instance of.
    pub const UNIT_CORNERS: [[f32; 2]; 4] = Sides::of_size([1.0; 2]).corners();
    /// The most quads in a call of vertices. Indices have 16 bits, because WebGL 1 and Metal take no
    /// more, and WebGL 2 takes the last of them to restart a strip.
    pub const MAX_EXPANDED: usize = u16::MAX as usize / 4;

    /// An index buffer that serves every call.
    pub fn index_buffer() -> Vec<u16> {
        let quads = 0..Self::MAX_EXPANDED as u16;
        quads.flat_map(|quad| Self::INDICES.map(|corner| quad * 4 + corner)).collect()
    }

    /// Those of a record, in order and with no gaps.
    pub const fn attributes(self) -> &'static [Attribute] {
        use Attribute::{Floats, Shorts};
        match self {
            Self::Quads => &[Floats(4), Floats(4), Floats(2), Shorts, Shorts, Shorts],
            Self::Vertices => &[Floats(4), Floats(2), Shorts, Shorts, Shorts],
            Self::DetailedVertices => {
                &[Floats(4), Floats(2), Shorts, Shorts, Shorts, Floats(4), Floats(4), Floats(3)]
            }
        }
    }
}

/// How much of the shader a call needs. A software rasteriser pays for every branch, taken or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variant {
    /// What it can draw.
    pub level: Level,
    /// How many of the four slots it samples.
    pub pages: usize,
}

impl Variant {
    /// From the cheapest up.
    pub const ALL: [Self; 7] = [
        Self { level: Level::Sprites, pages: 1 },
        Self { level: Level::Shapes, pages: 1 },
        Self { level: Level::Shapes, pages: 2 },
        Self { level: Level::Borders, pages: 1 },
        Self { level: Level::Borders, pages: 4 },
        Self { level: Level::All, pages: 1 },
        Self { level: Level::All, pages: 4 },
    ];

    pub(super) fn least(level: Level, pages: usize) -> Self {
        let serves = |variant: &Self| variant.level >= level && variant.pages >= pages;
        Self::ALL.into_iter().find(serves).expect("the last variant draws anything")
    }
}

/// `AtlasCall` in the shader. Lengths are pixels of the surface, from its top-left corner.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
#[non_exhaustive]
pub struct Uniforms {
    /// The point `p` of the world lies at `offset + matrix * (p - origin)`.
    pub matrix: Matrix,
    /// Where `origin` lies.
    pub offset: [f32; 2],
    /// A point near the camera. Vertices are measured from it already.
    pub origin: [f32; 2],
    /// The factors and the offsets from pixels to clip space, whose y is up.
    pub screen: [f32; 4],
    /// The pixels in one of the world.
    pub scale: f32,
    /// The seconds that choose the frames of animations.
    pub time: f32,
    /// 1 if the surface is multisampled, and else 0.
    pub is_multisampled: f32,
    /// Zero, for the back end's `sample_encoded`.
    pub format: f32,
    /// Of a mesh, with straight alpha.
    pub tint: [f32; 4],
    /// `[a, b, c]`, where a pixel shows if all four of `a * x + b * y + c` are from 0 to 1.
    pub clip: [[f32; 4]; 3],
    /// One for each of the call's textures.
    pub slots: [Slot; Run::MAX_PAGES + Shader::MAX_TEXTURES],
    /// The untrimmed rectangle of each of the material's pictures, in texels.
    pub frames: [Sides; Shader::MAX_TEXTURES],
    /// What may be sampled of each.
    pub bounds: [Sides; Shader::MAX_TEXTURES],
}

/// What the shader knows of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
#[non_exhaustive]
pub struct Slot {
    /// One over its width and its height.
    pub texel_size: [f32; 2],
    /// Zero, for the back end's `sample_decoded`.
    pub format: f32,
    /// Of a material's picture, its [`Mode`](super::Mode) plus a half.
    pub mode: f32,
}
