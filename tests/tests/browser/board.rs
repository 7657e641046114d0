//! The atlas is invisible on WebGL 1, whose canvas is multisampled, with and without `cut`.
//! `smooth` and groups work there too.

use std::fs;
use std::process::Command;

use atlas_build::{Builder, Effort};
use atlas_runtime::{Batch, Bitmap, Color, Material, PixelRect, Shader, SoftwareRenderer};
use atlas_tests::{Project, Run, art, atlas, board, cross_cargo, cut, repository};

const BACKGROUND: Color = Color::hex(0x406080);
const NONE: [[u32; 2]; 0] = [];

const SETTINGS: &str = "
    sprite.'nearest/*'.filter = 'nearest'
    sprite.'smooth/*'.smooth = true
    sprite.'smooth/nearest*'.filter = 'nearest'";

#[test]
#[ignore = "needs Chromium and Rust's wasm32-unknown-unknown target"]
fn effects_smoothing_and_groups_are_as_their_oracles() {
    let ([ours, smooth, zoomed, faded, opaque, loose], step) =
        boards("web-board", "", art::samples());
    let cases = board::cases(atlas::ATLAS, &board::EFFECTS, 0.0);
    assert_eq!(board::mismatches([&ours, &loose], &cases, board::FOUR_SAMPLES, board::TIE), NONE);
    assert_area_averages(&smooth);
    assert_zoomed_as_in_software(&zoomed, step);

    let behind = Bitmap::from_fn(board::SIZE, |_| BACKGROUND.into());
    assert!(art::mismatches(&opaque, &behind) > 50_000);
    assert_eq!(art::mismatches(&faded, &board::faded(&behind, &opaque, |_| 0.6)), 0);
}

#[test]
#[ignore = "needs Chromium and Rust's wasm32-unknown-unknown target"]
fn cut_sprites_draw_as_whole_ones() {
    let ([ours, smooth, .., loose], _) = boards("web-board-cut", "cut = true", art::cuttable());
    let cases = board::cases(cut::ATLAS, &board::EFFECTS, 0.0);
    let mut wrong = board::mismatches([&ours, &loose], &cases, board::FOUR_SAMPLES, board::TIE);
    // Multisampling mixes the pieces that share a pixel.
    wrong.retain(|&pixel| !cases.iter().any(|case| case.side_crosses(pixel)));
    assert_eq!(wrong, NONE);
    assert_area_averages(&smooth);
}

/// A rasteriser moves each corner to a multiple of its `step`, and the texels with it. Software does
/// not, so between the two a tie is wider by half a step. It has no multisampling either, which
/// changes the pixels that an edge crosses.
fn assert_zoomed_as_in_software(picture: &Bitmap, step: f32) {
    let (cases, mut batch) = (board::zoomed_cases(atlas::ATLAS), Batch::new());
    let unused = Material::unchecked(Shader::new("")).unwrap();
    cases.iter().for_each(|case| case.draw(&mut batch, &unused));
    let mut renderer = SoftwareRenderer::new(board::SIZE);
    renderer.clear(BACKGROUND);
    renderer.draw(&batch);
    let tie = board::TIE + step / 2.0;
    let mut wrong =
        board::mismatches([picture, &renderer.pixels()], &cases, board::ONE_SAMPLE, tie);
    wrong.retain(|&pixel| !cases.iter().any(|case| case.side_crosses(pixel)));
    assert_eq!(wrong, NONE);
}

/// The boards of `web_board.rs`, and the fraction of a pixel that the browser rounds corners to.
fn boards(name: &str, settings: &str, samples: Vec<(String, Bitmap)>) -> ([Bitmap; 6], f32) {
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
    let context = Run::of(node.args([width, 6 * height].map(|side| side.to_string()))).output();
    assert!(context.contains("WebGL 1.0") && context.contains("4 samples"), "{context}");
    let page = art::load(&project.join("board.png"));
    let boards = [0, 1, 2, 3, 4, 5].map(|row| page.crop([0, row * height, width, height]));
    assert!(
        boards[0].pixels().iter().filter(|&&pixel| pixel != page.pixel([0, 0])).count() > 10_000
    );
    let bits: i32 =
        context.trim().trim_matches('"').split(' ').next_back().unwrap().parse().unwrap();
    (boards, 0.5_f32.powi(bits))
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
