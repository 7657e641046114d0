//! The README's game works as typed, and so does the same in macroquad.

use std::time::{Duration, Instant};
use std::{fs, thread};

use atlas_tests::{Project, Run, art, corpus};

fn source(project: &Project) -> String {
    fs::read_to_string(project.join("src/main.rs")).unwrap()
}

#[test]
fn they_build_without_warnings_and_macroquads_has_sixteen_lines() {
    let project = Project::macroquad_game("readme");
    for project in [&project, &Project::miniquad_game("readme-miniquad")] {
        let run = project.cargo("build -q");
        assert_eq!((run.success, &*run.stderr), (true, ""));
    }
    let code = source(&project) + &fs::read_to_string(project.join("build.rs")).unwrap();
    assert!(code.lines().filter(|line| !line.is_empty() && !line.starts_with("//")).count() <= 16);
}

#[test]
#[ignore = "needs the corpus, a display and xwd"]
fn it_draws_real_art_in_a_window() {
    assert_draws_real_art(&Project::macroquad_game("readme-corpus"));
    assert_draws_real_art(&Project::miniquad_game("readme-corpus-miniquad"));
}

fn assert_draws_real_art(project: &Project) {
    let font = corpus("bmfont/bmfont-firasans-3-formats");
    project.copy(&corpus("sprites/kenney-space-shooter"), "assets");
    for page in (0..20).map(|page| format!("bmf.xml_{page:02}.png")) {
        project.copy(&font.join(&page), &format!("assets/{page}"));
    }
    project.copy(&font.join("bmf.xml.fnt"), "assets/bmf.xml.fnt");
    let main = source(project).replace("SHIP", "PLAYER_SHIP1_BLUE").replace("SCORE", "BMF_XML");
    project.write("src/main.rs", main);
    project.cargo("build -q").output();

    let ship = art::load(&project.join("assets/playerShip1_blue.png"));
    let shows_both = || {
        let capture = "xwd -silent -name 'My game' | xwdtopnm | pnmtopng > window.png";
        if !Run::of(project.command("sh").args(["-c", capture])).success {
            return false;
        }
        let window = art::load(&project.join("window.png"));
        let [width, height] = ship.size();
        let drawn = window.crop([350, 260, width, height]);
        let opaque_agree = ship
            .pixels()
            .iter()
            .zip(drawn.pixels())
            .all(|(ship, drawn)| ship[3] < 255 || ship == drawn);
        let white = window
            .crop([20, 20, 200, 36])
            .pixels()
            .iter()
            .filter(|&&pixel| pixel == [255; 4])
            .count();
        opaque_agree && (200..3000).contains(&white)
    };
    let mut game = project.command(project.executable()).spawn().unwrap();
    let deadline = Instant::now() + Duration::from_secs(60);
    // Another test's window may cover this one at any moment, so one good look is enough.
    let mut shown = false;
    while !shown && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(200));
        shown = shows_both();
    }
    game.kill().and_then(|()| game.wait()).unwrap();
    assert!(shown);
}
