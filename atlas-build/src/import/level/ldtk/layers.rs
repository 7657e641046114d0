//! The layers of a level: its background, tiles, IntGrid values and entities.

use std::collections::HashMap;

use atlas_format::Orientation;
use atlas_format::level::{Brush, Cells, Key, Lattice, Layer, Object, Rows, Shape, TileId};

use super::fields::Holder;
use super::planes::Planes;
use super::{Converter, Placed, SAVE_AGAIN, check, schema};
use crate::import::level::draft::{DraftLayer, byte};
use crate::import::level::types::{Fields, Owner};
use crate::run::diagnostic::Diagnostic;
use crate::run::limits;

/// From the lowest up. The file has the topmost first.
fn layers(level: &schema::Level) -> impl Iterator<Item = &schema::Layer> {
    level.layer_instances.iter().flatten().rev()
}

pub(super) fn entities(level: &schema::Level) -> impl Iterator<Item = &schema::Entity> {
    layers(level).flat_map(|layer| &layer.entity_instances)
}

impl Converter<'_, '_> {
    pub(super) fn layers(&mut self, placed @ Placed { level, .. }: &Placed<'_>) -> Vec<DraftLayer> {
        let mut keys = placed.keys.iter().copied();
        let mut all = Vec::from_iter(self.background(level));
        for source in layers(level) {
            let cells = self.cells(source).map_err(|error| {
                error.note(format!(
                    "it is in the layer `{}` of the level `{}`",
                    source.identifier, placed.entry.name
                ))
            });
            let Some(cells) = check(self.reader, placed.file, &level.identifier, cells) else {
                continue;
            };
            let entities = source.entity_instances.iter().zip(&mut keys);
            let objects =
                entities.map(|(entity, key)| self.entity(entity, key, source, placed)).collect();
            let layer = Layer { objects, ..self.layer(source, [level.px_wid, level.px_hei]) };
            all.push(DraftLayer { layer, cells, path: source.identifier.clone() });
        }
        all
    }

    fn layer(&mut self, source: &schema::Layer, size @ [width, height]: [f32; 2]) -> Layer {
        let definition = self.definitions.layers.iter().find(|it| it.uid == source.layer_def_uid);
        let lag = definition.map_or([0.0; 2], |it| [it.parallax_factor_x, it.parallax_factor_y]);
        let scales = definition.is_some_and(|it| it.parallax_scaling != Some(false));
        let is_visible = source.visible != Some(false);
        let (scale, offset) = (
            if scales { (1.0 - lag[0]).max(0.01) } else { 1.0 },
            [source.offset_x, source.offset_y],
        );
        // A layer that scrolls at another pace lies over other parts of the level, and keeps its own sides.
        let [left, top] = if lag == [0.0; 2] { offset.map(|along| 0.0 - along) } else { [0.0; 2] };
        Layer {
            name: source.identifier.clone(),
            properties: self.draft.types.record(Owner::Layer, Fields::new()),
            is_hidden: !is_visible,
            is_visible,
            tint: [u8::MAX, u8::MAX, u8::MAX, byte(source.opacity.unwrap_or(1.0))],
            offset,
            scale: [scale; 2],
            parallax: lag.map(|lag| 1.0 - lag),
            parallax_origin: if scales { [0.0; 2] } else { size.map(|side| side / 2.0) },
            clip: Some([left, top, left + width, top + height]),
            lattice: Lattice::square([source.grid as f32; 2]),
            ..Layer::EMPTY
        }
    }

    fn cells(&mut self, layer: &schema::Layer) -> Result<Cells, Diagnostic> {
        let count =
            layer.int_grid_csv.len() + layer.grid_tiles.len() + layer.auto_layer_tiles.len();
        self.draft.spend_cells(count as u64)?;
        let (grid, columns) = (layer.grid as i32, layer.columns.max(1) as usize);
        if !(1..=limits::SIDE).contains(&layer.grid)
            || layer.int_grid_csv.len() / columns > Lattice::REACH as usize
            || columns > Lattice::REACH as usize
        {
            return Err(Diagnostic::new(format!(
                "a layer cannot have {columns} columns of {} pixels",
                layer.grid
            ))
            .with_help(SAVE_AGAIN));
        }
        let values = layer.int_grid_csv.iter().enumerate().filter(|(_, value)| **value != 0);
        let values = values
            .map(|(index, &value)| [(index % columns) as i32, (index / columns) as i32, value]);
        let mut cells = Cells { values: Rows::new(values.collect()), ..Cells::default() };
        let Some(tileset) = layer.tileset.filter(|_| count > layer.int_grid_csv.len()) else {
            return Ok(cells);
        };
        let loaded = self.tilesets.get(&tileset).ok_or_else(|| {
            Diagnostic::new(format!("the project has no tileset with the uid {tileset}"))
                .with_help(SAVE_AGAIN)
        })?;
        let Some(side) = loaded.as_ref().map(|it| it.side) else { return Ok(cells) };
        let definition = self.definitions.layers.iter().find(|it| it.uid == layer.layer_def_uid);
        let pivot = definition.map_or([0.0; 2], |it| [it.tile_pivot_x, it.tile_pivot_y]);

        let (mut planes, mut brushes) = (Planes::new(side), HashMap::new());
        for schema::Tile { px, src: [x, y], f: flips, a: alpha } in
            layer.auto_layer_tiles.iter().chain(&layer.grid_tiles)
        {
            let place = |error: Diagnostic| error.note(format!("it lies at {}, {}", px[0], px[1]));
            let Some(tile) =
                self.tile(tileset, [*x, *y, side as f32, side as f32]).map_err(place)?
            else {
                continue;
            };
            let corner = px.map(|along| along.clamp(-1e9, 1e9) as i32);
            // A tile of another size than its cell is aligned by the pivot, and flipped with the cell.
            let inset = [0, 1].map(|axis| {
                let share = if flips >> axis & 1 == 1 { 1.0 - pivot[axis] } else { pivot[axis] };
                (share.clamp(0.0, 1.0) * (grid - side as i32) as f32).floor() as i32
            });
            // One that is off the grid belongs to the cell that holds the most of its corner.
            let slot = corner.map(|along| {
                (along + grid / 2).div_euclid(grid).clamp(-Lattice::REACH, Lattice::REACH)
            });
            let [left, top] = [0, 1].map(|axis| {
                (i64::from(corner[axis]) - i64::from(slot[axis]) * i64::from(grid)) as i32
                    + inset[axis]
            });
            let orientation =
                Orientation { flip_x: flips & 1 != 0, flip_y: flips & 2 != 0, transpose: false };
            let brush = Brush {
                tile: TileId { orientation, ..tile },
                shift: [left, top + side as i32 - grid],
                alpha: byte(alpha.unwrap_or(1.0)),
            };
            planes.add(
                [corner[0] + inset[0], corner[1] + inset[1]],
                slot,
                *brushes.entry(brush).or_insert_with(|| cells.add_brush(brush)),
            );
        }
        Ok(Cells { planes: planes.finish(), ..cells })
    }

