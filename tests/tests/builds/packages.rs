//! The crates work as published: from their `.crate` files, and from a git repository.

use std::fs;
use std::process::Command;

use atlas_format::Bitmap;
use atlas_tests::{Folder, Project, Run, art, repository};

/// Those of the main workspace.
const PACKAGES: [&str; 7] = [
    "atlas2d-format",
    "atlas2d-outline",
    "atlas2d-build",
    "atlas2d-macros",
    "atlas2d-runtime",
    "atlas2d-macroquad",
    "cargo-atlas",
];
/// Each is a workspace of its own, in the folder `atlas-` and its name.
const APART: [&str; 2] = ["bevy", "wgpu"];
const VERSION: &str = env!("CARGO_PKG_VERSION");

fn run(folder: &Folder, program: &str, arguments: &[&str]) -> String {
    let mut command = Command::new(program);
    command
        .args(arguments)
        .current_dir(folder.path())
        .env("CARGO_TARGET_DIR", Project::target_directory());
    Run::of(command.env_remove("OUT_DIR")).output()
}

/// A git repository of the checkout as it stands.
fn snapshot() -> Folder {
    let list = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
    let files = Run::of(Command::new("git").args(list).current_dir(repository("."))).output();
    let copy = Folder::new();
    for file in files.split('\0').filter(|file| repository(file).is_file()) {
        copy.copy(&repository(file), file);
    }
    run(&copy, "git", &["init", "--quiet"]);
    run(&copy, "git", &["add", "."]);
    run(
        &copy,
        "git",
        &[
            "-c",
            "user.name=Test",
            "-c",
            "user.email=test@example.com",
            "commit",
            "--quiet",
            "--message=Snapshot",
        ],
    );
    copy
}

/// Builds and runs a workspace whose art is a crate of its own, and installs and runs the command.
/// `source` holds the keys that say where the packages are, and `patches` more of the manifest.
fn try_out(source: &str, patches: &str, install: &[&str]) {
    let game = Folder::new();
    let package = |name| format!("[package]\nname = {name:?}\nedition = \"2024\"\n");
    let runtime =
        format!("[dependencies]\natlas-runtime = {{ package = \"atlas2d-runtime\", {source} }}\n");
    let build = format!(
        "[build-dependencies]\natlas-build = {{ package = \"atlas2d-build\", {source} }}\n"
    );
    let main = "fn main() {
        let mut batch = atlas_runtime::Batch::new();
        batch.sprite(packaged_art::atlas::SHIP, [1.0, 2.0]);
        let quad = batch.runs().next().unwrap().quads[0];
        print!(\"{:?} {:?}\", quad.position, quad.sides.end);
    }";
    game.write("Cargo.toml", format!("[workspace]\nmembers = [\"game\"]\nresolver = \"3\"\n[profile.dev]\ndebug = false\n{patches}"))
        .write("game/Cargo.toml", package("packaged-game") + &runtime + "packaged-art = { path = \"../art\" }")
        .write("game/src/main.rs", main)
        .write("art/Cargo.toml", package("packaged-art") + &runtime + &build)
        .write("art/build.rs", "fn main() { atlas_build::compile(\"assets\"); }")
        .write("art/src/lib.rs", "atlas_runtime::include_atlas!(pub mod atlas);")
        .png("art/assets/ship.png", &art::noise([5, 3], 1))
        .copy(&repository("Cargo.lock"), "Cargo.lock");
    assert_eq!(run(&game, env!("CARGO"), &["run", "--quiet"]), "[1.0, 2.0] [5.0, 3.0]");

    let quickly =
        ["install", "--quiet", "--debug", "--config", "profile.dev.debug=false", "--root", "."];
    // In the shared folder, it would replace the command that other tests run.
    let target = Project::target_directory().join("installed");
    let apart = ["--target-dir", target.to_str().unwrap()];
    run(&game, env!("CARGO"), &[&quickly[..], &apart, install].concat());
    let path = std::env::join_paths([game.join("bin")]).unwrap();
    let checked = Run::of(
        Command::new(env!("CARGO"))
            .args(["atlas", "check"])
            .current_dir(game.join("art"))
            .env("PATH", path),
    );
    assert!(checked.output().contains("5x3     ship"));
}

