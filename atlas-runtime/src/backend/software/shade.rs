//! The colour of one pixel, as `quad.frag` and the blend state give it.

use atlas_runtime::{Bitmap, Blend, Facet, Halo, Mode, Neighbor, Quad, Run};

/// Premultiplied, from 0 to 1.
type Rgba = [f32; 4];

/// What all pixels of a facet share.
pub(super) struct Shading<'a> {
    facet: &'a Facet,
    texture: Option<&'a Bitmap>,
    /// In texels.
    bounds: [f32; 4],
    tints: [Rgba; 4],
    is_even: bool,
    sharpness: f32,
    /// The texels that a pixel covers, if it is smooth.
    footprint: [f32; 2],
    has_margin: bool,
    blend: Blend,
}

impl<'a> Shading<'a> {
    pub(super) fn new(run: &Run<'_>, facet: &'a Facet, texture: Option<&'a Bitmap>) -> Self {
        Self {
            facet,
            texture: texture.filter(|_| !facet.mode.has(Mode::SOLID)),
            bounds: facet.bounds.map(|side| f32::from(side) / Quad::SUBTEXELS),
            tints: facet.colors.map(|color| color.premultiplied()),
            is_even: facet.colors == [facet.colors[0]; 4],
            sharpness: facet.mode.sharpness() * run.camera().scale(),
            footprint: facet.density.map(|density| density / run.camera().scale()),
            has_margin: run.material().is_some_and(|it| it.shader().margin_pixels() > 0.0),
            blend: run.blend(),
        }
    }

    /// Paints a pixel of the triangle with these `corners`, of which the last two have `weights` there.
    pub(super) fn paint(&self, pixel: &mut [u8; 4], corners: [usize; 3], weights: [f64; 2]) {
        let between = |values: &[[f32; 4]; 4], index: usize| {
            let at = |corner: usize| f64::from(values[corners[corner]][index]);
            (at(0) + (at(1) - at(0)) * weights[0] + (at(2) - at(0)) * weights[1]) as f32
        };
        let texel = self.texel(between(&self.facet.corners, 2), between(&self.facet.corners, 3));
        let tint =
            if self.is_even { self.tints[0] } else { each(|index| between(&self.tints, index)) };
        let mut color = each(|index| texel[index] * tint[index]);
        if self.facet.flash.a > 0 && self.facet.mode.halo().is_none() {
            let [red, green, blue, amount] = <[u8; 4]>::from(self.facet.flash).map(from_byte);
            let alpha = color[3];
            color = mix(color, [red * alpha, green * alpha, blue * alpha, alpha], amount);
        }
        if self.facet.mode.has(Mode::ADDITIVE) {
            color[3] = 0.0;
        }
        let blended = |index: usize| {
            let (source, behind) = (color[index], from_byte(pixel[index]));
            to_byte(match self.blend {
                Blend::Normal => source + behind * (1.0 - color[3]),
                Blend::Multiply => source * behind + behind * (1.0 - color[3]),
                Blend::Screen => source + behind * (1.0 - source),
                Blend::Replace => source,
            })
        };
        *pixel = [blended(0), blended(1), blended(2), blended(3)];
    }

    fn texel(&self, mut x: f32, mut y: f32) -> Rgba {
        let Facet { mode, frame: [left, top, right, bottom], .. } = *self.facet;
        let Some(texture) = self.texture else { return [1.0; 4] };
        if mode.has(Mode::EMPTY) {
            return [0.0; 4];
        }
        if mode.has(Mode::REPEATED) {
            x = left.min(right) + (x - left).rem_euclid((right - left).abs());
            y = top.min(bottom) + (y - top).rem_euclid((bottom - top).abs());
        }
        let mut color = self.picture(texture, [x, y], self.bounds);
        if self.sharpness > 0.0 {
            color = [self.field(texture, color, [x, y]); 4];
        } else if let Some(neighbor) = mode.neighbor() {
            let open = 1.0 - self.neighbor(texture, [x, y])[3];
            let factors = match neighbor {
                Neighbor::Earlier => [open, open, open, 1.0],
                Neighbor::Later => [self.left(open); 4],
            };
            color = each(|index| color[index] * factors[index]);
        }
        if self.has_margin {
            let [across, down] = beyond(self.point([x, y]), self.bounds);
            color = mix([0.0; 4], color, (1.0 - across).max(0.0) * (1.0 - down).max(0.0));
        }
        color
    }

    /// Where a filter that takes the nearest texel looks.
    fn point(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        let mode = self.facet.mode;
        let is_nearest = mode.has(Mode::NEAREST) && !mode.has(Mode::SMOOTH);
        if is_nearest { [x.floor() + 0.5, y.floor() + 0.5] } else { [x, y] }
    }

    /// This and the methods below are as their namesakes in `quad.frag`, which explains them.
    fn picture(&self, texture: &Bitmap, point: [f32; 2], bounds: [f32; 4]) -> Rgba {
        let [x, y] = clamped(self.point(point), bounds);
        if self.facet.mode.has(Mode::SMOOTH) {
            self.average(texture, point, bounds)
        } else if self.facet.mode.has(Mode::NEAREST) {
            fetch(texture, x, y)
        } else {
            bilinear(texture, x, y)
        }
    }

    fn neighbor(&self, texture: &Bitmap, [x, y]: [f32; 2]) -> Rgba {
        let Facet { mode, frame: [cos, sin, x_offset, y_offset], params, .. } = *self.facet;
        let [x, y] = if mode.has(Mode::TRANSPOSED) { [y, x] } else { [x, y] };
        let point = [x * cos - y * sin + x_offset, x * sin + y * cos + y_offset];
        let [across, down] = beyond(point, params);
        if across.max(down) > 0.5 { [0.0; 4] } else { self.picture(texture, point, params) }
    }

