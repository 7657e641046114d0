//! The colour of one pixel. The methods are as their namesakes in `fragment.wgsl`, which explains them.

use atlas_runtime::backend::{Kind, Mode, Uniforms};
use atlas_runtime::{Bitmap, Blend};

use super::corner::Corner;

/// Premultiplied, from 0 to 1.
type Rgba = [f32; 4];

/// What all pixels of a quad share.
pub(super) struct Shader<'a> {
    /// For what is the same at every corner.
    first: Corner,
    texture: Option<&'a Bitmap>,
    has_one_color: bool,
    clip: Option<[[f32; 4]; 3]>,
    blend: Blend,
}

impl<'a> Shader<'a> {
    pub(super) fn new(
        corners: &[Corner; 4],
        texture: Option<&'a Bitmap>,
        uniforms: &Uniforms,
        blend: Blend,
    ) -> Self {
        let first = corners[0];
        let has_one_color =
            corners.iter().all(|it| (it.tint, it.flash) == (first.tint, first.flash));
        let clip = Some(uniforms.clip).filter(|[a, b, _]| *a != [0.0; 4] || *b != [0.0; 4]);
        Self { first, texture, has_one_color, clip, blend }
    }

    /// Paints the pixel at `[x, y]` of a triangle, whose last two corners have `weights` there.
    pub(super) fn paint(
        &self,
        pixel: &mut [u8; 4],
        [x, y]: [u32; 2],
        [first, second, third]: [&Corner; 3],
        weights: [f64; 2],
    ) {
        let is_within = |[a, b, c]: [[f32; 4]; 3]| {
            (0..4).all(|it| {
                (0.0..=1.0).contains(&(a[it] * (x as f32 + 0.5) + b[it] * (y as f32 + 0.5) + c[it]))
            })
        };
        if !self.clip.is_none_or(is_within) {
            return;
        }
        let between = |a: Rgba, b: Rgba, c: Rgba| {
            each(|it| {
                (a[it] as f64
                    + (b[it] - a[it]) as f64 * weights[0]
                    + (c[it] - a[it]) as f64 * weights[1]) as f32
            })
        };
        let color = match self.first.mode.kind() {
            Kind::Solid => [1.0; 4],
            Kind::Box => {
                let lookup = between(first.lookup, second.lookup, third.lookup);
                match self.coverage(lookup, between(first.shape, second.shape, third.shape)) {
                    0.0 => return,
                    coverage => [coverage; 4],
                }
            }
            _ => self.own(between(first.lookup, second.lookup, third.lookup)),
        };
        let (tint, flash) = if self.has_one_color {
            (first.tint, first.flash)
        } else {
            (
                between(first.tint, second.tint, third.tint),
                between(first.flash, second.flash, third.flash),
            )
        };
        let color = each(|it| saturate(color[it] * tint[it] + flash[it] * color[3]));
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

    fn own(&self, [mut x, mut y, across, down]: [f32; 4]) -> Rgba {
        let Corner { mode, bounds, shape, frame: [left, top, right, bottom], .. } = self.first;
        let Some(texture) = self.texture.filter(|_| !mode.has(Mode::EMPTY)) else {
            return [0.0; 4];
        };
        if mode.has(Mode::REPEATED) {
            x = left.min(right) + (x - left).rem_euclid((right - left).abs());
            y = top.min(bottom) + (y - top).rem_euclid((bottom - top).abs());
        }
        let point =
            if mode.has(Mode::NEAREST) { [x.floor() + 0.5, y.floor() + 0.5] } else { [x, y] };
        let inside = clamped(point, bounds);
        let mut color = if mode.has(Mode::SMOOTH) {
            self.average(texture, [x, y], [across, down])
        } else if mode.has(Mode::NEAREST) {
            fetch(texture, inside[0], inside[1])
        } else {
            bilinear(texture, inside)
        };
        if matches!(mode.kind(), Kind::Field) {
            let ([red, green, blue, _], [range, edge, glow, _]) = (color, shape);
            let depth = red.min(green).max(red.max(green).min(blue)) - edge;
            color = [if glow > 0.0 {
                saturate(1.0 + depth / glow).powi(2)
            } else {
                saturate(depth * range + 0.5)
            }; 4];
        }
        if mode.has(Mode::MASKED) {
            let other = fetch(texture, point[0], point[1] + shape[0]);
            color = if mode.has(Mode::CONJOINT) {
                each(|it| other[it] + color[it] * saturate(1.0 - other[3] / color[3].max(1e-3)))
            } else {
                mix([0.0; 4], color, other[3])
            };
        }
        if mode.has(Mode::CLEAR_BEYOND) {
            let kept = |axis: usize| saturate(1.0 - (point[axis] - inside[axis]).abs());
            color = mix([0.0; 4], color, kept(0) * kept(1));
        }
        color
    }

    fn average(&self, texture: &Bitmap, point: [f32; 2], footprint: [f32; 2]) -> Rgba {
        let Corner { mode, bounds, frame, .. } = self.first;
        let least = if mode.has(Mode::NEAREST) { 1.0 / 64.0 } else { 1.0 };
        let taps = |axis: usize| {
            let (from, to) = (frame[axis], frame[axis + 2]);
            let within_frame = |along: f32| along.max(from.min(to)).min(from.max(to));
            let (center, width) = (within_frame(point[axis]), footprint[axis].max(least));
            let [low, high] = [-0.5, 0.5].map(|side| within_frame(center + side * width));
            let stride = ((high - low) / 16.0).max(1.0);
            let (low, high) = (low / stride, high / stride);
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
                let color = bilinear(texture, clamped([x, y], bounds));
                sum = each(|index| sum[index] + color[index] * weight * row_weight);
            }
        }
        sum
    }

