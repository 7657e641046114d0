//! Maps and projects, from the file to the picture.

mod builds;
mod drawing;
mod ldtk;
mod mistakes;
mod tiled;
mod typed;

use atlas_runtime::{Batch, Bitmap, Color, Level, SoftwareRenderer};
use atlas_tests::{Folder, art};

/// With `tiles.png`, of 4 by 2 tiles of 8 pixels, and settings that include every map.
fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("atlas.toml", "filter = 'nearest'\ninclude = ['**/map.*']");
    folder.png("tiles.png", &art::tileset([8, 8], [4, 2]));
    folder
}

fn level(folder: &Folder) -> Level {
    folder.build().runtime().levels().next().unwrap()
}

/// On black, which shows colours as they are premultiplied.
fn render(size: [u32; 2], draw: impl FnOnce(&mut Batch)) -> Bitmap {
    let (mut batch, mut renderer) = (Batch::new(), SoftwareRenderer::new(size));
    draw(&mut batch);
    renderer.clear(Color::BLACK);
    renderer.draw(&batch);
    renderer.pixels()
}

fn on_black(picture: &Bitmap) -> Bitmap {
    Bitmap::from_fn(picture.size(), |at| atlas_format::over(picture.pixel(at), [0, 0, 0, 255]))
}

const TILESET: &str = r#"<tileset firstgid="1" name="stone" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>"#;

/// With cells of 8 pixels, 6 by 5 of them, unless `attributes` say otherwise.
fn tmx(attributes: &str, body: &str) -> String {
    let defaults = [
        ("orientation", "orthogonal"),
        ("width", "6"),
        ("height", "5"),
        ("tilewidth", "8"),
        ("tileheight", "8"),
    ];
    let missing =
        defaults.iter().filter(|(key, _)| !format!(" {attributes}").contains(&format!(" {key}=")));
    let missing: String = missing.map(|(key, value)| format!(" {key}=\"{value}\"")).collect();
    format!("<map version=\"1.8\" {attributes}{missing}>\n{body}\n</map>")
}

/// Numbers from 0 to `most`, with any of the bits of `flips`.
fn gids(count: usize, most: u32, flips: u32, seed: u64) -> Vec<u32> {
    let mut random = fastrand::Rng::with_seed(seed);
    let gid = |_| {
        Some(random.u32(0..=most)).filter(|&it| it > 0).map_or(0, |it| it | random.u32(..) & flips)
    };
    (0..count).map(gid).collect()
}

fn csv(gids: &[u32]) -> String {
    Vec::from_iter(gids.iter().map(u32::to_string)).join(",")
}

/// One of 6 by 5 cells.
fn layer(attributes: &str, gids: &[u32]) -> String {
    format!(
        "<layer width=\"6\" height=\"5\" {attributes}><data encoding=\"csv\">{}</data></layer>",
        csv(gids)
    )
}
