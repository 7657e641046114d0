//! An export says what its engine expects. `browser/engines.rs` asks the engines that run here.

use std::fs;

use atlas_build::Format;
use atlas_format::Bitmap;
use atlas_tests::{Folder, art};
use serde_json::{Value, json};

/// The directory that `assets` are exported into, or the errors.
fn export(assets: &Folder, format: Format) -> Result<Folder, String> {
    let out = Folder::new();
    let result = assets.builder().export(format, out.path());
    result.map(|_| out).map_err(|errors| errors.to_string())
}

/// A region, as libGDX's `TextureAtlasData` reads it.
#[derive(Debug, Default)]
struct Region {
    name: String,
    index: Option<u32>,
    bounds: Vec<u32>,
    is_rotated: bool,
}

/// The regions of an export of one page.
fn regions(out: &Folder) -> Vec<Region> {
    let mut regions: Vec<Region> = Vec::new();
    for line in fs::read_to_string(out.join("atlas.atlas")).unwrap().lines().skip(1) {
        match (line.split_once(':'), regions.last_mut()) {
            (None, _) => regions.push(Region { name: line.to_owned(), ..Region::default() }),
            (Some(("index", value)), Some(region)) => region.index = value.parse().ok(),
            (Some(("rotate", value)), Some(region)) => region.is_rotated = value == "true",
            (Some(("bounds", value)), Some(region)) => {
                region.bounds = value.split(',').map(|number| number.parse().unwrap()).collect();
            }
            _ => {}
        }
    }
    regions
}

#[test]
fn libgdx_gets_the_names_that_its_packer_gives() {
    let assets = Folder::new();
    for name in ["run_01", "run_09", "run_10", "hit3", "_4", "big_3000000000", "two_1", "two_01"] {
        assets.png(&format!("{name}.png"), &art::noise([2, 2], 1));
    }
    let mut patch = art::padded(&art::noise([3, 3], 1), [1; 4]);
    for mark in [2, 10] {
        patch.pixels_mut()[mark] = [0, 0, 0, 255];
    }
    assets.png("panel.9.png", &patch).png("bar_02.9.png", &patch);

    let regions = regions(&export(&assets, Format::Libgdx).unwrap());
    let mut keys: Vec<_> = regions.iter().map(|region| (&*region.name, region.index)).collect();
    keys.sort_unstable();
    let expected = [
        ("_4", None),
        ("bar", Some(2)),
        ("big_3000000000", None),
        ("hit3", None),
        ("panel", None),
        ("run", Some(1)),
        ("run", Some(9)),
        ("run", Some(10)),
        ("two", Some(1)),
        ("two_01", None),
    ];
    assert_eq!(keys, expected);
}

#[test]
fn libgdx_filters_no_foreign_colour_into_a_sprite() {
    let color = |number: u8| [number * 10 + 5, 255 - number * 10, 7];
    for settings in ["", "trim = true"] {
        let assets = Folder::new();
        assets.write("atlas.toml", settings);
        for number in 0..24 {
            let [red, green, blue] = color(number);
            let size = [3 + u32::from(number % 3), 3 + u32::from(number % 5)];
            // Every mix of clear and repeated edges, and a notch in each corner at the top left.
            let margins = [1, 2, 4, 8].map(|side| u32::from(number & side > 0));
            let ink =
                Bitmap::from_fn(size, |point| [red, green, blue, 255 * u8::from(point != [0, 0])]);
            assets.png(&format!("s_{number}.png"), &art::padded(&ink, margins));
        }
        let out = export(&assets, Format::Libgdx).unwrap();
        let page = art::load(&out.join("atlas.png"));
        for Region { index, bounds, .. } in regions(&out) {
            let [x, y, width, height] = bounds[..] else { panic!("{bounds:?}") };
            // A linear filter reaches one texel beyond the region, and mixes blocks of four.
            for top in y - 1..y + height {
                for left in x - 1..x + width {
                    let block = page.crop([left, top, 2, 2]);
                    let is_own = |texel: &[u8; 4]| texel[..3] == color(index.unwrap() as u8);
                    let is_unseen = block.pixels().iter().all(|texel| texel[3] == 0);
                    assert!(
                        is_unseen || block.pixels().iter().all(is_own),
                        "{index:?} at {left}, {top}"
                    );
                }
            }
        }
    }
}

/// A wide and a tall sprite, which share a page of 64 only if one turns.
fn crossed() -> Folder {
    let assets = Folder::new();
    assets.png("wide.png", &art::noise([58, 20], 1)).png("tall.png", &art::noise([20, 58], 2));
    assets
}

