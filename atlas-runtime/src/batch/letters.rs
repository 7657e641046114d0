//! Draws text whose letters differ: in font, size or colour, or by a callback.
//!
//! Each glyph is given a pose of its own, once. `fading` then decides what is drawn as one picture.

use std::cell::Cell;
use std::ops::Range;

use atlas_format::Layer;

use super::Batch;
use super::text_layers::TextLayer;
use crate::font::face::Face;
use crate::font::placed::Placed;
use crate::geometry::color::Color;
use crate::geometry::pose::Pose;
use crate::geometry::quad::{Shading, on_grid};
use crate::geometry::transform::Transform;
use crate::hint::out_of_line;
use crate::text::glyphs::PlacedGlyph;
use crate::text::layout::{Layout, Line};
use crate::text::parts::Part;
use crate::texture::picture::Picture;
use crate::texture::piece::Span;

/// What to do with a glyph, unless it is hidden.
pub(super) type Callback<'a> = &'a mut dyn FnMut(&PlacedGlyph) -> Option<Transform>;

/// A glyph or an inline sprite, or an upright strip of a ligature that has several colours.
#[derive(Clone, Copy)]
pub(super) struct Posed {
    /// Its origin is the pivot of the picture, and its pixels are those of the font.
    pub(super) pose: Pose,
    pub(super) glyph: u32,
    /// The sides of the strip, from that origin.
    pub(super) strip: Option<[f32; 2]>,
}

/// A grapheme, a ligature or an inline sprite.
struct Letter {
    glyphs: Range<usize>,
    bytes: Range<usize>,
    /// Its middle on its baseline, measured as its glyphs are.
    pivot: [f32; 2],
    /// The scale of its span.
    scale: f32,
    /// From the pixels of its font, about the pivot, to the world.
    pose: Pose,
}

impl Batch {
    pub(super) fn letters(
        &mut self,
        layout: &Layout,
        lines: &[Line],
        pose: &Pose,
        mut callback: Option<Callback<'_>>,
    ) {
        thread_local!(static SPARE: Cell<Vec<Posed>> = const { Cell::new(Vec::new()) });
        let (mut posed, mut describe, mut colors) =
            (SPARE.take(), layout.describer(), Colors::default());
        for line in lines {
            let origin = [line.x, layout.baseline_of(line)];
            for (glyphs, bytes) in divide(layout, line) {
                let (first, last) = (&layout.glyphs[glyphs.start], &layout.glyphs[glyphs.end - 1]);
                // A mark may lie in the next span, and still goes with its base.
                let base = if first.is_right_to_left() { last } else { first };
                let (scale, rise) =
                    layout.parts.of(base).map_or((1.0, 0.0), |it| (it.scale, it.rise));
                let pivot = [(first.x + last.x + last.advance) / 2.0, -rise];
                let place = [origin[0] + pivot[0], origin[1] + pivot[1]];
                let pose = match &mut callback {
                    None => Transform::at(place).scale(scale).pose().within(pose),
                    Some(callback) => {
                        let cluster = [bytes.start as u32, bytes.end as u32];
                        let Some(effect) = callback(&describe(line, &Placed { cluster, ..*first }))
                        else {
                            continue;
                        };
                        let position = effect.position.map(|along| along / layout.scale);
                        let effect = Transform { position, residual: None, ..effect };
                        effect.scale(scale).translate(place).pose().within(pose)
                    }
                };
                Letter { glyphs, bytes, pivot, scale, pose }.add(layout, &mut colors, &mut posed);
            }
        }
        self.posed_letters(layout, &posed);
        posed.clear();
        SPARE.set(posed);
    }

    #[inline(always)]
    pub(super) fn glyph(&mut self, layout: &Layout, layer: TextLayer, posed: Posed) {
        let glyph = &layout.glyphs[posed.glyph as usize];
        let face = match layout.parts.of(glyph) {
            Some(Part { sprite: Some(_), .. }) if layer != TextLayer::Fill => return,
            Some(Part { sprite: Some((sprite, _)), .. }) => {
                return sprite.with_picture(|it| self.whole(it, it.piece.shading, posed.pose));
            }
            part => part.map_or(&layout.face, |part| &part.face),
        };
        if layer.is_in(&layout.style, face) {
            let (pose, params) = layer.look(&layout.style, face, &posed.pose, &self.scope.parent);
            face.glyph_set(layer.set(), self.density(face, &pose)).with_picture(
                glyph.id,
                #[inline(always)]
                move |picture| {
                    let shading = TextLayer::shading(picture, params);
                    match posed.strip {
                        None => self.whole(picture, shading, pose),
                        Some(strip) => {
                            out_of_line(move || self.strip(picture, shading, strip, &pose))
                        }
                    }
                },
            );
        }
    }

    /// Adds the part of a picture that lies between two upright lines.
    fn strip(&mut self, picture: &Picture, shading: Shading, lines: [f32; 2], pose: &Pose) {
        let (area, sides, texel) = (picture.piece.area, picture.sides, picture.texel_size);
        let [left, right] = area.along(0);
        let source =
            lines.map(|x| on_grid(left + (x - sides.start[0]) / texel).max(left).min(right));
        let across = Span { source, target: source.map(|x| sides.start[0] + (x - left) * texel) };
        let down = Span { source: area.along(1), target: sides.along(1) };
        self.part(picture, Some(shading), [across, down], pose);
    }

