//! The three commands, as a user runs them.

use std::process::Command;

use atlas_tests::aseprite::{Aseprite, Layer};
use atlas_tests::{Folder, Run, WindowsProgram, art, corpus, repository};
use serde_json::{Value, json};

fn project() -> Folder {
    let folder = Folder::new();
    let hero = Aseprite::new([6, 4], &[100]).layer(Layer::default()).cel(
        0,
        0,
        [0, 0],
        &art::noise([6, 4], 2),
    );
    folder
        .png("assets/rock.png", &art::noise([20, 10], 1))
        .write("assets/hero.aseprite", hero.to_bytes());
    folder.png("assets/hero.png", &art::noise([6, 4], 2));
    folder
}

fn command(folder: &Folder, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-atlas"));
    command.args(arguments.split(' ')).current_dir(folder.path());
    command
}

fn run(folder: &Folder, arguments: &str) -> Run {
    Run::of(&mut command(folder, arguments))
}

#[test]
fn check_describes_the_atlas_that_a_build_makes() {
    let folder = project();
    let [width, height] =
        atlas_build::Builder::new(folder.join("assets")).build().atlas.unwrap().pages[0].size();
    let fill = f64::from(200 + 24) / f64::from(width * height) * 100.0;
    let expected = format!(
        "page 0: {width}x{height}, {fill:.1}% filled\nsprites: 2\nlargest sprites, after trimming:\n\
         \x20    20x10    rock\n      6x4     hero\nskipped hero.png, an export of hero.aseprite\n"
    );
    let checked = run(&folder, "atlas check");
    assert_eq!((&checked.stdout, &*checked.stderr), (&expected, ""));

    let summary: Value =
        serde_json::from_str(&run(&folder, "check assets --json").output()).unwrap();
    assert_eq!(
        [&summary["pages"][0]["width"], &summary["pages"][0]["height"], &summary["sprites"]],
        [&json!(width), &json!(height), &json!(2)]
    );
}

#[test]
fn check_counts_the_quads_of_cut_sprites() {
    let (folder, end) = (project(), art::noise([9, 20], 3));
    let bar = atlas_build::Bitmap::from_fn([99, 20], |[x, y]| end.pixel([x.min(8), y]));
    folder.png("assets/bar.png", &bar);
    let quads = |settings| {
        let printed = run(folder.write("assets/atlas.toml", settings), "check --json").output();
        serde_json::from_str::<Value>(&printed).unwrap()["quads_per_sprite"].as_f64().unwrap()
    };
    assert_eq!([quads(""), quads("cut = true")].map(|quads| (quads * 3.0).round()), [3.0, 4.0]);
}

#[test]
fn every_command_prints_the_diagnostics_and_exits_with_1() {
    let folder = project();
    folder.write("assets/torn.png", "");
    for arguments in ["check --effort quick", "report", "export --format pixi --out out"] {
        assert!(
            run(&folder, arguments)
                .errors()
                .contains("cannot decode this image\n--> assets/torn.png")
        );
        assert_eq!(command(&folder, arguments).output().unwrap().status.code(), Some(1));
    }
    assert!(!folder.join("out").exists() && !folder.join("atlas-report.html").exists());
}

#[test]
fn export_and_report_say_what_they_wrote() {
    let folder = project();
    let printed = run(&folder, "atlas export --format libgdx --out out").output();
    assert_eq!(printed.replace('\\', "/"), "wrote out/atlas.png\nwrote out/atlas.atlas\n");
    assert_eq!(run(&folder, "atlas report").output(), "wrote atlas-report.html\n");
    assert!(
        std::fs::read_to_string(folder.join("atlas-report.html")).unwrap().contains("rock.png")
    );
    assert!(run(&folder, "report --out assets/rock.png").errors().contains("must end in `.html`"));
}

#[test]
fn a_report_replaces_only_an_unedited_report() {
    let folder = project();
    for _ in 0..2 {
        run(&folder, "report --out out.html").output();
    }
    let edited = std::fs::read_to_string(folder.join("out.html")).unwrap().replace("rock", "ROCK");
    for theirs in ["<h1>My game</h1>", &edited] {
        let refused = run(folder.write("out.html", theirs), "report --out out.html");
        assert!(refused.errors().contains("`out.html` would be replaced"));
        assert_eq!(folder.contents("")["out.html"], theirs.as_bytes());
    }
}

/// Whatever rounds, sorts names or joins paths: fonts, scaling, a palette, JPEG, and nested folders.
fn varied_project() -> Folder {
    let folder = project();
    let settings = "
        palette = 200
        sprite.'Été x/**'.scale = 0.7
        font.serif = { size = 21, outline = { width = 1.7 }, shadow = { offset = [1, 2] } }
        font.sans = { distance_field = 'msdf', chars_from = ['Locales/*.txt'] }";
    folder
        .copy(&repository("example-game/assets/sea"), "assets/Été x/sea")
        .copy(&repository("example-game/assets/fonts"), "assets/Fonts")
        .copy(&corpus("fonts/eb-garamond/EBGaramond12-Regular.otf"), "assets/serif.otf")
        .copy(&corpus("fonts/lato/Lato-Regular.ttf"), "assets/sans.ttf")
        .write("assets/Locales/fr.txt", "déjà\r\n")
        .write("assets/Photo.JPG", art::jpeg(&art::noise([21, 13], 3), image::ColorType::Rgb8))
        .write("assets/atlas.toml", settings);
    folder
}

#[test]
#[ignore = "needs the corpus, Wine and MinGW"]
fn the_build_for_windows_writes_the_same_bytes() {
    let (folder, program) = (varied_project(), WindowsProgram::of_workspace("cargo-atlas"));
    let on_windows = |arguments: &str| {
        Run::of(program.command().args(arguments.split(' ')).current_dir(folder.path())).output()
    };
    let assert_same = || {
        let (linux, mut windows) = (folder.contents("linux"), folder.contents("windows"));
        windows.remove(".atlas-lock");
        assert!(linux.keys().eq(windows.keys()) && linux.len() > 3, "{:?}", windows.keys());
        for (name, bytes) in linux {
            assert!(bytes == windows[&name], "{name} differs");
        }
    };
    // Each export replaces the last, and two at once take turns.
    for format in ["phaser", "pixi", "libgdx"] {
        run(&folder, &format!("export --format {format} --out linux")).output();
        std::thread::scope(|scope| {
            for _ in 0..2 {
                scope.spawn(|| on_windows(&format!("export --format {format} --out windows")));
            }
        });
        assert_same();
    }
    run(&folder, "report --out linux/report.html").output();
    on_windows("report --out windows\\report.html");
    assert_same();
}
