//! The pieces of a cut sprite, ready to become quads.
//!
//! Drawn upright and without multisampling, pieces are ordinary quads that share their sides.
//! Otherwise rasterising would crack where a corner meets a side, and would mix two pieces in one
//! pixel. So each takes in a pixel beyond its cuts, and shows only where the pixel's centre is its
//! own: see [`Mode::PIECE`].

use atlas_format::{self as format, Region};

use crate::geometry::quad::{Look, Mode, Quad};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    /// Its sides, from the untrimmed corner of the sprite.
    pub(crate) area: [f32; 4],
    /// The same, from the pivot.
    pub(crate) sides: [f32; 4],
    /// The upright texture coordinate at each side, in texels.
    pub(crate) coordinates: [f32; 4],
    pub(crate) look: Look,
}

impl Piece {
    /// `mode` is that of the whole sprite.
    pub(super) fn new(piece: &format::Piece, region: &Region, mode: Mode) -> Self {
        let orientation = piece.orientation;
        let origin = orientation.axes([piece.rect[0], piece.rect[1]]).map(f32::from);
        let stored = orientation.axes([piece.rect[2], piece.rect[3]]).map(f32::from);
        let flipped = [orientation.flip_x, orientation.flip_y];
        let centers = Self {
            area: each(|side| {
                f32::from(region.offset[side % 2]) + f32::from(piece.lines[side]) - 0.5
            }),
            sides: [0.0; 4],
            coordinates: each(|side| {
                let is_last = (side >= 2) != flipped[side % 2];
                origin[side % 2] + if is_last { stored[side % 2] - 0.5 } else { 0.5 }
            }),
            look: Look {
                mode: mode.with(Mode::PIECE, true).with(Mode::TRANSPOSED, orientation.transpose),
                ..Look::default()
            },
        };
        // Where the gutter repeats an edge, the sprite ends half-way to its centre.
        let [width, height] = region.size.map(f32::from);
        let area = each(|side| centers.area[side].clamp(0.0, [width, height][side % 2]));
        Self {
            area,
            sides: each(|side| area[side] - region.pivot[side % 2]),
            coordinates: centers.coordinates_of(area),
            look: centers.look_of(area, [0.0, 0.0, width, height]),
        }
    }

    /// The look of a `part` of the piece, in a drawing that ends at `whole`.
    pub(crate) fn look_of(&self, part: [f32; 4], whole: [f32; 4]) -> Look {
        let coordinates = self.coordinates_of(part);
        // A run has no length in the page, so the mode gives one, in whose terms the margins are.
        let lengths = [0, 1].map(|axis| part[axis + 2] - part[axis]);
        let is_run = |axis: usize| self.coordinates[axis] == self.coordinates[axis + 2];
        let runs = [0, 1].map(|axis| if is_run(axis) { lengths[axis].ceil() as u8 } else { 0 });
        let margins = each(|side| {
            let axis = side % 2;
            let unit = if is_run(axis) { f32::from(runs[axis]) / lengths[axis] } else { 1.0 };
            ((whole[side] - part[side]).abs() * unit * 2.0).ceil() as u8
        });
        let texels = coordinates.map(|texel| (texel * Quad::SUBTEXELS + 0.5) as u16);
        Look { texels, margins, mode: self.look.mode.with_runs(runs) }
    }

    fn coordinates_of(&self, part: [f32; 4]) -> [f32; 4] {
        each(|side| {
            let (first, last) = (self.coordinates[side % 2], self.coordinates[side % 2 + 2]);
            let step = if first == last { 0.0 } else { (last - first).signum() };
            first + (part[side] - self.area[side % 2]) * step
        })
    }
}

fn each<T>(side: impl FnMut(usize) -> T) -> [T; 4] {
    std::array::from_fn(side)
}
