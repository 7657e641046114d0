//! Drawing that cuts a sprite up: parts, tiles and nine-patches.
//!
//! Each axis is divided into [`Span`]s, in the coordinates of the untrimmed sprite. Every pair of a
//! column and a row is then cut to what trimming left, and becomes one quad.

use super::Batch;
use crate::atlas::nine_patch::NinePatch;
use crate::geometry::facet::Facet;
use crate::geometry::quad::{Look, Mode, Quad};
use crate::geometry::rect::Rect;
use crate::geometry::transform::Transform;
use crate::image::source::Source;
use crate::texture::picture::{Cut, Picture};

/// Past this many tiles, the shader repeats one facet. That bounds the memory where nothing is known
/// of the screen, but is only as exact as the GPU's interpolation.
const MAX_TILES: f32 = 65_536.0;

/// A stretch of the source along one axis, and the stretch that it is drawn over.
#[derive(Clone, Copy)]
struct Span {
    source: [f32; 2],
    target: [f32; 2],
}

#[derive(Clone, Copy)]
enum Middle {
    Stretched,
    /// With this point of the middle at its top-left corner.
    Tiled([f32; 2]),
}

impl Batch {
    /// Draws only `part` of a sprite or an image, where that part would be if all of it were drawn: a
    /// health bar. `part` is measured from the top-left corner, and rounded to quarters of a pixel.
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
        source.with_picture(|picture| {
            let pivot = picture.region.pivot;
            let transform = self.placed(transform, picture.size(), pivot);
            let sides = part.sides().map(on_grid);
            let spans = [0, 1].map(|axis| {
                let source = [sides[axis], sides[axis + 2]];
                Span { source, target: source.map(|side| side - pivot[axis]) }
            });
            self.piece(picture, spans, &transform);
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
        self.patches(
            &patch.sprite().into(),
            Some(patch),
            Middle::Stretched,
            size.into(),
            transform.into(),
        );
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
            let borders = patch.map_or([0.0; 4], NinePatch::borders);
            let pivot =
                [0, 1].map(|axis| picture.region.pivot[axis] / picture.size()[axis] * size[axis]);
            let transform = self.placed(transform, size, pivot);
            let whole = Rect::new(-pivot[0], -pivot[1], size[0], size[1]);
            let shown = self.visible_part(whole, &transform);
            let tiles = |axis: usize| (shown.size()[axis] / picture.size()[axis]).ceil();
            if let Middle::Tiled(start) = middle
                && tiles(0) * tiles(1) > MAX_TILES
                && borders == [0.0; 4]
            {
                let start = [start[0] + shown.x - whole.x, start[1] + shown.y - whole.y];
                return self.repeated(picture.whole(), start, shown, &transform);
            }
            let along = |axis: usize| {
                let ends = |sides: [f32; 4]| [sides[axis], sides[axis + 2]];
                let (target, shown) = (ends(whole.sides()), ends(shown.sides()));
                let start = match middle {
                    Middle::Stretched => None,
                    Middle::Tiled(start) => Some(start[axis]),
                };
                spans(picture.size()[axis], ends(borders), target, shown, start)
            };
            for row in along(1) {
                for column in along(0) {
                    self.piece(picture, [column, row], &transform);
                }
            }
        });
    }

    /// What can show of a rectangle that is measured from the position of `transform`.
    fn visible_part(&self, whole: Rect, transform: &Transform) -> Rect {
        let Some(view) = self.visible_area() else { return whole };
        whole.intersection(transform.local_bounds(view).expand(1.0)).unwrap_or_default()
    }

    /// Adds one facet that repeats a picture over `target`, from its point `start` on.
    fn repeated(
        &mut self,
        picture: &Picture,
        start: [f32; 2],
        target: Rect,
        transform: &Transform,
    ) {
        let [x, y] = [0, 1].map(|axis| start[axis].rem_euclid(picture.size()[axis]));
        let texels = picture.coordinates_of([x, y, x + target.width, y + target.height]);
        let look = Look { mode: picture.look.mode.with(Mode::REPEATED, true), ..picture.look };
        let facet = Facet::rectangle(&Quad::new(target.sides(), look, transform), [0.0; 2], texels);
        self.push_textured(picture, facet, transform.position, transform.scale);
    }

    /// Adds the part of a picture that lies between two upright lines, when it is drawn at `sides`.
    pub(super) fn strip(
        &mut self,
        picture: &Picture,
        sides: [f32; 4],
        lines: [f32; 2],
        transform: &Transform,
    ) {
        let area = picture.drawn_area();
        let stretch = (sides[2] - sides[0]) / (area[2] - area[0]);
        let source =
            lines.map(|x| on_grid(area[0] + (x - sides[0]) / stretch).max(area[0]).min(area[2]));
        let across = Span { source, target: source.map(|x| sides[0] + (x - area[0]) * stretch) };
        self.piece(
            picture,
            [across, Span { source: [area[1], area[3]], target: [sides[1], sides[3]] }],
            transform,
        );
    }

    /// Adds what trimming has left of one piece, or all of it if the rest can show.
    fn piece(&mut self, picture: &Picture, spans: [Span; 2], transform: &Transform) {
        let shows_margins = self.runs.state().shows_margins();
        let picture = match &picture.cut {
            Some(cut) if !shows_margins => return self.cut_piece(picture, cut, spans, transform),
            _ => picture.whole(),
        };
        let area = if shows_margins { picture.whole_area() } else { picture.drawn_area() };
        let [Some(across), Some(down)] =
            [0, 1].map(|axis| spans[axis].within([area[axis], area[axis + 2]]))
        else {
            return;
        };
        let (source, target) =
            (sides(across.source, down.source), sides(across.target, down.target));
        // Only what was cut from this piece is its margin.
        let asked = sides(spans[0].source, spans[1].source);
        let margins = [0, 1, 2, 3].map(|side| match picture.look.margins[side] {
            u8::MAX if source[side] == area[side] => u8::MAX,
            most => most.min(((asked[side] - source[side]).abs() * 2.0) as u8),
        });
        let look = Look { texels: picture.texels_of(source), margins, ..picture.look };
        let quad = Quad::new(target, look, transform);
        if shows_margins {
            let facet = Facet::rectangle(&quad, [0.0; 2], picture.coordinates_of(source));
            self.push_textured(picture, facet, transform.position, transform.scale);
        } else {
            self.push_quad(picture, quad, transform.scale);
        }
    }

    /// The same for a sprite that is stored in pieces of its own.
    fn cut_piece(&mut self, picture: &Picture, cut: &Cut, spans: [Span; 2], transform: &Transform) {
        let within = |area: [f32; 4]| {
            let [across, down] =
                [0, 1].map(|axis| spans[axis].within([area[axis], area[axis + 2]]));
            let (across, down) = (across?, down?);
            Some([sides(across.source, down.source), sides(across.target, down.target)])
        };
        let Some([whole, _]) = within(picture.whole_area()) else { return };
        for piece in &cut.pieces {
            if let Some([source, target]) = within(piece.area) {
                let quad = Quad::new(target, piece.look_of(source, whole), transform);
                self.push_quad(picture, quad, transform.scale);
            }
        }
    }
}

