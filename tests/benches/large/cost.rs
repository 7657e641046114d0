//! Measures other processes. This program serves as the build script, so each run starts afresh.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use atlas_tests::{Folder, Run};

/// The variable that tells this program to compile a directory.
pub(crate) const DIRECTORY: &str = "ATLAS_BENCH_DIRECTORY";
/// The unit of the times in `/proc`.
const TICKS_PER_SECOND: f64 = 100.0;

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

/// The processor time of the processes that `work` runs and waits for, and its result.
pub(crate) fn of_children<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let before = children_seconds();
    let result = work();
    (children_seconds() - before, result)
}

fn children_seconds() -> f64 {
    let stat = fs::read_to_string("/proc/self/stat").expect("Linux");
    let (_, after_name) = stat.rsplit_once(") ").expect("a name in brackets");
    // `cutime` and `cstime` are fields 16 and 17, and the name is field 2.
    let ticks = after_name.split(' ').skip(13).take(2);
    ticks.map(|ticks| ticks.parse::<f64>().expect("a number")).sum::<f64>() / TICKS_PER_SECOND
}
