//! Tiled's maps equal the picture of Tiled's own `tmxrasterizer`, in XML and in the JSON that Tiled exports.

use std::io::Write;
use std::process::Command;

use atlas_runtime::Bitmap;
use atlas_tests::{Folder, Run, art, corpus};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::{TILESET, csv, folder, gids, layer, level, on_black, render, tmx};

const FLIPS: u32 = 0xe000_0000;

fn tool(folder: &Folder, name: &str, arguments: &[&str]) {
    let mut command = Command::new(name);
    command.env("QT_QPA_PLATFORM", "offscreen").env("XDG_CONFIG_HOME", folder.join(".config"));
    let absolute = |word: &&str| if word.contains('.') { folder.join(word) } else { word.into() };
    Run::of(command.args(arguments.iter().map(absolute))).output();
}

#[derive(Default)]
struct Case {
    /// The point of the map that the oracle has in its corner.
    corner: [f32; 2],
    milliseconds: u32,
    /// Whether tiles are turned by sixths. Qt's 16.16 steps then take either side of a boundary between texels.
    is_turned: bool,
}

impl Case {
    #[track_caller]
    fn check(&self, folder: &Folder, map: &str) {
        // The oracle loses templates, and changes frames one millisecond late.
        let has_templates = map.contains("template=");
        folder.write("map.tmx", map);
        tool(folder, "tiled", &["--export-map", "json", "map.tmx", ".map.json"]);
        tool(
            folder,
            "tiled",
            &["--detach-templates", "--export-map", "tmx", "map.tmx", ".detached.tmx"],
        );
        let (source, time) = (
            if has_templates { ".detached.tmx" } else { "map.tmx" },
            (self.milliseconds + 1).to_string(),
        );
        tool(
            folder,
            "tmxrasterizer",
            &["--no-smoothing", "--advance-animations", &time, source, ".out.png"],
        );
        let expected = on_black(&art::load(&folder.join(".out.png")));
        self.compare(folder, &expected, map);
        folder.remove("map.tmx").copy(&folder.join(".map.json"), "map.json");
        self.compare(folder, &expected, &format!("JSON of {map}"));
        folder.remove("map.json");
    }

    #[track_caller]
    fn compare(&self, folder: &Folder, expected: &Bitmap, name: &str) {
        let (level, size @ [width, height]) = (level(folder), expected.size());
        let drawn = render(size, |batch| {
            batch.set_time(self.milliseconds as f32 / 1000.0);
            batch.level(level, self.corner.map(|along| -along));
        });
        assert!(expected.pixels().iter().any(|&pixel| pixel != [0, 0, 0, 255]), "{name} is blank");
        let is_flat = |[x, y]: [u32; 2]| {
            let around = (y.saturating_sub(1)..(y + 2).min(height))
                .flat_map(|y| (x.saturating_sub(1)..(x + 2).min(width)).map(move |x| [x, y]));
            around.into_iter().all(|other| expected.pixel(other) == expected.pixel([x, y]))
        };
        let compared = Bitmap::from_fn(size, |at| {
            if self.is_turned && !is_flat(at) { expected } else { &drawn }.pixel(at)
        });
        let wrong = art::mismatches(&compared, expected);
        if wrong > 0 {
            let out = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
            let both = Bitmap::from_fn([2 * width, height], |[x, y]| {
                if x < width { expected } else { &drawn }.pixel([x % width, y])
            });
            std::fs::write(
                out.join(format!(
                    "{}.png",
                    std::thread::current().name().unwrap().replace(':', "_")
                )),
                art::png(&both),
            )
            .unwrap();
        }
        assert_eq!(wrong, 0, "{name}");
    }
}

#[track_caller]
fn check(folder: &Folder, attributes: &str, body: &str) {
    Case::default().check(folder, &tmx(attributes, body));
}

/// Tiles of 12 by 20 pixels, with an offset.
fn large(folder: &Folder, attributes: &str) -> String {
    folder.png("large.png", &art::tileset([12, 20], [2, 2]));
    format!(
        r#"<tileset firstgid="9" name="large" tilewidth="12" tileheight="20" {attributes}>
        <tileoffset x="3" y="-2"/><image source="large.png"/></tileset>"#
    )
}

#[test]
#[ignore = "needs Tiled"]
fn flips_and_large_tiles_in_every_render_order() {
    let folder = folder();
    for (seed, order) in (0..).zip(["right-down", "right-up", "left-down", "left-up"]) {
        let body = [TILESET, &large(&folder, ""), &layer("", &gids(30, 12, FLIPS | 1 << 28, seed))]
            .concat();
        check(&folder, &format!("renderorder=\"{order}\""), &body);
    }
}

