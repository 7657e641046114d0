//! Animations from numbered files, from settings and from Aseprite.

use atlas_tests::aseprite::{Aseprite, Blend, Direction, Layer, SliceKey};
use atlas_tests::{Folder, art};

use crate::fixture::{animations, aseprite, borders, sprites, with_page};

#[test]
fn numbered_files_go_in_numeric_order() {
    let names: Vec<String> = (1..=100).map(|number| format!("run{number}")).collect();
    let frames: Vec<String> = (1..=100).map(|number| format!("RUN{number} 100")).collect();
    let atlas = sprites(&names.join(" "), "").build();
    assert_eq!(animations(&atlas), [format!("RUN: {}", frames.join(", "))]);
}

#[test]
fn only_a_clear_order_is_guessed() {
    for (names, expected) in [
        ("run_09 run_10", Some("RUN: RUN_09 100, RUN_10 100")),
        ("run/0 run/1", Some("RUN: RUN_0 100, RUN_1 100")),
        ("run(1) run(2)", Some("RUN: RUN_1 100, RUN_2 100")),
        ("run1", None),
        ("run1 run01 run2", None),
        ("run1 run2 run4", None),
        ("1 2", None),
        ("run1 run2 run_3 run_4", None),
        ("a99999999999999999999998 a99999999999999999999999", None),
    ] {
        let atlas = sprites(names, "").build();
        assert_eq!(animations(&atlas), Vec::from_iter(expected), "{names}");
        assert_eq!(atlas.constants().len(), names.split(' ').count());
    }
}

#[test]
fn settings_time_declare_and_rename() {
    const RUN: &str = "RUN: RUN1 100, RUN2 100";
    for (settings, expected) in [
        ("run = { fps = 8 }", &["RUN: RUN1 125, RUN2 125"][..]),
        ("run = { durations = [0, 30], repeat = 3 }", &["RUN: RUN1 0, RUN2 30; 3 times"]),
        ("run.direction = 'reverse'", &["RUN: RUN2 100, RUN1 100"]),
        ("run.direction = 'ping-pong-reverse'", &["RUN: RUN2 100, RUN1 100; ping-pong"]),
        ("'*'.fps = 1\nrun.durations = [1, 2]", &["RUN: RUN1 1, RUN2 2"]),
        ("run.rename = 'dash'", &["DASH: RUN1 100, RUN2 100"]),
        ("run.frames = ['idle', 'run2']", &["RUN: IDLE 100, RUN2 100"]),
        ("hop.frames = ['hop*', 'idle']", &["HOP: HOP2 100, HOP10 100, IDLE 100", RUN]),
        ("hop = { frames = ['idle'], rename = 'run' }", &["RUN: IDLE 100"]),
        ("hop = { frames = ['idle'], next = 'run' }", &["HOP: IDLE 100; 1 times; then RUN", RUN]),
        (
            "run = { direction = 'ping-pong', next = 'run' }",
            &["RUN: RUN1 100, RUN2 100; ping-pong; 2 times; then RUN"],
        ),
    ] {
        let atlas =
            sprites("run1 run2 hop2 hop10 idle", &format!("[animation]\n{settings}")).build();
        assert_eq!(animations(&atlas), expected, "{settings}");
    }
}

#[test]
fn a_sheets_name_stands_for_its_animations_unless_it_declares_one() {
    let regions = "page.png\nrun1\nbounds:0,0,2,2\nrun2\nbounds:2,0,2,2";
    for (keys, expected) in [
        ("", &["A_RUN: A_RUN1 50, A_RUN2 50"][..]),
        ("frames = ['a/run2']", &["A: A_RUN2 50", "A_RUN: A_RUN1 100, A_RUN2 100"]),
    ] {
        let settings = format!("[animation.a]\nfps = 20\n{keys}");
        let atlas = with_page(&[("a.atlas", regions), ("atlas.toml", &settings)]).build();
        assert_eq!(animations(&atlas), expected);
    }
}

fn hero() -> Aseprite {
    let key = |frame, bounds| SliceKey { frame, bounds, pivot: Some([1, 0]), center: None };
    let panel =
        SliceKey { bounds: [1, 0, 7, 6], center: Some([1, 2, 2, 1]), ..SliceKey::default() };
    aseprite(&[10, 20, 30])
        .tag("run", [0, 2], Direction::Forward, 0)
        .tag("back", [1, 2], Direction::Reverse, 3)
        .tag("bob", [1, 1], Direction::PingPong, 0)
        .tag("sway", [0, 1], Direction::PingPongReverse, 2)
        .slice("hit", &[key(1, [1, 2, 3, 4]), key(2, [0; 4])])
        .slice("panel", &[panel])
}

