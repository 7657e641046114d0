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
    vec4 _1081 = clamp((inside / vec4(v_pixel.shape.x)) + vec4(0.5), vec4(0.0), vec4(1.0));
    return mix(_1081, (_1081 * _1081) * (vec4(3.0) - (_1081 * 2.0)), vec4(clamp(v_pixel.shape.x - 1.0, 0.0, 1.0)));
}

float sample_box(vec4 inside, vec2 radii)
{
    vec4 _1099 = sample_ramp(inside);
    vec2 _1104 = max((_1099.xy + _1099.zw) - vec2(1.0), vec2(0.0));
    vec2 _1106 = vec2(1.0) / max(radii, vec2(0.001000000047497451305389404296875));
    vec2 _1112 = max(vec2(1.0) - (min(inside.xy, inside.zw) * _1106), vec2(9.9999999747524270787835121154785e-07));
    float _1113 = length(_1112);
    return min(_1104.x * _1104.y, (min(_1112.x, _1112.y) > 9.9999999747524270787835121154785e-07) ? sample_ramp(vec4(((1.0 - _1113) * _1113) / length(_1112 * _1106))).x : 1.0);
}

float sample_arc()
{
    vec2 _1142 = sample_ramp(v_pixel.shape.zwzw).xy;
    bool _1145 = abs(v_pixel.shape.y - 0.5) > 0.25;
    return (v_pixel.shape.y == 0.0) ? 1.0 : ((v_pixel.shape.y <= 0.5) ? (_1145 ? max((_1142.x + _1142.y) - 1.0, 0.0) : min(_1142.x, _1142.y)) : (_1145 ? min(_1142.x + _1142.y, 1.0) : max(_1142.x, _1142.y)));
}

float sample_coverage()
{
    bool _1169 = false;
    if (!(!sample_has_shapes()))
    {
        _1169 = sample_kind(v_pixel.flash.w) != 2.0;
    }
    else
    {
        _1169 = true;
    }
    if (_1169)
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
    bvec2 _1212 = bvec2(sample_has(mode, 64.0));
    return vec2(_1212.x ? pair.yx.x : pair.x, _1212.y ? pair.yx.y : pair.y);
}

vec2 sample_uv()
{
    params = v_pixel.params;
    if (!sample_is_picture(v_pixel.flash.w))
    {
        sprite_size = v_pixel.frame.zw;
        vec2 _1377 = vec2(1.0) / (v_pixel.lookup.xy + v_pixel.lookup.zw);
        bvec2 _1381 = bvec2(sample_kind(v_pixel.flash.w) == 2.0);
        v_uv_step = vec2(_1381.x ? _1377.x : v_pixel.lookup.zw.x, _1381.y ? _1377.y : v_pixel.lookup.zw.y);
        return v_pixel.frame.xy;
    }
    vec2 _1391 = v_pixel.frame.zw - v_pixel.frame.xy;
    sprite_size = sample_axes(v_pixel.flash.w, abs(_1391));
    v_uv_step = sample_axes(v_pixel.flash.w, v_pixel.lookup.zw / abs(_1391));
    vec2 _1404 = sample_axes(v_pixel.flash.w, (v_pixel.lookup.xy - v_pixel.frame.xy) / _1391);
    vec2 _1405 = fract(_1404);
    bvec2 _1408 = bvec2(sample_has(v_pixel.flash.w, 1024.0));
    return vec2(_1408.x ? _1405.x : _1404.x, _1408.y ? _1405.y : _1404.y);
}

bool sample_has_all()
{
    return sample_variant().x > 1.5;
}

vec2 sample_point(float mode, vec2 texel)
{
    vec2 _838 = floor(texel) + vec2(0.5);
    bvec2 _841 = bvec2(sample_has(mode, 16.0));
    return vec2(_841.x ? _838.x : texel.x, _841.y ? _838.y : texel.y);
}

vec4 sample_decoded(vec4 color, float format)
{
    return color;
}

