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
    vec4 _1112 = clamp((inside / vec4(v_pixel.shape.x)) + vec4(0.5), vec4(0.0), vec4(1.0));
    if (!sample_has_borders())
    {
        return _1112;
    }
    return mix(_1112, (_1112 * _1112) * (vec4(3.0) - (_1112 * 2.0)), vec4(clamp(v_pixel.shape.x - 1.0, 0.0, 1.0)));
}

float sample_box(vec4 inside, vec2 radii)
{
    vec4 _1135 = sample_ramp(inside);
    vec2 _1140 = max((_1135.xy + _1135.zw) - vec2(1.0), vec2(0.0));
    vec2 _1142 = vec2(1.0) / max(radii, vec2(0.001000000047497451305389404296875));
    vec2 _1148 = max(vec2(1.0) - (min(inside.xy, inside.zw) * _1142), vec2(9.9999999747524270787835121154785e-07));
    float _1149 = length(_1148);
    float _1152 = _1149 / length(_1148 * _1142);
    float _1156 = (_1142.x * _1142.y) * _1152;
    return min(_1140.x * _1140.y, (min(_1148.x, _1148.y) > 9.9999999747524270787835121154785e-07) ? sample_ramp(vec4(((1.0 - _1149) * _1152) - ((min((_1156 * _1156) * _1152, 2.0) * min(v_pixel.shape.x, 1.0)) / 24.0))).x : 1.0);
}

float sample_arc()
{
    vec2 _1191 = sample_ramp(v_pixel.shape.zwzw).xy;
    bool _1194 = abs(v_pixel.shape.y - 0.5) > 0.25;
    return (v_pixel.shape.y == 0.0) ? 1.0 : ((v_pixel.shape.y <= 0.5) ? (_1194 ? max((_1191.x + _1191.y) - 1.0, 0.0) : min(_1191.x, _1191.y)) : (_1194 ? min(_1191.x + _1191.y, 1.0) : max(_1191.x, _1191.y)));
}

float sample_coverage()
{
    bool _1218 = false;
    if (!(!sample_has_shapes()))
    {
        _1218 = sample_kind(v_pixel.flash.w) != 2.0;
    }
    else
    {
        _1218 = true;
    }
    if (_1218)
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
    bvec2 _1268 = bvec2(sample_has(mode, 64.0));
    return vec2(_1268.x ? pair.yx.x : pair.x, _1268.y ? pair.yx.y : pair.y);
}

