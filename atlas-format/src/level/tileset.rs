//! Tiles, and how one is laid into a box.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_3};

use serde::{Deserialize, Serialize};

use super::Object;
use super::value::{TileId, Value};
use crate::region::Orientation;

/// Tiles by their numbers. The picture of an image layer is a set of one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tileset {
    /// How far each tile is drawn from its place.
    pub offset: [f32; 2],
    /// Whether a tile in a cell is scaled to fill that.
    pub fits_cells: bool,
    /// Whether a scaled tile keeps its proportions.
    pub keeps_aspect: bool,
    /// In ascending order of `id`.
    pub tiles: Vec<Tile>,
}

/// A tile of a [`Tileset`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tile {
    /// Its number.
    pub id: u32,
    /// Index into [`Tables::regions`](crate::Tables::regions).
    pub region: u32,
    /// Before trimming.
    pub size: [f32; 2],
    /// If it is animated: the index of each frame's tile, and the millisecond at which that ends.
    pub frames: Vec<[u32; 2]>,
    /// A record.
    pub properties: Value,
    /// Its collision shapes.
    pub shapes: Vec<Object>,
}

/// A picture is scaled and then turned about its middle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stance {
    /// Where that middle lies.
    pub center: [f32; 2],
    /// A flip makes one negative.
    pub scale: [f32; 2],
    /// In radians, clockwise.
    pub rotation: f32,
}

impl Tileset {
    /// The index of the tile with this number.
    #[inline]
    pub fn index_of(&self, id: u32) -> Option<usize> {
        match self.tiles.get(id as usize) {
            Some(tile) if tile.id == id => Some(id as usize),
            _ => self.tiles.binary_search_by_key(&id, |tile| tile.id).ok(),
        }
    }

    /// The index of the tile that shows for the one at `index`.
    #[inline]
    pub fn frame(&self, index: usize, milliseconds: u64) -> usize {
        let frames = &self.tiles[index].frames;
        let Some(&[_, length @ (1..)]) = frames.last() else { return index };
        let within = (milliseconds % u64::from(length)) as u32;
        frames[frames.partition_point(|&[_, end]| end <= within)][0] as usize
    }

    /// The box that the tile at `index` fills in a cell of this size, from the cell's bottom left.
    #[inline]
    pub fn box_in_cell(&self, index: usize, cell: [f32; 2]) -> [f32; 4] {
        let [width, height] = if self.fits_cells { cell } else { self.tiles[index].size };
        [0.0, -height, width, height]
    }

    /// How far from the origin of its box any frame of a tile can reach.
    pub fn reach(&self, tile: TileId, area: [f32; 4]) -> f32 {
        let Some(index) = self.index_of(tile.id) else { return 0.0 };
        let length = |[x, y]: [f32; 2]| (x * x + y * y).sqrt();
        let frames =
            self.tiles[index].frames.iter().map(|&[frame, _]| frame as usize).chain([index]);
        let middle =
            frames.map(|frame| length(self.stance(frame, tile, area).center)).fold(0.0, f32::max);
        middle + length([area[2], area[3]]) / 2.0
    }

    /// How the tile at `index` lies in a box. After a diagonal flip, it keeps the bottom-left corner.
    pub fn stance(&self, index: usize, tile: TileId, [x, y, width, height]: [f32; 4]) -> Stance {
        let (size, Orientation { flip_x, flip_y, transpose }) =
            (self.tiles[index].size, tile.orientation);
        let mut scale = [width / size[0], height / size[1]];
        if self.keeps_aspect {
            scale = [scale[0].min(scale[1]); 2];
        }
        let [across, down] = tile.orientation.axes([width, height]);
        let center = [x + across / 2.0, y + height - down / 2.0];
        // To transpose is to flip y, and then turn a quarter.
        let flips = [flip_x, flip_y != transpose];
        Stance {
            center: [0, 1].map(|axis| center[axis] + self.offset[axis] * scale[axis]),
            scale: [0, 1].map(|axis| if flips[axis] { -scale[axis] } else { scale[axis] }),
            rotation: if transpose { FRAC_PI_2 } else { 0.0 } + f32::from(tile.sixths) * FRAC_PI_3,
        }
    }
}
