//! What the tools write, in headless Chromium and Firefox:
//! `npm install --prefix tests/js && cargo test --test browser -- --ignored`.

mod board;
mod engines;
mod macroquad;
mod report;

use std::ffi::OsStr;
use std::process::Command;

use atlas_tests::{Run, repository};
use serde_json::Value;

/// What one of the scripts in `tests/js/browser` prints.
#[track_caller]
fn drive(script: &str, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Value {
    let script = repository("tests/js/browser").join(script);
    let printed = Run::of(Command::new("node").arg(script).args(arguments)).output();
    serde_json::from_str(&printed).expect("the script prints JSON")
}
