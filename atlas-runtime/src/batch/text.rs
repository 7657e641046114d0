//! Adds text to a batch.

use std::collections::BTreeMap;

use super::Batch;
use super::letters::Callback;
use super::text_layers::{Overlap, TextLayer, check_effects};
use crate::font::placed::Placed;
use crate::geometry::pose::Pose;
use crate::geometry::transform::Transform;
use crate::text::glyphs::PlacedGlyph;
use crate::text::layout::{Layout, Line};
use crate::text::style::TextStyle;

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
        let pose = self.text_pose(layout, transform);
        let lines = self.visible_lines(layout, &pose);
        if layout.colors.is_empty() && layout.parts.is_empty() {
            self.block(layout, lines, &Pose { tint: pose.tint.tinted(layout.style.color), ..pose });
        } else {
            self.letters(layout, lines, &pose, None);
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
        let pose = self.text_pose(layout, transform);
        self.letters(layout, &layout.lines, &pose, Some(&mut noted));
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

    /// From the pixels of a layout's font to the world.
    #[inline(always)]
    fn text_pose(&self, layout: &Layout, transform: Transform) -> Pose {
        if layout.style.effects.has_any() {
            check_effects(layout);
        }
        let pose = self.pose(transform, layout.size(), [0.0; 2]);
        if layout.scale == 1.0 {
            pose
        } else {
            Transform::default().scale(layout.scale).pose().within(&pose)
        }
    }

    /// Draws text of one font and colour, whose glyphs share a pose.
    fn block(&mut self, layout: &Layout, lines: &[Line], pose: &Pose) {
        let face = &*layout.face;
        let density = self.density(face, pose);
        let layers = || TextLayer::all(&layout.style, [face]);
        let overlap = || {
            let (set, mut overlap) =
                (face.glyph_set(TextLayer::Fill.set(), density), Overlap::new());
            layers().count() > 1
                || glyphs(layout, lines).any(|(glyph, pen)| {
                    set.with_picture(glyph.id, |picture| overlap.add(picture.sides.translate(pen)));
                    overlap.is_found()
                })
        };
        self.as_one(pose, overlap, |batch, pose| {
            for layer in layers() {
                let set = face.glyph_set(layer.set(), density);
                let (pose, params) = layer.look(&layout.style, face, pose, &batch.scope.parent);
                for line in lines {
                    let origin = [pose.shift[0] + line.x, pose.shift[1] + line.top];
                    for glyph in &layout.glyphs[line.glyphs.clone()] {
                        let shift = pen(glyph, origin);
                        let batch = &mut *batch;
                        set.with_picture(glyph.id, move |picture| {
                            let shading = TextLayer::shading(picture, params);
                            batch.whole(picture, shading, Pose { shift, ..pose });
                        });
                    }
                }
            }
        });
    }

    #[inline]
    fn visible_lines<'a>(&self, layout: &'a Layout, pose: &Pose) -> &'a [Line] {
        let Some(view) = self.visible_area() else { return &layout.lines };
        if view.is_empty() {
            return &[];
        }
        let [top, bottom] = pose.local_bounds(view).along(1);
        let shadow = layout.style.effects.shadow.0[1].abs() * layout.parts.largest_scale.max(1.0);
        let reach = layout.face.reach.max(layout.parts.reach) + shadow;
        let first =
            layout.lines.partition_point(|line| line.top + layout.height_of(line) + reach <= top);
        &layout.lines
            [first..layout.lines.partition_point(|line| line.top - reach <= bottom).max(first)]
    }
}

/// Each glyph of some lines, with its pen.
fn glyphs<'a>(
    layout: &'a Layout,
    lines: &'a [Line],
) -> impl Iterator<Item = (&'a Placed, [f32; 2])> {
    lines.iter().flat_map(|line| {
        layout.glyphs[line.glyphs.clone()]
            .iter()
            .map(|glyph| (glyph, pen(glyph, [line.x, line.top])))
    })
}

/// Where a glyph's picture has its pivot, in a line that starts at `origin`.
#[inline(always)]
fn pen(glyph: &Placed, origin: [f32; 2]) -> [f32; 2] {
    [origin[0] + glyph.x + glyph.offset[0], origin[1] + glyph.offset[1]]
}
