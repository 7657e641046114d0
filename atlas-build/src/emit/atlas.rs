//! The result of a build.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use atlas_format::{Bitmap, Blob, Encoding, Symbols, Tables};

use crate::import::Skipped;
use crate::ledger::Ledger;
use crate::model::assets::LooseFile;
use crate::model::levels::LevelSource;
use crate::model::painting::Painting;
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::run::limits;
use crate::run::threads::Threads;

/// A packed atlas.
// The hidden fields have the types of `atlas-format`, which change freely between versions.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Atlas {
    #[doc(hidden)]
    pub tables: Tables,
    #[doc(hidden)]
    pub symbols: Symbols,
    #[doc(hidden)]
    pub pages: Vec<Bitmap>,
    #[doc(hidden)]
    pub files: Vec<Vec<u8>>,
    #[doc(hidden)]
    pub levels: Vec<Vec<u8>>,
    /// By the indices of their pages, which are empty.
    pub(crate) paintings: BTreeMap<usize, Painting>,
    pub(crate) loose_files: Vec<LooseFile>,
    pub(crate) ledger: Ledger,
    /// Whether a sprite's pixels change nothing but its own rectangle, as long as it keeps its shape.
    pub(crate) may_repaint: bool,
    pub(crate) level_sources: Vec<LevelSource>,
    /// The exports that were left out, because their sources lie beside them.
    pub skipped: Vec<Skipped>,
}

/// One texture of an [`Atlas`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PageSummary {
    /// Width and height, in pixels.
    pub size: [u32; 2],
    /// As [`Atlas::fill`] gives it.
    pub fill: f64,
}

/// One sprite of an [`Atlas`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpriteSummary<'a> {
    /// The asset name.
    pub name: &'a str,
    /// Width and height in pixels, without the transparent margin.
    pub trimmed_size: [u32; 2],
}

impl Atlas {
    /// The pages, in order.
    pub fn pages(&self) -> impl ExactSizeIterator<Item = PageSummary> {
        self.tables.pages.iter().enumerate().map(|(index, page)| PageSummary {
            size: page.size.map(u32::from),
            fill: self.fill(index),
        })
    }

    /// The sprites, nine-patches and cells among them.
    pub fn sprites(&self) -> impl ExactSizeIterator<Item = SpriteSummary<'_>> {
        self.tables.sprites.iter().zip(&self.tables.regions).map(|(sprite, region)| SpriteSummary {
            name: &sprite.name,
            trimmed_size: region.trimmed_size().map(u32::from),
        })
    }

    /// The number of animations.
    pub fn animation_count(&self) -> usize {
        self.tables.animations.len()
    }

    /// The number of levels.
    pub fn level_count(&self) -> usize {
        self.symbols.world.levels.len()
    }

    /// The number of fonts.
    pub fn font_count(&self) -> usize {
        self.tables.fonts.len()
    }

    /// The number of baked glyphs, in all fonts.
    pub fn glyph_count(&self) -> usize {
        self.tables.fonts.iter().map(|font| font.advances.len()).sum()
    }

    /// How many quads draw a sprite, on average. Only the setting `cut` makes that more than one.
    pub fn quads_per_sprite(&self) -> f64 {
        let sprites = &self.tables.sprites;
        let further: usize = sprites.iter().map(|sprite| sprite.pieces.len().max(1) - 1).sum();
        1.0 + further as f64 / sprites.len().max(1) as f64
    }

    /// The share of a page that images and pieces cover, without gutters.
    pub fn fill(&self, page: usize) -> f64 {
        let mut rects = BTreeSet::new();
        for (index, region) in self.tables.regions.iter().enumerate() {
            if usize::from(region.page) == page && region.is_cut {
                rects.extend(self.tables.sprites[index].pieces.iter().map(|piece| piece.rect));
            } else if usize::from(region.page) == page {
                rects.insert(region.rect);
            }
        }
        let size = self.tables.pages[page].size.map(u32::from);
        covered(rects, size[1]) as f64 / limits::area(size) as f64
    }

    /// The bytes that a game embeds, unless the feature `jpeg` lets it keep files instead of pixels.
    pub fn blob(&self) -> Vec<u8> {
        let indices: Vec<usize> = (0..self.pages.len()).collect();
        let pages = Threads::new(None).map(&indices, |&index| self.encoded_page(index));
        Blob::write(&self.tables, &self.parts(pages.iter().map(|page| &**page)))
    }

    /// The pixels of a page that is a painting.
    #[doc(hidden)]
    pub fn decode_painting(&self, page: usize) -> Result<Bitmap, Diagnostic> {
        self.paintings[&page].source().pixels()
    }

    /// The faults of the paintings, each of which is decoded and dropped.
    #[doc(hidden)]
    pub fn check_paintings(&self, directory: &Path) -> Result<(), Diagnostics> {
        let pages: Vec<usize> = self.paintings.keys().copied().collect();
        let faults = Threads::new(None).map(&pages, |&page| self.decode_painting(page).err());
        Diagnostics::from_iter(faults.into_iter().flatten()).below(directory).or(())
    }

    /// That of a painting is empty.
    pub(crate) fn encoded_page(&self, index: usize) -> Cow<'_, [u8]> {
        match (self.tables.pages[index].encoding, &self.pages[index]) {
            (encoding, page) if encoding != Encoding::Raw && !page.rgba().is_empty() => {
                encoding.encode(page).into()
            }
            (_, page) => page.rgba().into(),
        }
    }

    /// What follows the tables in a blob.
    pub(crate) fn parts<'a>(&'a self, pages: impl Iterator<Item = &'a [u8]>) -> Vec<&'a [u8]> {
        pages.chain(self.files.iter().chain(&self.levels).map(Vec::as_slice)).collect()
    }
}

/// The texels that `rects` cover in a page of so many `rows`. Pieces overlap where they share texels.
fn covered(rects: BTreeSet<[u16; 4]>, rows: u32) -> u64 {
    // The set gives them from left to right, so it is enough to know how far each row has come.
    let mut ends = vec![0; rows as usize];
    let mut texels = 0;
    for [x, y, width, height] in rects {
        for end in &mut ends[usize::from(y)..usize::from(y + height)] {
            texels += u64::from((x + width).saturating_sub(x.max(*end)));
            *end = (x + width).max(*end);
        }
    }
    texels
}

#[test]
fn shared_texels_count_once() {
    assert_eq!(covered([[3, 1, 4, 2], [0, 0, 5, 2], [1, 0, 2, 1]].into(), 3), 8 + 10 - 2);
}
