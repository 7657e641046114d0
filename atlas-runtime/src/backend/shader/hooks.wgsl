// The functions that each back end gives the two stages. These are miniquad's, where the generator
// turns the first into a macro, and the last into a declaration.

// The `Variant`: its level, counted from zero, and its pages.
fn sample_variant() -> vec2f {
    return vec2f(2.0, 4.0);
}

// Four attributes of 16 bits, as whole numbers. On Metal, miniquad declares them signed.
fn sample_shorts(shorts: vec4f) -> vec4f {
    return shorts + select(vec4f(0.0), vec4f(65536.0), shorts < vec4f(0.0));
}

// A premultiplied tap as sRGB values. `format` is what the back end put into the texture's `Slot`.
fn sample_decoded(color: vec4f, format: f32) -> vec4f {
    return color;
}

// The reverse, for what is drawn into.
fn sample_encoded(color: vec4f) -> vec4f {
    return color;
}

// The quad's colour. With a material, it is `shade(sample_uv())`.
fn sample_color() -> vec4f {
    return sample_own(v_pixel.lookup.xy);
}
