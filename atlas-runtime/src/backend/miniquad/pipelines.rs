//! The shaders and their pipelines, compiled when first needed.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use atlas_runtime::backend::{Attribute, Layout, Run, Variant};
use atlas_runtime::{Blend, Shader, ShaderError};
use miniquad::{
    Backend, BlendFactor, BlendState, BlendValue, BufferLayout, Equation, Pipeline, PipelineParams,
    RenderingBackend, ShaderId, ShaderMeta, ShaderSource, UniformBlockLayout, UniformDesc,
    UniformType, VertexAttribute, VertexFormat, VertexStep,
};

/// The generator names attributes by their locations.
const ATTRIBUTES: [&str; 8] = ["a_0", "a_1", "a_2", "a_3", "a_4", "a_5", "a_6", "a_7"];

#[derive(Debug)]
pub(super) struct Pipelines {
    pub(super) backend: Backend,
    /// A material's shader counts by its address, which the weak pointer keeps from being reused.
    programs: BTreeMap<(Layout, Variant, Option<usize>), Program>,
}

#[derive(Debug)]
struct Program {
    material: Option<Weak<Shader>>,
    shader: ShaderId,
    /// By blend mode.
    pipelines: [Option<Pipeline>; 4],
}

impl Pipelines {
    pub(super) fn new(backend: Backend) -> Self {
        Self { backend, programs: BTreeMap::new() }
    }

    pub(super) fn get(
        &mut self,
        ctx: &mut dyn RenderingBackend,
        layout: Layout,
        variant: Variant,
        material: Option<&Arc<Shader>>,
        blend: Blend,
    ) -> Result<Pipeline, ShaderError> {
        use std::collections::btree_map::Entry;
        let program =
            match self.programs.entry((layout, variant, material.map(|it| Arc::as_ptr(it).addr())))
            {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => entry.insert(Program {
                    shader: compile(ctx, self.backend, layout, variant, material.map(Arc::as_ref))?,
                    material: material.map(Arc::downgrade),
                    pipelines: [None; 4],
                }),
            };
        let pipeline = &mut program.pipelines[blend as usize];
        Ok(*pipeline.get_or_insert_with(|| new_pipeline(ctx, program.shader, layout, blend)))
    }

    /// Deletes the shaders of materials that have been dropped.
    pub(super) fn sweep(&mut self, ctx: &mut dyn RenderingBackend) {
        let is_gone = |it: &Program| it.material.as_ref().is_some_and(|it| it.strong_count() == 0);
        self.programs.extract_if(.., |_, it| is_gone(it)).for_each(|(_, it)| it.delete(ctx));
    }

    pub(super) fn delete(self, ctx: &mut dyn RenderingBackend) {
        self.programs.into_values().for_each(|program| program.delete(ctx));
    }
}

impl Program {
    fn delete(self, ctx: &mut dyn RenderingBackend) {
        self.pipelines.into_iter().flatten().for_each(|pipeline| ctx.delete_pipeline(pipeline));
        ctx.delete_shader(self.shader);
    }
}

fn compile(
    ctx: &mut dyn RenderingBackend,
    backend: Backend,
    layout: Layout,
    variant: Variant,
    material: Option<&Shader>,
) -> Result<ShaderId, ShaderError> {
    let defines = format!(
        "#define ATLAS_LAYOUT {}\n#define ATLAS_LEVEL {}.0\n#define ATLAS_PAGES {}.0\n",
        layout as usize, variant.level as usize, variant.pages
    );
    let compiled = match backend {
        Backend::OpenGl => {
            let stage = |text| format!("#version 100\n{defines}{text}");
            let vertex = &stage(include_str!("generated/vertex.glsl"));
            let fragment =
                &(stage(include_str!("generated/fragment.glsl")) + &color_function(material));
            ctx.new_shader(ShaderSource::Glsl { vertex, fragment }, meta(material))
        }
        // There, miniquad panics on a shader that does not compile.
        Backend::Metal if material.is_some() => {
            let message =
                "materials are GLSL; use miniquad's OpenGL back end, which is its default";
            return Err(ShaderError { message: message.to_owned() });
        }
        Backend::Metal => {
            let text = if cfg!(target_vendor = "apple") {
                include_str!("generated/shader.metal")
            } else {
                ""
            };
            ctx.new_shader(ShaderSource::Msl { program: &(defines + text) }, meta(None))
        }
    };
    compiled.map_err(|error| {
        let message = match error {
            miniquad::ShaderError::CompilationError { error_message, .. } => error_message,
            miniquad::ShaderError::LinkError(message) => message,
            miniquad::ShaderError::FFINulError(_) => "it holds a null character".to_owned(),
        };
        ShaderError { message }
    })
}

