//! The one round shape, which is also the circle, the ring, the arc and the line.

use std::f32::consts::TAU;

use super::color::Color;
use super::pose::Pose;
use super::quad::{Kind, Mode, Quad, Shading, fraction};
use super::rect::Rect;
use super::sides::Sides;

/// A rectangle with round corners: filled, as an outline, as a soft shadow or with a gradient.
///
/// ```
/// # use atlas_runtime::{Batch, Color, RoundedBox};
/// # let mut batch = Batch::new();
/// let panel = RoundedBox::new([20.0, 20.0, 200.0, 80.0], 8.0);
/// batch.rounded_box(panel.soft(12.0), Color::BLACK.opacity(0.5));
/// batch.rounded_box(panel.gradient(Color::hex(0x406080), Color::hex(0x203040)), Color::WHITE);
/// batch.rounded_box(panel.outline(2.0), Color::WHITE);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct RoundedBox {
    pub(crate) sides: Sides,
    radius: f32,
    border: Option<f32>,
    softness: f32,
    gradient: Option<([Color; 2], Mode)>,
    /// The start and the sweep of an arc, as fractions of a turn.
    arc: [u16; 2],
}

impl RoundedBox {
    /// A filled box. A radius above half the shorter side counts as that.
    #[inline]
    pub fn new(rect: impl Into<Rect>, radius: f32) -> Self {
        let sides = rect.into().into();
        Self { sides, radius, border: None, softness: 0.0, gradient: None, arc: [0; 2] }
    }

    /// Only a border of this width, inside the edge.
    #[inline]
    pub fn outline(self, width: f32) -> Self {
        Self { border: Some(width), ..self }
    }

    /// Blurs the edge over this many pixels, half of them outside it.
    pub fn soft(self, pixels: f32) -> Self {
        Self { softness: pixels.max(0.0), ..self }
    }

    /// Fades from one colour at the top to another at the bottom. The paint tints both.
    pub fn gradient(self, top: Color, bottom: Color) -> Self {
        Self { gradient: Some(([top, bottom], Mode::GRADIENT)), ..self }
    }

    /// The same, from left to right.
    pub fn gradient_across(self, left: Color, right: Color) -> Self {
        Self { gradient: Some(([left, right], Mode::GRADIENT | Mode::TRANSPOSED)), ..self }
    }

    #[inline]
    pub(crate) fn circle(center: [f32; 2], radius: f32) -> Self {
        let sides = Sides { start: center, end: center }.expand([radius; 2]);
        Self { sides, ..Self::new(Rect::default(), f32::INFINITY) }
    }

    /// Only what lies between two angles.
    pub(crate) fn between(self, [start, end]: [f32; 2]) -> Self {
        match fraction((end - start).abs() / TAU) {
            0 => self.outline(0.0),
            u16::MAX => self,
            sweep => {
                Self { arc: [fraction((start.min(end) / TAU).rem_euclid(1.0)), sweep], ..self }
            }
        }
    }

    /// `None` if it has no area. `edges` is [`Mode::NEAREST`] for hard ones.
    #[inline(always)]
    pub(crate) fn quad(&self, pose: &Pose, edges: Mode) -> Option<Quad> {
        let [width, height] = self.sides.size();
        if !(width > 0.0 && height > 0.0 && self.border.is_none_or(|border| border > 0.0)) {
            return None;
        }
        let radius = self.radius.min(width.min(height) / 2.0);
        let [across, down] = [2.0 / (width + self.softness), 2.0 / (height + self.softness)];
        let border = |per_half| self.border.map_or(0, |border| fraction(border * per_half).max(1));
        let shading = Shading {
            texels: [
                fraction(radius * across),
                fraction(radius * down),
                border(across),
                border(down),
            ],
            params: [fraction(self.softness * across / 2.0), self.arc[0], self.arc[1]],
            mode: Mode::of(Kind::Box).with(edges, self.softness == 0.0).with(
                Mode::INTRICATE,
                self.border.is_some() || self.softness > 0.0 || self.arc[1] > 0,
            ),
        };
        let mut quad = Quad::new(self.sides.expand([self.softness / 2.0; 2]), shading, pose);
        if let Some(([first, last], mode)) = self.gradient {
            (quad.color, quad.flash) = (pose.paint(first), pose.paint(last));
            quad.shading.mode = quad.shading.mode | mode;
        }
        Some(quad)
    }
}
