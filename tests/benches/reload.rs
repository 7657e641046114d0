//! From saving a file to seeing it, in debug builds: `cargo bench --bench reload`.
//! Add `-- saves` or `-- memory` for one part.

use std::{env, fs};

use atlas_format::Bitmap;
use atlas_tests::bench::time;
use atlas_tests::{LiveGame, Project, corpus, repository};

const ROUNDS: u8 = 15;

fn main() {
    let wanted: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, run) in [("saves", saves as fn()), ("memory", memory)] {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            run();
        }
    }
}

fn saves() {
    let small = Project::new("live");
    let settings = fs::read_to_string(repository("example-game/assets/atlas.toml"));
    small.copy(&repository("example-game/assets"), "assets");
    let small = medians(&small, &settings.expect("the example has settings"));

    let font = env::var_os("ATLAS_CJK_FONT").expect("ATLAS_CJK_FONT names a font");
    let large = Project::new("live-large");
    large.copy(&corpus("sprites/dcss"), "assets/dcss").copy(font.as_ref(), "assets/cjk.ttf");
    let characters: String = ('\u{4e00}'..).take(3000).collect();
    let large = medians(&large, &format!("max_size = 4096\nfont.cjk.chars = '{characters}'"));

    println!("| Saved | The example | The large project | Ratio |\n|---|--:|--:|--:|");
    for (index, what) in ["A repainted sprite", "A resized one", "A level"].iter().enumerate() {
        let [small, large] = [small[index] * 1e3, large[index] * 1e3];
        println!("| {what} | {small:.0} ms | {large:.0} ms | {:.2}x |", large / small);
    }
}

/// The seconds for a repainted sprite, a resized one and a level.
fn medians(project: &Project, settings: &str) -> [f64; 3] {
    let game = start(project, settings);
    let saves: [&dyn Fn(u8) -> String; 3] = [
        &|red| save_sprite(project, 1, red),
        &|red| save_sprite(project, red.into(), red),
        &|red| save_level(project, red),
    ];
    saves.map(|save| {
        let mut rounds =
            Vec::from_iter((2..2 + ROUNDS).map(|red| time(|| game.expect(&save(red)))));
        rounds.sort_by(f64::total_cmp);
        rounds[rounds.len() / 2]
    })
}

fn memory() {
    let project = Project::new("live-memory");
    for font in [
        "amiri/Amiri-Regular.ttf",
        "fira-code/FiraCode-Regular.ttf",
        "inter-variable/Inter.var.ttf",
        "lato/Lato-Regular.ttf",
    ] {
        project.copy(&corpus(&format!("fonts/{font}")), &format!("assets/{font}"));
    }
    let game = start(&project, "");
    let [early, late] = [2..=11, 12..=201].map(|rounds| {
        for round in rounds {
            game.expect(&save_sprite(&project, 1 + u32::from(round) % 50, round));
        }
        game.megabytes()
    });
    println!(
        "The game has {early:.0} MB after 10 reloads, and {late:.0} MB after 200: {:.2}x.",
        late / early
    );
}

fn start(project: &Project, settings: &str) -> LiveGame {
    let own = settings.lines().filter(|line| !line.starts_with("include"));
    project.write(
        "assets/atlas.toml",
        Vec::from_iter(["include = ['plot.tmx']"].into_iter().chain(own)).join("\n"),
    );
    project
        .png("assets/reds.png", &Bitmap::from_fn([128, 4], |[x, _]| [1 + x as u8 / 4, 0, 0, 255]));
    save_sprite(project, 1, 1);
    save_level(project, 1);
    project.manifest(r#", features = ["hot-reload", "software"]"#, "").build_features("'tiled'");
    project.copy(&repository("tests/fixtures/saving_game.rs"), "src/main.rs");
    let game = LiveGame::build(project);
    game.expect("sprite");
    game
}

/// Returns what the game prints once it shows.
fn save_sprite(project: &Project, width: u32, red: u8) -> String {
    project.png("assets/probe.png", &Bitmap::from_fn([width, 3], |_| [red, 0, 0, 255]));
    format!("sprite {red} {width},")
}

/// Likewise a map of 100 by 100 cells.
fn save_level(project: &Project, red: u8) -> String {
    let cells = vec![red.to_string(); 100 * 100].join(",");
    let map = format!(
        r#"<map orientation="orthogonal" width="100" height="100" tilewidth="4" tileheight="4">
        <tileset firstgid="1" name="reds" tilewidth="4" tileheight="4"><image source="reds.png"/></tileset>
        <layer name="ground" width="100" height="100"><data encoding="csv">{cells}</data></layer></map>"#
    );
    project.write("assets/plot.tmx", map);
    format!("cell {red}.")
}
