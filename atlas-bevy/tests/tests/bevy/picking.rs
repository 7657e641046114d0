//! Bevy's picking, and our hit tests, find the pixels that it finds of a loose image.

use std::collections::BTreeSet;

use atlas_bevy::prelude::*;
use bevy::asset::uuid::Uuid;
use bevy::camera::RenderTarget;
use bevy::picking::hover::HoverMap;
use bevy::picking::pointer::{Location, PointerId, PointerLocation};
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_tests::Stage;

use crate::sprites::{kinds, varied};
use crate::stage;

/// In pixels of the screen.
fn points() -> impl Iterator<Item = Vec2> {
    (0..400).map(|index| vec2((index % 20) as f32, (index / 20) as f32) * 1.37 + 19.03)
}

fn picked(stage: &mut Stage, bundle: impl Bundle) -> (Entity, BTreeSet<usize>) {
    let entity = stage.spawn((bundle, Pickable::default()));
    (0..3).for_each(|_| stage.update());
    let hovered =
        stage.world().resource::<HoverMap>().iter().filter(|(_, hits)| hits.contains_key(&entity));
    let found = hovered.filter_map(|(pointer, _)| match pointer {
        PointerId::Custom(id) => Some(id.as_u128() as usize),
        _ => None,
    });
    (entity, found.collect())
}

#[test]
fn they_find_the_same_pixels() {
    let mut stage = stage([64, 64]);
    // Bevy picks nothing without one.
    stage.spawn((Window::default(), PrimaryWindow));
    let target = stage.get::<RenderTarget>(stage.camera).normalize(None).unwrap();
    for (index, position) in (0..).zip(points()) {
        stage.spawn((
            PointerId::Custom(Uuid::from_u128(index)),
            PointerLocation::new(Location { target: target.clone(), position }),
        ));
    }
    let mut total = 0;
    for (seed, (ours, loose, anchor)) in
        (0..).zip(kinds(&mut stage).into_iter().take(8).cycle().take(16))
    {
        let (entity, expected) = picked(&mut stage, (varied(loose, Vec2::ZERO, seed), anchor));
        stage.world_mut().despawn(entity);
        let (entity, found) = picked(&mut stage, varied(ours, Vec2::ZERO, seed));
        assert_eq!(found, expected, "picking, seed {seed}");

        let mut hitboxes = stage.world_mut().query::<Hitbox>();
        let hitbox = hitboxes.get(stage.world(), entity).unwrap();
        let solid = points()
            .enumerate()
            .filter(|(_, point)| hitbox.contains(vec2(point.x - 32.0, 32.0 - point.y)));
        assert_eq!(
            BTreeSet::from_iter(solid.map(|(index, _)| index)),
            expected,
            "hit tests, seed {seed}"
        );
        total += expected.len();
        stage.world_mut().despawn(entity);
    }
    assert!(total > 400, "{total}");
}

#[test]
fn slices_and_overlaps_are_in_bevys_world() {
    use bevy_tests::atlas;
    let mut stage = stage([64, 64]);
    // The hero is 8x8, and its slice has the rectangle 1, 2, 4, 2.
    let hero = stage.spawn((
        Sprite { flip_x: true, ..atlas::HERO.sprite() },
        Transform::from_xyz(100.0, 50.0, 0.0).with_scale(Vec3::splat(2.0)),
    ));
    let walls = [0.0, 8.0, 10.0]
        .map(|x| stage.spawn((atlas::SOLID.sprite(), Transform::from_xyz(x, 0.0, 0.0))));
    stage.update();
    let hitboxes = stage.world_mut().query::<Hitbox>();
    let [hero, first, near, far] = [hero, walls[0], walls[1], walls[2]]
        .map(|it| hitboxes.get_manual(stage.world(), it).unwrap());
    assert_eq!(hero.slice(atlas::slice::HERO_FIST), Some(Rect::new(98.0, 50.0, 106.0, 54.0)));
    assert_eq!(hero.slice_point(atlas::slice::HERO_FIST), Some(vec2(102.0, 52.0)));
    assert_eq!((first.overlap(&near).is_some(), first.overlap(&far)), (true, None));
}
