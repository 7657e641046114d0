//! The record of a sprite or a glyph. It is [`Pod`], so any engine can upload it.
//!
//! A GPU either reads each [`Quad`] as an instance, or is given its four [`Vertex`]es. Either way
//! its shader does the same, as `backend/miniquad/quad.vert` and `quad.frag` show: it samples the
//! texture in the [`Mode`]'s slot, and multiplies by the premultiplied colour.

use bytemuck::{Pod, Zeroable};

use super::color::Color;
use super::transform::Transform;

/// One textured rectangle of a [`Batch`](crate::Batch), as the GPU reads it.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
#[non_exhaustive]
pub struct Quad {
    /// Left, top, right and bottom, in pixels from `position`, before rotation. Neighbours that
    /// store the same side leave no crack, which a corner and a size could not promise.
    pub sides: [f32; 4],
    /// The point of the world that it turns about.
    pub position: [f32; 2],
    /// Radians, clockwise.
    pub rotation: f32,
    /// The tint, with straight alpha.
    pub color: Color,
    /// The colour that the tinted result is mixed towards. Its alpha says how far.
    pub flash: Color,
    /// The texture coordinate at each of `sides`, in [subtexels](Self::SUBTEXELS) from the
    /// texture's top-left corner. See [`Mode::TRANSPOSED`].
    pub texels: [u16; 4],
    /// How far the sprite goes on beyond each of `sides`, transparent and trimmed, in half texels.
    /// With multisampling or smoothing, draw up to a pixel of that too, and clamp to `texels`.
    pub margins: [u8; 4],
    /// How texels become pixels.
    pub mode: Mode,
}

/// What a quad draws around the letter in a distance field. Its [`flash`](Quad::flash) is then no
/// colour: red is the field's value at the edge of the outline, and alpha is the halo's own opacity.
/// It leaves out what lies under the layers above it, so that text fades as one picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Halo {
    /// All within the edge.
    Outline = 1,
    /// All within the edge, moved. Green and blue, less 128, are the offset in the texture in
    /// [subtexels](Quad::SUBTEXELS).
    Shadow = 2,
    /// A fade from the edge outwards. Green is how far the field's value falls along it.
    Glow = 3,
}

/// A glyph on the same texture that a [`Facet`](crate::Facet) of faded text overlaps, and whose
/// upper layers it leaves out as a [`Halo`] does its own.
///
/// To find a texel of it, swap the facet's coordinates if that is [transposed](Mode::TRANSPOSED),
/// multiply them as a complex number by the first half of its `frame`, and add the second. Its
/// `params` are the neighbour's bounds in texels, beyond which nothing lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Neighbor {
    /// It is drawn earlier. Outside a distance field, its alpha darkens the facet's colour.
    Earlier = 1,
    /// It is drawn later, so the facet also leaves out what the same layer of it covers.
    Later = 2,
}

/// How a quad's texels become pixels. A shader reads it as four bytes: the slot plus 4 times the
/// [`Halo`] and 32 times the [`Neighbor`], the flags, and the low and high byte of the sharpness.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Mode(u32);

impl Mode {
    /// Flag 1: the texture coordinates along the quad's x axis are the texture's y, and the reverse.
    pub const TRANSPOSED: Self = Self(1 << 8);
    /// Flag 2: the nearest texel is taken. Otherwise filtering is linear.
    pub const NEAREST: Self = Self(2 << 8);
    /// Flag 4: the result's alpha is zero, so that premultiplied blending adds it.
    pub const ADDITIVE: Self = Self(4 << 8);

    /// Flag 8: nothing is sampled, and the texel counts as opaque white.
    pub const SOLID: Self = Self(8 << 8);
    /// Flag 16: nothing is sampled, and the texel counts as transparent.
    pub const EMPTY: Self = Self(16 << 8);
    /// Flag 32: the texture has straight alpha, so each texel must be premultiplied before filtering.
    pub const STRAIGHT: Self = Self(32 << 8);
    /// Flag 64: texture coordinates wrap around within the [frame](crate::Facet::frame).
    pub const REPEATED: Self = Self(64 << 8);
    /// Flag 128: a pixel is the average of the texels that it covers.
    pub const SMOOTH: Self = Self(128 << 8);
    /// 16 in the slot's byte: it is a piece of a cut sprite. If it takes in its
    /// [margins](Quad::margins), it must show only where the centre of the pixel lies between the
    /// sides that have one, by a test that gives its neighbours the very same numbers.
    pub const PIECE: Self = Self(16);
    /// The quad holds the place of a [`Facet`](crate::Facet), whose index is in its margins.
    pub(crate) const PLACEHOLDER: Self = Self(128);

