//! The last stage: tables, symbols and the pages' encoding, in the types of `atlas-format`.

pub(crate) mod atlas;
mod compositions;
mod levels;
mod properties;
pub(crate) mod symbols;
mod tables;

use atlas_format::{Bitmap, Encoding, Page, Symbols};

use crate::layout::pack::Effort;
use crate::layout::{LaidOut, short, standalone};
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
    let Refined { assets, palette, packing, skipped, .. } = refined;
    let mut jpegs = Vec::new();
    for (_, sprite) in standalone::sprites(&assets) {
        let page = standalone::page(sprite, packing);
        if let Some(file) = sprite.jpeg.as_ref().filter(|_| page.size() == sprite.picture.size) {
            jpegs.push((pages.len(), file.clone()));
        }
        pages.push(page);
    }
    let bytes: usize = pages.iter().map(|page| page.rgba().len()).sum();
    let entry = |bitmap: &Bitmap| Page {
        size: short(bitmap.size()),
        encoding: match effort {
            Effort::Quick if bytes <= MOST_RAW_BYTES => Encoding::Raw,
            Effort::Quick => Encoding::Qoi,
            Effort::Best if palette.is_some() && Encoding::can_index(bitmap) => Encoding::Indexed,
            Effort::Best => Encoding::Compact,
        },
    };
    let mut tables = tables::tables(&assets, regions, pieces, pages.iter().map(entry).collect());
    let levels = levels::parts(assets.levels, &assets.sprites, tables.regions.len(), effort);
    tables.level_parts = levels.len() as u32;
    Atlas { tables, symbols, pages, files: assets.files, levels, jpegs, skipped }
}
