//! Turns items into cells, which hold their gutters and must not overlap.
//!
//! A *private* cell has a gutter on every side. A *sharing* cell ends in a transparent column and
//! row, and relies on finding the same to its left and above. That saves a pixel on an axis whose
//! two sides are transparent, and costs one where neither is. So each kind gets a zone of the page.
//!
//! Along one axis, with `#` for ink, `e` for a repeated edge and `.` for transparency:
//!
//! ```text
//! sides          private   sharing
//! both clear     .###.     ###.
//! one clear      e###.     e###.
//! neither        e###e     e###e.
//! ```
//!
//! Cells of equal size form a [`Shape`]. The packer orders shapes, so a thousand equal tiles are
//! one choice to it, and items are assigned to the cells of their shape afterwards.

use std::collections::BTreeMap;

use super::{Item, Placement};
use crate::model::geometry::Sides;
use crate::run::limits::area;
use crate::settings::Packing;

/// Which items get sharing cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sharing {
    None,
    WhereSmaller,
    All,
}

/// Items whose cells are equal, and so interchangeable.
#[derive(Debug)]
pub(super) struct Shape {
    /// If the shape may turn, its width is the longer side.
    pub(super) size: [u32; 2],
    pub(super) may_rotate: bool,
    pub(super) shares: bool,
    pub(super) items: Vec<usize>,
}

#[derive(Debug)]
pub(super) struct Cells<'a> {
    items: &'a [Item],
    packing: Packing,
    pub(super) shapes: Vec<Shape>,
    /// Of all cells together, which no page can beat.
    pub(super) area: u64,
}

/// A cell that has been placed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Laid {
    pub(super) shape: usize,
    pub(super) corner: [u32; 2],
    pub(super) width: u32,
}

impl<'a> Cells<'a> {
    pub(super) fn new(items: &'a [Item], packing: Packing, sharing: Sharing) -> Self {
        let mut by_shape = BTreeMap::<_, Vec<usize>>::new();
        let mut total = 0;
        for (index, item) in items.iter().enumerate() {
            let shares = match sharing {
                Sharing::None => false,
                Sharing::WhereSmaller => area(cell_size(item, true)) < item.area(),
                Sharing::All => true,
            };
            let [width, height] = cell_size(item, shares);
            total += area([width, height]);
            let may_rotate = packing.rotate && item.may_rotate && width != height;
            let (width, height) =
                if may_rotate && width < height { (height, width) } else { (width, height) };
            by_shape.entry((width, height, may_rotate, shares)).or_default().push(index);
        }
        let shape = |((width, height, may_rotate, shares), items)| Shape {
            size: [width, height],
            may_rotate,
            shares,
            items,
        };
        Self { items, packing, shapes: by_shape.into_iter().map(shape).collect(), area: total }
    }

    /// Where each item lies, if its cell was laid down.
    pub(super) fn placements(&self, laid: &[Laid]) -> Vec<Option<Placement>> {
        let mut placements = vec![None; self.items.len()];
        let mut used = vec![0; self.shapes.len()];
        for &Laid { shape, corner: [x, y], width } in laid {
            let Shape { items, shares, .. } = &self.shapes[shape];
            let index = items[used[shape]];
            used[shape] += 1;
            let item = &self.items[index];
            let rotated = cell_size(item, *shares)[0] != width;
            let clear = if rotated {
                item.clear_sides.oriented(self.packing.rotation)
            } else {
                item.clear_sides
            };
            let start = |corner: u32, is_clear: bool| {
                corner + u32::from(!item.holds_gutter) - u32::from(*shares && is_clear)
            };
            placements[index] = Some(Placement {
                page: 0,
                position: [start(x, clear.left), start(y, clear.top)],
                rotated,
            });
        }
        placements
    }
}

/// The area of the smallest cell that `item` can have.
pub(super) fn least_area(item: &Item, packing: Packing) -> u64 {
    item.area().min(area(cell_size(item, packing.share_gutters)))
}

fn cell_size(item: &Item, shares: bool) -> [u32; 2] {
    let ([width, height], Sides { left, top, right, bottom }) =
        (item.outer_size(), item.clear_sides);
    if shares {
        [width + 1 - left as u32 - right as u32, height + 1 - top as u32 - bottom as u32]
    } else {
        [width, height]
    }
}
