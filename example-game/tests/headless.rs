//! Runs the game as a user with no display would. Only Linux can be without one.
#![cfg(target_os = "linux")]

use std::collections::HashSet;
use std::path::Path;
use std::process::{Command, Output};
use std::thread;

use image::{RgbImage, imageops};

/// A scene, and a frame of it that `pictures` holds.
const PINNED: [(&str, u32); 8] = [
    ("map", 30),
    ("clips", 30),
    ("invaders", 90),
    ("editor", 30),
    ("quest", 30),
    ("quest", 240),
    ("platformer", 130),
    ("platformer", 192),
];
/// Each pixel of a pinned picture is the mean of 8 by 8.
const PINNED_SIZE: [u32; 2] = [160, 90];
/// Room for one of those to fall on the other side of an edge with another platform's `sin`.
const TOLERANCE: u8 = 4;

fn run(directory: &Path, arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_example-game"))
        .args(arguments)
        .current_dir(directory)
        .env("TMPDIR", directory)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap()
}

#[test]
fn a_plain_run_writes_a_picture_and_says_where() {
    let directory = tempfile::tempdir().unwrap();
    let output = run(directory.path(), &[]);
    assert!(output.status.success(), "{output:?}");

    let printed = String::from_utf8(output.stdout).unwrap();
    let path = printed.lines().find_map(|line| line.strip_prefix("Saved ")).unwrap();
    let picture = image::open(path).unwrap().into_rgba8();
    assert_eq!(picture.dimensions(), (1280, 720));
    assert!(picture.pixels().collect::<HashSet<_>>().len() > 1000, "the picture is nearly blank");
}

/// The other tests hold each GPU to the software renderer, and this one holds that to pictures.
#[test]
fn each_scene_looks_like_its_pinned_picture() {
    thread::scope(|scope| {
        for (scene, frames) in PINNED {
            scope.spawn(move || assert_looks_like_its_picture(scene, frames));
        }
    });
}

fn assert_looks_like_its_picture(scene: &str, frames: u32) {
    let directory = tempfile::tempdir().unwrap();
    let name = format!("{scene}-{frames}.png");
    let actual = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&name);
    let pinned = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pictures").join(&name);
    let arguments = [scene, "--frames", &frames.to_string(), "--screenshot", &name];
    let output = run(directory.path(), &arguments);
    assert!(output.status.success(), "{output:?}");

    let [width, height] = PINNED_SIZE;
    let picture = imageops::thumbnail(&open(&directory.path().join(&name)), width, height);
    picture.save(&actual).unwrap();
    if std::env::var_os("UPDATE_PICTURES").is_some() {
        picture.save(&pinned).unwrap();
    }
    let expected = open(&pinned);
    assert_eq!(picture.dimensions(), expected.dimensions());
    let channels = picture.iter().zip(expected.iter());
    let difference = channels.map(|(first, second)| first.abs_diff(*second)).max().unwrap();
    assert!(
        difference <= TOLERANCE,
        "{} differs from {} by {difference}; if it is right, run again with UPDATE_PICTURES=1",
        actual.display(),
        pinned.display()
    );
}

fn open(path: &Path) -> RgbImage {
    image::open(path).unwrap().into_rgb8()
}

#[test]
fn bad_arguments_are_explained() {
    let cases: [(&[&str], &str); 7] = [
        (
            &["mop"],
            "there is no scene `mop`; choose from: map, clips, invaders, editor, quest, platformer",
        ),
        (&["map", "map"], "`map` is one scene too many"),
        (&["--fast"], "unknown option `--fast`"),
        (&["--frames"], "`--frames` needs a value"),
        (&["--frames", "0"], "`--frames` needs a whole number above 0, not `0`"),
        (&["--screenshot", "--frames", "2"], "`--screenshot` needs a value"),
        (&["--screenshot", "missing/map.png"], "cannot write `missing/map.png`"),
    ];
    let directory = tempfile::tempdir().unwrap();
    for (arguments, message) in cases {
        let output = run(directory.path(), arguments);
        let printed = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success(), "{arguments:?}");
        assert!(printed.starts_with(&format!("error: {message}")), "{printed}");
    }
}
