//! Measures other processes. This program serves as the build script, so each run starts afresh.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use atlas_tests::bench::of_children;
use atlas_tests::{Folder, Run};

/// The variable that tells this program to compile a directory.
pub(crate) const DIRECTORY: &str = "ATLAS_BENCH_DIRECTORY";

/// What one run of a build script took.
#[derive(Clone, Copy)]
pub(crate) struct Cost {
    /// Of processor time, in all threads.
    pub(crate) seconds: f64,
    /// At the peak.
    pub(crate) megabytes: f64,
}

pub(crate) fn serve_as_script(directory: &Path) {
    atlas_build::compile(directory);
    print!("{}", fs::read_to_string("/proc/self/status").expect("Linux"));
}

/// Runs a development build's script, which keeps its cache in `out`.
pub(crate) fn run_script(assets: &Folder, out: &Folder) -> Run {
    let mut script = Command::new(env::current_exe().expect("a path"));
    Run::of(script.env(DIRECTORY, assets.path()).env("OUT_DIR", out.path()).env("PROFILE", "debug"))
}

/// The cost of [`run_script`], which must succeed.
pub(crate) fn script(assets: &Folder, out: &Folder) -> Cost {
    let (seconds, run) = of_children(|| run_script(assets, out));
    let status = run.output();
    assert!(!status.contains("cargo::error"), "{status}");
    let peak = status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next());
    let kilobytes: f64 = peak.and_then(|peak| peak.parse().ok()).expect("the peak memory");
    Cost { seconds, megabytes: kilobytes * 1024.0 / 1e6 }
}
