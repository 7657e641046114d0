// The same as quad.vert and quad.frag, without materials. The variant is defined ahead of this text.
#include <metal_stdlib>
using namespace metal;

struct Uniforms {
    float4 camera;
    float4 origin;
    float4 clip[2];
    float4 screen;
    float4 scissor;
    float4 tint;
    float4 texel_sizes[4];
};

// miniquad declares 16-bit attributes as signed, so the shader reinterprets them.
struct Attributes {
#if defined(QUADS)
    float2 unit [[attribute(0)]];
    float4 sides [[attribute(1)]];
    float3 pose [[attribute(2)]];
    uchar4 color [[attribute(3)]];
    uchar4 flash [[attribute(4)]];
    short4 texels [[attribute(5)]];
    uchar4 margins [[attribute(6)]];
    uchar4 mode [[attribute(7)]];
#elif defined(VERTICES)
    float2 position [[attribute(0)]];
    short2 upright [[attribute(1)]];
    uchar4 color [[attribute(2)]];
    uchar4 mode [[attribute(3)]];
#elif defined(FACETS)
    float2 unit [[attribute(0)]];
    float4 corner0 [[attribute(1)]];
    float4 corner1 [[attribute(2)]];
    float4 corner2 [[attribute(3)]];
    float4 corner3 [[attribute(4)]];
    uchar4 color0 [[attribute(5)]];
    uchar4 color1 [[attribute(6)]];
    uchar4 color2 [[attribute(7)]];
    uchar4 color3 [[attribute(8)]];
    short4 bounds [[attribute(9)]];
    uchar4 flash [[attribute(10)]];
    uchar4 mode [[attribute(11)]];
#ifdef DETAILS
    float4 frame [[attribute(12)]];
    float4 params [[attribute(13)]];
    float3 timing [[attribute(14)]];
    float2 density [[attribute(15)]];
#endif
#else
    float4 corner [[attribute(0)]];
    uchar4 color [[attribute(1)]];
    short4 bounds [[attribute(2)]];
    uchar4 flash [[attribute(3)]];
    uchar4 mode [[attribute(4)]];
#ifdef DETAILS
    float4 frame [[attribute(5)]];
    float4 params [[attribute(6)]];
    float3 timing [[attribute(7)]];
    float2 density [[attribute(8)]];
#endif
#endif
};

struct Varyings {
    float4 position [[position]];
    float4 lookup;
    float4 tint;
    float4 flash [[flat]];
    float4 bounds [[flat]];
    float4 frame [[flat]];
    float4 limits [[flat]];
    uint piece [[flat]];
    float2 footprint [[flat]];
    float sharpness [[flat]];
    uint slot [[flat]];
    uint halo [[flat]];
    uint neighbor [[flat]];
    uint flags [[flat]];
};

enum Flag : uint {
    TRANSPOSED = 1, NEAREST = 2, ADDITIVE = 4, SOLID = 8, EMPTY = 16, UNMULTIPLIED = 32, REPEATED = 64,
    AVERAGED = 128
};

enum Halo : uint { NO_HALO = 0, OUTLINE = 1, SHADOW = 2, GLOW = 3 };

enum Neighbor : uint { NO_NEIGHBOR = 0, EARLIER = 1, LATER = 2 };

float2 turned(float2 point, float2 axis) {
    return point.x * axis + point.y * float2(-axis.y, axis.x);
}