vec4 sample_tap(float extra, float mode, vec2 texel)
{
    bool _600 = false;
    vec4 about = vec4(0.0);
    bool _598 = false;
    vec4 color = vec4(0.0);
    bool _602 = false;
    bool _596 = false;
    float _607 = fract(mode / 4.0) * 4.0;
    vec2 _608 = sample_variant();
    float _609 = _608.y;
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
                    if (_609 > 3.5)
                    {
                        _596 = _607 > 3.0;
                    }
                    else
                    {
                        _596 = false;
                    }
                    if (_596)
                    {
                        about = u_pages[3];
                        color = texture2D(u_page3, texel * about.xy);
                    }
                    else
                    {
                        if (_609 > 2.5)
                        {
                            _598 = _607 > 2.0;
                        }
                        else
                        {
                            _598 = false;
                        }
                        if (_598)
                        {
                            about = u_pages[2];
                            color = texture2D(u_page2, texel * about.xy);
                        }
                        else
                        {
                            if (_609 > 1.5)
                            {
                                _600 = _607 > 1.0;
                            }
                            else
                            {
                                _600 = false;
                            }
                            if (_600)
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
        _602 = sample_has(mode, 512.0);
    }
    else
    {
        _602 = false;
    }
    if (_602)
    {
        color = vec4(color.xyz * color.w, color.w);
    }
    return sample_decoded(color, about.z);
}

vec4 sample_average(float extra, float mode, vec2 low, vec2 high, vec4 bounds)
{
    vec4 sum = vec4(0.0);
    vec2 start = vec2(0.0);
    float _761 = sample_has(mode, 512.0) ? 1.0 : 2.0;
    vec2 _764 = max((high - low) / vec2(16.0), vec2(1.0));
    vec2 _765 = low / _764;
    vec2 _766 = high / _764;
    start = floor(_765);
    for (int taps = 0; taps < 18 * 18; taps++)
    {
        vec2 _775 = min(_766, start + vec2(_761));
        vec2 _778 = _775 - max(_765, start);
        sum += (sample_tap(extra, mode, clamp(((start + vec2(0.5)) + (max((_775 - start) - vec2(1.0), vec2(0.0)) / max(_778, vec2(9.9999999747524270787835121154785e-07)))) * _764, bounds.xy, bounds.zw)) * (_778.x * _778.y));
        vec2 _802 = vec2(floor(_765.x), _775.y);
        vec2 _806 = vec2(_775.x, start.y);
        bvec2 _812 = bvec2(_775.x < _766.x);
        start = vec2(_812.x ? _806.x : _802.x, _812.y ? _806.y : _802.y);
        if (!(start.y < _766.y))
        {
            break;
        }
        continue;
    }
    return sum / vec4(max((_766.x - _765.x) * (_766.y - _765.y), 9.999999717180685365747194737196e-10));
}

vec4 sample_picture(float extra, float mode, vec4 lookup, vec4 bounds, vec4 frame)
{
    vec2 low = vec2(0.0);
    vec2 high = vec2(0.0);
    vec4 tapped = vec4(0.0);
    vec2 _873 = clamp(sample_point(mode, lookup.xy), bounds.xy, bounds.zw);
    if (!sample_has_all())
    {
        return sample_tap(extra, mode, _873);
    }
    low = _873 - vec2(0.5);
    high = _873 + vec2(0.5);
    tapped = vec4(low - vec2(0.5), high + vec2(0.5));
    if (sample_has(mode, 256.0))
    {
        vec2 _893 = max(lookup.zw, vec2(sample_has(mode, 16.0) ? 0.015625 : 1.0));
        vec2 _896 = min(frame.xy, frame.zw);
        vec2 _899 = max(frame.xy, frame.zw);
        vec2 _901 = clamp(lookup.xy, _896, _899);
        low = max(_901 - (_893 / vec2(2.0)), _896);
        high = min(_901 + (_893 / vec2(2.0)), _899);
        tapped = bounds;
    }
    vec4 _911 = sample_average(extra, mode, low, high, tapped);
    bvec4 _914 = bvec4(sample_has(mode, 2048.0));
    return vec4(_914.x ? vec4(0.0).x : _911.x, _914.y ? vec4(0.0).y : _911.y, _914.z ? vec4(0.0).z : _911.z, _914.w ? vec4(0.0).w : _911.w);
}

float sample_field(vec4 color)
{
    float _932 = max(min(color.x, color.y), min(max(color.x, color.y), color.z)) - v_pixel.shape.y;
    float _938 = clamp(1.0 + (_932 / max(v_pixel.shape.z, 9.9999999747524270787835121154785e-07)), 0.0, 1.0);
    return (v_pixel.shape.z > 0.0) ? (_938 * _938) : clamp((_932 * v_pixel.shape.x) + 0.5, 0.0, 1.0);
}

vec4 sample_own(vec2 at)
{
    bool _975 = false;
    bool _969 = false;
    bool _973 = false;
    vec2 texel = vec2(0.0);
    bool _977 = false;
    vec4 color = vec4(0.0);
    texel = at;
    if (sample_has_all())
    {
        _969 = sample_has(v_pixel.flash.w, 1024.0);
    }
    else
    {
        _969 = false;
    }
    if (_969)
    {
        texel = v_pixel.frame.xy + (fract((at - v_pixel.frame.xy) / (v_pixel.frame.zw - v_pixel.frame.xy)) * (v_pixel.frame.zw - v_pixel.frame.xy));
    }
    color = sample_picture(-1.0, v_pixel.flash.w, vec4(texel, v_pixel.lookup.zw), v_pixel.bounds, v_pixel.frame);
    if (sample_has_shapes())
    {
        _973 = sample_has(v_pixel.flash.w, 4.0);
    }
    else
    {
        _973 = false;
    }
    if (_973)
    {
        color = vec4(sample_field(color));
    }
    vec2 _1025 = sample_point(v_pixel.flash.w, texel);
    if (sample_has_all())
    {
        _975 = sample_has(v_pixel.flash.w, 8192.0);
    }
    else
    {
        _975 = false;
    }
    if (_975)
    {
        color *= sample_tap(-1.0, v_pixel.flash.w, _1025 + vec2(0.0, v_pixel.shape.x)).w;
    }
    if (sample_has_all())
    {
        _977 = sample_has(v_pixel.flash.w, 4096.0);
    }
    else
    {
        _977 = false;
    }
    if (_977)
    {
        vec2 _1060 = clamp(vec2(1.0) - abs(_1025 - clamp(_1025, v_pixel.bounds.xy, v_pixel.bounds.zw)), vec2(0.0), vec2(1.0));
        color *= (_1060.x * _1060.y);
    }
    bvec4 _1069 = bvec4(sample_is_picture(v_pixel.flash.w));
    return vec4(_1069.x ? color.x : vec4(1.0).x, _1069.y ? color.y : vec4(1.0).y, _1069.z ? color.z : vec4(1.0).z, _1069.w ? color.w : vec4(1.0).w);
}

vec4 sprite(vec2 uv)
{
    return sample_own(v_pixel.frame.xy + (sample_axes(v_pixel.flash.w, uv) * (v_pixel.frame.zw - v_pixel.frame.xy)));
}

vec4 sample_extra(float extra, float mode, vec4 frame, vec4 bounds, vec2 uv)
{
    vec2 _1260 = frame.zw - frame.xy;
    return sample_picture(extra, mode, vec4(frame.xy + (sample_axes(mode, uv) * _1260), sample_axes(mode, v_uv_step) * abs(_1260)), bounds, frame);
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
    bool _1473 = false;
    bool _1475 = false;
    v_Pixel _1438 = v_Pixel(gl_FragCoord, v_0, v_1, v_2, v_3, v_4, v_5, v_6, v_7);
    v_pixel = _1438;
    float _1478 = sample_coverage();
    vec4 _1479 = sample_color();
    vec4 _1480 = _1479 * _1478;
    if (sample_has_all())
    {
        if (!(_1478 == 0.0))
        {
            _1475 = any(notEqual(_1438.clip, clamp(_1438.clip, vec4(0.0), vec4(1.0))));
        }
        else
        {
            _1475 = true;
        }
        _1473 = _1475;
    }
    else
    {
        _1473 = false;
    }
    if (_1473)
    {
        discard;
    }
    vec3 _1502 = _1438.flash.xyz * _1480.w;
    bvec3 _1506 = bvec3(sample_has_shapes());
    gl_FragColor = sample_encoded((_1480 * _1438.tint) + vec4(vec3(_1506.x ? _1502.x : vec3(0.0).x, _1506.y ? _1502.y : vec3(0.0).y, _1506.z ? _1502.z : vec3(0.0).z), 0.0));
}

