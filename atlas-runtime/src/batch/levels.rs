//! Draws levels and their layers: only the cells, objects and repeats that can show.

use atlas_format::Orientation;
use atlas_format::level::{self as format, Brush, Cells, Key, TileId};

use super::Batch;
use super::blend::Blend;
use super::run::State;
use super::sorter::Mark;
use crate::atlas::Atlas;
use crate::atlas::world::{Tileset, World};
use crate::geometry::camera::nearest_pixel;
use crate::geometry::color::Color;
use crate::geometry::pose::Pose;
use crate::geometry::quad::on_grid;
use crate::geometry::sides::Sides;
use crate::geometry::transform::Transform;
use crate::hint::out_of_line;
use crate::level::Level;
use crate::level::cells::LayerCopy;
use crate::level::fields::Schema;
use crate::level::tile::{milliseconds, transform_of};
use crate::texture::picture::Picture;
use crate::texture::piece::Span;

/// Far beyond any cell, and small enough to multiply.
const EVERYWHERE: Sides = Sides { start: [-1e15; 2], end: [1e15; 2] };

#[derive(Clone, Copy, PartialEq)]
enum Order {
    Editors,
    ByDepth,
}

/// What all that is drawn of one layer shares. Its sides are measured from the layer's origin.
struct Scene<'a> {
    world: &'a World,
    layer: &'a format::Layer,
    pose: Pose,
    /// What the camera sees, and the layer's clip leaves.
    shown: Sides,
    /// The pose that gives a point its depth, if it gets one.
    depths: Option<Pose>,
    milliseconds: u64,
}

/// A brush that shows a picture at its own size.
#[derive(Clone, Copy)]
struct Stamp<'a> {
    picture: &'a Picture,
    /// From a cell's foot to where the tile stands, and to its picture.
    shift: [f32; 2],
    offset: [f32; 2],
    tint: Color,
}

impl Batch {
    /// Draws a level as its editor does, but for the objects that have a class, the shapes and the
    /// background colour. Its tiles move by the batch's [time](Self::set_time), so set that first.
    ///
    /// What lies outside the clip rectangle costs nothing, nor does what lies off the screen if the
    /// [camera](crate::Camera::screen_size) knows its size. That stays missing in a mesh.
    pub fn level<S: Schema>(&mut self, level: Level<S>, transform: impl Into<Transform>) {
        let (atlas, key) = (level.0.atlas, level.0.key);
        self.draw_layers::<S>(atlas, key, None, Order::Editors, transform.into(), self.time);
    }

    /// Draws one [`Layer`](crate::Layer) of a level, even if it is hidden, or a [`LayerCopy`].
    /// `transform` is that of the level.
    pub fn layer<S: Schema>(
        &mut self,
        layer: impl Into<LayerCopy<S>>,
        transform: impl Into<Transform>,
    ) {
        self.draw_copy(layer.into(), Order::Editors, transform.into());
    }

    /// The same, to be [sorted](Self::sort) among sprites. The [depth](Self::set_depth) of a tile is
    /// the y of its cell's bottom, and that of an object the y of its pivot. What follows has the
    /// depth that was set before, or else lies in front.
    ///
    /// ```
    /// # use atlas_tests::manual::*;
    /// # let (mut batch, hero) = (Batch::new(), [20.0, 30.0]);
    /// batch.layer_by_depth(atlas::level::cave::WALLS, [0.0, 0.0]);
    /// batch.set_depth(hero[1]);
    /// batch.sprite(atlas::SHIP, hero);
    /// batch.sort();
    /// ```
    pub fn layer_by_depth<S: Schema>(
        &mut self,
        layer: impl Into<LayerCopy<S>>,
        transform: impl Into<Transform>,
    ) {
        self.draw_copy(layer.into(), Order::ByDepth, transform.into());
    }

    fn draw_copy<S: Schema>(&mut self, copy: LayerCopy<S>, order: Order, transform: Transform) {
        let (atlas, [level, _]) = (copy.layer.0.atlas, copy.layer.0.key);
        self.draw_layers(atlas, level, Some(&copy), order, transform, self.time);
    }

