// GLSL ES 1.00. `shaders.rs` defines the variant ahead of this text, and `quad.vert` explains the
// varyings. A material's text follows, so names here keep out of its way.
// Medium precision cannot tell the texels of a large page apart.
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif

uniform sampler2D u_page0, u_page1, u_page2, u_page3;

varying vec4 v_lookup, v_tint, v_method;
#ifdef EFFECTS
varying vec4 v_flash, v_bounds, v_flags;
#endif
#if defined(DETAILS) || defined(SMOOTH) || defined(PIECES)
varying vec4 v_frame, v_params;
#endif
#if defined(TURNED_CLIP) || defined(PIECES)
// Their last components take the window's y to the screen's.
uniform vec4 u_clip_x, u_clip_y;
#endif

vec4 sample_page(vec2 texel) {
    vec2 point = texel * v_lookup.zw;
#if PAGES > 3
    if (v_method.y > 2.5) return texture2D(u_page3, point);
#endif
#if PAGES > 2
    if (v_method.y > 1.5) return texture2D(u_page2, point);
#endif
#if PAGES > 1
    if (v_method.y > 0.5) return texture2D(u_page1, point);
#endif
    return texture2D(u_page0, point);
}

// Pages filter linearly, which at the centre of a texel gives that texel alone.
vec2 sample_point(vec2 texel, float nearest) {
    return nearest > 0.5 ? floor(texel) + 0.5 : texel;
}

// What the flags solid, empty and straight make of a texel.
vec4 sample_flagged(vec4 color, vec4 flags) {
    color.rgb *= mix(1.0, color.a, flags.z);
    return max(color * (1.0 - flags.y), flags.x);
}

#ifdef SMOOTH
// The average of the texels under a box, as far as that lies within the untrimmed sprite. One
// bilinear tap weighs two columns and two rows exactly, so nine taps an axis are exact for a box of
// up to 16 texels. A wider one spreads them out.
vec4 sample_average(vec2 center, vec2 size) {
    vec2 first = min(v_frame.xy, v_frame.zw), last = max(v_frame.xy, v_frame.zw);
    vec2 stride = max(size / 16.0, 1.0);
    center = clamp(center, first, last);
    vec2 low = max(center - size / 2.0, first) / stride, high = min(center + size / 2.0, last) / stride;
    vec4 sum = vec4(0.0);
    vec2 start = floor(low);
    // One loop, too long to be unrolled: a compiler that unrolls pays for all taps at any size.
    for (int count = 0; count < 9 * 9; count++) {
        vec2 end = min(high, start + 2.0);
        vec2 weight = end - max(low, start);
        vec2 tap = (start + 0.5 + max(end - start - 1.0, 0.0) / weight) * stride;
        sum += sample_page(clamp(tap, v_bounds.xy, v_bounds.zw)) * (weight.x * weight.y);
        start = end.x < high.x ? vec2(end.x, start.y) : vec2(floor(low.x), end.y);
        if (start.y >= high.y) break;
    }
    return sum / max((high.x - low.x) * (high.y - low.y), 1e-9);
}
#endif

#ifdef FIELDS
float sample_median(vec4 color) {
    return max(min(color.r, color.g), min(max(color.r, color.g), color.b));
}

float sample_within(float value, float edge) {
    return clamp((value - edge) * max(v_method.z, 1.0) + 0.5, 0.0, 1.0);
}

// The coverage of a letter or of its halo, whose `v_flash` is as `Halo` in `quad.rs` says.
float sample_field(float value, vec2 texel) {
#ifdef EFFECTS
    if (v_flags.x < -0.5) {
        // An edge at the very end of the range would fill the quad.
        float edge = max(v_flash.r, 0.5 / max(v_method.z, 1.0));
        float halo = sample_within(value, edge), above = halo;
        if (v_flags.x > -1.5) {
            above = sample_within(value, 0.5);
        } else if (v_flags.x > -2.5) {
            vec2 moved = clamp(texel + (v_flash.gb * 255.0 - 128.0) / 4.0, v_bounds.xy, v_bounds.zw);
            above = sample_within(sample_median(sample_page(moved)), edge);
        } else {
            halo = clamp(1.0 + (value - edge) / max(min(v_flash.g, edge), 1e-4), 0.0, 1.0);
            halo *= halo;
        }
        // What lies above will hide `opacity * above` of this, where it should hide `above`.
        float opacity = v_tint.a * (1.0 - v_method.w);
        return v_flash.a * halo * (1.0 - above) / max(1.0 - opacity * above, 1e-4);
    }
#endif
    return sample_within(value, 0.5);
}
#endif

vec4 sample_sprite(vec2 texel) {
#ifdef DETAILS
    if (v_flags.w > 1.5) texel = v_frame.xy + mod(texel - v_frame.xy, v_frame.zw - v_frame.xy);
#endif
    texel = sample_point(texel, v_method.x);
#ifdef EFFECTS
    vec2 inside = clamp(texel, v_bounds.xy, v_bounds.zw);
#else
    vec2 inside = texel;
#endif
#ifdef SMOOTH
    vec4 color = v_method.x < 0.0 ? sample_average(texel, -v_method.xz) : sample_page(inside);
#else
    vec4 color = sample_page(inside);
#endif
#ifdef FIELDS
    if (v_method.z > 0.0) color = vec4(sample_field(sample_median(color), texel));
#endif
#ifdef MARGIN
    // What filtering would give if transparent texels lay beyond the bounds.
    vec2 kept = max(1.0 - abs(texel - inside), 0.0);
    color *= kept.x * kept.y;
#endif
#ifdef EFFECTS
    color = sample_flagged(color, v_flags);
#endif
    return color;
}

#ifdef MATERIAL
vec4 sample_material();
#endif

void main() {
#if defined(TURNED_CLIP) || defined(PIECES)
    vec3 pixel = vec3(gl_FragCoord.x, gl_FragCoord.y * u_clip_x.w + u_clip_y.w, 1.0);
#endif
#ifdef PIECES
    if (v_flags.w < -0.5) {
        vec2 offset = pixel.xy - v_frame.xy;
        vec2 local = vec2(dot(offset, v_frame.zw), dot(offset, vec2(-v_frame.w, v_frame.z)));
        if (any(lessThan(local, v_params.xy)) || any(greaterThanEqual(local, v_params.zw))) discard;
    }
#endif
#ifdef TURNED_CLIP
    vec2 clip = vec2(dot(u_clip_x.xyz, pixel), dot(u_clip_y.xyz, pixel));
    if (clip != clamp(clip, 0.0, 1.0)) discard;
#endif
#ifdef MATERIAL
    vec4 color = sample_material() * v_tint;
#else
    vec4 color = sample_sprite(v_lookup.xy) * v_tint;
#endif
#ifdef EFFECTS
    color.rgb = mix(color.rgb, v_flash.rgb * color.a, v_flags.x < -0.5 ? 0.0 : v_flash.a);
#endif
    gl_FragColor = vec4(color.rgb, color.a * (1.0 - v_method.w));
}
