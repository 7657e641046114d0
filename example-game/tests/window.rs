//! Runs the game in a window on real OpenGL: `xvfb-run cargo test -p example-game -- --ignored`.
#![cfg(target_os = "linux")]

mod reference;

use std::path::Path;
use std::process::Command;

use atlas_tests::WindowsProgram;
use reference::{
    GAME, SCENES, assert_a_slime_dissolves, assert_matches_software, output_of, screenshot,
};

/// Counted from outside, so that the renderer's own bookkeeping is not trusted.
fn draw_calls_per_frame(scene: &str, frames: usize) -> Vec<usize> {
    let directory = tempfile::tempdir().unwrap();
    let trace = directory.path().join("game.trace");
    let game = [GAME, scene, "--frames", &frames.to_string()];
    output_of(Command::new("apitrace").args(["trace", "--output"]).arg(&trace).args(game));
    let dump = output_of(Command::new("apitrace").args(["dump", "--color=never"]).arg(&trace));

    let calls: Vec<&str> = dump.lines().filter_map(|line| line.split([' ', '(']).nth(1)).collect();
    let ends_frame = |call: &&str| call.ends_with("SwapBuffers");
    calls
        .split_inclusive(ends_frame)
        .filter(|frame| frame.last().is_some_and(ends_frame))
        .map(|frame| frame.iter().filter(|call| call.starts_with("glDraw")).count())
        .collect()
}

#[test]
#[ignore = "needs a display and apitrace"]
fn each_scene_keeps_to_its_draw_calls() {
    for (scene, frames) in SCENES {
        let allowed = match scene {
            "quest" => 1..=11,
            "platformer" => 1..=3,
            _ => 1..=1,
        };
        let calls = draw_calls_per_frame(scene, frames);
        assert_eq!(calls.len(), frames, "{scene}");
        assert!(calls.iter().all(|count| allowed.contains(count)), "{scene}: {calls:?}");
    }
}

fn assert_shows_every_scene(game: impl Fn() -> Command) {
    let save = |scene: &str, frames: usize, path: &Path| screenshot(game(), scene, frames, path);
    for (scene, frames) in SCENES {
        assert_matches_software(scene, frames, save);
    }
    assert_a_slime_dissolves(save);
}

#[test]
#[ignore = "needs a display"]
fn the_window_shows_what_the_software_renderer_draws() {
    assert_shows_every_scene(|| Command::new(GAME));
}

#[test]
#[ignore = "needs a display, Wine and MinGW"]
fn so_does_the_build_for_windows() {
    let game = WindowsProgram::of_workspace("example-game");
    assert_shows_every_scene(|| game.command());
}
