//! What the README's game costs on bare miniquad, beside the same game in macroquad: `cargo bench --bench footprint
//! --profile dev`. It needs `gzip`, and Rust's `wasm32-unknown-unknown` target.

use std::fs;
use std::path::Path;

use atlas_tests::bench::time;
use atlas_tests::{Project, Run, cross_cargo, repository};

const BUILDS: usize = 3;
const SMALL: &str = "[profile.release]\nlto = true\nstrip = true\nopt-level = 's'\n";

fn main() {
    let games = [ours(), peer()];
    let lines =
        |game: &Project| lines_of_code(&game.join("build.rs")) + lines_of_code(&game.join("src"));
    row("Lines of the game", games.each_ref().map(lines));

    let mut seconds = [f64::INFINITY; 2];
    for _ in 0..BUILDS {
        for (game, least) in games.iter().zip(&mut seconds) {
            *least = least.min(clean_build(game));
        }
    }
    row("Clean debug build, in seconds", seconds.map(|seconds| seconds.round() as usize));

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

/// With a whole font, as macroquad has.
fn ours() -> Project {
    let game = Project::miniquad_game("footprint");
    let manifest = fs::read_to_string(game.join("Cargo.toml")).expect("a manifest");
    let users_own =
        manifest.split_inclusive('\n').filter(|line| !line.starts_with("atlas2d-unify"));
    game.write("Cargo.toml", String::from_iter(users_own));
    game.remove("assets/fonts/score.fnt").remove("assets/fonts/blocks.png");
    game.write("assets/fonts/score.ttf", dejavu::sans::regular());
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
    time(|| Run::of(&mut cargo).output())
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