    fn coverage(&self, inside: [f32; 4], [_, turns, start, end]: [f32; 4]) -> f32 {
        let [across, down, borders @ ..] = self.first.bounds;
        let hole = self.box_coverage(
            each(|it| inside[it] - borders[it % 2]),
            [across - borders[0], down - borders[1]],
        );
        let (start, end, is_sharp) = (self.ramp(start), self.ramp(end), (turns - 0.5).abs() > 0.25);
        let arc = match (turns <= 0.5, is_sharp) {
            _ if self.first.shape[1] == 0.0 => 1.0,
            (true, true) => saturate(start + end - 1.0),
            (true, false) => start.min(end),
            (false, true) => saturate(start + end),
            (false, false) => start.max(end),
        };
        (self.box_coverage(inside, [across, down]) - hole).max(0.0) * arc
    }

    fn box_coverage(&self, inside: [f32; 4], radii: [f32; 2]) -> f32 {
        let slab =
            |axis: usize| saturate(self.ramp(inside[axis]) + self.ramp(inside[axis + 2]) - 1.0);
        let radii = [radii[0].max(1e-3), radii[1].max(1e-3)];
        let point = |axis: usize| 1.0 - inside[axis].min(inside[axis + 2]) / radii[axis];
        let (straight, x, y) = (slab(0) * slab(1), point(0), point(1));
        if straight == 0.0 || x <= 0.0 || y <= 0.0 {
            return straight;
        }
        let reach = x.hypot(y);
        let pace = reach / (x / radii[0]).hypot(y / radii[1]);
        let bend = pace / (radii[0] * radii[1]);
        let gap = (bend * bend * pace).min(2.0) * self.first.shape[0].min(1.0) / 24.0;
        straight.min(self.ramp((1.0 - reach) * pace - gap))
    }

    fn ramp(&self, inside: f32) -> f32 {
        let (width, linear) = (self.first.shape[0], saturate(inside / self.first.shape[0] + 0.5));
        linear + (linear * linear * (3.0 - 2.0 * linear) - linear) * saturate(width - 1.0)
    }
}

fn clamped([x, y]: [f32; 2], [left, top, right, bottom]: [f32; 4]) -> [f32; 2] {
    [x.max(left).min(right), y.max(top).min(bottom)]
}

/// The texel that covers a point, clamped to the edge.
fn fetch(texture: &Bitmap, x: f32, y: f32) -> Rgba {
    let [width, height] = texture.size();
    let [r, g, b, a] = texture.pixel([(x as u32).min(width - 1), (y as u32).min(height - 1)]);
    [from_byte(r), from_byte(g), from_byte(b), from_byte(a)]
}

fn bilinear(texture: &Bitmap, [x, y]: [f32; 2]) -> Rgba {
    let (left, top) = ((x - 0.5).floor(), (y - 0.5).floor());
    let row = |row| mix(fetch(texture, left, row), fetch(texture, left + 1.0, row), x - 0.5 - left);
    mix(row(top), row(top + 1.0), y - 0.5 - top)
}

fn mix(from: Rgba, to: Rgba, amount: f32) -> Rgba {
    each(|index| from[index] + (to[index] - from[index]) * amount)
}

#[inline(always)]
fn saturate(value: f32) -> f32 {
    if value > 1.0 {
        1.0
    } else if value > 0.0 {
        value
    } else {
        0.0
    }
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
