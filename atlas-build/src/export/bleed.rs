//! Alpha bleeding: a transparent pixel gets the colour of a visible one beside it. An engine that
//! filters straight alpha would otherwise darken every edge.

use std::collections::BTreeSet;
use std::ops::Range;

use atlas_format::Bitmap;

use crate::emit::atlas::Atlas;

const NEIGHBOURS: [[i32; 2]; 8] =
    [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [1, -1], [-1, 1], [1, 1]];

/// Colour spreads only within a region and its gutter, so that none comes from another sprite.
pub(super) fn page(atlas: &Atlas, index: usize) -> Bitmap {
    let mut page = atlas.pages[index].clone();
    let regions = atlas.tables.regions.iter().filter(|region| usize::from(region.page) == index);
    let rects: BTreeSet<[u16; 4]> = regions.map(|region| region.rect).collect();
    for rect in rects.into_iter().filter(|rect| rect[2] > 0) {
        let with_gutter = [0, 1].map(|axis| {
            let (start, length) = (u32::from(rect[axis]), u32::from(rect[axis + 2]));
            start.saturating_sub(1)..page.size()[axis].min(start + length + 1)
        });
        bleed(&mut page, &with_gutter);
    }
    page
}

fn bleed(page: &mut Bitmap, [columns, rows]: &[Range<u32>; 2]) {
    let width = page.size()[0] as usize;
    for y in rows.clone() {
        for x in columns.clone() {
            if page.pixel([x, y])[3] > 0 {
                continue;
            }
            let visible = NEIGHBOURS
                .iter()
                .map(|&[right, down]| [x.wrapping_add_signed(right), y.wrapping_add_signed(down)])
                .filter(|[x, y]| columns.contains(x) && rows.contains(y))
                .map(|point| page.pixel(point))
                .find(|color| color[3] > 0);
            if let Some([red, green, blue, _]) = visible {
                page.pixels_mut()[y as usize * width + x as usize] = [red, green, blue, 0];
            }
        }
    }
}
