//! The bind groups, which last from frame to frame.

use std::collections::HashMap;

use atlas_runtime::Shader;
use atlas_runtime::backend::Run;
use wgpu::{BindingResource, BindingType, ShaderStages, TextureView};

use crate::lease::Frame;

/// A run's pages, and then its material's textures.
pub(crate) const SLOTS: usize = Run::MAX_PAGES + Shader::MAX_TEXTURES;

/// What a bind group holds. Each draw call gives the offset of its own uniforms.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Contents {
    pub(crate) uniforms: wgpu::Buffer,
    pub(crate) uniforms_size: u64,
    pub(crate) textures: [TextureView; SLOTS],
}

#[derive(Debug)]
pub(crate) struct Bindings {
    device: wgpu::Device,
    pub(crate) layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    pub(crate) groups: HashMap<Contents, (wgpu::BindGroup, Frame)>,
}

impl Bindings {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        Self { device: device.clone(), layout: layout(device), sampler, groups: HashMap::new() }
    }

    pub(crate) fn group(&mut self, contents: Contents, now: Frame) -> &wgpu::BindGroup {
        let (group, last_used) = self.groups.entry(contents).or_insert_with_key(|contents| {
            let (buffer, size) =
                (&contents.uniforms, wgpu::BufferSize::new(contents.uniforms_size));
            let uniforms = BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size });
            let resources = [uniforms.clone(), BindingResource::Sampler(&self.sampler)]
                .into_iter()
                .chain(contents.textures.iter().map(BindingResource::TextureView))
                .chain([uniforms]);
            let entries = (0..)
                .zip(resources)
                .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
            let group = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some("atlas2d"),
                layout: &self.layout,
                entries: &Vec::from_iter(entries),
            });
            (group, now)
        });
        *last_used = now;
        group
    }

    /// Drops the groups that would keep `texture` alive.
    pub(crate) fn forget(&mut self, texture: &TextureView) {
        self.groups.retain(|contents, _| !contents.textures.contains(texture));
    }

    /// Drops the groups that have long been unused.
    pub(crate) fn sweep(&mut self, now: Frame) {
        self.groups.retain(|_, (_, last_used)| last_used.is_recent(now));
    }
}

/// The uniforms are bound twice: last as a material sees them, followed by its own numbers.
fn layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let uniforms = BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: true,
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
        .chain([(texture, ShaderStages::FRAGMENT); SLOTS])
        .chain([(uniforms, ShaderStages::FRAGMENT)]);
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
