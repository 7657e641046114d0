//! `atlas_macroquad::draw`, called for each sprite and for all at once.

use atlas_macroquad::draw;
use atlas_tests::atlas;
use atlas_tests::bench::{race, time};
use macroquad::prelude as peer;

use crate::{ROUNDS, finish, flush, row, stub_draws};

const COUNT: usize = 500;

pub(crate) fn compare() {
    let sprites = [atlas::TILE, atlas::FRAMED, atlas::GROUND, atlas::PANEL.sprite()];
    let textures = sprites.map(atlas_macroquad::texture);
    let things = || (0..COUNT).map(|it| (it % sprites.len(), [it as f32, (it * 37 % 500) as f32]));
    let frame = |work: &dyn Fn()| time(|| (work(), flush(), finish()));
    let theirs = || {
        for (kind, [x, y]) in things() {
            peer::draw_texture(&textures[kind], x, y, peer::WHITE);
        }
    };
    let each = || things().for_each(|(kind, at)| _ = draw(|batch| batch.sprite(sprites[kind], at)));
    let once = || _ = draw(|batch| things().for_each(|(kind, at)| batch.sprite(sprites[kind], at)));
    println!("\n| 500 sprites | macroquad | atlas2d | Ratio |\n|---|--:|--:|--:|");
    for (place, is_stubbed) in [("stubbed", true), ("on screen", false)] {
        stub_draws(is_stubbed);
        let [theirs, each, once] =
            race(ROUNDS, [&mut || frame(&theirs), &mut || frame(&each), &mut || frame(&once)]);
        row(&format!("A `draw` for each, {place}"), "µs", theirs * 1e6, each * 1e6);
        row(&format!("One for all, {place}"), "µs", theirs * 1e6, once * 1e6);
    }
}
