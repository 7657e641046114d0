//! Builds programs for Windows, and runs them under Wine.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Project, Run, cross_cargo, repository};

const TARGET: &str = "x86_64-pc-windows-gnu";

/// Rust's standard library takes its random numbers from a library that Wine 8 lacks. This one
/// forwards to `RtlGenRandom`.
const RANDOM: &str = "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n";

/// A program for Windows.
#[derive(Debug)]
pub struct WindowsProgram(PathBuf);

impl WindowsProgram {
    /// Builds `cargo-atlas` or `example-game`. Both are built at once, so that they share features.
    pub fn of_workspace(name: &str) -> Self {
        let packages = ["--locked", "--package", "cargo-atlas", "--package", "example-game"];
        Self::build(&repository("."), name, &packages)
    }

    /// Builds a user's package.
    pub fn of_project(project: &Project) -> Self {
        Self::build(project.path(), project.name(), &[])
    }

    /// The toolchain has no standard library for this target, so Cargo compiles its sources.
    fn build(package: &Path, name: &str, arguments: &[&str]) -> Self {
        let mut cargo = cross_cargo("windows");
        cargo.args(["build", "--quiet", "-Zbuild-std", "--target", TARGET]).args(arguments);
        Run::of(cargo.env("RUSTC_BOOTSTRAP", "1").current_dir(package)).output();

        let folder = Project::target_directory().join("windows").join(TARGET).join("debug");
        fs::write(folder.join("random.def"), RANDOM).expect("a writable folder");
        let mut linker = Command::new("x86_64-w64-mingw32-gcc");
        linker.args(["-shared", "-o", "bcryptprimitives.dll", "random.def"]);
        Run::of(linker.current_dir(&folder)).output();
        Self(folder.join(format!("{name}.exe")))
    }

    /// Runs it on a Windows installation of its own, in the target directory.
    pub fn command(&self) -> Command {
        let mut wine = Command::new("wine");
        wine.arg(&self.0).env("WINEPREFIX", self.0.with_file_name("wine"));
        // Wine is to download no .NET or browser engine, and to leave the desktop's menus alone.
        wine.env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
        // It reads file names in the locale's encoding.
        wine.env("LC_ALL", "C.UTF-8").env("WINEDEBUG", "-all");
        wine
    }
}