vertex Varyings vertexShader(Attributes in [[stage_in]], constant Uniforms& uniforms [[buffer(0)]]) {
    Varyings out = {};
    out.slot = in.mode.x % 4;
    out.halo = in.mode.x / 4 % 4;
    out.piece = in.mode.x / 16 % 2;
    out.neighbor = in.mode.x / 32;
    out.flags = in.mode.y;
    bool transposed = (out.flags & TRANSPOSED) != 0;
#if defined(QUADS)
    float2 local = select(in.sides.xy, in.sides.zw, in.unit > 0.5);
    float4 texels = float4(as_type<ushort4>(in.texels)) / 4.0;
    float4 margins = float4(in.margins) / 2.0;
    float2 span = texels.zw - texels.xy;
    float2 extent = in.sides.zw - in.sides.xy;
    float2 lengths = max(abs(span), float2(in.mode.zw) * float(out.piece));
    float2 density = lengths / max(abs(extent), 1e-9);
    float2 margin = select(margins.xy, margins.zw, in.unit > 0.5);
    float2 reach = min(margin, density / uniforms.origin.z) * (in.unit * 2.0 - 1.0);
#ifndef EFFECTS
    reach = float2(0.0);
#endif
    local += reach * sign(extent) / max(density, 1e-9);
    float2 upright = select(texels.xy, texels.zw, in.unit > 0.5) + reach * span / max(lengths, 1e-9);
    float4 frame = texels + margins * float4(-sign(span), sign(span));
    out.frame = transposed ? frame.yxwz : frame;
    out.footprint = (transposed ? density.yx : density) / uniforms.origin.z;
    float2 turn = in.pose.z == 0.0 ? float2(1.0, 0.0) : float2(cos(in.pose.z), sin(in.pose.z));
    float2 pivot = max(in.pose.xy - uniforms.origin.xy, -3e38);
    float2 position = pivot + turned(local, turn);
    float4 limits = select(in.sides, 1e18 * float4(-sign(extent), sign(extent)), margins == 0.0);
    out.limits = float4(min(limits.xy, limits.zw), max(limits.xy, limits.zw));
    if (out.piece != 0) out.frame = float4(pivot, turn);
    float4 corner = float4(position, transposed ? upright.yx : upright);
    float4 bounds = float4(min(texels.xy, texels.zw), max(texels.xy, texels.zw));
    out.bounds = transposed ? bounds.yxwz : bounds;
    uchar4 color = in.color;
#elif defined(VERTICES)
    float2 upright = float2(as_type<ushort2>(in.upright)) / 4.0;
    float4 corner = float4(in.position, transposed ? upright.yx : upright);
    uchar4 color = in.color;
#elif defined(FACETS)
    bool2 last = in.unit > 0.5;
    float4 corner = last.y ? (last.x ? in.corner2 : in.corner3) : (last.x ? in.corner1 : in.corner0);
    uchar4 color = last.y ? (last.x ? in.color2 : in.color3) : (last.x ? in.color1 : in.color0);
    out.bounds = float4(as_type<ushort4>(in.bounds)) / 4.0;
#else
    float4 corner = in.corner;
    uchar4 color = in.color;
    out.bounds = float4(as_type<ushort4>(in.bounds)) / 4.0;
#endif
    float2 on_screen = turned(corner.xy, uniforms.camera.zw) + uniforms.camera.xy;
    out.position = float4(on_screen * uniforms.screen.xy + uniforms.screen.zw, 0.0, 1.0);
    out.lookup = float4(corner.zw, uniforms.texel_sizes[out.slot].xy);
    float4 tint = float4(color) / 255.0 * uniforms.tint;
    out.tint = float4(tint.rgb * tint.a, tint.a);
    out.sharpness = (float(in.mode.z) + float(in.mode.w) * 256.0) / 32.0 * uniforms.origin.z * float(1 - out.piece);
#ifdef EFFECTS
    out.flash = float4(in.flash) / 255.0;
#endif
#ifdef DETAILS
    out.frame = in.frame;
    out.limits = in.params;
    out.footprint = in.density / uniforms.origin.z;
    if (in.timing.z > 0.0) {
        float time = min(fract(uniforms.origin.w / in.timing.z), 0.999999) * in.timing.z;
        if (time < in.timing.x || time >= in.timing.y) out.position = float4(2.0, 2.0, 2.0, 1.0);
    }
#endif
    if (out.piece != 0) {
        float2 axis = turned(out.frame.zw, uniforms.camera.zw) / (uniforms.origin.z * uniforms.origin.z);
        out.frame = float4(turned(out.frame.xy, uniforms.camera.zw) + uniforms.camera.xy, axis);
    }
    return out;
}

float4 filtered(texture2d<float> page, sampler filter, Varyings in, float2 texel) {
    if ((in.flags & UNMULTIPLIED) == 0) return page.sample(filter, texel * in.lookup.zw, level(0.0));
    float4 sum = float4(0.0);
    for (uint corner = 0; corner < 4; corner++) {
        float2 center = floor(texel - 0.5) + 0.5 + float2(corner % 2, corner / 2);
        float2 weight = 1.0 - abs(texel - center);
        float4 color = page.sample(filter, center * in.lookup.zw, level(0.0));
        sum += float4(color.rgb, 1.0) * (color.a * weight.x * weight.y);
    }
    return sum;
}

float4 average(texture2d<float> page, sampler filter, Varyings in, float2 center, float4 bounds) {
    float2 size = max(in.footprint, (in.flags & NEAREST) != 0 ? 1.0 / 64.0 : 1.0);
    float2 first = min(in.frame.xy, in.frame.zw), last = max(in.frame.xy, in.frame.zw);
    if (in.neighbor != NO_NEIGHBOR) {
        first = center - size;
        last = center + size;
    }
    float2 stride = max(size / 16.0, 1.0);
    center = clamp(center, first, last);
    float2 low = max(center - size / 2.0, first) / stride, high = min(center + size / 2.0, last) / stride;
    float4 sum = float4(0.0);
    for (float y = floor(low.y); y < high.y; y += 2.0) {
        for (float x = floor(low.x); x < high.x; x += 2.0) {
            float2 start = float2(x, y), end = min(high, start + 2.0);
            float2 weight = end - max(low, start);
            float2 tap = (start + 0.5 + max(end - start - 1.0, 0.0) / weight) * stride;
            float2 point = clamp(tap, bounds.xy, bounds.zw);
            sum += filtered(page, filter, in, point) * (weight.x * weight.y);
        }
    }
    return sum / max((high.x - low.x) * (high.y - low.y), 1e-9);
}

