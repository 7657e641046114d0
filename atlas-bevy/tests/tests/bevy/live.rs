//! Hot reload changes what has been spawned.

use std::fs;
use std::time::{Duration, Instant};

use atlas_bevy::prelude::*;
use bevy::prelude::*;
use bevy_tests::art::{self, Art};
use bevy_tests::{Stage, live};

use crate::node_at;

fn save(file: &str, bytes: impl AsRef<[u8]>) {
    fs::write(format!("{}/live/{file}", env!("OUT_DIR")), bytes).unwrap();
}

#[track_caller]
fn wait_until(stage: &mut Stage, has_happened: impl Fn(&mut Stage) -> bool) {
    let start = Instant::now();
    while !has_happened(stage) {
        assert!(start.elapsed() < Duration::from_secs(120), "it never shows");
    }
}

#[test]
fn sprites_nodes_and_levels_follow_their_files() {
    let mut stage = Stage::new([64, 64], "assets", AtlasPlugin::new(live::ATLAS));
    stage.spawn(live::SHIP.sprite());
    stage.spawn((live::SHIP.image_node(), node_at(0.0, 0.0)));
    stage.spawn((live::level::MAP.level(), Transform::from_xyz(20.0, -4.0, 0.0)));
    // The first is repainted in place, and the second moves to a new page.
    for art in
        [Art::new([4, 4], |_| [0, 200, 0, 255]), art::noise([8, 6], 2), art::noise([4, 4], 1)]
    {
        save("ship.png", art.png());
        let [width, height] = art.size;
        let corners = [
            ([32 - width / 2, 32 - height / 2], [0, 0]),
            ([width - 1, height - 1], [width - 1, height - 1]),
            ([55, 35], [3, 3]),
        ];
        wait_until(&mut stage, |stage| {
            let picture = stage.picture();
            corners.iter().all(|&(shown, source)| picture.pixel(shown) == art.pixel(source))
        });
    }
    for gold in [7, 1] {
        save("map.tmx", art::live_map(gold));
        wait_until(&mut stage, |stage| {
            stage.update();
            stage
                .world_mut()
                .query::<&live::Entity>()
                .iter(stage.world())
                .eq([&live::Entity::Chest { gold: gold as i32 }])
        });
    }
}
