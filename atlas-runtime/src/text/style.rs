//! How a block of text is set.

use crate::atlas::font::Font;
use crate::geometry::color::Color;

/// Where lines lie within their block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// On the left, but on the right in a paragraph that runs from right to left.
    #[default]
    Start,
    /// On the left.
    Left,
    /// In the middle.
    Center,
    /// On the right.
    Right,
}

/// A font, and how to set text in it. A plain [`Font`] converts into one.
///
/// ```no_run
/// # use atlas_runtime::*;
/// # fn draw(batch: &mut Batch, font: Font) {
/// let style = TextStyle::new(font).wrap(300.0).align(Align::Center).line_spacing(1.2);
/// batch.text(style, "A few words that will not fit on one line.", [20.0, 20.0]);
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct TextStyle {
    pub(crate) font: Font,
    pub(crate) color: Color,
    pub(crate) size: Option<f32>,
    pub(crate) width: Option<f32>,
    /// Of the box that it must fit.
    pub(crate) height: Option<f32>,
    pub(crate) align: Align,
    pub(crate) line_spacing: f32,
    pub(crate) letter_spacing: f32,
    pub(crate) tab_size: f32,
    pub(crate) max_lines: usize,
    pub(crate) effects: Effects,
}

/// What is drawn around the letters of a distance field. Each is absent if its colour is transparent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Effects {
    pub(crate) outline: (f32, Color),
    pub(crate) shadow: ([f32; 2], Color),
    pub(crate) glow: (f32, Color),
}

impl Effects {
    #[inline(always)]
    pub(crate) fn has_any(&self) -> bool {
        (self.outline.1.a | self.shadow.1.a | self.glow.1.a) != 0
    }

    const NONE: Self = Self {
        outline: (0.0, Color::TRANSPARENT),
        shadow: ([0.0; 2], Color::TRANSPARENT),
        glow: (0.0, Color::TRANSPARENT),
    };
}

impl TextStyle {
    /// Lines as the font spaces them, which end only where the text ends them.
    #[inline]
    pub const fn new(font: Font) -> Self {
        Self {
            font,
            color: Color::WHITE,
            size: None,
            width: None,
            height: None,
            align: Align::Start,
            line_spacing: 1.0,
            letter_spacing: 0.0,
            tab_size: 4.0,
            effects: Effects::NONE,
            max_lines: usize::MAX,
        }
    }

    /// Colours the letters that no span colours. Unlike a tint, it leaves inline sprites alone.
    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets the pixels to the em, whatever the [font's own](Font::size). The fonts of spans grow
    /// alike; inline sprites and all other lengths stay as they are. A distance field stays sharp,
    /// and other fonts need `smooth` to be drawn much smaller.
    pub const fn size(self, pixels: f32) -> Self {
        Self { size: Some(pixels), ..self }
    }

    /// Wraps to a box's width, and shrinks the text with its sprites and effects until its lines fit
    /// the box. It never grows. It splits a word or cuts the text at [`max_lines`](Self::max_lines)
    /// only if a quarter of the size would not avoid that. Finding the size sets the text up to ten times or so: keep its layout.
    pub const fn fit(self, [width, height]: [f32; 2]) -> Self {
        Self { width: Some(width.max(0.0)), height: Some(height.max(0.0)), ..self }
    }

    /// The width that [`Self::wrap`] or [`Self::fit`] has set.
    pub const fn width(&self) -> Option<f32> {
        self.width
    }

    /// Breaks lines that would be wider than `width`, and aligns them within it.
    pub const fn wrap(self, width: f32) -> Self {
        Self { width: Some(width), ..self }
    }

    /// Keeps this many lines, and at least one. If that leaves text out, the last ends in `…`, or
    /// in `...` where the font lacks that.
    pub const fn max_lines(self, count: usize) -> Self {
        Self { max_lines: count, ..self }
    }

    /// Aligns the lines, within the wrapping width or else the widest of them.
    pub const fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Multiplies the distance between lines.
    pub const fn line_spacing(self, factor: f32) -> Self {
        Self { line_spacing: factor, ..self }
    }

    /// Adds pixels after each letter. Optional ligatures then fall apart.
    pub const fn letter_spacing(self, pixels: f32) -> Self {
        Self { letter_spacing: pixels, ..self }
    }

    /// Sets the distance between tab stops, in spaces. The default is 4.
    pub const fn tab_size(self, spaces: f32) -> Self {
        Self { tab_size: spaces, ..self }
    }

    /// Draws a line around the letters of a distance field, up to half of its `distance_range` wide.
    /// Other fonts take their outline and shadow from `atlas.toml`. Drawing one with this, a
    /// [shadow](Self::shadow) or a [glow](Self::glow) prints a warning, or on the web panics in a debug build.
    pub const fn outline(mut self, width: f32, color: Color) -> Self {
        self.effects.outline = (width, color);
        self
    }

    /// Draws a copy behind the letters of a distance field.
    pub const fn shadow(mut self, offset: [f32; 2], color: Color) -> Self {
        self.effects.shadow = (offset, color);
        self
    }

    /// Draws a glow around the letters of a distance field. It fades out `width` beyond the outline,
    /// or where the field ends.
    pub const fn glow(mut self, width: f32, color: Color) -> Self {
        self.effects.glow = (width, color);
        self
    }
}

impl From<Font> for TextStyle {
    #[inline]
    fn from(font: Font) -> Self {
        Self::new(font)
    }
}
