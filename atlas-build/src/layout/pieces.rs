//! Packs an atlas in which some pictures are cut.
//!
//! All pieces of a picture must lie on one page, and only pieces on one page can share texels. So
//! pictures are first given their pages, and then each page is merged and packed on its own.

use std::cmp::Reverse;

use super::alias::{self, Aliases};
use super::cut::Part;
use super::pack::{Item, Layout, PackedPage, Packer, Placement};
use super::short;
use crate::run::cache::Key;
use crate::run::context::Context;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits::area;

/// The stored pictures of an atlas.
pub(super) struct Pieces<'a> {
    pub(super) packer: Packer,
    /// Of each, if it were whole.
    pub(super) items: &'a [Item],
    /// Of each; none if it is whole.
    pub(super) parts: Vec<Vec<Part>>,
}

/// What some pictures put into one page.
struct Contents {
    /// The distinct parts, and then the whole pictures.
    items: Vec<Item>,
    distinct_parts: usize,
    /// One for each part.
    aliases: Aliases,
}

impl Pieces<'_> {
    /// Places the parts, and the whole pictures. Of a cut one, the layout gives only the page.
    pub(super) fn pack(
        &mut self,
        groups: &[Vec<usize>],
        context: Context<'_>,
    ) -> Result<Option<Layout>, Diagnostic> {
        let all = (0..self.items.len()).collect();
        match self.pack_pages(&[all], context)? {
            None if self.packer.packing.max_pages > 1 => match self.divide(groups) {
                Some(pages) => self.pack_pages(&pages, context),
                None => Ok(None),
            },
            layout => Ok(layout),
        }
    }

    fn pack_pages(
        &mut self,
        pages: &[Vec<usize>],
        context: Context<'_>,
    ) -> Result<Option<Layout>, Diagnostic> {
        let (packer, placements) = (self.packer, vec![Placement::default(); self.items.len()]);
        let mut layout = Layout { page_sizes: Vec::new(), placements };
        for (page, members) in pages.iter().enumerate() {
            let Contents { items, distinct_parts, aliases } = self.contents(members);
            let key = Key::of(("pieces", &items, packer.packing, packer.effort));
            let packed = context.cached(key, |_| Ok::<_, Diagnostic>(packer.one_page(&items)))?;
            let Some(PackedPage { size, placements }) = packed else { return Ok(None) };
            layout.page_sizes.push(size);
            let (mut aliases, mut next_whole) = (aliases.into_iter().flatten(), distinct_parts);
            for &member in members {
                if self.parts[member].is_empty() {
                    layout.placements[member] = placements[next_whole];
                    next_whole += 1;
                }
                layout.placements[member].page = page;
                for (Part { piece, picture }, alias) in
                    self.parts[member].iter_mut().zip(&mut aliases)
                {
                    let placement = placements[alias.stored];
                    piece.orientation =
                        alias.orientation.then(placement.orientation(packer.packing));
                    let [x, y] = short(placement.position);
                    let [width, height] = short(piece.orientation.axes(picture.ink.size()));
                    piece.rect = [x, y, width, height];
                }
            }
        }
        Ok(Some(layout))
    }

    fn contents(&self, members: &[usize]) -> Contents {
        let parts = members.iter().flat_map(|&member| &self.parts[member]);
        let pictures: Vec<_> = parts.map(|part| &part.picture).collect();
        let aliases = alias::merge(&pictures, self.packer.packing.merge_mirrored);
        let mut items = Vec::new();
        for (picture, alias) in pictures.iter().zip(aliases.iter().flatten()) {
            if alias.stored == items.len() {
                let (size, clear_sides) = (picture.ink.size(), picture.clear_sides);
                items.push(Item { size, clear_sides, may_rotate: true, holds_gutter: true });
            }
        }
        let distinct_parts = items.len();
        let wholes = members.iter().filter(|&&member| self.parts[member].is_empty());
        items.extend(wholes.map(|&member| self.items[member]));
        Contents { items, distinct_parts, aliases }
    }

    /// The members of each page, by first fit in order of decreasing area. A page that cannot be
    /// packed is tried again with less in it, and a group that no page can hold is broken up.
    fn divide(&self, groups: &[Vec<usize>]) -> Option<Vec<Vec<usize>>> {
        let packing = self.packer.packing;
        let mut waiting = self.bundles(groups);
        let mut pages = Vec::new();
        while !waiting.is_empty() && pages.len() < packing.max_pages as usize {
            let largest = waiting[0].0;
            let mut capacity = area([packing.side(); 2]).max(largest);
            loop {
                let (members, rest, filled) = first_fit(&waiting, capacity);
                if self.packer.fits(&self.contents(&members).items) {
                    pages.push(members);
                    waiting = rest;
                    break;
                }
                // No page can hold the largest bundle, even alone.
                if filled == largest {
                    return None;
                }
                capacity = (filled - filled.div_ceil(24)).max(largest);
            }
        }
        waiting.is_empty().then_some(pages)
    }

    /// The pictures that share a page, with their area, from the largest down.
    fn bundles(&self, groups: &[Vec<usize>]) -> Vec<Bundle> {
        let mut is_taken = vec![false; self.items.len()];
        let mut bundles = Vec::new();
        for group in groups.iter().cloned().chain((0..self.items.len()).map(|one| vec![one])) {
            let mut members: Vec<usize> = group.into_iter().filter(|&it| !is_taken[it]).collect();
            members.sort_unstable();
            members.dedup();
            let items = self.contents(&members).items;
            if members.len() == 1 || (members.len() > 1 && self.packer.fits(&items)) {
                for &member in &members {
                    is_taken[member] = true;
                }
                bundles.push((items.iter().map(Item::area).sum(), members));
            }
        }
        bundles.sort_by_key(|(area, _)| Reverse(*area));
        bundles
    }
}

type Bundle = (u64, Vec<usize>);

/// The members of the bundles that `capacity` holds, the other bundles, and the area taken.
fn first_fit(bundles: &[Bundle], capacity: u64) -> (Vec<usize>, Vec<Bundle>, u64) {
    let (mut members, mut rest, mut filled) = (Vec::new(), Vec::new(), 0);
    for bundle @ (area, pictures) in bundles {
        if filled + area <= capacity {
            members.extend(pictures);
            filled += area;
        } else {
            rest.push(bundle.clone());
        }
    }
    (members, rest, filled)
}
