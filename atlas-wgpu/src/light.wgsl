// Converts between the shader's sRGB values and linear light.
//
// The curve applies to straight colours. What exceeds the alpha is added light, and converts alone.
// That of a group stays linear, so that fading the group fades it in proportion.

// As `Encoding`.
const ATLAS_VALUES = 0.0;
const ATLAS_GROUP_LIGHT = 2.0;

fn sample_light_of(value: vec3f) -> vec3f {
    return select(pow((max(value, vec3f()) + 0.055) / 1.055, vec3f(2.4)), value / 12.92, value <= vec3f(0.04045));
}

fn sample_value_of(light: vec3f) -> vec3f {
    return select(1.055 * pow(max(light, vec3f(1e-9)), vec3f(1.0 / 2.4)) - 0.055, light * 12.92, light <= vec3f(0.0031308));
}

fn sample_decoded(color: vec4f, format: f32) -> vec4f {
    if !ATLAS_HAS_LIGHT || format == ATLAS_VALUES {
        return color;
    }
    let covering = min(color.rgb, color.aaa);
    let added = color.rgb - covering;
    let value = sample_value_of(covering / max(color.a, 1e-6)) * color.a;
    return vec4f(value + select(sample_value_of(added), added, format == ATLAS_GROUP_LIGHT), color.a);
}

fn sample_encoded(color: vec4f) -> vec4f {
    if !ATLAS_HAS_LIGHT || u_call.view.w == ATLAS_VALUES {
        return color;
    }
    let mode = v_pixel.flash.w;
    let is_group = sample_is_picture(mode) && u_call.pages[u32(mode) % 4u].z == ATLAS_GROUP_LIGHT;
    // An additive quad has turned the colours that it covered with into added light.
    let is_linear = is_group && !sample_has(mode, ATLAS_ADDITIVE);
    let covering = min(color.rgb, color.aaa);
    let added = color.rgb - covering;
    let light = sample_light_of(covering / max(color.a, 1e-6)) * color.a;
    return vec4f(light + select(sample_light_of(added), added, is_linear), color.a);
}
