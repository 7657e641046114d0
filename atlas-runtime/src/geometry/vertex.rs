//! A quad's corners, for where the GPU does not make them. `vertex.wgsl` does the same for instances.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::color::Color;
use super::matrix::Matrix;
use super::quad::{Kind, Mode, Quad, Shading};
use super::sides::Sides;

/// One corner of a [`Quad`]. Four make the triangles 0, 1, 2 and 0, 2, 3.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
#[non_exhaustive]
pub struct Vertex {
    /// Of a picture, its point in texels along the quad's axes, and the texels in a pixel of the
    /// world. Of a box, how far it lies inside the left, top, right and bottom, in such pixels.
    pub lookup: [f32; 4],
    /// In the world, from the view's origin.
    pub position: [f32; 2],
    /// As [`Quad::color`].
    pub color: Color,
    /// As [`Quad::flash`].
    pub flash: Color,
    /// As [`Quad::shading`].
    pub shading: Shading,
}

/// A corner with what does not fit a [`Quad`]: for materials, free triangles and animations.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
#[non_exhaustive]
pub struct DetailedVertex {
    /// What any corner has.
    pub vertex: Vertex,
    /// The texture coordinates of the untrimmed picture. A shape has its `uv` and its size.
    pub frame: Sides,
    /// What [`Batch::set_params`](crate::Batch::set_params) gave.
    pub params: [f32; 4],
    /// When it shows: the start, the end and the period, in seconds. A period of zero means always.
    pub timing: [f32; 3],
}

/// What a quad has beside its record, in a run of [`DetailedVertex`]es.
#[derive(Clone, Debug, Default)]
pub(crate) struct Detail {
    /// The texture coordinates of its sides and of its frame, where they lie beyond its `texels`.
    pub(crate) coordinates: Option<[Sides; 2]>,
    pub(crate) params: [f32; 4],
    pub(crate) timing: [f32; 3],
    /// The batch's polygons that are drawn in place of its rectangle, from its top-left corner.
    pub(crate) polygons: Range<u32>,
}

impl Detail {
    pub(crate) fn polygons_in<'a>(&self, all: &'a [Polygon]) -> &'a [Polygon] {
        &all[self.polygons.start as usize..self.polygons.end as usize]
    }
}

/// Two free triangles, or one whose last corner is repeated.
pub(crate) type Polygon = [Point; 4];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    pub(crate) position: [f32; 2],
    /// As [`Vertex::lookup`], in the quad's own pixels.
    pub(crate) lookup: [f32; 4],
    pub(crate) uv: [f32; 2],
    pub(crate) color: Color,
}

/// What vertices must know of the view that they are made for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lens {
    pub(crate) origin: [f32; 2],
    /// How far quads grow to hold their edges: a pixel of the screen or more, in the world.
    pub(crate) reach: f32,
    pub(crate) is_multisampled: bool,
    /// The view's matrix at a scale of 1, unless that keeps all lengths.
    pub(crate) stretch: Option<Matrix>,
}

impl Lens {
    #[inline(always)]
    fn stretched(&self, matrix: Matrix) -> Matrix {
        self.stretch.map_or(matrix, |stretch| stretch * matrix)
    }

    /// The pixels of the world that one of a quad's own spans, as the view stretches them.
    #[inline]
    fn widths(&self, matrix: Matrix) -> [f32; 2] {
        self.stretched(matrix).widths()
    }
}

/// A quad's sides, and the lookups at its top left and bottom right.
type Extent = (Sides, [[f32; 4]; 2]);

impl Quad {
    #[inline(always)]
    pub(crate) fn write_vertices(&self, lens: &Lens, vertices: &mut [Vertex; 4]) {
        let mode = self.shading.mode;
        if lens.is_multisampled
            || mode.has(Mode::SMOOTH)
            || matches!(mode.kind(), Kind::Box | Kind::Field)
        {
            return self.write_grown_vertices(lens, vertices);
        }
        *vertices = self.corners(self.plain_extent(), lens);
    }

    #[inline(never)]
    fn write_grown_vertices(&self, lens: &Lens, vertices: &mut [Vertex; 4]) {
        let extent = match self.shading.mode.kind() {
            Kind::Box => self.box_extent(lens),
            Kind::Solid => self.plain_extent(),
            Kind::Sprite | Kind::Field => self.picture_extent(self.shading.texel_sides(), lens),
        };
        *vertices = self.corners(extent, lens);
    }

    /// Adds the quad, or the polygons that take its place.
    #[inline(always)]
    pub(crate) fn add_detailed_vertices(
        &self,
        detail: &Detail,
        polygons: &[Polygon],
        lens: &Lens,
        vertices: &mut Vec<[DetailedVertex; 4]>,
    ) {
        let Detail { params, timing, .. } = *detail;
        let ordinary = || [self.shading.texel_sides(), self.shading.frame()];
        let [texels, frame] = detail.coordinates.unwrap_or_else(ordinary);
        let (size, is_picture) = (self.sides.size(), self.shading.mode.is_textured());
        let detailed = |vertex, uv| {
            let frame = if is_picture { frame } else { Sides { start: uv, end: size } };
            DetailedVertex { vertex, frame, params, timing }
        };
        if detail.polygons.is_empty() {
            // A material needs the density of whatever it shades.
            let extent = match self.shading.mode.kind() {
                Kind::Box => self.box_extent(lens),
                Kind::Solid => self.picture_extent(Sides::of_size([1.0; 2]), lens),
                Kind::Sprite | Kind::Field => self.picture_extent(texels, lens),
            };
            let (corners, points) = (self.corners(extent, lens), extent.0.corners());
            let uv = |[x, y]: [f32; 2]| {
                [(x - self.sides.start[0]) / size[0], (y - self.sides.start[1]) / size[1]]
            };
            return write(vertices, |corner| detailed(corners[corner], uv(points[corner])));
        }
        let [left, top] = self.sides.start;
        let matrix = lens.stretched(self.matrix);
        for polygon in detail.polygons_in(polygons) {
            // A picture keeps its texel and gains its densities. A shape's distances are scaled.
            let [factors, terms] = if is_picture {
                [[1.0, 1.0, 0.0, 0.0], densities(polygon, matrix)]
            } else {
                [edge_scales(polygon, matrix), [0.0; 4]]
            };
            write(
                vertices,
                #[inline(always)]
                |corner| {
                    let Point { position: [x, y], mut lookup, uv, color } = polygon[corner];
                    for index in 0..4 {
                        lookup[index] = lookup[index] * factors[index] + terms[index];
                    }
                    let vertex = self.vertex([left + x, top + y], lookup, lens);
                    detailed(Vertex { color: color.tinted(self.color), ..vertex }, uv)
                },
            );
        }
    }

