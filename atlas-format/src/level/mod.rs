//! Levels, whichever editor made them. Lengths are pixels, with y down.
//!
//! The [`World`] and each [`Level`] are parts of the blob of their own, so the macro reads none, and
//! a game only those that it uses. They refer to each other by [`Key`], so none changes with another.

mod cells;
mod lattice;
pub mod symbols;
mod tileset;
mod value;

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::codec::inflate;
use crate::error::Error;
pub use cells::{Brush, Cells, Rows};
pub use lattice::{Lattice, Projection};
pub use tileset::{Stance, Tile, Tileset};
pub use value::{TileId, Value};

/// A hash of a name, which the build has made.
pub type Key = u64;

/// What all levels of an atlas share.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct World {
    /// One for each level, in the order of their parts.
    pub levels: Vec<Entry>,
    /// All that any level names.
    pub tilesets: BTreeMap<Key, Tileset>,
    /// For a tileset that a map embeds, the equal one of an earlier map, which stands for both.
    pub aliases: BTreeMap<Key, Key>,
    /// The region of each image that a property names.
    pub sprites: BTreeMap<Key, u32>,
}

/// What is known of a level before it is read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// From its file, and its name in that.
    pub key: Key,
    /// The asset name.
    pub name: String,
    /// `[x, y, width, height]` around its cells.
    pub bounds: [f32; 4],
    /// Of the background.
    pub color: Option<[u8; 4]>,
    /// The world that it lies in, if any.
    pub world: Option<Key>,
    /// Of its origin in that world.
    pub position: [f32; 2],
    /// Which storey of that world it is on.
    pub depth: i32,
}

/// A level. It is stored with one [`Cells`] for each layer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Level {
    /// A record.
    pub properties: Value,
    /// From the lowest up. A group comes right before its members.
    pub layers: Vec<Layer>,
    /// The layer of each object, and its index there.
    pub objects: BTreeMap<Key, [u32; 2]>,
}

/// A layer, with all that it inherits from its groups.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    /// From its constant.
    pub key: Key,
    /// As in the editor.
    pub name: String,
    /// A record.
    pub properties: Value,
    /// How many of the layers that follow lie in it.
    pub descendants: u32,
    /// Whether it is hidden itself.
    pub is_hidden: bool,
    /// Whether neither it nor a group around it is.
    pub is_visible: bool,
    /// With the opacity as its alpha.
    pub tint: [u8; 4],
    /// How it combines with what lies below.
    pub blend: Blend,
    /// Of its origin in the level.
    pub offset: [f32; 2],
    /// About that origin.
    pub scale: [f32; 2],
    /// How fast it moves with the level, where 1 is as fast.
    pub parallax: [f32; 2],
    /// Where the middle of the view is when it is not shifted.
    pub parallax_origin: [f32; 2],
    /// The left, top, right and bottom of what shows, from its origin.
    pub clip: Option<[f32; 4]>,
    /// Where its cells lie.
    pub lattice: Lattice,
    /// A picture at its origin, and whether that repeats across and down.
    pub image: Option<(TileId, [bool; 2])>,
    /// In the order of the file.
    pub objects: Vec<Object>,
    /// Those that are drawn with it, from the lowest up.
    pub scenery: Vec<Scenery>,
}

/// Objects that are drawn one after the other, so that a view can pass over many at once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scenery {
    /// The left, top, right and bottom of all.
    pub sides: [f32; 4],
    /// The index of each, and sides that its picture stays within.
    pub objects: Vec<(u32, [f32; 4])>,
}

/// The blend modes that a batch has too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the runtime's `Blend` explains them")]
pub enum Blend {
    Normal,
    Add,
    Multiply,
    Screen,
}

/// Something that lies on a layer, or a collision shape of a tile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Object {
    /// From its name, if that is unique in its level, and else from its id.
    pub key: Key,
    /// As in the editor.
    pub name: String,
    /// A record, with its class.
    pub entity: Value,
    /// Of its pivot, from the origin of the layer or the top-left corner of the tile.
    pub position: [f32; 2],
    /// In radians, clockwise about the pivot.
    pub rotation: f32,
    /// From the pivot.
    pub shape: Shape,
    /// Its tile, and the `[x, y, width, height]` from the pivot that the tile fills.
    pub picture: Option<(TileId, [f32; 4])>,
    /// From 0 to 1.
    pub opacity: f32,
    /// Whether the editor shows it.
    pub is_visible: bool,
}

/// Rectangles are `[x, y, width, height]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the runtime's `ObjectShape` explains them")]
pub enum Shape {
    Point,
    Rect([f32; 4]),
    Ellipse([f32; 4]),
    Capsule([f32; 4]),
    Polygon(Vec<[f32; 2]>),
    Polyline(Vec<[f32; 2]>),
    Text([f32; 4], String),
}

impl World {
    /// The one with this key, or the one that stands for it.
    pub fn tileset(&self, key: Key) -> &Tileset {
        &self.tilesets[self.aliases.get(&key).unwrap_or(&key)]
    }
}

impl Scenery {
    /// `objects` in runs. The editor sorts them by y, so a run is a thin strip of its layer.
    pub fn runs(objects: &[(u32, [f32; 4])]) -> Vec<Self> {
        let around = |a: [f32; 4], b: [f32; 4]| {
            [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]
        };
        let run = |run: &[(u32, [f32; 4])]| Self {
            sides: run.iter().map(|it| it.1).fold(run[0].1, around),
            objects: run.to_vec(),
        };
        objects.chunks(objects.len().isqrt().max(1)).map(run).collect()
    }
}

impl Object {
    /// A visible point at the origin.
    pub const EMPTY: Self = Self {
        key: 0,
        name: String::new(),
        entity: Value::Null,
        position: [0.0; 2],
        rotation: 0.0,
        shape: Shape::Point,
        picture: None,
        opacity: 1.0,
        is_visible: true,
    };
}

impl Layer {
    /// One that is visible and holds nothing.
    pub const EMPTY: Self = Self {
        key: 0,
        name: String::new(),
        properties: Value::Null,
        descendants: 0,
        is_hidden: false,
        is_visible: true,
        tint: [u8::MAX; 4],
        blend: Blend::Normal,
        offset: [0.0; 2],
        scale: [1.0; 2],
        parallax: [1.0; 2],
        parallax_origin: [0.0; 2],
        clip: None,
        lattice: Lattice::square([1.0; 2]),
        image: None,
        objects: Vec::new(),
        scenery: Vec::new(),
    };
}

/// The first byte of a part.
const PLAIN: u8 = 0;
const DEFLATED: u8 = 1;

/// The stored form of a [`World`], or of a [`Level`] and its cells.
pub fn write(value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, vec![PLAIN]).expect("writing to a vector cannot fail")
}

/// What [`write()`] made, in fewer bytes.
#[cfg(feature = "host")]
pub fn compress(part: &[u8]) -> Vec<u8> {
    [&[DEFLATED][..], &crate::encode::deflate(&part[1..], 6)].concat()
}

/// Reads the stored form.
pub fn read<T: DeserializeOwned>(part: &[u8]) -> Result<T, Error> {
    postcard::from_bytes(&plain(part)?).map_err(|_| Error::Damaged)
}

/// Whether two parts hold the same, compressed or not.
pub fn same(first: &[u8], second: &[u8]) -> bool {
    plain(first) == plain(second)
}

fn plain(part: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    match part.split_first() {
        Some((&PLAIN, bytes)) => Ok(bytes.into()),
        Some((&DEFLATED, bytes)) => Ok(inflate(bytes, usize::MAX)?.into()),
        _ => Err(Error::Damaged),
    }
}
