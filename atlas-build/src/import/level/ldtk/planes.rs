//! LDtk's tiles stack, leave the grid, and are drawn in the order of their list. Slots are drawn row
//! by row, so a tile that would then lie under an earlier one goes to a later plane.

use std::collections::HashMap;

use atlas_format::level::Rows;

pub(super) struct Planes {
    /// The side of a tile.
    side: i64,
    /// For each square of that side: the plane, row and column of the last tile that touches it.
    tops: HashMap<[i64; 2], (usize, [i32; 2])>,
    entries: Vec<Vec<[i32; 3]>>,
}

impl Planes {
    pub(super) fn new(side: u32) -> Self {
        Self { side: side.into(), tops: HashMap::new(), entries: Vec::new() }
    }

    pub(super) fn add(&mut self, corner: [i32; 2], [column, row]: [i32; 2], brush: i32) {
        let [across, down] = corner.map(|start| {
            let start = i64::from(start);
            start.div_euclid(self.side)..=(start + self.side - 1).div_euclid(self.side)
        });
        let squares = || down.clone().flat_map(|y| across.clone().map(move |x| [x, y]));
        let below = squares().filter_map(|square| self.tops.get(&square));
        let plane = below
            .map(|&(plane, slot)| plane + usize::from(slot > [row, column]))
            .max()
            .unwrap_or(0);
        self.tops.extend(squares().map(|square| (square, (plane, [row, column]))));
        self.entries.resize_with(self.entries.len().max(plane + 1), Vec::new);
        self.entries[plane].push([column, row, brush]);
    }

    pub(super) fn finish(self) -> Vec<Rows> {
        self.entries.into_iter().map(Rows::new).collect()
    }
}
