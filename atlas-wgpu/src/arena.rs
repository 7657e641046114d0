//! Buffers that hold the uniforms and the records of many draw calls.

use wgpu::BufferUsages;

use crate::lease::{Frame, Lease};

/// The least size of a buffer.
const BLOCK_BYTES: u64 = 1 << 20;

#[derive(Debug)]
pub(crate) struct Arena {
    device: wgpu::Device,
    alignment: usize,
    pub(crate) blocks: Vec<Block>,
}

#[derive(Debug)]
pub(crate) struct Block {
    pub(crate) buffer: wgpu::Buffer,
    pub(crate) lease: Lease,
    /// How much of the buffer earlier draws have filled.
    written: u64,
    /// What follows that. Each write to the queue costs a staging buffer, so a draw makes only one.
    pending: Vec<u8>,
    last_used: Frame,
}

impl Arena {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let alignment = device.limits().min_uniform_buffer_offset_alignment as usize;
        Self { device: device.clone(), alignment, blocks: Vec::new() }
    }

    /// Copies `parts` end to end, and returns where they start. The caller must hold the block's lease.
    pub(crate) fn push(&mut self, parts: &[&[u8]], now: Frame) -> (&Block, u64) {
        let length: usize = parts.iter().map(|part| part.len()).sum();
        let room = length.next_multiple_of(self.alignment) as u64;
        let found = self.blocks.iter().position(|it| it.end() + room <= it.buffer.size());
        let index = found.unwrap_or_else(|| self.grow(room));
        let block = &mut self.blocks[index];
        let start = block.end();
        parts.iter().for_each(|part| block.pending.extend_from_slice(part));
        block.pending.resize(block.pending.len().next_multiple_of(self.alignment), 0);
        block.last_used = now;
        (block, start)
    }

    /// Sends all that was pushed.
    pub(crate) fn flush(&mut self, queue: &wgpu::Queue) {
        for block in self.blocks.iter_mut().filter(|block| !block.pending.is_empty()) {
            queue.write_buffer(&block.buffer, block.written, &block.pending);
            block.written = block.end();
            block.pending.clear();
        }
    }

    /// Empties the buffers that no command needs, and frees those that have long been unused.
    pub(crate) fn recycle(&mut self, now: Frame) {
        self.blocks.retain(|block| block.last_used.is_recent(now));
        for block in self.blocks.iter_mut().filter(|block| block.lease.is_idle()) {
            block.written = 0;
        }
    }

    fn grow(&mut self, room: u64) -> usize {
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("atlas2d"),
            size: room.next_power_of_two().max(BLOCK_BYTES),
            usage: BufferUsages::UNIFORM | BufferUsages::VERTEX | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let (lease, last_used) = Default::default();
        self.blocks.push(Block { buffer, lease, written: 0, pending: Vec::new(), last_used });
        self.blocks.len() - 1
    }
}

impl Block {
    fn end(&self) -> u64 {
        self.written + self.pending.len() as u64
    }
}
