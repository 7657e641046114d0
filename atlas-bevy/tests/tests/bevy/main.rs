//! The adapter in a headless Bevy. It needs a Vulkan device, and lavapipe serves.

mod animation;
mod levels;
#[cfg(feature = "hot-reload")]
mod live;
mod manual;
mod picking;
mod sprites;
mod text;

use atlas_bevy::AtlasPlugin;
use bevy::prelude::*;
use bevy_tests::art::Art;
use bevy_tests::{Stage, atlas};

fn stage(size: [u32; 2]) -> Stage {
    Stage::new(size, "assets", AtlasPlugin::new(atlas::ATLAS))
}

fn is_near(first: [u8; 4], second: [u8; 4]) -> bool {
    first.iter().zip(second).all(|(first, second)| first.abs_diff(second) <= 2)
}

/// Each pixel must be within 2/255 of that of one of the `expected` pictures.
#[track_caller]
fn assert_alike(ours: &Art, expected: &[Art], what: &str) {
    let is_wrong =
        |&index: &usize| !expected.iter().any(|it| is_near(ours.pixels[index], it.pixels[index]));
    if let Some(index) = (0..ours.pixels.len()).find(is_wrong) {
        for (name, picture) in [("ours", ours), ("expected", &expected[0])] {
            std::fs::write(format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR")), picture.png())
                .unwrap();
        }
        let (x, y) = (index % ours.size[0] as usize, index / ours.size[0] as usize);
        panic!("{what}: {x}, {y} is {:?}, not {:?}", ours.pixels[index], expected[0].pixels[index]);
    }
}

/// The picture of some entities, which are then despawned.
fn picture_of<B: Bundle>(stage: &mut Stage, bundles: impl IntoIterator<Item = B>) -> Art {
    let entities = Vec::from_iter(bundles.into_iter().map(|bundle| stage.spawn(bundle)));
    let picture = stage.picture();
    entities.into_iter().for_each(|entity| _ = stage.world_mut().despawn(entity));
    picture
}

/// A node with its top left at a point.
fn node_at(x: f32, y: f32) -> Node {
    Node { position_type: PositionType::Absolute, left: px(x), top: px(y), ..default() }
}
