//! Finds each group of a batch a cell in a scratch target.
//!
//! Where a group lies on the surface is known only when it is drawn. Its quads are then moved into
//! its cell, pixel for pixel, so all groups of one depth are drawn together, whatever their cameras.

use std::ops::Range;

use super::error::{DrawError, PageTooLarge};
use crate::batch::Batch;
use crate::batch::groups::Group;
use crate::batch::list::List;
use crate::batch::resources::Resources;
use crate::batch::run::{Run, State};
use crate::geometry::camera::Camera;
use crate::geometry::clip::Clip;
use crate::geometry::color::Color;
use crate::geometry::quad::{Mode, Quad, Shading, subtexels};
use crate::geometry::sides::Sides;
use crate::geometry::view::View;
use crate::image::Image;
use crate::image::target::Target;
use crate::texture::TextureId;

/// The pixels around a group's quads, which hold their antialiased edges.
const BORDER: f32 = 2.0;
/// A row of cells is at least this long, and the sides of a target are multiples of a quarter of it.
const ROW: u32 = 1024;

#[derive(Debug, Default)]
pub(super) struct Layers {
    /// One for each group.
    cells: Vec<Cell>,
    /// Those after `used` are kept for their memory and their targets.
    scratches: Vec<Scratch>,
    used: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Cell {
    /// The whole pixels of the surface that it holds.
    area: Sides,
    /// Whether its quads reach beyond those, and so need a scissor.
    is_cropped: bool,
    parent: Option<usize>,
    /// Whether it lies in its parent's mask.
    is_in_mask: bool,
    /// Its scratch target, unless it does not show.
    scratch: Option<usize>,
    /// From the surface to that target. A mask lies right below.
    shift: [f32; 2],
}

impl Cell {
    fn mask_shift(&self) -> [f32; 2] {
        [self.shift[0], self.shift[1] + self.area.size()[1]]
    }
}

/// A scratch target, and what is drawn into it.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    pub(super) list: List,
    pub(super) resources: Resources,
    pub(super) target: Option<Target>,
    depth: usize,
    /// What the cells need.
    size: [u32; 2],
    /// Where the next cell of the last row goes.
    cursor: [u32; 2],
}

/// The views of a batch's runs, through `camera` if there is one. Most runs share the last one.
pub(super) struct Views {
    camera: Option<Camera>,
    last: Option<(State, View)>,
}

impl Views {
    pub(super) fn new(camera: Option<Camera>) -> Self {
        Self { camera, last: None }
    }

    pub(super) fn of(&mut self, run: &Run<'_>) -> &View {
        let state = run.header.state;
        self.last.take_if(|(last, _)| (last.camera, last.clip) != (state.camera, state.clip));
        let view = || (state, View::new(self.camera.unwrap_or_else(|| run.camera()), run.clip()));
        &self.last.get_or_insert_with(view).1
    }
}

impl Layers {
    /// Lays out the groups of `batch` for a surface of `size`, in targets of at most `limit`.
    /// Their contents get the opaque `tint`, which the white under a multiplying group must not.
    pub(super) fn plan(
        &mut self,
        batch: &Batch,
        views: &mut Views,
        size: [u32; 2],
        limit: u32,
        tint: Color,
    ) -> Result<(), DrawError> {
        let limit = limit.min(Image::MAX_SIDE);
        self.clear();
        for group in &batch.groups {
            self.measure(batch, group, views, Sides::of_size(size.map(|side| side as f32)));
        }
        for (index, group) in batch.groups.iter().enumerate().rev() {
            let Cell { area, parent, .. } = self.cells[index];
            if !area.is_empty() && parent.is_none_or(|parent| self.cells[parent].scratch.is_some())
            {
                self.place(index, group, limit);
                self.fill(batch, index, views, tint);
            }
        }
        for Scratch { target, size, .. } in &mut self.scratches[..self.used] {
            if size[0].max(size[1]) > limit {
                return Err(DrawError::PageTooLarge(PageTooLarge { size: *size, limit }));
            }
            let old = target.as_ref().map_or([0; 2], |target| target.size());
            if size[0] > old[0] || size[1] > old[1] {
                let side = |it: usize| size[it].next_multiple_of(ROW / 4).min(limit).max(old[it]);
                *target = Some(Target::new([side(0), side(1)]));
            }
        }
        Ok(())
    }

