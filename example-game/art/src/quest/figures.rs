//! The hero, the keeper of the fire, the slimes, and the icons.

use std::io;

use crate::folder::Folder;
use crate::grain::{CLEAR, pick};
use crate::picture::{Picture, Rgba, WHITE};

const INK: Rgba = 0x241c38ff;
const PAINTS: &[(char, Rgba)] = &[
    ('#', INK),
    ('w', WHITE),
    ('g', 0xb8c4dcff),
    ('s', 0xffd4a8ff),
    ('r', 0xf04c54ff),
    ('R', 0xa82c4cff),
    ('b', 0x4c88e8ff),
    ('B', 0x3454a8ff),
    ('y', 0xffd050ff),
    ('h', 0x8c5434ff),
    ('v', 0x9468d8ff),
    ('V', 0x6444a4ff),
];

const HERO: &str = "
    ....#####.....
    ..##rrrrr##...
    .#rrrrrrrrr#..
    #rRrrrrrrrrr#.
    #R#RRhhhhhhR#.
    .##Rhsssssh#..
    ..#Rss#ss#s#..
    ..#Rss#ss#s#..
    ...#Rsssss#...
    ..#RRrrrrr#...
    .#RRbbbbbbb#..
    .#Rsbbbbbbs#..
    ..##hhhyhh#...
    ...#BBBBBB#...";
const LEGS: [&str; 4] = [
    "...#hh##hh#... ...###..###...",
    "..#hh#..#hh#.. ..###....###..",
    "...#hh##hh#... ...###..###...",
    "....#hhhh#.... .....####.....",
];

const KEEPER: &str = "
    ......##........
    .....#vv#....##.
    ....#vvvV#..#yy#
    ....#vvvV#..#yw#
    ...#yyyyyy#..##.
    .##vvvvvvVV###h#
    #vvvvvvvvVVVV#h#
    .###ssssss####h#
    ...#s#ss#s#..#h#
    ...#wsssswg#.#h#
    ..#vwwwwwwgV##h#
    .#vvvwwwwgVVVss#
    .#svvvwwgVVV##h#
    ..#vvvvwVVV#.#h#
    ..#vvvvvVVV#.#h#
    .#vvvvvvVVVV##h#
    .###############";

const SWORD: &str = "
    ...#y#..........
    ####y##########.
    #hhhywwwwwwwwww#
    #hhhyggggggggg#.
    ####y#########..
    ...#y#..........";

const HEART: &str = "
    .###.###.
    #rwr#rrr#
    #wrrrrrR#
    #rrrrrrR#
    .#rrrrR#.
    ..#rrR#..
    ...#R#...
    ....#....";

pub(super) fn save(quest: &Folder) -> io::Result<()> {
    let steps = LEGS.map(|legs| Picture::from_rows(&format!("{HERO} {legs}"), PAINTS));
    quest.save("sprites/hero", &Picture::strip(steps))?;
    quest.save("sprites/slime", &Picture::strip([0.0, 1.0, 0.0, -1.2].map(slime)))?;
    quest.save("sprites/keeper", &Picture::from_rows(KEEPER, PAINTS))?;
    quest.save("sprites/sword", &Picture::from_rows(SWORD, PAINTS))?;
    quest.save("sprites/heart", &Picture::from_rows(HEART, PAINTS))
}

fn slime(squash: f32) -> Picture {
    const JELLY: [Rgba; 4] = [0x9c38a8ff, 0xd058c8ff, 0xf088dcff, 0xffd0f4ff];
    let (half_width, height) = (8.0 + squash, 13.0 - 1.5 * squash);
    Picture::from_fn(20, 16, |x, y| {
        let (aside, up) = (x - 10.0, 16.0 - y);
        let (across, rise) = (aside / half_width, (up / height - 0.3) / 0.7);
        let is_eye = aside.abs().floor() == 2.0 && (up - height * 0.45).abs() < 1.5;
        match across.hypot(rise) {
            1.0.. => CLEAR,
            0.87.. => INK,
            _ if is_eye || up < 1.0 => INK,
            _ => pick(&JELLY, 0.9 - 0.62 * (across + 0.35).hypot(rise - 0.5)),
        }
    })
}
