//! The atlas is invisible on WebGL 1, whose canvas is multisampled, with and without `cut`.
//! `smooth` works there too.

use std::fs;
use std::process::Command;

use atlas_build::{Builder, Effort};
use atlas_runtime::{Bitmap, PixelRect};
use atlas_tests::{Project, Run, art, board, cross_cargo, repository};

const SETTINGS: &str = "
    sprite.'nearest/*'.filter = 'nearest'
    sprite.'smooth/*'.smooth = true
    sprite.'smooth/nearest*'.filter = 'nearest'";

#[test]
#[ignore = "needs Chromium and Rust's wasm32-unknown-unknown target"]
fn every_effect_draws_as_from_loose_textures() {
    let [ours, smooth, loose] = boards("web-board", "", art::samples());
    assert_eq!(art::mismatches(&ours, &loose), 0);
    assert_area_averages(&smooth);
}

#[test]
#[ignore = "needs Chromium and Rust's wasm32-unknown-unknown target"]
fn cut_sprites_draw_as_whole_ones() {
    let [[whole, ..], [cut, smooth, _]] =
        ["", "cut = true"].map(|settings| boards("web-board-cut", settings, art::cuttable()));
    assert_eq!(art::mismatches(&cut, &whole), 0);
    assert_area_averages(&smooth);
}

/// What the browser draws: from the atlas, with `smooth`, and from loose textures.
fn boards(name: &str, settings: &str, samples: Vec<(String, Bitmap)>) -> [Bitmap; 3] {
    let project = Project::new(name);
    project.manifest("", "fastrand = { version = \"2\", default-features = false }");
    project.copy(&repository("tests/fixtures/web_board.rs"), "src/main.rs");
    project.copy(&repository("tests/src/board.rs"), "src/board.rs");
    project.write("assets/atlas.toml", format!("{settings}{SETTINGS}"));
    for name in board::SMOOTH {
        project.png(&format!("assets/smooth/{name}.png"), &smooth_art(name));
    }
    for (name, bitmap) in samples {
        project.png(&format!("assets/{name}.png"), &bitmap);
    }
    let atlas = Builder::new(project.join("assets")).effort(Effort::Quick).build().atlas.unwrap();
    assert_eq!(atlas.quads_per_sprite() > 1.5, settings.contains("cut"));

    // The example's test builds there too, with the same toolchain.
    let target = Project::target_directory().join("web");
    let cargo = |arguments: &[&str]| {
        Run::of(cross_cargo("web").current_dir(project.path()).args(arguments)).output()
    };
    cargo(&["build", "--target", "wasm32-unknown-unknown"]);
    let metadata =
        cargo(&["metadata", "--format-version=1", "--filter-platform=wasm32-unknown-unknown"]);
    let metadata: serde_json::Value = serde_json::from_str(&metadata).unwrap();
    let miniquad =
        metadata["packages"].as_array().unwrap().iter().find(|it| it["name"] == "miniquad");
    let manifest = std::path::Path::new(miniquad.unwrap()["manifest_path"].as_str().unwrap());
    fs::copy(manifest.with_file_name("js/gl.js"), project.join("gl.js")).unwrap();
    project.copy(&target.join(format!("wasm32-unknown-unknown/debug/{name}.wasm")), "game.wasm");
    for file in ["index.html", "start.js"] {
        project.copy(&repository("example-game/web/page").join(file), file);
    }

    let [width, height] = board::SIZE;
    let mut node = Command::new("node");
    node.arg(repository("tests/js/browser/board.js")).arg(project.path());
    let context = Run::of(node.args([width, 3 * height].map(|side| side.to_string()))).output();
    assert!(context.contains("WebGL 1.0") && context.contains("4 samples"), "{context}");
    let page = art::load(&project.join("board.png"));
    let [ours, smooth, loose] = [0, 1, 2].map(|row| page.crop([0, row * height, width, height]));
    assert!(ours.pixels().iter().filter(|&&pixel| pixel != ours.pixel([0, 0])).count() > 10_000);
    [ours, smooth, loose]
}

fn smooth_art(name: &str) -> Bitmap {
    if name.ends_with("trimmed") {
        art::padded(&art::lace([70, 50], 1), [20, 3, 6, 11])
    } else {
        art::noise([96, 64], 2)
    }
}

/// Leaves out the pixels on a sprite's edge, which multisampling blends with the background.
fn assert_area_averages(picture: &Bitmap) {
    for (name, position, scale) in board::smooth_cases() {
        let image = smooth_art(name);
        let least = if name.starts_with("nearest") { 0.0 } else { 1.0 };
        let size = [f64::from(scale).recip().max(least); 2];
        let [left, top] = position.map(|along| along.ceil() as u32);
        let [right, bottom] =
            [0, 1].map(|axis| (position[axis] + image.size()[axis] as f32 * scale) as u32);
        for pixel in (PixelRect { left, top, right, bottom }).pixels() {
            let center =
                [0, 1].map(|axis| f64::from((pixel[axis] as f32 + 0.5 - position[axis]) / scale));
            let exact = art::area_average(&image, center, size, picture.pixel([0, 0]));
            let ours = picture.pixel(pixel);
            let is_near =
                (0..3).all(|channel| (f64::from(ours[channel]) - exact[channel]).abs() <= 2.5);
            assert!(is_near, "{name} at {scale}: {pixel:?} is {ours:?}, not {exact:?}");
        }
    }
}
