//! Saving a file changes the running game.

use std::fs;
use std::process::Command;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use atlas_format::Bitmap;
use atlas_tests::{Folder, LiveGame, Project, art, repository};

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
#[ignore = "needs a display, Wine and MinGW"]
fn edits_reach_a_window_on_windows_and_mistakes_do_not() {
    edit_while_running(&Project::new("live-windows"), LiveGame::start_on_windows);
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

    // A flat bar is stored as one texel, whatever its length.
    project.write("assets/atlas.toml", "cut = true").png("assets/probe.png", &bar(50, [1, 2, 3]));
    game.expect(&shown(50, [1, 2, 3], 13));
    project.png("assets/probe.png", &bar(60, [4, 5, 6]));
    game.expect(&shown(60, [4, 5, 6], 13));
}

/// A headless game whose sprite is red and four pixels wide.
fn plain_project(name: &str) -> Project {
    let project = Project::new(name);
    project.copy(&repository("tests/fixtures/main/fonts/blocks.fnt"), "assets/blocks.fnt");
    project.png("assets/blocks.png", &art::font_page());
    project.png("assets/probe.png", &bar(4, [200, 0, 0]));
    project
}

#[test]
#[ignore = "slow: builds a project of its own"]
fn text_parts_nine_patches_and_groups_of_a_kept_batch_follow_and_are_replayed_once() {
    let project = plain_project("live-kept");
    project.png("assets/panel.png", &bar(3, [1; 3]));
    project.write("assets/atlas.toml", "sprite.panel.nine_patch = [1, 1, 1, 1]");
    let game = LiveGame::run(&project, "kept_game.rs");
    game.expect("red 1 faded 0 alike true replayed again 0");
    let font = fs::read_to_string(project.join("assets/blocks.fnt")).unwrap();
    project.write("assets/blocks.fnt", font.replace(r#"xadvance="7""#, r#"xadvance="17""#));
    project.png("assets/probe.png", &bar(9, [0, 0, 200])).png("assets/panel.png", &bar(7, [2; 3]));
    game.expect("red 2 faded 100 alike true replayed again 0");
}

#[test]
#[ignore = "slow: builds a project of its own"]
fn reloads_are_announced_and_ignored_files_neither_start_nor_delay_one() {
    let project = plain_project("live-messages");
    let settings = |cell| format!("ignore = ['logs/']\nsprite.tiles.grid = [{cell}, 3]");
    project.png("assets/tiles.png", &bar(8, [1; 3])).write("assets/atlas.toml", settings(4));
    project.write("assets/logs/game.log", "");
    let game = LiveGame::start_headless(&project);
    game.expect(&shown(4, [200, 0, 0], 13));
    // Once this shows, the watch has begun.
    project.png("assets/probe.png", &bar(4, [1, 0, 0]));
    game.expect(&shown(4, [1, 0, 0], 13));

    thread::scope(|scope| {
        let (_running, stop) = mpsc::channel::<()>();
        let project = &project;
        scope.spawn(move || {
            while stop.recv_timeout(Duration::from_millis(1)) == Err(RecvTimeoutError::Timeout) {
                project.write("assets/logs/game.log", "more").write("assets/.swap", "more");
            }
        });
        project.write("assets/atlas.toml", settings(2));
        let mut lines = game.expect("the grid `tiles` has another shape, which needs a rebuild");
        lines.extend(game.expect("hot reload: done after"));
        project.png("assets/extra.png", &bar(2, [3; 3]));
        lines.extend(game.expect("the sprite `extra` is new, which needs a rebuild"));
        // Saves that come close together are one reload, which names only the first.
        let is_start = |line: &String| line.contains("assets") && line.ends_with(" changed");
        assert!(lines.iter().any(is_start), "{lines:#?}");
        let is_noise =
            |line: &String| ["game.log", ".swap", "shape,"].iter().any(|word| line.contains(word));
        assert!(!lines.iter().any(is_noise), "{lines:#?}");
    });
}

#[test]
#[cfg(unix)]
#[ignore = "slow: builds a project of its own"]
fn a_linked_file_is_followed_and_so_is_a_project_that_has_moved() {
    let project = plain_project("live-moved");
    project.png("shared/probe.png", &bar(4, [200, 0, 0])).remove("assets/probe.png");
    std::os::unix::fs::symlink("../shared/probe.png", project.join("assets/probe.png")).unwrap();
    // The target directory is shared, so the build script is told of one inside the project.
    let script = r#"fn main() {
        let (out, own) = (std::env::var("OUT_DIR").unwrap(), std::path::absolute("target/out").unwrap());
        std::fs::create_dir_all(&own).unwrap();
        unsafe { std::env::set_var("OUT_DIR", &own) };
        atlas_build::compile("assets");
        let copy = std::process::Command::new("cp").args(["-r", "target/out/.", &out]).status();
        assert!(copy.unwrap().success());
    }"#;
    project.write("build.rs", script);
    let game = LiveGame::start_headless(&project);
    game.expect(&shown(4, [200, 0, 0], 13));
    // Twice, by replacing the file as editors do.
    for width in [5, 6] {
        project.png("shared/new.png", &bar(width, [0, 200, 0]));
        fs::rename(project.join("shared/new.png"), project.join("shared/probe.png")).unwrap();
        game.expect(&shown(width, [0, 200, 0], 13));
    }
    drop(game);

    let moved = Folder::new();
    moved.copy(project.path(), ".");
    let copy = Command::new("cp").arg(project.executable()).arg(moved.join("target/game")).status();
    assert!(copy.unwrap().success());
    let game = LiveGame::spawn(Command::new(moved.join("target/game")));
    game.expect(&shown(6, [0, 200, 0], 13));
    moved.png("assets/probe.png", &bar(7, [0, 0, 200]));
    game.expect(&shown(7, [0, 0, 200], 13));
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

#[test]
#[ignore = "slow: builds a project of its own"]
fn a_standalone_sprite_follows_and_may_join_the_others() {
    let project = plain_project("live-standalone");
    project.write("assets/atlas.toml", "sprite.probe.standalone = true");
    let game = LiveGame::start_headless(&project);
    game.expect(&shown(4, [200, 0, 0], 13));
    for (width, color) in [(4, [0, 200, 0]), (9, [0, 0, 200])] {
        project.png("assets/probe.png", &bar(width, color));
        game.expect(&shown(width, color, 13));
    }
    project.write("assets/atlas.toml", "sprite.probe.scale = 2");
    game.expect(&shown(18, [0, 0, 200], 13));
}

#[test]
fn a_saved_file_that_changes_more_than_its_pixels_is_not_reloaded_alone() {
    let project = plain_project("live-cuts");
    project.write(
        "assets/atlas.toml",
        "sprite.sheet.grid = [2, 2]\nsprite.panel.nine_patch = [2, 2, 2, 2]",
    );
    project
        .png("assets/sheet.png", &art::noise([8, 4], 1))
        .png("assets/panel.png", &art::noise([6, 6], 2));
    let game = LiveGame::start_headless(&project);
    game.expect("sprite");
    // After this, the watcher's first build has ended.
    project.png("assets/probe.png", &bar(7, [9, 9, 9]));
    game.expect("sprite ([9, 9, 9], 7)");
    project.png("assets/sheet.png", &art::noise([4, 8], 1));
    game.expect("the grid `sheet` has another shape");
    project.png("assets/panel.png", &art::noise([3, 3], 2));
    game.expect("the last good one stays");
}
