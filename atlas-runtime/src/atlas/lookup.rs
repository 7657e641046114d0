//! Finds assets by their names, for data files.

use std::collections::HashMap;

use super::Atlas;
use super::font::Font;
use super::grid::Grid;
use super::nine_patch::NinePatch;
use super::sprite::Sprite;

/// It is made on first use, so a game that only names constants does not pay for it.
pub(super) struct Index {
    sprites: HashMap<&'static str, u32>,
    /// The number of columns, and the cells.
    grids: HashMap<&'static str, (u32, Vec<Sprite>)>,
    animations: HashMap<&'static str, u32>,
    fonts: HashMap<&'static str, u32>,
}

impl Atlas {
    /// The sprite with this asset name, such as `"map/spot_done"`.
    pub fn sprite(self, name: &str) -> Option<Sprite> {
        self.index().sprites.get(name).map(|&index| Sprite::__new(self, index))
    }

    /// The nine-patch with this asset name, such as `"ui/panel.9"`. A plain sprite is none.
    pub fn nine_patch(self, name: &str) -> Option<NinePatch> {
        let index = *self.index().sprites.get(name)?;
        self.compiled_tables().sprites[index as usize]
            .borders
            .map(|_| NinePatch::__new(self, index))
    }

    /// The font with this asset name, such as `"score"` for `font::SCORE`.
    pub fn font(self, name: &str) -> Option<Font> {
        self.index().fonts.get(name).map(|&index| Font::__new(self, index))
    }

    /// The grid with this asset name.
    ///
    /// ```
    /// # use atlas_tests::manual::*;
    /// assert_eq!(atlas::ATLAS.grid("tiles/cave"), Some(atlas::TILES_CAVE));
    /// ```
    pub fn grid(self, name: &str) -> Option<Grid> {
        self.index().grids.get(name).map(|(columns, cells)| Grid::__new(*columns, cells))
    }

    pub(crate) fn animation_index(self, name: &str) -> Option<u32> {
        self.index().animations.get(name).copied()
    }

    fn index(self) -> &'static Index {
        self.0.state.index.get_or_init(|| {
            let tables = self.compiled_tables();
            let grids = tables.grids.iter().map(|grid| {
                let cells = grid.cells.iter().map(|&cell| Sprite::__new(self, cell));
                (&*grid.name, (grid.columns, cells.collect()))
            });
            Index {
                sprites: tables.sprites.iter().map(|sprite| &*sprite.name).zip(0..).collect(),
                grids: grids.collect(),
                fonts: tables.faces.iter().map(|face| &*face.font.name).zip(0..).collect(),
                animations: tables
                    .timelines
                    .iter()
                    .map(|timeline| &*timeline.name)
                    .zip(0..)
                    .collect(),
            }
        })
    }
}
