// Generated from `backend/shader/` by `atlas-wgpu/shaders`. Do not edit.
#define atlas_fragment fragmentShader
#if ATLAS_LAYOUT == 0
#define atlas_quads vertexShader
#endif
#if ATLAS_LAYOUT == 1
#define atlas_vertices vertexShader
#endif
#if ATLAS_LAYOUT == 2
#define atlas_detailed_vertices vertexShader
#endif
// language: metal1.0
#include <metal_stdlib>
#include <simd/simd.h>

using metal::uint;

struct AtlasCall {
    metal::float4 axes;
    metal::float4 shift;
    metal::float4 screen;
    metal::float4 view;
    metal::float4 tint;
    metal::float4 clip_x;
    metal::float4 clip_y;
    metal::float4 clip_1_;
    metal::float4x4 pages;
    metal::float4x4 extras;
    metal::float4x4 frames;
    metal::float4x4 bounds;
};
struct AtlasPixel {
    metal::float4 position;
    metal::float4 lookup;
    metal::float4 bounds;
    metal::float4 tint;
    metal::float4 flash;
    metal::float4 shape;
    metal::float4 frame;
    metal::float4 params;
    metal::float4 clip;
};
struct Shading {
    metal::float4 texels;
    metal::packed_float3 params;
    float mode;
};

bool sample_has(
    float mode,
    float flag
) {
    return metal::fract(mode * (0.5 / flag)) > 0.5;
}

float sample_kind(
    float mode_1
) {
    return metal::floor(metal::fract(mode_1 / 16.0) * 4.0);
}

bool sample_is_picture(
    float mode_2
) {
    bool _e2 = sample_has(mode_2, 8.0);
    return !(_e2);
}

metal::float2 sample_variant(
) {
    return metal::float2(ATLAS_LEVEL, ATLAS_PAGES);
}

bool sample_has_shapes(
) {
    metal::float2 _e0 = sample_variant();
    return _e0.x > 0.5;
}

bool sample_has_borders(
) {
    metal::float2 _e0 = sample_variant();
    return _e0.x > 1.5;
}

bool sample_has_all(
) {
    metal::float2 _e0 = sample_variant();
    return _e0.x > 2.5;
}

metal::float4 sample_shorts(
    metal::float4 shorts
) {
    return shorts + metal::select(metal::float4(0.0), metal::float4(65536.0), shorts < metal::float4(0.0));
}

Shading unpack(
    metal::float4 texels_3,
    metal::float4 rest_3
) {
    metal::float4 _e2 = sample_shorts(rest_3);
    metal::float4 _e3 = sample_shorts(texels_3);
    return Shading {_e3, _e2.xyz, _e2.w + 0.5};
}

metal::float4 bytes(
    metal::float2 shorts_1
) {
    metal::float2 high_2 = metal::floor(shorts_1 / metal::float2(256.0));
    return metal::float4(shorts_1 - (high_2 * 256.0), high_2).xzyw;
}

metal::float2 transformed(
    metal::float4 axes_1,
    metal::float2 point
) {
    return (axes_1.xy * point.x) + (axes_1.zw * point.y);
}

metal::float4 frame_of(
    Shading shading
) {
    metal::float2 direction = metal::sign(shading.texels.zw - shading.texels.xy);
    metal::float4 _e13 = bytes(metal::float3(shading.params).xy);
    return (shading.texels / metal::float4(4.0)) + ((_e13 / metal::float4(2.0)) * metal::float4(-(direction), direction));
}

AtlasPixel picture_corner(
    metal::float4 lookup_3,
    Shading shading_1,
    metal::float4 frame_1,
    constant AtlasCall& u_call
) {
    AtlasPixel pixel_2 = {};
    bool local_5 = {};
    bool local_6 = {};
    metal::float4 ends = shading_1.texels / metal::float4(4.0);
    float _e14 = u_call.view.x;
    pixel_2.lookup = metal::float4(lookup_3.xy, lookup_3.zw / metal::float2(_e14));
    pixel_2.bounds = metal::float4(metal::min(ends.xy, ends.zw), metal::max(ends.xy, ends.zw));
    pixel_2.frame = frame_1;
    pixel_2.shape = metal::float4(shading_1.params[2], 0.0, 0.0, 0.0);
    bool _e36 = sample_has(shading_1.mode, 16.0);
    if (_e36) {
        bool _e41 = sample_has(shading_1.mode, 256.0);
        local_5 = !(_e41);
    } else {
        local_5 = false;
    }
    bool _e44 = local_5;
    if (_e44) {
        metal::float4 _e47 = pixel_2.bounds;
        metal::float4 _e54 = pixel_2.bounds;
        pixel_2.bounds = metal::float4(metal::floor(_e47.xy) + metal::float2(0.5), metal::ceil(_e54.zw) - metal::float2(0.5));
    }
    bool _e61 = sample_has_shapes();
    if (_e61) {
        float _e65 = sample_kind(shading_1.mode);
        local_6 = _e65 == 1.0;
    } else {
        local_6 = false;
    }
    bool _e69 = local_6;
    if (_e69) {
        float _e72 = pixel_2.lookup.z;
        float _e77 = pixel_2.lookup.w;
        float magnification = ((1.0 / _e72) + (1.0 / _e77)) / 2.0;
        float range = metal::max((shading_1.params[0] / 4.0) * magnification, 1.0);
        float edge = metal::max(shading_1.params[1] / 65535.0, 0.5 / range);
        pixel_2.shape = metal::float4(range, edge, metal::min(shading_1.params[2] / 65535.0, edge), 0.0);
    }
    bool _e107 = sample_has(shading_1.mode, 64.0);
    if (_e107) {
        metal::float4 _e110 = pixel_2.lookup;
        pixel_2.lookup = _e110.yxwz;
        metal::float4 _e114 = pixel_2.bounds;
        pixel_2.bounds = _e114.yxwz;
        metal::float4 _e118 = pixel_2.frame;
        pixel_2.frame = _e118.yxwz;
    }
    AtlasPixel _e120 = pixel_2;
    return _e120;
}

float clockwise_of(
    metal::float2 point_1,
    float turns,
    metal::float2 half_size
) {
    metal::float2 direction_1 = metal::normalize(metal::float2(metal::cos(turns * 6.2831855), metal::sin(turns * 6.2831855)) * half_size);
    return (direction_1.x * point_1.y) - (direction_1.y * point_1.x);
}

