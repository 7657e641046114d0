//! A glade from a Tiled map. The arrows walk, and a slime that is touched is caught.

use atlas::level::{GLADE, glade};
use atlas_bevy::prelude::*;
use bevy::prelude::*;
use bevy::sprite::Anchor;

atlas_bevy::include_atlas!(mod atlas);

const ZOOM: f32 = 3.0;
const SPEED: f32 = 60.0;

#[derive(Component)]
struct Hero;

#[derive(Component)]
struct Slime;

#[derive(Component)]
struct Score;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, AtlasPlugin::new(atlas::ATLAS)))
        .add_observer(bring_to_life)
        .add_systems(Startup, set_up)
        .add_systems(Update, (walk, catch, count, sort).chain())
        .run();
}

fn set_up(mut commands: Commands) {
    let middle = Vec2::from(GLADE.size()) / 2.0;
    let view =
        OrthographicProjection { scale: ZOOM.recip(), ..OrthographicProjection::default_2d() };
    commands.spawn((
        Camera2d,
        Projection::from(view),
        Transform::from_translation(middle.extend(0.0)),
    ));
    commands.spawn(GLADE.level());

    let mut panel = atlas::PANEL.image_node();
    if let NodeImageMode::Sliced(slicer) = &mut panel.image_mode {
        slicer.max_corner_scale = ZOOM;
    }
    commands.spawn((
        panel,
        Node {
            margin: px(16).all(),
            padding: px(18).all(),
            column_gap: px(12),
            align_self: AlignSelf::Start,
            ..default()
        },
        children![
            (atlas::anim::SLIME.animated(), Node { height: px(24), ..default() }),
            (atlas::font::TITLE.text(""), Node::default(), Score),
        ],
    ));
}

/// The map's objects get the game's own components.
fn bring_to_life(
    added: On<Add, atlas::Entity>,
    objects: Query<(&atlas::Entity, &LevelObject)>,
    mut commands: Commands,
) {
    let (Ok((class, object)), mut entity) =
        (objects.get(added.entity), commands.entity(added.entity))
    else {
        return;
    };
    if *class == atlas::Entity::Slime {
        entity.insert((Slime, atlas::anim::SLIME.animated()));
    } else if object.id.is_some_and(|id| id == glade::object::FIRE) {
        entity.insert(atlas::anim::FIRE.animated());
    } else if object.id.is_some_and(|id| id == glade::object::HERO) {
        let above = Transform::from_xyz(0.0, 18.0, 1.0).with_scale(Vec3::splat(ZOOM.recip()));
        entity.insert((Hero, atlas::anim::HERO.animated()));
        entity.with_child((atlas::font::LABEL.text("Ada"), Anchor::BOTTOM_CENTER, above));
    }
}

fn walk(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    hero: Single<(&mut Transform, &mut Sprite, &mut Animated), With<Hero>>,
) {
    let (mut transform, mut sprite, mut animated) = hero.into_inner();
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let direction = vec2(
        axis(KeyCode::ArrowLeft, KeyCode::ArrowRight),
        axis(KeyCode::ArrowDown, KeyCode::ArrowUp),
    );
    animated.set_speed(direction.length().min(1.0));
    if direction.x != 0.0 {
        sprite.flip_x = direction.x < 0.0;
    }
    let next = transform.translation.truncate()
        + direction.normalize_or_zero() * SPEED * time.delta_secs();
    let foot = GLADE.to_editor(next);
    if GLADE.bounds().contains(foot) && glade::DEEP.tile(glade::DEEP.cell_at(foot)).is_none() {
        transform.translation = next.extend(transform.translation.z);
    }
}

fn catch(
    hero: Single<Hitbox, With<Hero>>,
    slimes: Query<(Entity, Hitbox), With<Slime>>,
    mut commands: Commands,
) {
    for (slime, _) in slimes.iter().filter(|(_, slime)| hero.overlap(slime).is_some()) {
        commands.entity(slime).despawn();
    }
}

fn count(slimes: Query<(), With<Slime>>, score: Single<&mut AtlasText, With<Score>>) {
    let text = format!("{} left to catch", slimes.count());
    score.into_inner().map_unchanged(|it| &mut it.text).set_if_neq(text);
}

/// What is lower on the screen is in front, whichever layer it came from.
fn sort(
    mut objects: Query<(&mut Transform, &ChildOf), With<LevelObject>>,
    layers: Query<&Transform, Without<LevelObject>>,
) {
    for (mut transform, layer) in &mut objects {
        let base = layers.get(layer.parent()).map_or(0.0, |it| it.translation.z);
        transform.translation.z = 100.0 - base - transform.translation.y / 10.0;
    }
}
