//! Finds the changes that a reload cannot bring, because constants hold them.

use std::collections::HashSet;

use atlas_format::Tables;

const MOST_LISTED: usize = 5;

/// A line for each way in which `new` has outgrown the constants of `compiled`.
pub(super) fn needing_a_rebuild(compiled: &Tables, new: &Tables) -> Vec<String> {
    let mut changes = Vec::new();
    for grid in &new.grids {
        let old = compiled.grids.iter().find(|old| old.name == grid.name);
        if old.is_some_and(|old| (old.columns, old.cells.len()) != (grid.columns, grid.cells.len()))
        {
            changes.push(format!("the grid `{}` has another shape", grid.name));
        }
    }
    let known: HashSet<_> = names(compiled).collect();
    let added = names(new).filter(|name| !known.contains(name));
    changes.extend(added.map(|(kind, name)| format!("the {kind} `{name}` is new")));
    if changes.len() > MOST_LISTED {
        let rest = changes.split_off(MOST_LISTED - 1).len();
        changes.push(format!("there are {rest} more such changes"));
    }
    changes
}

fn names(tables: &Tables) -> impl Iterator<Item = (&'static str, &String)> {
    let grids = tables.grids.iter().map(|grid| ("grid", &grid.name));
    let fonts = tables.fonts.iter().map(|font| ("font", &font.name));
    let animations = tables.animations.iter().map(|animation| ("animation", &animation.name));
    let slices = tables.slices.iter().map(|slice| ("slice", &slice.name));
    let sprites = tables.sprites.iter().map(|sprite| ("sprite", &sprite.name));
    grids.chain(fonts).chain(animations).chain(slices).chain(sprites)
}
