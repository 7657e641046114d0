//! Spawns the layers and objects of a level, and again when it is saved.

use atlas_runtime::{Layer, Object, Tile};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::sprite::Anchor;

use super::components::{AtlasLevel, LevelExt, LevelLayer, LevelObject};
use super::mesh::Meshless;
use crate::animation::Animated;
use crate::sheets::{self, Sheets};
use crate::sprites::{ColorExt, SpriteExt};

/// That of the level which its entity has spawned.
#[derive(Component)]
pub(crate) struct Revision(u64);

/// An object's sprite that moves as its tile does.
#[derive(Component)]
pub(crate) struct AnimatedTile(Tile);

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(|event: On<Insert, AtlasLevel>, mut commands: Commands| {
        commands.run_system_cached_with(respawn, event.entity);
    });
    app.add_observer(|event: On<Remove, AtlasLevel>, mut commands: Commands| {
        commands.run_system_cached_with(respawn, event.entity);
    });
}

pub(crate) fn respawn_saved(
    mut commands: Commands,
    sheets: Res<Sheets>,
    levels: Query<(Entity, &AtlasLevel, &Revision)>,
) {
    if sheets.is_changed() {
        for (entity, ..) in
            levels.iter().filter(|(_, level, spawned)| level.revision() != spawned.0)
        {
            commands.run_system_cached_with(respawn, entity);
        }
    }
}

fn respawn(In(root): In<Entity>, world: &mut World) {
    for child in world.get::<Children>(root).map(|it| it.to_vec()).unwrap_or_default() {
        if world.get::<LevelLayer>(child).is_some() {
            world.despawn(child);
        }
    }
    let Some(&AtlasLevel { level, classify }) = world.get(root) else { return };
    world.entity_mut(root).insert(Revision(level.revision()));
    let (mut layers, mut objects) = (Vec::<(Layer, Entity)>::new(), Vec::new());
    for layer in level.layers() {
        let group = layer.group().and_then(|group| layers.iter().rposition(|(it, _)| *it == group));
        let entity = world.spawn((
            LevelLayer(layer.into()),
            Name::new(layer.name()),
            Transform::from_xyz(0.0, 0.0, (layers.len() - group.unwrap_or(0)) as f32),
            visibility(!layer.is_hidden()),
            ChildOf(group.map_or(root, |index| layers[index].1)),
        ));
        let entity = entity.id();
        layers.push((layer, entity));
        if !layer.is_group() {
            objects.push((layer, spawn_objects(world, layer, entity)));
        } else {
            world.entity_mut(entity).insert(Meshless);
        }
    }
    // Last, so that an observer of the class finds all else in place.
    for (layer, entities) in objects {
        classify(world, layer, &entities);
    }
}

fn spawn_objects(world: &mut World, layer: Layer, parent: Entity) -> Vec<Entity> {
    let ranks: HashMap<usize, usize> = layer.scenery().zip(0..).collect();
    // A sprite can be sorted among the game's own, but knows no parallax and no blend mode.
    let has_mesh = ranks.is_empty() || layer.parallax() != [1.0; 2] || layer.has_blend_mode();
    if !has_mesh {
        world.entity_mut(parent).insert(Meshless);
    }
    let spawn = |(index, object): (usize, Object)| {
        let rank = ranks.get(&index);
        let z = rank.map_or(0.5, |&rank| 0.5 * rank as f32 / ranks.len() as f32);
        let picture = object.sprite.filter(|_| rank.is_none() || !has_mesh);
        let mut entity = world.spawn(ChildOf(parent));
        place(&mut entity, object, picture, layer, z);
        entity.id()
    };
    layer.objects().enumerate().map(spawn).collect()
}

fn place(
    entity: &mut EntityWorldMut<'_>,
    object: Object,
    picture: Option<atlas_runtime::Sprite>,
    layer: Layer,
    z: f32,
) {
    let level = layer.level();
    let position = level.to_bevy(object.position);
    let transform = Transform::from_translation(position.extend(z))
        .with_rotation(Quat::from_rotation_z(-object.rotation));
    entity.insert((LevelObject(object), transform, visibility(object.is_visible)));
    if !object.name.is_empty() {
        entity.insert(Name::new(object.name));
    }
    if let Some(picture) = picture {
        let placed = object.sprite_transform();
        let scale = Vec2::from(placed.scale_factors());
        let size = Vec2::from(picture.location().rect.size()) * scale.abs();
        let middle = Rot2::radians(object.rotation) * (level.to_bevy(placed.position()) - position);
        let color = placed.tint(layer.color()).color().to_bevy();
        let sprite = Sprite {
            custom_size: Some(size),
            flip_x: scale.x < 0.0,
            flip_y: scale.y < 0.0,
            color,
            ..picture.sprite()
        };
        entity.insert((sprite, Anchor(-middle / size.max(Vec2::splat(f32::EPSILON)))));
        if let Some(tile) = object.tile.filter(|tile| tile.is_animated()) {
            entity.insert(AnimatedTile(tile));
        }
    }
}

fn visibility(is_visible: bool) -> Visibility {
    if is_visible { Visibility::Inherited } else { Visibility::Hidden }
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
