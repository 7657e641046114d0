//! Area, build time and size, beside other packers, on six sets of the corpus:
//! `npm install --prefix tests/js && cargo bench --bench packing`, with `ATLAS_CORPUS` set.
//! Add `-- area`, `-- cut`, `-- time`, `-- cache` or `-- size` for one table.

mod area;
mod cut;
mod size;
mod time;

use std::path::PathBuf;
use std::process::Command;

use atlas_tests::{Run, corpus, repository};

const SETS: [&str; 6] = [
    "sprites/kenney-ui",
    "sprites/kenney-space-shooter",
    "sprites/kenney-iso-character",
    "sprites/kenney-platformer-redux",
    "sprites/dcss",
    "pairs/tp-editor-icons-small/x2",
];

fn main() {
    // This program serves as the optimised build script too.
    if let Some(directory) = std::env::var_os(time::DIRECTORY) {
        return atlas_build::compile(directory);
    }
    let chosen: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let tables: [(&str, fn()); 5] = [
        ("area", area::compare),
        ("cut", cut::compare),
        ("time", time::compare),
        ("cache", time::cache),
        ("size", size::compare),
    ];
    for (name, compare) in tables {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            compare();
            println!();
        }
    }
}

/// The name and the directory of each set.
fn sets() -> impl Iterator<Item = (&'static str, PathBuf)> {
    SETS.into_iter().map(|set| (set.split('/').nth(1).unwrap_or(set), corpus(set)))
}

/// The number that one of the scripts in `tests/js` prints.
fn node(script: &str, arguments: &[&str]) -> f64 {
    let printed =
        Run::of(Command::new("node").arg(repository("tests/js").join(script)).args(arguments))
            .output();
    printed.lines().last().and_then(|line| line.parse().ok()).expect("the script prints a number")
}
