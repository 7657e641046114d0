//! The peers get the same images: trimmed, equal ones merged, and a gutter of one pixel on each
//! side. Each gets the best of five widths, with the height bisected.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use atlas_build::{Builder, Effort};
use atlas_tests::Packed;
use atlas_tests::bench::mean;
use rectangle_pack::{
    GroupedRectsToPlace, RectToInsert, TargetBin, contains_smallest_box, pack_rects,
    volume_heuristic,
};

use crate::{node, sets};

pub(crate) fn compare() {
    println!(
        "| Set | rectangle-pack | crunch | maxrects-packer | `quick` | `best` |\n|---|--:|--:|--:|--:|--:|"
    );
    let (mut ratios, mut cut_ratios) = (Vec::new(), Vec::new());
    for (name, directory) in sets() {
        let cells = cells(&directory);
        let widths = widths(&cells);
        let peers = [
            smallest(&cells, widths, rectangle_pack_fits),
            smallest(&cells, widths, crunch_fits),
            node("maxrects.js", &[&format!("{cells:?}"), &format!("{widths:?}")]),
        ];
        let best_peer = peers.into_iter().fold(f64::INFINITY, f64::min);
        let [quick, best] = [Effort::Quick, Effort::Best].map(|effort| {
            Packed::build(&Builder::new(&directory).effort(effort)).pages[0].pixels().len() as f64
        });
        let [first, second, third] = peers;
        println!(
            "| {name} | {first} | {second} | {third} | {quick} ({:.3}x) | {best} ({:.3}x) |",
            quick / best_peer,
            best / best_peer
        );
        ratios.push(best / best_peer);
        let cut = Packed::build(&Builder::new(&directory).settings("cut = true"));
        cut_ratios.push(cut.pages[0].pixels().len() as f64 / best_peer);
    }
    println!("\n`best` is {:.3}x the best peer, as a geometric mean.", mean(&ratios));
    println!("With `cut`, it is {:.3}x: {cut_ratios:.3?}.", mean(&cut_ratios));
}

fn cells(directory: &Path) -> Vec<[u32; 2]> {
    let atlas = Packed::build(&Builder::new(directory).effort(Effort::Quick));
    let images: BTreeSet<_> =
        atlas.tables.regions.iter().map(|region| region.extract_trimmed(&atlas.pages[0])).collect();
    images
        .iter()
        .filter(|image| !image.pixels().is_empty())
        .map(|image| image.size().map(|side| side + 2))
        .collect()
}

fn total(cells: &[[u32; 2]]) -> u32 {
    cells.iter().map(|[width, height]| width * height).sum()
}

fn widths(cells: &[[u32; 2]]) -> [u32; 5] {
    [80, 90, 100, 110, 125].map(|percent| total(cells).isqrt() * percent / 100)
}

fn smallest(cells: &[[u32; 2]], widths: [u32; 5], fits: fn(&[[u32; 2]], [u32; 2]) -> bool) -> f64 {
    let area = |width: u32| {
        let heights: Vec<u32> = (total(cells) / width..total(cells) * 2 / width).collect();
        heights
            .get(heights.partition_point(|&height| !fits(cells, [width, height])))
            .map(|height| width * height)
    };
    widths.into_iter().filter_map(area).min().map_or(f64::INFINITY, f64::from)
}

fn rectangle_pack_fits(cells: &[[u32; 2]], [width, height]: [u32; 2]) -> bool {
    let mut rects = GroupedRectsToPlace::<usize, ()>::new();
    for (index, &[width, height]) in cells.iter().enumerate() {
        rects.push_rect(index, None, RectToInsert::new(width, height, 1));
    }
    let mut bins = BTreeMap::from([((), TargetBin::new(width, height, 1))]);
    pack_rects(&rects, &mut bins, &volume_heuristic, &contains_smallest_box).is_ok()
}

fn crunch_fits(cells: &[[u32; 2]], [width, height]: [u32; 2]) -> bool {
    let items = cells.iter().map(|&[width, height]| {
        crunch::Item::new((), width as usize, height as usize, crunch::Rotation::Allowed)
    });
    crunch::pack(crunch::Rect::of_size(width as usize, height as usize), items).is_ok()
}
