//! Puts the sprites of one saved file in force. No page is packed again: they go on the pages that images share.

use atlas_build::Atlas;
use atlas_format::{Bitmap, Page, Region};

use crate::atlas::tables::Tables;
use crate::texture::Texture;
use crate::texture::picture::Picture;
use crate::texture::shared::Plot;

/// `alone` has nothing but that file's sprites. Tells whether any differs.
pub(super) fn update(merged: &mut Tables, Atlas { tables, pages, .. }: Atlas) -> bool {
    let place = |(page, pixels): (&Page, Bitmap)| match (!page.is_plain)
        .then(|| Plot::unbudgeted(&pixels))
        .flatten()
    {
        Some(plot) => Picture::of_plot(&plot, [0.0; 2], Default::default()),
        None => Picture::of_texture(Texture::rebuilt(page, pixels)),
    };
    let (pages, mut differs) = (Vec::from_iter(tables.pages.iter().zip(pages).map(place)), false);
    // A file's sprites come in the same order in both.
    let mut next = 0;
    for (sprite, region) in tables.sprites.into_iter().zip(tables.regions) {
        let mut order = (next..merged.sprites.len()).chain(0..next);
        let Some(index) = order.find(|&index| merged.sprites[index].name == sprite.name) else {
            continue;
        };
        let (page, [x, y, width, height]) = (&pages[usize::from(region.page)], region.rect);
        let rect = [page.region.rect[0] + x, page.region.rect[1] + y, width, height];
        let (old, new) =
            (&merged.pictures[index], page.restyled(|own| *own = Region { rect, ..region }));
        let look =
            |it: &Picture| (it.region.size, it.region.offset, it.region.pivot, it.trimmed_pixels());
        if look(old) != look(&new) || merged.sprites[index].borders != sprite.borders {
            (merged.pictures[index], merged.sprites[index].borders, differs) =
                (new, sprite.borders, true);
            merged.silhouettes[index].take();
        }
        next = index + 1;
    }
    differs
}
