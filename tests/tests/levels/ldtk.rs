//! LDtk's levels equal what a plain painter makes of their JSON, pixel by pixel.

use atlas_format::over;
use atlas_runtime::{Bitmap, Camera};
use atlas_tests::aseprite::Aseprite;
use atlas_tests::{Folder, art, corpus};
use serde_json::{Value, json};

use crate::{folder, level, render};

/// The definition of a layer whose pivot is at the bottom left.
const STANDING: u64 = 7;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(0.0)
}

/// Paints the layers of a level on black, from the last up. `image` gives a tileset's picture and the side of its tiles.
fn paint(level: &Value, image: impl Fn(&Value) -> Option<(Bitmap, i64)>) -> Bitmap {
    let [width, height] = ["pxWid", "pxHei"].map(|key| number(&level[key]) as i64);
    let mut canvas = Bitmap::from_fn([width as u32, height as u32], |_| [0, 0, 0, 255]);
    for layer in
        level["layerInstances"].as_array().unwrap().iter().rev().filter(|it| it["visible"] != false)
    {
        let Some((tiles, side)) = image(&layer["__tilesetDefUid"]) else { continue };
        for tile in
            ["autoLayerTiles", "gridTiles"].iter().filter_map(|key| layer[key].as_array()).flatten()
        {
            let alpha = tile["a"].as_f64().unwrap_or(1.0) * number(&layer["__opacity"]);
            for [x, y] in (0..side * side).map(|index| [index % side, index / side]) {
                let source =
                    [number(&tile["src"][0]) as i64 + x, number(&tile["src"][1]) as i64 + y];
                // The editor stands a tile on its layer's pivot, and flips it about the middle of its cell.
                let (grid, flips) = (number(&layer["__gridSize"]) as i64, number(&tile["f"]) as u8);
                let y = if layer["layerDefUid"] == STANDING { y + grid - side } else { y };
                let [x, y] = [(x, 1), (y, 2)]
                    .map(|(it, bit)| if flips & bit != 0 { grid - 1 - it } else { it });
                let x = x + (number(&tile["px"][0]) + number(&layer["__pxTotalOffsetX"])) as i64;
                let y = y + (number(&tile["px"][1]) + number(&layer["__pxTotalOffsetY"])) as i64;
                if (0..width).contains(&x)
                    && (0..height).contains(&y)
                    && (0..2).all(|it| source[it] < tiles.size()[it].into())
                {
                    let mut color = tiles.pixel(source.map(|along| along as u32));
                    color[3] = (f64::from(color[3]) * alpha).round() as u8;
                    let below = &mut canvas.pixels_mut()[(y * width + x) as usize];
                    *below = over(color, *below);
                }
            }
        }
    }
    canvas
}

fn project(layers: Value, level: Value) -> Value {
    let mut level = level;
    (level["identifier"], level["pxWid"], level["pxHei"]) = ("One".into(), 44.into(), 36.into());
    level["layerInstances"] = layers;
    let tilesets = [
        json!({ "uid": 1, "identifier": "Plain", "relPath": "tiles.png", "tileGridSize": 8 }),
        json!({ "uid": 2, "identifier": "Partial", "relPath": "tiles.png", "tileGridSize": 11, "padding": 1, "spacing": 1 }),
    ];
    let definitions = [
        json!({ "uid": 5, "parallaxFactorX": 0.5, "parallaxFactorY": 0.5, "parallaxScaling": true }),
        json!({ "uid": 6, "parallaxFactorX": 0.5, "parallaxScaling": false }),
        json!({ "uid": STANDING, "tilePivotX": 0, "tilePivotY": 1 }),
    ];
    json!({ "jsonVersion": "0.9.3", "defs": { "tilesets": tilesets, "layers": definitions }, "levels": [level] })
}

#[test]
fn tiles_stack_leave_the_grid_and_are_clipped_to_the_level() {
    let (folder, tiles) = (folder(), art::tileset([8, 8], [4, 2]));
    for seed in 0..24 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut layer = |tileset: u32, key: &str, opacity: f32| {
            let tile = |_| {
                let px = [(); 2].map(|()| {
                    random.i32(-1..6) * 8 + if random.bool() { 0 } else { random.i32(-5..5) }
                });
                let src = if tileset == 1 {
                    [random.u32(0..4) * 8, random.u32(0..2) * 8]
                } else {
                    [1 + random.u32(0..3) * 12, 1 + random.u32(0..2) * 12]
                };
                let mut tile = json!({ "px": px, "src": src, "f": random.u8(0..4) });
                if random.u8(0..8) == 0 {
                    tile["a"] = 0.5.into();
                }
                tile
            };
            let list: Value = (0..25).map(tile).collect();
            json!({ "__identifier": key, "__gridSize": 8, "__opacity": opacity, "__tilesetDefUid": tileset, key: list,
                "layerDefUid": seed % 2 * STANDING,
                "__pxTotalOffsetX": random.i32(-3..4), "__pxTotalOffsetY": random.i32(-3..4), "visible": random.u8(0..9) > 0 })
        };
        let project = project(
            json!([layer(2, "autoLayerTiles", 0.6), layer(1, "gridTiles", 1.0)]),
            json!({}),
        );
        let level = level(folder.write("map.ldtk", project.to_string()));
        let painted = paint(&project["levels"][0], |uid| {
            Some((tiles.clone(), if uid == 1 { 8 } else { 11 }))
        });
        let expected =
            Bitmap::from_fn([64, 56], |[x, y]| match [x.wrapping_sub(10), y.wrapping_sub(10)] {
                inside @ [..44, ..36] => painted.pixel(inside),
                _ => [0, 0, 0, 255],
            });
        let drawn = render([64, 56], |batch| batch.level(level, [10.0, 10.0]));
        assert_eq!(art::mismatches(&drawn, &expected), 0, "seed {seed}");
    }
}

