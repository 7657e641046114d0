//! The handles of tiles and tilesets.

use std::fmt;

use atlas_format::Orientation;
use atlas_format::level::{self as format, Key, Stance, TileId, Value};

use super::fields::{Field, Schema};
use super::handle::{Handle, handle};
use crate::atlas::Atlas;
use crate::atlas::sprite::Sprite;
use crate::geometry::transform::Transform;

/// Tiles by their numbers, such as `atlas::tileset::CAVE`.
pub struct Tileset<S = ()>(Handle<S, Key>);

/// A tile of a tileset, with its flips. Its type is `atlas::Tile`.
pub struct Tile<S = ()>(pub(crate) Handle<S, TileId>);

handle!(Tileset, Key, original);
handle!(Tile, TileId, |atlas, tile: TileId| TileId {
    tileset: original(atlas, tile.tileset),
    ..tile
});

/// The tileset that has the constant, if several maps embedded this one when the game was compiled.
fn original(atlas: Atlas, tileset: Key) -> Key {
    atlas.compiled_tables().world().aliases.get(&tileset).copied().unwrap_or(tileset)
}

impl<S: Schema> Tileset<S> {
    /// The tile with the number that the editor shows.
    pub fn tile(self, id: u32) -> Option<Tile<S>> {
        let tile =
            Tile::__new(self.0.atlas, TileId { tileset: self.0.key, id, ..TileId::default() });
        tile.find().map(|_| tile)
    }

    /// All of them.
    pub fn tiles(self) -> impl Iterator<Item = Tile<S>> {
        let data = self.0.atlas.tables().world().tilesets.get(&self.0.key).map(|it| it.data);
        data.into_iter().flat_map(|data| &data.tiles).filter_map(move |tile| self.tile(tile.id))
    }
}

impl<S: Schema> Tile<S> {
    /// Its number in its tileset, as the editor shows it.
    pub fn id(self) -> u32 {
        self.0.key.id
    }

    /// The set that it belongs to.
    pub fn tileset(self) -> Tileset<S> {
        Tileset::__new(self.0.atlas, self.0.key.tileset)
    }

    /// How it is flipped.
    pub fn orientation(self) -> Orientation {
        self.0.key.orientation
    }

    /// The same tile, flipped in this way alone.
    #[must_use]
    pub fn oriented(self, orientation: Orientation) -> Self {
        Self::__new(self.0.atlas, TileId { orientation, sixths: 0, ..self.0.key })
    }

    /// Its custom properties.
    pub fn properties(self) -> S::Tile {
        let found = self.find().map(|(tileset, index)| &tileset.tiles[index].properties);
        Field::read(found.unwrap_or(&Value::Null), self.0.atlas)
    }

    /// Its picture, without the flips. Only a tile that a hot reload has added has none.
    pub fn sprite(self) -> Option<Sprite> {
        let (world, TileId { tileset, id, .. }) =
            (self.0.atlas.compiled_tables().world(), self.0.key);
        let tileset = world.tilesets.get(&tileset)?.data;
        Some(Sprite::__new(self.0.atlas, tileset.tiles[tileset.index_of(id)?].region))
    }

    /// Whether it has frames.
    pub fn is_animated(self) -> bool {
        self.find().is_some_and(|(tileset, index)| !tileset.tiles[index].frames.is_empty())
    }

    /// The tile that its animation shows after so many seconds, with the same flips.
    #[must_use]
    pub fn frame_at(self, seconds: impl Into<f64>) -> Self {
        let Some((tileset, index)) = self.find() else { return self };
        let id = tileset.tiles[tileset.frame(index, milliseconds(seconds.into()))].id;
        Self::__new(self.0.atlas, TileId { id, ..self.0.key })
    }

    /// Its tileset, and its index there.
    pub(super) fn find(self) -> Option<(&'static format::Tileset, usize)> {
        let tileset = self.0.atlas.tables().world().tilesets.get(&self.0.key.tileset)?.data;
        Some((tileset, tileset.index_of(self.0.key.id)?))
    }
}

/// Rounded as an animation's time is, so that 0.1 in `f32` is not before the frame that starts then.
pub(crate) fn milliseconds(seconds: f64) -> u64 {
    crate::atlas::timeline::microseconds(seconds) / 1000
}

/// Places the middle of a picture.
pub(crate) fn transform_of(Stance { center, scale, rotation }: Stance) -> Transform {
    Transform::at(center).stretch(scale).rotate(rotation).anchor([0.5; 2])
}

impl<S: Schema> Field for Tile<S> {
    fn read(value: &'static Value, atlas: Atlas) -> Self {
        Self::__new(atlas, if let Value::Tile(tile) = value { *tile } else { TileId::default() })
    }
}

impl<S> fmt::Debug for Tile<S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Tile({}, {:?})", self.0.key.id, self.0.key.orientation)
    }
}

impl<S> fmt::Debug for Tileset<S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Tileset({:x})", self.0.key)
    }
}
