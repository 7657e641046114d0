// The functions that both stages ask of a back end. Each pipeline sets the constants.

override ATLAS_LEVEL = 2.0;
override ATLAS_PAGES = 4.0;
// Whether any texture, or the attachment, holds linear light.
override ATLAS_HAS_LIGHT = true;

fn sample_variant() -> vec2f {
    return vec2f(ATLAS_LEVEL, ATLAS_PAGES);
}

// WebGPU gives 16 bits to a float only as a fraction.
fn sample_shorts(shorts: vec4f) -> vec4f {
    return round(shorts * 65535.0);
}
