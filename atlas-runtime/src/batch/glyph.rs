//! Draws one layer of one glyph.
//!
//! A text is drawn layer by layer, so that no outline cuts into a neighbour. Faded, a lower layer
//! would show through the letter. The shader leaves that part out of a distance field's [`Halo`].
//! A baked backing gives way to its [cutout](Layer::Cutout), to which the fill is added.
//! `neighbors` does the same for the letters on either side.

use atlas_format::{Layer, Sampling};

use super::Batch;
use super::neighbors::Stamp;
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

/// A glyph's id, and where its pen stands at the top of a line.
pub(super) type Pen = (u32, [f32; 2]);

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

    /// Whether neighbouring letters overlap by enough to show when they fade.
    #[inline]
    pub(super) fn overlaps(&self) -> bool {
        !self.is_plain() || self.face.is_joined
    }

    fn outline_width(&self) -> f32 {
        if self.has(Coat::Halo(Halo::Outline)) { self.effects.outline.0.max(0.0) } else { 0.0 }
    }

    /// A copy, because the cache of run-time glyphs lends only one at a time.
    fn picture(&self, layer: Layer, id: u32) -> Option<Picture> {
        let mut found = None;
        let set = self.face.glyph_set(layer, self.density);
        set.with_picture(id, |picture| found = Some(picture.clone()));
        found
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
        let Effects { shadow: (offset, _), glow: (glow, _), .. } = *self.effects;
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
            flash: Color::rgba(byte(0.5 - self.outline_width() / range), green, blue, color.a),
            ..*text
        };
        (transform, shift)
    }
}

impl Batch {
    /// Draws one coat, which the brush must have, of a glyph. With a `strip`, it draws only what
    /// lies between those two upright lines. `beside` are the glyphs before and after it that fade
    /// with it.
    pub(super) fn glyph(
        &mut self,
        brush: Brush<'_>,
        coat: Coat,
        (id, pen): Pen,
        beside: [Option<Pen>; 2],
        strip: Option<[f32; 2]>,
        transform: &Transform,
    ) {
        let is_faded = transform.tint.a < u8::MAX && self.runs.state().is_source_over();
        let is_cut_out = is_faded && brush.has(Coat::Backing);
        let layer = match coat {
            Coat::Backing if is_cut_out => Layer::Cutout,
            Coat::Backing => Layer::Backing,
            Coat::Halo(_) | Coat::Fill => Layer::Fill,
        };
        let [earlier, later] =
            beside.map(|glyph| glyph.filter(|_| is_faded && !transform.additive));
        // Of an earlier glyph, only the coats above this one are still to come.
        let earlier = earlier.filter(|_| coat != Coat::Fill);
        let others = [(earlier, Layer::Fill), (later, layer)].map(|(glyph, layer)| {
            glyph.and_then(|(id, pen)| Some((brush.picture(layer, id)?, pen)))
        });
        let is_under_outline = matches!(coat, Coat::Halo(Halo::Shadow | Halo::Glow));
        let cut = others[0].as_ref().map_or(0.0, |(picture, [x, _])| {
            x + picture.ink_sides()[2] + if is_under_outline { brush.outline_width() } else { 0.0 }
        });
        let mut draw = |picture: &Picture, [x, y]: [f32; 2], transform: &Transform| {
            let stamp = |picture, pen: [f32; 2]| Stamp { picture, pen: [pen[0] + x, pen[1] + y] };
            let others = others.each_ref().map(|it| it.as_ref().map(|(it, pen)| stamp(it, *pen)));
            let strip = strip.map(|lines| lines.map(|line| line + x));
            self.stamp_between(stamp(picture, pen), (others, cut), strip, transform);
        };
        brush.face.glyph_set(layer, brush.density).with_picture(id, |picture| match coat {
            Coat::Halo(halo) => {
                let Sampling::DistanceField { range } = picture.region.sampling else { return };
                let (transform, shift) =
                    brush.halo(halo, picture, f32::from(range) / 4.0, transform);
                let mut picture = picture.clone();
                picture.look.mode = picture.look.mode.with_halo(halo);
                draw(&picture, shift, &transform);
            }
            Coat::Fill if is_cut_out => {
                // The cutout has the colour of a flash already, so the fill only makes way for it.
                let flash = Color::rgba(0, 0, 0, transform.flash.a);
                draw(picture, [0.0; 2], &Transform { flash, ..transform.additive() });
            }
            Coat::Backing | Coat::Fill => draw(picture, [0.0; 2], transform),
        });
    }
}
