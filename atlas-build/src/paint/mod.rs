//! The stage that paints pictures and their gutters into pages.

mod palette;
mod plain;

use atlas_format::{Bitmap, Orientation, Region};

use crate::layout::LaidOut;
use crate::model::picture::Picture;
use crate::model::regions::RegionSource;

/// The assets, where each lies, and the pixels of each page.
pub(crate) struct Painted {
    pub(crate) laid_out: LaidOut,
    pub(crate) pages: Vec<Bitmap>,
}

/// Distance fields and gutters are painted after quantisation, so they stay exact.
pub(crate) fn paint(laid_out: LaidOut) -> Painted {
    let LaidOut { refined, layout, stored, .. } = &laid_out;
    let sources = refined.assets.regions();
    let mut pages: Vec<Bitmap> = layout.page_sizes.iter().copied().map(Bitmap::new).collect();
    for (stored, placement) in stored.iter().zip(&layout.placements) {
        for part in &stored.parts {
            let [x, y, ..] = part.piece.rect.map(u32::from);
            copy(&mut pages[placement.page], &part.picture, part.piece.orientation, [x, y]);
        }
        if !stored.holds_data && stored.parts.is_empty() {
            let picture = sources[stored.region.index()].picture;
            let orientation = placement.orientation(refined.packing);
            copy(&mut pages[placement.page], picture, orientation, placement.position);
        }
    }
    if let Some(palette) = refined.palette {
        for page in &mut pages {
            palette::reduce(page, palette);
        }
    }
    for (stored, placement) in stored.iter().zip(&layout.placements) {
        let (page, picture) = (&mut pages[placement.page], sources[stored.region.index()].picture);
        let orientation = placement.orientation(refined.packing);
        if stored.holds_data {
            copy(page, picture, orientation, placement.position);
        }
        if refined.packing.is_plain {
            plain::surround(page, &sources[stored.region.index()], placement.position);
        } else if stored.parts.is_empty() {
            extend_edges(page, picture, orientation, placement.position);
        }
    }
    Painted { laid_out, pages }
}

/// Paints a whole picture over the one that `region` has.
pub(crate) fn repaint(
    page: &mut Bitmap,
    source: &RegionSource<'_>,
    region: &Region,
    is_plain: bool,
) {
    let position = [region.rect[0], region.rect[1]].map(u32::from);
    copy(page, source.picture, region.orientation, position);
    if is_plain {
        plain::surround(page, source, position);
    } else {
        extend_edges(page, source.picture, region.orientation, position);
    }
}

fn copy(page: &mut Bitmap, picture: &Picture, orientation: Orientation, position: [u32; 2]) {
    let [width, height] = orientation.axes(picture.ink.size());
    match orientation {
        Orientation::UPRIGHT => page.copy_from(&picture.ink, [0, 0, width, height], position),
        _ => page.copy_from(&orientation.apply(&picture.ink), [0, 0, width, height], position),
    }
}

/// Where the source ended at an edge, a texture of its own would be clamped, so the gutter repeats
/// that edge. Elsewhere the gutter stays transparent.
fn extend_edges(
    page: &mut Bitmap,
    picture: &Picture,
    orientation: Orientation,
    position: [u32; 2],
) {
    let clear = picture.clear_sides.oriented(orientation);
    let [width, height] = orientation.axes(picture.ink.size());
    let (width, stride) = (width as usize, page.size()[0] as usize);
    let first = position[1] as usize * stride + position[0] as usize;
    let last = first + (height as usize - 1) * stride;
    let pixels = page.pixels_mut();
    let mut row = first;
    while row <= last {
        if !clear.left {
            pixels[row - 1] = pixels[row];
        }
        if !clear.right {
            pixels[row + width] = pixels[row + width - 1];
        }
        row += stride;
    }
    let (before, after) = (usize::from(!clear.left), width + usize::from(!clear.right));
    if !clear.top {
        pixels.copy_within(first - before..first + after, first - before - stride);
    }
    if !clear.bottom {
        pixels.copy_within(last - before..last + after, last - before + stride);
    }
}