#[test]
fn libgdx_sprites_are_rotated_and_trimmed_only_if_asked() {
    let assets = crossed();
    assets.png("dot.png", &art::padded(&art::noise([2, 2], 3), [1, 2, 3, 4]));
    for (settings, size, is_rotated) in [
        ("", [6, 8], false),
        ("trim = true", [2, 2], false),
        ("rotate = true\nmax_size = 64", [6, 8], true),
    ] {
        assets.write("atlas.toml", settings);
        let regions = regions(&export(&assets, Format::Libgdx).unwrap());
        assert_eq!(regions[0].bounds[2..], size, "{settings}");
        assert_eq!(regions.iter().any(|region| region.is_rotated), is_rotated, "{settings}");
    }
}

#[test]
fn an_export_that_does_not_fit_says_what_its_format_forbids() {
    let assets = crossed();
    assets.write("atlas.toml", "max_size = 64").build();
    export(&assets, Format::Pixi).unwrap();
    let errors =
        [Format::Phaser, Format::Libgdx].map(|format| export(&assets, format).unwrap_err());
    insta::assert_snapshot!(errors.join("\n\n"));
}

#[test]
fn an_export_that_would_fit_in_pieces_says_that_it_packs_whole_sprites() {
    let assets = crossed();
    assets.write("atlas.toml", "max_size = 64\ncut = true").build();
    let error = export(&assets, Format::Phaser).unwrap_err();
    assert!(error.contains("exports pack whole sprites"), "{error}");
}

#[test]
fn pixi_gets_all_frames_of_an_animation_or_an_error() {
    let assets = Folder::new();
    for number in 1..=6 {
        assets.png(&format!("boom{number}.png"), &art::noise([40, 26], number));
    }
    assets.write("atlas.toml", "max_size = 64\nmax_pages = 4");
    export(&assets, Format::Phaser).unwrap();
    insta::assert_snapshot!(export(&assets, Format::Pixi).unwrap_err());
}

#[test]
fn a_shaped_font_is_kerned_like_any_other() {
    let [baked, shaped] = ["", "shaped = true"].map(|more| {
        let assets = Folder::new();
        assets.write("f.ttf", dejavu::sans::regular());
        assets.write("atlas.toml", format!("[font.f]\nchars = 'AVTo'\n{more}"));
        fs::read_to_string(export(&assets, Format::Libgdx).unwrap().join("f.fnt")).unwrap()
    });
    assert!(baked.contains("kerning first=65 second=86"));
    assert_eq!(shaped, baked);
}

#[test]
fn phaser_gets_a_font_on_one_page_or_an_error() {
    let assets = Folder::new();
    assets.write("f.ttf", dejavu::sans::regular());
    assets.write("atlas.toml", "max_size = 64\nmax_pages = 9\nfont.f.ranges = ['A-Z']");
    export(&assets, Format::Libgdx).unwrap();
    assert!(export(&assets, Format::Phaser).unwrap_err().contains("Phaser reads only one"));
}

#[test]
fn a_pivot_is_written_only_where_one_was_given() {
    let assets = Folder::new();
    for name in ["plain", "corner", "feet", "run1", "run2", "page"] {
        assets.png(&format!("{name}.png"), &art::noise([4, 4], 1));
    }
    let frame = json!({ "x": 0, "y": 0, "w": 2, "h": 2 });
    let frames =
        json!({ "a": { "frame": frame }, "b": { "frame": frame, "pivot": { "x": 0, "y": 0 } } });
    assets.write(
        "page.json",
        json!({ "frames": frames, "meta": { "image": "page.png" } }).to_string(),
    );
    assets.write(
        "atlas.toml",
        "[sprite]\ncorner.pivot = [0, 0]\nfeet.pivot = [0.5, 1]\nrun1.pivot = [1, 1]",
    );
    let out = export(&assets, Format::Phaser).unwrap();
    let sheet: Value = serde_json::from_slice(&out.contents("")["atlas.json"]).unwrap();
    for (name, x) in [
        ("plain", None),
        ("corner", Some(0.0)),
        ("feet", Some(0.5)),
        ("run2", Some(0.0)),
        ("page/a", None),
        ("page/b", Some(0.0)),
    ] {
        let frame = sheet["frames"].get(name).expect(name);
        assert_eq!(frame["pivot"]["x"].as_f64(), x, "{name}");
    }
}
