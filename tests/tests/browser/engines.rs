//! Phaser and PixiJS draw an export as our renderer draws the compiled atlas.

use std::fs;
use std::path::Path;

use atlas_build::{Builder, Effort, Format};
use atlas_format::Bitmap;
use atlas_runtime::{Atlas, Batch, Color, Font, SoftwareRenderer, Sprite};
use atlas_tests::{Folder, art, paged, repository};
use serde_json::{Value, json};

use crate::drive;

atlas_runtime::include_atlas!(mod example = "example");

const SIZE: [u32; 2] = [1024, 768];
const BACKGROUND: u32 = 0x306050;
/// Each side rounds when it premultiplies, and again for each layer.
const TOLERANCE: u8 = 3;

/// One picture, described both for our renderer and for `pages/main.js`.
#[derive(Default)]
struct Scene {
    batch: Batch,
    fonts: Vec<&'static str>,
    sprites: Vec<Value>,
    labels: Vec<Value>,
    clips: Vec<Value>,
}

impl Scene {
    /// The sprite's texels fall on whole pixels, wherever its pivot is.
    fn sprite(&mut self, name: &str, sprite: Sprite, corner: [f32; 2]) {
        let position = [0, 1].map(|axis| corner[axis] + sprite.pivot()[axis]);
        self.batch.sprite(sprite, position);
        self.sprites.push(json!({ "name": name, "at": position }));
    }

    /// The last frame of an animation, which the game has given an origin at its bottom right.
    fn clip(&mut self, name: &str, last: Sprite, position: [f32; 2]) {
        self.batch.sprite(
            last,
            [0, 1].map(|axis| position[axis] - last.size()[axis] + last.pivot()[axis]),
        );
        self.clips.push(json!({ "name": name, "at": position }));
    }

