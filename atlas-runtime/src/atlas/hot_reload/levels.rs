//! Puts the levels of a new build in force. They are found by key, so no index has to be kept.

use std::sync::{Arc, OnceLock};

use atlas_format::level as format;

use crate::atlas::tables::Tables;
use crate::atlas::world::{Stored, Tileset, World};
use crate::texture::picture::Picture;

/// `parts` and `pictures` are those of the new build, and `sprites` has the compiled index of each
/// of its sprites. What the build lacks stays as it was.
pub(super) fn merge(
    merged: &mut Tables,
    compiled: &World,
    parts: &[Vec<u8>],
    pictures: &[Picture],
    sprites: &[Option<u32>],
) {
    let Some((new, parts)) = parts.split_first() else { return };
    let new: format::World = format::read(new).expect("the build has just written it");
    let mut world = merged.world.get().map_or(compiled, |world| world).clone();
    world.order = new.levels.iter().map(|entry| entry.key).collect();
    for (entry, part) in new.levels.into_iter().zip(parts) {
        let old = world.levels.get(&entry.key);
        if old.is_none_or(|old| *old.entry != entry || !format::same(&old.part, part)) {
            let revision = old.map_or(0, |old| old.revision + 1);
            world
                .levels
                .insert(entry.key, Arc::new(Stored::new(entry, part.clone().into(), revision)));
        }
    }
    for (key, data) in new.tilesets {
        let kept = world.tilesets.get(&key).map(|old| old.data).filter(|old| **old == data);
        let tileset = Tileset::new(kept.unwrap_or_else(|| Box::leak(Box::new(data))), pictures);
        // A tile's `Sprite` is the region that it was compiled with.
        for old in compiled.tilesets.get(&key).iter().flat_map(|old| &old.data.tiles) {
            if let Some(index) = tileset.data.index_of(old.id) {
                merged.pictures[old.region as usize] = tileset.pictures[index].clone();
            }
        }
        world.tilesets.insert(key, Arc::new(tileset));
    }
    world.set_aliases(new.aliases);
    for (key, region) in new.sprites {
        world.sprites.extend(sprites.get(region as usize).copied().flatten().map(|it| (key, it)));
    }
    merged.world = OnceLock::from(Arc::new(world));
}

/// Replaces what some levels hold, and tells whether any differs.
pub(super) fn update(
    merged: &mut Tables,
    compiled: &World,
    parts: Vec<(format::Key, Vec<u8>)>,
) -> bool {
    let (mut world, mut differs) =
        (merged.world.get().map_or(compiled, |world| world).clone(), false);
    for (key, part) in parts {
        if let Some(old) = world.levels.get_mut(&key).filter(|old| !format::same(&old.part, &part))
        {
            (*old, differs) =
                (Arc::new(Stored::new(old.entry.clone(), part.into(), old.revision + 1)), true);
        }
    }
    merged.world = OnceLock::from(Arc::new(world));
    differs
}
