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
    /// For each corner, its x and y from the [view](crate::View)'s origin, and its x and y in texels.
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
    /// A [piece](Mode::PIECE) has its sprite's position here instead, and the cosine and sine of its rotation.
    /// A [`Neighbor`](crate::Neighbor) takes this and `params` too, and the sprite then has no end.
    pub frame: [f32; 4],
    /// What [`Batch::set_params`](crate::Batch::set_params) gave. A piece has the least and greatest
    /// x and y at which it [shows](Self::holds), before its rotation.
    pub params: [f32; 4],
    /// When it shows: the start, the end and the period, in seconds. A period of zero means always.
    pub timing: [f32; 3],
    /// If it is [smooth](Mode::SMOOTH), the texels that a pixel of the world covers along the
    /// texture's x and y.
    pub density: [f32; 2],
}

impl Facet {
    /// Whether it shows at the [time](crate::Batch::time) of its batch.
    pub fn shows_at(&self, seconds: f32) -> bool {
        let [start, end, period] = self.timing;
        period == 0.0 || (start..end).contains(&seconds.rem_euclid(period))
    }

    /// Whether it shows at a point that is measured from the view's origin. Only a piece does not
    /// show all over its triangles.
    pub fn holds(&self, point: [f32; 2]) -> bool {
        if !self.mode.has(Mode::PIECE) {
            return true;
        }
        let ([x, y, cos, sin], [left, top, right, bottom]) = (self.frame, self.params);
        let (x, y) = (point[0] - x, point[1] - y);
        (left..right).contains(&(x * cos + y * sin)) && (top..bottom).contains(&(y * cos - x * sin))
    }

    /// The rectangle of `quad` at `position`, whose sides have the upright texture coordinates `texels`.
    #[inline(always)]
    pub(crate) fn rectangle(quad: &Quad, position: [f32; 2], texels: [f32; 4]) -> Self {
        let [left, top, right, bottom] = texels;
        let is_transposed = quad.mode.has(Mode::TRANSPOSED);
        let corner = |[x, y]: [f32; 2], across, down| {
            if is_transposed { [x, y, down, across] } else { [x, y, across, down] }
        };
        let [first, second, third, fourth] = quad.corners(position);
        Self {
            corners: [
                corner(first, left, top),
                corner(second, right, top),
                corner(third, right, bottom),
                corner(fourth, left, bottom),
            ],
            colors: [quad.color; 4],
            flash: quad.flash,
            mode: quad.mode,
            ..Self::zeroed()
        }
    }

    /// A quad at `position`, with as much of its margins as `pixel`, a length in the world, covers.
    #[inline(always)]
    pub(crate) fn of_quad(quad: &Quad, position: [f32; 2], pixel: f32) -> Self {
        let [left, top, right, bottom] = quad.texels;
        let texel = |subtexels| f32::from(subtexels) / Quad::SUBTEXELS;
        let mut texels = [texel(left), texel(top), texel(right), texel(bottom)];
        let (mut grown, mut frame) = (*quad, texels);
        if pixel > 0.0 && quad.margins != [0; 4] {
            for axis in 0..2 {
                let span = texels[axis + 2] - texels[axis];
                let length = span.abs().max(quad.mode.runs()[axis].into());
                // The signed length in the world of one texel along the quad.
                let step = (quad.sides[axis + 2] - quad.sides[axis]) / length;
                for (side, outwards) in [(axis, -1.0), (axis + 2, 1.0)] {
                    if quad.margins[side] > 0 && step.is_normal() {
                        let margin = f32::from(quad.margins[side]) / 2.0;
                        let reach = margin.min(pixel / step.abs()) * outwards;
                        frame[side] += margin * outwards * span.signum();
                        texels[side] += reach * span / length;
                        grown.sides[side] += reach * step;
                    }
                }
            }
        }
        let [left, top, right, bottom] = frame;
        let frame =
            if quad.mode.has(Mode::TRANSPOSED) { [top, left, bottom, right] } else { frame };
        let bounds = bounds_of(quad.texels, quad.mode);
        let facet = Self { bounds, frame, ..Self::rectangle(&grown, position, texels) };
        if quad.mode.has(Mode::PIECE) {
            let (sin, cos) = quad.rotation.sin_cos();
            return Self {
                frame: [position[0], position[1], cos, sin],
                params: limits(quad, &grown),
                ..facet
            };
        }
        facet.with_density()
    }

    /// The facet with the lengths of the gradients of its texture coordinates, if it is smooth.
    #[inline(always)]
    pub(crate) fn with_density(self) -> Self {
        if !self.mode.has(Mode::SMOOTH) {
            return self;
        }
        let [first, second] = [1, 2].map(|corner| {
            [0, 1, 2, 3].map(|part| self.corners[corner][part] - self.corners[0][part])
        });
        let cross = |a: usize, b: usize| first[a] * second[b] - first[b] * second[a];
        let density =
            [2, 3].map(|texel| cross(texel, 1).hypot(cross(0, texel)) / cross(0, 1).abs());
        Self { density, ..self }
    }

    /// The facet, moved by `[x, y]`.
    #[inline(always)]
    pub(crate) fn translate(mut self, [x, y]: [f32; 2]) -> Self {
        for corner in &mut self.corners {
            (corner[0], corner[1]) = (corner[0] + x, corner[1] + y);
        }
        self
    }
}

/// The sides of a piece that have moved out in `grown`, in the order of [`Facet::params`].
#[inline(always)]
fn limits(piece: &Quad, grown: &Quad) -> [f32; 4] {
    /// Beyond any screen, and safe to interpolate.
    const FAR: f32 = 1e18;
    let mut limits = [-FAR, -FAR, FAR, FAR];
    for (side, (&limit, &moved)) in piece.sides.iter().zip(&grown.sides).enumerate() {
        if moved != limit {
            limits[side % 2 + if moved > limit { 2 } else { 0 }] = limit;
        }
    }
    limits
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