AtlasPixel box_corner(
    metal::float4 lookup_4,
    Shading shading_2,
    metal::float4 frame_2,
    constant AtlasCall& u_call
) {
    AtlasPixel pixel_3 = {};
    bool local_7 = {};
    bool local_8 = {};
    pixel_3.frame = frame_2;
    float _e9 = u_call.view.x;
    pixel_3.lookup = lookup_4 / metal::float4(_e9);
    bool _e12 = sample_has_shapes();
    if (!(!(_e12))) {
        float _e18 = sample_kind(shading_2.mode);
        local_7 = _e18 != 2.0;
    } else {
        local_7 = true;
    }
    bool _e22 = local_7;
    if (_e22) {
        AtlasPixel _e23 = pixel_3;
        return _e23;
    }
    float _e27 = u_call.view.x;
    metal::float4 inside_2 = lookup_4 * _e27;
    metal::float2 half_size_1 = (inside_2.xy + inside_2.zw) / metal::float2(2.0);
    metal::float3 fractions = shading_2.params / metal::float3(65535.0);
    float softness = (fractions.x * 2.0) * half_size_1.x;
    pixel_3.lookup = inside_2 - metal::float4(softness / 2.0);
    pixel_3.bounds = (shading_2.texels / metal::float4(65535.0)) * half_size_1.xyxy;
    if (shading_2.texels.z == 0.0) {
        metal::float4 _e62 = pixel_3.bounds;
        pixel_3.bounds = metal::float4(_e62.xy, 1000000000.0, 1000000000.0);
    }
    bool _e71 = sample_has(shading_2.mode, 16.0);
    float width = _e71 ? 0.001 : metal::max(softness, 1.0);
    pixel_3.shape = metal::float4(width, fractions.z, 0.0, 0.0);
    bool _e79 = sample_has_borders();
    if (_e79) {
        local_8 = fractions.z > 0.0;
    } else {
        local_8 = false;
    }
    bool _e86 = local_8;
    if (_e86) {
        metal::float2 point_2 = (inside_2.xy - inside_2.zw) / metal::float2(2.0);
        float _e94 = clockwise_of(point_2, fractions.y, half_size_1);
        float _e98 = clockwise_of(point_2, fractions.y + fractions.z, half_size_1);
        pixel_3.shape = metal::float4(width, fractions.z, _e94, -(_e98));
    }
    AtlasPixel _e103 = pixel_3;
    return _e103;
}

metal::float4 premultiplied(
    metal::float4 color
) {
    return metal::float4(color.xyz * color.w, color.w);
}

AtlasPixel corner(
    metal::float2 position_3,
    metal::float4 lookup_5,
    metal::float4 colors_3,
    Shading shading_3,
    metal::float4 frame_3,
    constant AtlasCall& u_call
) {
    AtlasPixel pixel_4 = {};
    metal::float2 on_screen = {};
    bool local_9 = {};
    metal::float4 tint = {};
    metal::float4 flash = {};
    bool local_10 = {};
    float mode_9 = shading_3.mode;
    bool _e7 = sample_is_picture(mode_9);
    if (_e7) {
        AtlasPixel _e8 = picture_corner(lookup_5, shading_3, frame_3, u_call);
        pixel_4 = _e8;
    } else {
        AtlasPixel _e9 = box_corner(lookup_5, shading_3, frame_3, u_call);
        pixel_4 = _e9;
    }
    metal::float4 _e12 = u_call.axes;
    metal::float2 _e13 = transformed(_e12, position_3);
    metal::float4 _e16 = u_call.shift;
    on_screen = _e13 + _e16.xy;
    bool _e21 = sample_has(mode_9, 16.0);
    if (_e21) {
        bool _e25 = sample_has(mode_9, 256.0);
        local_9 = !(_e25);
    } else {
        local_9 = false;
    }
    bool _e28 = local_9;
    if (_e28) {
        metal::float2 _e29 = on_screen;
        on_screen = _e29 - metal::float2(0.0078125);
    }
    metal::float2 _e34 = on_screen;
    metal::float4 _e37 = u_call.screen;
    metal::float4 _e42 = u_call.screen;
    pixel_4.position = metal::float4((_e34 * _e37.xy) + _e42.zw, 0.0, 1.0);
    metal::float4 _e51 = u_call.clip_x;
    float _e53 = on_screen.x;
    metal::float4 _e57 = u_call.clip_y;
    float _e59 = on_screen.y;
    metal::float4 _e64 = u_call.clip_1_;
    pixel_4.clip = ((_e51 * _e53) + (_e57 * _e59)) + _e64;
    metal::float4 _e66 = sample_shorts(colors_3);
    metal::float4 _e68 = bytes(_e66.xy);
    metal::float4 _e74 = u_call.tint;
    metal::float4 _e76 = premultiplied((_e68 / metal::float4(255.0)) * _e74);
    tint = _e76;
    metal::float4 _e79 = bytes(_e66.zw);
    flash = _e79 / metal::float4(255.0);
    bool _e84 = sample_has_shapes();
    if (_e84) {
        bool _e88 = sample_has(mode_9, 128.0);
        local_10 = _e88;
    } else {
        local_10 = false;
    }
    bool _e90 = local_10;
    if (_e90) {
        metal::float4 _e92 = pixel_4.lookup;
        metal::float4 _e95 = pixel_4.lookup;
        metal::float4 _e98 = pixel_4.lookup;
        metal::float2 shares = _e92.xy / (_e95.xy + _e98.zw);
        bool _e105 = sample_has(mode_9, 64.0);
        float share = _e105 ? shares.x : shares.y;
        metal::float4 _e107 = tint;
        metal::float4 _e108 = flash;
        metal::float4 _e111 = u_call.tint;
        metal::float4 _e113 = premultiplied(_e108 * _e111);
        tint = metal::mix(_e107, _e113, share);
        flash = metal::float4(0.0);
    }
    metal::float4 _e118 = tint;
    float _e121 = flash.w;
    float _e126 = tint.w;
    bool _e128 = sample_has(mode_9, 32.0);
    pixel_4.tint = metal::float4(_e118.xyz * (1.0 - _e121), _e128 ? 0.0 : _e126);
    metal::float4 _e133 = flash;
    metal::float4 _e137 = u_call.tint;
    float _e141 = flash.w;
    float _e143 = tint.w;
    pixel_4.flash = metal::float4((_e133.xyz * _e137.xyz) * (_e141 * _e143), mode_9);
    AtlasPixel _e147 = pixel_4;
    return _e147;
}

metal::float4 sample_decoded(
    metal::float4 color_1,
    float format
) {
    return color_1;
}

