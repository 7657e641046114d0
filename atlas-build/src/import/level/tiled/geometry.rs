//! Where a map's orientation puts its cells and its objects.

use atlas_format::level::{Lattice, Projection};

use super::node::{Node, SAVE_AGAIN};
use crate::run::diagnostic::Diagnostic;
use crate::run::limits;

pub(super) struct Geometry {
    pub(super) lattice: Lattice,
    pub(super) is_hexagonal: bool,
    /// Its columns and rows, unless it is infinite.
    pub(super) size: Option<[u32; 2]>,
    pub(super) space: Space,
}

/// From the coordinates of objects to pixels.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Space {
    pub(super) origin: [f32; 2],
    pub(super) axes: [[f32; 2]; 2],
    pub(super) is_isometric: bool,
}

impl Space {
    pub(super) const PLAIN: Self =
        Self { origin: [0.0; 2], axes: [[1.0, 0.0], [0.0, 1.0]], is_isometric: false };

    /// Both coordinates run along the grid, and count the height of a cell for each.
    pub(super) fn isometric([width, height]: [f32; 2], origin: [f32; 2]) -> Self {
        let across = width / 2.0 / height;
        Self { origin, axes: [[across, 0.5], [-across, 0.5]], is_isometric: true }
    }

    pub(super) fn step(self, [x, y]: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| x * self.axes[0][axis] + y * self.axes[1][axis])
    }

    pub(super) fn point(self, point: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| self.origin[axis] + self.step(point)[axis])
    }
}

impl Geometry {
    pub(super) fn of(map: &Node<'_>) -> Option<Self> {
        let refuse = |key, message: String| {
            map.fail(key, Diagnostic::new(message).with_help(SAVE_AGAIN));
            None
        };
        let sides = ["tilewidth", "tileheight"].map(|key| map.whole(key).unwrap_or(0));
        if sides.iter().any(|side| !(1..=limits::SIDE).contains(side)) {
            return refuse(
                "tilewidth",
                format!("the sides of a cell must be from 1 to {} pixels", limits::SIDE),
            );
        }
        let (size @ [width, height], counts) =
            (sides.map(|it| it as f32), ["width", "height"].map(|key| map.whole(key).unwrap_or(0)));
        let orientation = map.word("orientation").unwrap_or("orthogonal");
        let (lattice, space) = match orientation {
            "orthogonal" => square(map, size, [0.0; 2]),
            "oblique" => square(map, size, map.pair(["skewx", "skewy"], 0.0)),
            "isometric" => {
                let top = (counts[1] as f32 * width / 2.0).floor();
                let steps = [[width / 2.0, 0.0], [0.0, height / 2.0]];
                let origin = [top - width / 2.0, height];
                (
                    Lattice { projection: Projection::Isometric, size, origin, steps },
                    Space::isometric(size, [top, 0.0]),
                )
            }
            "staggered" => (staggered(map, sides, 0), Space::PLAIN),
            "hexagonal" => {
                (staggered(map, sides, map.whole("hexsidelength").unwrap_or(0)), Space::PLAIN)
            }
            other => return refuse("orientation", format!("the orientation `{other}` is unknown")),
        };
        let [[a, b], [c, d]] = lattice.steps;
        if a * d == b * c {
            return refuse("orientation", "the cells of this map have no area".to_owned());
        }
        let size = (map.flag("infinite") != Some(true)).then_some(counts);
        Some(Self { lattice, is_hexagonal: orientation == "hexagonal", size, space })
    }

    /// The rectangle around all cells. Those of an infinite map run from the first of `extent` to its last.
    pub(super) fn bounds(&self, extent: Option<[[i32; 2]; 2]>) -> [f32; 4] {
        let whole =
            |size: [u32; 2]| [[0; 2], size.map(|side| side.min(i32::MAX as u32) as i32 - 1)];
        let Some([first, last]) = self
            .size
            .map(whole)
            .or(extent)
            .filter(|[_, last]| self.size.is_none() || last[0].min(last[1]) >= 0)
        else {
            return [0.0; 4];
        };
        // Where every other one is shifted, the second may stand out further than the first.
        let ends = |axis: usize| {
            [
                first[axis],
                (first[axis] + 1).min(last[axis]),
                (last[axis] - 1).max(first[axis]),
                last[axis],
            ]
        };
        let cells = ends(0).into_iter().flat_map(|x| ends(1).map(|y| [x, y]));
        let centers: Vec<[f32; 2]> =
            cells.map(|cell| self.lattice.center(self.lattice.slot(cell))).collect();
        let [[left, width], [top, height]] = [0, 1].map(|axis| {
            let slant = self.lattice.steps[1 - axis][axis].abs();
            let (along, side) =
                (centers.iter().map(|center| center[axis]), self.lattice.size[axis] + slant);
            let (least, most) =
                (along.clone().fold(f32::MAX, f32::min), along.fold(f32::MIN, f32::max));
            [least - side / 2.0, most - least + side]
        });
        if self.size.is_some() && matches!(self.lattice.projection, Projection::Staggered { .. }) {
            return [0.0, 0.0, left + width, top + height];
        }
        [left, top, width, height]
    }
}

/// Each row lies further right by the first `skew`, and each column further down by the second.
fn square(map: &Node<'_>, size @ [width, height]: [f32; 2], skew: [f32; 2]) -> (Lattice, Space) {
    let order = map.word("renderorder").unwrap_or_default();
    let signs =
        [order.starts_with("left"), order.ends_with("up")].map(|back| if back { -1 } else { 1 });
    let [across, down] = [[width, skew[1]], [skew[0], height]];
    let steps = [across.map(|it| it * signs[0] as f32), down.map(|it| it * signs[1] as f32)];
    let axes = [across.map(|it| it / width), down.map(|it| it / height)];
    (
        Lattice { projection: Projection::Square(signs), size, origin: down, steps },
        Space { axes, ..Space::PLAIN },
    )
}

/// Tiled rounds the sides of such cells down to even numbers.
fn staggered(map: &Node<'_>, sides: [u32; 2], side: u32) -> Lattice {
    let (axis, sides) =
        (usize::from(map.word("staggeraxis") != Some("x")), sides.map(|it| it & !1));
    let (size, side) = (sides.map(|it| it as f32), side.min(sides[axis]));
    let mut steps = [[size[0] / 2.0, 0.0], [0.0, size[1] / 2.0]];
    steps[axis][axis] = ((sides[axis] - side) / 2 + side) as f32;
    let even = map.word("staggerindex") == Some("even");
    let projection = Projection::Staggered { axis: axis as u8, even, side: side as f32 };
    Lattice { projection, size, origin: [0.0, size[1]], steps }
}
