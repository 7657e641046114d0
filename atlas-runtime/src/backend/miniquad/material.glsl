// What a material's text can use. It follows `quad.frag`.

vec4 shade(vec2 uv);

// The untrimmed sprite's width and height in its own pixels, and what `set_params` gave.
vec2 sprite_size;
vec4 params;

// Swaps the axes between a sprite and its page, if the flags say so.
vec2 sample_axes(vec2 pair, vec4 flags) {
    return mod(flags.w + 0.5, 2.0) > 1.0 ? pair.yx : pair;
}

vec4 sprite(vec2 uv) {
    return sample_sprite(v_frame.xy + sample_axes(uv, v_flags) * (v_frame.zw - v_frame.xy));
}

// The columns of `how` are the frame, the bounds, the size of a texel with the nearest flag, and the flags.
vec4 sample_extra(sampler2D page, mat4 how, vec2 uv) {
    vec2 texel = how[0].xy + sample_axes(uv, how[3]) * (how[0].zw - how[0].xy);
    vec2 inside = clamp(sample_point(texel, how[2].z), how[1].xy, how[1].zw);
    return sample_flagged(sample_texture(page, inside, how[2].xy, how[3].z), how[3]);
}

vec4 sample_material() {
    vec2 span = v_frame.zw - v_frame.xy;
    sprite_size = sample_axes(abs(span), v_flags);
    params = v_params;
    vec2 uv = sample_axes((v_lookup.xy - v_frame.xy) / span, v_flags);
    return shade(v_flags.w > 1.5 ? fract(uv) : uv);
}
