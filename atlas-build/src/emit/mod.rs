//! The last stage: tables, symbols and the pages' encoding, in the types of `atlas-format`.

pub(crate) mod atlas;
mod properties;
pub(crate) mod symbols;
mod tables;

use atlas_format::{Encoding, Page, Symbols};

use crate::layout::pack::Effort;
use crate::layout::{LaidOut, short};
use crate::paint::Painted;
use crate::refine::Refined;
use atlas::Atlas;

pub(crate) fn emit(
    Painted { laid_out, pages }: Painted,
    symbols: Symbols,
    effort: Effort,
) -> Atlas {
    let LaidOut { refined, layout, regions, .. } = laid_out;
    let Refined { assets, palette, skipped, .. } = refined;
    let mut page_table = Vec::new();
    for (page, bitmap) in layout.pages.iter().zip(&pages) {
        let encoding = match effort {
            Effort::Quick => Encoding::Raw,
            Effort::Best if palette.is_some() && Encoding::can_index(bitmap) => Encoding::Indexed,
            Effort::Best => Encoding::Compact,
        };
        page_table.push(Page { size: short(page.size), white: short(page.white), encoding });
    }
    let tables = tables::tables(&assets, regions, page_table);
    Atlas { tables, symbols, pages, files: assets.files, skipped }
}
