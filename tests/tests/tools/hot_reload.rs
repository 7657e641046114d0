//! Saving a file changes the running game.

use std::fs;

use atlas_format::Bitmap;
use atlas_tests::{LiveGame, Project, art, repository};

fn bar(width: u32, [red, green, blue]: [u8; 3]) -> Bitmap {
    Bitmap::from_fn([width, 3], |_| [red, green, blue, 255])
}

fn shown(width: u32, color: [u8; 3], text: u32) -> String {
    let bar = format!("({color:?}, {width})");
    format!(
        "sprite {bar} mesh {bar} solid {width} text {text} compiled 4 shape ([255, 255, 255], 9)"
    )
}

#[test]
#[ignore = "needs a display"]
fn edits_reach_the_window_and_mistakes_do_not() {
    edit_while_running(&Project::new("live"), LiveGame::start);
}

#[test]
fn edits_reach_the_software_renderer_and_mistakes_do_not() {
    edit_while_running(&Project::new("live-headless"), LiveGame::start_headless);
}

fn edit_while_running(project: &Project, start: fn(&Project) -> LiveGame) {
    let font = fs::read_to_string(repository("tests/fixtures/main/fonts/blocks.fnt")).unwrap();
    // The font's page comes from the build script, so every reload must know of it too.
    let script = r#"fn main() { atlas_build::Builder::new("assets").file("blocks.png", include_bytes!("page.png")).compile(); }"#;
    project.write("build.rs", script).png("page.png", &art::font_page());
    project.png("assets/probe.png", &bar(4, [200, 0, 0])).write("assets/blocks.fnt", &font);
    let game = start(project);
    game.expect(&shown(4, [200, 0, 0], 13));

    project.png("assets/probe.png", &bar(4, [0, 200, 0]));
    game.expect(&shown(4, [0, 200, 0], 13));
    // A new file that sorts first must not shift the others.
    project
        .png("assets/aardvark.png", &bar(9, [9; 3]))
        .png("assets/probe.png", &bar(20, [0, 0, 200]));
    game.expect(&shown(20, [0, 0, 200], 13));
    project.write("assets/blocks.fnt", font.replace(r#"xadvance="7""#, r#"xadvance="17""#));
    game.expect(&shown(20, [0, 0, 200], 23));
    project.write("assets/atlas.toml", "sprite.probe.scale = 2");
    game.expect(&shown(40, [0, 0, 200], 23));

    project.write("assets/probe.png", &art::png(&bar(5, [1; 3]))[..40]);
    game.expect("error: cannot decode this image");
    project
        .remove("assets/probe.png")
        .remove("assets/atlas.toml")
        .write("assets/blocks.fnt", &font);
    let between = game.expect(&shown(40, [0, 0, 200], 13));
    assert!(!between.iter().any(|line| line.starts_with("sprite")), "{between:?}");
    project.png("assets/probe.png", &bar(6, [7, 8, 9]));
    game.expect(&shown(6, [7, 8, 9], 13));
}

#[test]
fn without_the_feature_the_program_holds_no_watcher_and_no_path() {
    let project = Project::new("not-live");
    let main = "atlas_runtime::include_atlas!(mod atlas);
        fn main() { atlas_runtime::Batch::new().sprite(atlas::PROBE, [0.0, 0.0]); }";
    project
        .write("build.rs", r#"fn main() { atlas_build::compile("secret-art"); }"#)
        .write("src/main.rs", main);
    project.png("secret-art/probe.png", &bar(4, [1; 3]));
    project.cargo("build -q").output();
    let program = String::from_utf8_lossy(&fs::read(project.executable()).unwrap()).into_owned();
    assert!(program.contains("AT2D"));
    for trace in ["secret-art", "probe.png", "inotify", project.path().to_str().unwrap()] {
        assert!(!program.contains(trace), "{trace}");
    }
}
