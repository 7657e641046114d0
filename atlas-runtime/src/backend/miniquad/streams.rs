//! The vertex buffers that are written in every frame.
//!
//! miniquad can neither write nor draw at an offset, and does not orphan a buffer that it rewrites.
//! So each call takes the next buffer from a ring of those of its size, which by then the GPU has
//! long since read.

use std::collections::VecDeque;

use miniquad::{BufferId, BufferSource, BufferType, BufferUsage, RenderingBackend};

const SMALLEST: usize = 4096;

/// How many buffers of one size take turns.
#[derive(Clone, Copy, Debug)]
pub(super) enum Turns {
    /// A software rasteriser is done with a buffer when the call returns, so one will do, and stay
    /// in the processor's cache.
    Software,
    /// On Metal, miniquad keeps 30 copies of each buffer, and panics at a 31st write in one frame.
    /// Nothing tells a renderer where a frame ends, so rings are as long as their memory allows.
    Gpu,
}

impl Turns {
    fn count(self, bytes: usize) -> usize {
        const RING_BYTES: usize = 1 << 18;
        match self {
            Self::Software => 1,
            Self::Gpu => (RING_BYTES / bytes).max(4),
        }
    }
}

#[derive(Debug)]
pub(super) struct Streams {
    turns: Turns,
    /// By the power of two of their size, each with the buffer that was used longest ago first.
    rings: Vec<VecDeque<BufferId>>,
}

impl Streams {
    pub(super) fn new(turns: Turns) -> Self {
        Self { turns, rings: Vec::new() }
    }

    /// A buffer with room for `bytes`.
    pub(super) fn next(&mut self, ctx: &mut dyn RenderingBackend, bytes: usize) -> BufferId {
        let bytes = bytes.max(SMALLEST).next_power_of_two();
        let power = bytes.ilog2() as usize;
        self.rings.resize_with(self.rings.len().max(power + 1), VecDeque::new);
        let ring = &mut self.rings[power];
        if ring.len() < self.turns.count(bytes) {
            let room = BufferSource::empty::<u8>(bytes);
            ring.push_back(ctx.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, room));
        } else {
            ring.rotate_left(1);
        }
        ring[ring.len() - 1]
    }

    pub(super) fn delete(self, ctx: &mut dyn RenderingBackend) {
        for buffer in self.rings.into_iter().flatten() {
            ctx.delete_buffer(buffer);
        }
    }
}
