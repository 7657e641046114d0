//! What stands about, the light that it gives, and the frame of the interface.

use std::f32::consts::TAU;
use std::io;

use crate::folder::Folder;
use crate::grain::{CLEAR, noise, pick};
use crate::picture::{Picture, Rgba};

const GREEN: [Rgba; 5] = [0x16403cff, 0x226848ff, 0x348c4cff, 0x5cb454ff, 0x9cdc6cff];
const PINK: [Rgba; 5] = [0x582c58ff, 0x9c4c80ff, 0xd874a0ff, 0xf8a4c0ff, 0xffdce4ff];
const BARK: [Rgba; 4] = [0x30202cff, 0x94643cff, 0x6c4434ff, 0x30202cff];
const PAINTS: &[(char, Rgba)] = &[
    ('#', 0x241c38ff),
    ('g', 0x8890acff),
    ('l', 0xc0c8dcff),
    ('d', 0x5c6080ff),
    ('y', 0xffc850ff),
    ('w', 0xfff8d0ff),
    ('h', 0x8c5434ff),
    ('n', 0x141830f0),
];

const LAMP: &str = "
    ...##... ..#dd#.. .#dddd#. ######## .#ywwy#. .#ywwy#. .#yyyy#. .######. ..#hh#.. ..#hh#..
    ..#hh#.. ..#hh#.. ..#hh#.. ..#hh#.. ..#hh#.. ..#hh#.. .#lggd#. .######.";
const ROCK: &str = "
    ....#####... ..##llllg#.. .#lllggggd#. .#lggggggd#. #lgggggggdd# #ggggdggddd# #dgdddddddd#
    .##########.";
const PANEL: &str = "
    ..#####.. .#yyyyy#. #ywhhhwy# #yhnnnhy# #yhnnnhy# #yhnnnhy# #ywhhhwy# .#yyyyy#. ..#####..";

pub(super) fn save(quest: &Folder) -> io::Result<()> {
    quest.save("sprites/oak", &tree(GREEN))?;
    quest.save("sprites/cherry", &tree(PINK))?;
    quest.save("sprites/fire", &Picture::strip((0..6).map(fire)))?;
    quest.save("sprites/lamp", &Picture::from_rows(LAMP, PAINTS))?;
    quest.save("sprites/rock", &Picture::from_rows(ROCK, PAINTS))?;
    quest.save("sprites/panel", &Picture::from_rows(PANEL, PAINTS))?;
    quest.save("sprites/light", &white_disc(64, |distance| (1.0 - distance * distance).powi(2)))?;
    quest.save("sprites/shadow", &white_disc(16, |_| 1.0))?;
    quest.save("sprites/grain", &Picture::from_fn(10, 8, grain))
}

/// Round clumps of leaves, each lit from the upper left.
fn tree(leaves: [Rgba; 5]) -> Picture {
    /// Middle and radius, from the front to the back.
    const CLUMPS: [[f32; 3]; 6] = [
        [20.0, 11.0, 9.5],
        [11.0, 17.0, 8.5],
        [29.0, 17.0, 8.5],
        [20.0, 25.0, 9.5],
        [9.5, 26.0, 8.0],
        [30.5, 26.0, 8.0],
    ];
    Picture::from_fn(40, 46, |x, y| {
        let rough = noise(x / 2.0, y / 2.0) - 0.5;
        let is_within = |[left, top, radius]: [f32; 3], margin: f32| {
            (x - left).hypot(y - top) + rough < radius + margin
        };
        if let Some([left, top, radius]) = CLUMPS.into_iter().find(|&clump| is_within(clump, 0.0)) {
            let turned_away = (x - left + 3.0).hypot(y - top + 4.0) / radius;
            return pick(&leaves[1..], 1.12 - 0.5 * turned_away - y / 80.0 + 0.3 * rough);
        }
        if CLUMPS.into_iter().any(|clump| is_within(clump, 1.1)) {
            return leaves[0];
        }
        let across = (x - 20.0) / (3.6 + (y - 41.0).max(0.0) * 0.6);
        if y > 30.0 && across.abs() < 1.0 { pick(&BARK, 0.5 + across * 0.36) } else { CLEAR }
    })
}

fn fire(frame: u8) -> Picture {
    const FLAME: [Rgba; 4] = [0xe04830ff, 0xff9030ff, 0xffd860ff, 0xfffce0ff];
    let phase = f32::from(frame) / 6.0 * TAU;
    Picture::from_fn(16, 20, |x, y| {
        let rise = (17.0 - y) / 16.0;
        let aside = x - 8.0 + 2.0 * rise * (rise * 7.0 - phase).sin();
        let width = 9.0 * (rise + 0.1).max(0.0).sqrt() * (1.0 - rise);
        let heat = (width - aside.abs()) / 3.2 - 0.3 * noise(x, y + f32::from(frame) * 2.0);
        let from_log = (y - 16.5 - (x - 8.0).abs() * 0.3).abs();
        match (heat, from_log) {
            (0.0.., _) if rise > 0.0 => pick(&FLAME, heat),
            (_, ..1.0) => BARK[1],
            (_, ..2.0) => BARK[0],
            _ => CLEAR,
        }
    })
}

fn white_disc(side: u32, opacity_at: fn(f32) -> f32) -> Picture {
    let radius = side as f32 / 2.0;
    Picture::from_fn(side, side, |x, y| match (x - radius).hypot(y - radius) / radius {
        1.0.. => CLEAR,
        distance => 0xffffff00 | (opacity_at(distance) * 255.0) as Rgba,
    })
}

/// The order in which a slime dissolves: the darkest first, and roughly from the top.
fn grain(x: f32, y: f32) -> Rgba {
    let level = (noise(x, y) * 160.0 + y * 11.0) as u8;
    Rgba::from_be_bytes([level, level, level, 255])
}
