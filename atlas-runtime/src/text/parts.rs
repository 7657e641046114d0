//! The stretches of rich text that are set in one go.
//!
//! Spans that differ only in colour or flags are one part, so kerning and ligatures cross them.
//! Text with no parts is set whole, in the font of its style.

use std::ops::Range;
use std::sync::Arc;

use super::span::{Icon, RichText, Span};
use crate::atlas::font::Font;
use crate::font::directions::Directions;
use crate::font::face::Face;
use crate::font::placed::{Paragraph, Placed};
use crate::image::source::Source;
use crate::texture::picture::Picture;

/// Text of one font, scale and baseline, or one sprite.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    bytes: Range<usize>,
    font: Font,
    /// The font as it was when the text was set.
    pub(crate) face: Arc<Face>,
    pub(crate) scale: f32,
    pub(crate) rise: f32,
    /// With the size that it had then.
    pub(crate) sprite: Option<(Source, [f32; 2])>,
}

impl Part {
    /// How far it reaches above and below the line's baseline.
    fn extent(&self) -> [f32; 2] {
        let font = &self.face.font;
        let [above, below] = match self.sprite {
            Some((_, [_, height])) => [height, 0.0],
            None => [font.base, font.line_height - font.base],
        };
        [above * self.scale + self.rise, below * self.scale - self.rise]
    }

    /// Adds the glyphs of what it has of a paragraph.
    fn set(&self, text: &str, directions: &Directions, spacing: f32, glyphs: &mut Vec<Placed>) {
        let paragraph = &directions.bytes;
        let bytes = self.bytes.start.max(paragraph.start)..self.bytes.end.min(paragraph.end);
        let spacing = if self.scale > Span::LEAST_SCALE { spacing / self.scale } else { 0.0 };
        let first = glyphs.len();
        match self.sprite {
            Some((_, [width, _])) => glyphs.push(Placed {
                id: Placed::SPRITE,
                cluster: [bytes.start as u32, bytes.end as u32],
                x: 0.0,
                advance: width + spacing,
                offset: [0.0; 2],
                level: directions.level_at(bytes.start),
            }),
            None => self.face.set_part(text, directions, bytes, spacing, glyphs),
        }
        for glyph in &mut glyphs[first..] {
            glyph.advance *= self.scale;
            glyph.offset = [glyph.offset[0] * self.scale, glyph.offset[1] * self.scale - self.rise];
        }
    }
}

/// In order, and together covering the text, unless there are none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Parts {
    parts: Vec<Part>,
    /// Whether any font is shaped, which makes the text bidirectional.
    is_shaped: bool,
    /// How far ink may lie outside its line.
    pub(crate) reach: f32,
    pub(crate) largest_scale: f32,
}

impl Parts {
    pub(crate) fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.parts.clear();
        (self.reach, self.largest_scale) = (0.0, 0.0);
    }

    /// Takes the parts of a text whose own font is `base`. Sprites and rises make up for its `enlargement`.
    pub(super) fn fill(
        &mut self,
        RichText { spans, images, .. }: &RichText,
        base: Font,
        enlargement: f32,
    ) {
        let setting = |span: &Span| (span.font.unwrap_or(base), span.scale, span.rise);
        let are_alike =
            |a: &Span, b: &Span| setting(a) == setting(b) && a.icon.or(b.icon).is_none();
        if spans.iter().all(|(_, span)| are_alike(span, &Span::PLAIN)) {
            return;
        }
        self.is_shaped = base.face().font.shaping.is_some();
        for alike in spans.chunk_by(|(_, first), (_, second)| are_alike(first, second)) {
            let (bytes, span) = (alike[0].0.start..alike[alike.len() - 1].0.end, &alike[0].1);
            let (font, scale, rise) = setting(span);
            let (scale, rise) =
                (if span.icon.is_some() { scale / enlargement } else { scale }, rise / enlargement);
            let face = Arc::clone(&font.face());
            self.is_shaped |= face.font.shaping.is_some();
            self.reach = self.reach.max(face.reach * scale);
            self.largest_scale = self.largest_scale.max(scale);
            let sprite = span.icon.map(|icon| {
                let source: Source = match icon {
                    Icon::Sprite(sprite) => sprite.into(),
                    Icon::Image(index) => (&images[index]).into(),
                };
                let size = source.with_picture(Picture::size);
                (source, size)
            });
            self.parts.push(Part { bytes, font, face, scale, rise, sprite });
        }
    }

    pub(crate) fn faces(&self) -> impl Iterator<Item = &Face> + Clone {
        self.parts.iter().map(|part| &*part.face)
    }

    /// The part that set a glyph, unless the text's own font did.
    #[inline(always)]
    pub(crate) fn of(&self, glyph: &Placed) -> Option<&Part> {
        if self.is_empty() { None } else { self.within(glyph.bytes()).first() }
    }

    fn within(&self, bytes: Range<usize>) -> &[Part] {
        if bytes.is_empty() {
            return &[];
        }
        let first = self.parts.partition_point(|part| part.bytes.end <= bytes.start);
        &self.parts[first..self.parts.partition_point(|part| part.bytes.start < bytes.end)]
    }

    /// As [`Face::set`], with each part in its own font.
    pub(super) fn set(
        &self,
        text: &str,
        start: usize,
        letter_spacing: f32,
        glyphs: &mut Vec<Placed>,
    ) -> Paragraph {
        let directions = if self.is_shaped {
            Directions::resolve(text, start)
        } else {
            Directions::left_to_right(text, start)
        };
        for part in self.within(directions.bytes.clone()) {
            part.set(text, &directions, letter_spacing, glyphs);
        }
        directions.paragraph()
    }

    /// The room that the line of `bytes` needs above and below a line of `base`. It is whole
    /// pixels, so that all lines are equally sharp.
    pub(super) fn extra_room(&self, bytes: Range<usize>, base: &Face) -> [f32; 2] {
        let usual = [base.font.base, base.font.line_height - base.font.base];
        self.within(bytes).iter().map(Part::extent).fold([0.0; 2], |room: [f32; 2], extent| {
            [0, 1].map(|side| room[side].max((extent[side] - usual[side]).ceil()))
        })
    }

    /// Whether a reload has replaced a font, or resized a sprite.
    pub(super) fn are_stale(&self) -> bool {
        self.parts.iter().any(|part| {
            !Arc::ptr_eq(&part.face, &part.font.face())
                || part
                    .sprite
                    .as_ref()
                    .is_some_and(|(it, size)| it.with_picture(Picture::size) != *size)
        })
    }
}
