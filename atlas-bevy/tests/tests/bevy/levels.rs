//! Spawning and drawing levels.

use atlas_bevy::prelude::*;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy_tests::art::{self, Art};
use bevy_tests::atlas::level::{CAVE, FIELD, HILLS, cave};
use bevy_tests::{BACKGROUND, Stage, atlas};

use crate::{assert_alike, is_near, stage};

fn named(stage: &mut Stage, name: &str) -> Entity {
    stage
        .world_mut()
        .query::<(Entity, &Name)>()
        .iter(stage.world())
        .find(|(_, it)| it.as_str() == name)
        .unwrap()
        .0
}

/// `cave.tmx` in the corner of the screen, with `water` as the frame of its animated tile.
fn painted(water: u32) -> Art {
    let tiles = art::named("tiles");
    Art::new([64, 64], |[x, y]| {
        let (cell, [across, down]) = ([x / 8, y / 8], [x % 8, y % 8]);
        let (tile, point) = match cell {
            [3, 0] => (water, [across, down]),
            [0..3, 0] => (cell[0], [across, down]),
            [0, 1] => (0, [7 - across, down]),
            [1, 1] => (1, [across, 7 - down]),
            [2, 1] => (2, [down, across]),
            [3, 1] | [0..2, 2] => (0, [across, down]),
            [2..4, 2] => (1, [across, down]),
            _ if (36..52).contains(&x) && (12..20).contains(&y) => (1, [7 - (x - 36) / 2, y - 12]),
            [7, 2] => (0, [across, down]),
            [7, 1] if down >= 4 => (2, [across, down - 4]),
            _ => return BACKGROUND,
        };
        tiles.pixel([tile * 8 + point[0], point[1]])
    })
}

#[test]
fn it_is_drawn_as_in_the_editor_and_can_change() {
    let mut stage = stage([64, 64]);
    let in_the_corner = || (CAVE.level(), Transform::from_xyz(-32.0, 8.0, 0.0));
    let first = stage.spawn(in_the_corner());
    stage.picture();
    stage.world_mut().despawn(first);
    stage.spawn(in_the_corner());
    assert_alike(&stage.next_picture(), &[painted(3)], "its first frame");
    stage.advance(150);
    assert_alike(&stage.next_picture(), &[painted(0)], "later");

    let (ground, above, tiles) =
        (named(&mut stage, "ground"), named(&mut stage, "above"), art::named("tiles"));
    let mut layer = stage.world_mut().get_mut::<LevelLayer>(ground).unwrap();
    layer.remove_tile([0, 0]);
    layer.set_tile([1, 0], atlas::tileset::STONE.tile(2));
    stage.world_mut().entity_mut(above).insert(Visibility::Inherited);
    let picture = stage.picture();
    assert_eq!([picture.pixel([1, 1]), picture.pixel([9, 1])], [BACKGROUND, tiles.pixel([17, 1])]);
    let [below, shade] =
        [1, 9].map(|x| LinearRgba::from(Srgba::from_u8_array(tiles.pixel([x, 1]))).to_vec4());
    assert!(is_near(
        picture.pixel([1, 17]),
        Srgba::from(LinearRgba::from_vec4(below * shade)).to_u8_array()
    ));
}

#[test]
fn tiles_show_no_seam_at_any_zoom() {
    let (mut stage, mut random) = (stage([64, 64]), fastrand::Rng::with_seed(1));
    stage.spawn((FIELD.level(), Transform::from_xyz(-48.0, -48.0, 0.0)));
    for round in 0..24 {
        let (camera, turn) = (stage.camera, if round % 3 == 0 { random.f32() } else { 0.0 });
        let view = Transform::from_xyz(random.f32() * 6.0, random.f32() * 6.0, 0.0)
            .with_scale(Vec2::splat(0.1 + 0.8 * random.f32()).extend(1.0));
        let samples = if round < 12 { Msaa::Off } else { Msaa::Sample4 };
        stage
            .world_mut()
            .entity_mut(camera)
            .insert((view.with_rotation(Quat::from_rotation_z(turn)), samples));
        let picture = if round % 12 == 0 { stage.picture() } else { stage.next_picture() };
        assert_alike(&picture, &[Art::new([64, 64], |_| [255; 4])], &format!("round {round}"));
    }
}

