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

bool sample_has_borders()
{
    return sample_variant().x > 1.5;
}

vec4 sample_ramp(vec4 inside)
{
    vec4 _1098 = clamp((inside / vec4(v_pixel.shape.x)) + vec4(0.5), vec4(0.0), vec4(1.0));
    if (!sample_has_borders())
    {
        return _1098;
    }
    return mix(_1098, (_1098 * _1098) * (vec4(3.0) - (_1098 * 2.0)), vec4(clamp(v_pixel.shape.x - 1.0, 0.0, 1.0)));
}

float sample_box(vec4 inside, vec2 radii)
{
    vec4 _1121 = sample_ramp(inside);
    vec2 _1126 = max((_1121.xy + _1121.zw) - vec2(1.0), vec2(0.0));
    vec2 _1128 = vec2(1.0) / max(radii, vec2(0.001000000047497451305389404296875));
    vec2 _1134 = max(vec2(1.0) - (min(inside.xy, inside.zw) * _1128), vec2(9.9999999747524270787835121154785e-07));
    float _1135 = length(_1134);
    float _1138 = _1135 / length(_1134 * _1128);
    float _1142 = (_1128.x * _1128.y) * _1138;
    return min(_1126.x * _1126.y, (min(_1134.x, _1134.y) > 9.9999999747524270787835121154785e-07) ? sample_ramp(vec4(((1.0 - _1135) * _1138) - ((min((_1142 * _1142) * _1138, 2.0) * min(v_pixel.shape.x, 1.0)) / 24.0))).x : 1.0);
}

float sample_arc()
{
    vec2 _1177 = sample_ramp(v_pixel.shape.zwzw).xy;
    bool _1180 = abs(v_pixel.shape.y - 0.5) > 0.25;
    return (v_pixel.shape.y == 0.0) ? 1.0 : ((v_pixel.shape.y <= 0.5) ? (_1180 ? max((_1177.x + _1177.y) - 1.0, 0.0) : min(_1177.x, _1177.y)) : (_1180 ? min(_1177.x + _1177.y, 1.0) : max(_1177.x, _1177.y)));
}

