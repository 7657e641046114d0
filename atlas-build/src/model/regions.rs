//! The order of an atlas's regions: sprites first, then the glyphs of each font in turn, then tiles.
//! No other module relies on that order.

use atlas_format::Sampling;

use super::assets::Assets;
use super::ids::{RegionId, SpriteId};
use super::label::Label;
use super::picture::Picture;

/// A sprite, a glyph or a tile, which are the same to a page.
pub(crate) struct RegionSource<'a> {
    pub(crate) label: &'a Label,
    pub(crate) picture: &'a Picture,
    pub(crate) pivot: [f32; 2],
    pub(crate) density: f32,
    pub(crate) sampling: Sampling,
    pub(crate) smooth: bool,
    /// As [`Sprite::cut`](super::assets::Sprite::cut).
    pub(crate) cut: Option<bool>,
    /// Whether it is a glyph or a nine-patch, which other engines cannot draw rotated.
    pub(crate) is_piece: bool,
}

impl Assets {
    /// What each region shows, in the order of [`RegionId`].
    pub(crate) fn regions(&self) -> Vec<RegionSource<'_>> {
        let mut regions = Vec::new();
        for sprite in &self.sprites {
            regions.push(RegionSource {
                label: &sprite.label,
                picture: &sprite.picture,
                pivot: sprite.pivot,
                density: sprite.density,
                sampling: sprite.sampling,
                smooth: sprite.smooth,
                cut: sprite.cut,
                is_piece: sprite.borders.is_some(),
            });
        }
        for font in &self.fonts {
            for glyph in &font.glyphs {
                regions.push(RegionSource {
                    label: &font.label,
                    picture: &glyph.picture,
                    // Negation would turn an offset of 0 into -0.
                    pivot: glyph.offset.map(|offset| 0.0 - offset),
                    density: 1.0,
                    sampling: font.sampling,
                    smooth: font.smooth,
                    cut: Some(false),
                    is_piece: true,
                });
            }
        }
        regions.extend(self.levels.tiles.iter().map(|tile| RegionSource {
            label: &tile.label,
            picture: &tile.picture,
            pivot: tile.pivot,
            density: 1.0,
            sampling: tile.sampling,
            smooth: tile.smooth,
            cut: Some(false),
            is_piece: false,
        }));
        regions
    }

    /// The region of each font's first glyph. Its other glyphs follow that.
    pub(crate) fn first_glyph_regions(&self) -> Vec<RegionId> {
        let mut firsts = Vec::new();
        let mut next = self.sprites.len();
        for font in &self.fonts {
            firsts.push(RegionId::new(next));
            next += font.glyphs.len();
        }
        firsts
    }
}

impl From<SpriteId> for RegionId {
    fn from(sprite: SpriteId) -> Self {
        Self(sprite.0)
    }
}
