//! What Tiled and LDtk files say of their images.

use atlas_build::{Bitmap, Builder};
use atlas_tests::{Folder, art};

use crate::{cells, settings};

fn sprites(folder: &Folder) -> Vec<Bitmap> {
    let assets = Builder::new(folder.path()).survey().unwrap().assets;
    assets.iter().filter(|asset| asset.size() != [0, 0]).map(|asset| asset.bitmap()).collect()
}

fn tileset(image: &str) -> String {
    format!(r#"<tileset tilewidth="8" tileheight="8"><image {image}/></tileset>"#)
}

#[test]
fn ldtk_counts_a_partial_column_and_row() {
    let (folder, image) = (Folder::new(), art::noise([26, 17], 1));
    let tileset = r#"{"relPath": "a.png", "tileGridSize": 8, "padding": 1, "spacing": 2}"#;
    folder
        .png("a.png", &image)
        .write("a.ldtk", format!(r#"{{"defs": {{"tilesets": [{tileset}]}}}}"#));
    assert!(settings(&folder).contains("\ngrid = [8, 8] # 3x2 cells"));
    let extended = art::padded(&image, [0, 0, 8, 8]);
    let cell = |index: u32| extended.crop([1 + index % 3 * 10, 1 + index / 3 * 10, 8, 8]);
    assert_eq!(sprites(&folder), Vec::from_iter((0..6).map(cell)));

    folder.write("atlas.toml", "[sprite.a]\ngrid = [8, 8]\nmargin = 1\nspacing = 2");
    assert_eq!(sprites(&folder), [cell(0), cell(1)]);
    for cells in ["frames = 2", r#"grid = "square""#] {
        folder.write("atlas.toml", format!("[sprite.a]\n{cells}\npartial_cells = true"));
        assert!(folder.errors().contains("needs"));
    }
}

#[test]
fn ldtk_counts_a_partial_row_that_is_the_only_one() {
    let (folder, image) = (Folder::new(), art::noise([16, 5], 1));
    let project = r#"{"defs": {"tilesets": [{"relPath": "a.png", "tileGridSize": 8}]}}"#;
    folder.png("a.png", &image).write("a.ldtk", project);
    assert!(settings(&folder).contains("\ngrid = [8, 8] # 2x1 cells"));
    let extended = art::padded(&image, [0, 0, 0, 3]);
    assert_eq!(sprites(&folder), [0, 8].map(|x| extended.crop([x, 0, 8, 8])));
}

#[test]
fn tiled_key_colours_become_clear() {
    let keyed = Bitmap::from_fn([19, 8], |[x, _]| match x {
        2 | 10 => [9, 9, 9, 255],
        _ => [255, 0, 171, 255],
    });
    let json = r##""image": "a.png", "transparentcolor": "#ff00ab""##;
    for (file, map, count) in [
        ("a.tsx", tileset(r#"source="a.png" trans="FF00AB""#), 2),
        ("a.tsj", format!(r#"{{"tilewidth": 8, "tileheight": 8, {json}}}"#), 2),
        ("a.tmj", format!(r#"{{"layers": [{{"layers": [{{{json}}}]}}]}}"#), 1),
    ] {
        let folder = Folder::new();
        folder.png("a.png", &keyed).write(file, map);
        assert!(settings(&folder).contains("\ncolor_key = \"#ff00ab\""));
        let sprites = sprites(&folder);
        let ink = sprites.iter().flat_map(Bitmap::pixels).filter(|pixel| pixel[3] > 0);
        assert_eq!((sprites.len(), ink.count()), (count, 16), "{file}");
    }
}

#[test]
fn an_image_from_elsewhere_is_a_tileset_only_if_its_size_agrees() {
    let folder = Folder::new();
    for (name, width) in [("moved", 32), ("other", 64)] {
        let image = format!(r#"source="../{name}.png" width="{width}" height="16""#);
        folder.png(&format!("{name}.png"), &art::noise([32, 16], 1));
        folder.write(&format!("{name}.tsx"), tileset(&image));
    }
    settings(&folder);
    assert_eq!(Vec::from_iter(cells(&folder).keys()), ["moved.png"]);
}

#[test]
fn a_tileset_that_would_drop_ink_is_a_comment() {
    let folder = Folder::new();
    folder.png("a.png", &art::noise([19, 16], 1)).write("a.tsx", tileset(r#"source="a.png""#));
    assert!(settings(&folder).contains("from a map's tileset, but it would drop 48 pixels of ink"));
    assert!(cells(&folder).is_empty());
}

#[test]
fn maps_are_included_unless_they_would_not_build() {
    let folder = Folder::new();
    let map = |image| {
        format!(
            r#"<map tilewidth="8" tileheight="8">{}</map>"#,
            tileset(&format!("source='../{image}'"))
        )
    };
    folder.png("a.png", &art::noise([16, 8], 1)).write("good/one.tmx", map("a.png"));
    folder.write("mixed/[two].tmx", map("a.png")).write("mixed/three.tmx", map("gone.png"));
    let written = settings(&folder);
    assert!(
        written.contains("\ninclude = [\"good/*.tmx\", \"mixed/[[]two[]].tmx\"]\n"),
        "{written}"
    );
    assert!(written.contains("\n# \"mixed/three.tmx\": cannot find `gone.png`\n"), "{written}");
    assert_eq!(folder.build().level_count(), 2);
}

#[test]
fn drawings_are_included_and_suffixes_are_densities() {
    let (folder, drawing) =
        (Folder::new(), r#"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4">"#);
    folder
        .write("star.svg", format!("{drawing}</svg>"))
        .write("word.svg", format!("{drawing}<text>a</text></svg>"));
    folder.png("icon.png", &art::noise([2, 2], 1)).png("icon@2x.png", &art::noise([4, 4], 1));
    let written = settings(&folder);
    assert!(written.contains("\n# \"word.svg\": its text needs the font"), "{written}");
    let atlas = folder.build();
    assert_eq!((atlas.constants(), atlas.region("ICON").density), (vec!["ICON", "STAR"], 2.0));
}
