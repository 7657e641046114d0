//! Tilesets, and the cels that are grids of their tiles.

use super::color::{Colors, Depth};
use super::pixels::{Encoding, Pixels};
use super::reader::Reader;
use super::{damaged, unknown};
use crate::run::diagnostic::Diagnostic;
use crate::run::limits::{self, PixelBudget};

const LINKS_TO_FILE: u32 = 1;
const HOLDS_TILES: u32 = 2;
const ZERO_IS_EMPTY: u32 = 4;

pub(super) struct Tileset<'a> {
    tile_size: [u32; 2],
    count: u32,
    zero_is_empty: bool,
    /// One tile below the other. `None` if they are in another file.
    pixels: Option<Pixels<'a>>,
}

impl<'a> Tileset<'a> {
    pub(super) fn parse(mut chunk: Reader<'a>, depth: Depth) -> Result<Self, Diagnostic> {
        let (flags, count, tile_size) = (chunk.u32()?, chunk.u32()?, chunk.size()?);
        limits::check_size(tile_size)?;
        limits::check_count(count as usize, "tiles in a tileset")?;
        chunk.skip(16)?;
        let _name = chunk.string()?;
        if flags & LINKS_TO_FILE != 0 {
            chunk.skip(8)?;
        }
        let mut pixels = None;
        if flags & HOLDS_TILES != 0 {
            let length = chunk.u32()?;
            let stored = chunk.take(length as usize)?;
            let area = limits::area(tile_size) * u64::from(count);
            pixels = Some(Pixels::new(stored, Encoding::Zlib, area, depth.bytes()));
        }
        Ok(Self { tile_size, count, zero_is_empty: flags & ZERO_IS_EMPTY != 0, pixels })
    }

    fn bytes(&self, budget: &PixelBudget<'_>) -> Result<&[u8], Diagnostic> {
        match &self.pixels {
            Some(pixels) => pixels.bytes(budget),
            None => Err(Diagnostic::new("a tilemap takes its tiles from another file")
                .with_help("convert the tilemap to an ordinary layer")),
        }
    }
}

/// Which bits of a cell mean what.
struct Masks {
    tile: u32,
    flip_x: u32,
    flip_y: u32,
    flip_diagonal: u32,
}

pub(super) struct Tilemap<'a> {
    /// In tiles.
    size: [u32; 2],
    masks: Masks,
    cells: Pixels<'a>,
}

impl<'a> Tilemap<'a> {
    pub(super) fn parse(mut chunk: Reader<'a>) -> Result<Self, Diagnostic> {
        let size = chunk.size()?;
        limits::check_size(size)?;
        let bits = chunk.u16()?;
        if bits != 32 {
            return Err(unknown("tile depth", bits));
        }
        let masks = Masks {
            tile: chunk.u32()?,
            flip_x: chunk.u32()?,
            flip_y: chunk.u32()?,
            flip_diagonal: chunk.u32()?,
        };
        chunk.skip(10)?;
        let cells = Pixels::new(chunk.rest(), Encoding::Zlib, limits::area(size), 4);
        Ok(Self { size, masks, cells })
    }
}

/// A tilemap together with its tiles: an image that is never made whole, as it may be vast.
pub(super) struct Mosaic<'a> {
    map: &'a Tilemap<'a>,
    tileset: &'a Tileset<'a>,
    cells: &'a [[u8; 4]],
    tiles: &'a [u8],
}

impl<'a> Mosaic<'a> {
    pub(super) fn new(
        map: &'a Tilemap<'a>,
        tileset: Option<&'a Tileset<'a>>,
        budget: &PixelBudget<'_>,
    ) -> Result<Self, Diagnostic> {
        let tileset = tileset.ok_or_else(|| damaged("a tilemap has no tileset"))?;
        let cells = map.cells.bytes(budget)?.as_chunks().0;
        Ok(Self { map, tileset, cells, tiles: tileset.bytes(budget)? })
    }

    /// In pixels.
    pub(super) fn size(&self) -> [u32; 2] {
        [0, 1].map(|axis| self.map.size[axis] * self.tileset.tile_size[axis])
    }

    /// Fills `row` with the pixels from `[x, y]` to the right.
    pub(super) fn fill(&self, row: &mut [[u8; 4]], [x, y]: [usize; 2], colors: &Colors<'_>) {
        let (mut index, count) = (0, row.len());
        while index < count {
            row[index] = match self.locate(x + index, y) {
                Some(pixel) => colors.get(self.tiles, pixel),
                None => [0, 0, 0, 0],
            };
            index += 1;
        }
    }

    /// The number of the tileset's pixel that shows at `x`, `y`.
    fn locate(&self, x: usize, y: usize) -> Option<usize> {
        let Self { map, tileset, cells, .. } = self;
        let (width, height) = (tileset.tile_size[0] as usize, tileset.tile_size[1] as usize);
        let cell = u32::from_le_bytes(cells[y / height * map.size[0] as usize + x / width]);
        let tile = cell & map.masks.tile;
        if tile >= tileset.count || (tile == 0 && tileset.zero_is_empty) {
            return None;
        }
        let (mut x, mut y) = (x % width, y % height);
        if cell & map.masks.flip_x != 0 {
            x = width - 1 - x;
        }
        if cell & map.masks.flip_y != 0 {
            y = height - 1 - y;
        }
        if cell & map.masks.flip_diagonal != 0 {
            (x, y) = (y, x);
        }
        // A tile that is not square leaves part of its cell empty when flipped diagonally.
        if x >= width || y >= height {
            return None;
        }
        Some((tile as usize * height + y) * width + x)
    }
}
