//! The report, used with a pointer and the keyboard.

mod dungeon;

use std::sync::LazyLock;

use atlas_build::{Atlas, Builder, Effort};
use atlas_format::{Bitmap, Orientation};
use atlas_tests::{Folder, Packed, art};
use serde_json::{Value, json};

use crate::drive;

/// A sprite of this size fills its thumbnail pixel for pixel.
const THUMBNAIL_SIZE: [u32; 2] = [36, 36];

const HERO: &str = r#"{"frames": {
    "hero 0.aseprite": {"frame": {"x": 0, "y": 0, "w": 8, "h": 6}, "duration": 100},
    "hero 1.aseprite": {"frame": {"x": 8, "y": 0, "w": 8, "h": 6}, "duration": 150},
    "hero 2.aseprite": {"frame": {"x": 16, "y": 0, "w": 8, "h": 6}, "duration": 50}},
  "meta": {"app": "https://www.aseprite.org/", "image": "hero.png",
    "frameTags": [{"name": "jump", "from": 0, "to": 2, "direction": "pingpong", "repeat": "3"},
      {"name": "rest", "from": 0, "to": 1, "direction": "forward"}],
    "slices": [{"name": "hit", "keys": [
      {"frame": 1, "bounds": {"x": 1, "y": 2, "w": 3, "h": 3}},
      {"frame": 2, "bounds": {"x": 0, "y": 0, "w": 0, "h": 0}}]}]}}"#;

const SETTINGS: &str = "
    animation.'hero/jump'.next = 'hero/rest'
    font.body.chars = 'AVefié€ '
    sprite.tiles.grid = [8, 8]
    sprite.'ui/button' = { nine_patch = [4, 4, 4, 4], padding = [7, 6, 7, 6] }
    sprite.'ui/frame'.cut = true";

/// What `tour.js` saw. The tests share one visit, because starting a browser is slow.
static TOUR: LazyLock<Value> = LazyLock::new(|| run("tour.js", &studio(), &[]));

/// An atlas with an asset of every kind.
fn studio() -> Packed {
    let (folder, ink) = (Folder::new(), art::noise([6, 5], 1));
    let long_name = "a_very_long_name_for_the_corner_of_a_mossy_dungeon_wall_northwest.png";
    folder
        .png("scenery/far/backdrop.png", &art::noise([100, 100], 1))
        .png("scenery/twin.png", &art::noise([100, 100], 1))
        .png("scenery/forest.png", &art::noise([10, 10], 2))
        .png("scenery/resting_place.png", &art::noise([10, 5], 3))
        .png("ui/button.png", &art::noise([30, 20], 4))
        .png("ui/frame.png", &Bitmap::from_fn([32, 30], |[x, y]| ink.pixel([x.min(5), y.min(4)])))
        .png("gui/dot.png", &art::noise([2, 2], 9))
        .png("tiles.png", &art::noise([24, 16], 5))
        .png(long_name, &art::noise([4, 4], 6))
        .png("hero.png", &art::noise([24, 6], 7))
        .write("hero.json", HERO)
        .write("body.ttf", dejavu::sans::regular())
        .write("atlas.toml", SETTINGS)
        .build()
}

fn run(script: &str, atlas: &Atlas, arguments: &[&str]) -> Value {
    let folder = Folder::new();
    let file = folder.write("report.html", atlas.report()).join("report.html");
    drive(&format!("report/{script}"), [&*file.to_string_lossy()].iter().chain(arguments))
}

fn browse(atlas: &Atlas, queries: &[&str]) -> Value {
    run("search.js", atlas, queries)
}

