//! A small picture of each level, at its first instant and without parallax.

use atlas_format::level::{self, Cells, Entry, Layer, Level, Stance, TileId, World};
use atlas_format::{Bitmap, over};

use crate::emit::atlas::Atlas;

/// Of a picture, in pixels.
const LONGEST_SIDE: f32 = 768.0;

struct Canvas<'a> {
    atlas: &'a Atlas,
    world: &'a World,
    /// The picture of each region, once it has been needed.
    pictures: &'a mut [Option<Bitmap>],
    bitmap: Bitmap,
    /// The point of the level at the top-left corner, and the pixels for each of the level's.
    corner: [f32; 2],
    zoom: f32,
}

/// Each level, with its picture.
pub(super) fn pictures(atlas: &Atlas) -> Vec<(Entry, Level, Bitmap)> {
    let Some((world, parts)) = atlas.levels.split_first() else { return Vec::new() };
    let world: World = level::read(world).expect("the build has written it");
    let mut pictures = vec![None; atlas.tables.regions.len()];
    let draw = |(entry, part): (&Entry, &Vec<u8>)| {
        let (level, cells): (Level, Vec<Cells>) =
            level::read(part).expect("the build has written it");
        let [x, y, width, height] = entry.bounds;
        let zoom = (LONGEST_SIDE / width.max(height)).min(1.0);
        let size = [width, height].map(|side| ((side * zoom).ceil() as u32).max(1));
        let bitmap = Bitmap::from_fn(size, |_| entry.color.unwrap_or_default());
        let mut canvas =
            Canvas { atlas, world: &world, pictures: &mut pictures, bitmap, corner: [x, y], zoom };
        for (layer, cells) in level.layers.iter().zip(&cells).filter(|(layer, _)| layer.is_visible)
        {
            canvas.layer(layer, cells);
        }
        (entry.clone(), level, canvas.bitmap)
    };
    world.levels.iter().zip(parts).map(draw).collect()
}

impl Canvas<'_> {
    fn layer(&mut self, layer: &Layer, cells: &Cells) {
        if let Some((tile, repeats)) = layer.image {
            let [width, height] = self.world.tileset(tile.tileset).tiles[0].size;
            self.tile(layer, tile, Some([0.0, 0.0, width, height]), ([0.0; 2], 0.0), repeats, 1.0);
        }
        for (row, entries) in cells.planes.iter().flat_map(|plane| &plane.0) {
            for &[column, brush] in entries {
                let (brush, foot) =
                    (cells.brushes[brush as usize], layer.lattice.foot([column, *row]));
                let foot = [0, 1].map(|axis| foot[axis] + brush.shift[axis] as f32);
                self.tile(
                    layer,
                    brush.tile,
                    None,
                    (foot, 0.0),
                    [false; 2],
                    f32::from(brush.alpha) / 255.0,
                );
            }
        }
        for object in layer.objects.iter().filter(|object| object.is_visible) {
            if let Some((tile, area)) = object.picture {
                self.tile(
                    layer,
                    tile,
                    Some(area),
                    (object.position, object.rotation),
                    [false; 2],
                    object.opacity,
                );
            }
        }
    }

    /// Paints a tile that fills `area`, or its cell, from a turned pivot.
    fn tile(
        &mut self,
        layer: &Layer,
        tile: TileId,
        area: Option<[f32; 4]>,
        (pivot, turn): ([f32; 2], f32),
        repeats: [bool; 2],
        opacity: f32,
    ) {
        let tileset = self.world.tileset(tile.tileset);
        let Some(index) = tileset.index_of(tile.id) else { return };
        let area = area.unwrap_or(tileset.box_in_cell(index, layer.lattice.size));
        let (Stance { center, scale, rotation }, size) =
            (tileset.stance(index, tile, area), tileset.tiles[index].size);
        let center = [0, 1].map(|axis| pivot[axis] + turned(center, turn)[axis]);
        let radius = (size[0] * scale[0]).hypot(size[1] * scale[1]) / 2.0;
        let [columns, rows] = [0, 1].map(|axis| {
            let pixel = |along: f32| {
                (along * layer.scale[axis] + layer.offset[axis] - self.corner[axis]) * self.zoom
            };
            let [start, end] = if repeats[axis] {
                [0.0, f32::MAX]
            } else {
                [-radius, radius].map(|it| pixel(center[axis] + it))
            };
            start.round() as u32..(end.round() as u32).min(self.bitmap.size()[axis])
        });
        let region = &self.atlas.tables.regions[tileset.tiles[index].region as usize];
        let picture = self.pictures[tileset.tiles[index].region as usize]
            .get_or_insert_with(|| region.extract(&self.atlas.pages[usize::from(region.page)]));
        for pixel in rows.flat_map(|y| columns.clone().map(move |x| [x, y])) {
            let point = [0, 1].map(|axis| {
                ((pixel[axis] as f32 + 0.5) / self.zoom + self.corner[axis] - layer.offset[axis])
                    / layer.scale[axis]
            });
            let local = turned([point[0] - center[0], point[1] - center[1]], -turn - rotation);
            let texel = [0, 1].map(|axis| {
                let along = local[axis] / scale[axis] + size[axis] / 2.0;
                if repeats[axis] { along.rem_euclid(size[axis]) } else { along }
            });
            let is_clipped =
                |clip: [f32; 4]| (0..2).any(|it| !(clip[it]..clip[it + 2]).contains(&point[it]));
            if (0..2).all(|axis| (0.0..size[axis]).contains(&texel[axis]))
                && !layer.clip.is_some_and(is_clipped)
            {
                let mut color = picture.pixel(texel.map(|along| along as u32));
                color = [0, 1, 2, 3]
                    .map(|it| (u32::from(color[it]) * u32::from(layer.tint[it]) / 255) as u8);
                color[3] = (f32::from(color[3]) * opacity) as u8;
                let index = pixel[1] as usize * self.bitmap.size()[0] as usize + pixel[0] as usize;
                self.bitmap.pixels_mut()[index] = over(color, self.bitmap.pixels()[index]);
            }
        }
    }
}

fn turned([x, y]: [f32; 2], radians: f32) -> [f32; 2] {
    let (sin, cos) = radians.sin_cos();
    [x * cos - y * sin, x * sin + y * cos]
}
