//! The pixel art of the platformer.

use std::f32::consts::TAU;
use std::io;

use crate::folder::Folder;
use crate::grain::{CLEAR, dithered, noise, pick};
use crate::picture::{Picture, Rgba, WHITE};

const PAINTS: &[(char, Rgba)] = &[
    ('#', 0x241c38ff),
    ('w', WHITE),
    ('o', 0xf88838ff),
    ('O', 0xc85828ff),
    ('c', 0xffe8c0ff),
    ('t', 0x30b0a8ff),
    ('v', 0x9468d8ff),
    ('V', 0x6444a4ff),
];

const FOX: &str = "
    .....##...##..
    ....#oO#.#oO#.
    ....#ooo#ooo#.
    ....#ooooooo#.
    ....#oo#oo#o#.
    .##.#oo#oo#o##
    #cc##Occcccc##
    #cco##Occcc##.
    #ooo#ttttt##..
    .#ooOooocct#..
    ..#OOooocc#...
    ...##Ooooo#...";
/// Four of running, and one of leaping.
const LEGS: [&str; 5] = [
    "....#O##O#.... ....##..##....",
    "...#O#..#O#... ...##....##...",
    "....#O##O#.... ....##..##....",
    ".....#OO#..... .....####.....",
    "..#OO####OO#.. ..###....###..",
];

const BEETLE: &str = "
    ....#####.....
    ..##vwvvv##...
    .#vwvvvvvvV#..
    #vvvvVvvvVV###
    #vvVvvvvVVV#w#
    #VVVVVVVVVV###
    .############.";
const FEET: [&str; 2] = [".#...#...#....", "...#...#...#.."];

const GRASS: [Rgba; 3] = [0x2c8048ff, 0x48b050ff, 0x90dc68ff];
const EARTH: [Rgba; 4] = [0x5c3c34ff, 0x744c38ff, 0x7c543cff, 0x98704cff];

pub(crate) fn save(folder: &Folder) -> io::Result<()> {
    let strip = |body: &str, ends: &[&str]| {
        Picture::strip(ends.iter().map(|end| Picture::from_rows(&format!("{body} {end}"), PAINTS)))
    };
    folder.save("run", &strip(FOX, &LEGS[..4]))?;
    folder.save("leap", &strip(FOX, &LEGS[4..]))?;
    folder.save("beetle", &strip(BEETLE, &FEET))?;
    folder.save("coin", &Picture::strip([5.0, 3.6, 1.6, 3.6].map(coin)))?;
    folder.save("flag", &Picture::strip([0.0, 0.25, 0.5, 0.75].map(flag)))?;
    let tiles = [earth, turf, ledge, thorns].map(|tile| Picture::from_fn(16, 16, tile));
    folder.save("tiles", &Picture::strip(tiles))?;
    let backdrop = [clouds, peaks, hills].map(|tile| Picture::from_fn(128, 128, tile));
    folder.save("backdrop", &Picture::strip(backdrop))
}

fn coin(half_width: f32) -> Picture {
    Picture::from_fn(10, 10, |x, y| match ((x - 5.0) / half_width).hypot((y - 5.0) / 5.0) {
        1.0.. => CLEAR,
        0.72.. => 0xc88420ff,
        _ => pick(&[0xfff4b0ff, 0xffd050ff, 0xffd050ff], (x + y) / 20.0),
    })
}

fn flag(phase: f32) -> Picture {
    Picture::from_fn(16, 32, |x, y| {
        let wave = (TAU * (x / 14.0 - phase)).sin();
        match x {
            ..2.0 => pick(&[WHITE, 0x8890b0ff], x / 2.0),
            _ if (y - 7.0 - wave * x / 12.0).abs() > (17.0 - x) * 0.4 => CLEAR,
            _ => pick(&[0xc83050ff, 0xf04c54ff], wave / 2.0 + 0.7),
        }
    })
}

fn earth(x: f32, y: f32) -> Rgba {
    pick(&EARTH, 0.15 + 0.68 * noise(x / 2.0, y / 2.0))
}

fn turf(x: f32, y: f32) -> Rgba {
    let depth = y / (4.0 + 3.0 * noise(x / 2.0, 0.0));
    if depth < 1.0 { pick(&GRASS, 1.0 - depth) } else { earth(x, y) }
}

/// The left end of the turf.
fn ledge(x: f32, y: f32) -> Rgba {
    match x + y {
        ..3.0 => CLEAR,
        _ if x < 3.0 && x * 2.0 + y < 13.0 => pick(&GRASS, 1.0 - y / 10.0),
        _ => turf(x, y),
    }
}

fn thorns(x: f32, y: f32) -> Rgba {
    let aside = x % (16.0 / 3.0) - 8.0 / 3.0;
    if aside.abs() * 3.4 > y - 7.0 { CLEAR } else { pick(&[WHITE, 0x8890b0ff], aside + 0.5) }
}

fn clouds(x: f32, y: f32) -> Rgba {
    let puffs = [
        [26.0, 112.0, 9.0],
        [40.0, 108.0, 13.0],
        [55.0, 113.0, 8.0],
        [98.0, 84.0, 7.0],
        [108.0, 82.0, 9.0],
    ];
    let is_inside = |[left, top, radius]: [f32; 3]| (x - left).hypot(y - top) < radius;
    let floor = if x < 80.0 { 116.0 } else { 87.0 };
    let color = dithered(&[0xd8ecfcff, WHITE], (floor - y) / 8.0, [x, y]);
    if y < floor && puffs.into_iter().any(is_inside) { color } else { CLEAR }
}

fn peaks(x: f32, y: f32) -> Rgba {
    let ridge = |middle: f32, top: f32| top + (x - middle).abs() * 1.1;
    let top = ridge(44.0, 0.0).min(ridge(100.0, 18.0));
    match y - top {
        ..0.0 => CLEAR,
        _ if y < 14.0 + 5.0 * noise(x / 3.0, 0.0) => 0xf0f8ffff,
        _ => dithered(&[0x7c9cd0ff, 0x8cacdcff, 0x9cc0e8ff], y / 90.0, [x, y]),
    }
}

fn hills(x: f32, y: f32) -> Rgba {
    let top = 52.0 + 9.0 * (TAU * x / 128.0).sin() + 4.0 * (TAU * x / 64.0 + 1.0).sin();
    let ramp = [0x78c098ff, 0x60ac90ff, 0x509888ff];
    if y < top { CLEAR } else { dithered(&ramp, (y - top) / 48.0, [x, y]) }
}