impl Span {
    /// What is left when the source is cut to `bounds`. An end that is not cut keeps its exact
    /// target, so that it still meets its neighbour.
    fn within(self, bounds: [f32; 2]) -> Option<Self> {
        let Self { source: [from, to], target: [start, end] } = self;
        let source = [from.max(bounds[0]), to.min(bounds[1])];
        let moved = |point: f32| start + (point - from) / (to - from) * (end - start);
        let target = [
            if source[0] == from { start } else { moved(source[0]) },
            if source[1] == to { end } else { moved(source[1]) },
        ];
        (source[0] <= source[1] && target[0] < target[1]).then_some(Self { source, target })
    }
}

fn sides([left, right]: [f32; 2], [top, bottom]: [f32; 2]) -> [f32; 4] {
    [left, top, right, bottom]
}

/// The nearest point that a texture coordinate can name.
fn on_grid(pixels: f32) -> f32 {
    (pixels * Quad::SUBTEXELS).round() / Quad::SUBTEXELS
}

/// Divides one axis into a border, the middle, and a border. If `scroll` is given, the middle is
/// tiled from that point on, as far as it is `shown`.
fn spans(
    length: f32,
    borders: [f32; 2],
    [start, end]: [f32; 2],
    shown: [f32; 2],
    scroll: Option<f32>,
) -> impl Iterator<Item = Span> {
    let shrink = ((end - start) / (borders[0] + borders[1])).min(1.0);
    let inner_start = start + borders[0] * shrink;
    let inner_end = if shrink < 1.0 { inner_start } else { (end - borders[1]).max(inner_start) };
    let [from, to] = [borders[0], length - borders[1]];
    let tile = to - from;
    let origin = scroll.filter(|_| tile > 0.0).map(|scroll| inner_start - scroll.rem_euclid(tile));
    let indices = origin.map_or(0..1, |origin| {
        ((shown[0] - origin) / tile) as u32
            ..((shown[1].min(inner_end) - origin) / tile).ceil() as u32
    });
    let inner = indices.map(move |index| {
        let Some(origin) = origin else {
            return Span { source: [from, to], target: [inner_start, inner_end] };
        };
        let [first, last] = [index, index + 1].map(|index| origin + index as f32 * tile);
        let target = [first.max(inner_start), last.min(inner_end)];
        Span { source: [from + (target[0] - first), to - (last - target[1])], target }
    });
    let before = Span { source: [0.0, from], target: [start, inner_start] };
    let after = Span { source: [to, length], target: [inner_end, end] };
    [before].into_iter().chain(inner).chain([after])
}
