//! Spawns the layers and objects of a level, and again when it is saved.

use atlas_runtime::{Layer, Object, Tile};
use bevy::camera::visibility::RenderLayers;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::sprite::Anchor;

use super::components::{AtlasLevel, LevelExt, LevelLayer, LevelObject};
use super::mesh::Meshless;
use crate::animation::Animated;
use crate::sheets::{self, Sheets};
use crate::shown::IgnorePivot;
use crate::sprites::{ColorExt, SpriteExt};

/// That of the level which its entity has spawned.
#[derive(Component)]
pub(crate) struct Revision(u64);

/// A layer's entity, which goes with its level.
#[derive(Component)]
struct Spawned;

/// An object's sprite that moves as its tile does.
#[derive(Component)]
pub(crate) struct AnimatedTile(Tile);

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(|event: On<Insert, AtlasLevel>, mut commands: Commands| {
        commands.queue(respawn(event.entity))
    });
    app.add_observer(|event: On<Remove, AtlasLevel>, mut commands: Commands| {
        commands.queue(respawn(event.entity))
    });
}

pub(crate) fn respawn_saved(
    mut commands: Commands,
    sheets: Res<Sheets>,
    levels: Query<(Entity, &AtlasLevel, &Revision)>,
) {
    if sheets.is_changed() {
        let saved = levels.iter().filter(|(_, level, spawned)| level.revision() != spawned.0);
        saved.for_each(|(entity, ..)| commands.queue(respawn(entity)));
    }
}

fn respawn(root: Entity) -> impl Command<Out = ()> {
    move |world: &mut World| {
        for child in world.get::<Children>(root).map(|it| it.to_vec()).unwrap_or_default() {
            if world.get::<Spawned>(child).is_some() {
                world.despawn(child);
            }
        }
        let Some(&level) = world.get::<AtlasLevel>(root) else { return };
        world.entity_mut(root).insert(Revision(level.revision()));
        // What the game observes comes last. It then finds all else in place, and may despawn any of it.
        for (layer, entity, objects) in spawn_layers(world, level, root) {
            insert_if_there(world, entity, LevelLayer(layer.into()));
            for (object, &entity) in layer.objects().zip(&objects) {
                insert_if_there(world, entity, LevelObject(object));
            }
            (level.classify)(world, layer, &objects);
        }
    }
}

/// Each layer with its entity, and those of its own objects.
fn spawn_layers(
    world: &mut World,
    level: AtlasLevel,
    root: Entity,
) -> Vec<(Layer, Entity, Vec<Entity>)> {
    let (mut layers, render_layers) =
        (Vec::<(Layer, Entity, _)>::new(), world.get::<RenderLayers>(root).cloned());
    for layer in level.layers() {
        let group =
            layer.group().and_then(|group| layers.iter().rposition(|(it, ..)| *it == group));
        let mut entity = world.spawn((
            Spawned,
            Name::new(layer.name()),
            Transform::from_xyz(0.0, 0.0, (layers.len() - group.unwrap_or(0)) as f32),
            visibility(!layer.is_hidden()),
            ChildOf(group.map_or(root, |index| layers[index].1)),
        ));
        let ranks: HashMap<usize, usize> = layer.scenery().zip(0..).collect();
        // A sprite can be sorted among the game's own, but knows no parallax and no blend mode.
        let has_mesh = ranks.is_empty() || layer.parallax() != [1.0; 2] || layer.has_blend_mode();
        if layer.is_group() || !has_mesh {
            entity.insert(Meshless);
        }
        let parent = entity.id();
        let spawn = |(index, object): (usize, Object)| {
            let rank = ranks.get(&index);
            let z = rank.map_or(0.5, |&rank| 0.5 * rank as f32 / ranks.len() as f32);
            let entity = spawn_object(world, &object, z, parent);
            if rank.is_none() || !has_mesh {
                add_sprite(world, entity, &object, layer);
            }
            render_layers.iter().for_each(|it| insert_if_there(world, entity, it.clone()));
            entity
        };
        let objects =
            layer.objects().filter(|_| !layer.is_group()).enumerate().map(spawn).collect();
        layers.push((layer, parent, objects));
    }
    layers
}

fn spawn_object(world: &mut World, object: &Object, z: f32, parent: Entity) -> Entity {
    let position = object.layer.map_or(Vec2::ZERO, |it| it.level().to_bevy(object.position));
    let transform = Transform::from_translation(position.extend(z))
        .with_rotation(Quat::from_rotation_z(-object.rotation));
    let entity = world.spawn((transform, visibility(object.is_visible), ChildOf(parent))).id();
    if !object.name.is_empty() {
        insert_if_there(world, entity, Name::new(object.name));
    }
    entity
}

fn add_sprite(world: &mut World, entity: Entity, object: &Object, layer: Layer) {
    let (Some(picture), placed) = (object.sprite, object.sprite_transform()) else { return };
    let (scale, level) = (Vec2::from(placed.scale_factors()), layer.level());
    let size = Vec2::from(picture.location().rect.size()) * scale.abs();
    let middle = Rot2::radians(object.rotation)
        * (level.to_bevy(placed.position()) - level.to_bevy(object.position));
    let sprite = Sprite {
        // Otherwise an animation's frames keep their own sizes.
        custom_size: (scale.abs() != Vec2::ONE).then_some(size),
        flip_x: scale.x < 0.0,
        flip_y: scale.y < 0.0,
        color: placed.tint(layer.color()).color().to_bevy(),
        ..picture.sprite()
    };
    insert_if_there(
        world,
        entity,
        (sprite, Anchor(-middle / size.max(Vec2::splat(f32::EPSILON))), IgnorePivot),
    );
    if let Some(tile) = object.tile.filter(|tile| tile.is_animated()) {
        insert_if_there(world, entity, AnimatedTile(tile));
    }
}

fn insert_if_there(world: &mut World, entity: Entity, bundle: impl Bundle) {
    if let Ok(mut entity) = world.get_entity_mut(entity) {
        entity.insert(bundle);
    }
}

fn visibility(is_visible: bool) -> Visibility {
    if is_visible { Visibility::Inherited } else { Visibility::Hidden }
}

/// Objects take the render layers of their level when they are spawned, and here when those or their layer's change.
pub(crate) fn pass_on_render_layers(
    mut commands: Commands,
    owners: Query<
        (Entity, &RenderLayers, Option<Ref<AtlasLevel>>),
        (Changed<RenderLayers>, Or<(With<AtlasLevel>, With<LevelLayer>)>),
    >,
    (children, objects): (Query<&Children>, Query<(), With<LevelObject>>),
) {
    for (owner, layers, _) in
        owners.iter().filter(|(.., level)| level.as_ref().is_none_or(|it| !it.is_added()))
    {
        for object in children.iter_descendants(owner).filter(|&it| objects.contains(it)) {
            commands.entity(object).try_insert(layers.clone());
        }
    }
}

pub(crate) fn animate_objects(
    time: Res<Time<Virtual>>,
    mut objects: Query<(&AnimatedTile, &mut Sprite), Without<Animated>>,
) {
    for (AnimatedTile(tile), sprite) in &mut objects {
        let Some(frame) = tile.frame_at(time.elapsed_secs_f64()).sprite() else { continue };
        sprite.map_unchanged(|it| &mut it.texture_atlas).set_if_neq(Some(sheets::of_sprite(frame)));
    }
}
