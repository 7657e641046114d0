//! The shaders and their pipelines, compiled when first needed.

use std::collections::HashMap;
use std::mem::offset_of;
use std::sync::{Arc, Weak};

use atlas_runtime::{Blend, Facet, Shader, ShaderError};
use wgpu::{BlendFactor, TextureFormat, VertexFormat};

use crate::attachments::Attachments;
use crate::shader;

#[derive(Debug)]
pub(crate) struct Pipelines {
    device: wgpu::Device,
    layout: wgpu::PipelineLayout,
    /// A material's shader counts by its address, which the weak pointer keeps from being reused.
    programs: HashMap<Option<usize>, Program>,
}

/// One shader, and a pipeline for each way in which it has been used.
#[derive(Debug)]
pub(crate) struct Program {
    material: Option<Weak<Shader>>,
    device: wgpu::Device,
    layout: wgpu::PipelineLayout,
    module: wgpu::ShaderModule,
    pipelines: HashMap<(Blend, TextureFormat, u32, Option<TextureFormat>), wgpu::RenderPipeline>,
}

impl Pipelines {
    pub(crate) fn new(device: &wgpu::Device, bindings: &wgpu::BindGroupLayout) -> Self {
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("atlas2d"),
            bind_group_layouts: &[Some(bindings)],
            immediate_size: 0,
        });
        Self { device: device.clone(), layout, programs: HashMap::new() }
    }

    pub(crate) fn program(
        &mut self,
        material: Option<&Arc<Shader>>,
    ) -> Result<&mut Program, ShaderError> {
        use std::collections::hash_map::Entry;
        let entry = match self.programs.entry(material.map(|shader| Arc::as_ptr(shader).addr())) {
            Entry::Occupied(entry) => return Ok(entry.into_mut()),
            Entry::Vacant(entry) => entry,
        };
        let text = material.map_or_else(|| Ok(shader::plain()), |it| shader::with_material(it))?;
        let module = self.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("atlas2d"),
            source: wgpu::ShaderSource::Wgsl(text.into()),
        });
        Ok(entry.insert(Program {
            material: material.map(Arc::downgrade),
            device: self.device.clone(),
            layout: self.layout.clone(),
            module,
            pipelines: HashMap::new(),
        }))
    }

    /// Deletes the shaders of materials that have been dropped.
    pub(crate) fn sweep(&mut self) {
        self.programs.retain(|_, it| it.material.as_ref().is_none_or(|it| it.strong_count() > 0));
    }
}

impl Program {
    pub(crate) fn pipeline(&mut self, blend: Blend, to: Attachments) -> &wgpu::RenderPipeline {
        let key = (blend, to.format, to.sample_count, to.depth_stencil);
        self.pipelines.entry(key).or_insert_with(|| {
            let facets = wgpu::VertexBufferLayout {
                array_stride: size_of::<Facet>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &attributes(),
            };
            let color = wgpu::ColorTargetState { blend: blend_state(blend), ..to.format.into() };
            self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some("atlas2d"),
                layout: Some(&self.layout),
                vertex: wgpu::VertexState {
                    module: &self.module,
                    entry_point: Some("atlas_vertex"),
                    compilation_options: Default::default(),
                    buffers: &[Some(facets)],
                },
                fragment: Some(wgpu::FragmentState {
                    module: &self.module,
                    entry_point: Some("atlas_fragment"),
                    compilation_options: Default::default(),
                    targets: &[Some(color)],
                }),
                primitive: wgpu::PrimitiveState {
                    topology: wgpu::PrimitiveTopology::TriangleStrip,
                    ..Default::default()
                },
                depth_stencil: to.depth_stencil.map(untouched),
                multisample: wgpu::MultisampleState {
                    count: to.sample_count,
                    ..Default::default()
                },
                multiview_mask: None,
                cache: None,
            })
        })
    }
}

/// The fields of `AtlasFacet` in `quad.wgsl`.
fn attributes() -> Vec<wgpu::VertexAttribute> {
    use VertexFormat::{Float32x2, Float32x4, Uint16x4, Uint32, Unorm8x4};
    let four = |start: usize, format: VertexFormat| {
        [0, 1, 2, 3].map(|corner| (start + corner * format.size() as usize, format))
    };
    let shared = [
        (offset_of!(Facet, bounds), Uint16x4),
        (offset_of!(Facet, flash), Unorm8x4),
        (offset_of!(Facet, mode), Uint32),
        (offset_of!(Facet, frame), Float32x4),
        (offset_of!(Facet, params), Float32x4),
        (offset_of!(Facet, density), Float32x2),
    ];
    let corners = four(offset_of!(Facet, corners), Float32x4);
    let colors = four(offset_of!(Facet, colors), Unorm8x4);
    (0..)
        .zip(corners.into_iter().chain(colors).chain(shared))
        .map(|(shader_location, (offset, format))| wgpu::VertexAttribute {
            format,
            offset: offset as u64,
            shader_location,
        })
        .collect()
}

fn untouched(format: TextureFormat) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format,
        depth_write_enabled: Some(false),
        depth_compare: Some(wgpu::CompareFunction::Always),
        stencil: Default::default(),
        bias: Default::default(),
    }
}

fn blend_state(blend: Blend) -> Option<wgpu::BlendState> {
    let (src_factor, dst_factor) = match blend {
        Blend::Normal => (BlendFactor::One, BlendFactor::OneMinusSrcAlpha),
        Blend::Multiply => (BlendFactor::Dst, BlendFactor::OneMinusSrcAlpha),
        Blend::Screen => (BlendFactor::One, BlendFactor::OneMinusSrc),
        Blend::Replace => return None,
    };
    let both =
        wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
    Some(wgpu::BlendState { color: both, alpha: both })
}
