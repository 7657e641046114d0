//! The parts of the blob that hold the levels, now that each tile has its region.

use std::collections::HashMap;

use atlas_format::level;

use crate::layout::pack::Effort;
use crate::model::assets::Sprite;
use crate::model::levels::Levels;

/// The world, and then each level. `regions` is the number of all regions.
pub(super) fn parts(
    levels: Levels,
    sprites: &[Sprite],
    regions: usize,
    effort: Effort,
) -> Vec<Vec<u8>> {
    let Levels { mut world, mut parts, tiles, images, .. } = levels;
    if parts.is_empty() {
        return parts;
    }
    let first = (regions - tiles.len()) as u32;
    let own = world.tilesets.values_mut().flat_map(|tileset| &mut tileset.tiles);
    for region in own.map(|tile| &mut tile.region).chain(world.sprites.values_mut()) {
        *region = tiles[*region as usize].same_as.map_or(first + *region, |sprite| sprite.0);
    }
    // Of a file with several, the first stands for it.
    let by_file =
        sprites.iter().enumerate().rev().map(|(index, it)| (&it.label.file, index as u32));
    let by_file: HashMap<_, _> = by_file.filter(|_| !images.is_empty()).collect();
    world.sprites.extend(images.iter().filter_map(|(key, file)| Some((*key, *by_file.get(file)?))));
    parts.insert(0, level::write(&world));
    if effort == Effort::Best {
        parts = parts.iter().map(|part| level::compress(part)).collect();
    }
    parts
}
