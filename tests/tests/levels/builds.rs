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

/// It embeds a tileset whose first tile has a property, and has that tile as an object.
fn embedding(property: &str) -> String {
    let tile = format!(r#"<tile id="0"><properties>{property}</properties></tile></tileset>"#);
    let objects = r#"<objectgroup><object id="1" gid="1"/></objectgroup>"#;
    tmx(
        "",
        &[&TILESET.replace("</tileset>", &tile), &layer("name=\"walls\"", &[1; 30]), objects]
            .concat(),
    )
}

#[test]
fn an_embedded_tileset_keeps_its_constant_and_its_sprites_through_edits() {
    let weight =
        |value| embedding(&format!(r#"<property name="weight" type="int" value="{value}"/>"#));
    let project = project("embedded-tilesets");
    project
        .manifest(", default-features = false, features = [\"hot-reload\"]", "")
        .build_features("\"tiled\"");
    project
        .write("assets/cave.tmx", weight(1))
        .write("assets/town.tmx", weight(1))
        .write("assets/yard.tmx", weight(2));
    project.write(
        "src/main.rs",
        r#"atlas_runtime::include_atlas!(mod atlas);
        use atlas::{level, tileset};
        fn main() {
            let mut printed = String::new();
            loop {
                atlas_runtime::Batch::new().clear();
                let tile = level::town::WALLS.tile([0, 0]).unwrap();
                let weights = [tileset::STONE.tile(0), tileset::STONE_2.tile(0), Some(tile)].map(|it| it.unwrap().properties().weight.unwrap());
                let has_sprite = level::TOWN.objects().all(|it| it.sprite.is_some());
                let shown = format!("{weights:?} {} {has_sprite}", Some(tile) == tileset::STONE.tile(0));
                if shown != printed {
                    println!("{shown}");
                    printed = shown;
                }
                std::thread::sleep(std::time::Duration::from_millis(5));
            }
        }"#,
    );
    project.cargo("build -q").output();
    let game = LiveGame::spawn(project.command(project.executable()));
    game.expect("[1, 2, 1] true true");
    project.write("assets/town.tmx", weight(3));
    game.expect("[1, 2, 3] true true");
}

#[test]
fn trees_of_classes_compile_and_a_levels_images_count_as_used() {
    let node = |inner: &str| {
        format!(r#"<properties><property name="below" type="list">{inner}</property></properties>"#)
    };
    let leaf = format!(r#"<item type="class" propertytype="Node">{}</item>"#, node(""));
    let root = format!(
        r#"<property name="root" type="class" propertytype="Node">{}</property>"#,
        node(&leaf)
    );
    let nameless = r#"{"tilewidth": 8, "tileheight": 8, "properties": [{"name": "x", "type": "class", "value": {"x": {"v": 4}}}]}"#;
    let project = project("level-trees");
    project.write("assets/atlas.toml", "include = ['*.tm?']").write("assets/yard.tmj", nameless);
    project.write("assets/cave.tmx", embedding(&root));
    project.build_features("\"tiled\"").write(
        "src/main.rs",
        r#"atlas_runtime::include_atlas!(#[warn(dead_code)] mod atlas);
        fn main() {
            let root = atlas::tileset::STONE.tile(0).unwrap().properties().root.unwrap();
            let lengths = Vec::from_iter(root.below.iter().map(|leaf| leaf.below.len()));
            println!("{lengths:?} {}", atlas::level::YARD.properties().x.unwrap().x.v);
        }"#,
    );
    let run = project.cargo("run -q");
    assert_eq!((&*run.stdout, &*run.stderr), ("[0] 4\n", ""));
}
