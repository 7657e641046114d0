//! The gutters of plain pages, whose engine filters straight alpha.

use atlas_format::{Bitmap, Sampling};

use crate::layout::plain::gutter;
use crate::model::regions::RegionSource;

/// Bleeds the picture at `position`, and repeats its edges. Beyond a clear side, only their colour is repeated.
pub(super) fn surround(
    page: &mut Bitmap,
    source: &RegionSource<'_>,
    position @ [left, top]: [u32; 2],
) {
    let (size @ [width, height], clear) = (source.picture.ink.size(), source.picture.clear_sides);
    if source.sampling != Sampling::Nearest {
        page.bleed(position, size);
    }
    let (reach, stride) = (gutter(source.density), page.size()[0] as usize);
    let (right, bottom, pixels) = (left + width - 1, top + height - 1, page.pixels_mut());
    let mut repeat = |[x, y]: [u32; 2], [from_x, from_y]: [u32; 2], is_clear: bool| {
        let [red, green, blue, alpha] = pixels[from_y as usize * stride + from_x as usize];
        pixels[y as usize * stride + x as usize] =
            [red, green, blue, if is_clear { 0 } else { alpha }];
    };
    for step in 1..=reach {
        for y in top..=bottom {
            repeat([left - step, y], [left, y], clear.left);
            repeat([right + step, y], [right, y], clear.right);
        }
    }
    for step in 1..=reach {
        for x in left - reach..=right + reach {
            repeat([x, top - step], [x, top], clear.top);
            repeat([x, bottom + step], [x, bottom], clear.bottom);
        }
    }
}
