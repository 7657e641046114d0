//! Keeps the files of standalone sprites that are JPEGs, which are far smaller than their pixels.

use super::color::Coloring;
use super::raster;
use crate::discover::files::Files;
use crate::model::assets::Sprite;
use crate::settings::{Settings, last, matching};

pub(super) fn keep(sprites: &mut [Sprite], files: &Files, settings: &Settings) {
    let rules = &settings.sprites;
    if rules.iter().all(|rule| rule.values.standalone.peek().is_none()) {
        return;
    }
    for sprite in sprites {
        let setting = last(&matching(rules, &sprite.label), |rule| rule.standalone.peek());
        // The file of a sheet's frame is the descriptor, so a JPEG is always the whole sprite.
        if let Some((true, _)) = setting
            && let Ok(index) = files.binary_search_by(|file| file.path.cmp(&sprite.label.file))
        {
            let coloring = Coloring::of(&sprite.label, rules);
            sprite.jpeg = raster::verbatim_jpeg(&files[index], coloring).map(<[u8]>::to_vec);
        }
    }
}
