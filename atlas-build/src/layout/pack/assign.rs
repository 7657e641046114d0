//! Chooses a page for each item, with rectangle-pack. It decides no position within a page.
//!
//! Items that are drawn together, such as an animation's frames, should share a page. So groups
//! that overlap are merged (union-find) and kept whole, in *bundles*. rectangle-pack deals the
//! bundles out to pages, the largest first, either as bars as long as their areas or as blocks.

use std::collections::BTreeMap;

use rectangle_pack::{
    GroupedRectsToPlace, RectToInsert, TargetBin, contains_smallest_box, pack_rects,
    volume_heuristic,
};

use super::cells::{Cells, Sharing, least_area};
use super::search::plain_order;
use super::{Item, select, skyline};
use crate::run::limits::area;
use crate::settings::Packing;

/// Small groups and loose items are bundled to this fraction of a page.
const BUNDLES_PER_PAGE: u64 = 256;
/// Bundles grow beyond that in a huge atlas, because rectangle-pack's time is quadratic.
const MOST_BUNDLES: u64 = 2000;

/// The members of each page.
pub(super) type Assignment = Vec<Vec<usize>>;

#[derive(Default)]
struct Bundle {
    members: Vec<usize>,
    area: u64,
}

pub(super) struct Bundles<'a> {
    packing: Packing,
    items: &'a [Item],
    list: Vec<Bundle>,
    /// Of all items together.
    pub(super) area: u64,
}

impl<'a> Bundles<'a> {
    pub(super) fn new(packing: Packing, items: &'a [Item], groups: &[Vec<usize>]) -> Self {
        let area_of = |members: &[usize]| -> u64 {
            members.iter().map(|&member| least_area(&items[member], packing)).sum()
        };
        let mut units = Vec::new();
        for group in merge_overlapping(groups, items.len()) {
            if group.len() == 1 || block(packing, items, &group).is_some() {
                units.push(group);
            } else {
                units.extend(group.into_iter().map(|member| vec![member]));
            }
        }
        let total: u64 = units.iter().map(|unit| area_of(unit)).sum();
        let enough = (area([packing.side(); 2]) / BUNDLES_PER_PAGE).max(total / MOST_BUNDLES);
        let (mut list, mut open) = (Vec::new(), Bundle::default());
        for members in units {
            let area = area_of(&members);
            if area >= enough {
                list.push(Bundle { members, area });
                continue;
            }
            open.members.extend(members);
            open.area += area;
            if open.area >= enough {
                list.push(std::mem::take(&mut open));
            }
        }
        if !open.members.is_empty() {
            list.push(open);
        }
        Self { packing, items, list, area: total }
    }

    /// Gives no page more than the area `capacity`. Whether the shapes fit is left to be seen.
    pub(super) fn by_area(&self, pages: u32, capacity: u64) -> Option<Assignment> {
        let bars = self.list.iter().map(|bundle| Some([bundle.area.try_into().ok()?, 1]));
        self.deal(bars, pages, [capacity.try_into().ok()?, 1])
    }

    /// Respects shapes, which large items need, but leaves room unused between the blocks.
    pub(super) fn by_shape(&self, pages: u32) -> Option<Assignment> {
        let blocks =
            self.list.iter().map(|bundle| block(self.packing, self.items, &bundle.members));
        self.deal(blocks, pages, [self.packing.side(); 2])
    }

    /// `sizes` has one for each bundle.
    fn deal(
        &self,
        sizes: impl Iterator<Item = Option<[u32; 2]>>,
        pages: u32,
        bounds: [u32; 2],
    ) -> Option<Assignment> {
        let mut rects = GroupedRectsToPlace::<usize, ()>::new();
        for (index, size) in sizes.enumerate() {
            let [width, height] = size?;
            rects.push_rect(index, None, RectToInsert::new(width, height, 1));
        }
        let mut bins: BTreeMap<u32, _> =
            (0..pages).map(|page| (page, TargetBin::new(bounds[0], bounds[1], 1))).collect();
        let packed =
            pack_rects(&rects, &mut bins, &volume_heuristic, &contains_smallest_box).ok()?;
        let mut pages = BTreeMap::<u32, Vec<usize>>::new();
        for (index, bundle) in self.list.iter().enumerate() {
            pages.entry(packed.packed_locations()[&index].0).or_default().extend(&bundle.members);
        }
        Some(pages.into_values().collect())
    }
}

/// Animations share frames, and fonts share glyphs. A loose item is a group of one.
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
    merged.into_values()
}

/// The size of `members` laid out across the page, so that blocks stack well.
fn block(packing: Packing, items: &[Item], members: &[usize]) -> Option<[u32; 2]> {
    let bounds = [packing.side(); 2];
    let items = select(items, members);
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
