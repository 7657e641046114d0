//! Noise and dithering, which keep computed pixel art from looking computed.

use crate::picture::Rgba;

pub(crate) const CLEAR: Rgba = 0;

/// White noise from 0 to 1, which is constant within each whole pixel.
pub(crate) fn noise(x: f32, y: f32) -> f32 {
    let [x, y] = [x, y].map(|along| along.floor() as i32 as u32);
    let mut hash = x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_add(7).wrapping_mul(0x85eb_ca77);
    hash = (hash ^ (hash >> 15)).wrapping_mul(0x2c1b_3c6d);
    hash = (hash ^ (hash >> 13)).wrapping_mul(0x297a_2d39);
    (hash >> 16) as f32 / 65536.0
}

/// The colour at `level`, from 0 to 1, of a ramp.
pub(crate) fn pick(ramp: &[Rgba], level: f32) -> Rgba {
    ramp[((level * ramp.len() as f32) as usize).min(ramp.len() - 1)]
}

/// The same, with ordered dithering between neighbouring colours.
pub(crate) fn dithered(ramp: &[Rgba], level: f32, [x, y]: [f32; 2]) -> Rgba {
    const BAYER: [[f32; 2]; 2] = [[-0.3, 0.1], [0.3, -0.1]];
    pick(ramp, level + BAYER[y as usize % 2][x as usize % 2] / ramp.len() as f32)
}
