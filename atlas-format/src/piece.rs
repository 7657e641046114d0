//! Sprites that are stored in pieces.
//!
//! A bilinear sample reads only the four texel centres around it. So a sprite's *bordered image*,
//! which is what trimming left with its gutter around it, can be cut along lines of texel centres,
//! as long as both neighbours store the line between them. A run of equal lines is stored once, and
//! a transparent piece not at all.

use serde::{Deserialize, Serialize};

use crate::bitmap::Bitmap;
use crate::region::{Orientation, Region};

/// A rectangle of a sprite's bordered image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Piece {
    /// Its first column and row, and its last column and row, which are greater. It is drawn from
    /// the centres of the first to those of the last. Line 0 is the gutter.
    pub lines: [u16; 4],
    /// `[x, y, width, height]` in the sprite's page. Along each axis it holds all of the piece's
    /// lines, or one if they are equal. It needs no gutter.
    pub rect: [u16; 4],
    /// Turns the upright piece into what `rect` holds.
    pub orientation: Orientation,
}

impl Region {
    /// The bordered image of a cut sprite, given the pixels of its page.
    pub fn assemble(&self, pieces: &[Piece], page: &Bitmap) -> Bitmap {
        let mut bordered = Bitmap::new(self.trimmed_size().map(|side| u32::from(side) + 2));
        for piece in pieces {
            let stored = piece.orientation.inverse().apply(&page.crop(piece.rect.map(u32::from)));
            let ([left, top, right, bottom], [width, height]) =
                (piece.lines.map(u32::from), stored.size());
            let size = [right - left + 1, bottom - top + 1];
            let whole =
                Bitmap::from_fn(size, |[x, y]| stored.pixel([x.min(width - 1), y.min(height - 1)]));
            bordered.copy_from(&whole, [0, 0, size[0], size[1]], [left, top]);
        }
        bordered
    }

    /// The region of the same sprite in a bordered image whose top-left corner is at `[x, y]`.
    pub const fn assembled_at(self, [x, y]: [u16; 2]) -> Self {
        Self { rect: [x + 1, y + 1, self.rect[2], self.rect[3]], is_cut: false, ..self }
    }
}
