//! The title's painting: a tower above a lake at dusk.

use crate::grain::{dithered, noise};
use crate::picture::{Picture, Rgba};

const SHORE: f32 = 132.0;
const SKY: [Rgba; 10] = [
    0x100e30ff, 0x1a1644ff, 0x28205cff, 0x402c74ff, 0x603884ff, 0x8c448cff, 0xbc5888ff, 0xe87880ff,
    0xfca47cff, 0xffd494ff,
];
const NEAR: Rgba = 0x0c0c20ff;

pub(super) fn dusk() -> Picture {
    Picture::from_fn(320, 180, |x, y| {
        let bank = 186.0 - 30.0 * ((x - 160.0) / 160.0).powi(2) + 2.0 * noise(x, 1.0);
        let pines = [[10.0, 62.0], [34.0, 98.0], [54.0, 130.0], [312.0, 84.0], [292.0, 124.0]];
        if y > bank || pines.into_iter().any(|tip| is_pine(x - tip[0], y - tip[1], 9.0)) {
            NEAR
        } else if y > SHORE {
            reflection(x, y)
        } else {
            land(x, y).unwrap_or_else(|| sky(x, y))
        }
    })
}

fn is_pine(aside: f32, below_tip: f32, tier: f32) -> bool {
    below_tip > 0.0 && aside.abs() < below_tip * 0.17 + below_tip % tier * 0.45
}

fn reflection(x: f32, y: f32) -> Rgba {
    let depth = y - SHORE;
    let (x, y) = (x + (noise(5.0, y) - 0.5) * (2.0 + depth * 0.25), SHORE - depth * 1.7);
    let [red, green, blue, _] = land(x, y).unwrap_or_else(|| sky(x, y)).to_be_bytes();
    let glint = if noise(x / 9.0, y) > 0.96 { 36 } else { 0 };
    Rgba::from_be_bytes([red / 3 * 2 + glint, green / 3 * 2 + glint, blue / 4 * 3 + glint, 255])
}

fn land(x: f32, y: f32) -> Option<Rgba> {
    let from_tower = (x - 236.0).abs();
    let hill = 106.0 + (from_tower / 9.0).powi(2);
    let is_roof = (62.0..76.0).contains(&y) && from_tower < (y - 62.0) * 0.62;
    let is_window = from_tower < 1.5 && (80.0..104.0).contains(&y) && y % 13.0 < 6.0;
    let treetop = 117.0 + 8.0 * noise(x / 7.0, 2.0);
    let peaks = |period: f32| (x / period % 2.0 - 1.0).abs();
    if is_window {
        Some(0xffe088ff)
    } else if is_roof || (y > 75.0 && from_tower < 6.0) || y > hill {
        Some(0x201840ff)
    } else if y > 128.0 || is_pine(x % 7.0 - 3.5, y - treetop, 3.0) {
        Some(0x2c2050ff)
    } else if y > 106.0 + 13.0 * peaks(33.0) + 4.0 * peaks(9.0) {
        Some(0x54387cff)
    } else if y > 88.0 + 26.0 * peaks(52.0) + 7.0 * peaks(15.0) {
        Some(0x8c5494ff)
    } else {
        None
    }
}

fn sky(x: f32, y: f32) -> Rgba {
    let is_moon = (x - 276.0).hypot(y - 26.0) < 12.0 && (x - 270.0).hypot(y - 23.0) > 11.0;
    if is_moon || noise(x, y) > 0.992 + y / 9000.0 {
        return 0xfff0d0ff;
    }
    let cloud = (x / 41.0 + y / 3.1).sin() * (x / 67.0 - y / 4.3).sin();
    let level = (y / 118.0).powf(1.5) + if cloud > 0.62 && y > 50.0 { 0.13 } else { 0.0 };
    dithered(&SKY, level, [x, y])
}
