//! The part of the benchmark `calls` that goes through Bevy: whole frames of each component, beside its plain
//! neighbour. The things are tiny, so that filling pixels counts for little.

use std::time::Instant;

use atlas_bevy::prelude::*;
use bevy::prelude::*;
use bevy_tests::{Stage, atlas};

const COUNTS: [usize; 2] = [50, 2000];
const FRAMES: usize = 15;
const WORD: &str = "Wizard 12";

/// Makes one thing.
type Make = fn(&mut EntityWorldMut<'_>);
/// What happens to it in each frame.
type Change = fn(&mut EntityWorldMut<'_>, usize);
type Case = (&'static str, Make, Change);

const REST: Change = |_, _| {};
const SPRITE: Case = ("A sprite", |it| _ = it.insert(atlas::PIVOTED.sprite()), REST);
const OWN: Case = ("Bevy's own sprite", |it| _ = it.insert(Sprite::sized(Vec2::ONE)), REST);
const NODE: Case =
    ("An image node", |it| _ = it.insert((atlas::PIVOTED.image_node(), tiny())), REST);
const LABEL: Case =
    ("A label of nine letters", |it| _ = it.insert(atlas::font::PLAIN.text(WORD)), REST);
const UI_LABEL: Case =
    ("A label in the UI", |it| _ = it.insert((atlas::font::PLAIN.text(WORD), tiny())), REST);
const LEVEL: Case = ("A level of 144 tiles", |it| _ = it.insert(atlas::level::FIELD.level()), REST);
const RETYPE: Change = |it, frame| {
    it.get_mut::<AtlasText>().expect("a label").text = format!("Wizard {:02}", frame % 100);
};

const CASES: [[Case; 2]; 13] = [
    [SPRITE, OWN],
    [
        ("A sprite that is replaced", SPRITE.1, |it, _| replace(it, SPRITE.1)),
        ("Bevy's own", OWN.1, |it, _| replace(it, OWN.1)),
    ],
    [("An animation", |it| _ = it.insert(atlas::anim::IDLE.animated()), REST), SPRITE],
    [("A nine-patch", |it| _ = it.insert(atlas::PANEL.sliced([30.0, 30.0])), REST), SPRITE],
    [NODE, ("Bevy's own node", |it| _ = it.insert((ImageNode::default(), tiny())), REST)],
    [("An animated node", |it| _ = it.insert((atlas::anim::IDLE.animated(), tiny())), REST), NODE],
    [LABEL, SPRITE],
    [("A label that changes", LABEL.1, RETYPE), LABEL],
    [UI_LABEL, NODE],
    [("A label in the UI that changes", UI_LABEL.1, RETYPE), UI_LABEL],
    [LEVEL, SPRITE],
    [("A level with a `set_tile`", LEVEL.1, dig), LEVEL],
    [("A level that is replaced", LEVEL.1, |it, _| LEVEL.1(it)), LEVEL],
];

fn main() {
    let mut stage = Stage::new([64, 64], "assets", AtlasPlugin::new(atlas::ATLAS));
    for [ours, plain] in CASES {
        let [few, many] =
            COUNTS.map(|count| frame(&mut stage, ours, count) / frame(&mut stage, plain, count));
        println!("| {} | {} | Bevy | {few:.1}x | {many:.1}x |", ours.0, plain.0);
    }
}

/// The least seconds that a frame takes.
fn frame(stage: &mut Stage, (_, make, change): Case, count: usize) -> f64 {
    let things = Vec::from_iter((0..count).map(|index| {
        let place =
            vec3((index % 50) as f32 - 25.0, (index / 50) as f32 - 25.0, index as f32 / 100.0);
        let mut thing = stage
            .world_mut()
            .spawn(Transform::from_translation(place).with_scale(Vec3::splat(0.01)));
        make(&mut thing);
        thing.id()
    }));
    stage.picture();
    let seconds = (0..FRAMES).map(|frame| {
        let start = Instant::now();
        things.iter().for_each(|&thing| change(&mut stage.world_mut().entity_mut(thing), frame));
        stage.advance(50);
        start.elapsed().as_secs_f64()
    });
    let least = seconds.fold(f64::INFINITY, f64::min);
    things.into_iter().for_each(|thing| _ = stage.world_mut().despawn(thing));
    least
}

fn tiny() -> impl Bundle {
    (
        Node { position_type: PositionType::Absolute, ..default() },
        UiTransform::from_scale(Vec2::splat(0.01)),
    )
}

fn replace(thing: &mut EntityWorldMut<'_>, make: Make) {
    make(thing.retain::<Transform>());
}

fn dig(level: &mut EntityWorldMut<'_>, frame: usize) {
    let layer = level.get::<Children>().expect("it has a layer")[0];
    let tile = atlas::tileset::SNOW.tile(frame as u32 % 2);
    level.world_scope(|world| {
        world.get_mut::<LevelLayer>(layer).expect("a layer").set_tile([0, 0], tile)
    });
}
