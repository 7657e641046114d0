//! The numbers by which a map or a template names tiles.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use atlas_format::Orientation;
use atlas_format::level::{Key, TileId, Tileset};

use super::geometry::Space;
use super::node::Node;
use crate::run::diagnostic::Diagnostic;

pub(super) struct Loaded<'a> {
    pub(super) key: Key,
    pub(super) name: String,
    pub(super) tileset: Tileset,
    /// Where the pivot of a tile object lies, as fractions of its size.
    pub(super) alignment: Option<[f32; 2]>,
    /// The tiles that say anything, by their ids.
    pub(super) nodes: HashMap<u32, Node<'a>>,
}

/// Tilesets by their first numbers. One that is `None` has been reported.
pub(super) struct Palette<'a>(pub(super) BTreeMap<u32, Option<Rc<Loaded<'a>>>>);

impl<'a> Palette<'a> {
    /// The other bits are flips.
    pub(super) const NUMBER: u32 = 0x0fff_ffff;

    pub(super) fn tile(
        &self,
        gid: u32,
        is_hexagonal: bool,
    ) -> Result<Option<(TileId, &Loaded<'a>)>, Diagnostic> {
        let help = "erase the tile in Tiled, or restore the tileset's image to its size";
        let number = gid & Self::NUMBER;
        let Some((first, loaded)) = self.0.range(..=number).next_back() else {
            return Err(
                Diagnostic::new(format!("no tileset has the tile {number}")).with_help(help)
            );
        };
        let (Some(loaded), id) = (loaded, number - first) else { return Ok(None) };
        if loaded.tileset.index_of(id).is_none() {
            let Loaded { name, tileset: Tileset { tiles, .. }, .. } = &**loaded;
            return Err(Diagnostic::new(format!("the tileset `{name}` has no tile {id}"))
                .note(format!("it has {} tiles", tiles.len()))
                .with_help(help));
        }
        let [across, down, diagonal, third] = [31, 30, 29, 28].map(|bit| gid >> bit & 1 == 1);
        // Tiled swaps the axes first, and an orientation last.
        let transpose = diagonal && !is_hexagonal;
        let [flip_x, flip_y] = if transpose { [down, across] } else { [across, down] };
        let sixths = if is_hexagonal { u8::from(diagonal) + 2 * u8::from(third) } else { 0 };
        let orientation = Orientation { flip_x, flip_y, transpose };
        Ok(Some((TileId { tileset: loaded.key, id, orientation, sixths }, loaded)))
    }
}

impl Loaded<'_> {
    /// The box of a tile object of `size`, from its pivot. Old maps give no size.
    pub(super) fn object_box(&self, id: u32, size: [f32; 2], space: Space) -> [f32; 4] {
        let own = self.tileset.index_of(id).map_or(size, |index| self.tileset.tiles[index].size);
        let [width, height] =
            [0, 1].map(|axis| if size[axis] == 0.0 { own[axis] } else { size[axis] });
        let [x, y] = self.alignment.unwrap_or([if space.is_isometric { 0.5 } else { 0.0 }, 1.0]);
        [0.0 - x * width, 0.0 - y * height, width, height]
    }
}
