//! Draws one layer of one glyph.
//!
//! A text is drawn layer by layer, so that no outline cuts into a neighbour. Faded, a lower layer
//! would show through the letter. The shader leaves that part out of a distance field's [`Halo`].
//! A baked backing gives way to its [cutout](Layer::Cutout), to which the fill is added.

use atlas_format::{Layer, Sampling};

use super::Batch;
use super::blend::Blend;
use crate::font::face::Face;
use crate::geometry::color::Color;
use crate::geometry::quad::{Halo, Quad};
use crate::geometry::transform::Transform;
use crate::text::style::Effects;
use crate::texture::picture::Picture;

/// One layer of a text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Coat {
    Halo(Halo),
    Backing,
    Fill,
}

/// A font, and all that decides how its glyphs look.
#[derive(Clone, Copy)]
pub(super) struct Brush<'a> {
    pub(super) face: &'a Face,
    pub(super) density: f32,
    pub(super) effects: &'a Effects,
}

impl Coat {
    /// From the bottom up.
    pub(super) const ALL: [Self; 5] = [
        Self::Halo(Halo::Shadow),
        Self::Halo(Halo::Glow),
        Self::Halo(Halo::Outline),
        Self::Backing,
        Self::Fill,
    ];
}

impl Brush<'_> {
    #[inline]
    pub(super) fn has(&self, coat: Coat) -> bool {
        match coat {
            Coat::Halo(halo) => self.color(halo).a > 0,
            Coat::Backing => self.face.font.sets.backing,
            Coat::Fill => true,
        }
    }

    /// Whether a glyph is its fill's picture and nothing else.
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        let Effects { outline, shadow, glow } = self.effects;
        (outline.1.a | shadow.1.a | glow.1.a) == 0 && !self.has(Coat::Backing)
    }

    #[inline]
    fn color(&self, halo: Halo) -> Color {
        match halo {
            Halo::Outline => self.effects.outline.1,
            Halo::Shadow => self.effects.shadow.1,
            Halo::Glow => self.effects.glow.1,
        }
    }

    /// The transform of a halo's quad, and how far that is moved. `range` is in texels.
    fn halo(
        &self,
        halo: Halo,
        picture: &Picture,
        range: f32,
        text: &Transform,
    ) -> (Transform, [f32; 2]) {
        let Effects { outline: (width, _), shadow: (offset, _), glow: (glow, _) } = *self.effects;
        let width = if self.has(Coat::Halo(Halo::Outline)) { width.max(0.0) } else { 0.0 };
        let byte = |value: f32| (value * 255.0).round() as u8;
        let (shift, [green, blue]) = match halo {
            Halo::Outline => ([0.0; 2], [0; 2]),
            Halo::Glow => ([0.0; 2], [byte(glow / range), 0]),
            Halo::Shadow => {
                let steps =
                    offset.map(|pixels| (pixels * Quad::SUBTEXELS).round().clamp(-127.0, 127.0));
                let turn = picture.region.orientation;
                let [x, y] = [(steps[0], turn.flip_x), (steps[1], turn.flip_y)].map(
                    |(steps, is_flipped)| (128.0 + if is_flipped { -steps } else { steps }) as u8,
                );
                (steps.map(|steps| steps / Quad::SUBTEXELS), turn.axes([x, y]))
            }
        };
        let (color, flash) = (self.color(halo), text.flash);
        let transform = Transform {
            tint: Color { a: text.tint.a, ..color.lerp(flash, f32::from(flash.a) / 255.0) },
            flash: Color::rgba(byte(0.5 - width / range), green, blue, color.a),
            ..*text
        };
        (transform, shift)
    }
}

impl Batch {
    /// Draws one coat, which the brush must have, of the glyph `id` with its pen at the top of a line
    /// at `pen`. With a `strip`, it draws only what lies between those two upright lines.
    pub(super) fn glyph(
        &mut self,
        brush: Brush<'_>,
        coat: Coat,
        id: u32,
        pen: [f32; 2],
        strip: Option<[f32; 2]>,
        transform: &Transform,
    ) {
        let state = self.runs.state();
        let is_cut_out = brush.has(Coat::Backing)
            && transform.tint.a < u8::MAX
            && state.blend == Blend::Normal
            && state.material.is_none();
        let layer = match coat {
            Coat::Backing if is_cut_out => Layer::Cutout,
            Coat::Backing => Layer::Backing,
            Coat::Halo(_) | Coat::Fill => Layer::Fill,
        };
        brush.face.glyph_set(layer, brush.density).with_picture(id, |picture| match coat {
            Coat::Halo(halo) => {
                let Sampling::DistanceField { range } = picture.region.sampling else { return };
                let (transform, [x, y]) =
                    brush.halo(halo, picture, f32::from(range) / 4.0, transform);
                let mut picture = picture.clone();
                picture.look.mode = picture.look.mode.with_halo(halo);
                let strip = strip.map(|lines| lines.map(|line| line + x));
                self.at_pen(&picture, [pen[0] + x, pen[1] + y], strip, &transform);
            }
            Coat::Fill if is_cut_out => {
                // The cutout has the colour of a flash already, so the fill only makes way for it.
                let flash = Color::rgba(0, 0, 0, transform.flash.a);
                self.at_pen(picture, pen, strip, &Transform { flash, ..transform.additive() });
            }
            Coat::Backing | Coat::Fill => self.at_pen(picture, pen, strip, transform),
        });
    }

    pub(super) fn at_pen(
        &mut self,
        picture: &Picture,
        [x, y]: [f32; 2],
        strip: Option<[f32; 2]>,
        transform: &Transform,
    ) {
        let [left, top, right, bottom] = picture.sides;
        let sides = [left + x, top + y, right + x, bottom + y];
        match strip {
            Some(lines) => self.strip(picture, sides, lines, transform),
            None => self.push(picture, sides, transform),
        }
    }
}
