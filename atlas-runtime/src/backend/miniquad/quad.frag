// GLSL ES 1.00. PAGES, FIELDS and INSTANCES are defined ahead of this text.
// Medium precision cannot tell the texels of a large page apart.
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif

uniform sampler2D page0;
uniform sampler2D page1;
uniform sampler2D page2;
uniform sampler2D page3;

varying vec4 lookup;
varying vec4 tint;
varying vec3 method;

vec4 fetch(vec2 point) {
#if PAGES > 3
    if (method.y > 2.5) return texture2D(page3, point);
#endif
#if PAGES > 2
    if (method.y > 1.5) return texture2D(page2, point);
#endif
#if PAGES > 1
    if (method.y > 0.5) return texture2D(page1, point);
#endif
    return texture2D(page0, point);
}

void main() {
    // Pages filter linearly, which at the centre of a texel gives that texel alone.
    vec2 texel = method.x > 0.5 ? floor(lookup.xy) + 0.5 : lookup.xy;
    vec4 color = fetch(texel * lookup.zw);
#if FIELDS
    if (method.z > 0.0) {
        float median = max(min(color.r, color.g), min(max(color.r, color.g), color.b));
        color = vec4(clamp((median - 0.5) * max(method.z, 1.0) + 0.5, 0.0, 1.0));
    }
#endif
    gl_FragColor = color * tint;
}
