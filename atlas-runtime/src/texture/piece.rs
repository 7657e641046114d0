//! A rectangle of texels that is all of a picture or a piece of a cut one, and the parts of it.

use atlas_format::{self as format, Region};

use crate::geometry::quad::{Mode, Shading, subtexels};
use crate::geometry::sides::Sides;

/// A margin that never ends: a glyph overhangs its image, and fades out for ever.
const ENDLESS: u8 = u8::MAX;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    /// From the untrimmed corner of the picture.
    pub(crate) area: Sides,
    pub(crate) shading: Shading,
    /// The texture coordinate at that corner, along the picture's axes.
    origin: [f32; 2],
    /// The texels in a pixel: 1, -1 if it is stored mirrored, or 0 if it stretches one line of them.
    step: [f32; 2],
}

/// A stretch of a picture along one axis, and the stretch that it is drawn over.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub(crate) source: [f32; 2],
    pub(crate) target: [f32; 2],
}

/// What a piece has of a [`Span`]. A column and a row make a quad.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strip {
    target: [f32; 2],
    texels: [u16; 2],
    margins: [u8; 2],
}

impl Piece {
    /// All of a region, as far as it can show in `area`.
    pub(super) fn whole(region: &Region, area: Sides, shading: Shading) -> Self {
        let ink = region.offset.map(f32::from);
        let [x, y, ..] = region.rect;
        let piece =
            Self::new(area, ink, [x, y], region.trimmed_size(), region.orientation, shading);
        piece.with_margins(region, |_, _| true)
    }

    /// One of `all` the pieces of a cut sprite.
    pub(super) fn of_cut(
        piece: &format::Piece,
        all: &[format::Piece],
        region: &Region,
        mode: Mode,
    ) -> Self {
        let (lines, [x, y, width, height]) = (piece.lines, piece.rect);
        // Line 0 is the gutter. Where that repeats an edge, the sprite ends half-way to its centre.
        let center =
            |side: usize| f32::from(region.offset[side % 2]) + f32::from(lines[side]) - 0.5;
        let centers = Sides { start: [center(0), center(1)], end: [center(2), center(3)] };
        let area = centers.intersection(Sides::of_size(region.size.map(f32::from)));
        let (corner, size) =
            (centers.start.map(|it| it - 0.5), piece.orientation.axes([width, height]));
        let mut own = Self::new(area, corner, [x, y], size, piece.orientation, Shading::of(mode));
        for axis in (0..2).filter(|&axis| size[axis] == 1) {
            own.origin[axis] += own.step[axis] * centers.start[axis];
            own.step[axis] = 0.0;
        }
        // A piece that grew into a hollow would no longer share whole edges with its neighbours.
        own.with_margins(region, |axis, end| {
            let side = axis + 2 * end;
            let is_beyond = |other: &format::Piece| match end {
                0 => other.lines[side] < lines[side],
                _ => other.lines[side] > lines[side],
            };
            size[axis] > 1 && !all.iter().any(is_beyond)
        })
    }

    /// `size` texels from `stored` on show what starts at the picture's point `corner`.
    fn new(
        area: Sides,
        corner: [f32; 2],
        stored: [u16; 2],
        size: [u16; 2],
        orientation: format::Orientation,
        mut shading: Shading,
    ) -> Self {
        let (stored, flipped) =
            (orientation.axes(stored), [orientation.flip_x, orientation.flip_y]);
        let step = flipped.map(|is_flipped| if is_flipped { -1.0 } else { 1.0 });
        let origin = [0, 1].map(|axis| {
            let first = stored[axis] + if flipped[axis] { size[axis] } else { 0 };
            f32::from(first) - step[axis] * corner[axis]
        });
        shading.mode = shading.mode.with(Mode::TRANSPOSED, orientation.transpose);
        Self { area, shading, origin, step }
    }

    /// Fills in its texels, and its margins on each side that `is_free` of neighbours.
    fn with_margins(mut self, region: &Region, is_free: impl Fn(usize, usize) -> bool) -> Self {
        let margin = |axis: usize, end: usize| {
            let to_edge =
                [self.area.start[axis], f32::from(region.size[axis]) - self.area.end[axis]];
            match to_edge[end] {
                _ if !is_free(axis, end) => 0,
                ..0.0 => ENDLESS,
                pixels => (pixels * 2.0) as u8,
            }
        };
        let margins = [margin(0, 0), margin(1, 0), margin(0, 1), margin(1, 1)];
        self.shading =
            Shading { texels: self.texels_of(self.area), ..self.shading.with_margins(margins) };
        self
    }

    /// The texture coordinates of a part of the picture. They may lie outside the piece.
    #[inline]
    pub(crate) fn coordinates_of(&self, part: Sides) -> Sides {
        let at = |[x, y]: [f32; 2]| {
            [self.origin[0] + self.step[0] * x, self.origin[1] + self.step[1] * y]
        };
        Sides { start: at(part.start), end: at(part.end) }
    }

    pub(super) fn texels_of(&self, part: Sides) -> [u16; 4] {
        let Sides { start: [left, top], end: [right, bottom] } = self.coordinates_of(part);
        [left, top, right, bottom].map(|texel| subtexels(texel.max(0.0)))
    }

    #[inline(always)]
    pub(crate) fn strip(&self, axis: usize, span: Span) -> Option<Strip> {
        let (Span { source, target }, margins) =
            (span.within(self.area.along(axis))?, self.shading.margins());
        let texel = |end: usize| subtexels(self.origin[axis] + self.step[axis] * source[end]);
        // Only what was cut from this span is its margin.
        let margin = |end: usize| match margins[axis + 2 * end] {
            ENDLESS if source[end] == self.area.along(axis)[end] => ENDLESS,
            _ if source[end] == span.source[end] => 0,
            most => most.min(((span.source[end] - source[end]).abs() * 2.0) as u8),
        };
        Some(Strip { target, texels: [texel(0), texel(1)], margins: [margin(0), margin(1)] })
    }
}

impl Strip {
    /// The sides and the shading of the quad where this column meets a row.
    #[inline(always)]
    pub(crate) fn crossing(self, row: Self, shading: Shading) -> (Sides, Shading) {
        let texels = [self.texels[0], row.texels[0], self.texels[1], row.texels[1]];
        let margins = [self.margins[0], row.margins[0], self.margins[1], row.margins[1]];
        (
            Sides::between(self.target, row.target),
            Shading { texels, ..shading.with_margins(margins) },
        )
    }
}

impl Span {
    /// What is left when the source is cut to `bounds`. An end that is not cut keeps its exact
    /// target, so that it still meets its neighbour.
    #[inline(always)]
    pub(crate) fn within(self, [least, most]: [f32; 2]) -> Option<Self> {
        let Self { source: [from, to], target: [start, end] } = self;
        let moved = |point: f32| (point, start + (point - from) * ((end - start) / (to - from)));
        let (from, start) = if from < least { moved(least) } else { (from, start) };
        let (to, end) = if to > most { moved(most) } else { (to, end) };
        (from <= to && start < end).then_some(Self { source: [from, to], target: [start, end] })
    }
}
