//! Clips on sprites and nodes.

use atlas_bevy::prelude::*;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_tests::atlas;

use crate::stage;

#[derive(Resource, Default)]
struct Log(Vec<String>);

#[test]
fn it_plays_on_virtual_time_and_tells_of_frames_and_ends() {
    let mut stage = stage([64, 64]);
    stage.init_resource::<Log>().update();
    let (hero, icon) = (
        stage.spawn(atlas::anim::WALK.animated()),
        stage.spawn((atlas::anim::WALK.animated(), Node::default())),
    );
    stage
        .world_mut()
        .entity_mut(hero)
        .observe(|it: On<FrameEntered>, mut log: ResMut<Log>| {
            log.0.push(format!("{} {}", it.animation, it.frame))
        })
        .observe(|it: On<AnimationEnded>, mut log: ResMut<Log>| {
            log.0.push(format!("{} ended", it.animation))
        });
    assert!(
        stage.world().get::<Sprite>(icon).is_none()
            && stage.world().get::<ImageNode>(icon).is_some()
    );

    let mut step = |milliseconds, speed, frame| {
        stage.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(speed);
        stage.advance(milliseconds);
        assert_eq!([hero, icon].map(|it| stage.get::<Shown>(it).sprite()), [frame; 2]);
        (
            std::mem::take(&mut stage.world_mut().resource_mut::<Log>().0).join(", "),
            *stage.get::<Anchor>(hero),
        )
    };
    assert_eq!(step(150, 1.0, atlas::WALK_1), ("walk 0".to_owned(), Anchor::CENTER));
    assert_eq!(step(150, 0.0, atlas::WALK_1), (String::new(), Anchor::CENTER));
    assert_eq!(step(60, 2.0, atlas::WALK_2), ("walk 1".to_owned(), Anchor::TOP_LEFT));
    assert_eq!(
        step(200, 1.0, atlas::IDLE_2),
        ("walk ended, idle 0, idle 1".to_owned(), Anchor::CENTER)
    );
}

#[test]
fn the_components_are_reflected() {
    let mut stage = stage([64, 64]);
    stage.spawn(atlas::level::CAVE.level());
    let registry = stage.world().resource::<AppTypeRegistry>().read();
    for name in ["Animated", "AtlasLevel", "AtlasText", "LevelLayer", "LevelObject", "Shown"] {
        assert!(
            registry.get_with_short_type_path(name).unwrap().contains::<ReflectComponent>(),
            "{name}"
        );
    }
    assert!(
        registry
            .get_with_type_path("bevy_tests::atlas::Entity")
            .unwrap()
            .contains::<ReflectComponent>()
    );
}

#[test]
fn it_takes_over_from_any_sprite() {
    let mut stage = stage([64, 64]);
    let hero = stage.spawn((atlas::DENSE.sprite(), atlas::anim::WALK.animated()));
    for next in [atlas::PIXEL.sprite(), Sprite::default(), Sprite::default()] {
        stage.update();
        let sprite = stage.get::<Sprite>(hero);
        assert_eq!((&sprite.image, sprite.custom_size), (&atlas::WALK_1.sprite().image, None));
        stage.world_mut().entity_mut(hero).insert(next);
    }
}
