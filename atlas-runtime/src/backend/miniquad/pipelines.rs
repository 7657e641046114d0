//! The shaders, compiled when first needed.

use atlas_runtime::Run;
use miniquad::{
    Backend, BlendFactor, BlendState, BlendValue, BufferLayout, Equation, Pipeline, PipelineParams,
    RenderingBackend, ShaderId, ShaderMeta, ShaderSource, UniformBlockLayout, UniformDesc,
    UniformType, VertexAttribute, VertexFormat, VertexStep,
};

use super::device::Expansion;

/// The fields of [`Quad`](crate::Quad), after the corner that all instances share.
const INSTANCE_ATTRIBUTES: &[VertexAttribute] = &[
    VertexAttribute::with_buffer("corner", VertexFormat::Float2, 0),
    VertexAttribute::with_buffer("sides", VertexFormat::Float4, 1),
    VertexAttribute::with_buffer("pose", VertexFormat::Float3, 1),
    VertexAttribute::with_buffer("texels", VertexFormat::Short4, 1),
    VertexAttribute::with_buffer("color", VertexFormat::Byte4, 1),
    VertexAttribute::with_buffer("mode", VertexFormat::Byte4, 1),
];

/// The fields of [`Vertex`](crate::Vertex).
const VERTEX_ATTRIBUTES: &[VertexAttribute] = &[
    VertexAttribute::new("position", VertexFormat::Float2),
    VertexAttribute::new("upright", VertexFormat::Short2),
    VertexAttribute::new("color", VertexFormat::Byte4),
    VertexAttribute::new("mode", VertexFormat::Byte4),
];

/// Whole vectors only, so that GLSL and Metal lay them out alike.
#[repr(C)]
pub(super) struct Uniforms {
    /// The world's origin on the screen, the scale, and the scale of a step of sharpness.
    pub(super) camera: [f32; 4],
    /// The factors and offsets from screen pixels to clip space.
    pub(super) screen: [f32; 4],
    /// One over each page's width and height.
    pub(super) texel_sizes: [[f32; 4]; Run::MAX_PAGES],
}

#[derive(Debug)]
pub(super) struct Pipelines {
    pub(super) backend: Backend,
    expansion: Expansion,
    /// By the number of pages less one, and by whether there are distance fields. A software
    /// rasteriser pays for every branch of a shader, taken or not.
    variants: [[Option<(ShaderId, Pipeline)>; 2]; Run::MAX_PAGES],
}

impl Pipelines {
    pub(super) fn new(backend: Backend, expansion: Expansion) -> Self {
        Self { backend, expansion, variants: Default::default() }
    }

    pub(super) fn get(&mut self, ctx: &mut dyn RenderingBackend, run: &Run<'_>) -> Pipeline {
        let pages = run.pages().count().max(1);
        let fields = usize::from(run.has_distance_fields());
        let (_, pipeline) = self.variants[pages - 1][fields].get_or_insert_with(|| {
            let instances = u8::from(self.expansion == Expansion::Instances);
            let defines = format!(
                "#define PAGES {pages}\n#define FIELDS {fields}\n#define INSTANCES {instances}\n"
            );
            compile(ctx, self.backend, self.expansion, &defines)
        });
        *pipeline
    }

    pub(super) fn delete(self, ctx: &mut dyn RenderingBackend) {
        for (shader, pipeline) in self.variants.into_iter().flatten().flatten() {
            ctx.delete_pipeline(pipeline);
            ctx.delete_shader(shader);
        }
    }
}

fn compile(
    ctx: &mut dyn RenderingBackend,
    backend: Backend,
    expansion: Expansion,
    defines: &str,
) -> (ShaderId, Pipeline) {
    let meta = ShaderMeta {
        images: (0..Run::MAX_PAGES).map(|slot| format!("page{slot}")).collect(),
        uniforms: UniformBlockLayout {
            uniforms: vec![
                UniformDesc::new("camera", UniformType::Float4),
                UniformDesc::new("screen", UniformType::Float4),
                UniformDesc::new("texel_sizes", UniformType::Mat4),
            ],
        },
    };
    let glsl = |body| format!("#version 100\n{defines}{body}");
    let source = match backend {
        Backend::OpenGl => ShaderSource::Glsl {
            vertex: &glsl(include_str!("quad.vert")),
            fragment: &glsl(include_str!("quad.frag")),
        },
        Backend::Metal => {
            ShaderSource::Msl { program: &format!("{defines}{}", include_str!("quad.metal")) }
        }
    };
    let shader = ctx
        .new_shader(source, meta)
        .unwrap_or_else(|error| panic!("the driver refused the sprite shader: {error}"));

    let per_instance = BufferLayout { step_func: VertexStep::PerInstance, ..Default::default() };
    let (layouts, attributes): (&[_], _) = match expansion {
        Expansion::Instances => (&[BufferLayout::default(), per_instance], INSTANCE_ATTRIBUTES),
        Expansion::Vertices => (&[BufferLayout::default()], VERTEX_ATTRIBUTES),
    };
    let behind = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
    let color_blend = Some(BlendState::new(Equation::Add, BlendFactor::One, behind));
    let params = PipelineParams { color_blend, ..Default::default() };
    (shader, ctx.new_pipeline(layouts, attributes, shader, params))
}
