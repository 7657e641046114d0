//! Tells an image that was exported from an Aseprite file from one that only shares its name.
//!
//! An export may be scaled, trimmed, laid out as a sheet, or a few edits behind its source, so
//! neither sizes nor pixels can be compared. Its colours are those of the source all the same.

use super::raster;
use crate::discover::files::File;
use crate::model::picture::Picture;
use crate::run::cache::Key;
use crate::run::context::Context;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits;

/// Whether most of `image` has colours of the frames that `read` gets from `source`.
pub(super) fn came_from(
    image: &File,
    source: &File,
    context: Context<'_>,
    read: impl FnOnce(Context<'_>) -> Result<Vec<Picture>, Diagnostic>,
) -> bool {
    let compare = |context: Context<'_>| {
        let frames = read(context)?;
        context.budget.spend(limits::area(raster::size(image)?))?;
        let mut in_source = [false; SHADES];
        for shade in frames.iter().flat_map(|frame| shades(frame.ink.pixels())) {
            in_source[shade] = true;
        }
        let (mut known, mut all) = (0_u64, 0);
        for shade in shades(raster::decode(image)?.pixels()) {
            known += u64::from(in_source[shade]);
            all += 1;
        }
        Ok::<_, Diagnostic>(known * 2 >= all)
    };
    // A broken source is reported when it is imported, and a broken export is not needed.
    context.cached(Key::of_job(&("export", image, source)), compare).unwrap_or(true)
}

/// Four bits a channel, so that the colours of a JPEG or GIF mostly still count.
const SHADES: usize = 1 << 12;

fn shades(pixels: &[[u8; 4]]) -> impl Iterator<Item = usize> {
    pixels.iter().filter(|pixel| pixel[3] > 0).map(|pixel| {
        let [red, green, blue, _] = pixel.map(|channel| usize::from(channel >> 4));
        red << 8 | green << 4 | blue
    })
}
