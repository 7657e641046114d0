//! Divides items among several pages.
//!
//! Filling one page after another shows how many are enough, but tears groups apart. So `assign`
//! is asked to keep them whole on as many pages or fewer, by area. If no such pages can be packed,
//! it is asked by shape, on any number of pages. The filled pages are the last resort.

use super::assign::{Assignment, Bundles};
use super::cells::{Cells, Sharing};
use super::search::{self, plain_order};
use super::{Item, Overflow, PackedPage, Packer, Placement, select, skyline};
use crate::run::limits::area;
use crate::settings::Packing;

/// How full pages are made, in sixteenths of the way from an even share to the whole page.
/// Full ones leave a small last page, and even ones are the easiest to pack.
const FULLNESS: [u64; 4] = [15, 12, 6, 1];

/// The members of each page, and their layout.
type Pages = Vec<(Vec<usize>, PackedPage)>;

pub(super) fn spread(
    packer: Packer,
    items: &[Item],
    groups: &[Vec<usize>],
) -> Result<Pages, Overflow> {
    let packing = packer.packing;
    let filled = fill_in_turn(packing, items);
    let pages = if packing.max_pages > 1 {
        let bundles = Bundles::new(packing, items, groups);
        let enough = filled.as_ref().map_or(packing.max_pages, |pages| pages.len() as u32);
        let by_shape = || {
            let pages = (!groups.is_empty()).then(|| bundles.by_shape(packing.max_pages))??;
            first_pages(packing, items, pages)
        };
        let on_more_pages = || {
            let counts = [enough + 1, enough * 2, packing.max_pages].into_iter();
            counts
                .filter(|_| packing.insist_on_groups && !groups.is_empty())
                .find_map(|count| by_area(packing, items, &bundles, count.min(packing.max_pages)))
        };
        let whole = by_area(packing, items, &bundles, enough).or_else(by_shape);
        whole.or_else(on_more_pages).map_or(filled, Ok)?
    } else {
        filled?
    };
    let tighten = |(members, packed): (Vec<usize>, PackedPage)| {
        let tighter = packer
            .one_page(&select(items, &members))
            .filter(|tighter| area(tighter.size) < area(packed.size));
        (members, tighter.unwrap_or(packed))
    };
    Ok(pages.into_iter().map(tighten).collect())
}

/// Tries the fewest pages that have the area, and then the two counts that end in `enough`.
fn by_area(packing: Packing, items: &[Item], bundles: &Bundles<'_>, enough: u32) -> Option<Pages> {
    let page_area = area([packing.side(); 2]);
    let fewest = u32::try_from(bundles.area.div_ceil(page_area)).ok()?.max(2);
    for count in (fewest..=enough).filter(|&count| count == fewest || count + 1 >= enough) {
        let share = bundles.area.div_ceil(count.into());
        for sixteenths in FULLNESS {
            let capacity = share + (page_area - share) * sixteenths / 16;
            if let Some(pages) = bundles
                .by_area(count, capacity)
                .and_then(|pages| first_pages(packing, items, pages))
            {
                return Some(pages);
            }
        }
    }
    None
}

/// `None` unless each page's members fit into it.
fn first_pages(packing: Packing, items: &[Item], pages: Assignment) -> Option<Pages> {
    let packed = |members: Vec<usize>| {
        search::first_page(packing, &select(items, &members)).map(|page| (members, page))
    };
    pages.into_iter().map(packed).collect()
}

/// Fills one page after another as tightly as it can, whatever that does to groups.
fn fill_in_turn(packing: Packing, items: &[Item]) -> Result<Pages, Overflow> {
    let mut remaining: Vec<usize> = (0..items.len()).collect();
    let mut filled = Vec::new();
    while !remaining.is_empty() && filled.len() < packing.max_pages as usize {
        let Some((members, packed)) = fill(packing, items, &remaining) else { break };
        remaining.retain(|index| members.binary_search(index).is_err());
        filled.push((members, packed));
    }
    if remaining.is_empty() { Ok(filled) } else { Err(Overflow(remaining)) }
}

/// A full page of some of `candidates`, or `None` if none of them fits.
fn fill(
    packing: Packing,
    items: &[Item],
    candidates: &[usize],
) -> Option<(Vec<usize>, PackedPage)> {
    let items = select(items, candidates);
    let cells = Cells::new(&items, packing, Sharing::None);
    let outcome = skyline::lay(&cells, &plain_order(&cells, 1), [packing.side(); 2]);
    let placed = candidates
        .iter()
        .zip(cells.placements(&outcome.laid))
        .filter_map(|(&member, placement)| Some((member, placement?)));
    let (members, placements): (Vec<usize>, Vec<Placement>) = placed.unzip();
    let size = outcome.extent.map(|side| packing.page_side(side));
    (!members.is_empty()).then_some((members, PackedPage { size, placements }))
}
