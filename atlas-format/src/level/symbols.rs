//! The constants and types that the macro makes of levels.

use serde::{Deserialize, Serialize};

use super::Key;

/// All of an atlas. Each identifier is valid, and unique where it stands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WorldSymbols {
    /// In the order of [`World::levels`](super::World::levels).
    pub levels: Vec<LevelSymbol>,
    /// Those that have a name.
    pub tilesets: Vec<Name>,
    /// The variants of `Entity`. The first is for objects with no class.
    pub classes: Vec<Record>,
    /// The first three hold the properties of levels, layers and tiles.
    pub structs: Vec<Record>,
    /// Each enum with its variants, of which it has at least one.
    pub enums: Vec<(Name, Vec<Name>)>,
    /// The module of each IntGrid layer, with the constants of its values.
    pub int_grids: Vec<(String, Vec<(String, i32)>)>,
}

/// A name of the user's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Name {
    /// As it was written.
    pub text: String,
    /// As Rust has it.
    pub identifier: String,
    /// As the blob has it.
    pub key: Key,
}

/// A level's constant, and those of its parts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LevelSymbol {
    /// Its constant.
    pub name: Name,
    /// The module that holds the other constants.
    pub module: String,
    /// Below the asset directory.
    pub file: String,
    /// All its layers.
    pub layers: Vec<Name>,
    /// The constants of its objects, as one text that costs nothing to read: a line for each, with
    /// its identifier, a space and its key.
    pub objects: String,
}

/// A struct, or a variant with fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// Its class.
    pub name: Name,
    /// By their names.
    pub fields: Vec<(Name, Kind)>,
}

/// The type of a field.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "`docs/levels.md` has the table of types")]
pub enum Kind {
    Bool,
    Integer,
    Float,
    Text,
    Color,
    Point,
    Sprite,
    Level,
    Object,
    Tile,
    /// By its name, and in [`WorldSymbols`] by its identifier.
    Enum(String),
    /// Likewise.
    Struct(String),
    List(Box<Kind>),
    Option(Box<Kind>),
    /// That of the items of a list that is always empty.
    Unknown,
    /// That of a field which has several.
    Mixed,
}
