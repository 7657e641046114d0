//! MSL, with the names and the bindings that miniquad expects.

use naga::ResourceBinding;
use naga::back::msl::{self, BindSamplerTarget, BindTarget, EntryPointResources};

use crate::{FRAGMENT_STAGE, Result, Shader, VERTEX_STAGES, rewritten};

/// The macro `ATLAS_LAYOUT` chooses which entry point is `vertexShader`.
pub(crate) fn program(Shader { module, info }: &Shader) -> Result<String> {
    let target = |binding: u32| match binding {
        0 => BindTarget { buffer: Some(0), ..Default::default() },
        1 => BindTarget { sampler: Some(BindSamplerTarget::Resource(0)), ..Default::default() },
        _ => BindTarget { texture: Some(binding as u8 - 2), ..Default::default() },
    };
    let resources = (0..10).map(|binding| (ResourceBinding { group: 0, binding }, target(binding)));
    let resources = EntryPointResources { resources: resources.collect(), ..Default::default() };
    let stages = module.entry_points.iter().map(|it| (it.name.clone(), resources.clone()));
    let options = msl::Options {
        per_entry_point_map: stages.collect(),
        fake_missing_bindings: false,
        force_loop_bounding: false,
        ..Default::default()
    };
    let (text, translated) = msl::write_string(module, info, &options, &Default::default())?;
    translated.entry_point_names.into_iter().try_for_each(|name| name.map(drop))?;

    let mut names = format!("#define {FRAGMENT_STAGE} fragmentShader\n");
    for (layout, entry_point) in VERTEX_STAGES.into_iter().enumerate() {
        names +=
            &format!("#if ATLAS_LAYOUT == {layout}\n#define {entry_point} vertexShader\n#endif\n");
    }
    let variant = "$1    return metal::float2(ATLAS_LEVEL, ATLAS_PAGES);\n}";
    Ok(names + &rewritten(&text, r"(?s)(float2 sample_variant\(\n\) \{\n).*?\n\}", variant)?)
}
