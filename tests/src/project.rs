//! A user's crate, built by real Cargo.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs, ops};

use crate::{Folder, art, repository};

/// A package outside the checkout that depends on this one's crates.
#[derive(Debug)]
pub struct Project {
    folder: Folder,
    name: String,
}

/// What a command did.
#[derive(Debug)]
pub struct Run {
    /// Whether it succeeded.
    pub success: bool,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
}

impl Project {
    /// A package that compiles `assets`. Its `name` must be unique, because all projects share a
    /// target directory, so that their dependencies are built once.
    pub fn new(name: &str) -> Self {
        let project = Self { folder: Folder::new(), name: name.to_owned() };
        project.manifest("", "");
        project.write("build.rs", r#"fn main() { atlas_build::compile("assets"); }"#);
        project.copy(&repository("Cargo.lock"), "Cargo.lock");
        project
    }

    /// The manual's game in macroquad, as typed there.
    pub fn macroquad_game(name: &str) -> Self {
        let project = Self::game_in("docs/macroquad.md", name);
        let manifest = fs::read_to_string(project.join("Cargo.toml")).expect("a manifest");
        let (rest, _) = manifest.split_once("atlas-runtime = ").expect("it comes last");
        let path = repository("atlas-macroquad");
        let ours =
            format!("atlas-macroquad = {{ package = \"atlas2d-macroquad\", path = {path:?} }}");
        project.write("Cargo.toml", format!("{rest}{ours}\nmacroquad = \"0.4\"\n"));
        project
    }

    /// The same game on miniquad, as the README has it.
    pub fn miniquad_game(name: &str) -> Self {
        Self::game_in("README.md", name)
    }

    /// With a small sprite and a small font.
    fn game_in(page: &str, name: &str) -> Self {
        let project = Self::new(name);
        for (file, page) in [("build.rs", "README.md"), ("src/main.rs", page)] {
            let text = fs::read_to_string(repository(page)).expect("a page");
            let start = text.find(&format!("// {file}")).expect("the page has the block");
            project.write(file, text[start..].split("```").next().expect("a first part"));
        }
        project
            .png("assets/ship.png", &art::noise([4, 4], 1))
            .png("assets/fonts/blocks.png", &art::font_page())
            .copy(&repository("tests/fixtures/main/fonts/blocks.fnt"), "assets/fonts/score.fnt");
        project
    }

    /// Writes the manifest, with more keys for the runtime dependency, and more lines after it.
    pub fn manifest(&self, runtime_keys: &str, rest: &str) -> &Self {
        let [build, runtime, unify] =
            ["atlas-build", "atlas-runtime", "tests/unify"].map(repository);
        let manifest = format!(
            "[package]\nname = {:?}\nedition = \"2024\"\n\
             [profile.dev]\ndebug = false\n\
             [build-dependencies]\natlas-build = {{ package = \"atlas2d-build\", path = {build:?} }}\n\
             atlas2d-unify.path = {unify:?}\n\
             [dependencies]\natlas2d-unify.path = {unify:?}\n\
             atlas-runtime = {{ package = \"atlas2d-runtime\", path = {runtime:?} {runtime_keys} }}\n{rest}",
            self.name
        );
        self.write("Cargo.toml", manifest);
        self
    }

    /// Switches on features of the builder, such as `"tiled", "ldtk"`.
    pub fn build_features(&self, features: &str) -> &Self {
        let manifest = fs::read_to_string(self.join("Cargo.toml")).expect("a manifest");
        let with = format!("\"atlas2d-build\", features = [{features}],");
        self.write("Cargo.toml", manifest.replace("\"atlas2d-build\",", &with));
        self
    }

    /// The name of the package, and of its program.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A program, set up to work on this package.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path()).env("CARGO_TARGET_DIR", Self::target_directory());
        command.env("CARGO_NET_OFFLINE", "true").env("CARGO_TERM_COLOR", "never");
        // Cargo gives tests the variables of their own build script.
        command.env_remove("OUT_DIR").env_remove("ATLAS2D_ATLAS");
        command
    }

    /// Runs Cargo with arguments that are separated by spaces.
    pub fn cargo(&self, arguments: &str) -> Run {
        let run = Run::of(self.command(env!("CARGO")).args(arguments.split(' ')));
        Run { stderr: run.stderr.replace(&*self.path().to_string_lossy(), "$DIR"), ..run }
    }

    /// Where `cargo build` puts the program.
    pub fn executable(&self) -> PathBuf {
        Self::target_directory().join("debug").join(&self.name)
    }

    /// That of the running test, in which many of a project's dependencies are compiled already.
    pub fn target_directory() -> PathBuf {
        let test = env::current_exe().expect("the test has a path");
        test.ancestors().nth(3).expect("it lies in a target directory").to_owned()
    }
}

/// Cargo of the toolchain for other targets, which `ATLAS_CROSS_TOOLCHAIN` may name. It builds in
/// `target/FOLDER`, since two toolchains in one directory would keep rebuilding each other's work.
pub fn cross_cargo(folder: &str) -> Command {
    let mut cargo = Command::new("cargo");
    if let Some(toolchain) = env::var_os("ATLAS_CROSS_TOOLCHAIN") {
        let path = env::var("PATH").expect("a search path");
        cargo.env("PATH", format!("{}/bin:{path}", toolchain.display())).env_remove("CARGO");
    }
    cargo.env("CARGO_TARGET_DIR", Project::target_directory().join(folder));
    cargo.env_remove("OUT_DIR").env_remove("ATLAS2D_ATLAS");
    cargo
}

impl ops::Deref for Project {
    type Target = Folder;

    fn deref(&self) -> &Folder {
        &self.folder
    }
}

impl Run {
    /// Runs `command` to its end.
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let [stdout, stderr] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Self { success: output.status.success(), stdout, stderr }
    }

    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub fn output(self) -> String {
        assert!(self.success, "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// The standard error of a run that must have failed.
    #[track_caller]
    pub fn errors(self) -> String {
        assert!(!self.success, "it succeeded:\n{}", self.stderr);
        self.stderr
    }
}
