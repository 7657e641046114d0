//! Sheets that hold several of Aseprite's timelines, or part of one.

use atlas_tests::{Folder, art};
use serde_json::{Value, json};

use crate::fixture::{animations, aseprite, page, with_page};

/// `names` has commas between the frames' names.
fn export(names: &str, tags: &[(&str, u32, u32)]) -> Folder {
    sheet(frames(names), tags, json!([]))
}

fn frames(names: &str) -> Value {
    let frame = |(x, name): (u32, _)| json!({"filename": name, "frame": rect([x % 32, 0, 1, 1]), "duration": 5});
    (0..).zip(names.split(',')).map(frame).collect()
}

fn rect([x, y, w, h]: [u32; 4]) -> Value {
    json!({"x": x, "y": y, "w": w, "h": h})
}

/// A frame that lies at `stored`, and was `kept` of a canvas of `size`.
fn trimmed(name: &str, stored: [u32; 4], kept: [u32; 4], [w, h]: [u32; 2]) -> Value {
    json!({"filename": name, "frame": rect(stored), "trimmed": kept != [0, 0, w, h],
        "spriteSourceSize": rect(kept), "sourceSize": {"w": w, "h": h}, "duration": 5})
}

fn sheet(frames: Value, tags: &[(&str, u32, u32)], slices: Value) -> Folder {
    let tags: Vec<_> =
        tags.iter().map(|(name, from, to)| json!({"name": name, "from": from, "to": to})).collect();
    let sheet = json!({"frames": frames, "meta": {"app": "aseprite", "image": "page.png", "frameTags": tags, "slices": slices}});
    with_page(&[("s.json", &format!("{sheet:#}"))])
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
    assert_eq!(atlas.sprite("S_2").pixels(), [page().pixel([1, 0])]);
}

