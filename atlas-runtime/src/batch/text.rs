//! Adds text to a batch.

use std::ops::Range;

use atlas_format::Layer;

use super::Batch;
use super::glyph::{Brush, Coat};
use crate::font::placed::Placed;
use crate::geometry::rect::Rect;
use crate::geometry::transform::Transform;
use crate::text::layout::{Layout, Line};
use crate::text::style::TextStyle;
use crate::texture::picture::Picture;

impl Batch {
    /// Draws text with the top-left corner of its block at a point, or under a [`Transform`].
    /// `style` is a [`Font`](crate::Font) or a [`TextStyle`].
    #[inline]
    pub fn text(
        &mut self,
        style: impl Into<TextStyle>,
        text: &str,
        transform: impl Into<Transform>,
    ) {
        Layout::with(style.into(), text, |layout| self.layout(layout, transform));
    }

    /// Draws text that has been set already. Lines outside the clip rectangle, and outside the
    /// screen if the [camera](crate::Camera::screen_size) knows its size, cost nothing.
    #[inline]
    pub fn layout(&mut self, layout: &Layout, transform: impl Into<Transform>) {
        let transform = transform.into();
        if layout.is_stale() {
            return self.layout(&layout.recipe()(), transform);
        }
        self.journal.note_call(|| {
            let set_again = layout.recipe();
            move |batch: &mut Self| batch.layout(&set_again(), transform)
        });
        let transform = self.placed(transform, layout.size(), [0.0; 2]);
        self.block(layout, &transform);
    }

    fn block(&mut self, layout: &Layout, transform: &Transform) {
        let face = &layout.face;
        let density = face.density(
            self.camera().scale() * transform.scale[0].abs().max(transform.scale[1].abs()),
        );
        let (lines, pitch) = (self.visible_lines(layout, transform), layout.line_pitch());
        let brush = Brush { face, density, effects: &layout.style.effects };
        let lines = lines.clone().zip(&layout.lines[lines]);
        if brush.is_plain() && layout.colors.is_empty() {
            let set = face.glyph_set(Layer::Fill, density);
            for (index, line) in lines {
                let origin = [line.x, index as f32 * pitch];
                for glyph in &layout.glyphs[line.glyphs.clone()] {
                    set.with_picture(glyph.id, |picture| {
                        self.push(picture, moved(picture, glyph, origin), transform);
                    });
                }
            }
            return;
        }
        for coat in Coat::ALL.into_iter().filter(|&coat| brush.has(coat)) {
            for (index, line) in lines.clone() {
                let origin = [line.x, index as f32 * pitch];
                if layout.colors.is_empty() {
                    for glyph in &layout.glyphs[line.glyphs.clone()] {
                        self.glyph(brush, coat, glyph.id, pen(glyph, origin), None, transform);
                    }
                } else {
                    self.colored_line(layout, line, (brush, coat), origin, transform);
                }
            }
        }
    }

    fn visible_lines(&self, layout: &Layout, transform: &Transform) -> Range<usize> {
        let Some(view) = self.visible_area() else { return 0..layout.lines.len() };
        if view.is_empty() {
            return 0..0;
        }
        let [_, top, _, bottom] =
            Rect::around(view.corners().map(|corner| transform.to_local(corner))).sides();
        let reach = layout.face.reach;
        let line_at = |y: f32| ((y / layout.line_pitch()) as usize).min(layout.lines.len());
        line_at(top - reach)
            ..line_at(bottom + reach + layout.line_pitch()).max(line_at(top - reach))
    }

    fn colored_line(
        &mut self,
        layout: &Layout,
        line: &Line,
        (brush, coat): (Brush<'_>, Coat),
        origin: [f32; 2],
        transform: &Transform,
    ) {
        let glyphs = &layout.glyphs[line.glyphs.clone()];
        let set = brush.face.glyph_set(Layer::Fill, brush.density);
        let (mut first, mut end) = (0, 0);
        for cluster in layout.clusters(glyphs) {
            end += cluster.glyphs.len();
            // Fira Code and its kind set a ligature as blank spacers and one glyph that reaches back.
            let is_spacer = |glyph: &Placed| {
                let mut has_ink = false;
                set.with_picture(glyph.id, |_| has_ink = true);
                !has_ink
                    && !glyph.is_right_to_left()
                    && layout.text[glyph.bytes()]
                        .starts_with(|first: char| first.is_ascii_graphic())
            };
            if !cluster.glyphs.iter().all(is_spacer) {
                self.strips(layout, &glyphs[first..end], (brush, coat), origin, transform);
                first = end;
            }
        }
    }

    /// Draws the glyphs of one letter or ligature, cut into upright strips where its colour changes.
    fn strips(
        &mut self,
        layout: &Layout,
        glyphs: &[Placed],
        (brush, coat): (Brush<'_>, Coat),
        origin: [f32; 2],
        transform: &Transform,
    ) {
        let bytes = glyphs[0].bytes().start..glyphs[glyphs.len() - 1].bytes().end;
        let stops = layout.clusters(glyphs).flat_map(|cluster| cluster.stops());
        let inner = stops.filter(|(stop, _)| bytes.start < *stop && *stop < bytes.end);
        let outside = if glyphs[0].is_right_to_left() { f32::INFINITY } else { f32::NEG_INFINITY };
        let (mut start, mut from) = (bytes.start, outside);
        for (stop, to) in inner.chain([(bytes.end, -outside)]) {
            if stop == bytes.end || layout.color_at(stop) != layout.color_at(start) {
                let strip = [origin[0] + from.min(to), origin[0] + from.max(to)];
                let tinted = transform.tint(layout.color_at(start));
                for glyph in glyphs {
                    self.glyph(brush, coat, glyph.id, pen(glyph, origin), Some(strip), &tinted);
                }
                (start, from) = (stop, to);
            }
        }
    }
}

/// The sides of a glyph's quad in a line that starts at `origin`.
#[inline(always)]
fn moved(picture: &Picture, glyph: &Placed, origin: [f32; 2]) -> [f32; 4] {
    let [x, y] = pen(glyph, origin);
    [picture.sides[0] + x, picture.sides[1] + y, picture.sides[2] + x, picture.sides[3] + y]
}

#[inline(always)]
fn pen(glyph: &Placed, origin: [f32; 2]) -> [f32; 2] {
    [origin[0] + glyph.x + glyph.offset[0], origin[1] + glyph.offset[1]]
}
