//! The manual's game and snippets, outside the checkout.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use bevy_tests::art;

#[test]
#[ignore = "may compile Bevy again"]
fn they_build_as_typed() {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap();
    let game = env::temp_dir().join(format!("atlas2d-bevy-game-{}", std::process::id()));
    let read = |path: &str| fs::read(repository.join(path)).unwrap();
    let write = |path: &str, bytes: &[u8]| {
        fs::create_dir_all(game.join(path).parent().unwrap()).unwrap();
        fs::write(game.join(path), bytes).unwrap();
    };
    let blocks = |page: &str, language: &str| {
        let text = String::from_utf8(read(page)).unwrap();
        Vec::from_iter(
            text.split(&format!("```{language}\n"))
                .skip(1)
                .map(|it| it.split("```").next().unwrap().to_owned()),
        )
    };
    let (tomls, code) = (blocks("docs/bevy.md", "toml"), blocks("docs/bevy.md", "rust"));
    let dependencies = tomls[0].replace("../atlas2d", repository.to_str().unwrap());
    write("Cargo.toml", format!("[package]\nname = 'game'\nedition = '2024'\n[profile.dev]\ndebug = false\n{dependencies}").as_bytes());
    write("Cargo.lock", &read("atlas-bevy/Cargo.lock"));
    write("build.rs", blocks("README.md", "rust")[0].as_bytes());
    write(
        "src/main.rs",
        format!(
            "{}#[expect(unused)] mod snippets {{ use super::*;\n{} }}",
            code[0],
            code[1..].concat()
        )
        .as_bytes(),
    );

    let for_snippets =
        "files = ['loose']\nsprite.sheet.grid = [8, 6]\nsprite.panel.nine_patch = [1, 1, 1, 1]";
    write("assets/atlas.toml", format!("{}{for_snippets}", tomls[1]).as_bytes());
    write("assets/body.ttf", dejavu::sans::regular());
    write("assets/ship.png", &art::named("solid").png());
    for name in ["walk_1", "walk_2", "tiles", "hero", "sheet", "panel"] {
        write(&format!("assets/{name}.png"), &art::named(name).png());
    }
    for file in ["cave.tmx", "hero.json", "loose/dot.png"] {
        write(&format!("assets/{file}"), &read(&format!("atlas-bevy/tests/assets/{file}")));
    }

    // With the features of these tests, it shares their build of Bevy.
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["build", "--features", "atlas-bevy/hot-reload,atlas-bevy/shaping"])
        .current_dir(&game);
    let output = cargo
        .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join(".."))
        .output()
        .unwrap();
    fs::remove_dir_all(&game).unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && !said.contains("warning"), "{said}");
    println!("{said}");
}
