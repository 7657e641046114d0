//! The atlas is invisible on WebGL 1, whose canvas is multisampled.

use std::process::Command;
use std::{env, fs};

use atlas_tests::{Project, Run, art, board, repository};

#[test]
#[ignore = "needs Chromium and Rust's wasm32-unknown-unknown target"]
fn every_effect_draws_as_from_loose_textures() {
    let project = Project::new("web-board");
    project.manifest("", "fastrand = { version = \"2\", default-features = false }");
    project.copy(&repository("tests/fixtures/web_board.rs"), "src/main.rs");
    project.copy(&repository("tests/src/board.rs"), "src/board.rs");
    project.write("assets/atlas.toml", "sprite.'nearest/*'.filter = 'nearest'");
    for (name, bitmap) in art::samples() {
        project.png(&format!("assets/{name}.png"), &bitmap);
    }

    // The example's test builds there too, with the same toolchain.
    let target = Project::target_directory().with_file_name("web");
    let cargo = |arguments: &[&str]| {
        let mut command = project.command("cargo");
        if let Some(toolchain) = env::var_os("ATLAS_CROSS_TOOLCHAIN") {
            let path = format!("{}/bin:{}", toolchain.display(), env::var("PATH").unwrap());
            command.env("PATH", path).env_remove("CARGO");
        }
        Run::of(command.env("CARGO_TARGET_DIR", &target).args(arguments)).output()
    };
    cargo(&["build", "--target", "wasm32-unknown-unknown"]);
    let metadata =
        cargo(&["metadata", "--format-version=1", "--filter-platform=wasm32-unknown-unknown"]);
    let metadata: serde_json::Value = serde_json::from_str(&metadata).unwrap();
    let miniquad =
        metadata["packages"].as_array().unwrap().iter().find(|it| it["name"] == "miniquad");
    let manifest = std::path::Path::new(miniquad.unwrap()["manifest_path"].as_str().unwrap());
    fs::copy(manifest.with_file_name("js/gl.js"), project.join("gl.js")).unwrap();
    project.copy(&target.join("wasm32-unknown-unknown/debug/web-board.wasm"), "game.wasm");
    for file in ["index.html", "start.js"] {
        project.copy(&repository("example-game/web/page").join(file), file);
    }

    let [width, height] = board::SIZE;
    let mut node = Command::new("node");
    node.arg(repository("tests/js/browser/board.js")).arg(project.path());
    let context = Run::of(node.args([width, 2 * height].map(|side| side.to_string()))).output();
    assert!(context.contains("WebGL 1.0") && context.contains("4 samples"), "{context}");
    let page = art::load(&project.join("board.png"));
    let [ours, loose] = [0, height].map(|top| page.crop([0, top, width, height]));
    assert!(ours.pixels().iter().filter(|&&pixel| pixel != ours.pixel([0, 0])).count() > 10_000);
    assert_eq!(art::mismatches(&ours, &loose), 0);
}
