//! GLSL ES 1.00, by way of SPIR-V: naga's own GLSL starts at ES 3.00.

use std::io::Write;
use std::process::{Command, Stdio};

use naga::ShaderStage;
use naga::back::spv;

use crate::{FRAGMENT_STAGE, Result, Shader, VERTEX_STAGES, rewritten};

const PRECISION: &str = "\
// Medium precision cannot tell the texels of a large page apart.
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
";

/// The macro `ATLAS_LAYOUT` chooses the entry point.
pub(crate) fn vertex(shader: &Shader) -> Result<String> {
    let mut text = String::new();
    for (layout, entry_point) in VERTEX_STAGES.into_iter().enumerate() {
        text += &format!("#if ATLAS_LAYOUT == {layout}\n{}#endif\n", stage(shader, entry_point)?);
    }
    Ok(text)
}

/// It ends before the definition of `sample_color`.
pub(crate) fn fragment(shader: &Shader) -> Result<String> {
    let mut text = stage(shader, FRAGMENT_STAGE)?;
    for (pattern, replacement) in [
        (r"(?m)^(#extension|precision) .*\n", ""),
        (r"highp ", ""),
        (r"(?s)struct Shading\n.*?\};\n\n", ""),
        (r"gl_FragData\[0\]", "gl_FragColor"),
        (r"SPIRV_Cross_Combined(u_\w+?)u_linear", "$1"),
        // No texture has mipmaps, so none needs the extension for choosing one.
        (r"(?m)texture2DLodEXT\((.*), 0\.0\);$", "texture2D($1);"),
        // WebGL 1 takes only loops with a constant bound.
        (r"for \(;;\)", "for (int taps = 0; taps < 18 * 18; taps++)"),
        (r"(?s)vec4 sample_color\(\)\n\{.*?\n\}", "vec4 sample_color();"),
    ] {
        text = rewritten(&text, pattern, replacement)?;
    }
    Ok([PRECISION, &text].concat())
}

fn stage(Shader { module, info }: &Shader, entry_point: &str) -> Result<String> {
    let is_vertex = entry_point != FRAGMENT_STAGE;
    let shader_stage = if is_vertex { ShaderStage::Vertex } else { ShaderStage::Fragment };
    let options = spv::Options {
        flags: spv::WriterFlags::DEBUG,
        force_loop_bounding: false,
        ..Default::default()
    };
    let pipeline = spv::PipelineOptions { shader_stage, entry_point: entry_point.to_owned() };
    let words = spv::write_vec(module, info, &options, Some(&pipeline))?;

    // Varyings must have the same names in both stages.
    let mut command = Command::new("spirv-cross");
    command.args(["--es", "--version", "100", "--remove-unused-variables", "-"]);
    let names: &[_] = if is_vertex { &[("in", "a"), ("out", "v")] } else { &[("in", "v")] };
    for (location, (direction, prefix)) in
        (0..8).flat_map(|it| names.iter().map(move |name| (it, name)))
    {
        let (location, name) = (location.to_string(), format!("{prefix}_{location}"));
        command.args(["--rename-interface-variable", direction, &location, &name]);
    }
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let bytes = Vec::from_iter(words.into_iter().flat_map(u32::to_le_bytes));
    child.stdin.take().expect("it is piped").write_all(&bytes)?;
    let mut text = String::from_utf8(child.wait_with_output()?.stdout)?;

    for (pattern, replacement) in [
        (r"#version 100\n", ""),
        (
            r"(?s)(vec2 sample_variant\(\)\n\{\n).*?\n\}",
            "$1    return vec2(ATLAS_LEVEL, ATLAS_PAGES);\n}",
        ),
        ("AtlasPixel", "v_Pixel"),
    ] {
        text = rewritten(&text, pattern, replacement)?;
    }
    flattened(&text)
}

/// miniquad sets uniforms one by one. Each stage declares only those that it reads, because one in
/// both would need the same precision in both.
fn flattened(text: &str) -> Result<String> {
    let fields = regex_lite::Regex::new(r"(?s)struct AtlasCall\n\{\n(.*?)\};")?;
    let fields = fields.captures(text).ok_or("there is no `AtlasCall`")?[1].to_owned();
    let text = rewritten(text, r"u_call\.\w+\.", "u_")?;
    let declarations = fields.lines().filter_map(|field| {
        let (kind, name) = field.trim().strip_suffix(';')?.rsplit_once(' ')?;
        text.contains(&format!("u_{name}")).then(|| format!("uniform {kind} u_{name};\n"))
    });
    let declarations: String = declarations.collect();
    let text = rewritten(&text, r"(?s)struct (AtlasCall|_\d+)\n\{.*?\};\n\n", "")?;
    rewritten(&text, r"uniform \w+ u_call;\n", &declarations)
}
