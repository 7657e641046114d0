//! What lies on a layer of objects, and the collision shapes of tiles.

use std::fmt;

use atlas_format::level::{self as format, Key, Shape, Value};

use super::Level;
use super::fields::{Field, Schema};
use super::handle::{Handle, handle};
use super::layer::Layer;
use super::tile::{Tile, transform_of};
use crate::atlas::Atlas;
use crate::atlas::sprite::Sprite;
use crate::geometry::rect::Rect;
use crate::geometry::sides::Sides;
use crate::geometry::transform::Transform;

/// An object of Tiled, an entity of LDtk, or a collision shape of a tile. Its type is `atlas::Object`.
///
/// ```
/// # use atlas_tests::manual::*;
/// # let mut batch = Batch::new();
/// for object in atlas::level::CAVE.objects() {
///     if let Some(sprite) = object.sprite {
///         batch.sprite(sprite, object.sprite_transform()); // as in the editor
///     }
/// }
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Object<S = ()> {
    /// Its class, with its fields.
    pub entity: S,
    /// As in the editor. It may be empty.
    pub name: &'static str,
    /// Of its pivot, in the level.
    pub position: [f32; 2],
    /// In radians, clockwise about the pivot.
    pub rotation: f32,
    /// Measured from the pivot. [`Self::transform`] takes it to the level.
    pub shape: ObjectShape,
    /// Its picture, if it has one.
    pub sprite: Option<Sprite>,
    /// The tile that the picture is, with its flips.
    pub tile: Option<Tile<S>>,
    /// Whether the editor shows it.
    pub is_visible: bool,
    /// What a reference to it equals. A collision shape has none.
    pub id: Option<ObjectId<S>>,
    /// Its layer. A collision shape has none.
    pub layer: Option<Layer<S>>,
    /// A flipped or scaled tile flips and scales its shapes.
    scale: [f32; 2],
    shear: [f32; 2],
    data: &'static format::Object,
}