    fn label(&mut self, (name, font): (&'static str, Font), text: &str, position: [f32; 2]) {
        self.batch.text(font, text, position);
        self.labels.push(json!({ "font": name, "text": text, "at": position }));
        if !self.fonts.contains(&name) {
            self.fonts.push(name);
        }
    }

    /// Lays out in rows, below `top`, every sprite that is no backdrop.
    fn gallery(&mut self, atlas: Atlas, top: f32) {
        const LONGEST_SIDE: f32 = 128.0;
        let [mut x, mut y] = [0.0, top];
        for (name, sprite) in atlas.sprites() {
            let [width, height] = sprite.size();
            if width.max(height) <= LONGEST_SIDE {
                if x + width > SIZE[0] as f32 {
                    [x, y] = [0.0, y + LONGEST_SIDE];
                }
                assert!(y + height <= SIZE[1] as f32, "`{name}` lies outside the picture");
                self.sprite(name, sprite, [x, y]);
                x += width;
            }
        }
    }

    fn picture(&self) -> Bitmap {
        let mut renderer = SoftwareRenderer::new(SIZE);
        renderer.clear(Color::hex(BACKGROUND));
        renderer.draw(&self.batch);
        renderer.pixels()
    }

    /// Draws this in the engine of `format` from the export in `folder`, checks the picture, and
    /// returns how the engine used WebGL.
    fn check(&self, format: Format, folder: &Folder, pages: usize) -> Value {
        let description = json!({
            "size": SIZE,
            "background": BACKGROUND,
            "pages": pages,
            "fonts": self.fonts,
            "sprites": self.sprites,
            "labels": self.labels,
            "clips": self.clips,
        });
        folder.write("scene.json", description.to_string());
        let engine = if format == Format::Phaser { "phaser" } else { "pixi" };
        let usage = drive("engine.js", [engine, &folder.path().to_string_lossy()]);
        assert_alike(engine, &art::load(&folder.join("picture.png")), &self.picture());
        usage
    }
}

/// If the pictures differ, both are kept to be looked at.
fn assert_alike(engine: &str, theirs: &Bitmap, ours: &Bitmap) {
    let difference = art::difference(theirs, ours);
    if difference > TOLERANCE {
        let directory = Path::new(env!("CARGO_TARGET_TMPDIR"));
        for (name, picture) in [("actual", theirs), ("expected", ours)] {
            fs::write(directory.join(format!("{engine}-{name}.png")), art::png(picture)).unwrap();
        }
        panic!("{engine} differs by {difference}: see {}", directory.display());
    }
}

fn map_scene() -> Scene {
    let looks = [
        ("spot_open", example::MAP_SPOT_OPEN, example::font::SPOT_OPEN),
        ("spot_battle", example::MAP_SPOT_BATTLE, example::font::SPOT_BATTLE),
        ("spot_done", example::MAP_SPOT_DONE, example::font::SPOT_DONE),
    ];
    // Among them are all digits, and pairs with kerning.
    let levels = ["1", "11", "14", "21", "30", "56", "74", "89", "117"];
    let mut scene = Scene::default();
    for (column, (level, (name, sprite, font))) in (0u8..).zip(levels.iter().zip(looks.repeat(3))) {
        let left = f32::from(column) * 110.0;
        scene.sprite(&format!("map/{name}"), sprite, [left, 0.0]);
        scene.label((name, font), level, [left + 28.0, 26.0]);
    }
    scene.gallery(example::ATLAS, 100.0);
    scene
}

fn check_map(format: Format) {
    let (folder, scene) = (Folder::new(), map_scene());
    let builder = Builder::new(repository("example-game/assets")).effort(Effort::Quick);
    builder.export(format, folder.path()).unwrap();

    let sheet: Value =
        serde_json::from_slice(&fs::read(folder.join("atlas.json")).unwrap()).unwrap();
    let is_turned_and_trimmed = |sprite: &Value| {
        let frame = &sheet["frames"][sprite["name"].as_str().unwrap()];
        frame["rotated"] == true && frame["trimmed"] == true
    };
    // Phaser cannot draw such a frame, and PixiJS must be seen to.
    assert_eq!(scene.sprites.iter().any(is_turned_and_trimmed), format == Format::Pixi);
    assert_eq!(scene.check(format, &folder, 1), json!({ "uploadedImages": 1, "drawCalls": 1 }));
}

fn check_pages(format: Format) {
    let folder = Folder::new();
    let mut builder = Builder::new(repository("tests/fixtures/paged"));
    for (name, sprite) in paged::ATLAS.sprites() {
        builder = builder.file(format!("{name}.png"), art::png(&sprite.pixels()));
    }
    builder.export(format, folder.path()).unwrap();

    let (mut scene, pages) = (Scene::default(), paged::ATLAS.pages().len());
    scene.gallery(paged::ATLAS, 0.0);
    assert_eq!(scene.check(format, &folder, pages)["uploadedImages"], pages);
}

/// The animation shares a page with neither of two large sprites.
fn check_animation(format: Format) {
    let (assets, folder) = (Folder::new(), Folder::new());
    let last = example::MAP_SPOT_DONE;
    assets
        .write("atlas.toml", "max_size = 200\nmax_pages = 3")
        .png("a.png", &art::noise([190, 190], 1))
        .png("z.png", &art::noise([190, 190], 2))
        .png("spin1.png", &art::noise([9, 9], 3))
        .png("spin2.png", &last.pixels());
    assets.builder().export(format, folder.path()).unwrap();
    let mut scene = Scene::default();
    scene.clip("spin", last, [300.0, 300.0]);
    scene.check(format, &folder, 3);
}

#[test]
#[ignore = "needs Chromium"]
fn phaser_keeps_the_origin_when_an_animation_plays() {
    check_animation(Format::Phaser);
}

#[test]
#[ignore = "needs Chromium"]
fn pixi_finds_every_frame_among_several_pages() {
    check_animation(Format::Pixi);
}

#[test]
#[ignore = "needs Chromium"]
fn pixi_draws_a_character_beyond_sixteen_bits() {
    let (assets, folder) = (Folder::new(), Folder::new());
    assets
        .png("blocks.png", &art::font_page())
        .copy(&repository("tests/fixtures/main/fonts/blocks.fnt"), "blocks.fnt");
    assets.builder().export(Format::Pixi, folder.path()).unwrap();
    let mut scene = Scene::default();
    scene.label(("blocks", atlas_tests::atlas::font::BLOCKS), "A\u{1f600}V", [20.0, 20.0]);
    scene.check(Format::Pixi, &folder, 1);
}

#[test]
#[ignore = "needs Chromium"]
fn phaser_draws_the_map_from_one_texture() {
    check_map(Format::Phaser);
}

#[test]
#[ignore = "needs Chromium"]
fn pixi_draws_the_map_from_one_texture() {
    check_map(Format::Pixi);
}

#[test]
#[ignore = "needs Chromium"]
fn phaser_loads_several_pages() {
    check_pages(Format::Phaser);
}

#[test]
#[ignore = "needs Chromium"]
fn pixi_loads_several_pages() {
    check_pages(Format::Pixi);
}
