//! The text of each variant of the shader, and the uniforms that it reads.

use atlas_runtime::{Mode, Quad, Run, Sampler, Shader};
use miniquad::{ShaderMeta, UniformBlockLayout, UniformDesc, UniformType};

use super::form::Form;

/// What a shader can do. A software rasteriser pays for every branch, taken or not, so each run
/// gets only what it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Variant {
    pub(super) form: Form,
    pub(super) pages: usize,
    pub(super) fields: bool,
    /// Margins, clamping, flashes, and the flags solid and empty.
    pub(super) effects: bool,
    pub(super) details: bool,
    pub(super) smooth: bool,
    pub(super) straight: bool,
    pub(super) neighbors: bool,
    /// Pieces take in their margins, and test each pixel.
    pub(super) pieces: bool,
    pub(super) turned_clip: bool,
}

/// Whole vectors only, so that GLSL and Metal lay them out alike.
pub(super) struct Uniforms {
    /// The view's offset and its axis.
    pub(super) camera: [f32; 4],
    /// The view's origin, its scale, and the time.
    pub(super) origin: [f32; 4],
    /// The view's turned clip, and the factor and offset from the window's y to the screen's.
    pub(super) clip: [[f32; 4]; 2],
    /// The factors and offsets from screen pixels to clip space.
    pub(super) screen: [f32; 4],
    /// The sides of the pixels that may be drawn on.
    pub(super) scissor: [f32; 4],
    /// Of a mesh, with straight alpha.
    pub(super) tint: [f32; 4],
    pub(super) page_sizes: [[u32; 2]; Run::MAX_PAGES],
}

impl Uniforms {
    /// In the order of [`meta`].
    pub(super) fn write(&self, numbers: &mut Vec<f32>) {
        let Self { camera, origin, clip: [across, down], screen, scissor, tint, .. } = *self;
        numbers.extend([camera, origin, across, down, screen, scissor, tint].as_flattened());
        for [width, height] in self.page_sizes {
            numbers.extend([1.0 / width as f32, 1.0 / height as f32, 0.0, 0.0]);
        }
    }
}

/// Writes the matrix that `sample_extra` in `material.glsl` reads.
pub(super) fn write_sampler(
    sampler: &Sampler<'_>,
    [width, height]: [u32; 2],
    numbers: &mut Vec<f32>,
) {
    let flag = |flag| f32::from(u8::from(sampler.mode.has(flag)));
    numbers.extend(sampler.frame);
    numbers.extend(sampler.bounds.map(|side| f32::from(side) / Quad::SUBTEXELS));
    numbers.extend([1.0 / width as f32, 1.0 / height as f32, flag(Mode::NEAREST), 0.0]);
    numbers.extend([0.0, flag(Mode::EMPTY), flag(Mode::STRAIGHT), flag(Mode::TRANSPOSED)]);
}

pub(super) fn meta(material: Option<&Shader>) -> ShaderMeta {
    use UniformType::{Float1, Float2, Float3, Float4, Mat4};
    let mut images: Vec<_> = (0..Run::MAX_PAGES).map(|slot| format!("u_page{slot}")).collect();
    let vectors =
        ["u_camera", "u_origin", "u_clip_x", "u_clip_y", "u_screen", "u_scissor", "u_tint"];
    let mut uniforms = Vec::from(vectors.map(|name| UniformDesc::new(name, Float4)));
    uniforms.push(UniformDesc::new("u_texel_sizes", Mat4));
    if let Some(shader) = material {
        for index in 0..shader.texture_names().count() {
            images.push(format!("u_extra{index}"));
            uniforms.push(UniformDesc::new(&format!("u_sampler{index}"), Mat4));
        }
        for (name, length) in shader.uniforms() {
            uniforms.push(UniformDesc::new(name, [Float1, Float2, Float3, Float4][length - 1]));
        }
    }
    ShaderMeta { images, uniforms: UniformBlockLayout { uniforms } }
}

/// The vertex and the fragment shader.
pub(super) fn glsl(variant: Variant, material: Option<&Shader>) -> [String; 2] {
    let mut head = format!("#version 100\n{}", defines(variant));
    let mut tail = String::new();
    if let Some(shader) = material {
        head += "#define MATERIAL\n";
        if shader.margin_pixels() > 0.0 {
            head += "#define MARGIN\n";
        }
        tail += include_str!("material.glsl");
        // Our macros are ordinary words, which the user's text may use.
        for name in head.lines().filter_map(|line| line.strip_prefix("#define ")?.split(' ').next())
        {
            tail += &format!("#undef {name}\n");
        }
        for (index, name) in shader.texture_names().enumerate() {
            tail += &format!(
                "uniform sampler2D u_extra{index};\nuniform mat4 u_sampler{index};\n\
                 vec4 {name}(vec2 uv) {{ return sample_extra(u_extra{index}, u_sampler{index}, uv); }}\n"
            );
        }
        for (name, length) in shader.uniforms() {
            tail += &format!("uniform {} {name};\n", ["float", "vec2", "vec3", "vec4"][length - 1]);
        }
        let source = shader.source().trim_start_matches('\u{feff}');
        tail += &format!("#line 1\n{source}\n");
    }
    [
        [&*head, include_str!("quad.vert")].concat(),
        [&*head, include_str!("quad.frag"), &tail].concat(),
    ]
}

pub(super) fn metal(variant: Variant) -> String {
    defines(variant) + include_str!("quad.metal")
}

fn defines(variant: Variant) -> String {
    let mut defines =
        format!("#define {}\n#define PAGES {}\n", variant.form.define(), variant.pages);
    for (name, is_set) in [
        ("FIELDS", variant.fields),
        ("EFFECTS", variant.effects),
        ("DETAILS", variant.details),
        ("SMOOTH", variant.smooth),
        ("STRAIGHT", variant.straight),
        ("NEIGHBORS", variant.neighbors),
        ("PIECES", variant.pieces),
        ("TURNED_CLIP", variant.turned_clip),
    ] {
        if is_set {
            defines += &format!("#define {name}\n");
        }
    }
    defines
}
