//! What one draw call gives its shader.

use atlas_runtime::bytemuck::{self, cast};
use atlas_runtime::{Material, Quad, Run, Shader, View};
use wgpu::util::DeviceExt;
use wgpu::{BindingResource, BindingType, BufferUsages, ShaderStages, TextureView};

use crate::attachments::{Attachments, is_linear_light};
use crate::textures::Textures;

/// A run's pages, and then its material's textures.
const SLOTS: usize = Run::MAX_PAGES + Shader::MAX_TEXTURES;

/// Records draw calls. Each gets a buffer of its own: the queue's writes to a shared one would all
/// land before the first call ran.
#[derive(Debug)]
pub(crate) struct Calls {
    device: wgpu::Device,
    pub(crate) layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    /// The uniforms and then the facets. The next call reuses the room.
    bytes: Vec<u8>,
}

impl Calls {
    /// Keeps a call's buffer far below the 256 MiB that every device takes.
    pub(crate) const MAX_QUADS: usize = 1 << 18;

    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        Self { device: device.clone(), layout: layout(device), sampler, bytes: Vec::new() }
    }

    /// Draws the facets of `run` that show at `time`, with the pipeline that `pass` has.
    pub(crate) fn record(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        attachments: Attachments,
        textures: &Textures,
        run: &Run<'_>,
        time: f32,
    ) {
        let view = run.view(attachments.size, attachments.sample_count > 1);
        let slots = slots(textures, run);
        self.bytes.clear();
        self.write_view(&view, attachments);
        self.write_slots(&slots);
        self.write_material(run.material());
        let (uniforms_size, mut count) = (self.bytes.len() as u64, 0);
        for facet in run.facets(&view).filter(|facet| facet.shows_at(time)) {
            self.bytes.extend_from_slice(bytemuck::bytes_of(&facet));
            count += 1;
        }
        if count == 0 || view.scissor.area() == 0 {
            return;
        }
        let buffer = self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("atlas2d"),
            contents: &self.bytes,
            usage: BufferUsages::UNIFORM | BufferUsages::VERTEX,
        });
        let [x, y, width, height] = view.scissor.to_array();
        pass.set_scissor_rect(x, y, width, height);
        pass.set_bind_group(0, &self.bind_group(&buffer, uniforms_size, slots), &[]);
        pass.set_vertex_buffer(0, buffer.slice(uniforms_size..));
        pass.draw(0..4, 0..count);
    }

    /// Adds to `AtlasCall` in `quad.wgsl`, which explains the fields. It holds only whole vectors.
    fn write(&mut self, vectors: &[[f32; 4]]) {
        self.bytes.extend_from_slice(bytemuck::cast_slice(vectors));
    }

    fn write_view(&mut self, view: &View, attachments: Attachments) {
        let [width, height] = attachments.size.map(|side| side as f32);
        let [[a, b, c], [d, e, f]] = view.turned_clip.unwrap_or_default();
        self.write(&[
            cast([view.offset, view.axis]),
            [width, height, view.scale.abs(), attachments.linear_light.into()],
            [a, b, c, 0.0],
            [d, e, f, 0.0],
        ]);
    }

    fn write_slots(&mut self, slots: &[&TextureView; SLOTS]) {
        self.write(&slots.map(TextureView::texture).map(|copy| {
            let [width, height] = [copy.width(), copy.height()].map(|side| side as f32);
            [1.0 / width, 1.0 / height, is_linear_light(copy.format()).into(), 0.0]
        }));
    }

    fn write_material(&mut self, material: Option<&Material>) {
        let mut extras = [[[0.0; 4]; 3]; Shader::MAX_TEXTURES];
        let samplers = material.into_iter().flat_map(Material::samplers);
        for (extra, sampler) in extras.iter_mut().zip(samplers) {
            let bounds = sampler.bounds.map(|side| f32::from(side) / Quad::SUBTEXELS);
            *extra = [sampler.frame, bounds, [cast(sampler.mode), 0.0, 0.0, 0.0]];
        }
        self.write(extras.as_flattened());
        let numbers = material.map_or(&[][..], Material::numbers);
        self.bytes.extend_from_slice(bytemuck::cast_slice(numbers));
        // WGSL has no empty arrays, so there is always a vector that is not full.
        self.bytes.resize((self.bytes.len() + 1).next_multiple_of(size_of::<[f32; 4]>()), 0);
    }

    fn bind_group(
        &self,
        buffer: &wgpu::Buffer,
        uniforms_size: u64,
        slots: [&TextureView; SLOTS],
    ) -> wgpu::BindGroup {
        let size = wgpu::BufferSize::new(uniforms_size);
        let uniforms = BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size });
        let resources = [uniforms, BindingResource::Sampler(&self.sampler)]
            .into_iter()
            .chain(slots.map(BindingResource::TextureView));
        let entries = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("atlas2d"),
            layout: &self.layout,
            entries: &Vec::from_iter(entries),
        })
    }
}

fn slots<'a>(textures: &'a Textures, run: &Run<'_>) -> [&'a TextureView; SLOTS] {
    let mut pages = run.pages();
    let mut extras = run.material().into_iter().flat_map(Material::samplers).map(|it| it.texture);
    std::array::from_fn(|slot| {
        textures.get(if slot < Run::MAX_PAGES { pages.next() } else { extras.next() })
    })
}

fn layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let uniforms = BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    let texture = BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let types = [(uniforms, ShaderStages::VERTEX_FRAGMENT), (sampler, ShaderStages::FRAGMENT)]
        .into_iter()
        .chain([(texture, ShaderStages::FRAGMENT); SLOTS]);
    let entries = (0..).zip(types).map(|(binding, (ty, visibility))| wgpu::BindGroupLayoutEntry {
        binding,
        visibility,
        ty,
        count: None,
    });
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some("atlas2d"),
        entries: &Vec::from_iter(entries),
    })
}
