//! The handle of an image.

use std::ops::Deref;

use atlas_format::{Bitmap, Orientation, Region};

use super::Atlas;
use super::name::print_by_name;
use crate::geometry::quad::Mode;
use crate::geometry::rect::Rect;
use crate::texture::picture::Picture;
use crate::texture::piece;

/// An image in an atlas, such as `atlas::MAP_SPOT_DONE`.
///
/// ```
/// # use atlas_tests::manual::*;
/// # let mut batch = Batch::new();
/// const SPOT: [f32; 2] = atlas::MAP_SPOT_DONE.size();
/// batch.sprite(atlas::MAP_SPOT_DONE, [400.0 - SPOT[0] / 2.0, 80.0]);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sprite {
    pub(crate) atlas: Atlas,
    pub(crate) index: u32,
}

print_by_name!(Sprite);

/// One rectangle of a [`Sprite`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// What it covers, in pixels from the sprite's untrimmed top-left corner.
    pub area: Rect,
    /// The point of the sprite's page at each of the area's [corners](Rect::corners), in texels.
    pub texels: [[f32; 2]; 4],
}

/// A region that has one rectangle, whatever other sprites its atlas has.
#[track_caller]
pub(crate) const fn uncut(region: Region) -> Region {
    assert!(
        !region.may_be_cut,
        "this sprite may be stored in pieces; use `pieces()`, or give it `cut = false` in atlas.toml"
    );
    region
}

/// The `const fn`s that sprites and glyphs share, given a `const fn region`.
macro_rules! geometry {
    () => {
        /// The size that it is drawn at: that of the source image before trimming, over its density.
        pub const fn size(self) -> [f32; 2] {
            let Region { size: [width, height], density, .. } = self.region();
            [width as f32 / density, height as f32 / density]
        }

        /// How many texels it has along a unit of its [size](Self::size).
        pub const fn density(self) -> f32 {
            self.region().density
        }

        /// The point that is drawn at the given position, in pixels from the top-left corner.
        pub const fn pivot(self) -> [f32; 2] {
            let Region { pivot: [x, y], density, .. } = self.region();
            [x / density, y / density]
        }

        /// How much trimming cut from the left and from the top.
        pub const fn trim_offset(self) -> [f32; 2] {
            let Region { offset: [x, y], density, .. } = self.region();
            [x as f32 / density, y as f32 / density]
        }

        /// The index of the page that holds it.
        pub const fn page(self) -> usize {
            self.region().page as usize
        }

        /// The texels of its page that hold the trimmed image.
        ///
        /// # Panics
        /// If the setting `cut` allows it to be stored in pieces, even if it is whole for now. In a
        /// constant, that is a compile error.
        #[track_caller]
        pub const fn rect(self) -> Rect {
            let [x, y, width, height] = $crate::atlas::sprite::uncut(self.region()).rect;
            Rect::new(x as f32, y as f32, width as f32, height as f32)
        }

        /// How the trimmed image lies in its [rectangle](Self::rect). It panics as that does.
        #[track_caller]
        pub const fn orientation(self) -> Orientation {
            $crate::atlas::sprite::uncut(self.region()).orientation
        }
    };
}

pub(crate) use geometry;

impl Sprite {
    #[doc(hidden)]
    pub const fn __new(atlas: Atlas, index: u32) -> Self {
        Self { atlas, index }
    }

    #[doc(hidden)]
    pub fn __index_in(self, atlas: Atlas) -> Option<u32> {
        (self.atlas == atlas).then_some(self.index)
    }

    geometry!();

    /// The asset name, such as `map/spot_done`. A glyph has that of its font, and a tile is `tile`.
    pub fn name(self) -> &'static str {
        let tables = self.atlas.compiled_tables();
        if let Some(sprite) = tables.sprites.get(self.index as usize) {
            return &sprite.name;
        }
        if self.index as usize >= tables.first_tile {
            return "tile";
        }
        let fonts_up_to_it = tables.faces.partition_point(|it| it.font.first_region <= self.index);
        &tables.faces[fonts_up_to_it - 1].font.name
    }

    /// The source image, whole and upright, with all its texels.
    pub fn pixels(self) -> Bitmap {
        self.picture().read(Region::extract)
    }

    /// For other engines: the rectangles that make up the sprite. One that is not cut has one, or
    /// none if it is transparent. Like [`Self::rect`], they are those that were compiled.
    pub fn pieces(self) -> Vec<Piece> {
        let picture = &self.atlas.compiled_tables().pictures[self.index as usize];
        let piece = |piece: &piece::Piece| {
            let is_transposed = piece.shading.mode.has(Mode::TRANSPOSED);
            let corners = piece.coordinates_of(piece.area).corners();
            let texels = corners.map(|[u, v]| if is_transposed { [v, u] } else { [u, v] });
            Piece { area: piece.area.scale(picture.texel_size).into(), texels }
        };
        picture.pieces().iter().map(piece).collect()
    }

    const fn region(self) -> Region {
        self.atlas.region(self.index)
    }

    #[inline(always)]
    pub(crate) fn picture(self) -> impl Deref<Target = Picture> {
        self.atlas.entry(move |tables| &tables.pictures[self.index as usize])
    }
}

impl Atlas {
    /// Every sprite with its asset name.
    pub fn sprites(self) -> impl ExactSizeIterator<Item = (&'static str, Sprite)> {
        let sprites = self.compiled_tables().sprites.iter().enumerate();
        sprites.map(move |(index, sprite)| (&*sprite.name, Sprite::__new(self, index as u32)))
    }
}
