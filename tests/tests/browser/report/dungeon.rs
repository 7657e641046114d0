//! The report of assets that are easily taken for each other.

use std::sync::LazyLock;

use atlas_tests::{Folder, Packed, art};
use serde_json::{Value, json};

use super::run;

const KNIGHT: &str = r#"{"frames": {
    "knight 0.aseprite": {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "duration": 100},
    "knight 1.aseprite": {"frame": {"x": 8, "y": 0, "w": 8, "h": 8}, "duration": 20},
    "knight 2.aseprite": {"frame": {"x": 16, "y": 0, "w": 8, "h": 8}, "duration": 3}},
  "meta": {"app": "https://www.aseprite.org/", "image": "knight.png",
    "frameTags": [{"name": "swing", "from": 0, "to": 2, "direction": "pingpong", "repeat": "2"},
      {"name": "idle", "from": 0, "to": 2, "direction": "pingpong"},
      {"name": "nod", "from": 0, "to": 2, "direction": "pingpong", "repeat": "1"},
      {"name": "blink", "from": 0, "to": 0, "direction": "pingpong", "repeat": "2"},
      {"name": "spin", "from": 0, "to": 2, "direction": "forward", "repeat": "3"}],
    "slices": [{"name": "hit", "keys": [{"frame": 0, "bounds": {"x": 1, "y": 2, "w": 3, "h": 3}}]},
      {"name": "hurt", "keys": [{"frame": 0, "bounds": {"x": 1, "y": 2, "w": 3, "h": 5}}]}]}}"#;

const SETTINGS: &str = "
    font.body.chars = 'Aé'
    font.title.chars = 'A'
    sprite.panel = { nine_patch = [1, 2, 3, 4], padding = [5, 6, 7, 8] }";

/// What `dungeon.js` saw.
static SEEN: LazyLock<Value> = LazyLock::new(|| run("dungeon.js", &dungeon(), &[]));

fn dungeon() -> Packed {
    Folder::new()
        .png("mon/orc.png", &art::noise([4, 4], 1))
        .png("mon/orc_wizard.png", &art::noise([9, 9], 2))
        .png("mon/bat_0.png", &art::noise([8, 8], 3))
        .png("mon/bat_1.png", &art::noise([8, 8], 4))
        .png("cave/demon_orchid.png", &art::noise([70, 70], 5))
        .png("panel.png", &art::noise([40, 30], 6))
        .png("hero/knight.png", &art::noise([24, 8], 7))
        .write("hero/knight.json", KNIGHT)
        .write("body.ttf", dejavu::sans::regular())
        .write("title.ttf", dejavu::sans::regular())
        .write("atlas.toml", SETTINGS)
        .build()
}

#[test]
#[ignore = "needs Chromium"]
fn the_best_match_is_selected_in_either_order() {
    assert_eq!(SEEN["bestMatch"]["copied"], json!(vec!["atlas::MON_ORC"; 10]));
    assert_eq!(SEEN["bestMatch"]["rows"], json!(["mon/orc_wizard", "mon/orc"]));
}

#[test]
#[ignore = "needs Chromium"]
fn enter_copies_the_selection_after_any_click() {
    let seen = &SEEN["enterAfterClicks"];
    assert_eq!(seen["copied"], json!(vec!["atlas::anim::HERO_KNIGHT_SWING"; 6]));
    assert_eq!(seen["afterLink"], "atlas::HERO_KNIGHT_1");
    assert_eq!(seen["afterCards"], json!(["atlas::MON_ORC", "atlas::MON_ORC"]));
}

#[test]
#[ignore = "needs Chromium"]
fn enter_presses_a_button_that_the_keyboard_reached() {
    assert_eq!(SEEN["enterAfterTab"], json!(["atlas::font::BODY", "atlas::MON_ORC"]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_length_is_what_a_game_plays() {
    // The frames take 100, 20 and 3 ms, so each digit counts the showings of one.
    let expected = json!({
        "swing": "3 frames, 243 ms in all",
        "idle": "3 frames, 143 ms a loop",
        "nod": "3 frames, 123 ms in all",
        "blink": "1 frame, 200 ms in all",
        "spin": "3 frames, 369 ms in all",
    });
    assert_eq!(SEEN["lengths"], expected);
}

#[test]
#[ignore = "needs Chromium"]
fn slices_and_the_sides_of_borders_are_labelled() {
    let seen = &SEEN["labels"];
    assert_eq!(seen["facts"]["Borders"], "left 1\ntop 2\nright 3\nbottom 4");
    assert_eq!(seen["facts"]["Padding"], "left 5\ntop 6\nright 7\nbottom 8");
    let at = |label: &str, axis: usize| seen["places"][label][axis].as_f64().expect(label);
    assert!(at("left 1", 0) < at("top 2", 0) && at("top 2", 0) < at("right 3", 0), "{seen}");
    assert!(at("top 2", 1) < at("left 1", 1) && at("left 1", 1) < at("bottom 4", 1), "{seen}");
    assert_ne!(at("hit", 1), at("hurt", 1), "slices with one top edge hide each other's names");
}

#[test]
#[ignore = "needs Chromium"]
fn the_bar_of_no_folder_lists_only_what_is_in_none() {
    assert_eq!(SEEN["folders"]["listed"][0], json!(["body", "panel", "title"]));
    assert_eq!(SEEN["folders"]["listed"][2], json!(["panel", "body", "title"]));
}

#[test]
#[ignore = "needs Chromium"]
fn animations_come_after_a_folders_sprites() {
    let seen = &SEEN["folders"];
    let by_name = ["mon/orc", "mon/orc_wizard", "mon/bat", "mon/bat_0", "mon/bat_1"];
    let by_area = ["mon/orc_wizard", "mon/bat_0", "mon/bat_1", "mon/orc", "mon/bat"];
    assert_eq!(seen["listed"][1], json!(by_name));
    assert_eq!(seen["listed"][3], json!(by_area));
    assert_eq!(seen["selected"], by_area[0]);
}

#[test]
#[ignore = "needs Chromium"]
fn a_search_for_a_character_names_the_fonts_that_lack_it() {
    let (both, one) =
        ("‘中’ (U+4E2D) is not baked in body, title", "‘é’ (U+00E9) is not baked in title");
    assert_eq!(SEEN["absence"], json!([both, both, one, "", "", ""]));
}

#[test]
#[ignore = "needs Chromium"]
fn the_buttons_and_the_wheel_stop_at_actual_size() {
    for zooms in SEEN["zooms"].as_array().unwrap() {
        assert!(zooms.as_array().unwrap().contains(&json!("100%")), "{zooms}");
    }
}
