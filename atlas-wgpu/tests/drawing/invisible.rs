//! The atlas is invisible: a sprite draws as its source would from a texture of its own. The oracle
//! is the arithmetic of sampling, coverage and blending, with none of the runtime's code.

use atlas_runtime::{Atlas, Bitmap, Blend, Color, Transform};
use fixtures::art;
use wgpu::TextureFormat::{self, Rgba8Unorm, Rgba8UnormSrgb};

use crate::gpu::{BACKGROUND, SIZE, Screen, batch};

/// Vulkan's standard sample locations.
const FOUR_SAMPLES: [[f64; 2]; 4] =
    [[0.375, 0.125], [0.875, 0.375], [0.125, 0.625], [0.625, 0.875]];

/// A source image, and how it is drawn.
struct Loose<'a> {
    image: &'a Bitmap,
    is_nearest: bool,
    center: [f32; 2],
    scale: [f32; 2],
    rotation: f32,
}

impl Loose<'_> {
    fn source_point(&self, pixel: [u32; 2], within: [f64; 2]) -> [f64; 2] {
        let [x, y] =
            [0, 1].map(|axis| f64::from(pixel[axis]) + within[axis] - f64::from(self.center[axis]));
        let (sin, cos) = f64::from(-self.rotation).sin_cos();
        let unturned = [x * cos - y * sin, x * sin + y * cos];
        let middle = self.image.size().map(|side| f64::from(side) / 2.0);
        [0, 1].map(|axis| unturned[axis] / f64::from(self.scale[axis]) + middle[axis])
    }

    /// Premultiplied, filtered, and clamped to the edge.
    fn sample(&self, point: [f64; 2]) -> [f64; 4] {
        let [width, height] = self.image.size();
        let [x, y] = point.map(|along| if self.is_nearest { along.floor() } else { along - 0.5 });
        let mut sum = [0.0; 4];
        for [right, down] in [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]] {
            let (column, row) = (x.floor() + right, y.floor() + down);
            let weight = (1.0 - (x - column).abs()) * (1.0 - (y - row).abs());
            let texel = [(column as u32).min(width - 1), (row as u32).min(height - 1)];
            let [red, green, blue, alpha] = fractions(self.image.pixel(texel));
            for (sum, value) in sum.iter_mut().zip([red, green, blue, 1.0]) {
                *sum += weight * value * alpha;
            }
        }
        sum
    }

    /// The least and greatest value of each channel of a pixel, unless it samples so close to a
    /// border that either side is right.
    fn expected(
        &self,
        pixel: [u32; 2],
        samples: &[[f64; 2]],
        is_srgb: bool,
    ) -> Option<[[f64; 2]; 3]> {
        let is_near = |a: f64, b: f64| (a - b).abs() < 0.02;
        let [width, height] = self.image.size().map(f64::from);
        let mut coverage = 0.0;
        for [x, y] in samples.iter().map(|&within| self.source_point(pixel, within)) {
            let depth = x.min(y).min(width - x).min(height - y);
            if is_near(depth, 0.0) {
                return None;
            }
            coverage += f64::from(depth > 0.0) / samples.len() as f64;
        }
        let behind = fractions(BACKGROUND.into());
        if coverage == 0.0 {
            return Some([0, 1, 2].map(|channel| [behind[channel] * 255.0; 2]));
        }
        let center = self.source_point(pixel, [0.5; 2]);
        if self.is_nearest && center.iter().any(|&along| is_near(along, along.round())) {
            return None;
        }
        let color = self.sample(center);
        let over = |top: f64, below: f64, alpha: f64| below + (top - below) * alpha * coverage;
        Some([0, 1, 2].map(|channel| {
            let (top, below) = (color[channel] / color[3].max(1e-9), behind[channel]);
            if !is_srgb {
                return [255.0 * over(top, below, color[3]); 2];
            }
            // A GPU filters to eight bits, and near black one step of that is several sRGB values.
            let ends =
                [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]].map(|[more, denser]| {
                    let alpha = (color[3] + denser / 255.0).clamp(1e-9, 1.0);
                    let top = ((color[channel] + more / 255.0) / alpha).clamp(0.0, 1.0);
                    255.0 * encoded(over(light(top), light(below), alpha))
                });
            [f64::min, f64::max].map(|pick| ends.into_iter().fold(ends[0], pick))
        }))
    }
}