#[test]
#[ignore = "needs Tiled"]
fn margins_spacing_stale_sizes_key_colours_and_collections_with_gaps() {
    let folder = folder();
    let keyed = Bitmap::from_fn([31, 22], |[x, y]| {
        if (x + y) % 3 == 0 { [255, 0, 255, 255] } else { [x as u8 * 8, y as u8 * 9, 0, 255] }
    });
    folder.png("art/keyed.png", &keyed).png("art/one.png", &art::tileset([6, 10], [1, 1]));
    folder.write(
        "sets/keyed.tsx",
        r#"<tileset name="keyed" tilewidth="8" tileheight="8" margin="3" spacing="2" tilecount="4" columns="2">
        <image source="../art/keyed.png" trans="ff00ff" width="21" height="22"/></tileset>"#,
    );
    let sets = r#"<tileset firstgid="1" source="sets/keyed.tsx"/>
        <tileset firstgid="20" name="things" tilewidth="32" tileheight="16" columns="0">
        <tile id="2"><image source="art/one.png"/></tile><tile id="70"><image source="tiles.png"/></tile></tileset>"#;
    let numbers =
        gids(30, 8, 0, 1).into_iter().map(|it| [0, 1, 2, 3, 4, 5, 6, 22, 90][it as usize]);
    check(&folder, "", &[sets, &layer("", &Vec::from_iter(numbers))].concat());
}

#[test]
#[ignore = "needs Tiled"]
fn isometric_staggered_and_hexagonal_maps() {
    let folder = folder();
    let mut maps = vec![r#"orientation="isometric" tilewidth="12" tileheight="6""#.to_owned()];
    for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
        let stagger = format!(
            "staggeraxis=\"{axis}\" staggerindex=\"{index}\" tilewidth=\"10\" tileheight=\"8\""
        );
        maps.push(format!("orientation=\"staggered\" {stagger}"));
        maps.push(format!("orientation=\"hexagonal\" hexsidelength=\"4\" {stagger}"));
    }
    for (seed, map) in (0..).zip(&maps) {
        let flips = if map.contains("hexagonal") { 0xc000_0000 } else { FLIPS };
        check(
            &folder,
            map,
            &[TILESET, &large(&folder, ""), &layer("", &gids(30, 12, flips, seed))].concat(),
        );
        let (picture, level) =
            (art::load(&folder.join(".out.png")), level(folder.write("map.tmx", tmx(map, ""))));
        assert_eq!(
            level.bounds(),
            [0.0, 0.0, picture.size()[0] as f32, picture.size()[1] as f32].into(),
            "{map}"
        );
    }
}

#[test]
#[ignore = "needs Tiled"]
fn hexagons_turn_by_sixths() {
    let folder = folder();
    folder.png("tiles.png", &art::tileset([32, 32], [4, 2]));
    let map = r#"orientation="hexagonal" hexsidelength="16" staggeraxis="y" staggerindex="odd" tilewidth="32" tileheight="32""#;
    let body =
        [TILESET.replace("\"8\"", "\"32\""), layer("", &gids(30, 8, 0xf000_0000, 3))].concat();
    Case { is_turned: true, ..Case::default() }.check(&folder, &tmx(map, &body));
}

fn objects(seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let object = |(id, gid): (u32, u32)| {
        let ([x, y], turn) = ([(); 2].map(|()| random.u32(0..20) * 2), random.u32(0..4) * 90);
        let [width, height] =
            if gid & 15 > 8 { [12, 20] } else { [8, 8] }.map(|side| side * random.u32(1..=2));
        format!(
            r#"<object id="{id}" gid="{gid}" x="{x}" y="{y}" width="{width}" height="{height}" rotation="{turn}"/>"#
        )
    };
    (1..).zip(gids(9, 12, 0xc000_0000, seed)).filter(|&(_, gid)| gid > 0).map(object).collect()
}