/// The definition of `sample_color`, in GLSL.
fn color_function(material: Option<&Shader>) -> String {
    let Some(shader) = material else {
        return "vec4 sample_color() { return sample_own(v_pixel.lookup.xy); }\n".to_owned();
    };
    let mut text =
        "vec4 shade(vec2 uv);\nvec4 sample_color() { return shade(sample_uv()); }\n".to_owned();
    for (index, name) in shader.texture_names().enumerate() {
        text += &format!("vec4 {name}(vec2 uv) {{ return sample_extra{index}(uv); }}\n");
    }
    for (name, length) in shader.uniforms() {
        text += &format!("uniform {} {name};\n", ["float", "vec2", "vec3", "vec4"][length - 1]);
    }
    format!("{text}#line 1\n{}\n", shader.source().trim_start_matches('\u{feff}'))
}

/// The fields of `AtlasCall`, and then the material's own.
fn meta(material: Option<&Shader>) -> ShaderMeta {
    use UniformType::{Float1, Float2, Float3, Float4, Mat4};
    let pages = (0..Run::MAX_PAGES).map(|slot| format!("u_page{slot}"));
    let images =
        pages.chain((0..Shader::MAX_TEXTURES).map(|slot| format!("u_extra{slot}"))).collect();
    let vectors =
        ["u_axes", "u_shift", "u_screen", "u_view", "u_tint", "u_clip_x", "u_clip_y", "u_clip_1"];
    let matrices = ["u_pages", "u_extras", "u_frames", "u_bounds"];
    let ours =
        vectors.map(|name| (name, Float4)).into_iter().chain(matrices.map(|name| (name, Mat4)));
    let theirs = material.into_iter().flat_map(Shader::uniforms);
    let theirs = theirs.map(|(name, length)| (name, [Float1, Float2, Float3, Float4][length - 1]));
    let uniforms = ours.chain(theirs).map(|(name, kind)| UniformDesc::new(name, kind)).collect();
    ShaderMeta { images, uniforms: UniformBlockLayout { uniforms } }
}

fn new_pipeline(
    ctx: &mut dyn RenderingBackend,
    shader: ShaderId,
    layout: Layout,
    blend: Blend,
) -> Pipeline {
    use VertexFormat::{Float2, Float3, Float4, Short4};
    let (mut buffers, mut attributes) = (vec![BufferLayout::default()], Vec::new());
    if layout == Layout::Quads {
        attributes.push(VertexAttribute::new(ATTRIBUTES[0], Float2));
        buffers.push(BufferLayout { step_func: VertexStep::PerInstance, ..Default::default() });
    }
    for attribute in layout.attributes() {
        let format = match *attribute {
            Attribute::Floats(count) => [Float2, Float3, Float4][count - 2],
            Attribute::Shorts => Short4,
        };
        let name = ATTRIBUTES[attributes.len()];
        attributes.push(VertexAttribute::with_buffer(name, format, buffers.len() - 1));
    }
    let params = PipelineParams { color_blend: blend_state(blend), ..Default::default() };
    ctx.new_pipeline(&buffers, &attributes, shader, params)
}

fn blend_state(blend: Blend) -> Option<BlendState> {
    use BlendFactor::{One, OneMinusValue, Value};
    use BlendValue::{DestinationColor, SourceAlpha, SourceColor};
    let (source, destination) = match blend {
        Blend::Normal => (One, OneMinusValue(SourceAlpha)),
        Blend::Multiply => (Value(DestinationColor), OneMinusValue(SourceAlpha)),
        Blend::Screen => (One, OneMinusValue(SourceColor)),
        Blend::Replace => return None,
    };
    Some(BlendState::new(Equation::Add, source, destination))
}
