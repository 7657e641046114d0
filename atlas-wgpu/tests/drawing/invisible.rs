//! The atlas is invisible: a sprite draws as its source would from a texture of its own. The oracle
//! is the arithmetic of sampling, coverage and blending, with none of the runtime's code.

use atlas_runtime::{Atlas, Bitmap, Blend, Color, Rect, Transform};
use fixtures::art;
use wgpu::TextureFormat::{self, Rgba8Unorm, Rgba8UnormSrgb};

use crate::gpu::{BACKGROUND, SIZE, Screen, batch};
use crate::light::{encoded, fractions, light};

/// In 255ths.
const TOLERANCE: f64 = crate::software::TOLERANCE as f64;
/// Vulkan's standard sample locations.
const FOUR_SAMPLES: [[f64; 2]; 4] =
    [[0.375, 0.125], [0.875, 0.375], [0.125, 0.625], [0.625, 0.875]];

/// The least and the greatest that a value may be.
type Range = [f64; 2];

/// A source image, and how it is drawn.
struct Loose<'a> {
    image: &'a Bitmap,
    is_nearest: bool,
    /// The areas of its pieces, if it is cut and multisampled.
    pieces: Vec<Rect>,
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

    /// A 64th of a pixel, in texels.
    fn reach(&self) -> [f64; 2] {
        self.scale.map(|scale| 1.0 / 64.0 / f64::from(scale.abs()))
    }

    /// Whether `point` is in `area`, unless it is so close to an edge that either answer is right.
    fn holds(&self, area: Rect, point: [f64; 2]) -> Option<bool> {
        let ([start, end], reach) = (ends(area), self.reach());
        let depths = [0, 1].map(|axis| (point[axis] - start[axis]).min(end[axis] - point[axis]));
        let is_inside = |side: f64| (0..2).all(|axis| depths[axis] > side * reach[axis]);
        (is_inside(-1.0) == is_inside(1.0)).then(|| is_inside(0.0))
    }

    /// What a sample at `point` may show. A pixel is shaded at its `center`, but a piece has no texels
    /// beyond its area, and so gives its own samples the nearest point of that.
    fn colors(&self, point: [f64; 2], center: [f64; 2]) -> Vec<[f64; 4]> {
        let mut colors = Vec::new();
        for &area in self.pieces.iter().filter(|&&area| self.holds(area, point) != Some(false)) {
            let [start, end] = ends(area);
            colors.push(self.sample([0, 1].map(|it| center[it].clamp(start[it], end[it]))));
        }
        if self.pieces.is_empty() {
            colors.push(self.sample(center));
        } else if !self.pieces.iter().any(|&area| self.holds(area, point) == Some(true)) {
            // A piece reaches into the emptiness beside it only along a side that has no neighbour.
            colors.extend([self.sample(center), [0.0; 4]]);
        }
        colors
    }

    /// Each channel of a pixel in 255ths, unless it samples where either side of a border is right.
    fn expected(&self, pixel: [u32; 2], samples: &[[f64; 2]], is_srgb: bool) -> Option<[Range; 3]> {
        let ([width, height], reach) = (self.image.size().map(|side| side as f32), self.reach());
        let center = self.source_point(pixel, [0.5; 2]);
        let is_tie = (0..2).any(|axis| (center[axis] - center[axis].round()).abs() < reach[axis]);
        let (whole, behind) = (Rect::new(0.0, 0.0, width, height), fractions(BACKGROUND.into()));
        let points = samples.iter().map(|&within| self.source_point(pixel, within));
        if points.clone().all(|point| self.holds(whole, point) == Some(false)) {
            return Some([0, 1, 2].map(|channel| [255.0 * behind[channel]; 2]));
        }
        let mut sums = [[0.0; 2]; 3];
        for point in points {
            let colors = match self.holds(whole, point)? {
                true if self.is_nearest && is_tie => return None,
                true => self.colors(point, center),
                false => vec![[0.0; 4]],
            };
            for (channel, sum) in sums.iter_mut().enumerate() {
                let blend = |it: &[f64; 4]| over(it[channel], it[3], behind[channel], is_srgb);
                let [least, most] = range(colors.iter().flat_map(blend));
                *sum = [sum[0] + least, sum[1] + most];
            }
        }
        let means = sums.map(|sum| sum.map(|it| it / samples.len() as f64));
        Some(means.map(|mean| mean.map(|it| 255.0 * if is_srgb { encoded(it) } else { it })))
    }
}

fn ends(area: Rect) -> [[f64; 2]; 2] {
    [[area.x, area.y], [area.x + area.width, area.y + area.height]].map(|it| it.map(f64::from))
}

fn range(values: impl IntoIterator<Item = f64>) -> Range {
    values.into_iter().fold([f64::MAX, f64::MIN], |[least, most], it| [least.min(it), most.max(it)])
}

/// A premultiplied sRGB value over another, in the space that blends.
///
/// Pages hold sRGB values, so [`TOLERANCE`] is of those. Blending light magnifies it: near black, a
/// 255th of light is 13 of an sRGB value. So there it is given to the value and alpha that go in.
fn over(value: f64, alpha: f64, below: f64, is_srgb: bool) -> Range {
    if !is_srgb {
        return [value + below * (1.0 - alpha); 2];
    }
    let error = if alpha == 0.0 { 0.0 } else { TOLERANCE / 255.0 };
    range([[-error, -error], [-error, error], [error, -error], [error, error]].map(
        |[more, denser]| {
            let alpha = (alpha + denser).clamp(1e-9, 1.0);
            light(((value + more) / alpha).clamp(0.0, 1.0)) * alpha + light(below) * (1.0 - alpha)
        },
    ))
}

/// How far `ours` lies outside the expected range, in 255ths.
fn distance([least, most]: Range, ours: f64) -> f64 {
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
        let (sprite, is_nearest) = (atlas.sprite(name).unwrap(), name.starts_with("nearest"));
        let has_seams = atlas == fixtures::cut::ATLAS && samples.len() > 1;
        let pieces = sprite.pieces().iter().filter(|_| has_seams).map(|it| it.area).collect();
        let loose = Loose { image, is_nearest, pieces, center, scale, rotation };
        let transform = Transform::at(center).stretch(scale).rotate(rotation).anchor([0.5, 0.5]);
        let ours = screen.picture(&batch(|it| it.sprite(sprite, transform)));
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
        // In linear light the range has the tolerance, which leaves the rounding of the result.
        let limit = if format.has_srgb_suffix() { 1.0 } else { TOLERANCE };
        assert!(error <= limit, "{error}/255: {place}");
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
    check(Blend::Normal, Transform::default().tint(paint).additive(), |top, below| top + below);
    check(Blend::Multiply, Transform::default().tint(paint), |top, below| top * below);
    check(Blend::Screen, Transform::default().tint(paint), |top, below| top + below - top * below);
}
