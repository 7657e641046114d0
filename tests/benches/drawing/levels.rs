//! A view of a map, small and large, beside macroquad-tiled, with draws stubbed out.

use atlas_runtime::{Batch, Camera, Expansion, Level, Renderer};
use atlas_tests::bench::{race, time};
use atlas_tests::{Folder, art};
use macroquad::prelude as peer;
use serde_json::{Value, json};

use crate::{ROUNDS, flush, row, stub_draws};

const SCREEN: [f32; 2] = [800.0, 600.0];
const CORNER: [f32; 2] = [400.0, 400.0];
const SIDE: u32 = 16;
const LAYERS: [&str; 2] = ["ground", "things"];

/// The ground is full, and a fifth of the cells above it are. One cell in a hundred has a tile object.
/// Maps of any size agree where both have cells.
fn map(cells: u32) -> Value {
    let layer = |(share, name): (u32, &str)| {
        let gid = |index: u32| {
            let mut random =
                fastrand::Rng::with_seed(u64::from((index / cells * 4096 + index % cells) * share));
            if random.u32(0..share) == 0 { random.u32(1..=64) } else { 0 }
        };
        json!({ "type": "tilelayer", "name": name, "width": cells, "height": cells, "opacity": 1, "visible": true,
            "data": Vec::from_iter((0..cells * cells).map(gid)) })
    };
    let tileset = json!({ "firstgid": 1, "name": "tiles", "image": "tiles.png", "imagewidth": 8 * SIDE, "imageheight": 8 * SIDE,
        "tilewidth": SIDE, "tileheight": SIDE, "columns": 8, "tilecount": 64, "margin": 0, "spacing": 0 });
    let mut layers = Vec::from_iter([1, 5].into_iter().zip(LAYERS).map(layer));
    let object = |index: u32| {
        let [x, y] = [index % (cells / 10), index / (cells / 10)].map(|it| it * 10 * SIDE);
        json!({ "id": index + 1, "gid": 1, "name": "", "type": "", "x": x, "y": y, "width": SIDE, "height": SIDE, "rotation": 0, "visible": true })
    };
    let objects = Vec::from_iter((0..cells * cells / 100).map(object));
    layers.push(json!({ "type": "objectgroup", "name": "trees", "opacity": 1, "visible": true, "objects": objects }));
    json!({ "type": "map", "orientation": "orthogonal", "width": cells, "height": cells, "tilewidth": SIDE, "tileheight": SIDE,
        "tilesets": [tileset], "layers": layers })
}

pub(crate) fn compare() {
    let (tiles, mut large) = (art::tileset([SIDE; 2], [8, 8]), map(1000));
    let folder = Folder::new();
    folder
        .png("tiles.png", &tiles)
        .write("large.tmj", large.to_string())
        .write("small.tmj", map(100).to_string());
    let atlas =
        folder.write("atlas.toml", "filter = 'nearest'\ninclude = ['*.tmj']").build().runtime();
    let [large_level, small_level]: [Level; 2] = Vec::from_iter(atlas.levels()).try_into().unwrap();
    let ours = |level: Level, expansion| {
        let (mut batch, mut renderer) =
            (Batch::new(), Renderer::with_expansion(flush(), expansion));
        move || {
            time(|| {
                batch.clear();
                batch.set_camera(Camera {
                    position: CORNER,
                    screen_size: Some(SCREEN),
                    ..Camera::default()
                });
                batch.level(level, [0.0, 0.0]);
                renderer.draw(flush(), &batch)
            })
        }
    };

    let texture = peer::Texture2D::from_rgba8(8 * SIDE as u16, 8 * SIDE as u16, tiles.rgba());
    // It refuses a layer of objects.
    large["layers"].as_array_mut().unwrap().pop();
    let peer_map =
        macroquad_tiled::load_map(&large.to_string(), &[("tiles.png", texture)], &[]).unwrap();
    // It culls nothing by itself, so it is told which cells the view has.
    let [x, y, width, height] =
        [CORNER[0], CORNER[1], SCREEN[0], SCREEN[1]].map(|it| (it / SIDE as f32).ceil());
    let mut theirs = || {
        time(|| {
            for layer in LAYERS {
                peer_map.draw_tiles(
                    layer,
                    peer::Rect::new(0.0, 0.0, SCREEN[0], SCREEN[1]),
                    peer::Rect::new(x, y, width, height),
                );
            }
            flush();
        })
    };

    stub_draws(true);
    let [mut large, mut small] =
        [large_level, small_level].map(|it| ours(it, Expansion::Instances));
    let mut vertices = ours(large_level, Expansion::Vertices);
    let [theirs, large, small, vertices] =
        race(5 * ROUNDS, [&mut theirs, &mut large, &mut small, &mut vertices]).map(|it| it * 1e6);
    stub_draws(false);
    row("A view of two layers of 1,000 by 1,000 cells, as vertices", "µs", theirs, vertices);
    row("The same, as instances", "µs", theirs, large);
    println!("That is {:.2}x the same view of 100 by 100.\n", large / small);
}
