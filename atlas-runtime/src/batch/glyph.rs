//! Draws one layer of one glyph.
//!
//! A text is drawn layer by layer, so that no outline cuts into a neighbour. Faded, a lower layer
//! would show through the letter. The shader leaves that part out of a distance field's [`Halo`].
//! A baked backing gives way to its [cutout](Layer::Cutout), to which the fill is added.
//! `neighbors` does the same for the letters on either side.

use std::borrow::Cow;

use atlas_format::{Layer, Sampling};

use super::Batch;
use super::neighbors::Stamp;
use crate::font::face::Face;
use crate::geometry::color::Color;
use crate::geometry::quad::{Halo, Quad};
use crate::geometry::transform::Transform;
use crate::text::style::{Effects, TextStyle};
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
    pub(super) style: &'a TextStyle,
}

/// A glyph of a brush's font, whose pen stands at the top of a line.
#[derive(Clone, Copy)]
pub(super) struct Glyph<'a> {
    pub(super) brush: Brush<'a>,
    pub(super) id: u32,
    pub(super) pen: [f32; 2],
    pub(super) transform: Transform,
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

    #[inline]
    pub(super) fn has_halo(&self) -> bool {
        let Effects { outline, shadow, glow } = self.style.effects;
        (outline.1.a | shadow.1.a | glow.1.a) != 0
    }

    /// Whether neighbouring letters overlap by enough to show when they fade.
    #[inline]
    pub(super) fn overlaps(&self) -> bool {
        let is_tight = self.face.is_joined || self.style.letter_spacing < 0.0;
        is_tight || self.has(Coat::Backing) || self.has_halo()
    }

    /// How far unfiltered pictures that must fit together move right and down, if a pixel of theirs
    /// spans `scale` of the screen's. At a half pixel or a scale of 1.5, samples would lie exactly
    /// between two texels, and each picture would pick its own.
    #[inline]
    pub(super) fn tie_break(&self, is_faded: bool, scale: f32) -> f32 {
        /// It survives rounding to a sixteenth, as some GPUs do, and in a kept batch stays under half
        /// a pixel up to a zoom of 13.
        const SCREEN_PIXELS: f32 = 0.036;
        let is_unfiltered =
            |it: &Picture| it.region.sampling == Sampling::Nearest && !it.region.smooth;
        let must_fit = self.has(Coat::Backing) || (is_faded && self.overlaps());
        if must_fit && self.face.pictures.first().is_some_and(is_unfiltered) {
            SCREEN_PIXELS / scale.max(1.0)
        } else {
            0.0
        }
    }

    fn outline_width(&self) -> f32 {
        if self.has(Coat::Halo(Halo::Outline)) {
            self.style.effects.outline.0.max(0.0)
        } else {
            0.0
        }
    }

    #[inline]
    fn color(&self, halo: Halo) -> Color {
        match halo {
            Halo::Outline => self.style.effects.outline.1,
            Halo::Shadow => self.style.effects.shadow.1,
            Halo::Glow => self.style.effects.glow.1,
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
        let Effects { shadow: (offset, _), glow: (glow, _), .. } = self.style.effects;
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

impl Glyph<'_> {
    /// Lends one of its coats to `draw`, unless that shows nothing.
    fn with_stamp(&self, coat: Coat, is_faded: bool, scale: f32, draw: impl FnOnce(Stamp<'_>)) {
        let Self { brush, id, pen: [x, y], mut transform } = *self;
        let is_cut_out = is_faded && brush.has(Coat::Backing);
        let layer = match coat {
            Coat::Backing if is_cut_out => Layer::Cutout,
            Coat::Backing => Layer::Backing,
            Coat::Halo(_) | Coat::Fill => Layer::Fill,
        };
        if coat == Coat::Fill && is_cut_out {
            // The cutout has the colour of a flash already, so the fill only makes way for it.
            let flash = Color::rgba(0, 0, 0, transform.flash.a);
            transform = Transform { flash, ..transform.additive() };
        }
        brush.face.glyph_set(layer, brush.density).with_picture(id, |picture| {
            let mut picture = Cow::Borrowed(picture);
            let mut shift = [brush.tie_break(is_faded, scale); 2];
            if let Coat::Halo(halo) = coat {
                let Sampling::DistanceField { range } = picture.region.sampling else { return };
                (transform, shift) = brush.halo(halo, &picture, f32::from(range) / 4.0, &transform);
                picture.to_mut().look.mode = picture.look.mode.with_halo(halo);
            }
            draw(Stamp { picture, pen: [x + shift[0], y + shift[1]], transform });
        });
    }

    /// A copy of a faded coat, because the cache of run-time glyphs lends only one at a time.
    fn faded_stamp(&self, coat: Coat, scale: f32) -> Option<Stamp<'static>> {
        let mut copy = None;
        self.with_stamp(coat, true, scale, |Stamp { picture, pen, transform }| {
            copy = Some(Stamp { picture: Cow::Owned(picture.into_owned()), pen, transform });
        });
        copy
    }
}

impl Batch {
    /// Draws one coat, which the brush must have, of a glyph. With a `strip`, it draws only what
    /// lies between those two upright lines. Beside it are the glyphs that fade with it.
    pub(super) fn glyph(
        &mut self,
        glyph: &Glyph<'_>,
        coat: Coat,
        [earlier, later]: [Option<&Glyph<'_>>; 2],
        strip: Option<[f32; 2]>,
    ) {
        let is_faded = glyph.transform.tint.a < u8::MAX && self.runs.state().is_source_over();
        let scale = self.screen_scale(&glyph.transform);
        let shift = |stamp: &Stamp<'_>| stamp.pen[0] - glyph.pen[0];
        let strip = |stamp: &Stamp<'_>| strip.map(|lines| lines.map(|line| line + shift(stamp)));
        if !is_faded || glyph.transform.additive {
            return glyph.with_stamp(coat, is_faded, scale, |it| self.stamp(&it, strip(&it)));
        }
        // Of an earlier glyph, only the coats above this one are still to come.
        let (above, width) = match coat {
            Coat::Halo(Halo::Shadow | Halo::Glow) => (Some(coat), glyph.brush.outline_width()),
            Coat::Halo(Halo::Outline) => (Some(coat), 0.0),
            Coat::Backing => (Some(Coat::Fill), 0.0),
            Coat::Fill => (None, 0.0),
        };
        let others = [(earlier, above), (later, Some(coat))]
            .map(|(other, coat)| other?.faded_stamp(coat?, scale));
        // Filtering spreads an edge by half a texel or half a pixel, and a cut is rounded.
        let spread = 0.5 / scale.min(1.0) + 1.0 / Quad::SUBTEXELS;
        glyph.with_stamp(coat, true, scale, |stamp| {
            let others = others.each_ref().map(Option::as_ref);
            self.stamp_between(&stamp, others, width - shift(&stamp) + spread, strip(&stamp));
        });
    }
}