vec2 sample_uv()
{
    params = v_pixel.params;
    if (!sample_is_picture(v_pixel.flash.w))
    {
        sprite_size = v_pixel.frame.zw;
        vec2 _1433 = vec2(1.0) / (v_pixel.lookup.xy + v_pixel.lookup.zw);
        bvec2 _1437 = bvec2(sample_kind(v_pixel.flash.w) == 2.0);
        v_uv_step = vec2(_1437.x ? _1433.x : v_pixel.lookup.zw.x, _1437.y ? _1433.y : v_pixel.lookup.zw.y);
        return v_pixel.frame.xy;
    }
    vec2 _1447 = v_pixel.frame.zw - v_pixel.frame.xy;
    sprite_size = sample_axes(v_pixel.flash.w, abs(_1447));
    v_uv_step = sample_axes(v_pixel.flash.w, v_pixel.lookup.zw / abs(_1447));
    vec2 _1460 = sample_axes(v_pixel.flash.w, (v_pixel.lookup.xy - v_pixel.frame.xy) / _1447);
    vec2 _1461 = fract(_1460);
    bvec2 _1464 = bvec2(sample_has(v_pixel.flash.w, 1024.0));
    return vec2(_1464.x ? _1461.x : _1460.x, _1464.y ? _1461.y : _1460.y);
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
    bool _993 = false;
    bool _987 = false;
    bool _991 = false;
    vec2 texel = vec2(0.0);
    bool _995 = false;
    vec4 color = vec4(0.0);
    texel = at;
    if (sample_has_all())
    {
        _987 = sample_has(v_pixel.flash.w, 1024.0);
    }
    else
    {
        _987 = false;
    }
    if (_987)
    {
        texel = v_pixel.frame.xy + (fract((at - v_pixel.frame.xy) / (v_pixel.frame.zw - v_pixel.frame.xy)) * (v_pixel.frame.zw - v_pixel.frame.xy));
    }
    color = sample_picture(-1.0, v_pixel.flash.w, vec4(texel, v_pixel.lookup.zw), v_pixel.bounds, v_pixel.frame);
    if (sample_has_shapes())
    {
        _991 = sample_has(v_pixel.flash.w, 4.0);
    }
    else
    {
        _991 = false;
    }
    if (_991)
    {
        color = vec4(sample_field(color));
    }
    vec2 _1043 = sample_point(v_pixel.flash.w, texel);
    if (sample_has_all())
    {
        _993 = sample_has(v_pixel.flash.w, 8192.0);
    }
    else
    {
        _993 = false;
    }
    if (_993)
    {
        vec4 _1056 = sample_tap(-1.0, v_pixel.flash.w, _1043 + vec2(0.0, v_pixel.shape.x));
        vec4 _1066 = _1056 + (color * clamp(1.0 - (_1056.w / max(color.w, 0.001000000047497451305389404296875)), 0.0, 1.0));
        vec4 _1069 = color * _1056.w;
        bvec4 _1072 = bvec4(sample_has(v_pixel.flash.w, 32768.0));
        color = vec4(_1072.x ? _1066.x : _1069.x, _1072.y ? _1066.y : _1069.y, _1072.z ? _1066.z : _1069.z, _1072.w ? _1066.w : _1069.w);
    }
    if (sample_has_all())
    {
        _995 = sample_has(v_pixel.flash.w, 4096.0);
    }
    else
    {
        _995 = false;
    }
    if (_995)
    {
        vec2 _1091 = clamp(vec2(1.0) - abs(_1043 - clamp(_1043, v_pixel.bounds.xy, v_pixel.bounds.zw)), vec2(0.0), vec2(1.0));
        color *= (_1091.x * _1091.y);
    }
    bvec4 _1100 = bvec4(sample_is_picture(v_pixel.flash.w));
    return vec4(_1100.x ? color.x : vec4(1.0).x, _1100.y ? color.y : vec4(1.0).y, _1100.z ? color.z : vec4(1.0).z, _1100.w ? color.w : vec4(1.0).w);
}

vec4 sprite(vec2 uv)
{
    return sample_own(v_pixel.frame.xy + (sample_axes(v_pixel.flash.w, uv) * (v_pixel.frame.zw - v_pixel.frame.xy)));
}

vec4 sample_extra(float extra, float mode, vec4 frame, vec4 bounds, vec2 uv)
{
    vec2 _1316 = frame.zw - frame.xy;
    return sample_picture(extra, mode, vec4(frame.xy + (sample_axes(mode, uv) * _1316), sample_axes(mode, v_uv_step) * abs(_1316)), bounds, frame);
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
    bool _1529 = false;
    bool _1531 = false;
    v_Pixel _1494 = v_Pixel(gl_FragCoord, v_0, v_1, v_2, v_3, v_4, v_5, v_6, v_7);
    v_pixel = _1494;
    float _1534 = sample_coverage();
    vec4 _1535 = sample_color();
    vec4 _1536 = _1535 * _1534;
    if (sample_has_all())
    {
        if (!(_1534 == 0.0))
        {
            _1531 = any(notEqual(_1494.clip, clamp(_1494.clip, vec4(0.0), vec4(1.0))));
        }
        else
        {
            _1531 = true;
        }
        _1529 = _1531;
    }
    else
    {
        _1529 = false;
    }
    if (_1529)
    {
        discard;
    }
    vec3 _1558 = _1494.flash.xyz * _1536.w;
    bvec3 _1562 = bvec3(sample_has_shapes());
    gl_FragColor = sample_encoded((_1536 * _1494.tint) + vec4(vec3(_1562.x ? _1558.x : vec3(0.0).x, _1562.y ? _1558.y : vec3(0.0).y, _1562.z ? _1558.z : vec3(0.0).z), 0.0));
}

