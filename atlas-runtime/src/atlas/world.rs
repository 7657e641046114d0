//! The levels and tilesets of an atlas, in the form that drawing reads. Each level is decoded when
//! it is first used, so a game that names none has none of this code.
//!
//! Handles lend texts and points for ever. So all but cells and pictures lasts as long as the program.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use atlas_format::level::{self as format, Cells, Entry, Key};
use atlas_format::{Orientation, Region};

use crate::texture::picture::Picture;

const SOUND: &str = "the build has written the blob";

#[derive(Clone, Default)]
pub(crate) struct World {
    /// In the order of the build.
    pub(crate) order: Vec<Key>,
    pub(crate) levels: BTreeMap<Key, Arc<Stored>>,
    pub(crate) tilesets: BTreeMap<Key, Arc<Tileset>>,
    /// The tileset that stands for each of those that several maps embed.
    pub(crate) aliases: BTreeMap<Key, Key>,
    /// The sprite of each image that a property names.
    pub(crate) sprites: BTreeMap<Key, u32>,
}

pub(crate) struct Stored {
    pub(crate) entry: &'static Entry,
    /// How often a hot reload has changed it.
    pub(crate) revision: u64,
    pub(super) part: Cow<'static, [u8]>,
    contents: OnceLock<Contents>,
}

pub(crate) struct Contents {
    pub(crate) level: &'static format::Level,
    /// One for each layer.
    pub(crate) cells: Vec<Arc<Cells>>,
}

pub(crate) struct Tileset {
    pub(crate) data: &'static format::Tileset,
    /// One for each tile.
    pub(super) pictures: Vec<Picture>,
    /// For each tile, its eight orientations, once they have been drawn.
    oriented: Vec<[OnceLock<Box<Picture>>; 8]>,
    /// The longest side of any tile.
    longest: f32,
}

impl World {
    /// `parts` are those of the blob, and `pictures` those of its regions.
    #[cold]
    pub(crate) fn new(parts: &[&'static [u8]], pictures: &[Picture]) -> Self {
        let Some((world, parts)) = parts.split_first() else { return Self::default() };
        let format::World { levels, tilesets, aliases, sprites } =
            format::read(world).expect(SOUND);
        let stored = |(entry, &part): (Entry, &&'static [u8])| {
            (entry.key, Arc::new(Stored::new(entry, part.into(), 0)))
        };
        let tileset =
            |(key, data)| (key, Arc::new(Tileset::new(Box::leak(Box::new(data)), pictures)));
        let mut world = Self {
            order: levels.iter().map(|entry| entry.key).collect(),
            levels: levels.into_iter().zip(parts).map(stored).collect(),
            tilesets: tilesets.into_iter().map(tileset).collect(),
            aliases: BTreeMap::new(),
            sprites,
        };
        world.set_aliases(aliases);
        world
    }

    pub(super) fn set_aliases(&mut self, aliases: BTreeMap<Key, Key>) {
        for (&alias, first) in &aliases {
            self.tilesets.insert(alias, Arc::clone(&self.tilesets[first]));
        }
        self.aliases = aliases;
    }

    /// Only a property that a hot reload has cleared names no level. It then stands for the first.
    #[inline]
    pub(crate) fn level(&self, key: Key) -> &Stored {
        self.levels.get(&key).unwrap_or_else(|| &self.levels[&self.order[0]])
    }
}

impl Stored {
    pub(super) fn new(entry: Entry, part: Cow<'static, [u8]>, revision: u64) -> Self {
        Self { entry: Box::leak(Box::new(entry)), revision, part, contents: OnceLock::new() }
    }

    #[inline]
    pub(crate) fn contents(&self) -> &Contents {
        self.contents.get_or_init(|| {
            let (level, cells): (_, Vec<_>) = format::read(&self.part).expect(SOUND);
            Contents {
                level: Box::leak(Box::new(level)),
                cells: cells.into_iter().map(Arc::new).collect(),
            }
        })
    }
}

impl Tileset {
    pub(super) fn new(data: &'static format::Tileset, regions: &[Picture]) -> Self {
        Self {
            data,
            pictures: data.tiles.iter().map(|tile| regions[tile.region as usize].clone()).collect(),
            oriented: vec![Default::default(); data.tiles.len()],
            longest: data.tiles.iter().flat_map(|tile| tile.size).fold(0.0, f32::max),
        }
    }

    /// The tile at `index`, flipped, with its pivot at its bottom left. Flipping its texels and not
    /// its quad lets all tiles share one matrix, so that their edges meet exactly.
    #[inline(always)]
    pub(crate) fn picture(&self, index: usize, orientation: Orientation) -> &Picture {
        self.oriented[index][usize::from(orientation.bits())].get_or_init(|| {
            Box::new(self.pictures[index].restyled(|region| {
                *region = region.oriented(orientation);
                *region = Region { pivot: [0.0, region.size[1].into()], ..*region };
            }))
        })
    }

    /// How far from its foot a tile can reach, in cells of this size.
    pub(crate) fn reach(&self, cell: [f32; 2]) -> f32 {
        let offset = self.data.offset[0].abs().max(self.data.offset[1].abs());
        let cell = cell[0].max(cell[1]);
        // One that is turned by sixths stands out by less than a quarter.
        if self.data.fits_cells { cell * (1.25 + offset) } else { 1.25 * self.longest + offset }
    }
}
