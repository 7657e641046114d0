//! Games on levels, built by real Cargo.

use atlas_tests::{LiveGame, Project, art};

use crate::{TILESET, layer, tmx};

fn map(class: &str, field: &str, gold: i32, gid: u32) -> String {
    let property =
        format!(r#"<properties><property name="{field}" type="int" value="{gold}"/></properties>"#);
    let objects = format!(
        r#"<objectgroup name="things"><object id="1" type="{class}">{property}</object></objectgroup>"#
    );
    tmx("", &[TILESET, &layer("name=\"walls\"", &[gid; 30]), &objects].concat())
}

fn project(name: &str) -> Project {
    let project = Project::new(name);
    project
        .write("assets/atlas.toml", "include = ['*.tmx']")
        .png("assets/tiles.png", &art::tileset([8, 8], [4, 2]));
    project
        .write("assets/cave.tmx", map("Chest", "gold", 5, 1))
        .write("assets/town.tmx", tmx("", ""));
    project
}

#[test]
fn a_renamed_field_a_deleted_class_and_a_deleted_level_stop_the_game_compiling() {
    let project = project("level-errors");
    project.write(
        "src/main.rs",
        "atlas_runtime::include_atlas!(mod atlas);
        fn main() {
            for object in atlas::level::CAVE.objects() {
                if let atlas::Entity::Chest { gold, .. } = object.entity { println!(\"{gold}\") }
            }
        }",
    );
    let errors = project.cargo("run -q").errors();
    assert!(
        errors.contains("a Tiled map needs the feature `tiled`")
            && errors.contains("features = [\"tiled\"]"),
        "{errors}"
    );
    let run = project.build_features("\"tiled\"").cargo("run -q");
    assert_eq!((&*run.stdout, &*run.stderr), ("5\n", ""));

    let refusal = |wanted: &str| {
        let errors = project.cargo("build -q").errors();
        assert!(errors.contains(wanted), "{errors}");
    };
    project.write("assets/cave.tmx", map("Chest", "coins", 5, 1));
    refusal("does not have a field named `gold`");
    project.write("assets/cave.tmx", map("", "gold", 5, 1));
    refusal("no variant named `Chest`");
    project.remove("assets/cave.tmx");
    refusal("cannot find value `CAVE`");
}

const LIVE_GAME: &str = r#"
use atlas_runtime::{Batch, SoftwareRenderer};
atlas_runtime::include_atlas!(mod atlas);
fn main() {
    let (cave, mut kept, mut renderer) = (atlas::level::CAVE, Batch::new(), SoftwareRenderer::new([8, 8]));
    kept.level(cave, [0.0, 0.0]);
    let mut printed = String::new();
    loop {
        renderer.draw(&kept);
        let entities = Vec::from_iter(cave.objects().map(|object| object.entity));
        let shown = format!("{} {entities:?} red {}", cave.revision(), renderer.pixels().pixel([2, 2])[0]);
        if shown != printed {
            println!("{shown}");
            printed = shown;
        }
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
}"#;

#[test]
fn saving_a_map_or_its_tileset_shows_in_the_running_game() {
    let project = project("live-level");
    project
        .manifest(", default-features = false, features = [\"hot-reload\", \"software\"]", "")
        .build_features("\"tiled\"");
    project.write("src/main.rs", LIVE_GAME);
    project.cargo("build -q").output();
    let game = LiveGame::spawn(project.command(project.executable()));
    game.expect("0 [Chest { gold: 5 }] red 20");
    project.write("assets/cave.tmx", map("Chest", "gold", 6, 3));
    game.expect("1 [Chest { gold: 6 }] red 78");
    // Another map changes no revision of this one, and a new sprite moves every tile.
    project
        .write("assets/town.tmx", tmx("width=\"9\"", ""))
        .png("assets/a.png", &art::noise([9, 9], 1));
    project.png("assets/tiles.png", &atlas_format::Bitmap::from_fn([32, 16], |_| [200, 0, 0, 255]));
    game.expect("1 [Chest { gold: 6 }] red 200");
    project.write("assets/cave.tmx", map("Barrel", "gold", 6, 3));
    game.expect("2 [Unclassed] red 200");
}