/// The outline of an [`Object`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ObjectShape {
    /// Only the pivot.
    Point,
    /// A rectangle.
    Rect(Rect),
    /// The ellipse that fills a rectangle.
    Ellipse(Rect),
    /// A rectangle whose short sides are half circles.
    Capsule(Rect),
    /// A closed line.
    Polygon(&'static [[f32; 2]]),
    /// An open one.
    Polyline(&'static [[f32; 2]]),
    /// A box, and the text in it.
    Text(Rect, &'static str),
}

/// Names an [`Object`]: a constant such as `atlas::level::cave::object::EXIT`, or a field that refers
/// to one. Its type is `atlas::ObjectId`.
pub struct ObjectId<S = ()>(Handle<S, [Key; 2]>);

handle!(ObjectId, [Key; 2]);

/// What stands in for an object that a hot reload has deleted.
static GONE: format::Object = format::Object::EMPTY;

impl<S: Schema> ObjectId<S> {
    /// The object itself.
    pub fn get(self) -> Object<S> {
        let Handle { atlas, key: [level, key], .. } = self.0;
        let data = self.level().data();
        let Some(&[layer, index]) = data.objects.get(&key) else {
            return Object::new(atlas, &GONE, Transform::default());
        };
        let layer = &data.layers[layer as usize];
        Object::on_layer(atlas, level, layer, &layer.objects[index as usize])
    }

    /// The level that it lies in.
    pub fn level(self) -> Level<S> {
        Level::__new(self.0.atlas, self.0.key[0])
    }
}

impl<S: Schema> Object<S> {
    pub(super) fn on_layer(
        atlas: Atlas,
        level: Key,
        layer: &format::Layer,
        data: &'static format::Object,
    ) -> Self {
        Self {
            id: Some(ObjectId::__new(atlas, [level, data.key])),
            layer: Some(Layer::__new(atlas, [level, layer.key])),
            ..Self::new(atlas, data, Transform::at(layer.offset))
        }
    }

    pub(super) fn new(atlas: Atlas, data: &'static format::Object, parent: Transform) -> Self {
        let tile = data.picture.map(|(tile, _)| Tile::__new(atlas, tile));
        let Transform { position, rotation, scale, shear, .. } =
            Transform::at(data.position).rotate(data.rotation).within(parent);
        Self {
            entity: S::read(&data.entity, atlas),
            name: &data.name,
            position,
            rotation,
            shape: match &data.shape {
                Shape::Point => ObjectShape::Point,
                &Shape::Rect(rect) => ObjectShape::Rect(rect.into()),
                &Shape::Ellipse(rect) => ObjectShape::Ellipse(rect.into()),
                &Shape::Capsule(rect) => ObjectShape::Capsule(rect.into()),
                Shape::Polygon(points) => ObjectShape::Polygon(points),
                Shape::Polyline(points) => ObjectShape::Polyline(points),
                Shape::Text(rect, text) => ObjectShape::Text((*rect).into(), text),
            },
            sprite: tile.and_then(Tile::sprite),
            tile,
            is_visible: data.is_visible,
            id: None,
            layer: None,
            scale,
            shear,
            data,
        }
    }

    /// Takes the points of its [shape](Self::shape) to the level.
    pub fn transform(&self) -> Transform {
        Transform::at(self.position).stretch(self.scale).shear(self.shear).rotate(self.rotation)
    }

    /// Draws its [sprite](Self::sprite) as the editor does: with its size, flips and opacity.
    pub fn sprite_transform(&self) -> Transform {
        let placed = self.tile.and_then(Tile::find).zip(self.data.picture);
        let own = placed.map_or(Transform::default(), |((tileset, index), (tile, area))| {
            transform_of(tileset.stance(index, tile, area))
        });
        own.opacity(self.data.opacity).within(self.transform())
    }

    /// The points of its polygon or line, or else the corners of its box, in the level.
    pub fn points(&self) -> impl Iterator<Item = [f32; 2]> + use<S> {
        use ObjectShape::{Capsule, Ellipse, Point, Polygon, Polyline, Rect, Text};
        let (points, corners) = match self.shape {
            Point => (&[[0.0; 2]][..], None),
            Polygon(points) | Polyline(points) => (points, None),
            Rect(it) | Ellipse(it) | Capsule(it) | Text(it, _) => (&[][..], Some(it.corners())),
        };
        let transform = self.transform();
        let local = points.iter().copied().chain(corners.into_iter().flatten());
        local.map(move |point| transform.to_world(point))
    }

    /// The upright rectangle around those.
    pub fn bounds(&self) -> Rect {
        Sides::around(self.points()).into()
    }

    /// The collision shapes of its tile, in the level.
    pub fn shapes(&self) -> impl Iterator<Item = Self> + use<S> {
        let (tile, parent) = (self.tile, self.transform());
        let placed = tile.zip(self.data.picture);
        placed.into_iter().flat_map(move |(tile, (_, area))| tile.shapes_in(Some(area), parent))
    }
}

impl<S: Schema> Layer<S> {
    /// Where the objects that it draws itself are among [its objects](Self::objects), from the lowest up.
    /// Those are the visible ones that have a picture and no class.
    pub fn scenery(self) -> impl Iterator<Item = usize> {
        self.data().scenery.iter().flat_map(|run| &run.objects).map(|&(index, _)| index as usize)
    }

    /// Its objects, or those of the layers in it.
    pub fn objects(self) -> impl Iterator<Item = Object<S>> {
        let (Handle { atlas, key: [level, key], .. }, all) = (self.0, &self.level().data().layers);
        let from_own = all.iter().skip_while(move |layer| layer.key != key);
        from_own.take(1 + self.data().descendants as usize).flat_map(move |layer| {
            layer.objects.iter().map(move |object| Object::on_layer(atlas, level, layer, object))
        })
    }
}

impl<S: Schema> Tile<S> {
    /// Its collision shapes, flipped as it is, from the top-left corner of its picture.
    /// [`Layer::shapes_in`] has them in the level.
    pub fn shapes(self) -> impl Iterator<Item = Object<S>> {
        self.shapes_in(None, Transform::default())
    }

    /// The same, where the tile fills `area` of `parent`.
    pub(super) fn shapes_in(
        self,
        area: Option<[f32; 4]>,
        parent: Transform,
    ) -> impl Iterator<Item = Object<S>> {
        self.find().into_iter().flat_map(move |(tileset, index)| {
            let (format::Tile { size, shapes, .. }, tile) = (&tileset.tiles[index], self.0.key);
            let mut stance =
                tileset.stance(index, tile, area.unwrap_or([0.0, 0.0, size[0], size[1]]));
            if area.is_none() {
                stance.center = tile.orientation.axes(*size).map(|side| side / 2.0);
            }
            let corner = transform_of(stance).at_corner(*size, [0.0; 2]).within(parent);
            shapes.iter().map(move |shape| Object::new(self.0.atlas, shape, corner))
        })
    }
}

impl<S: Schema> Field for ObjectId<S> {
    fn read(value: &'static Value, atlas: Atlas) -> Self {
        Self::__new(atlas, if let Value::Object(key) = value { *key } else { [0; 2] })
    }
}

impl<S: Schema> fmt::Debug for Object<S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { entity, name, position, shape, .. } = self;
        write!(formatter, "Object({name:?}, {entity:?}, {shape:?} at {position:?})")
    }
}

/// It does not follow the reference, which may lead in a circle.
impl<S> fmt::Debug for ObjectId<S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "ObjectId({:x})", self.0.key[1])
    }
}
