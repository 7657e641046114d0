//! Drawing that cuts a picture up: parts, tiles and nine-patches.
//!
//! Each axis is divided into [`Span`]s, in the coordinates of the untrimmed picture. Every pair of a
//! column and a row is then cut to what trimming left, and becomes one quad.

use atlas_format::Region;

use super::Batch;
use crate::atlas::nine_patch::NinePatch;
use crate::geometry::pose::Pose;
use crate::geometry::quad::{Mode, Quad, Shading, on_grid};
use crate::geometry::rect::Rect;
use crate::geometry::sides::Sides;
use crate::geometry::transform::Transform;
use crate::geometry::vertex::Detail;
use crate::hint::out_of_line;
use crate::image::source::Source;
use crate::texture::picture::Picture;
use crate::texture::piece::{Span, Strip};

/// Past this many tiles, the shader repeats them. That bounds the memory where nothing is known of the
/// screen, but is only as exact as the GPU's interpolation.
const MAX_TILES: f32 = 65_536.0;

/// The memory that cutting up needs.
#[derive(Clone, Debug, Default)]
pub(super) struct Cutter {
    spans: [Vec<Span>; 2],
    columns: Vec<Strip>,
}

#[derive(Clone, Copy)]
enum Middle {
    Stretched,
    /// With this point of the middle at its top-left corner.
    Tiled([f32; 2]),
}

impl Batch {
    /// Draws only `part` of a sprite or an image, where that part would be if all of it were drawn: a
    /// health bar. `part` is measured from the top-left corner, and rounded to quarters of a texel.
    #[inline]
    pub fn sprite_part(
        &mut self,
        source: impl Into<Source>,
        part: impl Into<Rect>,
        transform: impl Into<Transform>,
    ) {
        let (source, part, transform) = (source.into(), part.into(), transform.into());
        self.journal.note_call(|| {
            let source = source.clone();
            move |batch: &mut Self| batch.sprite_part(source.clone(), part, transform)
        });
        source.with_picture(move |picture| {
            let Region { pivot, density, .. } = picture.region;
            let pose = self.pose(transform, picture.size(), picture.pivot());
            let span = |axis: usize| {
                let [from, to] = Sides::from(part).along(axis);
                let source = [on_grid(from * density), on_grid(to * density)];
                let target = |end: usize| (source[end] - pivot[axis]) * picture.texel_size;
                Span { source, target: [target(0), target(1)] }
            };
            self.part(picture, None, [span(0), span(1)], &pose);
        });
    }

    /// Repeats a sprite or an image over a rectangle of `size`, and cuts the last column and row to
    /// fit. Tiles outside the clip rectangle, and outside the screen if the
    /// [camera](crate::Camera::screen_size) knows its size, cost nothing.
    pub fn tiled(
        &mut self,
        source: impl Into<Source>,
        size: impl Into<[f32; 2]>,
        transform: impl Into<Transform>,
    ) {
        self.tiled_from(source, [0.0; 2], size, transform);
    }

    /// The same, with the point `start` of the pattern in the top-left corner. Change it to scroll.
    pub fn tiled_from(
        &mut self,
        source: impl Into<Source>,
        start: impl Into<[f32; 2]>,
        size: impl Into<[f32; 2]>,
        transform: impl Into<Transform>,
    ) {
        let middle = Middle::Tiled(start.into());
        self.patches(&source.into(), None, middle, size.into(), transform.into());
    }

    /// Draws a nine-patch at `size`, stretching what lies between its borders. If `size` is too
    /// small for the borders, they shrink.
    pub fn nine_patch(
        &mut self,
        patch: NinePatch,
        size: impl Into<[f32; 2]>,
        transform: impl Into<Transform>,
    ) {
        let source = patch.sprite().into();
        self.patches(&source, Some(patch), Middle::Stretched, size.into(), transform.into());
    }

    /// As [`Self::nine_patch`], but repeating what lies between the borders.
    pub fn nine_patch_tiled(
        &mut self,
        patch: NinePatch,
        size: impl Into<[f32; 2]>,
        transform: impl Into<Transform>,
    ) {
        let middle = Middle::Tiled([0.0; 2]);
        self.patches(&patch.sprite().into(), Some(patch), middle, size.into(), transform.into());
    }

