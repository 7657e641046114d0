//! Each kind of sprite is drawn as Bevy draws its loose image.

use atlas_bevy::prelude::*;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_tests::art::{self, Art};
use bevy_tests::{BACKGROUND, Stage, atlas, crowd};

use crate::{assert_alike, node_at, picture_of, stage};

/// Ours, and the loose sprite and anchor that it should equal.
pub(crate) fn kinds(stage: &mut Stage) -> Vec<(Sprite, Sprite, Anchor)> {
    let sheet = art::named("sheet");
    let cell = stage
        .loose(&Art::new([8, 6], |[x, y]| sheet.pixel([x + 8, y + 6])), ImageSampler::linear());
    let pixel = stage.loose(&art::named("pixel"), ImageSampler::nearest());
    let mut loose =
        |name| Sprite::from_image(stage.loose(&art::named(name), ImageSampler::linear()));
    let sliced = Sprite {
        custom_size: Some(vec2(22.0, 19.0)),
        image_mode: SpriteImageMode::Sliced(slicer()),
        ..loose("panel")
    };
    let part = Some(Rect::new(2.0, 1.0, 7.0, 9.0));
    vec![
        (atlas::PIXEL.sprite(), pixel.into(), Anchor::CENTER),
        (atlas::SOFT.sprite(), loose("soft"), Anchor::CENTER),
        (atlas::MIRRORED.sprite(), loose("mirrored"), Anchor::CENTER),
        (atlas::SOLID.sprite(), loose("solid"), Anchor::CENTER),
        (atlas::PIVOTED.sprite(), loose("pivoted"), Anchor(vec2(-0.25, -0.5))),
        (
            atlas::DENSE.sprite(),
            Sprite { custom_size: Some(vec2(12.0, 9.0)), ..loose("dense") },
            Anchor::CENTER,
        ),
        (atlas::PAINTING.sprite(), loose("painting"), Anchor::CENTER),
        (atlas::SHEET.sprite(3), cell.into(), Anchor::CENTER),
        (atlas::PANEL.sliced([22.0, 19.0]), sliced, Anchor::CENTER),
        (
            Sprite { rect: part, ..atlas::SOLID.sprite() },
            Sprite { rect: part, ..loose("solid") },
            Anchor::CENTER,
        ),
    ]
}

fn slicer() -> TextureSlicer {
    TextureSlicer {
        border: BorderRect { min_inset: vec2(3.0, 4.0), max_inset: vec2(5.0, 6.0) },
        ..default()
    }
}

/// Flips, tints, sizes and places a sprite, alike for one seed.
pub(crate) fn varied(mut sprite: Sprite, middle: Vec2, seed: u64) -> (Sprite, Transform) {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut between = |least: f32, most: f32| least + (most - least) * random.f32();
    (sprite.flip_x, sprite.flip_y) = (between(0.0, 1.0) < 0.5, between(0.0, 1.0) < 0.5);
    sprite.color =
        Color::srgba(between(0.5, 1.0), between(0.5, 1.0), 1.0, between(0.5, 1.5).min(1.0));
    if between(0.0, 1.0) < 0.3 {
        sprite.custom_size = Some(vec2(between(14.0, 20.0), between(14.0, 20.0)));
    }
    let transform = Transform::from_translation(
        (middle + vec2(between(0.0, 1.0), between(0.0, 1.0))).extend(0.0),
    )
    .with_scale(vec3(between(0.3, 1.8), between(0.3, 1.8), 1.0))
    .with_rotation(Quat::from_rotation_z(between(-3.0, 7.0).max(0.0)));
    (sprite, transform)
}

#[test]
fn in_the_world() {
    const TIE: f32 = 1.0 / 64.0;
    let mut stage = stage([640, 512]);
    let kinds = kinds(&mut stage);
    let cases = || (0..8 * kinds.len()).map(|case| (case, &kinds[case % kinds.len()]));
    let middle = |case: usize| vec2((case % 10) as f32 - 4.5, (case / 10) as f32 - 3.5) * 64.0;
    for samples in [Msaa::Off, Msaa::Sample4] {
        let camera = stage.camera;
        stage.world_mut().entity_mut(camera).insert(samples);
        let ours = picture_of(
            &mut stage,
            cases().map(|(case, (ours, ..))| varied(ours.clone(), middle(case), case as u64)),
        );
        assert!(ours.pixels.iter().filter(|&&pixel| pixel != BACKGROUND).count() > 5000);
        // Only for `nearest` may a sample near a boundary between texels take either side.
        let expected =
            [vec2(0.0, 0.0), vec2(TIE, 0.0), vec2(-TIE, 0.0), vec2(0.0, TIE), vec2(0.0, -TIE)].map(
                |shift| {
                    let place = |case| {
                        middle(case) + if case % kinds.len() == 0 { shift } else { Vec2::ZERO }
                    };
                    picture_of(
                        &mut stage,
                        cases().map(|(case, (_, loose, anchor))| {
                            (varied(loose.clone(), place(case), case as u64), *anchor)
                        }),
                    )
                },
            );
        assert_alike(&ours, &expected, &format!("{samples:?}"));
    }
}