metal::float4 sample_tap(
    float extra,
    float mode_3,
    metal::float2 texel,
    constant AtlasCall& u_call,
    metal::sampler u_linear,
    metal::texture2d<float, metal::access::sample> u_page0_,
    metal::texture2d<float, metal::access::sample> u_page1_,
    metal::texture2d<float, metal::access::sample> u_page2_,
    metal::texture2d<float, metal::access::sample> u_page3_,
    metal::texture2d<float, metal::access::sample> u_extra0_,
    metal::texture2d<float, metal::access::sample> u_extra1_,
    metal::texture2d<float, metal::access::sample> u_extra2_,
    metal::texture2d<float, metal::access::sample> u_extra3_
) {
    metal::float4 color_2 = {};
    metal::float4 about = {};
    bool local_11 = {};
    bool local_12 = {};
    bool local_13 = {};
    bool local_14 = {};
    float slot = metal::fract(mode_3 / 4.0) * 4.0;
    metal::float2 _e8 = sample_variant();
    float pages = _e8.y;
    if (extra > 2.5) {
        metal::float4 _e17 = u_call.extras[3];
        about = _e17;
        metal::float4 _e20 = about;
        metal::float4 _e24 = u_extra3_.sample(u_linear, texel * _e20.xy, metal::level(0.0));
        color_2 = _e24;
    } else {
        if (extra > 1.5) {
            metal::float4 _e30 = u_call.extras[2];
            about = _e30;
            metal::float4 _e33 = about;
            metal::float4 _e37 = u_extra2_.sample(u_linear, texel * _e33.xy, metal::level(0.0));
            color_2 = _e37;
        } else {
            if (extra > 0.5) {
                metal::float4 _e43 = u_call.extras[1];
                about = _e43;
                metal::float4 _e46 = about;
                metal::float4 _e50 = u_extra1_.sample(u_linear, texel * _e46.xy, metal::level(0.0));
                color_2 = _e50;
            } else {
                if (extra > -0.5) {
                    metal::float4 _e56 = u_call.extras[0];
                    about = _e56;
                    metal::float4 _e59 = about;
                    metal::float4 _e63 = u_extra0_.sample(u_linear, texel * _e59.xy, metal::level(0.0));
                    color_2 = _e63;
                } else {
                    if (pages > 3.5) {
                        local_11 = slot > 3.0;
                    } else {
                        local_11 = false;
                    }
                    bool _e71 = local_11;
                    if (_e71) {
                        metal::float4 _e75 = u_call.pages[3];
                        about = _e75;
                        metal::float4 _e78 = about;
                        metal::float4 _e82 = u_page3_.sample(u_linear, texel * _e78.xy, metal::level(0.0));
                        color_2 = _e82;
                    } else {
                        if (pages > 2.5) {
                            local_12 = slot > 2.0;
                        } else {
                            local_12 = false;
                        }
                        bool _e90 = local_12;
                        if (_e90) {
                            metal::float4 _e94 = u_call.pages[2];
                            about = _e94;
                            metal::float4 _e97 = about;
                            metal::float4 _e101 = u_page2_.sample(u_linear, texel * _e97.xy, metal::level(0.0));
                            color_2 = _e101;
                        } else {
                            if (pages > 1.5) {
                                local_13 = slot > 1.0;
                            } else {
                                local_13 = false;
                            }
                            bool _e109 = local_13;
                            if (_e109) {
                                metal::float4 _e113 = u_call.pages[1];
                                about = _e113;
                                metal::float4 _e116 = about;
                                metal::float4 _e120 = u_page1_.sample(u_linear, texel * _e116.xy, metal::level(0.0));
                                color_2 = _e120;
                            } else {
                                metal::float4 _e124 = u_call.pages[0];
                                about = _e124;
                                metal::float4 _e127 = about;
                                metal::float4 _e131 = u_page0_.sample(u_linear, texel * _e127.xy, metal::level(0.0));
                                color_2 = _e131;
                            }
                        }
                    }
                }
            }
        }
    }
    bool _e132 = sample_has_all();
    if (_e132) {
        bool _e136 = sample_has(mode_3, 512.0);
        local_14 = _e136;
    } else {
        local_14 = false;
    }
    bool _e138 = local_14;
    if (_e138) {
        metal::float4 _e139 = color_2;
        float _e142 = color_2.w;
        float _e145 = color_2.w;
        color_2 = metal::float4(_e139.xyz * _e142, _e145);
    }
    metal::float4 _e147 = color_2;
    float _e149 = about.z;
    metal::float4 _e150 = sample_decoded(_e147, _e149);
    return _e150;
}

metal::float4 sample_average(
    float extra_1,
    float mode_4,
    metal::float2 low,
    metal::float2 high,
    metal::float4 bounds,
    constant AtlasCall& u_call,
    metal::sampler u_linear,
    metal::texture2d<float, metal::access::sample> u_page0_,
    metal::texture2d<float, metal::access::sample> u_page1_,
    metal::texture2d<float, metal::access::sample> u_page2_,
    metal::texture2d<float, metal::access::sample> u_page3_,
    metal::texture2d<float, metal::access::sample> u_extra0_,
    metal::texture2d<float, metal::access::sample> u_extra1_,
    metal::texture2d<float, metal::access::sample> u_extra2_,
    metal::texture2d<float, metal::access::sample> u_extra3_
) {
    metal::float4 sum = metal::float4(0.0);
    metal::float2 start = {};
    bool _e6 = sample_has(mode_4, 512.0);
    float pitch = _e6 ? 1.0 : 2.0;
    metal::float2 stride = metal::max((high - low) / metal::float2(16.0), metal::float2(1.0));
    metal::float2 first = low / stride;
    metal::float2 last = high / stride;
    start = metal::floor(first);
    while(true) {
        metal::float2 _e24 = start;
        metal::float2 end = metal::min(last, _e24 + metal::float2(pitch));
        metal::float2 _e28 = start;
        metal::float2 weight = end - metal::max(first, _e28);
        metal::float2 _e31 = start;
        metal::float2 _e35 = start;
        metal::float2 tap = ((_e31 + metal::float2(0.5)) + (metal::max((end - _e35) - metal::float2(1.0), metal::float2(0.0)) / metal::max(weight, metal::float2(0.000001)))) * stride;
        metal::float4 _e49 = sum;
        metal::float4 _e53 = sample_tap(extra_1, mode_4, metal::clamp(tap, bounds.xy, bounds.zw), u_call, u_linear, u_page0_, u_page1_, u_page2_, u_page3_, u_extra0_, u_extra1_, u_extra2_, u_extra3_);
        sum = _e49 + (_e53 * (weight.x * weight.y));
        float _e65 = start.y;
        start = (end.x < last.x) ? metal::float2(end.x, _e65) : metal::float2(metal::floor(first.x), end.y);
        float _e72 = start.y;
        if (!((_e72 < last.y))) {
            break;
        }
    }
    metal::float4 _e76 = sum;
    return _e76 / metal::float4(metal::max((last.x - first.x) * (last.y - first.y), 0.000000001));
}

metal::float2 sample_point(
    float mode_5,
    metal::float2 texel_1
) {
    bool _e7 = sample_has(mode_5, 16.0);
    return _e7 ? (metal::floor(texel_1) + metal::float2(0.5)) : texel_1;
}

