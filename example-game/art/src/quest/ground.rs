//! Tiles. Grass and paths have one for each set of covered corners, as in marching squares.

use std::f32::consts::TAU;
use std::io;

use crate::folder::Folder;
use crate::grain::{CLEAR, noise, pick};
use crate::picture::{Picture, Rgba};

const SIDE: u32 = 16;
const GRASS: [Rgba; 3] = [0x4c9c54ff, 0x57aa58ff, 0x6cbc60ff];
const SAND: [Rgba; 3] = [0xb48c5cff, 0xcca670ff, 0xe0c088ff];

pub(super) fn save(quest: &Folder) -> io::Result<()> {
    quest.save("sprites/grass", &Picture::strip((0..16).map(grass)))?;
    quest.save("sprites/path", &Picture::strip((0..16).map(path)))?;
    quest.save("sprites/water", &Picture::strip((0..4).map(water)))?;
    quest.save("sprites/flowers", &Picture::strip([0, 1].map(flowers)))?;
    let blades = [('g', 0x3a8450ff), ('l', 0x8cd470ff)];
    quest.save("sprites/tuft", &Picture::from_rows("..l... l.g..l g.g.g. .gggg.", &blades))
}

/// Interpolates the corners, whose bits run in the order of reading, and roughens the result.
fn cover(corners: u8, x: f32, y: f32) -> f32 {
    let [across, down] = [x, y].map(|along| along / SIDE as f32);
    let bit = |index: u8| f32::from(corners >> index & 1);
    let [top, bottom] = [0, 2].map(|left| bit(left) * (1.0 - across) + bit(left + 1) * across);
    top * (1.0 - down) + bottom * down + 0.04 * ((across * TAU).sin() + (down * TAU).cos())
}

fn speckled(ramp: [Rgba; 3], x: f32, y: f32) -> Rgba {
    match noise(x, y) {
        ..0.06 => ramp[0],
        ..0.97 => ramp[1],
        _ => ramp[2],
    }
}

fn grass(corners: u8) -> Picture {
    Picture::from_fn(SIDE, SIDE, |x, y| match cover(corners, x, y) {
        0.62.. => speckled(GRASS, x, y / 2.0),
        0.54.. => 0x3a8450ff,
        0.42.. => 0x7c5c48ff,
        0.34.. => 0xd0f4ffe0,
        0.16.. => 0x90e0f050,
        _ => CLEAR,
    })
}

fn path(corners: u8) -> Picture {
    Picture::from_fn(SIDE, SIDE, |x, y| match cover(corners, x, y) + 0.16 * noise(y, x) {
        0.66.. => speckled(SAND, x / 2.0, y),
        0.54.. => SAND[0],
        0.46.. => GRASS[0],
        _ => CLEAR,
    })
}

fn water(frame: u8) -> Picture {
    Picture::from_fn(SIDE, SIDE, |x, y| {
        let phase = f32::from(frame) / 4.0 + noise(0.0, y);
        let ripple = ((x / SIDE as f32 + noise(3.0, y)) * TAU).sin() * (phase * TAU).sin();
        let level = if y as u32 % 3 == 1 { ripple } else { 0.0 };
        pick(&[0x3478c8ff, 0x3478c8ff, 0x4c98dcff, 0xa0dcf8ff], level * 0.85)
    })
}

fn flowers(frame: usize) -> Picture {
    const SWAY: [&str; 2] = [
        ".w........ wyw....... .w.....p.. .g....pyp. .gg....p.. .......g.. ......gg..",
        "..w....... .wyw...... ..w.....p. .g.....pyp .gg.....p. .......g.. ......gg..",
    ];
    let petals = [('w', 0xffffffff), ('p', 0xff9cc8ff), ('y', 0xffd050ff), ('g', 0x2c7448ff)];
    Picture::from_rows(SWAY[frame], &petals)
}
