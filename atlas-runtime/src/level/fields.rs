//! From the values in the blob to the types that the macro has generated.

use std::fmt::{self, Debug};
use std::marker::PhantomData;

use atlas_format::level::Value;

use crate::atlas::Atlas;
use crate::atlas::sprite::Sprite;
use crate::geometry::color::Color;

/// The types of an atlas's levels. Its generated `Entity` has this trait.
pub trait Schema: Field {
    /// The properties of a level.
    type Level: Field;
    /// Those of a layer.
    type Layer: Field;
    /// Those of a tile.
    type Tile: Field;
}

/// A type that a property can have.
pub trait Field: Copy + Debug + PartialEq + Send + Sync + 'static {
    /// Only a hot reload brings a value of another type, which reads as zero, empty or the first.
    #[doc(hidden)]
    fn read(value: &'static Value, atlas: Atlas) -> Self;
}

/// The value of a property whose type differs from one object to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Integer(i32),
    /// A number.
    Float(f32),
    /// A text or a path.
    Text(&'static str),
    /// A colour.
    Color(Color),
    /// Anything else.
    Other,
}

/// A property that is a list.
#[derive(Clone, Copy)]
pub struct List<T> {
    values: &'static [Value],
    atlas: Atlas,
    item: PhantomData<T>,
}

impl<T: Field> List<T> {
    /// The number of items.
    pub fn len(self) -> usize {
        self.values.len()
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.values.is_empty()
    }

    /// The item at `index`.
    pub fn get(self, index: usize) -> Option<T> {
        self.values.get(index).map(|value| T::read(value, self.atlas))
    }

    /// Whether any item equals `item`.
    pub fn contains(self, item: T) -> bool {
        self.iter().any(|other| other == item)
    }

    /// The items in order.
    pub fn iter(self) -> Items<T> {
        Items(self)
    }
}

/// What is left of a [`List`].
#[derive(Clone)]
pub struct Items<T>(List<T>);

impl<T: Field> Iterator for Items<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        Some(T::read(self.0.values.split_off_first()?, self.0.atlas))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl<T: Field> ExactSizeIterator for Items<T> {}

impl<T: Field> IntoIterator for List<T> {
    type Item = T;
    type IntoIter = Items<T>;

    fn into_iter(self) -> Items<T> {
        self.iter()
    }
}

impl<T: Field> Debug for List<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}

impl<T: Field> PartialEq for List<T> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<T: Field> Field for List<T> {
    fn read(value: &'static Value, atlas: Atlas) -> Self {
        let values = if let Value::List(values) = value { &values[..] } else { &[] };
        Self { values, atlas, item: PhantomData }
    }
}

impl<T: Field> Field for Option<T> {
    fn read(value: &'static Value, atlas: Atlas) -> Self {
        (!matches!(value, Value::Null)).then(|| T::read(value, atlas))
    }
}

impl Schema for () {
    type Level = ();
    type Layer = ();
    type Tile = ();
}

impl Field for () {
    fn read(_: &'static Value, _: Atlas) {}
}

impl Field for Sprite {
    fn read(value: &'static Value, atlas: Atlas) -> Self {
        let key = if let Value::File(key, _) = value { *key } else { 0 };
        Self::__new(atlas, atlas.tables().world().sprites.get(&key).copied().unwrap_or(0))
    }
}

macro_rules! plain_fields {
    ($($kind:ty { $($pattern:pat => $value:expr),* })*) => {$(
        impl Field for $kind {
            fn read(value: &'static Value, _: Atlas) -> Self {
                match *value { $($pattern => $value),* }
            }
        }
    )*};
}

plain_fields! {
    bool { Value::Bool(it) => it, _ => false }
    i32 { Value::Integer(it) => it, Value::Float(it) => it as i32, _ => 0 }
    f32 { Value::Float(it) => it, Value::Integer(it) => it as f32, _ => 0.0 }
    &'static str { Value::Text(ref it) | Value::File(_, ref it) => it, _ => "" }
    Color { Value::Color(it) => it.into(), _ => Color::TRANSPARENT }
    [f32; 2] { Value::Point(it) => it, _ => [0.0; 2] }
    Property {
        Value::Bool(it) => Self::Bool(it),
        Value::Integer(it) => Self::Integer(it),
        Value::Float(it) => Self::Float(it),
        Value::Text(ref it) | Value::File(_, ref it) => Self::Text(it),
        Value::Color(it) => Self::Color(it.into()),
        _ => Self::Other
    }
}
