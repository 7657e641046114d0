//! The pages of sprites that stand alone. Each is the untrimmed image, and follows the packed pages.
//!
//! Such a page needs no gutter, because a texture is clamped at its edge.

use atlas_format::{Bitmap, Region};

use super::short;
use crate::model::assets::{Assets, Sprite};
use crate::run::diagnostic::Diagnostic;
use crate::run::limits;
use crate::settings::Packing;

/// The sprites that get a page, in the order of those, with their indices.
pub(crate) fn sprites(assets: &Assets) -> impl Iterator<Item = (usize, &Sprite)> {
    let has_page = |(_, sprite): &(usize, &Sprite)| {
        sprite.standalone && (sprite.painting.is_some() || !sprite.picture.is_empty())
    };
    assets.sprites.iter().enumerate().filter(has_page)
}

/// Moves their regions to the pages from `first_page` on.
pub(super) fn place(
    assets: &Assets,
    first_page: usize,
    packing: Packing,
    regions: &mut [Region],
) -> Result<(), Diagnostic> {
    // Texture coordinates cannot hold the far edge of the largest page.
    let (largest, of_levels) = (limits::PAGE_SIDE - 1, assets.levels.files());
    for (page, (index, Sprite { label, picture, .. })) in (first_page..).zip(sprites(assets)) {
        let is_exempt =
            packing.max_size == Packing::default().max_size && of_levels.contains(&*label.file);
        let side = if is_exempt { largest } else { packing.side().min(largest) };
        let [width, height] = short(picture.size);
        if u32::from(width.max(height)) > side {
            let message =
                format!("`{}` is {width}x{height}, and a page holds {side}x{side}", label.name);
            return Err(Diagnostic::new(message).in_file(&label.file).with_help(format!(
                "in atlas.toml, raise `max_size` (up to {largest}), or shrink it with `scale`"
            )));
        }
        let page = u16::try_from(page).map_err(|_| {
            Diagnostic::new(format!(
                "standalone sprites bring the atlas past {} pages",
                1 << u16::BITS
            ))
            .with_help("split them into several atlases")
        })?;
        let (rect, offset, clear_sides) = ([0, 0, width, height], [0; 2], [false; 4]);
        regions[index] = Region { page, rect, offset, clear_sides, ..regions[index] };
    }
    Ok(())
}

/// Where `power_of_two` makes the page larger than the image, a gutter repeats the edge.
pub(crate) fn page(sprite: &Sprite, packing: Packing) -> Bitmap {
    let (image, size @ [width, height]) = (sprite.picture.untrimmed(), sprite.picture.size);
    let page_size = size.map(|side| packing.page_side(side));
    if page_size == size {
        return image;
    }
    let mut page = Bitmap::new(page_size);
    let [right, down] = [0, 1].map(|axis| u32::from(page_size[axis] > size[axis]));
    for corner in [[right, down], [right, 0], [0, down], [0, 0]] {
        page.copy_from(&image, [0, 0, width, height], corner);
    }
    page
}
