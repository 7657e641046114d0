// GLSL ES 1.00. `shaders.rs` defines the variant ahead of this text, and `form.rs` lists the inputs.
precision highp float;

#if defined(QUADS)
attribute vec2 unit;
attribute vec4 sides;
attribute vec3 pose;
attribute vec4 texels;
attribute vec4 margins;
attribute vec4 color;
#elif defined(VERTICES)
attribute vec2 position;
attribute vec2 upright;
attribute vec4 color;
#elif defined(FACETS)
attribute vec2 unit;
attribute vec4 corner0, corner1, corner2, corner3;
attribute vec4 color0, color1, color2, color3;
attribute vec4 bounds;
#else
attribute vec4 corner;
attribute vec4 color;
attribute vec4 bounds;
#endif
attribute vec4 mode;

uniform vec4 u_camera;
uniform vec4 u_origin;
uniform vec4 u_screen;
uniform vec4 u_tint;
uniform mat4 u_texel_sizes;

// The point in texels, and the size of a texel.
varying vec4 v_lookup;
varying vec4 v_tint;
// The nearest flag, the slot, a distance field's range on the screen, and the additive flag. WebGL 1
// has room for no more varyings, so a smooth quad, which needs neither the first nor the third, has
// its footprint there, negated.
varying vec4 v_method;

#ifdef EFFECTS
attribute vec4 flash;
varying vec4 v_flash;
varying vec4 v_bounds;
// The flags solid, empty, straight, and transposed plus twice repeated, or -1 for a piece.
// A glyph is never solid or straight, so it has its halo and its neighbour there, negated.
varying vec4 v_flags;
#endif

#ifdef DETAILS
attribute vec4 frame;
attribute vec4 params;
attribute vec3 timing;
attribute vec2 density;
#endif
#if defined(DETAILS) || defined(SMOOTH) || defined(PIECES)
// A piece has its position and its x axis on the screen here, and its limits.
varying vec4 v_frame;
varying vec4 v_params;
#endif

const float SUBTEXELS = 4.0;
const float SHARPNESS_STEPS = 32.0;

float flag(float bit) {
    return mod(floor(mode.y / bit), 2.0);
}

vec2 turned(vec2 point, vec2 axis) {
    return point.x * axis + point.y * vec2(-axis.y, axis.x);
}

void main() {
    float piece = mod(floor(mode.x / 16.0), 2.0);
#if defined(QUADS)
    // Some GPUs are only roughly right about the cosine of zero.
    vec2 turn = pose.z == 0.0 ? vec2(1.0, 0.0) : vec2(cos(pose.z), sin(pose.z));
    // The `max` changes nothing, but keeps a compiler from adding the small terms to the large one first.
    vec2 pivot = max(pose.xy - u_origin.xy, -3e38);
    // Unlike `mix`, this gives each side exactly, so that neighbours meet.
    vec2 local = sides.xy * (1.0 - unit) + sides.zw * unit;
    vec2 upright = mix(texels.xy, texels.zw, unit);
#ifdef EFFECTS
    // As `Facet::of_quad`: take in a pixel of each trimmed margin.
    vec2 span = texels.zw - texels.xy;
    vec2 extent = sides.zw - sides.xy;
    vec2 lengths = max(abs(span) / SUBTEXELS, mode.zw * piece);
    vec2 density = lengths / max(abs(extent), 1e-9);
    vec2 reach = min(mix(margins.xy, margins.zw, unit) / 2.0, density / u_origin.z) * (unit * 2.0 - 1.0);
    local += reach * sign(extent) / max(density, 1e-9);
    upright += reach * span / max(lengths, 1e-9);
    vec4 frame = texels / SUBTEXELS + margins / 2.0 * vec4(-sign(span), sign(span));
    vec4 bounds = vec4(min(texels.xy, texels.zw), max(texels.xy, texels.zw));
    if (flag(1.0) > 0.5) {
        density = density.yx;
        frame = frame.yxwz;
        bounds = bounds.yxwz;
    }
#ifdef PIECES
    vec4 limits = sides + 1e18 * vec4(-sign(extent), sign(extent)) * step(margins, vec4(0.5));
    vec4 params = vec4(min(limits.xy, limits.zw), max(limits.xy, limits.zw));
    if (piece > 0.5) frame = vec4(pivot, turn);
#endif
#endif
    vec2 position = pivot + turned(local, turn);
#elif defined(FACETS)
    vec4 corner = unit.y < 0.5 ? (unit.x < 0.5 ? corner0 : corner1) : (unit.x < 0.5 ? corner3 : corner2);
    vec4 color = unit.y < 0.5 ? (unit.x < 0.5 ? color0 : color1) : (unit.x < 0.5 ? color3 : color2);
#endif
#if defined(QUADS) || defined(VERTICES)
    vec4 corner = vec4(position, (flag(1.0) > 0.5 ? upright.yx : upright) / SUBTEXELS);
#endif
    vec2 on_screen = turned(corner.xy, u_camera.zw) + u_camera.xy;
    gl_Position = vec4(on_screen * u_screen.xy + u_screen.zw, 0.0, 1.0);

    float slot = mod(mode.x, 4.0);
    v_lookup = vec4(corner.zw, u_texel_sizes[int(slot)].xy);
    vec4 tint = color / 255.0 * u_tint;
    v_tint = vec4(tint.rgb * tint.a, tint.a);
    float sharpness = (mode.z + mode.w * 256.0) / SHARPNESS_STEPS * u_origin.z * (1.0 - piece);
    v_method = vec4(flag(2.0), slot, sharpness, flag(4.0));
#ifdef EFFECTS
    v_flash = flash / 255.0;
    v_bounds = bounds / SUBTEXELS;
    v_flags = vec4(flag(8.0), flag(16.0), flag(32.0), flag(1.0) + 2.0 * flag(64.0));
#ifdef FIELDS
    v_flags.x -= mod(floor(mode.x / 4.0), 4.0);
#endif
#ifdef NEIGHBORS
    v_flags.z -= floor(mode.x / 32.0);
#endif
#endif
#ifdef SMOOTH
    // A box one texel wide is linear filtering, and a narrower one keeps texels sharp.
    if (flag(128.0) > 0.5) v_method.xz = -max(density / u_origin.z, flag(2.0) > 0.5 ? 1.0 / 64.0 : 1.0);
#endif
#if defined(DETAILS) || defined(SMOOTH) || defined(PIECES)
    v_frame = frame;
#endif
#if defined(DETAILS) || defined(PIECES)
    v_params = params;
#endif
#ifdef PIECES
    if (piece > 0.5) {
        vec2 axis = turned(frame.zw, u_camera.zw) / (u_origin.z * u_origin.z);
        v_frame = vec4(turned(frame.xy, u_camera.zw) + u_camera.xy, axis);
        v_flags.w = -1.0;
    }
#endif
#ifdef DETAILS
    if (timing.z > 0.0) {
        // Rounding can take `mod` a little out of its range, where no frame would show.
        float time = clamp(mod(u_origin.w, timing.z), 0.0, timing.z * 0.999999);
        if (time < timing.x || time >= timing.y) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    }
#endif
}
