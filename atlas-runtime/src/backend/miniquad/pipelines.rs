//! The shaders, compiled when first needed.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use atlas_runtime::{Blend, Material, Shader, ShaderError};
use miniquad::{
    Backend, BlendFactor, BlendState, BlendValue, Equation, Pipeline, PipelineParams,
    RenderingBackend, ShaderId, ShaderSource,
};

use super::shaders::{self, Variant};

#[derive(Debug)]
pub(super) struct Pipelines {
    pub(super) backend: Backend,
    /// A material's shader counts by its address, which the weak pointer keeps from being reused.
    compiled: BTreeMap<(Variant, Blend, Option<usize>), Compiled>,
}

#[derive(Debug)]
struct Compiled {
    material: Option<Weak<Shader>>,
    shader: ShaderId,
    pipeline: Pipeline,
}

impl Pipelines {
    pub(super) fn new(backend: Backend) -> Self {
        Self { backend, compiled: BTreeMap::new() }
    }

    pub(super) fn get(
        &mut self,
        ctx: &mut dyn RenderingBackend,
        variant: Variant,
        blend: Blend,
        material: Option<&Material>,
    ) -> Result<Pipeline, ShaderError> {
        let material = material.map(Material::shader);
        let key = (variant, blend, material.map(|shader| Arc::as_ptr(shader).addr()));
        if let Some(compiled) = self.compiled.get(&key) {
            return Ok(compiled.pipeline);
        }
        let shader = compile(ctx, self.backend, variant, material.map(Arc::as_ref))?;
        let (buffers, attributes) = variant.form.layout();
        let params = PipelineParams { color_blend: blend_state(blend), ..Default::default() };
        let pipeline = ctx.new_pipeline(&buffers, &attributes, shader, params);
        self.compiled
            .insert(key, Compiled { material: material.map(Arc::downgrade), shader, pipeline });
        Ok(pipeline)
    }

    /// Deletes the shaders of materials that have been dropped.
    pub(super) fn sweep(&mut self, ctx: &mut dyn RenderingBackend) {
        let is_gone = |it: &Compiled| it.material.as_ref().is_some_and(|it| it.strong_count() == 0);
        for (_, compiled) in self.compiled.extract_if(.., |_, compiled| is_gone(compiled)) {
            compiled.delete(ctx);
        }
    }

    pub(super) fn delete(self, ctx: &mut dyn RenderingBackend) {
        for compiled in self.compiled.into_values() {
            compiled.delete(ctx);
        }
    }
}

impl Compiled {
    fn delete(self, ctx: &mut dyn RenderingBackend) {
        ctx.delete_pipeline(self.pipeline);
        ctx.delete_shader(self.shader);
    }
}

fn compile(
    ctx: &mut dyn RenderingBackend,
    backend: Backend,
    variant: Variant,
    material: Option<&Shader>,
) -> Result<ShaderId, ShaderError> {
    let meta = shaders::meta(material);
    let compiled = match backend {
        Backend::OpenGl => {
            let [vertex, fragment] = &shaders::glsl(variant, material);
            ctx.new_shader(ShaderSource::Glsl { vertex, fragment }, meta)
        }
        // There, miniquad panics on a shader that does not compile.
        Backend::Metal if material.is_some() => {
            let message =
                "materials are GLSL; use miniquad's OpenGL back end, which is its default";
            return Err(ShaderError { message: message.to_owned() });
        }
        Backend::Metal => {
            ctx.new_shader(ShaderSource::Msl { program: &shaders::metal(variant) }, meta)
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
