//! From saving a sprite to seeing it, in debug builds: `xvfb-run -a cargo bench --bench reload`.
//! Add `-- example`, `-- large` or `-- memory` for one part.

use std::env;
use std::fs::File;
use std::process::Command;
use std::time::SystemTime;

use atlas_format::Bitmap;
use atlas_tests::bench::{race, time};
use atlas_tests::{LiveGame, Project, Run, art, corpus, repository};

fn main() {
    let wanted: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, run) in [("example", example as fn()), ("large", large), ("memory", memory)] {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            run();
        }
    }
}

/// A project with the assets that the games of `fixtures` draw.
fn project(name: &str) -> Project {
    let project = Project::new(name);
    project.copy(&repository("tests/fixtures/main/fonts/blocks.fnt"), "assets/blocks.fnt");
    project.png("assets/blocks.png", &art::font_page());
    save(&project, 1, 200);
    project
}

/// Saves the sprite, and returns what the game prints once it shows.
fn save(project: &Project, width: u32, red: u8) -> String {
    project.png("assets/probe.png", &Bitmap::from_fn([width, 3], |_| [red, 0, 0, 255]));
    format!("sprite ([{red}, 0, 0], {width})")
}

fn reload(project: &Project, game: &LiveGame, width: u32, red: u8) -> f64 {
    time(|| game.expect(&save(project, width, red)))
}

/// The tiles of dcss, and 3,000 ideographs of the font that `ATLAS_CJK_FONT` names.
fn large() {
    let font = env::var_os("ATLAS_CJK_FONT").expect("ATLAS_CJK_FONT names a font");
    let project = project("live-large");
    project.copy(&corpus("sprites/dcss"), "assets/dcss").copy(font.as_ref(), "assets/cjk.ttf");
    let characters: String = ('\u{4e00}'..).take(3000).collect();
    project.write("assets/atlas.toml", format!("max_size = 4096\nfont.cjk.chars = '{characters}'"));
    let game = LiveGame::start_headless(&project);
    game.expect("sprite");

    let measure = |width: u32, red: u8| {
        let before = game.processor_seconds();
        [reload(&project, &game, width, red), game.processor_seconds() - before]
    };
    let median = |width: fn(u8) -> u32| {
        let mut rounds = [2, 3, 4, 5, 6, 7, 8, 9, 10].map(|red| measure(width(red), red));
        [0, 1].map(|clock| {
            rounds.sort_by(|a, b| a[clock].total_cmp(&b[clock]));
            rounds[4][clock]
        })
    };
    println!("| The sprite is | On screen after | Processor time |\n|---|--:|--:|");
    let row = |name: &str, [wall, processor]: [f64; 2]| {
        println!("| {name} | {wall:.2} s | {processor:.2} s |");
    };
    row("Repainted in the game's first frame", measure(1, 1));
    row("Repainted later", median(|_| 1));
    row("Resized", median(u32::from));
}

/// Every reload resizes the sprite, and so replaces the page and the fonts.
fn memory() {
    let project = project("live-memory");
    for font in [
        "amiri/Amiri-Regular.ttf",
        "fira-code/FiraCode-Regular.ttf",
        "inter-variable/Inter.var.ttf",
        "lato/Lato-Regular.ttf",
    ] {
        project.copy(&corpus(&format!("fonts/{font}")), &format!("assets/{font}"));
    }
    let game = LiveGame::start_headless(&project);
    game.expect("sprite");
    let [early, late] = [1..=10, 11..=200].map(|rounds| {
        for round in rounds {
            reload(&project, &game, 1 + u32::from(round) % 50, round);
        }
        game.megabytes()
    });
    println!(
        "The game has {early:.0} MB after 10 reloads, and {late:.0} MB after 200: {:.2}x.",
        late / early
    );
}

/// Against rebuilding and restarting the example, with its assets.
fn example() {
    let project = project("live");
    project.copy(&repository("example-game/assets"), "assets");

    // The games take turns, because each would slow the other down.
    let game = LiveGame::start(&project);
    let mut width = 1;
    let mut resize = || {
        width += 1;
        reload(&project, &game, width, 200)
    };
    let [reload] = race(4, [&mut resize]);
    drop(game);

    let sprite = repository("example-game/assets/map/spot_done.png");
    let mut example = Command::new(env!("CARGO"));
    example
        .args(["run", "-q", "-p", "example-game", "--", "--frames", "1"])
        .current_dir(repository("."))
        .env("CARGO_INCREMENTAL", "1");
    let [rebuild] = race(
        3,
        [&mut || {
            let touch =
                || File::options().append(true).open(&sprite)?.set_modified(SystemTime::now());
            time(|| {
                touch().map(|()| Run::of(&mut example).output()).expect("the sprite is writable")
            })
        }],
    );
    println!(
        "Hot reload takes {:.0} ms, and a rebuild {:.0} ms: {:.3}x.",
        reload * 1e3,
        rebuild * 1e3,
        reload / rebuild
    );
}