    const SLOT_MASK: u32 = 3;
    const HALO_SHIFT: u32 = 2;
    const NEIGHBOR_SHIFT: u32 = 5;

    /// The stored steps in one pixel of [`sharpness`](Self::sharpness).
    pub const SHARPNESS_STEPS: f32 = 32.0;

    /// Whether a flag is set.
    #[inline(always)]
    pub const fn has(self, flag: Self) -> bool {
        self.0 & flag.0 != 0
    }

    /// Which of its run's [textures](crate::Run::pages) is sampled.
    pub const fn slot(self) -> usize {
        (self.0 & Self::SLOT_MASK) as usize
    }

    /// The range of a distance field in pixels of the world, or zero for anything else. A field's
    /// coverage is `(median(r, g, b) - 0.5) * max(sharpness * camera.scale(), 1) + 0.5`.
    pub const fn sharpness(self) -> f32 {
        if self.has(Self::PIECE) { 0.0 } else { (self.0 >> 16) as f32 / Self::SHARPNESS_STEPS }
    }

    /// What a [piece](Self::PIECE) has in the bytes of the sharpness: for each axis along which it
    /// stretches one line of texels, how many texels its margins take it to be long. Otherwise zero.
    pub const fn runs(self) -> [u8; 2] {
        if self.has(Self::PIECE) { [(self.0 >> 16) as u8, (self.0 >> 24) as u8] } else { [0; 2] }
    }

    pub(crate) fn with_runs(self, [across, down]: [u8; 2]) -> Self {
        Self(self.0 & 0xffff | u32::from(across) << 16 | u32::from(down) << 24)
    }

    /// What is drawn of a distance field, if that is not the letter itself.
    pub const fn halo(self) -> Option<Halo> {
        match self.0 >> Self::HALO_SHIFT & 3 {
            1 => Some(Halo::Outline),
            2 => Some(Halo::Shadow),
            3 => Some(Halo::Glow),
            _ => None,
        }
    }

    pub(crate) fn with_halo(self, halo: Halo) -> Self {
        Self(self.0 | (halo as u32) << Self::HALO_SHIFT)
    }

    /// What a facet makes way for. A quad has no neighbour.
    pub const fn neighbor(self) -> Option<Neighbor> {
        match self.0 >> Self::NEIGHBOR_SHIFT & 3 {
            1 => Some(Neighbor::Earlier),
            2 => Some(Neighbor::Later),
            _ => None,
        }
    }

    pub(crate) fn with_neighbor(self, neighbor: Neighbor) -> Self {
        Self(self.0 | (neighbor as u32) << Self::NEIGHBOR_SHIFT)
    }

    #[inline(always)]
    pub(crate) fn with(self, flag: Self, is_set: bool) -> Self {
        Self(self.0 | if is_set { flag.0 } else { 0 })
    }

    #[inline(always)]
    pub(crate) fn in_slot(self, slot: u8) -> Self {
        Self(self.0 & !Self::SLOT_MASK | u32::from(slot))
    }

    pub(crate) fn without(self, flag: Self) -> Self {
        Self(self.0 & !flag.0)
    }

    pub(crate) fn sharpened(self, pixels: f32) -> Self {
        let steps = ((pixels * Self::SHARPNESS_STEPS) as u16).max(1);
        Self(self.0 | u32::from(steps) << 16)
    }
}

/// One corner of a [`Quad`] in a [plain](crate::Run::is_plain) run, as the GPU reads it.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
#[non_exhaustive]
pub struct Vertex {
    /// Where it lies in the world.
    pub position: [f32; 2],
    /// Two of [`Quad::texels`]: the one along the quad's x axis, and the other.
    pub subtexel: [u16; 2],
    /// As [`Quad::color`].
    pub color: Color,
    /// As [`Quad::mode`].
    pub mode: Mode,
}

/// The last fields of a [`Quad`], which come from its picture. Submitting a sprite is bound by the
/// number of stores, so they are in the same order here, and one copy takes them all.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Look {
    pub(crate) texels: [u16; 4],
    pub(crate) margins: [u8; 4],
    pub(crate) mode: Mode,
}

