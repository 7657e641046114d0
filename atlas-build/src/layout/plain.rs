//! Lays out plain pages. Their engine clamps no sample to its sprite, and has one filter for a page.

use atlas_format::Sampling;

use super::alias::{self, Alias, Aliases};
use super::pack::{Item, Layout};
use crate::model::geometry::Sides;
use crate::model::picture::Picture;
use crate::model::regions::RegionSource;

/// The texels of repeated edge around a picture. Multisampling shades a pixel's centre, up to 0.4
/// pixels outside the quad, so this serves for a sprite that is drawn at 0.27 of its size or more.
pub(crate) fn gutter(density: f32) -> u32 {
    (2.0 * density.max(1.0)).ceil() as u32
}

/// Equal pictures are one only if they have one filter and one gutter.
pub(super) fn merge(pictures: &[&Picture], sources: &[RegionSource<'_>]) -> Aliases {
    let mut stored = std::collections::HashMap::new();
    let split = |(alias, source): (Option<Alias>, &RegionSource<'_>)| {
        let (alias, count) = (alias?, stored.len());
        let key = (alias.stored, source.sampling, gutter(source.density));
        Some(Alias { stored: *stored.entry(key).or_insert(count), ..alias })
    };
    alias::merge(pictures, false).into_iter().zip(sources).map(split).collect()
}

/// Has `pack` place the items of each filter, with their groups. `sources` has one for each item.
pub(super) fn pack<Error>(
    items: &[Item],
    sources: &[&RegionSource<'_>],
    groups: &[Vec<usize>],
    pack: impl Fn(Vec<Item>, Vec<Vec<usize>>, &[usize]) -> Result<Layout, Error>,
) -> Result<Layout, Error> {
    let mut whole =
        Layout { page_sizes: Vec::new(), placements: vec![Default::default(); items.len()] };
    // The packer leaves one texel of gutter by itself.
    let inset = |index: usize| gutter(sources[index].density) - 1;
    for filter in [Sampling::Linear, Sampling::Nearest] {
        let own =
            Vec::from_iter((0..items.len()).filter(|&index| sources[index].sampling == filter));
        if own.is_empty() && !(items.is_empty() && whole.page_sizes.is_empty()) {
            continue;
        }
        let item = |&index: &usize| Item {
            size: items[index].size.map(|side| side + 2 * inset(index)),
            clear_sides: Sides::all(false),
            ..items[index]
        };
        let group = |group: &Vec<usize>| {
            group.iter().filter_map(|index| own.binary_search(index).ok()).collect()
        };
        let layout =
            pack(own.iter().map(item).collect(), groups.iter().map(group).collect(), &own)?;
        for (&index, mut placement) in own.iter().zip(layout.placements) {
            placement.page += whole.page_sizes.len();
            placement.position = placement.position.map(|along| along + inset(index));
            whole.placements[index] = placement;
        }
        whole.page_sizes.extend(layout.page_sizes);
    }
    Ok(whole)
}
