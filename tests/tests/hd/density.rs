//! What the build makes of densities. `drawing/invisible.rs` has the pictures.

use atlas_build::Format;
use atlas_runtime::{Bitmap, Rect};
use atlas_tests::aseprite::{Aseprite, SliceKey};
use atlas_tests::{Folder, art};
use serde_json::Value;

fn flat(side: u32, red: u8) -> Bitmap {
    Bitmap::from_fn([side; 2], |_| [red, 0, 0, 255])
}

#[test]
fn a_suffix_hides_no_frames_number_and_the_greatest_density_serves() {
    let folder = Folder::new();
    folder.png("run_1@2x.png", &flat(8, 80)).png("run_2@2X.png", &flat(8, 160));
    folder
        .png("run_3.png", &flat(4, 1))
        .png("run_3@1.5x.png", &flat(6, 2))
        .png("run_3@3x.png", &flat(12, 240));
    folder.png("ui@4x/ok.png", &flat(16, 3)).png("me@2xl.png", &flat(4, 4));
    assert!(folder.build().constants().contains(&"RUN_1_2X"), "names stay without the setting");

    let packed = folder.write("atlas.toml", "density_suffix = true").build();
    let mut constants = packed.constants();
    constants.sort_unstable();
    assert_eq!(constants, ["ME_2XL", "RUN_1", "RUN_2", "RUN_3", "UI_OK"]);
    let atlas = packed.runtime();
    assert!(atlas.sprites().all(|(_, sprite)| sprite.size() == [4.0; 2]));
    let run = atlas.animation("run").unwrap();
    assert_eq!(
        [0.0, 0.1, 0.2].map(|at: f32| run.frame_at(at).pixels().pixel([0, 0])[0]),
        [80, 160, 240]
    );
    assert_eq!(["RUN_1", "ME_2XL"].map(|it| packed.region(it).smooth), [true, false]);
}

#[test]
fn sections_know_sheets_and_nine_patches_without_their_suffixes() {
    let folder = Folder::new();
    for (suffix, side) in [("", 2), ("@2x", 4)] {
        let frame = format!(
            r#"{{"frames": {{"a": {{"frame": {{"x": 0, "y": 0, "w": {side}, "h": {side}}}}}}}, "meta": {{"image": "s{suffix}.png"}}}}"#
        );
        folder
            .write(&format!("s{suffix}.json"), frame)
            .png(&format!("s{suffix}.png"), &flat(side, 9));
    }
    let marked = Bitmap::from_fn([6, 6], |point| match point {
        [1..5, 1..5] => [1, 2, 3, 255],
        [3, 0] | [0, 3] => [0, 0, 0, 255],
        _ => [0; 4],
    });
    let settings = "density_suffix = true\nsheet.s.prefix = 'x'\nsprite.s.color_key = '#090000'";
    let packed = folder.png("p.9@2x.png", &marked).write("atlas.toml", settings).build();
    assert_eq!(packed.sprite("X_A"), Bitmap::new([4, 4]));
    assert_eq!(packed.runtime().nine_patch("p.9").unwrap().borders(), [1.0, 1.0, 0.5, 0.5]);
    assert_eq!(
        Vec::from_iter(packed.skipped.iter().map(|it| (&*it.file, &*it.source))),
        [("s.json", "s@2x.json")]
    );
}

#[test]
fn pivots_borders_slices_grids_and_collision_follow() {
    let key = SliceKey { bounds: [2, 4, 6, 2], ..SliceKey::default() };
    let folder = Folder::new();
    folder.write("hero.aseprite", Aseprite::new([8, 8], &[100]).slice("hit", &[key]).to_bytes());
    folder
        .png("ship.png", &art::padded(&flat(4, 1), [4, 2, 4, 2]))
        .png("panel.png", &flat(12, 2))
        .png("tiles.png", &art::noise([12, 6], 1));
    let settings = "sprite.'*'.density = 2\nsprite.ship = { pivot = [0.5, 1], smooth = false }\n\
        sprite.panel.nine_patch = [2, 3, 4, 5]\nsprite.tiles.grid = [6, 6]";
    let packed = folder.write("atlas.toml", settings).build();
    assert_eq!(packed.tables.slices[0].keys[0].rect, [1.0, 2.0, 3.0, 1.0]);
    assert!(!packed.region("SHIP").smooth);

    let atlas = packed.runtime();
    assert_eq!(atlas.nine_patch("panel").unwrap().borders(), [1.0, 1.5, 2.0, 2.5]);
    assert!(atlas.nine_patch("ship").is_none());
    assert_eq!(atlas.grid("tiles").unwrap()[1].size(), [3.0; 2]);
    let ship = atlas.sprite("ship").unwrap();
    assert_eq!(
        (ship.size(), ship.pivot(), ship.pixels().size()),
        ([6.0, 4.0], [3.0, 4.0], [12, 8])
    );
    let collider = ship.collider([10.0, 10.0]);
    assert_eq!(collider.bounds(), Rect::new(9.0, 7.0, 2.0, 2.0));
    assert_eq!(
        [8.9, 9.1, 10.9, 11.1].map(|x| collider.contains([x, 8.0])),
        [false, true, true, false]
    );
    assert_eq!(collider.cast([0.0, 7.25], [20.0, 7.25]).unwrap().pixel, [4, 2]);
    let overlaps = |x| collider.overlap(&ship.collider([x, 10.0])).is_some();
    assert_eq!([11.0, 12.0].map(overlaps), [true, false]);
}

#[test]
fn exports_tell_their_engines_the_density() {
    let (folder, out) = (Folder::new(), Folder::new());
    folder
        .png("fine.png", &flat(8, 1))
        .png("coarse.png", &flat(4, 2))
        .write("atlas.toml", "sprite.fine.density = 2");
    let text = |format, name: &str, file: &str| {
        folder.builder().export(format, out.join(name)).unwrap();
        String::from_utf8(out.contents(name).remove(file).unwrap()).unwrap()
    };
    let phaser: Value = serde_json::from_str(&text(Format::Phaser, "a", "atlas.json")).unwrap();
    assert_eq!(
        ["fine", "coarse"].map(|it| phaser["frames"][it]["density"].as_f64()),
        [Some(2.0), None]
    );
    let pixi: Value = serde_json::from_str(&text(Format::Pixi, "b", "atlas.json")).unwrap();
    assert_eq!(pixi["meta"]["scale"], 2.0);
    assert_eq!(
        ["fine", "coarse"].map(|it| pixi["frames"][it]["sourceSize"]["w"].as_u64()),
        [Some(8); 2]
    );
    assert_eq!(text(Format::Libgdx, "c", "atlas.atlas").matches("density:200").count(), 1);
}
