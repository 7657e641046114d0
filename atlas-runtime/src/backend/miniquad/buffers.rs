//! Gets a run to the GPU, as instances or as vertices.

use atlas_runtime::{Batch, Facet, Quad, Run, Vertex, View};
use miniquad::{BufferId, BufferSource, BufferType, BufferUsage, RenderingBackend, TextureId};

use super::device::{self, Expansion};
use super::form::{Details, FacetHead, FacetVertex, Form};
use super::streams::{Streams, Turns};

const QUAD_INDICES: [u16; 6] = [0, 1, 2, 0, 2, 3];
/// In the order of [`Quad::vertices`].
const UNIT_CORNERS: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];

#[derive(Debug)]
pub(super) struct Geometry {
    pub(super) expansion: Expansion,
    has_instancing: bool,
    indices: BufferId,
    corners: BufferId,
    streams: Streams,
    scratch: Scratch,
}

/// Room for each [`Form`] that a batch does not hold itself.
#[derive(Debug, Default)]
struct Scratch {
    heads: Vec<FacetHead>,
    facets: Vec<Facet>,
    vertices: Vec<[Vertex; 4]>,
    facet_vertices: Vec<[FacetVertex<()>; 4]>,
    detailed_vertices: Vec<[FacetVertex<Details>; 4]>,
}

impl Geometry {
    pub(super) fn new(ctx: &mut dyn RenderingBackend, expansion: Expansion) -> Self {
        let info = ctx.info();
        let quads = match expansion {
            Expansion::Instances => 1,
            Expansion::Vertices => expansion.quads_per_call(),
        };
        let indices: Vec<u16> =
            (0..quads as u16).flat_map(|quad| QUAD_INDICES.map(|index| quad * 4 + index)).collect();
        let mut constant = |kind, data| ctx.new_buffer(kind, BufferUsage::Immutable, data);
        Self {
            expansion,
            has_instancing: info.features.instancing,
            indices: constant(BufferType::IndexBuffer, BufferSource::slice(&indices)),
            corners: constant(BufferType::VertexBuffer, BufferSource::slice(&UNIT_CORNERS)),
            streams: Streams::new(if device::is_software(&info) {
                Turns::Software
            } else {
                Turns::Gpu
            }),
            scratch: Scratch::default(),
        }
    }

    pub(super) fn delete(self, ctx: &mut dyn RenderingBackend) {
        ctx.delete_buffer(self.indices);
        ctx.delete_buffer(self.corners);
        self.streams.delete(ctx);
    }

    /// What each draw call takes.
    pub(super) fn calls<'a>(&self, batch: &'a Batch) -> impl Iterator<Item = Run<'a>> + use<'a> {
        let limit = self.expansion.quads_per_call();
        batch.runs().flat_map(move |run| run.chunks(limit))
    }

    /// A buffer that holds `run` until a few more have been streamed.
    pub(super) fn stream(
        &mut self,
        ctx: &mut dyn RenderingBackend,
        run: &Run<'_>,
        view: &View,
        form: Form,
    ) -> BufferId {
        let (records, bytes) = self.scratch.records(run, view, form);
        let buffer = self.streams.next(ctx, bytes);
        ctx.buffer_update(buffer, records);
        buffer
    }

    /// A new buffer that holds `run` for good.
    pub(super) fn keep(
        &mut self,
        ctx: &mut dyn RenderingBackend,
        run: &Run<'_>,
        view: &View,
        form: Form,
    ) -> BufferId {
        let (records, _) = self.scratch.records(run, view, form);
        ctx.new_buffer(BufferType::VertexBuffer, BufferUsage::Immutable, records)
    }

    pub(super) fn bind(
        &self,
        ctx: &mut dyn RenderingBackend,
        records: BufferId,
        textures: &[TextureId],
    ) {
        let buffers: &[BufferId] = match self.expansion {
            Expansion::Instances => &[self.corners, records],
            Expansion::Vertices => &[records],
        };
        ctx.apply_bindings_from_slice(buffers, self.indices, textures);
    }

    pub(super) fn draw(&self, ctx: &mut dyn RenderingBackend, quads: usize) {
        let indices = QUAD_INDICES.len() as i32;
        match self.expansion {
            Expansion::Instances => ctx.draw(0, indices, quads as i32),
            Expansion::Vertices if self.has_instancing => ctx.draw(0, indices * quads as i32, 1),
            Expansion::Vertices => device::draw_without_instancing(ctx, indices * quads as i32),
        }
    }
}

impl Scratch {
    /// The records of `run`, and their size in bytes.
    fn records<'a>(
        &'a mut self,
        run: &Run<'a>,
        view: &View,
        form: Form,
    ) -> (BufferSource<'a>, usize) {
        fn refill<T>(
            room: &mut Vec<T>,
            records: impl Iterator<Item = T>,
        ) -> (BufferSource<'_>, usize) {
            room.clear();
            room.extend(records);
            (BufferSource::slice(room), size_of_val(room.as_slice()))
        }
        match form {
            Form::Quads => (BufferSource::slice(run.quads), size_of_val(run.quads)),
            Form::Facets => refill(&mut self.heads, run.facets(view).map(FacetHead::from)),
            Form::DetailedFacets => refill(&mut self.facets, run.facets(view)),
            Form::Vertices => {
                let [x, y] = view.origin;
                let vertices = |mut quad: Quad| {
                    quad.position = [quad.position[0] - x, quad.position[1] - y];
                    quad.vertices()
                };
                refill(&mut self.vertices, run.quads.iter().copied().map(vertices))
            }
            Form::FacetVertices => {
                let vertices = run.facets(view).map(|facet| FacetVertex::all(&facet, ()));
                refill(&mut self.facet_vertices, vertices)
            }
            Form::DetailedVertices => {
                let vertices =
                    run.facets(view).map(|facet| FacetVertex::all(&facet, (&facet).into()));
                refill(&mut self.detailed_vertices, vertices)
            }
        }
    }
}
