//! The one record of all that is drawn. `backend/shader/` has the same names for its bits.

use std::ops::BitOr;

use bytemuck::{Pod, Zeroable};

use super::color::Color;
use super::matrix::Matrix;
use super::pose::Pose;
use super::sides::Sides;

/// A sprite, a glyph or a shape, as the GPU reads it. Its point `p` lies at `position + matrix * p`.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
#[non_exhaustive]
pub struct Quad {
    /// In its own pixels.
    pub sides: Sides,
    /// From its own pixels to the world's.
    pub matrix: Matrix,
    /// The point of the world that it turns about.
    pub position: [f32; 2],
    /// The tint, with straight alpha.
    pub color: Color,
    /// The colour that the tinted result is mixed towards. Its alpha says how far.
    pub flash: Color,
    /// How its pixels are made.
    pub shading: Shading,
}

/// How the pixels of a [`Quad`] are made. Its [`Kind`] says what the numbers mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
#[non_exhaustive]
pub struct Shading {
    /// The texture coordinate at its left, top, right and bottom, in [subtexels](Self::SUBTEXELS).
    /// No sample is taken beyond them.
    pub texels: [u16; 4],
    /// What else its kind needs.
    pub params: [u16; 3],
    /// Its kind, its texture's slot and its flags.
    pub mode: Mode,
}

/// What a [`Quad`] shows. A *fraction* counts 65,535ths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Texels. The bytes of the first two `params` are its trimmed margins, in the order of `texels`
    /// and in half texels. Smoothing and multisampling draw up to a pixel of those.
    Sprite,
    /// A distance field. `params` are its range in subtexels, and as fractions its value at the edge
    /// that is drawn, and how far that falls across a glow.
    Field,
    /// A rounded box. In place of `texels` it has its radius and its border, as fractions of half its
    /// width and of half its height; with no border, it is filled. `params` are its softness, as a
    /// fraction of its width, and the start and the sweep of an arc, as fractions of a turn.
    Box,
    /// Opaque white, with hard edges.
    Solid,
}

/// Two bits of a slot, two of a [`Kind`], and flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Mode(pub u16);

impl Mode {
    /// The nearest texel is taken, or an edge is hard.
    pub const NEAREST: Self = Self(1 << 4);
    /// The result's alpha is zero, so that premultiplied blending adds it.
    pub const ADDITIVE: Self = Self(1 << 5);
    /// The quad's x axis runs along the texture's y axis, or along a gradient.
    pub const TRANSPOSED: Self = Self(1 << 6);
    /// The tint fades into the flash's colour, from top to bottom.
    pub const GRADIENT: Self = Self(1 << 7);
    /// A pixel is the average of the texels that it covers.
    pub const SMOOTH: Self = Self(1 << 8);
    /// The texture has straight alpha, so each texel is premultiplied before filtering.
    pub const STRAIGHT: Self = Self(1 << 9);
    /// Texture coordinates wrap around within the [frame](crate::backend::DetailedVertex::frame).
    pub const REPEATED: Self = Self(1 << 10);
    /// Every texel counts as transparent.
    pub const EMPTY: Self = Self(1 << 11);
    /// Beyond its texels lies transparency, and not their repeated edge.
    pub const CLEAR_BEYOND: Self = Self(1 << 12);
    /// Each texel is multiplied by the alpha of the one that lies the last of `params` rows below.
    pub const MASKED: Self = Self(1 << 13);
    /// A box has a border, a soft edge or an arc.
    pub const INTRICATE: Self = Self(1 << 14);
    /// With [`Self::MASKED`]: the texel below is no mask, but lies on top, by the operator "conjoint
    /// over". It hides as much alpha as it has, so the greater alpha of the two remains.
    pub const CONJOINT: Self = Self(1 << 15);

    /// Whether a flag is set.
    #[inline(always)]
    pub const fn has(self, flag: Self) -> bool {
        self.0 & flag.0 != 0
    }

    /// Which of its call's textures is sampled.
    #[inline(always)]
    pub const fn slot(self) -> usize {
        self.0 as usize % 4
    }

    /// What the quad shows.
    #[inline(always)]
    pub const fn kind(self) -> Kind {
        match self.0 / 4 % 4 {
            0 => Kind::Sprite,
            1 => Kind::Field,
            2 => Kind::Box,
            _ => Kind::Solid,
        }
    }

    /// Whether its kind samples a texture.
    #[inline(always)]
    pub const fn is_textured(self) -> bool {
        matches!(self.kind(), Kind::Sprite | Kind::Field)
    }

    pub(crate) const fn of(kind: Kind) -> Self {
        Self(kind as u16 * 4)
    }

