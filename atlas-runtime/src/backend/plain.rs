//! For an engine that draws plain, textured rectangles by itself, with straight alpha, as Bevy does.
//!
//! A build script makes plain pages if a dependency's own script prints `cargo::metadata=plain=1`, and
//! its `links` starts with `atlas2d_`. Each sprite is then whole and upright, with bled colours and a
//! wide gutter, and each page has one filter.

use atlas_format::{Bitmap, Sampling};

use crate::atlas::Atlas;
use crate::atlas::grid::Grid;
use crate::atlas::sprite::Sprite;
use crate::batch::Batch;
use crate::batch::blend::Blend;
use crate::geometry::color::Color;
use crate::geometry::quad::{Mode, Quad};
use crate::geometry::rect::Rect;
use crate::image::Filter;
use crate::texture::Texture;

/// Where a sprite of a plain atlas lies now. Lengths are texels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Location {
    /// Its page.
    pub texture: Texture,
    /// How it is sampled.
    pub filter: Filter,
    /// In its page.
    pub rect: Rect,
    /// From its top-left corner.
    pub pivot: [f32; 2],
    /// The texels in a unit of the world.
    pub density: f32,
    /// Of a nine-patch: left, top, right and bottom.
    pub borders: Option<[f32; 4]>,
}

/// A quad of a [plain batch](Batch::plain).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlainQuad<'a> {
    /// What it shows.
    pub texture: &'a Texture,
    /// How that is sampled.
    pub filter: Filter,
    /// How it combines with what lies behind it, unless it is additive.
    pub blend: Blend,
    /// Whether it adds light.
    pub is_additive: bool,
    /// In the world, clockwise from the top left of an upright one.
    pub corners: [[f32; 2]; 4],
    /// The point of the texture at each.
    pub texels: [[f32; 2]; 4],
    /// The tint.
    pub color: Color,
}

impl Atlas {
    /// Whether it was built with plain pages.
    pub fn is_plain(self) -> bool {
        self.compiled_tables().pages[0].is_plain()
    }

    /// It changes whenever a hot reload has changed any atlas.
    pub fn generation() -> u64 {
        crate::atlas::tables::generation()
    }

    /// Its sprites, glyphs and tiles, in the order of their [numbers](Sprite::number).
    pub fn regions(self) -> impl ExactSizeIterator<Item = Sprite> {
        (0..self.compiled_tables().pictures.len() as u32)
            .map(move |index| Sprite::__new(self, index))
    }

    /// Every grid.
    pub fn grids(self) -> impl Iterator<Item = Grid> {
        self.compiled_tables().grids.iter().filter_map(move |grid| self.grid(&grid.name))
    }
}

impl Sprite {
    /// The atlas that holds it.
    pub const fn atlas(self) -> Atlas {
        self.atlas
    }

    /// Its index among the [regions](Atlas::regions) of that.
    pub const fn number(self) -> usize {
        self.index as usize
    }

    /// It follows a hot reload.
    pub fn location(self) -> Location {
        let tables = self.atlas.tables();
        let (picture, sprite) =
            (&tables.pictures[self.number()], tables.sprites.get(self.number()));
        Location {
            texture: picture.texture.clone(),
            filter: filter(picture.region.sampling == Sampling::Nearest),
            rect: picture.region.rect.map(f32::from).into(),
            pivot: picture.region.pivot,
            density: picture.region.density,
            borders: sprite.and_then(|it| it.borders).map(|it| it.fixed.map(f32::from)),
        }
    }
}

impl Texture {
    /// Its [pixels](Self::pixels), with colour bled under the clear ones.
    pub fn bled_pixels(&self) -> Bitmap {
        let mut pixels = self.pixels();
        if !self.is_plain() {
            pixels.bleed([0, 0], self.size());
        }
        pixels
    }
}

impl Batch {
    /// A batch in which sprites, text and levels are nothing but [plain quads](Self::plain_quads). So the
    /// letters of faded text show through each other.
    pub fn plain() -> Self {
        let mut batch = Self::new();
        batch.is_plain = true;
        batch
    }

    /// Its textured quads, in order. Shapes, groups and patterns of over a million tiles are left out.
    pub fn plain_quads(&self) -> impl Iterator<Item = PlainQuad<'_>> {
        self.runs().flat_map(|run| {
            run.quads.iter().filter_map(
                move |quad @ &Quad { sides, matrix, position, color, shading, .. }| {
                    let (mode, texels) = (shading.mode, shading.texel_sides().corners());
                    Some(PlainQuad {
                        texture: run
                            .resources
                            .texture(run.texture_of(quad))
                            .filter(|_| !mode.has(Mode::REPEATED))?,
                        filter: filter(mode.has(Mode::NEAREST)),
                        blend: run.blend(),
                        is_additive: mode.has(Mode::ADDITIVE),
                        corners: sides
                            .corners()
                            .map(|it| matrix.apply(it))
                            .map(|[x, y]| [position[0] + x, position[1] + y]),
                        texels: texels
                            .map(|[u, v]| if mode.has(Mode::TRANSPOSED) { [v, u] } else { [u, v] }),
                        color,
                    })
                },
            )
        })
    }
}

fn filter(is_nearest: bool) -> Filter {
    if is_nearest { Filter::Nearest } else { Filter::Linear }
}
