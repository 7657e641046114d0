//! The measurements of `docs/performance.md`.

use std::fs;
use std::path::Path;

use atlas_tests::{Folder, art, corpus};
use fastrand::Rng;
use walkdir::WalkDir;

use crate::strips::{self, Strip};
use crate::{cells, init, settings};

/// The weights were chosen by looking at these, and at `grids`.
const TUNING: [&str; 5] =
    ["kenney-platformer-redux", "kenney-ui", "gdx-sgx-ninepatch", "dcss/mon", "dcss/dngn"];
const HELD_OUT: [&str; 4] =
    ["kenney-space-shooter", "kenney-iso-character", "dcss/item", "dcss/effect"];

fn pngs(directory: &Path) -> Vec<String> {
    let entries = WalkDir::new(directory).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| entry.unwrap().path().to_str().unwrap().replace('\\', "/"));
    paths.filter(|path| path.ends_with(".png") && !path.ends_with(".9.png")).collect()
}

fn copy_of(directory: &Path) -> Folder {
    let folder = Folder::new();
    folder.copy(directory, ".");
    folder
}

#[test]
#[ignore = "needs the corpus"]
fn real_grids_are_right() {
    let folder = copy_of(&corpus("grids"));
    settings(&folder);
    let found = cells(&folder);
    for path in pngs(folder.path()) {
        let expected = match path.rsplit('/').next().unwrap().trim_end_matches(".png") {
            "ship-one-frame" | "Spear" => None,
            "enemy-big" => Some([32, 32]),
            "enemy-medium" => Some([32, 16]),
            "enemy-small" => Some([17, 16]),
            "ship" => Some([16, 24]),
            _ if path.contains("luizmelo") => Some([150, 150]),
            _ => Some([16, 16]),
        };
        let cell = found.iter().find(|(file, _)| path.ends_with(*file)).map(|(_, &cell)| cell);
        assert_eq!(cell, expected, "{path}");
    }
}

/// The strips that a seeded choice makes of a set's sprites.
fn strips_of(set: &str) -> Vec<Strip> {
    let paths = pngs(&corpus("sprites").join(set));
    let mut random = Rng::with_seed(2);
    let load = |path: &str| art::load(path.as_ref());
    let families = strips::families(&paths, 100).into_iter();
    let small = families.filter(|family| load(family[0]).size()[0] < 1024);
    small.map(|family| strips::assemble(&family, load, &mut random)).collect()
}

/// The shares of `cases` that get the expected cells, and that get others. Each image lies alone in
/// a folder, under a name that says nothing, so only its pixels count.
fn measure(title: &str, cases: impl Iterator<Item = (Vec<u8>, Option<[u32; 2]>)>) -> [f64; 2] {
    let (folder, mut expected) = (Folder::new(), Vec::new());
    for (index, (bytes, cell)) in cases.enumerate() {
        let name = format!("{index}/image.png");
        folder.write(&name, bytes);
        expected.push((name, cell));
    }
    assert!(init(folder.path()).status.success());
    let found = cells(&folder);
    let right = expected.iter().filter(|(name, cell)| found.get(name) == cell.as_ref()).count();
    let wrong =
        found.iter().filter(|(name, cell)| !expected.contains(&(name.to_string(), Some(**cell))));
    let (wrong, all) = (wrong.count(), expected.len());
    let written = fs::read_to_string(folder.join("atlas.toml")).unwrap();
    let comments = written.matches("\n# grid").count();
    println!("{title}: of {all}, {right} are right, {wrong} wrong, and {comments} have a comment");
    [right, wrong].map(|count| count as f64 / all as f64)
}

fn case(strip: Strip) -> (Vec<u8>, Option<[u32; 2]>) {
    (art::png(&strip.bitmap), Some(strip.cell))
}

fn tell_strips_from_sprites(sets: &[&str]) {
    let strips = sets.iter().flat_map(|set| strips_of(set));
    let [found, _] = measure(&format!("{sets:?}, strips"), strips.map(case));
    let paths = sets.iter().flat_map(|set| pngs(&corpus("sprites").join(set)));
    let sprites = paths.map(|path| (fs::read(path).unwrap(), None));
    let [whole, _] = measure(&format!("{sets:?}, loose sprites"), sprites);
    assert!(found >= 0.85 && whole >= 0.97);
}

fn find_padded_cells(sets: &[&str]) {
    let sheets = sets.iter().flat_map(|set| strips_of(set)).filter_map(strips::padded);
    let [right, wrong] = measure(&format!("{sets:?}, padded sheets"), sheets.map(case));
    assert!(right >= 0.5 && wrong <= 0.05);
}

#[test]
#[ignore = "needs the corpus"]
fn pixels_tell_strips_from_sprites_in_the_tuning_sets() {
    tell_strips_from_sprites(&TUNING);
}

#[test]
#[ignore = "needs the corpus"]
fn pixels_tell_strips_from_sprites_in_the_held_out_sets() {
    tell_strips_from_sprites(&HELD_OUT);
}

#[test]
#[ignore = "needs the corpus"]
fn padded_sheets_of_the_tuning_sets_are_right_or_left_whole() {
    find_padded_cells(&TUNING);
}

#[test]
#[ignore = "needs the corpus"]
fn padded_sheets_of_the_held_out_sets_are_right_or_left_whole() {
    find_padded_cells(&HELD_OUT);
}

#[test]
#[ignore = "needs the corpus"]
fn every_folder_builds() {
    let mut failed = Vec::new();
    for entry in WalkDir::new(corpus("")).min_depth(1).max_depth(3).sort_by_file_name() {
        let entry = entry.unwrap();
        let name = entry.path().strip_prefix(corpus("")).unwrap();
        let depth =
            if name.starts_with("png") { 1 } else { 2 + usize::from(name.starts_with("sheets")) };
        // `init` fails unless the folder builds with what it writes.
        if entry.file_type().is_dir()
            && entry.depth() == depth
            && !init(copy_of(entry.path()).path()).status.success()
        {
            failed.push(entry.file_name().to_owned());
        }
    }
    // It has no image.
    assert_eq!(failed, ["faune-descriptor-only"]);
}
