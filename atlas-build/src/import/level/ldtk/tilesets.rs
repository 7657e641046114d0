//! Tilesets, and the rectangles of them that tiles and entities show.

use std::collections::BTreeMap;

use atlas_format::level::symbols::Kind;
use atlas_format::level::{Key, TileId, Value};

use super::{Converter, SAVE_AGAIN, check, schema};
use crate::import::level::draft::{Cutout, Sheet};
use crate::import::level::types::{Fields, Owner, Typed};
use crate::run::diagnostic::Diagnostic;
use crate::run::limits;

pub(super) struct Loaded {
    key: Key,
    name: String,
    /// All of the image.
    image: Cutout,
    pub(super) side: u32,
    padding: u32,
    /// From a tile to the next.
    pitch: u32,
    /// A partial column or row counts.
    counts: [u32; 2],
}

impl Converter<'_, '_> {
    pub(super) fn load_tilesets(&mut self) {
        for tileset in &self.definitions.tilesets {
            // The editor's own icons have no file.
            let loaded = tileset.rel_path.as_deref().and_then(|path| {
                let loaded = self.tileset(tileset, path);
                check(self.reader, self.file, path, loaded)
            });
            self.tilesets.insert(tileset.uid, loaded);
        }
    }

    /// All of the image at `path`.
    pub(super) fn image(&self, path: &str) -> Result<Cutout, Diagnostic> {
        let file = self.reader.find(&self.file.path, path)?;
        let [width, height] = self.reader.size(file)?;
        Ok(Cutout { file: file.path.clone(), color_key: None, rect: [0, 0, width, height] })
    }

    fn tileset(&mut self, tileset: &schema::Tileset, path: &str) -> Result<Loaded, Diagnostic> {
        let &schema::Tileset { tile_grid_size: side, spacing, padding, .. } = tileset;
        let (image, name) = (self.image(path)?, tileset.identifier.clone());
        if side == 0 || side.max(spacing).max(padding) > limits::SIDE {
            return Err(Diagnostic::new(format!(
                "the tileset `{name}` cannot have tiles of {side} pixels"
            ))
            .with_help(SAVE_AGAIN));
        }
        let pitch = side + spacing;
        let counts @ [columns, rows] =
            [2, 3].map(|it| image.rect[it].saturating_sub(2 * padding).div_ceil(pitch));
        limits::check_count(limits::area(counts) as usize, "tiles in a tileset")?;
        let mut sheet =
            Sheet { name: name.clone(), file: self.file.path.clone(), ..Sheet::default() };
        for id in 0..columns * rows {
            let rect = [padding + id % columns * pitch, padding + id / columns * pitch, side, side];
            sheet.push(id, Cutout { rect, ..image.clone() });
        }
        // The image may have grown since the editor counted its columns.
        let stated = if tileset.columns == 0 { columns.max(1) } else { tileset.columns };
        for (id, fields) in self.tile_fields(tileset) {
            let index = (id / stated) as usize * columns as usize + (id % stated) as usize;
            if let Some(tile) = sheet.tileset.tiles.get_mut(index).filter(|_| id % stated < columns)
            {
                tile.properties = self.draft.types.record(Owner::Tile, fields);
            }
        }
        Ok(Loaded {
            key: self.draft.add_sheet(&sheet, &sheet.file),
            name,
            image,
            side,
            padding,
            pitch,
            counts,
        })
    }

    /// A tile's text is its field `data`, and its tags are a list under the name of their enum.
    fn tile_fields(&mut self, tileset: &schema::Tileset) -> BTreeMap<u32, Fields> {
        let (mut fields, mut tags) =
            (BTreeMap::<u32, Fields>::new(), BTreeMap::<u32, Vec<Typed>>::new());
        for schema::CustomData { tile_id, data } in &tileset.custom_data {
            let text = Typed { kind: Kind::Text, value: Value::Text(data.clone()) };
            fields.entry(*tile_id).or_default().insert("data".to_owned(), text);
        }
        let mut enums = self.definitions.enums.iter().chain(&self.definitions.external_enums);
        let Some(of) = enums.find(|it| Some(it.uid) == tileset.tags_source_enum_uid) else {
            return fields;
        };
        for (id, name) in tileset
            .enum_tags
            .iter()
            .flat_map(|tag| tag.tile_ids.iter().map(|id| (*id, &tag.enum_value_id)))
        {
            tags.entry(id).or_default().push(self.draft.types.variant(&of.identifier, name));
        }
        for (id, tags) in tags {
            fields
                .entry(id)
                .or_default()
                .insert(of.identifier.clone(), Typed::list(Kind::Unknown, tags));
        }
        fields
    }

    /// The tile that shows `[x, y, width, height]` of a tileset. One with no image shows nothing.
    pub(super) fn tile(
        &mut self,
        tileset: i64,
        rect: [f32; 4],
    ) -> Result<Option<TileId>, Diagnostic> {
        let Some(Some(loaded)) = self.tilesets.get(&tileset) else { return Ok(None) };
        let (Loaded { side, padding, pitch, counts, .. }, image) = (loaded, &loaded.image);
        let whole @ [x, y, width, height] = rect.map(|length| length as u32);
        if rect.iter().any(|&it| it < 0.0)
            || x >= image.rect[2]
            || y >= image.rect[3]
            || width.max(height) > limits::SIDE
        {
            return Err(Diagnostic::new(format!(
                "the tileset `{}` has no tile at {}, {}",
                loaded.name, rect[0], rect[1]
            ))
            .note(format!("its image is {}x{}", image.rect[2], image.rect[3]))
            .with_help("erase the tile in LDtk, or restore the image to its size"));
        }
        let index = |along: u32, axis: usize| {
            along
                .checked_sub(*padding)
                .filter(|it| it % pitch == 0)
                .map(|it| it / pitch)
                .filter(|&it| it < counts[axis])
        };
        Ok(match index(x, 0).zip(index(y, 1)) {
            _ if width.min(height) == 0 => None,
            Some((column, row)) if [width, height] == [*side; 2] => Some(TileId {
                tileset: loaded.key,
                id: row * counts[0] + column,
                ..TileId::default()
            }),
            _ => Some(self.draft.add_picture(Cutout { rect: whole, ..image.clone() })),
        })
    }

    /// The tile of an entity or a field, and its size. Before LDtk 1.0, its rectangle was a list.
    pub(super) fn tile_rect(
        &mut self,
        tile: &serde_json::Value,
    ) -> Result<Option<(TileId, [f32; 2])>, Diagnostic> {
        let Some(tileset) = tile["tilesetUid"].as_i64() else { return Ok(None) };
        let side = |(key, index): (&str, usize)| {
            tile[key].as_f64().or(tile["srcRect"][index].as_f64()).unwrap_or(0.0) as f32
        };
        let rect = [("x", 0), ("y", 1), ("w", 2), ("h", 3)].map(side);
        Ok(self.tile(tileset, rect)?.map(|tile| (tile, [rect[2], rect[3]])))
    }
}