#[test]
fn stills_keep_their_names() {
    assert_eq!(export("axe.ase,bow.ase", &[]).build().constants(), ["S_AXE", "S_BOW"]);
    let swords = export("sword1.ase,sword2.ase", &[]).build();
    assert_eq!((swords.constants(), animations(&swords)), (vec!["S_SWORD1", "S_SWORD2"], vec![]));
    let mixed = export("a 0.ase,a 1.ase,tile0.ase,tile1.ase", &[]).build();
    assert_eq!(animations(&mixed), ["S_A: S_A_0 5, S_A_1 5"]);
    assert_eq!(animations(&export("a0.ase,a1.ase", &[]).build()), ["S: S_0 5, S_1 5"]);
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
fn empty_frames_keep_their_places_without_tags_and_at_the_end_of_a_layer() {
    let untagged = export("a 0.ase,a 2.ase", &[]).build();
    assert_eq!(animations(&untagged), ["S: S_0 5, S_1 5, S_2 5"]);
    assert_eq!(export("a 1.ase,a 3.ase", &[]).build().sprite("S_2").pixels(), [[0; 4]]);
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

#[test]
fn an_export_of_one_tag_has_only_that_and_those_inside_it() {
    let tags = [("idle", 0, 1), ("run", 2, 4), ("step", 3, 4), ("hit 2", 5, 5)];
    let run = "S_RUN: S_0 5, S_1 5, S_2 5 | S_STEP: S_1 5, S_2 5";
    for (names, expected) in [
        ("a #run 0.ase,a #run 1.ase,a #run 2.ase", run),
        ("a #run 0.ase,a #run 2.ase", run),
        ("run_0,run_1,run_2", run),
        ("a #idle 0.ase,a #idle 1.ase", "S_IDLE: S_0 5, S_1 5"),
        ("a #hit 2.ase", "S_HIT_2: S 5"),
        (
            "a (x) #idle 0.ase,a (x) #idle 1.ase,a (y) #idle 0.ase",
            "S_X_IDLE: S_X_IDLE_0 5, S_X_IDLE_1 5 | S_Y_IDLE: S_Y_IDLE_0 5, S_Y_IDLE_1 5",
        ),
    ] {
        assert_eq!(animations(&export(names, &tags).build()).join(" | "), expected, "{names}");
    }
}

#[test]
fn a_gap_in_the_last_of_split_tags_stays_in_its_place() {
    let names = "a #up 0.ase,a #up 1.ase,a #go 0.ase,a #go 2.ase";
    let atlas = export(names, &[("up", 0, 1), ("go", 2, 4)]).build();
    assert_eq!(atlas.sprite("S_GO_1").pixels(), [[0; 4]]);
    assert_eq!(atlas.sprite("S_GO_2").pixels(), [page().pixel([3, 0])]);
}

#[test]
fn a_tag_past_the_last_frame_names_both_causes() {
    for names in ["a 0.ase,a 1.ase,a 2.ase", "a 0.ase", "a #run 0.ase,a #run 1.ase", "0,1,2"] {
        let folder = export(names, &[("idle", 0, 0), ("run", 1, 3)]);
        let errors = folder.errors();
        for part in [r#""name": "run""#, "a range of frames", "Ignore Empty left out"] {
            assert!(errors.contains(part), "{errors}");
        }
        let source = folder.write("s.ase", aseprite(&[7, 8]).to_bytes()).build();
        assert_eq!(animations(&source), ["S: S_0 7, S_1 8"]);
    }
}

#[test]
fn inner_padding_is_no_part_of_a_frame() {
    let frames = json!([
        trimmed("a 0.ase", [0, 0, 9, 8], [0, 0, 5, 4], [5, 4]),
        trimmed("a 1.ase", [9, 1, 7, 6], [2, 1, 3, 2], [5, 4]),
    ]);
    let atlas = sheet(frames, &[], json!([])).build();
    assert_eq!(atlas.sprite("S_0"), page().crop([2, 2, 5, 4]));
    assert_eq!(atlas.sprite("S_1"), art::padded(&page().crop([11, 3, 3, 2]), [2, 1, 0, 1]));
}

#[test]
fn split_grid_gives_a_grid_for_each_frame_and_an_animation_for_each_cell() {
    let split = |names: &[&str], count: u32| -> Value {
        let cells = names.iter().flat_map(|name| (0..count).map(move |cell| (name, cell)));
        let frame = |(place, (name, cell)): (u32, (&&str, u32))| {
            trimmed(name, [place * 4, 0, 4, 2], [cell % 3 * 4, cell / 3 * 2, 4, 2], [4, 2])
        };
        (0..).zip(cells).map(frame).collect()
    };
    let still = sheet(split(&["a.ase"], 6), &[], json!([])).build();
    assert_eq!(still.sprite("S_4"), page().crop([16, 0, 4, 2]));
    assert_eq!((still.tables.grids[0].columns, still.tables.grids[0].cells.len()), (3, 6));
    assert!(animations(&still).is_empty());

    let frames = split(&["a 0.ase", "a 1.ase", "a 2.ase"], 2);
    let moving = sheet(frames.clone(), &[("up", 1, 2)], json!([])).build();
    assert_eq!(animations(&moving), ["S_UP_0: S_1_0 5, S_2_0 5", "S_UP_1: S_1_1 5, S_2_1 5"]);
    assert_eq!(moving.sprite("S_2_1"), page().crop([20, 0, 4, 2]));
    let errors = sheet(frames, &[], json!([{"name": "hit", "keys": []}])).errors();
    assert!(errors.contains("either Split Grid or Slices off"), "{errors}");
}

#[test]
fn slice_keys_stay_with_their_frames() {
    // Each key is as wide as the number of its frame, plus 1.
    let key = |frame: u32| json!({"frame": frame, "bounds": rect([0, 0, frame + 1, 1])});
    let slices = json!([{"name": "hit", "keys": [key(0), key(2), key(3)]}]);
    let check = |names, tags: &[_], expected: &[f32]| {
        let atlas = sheet(frames(names), tags, slices.clone()).build();
        let widths = atlas.tables.slices[0].keys.iter().map(|key| key.rect[2]);
        assert_eq!(widths.collect::<Vec<_>>(), expected, "{names}");
    };
    check("a_0,a_2,a_3", &[], &[1.0, 1.0, 3.0, 4.0]);
    check("a 2.ase,a 3.ase", &[], &[1.0, 1.0, 3.0, 4.0]);
    check("a #up 0.ase,a #up 1.ase", &[("up", 1, 2)], &[1.0, 3.0]);
    let errors = sheet(frames("a_1,a_3,a_4"), &[], slices.clone()).errors();
    assert!(errors.contains("which frames were left out"), "{errors}");
}

#[test]
fn sorted_keys_give_no_tag_to_the_wrong_file() {
    // The bee was exported first, and `Value` sorts the keys.
    let sorted = |bee: [u32; 4], ant: [u32; 4], tags: &[_]| {
        let frame =
            |[x, y, w, h]: [u32; 4], index| json!({"frame": rect([x + w * index, y, w, h])});
        let frames = json!({"ant 0.ase": frame(ant, 0), "ant 1.ase": frame(ant, 1),
            "bee 0.ase": frame(bee, 0), "bee 1.ase": frame(bee, 1)});
        sheet(frames, tags, json!([]))
    };
    let tags = [("fly", 1, 1), ("dig", 0, 0)];
    let rows = sorted([0, 0, 2, 2], [0, 2, 2, 2], &tags).build();
    assert_eq!(animations(&rows), ["S_BEE_FLY: S_BEE_1 100", "S_ANT_DIG: S_ANT_0 100"]);

    // Packing would put the larger bee first, whichever file came first.
    let errors = sorted([0, 0, 3, 3], [0, 3, 2, 2], &tags).errors();
    assert!(errors.contains("which file the tag `fly` is from"), "{errors}");
    let alike = sorted([0, 0, 3, 3], [0, 3, 2, 2], &[("go", 0, 0), ("go", 0, 0)]).build();
    assert_eq!(animations(&alike), ["S_ANT_GO: S_ANT_0 100", "S_BEE_GO: S_BEE_0 100"]);
}

#[test]
fn the_keys_of_a_packed_export_that_no_tool_rewrote_are_in_order() {
    let text = r#"{ "frames": {
        "ant.ase": { "frame": { "x": 3, "y": 0, "w": 2, "h": 2 } },
        "bee.ase": { "frame": { "x": 0, "y": 0, "w": 3, "h": 3 } } },
      "meta": { "image": "page.png", "frameTags": [
        { "name": "dig", "from": 0, "to": 0 }, { "name": "fly", "from": 0, "to": 0 } ] } }"#;
    let atlas = with_page(&[("s.json", text)]).build();
    assert_eq!(animations(&atlas), ["S_ANT_DIG: S_ANT 100", "S_BEE_FLY: S_BEE 100"]);
}
