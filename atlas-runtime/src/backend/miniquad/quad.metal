// The same as quad.vert and quad.frag. INSTANCES is defined ahead of this text.
#include <metal_stdlib>
using namespace metal;

struct Uniforms {
    float4 camera;
    float4 screen;
    float4 texel_sizes[4];
};

// miniquad declares 16-bit attributes as signed, so the shader reinterprets them.
struct Attributes {
#if INSTANCES
    float2 corner [[attribute(0)]];
    float4 sides [[attribute(1)]];
    float3 pose [[attribute(2)]];
    short4 texels [[attribute(3)]];
    uchar4 color [[attribute(4)]];
    uchar4 mode [[attribute(5)]];
#else
    float2 position [[attribute(0)]];
    short2 upright [[attribute(1)]];
    uchar4 color [[attribute(2)]];
    uchar4 mode [[attribute(3)]];
#endif
};

struct Varyings {
    float4 position [[position]];
    float4 lookup;
    float4 tint;
    float3 method [[flat]];
};

vertex Varyings vertexShader(Attributes in [[stage_in]], constant Uniforms& uniforms [[buffer(0)]]) {
#if INSTANCES
    float2 local = select(in.sides.xy, in.sides.zw, in.corner > 0.5);
    float2 turn = in.pose.z == 0.0 ? float2(1.0, 0.0) : float2(cos(in.pose.z), sin(in.pose.z));
    float2 position = in.pose.xy + (local.x * turn + local.y * float2(-turn.y, turn.x));
    float4 texels = float4(as_type<ushort4>(in.texels));
    float2 upright = select(texels.xy, texels.zw, in.corner > 0.5);
#else
    float2 position = in.position;
    float2 upright = float2(as_type<ushort2>(in.upright));
#endif
    float2 texel = (in.mode.y & 1) != 0 ? upright.yx : upright;
    float2 on_screen = position * uniforms.camera.z + uniforms.camera.xy;
    float4 color = float4(in.color) / 255.0;
    float4 mode = float4(in.mode);

    Varyings out;
    out.position = float4(on_screen * uniforms.screen.xy + uniforms.screen.zw, 0.0, 1.0);
    out.lookup = float4(texel / 4.0, uniforms.texel_sizes[in.mode.x].xy);
    out.tint = float4(color.rgb * color.a, (in.mode.y & 4) != 0 ? 0.0 : color.a);
    out.method = float3((in.mode.y & 2) != 0 ? 1.0 : 0.0, mode.x, (mode.z + mode.w * 256.0) * uniforms.camera.w);
    return out;
}

fragment float4 fragmentShader(
    Varyings in [[stage_in]],
    texture2d<float> page0 [[texture(0)]],
    texture2d<float> page1 [[texture(1)]],
    texture2d<float> page2 [[texture(2)]],
    texture2d<float> page3 [[texture(3)]],
    sampler smooth [[sampler(0)]]
) {
    float2 texel = in.method.x > 0.5 ? floor(in.lookup.xy) + 0.5 : in.lookup.xy;
    float2 point = texel * in.lookup.zw;
    float4 color = in.method.y > 2.5 ? page3.sample(smooth, point)
        : in.method.y > 1.5 ? page2.sample(smooth, point)
        : in.method.y > 0.5 ? page1.sample(smooth, point)
        : page0.sample(smooth, point);
    if (in.method.z > 0.0) {
        float median = max(min(color.r, color.g), min(max(color.r, color.g), color.b));
        color = float4(saturate((median - 0.5) * max(in.method.z, 1.0) + 0.5));
    }
    return color * in.tint;
}