    /// Draws `only` and what it holds, or else all layers.
    fn draw_layers<S: Schema>(
        &mut self,
        atlas: Atlas,
        level: Key,
        only: Option<&LayerCopy<S>>,
        order: Order,
        transform: Transform,
        seconds: f32,
    ) {
        self.journal.note_call(|| {
            let only = only.cloned();
            move |batch: &mut Self| {
                batch.draw_layers(atlas, level, only.as_ref(), order, transform, seconds);
            }
        });
        let tables = atlas.tables();
        let (world, stored) = (tables.world(), tables.world().level(level));
        let (contents, [x, y, width, height]) = (stored.contents(), stored.entry.bounds);
        let layers = &contents.level.layers;
        let (first, end) = match only.map(|only| only.layer.index_in(contents)) {
            None => (0, layers.len()),
            Some(Some(index)) => (index, index + 1 + layers[index].descendants as usize),
            Some(None) => return,
        };
        let pose = self.pose(transform, [width, height], [-x, -y]);
        let depths = transform.resolved([width, height], [-x, -y]).pose();
        let (own, mut index) = (self.depths.marks[self.scope.first_mark..].last().copied(), first);
        while index < end {
            let (layer, asked) = (&layers[index], only.filter(|_| index == first));
            if layer.is_hidden && asked.is_none() {
                index += 1 + layer.descendants as usize;
                continue;
            }
            let cells =
                asked.and_then(|copy| copy.cells.as_ref()).unwrap_or(&contents.cells[index]);
            let depths = (order == Order::ByDepth).then_some(depths);
            let scene = self.scene(world, layer, &pose, depths, seconds);
            self.draw_layer(&scene, cells, Sides::of_size([width, height]).translate([x, y]));
            index += 1;
        }
        if order == Order::ByDepth {
            let depth = own.map_or(f32::INFINITY, |mark| mark.depth);
            self.depths.marks.push(Mark { first_quad: self.list.len() as u32, depth });
        }
    }