float4 picture(texture2d<float> page, sampler filter, Varyings in, float2 texel, float4 bounds) {
    if ((in.flags & AVERAGED) != 0) return average(page, filter, in, texel, bounds);
    if ((in.flags & NEAREST) != 0) texel = floor(texel) + 0.5;
#ifdef EFFECTS
    texel = clamp(texel, bounds.xy, bounds.zw);
#endif
    return filtered(page, filter, in, texel);
}

float4 beside(texture2d<float> page, sampler filter, Varyings in, float2 texel) {
    texel = turned((in.flags & TRANSPOSED) != 0 ? texel.yx : texel, in.frame.xy) + in.frame.zw;
    if (any(abs(texel - clamp(texel, in.limits.xy, in.limits.zw)) > 0.5)) return float4(0.0);
    return picture(page, filter, in, texel, in.limits);
}

float left_of(Varyings in, float open) {
    float opacity = (in.flags & ADDITIVE) != 0 ? 0.0 : in.tint.a;
    return open / max(1.0 - opacity * (1.0 - open), 1e-4);
}

float field_value(float4 color) {
    return max(min(color.r, color.g), min(max(color.r, color.g), color.b));
}

float within(Varyings in, float4 color, float edge) {
    return saturate((field_value(color) - edge) * max(in.sharpness, 1.0) + 0.5);
}

float2 layers(Varyings in, float4 color, float4 unmoved) {
    float letter = within(in, color, 0.5);
    if (in.halo == NO_HALO) return float2(letter, 0.0);
    float edge = max(in.flash.r, 0.5 / max(in.sharpness, 1.0)), outline = within(in, color, edge);
    if (in.halo == OUTLINE) return float2(in.flash.a * outline, letter);
    if (in.halo == SHADOW) return float2(in.flash.a * outline, within(in, unmoved, edge));
    float glow = saturate(1.0 + (field_value(color) - edge) / max(min(in.flash.g, edge), 1e-4));
    return float2(in.flash.a * glow * glow, outline);
}

float field(texture2d<float> page, sampler filter, Varyings in, float4 color, float2 texel) {
    float2 unmoved = texel + (in.flash.gb * 255.0 - 128.0) / 4.0;
    float2 own = layers(in, color, picture(page, filter, in, unmoved, in.bounds));
    float open = 1.0 - own.y;
    if (in.neighbor != NO_NEIGHBOR) {
        float2 other = layers(in, beside(page, filter, in, texel), beside(page, filter, in, unmoved));
        open *= (1.0 - other.y) * (in.neighbor == LATER ? 1.0 - other.x : 1.0);
    }
    return own.x * left_of(in, open);
}

fragment float4 fragmentShader(
    Varyings in [[stage_in]],
    constant Uniforms& uniforms [[buffer(0)]],
    array<texture2d<float>, 4> pages [[texture(0)]],
    array<sampler, 4> samplers [[sampler(0)]]
) {
    float3 pixel = float3(in.position.xy, 1.0);
    float2 clip = float2(dot(uniforms.clip[0].xyz, pixel), dot(uniforms.clip[1].xyz, pixel));
    if (any(pixel.xy < uniforms.scissor.xy) || any(pixel.xy > uniforms.scissor.zw) || any(clip != saturate(clip))) {
        discard_fragment();
    }
#ifdef PIECES
    if (in.piece != 0) {
        float2 local = turned(pixel.xy - in.frame.xy, float2(in.frame.z, -in.frame.w));
        if (any(local < in.limits.xy) || any(local >= in.limits.zw)) discard_fragment();
    }
#endif
    float2 texel = in.lookup.xy;
    if ((in.flags & REPEATED) != 0) {
        float2 span = in.frame.zw - in.frame.xy;
        texel = in.frame.xy + fract((texel - in.frame.xy) / span) * span;
    }
    float4 color = picture(pages[in.slot], samplers[in.slot], in, texel, in.bounds);
    if (in.sharpness > 0.0) {
        color = float4(field(pages[in.slot], samplers[in.slot], in, color, texel));
    } else if (in.neighbor != NO_NEIGHBOR) {
        float open = 1.0 - beside(pages[in.slot], samplers[in.slot], in, texel).a;
        color *= in.neighbor == LATER ? float4(left_of(in, open)) : float4(float3(open), 1.0);
    }
    if ((in.flags & EMPTY) != 0) color = float4(0.0);
    if ((in.flags & SOLID) != 0) color = float4(1.0);
    color *= in.tint;
    color.rgb = mix(color.rgb, in.flash.rgb * color.a, in.halo == NO_HALO ? in.flash.a : 0.0);
    return float4(color.rgb, (in.flags & ADDITIVE) != 0 ? 0.0 : color.a);
}