impl Quad {
    /// Texture coordinates count quarter texels, which fits the largest page into 16 bits.
    pub const SUBTEXELS: f32 = 4.0;

    /// `sides` are measured from the position of `transform`, before its scale.
    #[inline(always)]
    pub(crate) fn new(sides: [f32; 4], look: Look, transform: &Transform) -> Self {
        let Look { texels, margins, mode } = look;
        let [scale_x, scale_y] = transform.scale;
        let mut sides =
            [sides[0] * scale_x, sides[1] * scale_y, sides[2] * scale_x, sides[3] * scale_y];
        if let Some([x, y]) = transform.residual {
            let (sin, cos) = transform.turn();
            let (x, y) = (x * cos + y * sin, y * cos - x * sin);
            sides = [sides[0] + x, sides[1] + y, sides[2] + x, sides[3] + y];
        }
        Self {
            sides,
            margins,
            position: transform.position,
            rotation: transform.rotation,
            texels,
            color: transform.tint,
            flash: transform.flash,
            mode: mode.with(Mode::ADDITIVE, transform.additive),
        }
    }

    /// The quad in the place of the facet at `index`, which is measured from its position.
    pub(crate) fn standing_for(self, index: usize) -> Self {
        let margins = (index as u32).to_ne_bytes();
        Self { margins, mode: self.mode.with(Mode::PLACEHOLDER, true), ..self }
    }

    #[inline]
    pub(crate) fn facet_index(&self) -> Option<usize> {
        self.mode.has(Mode::PLACEHOLDER).then(|| u32::from_ne_bytes(self.margins) as usize)
    }

    /// Where the corners lie, in the order of [`Self::vertices`], if the quad is at `[x, y]`.
    #[inline(always)]
    pub(crate) fn corners(&self, [x, y]: [f32; 2]) -> [[f32; 2]; 4] {
        let [left, top, right, bottom] = self.sides;
        if self.rotation == 0.0 {
            let [left, top, right, bottom] = [x + left, y + top, x + right, y + bottom];
            return [[left, top], [right, top], [right, bottom], [left, bottom]];
        }
        let (sin, cos) = self.rotation.sin_cos();
        let turned = |across: f32, down: f32| {
            [x + (across * cos - down * sin), y + (across * sin + down * cos)]
        };
        [turned(left, top), turned(right, top), turned(right, bottom), turned(left, bottom)]
    }

    /// The corners, in order around the quad, from the top left of the upright image.
    #[inline]
    pub fn vertices(&self) -> [Vertex; 4] {
        let corners = self.corners(self.position);
        // The coordinates are paired in one word, where swapping halves is a single instruction.
        let [first, last]: [u32; 2] = bytemuck::cast(self.texels);
        let other_u = (first ^ last) & bytemuck::cast::<_, u32>([u16::MAX, 0]);
        let vertex = |position, pair: u32| Vertex {
            position,
            subtexel: bytemuck::cast(pair),
            color: self.color,
            mode: self.mode,
        };
        [
            vertex(corners[0], first),
            vertex(corners[1], first ^ other_u),
            vertex(corners[2], last),
            vertex(corners[3], last ^ other_u),
        ]
    }
}

impl Vertex {
    /// Where it lies in the world.
    pub fn position(&self) -> [f32; 2] {
        self.position
    }

    /// Which of its run's [pages](crate::Run::pages) it shows.
    pub fn slot(&self) -> usize {
        self.mode.slot()
    }

    /// Where it lies in its page, in texels from the top-left corner. Divide by the size of your
    /// copy, which [may be shorter](crate::Changes::Whole) than the texture.
    pub fn texel(&self) -> [f32; 2] {
        let [u, v] = self.subtexel.map(|along| f32::from(along) / Quad::SUBTEXELS);
        if self.mode.has(Mode::TRANSPOSED) { [v, u] } else { [u, v] }
    }

    /// What premultiplied texels are multiplied by. Its alpha is zero for additive blending.
    pub fn tint(&self) -> [f32; 4] {
        let [red, green, blue, alpha] = self.color.premultiplied();
        [red, green, blue, if self.mode.has(Mode::ADDITIVE) { 0.0 } else { alpha }]
    }
}
