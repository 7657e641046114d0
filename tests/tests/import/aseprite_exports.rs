//! Sheets that hold several of Aseprite's timelines, or part of one.

use atlas_tests::Folder;
use serde_json::json;

use crate::fixture::{animations, with_page};

/// `names` has commas between the frames' names.
fn export(names: &str, tags: &[(&str, u32, u32)]) -> Folder {
    let frame = |(x, name)| json!({"filename": name, "frame": {"x": x % 32, "y": 0, "w": 1, "h": 1}, "duration": 5});
    let frames: Vec<_> = (0..).zip(names.split(',')).map(frame).collect();
    let tags: Vec<_> =
        tags.iter().map(|(name, from, to)| json!({"name": name, "from": from, "to": to})).collect();
    let sheet = json!({"frames": frames, "meta": {"app": "aseprite", "image": "page.png", "frameTags": tags}});
    with_page(&[("s.json", &sheet.to_string())])
}

#[test]
fn tags_count_the_frames_of_their_own_source() {
    let check = |names, tags: &[_], expected: &str| {
        assert_eq!(animations(&export(names, tags).build()).join(" | "), expected);
    };
    check(
        "ant 0.ase,ant 1.ase,bee 0.ase,bee 1.ase",
        &[("up", 1, 1), ("up", 0, 0)],
        "S_ANT_UP: S_ANT_1 5 | S_BEE_UP: S_BEE_0 5",
    );
    check(
        "ant_up_0,bee_up_0",
        &[("ant_up", 0, 0), ("bee_up", 0, 0)],
        "S_ANT_UP: S_ANT_UP 5 | S_BEE_UP: S_BEE_UP 5",
    );
    check("a (arm) 0.ase,a (leg) 0.ase", &[("up", 0, 0)], "S_ARM_UP: S_ARM 5 | S_LEG_UP: S_LEG 5");
    check("up_0,down_0", &[("up", 0, 0), ("down", 1, 1)], "S_UP: S_0 5 | S_DOWN: S_1 5");
}

#[test]
fn an_empty_frame_that_was_left_out_keeps_its_place() {
    let atlas = export("a 0.ase,a 2.ase", &[("up", 2, 2)]).build();
    assert_eq!(atlas.sprite("S_1").pixels(), [[0; 4]]);
    assert_eq!(atlas.sprite("S_2").pixels(), [crate::fixture::page().pixel([1, 0])]);
}

#[test]
fn stills_keep_their_names() {
    assert_eq!(export("axe.ase,bow.ase", &[]).build().constants(), ["S_AXE", "S_BOW"]);
}

#[test]
fn a_tag_of_unknown_origin_is_an_error() {
    let errors = export("ant 0.ase,bee 0.ase", &[("up", 0, 0)]).errors();
    assert!(errors.contains("which file the tag `up` is from"), "{errors}");
}

#[test]
fn a_repeated_tag_gets_a_free_number() {
    let atlas = export("0,1", &[("up", 0, 0), ("up", 1, 1), ("up_2", 0, 0)]).build();
    assert_eq!(animations(&atlas), ["S_UP: S_0 5", "S_UP_3: S_1 5", "S_UP_2: S_0 5"]);
}

#[test]
fn reordered_keys_play_in_the_order_of_their_numbers() {
    // Each frame lasts as long as its place in the right order says.
    let check = |keys: &[(&str, u32)], tags: &str, expected: &str| {
        let frame = |(key, duration): &(&str, u32)| {
            format!(
                r#""{key}": {{"frame": {{"x": 0, "y": 0, "w": 1, "h": 1}}, "duration": {duration}}}"#
            )
        };
        let frames = keys.iter().map(frame).collect::<Vec<_>>().join(",");
        let sheet = format!(
            r#"{{"frames": {{{frames}}}, "meta": {{"app": "aseprite", "image": "page.png", "frameTags": [{tags}]}}}}"#
        );
        assert_eq!(animations(&with_page(&[("s.json", &sheet)]).build()).join(" | "), expected);
    };
    let up = r#"{"name": "up", "from": 0, "to": 1}"#;
    check(&[("a 10.ase", 2), ("a 11.ase", 3), ("a 9.ase", 1)], "", "S: S_0 1, S_1 2, S_2 3");
    check(&[("a 2.ase", 3), ("a 0.ase", 1), ("a 1.ase", 2)], up, "S_UP: S_0 1, S_1 2");
    check(&[("a_2", 3), ("up_0", 1), ("up_1", 2)], up, "S_UP: S_0 1, S_1 2");
    check(
        &[("a (x) 1.ase", 2), ("a (y) 1.ase", 4), ("a (y) 0.ase", 3), ("a (x) 0.ase", 1)],
        up,
        "S_X_UP: S_X_0 1, S_X_1 2 | S_Y_UP: S_Y_0 3, S_Y_1 4",
    );
    let hits = r#"{"name": "hit2", "from": 0, "to": 0}, {"name": "hit1", "from": 1, "to": 1}"#;
    check(&[("hit2", 1), ("hit1", 2)], hits, "S_HIT2: S_0 1 | S_HIT1: S_1 2");
}

#[test]
fn empty_frames_keep_their_places_without_tags_and_at_the_end_of_one() {
    let untagged = export("a 0.ase,a 2.ase", &[]).build();
    assert_eq!(animations(&untagged), ["S: S_0 5, S_1 5, S_2 5"]);
    assert_eq!(export("a 1.ase,a 3.ase", &[]).build().sprite("S_2").pixels(), [[0; 4]]);
    let vanishing = export("a 0.ase,a 1.ase", &[("die", 1, 2)]).build();
    assert_eq!(animations(&vanishing), ["S_DIE: S_1 5, S_2 5"]);
    assert_eq!(vanishing.sprite("S_2").pixels(), [[0; 4]]);
    let layers = export("a (x) 0.ase,a (x) 1.ase,a (y) 0.ase", &[("up", 0, 1)]).build();
    assert_eq!(animations(&layers), ["S_X_UP: S_X_0 5, S_X_1 5", "S_Y_UP: S_Y_0 5, S_Y_1 5"]);
}

#[test]
fn hundreds_of_short_tags_are_within_the_limits() {
    let names = Vec::from_iter((0..2100).map(|frame| format!("a {frame}.ase"))).join(",");
    let tags = Vec::from_iter((0..500).map(|tag| (format!("move{tag}x"), 4 * tag)));
    let tags = Vec::from_iter(tags.iter().map(|(name, from)| (&**name, *from, from + 3)));
    assert_eq!(animations(&export(&names, &tags).build()).len(), 500);
}

#[test]
fn thousands_of_tags_over_thousands_of_frames_are_refused() {
    let names = Vec::from_iter((0..4000).map(|frame| format!("a {frame}.ase"))).join(",");
    let errors = export(&names, &[("up", 0, 0); 2501]).errors();
    assert!(errors.contains("its tags times its frames are more than 10000000"), "{errors}");
}