metal::float4 sample_picture(
    float extra_2,
    float mode_6,
    metal::float4 lookup_6,
    metal::float4 bounds_1,
    metal::float4 frame_4,
    constant AtlasCall& u_call,
    metal::sampler u_linear,
    metal::texture2d<float, metal::access::sample> u_page0_,
    metal::texture2d<float, metal::access::sample> u_page1_,
    metal::texture2d<float, metal::access::sample> u_page2_,
    metal::texture2d<float, metal::access::sample> u_page3_,
    metal::texture2d<float, metal::access::sample> u_extra0_,
    metal::texture2d<float, metal::access::sample> u_extra1_,
    metal::texture2d<float, metal::access::sample> u_extra2_,
    metal::texture2d<float, metal::access::sample> u_extra3_
) {
    metal::float2 low_1 = {};
    metal::float2 high_1 = {};
    metal::float4 tapped = {};
    metal::float2 _e6 = sample_point(mode_6, lookup_6.xy);
    metal::float2 point_3 = metal::clamp(_e6, bounds_1.xy, bounds_1.zw);
    bool _e10 = sample_has_all();
    if (!(_e10)) {
        metal::float4 _e12 = sample_tap(extra_2, mode_6, point_3, u_call, u_linear, u_page0_, u_page1_, u_page2_, u_page3_, u_extra0_, u_extra1_, u_extra2_, u_extra3_);
        return _e12;
    }
    low_1 = point_3 - metal::float2(0.5);
    high_1 = point_3 + metal::float2(0.5);
    metal::float2 _e21 = low_1;
    metal::float2 _e25 = high_1;
    tapped = metal::float4(_e21 - metal::float2(0.5), _e25 + metal::float2(0.5));
    bool _e32 = sample_has(mode_6, 256.0);
    if (_e32) {
        bool _e35 = sample_has(mode_6, 16.0);
        metal::float2 size = metal::max(lookup_6.zw, metal::float2(_e35 ? 0.015625 : 1.0));
        metal::float2 least = metal::min(frame_4.xy, frame_4.zw);
        metal::float2 most = metal::max(frame_4.xy, frame_4.zw);
        metal::float2 center = metal::clamp(lookup_6.xy, least, most);
        low_1 = metal::max(center - (size / metal::float2(2.0)), least);
        high_1 = metal::min(center + (size / metal::float2(2.0)), most);
        tapped = bounds_1;
    }
    metal::float2 _e59 = low_1;
    metal::float2 _e60 = high_1;
    metal::float4 _e61 = tapped;
    metal::float4 _e62 = sample_average(extra_2, mode_6, _e59, _e60, _e61, u_call, u_linear, u_page0_, u_page1_, u_page2_, u_page3_, u_extra0_, u_extra1_, u_extra2_, u_extra3_);
    bool _e66 = sample_has(mode_6, 2048.0);
    return _e66 ? metal::float4(0.0) : _e62;
}

float sample_field(
    metal::float4 color_3,
    thread AtlasPixel& v_pixel
) {
    float median = metal::max(metal::min(color_3.x, color_3.y), metal::min(metal::max(color_3.x, color_3.y), color_3.z));
    float _e13 = v_pixel.shape.y;
    float inside_3 = median - _e13;
    float _e18 = v_pixel.shape.z;
    float glow = metal::saturate(1.0 + (inside_3 / metal::max(_e18, 0.000001)));
    float _e28 = v_pixel.shape.x;
    float _e37 = v_pixel.shape.z;
    return (_e37 > 0.0) ? (glow * glow) : metal::saturate((inside_3 * _e28) + 0.5);
}

metal::float4 sample_own(
    metal::float2 at,
    constant AtlasCall& u_call,
    metal::sampler u_linear,
    metal::texture2d<float, metal::access::sample> u_page0_,
    metal::texture2d<float, metal::access::sample> u_page1_,
    metal::texture2d<float, metal::access::sample> u_page2_,
    metal::texture2d<float, metal::access::sample> u_page3_,
    metal::texture2d<float, metal::access::sample> u_extra0_,
    metal::texture2d<float, metal::access::sample> u_extra1_,
    metal::texture2d<float, metal::access::sample> u_extra2_,
    metal::texture2d<float, metal::access::sample> u_extra3_,
    thread AtlasPixel& v_pixel
) {
    metal::float2 texel_2 = {};
    bool local_15 = {};
    metal::float4 color_4 = {};
    bool local_16 = {};
    bool local_17 = {};
    bool local_18 = {};
    float mode_10 = v_pixel.flash.w;
    metal::float4 frame_6 = v_pixel.frame;
    texel_2 = at;
    bool _e9 = sample_has_all();
    if (_e9) {
        bool _e13 = sample_has(mode_10, 1024.0);
        local_15 = _e13;
    } else {
        local_15 = false;
    }
    bool _e15 = local_15;
    if (_e15) {
        texel_2 = frame_6.xy + (metal::fract((at - frame_6.xy) / (frame_6.zw - frame_6.xy)) * (frame_6.zw - frame_6.xy));
    }
    metal::float2 _e30 = texel_2;
    metal::float4 _e33 = v_pixel.lookup;
    metal::float4 _e38 = v_pixel.bounds;
    metal::float4 _e39 = sample_picture(-1.0, mode_10, metal::float4(_e30, _e33.zw), _e38, frame_6, u_call, u_linear, u_page0_, u_page1_, u_page2_, u_page3_, u_extra0_, u_extra1_, u_extra2_, u_extra3_);
    color_4 = _e39;
    bool _e41 = sample_has_shapes();
    if (_e41) {
        bool _e45 = sample_has(mode_10, 4.0);
        local_16 = _e45;
    } else {
        local_16 = false;
    }
    bool _e47 = local_16;
    if (_e47) {
        metal::float4 _e48 = color_4;
        float _e49 = sample_field(_e48, v_pixel);
        color_4 = metal::float4(_e49);
    }
    metal::float2 _e51 = texel_2;
    metal::float2 _e52 = sample_point(mode_10, _e51);
    bool _e53 = sample_has_all();
    if (_e53) {
        bool _e57 = sample_has(mode_10, 8192.0);
        local_17 = _e57;
    } else {
        local_17 = false;
    }
    bool _e59 = local_17;
    if (_e59) {
        float _e64 = v_pixel.shape.x;
        metal::float4 _e68 = sample_tap(-1.0, mode_10, _e52 + metal::float2(0.0, _e64), u_call, u_linear, u_page0_, u_page1_, u_page2_, u_page3_, u_extra0_, u_extra1_, u_extra2_, u_extra3_);
        metal::float4 _e69 = color_4;
        float _e72 = color_4.w;
        metal::float4 conjoint = _e68 + (_e69 * metal::saturate(1.0 - (_e68.w / metal::max(_e72, 0.001))));
        metal::float4 _e81 = color_4;
        bool _e85 = sample_has(mode_10, 32768.0);
        color_4 = _e85 ? conjoint : (_e81 * _e68.w);
    }
    bool _e87 = sample_has_all();
    if (_e87) {
        bool _e91 = sample_has(mode_10, 4096.0);
        local_18 = _e91;
    } else {
        local_18 = false;
    }
    bool _e93 = local_18;
    if (_e93) {
        metal::float4 _e96 = v_pixel.bounds;
        metal::float4 _e100 = v_pixel.bounds;
        metal::float2 kept = metal::saturate(metal::float2(1.0) - metal::abs(_e52 - metal::clamp(_e52, _e96.xy, _e100.zw)));
        metal::float4 _e109 = color_4;
        color_4 = _e109 * (kept.x * kept.y);
    }
    metal::float4 _e116 = color_4;
    bool _e117 = sample_is_picture(mode_10);
    return _e117 ? _e116 : metal::float4(1.0);
}

