//! Exporting and importing again gives the same assets.

use std::path::{Path, PathBuf};
use std::{fs, thread};

use atlas_build::{Builder, Effort, Format};
use atlas_format::{Bitmap, Font, Region};
use atlas_tests::{Folder, Packed, art, corpus, repository};
use serde_json::{Value, json};

const FORMATS: [Format; 3] = [Format::Phaser, Format::Pixi, Format::Libgdx];

/// A glyph's pixels, and where they lie from the pen.
fn ink(atlas: &Packed, region: Region) -> (Bitmap, [i32; 2]) {
    let pixels = region.extract_trimmed(&atlas.pages[usize::from(region.page)]);
    let place = [0, 1].map(|axis| {
        ((f32::from(region.offset[axis]) - region.pivot[axis]) * 1000.0).round() as i32
    });
    if pixels.pixels().is_empty() { (Bitmap::default(), [0; 2]) } else { (pixels, place) }
}

fn assert_same_font(source: &Packed, before: &Font, copy: &Packed, after: &Font) {
    assert_eq!(
        (before.line_height, before.base, &before.characters),
        (after.line_height, after.base, &after.characters)
    );
    assert_eq!(source.kerning(before), copy.kerning(after));
    let ids = (0..before.characters.len() as u32)
        .map(|id| [id; 2])
        .chain(before.fallback.map(|id| [id, after.fallback.unwrap()]));
    for [old_id, new_id] in ids {
        let (old, new) = (
            source.tables.regions[(before.first_region + old_id) as usize],
            copy.tables.regions[(after.first_region + new_id) as usize],
        );
        assert_eq!(
            (before.advances[old_id as usize], old.sampling),
            (after.advances[new_id as usize], new.sampling)
        );
        assert!(ink(source, old) == ink(copy, new), "{}: glyph {old_id}", before.name);
    }
}

/// libGDX keeps neither a `.9` nor the zeros before an index.
fn libgdx_name(name: &str) -> String {
    let name = name.strip_suffix(".9").unwrap_or(name);
    let indexed =
        name.rsplit_once('_').and_then(|(stem, index)| Some((stem, index.parse::<u32>().ok()?)));
    indexed.map_or(name.to_owned(), |(stem, index)| format!("{stem}_{index}"))
}

fn assert_round_trip(builder: &Builder, formats: &[Format]) {
    let source = Packed::build(builder);
    for &format in formats {
        let out = Folder::new();
        builder.export(format, out.path()).unwrap();
        let copy = Packed::build(
            &Builder::new(out.path()).settings("max_size = 8192").effort(Effort::Quick),
        );
        assert_eq!(copy.tables.sprites.len(), source.tables.sprites.len());
        let by_name: std::collections::HashMap<_, _> =
            copy.tables.sprites.iter().map(|sprite| &sprite.name).zip(0..).collect();
        for (sprite, &before) in source.tables.sprites.iter().zip(&source.tables.regions) {
            let named = |name: &str| by_name.get(&format!("atlas/{name}")).copied();
            let index: usize = named(&sprite.name)
                .or_else(|| named(&libgdx_name(&sprite.name)).filter(|_| format == Format::Libgdx))
                .expect(&sprite.name);
            let (after, borders) = (copy.tables.regions[index], copy.tables.sprites[index].borders);
            assert!(source.pixels(before) == copy.pixels(after), "{format:?}: {}", sprite.name);
            // libGDX has no pivots, and the others have no padding.
            if format == Format::Libgdx {
                assert_eq!(sprite.borders, borders, "{}", sprite.name);
            } else {
                assert_eq!(
                    sprite.borders.map(|borders| borders.fixed),
                    borders.map(|borders| borders.fixed)
                );
                assert!((0..2).all(|axis| (before.pivot[axis] - after.pivot[axis]).abs() < 1e-3));
            }
        }
        for (font, names) in source.tables.fonts.iter().zip(&source.symbols.fonts) {
            assert_same_font(&source, font, &copy, copy.font(&names.symbol.constant));
        }
    }
}

fn samples(settings: &str) -> Builder {
    let builder =
        Builder::new(repository("tests/fixtures/main")).settings(settings).effort(Effort::Quick);
    let builder = builder
        .file("fonts/blocks.png", art::png(&art::font_page()))
        .file("run_1.png", art::png(&art::lace([3, 4], 1)));
    art::samples().iter().fold(builder, |builder, (name, image)| {
        builder.file(format!("{name}.png"), art::png(image))
    })
}

