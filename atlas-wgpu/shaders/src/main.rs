//! Translates the shader from WGSL into GLSL ES 1.00 and MSL for miniquad. It needs `spirv-cross`.
//!
//! ```sh
//! cargo run --manifest-path atlas-wgpu/Cargo.toml --package atlas2d-shaders
//! ```
//!
//! With `-- --check`, it writes nothing, and fails if the files are stale.

mod glsl;
mod metal;

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use naga::Module;
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const BACKEND: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../atlas-runtime/src/backend");
const HEADER: &str = "// Generated from `backend/shader/` by `atlas-wgpu/shaders`. Do not edit.\n";
/// In the order of `Layout`.
const VERTEX_STAGES: [&str; 3] = ["atlas_quads", "atlas_vertices", "atlas_detailed_vertices"];
const FRAGMENT_STAGE: &str = "atlas_fragment";

struct Shader {
    module: Module,
    info: ModuleInfo,
}

impl Shader {
    fn new(source: &str) -> Result<Self> {
        let module =
            naga::front::wgsl::parse_str(source).map_err(|it| it.emit_to_string(source))?;
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
        let info = validator.validate(&module).map_err(|it| it.emit_to_string(source))?;
        Ok(Self { module, info })
    }
}

fn main() -> Result<()> {
    let read = |name| fs::read_to_string(format!("{BACKEND}/shader/{name}.wgsl"));
    let source: String = ["interface", "vertex", "fragment", "hooks"]
        .map(read)
        .into_iter()
        .collect::<std::io::Result<_>>()?;
    let plain = Shader::new(&source)?;
    // A translation has only what is called, so this calls all that a material may.
    let calls = "return sprite(sample_uv()) + sample_extra0(vec2f()) + sample_extra1(vec2f()) \
        + sample_extra2(vec2f()) + sample_extra3(vec2f());";
    let whole =
        Shader::new(&rewritten(&source, r"return sample_own\(v_pixel.lookup.xy\);", calls)?)?;

    let is_check = env::args().any(|argument| argument == "--check");
    for (name, text) in [
        ("vertex.glsl", glsl::vertex(&plain)?),
        ("fragment.glsl", glsl::fragment(&whole)?),
        ("shader.metal", metal::program(&plain)?),
    ] {
        let (path, text) =
            (Path::new(BACKEND).join("miniquad/generated").join(name), [HEADER, &text].concat());
        if !is_check {
            fs::write(path, text)?;
        } else if fs::read_to_string(path)? != text {
            return Err(format!("{name} is stale; run this without --check").into());
        }
    }
    Ok(())
}

/// `text` with every match of `pattern` replaced. There must be one, or a translator has changed.
fn rewritten(text: &str, pattern: &str, replacement: &str) -> Result<String> {
    let regex = regex_lite::Regex::new(pattern)?;
    if !regex.is_match(text) {
        return Err(format!("nothing matches `{pattern}` in:\n{text}").into());
    }
    Ok(regex.replace_all(text, replacement).into_owned())
}