#[test]
fn a_background_is_cropped_scaled_and_placed_or_repeats_about_its_pivot() {
    let (folder, image) = (folder(), art::noise([10, 8], 1));
    folder.png("back.png", &image);
    let draw = |mode: &str, place: Value| {
        let level = json!({ "bgRelPath": "back.png", "bgPos": mode, "bgPivotX": 0.5, "bgPivotY": 1, "__bgPos": place });
        let level = crate::level(folder.write("map.ldtk", project(json!([]), level).to_string()));
        render([50, 40], |batch| batch.level(level, [0.0, 0.0]))
    };
    let expect = |texel: &dyn Fn(u32, u32) -> Option<[u32; 2]>| {
        Bitmap::from_fn([50, 40], |[x, y]| {
            over(texel(x, y).map_or([0; 4], |it| image.pixel(it)), [0, 0, 0, 255])
        })
    };
    let cropped =
        draw("Cover", json!({ "cropRect": [2, 1, 6, 5], "scale": [4, 2], "topLeftPx": [3, 7] }));
    let expected = expect(&|x, y| {
        ((3..27).contains(&x) && (7..17).contains(&y)).then(|| [2 + (x - 3) / 4, 1 + (y - 7) / 2])
    });
    assert_eq!(art::mismatches(&cropped, &expected), 0);
    let repeated = draw(
        "Repeat",
        json!({ "cropRect": [0, 0, 10, 8], "scale": [1, 1], "topLeftPx": [17, 28] }),
    );
    assert_eq!(
        art::mismatches(
            &repeated,
            &expect(&|x, y| (x < 44 && y < 36).then(|| [(x + 3) % 10, (y + 4) % 8]))
        ),
        0
    );
}

#[test]
fn parallax_lags_from_the_middle_of_the_level_or_scales_about_its_corner() {
    for (uid, corner, scale) in
        [(0, [8.0, 8.0], 1.0), (5, [19.0, 14.0], 0.5), (6, [12.0, 8.0], 1.0)]
    {
        let layer = json!({ "__identifier": "Far", "layerDefUid": uid, "__gridSize": 8, "__tilesetDefUid": 1, "gridTiles": [{ "px": [8, 8], "src": [0, 0] }] });
        let (level, mut batch) = (
            level(folder().write("map.ldtk", project(json!([layer]), json!({})).to_string())),
            atlas_runtime::Batch::new(),
        );
        batch.set_camera(Camera::default().centered([30.0, 20.0], [100.0, 100.0]));
        batch.level(level, [0.0, 0.0]);
        assert_eq!(
            crate::drawing::areas(&batch),
            [[corner[0], corner[1], 8.0 * scale, 8.0 * scale]],
            "{uid}"
        );
    }
}

#[test]
fn a_tileset_may_be_an_aseprite_file() {
    let (folder, tiles) = (folder(), art::tileset([8, 8], [4, 2]));
    let layer = json!({ "__gridSize": 8, "__opacity": 1, "__tilesetDefUid": 1, "gridTiles": [{ "px": [8, 0], "src": [16, 8] }] });
    let project = project(json!([layer]), json!({}));
    folder.remove("tiles.png").write(
        "tiles.aseprite",
        Aseprite::new(tiles.size(), &[100])
            .layer(Default::default())
            .cel(0, 0, [0, 0], &tiles)
            .to_bytes(),
    );
    let level = level(folder.write("map.ldtk", project.to_string().replace(".png", ".aseprite")));
    let expected = paint(&project["levels"][0], |_| Some((tiles.clone(), 8)));
    assert_eq!(render([44, 36], |batch| batch.level(level, [0.0, 0.0])), expected);
}

#[test]
#[ignore = "needs the corpus"]
fn the_project_of_the_corpus() {
    let folder = Folder::new();
    folder
        .copy(&corpus("grids/varma-ldtk"), ".")
        .write("atlas.toml", "filter = 'nearest'\ninclude = ['*.ldtk']");
    let project: Value =
        serde_json::from_slice(&std::fs::read(folder.join("world.ldtk")).unwrap()).unwrap();
    let image = |uid: &Value| {
        let tileset =
            project["defs"]["tilesets"].as_array()?.iter().find(|it| it["uid"] == *uid)?;
        Some((
            art::load(&folder.join(tileset["relPath"].as_str()?)),
            tileset["tileGridSize"].as_i64()?,
        ))
    };
    let (levels, sources) =
        (Vec::from_iter(folder.build().runtime().levels()), project["levels"].as_array().unwrap());
    assert!(levels.len() == sources.len() && levels.len() > 1);
    for (&level, source) in levels.iter().zip(sources) {
        let expected = paint(source, image);
        assert_eq!(
            art::mismatches(
                &render(expected.size(), |batch| batch.level(level, [0.0, 0.0])),
                &expected
            ),
            0,
            "{level}"
        );
        // Before LDtk 1.4, levels that meet only at a corner are no neighbours.
        for neighbor in source["__neighbours"].as_array().unwrap() {
            let index = sources.iter().position(|it| it["iid"] == neighbor["levelIid"]).unwrap();
            assert!(level.neighbors().any(|it| it == levels[index]), "{level}");
        }
    }
}
