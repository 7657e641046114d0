//! The shader's text, with and without a material.

use std::error::Error;

use atlas_runtime::backend::Uniforms;
use atlas_runtime::backend::wgsl::{FRAGMENT, INTERFACE, VERTEX};
use atlas_runtime::{Shader, ShaderError};
use naga::Span;
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use crate::uniformity;

const HOOKS: &str = include_str!("hooks.wgsl");
const LIGHT: &str = include_str!("light.wgsl");

/// A module of its own, so that a material may use its names.
pub(crate) fn vertex() -> String {
    [INTERFACE, VERTEX, HOOKS].concat()
}

pub(crate) fn plain_fragment() -> String {
    let color = "fn sample_color() -> vec4f { return sample_own(v_pixel.lookup.xy); }";
    [INTERFACE, FRAGMENT, HOOKS, LIGHT, color].concat()
}

/// The user's text comes first, which WGSL allows, so that its lines keep their numbers.
pub(crate) fn material_fragment(shader: &Shader) -> Result<String, ShaderError> {
    let own = shader.source().trim_start_matches('\u{feff}');
    let text = [own, "\n", INTERFACE, FRAGMENT, HOOKS, LIGHT, &declarations(shader)].concat();
    check(&text, own)?;
    Ok(text)
}

/// The bytes of `AtlasMaterial`.
pub(crate) fn uniforms_size(shader: &Shader) -> usize {
    size_of::<Uniforms>() + vectors(shader) * size_of::<[f32; 4]>()
}

/// How many `vec4f`s hold a material's numbers. WGSL has no empty arrays.
fn vectors(shader: &Shader) -> usize {
    shader.uniforms().map(|(_, length)| length).sum::<usize>().div_ceil(4).max(1)
}

/// The material's textures and uniforms, under their own names.
fn declarations(shader: &Shader) -> String {
    let (mut text, mut loads, mut count) = (String::new(), String::new(), 0);
    for (index, name) in shader.texture_names().enumerate() {
        text += &format!("fn {name}(uv: vec2f) -> vec4f {{ return sample_extra{index}(uv); }}\n");
    }
    for (name, length) in shader.uniforms() {
        let kind = ["f32", "vec2f", "vec3f", "vec4f"][length - 1];
        let number = |index| format!("u_material.numbers[{}][{}], ", index / 4, index % 4);
        text += &format!("var<private> {name}: {kind};\n");
        loads += &format!(
            "{name} = {kind}({});",
            String::from_iter((count..count + length).map(number))
        );
        count += length;
    }
    let vectors = vectors(shader);
    format!(
        "{text}
        struct AtlasMaterial {{ call: AtlasCall, numbers: array<vec4f, {vectors}> }}
        @group(0) @binding(10) var<uniform> u_material: AtlasMaterial;
        fn sample_color() -> vec4f {{ {loads} return shade(sample_uv()); }}"
    )
}

/// Finds the first mistake in `text`, which starts with the user's `own`.
fn check(text: &str, own: &str) -> Result<(naga::Module, ModuleInfo), ShaderError> {
    let module = naga::front::wgsl::parse_str(text)
        .map_err(|error| located(error.message(), error.labels().map(|(span, _)| span), own))?;
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::default());
    let info = validator.validate(&module).map_err(|error| {
        let outermost: &dyn Error = error.as_inner();
        let causes = std::iter::successors(Some(outermost), |&error| error.source());
        let message = Vec::from_iter(causes.map(ToString::to_string)).join(": ");
        let spans = Vec::from_iter(error.spans().map(|(span, _)| *span));
        located(&message, spans.into_iter().rev(), own)
    })?;
    // Nothing would give these a value, which wgpu would find only at the first draw.
    let globals = &module.global_variables;
    let bindings = globals.iter().filter(|(_, it)| it.binding.is_some());
    let overrides = module.overrides.iter().filter(|(_, it)| it.init.is_none());
    let unset = bindings
        .map(|(handle, _)| globals.get_span(handle))
        .chain(overrides.map(|(handle, _)| module.overrides.get_span(handle)))
        .find(|&span| is_within(span, own));
    if let Some(span) = unset {
        let message = "declare inputs with `Shader::uniform` and `Shader::texture` instead";
        return Err(located(message, [span], own));
    }
    uniformity::check(&module).map_err(|span| located(uniformity::MESSAGE, [span], own))?;
    Ok((module, info))
}

/// The error, at the first of `spans` that lies in the user's text.
fn located(message: &str, spans: impl IntoIterator<Item = Span>, own: &str) -> ShaderError {
    let start = spans.into_iter().filter(|&span| is_within(span, own)).find_map(|it| it.to_range());
    let message = match start {
        Some(range) => format!("line {}: {message}", own[..range.start].split('\n').count()),
        None => format!(
            "{message}; the text must close its brackets, define `fn shade(uv: vec2f) -> vec4f`, \
             and give nothing the name of a WGSL keyword or built-in"
        ),
    };
    ShaderError { message }
}