fn fractions(bytes: [u8; 4]) -> [f64; 4] {
    bytes.map(|byte| f64::from(byte) / 255.0)
}

fn light(value: f64) -> f64 {
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

fn encoded(light: f64) -> f64 {
    if light <= 0.0031308 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 }
}

/// How far `ours` lies outside the expected range, in 255ths.
fn distance([least, most]: [f64; 2], ours: f64) -> f64 {
    (least.round() - ours).max(ours - most.round())
}

/// Draws each sprite under three transforms, and returns the largest error in 255ths, and where.
fn worst_error(
    screen: &mut Screen,
    atlas: Atlas,
    sources: &[(String, Bitmap)],
    samples: &[[f64; 2]],
) -> (f64, String) {
    let is_srgb = screen.color.format().has_srgb_suffix();
    let (mut random, mut worst) = (fastrand::Rng::with_seed(1), (0.0, String::new()));
    for ((name, image), round) in
        sources.iter().flat_map(|source| [0, 1, 2].map(|round| (source, round)))
    {
        let mut side = || if round == 0 { 1.0 } else { 0.6 + random.f32() * 3.4 };
        let scale = [side(), side()].map(|side| if random.bool() { side } else { -side });
        let center = [(); 2].map(|()| 20.0 + random.f32() * 20.0);
        let rotation = if round == 2 { random.f32() * 7.0 } else { 0.0 };
        let loose =
            Loose { image, is_nearest: name.starts_with("nearest"), center, scale, rotation };
        let transform = Transform::at(center).stretch(scale).rotate(rotation).anchor([0.5, 0.5]);
        let ours = screen.picture(&batch(|it| it.sprite(atlas.sprite(name).unwrap(), transform)));
        for pixel in (0..SIZE[1]).flat_map(|y| (0..SIZE[0]).map(move |x| [x, y])) {
            let expected = loose.expected(pixel, samples, is_srgb);
            for (expected, ours) in expected.into_iter().flatten().zip(ours.pixel(pixel)) {
                let error = distance(expected, ours.into());
                if error > worst.0 {
                    worst = (error, format!("{name} at {pixel:?} in round {round}"));
                }
            }
        }
    }
    worst
}

fn check(format: TextureFormat, samples: &[[f64; 2]]) {
    let mut screen = Screen::new(format, samples.len() as u32);
    let sets = [(fixtures::plain::ATLAS, art::samples()), (fixtures::cut::ATLAS, art::cuttable())];
    for (atlas, sources) in sets {
        let (error, place) = worst_error(&mut screen, atlas, &sources, samples);
        assert!(error <= 2.0, "{error}/255: {place}");
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn blending_srgb_values() {
    check(Rgba8Unorm, &[[0.5; 2]]);
}

#[test]
#[ignore = "needs Vulkan"]
fn blending_linear_light() {
    check(Rgba8UnormSrgb, &[[0.5; 2]]);
}

#[test]
#[ignore = "needs Vulkan"]
fn multisampled() {
    check(Rgba8Unorm, &FOUR_SAMPLES);
}

#[test]
#[ignore = "needs Vulkan"]
fn multisampled_in_linear_light() {
    check(Rgba8UnormSrgb, &FOUR_SAMPLES);
}

#[test]
#[ignore = "needs Vulkan"]
fn each_blend_mode_works_on_linear_light() {
    let paint = Color::hex(0xa06030);
    let [top, below] = [paint, BACKGROUND].map(|color| fractions(color.into()).map(light));
    let check = |blend: Blend, paint: Transform, formula: fn(f64, f64) -> f64| {
        let ours = Screen::new(Rgba8UnormSrgb, 1).picture(&batch(|it| {
            it.set_blend(blend);
            it.fill([0.0, 0.0, 9.0, 9.0], paint);
        }));
        for channel in 0..3 {
            let expected = 255.0 * encoded(formula(top[channel], below[channel]));
            let error = distance([expected; 2], ours.pixel([1, 1])[channel].into());
            assert!(error <= 1.0, "{blend:?} is off by {error}");
        }
    };
    check(Blend::Normal, Transform::from(paint).additive(), |top, below| top + below);
    check(Blend::Multiply, paint.into(), |top, below| top * below);
    check(Blend::Screen, paint.into(), |top, below| top + below - top * below);
}
