//! The `[sprite]` settings that tiles take from their images.

use std::collections::HashMap;

use crate::model::assets::Assets;
use crate::model::ids::SpriteId;
use crate::model::picture::Picture;
use crate::settings::{Settings, last, matching};

pub(super) fn refine(assets: &mut Assets, settings: &Settings) {
    let sprites = assets.sprites.iter().enumerate().filter(|(_, sprite)| sprite.standalone);
    let standalone: HashMap<&str, _> = sprites.map(|it| (&*it.1.label.file, it)).collect();
    for tiles in assets.levels.tiles.chunk_by_mut(|a, b| a.label.file == b.label.file) {
        let rules = matching(&settings.sprites, &tiles[0].label);
        let sampling = settings.sampling(last(&rules, |rule| rule.filter.cloned()));
        let smooth = settings.is_smooth(last(&rules, |rule| rule.smooth.cloned()));
        let alone = standalone.get(&*tiles[0].label.file);
        for tile in tiles {
            (tile.sampling, tile.smooth) = (sampling, smooth);
            if let Some(&(index, _)) = alone.filter(|(_, sprite)| sprite.picture == tile.picture) {
                (tile.same_as, tile.picture) = (Some(SpriteId::new(index)), Picture::default());
            }
        }
    }
}
