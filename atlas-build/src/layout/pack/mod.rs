//! Decides where rectangles go. It knows nothing of pixels.
//!
//! `cells` turns items into rectangles that include their gutters, `skyline` lays those down in a
//! given order, `search` looks for the order and width that give the smallest page, and `spread`
//! divides what does not fit into one page, with `assign` choosing each item's page.

mod assign;
mod cells;
#[cfg(test)]
mod checker;
mod search;
mod skyline;
mod spread;

use atlas_format::Orientation;
use serde::{Deserialize, Serialize};

use crate::model::geometry::Sides;
use crate::run::threads::Threads;
use crate::settings::Packing;

/// How hard to look for small pages, and for a small blob.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Effort {
    /// A few layouts, and pixels stored as they are.
    Quick,
    /// A search of a fixed number of steps, and compressed pixels.
    Best,
}

/// An image that needs room, and a gutter of one pixel around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Item {
    pub(crate) size: [u32; 2],
    /// Where the gutter is transparent, and so may be a neighbour's too.
    pub(crate) clear_sides: Sides<bool>,
    pub(crate) may_rotate: bool,
    /// Whether its own outermost lines serve as the gutter, as those of a piece of a sprite do.
    /// Its size and its placement then include them.
    pub(crate) holds_gutter: bool,
}

impl Item {
    /// With a gutter of its own.
    pub(crate) fn area(&self) -> u64 {
        crate::run::limits::area(self.outer_size())
    }

    fn outer_size(&self) -> [u32; 2] {
        if self.holds_gutter { self.size } else { [self.size[0] + 2, self.size[1] + 2] }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Placement {
    pub(crate) page: usize,
    /// The top-left corner, inside the gutter.
    pub(crate) position: [u32; 2],
    /// By [`Packing::rotation`].
    pub(crate) rotated: bool,
}

impl Placement {
    pub(crate) fn orientation(self, packing: Packing) -> Orientation {
        if self.rotated { packing.rotation } else { Orientation::UPRIGHT }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Layout {
    pub(crate) page_sizes: Vec<[u32; 2]>,
    /// One for each item.
    pub(crate) placements: Vec<Placement>,
}

/// The items that found no room.
#[derive(Debug)]
pub(crate) struct Overflow(pub(crate) Vec<usize>);

/// One packed page: its size, and a placement for each of the items that were given.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PackedPage {
    pub(crate) size: [u32; 2],
    pub(crate) placements: Vec<Placement>,
}

#[derive(Clone, Copy)]
pub(crate) struct Packer {
    pub(crate) packing: Packing,
    pub(crate) effort: Effort,
    pub(crate) threads: Threads,
}

impl Packer {
    /// `groups` list the items that should share a page.
    pub(crate) fn pack(self, items: &[Item], groups: &[Vec<usize>]) -> Result<Layout, Overflow> {
        if items.is_empty() {
            // Even a transparent sprite names a page, and no texture may be empty.
            return Ok(Layout { page_sizes: vec![[1, 1]], placements: Vec::new() });
        }
        let pages = match self.one_page(items) {
            Some(packed) => vec![((0..items.len()).collect(), packed)],
            None => spread::spread(self, items, groups)?,
        };
        let mut layout =
            Layout { page_sizes: Vec::new(), placements: vec![Placement::default(); items.len()] };
        for (page, (members, packed)) in pages.into_iter().enumerate() {
            layout.page_sizes.push(packed.size);
            for (member, placement) in members.into_iter().zip(packed.placements) {
                layout.placements[member] = Placement { page, ..placement };
            }
        }
        Ok(layout)
    }

    /// The smallest page found for all of `items`.
    pub(crate) fn one_page(self, items: &[Item]) -> Option<PackedPage> {
        search::smallest(self, items)
    }

    /// Whether one of the first layouts that are tried gets `items` into a page.
    pub(crate) fn fits(self, items: &[Item]) -> bool {
        search::first_page(self.packing, items).is_some()
    }
}

fn select(items: &[Item], members: &[usize]) -> Vec<Item> {
    members.iter().map(|&member| items[member]).collect()
}
