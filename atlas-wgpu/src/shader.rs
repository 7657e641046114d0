//! The shader's text, with and without a material.

use std::error::Error;

use atlas_runtime::{Shader, ShaderError};
use naga::Span;
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

const QUAD: &str = include_str!("quad.wgsl");
const MATERIAL: &str = include_str!("material.wgsl");

pub(crate) fn plain() -> String {
    format!(
        "{QUAD}
        const ATLAS_VECTORS = 1;
        const ATLAS_HAS_MARGIN = false;
        fn atlas_color() -> vec4f {{ return sample_sprite(v_in.texel); }}"
    )
}

/// The user's text comes first, which WGSL allows, so that its lines keep their numbers.
pub(crate) fn with_material(shader: &Shader) -> Result<String, ShaderError> {
    let own = shader.source().trim_start_matches('\u{feff}');
    let text = format!("{own}\n{QUAD}{MATERIAL}{}", declarations(shader));
    check(&text, own)?;
    Ok(text)
}

/// The material's textures and uniforms, under their own names.
fn declarations(shader: &Shader) -> String {
    let (mut text, mut loads, mut count) = (String::new(), String::new(), 0);
    for (index, name) in shader.texture_names().enumerate() {
        text += &format!(
            "fn {name}(uv: vec2f) -> vec4f {{ return sample_extra(u_extra{index}, {index}, uv); }}\n"
        );
    }
    for (name, length) in shader.uniforms() {
        let kind = ["f32", "vec2f", "vec3f", "vec4f"][length - 1];
        let number = |index| format!("u_call.numbers[{}][{}], ", index / 4, index % 4);
        text += &format!("var<private> {name}: {kind};\n");
        loads += &format!(
            "{name} = {kind}({});",
            String::from_iter((count..count + length).map(number))
        );
        count += length;
    }
    let (vectors, has_margin) = (count / 4 + 1, shader.margin_pixels() > 0.0);
    format!(
        "{text}
        const ATLAS_VECTORS = {vectors};
        const ATLAS_HAS_MARGIN = {has_margin};
        fn atlas_color() -> vec4f {{ {loads} return sample_material(); }}"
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
    use naga::back::{hlsl, msl};

    use super::*;

    const SHADE: &str = "fn shade(uv: vec2f) -> vec4f {";

    #[test]
    fn it_translates_for_metal_and_direct3d() {
        let source = format!("{SHADE} return sprite(uv) * grain(uv) * ember.x * params; }}");
        let shader =
            Shader::new(source).uniform("ember", [0.0; 3]).texture("grain", fixtures::plain::DOT);
        for text in [plain(), with_material(&shader).unwrap()] {
            let (module, info) = check(&text, "").unwrap();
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
                assert!(code.contains(" atlas_vertex(") && code.contains(" atlas_fragment("));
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
            let message = with_material(&Shader::new(&source)).unwrap_err().message;
            assert!(message.starts_with(start) && message.contains(part), "{source}\n{message}");
        }
    }
}
