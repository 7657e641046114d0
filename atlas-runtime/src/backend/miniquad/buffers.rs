//! Gets quads to the GPU, as instances or as vertices.

use atlas_runtime::{Batch, Quad, Run, Vertex};
use miniquad::{BufferId, BufferSource, BufferType, BufferUsage, RenderingBackend, TextureId};

use super::device::Expansion;

const QUAD_INDICES: [u16; 6] = [0, 1, 2, 0, 2, 3];
/// In the order of [`Quad::vertices`].
const UNIT_CORNERS: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];

/// A vertex buffer that is written every frame, and grows.
#[derive(Debug, Default)]
pub(super) struct QuadBuffer {
    id: Option<BufferId>,
    capacity: usize,
}

impl QuadBuffer {
    pub(super) fn delete(self, ctx: &mut dyn RenderingBackend) {
        if let Some(id) = self.id {
            ctx.delete_buffer(id);
        }
    }
}

#[derive(Debug)]
pub(super) struct Geometry {
    pub(super) expansion: Expansion,
    indices: BufferId,
    corners: BufferId,
    scratch: Vec<[Vertex; 4]>,
}

impl Geometry {
    pub(super) fn new(ctx: &mut dyn RenderingBackend, expansion: Expansion) -> Self {
        let quads = match expansion {
            Expansion::Instances => 1,
            Expansion::Vertices => expansion.quads_per_call(),
        };
        let indices: Vec<u16> =
            (0..quads as u16).flat_map(|quad| QUAD_INDICES.map(|index| quad * 4 + index)).collect();
        let mut constant = |kind, data| ctx.new_buffer(kind, BufferUsage::Immutable, data);
        Self {
            expansion,
            indices: constant(BufferType::IndexBuffer, BufferSource::slice(&indices)),
            corners: constant(BufferType::VertexBuffer, BufferSource::slice(&UNIT_CORNERS)),
            scratch: Vec::new(),
        }
    }

    pub(super) fn delete(self, ctx: &mut dyn RenderingBackend) {
        ctx.delete_buffer(self.indices);
        ctx.delete_buffer(self.corners);
    }

    /// The run and the quads of each draw call.
    pub(super) fn calls<'a>(
        &self,
        batch: &'a Batch,
    ) -> impl Iterator<Item = (Run<'a>, &'a [Quad])> + use<'a> {
        let limit = self.expansion.quads_per_call();
        batch.runs().flat_map(move |run| run.quads.chunks(limit).map(move |quads| (run, quads)))
    }

    /// Writes `quads` into `buffer`.
    pub(super) fn stream(
        &mut self,
        ctx: &mut dyn RenderingBackend,
        buffer: &mut QuadBuffer,
        quads: &[Quad],
    ) -> BufferId {
        if let Some(too_small) = buffer.id.take_if(|_| buffer.capacity < quads.len()) {
            ctx.delete_buffer(too_small);
        }
        let id = *buffer.id.get_or_insert_with(|| {
            buffer.capacity = quads.len().next_power_of_two();
            let room = match self.expansion {
                Expansion::Instances => BufferSource::empty::<Quad>(buffer.capacity),
                Expansion::Vertices => BufferSource::empty::<[Vertex; 4]>(buffer.capacity),
            };
            ctx.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, room)
        });
        ctx.buffer_update(id, self.source(quads));
        id
    }

    /// A new buffer that holds `quads` for good.
    pub(super) fn keep(&mut self, ctx: &mut dyn RenderingBackend, quads: &[Quad]) -> BufferId {
        ctx.new_buffer(BufferType::VertexBuffer, BufferUsage::Immutable, self.source(quads))
    }

    pub(super) fn bind(
        &self,
        ctx: &mut dyn RenderingBackend,
        quads: BufferId,
        textures: &[TextureId],
    ) {
        let buffers: &[BufferId] = match self.expansion {
            Expansion::Instances => &[self.corners, quads],
            Expansion::Vertices => &[quads],
        };
        ctx.apply_bindings_from_slice(buffers, self.indices, textures);
    }

    pub(super) fn draw(&self, ctx: &mut dyn RenderingBackend, quads: usize) {
        let indices = QUAD_INDICES.len() as i32;
        match self.expansion {
            Expansion::Instances => ctx.draw(0, indices, quads as i32),
            Expansion::Vertices => ctx.draw(0, indices * quads as i32, 1),
        }
    }

    fn source<'a>(&'a mut self, quads: &'a [Quad]) -> BufferSource<'a> {
        match self.expansion {
            Expansion::Instances => BufferSource::slice(quads),
            Expansion::Vertices => {
                self.scratch.clear();
                self.scratch.extend(quads.iter().map(Quad::vertices));
                BufferSource::slice(&self.scratch)
            }
        }
    }
}