/// Runs a game of `fixtures/packaged` through each adapter. The features and target folders are those of
/// the adapters' own tests, so that Bevy is not compiled again.
fn try_adapters(source: &str, patches: &str) {
    let workspace = fs::read_to_string(repository("atlas-bevy/Cargo.toml")).unwrap();
    let bevy = workspace.lines().rfind(|line| line.starts_with("bevy = ")).unwrap();
    let wgpu = "wgpu = { version = '31', default-features = false, features = ['vulkan'] }\npollster = '0.4'";
    let wgpu = format!(
        "{wgpu}\natlas-runtime = {{ package = 'atlas2d-runtime', {source}, default-features = false }}"
    );
    let shared = Project::target_directory();
    // Both tests put their programs there.
    let origin = if patches.is_empty() { "cloned" } else { "packaged" };
    for (name, features, engine, lock, target) in [
        ("macroquad", "", "macroquad = '0.4'", "Cargo.lock", &shared),
        ("wgpu", "", &wgpu, "atlas-wgpu/Cargo.lock", &shared),
        (
            "bevy",
            "'hot-reload', 'shaping'",
            bevy,
            "atlas-bevy/Cargo.lock",
            &repository("atlas-bevy/target"),
        ),
    ] {
        let manifest = format!(
            "[package]\nname = '{origin}-{name}'\nedition = '2024'\n[profile.dev]\ndebug = false\n\
             [build-dependencies]\natlas-build = {{ package = 'atlas2d-build', {source}, features = ['ldtk', 'tiled'] }}\n\
             [dependencies]\natlas-{name} = {{ package = 'atlas2d-{name}', {source}, features = [{features}] }}\n{engine}\n{patches}"
        );
        let game = Folder::new();
        game.write("Cargo.toml", manifest)
            .write("build.rs", "fn main() { atlas_build::compile(\"assets\"); }")
            .png("assets/ship.png", &Bitmap::from_fn([5, 3], |_| [200, 100, 50, 255]))
            .copy(&repository(&format!("tests/fixtures/packaged/{name}.rs")), "src/main.rs")
            .copy(&repository(lock), "Cargo.lock");
        let printed = run(
            &game,
            env!("CARGO"),
            &["run", "--quiet", "--target-dir", target.to_str().unwrap()],
        );
        assert_eq!(printed, "[200, 100, 50, 255]", "{name}");
    }
}

#[test]
#[ignore = "needs git, tar, the registry, a display and Vulkan"]
fn from_crate_files() {
    let (copy, unpacked) = (snapshot(), Folder::new());
    // Building the game and the command from the files verifies each of them.
    let selection = PACKAGES.into_iter().flat_map(|package| ["--package", package]);
    run(
        &copy,
        env!("CARGO"),
        &["package", "--quiet", "--no-verify"].into_iter().chain(selection).collect::<Vec<_>>(),
    );
    // A lock file would need this version of the runtime to be in the registry.
    for name in APART {
        let apart = format!(
            "package --quiet --no-verify --exclude-lockfile --manifest-path atlas-{name}/Cargo.toml --package atlas2d-{name}"
        );
        run(&copy, env!("CARGO"), &Vec::from_iter(apart.split(' ')));
    }

    let mut patches = "[patch.crates-io]\n".to_owned();
    for package in
        PACKAGES.map(String::from).into_iter().chain(APART.map(|name| format!("atlas2d-{name}")))
    {
        let name = format!("{package}-{VERSION}");
        let archive = Project::target_directory().join(format!("package/{name}.crate"));
        let listing =
            run(&unpacked, "tar", &["--extract", "--verbose", "--file", archive.to_str().unwrap()]);
        assert!(
            ["LICENSE-MIT", "LICENSE-APACHE", "README.md"]
                .iter()
                .all(|file| listing.contains(file)),
            "{listing}"
        );
        assert!(!listing.contains("/tests/") && !listing.contains(".png"), "{listing}");
        let manifest = fs::read_to_string(unpacked.join(&format!("{name}/Cargo.toml"))).unwrap();
        assert!(
            ["description", "license", "keywords", "rust-version"]
                .iter()
                .all(|key| manifest.contains(&format!("\n{key} = ")))
        );
        patches.extend(
            package
                .starts_with("atlas2d")
                .then(|| format!("{package}.path = {:?}\n", unpacked.join(&name))),
        );
    }
    try_adapters(&format!("version = {VERSION:?}"), &patches);
    unpacked.write("patches.toml", &patches);
    let [command, config] = [format!("cargo-atlas-{VERSION}"), "patches.toml".to_owned()]
        .map(|name| unpacked.join(&name).display().to_string());
    try_out(
        &format!("version = {VERSION:?}"),
        &patches,
        &["--path", &command, "--config", &config],
    );
}

#[test]
#[ignore = "needs git, the registry, a display and Vulkan"]
fn from_a_git_url() {
    let copy = snapshot();
    let url = copy.url();
    try_adapters(&format!("git = {url:?}"), "");
    try_out(&format!("git = {url:?}"), "", &["--locked", "--git", &url, "cargo-atlas"]);
}
