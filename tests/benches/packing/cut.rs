//! What `cut` saves and what it costs, beside the same sprites whole.

use std::hint::black_box;

use atlas_build::Builder;
use atlas_runtime::{Batch, Sprite};
use atlas_tests::bench::{race, time};
use atlas_tests::{Folder, Packed};

use crate::sets;
use crate::time::{build_script, cold};

const DRAWS: usize = 20_000;

pub(crate) fn compare() {
    let script = build_script();
    println!("| Set | Area | Of whole | Quads | Drawn pixels | Submit, whole | Cut | Cold build |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (name, directory) in sets() {
        let folders = ["", "cut = true"].map(|settings| {
            let folder = Folder::new();
            folder.copy(&directory, ".").write("atlas.toml", settings);
            folder
        });
        let atlases = folders.each_ref().map(|folder| Packed::build(&Builder::new(folder.path())));
        let [whole_area, area] = atlases.each_ref().map(|atlas| atlas.pages[0].pixels().len());
        let [whole, cut] = atlases.each_ref().map(sprites);
        let mut batches = [Batch::new(), Batch::new()];
        let [first, second] = &mut batches;
        let [whole_time, cut_time] =
            race(30, [&mut || submit(first, &whole), &mut || submit(second, &cut)]);
        let build = |index: usize| cold(&script, folders[index].path(), "debug");
        let [whole_build, cut_build] = race(3, [&mut || build(0), &mut || build(1)]);
        println!(
            "| {name} | {area} | {:.2}x | {:.2} | {:.2}x | {whole_time:.1} ns | {cut_time:.1} ns | {:.1}x |",
            area as f64 / whole_area as f64,
            atlases[1].quads_per_sprite(),
            drawn_pixels(&cut) / drawn_pixels(&whole),
            cut_build / whole_build
        );
    }
}

fn sprites(atlas: &Packed) -> Vec<Sprite> {
    atlas.runtime().sprites().map(|(_, sprite)| sprite).collect()
}

fn drawn_pixels(sprites: &[Sprite]) -> f64 {
    let pieces = sprites.iter().flat_map(|sprite| sprite.pieces());
    pieces.map(|piece| f64::from(piece.area.width * piece.area.height)).sum()
}

/// The nanoseconds that a sprite takes, with each of them in turn.
fn submit(batch: &mut Batch, sprites: &[Sprite]) -> f64 {
    batch.clear();
    let seconds = time(|| {
        for &sprite in sprites.iter().cycle().take(DRAWS) {
            batch.sprite(sprite, black_box([10.0, 20.0]));
        }
    });
    seconds * 1e9 / DRAWS as f64
}
