//! The components of a level, its layers and its objects.

use atlas_runtime::{Layer, LayerCopy, Level, Object, Schema, Tile};
use bevy::prelude::*;
use bevy::reflect::GetTypeRegistration;

/// A level, with its bottom left at its entity's origin. Inserting it spawns the layers as children, and
/// removing or replacing it despawns them.
#[derive(Component, Clone, Copy, Debug, Deref, Reflect)]
#[component(immutable)]
#[require(Transform, Visibility)]
#[reflect(opaque, Clone, Component, Debug)]
pub struct AtlasLevel {
    #[deref]
    pub(super) level: Level,
    /// Gives the entities of a layer's objects their typed `Entity`.
    pub(super) classify: fn(&mut World, Layer, &[Entity]),
}

/// A layer or a group. Its z is its number in its level, from the lowest up. It has all methods of a [`LayerCopy`].
#[derive(Component, Clone, Debug, Deref, DerefMut, Reflect)]
#[require(Transform, Visibility)]
#[reflect(opaque, Clone, Component, Debug)]
pub struct LevelLayer(pub LayerCopy);

/// An object, as the editor has it. Its entity is a child of its layer's, and up to half a unit in front of that.
#[derive(Component, Clone, Copy, Debug, Deref, Reflect)]
#[require(Transform, Visibility)]
#[reflect(opaque, Clone, Component, Debug)]
pub struct LevelObject(pub Object);

impl LevelLayer {
    /// Shows a tile in a cell, in place of any there.
    pub fn set_tile<S>(&mut self, cell: [i32; 2], tile: impl Into<Option<Tile<S>>>) {
        self.0.set_tile(cell, tile.into().map(Tile::typed));
    }

    /// Empties a cell.
    pub fn remove_tile(&mut self, cell: [i32; 2]) {
        self.0.set_tile(cell, None);
    }
}

/// The methods of a level's constant.
pub trait LevelExt: Copy {
    /// The typed value of its objects.
    type Entity;

    /// The component that spawns it. Its atlas must come from this crate's [`include_atlas`](crate::include_atlas).
    fn level(self) -> AtlasLevel
    where
        Self::Entity: Component + GetTypeRegistration;

    /// From a point as the editor and the constants have it, with y down, to one of the level's entity.
    fn to_bevy(self, point: impl Into<[f32; 2]>) -> Vec2;

    /// The other way.
    fn to_editor(self, point: Vec2) -> [f32; 2] {
        self.to_bevy(point).into()
    }

    /// Where its entity lies so that it meets the other levels of its world.
    fn world_transform(self) -> Transform;
}

impl<S: Schema> LevelExt for Level<S> {
    type Entity = S;

    fn level(self) -> AtlasLevel
    where
        S: Component + GetTypeRegistration,
    {
        let classify = |world: &mut World, layer: Layer, entities: &[Entity]| {
            world.resource::<AppTypeRegistry>().write().register::<S>();
            for (object, &entity) in layer.typed::<S>().objects().zip(entities) {
                // An observer of one may have despawned the next.
                _ = world.get_entity_mut(entity).map(|mut it| _ = it.insert(object.entity));
            }
        };
        AtlasLevel { level: self.typed(), classify }
    }

    fn to_bevy(self, point: impl Into<[f32; 2]>) -> Vec2 {
        let ([x, y], bounds) = (point.into(), self.bounds());
        vec2(x, bounds.y + bounds.height - y)
    }

    fn world_transform(self) -> Transform {
        let [x, y] = self.position();
        Transform::from_xyz(x, -y - self.to_bevy([0.0; 2]).y, 0.0)
    }
}
