//! What rustc and the build script print about mistakes.

use atlas_tests::{Project, art, repository};
use insta::assert_snapshot;

fn project(name: &str, main: &str) -> Project {
    let project = Project::new(name);
    project.write("src/main.rs", main).png("assets/map/spot_done.png", &art::noise([3, 2], 1));
    project
}

const USES_SPOT: &str = "atlas_runtime::include_atlas!(mod atlas);
fn main() {
    let _ = atlas::MAP_SPOT_DONE;
    let _ = atlas::font::SCORE;
}";

#[test]
fn a_misspelt_asset_gets_the_similar_name() {
    let main = "atlas_runtime::include_atlas!(mod atlas);\nfn main() {\n    let _ = atlas::MAP_SPOT_DOME;\n}";
    assert_snapshot!(project("misspelt", main).cargo("build -q").errors());
}

#[test]
fn the_rectangle_of_a_cut_sprite_is_no_constant() {
    let main = "atlas_runtime::include_atlas!(mod atlas);
const WALL: atlas_runtime::Rect = atlas::WALL.rect();
fn main() {
    let _ = WALL;
}";
    let project = project("cut-rect", main);
    project.png("assets/wall.png", &atlas_format::Bitmap::from_fn([60, 40], |_| [9, 9, 9, 255]));
    project.cargo("build -q").output();
    project.write("assets/atlas.toml", "cut = true");
    let errors = project.cargo("build -q").errors();
    let remedy = "this sprite may be stored in pieces; use `pieces()`, or give it `cut = false`";
    assert!(errors.contains(remedy) && errors.contains("src/main.rs:2"), "{errors}");
}

#[test]
fn a_deleted_asset_fails_in_rustc() {
    let project = project("deleted", &USES_SPOT.replace("atlas::font::SCORE", "()"));
    project.cargo("build -q").output();
    project.remove("assets/map/spot_done.png");
    assert_snapshot!(project.cargo("build -q").errors());
}

#[test]
fn a_missing_call_gets_one_error_even_with_an_old_blob_lying_about() {
    let project = project("no-call", USES_SPOT);
    project.cargo("build -q").errors();
    project.write("build.rs", "fn main() {}");
    let errors = project.cargo("build -q").errors();
    project.remove("build.rs");
    assert_eq!(project.cargo("build -q").errors(), errors);
    assert_snapshot!(errors);
}

#[test]
fn another_format_version_gets_one_error() {
    let project = project("other-version", USES_SPOT);
    let script = r#"fn main() {
        atlas_build::compile("assets");
        let path = std::env::var("OUT_DIR").unwrap() + "/atlas.atlas2d";
        let mut blob = std::fs::read(&path).unwrap();
        blob[4] = 200;
        std::fs::write(path, blob).unwrap();
    }"#;
    project.write("build.rs", script);
    assert_snapshot!(project.cargo("build -q").errors());
}

#[test]
fn unused_assets_warn_on_request_and_stay_in_the_atlas() {
    let main = "atlas_runtime::include_atlas!(mod atlas);
fn main() {
    let _ = (atlas::MAP_SPOT_DONE, atlas::font::used::UPPER_A);
    print!(\"{}\", atlas::ATLAS.sprites().len());
}";
    let project = project("unused", main);
    project
        .png("assets/spare.png", &art::noise([3, 2], 2))
        .png("assets/blocks.png", &art::font_page());
    for font in ["assets/used.fnt", "assets/idle.fnt"] {
        project.copy(&repository("tests/fixtures/main/fonts/blocks.fnt"), font);
    }
    assert_eq!(project.cargo("build -q").stderr, "");

    project.write("src/main.rs", main.replace("mod atlas", "#[warn(dead_code)] mod atlas"));
    let run = project.cargo("run -q");
    assert_snapshot!(run.stderr);
    assert_eq!(run.output(), "2");
}

#[test]
fn three_bad_files_give_three_errors_and_no_panic() {
    let project = project("three-errors", USES_SPOT);
    let font = std::fs::read_to_string(repository("tests/fixtures/main/fonts/blocks.fnt")).unwrap();
    project
        .write("assets/torn.png", &art::png(&art::noise([9, 9], 1))[..60])
        .png("assets/fonts/blocks.png", &art::font_page())
        .write("assets/fonts/outside.fnt", font.replace(r#"x="8""#, r#"x="30""#))
        .write("assets/fonts/garbled.fnt", font.replace(r#"xadvance="7""#, r#"xadvance="seven""#));
    let errors = project.cargo("build -q").errors();
    assert!(!errors.contains("panicked"), "{errors}");
    assert_snapshot!(errors.split_once("--- stderr\n").unwrap().1);
}
