// Generated from `backend/shader/` by `atlas-wgpu/shaders`. Do not edit.
// Medium precision cannot tell the texels of a large page apart.
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif

struct v_Pixel
{
    vec4 position;
    vec4 lookup;
    vec4 bounds;
    vec4 tint;
    vec4 flash;
    vec4 shape;
    vec4 frame;
    vec4 params;
    vec4 clip;
};

uniform mat4 u_pages;
uniform mat4 u_extras;
uniform mat4 u_frames;
uniform mat4 u_bounds;

uniform sampler2D u_extra3;
uniform sampler2D u_extra2;
uniform sampler2D u_extra1;
uniform sampler2D u_extra0;
uniform sampler2D u_page3;
uniform sampler2D u_page2;
uniform sampler2D u_page1;
uniform sampler2D u_page0;

varying vec4 v_0;
varying vec4 v_1;
varying vec4 v_2;
varying vec4 v_3;
varying vec4 v_4;
varying vec4 v_5;
varying vec4 v_6;
varying vec4 v_7;
v_Pixel v_pixel = v_Pixel(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
vec2 v_uv_step = vec2(0.0);
vec2 sprite_size = vec2(0.0);
vec4 params = vec4(0.0);

vec2 sample_variant()
{
    return vec2(ATLAS_LEVEL, ATLAS_PAGES);
}

bool sample_has_shapes()
{
    return sample_variant().x > 0.5;
}

float sample_kind(float mode)
{
    return floor(fract(mode / 16.0) * 4.0);
}

vec4 sample_ramp(vec4 inside)
{
    vec4 _1085 = clamp((inside / vec4(v_pixel.shape.x)) + vec4(0.5), vec4(0.0), vec4(1.0));
    return mix(_1085, (_1085 * _1085) * (vec4(3.0) - (_1085 * 2.0)), vec4(clamp(v_pixel.shape.x - 1.0, 0.0, 1.0)));
}

float sample_box(vec4 inside, vec2 radii)
{
    vec4 _1104 = sample_ramp(inside);
    vec2 _1109 = max((_1104.xy + _1104.zw) - vec2(1.0), vec2(0.0));
    vec2 _1111 = vec2(1.0) / max(radii, vec2(0.001000000047497451305389404296875));
    vec2 _1117 = max(vec2(1.0) - (min(inside.xy, inside.zw) * _1111), vec2(9.9999999747524270787835121154785e-07));
    float _1118 = length(_1117);
    float _1121 = _1118 / length(_1117 * _1111);
    float _1125 = (_1111.x * _1111.y) * _1121;
    return min(_1109.x * _1109.y, (min(_1117.x, _1117.y) > 9.9999999747524270787835121154785e-07) ? sample_ramp(vec4(((1.0 - _1118) * _1121) - ((min((_1125 * _1125) * _1121, 2.0) * min(v_pixel.shape.x, 1.0)) / 24.0))).x : 1.0);
}

float sample_arc()
{
    vec2 _1160 = sample_ramp(v_pixel.shape.zwzw).xy;
    bool _1163 = abs(v_pixel.shape.y - 0.5) > 0.25;
    return (v_pixel.shape.y == 0.0) ? 1.0 : ((v_pixel.shape.y <= 0.5) ? (_1163 ? max((_1160.x + _1160.y) - 1.0, 0.0) : min(_1160.x, _1160.y)) : (_1163 ? min(_1160.x + _1160.y, 1.0) : max(_1160.x, _1160.y)));
}

float sample_coverage()
{
    bool _1187 = false;
    if (!(!sample_has_shapes()))
    {
        _1187 = sample_kind(v_pixel.flash.w) != 2.0;
    }
    else
    {
        _1187 = true;
    }
    if (_1187)
    {
        return 1.0;
    }
    return max(sample_box(v_pixel.lookup, v_pixel.bounds.xy) - sample_box(v_pixel.lookup - v_pixel.bounds.zw.xyxy, v_pixel.bounds.xy - v_pixel.bounds.zw), 0.0) * sample_arc();
}

bool sample_has(float mode, float flag)
{
    return fract(mode * (0.5 / flag)) > 0.5;
}

bool sample_is_picture(float mode)
{
    return !sample_has(mode, 8.0);
}

vec2 sample_axes(float mode, vec2 pair)
{
    bvec2 _1230 = bvec2(sample_has(mode, 64.0));
    return vec2(_1230.x ? pair.yx.x : pair.x, _1230.y ? pair.yx.y : pair.y);
}

vec2 sample_uv()
{
    params = v_pixel.params;
    if (!sample_is_picture(v_pixel.flash.w))
    {
        sprite_size = v_pixel.frame.zw;
        vec2 _1395 = vec2(1.0) / (v_pixel.lookup.xy + v_pixel.lookup.zw);
        bvec2 _1399 = bvec2(sample_kind(v_pixel.flash.w) == 2.0);
        v_uv_step = vec2(_1399.x ? _1395.x : v_pixel.lookup.zw.x, _1399.y ? _1395.y : v_pixel.lookup.zw.y);
        return v_pixel.frame.xy;
    }
    vec2 _1409 = v_pixel.frame.zw - v_pixel.frame.xy;
    sprite_size = sample_axes(v_pixel.flash.w, abs(_1409));
    v_uv_step = sample_axes(v_pixel.flash.w, v_pixel.lookup.zw / abs(_1409));
    vec2 _1422 = sample_axes(v_pixel.flash.w, (v_pixel.lookup.xy - v_pixel.frame.xy) / _1409);
    vec2 _1423 = fract(_1422);
    bvec2 _1426 = bvec2(sample_has(v_pixel.flash.w, 1024.0));
    return vec2(_1426.x ? _1423.x : _1422.x, _1426.y ? _1423.y : _1422.y);
}

bool sample_has_all()
{
    return sample_variant().x > 1.5;
}

vec2 sample_point(float mode, vec2 texel)
{
    vec2 _842 = floor(texel) + vec2(0.5);
    bvec2 _845 = bvec2(sample_has(mode, 16.0));
    return vec2(_845.x ? _842.x : texel.x, _845.y ? _842.y : texel.y);
}

vec4 sample_decoded(vec4 color, float format)
{
    return color;
}

vec4 sample_tap(float extra, float mode, vec2 texel)
{
    bool _604 = false;
    vec4 about = vec4(0.0);
    bool _602 = false;
    vec4 color = vec4(0.0);
    bool _606 = false;
    bool _600 = false;
    float _611 = fract(mode / 4.0) * 4.0;
    vec2 _612 = sample_variant();
    float _613 = _612.y;
    if (extra > 2.5)
    {
        about = u_extras[3];
        color = texture2D(u_extra3, texel * about.xy);
    }
    else
    {
        if (extra > 1.5)
        {
            about = u_extras[2];
            color = texture2D(u_extra2, texel * about.xy);
        }
        else
        {
            if (extra > 0.5)
            {
                about = u_extras[1];
                color = texture2D(u_extra1, texel * about.xy);
            }
            else
            {
                if (extra > (-0.5))
                {
                    about = u_extras[0];
                    color = texture2D(u_extra0, texel * about.xy);
                }
                else
                {
                    if (_613 > 3.5)
                    {
                        _600 = _611 > 3.0;
                    }
                    else
                    {
                        _600 = false;
                    }
                    if (_600)
                    {
                        about = u_pages[3];
                        color = texture2D(u_page3, texel * about.xy);
                    }
                    else
                    {
                        if (_613 > 2.5)
                        {
                            _602 = _611 > 2.0;
                        }
                        else
                        {
                            _602 = false;
                        }
                        if (_602)
                        {
                            about = u_pages[2];
                            color = texture2D(u_page2, texel * about.xy);
                        }
                        else
                        {
                            if (_613 > 1.5)
                            {
                                _604 = _611 > 1.0;
                            }
                            else
                            {
                                _604 = false;
                            }
                            if (_604)
                            {
                                about = u_pages[1];
                                color = texture2D(u_page1, texel * about.xy);
                            }
                            else
                            {
                                about = u_pages[0];
                                color = texture2D(u_page0, texel * about.xy);
                            }
                        }
                    }
                }
            }
        }
    }
    if (sample_has_all())
    {
        _606 = sample_has(mode, 512.0);
    }
    else
    {
        _606 = false;
    }
    if (_606)
    {
        color = vec4(color.xyz * color.w, color.w);
    }
    return sample_decoded(color, about.z);
}

vec4 sample_average(float extra, float mode, vec2 low, vec2 high, vec4 bounds)
{
    vec4 sum = vec4(0.0);
    vec2 start = vec2(0.0);
    float _765 = sample_has(mode, 512.0) ? 1.0 : 2.0;
    vec2 _768 = max((high - low) / vec2(16.0), vec2(1.0));
    vec2 _769 = low / _768;
    vec2 _770 = high / _768;
    start = floor(_769);
    for (int taps = 0; taps < 18 * 18; taps++)
    {
        vec2 _779 = min(_770, start + vec2(_765));
        vec2 _782 = _779 - max(_769, start);
        sum += (sample_tap(extra, mode, clamp(((start + vec2(0.5)) + (max((_779 - start) - vec2(1.0), vec2(0.0)) / max(_782, vec2(9.9999999747524270787835121154785e-07)))) * _768, bounds.xy, bounds.zw)) * (_782.x * _782.y));
        vec2 _806 = vec2(floor(_769.x), _779.y);
        vec2 _810 = vec2(_779.x, start.y);
        bvec2 _816 = bvec2(_779.x < _770.x);
        start = vec2(_816.x ? _810.x : _806.x, _816.y ? _810.y : _806.y);
        if (!(start.y < _770.y))
        {
            break;
        }
        continue;
    }
    return sum / vec4(max((_770.x - _769.x) * (_770.y - _769.y), 9.999999717180685365747194737196e-10));
}

vec4 sample_picture(float extra, float mode, vec4 lookup, vec4 bounds, vec4 frame)
{
    vec2 low = vec2(0.0);
    vec2 high = vec2(0.0);
    vec4 tapped = vec4(0.0);
    vec2 _877 = clamp(sample_point(mode, lookup.xy), bounds.xy, bounds.zw);
    if (!sample_has_all())
    {
        return sample_tap(extra, mode, _877);
    }
    low = _877 - vec2(0.5);
    high = _877 + vec2(0.5);
    tapped = vec4(low - vec2(0.5), high + vec2(0.5));
    if (sample_has(mode, 256.0))
    {
        vec2 _897 = max(lookup.zw, vec2(sample_has(mode, 16.0) ? 0.015625 : 1.0));
        vec2 _900 = min(frame.xy, frame.zw);
        vec2 _903 = max(frame.xy, frame.zw);
        vec2 _905 = clamp(lookup.xy, _900, _903);
        low = max(_905 - (_897 / vec2(2.0)), _900);
        high = min(_905 + (_897 / vec2(2.0)), _903);
        tapped = bounds;
    }
    vec4 _915 = sample_average(extra, mode, low, high, tapped);
    bvec4 _918 = bvec4(sample_has(mode, 2048.0));
    return vec4(_918.x ? vec4(0.0).x : _915.x, _918.y ? vec4(0.0).y : _915.y, _918.z ? vec4(0.0).z : _915.z, _918.w ? vec4(0.0).w : _915.w);
}

float sample_field(vec4 color)
{
    float _936 = max(min(color.x, color.y), min(max(color.x, color.y), color.z)) - v_pixel.shape.y;
    float _942 = clamp(1.0 + (_936 / max(v_pixel.shape.z, 9.9999999747524270787835121154785e-07)), 0.0, 1.0);
    return (v_pixel.shape.z > 0.0) ? (_942 * _942) : clamp((_936 * v_pixel.shape.x) + 0.5, 0.0, 1.0);
}

vec4 sample_own(vec2 at)
{
    bool _979 = false;
    bool _973 = false;
    bool _977 = false;
    vec2 texel = vec2(0.0);
    bool _981 = false;
    vec4 color = vec4(0.0);
    texel = at;
    if (sample_has_all())
    {
        _973 = sample_has(v_pixel.flash.w, 1024.0);
    }
    else
    {
        _973 = false;
    }
    if (_973)
    {
        texel = v_pixel.frame.xy + (fract((at - v_pixel.frame.xy) / (v_pixel.frame.zw - v_pixel.frame.xy)) * (v_pixel.frame.zw - v_pixel.frame.xy));
    }
    color = sample_picture(-1.0, v_pixel.flash.w, vec4(texel, v_pixel.lookup.zw), v_pixel.bounds, v_pixel.frame);
    if (sample_has_shapes())
    {
        _977 = sample_has(v_pixel.flash.w, 4.0);
    }
    else
    {
        _977 = false;
    }
    if (_977)
    {
        color = vec4(sample_field(color));
    }
    vec2 _1029 = sample_point(v_pixel.flash.w, texel);
    if (sample_has_all())
    {
        _979 = sample_has(v_pixel.flash.w, 8192.0);
    }
    else
    {
        _979 = false;
    }
    if (_979)
    {
        color *= sample_tap(-1.0, v_pixel.flash.w, _1029 + vec2(0.0, v_pixel.shape.x)).w;
    }
    if (sample_has_all())
    {
        _981 = sample_has(v_pixel.flash.w, 4096.0);
    }
    else
    {
        _981 = false;
    }
    if (_981)
    {
        vec2 _1064 = clamp(vec2(1.0) - abs(_1029 - clamp(_1029, v_pixel.bounds.xy, v_pixel.bounds.zw)), vec2(0.0), vec2(1.0));
        color *= (_1064.x * _1064.y);
    }
    bvec4 _1073 = bvec4(sample_is_picture(v_pixel.flash.w));
    return vec4(_1073.x ? color.x : vec4(1.0).x, _1073.y ? color.y : vec4(1.0).y, _1073.z ? color.z : vec4(1.0).z, _1073.w ? color.w : vec4(1.0).w);
}

vec4 sprite(vec2 uv)
{
    return sample_own(v_pixel.frame.xy + (sample_axes(v_pixel.flash.w, uv) * (v_pixel.frame.zw - v_pixel.frame.xy)));
}

vec4 sample_extra(float extra, float mode, vec4 frame, vec4 bounds, vec2 uv)
{
    vec2 _1278 = frame.zw - frame.xy;
    return sample_picture(extra, mode, vec4(frame.xy + (sample_axes(mode, uv) * _1278), sample_axes(mode, v_uv_step) * abs(_1278)), bounds, frame);
}

vec4 sample_extra0(vec2 uv)
{
    return sample_extra(0.0, u_extras[0].w, u_frames[0], u_bounds[0], uv);
}

vec4 sample_extra1(vec2 uv)
{
    return sample_extra(1.0, u_extras[1].w, u_frames[1], u_bounds[1], uv);
}

vec4 sample_extra2(vec2 uv)
{
    return sample_extra(2.0, u_extras[2].w, u_frames[2], u_bounds[2], uv);
}

vec4 sample_extra3(vec2 uv)
{
    return sample_extra(3.0, u_extras[3].w, u_frames[3], u_bounds[3], uv);
}

vec4 sample_color();

vec4 sample_encoded(vec4 color)
{
    return color;
}

void main()
{
    bool _1491 = false;
    bool _1493 = false;
    v_Pixel _1456 = v_Pixel(gl_FragCoord, v_0, v_1, v_2, v_3, v_4, v_5, v_6, v_7);
    v_pixel = _1456;
    float _1496 = sample_coverage();
    vec4 _1497 = sample_color();
    vec4 _1498 = _1497 * _1496;
    if (sample_has_all())
    {
        if (!(_1496 == 0.0))
        {
            _1493 = any(notEqual(_1456.clip, clamp(_1456.clip, vec4(0.0), vec4(1.0))));
        }
        else
        {
            _1493 = true;
        }
        _1491 = _1493;
    }
    else
    {
        _1491 = false;
    }
    if (_1491)
    {
        discard;
    }
    vec3 _1520 = _1456.flash.xyz * _1498.w;
    bvec3 _1524 = bvec3(sample_has_shapes());
    gl_FragColor = sample_encoded((_1498 * _1456.tint) + vec4(vec3(_1524.x ? _1520.x : vec3(0.0).x, _1524.y ? _1520.y : vec3(0.0).y, _1524.z ? _1520.z : vec3(0.0).z), 0.0));
}