#[test]
fn every_format_round_trips_on_one_page_and_on_several() {
    assert_round_trip(&samples(""), &FORMATS);
    assert_round_trip(&samples("rotate = true\ntrim = true"), &[Format::Libgdx]);
    let disc = fs::read(repository("tests/fixtures/text/disc.fnt")).unwrap();
    let fonts =
        samples("max_size = 160\nmax_pages = 8\nfont.sans = { size = 40, ranges = [' -~'] }")
            .file("sans.ttf", dejavu::sans::regular())
            .file("disc.fnt", disc)
            .file("disc.png", art::png(&art::distance_field()));
    assert!(Packed::build(&fonts).pages.len() > 2);
    assert_round_trip(&fonts, &[Format::Pixi, Format::Libgdx]);
    // Each font must fit on a page.
    let fewer = fonts.settings("font.sans = { size = [38, 40, 42], ranges = ['A-P'] }");
    assert!(Packed::build(&fewer).pages.len() > 1);
    assert_round_trip(&fewer, &[Format::Phaser]);
}

#[test]
#[ignore = "needs the corpus"]
fn the_corpus_round_trips() {
    let folders = |path: &Path| {
        fs::read_dir(path)
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .filter(|path| path.is_dir())
            .collect::<Vec<_>>()
    };
    let kinds = ["sprites", "bmfont", "pairs", "aseprite", "fonts"]
        .map(corpus)
        .into_iter()
        .chain(folders(&corpus("sheets")));
    let all: Vec<_> = kinds
        .flat_map(|kind| folders(&kind))
        .chain([corpus("png")])
        .filter(|folder| !folder.ends_with("faune-descriptor-only"))
        .collect();
    assert!(all.len() >= 70, "the corpus is incomplete");
    let builder = |folder: &PathBuf| {
        let needed = if folder.ends_with("msdf-roboto-json") {
            "font.'*'.distance_field = 'msdf'"
        } else if folder.ends_with("asefile") {
            "ignore = ['tileset.png', 'util_extrude.png']"
        } else {
            ""
        };
        Builder::new(folder).settings("max_size = 8192").settings(needed).effort(Effort::Quick)
    };
    let builders: &Vec<Builder> = &all.iter().map(builder).collect();
    thread::scope(|scope| {
        for format in FORMATS {
            scope.spawn(move || {
                builders.iter().for_each(|builder| assert_round_trip(builder, &[format]))
            });
        }
    });
}

#[test]
fn json_holds_animations_and_properties_as_data() {
    let out = Folder::new();
    let builder =
        samples(r#"sprite.tile.properties = { 'a"</b>' = "\n", speed = 0.1, drops = [1, 2] }"#);
    let files = builder.export(Format::Phaser, out.path()).unwrap();
    assert_eq!(files, ["atlas.png", "atlas.json", "blocks.xml"].map(|name| out.join(name)));
    let sheet: Value = serde_json::from_slice(&fs::read(&files[1]).unwrap()).unwrap();
    assert_eq!(
        sheet["frames"]["tile"]["properties"],
        json!({ "a\"</b>": "\n", "speed": 0.1, "drops": [1, 2] })
    );
    assert_eq!(sheet["animations"]["jump"], json!(["linear/ad", "linear/ae"]));
    assert_eq!(
        sheet["timing"]["jump"],
        json!({ "durations": [100.0, 100.0], "pingPong": false, "repeat": 1, "next": "run" })
    );
}

#[test]
fn an_outline_is_flattened_into_its_glyph() {
    let (assets, out) = (Folder::new(), Folder::new());
    assets.write("sans.ttf", dejavu::sans::regular()).write(
        "atlas.toml",
        "font.sans = { size = 40, chars = 'l', high_dpi = true, outline.width = 2 }",
    );
    assets.builder().export(Format::Libgdx, out.path()).unwrap();
    let copy = out.build();
    let glyph = copy.pixels(copy.glyph(copy.font("SANS"), 'l').0);
    let middle: Vec<[u8; 4]> = (0..glyph.size()[0]).map(|x| glyph.pixel([x, 15])).collect();
    assert_eq!(
        [middle[1], middle[middle.len() / 2], middle[middle.len() - 2]],
        [[0, 0, 0, 255], [255; 4], [0, 0, 0, 255]]
    );
}
