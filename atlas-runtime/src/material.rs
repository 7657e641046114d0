//! The user's own fragment function, and the values that it reads. Renderers compile it.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use crate::image::source::Source;
use crate::texture::picture::Picture;

/// The description of a [`Material`]: a function `shade`, in the renderer's shading language, and
/// what it reads.
///
/// ```no_run
/// # use atlas_tests::manual::*;
/// # fn run(renderer: &mut Renderer, ctx: &mut dyn miniquad::RenderingBackend, batch: &mut Batch) -> Result<(), ShaderError> {
/// let source = "vec4 shade(vec2 uv) { return sprite(uv + vec2(sin(uv.y * 9.0 + time) / 20.0, 0.0)); }";
/// let mut ripple = renderer.material(ctx, Shader::new(source).uniform("time", [0.0]))?;
/// ripple.set_uniform("time", [1.5])?;
/// batch.set_material(Some(&ripple));
/// batch.sprite(atlas::ROCK, [40.0, 80.0]);
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Shader {
    source: String,
    uniforms: Vec<(String, Vec<f32>)>,
    textures: Vec<String>,
    /// A material takes these, so that it can let go of them.
    first_textures: Vec<Source>,
    margin: f32,
}

impl Shader {
    /// The most textures that a shader can have besides the sprite.
    pub const MAX_TEXTURES: usize = 4;

    /// A shader with this text, which defines `vec4 shade(vec2 uv)`.
    pub fn new(source: impl Into<String>) -> Self {
        Self {
            source: source.into(),
            uniforms: Vec::new(),
            textures: Vec::new(),
            first_textures: Vec::new(),
            margin: 0.0,
        }
    }

    /// Declares a uniform, and gives its first value. One to four numbers make a `float` to a `vec4`.
    pub fn uniform<const N: usize>(mut self, name: impl Into<String>, value: [f32; N]) -> Self {
        const { assert!(N >= 1 && N <= 4, "a uniform has one to four numbers") };
        self.uniforms.push((name.into(), value.to_vec()));
        self
    }

    /// Declares a function `vec4 name(vec2 uv)` that samples a sprite, an image or a target.
    pub fn texture(mut self, name: impl Into<String>, source: impl Into<Source>) -> Self {
        self.textures.push(name.into());
        self.first_textures.push(source.into());
        self
    }

    /// Surrounds each sprite with this many transparent pixels, for an outline or a glow to cover.
    pub fn margin(self, pixels: f32) -> Self {
        Self { margin: pixels.max(0.0), ..self }
    }

    /// The text.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The name of each uniform, and how many numbers it has.
    pub fn uniforms(&self) -> impl Iterator<Item = (&str, usize)> {
        self.uniforms.iter().map(|(name, value)| (&**name, value.len()))
    }

    /// The name of each texture.
    pub fn texture_names(&self) -> impl Iterator<Item = &str> {
        self.textures.iter().map(String::as_str)
    }

    /// The [margin](Self::margin). If there is one, what lies beyond a sprite's edge is
    /// transparent. Otherwise the edge is repeated.
    pub fn margin_pixels(&self) -> f32 {
        self.margin
    }
}

/// A [`Shader`] with values for its uniforms and textures. A batch keeps the values that the
/// material had when it was [set](crate::Batch::set_material).
#[derive(Clone, Debug)]
pub struct Material(Arc<Values>);

#[derive(Clone, Debug)]
struct Values {
    shader: Arc<Shader>,
    numbers: Vec<f32>,
    textures: Vec<(Source, Picture)>,
}

/// Why a [`Shader`] could not become a [`Material`], or what it lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShaderError {
    /// The compiler's words. Lines count from the first of the shader's own text.
    pub message: String,
}

impl Material {
    /// A material that no renderer has compiled, for a program that has no GPU. Others ask their
    /// renderer, which finds mistakes at once.
    pub fn unchecked(mut shader: Shader) -> Result<Self, ShaderError> {
        let names = shader.uniforms().map(|(name, _)| name).chain(shader.texture_names());
        let mut taken = BTreeSet::from(["main", "params", "shade", "sprite", "sprite_size"]);
        for name in names {
            let is_word =
                name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
            if !is_word || !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
                let message = format!("{name:?} is no name; use ASCII letters, digits and `_`");
                return Err(ShaderError { message });
            }
            let is_ours = ["u_", "v_", "sample_"].iter().any(|prefix| name.starts_with(prefix));
            if is_ours || !taken.insert(name) {
                return Err(ShaderError { message: format!("the name `{name}` is taken") });
            }
        }
        if shader.textures.len() > Shader::MAX_TEXTURES {
            let message = format!("a shader has at most {} textures", Shader::MAX_TEXTURES);
            return Err(ShaderError { message });
        }
        let numbers = shader.uniforms.iter().flat_map(|(_, value)| value).copied().collect();
        let textures = shader.first_textures.drain(..).map(resolved).collect();
        Ok(Self(Arc::new(Values { shader: Arc::new(shader), numbers, textures })))
    }

    /// Changes a uniform, unless the shader declares none of this name and length.
    pub fn set_uniform<const N: usize>(
        &mut self,
        name: &str,
        value: [f32; N],
    ) -> Result<(), ShaderError> {
        let mut start = 0;
        for (other, length) in Arc::clone(&self.0.shader).uniforms() {
            if (other, length) == (name, N) {
                Arc::make_mut(&mut self.0).numbers[start..start + N].copy_from_slice(&value);
                return Ok(());
            }
            start += length;
        }
        let known = Vec::from_iter(self.0.shader.uniforms());
        Err(ShaderError {
            message: format!("no uniform `{name}` of {N} numbers; there are {known:?}"),
        })
    }

    /// Changes a texture, unless the shader declares none of this name.
    pub fn set_texture(
        &mut self,
        name: &str,
        source: impl Into<Source>,
    ) -> Result<(), ShaderError> {
        let Some(index) = self.0.shader.texture_names().position(|other| other == name) else {
            let known = Vec::from_iter(self.0.shader.texture_names());
            return Err(ShaderError {
                message: format!("no texture `{name}`; there are {known:?}"),
            });
        };
        Arc::make_mut(&mut self.0).textures[index] = resolved(source.into());
        Ok(())
    }

    /// For renderers: the shader, which the material's clones share.
    pub fn shader(&self) -> &Arc<Shader> {
        &self.0.shader
    }

    /// For renderers: the numbers of all uniforms, one after another.
    pub fn numbers(&self) -> &[f32] {
        &self.0.numbers
    }

    /// Its textures, in the order of their names. None is cut.
    pub(crate) fn pictures(&self) -> impl Iterator<Item = &Picture> + Clone {
        self.0.textures.iter().map(|(_, picture)| picture)
    }

    /// The material with the pictures that hot reload has given its sprites.
    pub(crate) fn current(&self) -> Self {
        let mut current = self.clone();
        for (index, (source, picture)) in self.0.textures.iter().enumerate() {
            if source.with_picture(|now| now.whole().texture != picture.texture) {
                Arc::make_mut(&mut current.0).textures[index] = resolved(source.clone());
            }
        }
        current
    }
}

fn resolved(source: Source) -> (Source, Picture) {
    let picture = source.with_picture(|picture| picture.whole().clone());
    (source, picture)
}

/// Clones are equal until one is changed.
impl PartialEq for Material {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Display for ShaderError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "in the shader: {}", self.message)
    }
}

impl std::error::Error for ShaderError {}