    /// In the order in which they must be drawn: the innermost first.
    pub(super) fn scratches(&self) -> impl Iterator<Item = &Scratch> {
        let used = &self.scratches[..self.used];
        let deepest = used.iter().map(|scratch| scratch.depth).max().unwrap_or(0);
        (1..=deepest).rev().flat_map(move |depth| used.iter().filter(move |it| it.depth == depth))
    }

    /// Copies the first quads of `run` into `quads`, as far as their groups lie in one target, and
    /// gives those groups' quads their places, and the others `tint`. Returns that target.
    pub(super) fn resolve(
        &self,
        run: &Run<'_>,
        view: &View,
        tint: Color,
        quads: &mut Vec<Quad>,
    ) -> TextureId {
        let (mut scratch, matrix) = (None, view.matrix.inverse());
        quads.clear();
        if tint == Color::WHITE {
            quads.extend_from_slice(run.quads);
        } else {
            quads.extend(run.quads.iter().map(|quad| tinted(run, quad, tint)));
        }
        let mut end = quads.len();
        let is_group = |(_, quad): &(usize, &mut Quad)| run.texture_of(quad) == TextureId::LAYER;
        for (index, quad) in quads.iter_mut().enumerate().filter(is_group) {
            let cell = &self.cells[Group::index_in(quad)];
            let Some(own) = cell.scratch else { continue };
            if *scratch.get_or_insert(own) != own {
                end = index;
                break;
            }
            let parent = cell.parent.map_or(Cell::default(), |parent| self.cells[parent]);
            let shift = if cell.is_in_mask { parent.mask_shift() } else { parent.shift };
            let sides = cell.area.translate([shift[0] - view.offset[0], shift[1] - view.offset[1]]);
            let Sides { start: [left, top], end: [right, bottom] } =
                cell.area.translate(cell.shift);
            let (texels, params) =
                ([left, top, right, bottom].map(subtexels), [0, 0, (bottom - top) as u16]);
            let shading = Shading { texels, params, ..quad.shading };
            *quad = Quad { sides, matrix, position: view.origin, shading, ..*quad };
        }
        quads.truncate(end);
        let target = scratch.and_then(|scratch| self.scratches[scratch].target.as_ref());
        target.map_or(TextureId::NONE, |target| target.texture().id())
    }

    /// Adds the cell of a group, whose inner groups have theirs.
    fn measure(&mut self, batch: &Batch, group: &Group, views: &mut Views, surface: Sides) {
        let mut bounds = |quads: &Range<usize>, is_mask| {
            let runs = batch.layers[group.depth - 1].runs_within(quads.clone(), &batch.resources);
            let all = runs.fold(Sides::NONE, |all, run| {
                all.union(self.bounds(&run, views.of(&run), is_mask))
            });
            let Sides { start, end } = all.expand([BORDER; 2]);
            Sides { start: start.map(f32::floor), end: end.map(f32::ceil) }
        };
        let contents = bounds(&group.contents, false);
        let mask = if group.mode.has(Mode::MASKED) { bounds(&group.mask, true) } else { contents };
        let whole = contents.union(mask);
        let shown =
            if group.mode.has(Mode::CONJOINT) { whole } else { contents.intersection(mask) };
        let shown = shown.intersection(surface);
        // A scissor costs a draw call, so it must save some room.
        let ([width, height], [shown_width, shown_height]) = (whole.size(), shown.size());
        let is_cropped = shown.is_empty()
            || width * height > 2.0 * shown_width * shown_height + 65_536.0
            || width > surface.end[0]
            || height > surface.end[1];
        let area = if is_cropped { shown } else { whole };
        self.cells.push(Cell { area, is_cropped, ..Cell::default() });
    }

    /// Where a run of the group that is being measured lies on the surface.
    fn bounds(&mut self, run: &Run<'_>, view: &View, is_mask: bool) -> Sides {
        let (mut all, parent) = (Sides::NONE, self.cells.len());
        for (index, quad) in run.quads.iter().enumerate() {
            if run.texture_of(quad) == TextureId::LAYER {
                let inner = &mut self.cells[Group::index_in(quad)];
                (inner.parent, inner.is_in_mask) = (Some(parent), is_mask);
                all = if inner.area.is_empty() { all } else { all.union(inner.area) };
                continue;
            }
            let polygons = run
                .details
                .get(index)
                .map_or(&[][..], |it| it.polygons_in(&run.resources.polygons));
            let sides = match polygons {
                [] => quad.sides,
                _ => Sides::around(polygons.as_flattened().iter().map(|it| it.position))
                    .translate(quad.sides.start),
            };
            let around = sides.bounds_after(view.matrix * quad.matrix);
            all = all.union(around.translate(view.to_screen(quad.position)));
        }
        let clipped = view.clip.map_or(all, |clip| all.intersection(clip.bounds));
        if clipped.is_empty() { Sides::NONE } else { clipped }
    }

