//! The tile map, and what stands on it.

use atlas_runtime::{Batch, Sprite};
use glam::{Vec2, vec2};

use super::art::{self, anim};

const TILE: f32 = 16.0;
const COLUMNS: usize = MAP[0].len() - 1;
const ROWS: usize = MAP.len() - 1;
pub(super) const SIZE: Vec2 = vec2(COLUMNS as f32 * TILE, ROWS as f32 * TILE);

const WATER: u8 = b'~';
const PATH: u8 = b'=';
const FLOWERS: u8 = b',';
pub(super) const HERO: u8 = b'@';
pub(super) const SLIME: u8 = b's';
pub(super) const FIRE: u8 = b'F';
pub(super) const LAMP: u8 = b'L';
const PROPS: [(u8, Sprite); 5] = [
    (b'T', art::OAK),
    (b'C', art::CHERRY),
    (b'o', art::ROCK),
    (b'K', art::KEEPER),
    (LAMP, art::LAMP),
];

/// Each character is a corner between four tiles.
const MAP: [&[u8]; 19] = [
    b"T.T.T.T.T..T.T.T.T.T.T.T.T.T.T.T.T",
    b".T.T.T.T.T.T..T.T.T.T.T.T.T.T.T.T.",
    b"T.T.....,...T...==..T.,...T..T.T.T",
    b".T..~~~~..C.....==.....T....,..T..",
    b"T..~~~~~~~...,..==..,.....C.....T.",
    b"..~~~~~~~~~.....==.T...o.......T.T",
    b"T.~~~~~~~~~~.,..==L.....,..s....T.",
    b"...~~~~~~~~..C..==...,.s......,..T",
    b"T.,.~~~~~..,======..........s...T.",
    b".T....~~..K=======.,s..,.........T",
    b"T..C.,....==F====@======..L.....T.",
    b".T......,..=====..,..=======.,...T",
    b"T..T..o.....==..,...s....=========",
    b".T...,..T...==.L..,...,C....======",
    b"T..T......,.==......o.....s...,.T.",
    b".T...T.C...==...T.,..T........T..T",
    b"T..T.....T.==.T...T....T..T.T...T.",
    b".T.T.T.T...==..T.T.T.T..T..T.T.T.T",
    b"T.T.T.T.T..==.T.T.T.T.T.T.T.T.T.T.",
];

fn corner(column: usize, row: usize) -> Vec2 {
    vec2(column as f32, row as f32) * TILE
}

/// Where the map has `symbol`.
pub(super) fn places(symbol: u8) -> impl Iterator<Item = Vec2> {
    MAP.iter().enumerate().flat_map(move |(row, line)| {
        let columns = (0..=COLUMNS).filter(move |&column| line[column] == symbol);
        columns.map(move |column| corner(column, row))
    })
}

pub(super) fn place(symbol: u8) -> Vec2 {
    places(symbol).next().expect("the map has one")
}

/// All that stands still, and where its foot is.
pub(super) fn props() -> Vec<(Sprite, Vec2)> {
    let each = |(symbol, sprite)| places(symbol).map(move |foot| (sprite, foot));
    PROPS.into_iter().flat_map(each).collect()
}

/// `position` after a step, which slides along whatever is in its way.
pub(super) fn walk(mut position: Vec2, step: Vec2) -> Vec2 {
    for part in [step.with_y(0.0), step.with_x(0.0)] {
        if is_free(position + part) {
            position += part;
        }
    }
    position
}

pub(super) fn is_free(point: Vec2) -> bool {
    if point.clamp(Vec2::splat(TILE), SIZE - TILE / 2.0) != point {
        return false;
    }
    let nearest = (point / TILE).round();
    let symbol = MAP[nearest.y as usize][nearest.x as usize];
    let is_solid = symbol == FIRE || PROPS.iter().any(|&(prop, _)| prop == symbol);
    symbol != WATER && !(is_solid && point.distance(nearest * TILE) < 6.0)
}

/// The tiles. The water and the flowers move by themselves, so this is filled once.
pub(super) fn ground() -> Batch {
    const ALL_CORNERS: usize = 0b1111;
    let mut batch = Batch::new();
    let mut random = fastrand::Rng::with_seed(5);
    for row in 0..ROWS {
        for column in 0..COLUMNS {
            let position = corner(column, row);
            let land = corners(column, row, |symbol| symbol != WATER);
            let path = corners(column, row, |symbol| [PATH, FIRE, HERO].contains(&symbol));
            if land != ALL_CORNERS {
                batch.animation(anim::WATER, position);
            }
            batch.sprite(art::GRASS[land], position);
            if path != 0 {
                batch.sprite(art::PATH[path], position);
            } else if land == ALL_CORNERS && random.bool() {
                let offset = [random.u8(..10), random.u8(..12)].map(f32::from);
                batch.sprite(art::TUFT, position + Vec2::from(offset));
            }
        }
    }
    for position in places(FLOWERS) {
        batch.animation(anim::FLOWERS, position - 4.0);
    }
    batch
}

/// A bit for each corner of a tile that is covered, in the order of reading.
fn corners(column: usize, row: usize, is_covered: fn(u8) -> bool) -> usize {
    (0..4).map(|bit| usize::from(is_covered(MAP[row + bit / 2][column + bit % 2])) << bit).sum()
}