    fn scene<'a>(
        &self,
        world: &'a World,
        layer: &'a format::Layer,
        level: &Pose,
        depths: Option<Pose>,
        seconds: f32,
    ) -> Scene<'a> {
        let mut offset = layer.offset;
        if layer.parallax != [1.0; 2] {
            // A camera that does not know its size has no middle, and shifts nothing until it moves.
            let (view, origin) = match self.view {
                Some(view) => (view, layer.parallax_origin),
                None => (Sides::around([self.camera.position]), [0.0; 2]),
            };
            let Sides { start, end } = level.local_bounds(view);
            for axis in 0..2 {
                let middle = (start[axis] + end[axis]) / 2.0;
                let shift = (1.0 - layer.parallax[axis]) * (middle - origin[axis]);
                offset[axis] += if self.camera.snap { nearest_pixel(shift) } else { shift };
            }
        }
        let own = Transform::at(offset).stretch(layer.scale).tint(layer.tint.into());
        let own = Pose { additive: layer.blend == format::Blend::Add, ..own.pose() };
        // With no shift of the pose's own, the sides of tiles are whole numbers, and meet exactly.
        let pose = own.within(level);
        let pose = Pose { position: pose.to_world([0.0; 2]), shift: Pose::NO_SHIFT, ..pose };
        let view = self.visible_area().map(|view| pose.local_bounds(view).expand([1.0; 2]));
        Scene {
            world,
            layer,
            pose,
            shown: view.unwrap_or(EVERYWHERE).intersection(clip_of(layer)),
            depths: depths.map(|level| own.within(&level)),
            milliseconds: milliseconds(seconds.into()),
        }
    }

    fn draw_layer(&mut self, scene: &Scene<'_>, cells: &Cells, bounds: Sides) {
        let (layer, state) = (scene.layer, self.list.state());
        if scene.shown.is_empty() {
            return;
        }
        let blend = match layer.blend {
            format::Blend::Multiply => Blend::Multiply,
            format::Blend::Screen => Blend::Screen,
            format::Blend::Normal | format::Blend::Add => state.blend,
        };
        self.list.set_state(State { blend, ..state });
        if let Some((tile, repeats)) = layer.image {
            self.draw_image(scene, tile, repeats, bounds);
        }
        self.draw_cells(scene, cells);
        let runs = layer.scenery.iter().filter(|run| scene.shows(run.sides));
        for &(index, _) in runs.flat_map(|run| &run.objects).filter(|it| scene.shows(it.1)) {
            let object = &layer.objects[index as usize];
            let Some((tile, area)) = object.picture else { continue };
            let Some((tileset, index)) = scene.find(tile) else { continue };
            let own =
                Transform::at(object.position).rotate(object.rotation).opacity(object.opacity);
            self.stretched_tile(scene, tileset, index, tile, area, own);
        }
        self.list.set_state(state);
    }

    fn draw_image(&mut self, scene: &Scene<'_>, tile: TileId, repeats: [bool; 2], level: Sides) {
        let Some((tileset, index)) = scene.find(tile) else { return };
        let picture = tileset.picture(index, Orientation::UPRIGHT);
        // With no view to fill, it repeats over the level.
        let level = level.translate(scene.layer.offset.map(|along| -along));
        let endless = if self.visible_area().is_some() { scene.shown } else { level };
        let [across, down] = [0, 1].map(|axis| {
            let (length, [start, end]) = (picture.size()[axis], endless.along(axis));
            let whole = [(start / length).floor() * length, (end / length).ceil() * length];
            if repeats[axis] { whole } else { [0.0, length] }
        });
        let area = Sides::between(across, down).intersection(clip_of(scene.layer));
        self.mark_depth(scene, [0.0, picture.size()[1]]);
        self.pattern(picture, area, &scene.pose);
    }

    fn draw_cells(&mut self, scene: &Scene<'_>, cells: &Cells) {
        let (lattice, tilesets) = (&scene.layer.lattice, &scene.world.tilesets);
        let used = cells.tilesets.iter().filter_map(|key| tilesets.get(key));
        if cells.planes.is_empty() {
            return;
        }
        let reach = used.map(|tileset| tileset.reach(lattice.size)).fold(0.0, f32::max);
        let Sides { start, end } = scene.shown.expand([reach + cells.most_shift; 2]);
        let [first, final_slot] = lattice.slots_within(start, end);
        // A view has few brushes, and many cells of each.
        let mut recent = [(None, None); 128];
        for plane in &cells.planes {
            for index in plane.between(first[1], final_slot[1]) {
                let (row, entries) = &plane.0[index];
                for &[column, id] in &entries[plane.columns(index, first[0], final_slot[0])] {
                    let (known, stamp) = &mut recent[id as usize % 128];
                    if known.replace(id) != Some(id) {
                        *stamp = scene.stamp(&cells.brushes[id as usize]);
                    }
                    let foot = lattice.foot([column, *row]);
                    match stamp {
                        Some(stamp) => self.draw_stamp(scene, stamp, foot),
                        None => self.draw_stretched_cell(scene, &cells.brushes[id as usize], foot),
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn draw_stamp(&mut self, scene: &Scene<'_>, stamp: &Stamp<'_>, [x, y]: [f32; 2]) {
        let (picture, shift) = (stamp.picture, [x + stamp.offset[0], y + stamp.offset[1]]);
        let Sides { start, end } = picture.sides.translate(shift);
        if !scene.shows([start[0], start[1], end[0], end[1]]) {
            return;
        }
        self.mark_depth(scene, [x + stamp.shift[0], y + stamp.shift[1]]);
        let pose = Pose { shift, tint: stamp.tint, ..scene.pose };
        match scene.layer.clip {
            Some([left, top, right, bottom])
                if start[0] < left || start[1] < top || end[0] > right || end[1] > bottom =>
            {
                out_of_line(move || self.clipped_tile(picture, clip_of(scene.layer), &pose));
            }
            _ => self.whole(picture, picture.piece.shading, pose),
        }
    }

    #[inline(never)]
    fn draw_stretched_cell(&mut self, scene: &Scene<'_>, brush: &Brush, foot: [f32; 2]) {
        let Some((tileset, index)) = scene.find(brush.tile) else { return };
        let own = Transform::at(foot).translate(brush.shift.map(|it| it as f32));
        let area = tileset.data.box_in_cell(index, scene.layer.lattice.size);
        let own = own.tint(Color { a: brush.alpha, ..Color::WHITE });
        self.stretched_tile(scene, tileset, index, brush.tile, area, own);
    }

    /// A clip rectangle would cost a draw call.
    fn clipped_tile(&mut self, picture: &Picture, clip: Sides, pose: &Pose) {
        let span = |axis: usize| {
            let pivot = picture.region.pivot[axis];
            let from_corner = |side: f32| side - pose.shift[axis] + pivot;
            let source = clip.along(axis).map(|it| on_grid(from_corner(it).clamp(-1.0, 65_536.0)));
            Span { source, target: source.map(|along| along - pivot) }
        };
        self.part(picture, None, [span(0), span(1)], pose);
    }

    /// Draws the tile at `index`, or its frame, to fill `area` of `own`.
    fn stretched_tile(
        &mut self,
        scene: &Scene<'_>,
        tileset: &Tileset,
        index: usize,
        tile: TileId,
        area: [f32; 4],
        own: Transform,
    ) {
        let frame = tileset.data.frame(index, scene.milliseconds);
        let picture = tileset.picture(frame, Orientation::UPRIGHT);
        let stance = transform_of(tileset.data.stance(frame, tile, area));
        let pose = stance.resolved(picture.size(), picture.region.pivot).pose().within(&own.pose());
        let bounds = picture.sides.translate(pose.shift).bounds_after(pose.matrix);
        if !bounds.translate(pose.position).intersection(scene.shown).is_empty() {
            self.mark_depth(scene, own.position);
            self.whole(picture, picture.piece.shading, pose.within(&scene.pose));
        }
    }

    #[inline(always)]
    fn mark_depth(&mut self, scene: &Scene<'_>, point: [f32; 2]) {
        if let Some(pose) = &scene.depths {
            let depth = pose.to_world(point)[1];
            self.depths.marks.push(Mark { first_quad: self.list.len() as u32, depth });
        }
    }
}

impl Scene<'_> {
    /// `None` for a tile that is stretched, turned by sixths, or gone.
    #[inline(never)]
    fn stamp(&self, &Brush { tile, shift, alpha }: &Brush) -> Option<Stamp<'_>> {
        let (tileset, index) = self.find(tile)?;
        let (data, shift) = (tileset.data, shift.map(|it| it as f32));
        let frame = data.frame(index, self.milliseconds);
        let [_, _, width, height] = data.box_in_cell(index, self.layer.lattice.size);
        (tile.sixths == 0 && [width, height] == data.tiles[frame].size).then(|| Stamp {
            picture: tileset.picture(frame, tile.orientation),
            shift,
            offset: [shift[0] + data.offset[0], shift[1] + data.offset[1]],
            tint: self.pose.tint.tinted(Color { a: alpha, ..Color::WHITE }),
        })
    }

    #[inline(always)]
    fn shows(&self, [left, top, right, bottom]: [f32; 4]) -> bool {
        let Sides { start, end } = self.shown;
        (left < end[0]) & (top < end[1]) & (right > start[0]) & (bottom > start[1])
    }

    /// The tileset of a tile, and its index there.
    fn find(&self, tile: TileId) -> Option<(&Tileset, usize)> {
        let tileset = self.world.tilesets.get(&tile.tileset)?;
        Some((tileset, tileset.data.index_of(tile.id)?))
    }
}

fn clip_of(layer: &format::Layer) -> Sides {
    let sides = |[left, top, right, bottom]: [f32; 4]| Sides::between([left, right], [top, bottom]);
    layer.clip.map_or(EVERYWHERE, sides)
}
