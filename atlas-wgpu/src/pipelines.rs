//! The shaders and their pipelines, compiled when first needed.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::{Arc, Weak};
use std::task::{Context, Poll, Waker};

use atlas_runtime::backend::{Attribute, Layout, Variant};
use atlas_runtime::{Blend, Shader, ShaderError};
use wgpu::{BlendFactor, ErrorFilter, TextureFormat, VertexFormat, VertexStepMode};

use crate::attachments::Attachments;
use crate::shader;

/// All that a pipeline depends on, but for its material.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    pub(crate) layout: Layout,
    pub(crate) variant: Variant,
    pub(crate) blend: Blend,
    /// Whether any texture, or the attachment, holds linear light.
    pub(crate) has_light: bool,
    pub(crate) attachments: Attachments,
}

#[derive(Debug)]
pub(crate) struct Pipelines {
    shared: Shared,
    /// A material's shader counts by its address, which the weak pointer keeps from being reused.
    programs: HashMap<Option<usize>, Program>,
}

#[derive(Debug)]
struct Shared {
    device: wgpu::Device,
    layout: wgpu::PipelineLayout,
    vertex: wgpu::ShaderModule,
}

/// One fragment stage, and a pipeline for each way in which it has been used. Failures are kept too,
/// so that no frame compiles them again.
#[derive(Debug)]
struct Program {
    material: Option<Weak<Shader>>,
    fragment: Result<wgpu::ShaderModule, ShaderError>,
    pipelines: HashMap<Key, Result<wgpu::RenderPipeline, ShaderError>>,
}

impl Pipelines {
    pub(crate) fn new(device: &wgpu::Device, bindings: &wgpu::BindGroupLayout) -> Self {
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("atlas2d"),
            bind_group_layouts: &[Some(bindings)],
            immediate_size: 0,
        });
        let vertex = module(device, shader::vertex());
        Self { shared: Shared { device: device.clone(), layout, vertex }, programs: HashMap::new() }
    }

    pub(crate) fn get(
        &mut self,
        material: Option<&Arc<Shader>>,
        mut key: Key,
    ) -> Result<wgpu::RenderPipeline, ShaderError> {
        // No pipeline depends on the size.
        key.attachments.size = [0; 2];
        let address = material.map(|shader| Arc::as_ptr(shader).addr());
        let program = self.programs.entry(address).or_insert_with(|| Program {
            material: material.map(Arc::downgrade),
            fragment: self.shared.fragment(material),
            pipelines: HashMap::new(),
        });
        let fragment = program.fragment.as_ref().map_err(Clone::clone)?;
        let create = || caught(&self.shared.device, || self.shared.pipeline(fragment, key));
        program.pipelines.entry(key).or_insert_with(create).clone()
    }

    /// Deletes the shaders of materials that have been dropped.
    pub(crate) fn sweep(&mut self) {
        self.programs.retain(|_, it| it.material.as_ref().is_none_or(|it| it.strong_count() > 0));
    }
}

impl Shared {
    fn fragment(&self, material: Option<&Arc<Shader>>) -> Result<wgpu::ShaderModule, ShaderError> {
        let limit = self.device.limits().max_uniform_buffer_binding_size;
        let text = match material {
            None => shader::plain_fragment(),
            Some(shader) if shader::uniforms_size(shader) as u64 > limit => {
                let message = format!("its uniforms and ours exceed the device's {limit} bytes");
                return Err(ShaderError { message });
            }
            Some(shader) => shader::material_fragment(shader)?,
        };
        caught(&self.device, || module(&self.device, text))
    }

    fn pipeline(&self, fragment: &wgpu::ShaderModule, key: Key) -> wgpu::RenderPipeline {
        let Key { layout, variant, blend, has_light, attachments } = key;
        let (entry_point, step_mode, first_location) = match layout {
            Layout::Quads => ("atlas_quads", VertexStepMode::Instance, 1),
            Layout::Vertices => ("atlas_vertices", VertexStepMode::Vertex, 0),
            Layout::DetailedVertices => ("atlas_detailed_vertices", VertexStepMode::Vertex, 0),
        };
        let attributes = attributes(layout, first_location);
        let array_stride = attributes.iter().map(|attribute| attribute.format.size()).sum();
        let records = wgpu::VertexBufferLayout { array_stride, step_mode, attributes: &attributes };
        let corners = wgpu::VertexBufferLayout {
            array_stride: VertexFormat::Float32x2.size(),
            step_mode: VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2],
        };
        let buffers = [Some(records), Some(corners)];
        let constants = &[
            ("ATLAS_LEVEL", f64::from(variant.level as u8)),
            ("ATLAS_PAGES", variant.pages as f64),
            ("ATLAS_HAS_LIGHT", f64::from(has_light)),
        ];
        let options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let color =
            wgpu::ColorTargetState { blend: blend_state(blend), ..attachments.format.into() };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("atlas2d"),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &self.vertex,
                entry_point: Some(entry_point),
                compilation_options: options.clone(),
                buffers: if layout == Layout::Quads { &buffers } else { &buffers[..1] },
            },
            fragment: Some(wgpu::FragmentState {
                module: fragment,
                entry_point: Some("atlas_fragment"),
                compilation_options: options,
                targets: &[Some(color)],
            }),
            primitive: Default::default(),
            depth_stencil: attachments.depth_stencil.map(untouched),
            multisample: wgpu::MultisampleState {
                count: attachments.sample_count,
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        })
    }
}

fn module(device: &wgpu::Device, text: String) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(text.into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("atlas2d"), source })
}

/// Returns the error that wgpu would panic with. A browser's comes too late to be returned.
fn caught<T>(device: &wgpu::Device, create: impl FnOnce() -> T) -> Result<T, ShaderError> {
    let outer = device.push_error_scope(ErrorFilter::Internal);
    let inner = device.push_error_scope(ErrorFilter::Validation);
    let created = create();
    for error in [inner.pop(), outer.pop()] {
        if let Poll::Ready(Some(error)) = pin!(error).poll(&mut Context::from_waker(Waker::noop()))
        {
            return Err(ShaderError { message: error.to_string() });
        }
    }
    Ok(created)
}

fn attributes(layout: Layout, first_location: u32) -> Vec<wgpu::VertexAttribute> {
    let (mut attributes, mut offset) = (Vec::new(), 0);
    for (shader_location, attribute) in (first_location..).zip(layout.attributes()) {
        let format = match attribute {
            Attribute::Floats(2) => VertexFormat::Float32x2,
            Attribute::Floats(3) => VertexFormat::Float32x3,
            Attribute::Floats(_) => VertexFormat::Float32x4,
            Attribute::Shorts => VertexFormat::Unorm16x4,
        };
        attributes.push(wgpu::VertexAttribute { format, offset, shader_location });
        offset += format.size();
    }
    attributes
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
