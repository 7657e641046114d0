//! What a game asks of the cells of a layer, and a copy in which they can change.

use std::sync::Arc;

use atlas_format::level::{self as format, Brush, Cells, Lattice, Rows};

use super::fields::Schema;
use super::layer::Layer;
use super::object::Object;
use super::tile::Tile;
use crate::atlas::Atlas;
use crate::geometry::rect::Rect;
use crate::geometry::sides::Sides;
use crate::geometry::transform::Transform;

/// A [`Layer`] whose cells a game can change. It is drawn and asked in the same ways. Its type is
/// `atlas::LayerCopy`.
///
/// ```
/// # use atlas_tests::manual::*;
/// # let mut batch = Batch::new();
/// let mut walls = atlas::level::cave::WALLS.copy();
/// walls.set_tile([2, 1], None);
/// walls.set_tile([3, 1], atlas::tileset::CAVE.tile(2));
/// batch.layer(&walls, [0.0, 0.0]);
/// ```
#[derive(Clone, Debug)]
pub struct LayerCopy<S: Schema = ()> {
    pub(crate) layer: Layer<S>,
    /// `None` stands for the layer's own.
    pub(crate) cells: Option<Arc<Cells>>,
}

/// Which rows of a layer's cells to read.
#[derive(Clone, Copy)]
enum Plane {
    Tiles(usize),
    Values,
}

/// What a layer and its copy both answer, given `layer` and `with_contents`.
macro_rules! queries {
    () => {
        /// The topmost tile of a cell.
        pub fn tile(&self, cell: [i32; 2]) -> Option<Tile<S>> {
            self.with_contents(|layer, cells| {
                let slot = layer.lattice.slot(cell);
                let brush = cells.planes.iter().rev().find_map(|plane| plane.get(slot))?;
                Some(Tile::__new(self.layer().0.atlas, cells.brushes[brush as usize].tile))
            })
        }

        /// The IntGrid value of a cell, which is 0 if it has none.
        pub fn value(&self, cell: [i32; 2]) -> i32 {
            self.with_contents(|layer, cells| {
                cells.values.get(layer.lattice.slot(cell)).unwrap_or(0)
            })
        }

        /// Each tile whose cell's [rectangle](Self::cell_rect) overlaps `area`, with that cell.
        pub fn tiles_in<Area: Into<Rect>>(
            &self,
            area: Area,
        ) -> impl Iterator<Item = ([i32; 2], Tile<S>)> + use<S, Area> {
            let ((layer, cells), atlas) = (self.contents(), self.layer().0.atlas);
            let brushes = brushes_in(layer, cells, area.into());
            brushes.map(move |(cell, brush)| (cell, Tile::__new(atlas, brush.tile)))
        }

        /// The same for the IntGrid values that are not 0.
        pub fn values_in<Area: Into<Rect>>(
            &self,
            area: Area,
        ) -> impl Iterator<Item = ([i32; 2], i32)> + use<S, Area> {
            let (layer, cells) = self.contents();
            entries_in(layer, cells, Plane::Values, area.into())
        }

        /// The collision shapes of [those tiles](Self::tiles_in), where they are drawn.
        pub fn shapes_in<Area: Into<Rect>>(
            &self,
            area: Area,
        ) -> impl Iterator<Item = Object<S>> + use<S, Area> {
            let ((layer, cells), atlas) = (self.contents(), self.layer().0.atlas);
            let brushes = brushes_in(layer, cells, area.into());
            brushes.flat_map(move |(cell, brush)| shapes(atlas, layer, cell, brush))
        }

        /// The cell that holds a point.
        pub fn cell_at(&self, point: impl Into<[f32; 2]>) -> [i32; 2] {
            let (layer, [x, y]) = (self.layer().data(), point.into());
            layer.lattice.cell_at([x - layer.offset[0], y - layer.offset[1]])
        }

        /// The rectangle of a cell. That of a diamond or a hexagon is the one around it.
        pub fn cell_rect(&self, cell: [i32; 2]) -> Rect {
            let layer = self.layer().data();
            slot_rect(layer, layer.lattice.slot(cell))
        }

        /// The width and height of a cell.
        pub fn cell_size(&self) -> [f32; 2] {
            self.layer().data().lattice.size
        }

        pub(crate) fn contents(&self) -> (&'static format::Layer, Arc<Cells>) {
            self.with_contents(|layer, cells| (layer, Arc::clone(cells)))
        }
    };
}

impl<S: Schema> Layer<S> {
    queries!();

    /// A copy that can change. It shares the cells until it does, and a hot reload leaves them.
    pub fn copy(self) -> LayerCopy<S> {
        LayerCopy { layer: self, cells: Some(self.contents().1) }
    }

    fn layer(self) -> Self {
        self
    }
}

impl<S: Schema> LayerCopy<S> {
    queries!();

    /// The layer that it is a copy of.
    pub fn layer(&self) -> Layer<S> {
        self.layer
    }

