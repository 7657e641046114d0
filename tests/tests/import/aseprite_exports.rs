//! Sheets that hold several of Aseprite's timelines, or part of one.

use atlas_tests::Folder;
use serde_json::json;

use crate::fixture::{animations, with_page};

/// `names` has commas between the frames' names.
fn export(names: &str, tags: &[(&str, u32, u32)]) -> Folder {
    let frame = |(x, name)| json!({"filename": name, "frame": {"x": x, "y": 0, "w": 1, "h": 1}, "duration": 5});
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
