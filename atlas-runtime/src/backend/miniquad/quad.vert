// GLSL ES 1.00. PAGES, FIELDS and INSTANCES are defined ahead of this text.
precision highp float;

#if INSTANCES
attribute vec2 corner;
attribute vec4 sides;
attribute vec3 pose;
attribute vec4 texels;
#else
attribute vec2 position;
attribute vec2 upright;
#endif
attribute vec4 color;
attribute vec4 mode;

uniform vec4 camera;
uniform vec4 screen;
uniform mat4 texel_sizes;

// The point in texels, and the size of a texel.
varying vec4 lookup;
varying vec4 tint;
// Whether to take the nearest texel, the slot, and a distance field's range on the screen.
varying vec3 method;

float flag(float bit) {
    return mod(floor(mode.y / bit), 2.0);
}

void main() {
#if INSTANCES
    // Unlike `mix`, this gives each side exactly, so that neighbours meet.
    vec2 local = sides.xy * (1.0 - corner) + sides.zw * corner;
    // Some GPUs are only roughly right about the cosine of zero.
    vec2 turn = pose.z == 0.0 ? vec2(1.0, 0.0) : vec2(cos(pose.z), sin(pose.z));
    vec2 position = pose.xy + (local.x * turn + local.y * vec2(-turn.y, turn.x));
    vec2 upright = mix(texels.xy, texels.zw, corner);
#endif
    vec2 texel = flag(1.0) > 0.5 ? upright.yx : upright;
    gl_Position = vec4((position * camera.z + camera.xy) * screen.xy + screen.zw, 0.0, 1.0);

    lookup = vec4(texel / 4.0, texel_sizes[int(mode.x)].xy);
    float alpha = color.a / 255.0;
    tint = vec4(color.rgb / 255.0 * alpha, alpha * (1.0 - flag(4.0)));
    method = vec3(flag(2.0), mode.x, (mode.z + mode.w * 256.0) * camera.w);
}
