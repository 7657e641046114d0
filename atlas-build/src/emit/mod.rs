//! The last stage: tables, symbols and the pages' encoding, in the types of `atlas-format`.

pub(crate) mod atlas;
mod compositions;
mod files;
mod levels;
mod properties;
pub(crate) mod symbols;
mod tables;

use std::collections::BTreeMap;

use atlas_format::{Bitmap, Encoding, Page, Symbols};

use crate::layout::pack::Effort;
use crate::layout::{LaidOut, short, standalone};
use crate::ledger::Ledger;
use crate::model::painting::Painting;
use crate::paint::Painted;
use crate::refine::Refined;
use atlas::Atlas;

/// rustc takes five times the bytes that it embeds, so a quick build compresses more than these.
const MOST_RAW_BYTES: usize = 128 << 20;

pub(crate) fn emit(
    Painted { laid_out, mut pages }: Painted,
    symbols: Symbols,
    effort: Effort,
) -> Atlas {
    let LaidOut { refined, regions, pieces, .. } = laid_out;
    let Refined { mut assets, palette, packing, skipped, .. } = refined;
    let (mut paintings, packed) = (BTreeMap::new(), pages.len());
    let mut sizes: Vec<[u32; 2]> = pages.iter().map(Bitmap::size).collect();
    for (_, sprite) in standalone::sprites(&assets) {
        paintings.extend(sprite.painting.clone().map(|painting| (pages.len(), painting)));
        pages.push(if sprite.painting.is_some() {
            Bitmap::default()
        } else {
            standalone::page(sprite, packing)
        });
        sizes.push(sprite.picture.size.map(|side| packing.page_side(side)));
    }
    let bytes: usize = pages.iter().map(|page| page.rgba().len()).sum();
    let entry = |(index, (bitmap, size)): (usize, (&Bitmap, _))| {
        let key = paintings.get(&index).map(|painting: &Painting| painting.key);
        let encoding = match effort {
            Effort::Quick if key.is_none() && bytes <= MOST_RAW_BYTES => Encoding::Raw,
            Effort::Quick => Encoding::Qoi,
            Effort::Best if key.is_none() && palette.is_some() && Encoding::can_index(bitmap) => {
                Encoding::Indexed
            }
            Effort::Best => Encoding::Compact,
        };
        Page { size: short(size), encoding, key, is_plain: packing.is_plain && index < packed }
    };
    let entries = pages.iter().zip(sizes).enumerate().map(entry).collect();
    let mut tables = tables::tables(&assets, regions, pieces, entries);
    let (ledger, level_sources) =
        (Ledger::new(&assets), std::mem::take(&mut assets.levels.sources));
    let may_repaint = palette.is_none() && assets.sprites.iter().all(|it| it.cut != Some(true));
    let levels = levels::parts(assets.levels, &assets.sprites, tables.regions.len(), effort);
    tables.level_parts = levels.len() as u32;
    Atlas {
        tables,
        symbols,
        pages,
        files: assets.files,
        levels,
        paintings,
        loose_files: assets.loose_files,
        ledger,
        may_repaint,
        level_sources,
        skipped,
    }
}
