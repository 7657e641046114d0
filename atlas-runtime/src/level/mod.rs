//! The handles of levels, and of what they hold. The data is in `atlas/world.rs`.
//!
//! Each handle has the atlas's generated `Entity` as its parameter, which leads to the types of all
//! properties. `fields` reads those from the blob.

pub(crate) mod cells;
pub(crate) mod fields;
pub(crate) mod handle;
pub(crate) mod layer;
pub(crate) mod object;
pub(crate) mod tile;

use std::fmt;

use atlas_format::level::{self as format, Entry, Key};

use crate::atlas::Atlas;
use crate::geometry::color::Color;
use crate::geometry::rect::Rect;
use fields::{Field, Schema};
use handle::{Handle, handle};
use layer::Layer;
use object::Object;

/// A map of Tiled or a level of LDtk, such as `atlas::level::CAVE`. Its type is `atlas::Level`.
///
/// ```
/// # use atlas_tests::manual::*;
/// # let mut batch = Batch::new();
/// batch.level(atlas::level::CAVE, [0.0, 0.0]);
/// for object in atlas::level::CAVE.objects() {
///     if let atlas::Entity::Chest { gold, .. } = object.entity {
///         println!("{gold} at {:?}", object.position);
///     }
/// }
/// ```
pub struct Level<S = ()>(pub(crate) Handle<S, Key>);

handle!(Level, Key);

impl<S: Schema> Level<S> {
    /// The asset name, such as `cave`.
    pub fn name(self) -> &'static str {
        &self.entry().name
    }

    /// The width and height, in pixels.
    pub fn size(self) -> [f32; 2] {
        self.bounds().size()
    }

    /// The rectangle around its cells. Only that of an infinite or oblique map may start elsewhere than at 0.
    pub fn bounds(self) -> Rect {
        self.entry().bounds.into()
    }

    /// The colour of its background, which drawing it leaves to you. Transparent if it has none.
    pub fn color(self) -> Color {
        self.entry().color.map_or(Color::TRANSPARENT, Color::from)
    }

    /// Where it lies in its world: an LDtk world, or a `.world` file of Tiled's.
    pub fn position(self) -> [f32; 2] {
        self.entry().position
    }

    /// Which storey of its world it is on.
    pub fn depth(self) -> i32 {
        self.entry().depth
    }

    /// The levels of its world that touch it, and those of the next storeys that overlap it.
    pub fn neighbors(self) -> impl Iterator<Item = Self> {
        let area = |entry: &Entry| Rect::from(entry.bounds).translate(entry.position);
        let own = self.entry();
        let is_neighbor = move |other: &Entry| match own.depth.abs_diff(other.depth) {
            _ if own.world.is_none() || other.world != own.world || other.key == own.key => false,
            0 => area(own).expand(0.5).intersects(area(other)),
            steps => steps == 1 && area(own).intersects(area(other)),
        };
        self.0.atlas.levels().map(Level::typed).filter(move |other| is_neighbor(other.entry()))
    }

    /// Its custom properties.
    pub fn properties(self) -> S::Level {
        Field::read(&self.data().properties, self.0.atlas)
    }

    /// All its layers, from the lowest up. A group comes right before those in it.
    pub fn layers(self) -> impl ExactSizeIterator<Item = Layer<S>> + DoubleEndedIterator {
        self.data().layers.iter().map(move |it| Layer::__new(self.0.atlas, [self.0.key, it.key]))
    }

    /// The objects of all its layers, hidden ones too.
    pub fn objects(self) -> impl Iterator<Item = Object<S>> {
        self.data().layers.iter().flat_map(move |layer| {
            layer
                .objects
                .iter()
                .map(move |it| Object::on_layer(self.0.atlas, self.0.key, layer, it))
        })
    }

    /// How often hot reload has changed it. Spawn its objects again when this differs from before.
    pub fn revision(self) -> u64 {
        self.0.atlas.tables().world().level(self.0.key).revision
    }

    fn entry(self) -> &'static Entry {
        self.0.atlas.tables().world().level(self.0.key).entry
    }

    fn data(self) -> &'static format::Level {
        self.0.atlas.tables().world().level(self.0.key).contents().level
    }
}

impl<S: Schema> fmt::Debug for Level<S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Level({:?})", self.name())
    }
}

impl<S: Schema> fmt::Display for Level<S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl<S: Schema> Field for Level<S> {
    fn read(value: &'static format::Value, atlas: Atlas) -> Self {
        Self::__new(atlas, if let format::Value::File(key, _) = value { *key } else { 0 })
    }
}

impl Atlas {
    /// All its levels. Their entities and properties are `()` until they are [typed](Level::typed);
    /// `atlas::level::ALL` has the same with their types.
    pub fn levels(self) -> impl ExactSizeIterator<Item = Level> {
        let keys = self.tables().world().order.clone();
        keys.into_iter().map(move |key| Level::__new(self, key))
    }
}