/// What Aseprite exports for [`hero`].
pub(crate) const EXPORT: &str = r#"{"frames": {
    "hero 9.aseprite": {"frame": {"x": 0, "y": 0, "w": 8, "h": 6}, "duration": 10},
    "hero 10.aseprite": {"frame": {"x": 8, "y": 0, "w": 8, "h": 6}, "duration": 20},
    "hero 11.aseprite": {"frame": {"x": 16, "y": 0, "w": 8, "h": 6}, "duration": 30}},
  "meta": {"app": "https://www.aseprite.org/", "image": "page.png",
    "frameTags": [{"name": "run", "from": 0, "to": 2, "direction": "forward"},
      {"name": "back", "from": 1, "to": 2, "direction": "reverse", "repeat": "3"},
      {"name": "bob", "from": 1, "to": 1, "direction": "pingpong"},
      {"name": "sway", "from": 0, "to": 1, "direction": "pingpong_reverse", "repeat": "2"}],
    "slices": [{"name": "hit", "keys": [
        {"frame": 1, "bounds": {"x": 1, "y": 2, "w": 3, "h": 4}, "pivot": {"x": 1, "y": 0}},
        {"frame": 2, "bounds": {"x": 0, "y": 0, "w": 0, "h": 0}}]},
      {"name": "panel", "keys": [{"frame": 0, "bounds": {"x": 1, "y": 0, "w": 7, "h": 6},
        "center": {"x": 1, "y": 2, "w": 2, "h": 1}}]}]}}"#;

#[test]
fn aseprite_files_and_their_exports_have_tags_and_slices() {
    let source = Folder::new().write("hero.aseprite", hero().to_bytes()).build();
    for atlas in [&source, &with_page(&[("hero.json", EXPORT)]).build()] {
        let expected = [
            "HERO_RUN: HERO_0 10, HERO_1 20, HERO_2 30",
            "HERO_BACK: HERO_2 30, HERO_1 20; 3 times",
            "HERO_BOB: HERO_1 20; ping-pong",
            "HERO_SWAY: HERO_1 20, HERO_0 10; ping-pong; 2 times",
        ];
        assert_eq!(animations(atlas), expected);
        let key =
            atlas_format::SliceKey { sprite: 1, rect: [1.0, 2.0, 3.0, 4.0], point: [2.0, 2.0] };
        assert_eq!(atlas.tables.slices[0].keys, [key]);
        assert_eq!(borders(atlas, "HERO_PANEL"), Some([[1, 2, 4, 3]; 2]));
        assert_eq!(atlas.sprite("HERO_PANEL"), atlas.sprite("HERO_0").crop([1, 0, 7, 6]));
    }
    assert_eq!(source.sprite("HERO_2"), art::noise([8, 6], 2));
}

#[test]
fn a_source_replaces_the_exports_beside_it() {
    let folder = with_page(&[("hero.json", EXPORT)]);
    let atlas =
        folder.png("Hero.png", &art::noise([8, 6], 1)).write("hero.ase", hero().to_bytes()).build();
    assert_eq!(atlas.tables, Folder::new().write("hero.ase", hero().to_bytes()).build().tables);
    let skipped: Vec<&str> = atlas.skipped.iter().map(|skipped| &*skipped.file).collect();
    assert_eq!(skipped, ["hero.json", "page.png", "Hero.png"]);
}

#[test]
fn layers_are_flattened_and_an_empty_frame_keeps_its_time() {
    let (bottom, top) = (art::noise([3, 2], 1), art::noise([3, 2], 2));
    let document = Aseprite::new([4, 2], &[40, 70])
        .layer(Layer::default())
        .layer(Layer { blend: Blend::Darken, ..Layer::default() })
        .layer(Layer { visible: false, ..Layer::default() })
        .cel(0, 0, [1, 0], &bottom)
        .cel(0, 1, [1, 0], &top)
        .cel(1, 2, [0, 0], &top);
    let atlas = Folder::new().write("a.ASEPRITE", document.to_bytes()).build();
    let darker = atlas_format::Bitmap::from_fn([3, 2], |point| {
        std::array::from_fn(|channel| bottom.pixel(point)[channel].min(top.pixel(point)[channel]))
    });
    assert_eq!(atlas.sprite("A_0"), art::padded(&darker, [1, 0, 0, 0]));
    assert_eq!(atlas.sprite("A_1"), atlas_format::Bitmap::new([4, 2]));
    assert_eq!(animations(&atlas), ["A: A_0 40, A_1 70"]);
}

#[test]
fn renaming_and_scaling_a_file_reach_its_parts() {
    let settings = "[sprite.hero]\nrename = 'pc'\nscale = 2\n[sprite.'hero/hit']\nrename = 'fist'";
    let atlas = sprites("", settings).write("hero.aseprite", hero().to_bytes()).build();
    assert_eq!(atlas.constants(), ["PC_0", "PC_1", "PC_2", "PC_PANEL"]);
    assert_eq!(animations(&atlas)[2], "PC_BOB: PC_1 20; ping-pong");
    let slice = &atlas.tables.slices[0];
    assert_eq!((&*slice.name, slice.keys[0].rect), ("fist", [2.0, 4.0, 6.0, 8.0]));
}
