//! Text whose stretches look different.

use std::ops::Range;

use crate::atlas::font::Font;
use crate::atlas::sprite::Sprite;
use crate::geometry::color::Color;
use crate::image::Image;

/// How a stretch of [`RichText`] differs from the rest. A [`Font`] or a [`Color`] converts into one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Span {
    pub(crate) font: Option<Font>,
    pub(crate) color: Option<Color>,
    pub(crate) scale: f32,
    pub(crate) rise: f32,
    pub(crate) flags: u32,
    pub(crate) icon: Option<Icon>,
}

/// What a span shows in place of text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Icon {
    Sprite(Sprite),
    /// An index among the images of its text.
    Image(usize),
}

impl Span {
    /// No different.
    pub const PLAIN: Self =
        Self { font: None, color: None, scale: 1.0, rise: 0.0, flags: 0, icon: None };

    /// Uses another font.
    pub const fn font(self, font: Font) -> Self {
        Self { font: Some(font), ..self }
    }

    /// Colours the text, or tints the sprite.
    pub const fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// What stands for zero, since layout divides by the scale.
    pub(super) const LEAST_SCALE: f32 = 1e-6;

    /// Multiplies the size. Only a distance field stays sharp when enlarged; for others, prefer a
    /// [font](Self::font) of that size.
    ///
    /// At zero or below, the text takes no room and does not show.
    pub const fn scale(self, factor: f32) -> Self {
        Self { scale: (self.scale * factor).max(Self::LEAST_SCALE).min(1e6), ..self }
    }

    /// Lifts it above the baseline, or with a negative number lowers it.
    pub const fn raise(self, pixels: f32) -> Self {
        Self { rise: self.rise + pixels, ..self }
    }

    /// Sets bits of your own choice, which a callback finds in each glyph's
    /// [`flags`](crate::PlacedGlyph::flags).
    pub const fn flags(self, bits: u32) -> Self {
        Self { flags: self.flags | bits, ..self }
    }

    /// This span inside another, from which it takes what it does not set.
    pub(super) fn within(self, outer: Self) -> Self {
        Self {
            font: self.font.or(outer.font),
            color: self.color.or(outer.color),
            scale: self.scale * outer.scale,
            rise: self.rise + outer.rise,
            flags: self.flags | outer.flags,
            icon: self.icon,
        }
    }
}

impl Default for Span {
    fn default() -> Self {
        Self::PLAIN
    }
}

impl From<Font> for Span {
    fn from(font: Font) -> Self {
        Self::PLAIN.font(font)
    }
}

impl From<Color> for Span {
    fn from(color: Color) -> Self {
        Self::PLAIN.color(color)
    }
}

/// Text in several fonts, sizes and colours, with sprites in it, for
/// [`Layout::rich`](crate::Layout::rich). [`Markup`](crate::Markup) makes one from a string.
///
/// ```
/// # use atlas_tests::manual::*;
/// let mut text = RichText::new();
/// text.push("Press ", Span::PLAIN).push_sprite(atlas::SPARK, Span::PLAIN);
/// text.push(" to jump", Color::hex(0xffcc00));
/// let layout = Layout::rich(atlas::font::BODY, &text);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RichText {
    pub(super) text: String,
    /// In order, none empty, and together covering the text.
    pub(super) spans: Vec<(Range<usize>, Span)>,
    pub(super) images: Vec<Image>,
}

impl RichText {
    /// No text yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds text, which is never read as markup.
    pub fn push(&mut self, text: &str, span: impl Into<Span>) -> &mut Self {
        if !text.is_empty() {
            self.spans.push((self.text.len()..self.text.len() + text.len(), span.into()));
            self.text.push_str(text);
        }
        self
    }

    /// Adds a sprite, whose bottom edge stands on the baseline. In the text it is one character,
    /// U+FFFC.
    pub fn push_sprite(&mut self, sprite: Sprite, span: impl Into<Span>) -> &mut Self {
        self.push("\u{fffc}", Span { icon: Some(Icon::Sprite(sprite)), ..span.into() })
    }

    /// Adds an image likewise.
    pub fn push_image(&mut self, image: &Image, span: impl Into<Span>) -> &mut Self {
        self.images.push(image.clone());
        self.push(
            "\u{fffc}",
            Span { icon: Some(Icon::Image(self.images.len() - 1)), ..span.into() },
        )
    }

    /// Removes everything, and keeps the memory.
    pub fn clear(&mut self) {
        self.text.clear();
        self.spans.clear();
        self.images.clear();
    }

    /// The characters, which a layout's offsets count in.
    pub fn text(&self) -> &str {
        &self.text
    }
}