metal::float4 sample_ramp(
    metal::float4 inside,
    thread AtlasPixel& v_pixel
) {
    float _e4 = v_pixel.shape.x;
    metal::float4 linear = metal::saturate((inside / metal::float4(_e4)) + metal::float4(0.5));
    bool _e11 = sample_has_borders();
    if (!(_e11)) {
        return linear;
    }
    float _e23 = v_pixel.shape.x;
    return metal::mix(linear, (linear * linear) * (metal::float4(3.0) - (2.0 * linear)), metal::saturate(_e23 - 1.0));
}

float sample_box(
    metal::float4 inside_1,
    metal::float2 radii,
    thread AtlasPixel& v_pixel
) {
    metal::float4 _e2 = sample_ramp(inside_1, v_pixel);
    metal::float2 slabs = metal::max((_e2.xy + _e2.zw) - metal::float2(1.0), metal::float2(0.0));
    metal::float2 shrink = metal::float2(1.0) / metal::max(radii, metal::float2(0.001));
    metal::float2 point_4 = metal::max(metal::float2(1.0) - (metal::min(inside_1.xy, inside_1.zw) * shrink), metal::float2(0.000001));
    float reach_1 = metal::length(point_4);
    float pace = reach_1 / metal::length(point_4 * shrink);
    float bend = (shrink.x * shrink.y) * pace;
    float _e43 = v_pixel.shape.x;
    float gap = (metal::min((bend * bend) * pace, 2.0) * metal::min(_e43, 1.0)) / 24.0;
    metal::float4 _e54 = sample_ramp(metal::float4(((1.0 - reach_1) * pace) - gap), v_pixel);
    float corner_1 = _e54.x;
    return metal::min(slabs.x * slabs.y, (metal::min(point_4.x, point_4.y) > 0.000001) ? corner_1 : 1.0);
}

float sample_arc(
    thread AtlasPixel& v_pixel
) {
    float turns_1 = v_pixel.shape.y;
    metal::float4 _e6 = v_pixel.shape;
    metal::float4 _e8 = sample_ramp(_e6.zwzw, v_pixel);
    metal::float2 ends_1 = _e8.xy;
    bool is_sharp = metal::abs(turns_1 - 0.5) > 0.25;
    float within = is_sharp ? metal::max((ends_1.x + ends_1.y) - 1.0, 0.0) : metal::min(ends_1.x, ends_1.y);
    float around = is_sharp ? metal::min(ends_1.x + ends_1.y, 1.0) : metal::max(ends_1.x, ends_1.y);
    return (turns_1 == 0.0) ? 1.0 : ((turns_1 <= 0.5) ? within : around);
}

float sample_coverage(
    thread AtlasPixel& v_pixel
) {
    bool local_19 = {};
    bool _e0 = sample_has_shapes();
    if (!(!(_e0))) {
        float _e8 = v_pixel.flash.w;
        float _e9 = sample_kind(_e8);
        local_19 = _e9 != 2.0;
    } else {
        local_19 = true;
    }
    bool _e13 = local_19;
    if (_e13) {
        return 1.0;
    }
    metal::float4 _e17 = v_pixel.bounds;
    metal::float2 radii_1 = _e17.xy;
    bool _e19 = sample_has_borders();
    if (!(_e19)) {
        metal::float4 _e23 = v_pixel.lookup;
        float _e24 = sample_box(_e23, radii_1, v_pixel);
        return _e24;
    }
    metal::float4 _e27 = v_pixel.bounds;
    metal::float2 borders = _e27.zw;
    metal::float4 _e31 = v_pixel.lookup;
    float _e35 = sample_box(_e31 - borders.xyxy, radii_1 - borders, v_pixel);
    metal::float4 _e38 = v_pixel.lookup;
    float _e39 = sample_box(_e38, radii_1, v_pixel);
    float _e43 = sample_arc(v_pixel);
    return metal::max(_e39 - _e35, 0.0) * _e43;
}

metal::float2 sample_axes(
    float mode_7,
    metal::float2 pair
) {
    bool _e4 = sample_has(mode_7, 64.0);
    return _e4 ? pair.yx : pair;
}

metal::float4 sprite(
    metal::float2 uv,
    constant AtlasCall& u_call,
    metal::sampler u_linear,
    metal::texture2d<float, metal::access::sample> u_page0_,
    metal::texture2d<float, metal::access::sample> u_page1_,
    metal::texture2d<float, metal::access::sample> u_page2_,
    metal::texture2d<float, metal::access::sample> u_page3_,
    metal::texture2d<float, metal::access::sample> u_extra0_,
    metal::texture2d<float, metal::access::sample> u_extra1_,
    metal::texture2d<float, metal::access::sample> u_extra2_,
    metal::texture2d<float, metal::access::sample> u_extra3_,
    thread AtlasPixel& v_pixel
) {
    metal::float4 frame_7 = v_pixel.frame;
    float _e8 = v_pixel.flash.w;
    metal::float2 _e9 = sample_axes(_e8, uv);
    metal::float4 _e15 = sample_own(frame_7.xy + (_e9 * (frame_7.zw - frame_7.xy)), u_call, u_linear, u_page0_, u_page1_, u_page2_, u_page3_, u_extra0_, u_extra1_, u_extra2_, u_extra3_, v_pixel);
    return _e15;
}

metal::float4 sample_extra(
    float extra_3,
    float mode_8,
    metal::float4 frame_5,
    metal::float4 bounds_2,
    metal::float2 uv_1,
    constant AtlasCall& u_call,
    metal::sampler u_linear,
    metal::texture2d<float, metal::access::sample> u_page0_,
    metal::texture2d<float, metal::access::sample> u_page1_,
    metal::texture2d<float, metal::access::sample> u_page2_,
    metal::texture2d<float, metal::access::sample> u_page3_,
    metal::texture2d<float, metal::access::sample> u_extra0_,
    metal::texture2d<float, metal::access::sample> u_extra1_,
    metal::texture2d<float, metal::access::sample> u_extra2_,
    metal::texture2d<float, metal::access::sample> u_extra3_,
    thread metal::float2& v_uv_step
) {
    metal::float2 span = frame_5.zw - frame_5.xy;
    metal::float2 _e9 = sample_axes(mode_8, uv_1);
    metal::float2 _e13 = v_uv_step;
    metal::float2 _e14 = sample_axes(mode_8, _e13);
    metal::float4 lookup_7 = metal::float4(frame_5.xy + (_e9 * span), _e14 * metal::abs(span));
    metal::float4 _e18 = sample_picture(extra_3, mode_8, lookup_7, bounds_2, frame_5, u_call, u_linear, u_page0_, u_page1_, u_page2_, u_page3_, u_extra0_, u_extra1_, u_extra2_, u_extra3_);
    return _e18;
}

