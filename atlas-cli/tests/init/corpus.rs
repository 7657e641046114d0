//! The measurements of `docs/performance.md`.

use std::path::Path;

use atlas_tests::{Folder, art, corpus};
use fastrand::Rng;
use walkdir::WalkDir;

use crate::{cells, init, settings, strips};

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

/// The shares of strips found and of sprites left whole. Each image lies alone in a folder, under a
/// name that says nothing, so only its pixels count.
fn measure(sets: &[&str]) -> [f64; 2] {
    let (folder, mut expected) = (Folder::new(), Vec::new());
    let name = |index: usize| format!("{index}/image.png");
    for set in sets {
        let paths = pngs(&corpus("sprites").join(set));
        let mut random = Rng::with_seed(2);
        let is_small = |family: &Vec<&str>| art::load(family[0].as_ref()).size()[0] < 1024;
        for family in strips::families(&paths, 100).into_iter().filter(is_small) {
            let strip = strips::assemble(&family, |path| art::load(path.as_ref()), &mut random);
            folder.png(&name(expected.len()), &strip.bitmap);
            expected.push(Some(strip.cell));
        }
        for path in &paths {
            folder.write(&name(expected.len()), std::fs::read(path).unwrap());
            expected.push(None);
        }
    }
    assert!(init(folder.path()).status.success());
    let found = cells(&folder);
    [true, false].map(|is_strip| {
        let cases = expected.iter().enumerate().filter(|(_, cell)| cell.is_some() == is_strip);
        let right = cases.clone().filter(|(index, cell)| found.get(&name(*index)) == cell.as_ref());
        let (right, all) = (right.count(), cases.count());
        println!(
            "{sets:?}: {right} of {all} {}",
            if is_strip { "strips" } else { "loose sprites" }
        );
        right as f64 / all as f64
    })
}

#[test]
#[ignore = "needs the corpus"]
fn pixels_tell_strips_from_sprites_in_the_tuning_sets() {
    let [found, whole] = measure(&TUNING);
    assert!(found >= 0.85 && whole >= 0.97);
}

#[test]
#[ignore = "needs the corpus"]
fn pixels_tell_strips_from_sprites_in_the_held_out_sets() {
    let [found, whole] = measure(&HELD_OUT);
    assert!(found >= 0.85 && whole >= 0.97);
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
