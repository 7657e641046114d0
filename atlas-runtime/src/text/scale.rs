//! Text of another size than its font's: `size` and `fit`.
//!
//! It is still set in the font's own pixels, in a box that is larger or smaller to match. The layout
//! then has a scale, which its measures and its drawing apply.

use super::layout::Layout;
use super::style::{Effects, TextStyle};
use super::wrap;

/// Down to this share of its size, text shrinks sooner than break a word or lose its end.
const LEAST_TIDY: f32 = 0.25;
/// Text this small takes no room in any box that has some.
const LEAST: f32 = 1e-9;
/// The size that is found is within this share of the largest that fits.
const PRECISION: f32 = 0.01;

impl TextStyle {
    /// The pixels of the screen in one of the font's, before any fitting.
    pub(super) fn enlargement(&self) -> f32 {
        let size = self.size.filter(|size| !size.is_nan());
        size.map_or(1.0, |size| (size / self.font.size()).clamp(LEAST, 1e6))
    }

    /// The same look, with lengths in the font's own pixels.
    fn in_font_pixels(self, enlargement: f32) -> Self {
        let Effects { outline, shadow, glow } = self.effects;
        let effects = Effects {
            outline: (outline.0 / enlargement, outline.1),
            shadow: (shadow.0.map(|along| along / enlargement), shadow.1),
            glow: (glow.0 / enlargement, glow.1),
        };
        Self { effects, letter_spacing: self.letter_spacing / enlargement, ..self }
    }
}

impl Layout {
    /// Sets `text` in a style that has a size or a box.
    #[inline(never)]
    pub(super) fn set_scaled(&mut self, text: &str) {
        let (asked, enlargement) = (self.style, self.style.enlargement());
        (self.asked, self.style) = (Some(asked), asked.in_font_pixels(enlargement));
        let set = |layout: &mut Self, share: f32| {
            layout.scale = enlargement * share;
            layout.style.width = asked.width.map(|width| width / layout.scale);
            layout.set_lines(text);
        };
        let Some(height) = asked.height else { return set(self, 1.0) };
        let room = [asked.width.unwrap_or(f32::INFINITY), height];
        let mut fits = |share: f32, must_be_tidy: bool| {
            set(self, share);
            self.fits(room) && !(must_be_tidy && (self.is_cut() || self.breaks_a_word()))
        };
        if fits(1.0, true) {
            return;
        }
        let is_tidy = fits(LEAST_TIDY, true);
        if !is_tidy && fits(1.0, false) {
            return;
        }
        // A word that moves to the next line can make smaller text taller, so only `low` is sure.
        let (mut low, mut high) = (if is_tidy { LEAST_TIDY } else { LEAST }, 1.0);
        while high > low * (1.0 + PRECISION) {
            let middle = (low * high).sqrt();
            *if fits(middle, is_tidy) { &mut low } else { &mut high } = middle;
        }
        set(self, low);
    }

    fn fits(&self, [width, height]: [f32; 2]) -> bool {
        self.size()[1] <= height && self.lines.iter().all(|line| line.width * self.scale <= width)
    }

    fn breaks_a_word(&self) -> bool {
        self.lines.array_windows().any(|[above, line]| {
            let both = &self.text[above.bytes.start..line.bytes.end];
            wrap::splits_a_word(both, line.bytes.start - above.bytes.start)
        })
    }
}