fn is_within(span: Span, own: &str) -> bool {
    span.to_range().is_some_and(|range| range.start < own.len())
}

#[cfg(test)]
mod tests {
    use naga::back::pipeline_constants::process_overrides;
    use naga::back::{hlsl, msl};

    use super::*;

    const SHADE: &str = "fn shade(uv: vec2f) -> vec4f {";

    #[test]
    fn it_translates_for_metal_and_direct3d() {
        let source = format!("{SHADE} return sprite(uv) * grain(uv) * ember.x * params; }}");
        let shader =
            Shader::new(source).uniform("ember", [0.0; 3]).texture("grain", fixtures::plain::DOT);
        for (text, entry_point) in [
            (vertex(), " atlas_quads("),
            (plain_fragment(), " atlas_fragment("),
            (material_fragment(&shader).unwrap(), " atlas_fragment("),
        ] {
            let (module, info) = check(&text, "").unwrap();
            let (module, info) =
                process_overrides(&module, &info, None, &Default::default()).unwrap();
            let options = msl::Options { lang_version: (2, 0), ..Default::default() };
            let (metal, translated) =
                msl::write_string(&module, &info, &options, &Default::default()).unwrap();
            assert!(translated.entry_point_names.iter().all(Result::is_ok));

            let mut direct3d = String::new();
            let translated =
                hlsl::Writer::new(&mut direct3d, &Default::default(), &Default::default())
                    .write(&module, &info, None)
                    .unwrap();
            assert!(translated.entry_point_names.iter().all(Result::is_ok));
            for code in [metal, direct3d] {
                assert!(code.contains(entry_point));
            }
        }
    }

    #[test]
    fn errors_give_the_users_own_lines() {
        let cases = [
            (format!("{SHADE}\n\n return sprit(uv);\n}}"), "line 3: ", "`sprit`"),
            (format!("\u{feff}// é\r\n{SHADE}\r\n return sprite(uv)\r\n}}"), "line 4: ", "`;`"),
            (format!("{SHADE}\n let a = 1;\n return sprite(uv) + uv;\n}}"), "line 3: ", "Add"),
            (format!("\noverride gain: f32;\n{SHADE} return params; }}"), "line 2: ", "Shader::"),
            (
                format!("{SHADE} return mine; }}\n@group(1) @binding(0) var<uniform> mine: vec4f;"),
                "line 2: ",
                "Shader::uniform",
            ),
            (format!("{SHADE} return sprite(uv);"), "", "close its brackets"),
            (String::new(), "", "define `fn shade"),
        ];
        for (source, start, part) in cases {
            let message = material_fragment(&Shader::new(&source)).unwrap_err().message;
            assert!(message.starts_with(start) && message.contains(part), "{source}\n{message}");
        }
    }

    #[test]
    fn a_material_may_use_the_names_of_the_vertex_stage() {
        let source = format!("const TURN = 1.0; fn corner() {{}} {SHADE} return vec4f(TURN); }}");
        material_fragment(&Shader::new(source).uniform("bytes", [0.0])).unwrap();
    }

    #[test]
    fn derivatives_are_refused_where_pixels_may_have_parted() {
        let compile = |start: &str, body: &str| {
            material_fragment(&Shader::new(format!(
                "{start} fn edge(x: f32) -> f32 {{ return fwidth(x); }}
                {SHADE} var x = uv.x; {body}
                return vec4f(x); }}"
            )))
        };
        for body in [
            "if x > 0.5 {\n x = dpdx(x); }",
            "if x > 0.5 {} else {\n x = edge(x); }",
            "if x > 0.5 { return params; }\n x = dpdy(x);",
            "{ while x > 0.5 { if x > 0.7 { return params; } x -= 0.1; } }\n x = edge(x);",
            "loop {\n x += dpdx(x); if x > 0.5 { break; } }",
            "loop { continuing {\n break if dpdx(x) < x; } }",
            "switch i32(x) { case 1 {\n x = dpdx(x); } default {} }",
            "let both = x > 0.5 &&\n dpdx(x) > 0.0;",
            "if x > 0.5 {\n x = textureSample(u_page0, u_linear, uv).x; }",
        ] {
            let message = compile("", body).expect_err(body).message;
            assert_eq!(message, format!("line 3: {}", uniformity::MESSAGE), "{body}");
            compile("diagnostic(off, derivative_uniformity);", body).expect(body);
        }
        for body in [
            "let width = edge(x); if x > 0.5 { return sprite(uv) * width; }",
            "if x > 0.5 { x = 0.0; } x = dpdx(x);",
            "if x > 0.5 { discard; } x = dpdx(x);",
            "loop { x += 0.1; if x > 0.5 { break; } } { x = edge(x); }",
            "if dpdx(x) > 0.5 { x = 0.0; }",
        ] {
            compile("", body).expect(body);
        }
    }
}