float sample_coverage()
{
    bool _1204 = false;
    if (!(!sample_has_shapes()))
    {
        _1204 = sample_kind(v_pixel.flash.w) != 2.0;
    }
    else
    {
        _1204 = true;
    }
    if (_1204)
    {
        return 1.0;
    }
    if (!sample_has_borders())
    {
        return sample_box(v_pixel.lookup, v_pixel.bounds.xy);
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
    bvec2 _1254 = bvec2(sample_has(mode, 64.0));
    return vec2(_1254.x ? pair.yx.x : pair.x, _1254.y ? pair.yx.y : pair.y);
}

vec2 sample_uv()
{
    params = v_pixel.params;
    if (!sample_is_picture(v_pixel.flash.w))
    {
        sprite_size = v_pixel.frame.zw;
        vec2 _1419 = vec2(1.0) / (v_pixel.lookup.xy + v_pixel.lookup.zw);
        bvec2 _1423 = bvec2(sample_kind(v_pixel.flash.w) == 2.0);
        v_uv_step = vec2(_1423.x ? _1419.x : v_pixel.lookup.zw.x, _1423.y ? _1419.y : v_pixel.lookup.zw.y);
        return v_pixel.frame.xy;
    }
    vec2 _1433 = v_pixel.frame.zw - v_pixel.frame.xy;
    sprite_size = sample_axes(v_pixel.flash.w, abs(_1433));
    v_uv_step = sample_axes(v_pixel.flash.w, v_pixel.lookup.zw / abs(_1433));
    vec2 _1446 = sample_axes(v_pixel.flash.w, (v_pixel.lookup.xy - v_pixel.frame.xy) / _1433);
    vec2 _1447 = fract(_1446);
    bvec2 _1450 = bvec2(sample_has(v_pixel.flash.w, 1024.0));
    return vec2(_1450.x ? _1447.x : _1446.x, _1450.y ? _1447.y : _1446.y);
}

bool sample_has_all()
{
    return sample_variant().x > 2.5;
}

vec2 sample_point(float mode, vec2 texel)
{
    vec2 _855 = floor(texel) + vec2(0.5);
    bvec2 _858 = bvec2(sample_has(mode, 16.0));
    return vec2(_858.x ? _855.x : texel.x, _858.y ? _855.y : texel.y);
}

vec4 sample_decoded(vec4 color, float format)
{
    return color;
}

vec4 sample_tap(float extra, float mode, vec2 texel)
{
    bool _617 = false;
    vec4 about = vec4(0.0);
    bool _615 = false;
    vec4 color = vec4(0.0);
    bool _619 = false;
    bool _613 = false;
    float _624 = fract(mode / 4.0) * 4.0;
    vec2 _625 = sample_variant();
    float _626 = _625.y;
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
                    if (_626 > 3.5)
                    {
                        _613 = _624 > 3.0;
                    }
                    else
                    {
                        _613 = false;
                    }
                    if (_613)
                    {
                        about = u_pages[3];
                        color = texture2D(u_page3, texel * about.xy);
                    }
                    else
                    {
                        if (_626 > 2.5)
                        {
                            _615 = _624 > 2.0;
                        }
                        else
                        {
                            _615 = false;
                        }
                        if (_615)
                        {
                            about = u_pages[2];
                            color = texture2D(u_page2, texel * about.xy);
                        }
                        else
                        {
                            if (_626 > 1.5)
                            {
                                _617 = _624 > 1.0;
                            }
                            else
                            {
                                _617 = false;
                            }
                            if (_617)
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
        _619 = sample_has(mode, 512.0);
    }
    else
    {
        _619 = false;
    }
    if (_619)
    {
        color = vec4(color.xyz * color.w, color.w);
    }
    return sample_decoded(color, about.z);
}

vec4 sample_average(float extra, float mode, vec2 low, vec2 high, vec4 bounds)
{
    vec4 sum = vec4(0.0);
    vec2 start = vec2(0.0);
    float _778 = sample_has(mode, 512.0) ? 1.0 : 2.0;
    vec2 _781 = max((high - low) / vec2(16.0), vec2(1.0));
    vec2 _782 = low / _781;
    vec2 _783 = high / _781;
    start = floor(_782);
    for (int taps = 0; taps < 18 * 18; taps++)
    {
        vec2 _792 = min(_783, start + vec2(_778));
        vec2 _795 = _792 - max(_782, start);
        sum += (sample_tap(extra, mode, clamp(((start + vec2(0.5)) + (max((_792 - start) - vec2(1.0), vec2(0.0)) / max(_795, vec2(9.9999999747524270787835121154785e-07)))) * _781, bounds.xy, bounds.zw)) * (_795.x * _795.y));
        vec2 _819 = vec2(floor(_782.x), _792.y);
        vec2 _823 = vec2(_792.x, start.y);
        bvec2 _829 = bvec2(_792.x < _783.x);
        start = vec2(_829.x ? _823.x : _819.x, _829.y ? _823.y : _819.y);
        if (!(start.y < _783.y))
        {
            break;
        }
        continue;
    }
    return sum / vec4(max((_783.x - _782.x) * (_783.y - _782.y), 9.999999717180685365747194737196e-10));
}

vec4 sample_picture(float extra, float mode, vec4 lookup, vec4 bounds, vec4 frame)
{
    vec2 low = vec2(0.0);
    vec2 high = vec2(0.0);
    vec4 tapped = vec4(0.0);
    vec2 _890 = clamp(sample_point(mode, lookup.xy), bounds.xy, bounds.zw);
    if (!sample_has_all())
    {
        return sample_tap(extra, mode, _890);
    }
    low = _890 - vec2(0.5);
    high = _890 + vec2(0.5);
    tapped = vec4(low - vec2(0.5), high + vec2(0.5));
    if (sample_has(mode, 256.0))
    {
        vec2 _910 = max(lookup.zw, vec2(sample_has(mode, 16.0) ? 0.015625 : 1.0));
        vec2 _913 = min(frame.xy, frame.zw);
        vec2 _916 = max(frame.xy, frame.zw);
        vec2 _918 = clamp(lookup.xy, _913, _916);
        low = max(_918 - (_910 / vec2(2.0)), _913);
        high = min(_918 + (_910 / vec2(2.0)), _916);
        tapped = bounds;
    }
    vec4 _928 = sample_average(extra, mode, low, high, tapped);
    bvec4 _931 = bvec4(sample_has(mode, 2048.0));
    return vec4(_931.x ? vec4(0.0).x : _928.x, _931.y ? vec4(0.0).y : _928.y, _931.z ? vec4(0.0).z : _928.z, _931.w ? vec4(0.0).w : _928.w);
}

float sample_field(vec4 color)
{
    float _949 = max(min(color.x, color.y), min(max(color.x, color.y), color.z)) - v_pixel.shape.y;
    float _955 = clamp(1.0 + (_949 / max(v_pixel.shape.z, 9.9999999747524270787835121154785e-07)), 0.0, 1.0);
    return (v_pixel.shape.z > 0.0) ? (_955 * _955) : clamp((_949 * v_pixel.shape.x) + 0.5, 0.0, 1.0);
}

vec4 sample_own(vec2 at)
{
    bool _992 = false;
    bool _986 = false;
    bool _990 = false;
    vec2 texel = vec2(0.0);
    bool _994 = false;
    vec4 color = vec4(0.0);
    texel = at;
    if (sample_has_all())
    {
        _986 = sample_has(v_pixel.flash.w, 1024.0);
    }
    else
    {
        _986 = false;
    }
    if (_986)
    {
        texel = v_pixel.frame.xy + (fract((at - v_pixel.frame.xy) / (v_pixel.frame.zw - v_pixel.frame.xy)) * (v_pixel.frame.zw - v_pixel.frame.xy));
    }
    color = sample_picture(-1.0, v_pixel.flash.w, vec4(texel, v_pixel.lookup.zw), v_pixel.bounds, v_pixel.frame);
    if (sample_has_shapes())
    {
        _990 = sample_has(v_pixel.flash.w, 4.0);
    }
    else
    {
        _990 = false;
    }
    if (_990)
    {
        color = vec4(sample_field(color));
    }
    vec2 _1042 = sample_point(v_pixel.flash.w, texel);
    if (sample_has_all())
    {
        _992 = sample_has(v_pixel.flash.w, 8192.0);
    }
    else
    {
        _992 = false;
    }
    if (_992)
    {
        color *= sample_tap(-1.0, v_pixel.flash.w, _1042 + vec2(0.0, v_pixel.shape.x)).w;
    }
    if (sample_has_all())
    {
        _994 = sample_has(v_pixel.flash.w, 4096.0);
    }
    else
    {
        _994 = false;
    }
    if (_994)
    {
        vec2 _1077 = clamp(vec2(1.0) - abs(_1042 - clamp(_1042, v_pixel.bounds.xy, v_pixel.bounds.zw)), vec2(0.0), vec2(1.0));
        color *= (_1077.x * _1077.y);
    }
    bvec4 _1086 = bvec4(sample_is_picture(v_pixel.flash.w));
    return vec4(_1086.x ? color.x : vec4(1.0).x, _1086.y ? color.y : vec4(1.0).y, _1086.z ? color.z : vec4(1.0).z, _1086.w ? color.w : vec4(1.0).w);
}

vec4 sprite(vec2 uv)
{
    return sample_own(v_pixel.frame.xy + (sample_axes(v_pixel.flash.w, uv) * (v_pixel.frame.zw - v_pixel.frame.xy)));
}

vec4 sample_extra(float extra, float mode, vec4 frame, vec4 bounds, vec2 uv)
{
    vec2 _1302 = frame.zw - frame.xy;
    return sample_picture(extra, mode, vec4(frame.xy + (sample_axes(mode, uv) * _1302), sample_axes(mode, v_uv_step) * abs(_1302)), bounds, frame);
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
    bool _1515 = false;
    bool _1517 = false;
    v_Pixel _1480 = v_Pixel(gl_FragCoord, v_0, v_1, v_2, v_3, v_4, v_5, v_6, v_7);
    v_pixel = _1480;
    float _1520 = sample_coverage();
    vec4 _1521 = sample_color();
    vec4 _1522 = _1521 * _1520;
    if (sample_has_all())
    {
        if (!(_1520 == 0.0))
        {
            _1517 = any(notEqual(_1480.clip, clamp(_1480.clip, vec4(0.0), vec4(1.0))));
        }
        else
        {
            _1517 = true;
        }
        _1515 = _1517;
    }
    else
    {
        _1515 = false;
    }
    if (_1515)
    {
        discard;
    }
    vec3 _1544 = _1480.flash.xyz * _1522.w;
    bvec3 _1548 = bvec3(sample_has_shapes());
    gl_FragColor = sample_encoded((_1522 * _1480.tint) + vec4(vec3(_1548.x ? _1544.x : vec3(0.0).x, _1548.y ? _1544.y : vec3(0.0).y, _1548.z ? _1544.z : vec3(0.0).z), 0.0));
}

