//! Files from other tools. `ATLAS_CORPUS` names the folder that holds them.

mod fonts;
mod pairs;
mod sheets;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use atlas_build::{Builder, Effort};
use atlas_format::Bitmap;
use atlas_tests::{Packed, art, corpus};

const ASEFILE_STRANGERS: &str = "ignore = ['tileset.png', 'util_extrude.png']";

/// The folders that do not build as they stand: what the error says, and settings that resolve it.
const REFUSED: &[(&str, &str, Option<&str>)] = &[
    // Two strips of letters are 6178 and 4605 pixels long.
    ("sprites/gdx-sgx-ninepatch", "too large for a page of 4096x4096", Some("max_size = 8192")),
    // Nothing in its descriptor says that it is a distance field.
    ("bmfont/msdf-roboto-json", "set `distance_field", Some("font.'*'.distance_field = 'msdf'")),
    // Two of its images have the name of an Aseprite file, and are no export of it.
    ("aseprite/asefile", "would both be `TILESET`", Some(ASEFILE_STRANGERS)),
    // Its image is a Git LFS object upstream.
    ("sheets/phaser3-multiatlas/faune-descriptor-only", "cannot find the image", None),
];

fn builder(folder: &str) -> Builder {
    Builder::new(corpus(folder)).effort(Effort::Quick)
}

fn build(folder: &str, settings: &str) -> Packed {
    Packed::build(&builder(folder).settings(settings))
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// The folders in `kind`, each of which is one asset directory.
fn folders(kind: &str) -> Vec<String> {
    let name = |path: &PathBuf| format!("{kind}/{}", path.file_name().unwrap().display());
    entries(&corpus(kind)).iter().filter(|path| path.is_dir()).map(name).collect()
}

/// The image that a descriptor names, or else the one of its own name.
fn page(descriptor: &Path, named: &str) -> Bitmap {
    let folder = descriptor.parent().unwrap();
    let name = named.rsplit(['/', '\\']).next().unwrap();
    let places = [".", "../textures", "../art"].map(|place| folder.join(place).join(name));
    let found = places.into_iter().find(|path| path.is_file());
    art::load(&found.unwrap_or_else(|| descriptor.with_extension("png")))
}

/// Builds a folder, with the settings that it needs if it is among those refused.
fn build_or_refuse(folder: &str) -> Option<Packed> {
    // The oracles read no colour profiles.
    let raw = if folder.starts_with("bmfont") { "" } else { "sprite.'**'.raw_color = true" };
    let Some(&(_, reason, remedy)) = REFUSED.iter().find(|refused| refused.0 == folder) else {
        return Some(build(folder, raw));
    };
    let errors = builder(folder).build().atlas.expect_err(folder).to_string();
    assert!(errors.contains(reason), "{errors}");
    remedy.map(|settings| Packed::build(&builder(folder).settings(settings).settings(raw)))
}

/// Each sprite's pixels are those that a plain reading of its file gives.
fn check_sprites(folder: &str, atlas: &Packed) {
    let mut files = HashMap::new();
    for (index, symbol) in atlas.symbols.sprites.iter().enumerate() {
        let (path, name) = (corpus(folder).join(&symbol.file), &atlas.tables.sprites[index].name);
        let expected = match path.extension().unwrap().to_str().unwrap() {
            // `pairs` compares these with their exports.
            "aseprite" => continue,
            "png" if name.ends_with(".9") => {
                let marked = art::load(&path);
                marked.crop([1, 1, marked.size()[0] - 2, marked.size()[1] - 2])
            }
            "png" => art::load(&path),
            _ => {
                let frames = files.entry(path).or_insert_with_key(|path| sheets::frames(path));
                let is_named = |key: &&String| name.ends_with(&**key);
                let key = frames.keys().filter(is_named).max_by_key(|key| key.len()).cloned();
                frames.remove(&key.expect(name)).unwrap()
            }
        };
        assert!(
            atlas.pixels(atlas.tables.regions[index]) == art::visible(expected),
            "{folder}: {name}"
        );
    }
    // What is left over is a font's page.
    let missed: Vec<_> = files.values().flat_map(HashMap::keys).collect();
    assert!(missed.len() <= atlas.tables.fonts.len(), "{folder}: {missed:?}");
}

fn check(folders: impl IntoIterator<Item = String>) {
    for folder in folders {
        let Some(atlas) = build_or_refuse(&folder) else { continue };
        assert!(!atlas.tables.regions.is_empty(), "{folder}");
        check_sprites(&folder, &atlas);
        fonts::check(&folder, &atlas);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn loose_images_build_and_keep_their_pixels() {
    check(["sprites", "aseprite"].into_iter().flat_map(folders).chain(["png".to_owned()]));
}

#[test]
#[ignore = "needs the corpus"]
fn sheets_build_and_keep_their_pixels() {
    check(folders("sheets").iter().flat_map(|kind| folders(kind)).chain(folders("pairs")));
}

#[test]
#[ignore = "needs the corpus"]
fn fonts_build_and_keep_their_pixels() {
    check(folders("bmfont"));
}

#[test]
#[ignore = "needs the corpus"]
fn outline_fonts_build() {
    for folder in folders("fonts") {
        let atlas = build(&folder, "");
        assert!(atlas.glyph(&atlas.tables.fonts[0], '7').0.trimmed_size()[1] > 10, "{folder}");
    }
}
