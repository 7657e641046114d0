//! What one map or project yields, whichever editor made it.

use std::collections::{BTreeMap, BTreeSet};

use atlas_format::level::symbols::{Kind, Name};
use atlas_format::level::{
    self as format, Cells, Entry, Key, Layer, Level, Tile, TileId, Tileset, Value,
};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use twox_hash::XxHash64;

use super::naming::{IntGrid, key, name_key, repeated, unique};
use super::reader::{self, Question, Reader};
use super::types::{Typed, Types};
use crate::model::names;
use crate::run::cache;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Draft {
    pub(super) levels: Vec<DraftLevel>,
    /// Each is a [`Sheet`]. Many maps share one, and only one copy is read.
    pub(super) sheets: BTreeMap<Key, ByteBuf>,
    pub(super) types: Types,
    pub(super) int_grids: Vec<IntGrid>,
    /// The paths of those that properties name.
    pub(super) images: BTreeSet<String>,
    pub(super) warnings: BTreeSet<String>,
    pub(super) answers: Vec<(Question, cache::Key)>,
    /// This and the next are as in `LevelSource`.
    pub(super) reads: Vec<String>,
    pub(super) frame: u64,
    /// How many cells its layers have had so far.
    #[serde(skip)]
    pub(super) cells: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct DraftLevel {
    pub(super) entry: Entry,
    /// Its name if another level has the same.
    pub(super) longer_name: String,
    pub(super) file: String,
    pub(super) layers: Vec<Name>,
    /// As in `LevelSymbol`.
    pub(super) objects: String,
    pub(super) part: ByteBuf,
}

/// A tileset whose pictures are yet to be cut out.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Sheet {
    /// Empty if it gets no constant.
    pub(super) name: String,
    /// The file that declares it, unless that is the map.
    pub(super) file: String,
    pub(super) tileset: Tileset,
    /// One for each tile.
    pub(super) cutouts: Vec<Cutout>,
}

/// A rectangle of an image.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Cutout {
    pub(super) file: String,
    pub(super) color_key: Option<[u8; 3]>,
    /// `[x, y, width, height]`.
    pub(super) rect: [u32; 4],
}

/// A layer, with its cells and its name behind those of its groups.
pub(super) struct DraftLayer {
    pub(super) layer: Layer,
    pub(super) cells: Cells,
    pub(super) path: String,
}

impl Sheet {
    pub(super) fn push(&mut self, id: u32, cutout: Cutout) {
        let size = [cutout.rect[2] as f32, cutout.rect[3] as f32];
        self.tileset.tiles.push(Tile { id, size, ..Tile::default() });
        self.cutouts.push(cutout);
    }
}

impl Draft {
    /// `home` is the file that the sheet lies in. Its key lasts through edits, for a hot reload.
    pub(super) fn add_sheet(&mut self, sheet: &Sheet, home: &str) -> Key {
        let bytes = format::write(sheet);
        let mut key = key(&format!("{home}#{}", sheet.name));
        while self.sheets.get(&key).is_some_and(|namesake| **namesake != bytes) {
            key = key.wrapping_add(1);
        }
        self.sheets.insert(key, bytes.into());
        key
    }

    /// A picture that belongs to no tileset.
    pub(super) fn add_picture(&mut self, cutout: Cutout) -> TileId {
        let mut sheet = Sheet::default();
        sheet.push(0, cutout);
        let home = XxHash64::oneshot(0, &format::write(&sheet)).to_string();
        TileId { tileset: self.add_sheet(&sheet, &home), ..TileId::default() }
    }

    /// Counts cells before they are decoded. Small files can describe any number of them.
    pub(super) fn spend_cells(&mut self, count: u64) -> Result<(), Diagnostic> {
        self.cells = self.cells.saturating_add(count);
        if self.cells > limits::CELLS {
            return Err(Diagnostic::new(format!(
                "the layers of this file have more than {} cells",
                limits::CELLS
            ))
            .with_help("split it into several maps or projects"));
        }
        Ok(())
    }

    /// A property that names a file, as seen from the file at `from`. Only an image or a map must exist.
    pub(super) fn file_value(
        &mut self,
        reader: &Reader<'_>,
        from: &str,
        path: &str,
    ) -> Result<Typed, Diagnostic> {
        if path.is_empty() {
            return Ok(Typed::null(Kind::Unknown));
        }
        let lower = path.to_ascii_lowercase();
        let is_needed =
            reader::is_image(path) || lower.ends_with(".tmx") || lower.ends_with(".tmj");
        let (kind, path) = match reader.find(from, path) {
            Ok(file) if reader::is_image(path) => (Kind::Sprite, file.path.clone()),
            Ok(file) if reader.is_level(file) && file.extension != "ldtk" => {
                (Kind::Level, file.path.clone())
            }
            Ok(file) => (Kind::Text, file.path.clone()),
            Err(error) if is_needed && !reader.is_loose(from, path) => return Err(error),
            Err(_) => (Kind::Text, reader::resolve(from, path).unwrap_or_else(|| path.to_owned())),
        };
        if kind == Kind::Sprite {
            self.images.insert(path.clone());
        }
        Ok(Typed { kind, value: Value::File(key(&path), path) })
    }

    pub(super) fn add_level(
        &mut self,
        entry: Entry,
        [file, longer_name]: [String; 2],
        properties: Value,
        drafts: Vec<DraftLayer>,
    ) {
        let repeated = repeated(drafts.iter().map(|it| &*it.layer.name));
        let texts = drafts
            .iter()
            .map(|it| if repeated.contains(&*it.layer.name) { &*it.path } else { &*it.layer.name });
        let constants = unique(&Vec::from_iter(texts), names::constant, &[]);
        let (mut level, mut cells, mut layers) =
            (Level { properties, ..Level::default() }, Vec::new(), Vec::new());
        for (draft, identifier) in drafts.into_iter().zip(constants) {
            let layer = Layer { key: key(&identifier), ..draft.layer };
            for (index, object) in (0..).zip(&layer.objects) {
                level.objects.insert(object.key, [level.layers.len() as u32, index]);
            }
            layers.push(Name { text: draft.path, identifier, key: layer.key });
            level.layers.push(layer);
            cells.push(draft.cells);
        }
        let all = level.layers.iter().flat_map(|layer| &layer.objects);
        let named: Vec<_> = all.filter(|object| object.key == name_key(&object.name)).collect();
        let constants =
            unique(&Vec::from_iter(named.iter().map(|it| &*it.name)), names::constant, &[]);
        let objects =
            named.iter().zip(constants).map(|(it, name)| format!("{name} {}\n", it.key)).collect();
        let part = format::write(&(&level, cells)).into();
        self.levels.push(DraftLevel { entry, longer_name, file, layers, objects, part });
    }
}

/// `#rgb`, `#rrggbb` or `#aarrggbb`, with or without the `#`.
pub(super) fn color(text: &str) -> Option<[u8; 4]> {
    let digits = text.trim().trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        3 => Some([green * 17, (blue >> 4) * 17, (blue & 15) * 17, u8::MAX]),
        6 => Some([red, green, blue, u8::MAX]),
        8 => Some([red, green, blue, alpha]),
        _ => None,
    }
}

/// From 0 to 1, as a byte.
pub(super) fn byte(share: f32) -> u8 {
    (share * 255.0).round() as u8
}
