//! The software renderer's picture of each scene, which every GPU backend must match.

use std::path::Path;
use std::process::Command;

use image::RgbaImage;

pub(crate) const GAME: &str = env!("CARGO_BIN_EXE_example-game");
/// Each scene and its frames. The invaders play until after the frame by which their own test
/// `bases_are_damaged_within_a_second` finds craters. The quest plays until the blow that kills
/// a slime. Its shader then runs but has dissolved nothing, and the zoom is still whole, so that a
/// multisampled canvas has few edges to smooth.
pub(crate) const SCENES: [(&str, usize); 6] =
    [("map", 5), ("clips", 5), ("invaders", 90), ("editor", 5), ("quest", 5), ("quest", 199)];

const TOLERANCE: u8 = 4;

pub(crate) fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {output:?}");
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// Plays a scene natively, and saves its last frame at the path that is to follow.
pub(crate) fn screenshot_command(scene: &str, frames: usize) -> Command {
    let mut command = Command::new(GAME);
    command.args([scene, "--frames", &frames.to_string(), "--screenshot"]);
    command
}

/// Checks the picture that `save` writes to the path that it is given. Nearly all channels must be
/// within [`TOLERANCE`].
pub(crate) fn assert_matches_software(scene: &str, frames: usize, save: impl FnOnce(&Path)) {
    // The two may disagree on a pixel that an edge halves.
    let share = share_unlike_software(scene, frames, save);
    assert!(share < 0.001, "{scene}, frame {frames}: {share} of the channels differ");
}

/// The share of channels that are not within [`TOLERANCE`].
pub(crate) fn share_unlike_software(scene: &str, frames: usize, save: impl FnOnce(&Path)) -> f64 {
    let picture = picture_from(save);
    let software = picture_from(|path| {
        let mut command = screenshot_command(scene, frames);
        output_of(command.arg(path).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"));
    });
    assert_eq!(picture.dimensions(), software.dimensions());

    let channels = picture.iter().zip(software.iter());
    let differing = channels.filter(|(first, second)| first.abs_diff(**second) > TOLERANCE).count();
    differing as f64 / picture.len() as f64
}

fn picture_from(save: impl FnOnce(&Path)) -> RgbaImage {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("out.png");
    save(&path);
    image::open(&path).unwrap().into_rgba8()
}
