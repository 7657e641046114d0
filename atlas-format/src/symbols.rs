//! What the build script tells the macro, beside the blob.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::blob::{read_versioned, write_versioned};
use crate::error::Error;
use crate::level::symbols::WorldSymbols;

/// The name of an atlas that was not given one.
pub const DEFAULT_NAME: &str = "atlas";

/// The variable that a build script sets for each atlas, to a hash of its tables and symbols.
/// It proves that the files are not left over from an earlier script, and its changes make
/// rust-analyzer expand the macro again.
pub fn variable(atlas: &str) -> String {
    format!("ATLAS2D_{}", atlas.to_ascii_uppercase())
}

/// The file name, in `OUT_DIR`, of what hot reload needs to repeat an atlas's build.
pub fn recipe_file(atlas: &str) -> String {
    format!("{atlas}.recipe")
}

/// The file name of an atlas's blob in `OUT_DIR`.
pub fn blob_file(atlas: &str) -> String {
    format!("{atlas}.atlas2d")
}

/// The name of the folder, in `OUT_DIR`, that holds an atlas's pages.
pub fn parts_folder(atlas: &str) -> String {
    format!("{atlas}.parts")
}

/// Where an atlas's symbols lie.
pub fn symbols_path(out_dir: &Path, atlas: &str) -> PathBuf {
    out_dir.join(format!("{atlas}.symbols"))
}

/// The constants of an atlas. Each list runs parallel to its namesake in the tables.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Symbols {
    /// The sprites and nine-patches.
    pub sprites: Vec<Symbol>,
    /// The fonts.
    pub fonts: Vec<FontSymbol>,
    /// The animations.
    pub animations: Vec<Symbol>,
    /// The grids.
    pub grids: Vec<Symbol>,
    /// The slices.
    pub slices: Vec<Symbol>,
    /// The custom properties.
    pub properties: Vec<Property>,
    /// The levels, and the types of what they hold.
    pub world: WorldSymbols,
    /// What stays out of the atlas.
    pub files: Vec<FileSymbol>,
    /// The name of each page's file, in the [`parts_folder`].
    pub pages: Vec<String>,
}

/// The constant of a file that stays out of the atlas.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileSymbol {
    /// A valid and unique identifier.
    pub constant: String,
    /// Below the asset directory, as the disk spells it.
    pub path: String,
    /// Where its bytes lie: from the package's root, or from that of the file system.
    pub source: String,
}

/// One constant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Symbol {
    /// A valid identifier, unique among its kind.
    pub constant: String,
    /// The file that it comes from, below the asset directory.
    pub file: String,
    /// Whether it merely groups other assets, so that nobody is warned about not using it.
    pub implied: bool,
}

/// A font's constant and those of its glyphs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FontSymbol {
    /// The font's own constant.
    pub symbol: Symbol,
    /// The module that holds the glyphs.
    pub module: String,
    /// The constants of the first glyphs, or of all.
    pub glyphs: Vec<String>,
}

/// One custom property, for all sprites that have it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Property {
    /// As the user wrote it.
    pub key: String,
    /// A valid and unique identifier.
    pub field: String,
    /// The type of all values.
    pub kind: Kind,
    /// Each sprite's index and value, in ascending order.
    pub values: Vec<(u32, Value)>,
}

/// The type of a property.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    /// `bool`.
    Bool,
    /// `i32`.
    Integer,
    /// `f32`. Its values may be written as integers.
    Float,
    /// `&str`.
    Text,
    /// A slice.
    List(Box<Kind>),
}

/// The value of a property.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Integer(i32),
    /// A finite number.
    Float(f32),
    /// Any text.
    Text(String),
    /// Values of one type.
    List(Vec<Value>),
}

impl Symbols {
    /// The stored form.
    pub fn write(&self) -> Vec<u8> {
        write_versioned(self)
    }

    /// Reads the stored form.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        Ok(read_versioned(bytes)?.0)
    }
}