    /// The pivot keeps its place as a fraction of the size.
    fn patches(
        &mut self,
        source: &Source,
        patch: Option<NinePatch>,
        middle: Middle,
        size: [f32; 2],
        transform: Transform,
    ) {
        self.journal.note_call(|| {
            let source = source.clone();
            move |batch: &mut Self| batch.patches(&source, patch, middle, size, transform)
        });
        if !size.iter().all(|&side| side > 0.0 && side.is_finite()) {
            return;
        }
        source.with_picture(|picture| {
            let (borders, length) =
                (patch.map_or([0.0; 4], NinePatch::border_texels), picture.texels());
            let pivot = [0, 1].map(|axis| picture.region.pivot[axis] / length[axis] * size[axis]);
            let pose = self.pose(transform, size, pivot);
            let whole = Sides::of_size(size).translate(pivot.map(|it| -it));
            let [across, down] = [0, 1].map(|axis| {
                thirds(picture, axis, [borders[axis], borders[axis + 2]], whole.along(axis))
            });
            match middle {
                Middle::Stretched => self.grid(picture, [&across, &down], &pose),
                Middle::Tiled(start) => self.tiles(picture, [across, down], start, &pose),
            }
        });
    }

    /// Fills `area` with a picture that repeats from the origin of `pose`.
    pub(super) fn pattern(&mut self, picture: &Picture, area: Sides, pose: &Pose) {
        let area = Sides { start: area.start.map(on_grid), end: area.end.map(on_grid) };
        if !area.is_empty() {
            let thirds = [0, 1].map(|axis| thirds(picture, axis, [0.0; 2], area.along(axis)));
            self.tiles(picture, thirds, area.start, pose);
        }
    }

    /// Draws the thirds of each axis, with the middle one repeated from its point `start` on.
    fn tiles(&mut self, picture: &Picture, thirds: [[Span; 3]; 2], start: [f32; 2], pose: &Pose) {
        let whole = Sides {
            start: thirds.map(|[first, ..]| first.target[0]),
            end: thirds.map(|[.., last]| last.target[1]),
        };
        let view = self.visible_area().map(|view| pose.local_bounds(view).expand([1.0; 2]));
        let shown = view.map_or(whole, |view| whole.intersection(view));
        if shown.is_empty() {
            return;
        }
        let tilings = [0, 1].map(|axis| {
            Tiling::new(thirds[axis][1], picture.region.density, start[axis], shown.along(axis))
        });
        let most = if self.is_plain { 1e6 } else { MAX_TILES };
        if tilings[0].count().max(1.0) * tilings[1].count().max(1.0) > most {
            return self.repeated(picture.whole(), thirds, tilings, pose);
        }
        let mut spans = std::mem::take(&mut self.cutter.spans);
        for ((spans, [first, _, last]), tiling) in spans.iter_mut().zip(thirds).zip(tilings) {
            spans.clear();
            spans.push(first);
            spans.extend(tiling.spans());
            spans.push(last);
        }
        self.grid(picture, [&spans[0], &spans[1]], pose);
        self.cutter.spans = spans;
    }

    /// The same in nine quads, whose texture coordinates wrap around.
    fn repeated(
        &mut self,
        picture: &Picture,
        thirds: [[Span; 3]; 2],
        tilings: [Tiling; 2],
        pose: &Pose,
    ) {
        let [columns, rows] = [0, 1].map(|axis| {
            let ([first, middle, last], all) = (thirds[axis], [0.0, picture.texels()[axis]]);
            let inner = tilings[axis].endless().map_or((middle, all), |it| (it, middle.source));
            [(first, all), inner, (last, all)]
        });
        let shading = picture.piece.shading;
        let shading = Shading { mode: shading.mode | Mode::REPEATED, ..shading };
        for (row, row_cell) in rows {
            for (column, cell) in columns {
                let parts =
                    [Sides::between(column.source, row.source), Sides::between(cell, row_cell)];
                let coordinates = Some(parts.map(|part| picture.piece.coordinates_of(part)));
                let sides = Sides::between(column.target, row.target);
                if !sides.is_empty() {
                    let detail = Detail { coordinates, ..Detail::default() };
                    self.push_unbounded(picture, sides, shading, pose, detail);
                }
            }
        }
    }

    /// Adds a quad wherever a column crosses a row.
    fn grid(&mut self, picture: &Picture, [columns, rows]: [&[Span]; 2], pose: &Pose) {
        if self.list.state().shows_margins() {
            for (&row, &column) in
                rows.iter().flat_map(|row| columns.iter().map(move |it| (row, it)))
            {
                self.untrimmed_part(picture.whole(), None, [column, row], pose);
            }
            return;
        }
        for piece in picture.pieces() {
            self.bind_plain(picture);
            let strips = &mut self.cutter.columns;
            strips.clear();
            strips.extend(columns.iter().filter_map(|&column| piece.strip(0, column)));
            for row in rows.iter().filter_map(|&row| piece.strip(1, row)) {
                for column in &*strips {
                    let (sides, shading) = column.crossing(row, piece.shading);
                    self.list.push(Quad::new(sides, shading, pose));
                }
            }
        }
    }

