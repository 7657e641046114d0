//! Runs the game in a window on real OpenGL: `xvfb-run cargo test -p example-game -- --ignored`.
#![cfg(target_os = "linux")]

mod reference;

use std::process::Command;

use reference::{
    GAME, SCENES, assert_matches_software, output_of, screenshot_command, share_unlike_software,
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
fn the_quest_takes_at_most_ten_draw_calls_a_frame_and_the_others_one() {
    for (scene, frames) in SCENES {
        let allowed = if scene == "quest" { 1..=10 } else { 1..=1 };
        let calls = draw_calls_per_frame(scene, frames);
        assert_eq!(calls.len(), frames, "{scene}");
        assert!(calls.iter().all(|count| allowed.contains(count)), "{scene}: {calls:?}");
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

#[test]
#[ignore = "needs a display"]
fn a_slime_dissolves_in_the_window_alone() {
    const FRAMES: usize = 240;
    let share = share_unlike_software("quest", FRAMES, |path| {
        output_of(screenshot_command("quest", FRAMES).arg(path));
    });
    // A slime covers about 0.002 of the picture.
    assert!((0.001..0.004).contains(&share), "{share}");
}
