//! What the README's game costs on bare miniquad, beside the same game in macroquad: `cargo bench --bench footprint
//! --profile dev`. It needs `gzip`, and Rust's `wasm32-unknown-unknown` target.

use std::fs;
use std::path::Path;

use atlas_tests::bench::of_children;
use atlas_tests::{Project, Run, cross_cargo, repository};

const BUILDS: usize = 2;
const SMALL: &str = "[profile.release]\nlto = true\nstrip = true\nopt-level = 's'\n";

fn main() {
    let games = [ours(), peer()];
    let lines =
        |game: &Project| lines_of_code(&game.join("build.rs")) + lines_of_code(&game.join("src"));
    row("Lines of the game", games.each_ref().map(lines));

    let (plain, mut seconds) = (png_alone(), [f64::INFINITY; 3]);
    for _ in 0..BUILDS {
        for (game, least) in games.iter().chain([&plain]).zip(&mut seconds) {
            *least = least.min(clean_build(game));
        }
    }
    let [ours, theirs, plain] = seconds;
    for (what, ours) in
        [("Clean debug build: processor time", ours), ("The same with PNG alone", plain)]
    {
        println!("| {what} | {ours:.0} s, {:.1}x | {theirs:.0} s |", ours / theirs);
    }

    let [ours, theirs] = games.each_ref().map(web_bytes);
    row("WebAssembly, in KB", [ours[0], theirs[0]].map(|bytes| bytes / 1000));
    row("The same, gzipped", [ours[1], theirs[1]].map(|bytes| bytes / 1000));

    for name in ["format", "macros", "outline", "build", "runtime"] {
        let lines = lines_of_code(&repository(&format!("atlas-{name}/src")));
        println!("atlas-{name} has {lines} lines.");
    }
    let metadata = games[1].cargo("metadata --format-version=1").output();
    let metadata: serde_json::Value = serde_json::from_str(&metadata).expect("Cargo prints JSON");
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let macroquad = packages.find(|package| package["name"] == "macroquad").expect("a dependency");
    let manifest = Path::new(macroquad["manifest_path"].as_str().expect("a path"));
    println!("macroquad has {} lines.", lines_of_code(&manifest.with_file_name("src")));
}

fn users_own(name: &str) -> Project {
    let game = Project::miniquad_game(name);
    let manifest = fs::read_to_string(game.join("Cargo.toml")).expect("a manifest");
    let lines = manifest.split_inclusive('\n').filter(|line| !line.starts_with("atlas2d-unify"));
    game.write("Cargo.toml", String::from_iter(lines));
    game
}

/// With a whole font, as macroquad has.
fn ours() -> Project {
    let game = users_own("footprint");
    game.write("assets/fonts/score.ttf", dejavu::sans::regular());
    game.remove("assets/fonts/score.fnt").remove("assets/fonts/blocks.png");
    game
}

/// With a BMFont, and without the builder's default features.
fn png_alone() -> Project {
    let game = users_own("footprint-png");
    let manifest = fs::read_to_string(game.join("Cargo.toml")).expect("a manifest");
    game.write(
        "Cargo.toml",
        manifest.replace("\"atlas2d-build\",", "\"atlas2d-build\", default-features = false,"),
    );
    game
}

fn peer() -> Project {
    let game = Project::miniquad_game("footprint-peer");
    let manifest = format!(
        "[package]\nname = {:?}\nedition = '2024'\n[dependencies]\nmacroquad = '=0.4.16'\n",
        game.name()
    );
    game.write("Cargo.toml", manifest).remove("build.rs");
    game.copy(&repository("tests/fixtures/macroquad_game.rs"), "src/main.rs");
    game
}

/// Those of Rust that are neither blank nor comments, in a file or a folder that may be missing.
fn lines_of_code(path: &Path) -> usize {
    if path.extension().is_some_and(|extension| extension == "rs") {
        let text = fs::read_to_string(path).unwrap_or_default();
        return text
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty() && !line.starts_with("//"))
            .count();
    }
    fs::read_dir(path)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| lines_of_code(&entry.path()))
        .sum()
}

/// With Cargo's default profile, and the crates downloaded.
fn clean_build(game: &Project) -> f64 {
    let target = tempfile::tempdir().expect("a temporary directory");
    let mut cargo = game.command(env!("CARGO"));
    Run::of(cargo.arg("fetch").env_remove("CARGO_NET_OFFLINE")).output();
    let mut cargo = game.command(env!("CARGO"));
    cargo
        .args(["build", "--config", "profile.dev.debug=true"])
        .env("CARGO_TARGET_DIR", target.path());
    of_children(|| Run::of(&mut cargo).output()).0
}

/// Plain and gzipped.
fn web_bytes(game: &Project) -> [usize; 2] {
    game.write("small.toml", SMALL);
    let arguments = "build --release --target wasm32-unknown-unknown --config small.toml";
    Run::of(cross_cargo("web").args(arguments.split(' ')).current_dir(game.path())).output();
    let built = format!("web/wasm32-unknown-unknown/release/{}.wasm", game.name());
    game.copy(&Project::target_directory().join(built), "game.wasm");
    Run::of(game.command("gzip").args(["--best", "--keep", "game.wasm"])).output();
    ["game.wasm", "game.wasm.gz"].map(|file| fs::read(game.join(file)).expect("it was made").len())
}

fn row(what: &str, [ours, theirs]: [usize; 2]) {
    println!("| {what} | {ours} | {theirs} |");
}