    #[inline(always)]
    fn corners(&self, (sides, [start, end]): Extent, lens: &Lens) -> [Vertex; 4] {
        let [first, second, third, fourth] = sides.corners();
        [
            self.vertex(first, start, lens),
            self.vertex(second, [end[0], start[1], end[2], start[3]], lens),
            self.vertex(third, end, lens),
            self.vertex(fourth, [start[0], end[1], start[2], end[3]], lens),
        ]
    }

    #[inline(always)]
    fn vertex(&self, point: [f32; 2], lookup: [f32; 4], lens: &Lens) -> Vertex {
        let [x, y] = self.matrix.apply(point);
        let position =
            [(self.position[0] - lens.origin[0]) + x, (self.position[1] - lens.origin[1]) + y];
        Vertex { lookup, position, color: self.color, flash: self.flash, shading: self.shading }
    }

    #[inline(always)]
    fn plain_extent(&self) -> Extent {
        let Sides { start, end } = self.shading.texel_sides();
        (self.sides, [[start[0], start[1], 0.0, 0.0], [end[0], end[1], 0.0, 0.0]])
    }

    /// The box, with room for its antialiased edge.
    fn box_extent(&self, lens: &Lens) -> Extent {
        let (widths, size) = (lens.widths(self.matrix), self.sides.size());
        let [across, down] = [0, 1].map(|axis| size[axis] * widths[axis] + lens.reach);
        let outside = -lens.reach;
        let sides = self.sides.expand(widths.map(|width| lens.reach / width));
        (sides, [[outside, outside, across, down], [across, down, outside, outside]])
    }

    /// The picture, with as much of its margins as a pixel covers.
    #[inline(always)]
    fn picture_extent(&self, texels: Sides, lens: &Lens) -> Extent {
        let (widths, margins) = (lens.widths(self.matrix), self.shading.margins());
        let (mut sides, mut lookups) = (self.sides, [[0.0; 4]; 2]);
        for axis in 0..2 {
            let step = texels.size()[axis] / self.sides.size()[axis];
            let reach = |margin: u8| match margin {
                0 => 0.0,
                _ => (f32::from(margin) / 2.0 / step.abs()).min(lens.reach / widths[axis]),
            };
            let (before, after) = (reach(margins[axis]), reach(margins[axis + 2]));
            sides.start[axis] -= before;
            sides.end[axis] += after;
            lookups[0][axis] = texels.start[axis] - before * step;
            lookups[1][axis] = texels.end[axis] + after * step;
            let density = step.abs() / widths[axis];
            (lookups[0][axis + 2], lookups[1][axis + 2]) = (density, density);
        }
        (sides, lookups)
    }
}

/// Unlike `map`, this is always inlined, and copies no corner twice.
#[inline(always)]
fn write(vertices: &mut Vec<[DetailedVertex; 4]>, corner: impl Fn(usize) -> DetailedVertex) {
    vertices.push([corner(0), corner(1), corner(2), corner(3)]);
}

/// The last two numbers of a textured polygon's lookups: the texels in a pixel, once `matrix` has acted.
#[inline(always)]
fn densities([first, second, third, _]: &Polygon, matrix: Matrix) -> [f32; 4] {
    let edges = |part: fn(&Point) -> [f32; 2]| {
        let edge = |to| [part(to)[0] - part(first)[0], part(to)[1] - part(first)[1]];
        Matrix { x: edge(second), y: edge(third) }
    };
    // From the world to the texture, whose rows are the gradients of the two coordinates.
    let Matrix { x, y } =
        edges(|it| [it.lookup[0], it.lookup[1]]) * (matrix * edges(|it| it.position)).inverse();
    let [across, down] = Matrix { x: [x[0], y[0]], y: [x[1], y[1]] }.lengths();
    [0.0, 0.0, across, down]
}

/// What `matrix` multiplies the distance from each of a polygon's four edges by.
#[inline(always)]
fn edge_scales([first, second, third, _]: &Polygon, matrix: Matrix) -> [f32; 4] {
    let (area, Matrix { x, y }) = (matrix.determinant().abs(), matrix);
    if y == [-x[1], x[0]] || y == [x[1], -x[0]] {
        return [area.sqrt(); 4];
    }
    [0, 1, 2, 3].map(|edge| {
        // The step along which the distance does not change.
        let [near, far] = [second, third].map(|it| it.lookup[edge] - first.lookup[edge]);
        let step = |to: &Point, axis: usize| to.position[axis] - first.position[axis];
        let along = [0, 1].map(|axis| step(second, axis) * far - step(third, axis) * near);
        let [before, after] = [along, matrix.apply(along)].map(|[x, y]| x.hypot(y));
        if after > 0.0 { area * before / after } else { area.sqrt() }
    })
}
