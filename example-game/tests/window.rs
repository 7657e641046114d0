//! Runs the game in a window on real OpenGL: `xvfb-run cargo test -p example-game -- --ignored`.
#![cfg(target_os = "linux")]

mod reference;

use std::process::Command;

use reference::{GAME, SCENES, assert_matches_software, output_of, screenshot_command};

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
fn each_scene_takes_one_draw_call_a_frame() {
    for (scene, frames) in SCENES {
        assert_eq!(draw_calls_per_frame(scene, frames), vec![1; frames], "{scene}");
    }
}

#[test]
#[ignore = "needs a display"]
fn the_window_shows_what_the_software_renderer_draws() {
    for (scene, frames) in SCENES {
        assert_matches_software(scene, frames, |path| {
            output_of(screenshot_command(scene, frames).arg(path));
        });
    }
}