    /// Replaces all tiles of a cell, which may lie outside the level.
    ///
    /// # Panics
    /// If the cell is over a million from the first, or the tile is of another atlas.
    #[track_caller]
    pub fn set_tile(&mut self, cell: [i32; 2], tile: Option<Tile<S>>) {
        assert!(
            tile.is_none_or(|it| it.0.atlas == self.layer.0.atlas),
            "the tile is of another atlas"
        );
        let (slot, cells) = self.edit(cell);
        let brush = tile.map(|tile| Brush::of(tile.0.key)).map(|brush| {
            let known = cells.brushes.iter().position(|other| *other == brush);
            known.map_or_else(|| cells.add_brush(brush), |index| index as i32)
        });
        cells.planes.resize_with(cells.planes.len().max(1), Rows::default);
        for (index, plane) in cells.planes.iter_mut().enumerate() {
            plane.set(slot, brush.filter(|_| index == 0));
        }
    }

    /// Replaces the IntGrid value of a cell. Its tiles stay. It panics as [`Self::set_tile`] does.
    #[track_caller]
    pub fn set_value(&mut self, cell: [i32; 2], value: i32) {
        let (slot, cells) = self.edit(cell);
        cells.values.set(slot, (value != 0).then_some(value));
    }

    #[track_caller]
    fn edit(&mut self, cell: [i32; 2]) -> ([i32; 2], &mut Cells) {
        let is_near = cell.iter().all(|along| (-Lattice::REACH..=Lattice::REACH).contains(along));
        assert!(is_near, "the cell {cell:?} is over {} from the first", Lattice::REACH);
        let cells = self.cells.get_or_insert_with(|| self.layer.contents().1);
        (self.layer.data().lattice.slot(cell), Arc::make_mut(cells))
    }

    #[inline]
    fn with_contents<T>(&self, read: impl FnOnce(&'static format::Layer, &Arc<Cells>) -> T) -> T {
        match &self.cells {
            Some(cells) => read(self.layer.data(), cells),
            None => self.layer.with_contents(read),
        }
    }
}

fn slot_rect(layer: &format::Layer, slot: [i32; 2]) -> Rect {
    Rect::from_center(layer.lattice.center(slot), layer.lattice.size).translate(layer.offset)
}

/// The cell and the number of each entry whose rectangle overlaps `area`.
fn entries_in(
    layer: &'static format::Layer,
    cells: Arc<Cells>,
    plane: Plane,
    area: Rect,
) -> impl Iterator<Item = ([i32; 2], i32)> {
    fn rows(cells: &Cells, plane: Plane) -> &Rows {
        if let Plane::Tiles(index) = plane { &cells.planes[index] } else { &cells.values }
    }
    let (lattice, own) = (&layer.lattice, Sides::from(slot_rect(layer, [0; 2])));
    // Beyond this, steps along an axis would be infinite, and not numbers.
    let finite = |along: f32| along.clamp(-1e30, 1e30);
    let (Sides { start, end }, foot) = (Sides::from(area), lattice.foot([0; 2]));
    let [first, last] = lattice.slots_within(
        [0, 1].map(|axis| finite(start[axis] - own.end[axis] + foot[axis])),
        [0, 1].map(|axis| finite(end[axis] - own.start[axis] + foot[axis])),
    );
    rows(&cells, plane).between(first[1], last[1]).flat_map(move |row| {
        let cells = Arc::clone(&cells);
        rows(&cells, plane).columns(row, first[0], last[0]).filter_map(move |index| {
            let (row, entries) = &rows(&cells, plane).0[row];
            let slot = [entries[index][0], *row];
            slot_rect(layer, slot).intersects(area).then(|| (lattice.cell(slot), entries[index][1]))
        })
    })
}

fn brushes_in(
    layer: &'static format::Layer,
    cells: Arc<Cells>,
    area: Rect,
) -> impl Iterator<Item = ([i32; 2], Brush)> {
    (0..cells.planes.len()).flat_map(move |plane| {
        let cells = Arc::clone(&cells);
        let entries = entries_in(layer, Arc::clone(&cells), Plane::Tiles(plane), area);
        entries.map(move |(cell, brush)| (cell, cells.brushes[brush as usize]))
    })
}

fn shapes<S: Schema>(
    atlas: Atlas,
    layer: &format::Layer,
    cell: [i32; 2],
    brush: Brush,
) -> impl Iterator<Item = Object<S>> + use<S> {
    let (tile, lattice) = (Tile::__new(atlas, brush.tile), &layer.lattice);
    let area = tile.find().map(|(tileset, index)| tileset.box_in_cell(index, lattice.size));
    let foot = Transform::at(lattice.foot(lattice.slot(cell))).translate(layer.offset);
    tile.shapes_in(area, foot.translate(brush.shift.map(|along| along as f32)))
}

/// Until it is changed, it follows the layer through hot reloads.
impl<S: Schema> From<Layer<S>> for LayerCopy<S> {
    fn from(layer: Layer<S>) -> Self {
        Self { layer, cells: None }
    }
}

impl<S: Schema> From<&Self> for LayerCopy<S> {
    fn from(copy: &Self) -> Self {
        copy.clone()
    }
}