#[test]
#[ignore = "needs Chromium"]
fn mirrored_and_turned_aliases_are_shown_upright() {
    let (folder, ink) = (Folder::new(), art::noise([20, 12], 1));
    let names = ["north", "south", "east", "west", "inner", "outer", "upper", "lower"];
    let mut sources = Vec::new();
    for (name, orientation) in names.iter().zip(Orientation::all()) {
        let (turned, mut source) = (orientation.apply(&ink), Bitmap::new(THUMBNAIL_SIZE));
        source.copy_from(&turned, [0, 0, turned.size()[0], turned.size()[1]], [3, 7]);
        folder.png(&format!("{name}.png"), &source);
        sources.push(source);
    }
    folder.write("atlas.toml", "[sprite.'*']\npivot = [0.25, 1.0]");

    let seen = browse(&folder.build(), &names);
    for (index, source) in sources.iter().enumerate() {
        let (found, facts) = (&seen["searches"][index], &seen["searches"][index]["facts"]);
        assert!(found["thumbnail"] == json!(source.rgba()), "{}: {facts}", names[index]);
        assert_eq!(facts["Aliases"].as_str().unwrap().lines().count(), names.len() - 1);
        assert_eq!(facts["Trimmed"], if index < 4 { "20 × 12 at 3, 7" } else { "12 × 20 at 3, 7" });
        assert_eq!(facts["Pivot"], "9, 36");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn cut_sprites_are_shown_whole() {
    let (folder, ink) = (Folder::new(), art::noise([6, 5], 1));
    let panel = Bitmap::from_fn([32, 30], |[x, y]| ink.pixel([x.min(5), y.min(4)]));
    let panel = art::padded(&panel, [3, 0, 1, 6]);
    let sources = [Orientation::CLOCKWISE.apply(&panel), panel];
    folder.png("north.png", &sources[0]).png("south.png", &sources[1]);

    let seen = browse(&folder.write("atlas.toml", "cut = true").build(), &["north", "south"]);
    for (index, source) in sources.iter().enumerate() {
        let found = &seen["searches"][index];
        assert!(found["facts"]["Lies"].as_str().unwrap().starts_with("cut into"));
        assert!(found["thumbnail"] == json!(source.rgba()), "{}", found["facts"]);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn awkward_names_and_properties_stay_text() {
    const PROPERTY: &str = "</script><b>bold</b>";
    let names = [
        "one</script><script>alert(1)</script>",
        "two<!--<script>",
        "three \"double\" 'single' `back` &amp;",
        "four<img src=x onerror=alert(4)>",
        "five {{data}} {{modules}} é\u{2028}中",
    ];
    let folder = Folder::new();
    let settings = format!("[sprite.'four*']\nproperties = {{ note = '{PROPERTY}' }}");
    let mut builder = Builder::new(folder.path()).settings(settings);
    for (seed, name) in (0..).zip(names) {
        builder = builder.file(format!("{name}.png"), art::png(&art::noise([5, 4], seed)));
    }
    let atlas = Packed::build(&builder);

    let seen = browse(&atlas, &names);
    for (index, name) in names.into_iter().enumerate() {
        let (found, file) = (&seen["searches"][index], format!("{name}.png"));
        let symbol = atlas.symbols.sprites.iter().find(|symbol| symbol.file == file).unwrap();
        assert_eq!(found["matches"], "1 asset");
        assert_eq!(found["name"], name);
        assert_eq!(found["facts"]["File"], file);
        assert_eq!(found["copied"], format!("atlas::{}", symbol.constant));
    }
    assert_eq!(seen["searches"][3]["facts"]["note"], format!("\"{PROPERTY}\""));
}

#[test]
#[ignore = "needs Chromium"]
fn overlays_and_zoom_buttons_change_the_view() {
    let all = ["show-boxes", "show-pivots", "show-aliases", "zoom-in", "zoom-fit", "zoom-out"];
    assert_eq!(TOUR["controls"], json!(all));
}

#[test]
#[ignore = "needs Chromium"]
fn an_animation_shows_its_timing_and_what_follows() {
    let (seen, facts) = (&TOUR["animation"], &TOUR["animation"]["facts"]);
    assert_eq!(seen["copied"], "atlas::anim::HERO_JUMP");
    assert_eq!(seen["durations"], json!(["100 ms", "150 ms", "50 ms"]));
    assert_eq!(facts["Length"], "3 frames, 750 ms in all");
    assert_eq!(facts["Direction"], "ping-pong");
    assert_eq!(facts["Repeat"], "3 times, counting each way");
    assert_eq!(seen["next"]["name"], "hero/rest");
    assert_eq!(seen["next"]["facts"]["Repeat"], "for ever");
}

#[test]
#[ignore = "needs Chromium"]
fn an_animation_pauses_and_steps_with_its_slices_drawn() {
    let (second, third) = (json!(["2 of 3: hero_1", ["slices"]]), json!(["3 of 3: hero_2", []]));
    assert_eq!(TOUR["animation"]["staysPaused"], true);
    assert_eq!(TOUR["animation"]["steps"], json!([second, third, second]));
}

#[test]
#[ignore = "needs Chromium"]
fn one_search_finds_every_kind_with_the_best_first() {
    let first = &TOUR["search"]["first"];
    for (query, code) in [("é", "00E9"), ("e\u{301}", "00E9"), ("€", "20AC"), ("u+20ac", "20AC")]
    {
        assert_eq!(first[query], format!("atlas::font::body::U_{code}"));
    }
    assert_eq!(first["body"], "atlas::font::BODY");
    assert_eq!(first["jump"], "atlas::anim::HERO_JUMP");
    assert_eq!(first["tiles"], "atlas::TILES");
    assert_eq!(first["hit"], "atlas::slice::HERO_HIT");
    let ranked = json!(["hero/rest", "scenery/resting_place", "scenery/forest"]);
    assert_eq!(TOUR["search"]["ranked"], ranked);
}

#[test]
#[ignore = "needs Chromium"]
fn a_font_lists_its_characters_and_sets_what_is_typed() {
    let seen = &TOUR["font"];
    assert_eq!(seen["copied"], "atlas::font::BODY");
    assert_eq!(
        seen["characters"],
        json!([" ", "A", "V", "e", "f", "i", "é", "€", "ff", "fi", "ffi"])
    );
    let [one, two, kerned, plain] =
        [0, 1, 2, 3].map(|index| seen["widths"][index].as_u64().unwrap());
    // DejaVu Sans advances by 1260 of 2048 units for `é`, and the font has 24 pixels to the em.
    assert_eq!(two - one, 15);
    assert!(kerned < plain, "`A` is as wide as `V`, so only kerning makes `AV` shorter than `VV`");
    assert_eq!(seen["missing"], "Lacks: 中");
    assert_eq!(seen["differs"], true);
}

#[test]
#[ignore = "needs Chromium"]
fn what_takes_the_room_is_sorted_and_totalled() {
    let (seen, page) = (&TOUR["room"], studio().pages().next().unwrap());
    let largest = &seen["largest"].as_array().unwrap()[..4];
    assert_eq!(largest, ["scenery/far/backdrop", "scenery/twin", "body", "ui/button"]);
    let ([width, height], fill) = (page.size, format!("{:.0}%", page.fill * 100.0));
    assert_eq!(seen["pages"], json!([["Page 0", format!("{width} × {height}"), fill]]));
    // The twins count once, and a folder includes those within it.
    let total = |index: usize| json!(seen["folders"][index].as_array().unwrap()[..2]);
    assert_eq!(total(0), json!(["scenery/", "10,150 px"]));
    assert_eq!(total(1), json!(["scenery/far/", "10,000 px"]));
    assert_eq!(seen["stillSelected"], "body");
    assert_eq!(seen["inFolder"], json!(["ui/button", "ui/frame"]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_click_copies_the_alias_that_was_searched_for() {
    assert_eq!(TOUR["alias"], json!(["atlas::SCENERY_TWIN", "atlas::SCENERY_FAR_BACKDROP"]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_search_with_no_match_leaves_nothing_selected() {
    assert_eq!(TOUR["noMatch"], json!({ "name": "", "facts": {}, "guides": [] }));
}

#[test]
#[ignore = "needs Chromium"]
fn a_ligature_answers_the_pointer() {
    assert_eq!(TOUR["ligature"]["label"], "‘fi’ of body");
    assert_eq!(TOUR["ligature"]["name"], "‘fi’ of body");
    assert_eq!(TOUR["ligature"]["facts"]["Unicode"], "U+0066 U+0069");
}

#[test]
#[ignore = "needs Chromium"]
fn the_selection_is_marked_and_stays_on_the_way_to_its_copy_button() {
    let seen = &TOUR["selection"];
    assert_eq!(seen["passed"], json!(["hero_1", "hero_1", "hero_1"]));
    assert_eq!(seen["copied"], "atlas::HERO_1");
    assert_eq!(seen["marked"], json!(["hero_1"]));
    assert_eq!(seen["backgrounds"], 2);
}

#[test]
#[ignore = "needs Chromium"]
fn borders_padding_grids_and_pieces_are_drawn() {
    // In the preview and in the page, for a plain sprite, a nine-patch, a grid and a cut sprite.
    let expected = json!([
        [[], ["focus"]],
        [["borders", "padding"], ["borders", "padding", "focus"]],
        [["grid"], ["focus"]],
        [["pieces"], ["focus"]],
    ]);
    assert_eq!(TOUR["lines"], expected);
}

#[test]
#[ignore = "needs Chromium"]
fn a_long_name_and_its_constant_keep_their_ends() {
    let line = json!({ "start": false, "end": true });
    assert_eq!(TOUR["longName"], json!([line, line]));
}

#[test]
#[ignore = "needs Chromium"]
fn zooming_keeps_the_selection_and_resizing_keeps_the_zoom() {
    assert_eq!(TOUR["zoom"]["zoomed"][0], "hero_2");
    assert_eq!(TOUR["zoom"]["resized"], TOUR["zoom"]["zoomed"]);
}

#[test]
#[ignore = "needs Chromium"]
fn arrow_keys_move_the_selection_and_the_page() {
    let names = ["hero_1", "hero_2", "hero_1"];
    assert_eq!(TOUR["keys"], json!({ "names": names, "pans": true, "returns": true }));
}

#[test]
#[ignore = "needs Chromium"]
fn dragging_thousands_of_sprites_does_not_draw_their_overlays_again() {
    const COUNT: u64 = 55 * 50;
    let folder = Folder::new();
    folder.png("tiles.png", &art::noise([55 * 4, 50 * 4], 1));
    let builder = Builder::new(folder.path()).settings("sprite.tiles.grid = [4, 4]");
    let seen = run("drag.js", &Packed::build(&builder.effort(Effort::Quick)), &[]);

    let count = |key: &str| seen[key].as_u64().unwrap();
    assert_eq!(seen["moved"], true);
    // A box is one rectangle and a pivot two.
    assert!(count("toDraw") >= 3 * COUNT, "{seen}");
    assert!(count("toDrag") < COUNT, "{seen}");
    assert!(count("rows") < 40, "rows out of view exist");
}

#[test]
#[ignore = "needs Firefox"]
fn the_main_path_works_in_firefox() {
    let seen = run("firefox.js", &studio(), &[]);
    assert_eq!(seen["errors"], json!([]));
    assert_eq!(seen["copied"], "atlas::SCENERY_TWIN");
    assert!(seen["colors"].as_u64().unwrap() > 1000, "the page is not drawn: {seen}");
    assert_eq!(seen["glyph"], "‘€’ of body");
    assert_eq!(seen["position"], "2 of 3: hero_1");
}