    fn left(&self, open: f32) -> f32 {
        let opacity = if self.facet.mode.has(Mode::ADDITIVE) { 0.0 } else { self.tints[0][3] };
        open / (1.0 - opacity * (1.0 - open)).max(1e-4)
    }

    fn layers(&self, color: Rgba, unmoved: impl Fn() -> Rgba) -> [f32; 2] {
        let (Facet { mode, flash, .. }, sharpness) = (self.facet, self.sharpness.max(1.0));
        let within = |color, edge: f32| ((median(color) - edge) * sharpness + 0.5).clamp(0.0, 1.0);
        let Some(halo) = mode.halo() else { return [within(color, 0.5), 0.0] };
        let edge = from_byte(flash.r).max(0.5 / sharpness);
        let [coverage, above] = match halo {
            Halo::Outline => [within(color, edge), within(color, 0.5)],
            Halo::Shadow => [within(color, edge), within(unmoved(), edge)],
            Halo::Glow => {
                let glow = 1.0 + (median(color) - edge) / from_byte(flash.g).min(edge).max(1e-4);
                [glow.clamp(0.0, 1.0).powi(2), within(color, edge)]
            }
        };
        [from_byte(flash.a) * coverage, above]
    }

    fn field(&self, texture: &Bitmap, color: Rgba, [x, y]: [f32; 2]) -> f32 {
        let shift = |steps: u8| (f32::from(steps) - 128.0) / Quad::SUBTEXELS;
        let unmoved = [x + shift(self.facet.flash.g), y + shift(self.facet.flash.b)];
        let [coverage, above] = self.layers(color, || self.picture(texture, unmoved, self.bounds));
        let mut open = 1.0 - above;
        if let Some(neighbor) = self.facet.mode.neighbor() {
            let [same, above] =
                self.layers(self.neighbor(texture, [x, y]), || self.neighbor(texture, unmoved));
            open *= (1.0 - above) * if neighbor == Neighbor::Later { 1.0 - same } else { 1.0 };
        }
        coverage * self.left(open)
    }

    fn average(&self, texture: &Bitmap, point: [f32; 2], bounds: [f32; 4]) -> Rgba {
        const MAX_FOOTPRINT: f32 = 16.0;
        let least = if self.facet.mode.has(Mode::NEAREST) { 1.0 / 64.0 } else { 1.0 };
        let endless = [f32::MIN, f32::MIN, f32::MAX, f32::MAX];
        let frame = if self.facet.mode.neighbor().is_some() { endless } else { self.facet.frame };
        let taps = |axis: usize| {
            let (from, to) = (frame[axis], frame[axis + 2]);
            let within_frame = |along: f32| along.max(from.min(to)).min(from.max(to));
            let (center, width) = (within_frame(point[axis]), self.footprint[axis].max(least));
            let stride = (width / MAX_FOOTPRINT).max(1.0);
            let [low, high] = [-0.5, 0.5].map(|side| within_frame(center + side * width) / stride);
            (0..((high - low.floor()) / 2.0).ceil() as u32).map(move |pair| {
                let start = low.floor() + 2.0 * pair as f32;
                let weight = high.min(start + 2.0) - low.max(start);
                let second = (high.min(start + 2.0) - (start + 1.0)).max(0.0);
                ((start + 0.5 + second / weight) * stride, weight / (high - low))
            })
        };
        let mut sum = [0.0; 4];
        for (y, row_weight) in taps(1) {
            for (x, weight) in taps(0) {
                let [x, y] = clamped([x, y], bounds);
                let color = bilinear(texture, x, y);
                sum = each(|index| sum[index] + color[index] * weight * row_weight);
            }
        }
        sum
    }
}

fn clamped([x, y]: [f32; 2], [left, top, right, bottom]: [f32; 4]) -> [f32; 2] {
    [x.max(left).min(right), y.max(top).min(bottom)]
}

/// How far a point lies outside `bounds`, along each axis.
fn beyond(point: [f32; 2], bounds: [f32; 4]) -> [f32; 2] {
    let [x, y] = clamped(point, bounds);
    [(point[0] - x).abs(), (point[1] - y).abs()]
}

/// The texel that covers a point, clamped to the edge.
fn fetch(texture: &Bitmap, x: f32, y: f32) -> Rgba {
    let [width, height] = texture.size();
    let [r, g, b, a] = texture.pixel([(x as u32).min(width - 1), (y as u32).min(height - 1)]);
    [from_byte(r), from_byte(g), from_byte(b), from_byte(a)]
}

fn bilinear(texture: &Bitmap, x: f32, y: f32) -> Rgba {
    let (left, top) = ((x - 0.5).floor(), (y - 0.5).floor());
    let row = |row| mix(fetch(texture, left, row), fetch(texture, left + 1.0, row), x - 0.5 - left);
    mix(row(top), row(top + 1.0), y - 0.5 - top)
}

fn median([red, green, blue, _]: Rgba) -> f32 {
    red.min(green).max(red.max(green).min(blue))
}

fn mix(from: Rgba, to: Rgba, amount: f32) -> Rgba {
    each(|index| from[index] + (to[index] - from[index]) * amount)
}

/// As `array::from_fn`, which is slow in a debug build.
#[inline(always)]
fn each(channel: impl Fn(usize) -> f32) -> Rgba {
    [channel(0), channel(1), channel(2), channel(3)]
}

#[inline(always)]
fn from_byte(value: u8) -> f32 {
    value as f32 / 255.0
}

#[inline(always)]
pub(super) fn to_byte(value: f32) -> u8 {
    (value * 255.0 + 0.5) as u8
}