metal::float4 sample_extra0_(
    metal::float2 uv_2,
    constant AtlasCall& u_call,
    metal::sampler u_linear,
    metal::texture2d<float, metal::access::sample> u_page0_,
    metal::texture2d<float, metal::access::sample> u_page1_,
    metal::texture2d<float, metal::access::sample> u_page2_,
    metal::texture2d<float, metal::access::sample> u_page3_,
    metal::texture2d<float, metal::access::sample> u_extra0_,
    metal::texture2d<float, metal::access::sample> u_extra1_,
    metal::texture2d<float, metal::access::sample> u_extra2_,
    metal::texture2d<float, metal::access::sample> u_extra3_,
    thread metal::float2& v_uv_step
) {
    float _e6 = u_call.extras[0].w;
    metal::float4 _e10 = u_call.frames[0];
    metal::float4 _e14 = u_call.bounds[0];
    metal::float4 _e15 = sample_extra(0.0, _e6, _e10, _e14, uv_2, u_call, u_linear, u_page0_, u_page1_, u_page2_, u_page3_, u_extra0_, u_extra1_, u_extra2_, u_extra3_, v_uv_step);
    return _e15;
}

metal::float4 sample_extra1_(
    metal::float2 uv_3,
    constant AtlasCall& u_call,
    metal::sampler u_linear,
    metal::texture2d<float, metal::access::sample> u_page0_,
    metal::texture2d<float, metal::access::sample> u_page1_,
    metal::texture2d<float, metal::access::sample> u_page2_,
    metal::texture2d<float, metal::access::sample> u_page3_,
    metal::texture2d<float, metal::access::sample> u_extra0_,
    metal::texture2d<float, metal::access::sample> u_extra1_,
    metal::texture2d<float, metal::access::sample> u_extra2_,
    metal::texture2d<float, metal::access::sample> u_extra3_,
    thread metal::float2& v_uv_step
) {
    float _e6 = u_call.extras[1].w;
    metal::float4 _e10 = u_call.frames[1];
    metal::float4 _e14 = u_call.bounds[1];
    metal::float4 _e15 = sample_extra(1.0, _e6, _e10, _e14, uv_3, u_call, u_linear, u_page0_, u_page1_, u_page2_, u_page3_, u_extra0_, u_extra1_, u_extra2_, u_extra3_, v_uv_step);
    return _e15;
}

metal::float4 sample_extra2_(
    metal::float2 uv_4,
    constant AtlasCall& u_call,
    metal::sampler u_linear,
    metal::texture2d<float, metal::access::sample> u_page0_,
    metal::texture2d<float, metal::access::sample> u_page1_,
    metal::texture2d<float, metal::access::sample> u_page2_,
    metal::texture2d<float, metal::access::sample> u_page3_,
    metal::texture2d<float, metal::access::sample> u_extra0_,
    metal::texture2d<float, metal::access::sample> u_extra1_,
    metal::texture2d<float, metal::access::sample> u_extra2_,
    metal::texture2d<float, metal::access::sample> u_extra3_,
    thread metal::float2& v_uv_step
) {
    float _e6 = u_call.extras[2].w;
    metal::float4 _e10 = u_call.frames[2];
    metal::float4 _e14 = u_call.bounds[2];
    metal::float4 _e15 = sample_extra(2.0, _e6, _e10, _e14, uv_4, u_call, u_linear, u_page0_, u_page1_, u_page2_, u_page3_, u_extra0_, u_extra1_, u_extra2_, u_extra3_, v_uv_step);
    return _e15;
}

metal::float4 sample_extra3_(
    metal::float2 uv_5,
    constant AtlasCall& u_call,
    metal::sampler u_linear,
    metal::texture2d<float, metal::access::sample> u_page0_,
    metal::texture2d<float, metal::access::sample> u_page1_,
    metal::texture2d<float, metal::access::sample> u_page2_,
    metal::texture2d<float, metal::access::sample> u_page3_,
    metal::texture2d<float, metal::access::sample> u_extra0_,
    metal::texture2d<float, metal::access::sample> u_extra1_,
    metal::texture2d<float, metal::access::sample> u_extra2_,
    metal::texture2d<float, metal::access::sample> u_extra3_,
    thread metal::float2& v_uv_step
) {
    float _e6 = u_call.extras[3].w;
    metal::float4 _e10 = u_call.frames[3];
    metal::float4 _e14 = u_call.bounds[3];
    metal::float4 _e15 = sample_extra(3.0, _e6, _e10, _e14, uv_5, u_call, u_linear, u_page0_, u_page1_, u_page2_, u_page3_, u_extra0_, u_extra1_, u_extra2_, u_extra3_, v_uv_step);
    return _e15;
}

metal::float2 sample_uv(
    thread AtlasPixel& v_pixel,
    thread metal::float2& v_uv_step,
    thread metal::float2& sprite_size,
    thread metal::float4& params_1
) {
    float mode_11 = v_pixel.flash.w;
    metal::float4 lookup_8 = v_pixel.lookup;
    metal::float4 _e10 = v_pixel.params;
    params_1 = _e10;
    bool _e11 = sample_is_picture(mode_11);
    if (!(_e11)) {
        metal::float4 _e16 = v_pixel.frame;
        sprite_size = _e16.zw;
        float _e26 = sample_kind(mode_11);
        v_uv_step = (_e26 == 2.0) ? (metal::float2(1.0) / (lookup_8.xy + lookup_8.zw)) : lookup_8.zw;
        metal::float4 _e32 = v_pixel.frame;
        return _e32.xy;
    }
    metal::float4 _e36 = v_pixel.frame;
    metal::float4 _e40 = v_pixel.frame;
    metal::float2 span_1 = _e36.zw - _e40.xy;
    metal::float2 _e45 = sample_axes(mode_11, metal::abs(span_1));
    sprite_size = _e45;
    metal::float2 _e50 = sample_axes(mode_11, lookup_8.zw / metal::abs(span_1));
    v_uv_step = _e50;
    metal::float4 _e54 = v_pixel.frame;
    metal::float2 _e58 = sample_axes(mode_11, (lookup_8.xy - _e54.xy) / span_1);
    bool _e61 = sample_has(mode_11, 1024.0);
    return _e61 ? metal::fract(_e58) : _e58;
}

