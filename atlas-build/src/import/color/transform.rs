//! Converts pixels to sRGB, and clips the colours that it lacks.
//!
//! moxcms reads the curves and the matrix. Its own 8-bit transforms round differently on each kind of
//! processor, so they are applied here. The loops index by hand, for unoptimised build scripts.

use std::sync::LazyLock;

use moxcms::{ColorProfile, Layout, ToneCurveEvaluator, ToneReprCurve, TransformOptions};

/// The steps of linear light. Next to black, each is a fifth of a level of sRGB.
const LIGHT_STEPS: usize = 1 << 14;
/// The bits that count of a 16-bit sample.
const DEEP_BITS: u32 = 13;
/// Versions of the sRGB profile differ by up to a third of this in their matrices.
const MATRIX_TOLERANCE: f64 = 0.003;

static SRGB: LazyLock<ColorProfile> = LazyLock::new(ColorProfile::new_srgb);

/// The nearest level of sRGB for each step of linear light.
static LEVELS: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let srgb = Shaper::new(&SRGB).expect("sRGB has curves and a matrix");
    let mut levels = Vec::new();
    for level in 0..=u8::MAX {
        let end = srgb.curves[0].evaluate_value((f32::from(level) + 0.5) / 255.0);
        levels.resize((end * LIGHT_STEPS as f32).ceil() as usize, level);
    }
    levels.resize(LIGHT_STEPS + 1, u8::MAX);
    levels
});

type Curve = Box<dyn ToneCurveEvaluator + Send + Sync>;

/// A curve for each channel to linear light, and a matrix from there to sRGB's primaries.
struct Shaper {
    curves: [Curve; 3],
    matrix: [[f64; 3]; 3],
}

impl Shaper {
    fn new(profile: &ColorProfile) -> Option<Self> {
        let [red, green, blue] = [&profile.red_trc, &profile.green_trc, &profile.blue_trc]
            .map(|curve| evaluator(curve.as_ref()?));
        let matrix = profile.transform_matrix(&SRGB).v;
        let is_sound = matrix.as_flattened().iter().all(|factor| factor.is_finite());
        let curves = [red?, green?, blue?];
        (profile.is_matrix_shaper() && is_sound).then_some(Self { curves, matrix })
    }

    fn is_srgb(&self) -> bool {
        let keeps_channel = |channel: usize| {
            let is_identity = (0..3).all(|other| {
                let expected = if other == channel { 1.0 } else { 0.0 };
                (self.matrix[channel][other] - expected).abs() <= MATRIX_TOLERANCE
            });
            let keeps_level = |level: u8| {
                let light = self.curves[channel].evaluate_value(f32::from(level) / 255.0);
                encode(&LEVELS, light).abs_diff(level) <= 1
            };
            is_identity && (0..=u8::MAX).step_by(15).all(keeps_level)
        };
        (0..3).all(keeps_channel)
    }

    fn convert(&self, pixels: &mut [[u8; 4]], deep: Option<&[[u16; 4]]>) {
        let most: u16 = if deep.is_some() { (1 << DEEP_BITS) - 1 } else { 255 };
        let tables: [Vec<f32>; 3] = self.curves.each_ref().map(|curve| {
            let light = |sample| curve.evaluate_value(f32::from(sample) / f32::from(most));
            (0..=most).map(light).collect()
        });
        let tables = tables.each_ref().map(Vec::as_slice);
        let (matrix, levels) = (self.matrix.map(|row| row.map(|factor| factor as f32)), &**LEVELS);
        let (mut index, count) = (0, pixels.len());
        while index < count {
            let (pixel, mut light, mut channel) = (&mut pixels[index], [0.0; 3], 0);
            while channel < 3 {
                light[channel] = tables[channel][match deep {
                    Some(deep) => (deep[index][channel] >> (16 - DEEP_BITS)) as usize,
                    None => pixel[channel] as usize,
                }];
                channel += 1;
            }
            while channel > 0 {
                channel -= 1;
                let row = &matrix[channel];
                let mixed = row[0] * light[0] + row[1] * light[1] + row[2] * light[2];
                pixel[channel] = encode(levels, mixed);
            }
            index += 1;
        }
    }
}

fn evaluator(curve: &ToneReprCurve) -> Option<Curve> {
    // A table of one entry is a gamma in 8.8 bits. moxcms only approximates its power.
    if let ToneReprCurve::Lut(table) = curve
        && let [gamma] = table[..]
    {
        return evaluator(&ToneReprCurve::Parametric(vec![f32::from(gamma) / 256.0]));
    }
    curve.make_linear_evaluator().ok()
}

fn encode(levels: &[u8], light: f32) -> u8 {
    let step = (light * LIGHT_STEPS as f32 + 0.5) as usize;
    if step < LIGHT_STEPS { levels[step] } else { u8::MAX }
}

/// False for sRGB however it is spelled, and for a profile that is of no use.
pub(super) fn changes_colors(profile: &ColorProfile) -> bool {
    match Shaper::new(profile) {
        Some(shaper) => !shaper.is_srgb(),
        None => profile.lut_a_to_b_perceptual.is_some(),
    }
}

/// `deep` holds the same pixels with 16 bits a sample, if the file has that many.
pub(super) fn to_srgb(profile: &ColorProfile, pixels: &mut [[u8; 4]], deep: Option<&[[u16; 4]]>) {
    match Shaper::new(profile) {
        Some(shaper) => shaper.convert(pixels, deep),
        None => _ = through_tables(profile, pixels),
    }
}

/// For the few profiles that are only look-up tables. In `f64`, moxcms has one path for all processors.
fn through_tables(profile: &ColorProfile, pixels: &mut [[u8; 4]]) -> Result<(), moxcms::CmsError> {
    let options = TransformOptions::default();
    let transform = profile.create_transform_f64(Layout::Rgba, &SRGB, Layout::Rgba, options)?;
    for samples in pixels.as_flattened_mut().chunks_mut(4096) {
        let source: Vec<f64> = samples.iter().map(|&sample| f64::from(sample) / 255.0).collect();
        let mut converted = source.clone();
        transform.transform(&source, &mut converted)?;
        for (sample, value) in samples.iter_mut().zip(converted) {
            *sample = (value * 255.0).round() as u8;
        }
    }
    Ok(())
}
