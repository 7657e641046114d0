//! The part of the benchmark `calls` that runs the commands, on 20 sprites and on 3,000.

use std::process::Command;

use atlas_build::Effort;
use atlas_tests::bench::{print_ratios, race, time};
use atlas_tests::{Folder, Run, art};

const COMMANDS: [&str; 5] = [
    "check",
    "check --json",
    "init",
    "report --out out/report.html",
    "export --format phaser --out out",
];

fn main() {
    let folders = [20, 3000].map(|count| {
        let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(count));
        for index in 0..count {
            let size = [random.u32(8..64), random.u32(8..64)];
            folder.png(&format!("assets/{}/{index}a.png", index % 30), &art::lace(size, index));
        }
        folder
    });
    for arguments in COMMANDS {
        let ratios = folders.each_ref().map(|folder| {
            let builder = atlas_build::Builder::new(folder.join("assets")).effort(Effort::Best);
            let mut build = || time(|| builder.build().atlas.expect("it is sound"));
            let [ours, library] = race(2, [&mut || run(folder, arguments), &mut build]);
            ours / library
        });
        let name = arguments.split(" --out").next().expect("a first part");
        print_ratios([&format!("`{name}`"), "`Builder::build`", "`cargo atlas`"], ratios);
    }
}

/// Leaves nothing behind, so that each run starts afresh.
fn run(folder: &Folder, arguments: &str) -> f64 {
    folder.write("out/.keep", "");
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-atlas"));
    command.args(arguments.split(' ')).current_dir(folder.path());
    let seconds = time(|| Run::of(&mut command).output());
    if arguments == "init" {
        folder.remove("assets/atlas.toml");
    }
    std::fs::remove_dir_all(folder.join("out")).expect("it was made");
    seconds
}