    #[inline(always)]
    pub(crate) const fn with(self, flag: Self, is_set: bool) -> Self {
        Self(self.0 | if is_set { flag.0 } else { 0 })
    }

    #[inline(always)]
    pub(crate) const fn in_slot(self, slot: usize) -> Self {
        Self(self.0 / 4 * 4 + slot as u16)
    }
}

impl BitOr for Mode {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Shading {
    /// Texture coordinates count quarter texels, which fits the largest page into 16 bits.
    pub const SUBTEXELS: f32 = 4.0;

    /// Its edges break ties as those of pixel art do, so that the two meet.
    pub(crate) const SOLID: Self = Self::of(Mode::of(Kind::Solid).with(Mode::NEAREST, true));

    pub(crate) const fn of(mode: Mode) -> Self {
        Self { texels: [0; 4], params: [0; 3], mode }
    }

    /// With these bits in its mode too. It works on whole words, so that a copy takes fewer moves.
    #[inline(always)]
    pub(crate) fn with_bits(self, bits: Mode) -> Self {
        let [[texels, rest], [_, bits]]: [[u64; 2]; 2] = [self, Self::of(bits)].map(bytemuck::cast);
        bytemuck::cast([texels, rest | bits])
    }

    /// `texels`, as whole texels.
    #[inline(always)]
    pub fn texel_sides(self) -> Sides {
        let texel = |side: usize| self.texels[side] as f32 / Self::SUBTEXELS;
        Sides { start: [texel(0), texel(1)], end: [texel(2), texel(3)] }
    }

    /// The margins of a sprite, at its left, top, right and bottom.
    #[inline(always)]
    pub(crate) const fn margins(self) -> [u8; 4] {
        let ([left, top], [right, bottom]) =
            (self.params[0].to_le_bytes(), self.params[1].to_le_bytes());
        if matches!(self.mode.kind(), Kind::Sprite) { [left, top, right, bottom] } else { [0; 4] }
    }

    #[inline(always)]
    pub(crate) const fn with_margins(mut self, [left, top, right, bottom]: [u8; 4]) -> Self {
        if matches!(self.mode.kind(), Kind::Sprite) {
            self.params[0] = u16::from_le_bytes([left, top]);
            self.params[1] = u16::from_le_bytes([right, bottom]);
        }
        self
    }

    /// The texture coordinates of a sprite with its margins.
    pub fn frame(self) -> Sides {
        let (mut frame, margins) = (self.texel_sides(), self.margins());
        for (axis, span) in frame.size().into_iter().enumerate() {
            frame.start[axis] -= (f32::from(margins[axis]) / 2.0).copysign(span);
            frame.end[axis] += (f32::from(margins[axis + 2]) / 2.0).copysign(span);
        }
        frame
    }
}

/// A number from 0 to 1, as [`Kind`] stores it.
#[inline(always)]
pub(crate) fn fraction(value: f32) -> u16 {
    (value * 65_535.0 + 0.5) as u16
}

/// Adding this leaves the nearest number of subtexels in the lowest bits, in one instruction.
const ROUNDER: f32 = (3 << 22) as f32 / Shading::SUBTEXELS;

/// A texture coordinate, as [`Shading`] stores it.
#[inline(always)]
pub(crate) fn subtexels(texels: f32) -> u16 {
    (texels + ROUNDER).to_bits() as u16
}

/// The nearest point that a texture coordinate can name.
#[inline(always)]
pub(crate) fn on_grid(pixels: f32) -> f32 {
    (pixels + ROUNDER) - ROUNDER
}

impl Quad {
    #[inline(always)]
    pub(crate) fn new(sides: Sides, shading: Shading, pose: &Pose) -> Self {
        Self {
            sides: sides.translate(pose.shift),
            matrix: pose.matrix,
            position: pose.position,
            color: pose.tint,
            flash: pose.flash,
            shading: shading.with_bits(Mode::default().with(Mode::ADDITIVE, pose.additive)),
        }
    }

    /// The quad as it shows in a call that has this opaque tint.
    #[inline]
    pub(crate) fn tinted(self, tint: Color) -> Self {
        Self { color: self.color.tinted(tint), flash: self.flash.tinted(tint), ..self }
    }

    /// The quad, measured from `parent` and in its colours.
    pub(crate) fn within(self, parent: &Pose) -> Self {
        let Self { sides, matrix, position, color, flash, shading } = self;
        let own = Pose { matrix, position, tint: color, flash, shift: [0.0; 2], additive: false };
        let quad = Self::new(sides, shading, &own.within(parent));
        if shading.mode.has(Mode::GRADIENT) {
            return Self { color: parent.paint(color), flash: parent.paint(flash), ..quad };
        }
        quad
    }
}