metal::float4 sample_color(
    constant AtlasCall& u_call,
    metal::sampler u_linear,
    metal::texture2d<float, metal::access::sample> u_page0_,
    metal::texture2d<float, metal::access::sample> u_page1_,
    metal::texture2d<float, metal::access::sample> u_page2_,
    metal::texture2d<float, metal::access::sample> u_page3_,
    metal::texture2d<float, metal::access::sample> u_extra0_,
    metal::texture2d<float, metal::access::sample> u_extra1_,
    metal::texture2d<float, metal::access::sample> u_extra2_,
    metal::texture2d<float, metal::access::sample> u_extra3_,
    thread AtlasPixel& v_pixel
) {
    metal::float4 _e2 = v_pixel.lookup;
    metal::float4 _e4 = sample_own(_e2.xy, u_call, u_linear, u_page0_, u_page1_, u_page2_, u_page3_, u_extra0_, u_extra1_, u_extra2_, u_extra3_, v_pixel);
    return _e4;
}

metal::float4 sample_encoded(
    metal::float4 color_5
) {
    return color_5;
}

struct atlas_quadsInput {
    metal::float2 unit [[attribute(0)]];
    metal::float4 sides [[attribute(1)]];
    metal::float4 axes [[attribute(2)]];
    metal::float2 position [[attribute(3)]];
    metal::float4 colors [[attribute(4)]];
    metal::float4 texels [[attribute(5)]];
    metal::float4 rest [[attribute(6)]];
};
struct atlas_quadsOutput {
    metal::float4 position [[position]];
    metal::float4 lookup [[user(loc0), center_perspective]];
    metal::float4 bounds [[user(loc1), center_perspective]];
    metal::float4 tint [[user(loc2), center_perspective]];
    metal::float4 flash [[user(loc3), center_perspective]];
    metal::float4 shape [[user(loc4), center_perspective]];
    metal::float4 frame [[user(loc5), center_perspective]];
    metal::float4 params [[user(loc6), center_perspective]];
    metal::float4 clip [[user(loc7), center_perspective]];
};
vertex atlas_quadsOutput atlas_quads(
  atlas_quadsInput varyings [[stage_in]]
, constant AtlasCall& u_call [[buffer(0)]]
) {
    const auto unit = varyings.unit;
    const auto sides = varyings.sides;
    const auto axes = varyings.axes;
    const auto position = varyings.position;
    const auto colors = varyings.colors;
    const auto texels = varyings.texels;
    const auto rest = varyings.rest;
    metal::float2 reach = metal::float2(0.0);
    bool local = {};
    bool local_1 = {};
    metal::float4 lookup = {};
    Shading _e7 = unpack(texels, rest);
    float _e9 = sample_kind(_e7.mode);
    float _e13 = u_call.view.x;
    float pixel_5 = 1.0 / _e13;
    metal::float4 _e18 = u_call.axes;
    metal::float2 _e20 = transformed(_e18, axes.xy);
    metal::float2 across = _e20 * pixel_5;
    metal::float4 _e24 = u_call.axes;
    metal::float2 _e26 = transformed(_e24, axes.zw);
    metal::float2 down = _e26 * pixel_5;
    float area = metal::abs((across.x * down.y) - (across.y * down.x));
    metal::float2 widths = metal::max(metal::float2(area) / metal::max(metal::float2(metal::length(down), metal::length(across)), metal::float2(0.000000001)), metal::float2(0.000000001));
    metal::float2 size_1 = metal::max(sides.zw - sides.xy, metal::float2(0.000000001));
    metal::float4 ends_2 = _e7.texels / metal::float4(4.0);
    metal::float2 stride_1 = (ends_2.zw - ends_2.xy) / size_1;
    if (_e9 == 2.0) {
        reach = metal::float2(pixel_5) / widths;
    } else {
        if (_e9 == 0.0) {
            float _e75 = u_call.view.z;
            if (!((_e75 > 0.5))) {
                bool _e83 = sample_has(_e7.mode, 256.0);
                local_1 = _e83;
            } else {
                local_1 = true;
            }
            bool _e85 = local_1;
            local = _e85;
        } else {
            local = false;
        }
        bool _e87 = local;
        if (_e87) {
            metal::float4 _e90 = bytes(metal::float3(_e7.params).xy);
            metal::float4 margins = _e90 / metal::float4(2.0);
            reach = metal::min(metal::mix(margins.xy, margins.zw, unit) / metal::max(metal::abs(stride_1), metal::float2(0.000000001)), metal::float2(pixel_5) / widths);
        }
    }
    metal::float2 _e105 = reach;
    reach = _e105 * ((unit * 2.0) - metal::float2(1.0));
    metal::float2 _e115 = reach;
    lookup = metal::float4(metal::mix(ends_2.xy, ends_2.zw, unit) + (_e115 * stride_1), metal::abs(stride_1) / widths);
    if (_e9 == 2.0) {
        lookup = (metal::float4(unit, metal::float2(1.0) - unit) * ((size_1 * widths) + metal::float2(2.0 * pixel_5)).xyxy) - metal::float4(pixel_5);
    }
    metal::float2 _e145 = reach;
    metal::float2 local_20 = ((sides.xy * (metal::float2(1.0) - unit)) + (sides.zw * unit)) + _e145;
    metal::float4 _e149 = u_call.shift;
    metal::float2 pivot = metal::max(position - _e149.zw, metal::float2(-300000000000000000000000000000000000000.0));
    metal::float2 _e155 = transformed(axes, local_20);
    metal::float4 _e157 = lookup;
    metal::float4 _e158 = frame_of(_e7);
    AtlasPixel _e159 = corner(pivot + _e155, _e157, colors, _e7, _e158, u_call);
    const auto _tmp = _e159;
    return atlas_quadsOutput { _tmp.position, _tmp.lookup, _tmp.bounds, _tmp.tint, _tmp.flash, _tmp.shape, _tmp.frame, _tmp.params, _tmp.clip };
}


struct atlas_verticesInput {
    metal::float4 lookup_1 [[attribute(0)]];
    metal::float2 position_1 [[attribute(1)]];
    metal::float4 colors_1 [[attribute(2)]];
    metal::float4 texels_1 [[attribute(3)]];
    metal::float4 rest_1 [[attribute(4)]];
};
struct atlas_verticesOutput {
    metal::float4 position [[position]];
    metal::float4 lookup [[user(loc0), center_perspective]];
    metal::float4 bounds [[user(loc1), center_perspective]];
    metal::float4 tint [[user(loc2), center_perspective]];
    metal::float4 flash [[user(loc3), center_perspective]];
    metal::float4 shape [[user(loc4), center_perspective]];
    metal::float4 frame [[user(loc5), center_perspective]];
    metal::float4 params [[user(loc6), center_perspective]];
    metal::float4 clip [[user(loc7), center_perspective]];
};
vertex atlas_verticesOutput atlas_vertices(
  atlas_verticesInput varyings_1 [[stage_in]]
, constant AtlasCall& u_call [[buffer(0)]]
) {
    const auto lookup_1 = varyings_1.lookup_1;
    const auto position_1 = varyings_1.position_1;
    const auto colors_1 = varyings_1.colors_1;
    const auto texels_1 = varyings_1.texels_1;
    const auto rest_1 = varyings_1.rest_1;
    Shading _e5 = unpack(texels_1, rest_1);
    metal::float4 _e6 = frame_of(_e5);
    AtlasPixel _e7 = corner(position_1, lookup_1, colors_1, _e5, _e6, u_call);
    const auto _tmp_1 = _e7;
    return atlas_verticesOutput { _tmp_1.position, _tmp_1.lookup, _tmp_1.bounds, _tmp_1.tint, _tmp_1.flash, _tmp_1.shape, _tmp_1.frame, _tmp_1.params, _tmp_1.clip };
}


