//! The general record, of which a [`Quad`] is the short form.

use bytemuck::{Pod, Zeroable};

use super::color::Color;
use super::quad::{Mode, Quad};

/// Two triangles with free corners, as the GPU reads them: corners 0, 1, 2 and corners 0, 2, 3.
/// One triangle repeats its last corner.
///
/// A facet can say all that a [`Batch`](crate::Batch) can draw, so a renderer that draws
/// [`Run::facets`](crate::Run::facets) needs nothing else. Texture coordinates are x and y in the
/// texture, whatever the [`Mode`] says of transposing.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
#[non_exhaustive]
pub struct Facet {
    /// For each corner, its x and y in the world, and its x and y in texels.
    pub corners: [[f32; 4]; 4],
    /// The tint at each corner. Premultiply before interpolating.
    pub colors: [Color; 4],
    /// The least x and y and the greatest x and y that may be sampled, in
    /// [subtexels](Quad::SUBTEXELS). Beyond them lie other sprites.
    pub bounds: [u16; 4],
    /// As [`Quad::flash`].
    pub flash: Color,
    /// As [`Quad::mode`].
    pub mode: Mode,
    /// The x and y in texels of the untrimmed sprite's top-left corner, and of its bottom-right.
    pub frame: [f32; 4],
    /// What [`Batch::set_params`](crate::Batch::set_params) gave.
    pub params: [f32; 4],
    /// When it shows: the start, the end and the period, in seconds. A period of zero means always.
    pub timing: [f32; 3],
}

impl Facet {
    /// Whether it shows at the [time](crate::Batch::time) of its batch.
    pub fn shows_at(&self, seconds: f32) -> bool {
        let [start, end, period] = self.timing;
        period == 0.0 || (start..end).contains(&seconds.rem_euclid(period))
    }

    /// The rectangle of `quad`, whose sides have the upright texture coordinates `texels`.
    #[inline(always)]
    pub(crate) fn rectangle(quad: &Quad, texels: [f32; 4], bounds: [u16; 4]) -> Self {
        let [left, top, right, bottom] = texels;
        let is_transposed = quad.mode.has(Mode::TRANSPOSED);
        let corner = |[x, y]: [f32; 2], across, down| {
            if is_transposed { [x, y, down, across] } else { [x, y, across, down] }
        };
        let [first, second, third, fourth] = quad.corners();
        Self {
            corners: [
                corner(first, left, top),
                corner(second, right, top),
                corner(third, right, bottom),
                corner(fourth, left, bottom),
            ],
            colors: [quad.color; 4],
            bounds,
            flash: quad.flash,
            mode: quad.mode,
            ..Self::zeroed()
        }
    }
}

impl From<&Quad> for Facet {
    #[inline(always)]
    fn from(quad: &Quad) -> Self {
        let [left, top, right, bottom] = quad.texels;
        let texel = |subtexels| f32::from(subtexels) / Quad::SUBTEXELS;
        let texels = [texel(left), texel(top), texel(right), texel(bottom)];
        Self::rectangle(quad, texels, bounds_of(quad.texels, quad.mode))
    }
}

/// Upright texture coordinates, in the order of [`Facet::bounds`].
#[inline(always)]
pub(crate) fn bounds_of([left, top, right, bottom]: [u16; 4], mode: Mode) -> [u16; 4] {
    if mode.has(Mode::TRANSPOSED) {
        [top.min(bottom), left.min(right), top.max(bottom), left.max(right)]
    } else {
        [left.min(right), top.min(bottom), left.max(right), top.max(bottom)]
    }
}
