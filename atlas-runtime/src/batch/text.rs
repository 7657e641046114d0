//! Adds text to a batch.

use std::collections::BTreeMap;
use std::ops::Range;

use atlas_format::Layer;

use super::Batch;
use super::glyph::Brush;
use super::letters::Callback;
use crate::font::placed::Placed;
use crate::geometry::transform::Transform;
use crate::text::glyphs::PlacedGlyph;
use crate::text::layout::Layout;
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
        let brush = Brush { face: &layout.face, density: 1.0, style: &layout.style };
        let is_simple = !brush.has_halo() && (transform.tint.a == u8::MAX || !brush.overlaps());
        if is_simple && layout.colors.is_empty() && layout.parts.is_empty() {
            self.block(layout, brush, &transform);
        } else {
            self.letters(layout, self.visible_lines(layout, &transform), &transform, None);
        }
    }

    /// Draws a layout, and lets `effect` move, turn, scale or tint each glyph with a [`Transform`],
    /// or hide it with `None`. The pivot is the middle of the glyph, on its baseline.
    ///
    /// It is called once for a letter with its accents, outline and shadow, once for a ligature or
    /// an inline sprite, and for lines out of view too, since it may bring them in.
    ///
    /// ```
    /// # use atlas_tests::manual::*;
    /// # let (mut batch, seconds) = (Batch::new(), 1.0_f32);
    /// let layout = Layout::new(atlas::font::BODY, "Once upon a time");
    /// let typed = (seconds * 20.0) as usize;
    /// batch.layout_with(&layout, [20.0, 20.0], |glyph| (glyph.index < typed).then(Transform::default));
    /// ```
    pub fn layout_with<Effect: Into<Option<Transform>>>(
        &mut self,
        layout: &Layout,
        transform: impl Into<Transform>,
        mut effect: impl FnMut(&PlacedGlyph) -> Effect,
    ) {
        self.animated(layout, transform.into(), &mut |glyph| effect(glyph).into());
    }

    fn animated(&mut self, layout: &Layout, transform: Transform, effect: Callback<'_>) {
        if layout.is_stale() {
            return self.animated(&layout.recipe()(), transform, effect);
        }
        // The callback borrows from its caller, so the journal keeps its answers.
        let mut answers = BTreeMap::new();
        let mut noted = |glyph: &PlacedGlyph| {
            let answer = effect(glyph);
            if cfg!(feature = "hot-reload") {
                answers.insert(glyph.index, answer);
            }
            answer
        };
        let placed = self.placed(transform, layout.size(), [0.0; 2]);
        self.letters(layout, 0..layout.lines.len(), &placed, Some(&mut noted));
        self.journal.note_call(|| {
            let set_again = layout.recipe();
            move |batch: &mut Self| {
                // The new font may lack a ligature, whose letters then share its answer.
                let mut answer =
                    |glyph: &PlacedGlyph| *answers.range(..=glyph.index).next_back()?.1;
                batch.animated(&set_again(), transform, &mut answer);
            }
        });
    }

    /// Draws text of one font and colour, whose glyphs are pictures that share a transform.
    fn block(&mut self, layout: &Layout, brush: Brush<'_>, transform: &Transform) {
        let (face, scale) = (brush.face, self.screen_scale(transform));
        let lines = &layout.lines[self.visible_lines(layout, transform)];
        let shift = brush.tie_break(false, scale);
        let layers = [Layer::Backing, Layer::Fill];
        for &layer in &layers[usize::from(!face.font.sets.backing)..] {
            let set = face.glyph_set(layer, face.density(scale));
            for line in lines {
                let origin = [line.x + shift, line.top + shift];
                for glyph in &layout.glyphs[line.glyphs.clone()] {
                    set.with_picture(glyph.id, |picture| {
                        self.push(picture, moved(picture, glyph, origin), transform);
                    });
                }
            }
        }
    }

    fn visible_lines(&self, layout: &Layout, transform: &Transform) -> Range<usize> {
        let Some(view) = self.visible_area() else { return 0..layout.lines.len() };
        if view.is_empty() {
            return 0..0;
        }
        let [_, top, _, bottom] = transform.local_bounds(view).sides();
        let reach = layout.face.reach.max(layout.parts.reach);
        let first =
            layout.lines.partition_point(|line| line.top + layout.height_of(line) + reach <= top);
        first..layout.lines.partition_point(|line| line.top - reach <= bottom).max(first)
    }
}

/// The sides of a glyph's quad in a line that starts at `origin`.
#[inline(always)]
fn moved(picture: &Picture, glyph: &Placed, origin: [f32; 2]) -> [f32; 4] {
    let [x, y] = [origin[0] + glyph.x + glyph.offset[0], origin[1] + glyph.offset[1]];
    [picture.sides[0] + x, picture.sides[1] + y, picture.sides[2] + x, picture.sides[3] + y]
}
