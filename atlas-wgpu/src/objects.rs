//! The GPU's objects, and the draw call that uses them.

use atlas_runtime::backend::{Call, Layout, Records, Uniforms};
use atlas_runtime::bytemuck::{bytes_of, cast_slice};
use atlas_runtime::{DrawError, Material};
use wgpu::util::DeviceExt;
use wgpu::{Buffer, BufferUsages, RenderPass, TextureView};

use crate::arena::Arena;
use crate::attachments::Attachments;
use crate::bindings::{Bindings, Contents, SLOTS};
use crate::lease::{Frame, Lease};
use crate::pipelines::{Key, Pipelines};
use crate::shader;
use crate::textures::{Encoding, Texture, Textures};

/// What lasts from one draw to the next.
#[derive(Debug)]
pub(crate) struct Objects {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) pipelines: Pipelines,
    pub(crate) arena: Arena,
    pub(crate) bindings: Bindings,
    pub(crate) textures: Textures,
    indices: Buffer,
    corners: Buffer,
    /// Fills unused slots.
    blank: TextureView,
    pub(crate) now: Frame,
    /// Held by the draw that began the frame.
    frame_lease: Lease,
}

/// What a call with no material has left bound in its pass.
pub(crate) struct Bound {
    uniforms: Uniforms,
    textures: [TextureView; SLOTS],
}

impl Objects {
    pub(crate) fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let (bindings, textures) = (Bindings::new(device), Textures::new(device, queue));
        let indices = Layout::index_buffer();
        Self {
            device: device.clone(),
            queue: queue.clone(),
            pipelines: Pipelines::new(device, &bindings.layout),
            arena: Arena::new(device),
            indices: constant(device, BufferUsages::INDEX, cast_slice(&indices)),
            corners: constant(device, BufferUsages::VERTEX, cast_slice(&Layout::UNIT_CORNERS)),
            blank: textures.create([1, 1], Some(&[0; 4])).view,
            bindings,
            textures,
            now: Frame::default(),
            frame_lease: Lease::default(),
        }
    }

    /// Recycles what earlier draws have finished with. Returns a lease that this draw must hold.
    pub(crate) fn begin_draw(&mut self) -> Option<Lease> {
        self.arena.recycle(self.now);
        if !self.frame_lease.is_idle() {
            return None;
        }
        self.now = self.now.next();
        self.pipelines.sweep();
        self.bindings.sweep(self.now);
        self.textures.sweep(self.now);
        Some(self.frame_lease.clone())
    }

    /// Records one draw call, and adds the leases of the buffers that it reads.
    pub(crate) fn record(
        &mut self,
        pass: &mut RenderPass<'_>,
        attachments: Attachments,
        mut call: Call<'_, Texture, Buffer>,
        bound: &mut Option<Bound>,
        leases: &mut Vec<Lease>,
    ) -> Result<(), DrawError> {
        let encodings =
            call.textures.map(|texture| texture.map_or(Encoding::Values, Texture::encoding));
        for (slot, encoding) in call.uniforms.slots.iter_mut().zip(encodings) {
            slot.format = encoding.into();
        }
        let own = if attachments.linear_light { Encoding::Light } else { Encoding::Values };
        call.uniforms.format = own.into();

        let has_light =
            attachments.linear_light || encodings.iter().any(|&it| it != Encoding::Values);
        let Call { layout, variant, blend, .. } = call;
        let key = Key { layout, variant, blend, has_light, attachments };
        pass.set_pipeline(&self.pipelines.get(call.material.map(Material::shader), key)?);
        let views = call.textures.map(|texture| texture.map_or(&self.blank, |it| &it.view));
        let is_bound = bound.as_ref().is_some_and(|bound| {
            bytes_of(&bound.uniforms) == bytes_of(&call.uniforms)
                && bound.textures.each_ref() == views
        });
        if !is_bound || call.material.is_some() {
            let textures = views.map(TextureView::clone);
            *bound = call
                .material
                .is_none()
                .then(|| Bound { uniforms: call.uniforms, textures: textures.clone() });
            self.bind(pass, &call, textures, leases);
        }

        match call.records {
            Records::Kept(buffer) => pass.set_vertex_buffer(0, buffer.slice(..)),
            Records::Streamed(bytes) => {
                let (block, start) = self.arena.push(&[bytes], self.now);
                leases.push(block.lease.clone());
                pass.set_vertex_buffer(0, block.buffer.slice(start..start + bytes.len() as u64));
            }
        }
        let [x, y, width, height] = call.scissor.to_array();
        pass.set_scissor_rect(x, y, width, height);
        let (indices, quads) = (Layout::INDICES.len() as u32, call.quads as u32);
        if layout == Layout::Quads {
            pass.draw_indexed(0..indices, 0, 0..quads);
        } else {
            pass.draw_indexed(0..indices * quads, 0, 0..1);
        }
        Ok(())
    }

    fn bind(
        &mut self,
        pass: &mut RenderPass<'_>,
        call: &Call<'_, Texture, Buffer>,
        textures: [TextureView; SLOTS],
        leases: &mut Vec<Lease>,
    ) {
        let numbers: &[u8] = cast_slice(call.material.map_or(&[], Material::numbers));
        let size =
            call.material.map_or(size_of::<Uniforms>(), |it| shader::uniforms_size(it.shader()));
        let padding = &[0; size_of::<[f32; 4]>()][..size - size_of::<Uniforms>() - numbers.len()];
        let (block, start) =
            self.arena.push(&[bytes_of(&call.uniforms), numbers, padding], self.now);
        leases.push(block.lease.clone());
        let contents =
            Contents { uniforms: block.buffer.clone(), uniforms_size: size as u64, textures };
        pass.set_bind_group(0, self.bindings.group(contents, self.now), &[start as u32; 2]);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_vertex_buffer(1, self.corners.slice(..));
        leases.extend(call.textures.into_iter().flatten().map(|texture| texture.lease.clone()));
    }
}

pub(crate) fn constant(device: &wgpu::Device, usage: BufferUsages, contents: &[u8]) -> Buffer {
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: Some("atlas2d"),
        contents,
        usage,
    })
}
