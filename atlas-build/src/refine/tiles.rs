//! The `[sprite]` settings that tiles take from their images.

use std::collections::HashMap;

use crate::model::assets::{Assets, Sprite};
use crate::model::ids::SpriteId;
use crate::model::picture::Picture;
use crate::settings::{Packing, Settings, last, matching};

pub(super) fn refine(assets: &mut Assets, settings: &Settings) {
    // A level needs no settings, so an image of it that is too long to be packed has a page of its own.
    let (of_levels, packing) = (assets.levels.files(), settings.packing);
    for sprite in assets.sprites.iter_mut().filter(|it| of_levels.contains(&*it.label.file)) {
        if packing.max_size == Packing::default().max_size
            && sprite.picture.ink.size().iter().any(|length| length + 2 > packing.side())
        {
            (sprite.standalone, sprite.cut) = (true, Some(false));
        }
    }
    let sprites =
        assets.sprites.iter().enumerate().filter(|(_, it)| it.standalone && it.density == 1.0);
    let standalone: HashMap<&str, _> = sprites.map(|it| (&*it.1.label.file, it)).collect();
    for tiles in assets.levels.tiles.chunk_by_mut(|a, b| a.label.file == b.label.file) {
        let rules = matching(&settings.sprites, &tiles[0].label);
        let sampling = settings.sampling(last(&rules, |rule| rule.filter.cloned()));
        let smooth = settings.is_smooth(last(&rules, |rule| rule.smooth.cloned()));
        let alone = standalone.get(&*tiles[0].label.file);
        for tile in tiles {
            (tile.sampling, tile.smooth) = (sampling, smooth);
            let is_same = |sprite: &Sprite| match sprite.painting {
                Some(_) => tile.is_as_in_file && sprite.picture.size == tile.picture.size,
                None => sprite.picture == tile.picture,
            };
            if let Some(&(index, _)) = alone.filter(|(_, sprite)| is_same(sprite)) {
                (tile.same_as, tile.picture) = (Some(SpriteId::new(index)), Picture::default());
            }
        }
    }
}