    /// The same for one column and one row. A glyph may have the `shading` of an outline.
    #[inline(always)]
    pub(super) fn part(
        &mut self,
        picture: &Picture,
        shading: Option<Shading>,
        [column, row]: [Span; 2],
        pose: &Pose,
    ) {
        if self.list.state().shows_margins() {
            let pose = *pose;
            return out_of_line(move || {
                self.untrimmed_part(picture.whole(), shading, [column, row], &pose);
            });
        }
        for piece in picture.pieces() {
            if let (Some(column), Some(row)) = (piece.strip(0, column), piece.strip(1, row)) {
                self.bind_plain(picture);
                let (sides, shading) = column.crossing(row, shading.unwrap_or(piece.shading));
                self.list.push(Quad::new(sides, shading, pose));
            }
        }
    }

    fn untrimmed_part(
        &mut self,
        picture: &Picture,
        shading: Option<Shading>,
        [column, row]: [Span; 2],
        pose: &Pose,
    ) {
        let area = picture.whole_area();
        if let (Some(column), Some(row)) = (column.within(area.along(0)), row.within(area.along(1)))
        {
            let texels = picture.piece.coordinates_of(Sides::between(column.source, row.source));
            let detail =
                Detail { coordinates: Some([texels, picture.frame()]), ..Detail::default() };
            let (sides, own) = (Sides::between(column.target, row.target), picture.piece.shading);
            self.push_unbounded(picture, sides, shading.unwrap_or(own), pose, detail);
        }
    }
}

/// Divides one axis of a picture into a border, the middle, and a border. Those count texels.
#[inline]
fn thirds(picture: &Picture, axis: usize, borders: [f32; 2], [start, end]: [f32; 2]) -> [Span; 3] {
    let (length, texel) = (picture.texels()[axis], picture.texel_size);
    let shrink = ((end - start) / (borders[0] + borders[1])).min(texel);
    let inner_start = start + borders[0] * shrink;
    let inner_end =
        if shrink < texel { inner_start } else { (end - borders[1] * texel).max(inner_start) };
    let [from, to] = [borders[0], length - borders[1]];
    [
        Span { source: [0.0, from], target: [start, inner_start] },
        Span { source: [from, to], target: [inner_start, inner_end] },
        Span { source: [to, length], target: [inner_end, end] },
    ]
}

/// A span whose source is repeated over its target.
#[derive(Clone, Copy)]
struct Tiling {
    middle: Span,
    density: f32,
    /// The length of a tile. If it has none, it is stretched.
    tile: f32,
    /// Where tile 0 starts.
    origin: f32,
    /// The numbers of the first tile that shows, and of the one after the last.
    shown: [f32; 2],
}

impl Tiling {
    fn new(middle: Span, density: f32, scroll: f32, [from, to]: [f32; 2]) -> Self {
        let (tile, [start, end]) = ((middle.source[1] - middle.source[0]) / density, middle.target);
        if tile <= 0.0 {
            return Self { middle, density, tile, origin: start, shown: [0.0, 1.0] };
        }
        let origin = start - scroll.rem_euclid(tile);
        let shown =
            [((from.max(start) - origin) / tile).floor(), ((to.min(end) - origin) / tile).ceil()];
        Self { middle, density, tile, origin, shown }
    }

    fn count(&self) -> f32 {
        self.shown[1] - self.shown[0]
    }

    fn spans(self) -> impl Iterator<Item = Span> {
        let Span { source: [from, to], target: [start, end] } = self.middle;
        (0..self.count() as u32).map(move |index| {
            if self.tile <= 0.0 {
                return self.middle;
            }
            let at = |index: u32| self.origin + (self.shown[0] + index as f32) * self.tile;
            let (first, last) = (at(index), at(index + 1));
            let target = [first.max(start), last.min(end)];
            Span {
                source: [
                    from + (target[0] - first) * self.density,
                    to - (last - target[1]) * self.density,
                ],
                target,
            }
        })
    }

    /// All the tiles that show, as one span whose source runs on.
    fn endless(&self) -> Option<Span> {
        let [first, last] = self.shown.map(|number| self.origin + number * self.tile);
        let target = [first.max(self.middle.target[0]), last.min(self.middle.target[1])];
        (self.tile > 0.0).then(|| Span {
            source: target.map(|it| self.middle.source[0] + (it - first) * self.density),
            target,
        })
    }
}
