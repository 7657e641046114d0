//! The handle of a layer.

use std::fmt;
use std::sync::Arc;

use atlas_format::level::{self as format, Cells, Key};

use super::Level;
use super::fields::{Field, Schema};
use super::handle::{Handle, handle};
use crate::atlas::Atlas;
use crate::atlas::world::Contents;
use crate::geometry::color::Color;

/// A layer of a level, such as `atlas::level::cave::WALLS`. Its type is `atlas::Layer`.
///
/// A cell is `[column, row]`, as the editor counts. Points and rectangles are pixels of the level.
///
/// ```
/// # use atlas_tests::manual::*;
/// use atlas::level::cave::WALLS;
/// let is_blocked = WALLS.tile(WALLS.cell_at([40.0, 24.0])).is_some();
/// ```
pub struct Layer<S = ()>(pub(crate) Handle<S, [Key; 2]>);

handle!(Layer, [Key; 2]);

/// What stands in for a layer that a hot reload has deleted.
static GONE: format::Layer = format::Layer::EMPTY;

impl<S: Schema> Layer<S> {
    /// As in the editor.
    pub fn name(self) -> &'static str {
        &self.data().name
    }

    /// The level that it belongs to.
    pub fn level(self) -> Level<S> {
        Level::__new(self.0.atlas, self.0.key[0])
    }

    /// The layer of another level whose constant has the same name, if there is one. Code that serves
    /// every level can then name the layer of any.
    pub fn in_level(self, level: Level<S>) -> Option<Self> {
        let key = self.0.key[1];
        let is_there = level.data().layers.iter().any(|layer| layer.key == key);
        is_there.then(|| Self::__new(level.0.atlas, [level.0.key, key]))
    }

    /// Its custom properties.
    pub fn properties(self) -> S::Layer {
        Field::read(&self.data().properties, self.0.atlas)
    }

    /// Whether drawing its level draws it.
    pub fn is_visible(self) -> bool {
        self.data().is_visible
    }

    /// Whether it holds other layers, and so draws them.
    pub fn is_group(self) -> bool {
        self.data().descendants > 0
    }

    /// The group that it lies in.
    pub fn group(self) -> Option<Self> {
        let all = &self.level().data().layers;
        let own = all.iter().position(|layer| layer.key == self.0.key[1])?;
        let group = (0..own).rfind(|&index| index + all[index].descendants as usize >= own)?;
        Some(Self::__new(self.0.atlas, [self.0.key[0], all[group].key]))
    }

    /// Whether the editor hides it, whatever its group does.
    pub fn is_hidden(self) -> bool {
        self.data().is_hidden
    }

    /// Its tint, with its opacity as the alpha.
    pub fn color(self) -> Color {
        self.data().tint.into()
    }

    /// Whether it is added, multiplied or screened.
    pub fn has_blend_mode(self) -> bool {
        self.data().blend != format::Blend::Normal
    }

    /// How far it is moved in its level.
    pub fn offset(self) -> [f32; 2] {
        self.data().offset
    }

    /// How fast it scrolls: 1 with the level, and 0 not at all.
    pub fn parallax(self) -> [f32; 2] {
        self.data().parallax
    }

    pub(crate) fn index_in(self, contents: &Contents) -> Option<usize> {
        contents.level.layers.iter().position(|layer| layer.key == self.0.key[1])
    }

    pub(super) fn data(self) -> &'static format::Layer {
        self.level().data().layers.iter().find(|layer| layer.key == self.0.key[1]).unwrap_or(&GONE)
    }

    #[inline]
    pub(super) fn with_contents<T>(
        self,
        read: impl FnOnce(&'static format::Layer, &Arc<Cells>) -> T,
    ) -> T {
        let tables = self.0.atlas.tables();
        let contents = tables.world().level(self.0.key[0]).contents();
        match self.index_in(contents) {
            Some(index) => read(&contents.level.layers[index], &contents.cells[index]),
            None => read(&GONE, &Arc::default()),
        }
    }
}

impl<S: Schema> fmt::Debug for Layer<S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Layer({:?} of {:?})", self.name(), self.level().name())
    }
}
