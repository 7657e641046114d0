//! An atlas's tables in the form that drawing reads. Handles are indices into them.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use atlas_format as format;

use super::timeline::Timeline;
use super::world::World;
use crate::font::face::Face;
use crate::geometry::mask::Silhouette;
use crate::texture::Texture;
use crate::texture::picture::Picture;

pub(super) static GENERATION: AtomicU64 = AtomicU64::new(0);

/// How often hot reload has replaced the tables of any atlas.
#[inline]
pub(crate) fn generation() -> u64 {
    GENERATION.load(Ordering::Acquire)
}

#[derive(Clone)]
pub(crate) struct Tables {
    /// Every texture that a picture lies on.
    pub(crate) pages: Vec<Texture>,
    /// One for each region.
    pub(crate) pictures: Vec<Picture>,
    /// One for each picture, once it has been hit-tested. A `Collider` is `Copy`, so it cannot
    /// count references, and a silhouette lasts as long as the program.
    pub(crate) silhouettes: Vec<OnceLock<&'static Silhouette>>,
    pub(crate) sprites: Vec<format::Sprite>,
    pub(crate) faces: Vec<Arc<Face>>,
    pub(crate) timelines: Vec<Timeline>,
    pub(crate) grids: Vec<format::Grid>,
    pub(crate) slices: Vec<format::Slice>,
    /// The index of the first picture that is a tile's.
    pub(crate) first_tile: usize,
    /// What `world` is made from, unless a hot reload has set that.
    pub(crate) level_parts: Vec<&'static [u8]>,
    pub(crate) world: OnceLock<Arc<World>>,
}

impl Tables {
    #[cold]
    pub(crate) fn new(
        tables: format::Tables,
        pages: Vec<Texture>,
        font_files: &[&'static [u8]],
    ) -> Self {
        let picture = |(index, region): (usize, &format::Region)| {
            let picture = Picture::new(pages[usize::from(region.page)].clone(), *region);
            if region.is_cut { picture.in_pieces(&tables.sprites[index].pieces) } else { picture }
        };
        let pictures: Vec<Picture> = tables.regions.iter().enumerate().map(picture).collect();
        let face = |font| Arc::new(Face::new(font, &pictures, font_files));
        Self {
            pages,
            silhouettes: vec![OnceLock::new(); pictures.len()],
            sprites: tables.sprites,
            faces: tables.fonts.into_iter().map(face).collect(),
            timelines: tables.animations.iter().map(Timeline::new).collect(),
            grids: tables.grids,
            slices: tables.slices,
            first_tile: pictures.len() - tables.tiles as usize,
            level_parts: Vec::new(),
            world: OnceLock::new(),
            pictures,
        }
    }

    #[inline]
    pub(crate) fn world(&self) -> &World {
        self.world.get_or_init(|| Arc::new(World::new(&self.level_parts, &self.pictures)))
    }
}
