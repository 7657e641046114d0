//! The values of properties, and the references to tiles among them.

use serde::{Deserialize, Serialize};

use super::Key;
use crate::region::Orientation;

/// A tile, and which way it lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TileId {
    /// Its tileset.
    pub tileset: Key,
    /// Its number in that, as in the editor.
    pub id: u32,
    /// Its flips.
    pub orientation: Orientation,
    /// How many sixths of a turn follow those, clockwise.
    pub sixths: u8,
}

/// It says what it is, so a game can read a level that has changed since it was compiled.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// Not set.
    #[default]
    Null,
    /// True or false.
    Bool(bool),
    /// A whole number.
    Integer(i32),
    /// A finite number.
    Float(f32),
    /// Any text.
    Text(String),
    /// With straight alpha.
    Color([u8; 4]),
    /// In the level.
    Point([f32; 2]),
    /// The key of a path, which may be that of an image or a level, and the path.
    File(Key, String),
    /// A level, and an object in it.
    Object([Key; 2]),
    /// A picture.
    Tile(TileId),
    /// Of an enum.
    Variant(Key),
    /// Any number of values.
    List(Vec<Value>),
    /// A class, and fields in ascending order.
    Record(Key, Vec<(Key, Value)>),
}

impl Value {
    /// A field of a record.
    pub fn field(&self, key: Key) -> &Self {
        let Self::Record(_, fields) = self else { return &Self::Null };
        fields.binary_search_by_key(&key, |field| field.0).map_or(&Self::Null, |at| &fields[at].1)
    }
}
