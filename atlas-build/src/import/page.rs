//! How far a page may disagree with the descriptor that names it.

use atlas_format::Bitmap;

use super::images::ImageName;
use crate::run::diagnostic::Diagnostic;

/// How far a rectangle may reach beyond its page. Tools crop a page's empty margin after they have
/// written down rectangles with padding.
const MOST_OVERHANG: u32 = 2;

/// The part of `rect` that lies on `page`.
pub(super) fn clip(page: &Bitmap, [x, y, width, height]: [u32; 4]) -> [u32; 4] {
    let [page_width, page_height] = page.size();
    let (x, y) = (x.min(page_width), y.min(page_height));
    [x, y, width.min(page_width - x), height.min(page_height - y)]
}

/// Whether `rect` starts on `page`, and ends at most a little beyond it.
pub(super) fn nearly_holds(page: &Bitmap, rect: [u32; 4], axis: usize) -> bool {
    let (end, side) = (rect[axis] + rect[axis + 2], page.size()[axis]);
    end <= side || (rect[axis] < side && end <= side + MOST_OVERHANG)
}

/// Whether `rect` lies on `page` along `axis`, or its ink stops before the edge that it overhangs.
pub(super) fn holds_ink(page: &Bitmap, rect: [u32; 4], axis: usize) -> bool {
    let side = page.size()[axis];
    if rect[axis] + rect[axis + 2] <= side {
        return true;
    }
    let mut edge = rect;
    (edge[axis], edge[axis + 2]) = (side.saturating_sub(1), 1);
    nearly_holds(page, rect, axis) && is_clear(page, edge)
}

/// Whether the pixels around `rect` are transparent, so that its edge cuts through no ink.
pub(super) fn has_clear_gutter(page: &Bitmap, [x, y, width, height]: [u32; 4]) -> bool {
    let left = [x.saturating_sub(1), y, x.min(1), height];
    let top = [x, y.saturating_sub(1), width, y.min(1)];
    let sides = [left, top, [x + width, y, 1, height], [x, y + height, width, 1]];
    sides.into_iter().all(|side| is_clear(page, side))
}

fn is_clear(page: &Bitmap, rect: [u32; 4]) -> bool {
    page.crop(clip(page, rect)).pixels().iter().all(|pixel| pixel[3] == 0)
}

/// How far right and down any of `rects` goes.
pub(super) fn reach(rects: impl Iterator<Item = [u32; 4]>) -> [u32; 2] {
    rects.fold([0; 2], |[right, bottom], [x, y, width, height]| {
        [right.max(x + width), bottom.max(y + height)]
    })
}

/// Fails if `page` is not the image that the rectangles were measured on, which end at `reach`.
/// Padding it, or cropping it to the rectangles, moves nothing.
pub(super) fn check_size(
    name: &ImageName,
    page: &Bitmap,
    reach: [u32; 2],
) -> Result<(), Diagnostic> {
    let Some(declared @ [declared_width, declared_height]) = name.size else { return Ok(()) };
    let size @ [width, height] = page.size();
    // Rectangles beyond the declared size show that it is the declaration which is wrong.
    if size == declared || (0..2).any(|axis| reach[axis] > declared[axis]) {
        return Ok(());
    }
    let is_cropped =
        |axis: usize| size[axis] >= declared[axis] || reach[axis] + MOST_OVERHANG >= size[axis];
    let margins = [[declared_width, 0, width, height], [0, declared_height, width, height]];
    if (0..2).all(is_cropped) && margins.into_iter().all(|margin| is_clear(page, margin)) {
        return Ok(());
    }
    Err(Diagnostic::new(format!(
        "this file is for an image of {declared_width}x{declared_height}, but its image is {width}x{height}"
    ))
    .at(name.span.clone(), "")
    .with_help("export both again; or, if the image is the right one, correct the size in this file"))
}