struct atlas_detailed_verticesInput {
    metal::float4 lookup_2 [[attribute(0)]];
    metal::float2 position_2 [[attribute(1)]];
    metal::float4 colors_2 [[attribute(2)]];
    metal::float4 texels_2 [[attribute(3)]];
    metal::float4 rest_2 [[attribute(4)]];
    metal::float4 frame [[attribute(5)]];
    metal::float4 params [[attribute(6)]];
    metal::float3 timing [[attribute(7)]];
};
struct atlas_detailed_verticesOutput {
    metal::float4 position [[position]];
    metal::float4 lookup [[user(loc0), center_perspective]];
    metal::float4 bounds [[user(loc1), center_perspective]];
    metal::float4 tint [[user(loc2), center_perspective]];
    metal::float4 flash [[user(loc3), center_perspective]];
    metal::float4 shape [[user(loc4), center_perspective]];
    metal::float4 frame [[user(loc5), center_perspective]];
    metal::float4 params [[user(loc6), center_perspective]];
    metal::float4 clip [[user(loc7), center_perspective]];
};
vertex atlas_detailed_verticesOutput atlas_detailed_vertices(
  atlas_detailed_verticesInput varyings_2 [[stage_in]]
, constant AtlasCall& u_call [[buffer(0)]]
) {
    const auto lookup_2 = varyings_2.lookup_2;
    const auto position_2 = varyings_2.position_2;
    const auto colors_2 = varyings_2.colors_2;
    const auto texels_2 = varyings_2.texels_2;
    const auto rest_2 = varyings_2.rest_2;
    const auto frame = varyings_2.frame;
    const auto params = varyings_2.params;
    const auto timing = varyings_2.timing;
    AtlasPixel pixel = {};
    bool local_2 = {};
    Shading _e8 = unpack(texels_2, rest_2);
    AtlasPixel _e9 = corner(position_2, lookup_2, colors_2, _e8, frame, u_call);
    pixel = _e9;
    pixel.params = params;
    if (timing.z > 0.0) {
        float _e18 = u_call.view.y;
        float _e23 = u_call.view.y;
        float remainder = _e18 - (timing.z * metal::floor(_e23 / timing.z));
        float time = metal::clamp(remainder, 0.0, timing.z * 0.999999);
        if (!((time < timing.x))) {
            local_2 = time >= timing.y;
        } else {
            local_2 = true;
        }
        bool _e42 = local_2;
        if (_e42) {
            pixel.position = metal::float4(2.0, 2.0, 2.0, 1.0);
        }
    }
    AtlasPixel _e49 = pixel;
    const auto _tmp_2 = _e49;
    return atlas_detailed_verticesOutput { _tmp_2.position, _tmp_2.lookup, _tmp_2.bounds, _tmp_2.tint, _tmp_2.flash, _tmp_2.shape, _tmp_2.frame, _tmp_2.params, _tmp_2.clip };
}


struct atlas_fragmentInput {
    metal::float4 lookup_7 [[user(loc0), center_perspective]];
    metal::float4 bounds_3 [[user(loc1), center_perspective]];
    metal::float4 tint_1 [[user(loc2), center_perspective]];
    metal::float4 flash_1 [[user(loc3), center_perspective]];
    metal::float4 shape [[user(loc4), center_perspective]];
    metal::float4 frame_6 [[user(loc5), center_perspective]];
    metal::float4 params_2 [[user(loc6), center_perspective]];
    metal::float4 clip [[user(loc7), center_perspective]];
};
struct atlas_fragmentOutput {
    metal::float4 member_3 [[color(0)]];
};
fragment atlas_fragmentOutput atlas_fragment(
  atlas_fragmentInput varyings_3 [[stage_in]]
, metal::float4 position_4 [[position]]
, constant AtlasCall& u_call [[buffer(0)]]
, metal::sampler u_linear [[sampler(0)]]
, metal::texture2d<float, metal::access::sample> u_page0_ [[texture(0)]]
, metal::texture2d<float, metal::access::sample> u_page1_ [[texture(1)]]
, metal::texture2d<float, metal::access::sample> u_page2_ [[texture(2)]]
, metal::texture2d<float, metal::access::sample> u_page3_ [[texture(3)]]
, metal::texture2d<float, metal::access::sample> u_extra0_ [[texture(4)]]
, metal::texture2d<float, metal::access::sample> u_extra1_ [[texture(5)]]
, metal::texture2d<float, metal::access::sample> u_extra2_ [[texture(6)]]
, metal::texture2d<float, metal::access::sample> u_extra3_ [[texture(7)]]
) {
    AtlasPixel v_pixel = {};
    const AtlasPixel pixel_1 = { position_4, varyings_3.lookup_7, varyings_3.bounds_3, varyings_3.tint_1, varyings_3.flash_1, varyings_3.shape, varyings_3.frame_6, varyings_3.params_2, varyings_3.clip };
    bool local_3 = {};
    bool local_4 = {};
    v_pixel = pixel_1;
    float _e2 = sample_coverage(v_pixel);
    metal::float4 _e3 = sample_color(u_call, u_linear, u_page0_, u_page1_, u_page2_, u_page3_, u_extra0_, u_extra1_, u_extra2_, u_extra3_, v_pixel);
    metal::float4 color_6 = _e3 * _e2;
    bool _e5 = sample_has_all();
    if (_e5) {
        if (!((_e2 == 0.0))) {
            local_4 = metal::any(pixel_1.clip != metal::saturate(pixel_1.clip));
        } else {
            local_4 = true;
        }
        bool _e19 = local_4;
        local_3 = _e19;
    } else {
        local_3 = false;
    }
    bool _e21 = local_3;
    if (_e21) {
        metal::discard_fragment();
    }
    bool _e28 = sample_has_shapes();
    metal::float3 flash_1 = _e28 ? (pixel_1.flash.xyz * color_6.w) : metal::float3(0.0);
    metal::float4 _e35 = sample_encoded((color_6 * pixel_1.tint) + metal::float4(flash_1, 0.0));
    return atlas_fragmentOutput { _e35 };
}
