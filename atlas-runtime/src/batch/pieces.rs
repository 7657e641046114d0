//! Drawing that cuts a sprite up: parts, tiles and nine-patches.
//!
//! Each axis is divided into [`Span`]s, in the coordinates of the untrimmed sprite. Every pair of a
//! column and a row is then cut to what trimming left, and becomes one quad.

use super::Batch;
use crate::atlas::nine_patch::NinePatch;
use crate::atlas::sprite::Sprite;
use crate::geometry::quad::Quad;
use crate::geometry::rect::Rect;
use crate::geometry::transform::Transform;
use crate::texture::picture::Picture;

/// A stretch of the source along one axis, and the stretch that it is drawn over.
#[derive(Clone, Copy)]
struct Span {
    source: [f32; 2],
    target: [f32; 2],
}

#[derive(Clone, Copy)]
enum Middle {
    Stretched,
    Tiled,
}

impl Batch {
    /// Draws only `part` of a sprite, where that part would be if all of it were drawn: a health bar.
    /// `part` is measured from the sprite's top-left corner, and rounded to quarters of a pixel.
    pub fn sprite_part(
        &mut self,
        sprite: Sprite,
        part: impl Into<Rect>,
        transform: impl Into<Transform>,
    ) {
        let (part, transform) = (part.into(), transform.into());
        self.journal
            .note_call(|| move |batch: &mut Self| batch.sprite_part(sprite, part, transform));
        let picture = &*sprite.picture();
        let pivot = picture.region.pivot;
        let transform = self.placed(transform, picture.size(), pivot);
        let sides = part.sides().map(on_grid);
        let spans = [0, 1].map(|axis| {
            let source = [sides[axis], sides[axis + 2]];
            Span { source, target: source.map(|side| side - pivot[axis]) }
        });
        self.piece(picture, spans, &transform);
    }

    /// Repeats a sprite over a rectangle of `size`, and cuts the last column and row to fit.
    pub fn tiled(
        &mut self,
        sprite: Sprite,
        size: impl Into<[f32; 2]>,
        transform: impl Into<Transform>,
    ) {
        self.patches(sprite, None, Middle::Tiled, size.into(), transform.into());
    }

    /// Draws a nine-patch at `size`, stretching what lies between its borders. If `size` is too
    /// small for the borders, they shrink.
    pub fn nine_patch(
        &mut self,
        patch: NinePatch,
        size: impl Into<[f32; 2]>,
        transform: impl Into<Transform>,
    ) {
        self.patches(patch.sprite(), Some(patch), Middle::Stretched, size.into(), transform.into());
    }

    /// As [`Self::nine_patch`], but repeating what lies between the borders.
    pub fn nine_patch_tiled(
        &mut self,
        patch: NinePatch,
        size: impl Into<[f32; 2]>,
        transform: impl Into<Transform>,
    ) {
        self.patches(patch.sprite(), Some(patch), Middle::Tiled, size.into(), transform.into());
    }

    /// The pivot keeps its place as a fraction of the size.
    fn patches(
        &mut self,
        sprite: Sprite,
        patch: Option<NinePatch>,
        middle: Middle,
        size: [f32; 2],
        transform: Transform,
    ) {
        self.journal.note_call(|| {
            move |batch: &mut Self| batch.patches(sprite, patch, middle, size, transform)
        });
        let (picture, borders) = (&*sprite.picture(), patch.map_or([0.0; 4], NinePatch::borders));
        if !picture.visible || !size.iter().all(|&side| side > 0.0 && side.is_finite()) {
            return;
        }
        let pivot =
            [0, 1].map(|axis| picture.region.pivot[axis] / picture.size()[axis] * size[axis]);
        let transform = self.placed(transform, size, pivot);
        let along = |axis: usize| {
            let target = [-pivot[axis], size[axis] - pivot[axis]];
            spans(picture.size()[axis], [borders[axis], borders[axis + 2]], target, middle)
        };
        for row in along(1) {
            for column in along(0) {
                self.piece(picture, [column, row], &transform);
            }
        }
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

    /// Adds what trimming has left of one piece.
    fn piece(&mut self, picture: &Picture, spans: [Span; 2], transform: &Transform) {
        let area = picture.drawn_area();
        let [Some(across), Some(down)] =
            [0, 1].map(|axis| spans[axis].within([area[axis], area[axis + 2]]))
        else {
            return;
        };
        let sides = |[left, right]: [f32; 2], [top, bottom]: [f32; 2]| [left, top, right, bottom];
        let texels = picture.texels_of(sides(across.source, down.source));
        self.push(picture, sides(across.target, down.target), texels, transform);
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

/// The nearest point that a texture coordinate can name.
fn on_grid(pixels: f32) -> f32 {
    (pixels * Quad::SUBTEXELS).round() / Quad::SUBTEXELS
}

/// Divides one axis into a border, the middle or its tiles, and a border.
fn spans(
    length: f32,
    borders: [f32; 2],
    [start, end]: [f32; 2],
    middle: Middle,
) -> impl Iterator<Item = Span> {
    let shrink = ((end - start) / (borders[0] + borders[1])).min(1.0);
    let inner_start = start + borders[0] * shrink;
    let inner_end = if shrink < 1.0 { inner_start } else { (end - borders[1]).max(inner_start) };
    let [from, to] = [borders[0], length - borders[1]];
    let tile = Some(to - from).filter(|&tile| tile > 0.0 && matches!(middle, Middle::Tiled));
    let count = tile.map_or(1, |tile| ((inner_end - inner_start) / tile).ceil() as u32);
    let inner = (0..count).map(move |index| {
        let edge = |index| {
            if index == count { inner_end } else { inner_start + index as f32 * (to - from) }
        };
        let target = [edge(index), edge(index + 1)];
        Span { source: [from, tile.map_or(to, |_| to.min(from + target[1] - target[0]))], target }
    });
    let before = Span { source: [0.0, from], target: [start, inner_start] };
    let after = Span { source: [to, length], target: [inner_end, end] };
    [before].into_iter().chain(inner).chain([after])
}