#[derive(Component, Debug, PartialEq)]
struct Gold(i32, Vec2);

#[test]
fn objects_are_typed_entities_and_go_with_their_level() {
    let mut stage = stage([64, 64]);
    stage.add_observer(
        |added: On<Add, atlas::Entity>,
         objects: Query<(&atlas::Entity, &Transform)>,
         mut commands: Commands| {
            if let Ok((&atlas::Entity::Chest { gold }, transform)) = objects.get(added.entity) {
                commands.entity(added.entity).insert(Gold(gold, transform.translation.truncate()));
            }
        },
    );
    let count =
        |stage: &mut Stage| stage.world_mut().query::<&Transform>().iter(stage.world()).count();
    let (before, level) = (count(&mut stage), stage.spawn(CAVE.level()));
    let (chest, door) = (named(&mut stage, "chest"), named(&mut stage, "door"));
    assert_eq!(*stage.get::<Gold>(chest), Gold(5, vec2(36.0, 4.0)));
    assert_eq!(stage.get::<LevelObject>(door).id.unwrap(), cave::object::DOOR);
    stage.update();
    assert!(
        stage
            .get::<GlobalTransform>(door)
            .transform_point(Vec3::X)
            .abs_diff_eq(vec3(4.0, 17.0, 4.5), 1e-5)
    );
    assert_eq!(CAVE.to_editor(vec2(4.0, 17.0)), [4.0, 7.0]);
    assert_eq!(
        count(&mut stage) - before,
        1 + 5 + 2 + 4,
        "the level, its layers, two meshes and the objects"
    );

    stage.world_mut().entity_mut(level).insert(FIELD.level());
    stage.update();
    assert_eq!(count(&mut stage) - before, 3);
    stage.world_mut().entity_mut(level).remove::<AtlasLevel>();
    stage.update();
    assert_eq!(count(&mut stage) - before, 1);
    stage.world_mut().entity_mut(level).insert(CAVE.level());
    stage.update();
    stage.world_mut().despawn(level);
    stage.update();
    assert_eq!(count(&mut stage), before);
}

#[test]
fn a_background_repeats_and_lags_and_a_centred_object_stays_centred() {
    let (mut stage, tiles) = (stage([64, 64]), art::named("tiles"));
    let (level, camera) = (stage.spawn(HILLS.level()), stage.camera);
    stage.spawn((
        Camera2d,
        Camera { order: 1, is_active: true, ..default() },
        Projection::Perspective(default()),
    ));
    stage.world_mut().entity_mut(camera).insert(Transform::from_xyz(20.0, 16.0, 0.0));
    // The sky is shifted by half of 20. The screen's corner is the level's point -12, -16.
    let expected = Art::new([64, 64], |point| match point {
        [x @ 24..32, y @ 28..36] => tiles.pixel([8 + x - 24, y - 28]),
        [x, y] => tiles.pixel([(x + 32 - 22) % 32, y % 8]),
    });
    assert_alike(&stage.picture(), &[expected], "hills");

    stage.world_mut().entity_mut(level).insert(RenderLayers::layer(1));
    assert_alike(
        &stage.picture(),
        &[Art::new([64, 64], |_| BACKGROUND)],
        "on another render layer",
    );
}

#[test]
fn an_observer_may_despawn_its_object_or_replace_the_level() {
    let mut stage = stage([64, 64]);
    let root = stage.spawn(());
    stage.add_observer(
        move |added: On<Add, LevelObject>, names: Query<&Name>, mut commands: Commands| match names
            .get(added.entity)
            .map(Name::as_str)
        {
            Ok("chest") => commands.entity(added.entity).despawn(),
            Ok("door") => _ = commands.entity(root).insert(HILLS.level()),
            _ => {}
        },
    );
    stage.world_mut().entity_mut(root).insert(CAVE.level());
    stage.update();
    let classes =
        Vec::from_iter(stage.world_mut().query::<&atlas::Entity>().iter(stage.world()).copied());
    assert_eq!(classes, [atlas::Entity::Badge]);
}
