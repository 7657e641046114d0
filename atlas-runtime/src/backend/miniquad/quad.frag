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

// Premultiplied. `size` is that of a texel.
vec4 sample_texture(sampler2D page, vec2 texel, vec2 size, float straight) {
#ifdef STRAIGHT
    // The GPU's own filter would let the colour of a transparent texel show.
    if (straight > 0.5) {
        vec4 sum = vec4(0.0);
        for (float corner = 0.0; corner < 4.0; corner++) {
            vec2 center = floor(texel - 0.5) + 0.5 + vec2(mod(corner, 2.0), floor(corner / 2.0));
            vec2 weight = 1.0 - abs(texel - center);
            vec4 color = texture2D(page, center * size);
            sum += vec4(color.rgb, 1.0) * (color.a * weight.x * weight.y);
        }
        return sum;
    }
#endif
    return texture2D(page, texel * size);
}

vec4 sample_page(vec2 texel) {
#ifdef STRAIGHT
    float straight = v_flags.z;
#else
    float straight = 0.0;
#endif
#if PAGES > 3
    if (v_method.y > 2.5) return sample_texture(u_page3, texel, v_lookup.zw, straight);
#endif
#if PAGES > 2
    if (v_method.y > 1.5) return sample_texture(u_page2, texel, v_lookup.zw, straight);
#endif
#if PAGES > 1
    if (v_method.y > 0.5) return sample_texture(u_page1, texel, v_lookup.zw, straight);
#endif
    return sample_texture(u_page0, texel, v_lookup.zw, straight);
}

// Pages filter linearly, which at the centre of a texel gives that texel alone.
vec2 sample_point(vec2 texel, float nearest) {
    return nearest > 0.5 ? floor(texel) + 0.5 : texel;
}

// What the flags solid and empty make of a texel.
vec4 sample_flagged(vec4 color, vec4 flags) {
    return max(color * (1.0 - flags.y), flags.x);
}

#ifdef SMOOTH
// The average of the texels under a box, as far as that lies within the untrimmed sprite. One
// bilinear tap weighs two columns and two rows exactly, so nine taps an axis are exact for a box of
// up to 16 texels. A wider one spreads them out.
vec4 sample_average(vec2 center, vec2 size, vec4 bounds) {
    vec2 first = min(v_frame.xy, v_frame.zw), last = max(v_frame.xy, v_frame.zw);
#ifdef NEIGHBORS
    if (v_flags.z < -0.5) {
        first = center - size;
        last = center + size;
    }
#endif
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
        sum += sample_page(clamp(tap, bounds.xy, bounds.zw)) * (weight.x * weight.y);
        start = end.x < high.x ? vec2(end.x, start.y) : vec2(floor(low.x), end.y);
        if (start.y >= high.y) break;
    }
    return sum / max((high.x - low.x) * (high.y - low.y), 1e-9);
}
#endif

#ifdef EFFECTS
// What the picture within `bounds` shows at a point.
vec4 sample_picture(vec2 texel, vec4 bounds) {
#ifdef SMOOTH
    if (v_method.x < 0.0) return sample_average(texel, -v_method.xz, bounds);
#endif
    return sample_page(clamp(sample_point(texel, v_method.x), bounds.xy, bounds.zw));
}

// What is left of a layer of text, of which the layers above leave the share `open`. Faded, they
// will hide less of it than they cover.
float sample_left(float open) {
    float opacity = v_tint.a * (1.0 - v_method.w);
    return open / max(1.0 - opacity * (1.0 - open), 1e-4);
}
#endif

#ifdef NEIGHBORS
// As `Neighbor` in `quad.rs` says.
vec4 sample_neighbor(vec2 texel) {
    if (v_flags.w > 0.5) texel = texel.yx;
    texel = texel.x * v_frame.xy + texel.y * vec2(-v_frame.y, v_frame.x) + v_frame.zw;
    vec2 beyond = abs(texel - clamp(texel, v_params.xy, v_params.zw));
    return sample_picture(texel, v_params) * step(max(beyond.x, beyond.y), 0.5);
}
#endif

#ifdef FIELDS
float sample_median(vec4 color) {
    return max(min(color.r, color.g), min(max(color.r, color.g), color.b));
}

float sample_within(vec4 color, float edge) {
    return clamp((sample_median(color) - edge) * max(v_method.z, 1.0) + 0.5, 0.0, 1.0);
}

#ifdef EFFECTS
// The coverage of a letter or of its halo, whose `v_flash` is as `Halo` in `quad.rs` says, and that
// of the same glyph's layers above. A shadow has those at `unmoved`.
vec2 sample_layers(vec4 color, vec4 unmoved) {
    float letter = sample_within(color, 0.5);
    if (v_flags.x > -0.5) return vec2(letter, 0.0);
    // An edge at the very end of the range would fill the quad.
    float edge = max(v_flash.r, 0.5 / max(v_method.z, 1.0)), outline = sample_within(color, edge);
    if (v_flags.x > -1.5) return vec2(v_flash.a * outline, letter);
    if (v_flags.x > -2.5) return vec2(v_flash.a * outline, sample_within(unmoved, edge));
    float glow = clamp(1.0 + (sample_median(color) - edge) / max(min(v_flash.g, edge), 1e-4), 0.0, 1.0);
    return vec2(v_flash.a * glow * glow, outline);
}
#endif

float sample_field(vec4 color, vec2 texel) {
#ifdef EFFECTS
    vec2 unmoved = texel + (v_flash.gb * 255.0 - 128.0) / 4.0;
    vec2 own = sample_layers(color, sample_page(clamp(unmoved, v_bounds.xy, v_bounds.zw)));
    float open = 1.0 - own.y;
#ifdef NEIGHBORS
    if (v_flags.z < -0.5) {
        vec2 other = sample_layers(sample_neighbor(texel), sample_neighbor(unmoved));
        open *= (1.0 - other.y) * (v_flags.z < -1.5 ? 1.0 - other.x : 1.0);
    }
#endif
    return own.x * sample_left(open);
#else
    return sample_within(color, 0.5);
#endif
}
#endif

vec4 sample_sprite(vec2 texel) {
#ifdef DETAILS
    if (v_flags.w > 1.5) texel = v_frame.xy + mod(texel - v_frame.xy, v_frame.zw - v_frame.xy);
#endif
#ifdef EFFECTS
    vec4 color = sample_picture(texel, v_bounds);
#else
    vec4 color = sample_page(sample_point(texel, v_method.x));
#endif
#ifdef FIELDS
    if (v_method.z > 0.0) color = vec4(sample_field(color, texel));
#endif
#ifdef NEIGHBORS
    if (v_flags.z < -0.5 && v_method.z <= 0.0) {
        float open = 1.0 - sample_neighbor(texel).a;
        color *= v_flags.z < -1.5 ? vec4(sample_left(open)) : vec4(vec3(open), 1.0);
    }
#endif
#ifdef MARGIN
    // What filtering would give if transparent texels lay beyond the bounds.
    texel = sample_point(texel, v_method.x);
    vec2 kept = max(1.0 - abs(texel - clamp(texel, v_bounds.xy, v_bounds.zw)), 0.0);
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
