//! The manual's game in macroquad runs on WebGL 1, in the page that the manual gives.

use std::fs;
use std::path::Path;

use atlas_runtime::Bitmap;
use atlas_tests::{Project, Run, art, cross_cargo, repository};

const HEAD: &str = r#"<link rel="icon" href="data:,"><style>body { margin: 0 }</style>"#;
/// Tells the driver that some frames have been drawn.
const WATCH: &str = r#"<script>
    let frames = 0;
    (function watch() {
        if (window.wasm_exports && ++frames > 10) canvas.dataset.stopped = "";
        else requestAnimationFrame(watch);
    })();
</script>"#;

#[test]
#[ignore = "needs Chromium and Rust's wasm32-unknown-unknown target"]
fn the_readmes_game_shows_its_sprite_and_its_text() {
    let project = Project::macroquad_game("readme-web");
    let ship = Bitmap::from_fn([12, 9], |[x, y]| [x as u8 * 20, y as u8 * 25, 90, 255]);
    project.png("assets/ship.png", &ship);
    let cargo = |arguments: &str| {
        Run::of(cross_cargo("web").current_dir(project.path()).args(arguments.split(' '))).output()
    };
    cargo("build --target wasm32-unknown-unknown");
    let built =
        Project::target_directory().join("web/wasm32-unknown-unknown/debug/readme-web.wasm");
    project.copy(&built, "game.wasm");

    let metadata = cargo("metadata --format-version=1 --filter-platform=wasm32-unknown-unknown");
    let metadata: serde_json::Value = serde_json::from_str(&metadata).unwrap();
    let mut packages = metadata["packages"].as_array().unwrap().iter();
    let miniquad = packages.find(|it| it["name"] == "miniquad").unwrap();
    let manifest = Path::new(miniquad["manifest_path"].as_str().unwrap());
    project.copy(&manifest.with_file_name("js/gl.js"), "gl.js");
    let manual = fs::read_to_string(repository("docs/platforms.md")).unwrap();
    let page = manual.split("```html").nth(1).unwrap().split("```").next().unwrap();
    project.write("index.html", format!("{HEAD}{page}{WATCH}"));

    crate::drive("board.js", [project.path().as_os_str(), "500".as_ref(), "400".as_ref()]);
    let picture = art::load(&project.join("board.png"));
    assert_eq!(art::mismatches(&picture.crop([350, 260, 12, 9]), &ship), 0);
    let behind = picture.pixel([499, 399]);
    assert!(picture.crop([20, 20, 200, 36]).pixels().iter().any(|&pixel| pixel != behind));
}
