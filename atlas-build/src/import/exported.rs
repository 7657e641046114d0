//! Tells an image that was exported from an Aseprite file from one that only shares its name.
//!
//! The evidence is the same detail in the same places. An export may be enlarged, trimmed or laid out
//! as a sheet, and may be a few edits behind its source.

use std::slice;

use atlas_format::Bitmap;

use super::color::Coloring;
use super::raster;
use crate::discover::files::File;
use crate::model::picture::Picture;
use crate::run::cache::Key;
use crate::run::context::Context;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits;

/// Aseprite's export dialog goes up to 1000%.
const MOST_SCALE: u32 = 10;

/// Whether `image` shows the frames that `read` gets from `source`.
pub(super) fn came_from(
    image: &File,
    source: &File,
    context: Context<'_>,
    read: impl FnOnce(Context<'_>) -> Result<Vec<Picture>, Diagnostic>,
) -> bool {
    let compare = |context: Context<'_>| {
        let frames = read(context)?;
        context.budget.spend(limits::area(raster::size(image)?))?;
        let picture = Picture::trim(raster::decode(image, Coloring::RAW)?);
        let whole = picture.untrimmed();
        let canvases: Vec<Bitmap> = frames.iter().map(Picture::untrimmed).collect();
        let is_export_at = |scale| {
            shows(&whole, &canvases, scale)
                || canvases.chunks(1).any(|canvas| shows(&whole, canvas, scale))
                || frames
                    .iter()
                    .any(|frame| shows(&picture.ink, slice::from_ref(&frame.ink), scale))
        };
        Ok::<_, Diagnostic>((1..=MOST_SCALE).any(is_export_at))
    };
    // A broken file is reported when it is imported.
    context.cached(Key::of_job(&("export", image, source)), compare).unwrap_or(false)
}

/// Whether `image` is `frames` in rows or in columns, enlarged by `scale`.
fn shows(image: &Bitmap, frames: &[Bitmap], scale: u32) -> bool {
    let Some(cell) = frames.first().map(|frame| frame.size().map(|side| side * scale)) else {
        return false;
    };
    if (0..2).any(|axis| cell[axis] == 0 || !image.size()[axis].is_multiple_of(cell[axis])) {
        return false;
    }
    let [columns, rows] = [0, 1].map(|axis| image.size()[axis] / cell[axis]);
    // Only the last row or column may have cells to spare.
    let count = frames.len() as u32;
    let in_rows = |index| [index % columns * cell[0], index / columns * cell[1]];
    let in_columns = |index| [index / rows * cell[0], index % rows * cell[1]];
    (columns > 0 && count.div_ceil(columns) == rows && agrees(image, frames, scale, in_rows))
        || (rows > 0 && count.div_ceil(rows) == columns && agrees(image, frames, scale, in_columns))
}

/// Whether most pixels are equal, among those where either picture changes colour. A shared flat
/// background is no evidence.
fn agrees(image: &Bitmap, frames: &[Bitmap], scale: u32, corner: impl Fn(u32) -> [u32; 2]) -> bool {
    let (mut equal, mut detailed) = (0_u64, 0);
    for (index, frame) in (0..).zip(frames) {
        let ([left, top], [width, height]) = (corner(index), frame.size());
        for y in 0..height {
            let mut before = [[0; 4]; 2];
            for x in 0..width {
                let pair = [frame.pixel([x, y]), image.pixel([left + x * scale, top + y * scale])];
                if pair != before {
                    equal += u64::from(pair[0] == pair[1]);
                    detailed += 1;
                }
                before = pair;
            }
        }
    }
    equal * 3 >= detailed * 2
}
