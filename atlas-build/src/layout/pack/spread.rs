//! Divides items among several pages.
//!
//! Items that are drawn together, such as an animation's frames, should share a page. So groups
//! that overlap are merged (union-find), each becomes one block, and rectangle-pack assigns blocks
//! to pages as a bin-packing problem. Only that assignment is kept: each page is then packed anew.
//! If that fails, or there are no groups, pages are filled greedily, one after another.

use std::collections::BTreeMap;

use rectangle_pack::{
    GroupedRectsToPlace, RectToInsert, TargetBin, contains_smallest_box, pack_rects,
    volume_heuristic,
};

use super::cells::{Cells, Sharing};
use super::search::plain_order;
use super::{Item, Overflow, PackedPage, Packer, Placement, skyline, with_white_texel};
use crate::run::limits::area;
use crate::settings::Packing;

/// rectangle-pack's time grows with the square of its input, so many loose items go in bundles.
const MOST_BLOCKS: usize = 500;

/// The members of each page, and their layout.
type Pages = Vec<(Vec<usize>, PackedPage)>;

pub(super) fn spread(
    packer: Packer,
    items: &[Item],
    groups: &[Vec<usize>],
) -> Result<Pages, Overflow> {
    if packer.packing.max_pages > 1 && !groups.is_empty() {
        let pages = assign(packer.packing, items, groups).and_then(|pages| {
            pages
                .into_iter()
                .map(|members| packer.page(items, &members).map(|packed| (members, packed)))
                .collect()
        });
        if let Some(pages) = pages {
            return Ok(pages);
        }
    }
    fill_in_turn(packer, items)
}

/// Makes a block of each group, and lets rectangle-pack give each block a page.
fn assign(packing: Packing, items: &[Item], groups: &[Vec<usize>]) -> Option<Vec<Vec<usize>>> {
    // The last rows of each page are kept for the white texel.
    let bounds = [packing.side(), packing.side() - 3];
    let mut taken = vec![false; items.len()];
    let mut blocks = Vec::new();
    for group in merge_overlapping(groups, items.len()) {
        if let Some(size) = block(packing, items, &group, bounds) {
            for &member in &group {
                taken[member] = true;
            }
            blocks.push((group, size));
        }
    }
    let mut loose: Vec<usize> = (0..items.len()).filter(|&index| !taken[index]).collect();
    loose.sort_by_key(|&index| items[index].size[1]);
    let mut bundles: Vec<&[usize]> =
        loose.chunks(loose.len().div_ceil(MOST_BLOCKS).max(1)).collect();
    while let Some(bundle) = bundles.pop() {
        match block(packing, items, bundle, bounds) {
            Some(size) => blocks.push((bundle.to_vec(), size)),
            None if bundle.len() > 1 => bundles.extend(bundle.chunks(1)),
            None => return None,
        }
    }

    let mut rects = GroupedRectsToPlace::<usize, ()>::new();
    for (index, &(_, [width, height])) in blocks.iter().enumerate() {
        rects.push_rect(index, None, RectToInsert::new(width, height, 1));
    }
    let mut bins: BTreeMap<u32, _> = (0..packing.max_pages)
        .map(|page| (page, TargetBin::new(bounds[0], bounds[1], 1)))
        .collect();
    let packed = pack_rects(&rects, &mut bins, &volume_heuristic, &contains_smallest_box).ok()?;
    let mut pages = BTreeMap::<u32, Vec<usize>>::new();
    for (index, (members, _)) in blocks.into_iter().enumerate() {
        pages.entry(packed.packed_locations()[&index].0).or_default().extend(members);
    }
    Some(pages.into_values().collect())
}

/// Animations share frames, and fonts share glyphs.
fn merge_overlapping(groups: &[Vec<usize>], item_count: usize) -> impl Iterator<Item = Vec<usize>> {
    fn root(parents: &mut [usize], mut item: usize) -> usize {
        while parents[item] != item {
            parents[item] = parents[parents[item]];
            item = parents[item];
        }
        item
    }
    let mut parents: Vec<usize> = (0..item_count).collect();
    for pair in groups.iter().flat_map(|group| group.windows(2)) {
        let [first, second] = [pair[0], pair[1]].map(|item| root(&mut parents, item));
        parents[second] = first;
    }
    let mut merged = BTreeMap::<usize, Vec<usize>>::new();
    for item in 0..item_count {
        merged.entry(root(&mut parents, item)).or_default().push(item);
    }
    merged.into_values().filter(|group| group.len() > 1)
}

/// The size of `members` laid out across the page, so that blocks stack well.
fn block(
    packing: Packing,
    items: &[Item],
    members: &[usize],
    bounds: [u32; 2],
) -> Option<[u32; 2]> {
    let items: Vec<Item> = members.iter().map(|&member| items[member]).collect();
    let cells = Cells::new(&items, packing, Sharing::None);
    let height = (cells.area / u64::from(bounds[0])) as u32;
    let tallest = cells.shapes.iter().map(|shape| shape.size[1]).max()?;
    // Within one row, a narrower strip keeps the cells from leaning on opposite walls.
    let row: u64 =
        cells.shapes.iter().map(|shape| u64::from(shape.size[0]) * shape.items.len() as u64).sum();
    let width = if height < tallest { row.min(bounds[0].into()) as u32 } else { bounds[0] };
    let outcome = skyline::lay(&cells, &plain_order(&cells, 3), [width, bounds[1]]);
    (outcome.left_over == 0).then_some(outcome.extent)
}

/// Fills one page after another as tightly as it can, whatever that does to groups.
fn fill_in_turn(packer: Packer, items: &[Item]) -> Result<Pages, Overflow> {
    let mut remaining: Vec<usize> = (0..items.len()).collect();
    let mut filled = Vec::new();
    while !remaining.is_empty() && filled.len() < packer.packing.max_pages as usize {
        let Some((members, packed)) = fill(packer.packing, items, &remaining) else { break };
        remaining.retain(|index| members.binary_search(index).is_err());
        filled.push((members, packed));
    }
    if !remaining.is_empty() {
        return Err(Overflow(remaining));
    }
    let tighten = |(members, packed): (Vec<usize>, PackedPage)| {
        let tighter =
            packer.page(items, &members).filter(|tighter| area(tighter.size) < area(packed.size));
        (members, tighter.unwrap_or(packed))
    };
    Ok(filled.into_iter().map(tighten).collect())
}

/// A full page of some of `candidates`, or `None` if none of them fits.
fn fill(
    packing: Packing,
    items: &[Item],
    candidates: &[usize],
) -> Option<(Vec<usize>, PackedPage)> {
    let with_white = with_white_texel(items, candidates);
    let cells = Cells::new(&with_white, packing, Sharing::None);
    let outcome = skyline::lay(&cells, &plain_order(&cells, 1), [packing.side(); 2]);
    let mut placements = cells.placements(&outcome.laid);
    // In a page that is full to the last pixel, the smallest item makes way for the white texel.
    let white = placements.pop()?.or_else(|| {
        let placed = (0..candidates.len()).filter(|&index| placements[index].is_some());
        let smallest = placed.min_by_key(|&index| with_white[index].area())?;
        placements[smallest].take()
    })?;
    let placed = candidates
        .iter()
        .zip(placements)
        .filter_map(|(&member, placement)| Some((member, placement?)));
    let (members, mut placements): (Vec<usize>, Vec<Placement>) = placed.unzip();
    placements.push(white);
    let size = outcome.extent.map(|side| packing.page_side(side));
    (!members.is_empty()).then_some((members, PackedPage { size, placements }))
}
