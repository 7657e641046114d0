//! Everything that a game knows about its atlas, apart from the pixels. Lengths are pixels.

use serde::{Deserialize, Serialize};

use crate::codec::Encoding;
use crate::font::Font;
use crate::piece::Piece;
use crate::region::Region;

/// The tables of one atlas.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tables {
    /// One for each sprite, in the order of `sprites`, then those of the glyphs and the tiles. This is the first
    /// field so that [`Blob::region`](crate::Blob::region) can find it.
    pub regions: Vec<Region>,
    /// The textures.
    pub pages: Vec<Page>,
    /// The sprites, nine-patches among them.
    pub sprites: Vec<Sprite>,
    /// The fonts.
    pub fonts: Vec<Font>,
    /// The animations.
    pub animations: Vec<Animation>,
    /// The sheets that were cut into equal cells.
    pub grids: Vec<Grid>,
    /// The named areas of frames.
    pub slices: Vec<Slice>,
    /// How many regions, at the end, are those of tiles.
    pub tiles: u32,
    /// How many parts of the blob, at its end, are the [world and its levels](crate::level).
    pub level_parts: u32,
}

/// One texture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Page {
    /// Width and height.
    pub size: [u16; 2],
    /// How the pixels are stored.
    pub encoding: Encoding,
    /// Of a painting that the build has not decoded: a hash of all that its pixels depend on.
    pub key: Option<u64>,
    /// Whether it was packed for an engine that draws mere rectangles of straight alpha.
    pub is_plain: bool,
}

/// A named image.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprite {
    /// The asset name.
    pub name: String,
    /// Present for a nine-patch.
    pub borders: Option<Borders>,
    /// Present if its region [is cut](Region::is_cut). Each is drawn as one quad. They do not
    /// overlap, and no corner of one lies inside a side of another. Their texels may overlap.
    pub pieces: Vec<Piece>,
}

/// How a nine-patch is divided. Sides are in the order left, top, right, bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Borders {
    /// The width of each side that keeps its size.
    pub fixed: [u16; 4],
    /// The distance from each side to the content.
    pub padding: [u16; 4],
}

impl Borders {
    /// These borders, narrowed until opposite ones no longer overlap in an image of this size.
    pub fn within(mut self, size: [u32; 2]) -> Self {
        for (axis, length) in size.into_iter().enumerate() {
            self.fixed[axis] = self.fixed[axis].min(length as u16);
            self.fixed[axis + 2] = self.fixed[axis + 2].min(length as u16 - self.fixed[axis]);
        }
        self
    }
}

/// A timed sequence of sprites.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Animation {
    /// The asset name.
    pub name: String,
    /// Never empty, and together longer than no time.
    pub frames: Vec<Frame>,
    /// Whether every second pass runs backwards.
    pub ping_pong: bool,
    /// How many passes it makes, or `None` for ever. There and back are two passes.
    pub repeat: Option<u32>,
    /// The index of the animation that follows the last pass.
    pub next: Option<u32>,
}

/// One step of an animation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// Index into [`Tables::sprites`].
    pub sprite: u32,
    /// How long it shows, in microseconds.
    pub duration: u32,
}

/// Sprites in rows and columns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    /// The asset name.
    pub name: String,
    /// The length of a row.
    pub columns: u32,
    /// Indices into [`Tables::sprites`], row by row.
    pub cells: Vec<u32>,
}

/// An area that moves from frame to frame, such as a hitbox.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slice {
    /// The asset name.
    pub name: String,
    /// In ascending order of `sprite`.
    pub keys: Vec<SliceKey>,
}

/// A slice in one frame, in units of the world from the frame's untrimmed top-left corner.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SliceKey {
    /// Index into [`Tables::sprites`].
    pub sprite: u32,
    /// `[x, y, width, height]`.
    pub rect: [f32; 4],
    /// The slice's pivot, or else its centre.
    pub point: [f32; 2],
}
