//! The levels of an atlas. Each is in its stored form already, and only their tiles are still open.

use std::collections::{BTreeMap, HashSet};

use atlas_format::Sampling;
use atlas_format::level::symbols::WorldSymbols;
use atlas_format::level::{Key, World};

use super::ids::SpriteId;
use super::label::Label;
use super::picture::Picture;
use crate::run::diagnostic::Diagnostic;

#[derive(Clone, Debug, Default)]
pub(crate) struct Levels {
    /// Until it is emitted, its regions are indices into `tiles`.
    pub(crate) world: World,
    /// One for each level.
    pub(crate) parts: Vec<Vec<u8>>,
    pub(crate) symbols: WorldSymbols,
    pub(crate) tiles: Vec<Tile>,
    /// The files that properties name, and that sprites come from.
    pub(crate) images: BTreeMap<Key, String>,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) sources: Vec<LevelSource>,
}

/// A map or a project, as a hot reload needs to know it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LevelSource {
    pub(crate) file: String,
    /// The others whose contents it reads.
    pub(crate) reads: Vec<String>,
    /// Of all that it gives beside what its levels hold.
    pub(crate) frame: u64,
}

impl Levels {
    /// The images that they need.
    pub(crate) fn files(&self) -> HashSet<&str> {
        self.tiles
            .iter()
            .map(|tile| &*tile.label.file)
            .chain(self.images.values().map(|it| &**it))
            .collect()
    }
}

/// A picture that has a region and no constant.
#[derive(Clone, Debug)]
pub(crate) struct Tile {
    /// That of its image, whose settings it follows.
    pub(crate) label: Label,
    pub(crate) picture: Picture,
    /// Whether it starts in its image's corner, and has no key colour of the map's.
    pub(crate) is_as_in_file: bool,
    pub(crate) pivot: [f32; 2],
    pub(crate) sampling: Sampling,
    pub(crate) smooth: bool,
    /// A standalone sprite whose page it is drawn from. Its own picture is then empty.
    pub(crate) same_as: Option<SpriteId>,
}