    fn entity(
        &mut self,
        entity: &schema::Entity,
        key: Key,
        layer: &schema::Layer,
        level: &Placed<'_>,
    ) -> Object {
        let schema::Entity { identifier: class, px: [x, y], pivot, .. } = entity;
        let definition = self.definitions.entities.iter().find(|it| it.uid == entity.def_uid);
        let default = definition.map_or([0.0; 2], |it| [it.width, it.height]);
        let size = [entity.width.unwrap_or(default[0]), entity.height.unwrap_or(default[1])];
        let around_pivot = |[width, height]: [f32; 2]| {
            [0.0 - pivot[0] * width, 0.0 - pivot[1] * height, width, height]
        };
        let name = || format!("the `{class}` at {x}, {y} in the level `{}`", level.entry.name);

        let tile = self
            .tile_rect(&entity.tile)
            .map_err(|error| error.note(format!("it is that of {}", name())));
        let picture =
            check(self.reader, level.file, &entity.iid, tile).flatten().map(|(tile, own)| {
                let factors = [size[0] / own[0], size[1] / own[1]];
                let factors = match definition.and_then(|it| it.tile_render_mode.as_deref()) {
                    Some("FitInside") => [factors[0].min(factors[1]); 2],
                    Some("Cover") => [factors[0].max(factors[1]); 2],
                    Some("FullSizeCropped" | "FullSizeUncropped" | "Crop") => [1.0; 2],
                    _ => factors,
                };
                (tile, around_pivot([own[0] * factors[0], own[1] * factors[1]]))
            });
        let holder = Holder {
            file: level.file,
            name: &name,
            grid: layer.grid as f32,
            offset: [layer.offset_x, layer.offset_y],
        };
        Object {
            key,
            name: class.clone(),
            entity: self.record(Owner::Object(class.clone()), &entity.field_instances, &holder),
            position: entity.px,
            shape: Shape::Rect(around_pivot(size)),
            picture,
            opacity: definition.and_then(|it| it.tile_opacity).unwrap_or(1.0),
            ..Object::EMPTY
        }
    }

    /// The whole image, with a clip for its crop.
    fn background(&mut self, level: &schema::Level) -> Option<DraftLayer> {
        let (path, place) = (level.bg_rel_path.as_deref()?, level.background.as_ref()?);
        let mut image = check(self.reader, self.file, path, self.image(path))?;
        let schema::Background { crop_rect: [x, y, width, height], scale, top_left_px: corner } =
            *place;
        let (repeats, size) =
            (level.bg_pos.as_deref() == Some("Repeat"), [level.px_wid, level.px_hei]);
        let mut offset = [corner[0] - x * scale[0], corner[1] - y * scale[1]];
        let mut clip = [x, y, x + width, y + height];
        if repeats {
            // The crop repeats. What its copies have beyond the level is shared out by the pivot.
            let limit = limits::SIDE as f32;
            image.rect =
                [x, y, width.max(1.0), height.max(1.0)].map(|length| length.min(limit) as u32);
            let pivot = [level.bg_pivot_x, level.bg_pivot_y].map(|it| it.unwrap_or(0.5));
            offset = [0, 1].map(|axis| {
                let side = image.rect[axis + 2] as f32;
                (size[axis] - (size[axis] / side).ceil() * side) * pivot[axis]
            });
            clip = [-offset[0], -offset[1], size[0] - offset[0], size[1] - offset[1]];
        }
        let layer = Layer {
            name: "Background image".to_owned(),
            properties: self.draft.types.record(Owner::Layer, Fields::new()),
            offset,
            scale,
            clip: Some(clip),
            image: Some((self.draft.add_picture(image), [repeats; 2])),
            ..Layer::EMPTY
        };
        Some(DraftLayer { path: layer.name.clone(), layer, cells: Cells::default() })
    }
}