    /// Puts a cell at the end of the last row of its depth, or else in a new row or a new target.
    fn place(&mut self, index: usize, group: &Group, limit: u32) {
        let area = self.cells[index].area;
        let [width, height] = area.size().map(|side| side as u32);
        let height = if group.mode.has(Mode::MASKED) { 2 * height } else { height };
        let corner_in = |scratch: &Scratch| {
            let row = scratch.size[0].max(ROW.min(limit));
            let corner = if scratch.cursor[0] + width <= row {
                scratch.cursor
            } else {
                [0, scratch.size[1]]
            };
            (corner[1] + height <= limit).then_some(corner)
        };
        let last = self.scratches[..self.used].iter().rposition(|it| it.depth == group.depth);
        let found = last.and_then(|last| Some((last, corner_in(&self.scratches[last])?)));
        let (number, [x, y]) = found.unwrap_or_else(|| (self.add_scratch(group.depth), [0; 2]));
        let scratch = &mut self.scratches[number];
        scratch.cursor = [x + width, y];
        scratch.size = [scratch.size[0].max(x + width), scratch.size[1].max(y + height)];
        self.cells[index].scratch = Some(number);
        self.cells[index].shift = [x as f32 - area.start[0], y as f32 - area.start[1]];
    }

    fn add_scratch(&mut self, depth: usize) -> usize {
        if self.used == self.scratches.len() {
            self.scratches.push(Scratch::default());
        }
        let scratch = &mut self.scratches[self.used];
        (scratch.depth, scratch.size, scratch.cursor) = (depth, [0; 2], [0; 2]);
        self.used += 1;
        self.used - 1
    }

    /// Moves the quads of a group that has been placed into its target's list.
    fn fill(&mut self, batch: &Batch, index: usize, views: &mut Views, tint: Color) {
        let (group, cell) = (&batch.groups[index], self.cells[index]);
        let Scratch { list, resources, .. } =
            &mut self.scratches[cell.scratch.expect("it is placed")];
        if group.starts_white {
            list.set_state(State::default());
            list.push_white(cell.area.translate(cell.shift));
        }
        for (quads, [x, y]) in [(&group.mask, cell.mask_shift()), (&group.contents, cell.shift)] {
            for run in batch.layers[group.depth - 1].runs_within(quads.clone(), &batch.resources) {
                let view = views.of(&run);
                let own = view.clip.filter(|clip| !clip.holds(cell.area));
                let clip = Clip::both(cell.is_cropped.then(|| Clip::new(cell.area)), own);
                let clip = clip.map(|clip| clip.map(|point| [point[0] + x, point[1] + y]));
                list.set_state(State {
                    camera: None,
                    clip: clip.map(|clip| resources.clips.number(&clip)),
                    material: run.material().map(|material| resources.materials.number(material)),
                    blend: run.blend(),
                });
                list.adopt(
                    run,
                    |polygons| resources.add_polygons(run.resources, polygons),
                    |quad| {
                        let [left, top] = view.to_screen(quad.position);
                        Quad {
                            matrix: view.matrix * quad.matrix,
                            position: [left + x, top + y],
                            ..tinted(&run, quad, tint)
                        }
                    },
                );
            }
        }
    }

    /// Lets go of the materials, and so of the textures, of the last batch.
    pub(super) fn clear(&mut self) {
        for scratch in &mut self.scratches[..self.used] {
            scratch.list.clear();
            scratch.resources.clear();
        }
        self.cells.clear();
        self.used = 0;
    }
}

/// A quad that shows a group stays as it is, since the group's contents have the tint.
#[inline]
fn tinted(run: &Run<'_>, quad: &Quad, tint: Color) -> Quad {
    if tint == Color::WHITE || run.texture_of(quad) == TextureId::LAYER {
        *quad
    } else {
        quad.tinted(tint)
    }
}
