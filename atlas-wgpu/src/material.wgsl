// What a material's text can use. It follows `quad.wgsl`.

@group(0) @binding(6) var u_extra0: texture_2d<f32>;
@group(0) @binding(7) var u_extra1: texture_2d<f32>;
@group(0) @binding(8) var u_extra2: texture_2d<f32>;
@group(0) @binding(9) var u_extra3: texture_2d<f32>;

// The untrimmed sprite's width and height in its own pixels, and what `set_params` gave.
var<private> sprite_size: vec2f;
var<private> params: vec4f;

// Swaps the axes between a sprite and its page, if the mode says so.
fn sample_axes(pair: vec2f, mode: u32) -> vec2f {
    return select(pair, pair.yx, atlas_has(mode, ATLAS_TRANSPOSED));
}

fn sample_texel(frame: vec4f, mode: u32, uv: vec2f) -> vec2f {
    return frame.xy + sample_axes(uv, mode) * (frame.zw - frame.xy);
}

fn sprite(uv: vec2f) -> vec4f {
    return sample_sprite(sample_texel(v_in.frame, v_in.mode, uv));
}

fn sample_extra(page: texture_2d<f32>, index: u32, uv: vec2f) -> vec4f {
    let extra = u_call.extras[index];
    let mode = extra.mode.x;
    let slot = 4u + index;
    let texel = sample_point(sample_texel(extra.frame, mode, uv), atlas_has(mode, ATLAS_NEAREST));
    var sum = vec4f(0.0);
    for (var count = 0; count < sample_taps(mode); count++) {
        let tap = sample_tap(clamp(texel, extra.bounds.xy, extra.bounds.zw), count, mode);
        let color = textureSampleLevel(page, u_linear, tap.xy * u_call.slots[slot].texel_size, 0.0);
        sum += sample_premultiplied(color, mode) * tap.z;
    }
    return sample_flagged(sum, mode, slot);
}

fn sample_material() -> vec4f {
    let span = v_in.frame.zw - v_in.frame.xy;
    sprite_size = sample_axes(abs(span), v_in.mode);
    params = v_in.params;
    let uv = sample_axes((v_in.texel - v_in.frame.xy) / span, v_in.mode);
    return shade(select(uv, fract(uv), atlas_has(v_in.mode, ATLAS_REPEATED)));
}
