//! The software renderer's picture of each scene, which every GPU backend must match.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use image::RgbaImage;

pub(crate) const GAME: &str = env!("CARGO_BIN_EXE_example-game");
/// Each scene and its frames. The invaders play until after the frame by which their own test
/// `bases_are_damaged_within_a_second` finds craters. The quest plays until the blow that kills
/// a slime. Its shader then runs but has dissolved nothing, and the zoom is still whole: at another, a
/// browser rounds corners to sixteenths of a pixel, which moves the edges of enlarged texels.
/// The platformer plays until its menu is fading in.
pub(crate) const SCENES: [(&str, usize); 7] = [
    ("map", 5),
    ("clips", 5),
    ("invaders", 90),
    ("editor", 5),
    ("quest", 5),
    ("quest", 199),
    ("platformer", 192),
];

const TOLERANCE: u8 = 4;
/// One in a thousand. The two may disagree on a pixel that an edge crosses, and a browser rounds a
/// glyph's corners to sixteenths of a pixel, which changes a sharp stroke by up to 8/255.
const STRAY_CHANNELS: usize = 1280 * 720 * 4 / 1000;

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
    let unlike = channels_unlike_software(scene, frames, save);
    assert!(unlike.len() < STRAY_CHANNELS, "{scene}, frame {frames}: {} differ", unlike.len());
}

/// Checks a frame in which a damage number fades, and a shader dissolves what software leaves whole:
/// texels differ within one slime's rectangle, and the rest is as in any frame. The drawing tests
/// check which texels a dissolve takes.
pub(crate) fn assert_a_slime_dissolves(save: impl Fn(&str, usize, &Path)) {
    /// The colour channels of a texel, and the pixels of a slime's 20x16 texels.
    const TEXEL: usize = 4 * 4 * 3;
    const SLIME: [u32; 2] = [20 * 4, 16 * 4];
    let unlike = channels_unlike_software("quest", 226, save);
    let count_from = |[left, top]: [u32; 2]| {
        let is_inside = |[x, y]: &&[u32; 2]| {
            (left..left + SLIME[0]).contains(x) && (top..top + SLIME[1]).contains(y)
        };
        unlike.iter().filter(is_inside).count()
    };
    let [lefts, tops] = [0, 1].map(|axis| BTreeSet::from_iter(unlike.iter().map(|it| it[axis])));
    let corners = lefts.iter().flat_map(|&left| tops.iter().map(move |&top| [left, top]));
    let dissolved = corners.map(count_from).max().unwrap_or(0);
    // Strays lie along edges, so none fill a row of the slime's texels.
    assert!(dissolved >= 20 * TEXEL, "{dissolved}");
    assert!(unlike.len() - dissolved < STRAY_CHANNELS, "{} and {dissolved}", unlike.len());
}

/// The pixel of each channel that is not within [`TOLERANCE`].
fn channels_unlike_software(
    scene: &str,
    frames: usize,
    save: impl Fn(&str, usize, &Path),
) -> Vec<[u32; 2]> {
    let picture = picture_from(|path| save(scene, frames, path));
    let software = picture_from(|path| {
        let mut game = Command::new(GAME);
        game.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        screenshot(game, scene, frames, path);
    });
    assert_eq!(picture.dimensions(), software.dimensions());

    let channels = picture.iter().zip(software.iter()).zip(0..);
    let unlike = channels.filter(|((ours, theirs), _)| ours.abs_diff(**theirs) > TOLERANCE);
    unlike.map(|(_, index)| [index / 4 % picture.width(), index / 4 / picture.width()]).collect()
}

fn picture_from(save: impl FnOnce(&Path)) -> RgbaImage {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("out.png");
    save(&path);
    image::open(&path).unwrap().into_rgba8()
}