#[test]
fn in_a_ui() {
    let mut stage = stage([192, 64]);
    let mut loose = |name| ImageNode::new(stage.loose(&art::named(name), ImageSampler::linear()));
    let sized = |x, [width, height]: [f32; 2]| Node {
        width: px(width),
        height: px(height),
        ..node_at(x, 5.0)
    };
    let panel = loose("panel").with_mode(NodeImageMode::Sliced(slicer()));
    let expected = [
        (loose("soft"), node_at(3.0, 5.0)),
        (loose("soft").with_flip_x(), sized(20.0, [42.0, 33.0])),
        (loose("dense"), sized(70.0, [12.0, 9.0])),
        (panel, sized(100.0, [60.0, 40.0])),
    ];
    let ours = [
        (atlas::SOFT.image_node(), node_at(3.0, 5.0)),
        (atlas::SOFT.image_node().with_flip_x(), sized(20.0, [42.0, 33.0])),
        (atlas::DENSE.image_node(), node_at(70.0, 5.0)),
        (
            atlas::PANEL.image_node(),
            Node { padding: atlas::PANEL.padding(), ..sized(100.0, [60.0, 40.0]) },
        ),
    ];
    let expected = picture_of(&mut stage, expected);
    assert_ne!(expected.pixel([130, 30]), BACKGROUND);
    assert_alike(&picture_of(&mut stage, ours), &[expected], "nodes");
    assert_eq!(atlas::PANEL.padding(), UiRect::px(1.0, 3.0, 2.0, 4.0));
}

#[test]
fn equal_pictures_of_one_filter_are_merged_and_each_filter_has_its_pages() {
    let [soft, twin, pixel] = [atlas::SOFT, atlas::TWIN, atlas::PIXEL].map(|it| it.location());
    assert_eq!(soft, twin);
    assert_ne!(soft.texture, pixel.texture);
}

#[test]
fn a_painting_is_there_in_its_first_frame_and_goes_with_its_last_entity() {
    let mut stage = stage([64, 64]);
    let image = atlas::PAINTING.sprite().image;
    let is_loaded = |stage: &Stage| stage.world().resource::<Assets<Image>>().contains(&image);
    assert!(
        !is_loaded(&stage)
            && stage.world().resource::<Assets<Image>>().contains(&atlas::SOFT.sprite().image)
    );
    picture_of(&mut stage, [atlas::SOFT.sprite()]);

    let entity = stage.spawn(atlas::PAINTING.sprite());
    let first = stage.next_picture();
    assert!(first.pixels.iter().any(|&pixel| pixel != BACKGROUND));
    assert_alike(&first, &[stage.picture()], "the first frame");
    stage.world_mut().despawn(entity);
    stage.update();
    assert!(!is_loaded(&stage));
}

#[test]
fn an_anchor_follows_the_pivot_unless_the_game_has_set_it() {
    let mut stage = stage([64, 64]);
    let entities = [Anchor::CENTER, Anchor::TOP_RIGHT]
        .map(|anchor| stage.spawn((atlas::PIVOTED.sprite(), anchor)));
    for (sprite, expected) in [
        (atlas::PIVOTED, vec2(-0.25, -0.5)),
        (atlas::WALK_2, vec2(-0.5, 0.5)),
        (atlas::SOFT, Vec2::ZERO),
    ] {
        entities
            .iter()
            .for_each(|&it| _ = stage.world_mut().entity_mut(it).insert(sprite.sprite()));
        stage.update();
        assert_eq!(
            entities.map(|it| *stage.get::<Anchor>(it)),
            [Anchor(expected), Anchor::TOP_RIGHT]
        );
        assert_eq!(stage.get::<Shown>(entities[0]).sprite(), sprite);
    }
    let cell = stage.spawn(atlas::SHEET.sprite(0));
    stage.world_mut().get_mut::<Sprite>(cell).unwrap().texture_atlas.as_mut().unwrap().index += 2;
    stage.update();
    assert_eq!(stage.get::<Shown>(cell).sprite(), atlas::SHEET[2]);
}

#[test]
fn ten_thousand_sprites_of_500_pictures_are_one_batch_beside_another_atlas() {
    let mut stage = Stage::new(
        [64, 64],
        "assets",
        (AtlasPlugin::new(atlas::ATLAS), AtlasPlugin::new(crowd::ATLAS)),
    );
    let pictures = Vec::from_iter(crowd::ATLAS.sprites().take(500));
    let sprite = |index: usize| {
        (
            pictures[index % 500].1.sprite(),
            Transform::from_xyz(0.0, 0.0, index as f32 / 100.0).with_scale(Vec3::splat(0.02)),
        )
    };
    stage.world_mut().spawn_batch((0..10_000).map(sprite));
    stage.picture();
    assert_eq!(stage.batches(), 1);
    stage.spawn((atlas::SOLID.sprite(), Transform::from_xyz(0.5, 0.5, 200.0)));
    assert_eq!(stage.picture().pixel([32, 31]), art::named("solid").pixel([4, 6]));
}

#[test]
fn the_asset_server_loads_a_path_of_files() {
    let mut stage = stage([64, 64]);
    let image: Handle<Image> = stage.world().load_asset(atlas::file::LOOSE_DOT.path());
    while stage.world().resource::<AssetServer>().load_state(&image).is_loading() {
        stage.update();
    }
    assert_eq!(
        stage.world().resource::<Assets<Image>>().get(&image).unwrap().data,
        Some(vec![0x10, 0x20, 0x30, 0xff])
    );
}
