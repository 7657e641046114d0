//! Colours.

use std::fmt;
use std::ops::Mul;

use bytemuck::{Pod, Zeroable};

/// An sRGB colour with straight alpha.
///
/// ```
/// # use atlas_runtime::Color;
/// assert_eq!(Color::hex(0xff8000), Color::rgba(255, 128, 0, 255));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C, align(4))]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha, from transparent at 0 to opaque at 255.
    pub a: u8,
}

impl Color {
    /// As a tint, it changes nothing.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0);
    /// No colour at all.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);

    /// A colour from its channels.
    #[inline]
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from its channels.
    #[inline]
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// An opaque colour from `0xRRGGBB`.
    ///
    /// # Panics
    /// Above `0xffffff`. In a constant, that is a compile error.
    #[inline]
    #[track_caller]
    pub const fn hex(rgb: u32) -> Self {
        let [extra, r, g, b] = rgb.to_be_bytes();
        assert!(extra == 0, "`Color::hex` takes 0xRRGGBB; for 0xRRGGBBAA, use `Color::hex_rgba`");
        Self::rgb(r, g, b)
    }

    /// A colour from `0xRRGGBBAA`.
    #[inline]
    pub const fn hex_rgba(rgba: u32) -> Self {
        let [r, g, b, a] = rgba.to_be_bytes();
        Self { r, g, b, a }
    }

    /// The colour that lies `amount`, from 0 to 1, of the way to `other`, channel by channel.
    #[must_use]
    pub fn lerp(self, other: Self, amount: f32) -> Self {
        let (from, to) = (<[f32; 4]>::from(self), <[f32; 4]>::from(other));
        let amount = amount.clamp(0.0, 1.0);
        [0, 1, 2, 3].map(|channel| from[channel] + (to[channel] - from[channel]) * amount).into()
    }

    /// This colour with its alpha multiplied by `opacity`, from 0 to 1.
    #[inline]
    #[must_use]
    pub const fn opacity(self, opacity: f32) -> Self {
        Self { a: (self.a as f32 * opacity + 0.5) as u8, ..self }
    }

    /// The product, which costs nothing in the usual case that one of the two is white.
    #[inline(always)]
    pub(crate) fn tinted(self, tint: Self) -> Self {
        let is_white = |color| bytemuck::cast::<Self, u32>(color) == u32::MAX;
        if is_white(self) {
            tint
        } else if is_white(tint) {
            self
        } else {
            self * tint
        }
    }

    /// As one word, since a load of bytes that were stored apart stalls the processor.
    #[inline(always)]
    pub(crate) fn with_alpha(self, alpha: u8) -> Self {
        let word = u32::from_le_bytes(bytemuck::cast(self)) & 0xff_ffff | u32::from(alpha) << 24;
        bytemuck::cast(word.to_le_bytes())
    }

    /// The channels from 0 to 1, with red, green and blue multiplied by alpha.
    pub fn premultiplied(self) -> [f32; 4] {
        let [red, green, blue, alpha] = <[f32; 4]>::from(self);
        [red * alpha, green * alpha, blue * alpha, alpha]
    }
}

/// White, which as a tint changes nothing.
impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}

/// Multiplies channel by channel, as a tint does.
impl Mul for Color {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        let product =
            |ours: u8, theirs: u8| ((u16::from(ours) * u16::from(theirs) + 127) / 255) as u8;
        Self::rgba(
            product(self.r, other.r),
            product(self.g, other.g),
            product(self.b, other.b),
            product(self.a, other.a),
        )
    }
}

/// As `#rrggbbaa`.
impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "#{:08x}", u32::from_be_bytes((*self).into()))
    }
}

impl From<[u8; 4]> for Color {
    #[inline]
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }
}

impl From<Color> for [u8; 4] {
    fn from(color: Color) -> Self {
        [color.r, color.g, color.b, color.a]
    }
}

/// From channels of 0 to 1.
impl From<[f32; 4]> for Color {
    fn from(channels: [f32; 4]) -> Self {
        channels.map(|value| (value * 255.0 + 0.5) as u8).into()
    }
}

impl From<Color> for [f32; 4] {
    fn from(color: Color) -> Self {
        <[u8; 4]>::from(color).map(|value| f32::from(value) / 255.0)
    }
}
