//! From PNG files to a sheet. Ours is the whole run of a build script; the peers' times leave out
//! starting Node.js and loading their modules.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use atlas_format::Bitmap;
use atlas_tests::bench::{mean, race, time};
use atlas_tests::{Folder, Project, Run, art, corpus};

use crate::{node, sets};

/// The variable that tells a build script what to compile.
pub(crate) const DIRECTORY: &str = "ATLAS_BENCH_DIRECTORY";
const ROUNDS: usize = 1;

pub(crate) fn compare() {
    let (optimised, unoptimised) = (std::env::current_exe().expect("a path"), build_script());
    println!(
        "| Set | free-tex-packer-core | AssetPack | `quick`, optimised | `quick` | `best` |\n|---|--:|--:|--:|--:|--:|"
    );
    let mut rows = Vec::new();
    for (name, directory) in sets() {
        let peer = |name| node("packers.js", &[name, &directory.to_string_lossy()]);
        let row @ [first, second, fast, quick, best] = race(
            ROUNDS,
            [
                &mut || peer("free-tex-packer"),
                &mut || peer("assetpack"),
                &mut || cold(&optimised, &directory, "debug"),
                &mut || cold(&unoptimised, &directory, "debug"),
                &mut || cold(&unoptimised, &directory, "release"),
            ],
        );
        println!(
            "| {name} | {first:.2} s | {second:.2} s | {fast:.3} s | {quick:.3} s | {best:.2} s ({:.1}x) |",
            best / quick
        );
        rows.push(row);
    }
    for (build, ours) in [("Optimised", 2), ("Unoptimised", 3)] {
        let [first, second] = [0, 1]
            .map(|peer| mean(&rows.iter().map(|row| row[peer] / row[ours]).collect::<Vec<_>>()));
        println!(
            "\n{build}, `quick` is {first:.1}x as fast as free-tex-packer-core and {second:.1}x as AssetPack."
        );
    }
    scaling(&unoptimised);
}

pub(crate) fn cache() {
    frames(&build_script());
}

/// A build script as Cargo builds it. Its last words are its peak memory.
pub(crate) fn build_script() -> PathBuf {
    let project = Project::new("timed");
    let script = format!(
        r#"fn main() {{
            let Some(directory) = std::env::var_os({DIRECTORY:?}) else {{ return }};
            atlas_build::compile(directory);
            print!("{{}}", std::fs::read_to_string("/proc/self/status").unwrap_or_default());
        }}"#
    );
    project.write("build.rs", script).write("src/main.rs", "fn main() {}");
    let messages = project.cargo("build -q --message-format=json").output();
    let mut messages = messages
        .lines()
        .rev()
        .filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok());
    let script = messages.find(|message| {
        message["target"]["kind"][0] == "custom-build"
            && message["package_id"].to_string().contains("timed")
    });
    script
        .and_then(|script| script["filenames"][0].as_str().map(PathBuf::from))
        .expect("Cargo names the script")
}

fn run(script: &Path, directory: &Path, out: &Folder, profile: &str) -> String {
    Run::of(
        Command::new(script)
            .env(DIRECTORY, directory)
            .env("OUT_DIR", out.path())
            .env("PROFILE", profile),
    )
    .output()
}

pub(crate) fn cold(script: &Path, directory: &Path, profile: &str) -> f64 {
    let out = Folder::new();
    time(|| run(script, directory, &out, profile))
}

/// A cartoon: a disc crosses a sky of flat bands, above ground that is noise.
fn frames(script: &Path) {
    let (assets, out) = (Folder::new(), Folder::new());
    assets.write("atlas.toml", "max_size = 8192\nmax_pages = 4");
    let mut random = fastrand::Rng::with_seed(1);
    let scenery = Bitmap::from_fn([960, 540], |[_, y]| {
        if y < 486 { [0, y as u8 / 32, 200, 255] } else { [random.u8(..), 90, 0, 255] }
    });
    let is_in_disc = |[x, y]: [u32; 2]| x.abs_diff(50).pow(2) + y.abs_diff(50).pow(2) < 2500;
    let disc =
        Bitmap::from_fn([100; 2], |at| if is_in_disc(at) { [255; 4] } else { [0, 0, 200, 255] });
    for index in 0..300 {
        let mut frame = scenery.clone();
        frame.copy_from(&disc, [0, 0, 100, 100], [index * 2, 100]);
        assets.png(&format!("frame{index}.png"), &frame);
    }
    run(script, assets.path(), &out, "debug");
    let bytes =
        fs::metadata(out.join("atlas.cache")).expect("the script saves its cache").len() as f64;
    println!(
        "\nThe cache of 300 frames has {:.0} MB, or {:.2}x their pixels.",
        bytes / 1e6,
        bytes / (300.0 * 960.0 * 540.0 * 4.0)
    );
}

fn scaling(script: &Path) {
    let [few, many] = [1, 10].map(|copies| {
        let assets = Folder::new();
        assets.write("atlas.toml", "max_size = 8192");
        (0..copies).for_each(|copy| {
            tinted_copy(&corpus("sprites/dcss"), &assets, &format!("c{copy}"), copy)
        });
        assets
    });
    let seconds = race(
        ROUNDS,
        [&mut || cold(script, few.path(), "debug"), &mut || cold(script, many.path(), "debug")],
    );
    let memory = [few, many].map(|assets| {
        let status = run(script, assets.path(), &Folder::new(), "debug");
        status
            .split("VmHWM:")
            .nth(1)
            .and_then(|rest| rest.split_whitespace().next()?.parse().ok())
            .unwrap_or(f64::NAN)
    });
    println!(
        "\nTen times as many sprites take {:.1}x the time and {:.1}x the memory.",
        seconds[1] / seconds[0],
        memory[1] / memory[0]
    );
}

/// Copies differ in colour, so that none is merged with another.
fn tinted_copy(source: &Path, folder: &Folder, path: &str, tint: u8) {
    if source.is_dir() {
        for entry in fs::read_dir(source).expect("a readable folder").flatten() {
            tinted_copy(
                &entry.path(),
                folder,
                &format!("{path}/{}", entry.file_name().display()),
                tint,
            );
        }
    } else if path.ends_with(".png") {
        let mut image = art::load(source);
        image.pixels_mut().iter_mut().for_each(|pixel| pixel[2] ^= tint);
        folder.png(path, &image);
    }
}
