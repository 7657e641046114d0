//! The commands when they are killed, or the disk is full.
#![cfg(target_os = "linux")]

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use atlas_tests::{Folder, Run, art, repository};

const PROGRAM: &str = env!("CARGO_BIN_EXE_cargo-atlas");
/// The system calls by which an export changes the disk. `?` lets a processor lack one.
const STEPS: &str =
    "?mkdir ?mkdirat flock write fsync ?rename ?renameat ?renameat2 unlinkat ?rmdir";

/// `old` is three pages and a font, and `new` two other pages and another font.
fn project() -> Folder {
    let folder = Folder::new();
    for (assets, sprites, seed) in [("old", &["a", "b"][..], 1), ("new", &["c"], 5)] {
        folder
            .write(&format!("{assets}/atlas.toml"), "max_size = 32\nmax_pages = 4")
            .png(&format!("{assets}/blocks.png"), &art::font_page())
            .copy(
                &repository("tests/fixtures/main/fonts/blocks.fnt"),
                &format!("{assets}/{assets}.fnt"),
            );
        for (name, seed) in sprites.iter().zip(seed..) {
            folder.png(&format!("{assets}/{name}.png"), &art::noise([27, 27], seed));
        }
    }
    folder
}

/// The program, started by the words of `prefix` if there are any.
fn run(folder: &Folder, prefix: &[&str], arguments: &str) -> Command {
    let mut words = prefix.iter().copied().chain([PROGRAM]).chain(arguments.split(' '));
    let mut command = Command::new(words.next().unwrap());
    command.args(words).current_dir(folder.path());
    command
}

fn export(folder: &Folder, prefix: &[&str], assets: &str) -> Command {
    run(folder, prefix, &format!("export {assets} --effort quick --format pixi --out out"))
}

fn exported(folder: &Folder, assets: &str) -> BTreeMap<String, Vec<u8>> {
    Run::of(&mut export(folder, &[], assets)).output();
    folder.contents("out")
}

#[test]
fn a_full_disk_leaves_the_last_result_whole() {
    // Files end at one block, and a write beyond it fails.
    let full = ["sh", "-c", r#"trap '' XFSZ; ulimit -f 1; exec "$0" "$@""#];
    let folder = project();
    exported(&folder, "old");
    Run::of(&mut run(&folder, &[], "report old --out out/report.html")).output();
    let before = folder.contents("out");
    for mut command in
        [run(&folder, &full, "report new --out out/report.html"), export(&folder, &full, "new")]
    {
        assert!(Run::of(&mut command).errors().contains("cannot write"));
        assert!(folder.contents("out") == before);
    }
}

/// Injects `fault` into each step in turn of an export of `new` over one of `old`. `check` gets whether
/// that succeeded, and what it left.
fn interrupt_each_step(fault: &str, check: impl Fn(bool, &Left) -> bool) {
    let folder = project();
    let (new, old) = (exported(&folder, "new"), exported(&folder, "old"));
    let mut steps = 0;
    for call in STEPS.split(' ') {
        for count in 1.. {
            let inject = format!("--inject={call}:{fault}:when={count}");
            let strace = ["strace", "--output=trace", &format!("--trace={call}"), &inject];
            let output = export(&folder, &strace, "new").output().expect("strace is installed");
            let mut files = folder.contents("out");
            files.retain(|name, _| name != ".atlas-staging");
            let is_part_of = |whole: &BTreeMap<_, _>| {
                files.iter().all(|(name, bytes)| whole.get(name) == Some(bytes))
            };
            let left = Left {
                is_old: files == old,
                is_new: files == new,
                is_mixed: !is_part_of(&old) && !is_part_of(&new),
            };
            assert!(check(output.status.success(), &left), "{inject}: {:?}", files.keys());
            assert!(exported(&folder, "old") == old, "{inject} survives the next export");

            let trace = fs::read_to_string(folder.join("trace")).unwrap();
            if !trace.contains("INJECTED") && !trace.contains("killed by") {
                break;
            }
            steps += 1;
        }
    }
    // Each new file is written, flushed and moved, and each old one moved and deleted.
    assert!(steps >= new.len() * 3 + old.len() * 2, "only {steps} steps");
}

/// What an interrupted export left.
struct Left {
    is_old: bool,
    is_new: bool,
    is_mixed: bool,
}

#[test]
#[ignore = "needs strace"]
fn a_kill_at_any_step_mixes_nothing_and_the_next_export_tidies_up() {
    interrupt_each_step(
        "signal=KILL",
        |succeeded, left| if succeeded { left.is_new } else { !left.is_mixed },
    );
}

#[test]
#[ignore = "needs strace"]
fn a_failure_at_any_step_leaves_the_last_export() {
    interrupt_each_step(
        "error=ENOSPC",
        |succeeded, left| if succeeded { left.is_new } else { left.is_old },
    );
}