    /// The density of the glyphs to draw under `pose`.
    #[inline(always)]
    pub(super) fn density(&self, face: &Face, pose: &Pose) -> f32 {
        face.density(|| {
            let [across, down] = (self.camera.matrix() * pose.matrix).lengths();
            across.max(down)
        })
    }
}

impl Letter {
    /// Adds its glyphs, cut into upright strips where its colour changes.
    #[inline(always)]
    fn add(self, layout: &Layout, colors: &mut Colors, posed: &mut Vec<Posed>) {
        let color = colors.at(layout, self.bytes.start);
        if self.bytes.end <= colors.bytes.end {
            self.add_strip(layout, color, None, posed);
        } else {
            out_of_line(move || self.add_strips(layout, posed));
        }
    }

    /// A length of the layout, in the pixels of its font.
    #[inline(always)]
    fn unscaled(&self, length: f32) -> f32 {
        if self.scale == 1.0 { length } else { length / self.scale }
    }

    fn add_strips(&self, layout: &Layout, posed: &mut Vec<Posed>) {
        let (glyphs, bytes) = (&layout.glyphs[self.glyphs.clone()], &self.bytes);
        let outside = if glyphs[0].is_right_to_left() { f32::INFINITY } else { f32::NEG_INFINITY };
        let stops = layout.clusters(glyphs).flat_map(|cluster| cluster.stops());
        let inner = stops.filter(|(stop, _)| bytes.start < *stop && *stop < bytes.end);
        let (mut start, mut from) = (bytes.start, outside);
        for (stop, to) in inner.chain([(bytes.end, -outside)]) {
            if stop == bytes.end || layout.color_at(stop) != layout.color_at(start) {
                let strip =
                    (from.is_finite() || to.is_finite()).then(|| [from.min(to), from.max(to)]);
                self.add_strip(layout, layout.color_at(start), strip, posed);
                (start, from) = (stop, to);
            }
        }
    }

    #[inline(always)]
    fn add_strip(
        &self,
        layout: &Layout,
        color: Option<Color>,
        strip: Option<[f32; 2]>,
        posed: &mut Vec<Posed>,
    ) {
        let is_sprite = layout.glyphs[self.glyphs.start].id == Placed::SPRITE;
        let usual = if is_sprite { Color::WHITE } else { layout.style.color };
        let tint = self.pose.tint.tinted(color.unwrap_or(usual));
        for index in self.glyphs.clone().filter(|_| tint.a > 0) {
            let glyph = &layout.glyphs[index];
            let pen = [glyph.x + glyph.offset[0], glyph.offset[1]];
            // From the pen on the baseline to the pivot of the picture.
            let [x, y] = match layout.parts.of(glyph) {
                Some(Part { sprite: Some((sprite, [_, height])), .. }) => {
                    let [x, y] = sprite.with_picture(Picture::pivot);
                    [x, y - height]
                }
                part => [0.0, -part.map_or(&layout.face, |part| &part.face).font.base],
            };
            let shift = [
                self.pose.shift[0] + (self.unscaled(pen[0] - self.pivot[0]) + x),
                self.pose.shift[1] + (self.unscaled(pen[1] - self.pivot[1]) + y),
            ];
            let strip = strip.map(|lines| lines.map(|line| self.unscaled(line - pen[0])));
            posed.push(Posed {
                pose: Pose { shift, tint, ..self.pose },
                glyph: index as u32,
                strip,
            });
        }
    }
}

/// The colour that was last asked for, and the bytes that have it.
#[derive(Default)]
struct Colors {
    bytes: Range<usize>,
    color: Option<Color>,
}

impl Colors {
    #[inline(always)]
    fn at(&mut self, layout: &Layout, offset: usize) -> Option<Color> {
        if !self.bytes.contains(&offset) {
            (self.bytes, self.color) = layout.colored_stretch(offset);
        }
        self.color
    }
}

/// The glyphs and the bytes of each letter of a line.
#[inline(always)]
fn divide(layout: &Layout, line: &Line) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
    let (mut first, mut end, mut start) = (line.glyphs.start, line.glyphs.start, usize::MAX);
    let may_have_spacers = layout.face.font.shaping.is_some() || !layout.parts.is_empty();
    layout.clusters(&layout.glyphs[line.glyphs.clone()]).filter_map(move |cluster| {
        end += cluster.glyphs.len();
        start = start.min(cluster.bytes().start);
        if may_have_spacers && cluster.glyphs.iter().all(|glyph| is_spacer(layout, glyph)) {
            return None;
        }
        let letter = (first..end, start..cluster.bytes().end);
        (first, start) = (end, usize::MAX);
        Some(letter)
    })
}

/// Fira Code and its kind set a ligature as blank spacers and one glyph that reaches back.
fn is_spacer(layout: &Layout, glyph: &Placed) -> bool {
    let face = layout.face_of(glyph);
    let is_visible = layout.text[glyph.bytes()].starts_with(|first: char| first.is_ascii_graphic());
    if face.font.shaping.is_none() || glyph.is_right_to_left() || !is_visible {
        return false;
    }
    let mut has_ink = false;
    face.glyph_set(Layer::Fill, 1.0).with_picture(glyph.id, |_| has_ink = true);
    !has_ink
}
