//! The software renderer's picture of each scene, which every GPU backend must match.

use std::path::Path;
use std::process::Command;

use image::RgbaImage;

pub(crate) const GAME: &str = env!("CARGO_BIN_EXE_example-game");
/// Each scene and its frames. The invaders play until after the frame by which their own test
/// `bases_are_damaged_within_a_second` finds craters. The quest plays until the blow that kills
/// a slime. Its shader then runs but has dissolved nothing, and the zoom is still whole: at another, a
/// browser rounds corners to sixteenths of a pixel, which moves the edges of enlarged texels.
pub(crate) const SCENES: [(&str, usize); 6] =
    [("map", 5), ("clips", 5), ("invaders", 90), ("editor", 5), ("quest", 5), ("quest", 199)];

const TOLERANCE: u8 = 4;

pub(crate) fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {output:?}");
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// Has `game` play a scene, and save its last frame at `path`.
pub(crate) fn screenshot(mut game: Command, scene: &str, frames: usize, path: &Path) {
    output_of(game.args([scene, "--frames", &frames.to_string(), "--screenshot"]).arg(path));
}

/// Checks the picture that `save` makes of a scene's last frame. Nearly all channels must be within
/// [`TOLERANCE`].
pub(crate) fn assert_matches_software(
    scene: &str,
    frames: usize,
    save: impl Fn(&str, usize, &Path),
) {
    // The two may disagree on a pixel that an edge halves.
    let share = share_unlike_software(scene, frames, save);
    assert!(share < 0.001, "{scene}, frame {frames}: {share} of the channels differ");
}

/// Checks a frame in which a damage number fades, and a shader dissolves what software leaves whole.
pub(crate) fn assert_a_slime_dissolves(save: impl Fn(&str, usize, &Path)) {
    let share = share_unlike_software("quest", 226, save);
    // A slime covers over 0.002 of the picture, and half of it is gone.
    assert!((0.001..0.002).contains(&share), "{share}");
}

/// The share of channels that are not within [`TOLERANCE`].
fn share_unlike_software(scene: &str, frames: usize, save: impl Fn(&str, usize, &Path)) -> f64 {
    let picture = picture_from(|path| save(scene, frames, path));
    let software = picture_from(|path| {
        let mut game = Command::new(GAME);
        game.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        screenshot(game, scene, frames, path);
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