#[test]
#[ignore = "needs Tiled"]
fn tile_objects_are_anchored_scaled_turned_and_sorted() {
    let folder = folder();
    let cases = [
        ("", "", ""),
        ("", "", "draworder=\"index\""),
        ("", "objectalignment=\"topright\"", ""),
        ("", "objectalignment=\"center\"", ""),
        (r#"orientation="isometric" tilewidth="16""#, "", ""),
    ];
    for (seed, (map, tileset, group)) in (0..).zip(cases) {
        let hidden = r#"<object id="99" gid="1" x="9" y="9" width="8" height="8" visible="0"/>"#;
        let group = format!("<objectgroup {group}>{}{hidden}</objectgroup>", objects(seed));
        check(&folder, map, &[TILESET, &large(&folder, tileset), &group].concat());
    }
}

#[test]
#[ignore = "needs Tiled"]
fn groups_pass_on_offsets_opacity_tint_and_hiding() {
    let layers = [1, 2, 3].map(|seed| gids(30, 8, FLIPS, seed));
    let body = format!(
        r##"{TILESET}{}<group offsetx="3" offsety="1" opacity="0.8" tintcolor="#ff8040"><group offsetx="2">{}</group></group>
        <group visible="0">{}</group>"##,
        layer("", &layers[0]),
        layer(r##"offsety="4" opacity="0.5" tintcolor="#80ffc0""##, &layers[1]),
        layer("", &layers[2]),
    );
    check(&folder(), "", &body);
}

#[test]
#[ignore = "needs Tiled"]
fn image_layers_repeat_from_their_offsets() {
    let folder = folder();
    folder.png("sky.png", &art::tileset([7, 5], [2, 1]));
    for repeat in ["", "repeatx=\"1\"", "repeaty=\"1\"", "repeatx=\"1\" repeaty=\"1\""] {
        let body = format!(
            r#"<imagelayer offsetx="9" offsety="6" {repeat}><image source="sky.png"/></imagelayer><imagelayer name="none"/>"#
        );
        folder.write("map.tmx", tmx("", &body));
        tool(&folder, "tmxrasterizer", &["--no-smoothing", "map.tmx", ".out.png"]);
        // The oracle adds room for the offset, and fills that too.
        let expected = on_black(&art::load(&folder.join(".out.png")).crop([0, 0, 48, 40]));
        Case::default().compare(&folder, &expected, repeat);
    }
}

#[test]
#[ignore = "needs Tiled"]
fn infinite_maps_have_negative_chunks() {
    let chunk = |[x, y]: [i32; 2], seed| {
        format!(
            r#"<chunk x="{x}" y="{y}" width="16" height="16">{}</chunk>"#,
            csv(&gids(256, 8, FLIPS, seed))
        )
    };
    let chunks = [chunk([-32, -16], 1), chunk([0, 0], 2)].concat();
    let body = format!(
        r#"{TILESET}<layer width="6" height="5"><data encoding="csv">{chunks}</data></layer>"#
    );
    let (folder, map) = (folder(), tmx("infinite=\"1\"", &body));
    Case { corner: [-256.0, -128.0], ..Case::default() }.check(&folder, &map);
    assert_eq!(level(folder.write("map.tmx", map)).bounds(), [-256.0, -128.0, 384.0, 256.0].into());
}

#[test]
#[ignore = "needs Tiled"]
fn templates_number_their_own_tiles_and_tiles_are_animated() {
    let folder = folder();
    let frames = r#"<tile id="1"><animation><frame tileid="5" duration="100"/><frame tileid="2" duration="50"/></animation></tile>"#;
    folder.write("sets/stone.tsx", format!(r#"<tileset name="stone" tilewidth="8" tileheight="8"><image source="../tiles.png"/>{frames}</tileset>"#));
    folder.write("sets/rock.tx", r#"<template><tileset firstgid="40" source="stone.tsx"/><object gid="41" width="16" height="8" rotation="90"/></template>"#);
    let objects = r#"<objectgroup><object id="1" template="sets/rock.tx" x="8" y="8"/>
        <object id="2" template="sets/rock.tx" x="24" y="24" gid="2147483652" rotation="0"/></objectgroup>"#;
    let body = [
        r#"<tileset firstgid="1" source="sets/stone.tsx"/>"#,
        &layer("", &gids(30, 3, FLIPS, 1)),
        objects,
    ]
    .concat();
    for milliseconds in [0, 99, 100, 149, 150] {
        Case { milliseconds, ..Case::default() }.check(&folder, &tmx("", &body));
    }
}

#[test]
#[ignore = "needs Tiled and the corpus"]
fn the_maps_of_the_corpus() {
    for (source, map) in [
        ("kenney-1bit-tiled", "sample_fantasy.tmx"),
        ("kenney-roguelike-tiled", "Map/sample_map.tmx"),
    ] {
        let folder = Folder::new();
        folder
            .copy(&corpus("grids").join(source), ".")
            .write("atlas.toml", "filter = 'nearest'\ninclude = ['**/*.tmx']");
        tool(&folder, "tmxrasterizer", &["--no-smoothing", map, ".out.png"]);
        Case::default().compare(&folder, &on_black(&art::load(&folder.join(".out.png"))), map);
    }
}

pub(crate) fn packed(compression: &str, bytes: &[u8]) -> String {
    STANDARD.encode(match compression {
        "zlib" => {
            let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
            encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap()
        }
        "gzip" => {
            let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
            encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap()
        }
        "zstd" => compress_to_vec(bytes, CompressionLevel::Fastest),
        _ => bytes.to_vec(),
    })
}

#[test]
fn every_encoding_and_way_of_saving_gives_the_same_level() {
    let (folder, gids) = (folder(), gids(30, 8, FLIPS, 1));
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let with = |data: String| tmx("", &format!("{TILESET}<layer>{data}</layer>"));
    let plain =
        with(format!("<data encoding=\"csv\">\n{}\n</data>", csv(&gids).replace(',', ", \n")));
    let tiles: String = gids.iter().map(|gid| format!("<tile gid=\"{gid}\"/>")).collect();
    let mut maps = vec![
        with(format!("<data>{tiles}</data>")),
        format!("\u{feff}{}", plain.replace('\n', "\r\n")),
    ];
    maps.extend(["", "zlib", "gzip", "zstd"].map(|it| {
        with(format!(
            "<data encoding=\"base64\" compression=\"{it}\">\n  {}\n</data>",
            packed(it, &bytes)
        ))
    }));
    maps.push(plain.replace("tiles.png", ".\\TILES.PNG"));
    let expected = folder.write("map.tmx", &plain).build().levels.clone();
    for map in maps {
        assert!(folder.write("map.tmx", &map).build().levels == expected, "{map}");
    }
}
