// Generated from `backend/shader/` by `atlas-wgpu/shaders`. Do not edit.
#if ATLAS_LAYOUT == 0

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

struct Shading
{
    vec4 texels;
    vec3 params;
    float mode;
};

uniform vec4 u_axes;
uniform vec4 u_shift;
uniform vec4 u_screen;
uniform vec4 u_view;
uniform vec4 u_tint;
uniform vec4 u_clip_x;
uniform vec4 u_clip_y;
uniform vec4 u_clip_1;

attribute vec2 a_0;
attribute vec4 a_1;
attribute vec4 a_2;
attribute vec2 a_3;
attribute vec4 a_4;
attribute vec4 a_5;
attribute vec4 a_6;
varying vec4 v_0;
varying vec4 v_1;
varying vec4 v_2;
varying vec4 v_3;
varying vec4 v_4;
varying vec4 v_5;
varying vec4 v_6;
varying vec4 v_7;

vec4 sample_shorts(vec4 shorts)
{
    bvec4 _77 = lessThan(shorts, vec4(0.0));
    return shorts + vec4(_77.x ? vec4(65536.0).x : vec4(0.0).x, _77.y ? vec4(65536.0).y : vec4(0.0).y, _77.z ? vec4(65536.0).z : vec4(0.0).z, _77.w ? vec4(65536.0).w : vec4(0.0).w);
}

Shading unpack(vec4 texels, vec4 rest)
{
    vec4 _86 = sample_shorts(rest);
    return Shading(sample_shorts(texels), _86.xyz, _86.w + 0.5);
}

float sample_kind(float mode)
{
    return floor(fract(mode / 16.0) * 4.0);
}

vec2 transformed(vec4 axes, vec2 point)
{
    return (axes.xy * point.x) + (axes.zw * point.y);
}

bool sample_has(float mode, float flag)
{
    return fract(mode * (0.5 / flag)) > 0.5;
}

vec4 bytes(vec2 shorts)
{
    vec2 _100 = floor(shorts / vec2(256.0));
    return vec4(shorts - (_100 * 256.0), _100).xzyw;
}

vec4 frame_of(Shading shading)
{
    vec2 _130 = sign(shading.texels.zw - shading.texels.xy);
    return (shading.texels / vec4(4.0)) + ((bytes(shading.params.xy) / vec4(2.0)) * vec4(-_130, _130));
}

bool sample_is_picture(float mode)
{
    return !sample_has(mode, 8.0);
}

vec2 sample_variant()
{
    return vec2(ATLAS_LEVEL, ATLAS_PAGES);
}

bool sample_has_shapes()
{
    return sample_variant().x > 0.5;
}

v_Pixel picture_corner(vec4 lookup, Shading shading, vec4 frame)
{
    v_Pixel pixel = v_Pixel(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    bool _159 = false;
    bool _162 = false;
    vec4 _166 = shading.texels / vec4(4.0);
    pixel.lookup = vec4(lookup.xy, lookup.zw / vec2(u_view.x));
    pixel.bounds = vec4(min(_166.xy, _166.zw), max(_166.xy, _166.zw));
    pixel.frame = frame;
    pixel.shape = vec4(shading.params.z, 0.0, 0.0, 0.0);
    if (sample_has(shading.mode, 16.0))
    {
        _159 = !sample_has(shading.mode, 256.0);
    }
    else
    {
        _159 = false;
    }
    if (_159)
    {
        pixel.bounds = vec4(floor(pixel.bounds.xy) + vec2(0.5), ceil(pixel.bounds.zw) - vec2(0.5));
    }
    if (sample_has_shapes())
    {
        _162 = sample_kind(shading.mode) == 1.0;
    }
    else
    {
        _162 = false;
    }
    if (_162)
    {
        float _242 = max((shading.params.x / 4.0) * (((1.0 / pixel.lookup.z) + (1.0 / pixel.lookup.w)) / 2.0), 1.0);
        float _247 = max(shading.params.y / 65535.0, 0.5 / _242);
        pixel.shape = vec4(_242, _247, min(shading.params.z / 65535.0, _247), 0.0);
    }
    if (sample_has(shading.mode, 64.0))
    {
        pixel.lookup = pixel.lookup.yxwz;
        pixel.bounds = pixel.bounds.yxwz;
        pixel.frame = pixel.frame.yxwz;
    }
    return pixel;
}

float clockwise_of(vec2 point, float turns, vec2 half_size)
{
    vec2 _285 = normalize(vec2(cos(turns * 6.283185482025146484375), sin(turns * 6.283185482025146484375)) * half_size);
    return (_285.x * point.y) - (_285.y * point.x);
}

v_Pixel box_corner(vec4 lookup, Shading shading, vec4 frame)
{
    v_Pixel pixel = v_Pixel(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    bool _307 = false;
    pixel.frame = frame;
    pixel.lookup = lookup / vec4(u_view.x);
    if (!(!sample_has_shapes()))
    {
        _307 = sample_kind(shading.mode) != 2.0;
    }
    else
    {
        _307 = true;
    }
    if (_307)
    {
        return pixel;
    }
    vec4 _331 = lookup * u_view.x;
    vec2 _335 = (_331.xy + _331.zw) / vec2(2.0);
    vec3 _337 = shading.params / vec3(65535.0);
    float _341 = (_337.x * 2.0) * _335.x;
    pixel.lookup = _331 - vec4(_341 / 2.0);
    pixel.bounds = (shading.texels / vec4(65535.0)) * _335.xyxy;
    if (shading.texels.z == 0.0)
    {
        pixel.bounds = vec4(pixel.bounds.xy, 1000000000.0, 1000000000.0);
    }
    float _364 = sample_has(shading.mode, 16.0) ? 0.001000000047497451305389404296875 : max(_341, 1.0);
    pixel.shape = vec4(_364, _337.z, 0.0, 0.0);
    if (_337.z > 0.0)
    {
        vec2 _375 = (_331.xy - _331.zw) / vec2(2.0);
        pixel.shape = vec4(_364, _337.z, clockwise_of(_375, _337.y, _335), -clockwise_of(_375, _337.y + _337.z, _335));
    }
    return pixel;
}

vec4 premultiplied(vec4 color)
{
    return vec4(color.xyz * color.w, color.w);
}

v_Pixel corner(vec2 position, vec4 lookup, vec4 colors, Shading shading, vec4 frame)
{
    vec4 flash = vec4(0.0);
    vec2 on_screen = vec2(0.0);
    vec4 tint = vec4(0.0);
    v_Pixel pixel = v_Pixel(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    bool _422 = false;
    bool _416 = false;
    if (sample_is_picture(shading.mode))
    {
        pixel = picture_corner(lookup, shading, frame);
    }
    else
    {
        pixel = box_corner(lookup, shading, frame);
    }
    on_screen = transformed(u_axes, position) + u_shift.xy;
    if (sample_has(shading.mode, 16.0))
    {
        _416 = !sample_has(shading.mode, 256.0);
    }
    else
    {
        _416 = false;
    }
    if (_416)
    {
        on_screen -= vec2(0.0078125);
    }
    pixel.position = vec4((on_screen * u_screen.xy) + u_screen.zw, 0.0, 1.0);
    pixel.clip = ((u_clip_x * on_screen.x) + (u_clip_y * on_screen.y)) + u_clip_1;
    vec4 _478 = sample_shorts(colors);
    tint = premultiplied((bytes(_478.xy) / vec4(255.0)) * u_tint);
    flash = bytes(_478.zw) / vec4(255.0);
    if (sample_has_shapes())
    {
        _422 = sample_has(shading.mode, 128.0);
    }
    else
    {
        _422 = false;
    }
    if (_422)
    {
        vec2 _508 = pixel.lookup.xy / (pixel.lookup.xy + pixel.lookup.zw);
        tint = mix(tint, premultiplied(flash * u_tint), vec4(sample_has(shading.mode, 64.0) ? _508.x : _508.y));
        flash = vec4(0.0);
    }
    pixel.tint = vec4(tint.xyz * (1.0 - flash.w), sample_has(shading.mode, 32.0) ? 0.0 : tint.w);
    pixel.flash = vec4((flash.xyz * u_tint.xyz) * (flash.w * tint.w), shading.mode);
    return pixel;
}

void main()
{
    bool _616 = false;
    vec4 lookup = vec4(0.0);
    vec2 reach = vec2(0.0);
    bool _618 = false;
    Shading _623 = unpack(a_5, a_6);
    float _625 = sample_kind(_623.mode);
    float _628 = 1.0 / u_view.x;
    vec2 _633 = transformed(u_axes, a_2.xy) * _628;
    vec2 _638 = transformed(u_axes, a_2.zw) * _628;
    vec2 _653 = max(vec2(abs((_633.x * _638.y) - (_633.y * _638.x))) / max(vec2(length(_638), length(_633)), vec2(9.999999717180685365747194737196e-10)), vec2(9.999999717180685365747194737196e-10));
    vec2 _657 = max(a_1.zw - a_1.xy, vec2(9.999999717180685365747194737196e-10));
    vec4 _659 = _623.texels / vec4(4.0);
    vec2 _663 = (_659.zw - _659.xy) / _657;
    if (_625 == 2.0)
    {
        reach = vec2(_628) / _653;
    }
    else
    {
        if (_625 == 0.0)
        {
            if (!(u_view.z > 0.5))
            {
                _618 = sample_has(_623.mode, 256.0);
            }
            else
            {
                _618 = true;
            }
            _616 = _618;
        }
        else
        {
            _616 = false;
        }
        if (_616)
        {
            vec4 _690 = bytes(_623.params.xy) / vec4(2.0);
            reach = min(mix(_690.xy, _690.zw, a_0) / max(abs(_663), vec2(9.999999717180685365747194737196e-10)), vec2(_628) / _653);
        }
    }
    reach *= ((a_0 * 2.0) - vec2(1.0));
    lookup = vec4(mix(_659.xy, _659.zw, a_0) + (reach * _663), abs(_663) / _653);
    if (_625 == 2.0)
    {
        lookup = (vec4(a_0, vec2(1.0) - a_0) * ((_657 * _653) + vec2(2.0 * _628)).xyxy) - vec4(_628);
    }
    v_Pixel _743 = corner(max(a_3 - u_shift.zw, vec2(-3.0000000054977557577780399428115e+38)) + transformed(a_2, ((a_1.xy * (vec2(1.0) - a_0)) + (a_1.zw * a_0)) + reach), lookup, a_4, _623, frame_of(_623));
    gl_Position = _743.position;
    v_0 = _743.lookup;
    v_1 = _743.bounds;
    v_2 = _743.tint;
    v_3 = _743.flash;
    v_4 = _743.shape;
    v_5 = _743.frame;
    v_6 = _743.params;
    v_7 = _743.clip;
}

#endif
#if ATLAS_LAYOUT == 1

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

struct Shading
{
    vec4 texels;
    vec3 params;
    float mode;
};

uniform vec4 u_axes;
uniform vec4 u_shift;
uniform vec4 u_screen;
uniform vec4 u_view;
uniform vec4 u_tint;
uniform vec4 u_clip_x;
uniform vec4 u_clip_y;
uniform vec4 u_clip_1;

attribute vec4 a_0;
attribute vec2 a_1;
attribute vec4 a_2;
attribute vec4 a_3;
attribute vec4 a_4;
varying vec4 v_0;
varying vec4 v_1;
varying vec4 v_2;
varying vec4 v_3;
varying vec4 v_4;
varying vec4 v_5;
varying vec4 v_6;
varying vec4 v_7;

vec4 sample_shorts(vec4 shorts)
{
    bvec4 _77 = lessThan(shorts, vec4(0.0));
    return shorts + vec4(_77.x ? vec4(65536.0).x : vec4(0.0).x, _77.y ? vec4(65536.0).y : vec4(0.0).y, _77.z ? vec4(65536.0).z : vec4(0.0).z, _77.w ? vec4(65536.0).w : vec4(0.0).w);
}

Shading unpack(vec4 texels, vec4 rest)
{
    vec4 _86 = sample_shorts(rest);
    return Shading(sample_shorts(texels), _86.xyz, _86.w + 0.5);
}

vec4 bytes(vec2 shorts)
{
    vec2 _100 = floor(shorts / vec2(256.0));
    return vec4(shorts - (_100 * 256.0), _100).xzyw;
}

vec4 frame_of(Shading shading)
{
    vec2 _130 = sign(shading.texels.zw - shading.texels.xy);
    return (shading.texels / vec4(4.0)) + ((bytes(shading.params.xy) / vec4(2.0)) * vec4(-_130, _130));
}

bool sample_has(float mode, float flag)
{
    return fract(mode * (0.5 / flag)) > 0.5;
}

bool sample_is_picture(float mode)
{
    return !sample_has(mode, 8.0);
}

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

v_Pixel picture_corner(vec4 lookup, Shading shading, vec4 frame)
{
    v_Pixel pixel = v_Pixel(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    bool _159 = false;
    bool _162 = false;
    vec4 _166 = shading.texels / vec4(4.0);
    pixel.lookup = vec4(lookup.xy, lookup.zw / vec2(u_view.x));
    pixel.bounds = vec4(min(_166.xy, _166.zw), max(_166.xy, _166.zw));
    pixel.frame = frame;
    pixel.shape = vec4(shading.params.z, 0.0, 0.0, 0.0);
    if (sample_has(shading.mode, 16.0))
    {
        _159 = !sample_has(shading.mode, 256.0);
    }
    else
    {
        _159 = false;
    }
    if (_159)
    {
        pixel.bounds = vec4(floor(pixel.bounds.xy) + vec2(0.5), ceil(pixel.bounds.zw) - vec2(0.5));
    }
    if (sample_has_shapes())
    {
        _162 = sample_kind(shading.mode) == 1.0;
    }
    else
    {
        _162 = false;
    }
    if (_162)
    {
        float _242 = max((shading.params.x / 4.0) * (((1.0 / pixel.lookup.z) + (1.0 / pixel.lookup.w)) / 2.0), 1.0);
        float _247 = max(shading.params.y / 65535.0, 0.5 / _242);
        pixel.shape = vec4(_242, _247, min(shading.params.z / 65535.0, _247), 0.0);
    }
    if (sample_has(shading.mode, 64.0))
    {
        pixel.lookup = pixel.lookup.yxwz;
        pixel.bounds = pixel.bounds.yxwz;
        pixel.frame = pixel.frame.yxwz;
    }
    return pixel;
}

float clockwise_of(vec2 point, float turns, vec2 half_size)
{
    vec2 _285 = normalize(vec2(cos(turns * 6.283185482025146484375), sin(turns * 6.283185482025146484375)) * half_size);
    return (_285.x * point.y) - (_285.y * point.x);
}

v_Pixel box_corner(vec4 lookup, Shading shading, vec4 frame)
{
    v_Pixel pixel = v_Pixel(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    bool _307 = false;
    pixel.frame = frame;
    pixel.lookup = lookup / vec4(u_view.x);
    if (!(!sample_has_shapes()))
    {
        _307 = sample_kind(shading.mode) != 2.0;
    }
    else
    {
        _307 = true;
    }
    if (_307)
    {
        return pixel;
    }
    vec4 _331 = lookup * u_view.x;
    vec2 _335 = (_331.xy + _331.zw) / vec2(2.0);
    vec3 _337 = shading.params / vec3(65535.0);
    float _341 = (_337.x * 2.0) * _335.x;
    pixel.lookup = _331 - vec4(_341 / 2.0);
    pixel.bounds = (shading.texels / vec4(65535.0)) * _335.xyxy;
    if (shading.texels.z == 0.0)
    {
        pixel.bounds = vec4(pixel.bounds.xy, 1000000000.0, 1000000000.0);
    }
    float _364 = sample_has(shading.mode, 16.0) ? 0.001000000047497451305389404296875 : max(_341, 1.0);
    pixel.shape = vec4(_364, _337.z, 0.0, 0.0);
    if (_337.z > 0.0)
    {
        vec2 _375 = (_331.xy - _331.zw) / vec2(2.0);
        pixel.shape = vec4(_364, _337.z, clockwise_of(_375, _337.y, _335), -clockwise_of(_375, _337.y + _337.z, _335));
    }
    return pixel;
}

vec2 transformed(vec4 axes, vec2 point)
{
    return (axes.xy * point.x) + (axes.zw * point.y);
}

vec4 premultiplied(vec4 color)
{
    return vec4(color.xyz * color.w, color.w);
}

v_Pixel corner(vec2 position, vec4 lookup, vec4 colors, Shading shading, vec4 frame)
{
    vec4 flash = vec4(0.0);
    vec2 on_screen = vec2(0.0);
    vec4 tint = vec4(0.0);
    v_Pixel pixel = v_Pixel(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    bool _422 = false;
    bool _416 = false;
    if (sample_is_picture(shading.mode))
    {
        pixel = picture_corner(lookup, shading, frame);
    }
    else
    {
        pixel = box_corner(lookup, shading, frame);
    }
    on_screen = transformed(u_axes, position) + u_shift.xy;
    if (sample_has(shading.mode, 16.0))
    {
        _416 = !sample_has(shading.mode, 256.0);
    }
    else
    {
        _416 = false;
    }
    if (_416)
    {
        on_screen -= vec2(0.0078125);
    }
    pixel.position = vec4((on_screen * u_screen.xy) + u_screen.zw, 0.0, 1.0);
    pixel.clip = ((u_clip_x * on_screen.x) + (u_clip_y * on_screen.y)) + u_clip_1;
    vec4 _478 = sample_shorts(colors);
    tint = premultiplied((bytes(_478.xy) / vec4(255.0)) * u_tint);
    flash = bytes(_478.zw) / vec4(255.0);
    if (sample_has_shapes())
    {
        _422 = sample_has(shading.mode, 128.0);
    }
    else
    {
        _422 = false;
    }
    if (_422)
    {
        vec2 _508 = pixel.lookup.xy / (pixel.lookup.xy + pixel.lookup.zw);
        tint = mix(tint, premultiplied(flash * u_tint), vec4(sample_has(shading.mode, 64.0) ? _508.x : _508.y));
        flash = vec4(0.0);
    }
    pixel.tint = vec4(tint.xyz * (1.0 - flash.w), sample_has(shading.mode, 32.0) ? 0.0 : tint.w);
    pixel.flash = vec4((flash.xyz * u_tint.xyz) * (flash.w * tint.w), shading.mode);
    return pixel;
}

void main()
{
    Shading _606 = unpack(a_3, a_4);
    v_Pixel _608 = corner(a_1, a_0, a_2, _606, frame_of(_606));
    gl_Position = _608.position;
    v_0 = _608.lookup;
    v_1 = _608.bounds;
    v_2 = _608.tint;
    v_3 = _608.flash;
    v_4 = _608.shape;
    v_5 = _608.frame;
    v_6 = _608.params;
    v_7 = _608.clip;
}

#endif
#if ATLAS_LAYOUT == 2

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

struct Shading
{
    vec4 texels;
    vec3 params;
    float mode;
};

uniform vec4 u_axes;
uniform vec4 u_shift;
uniform vec4 u_screen;
uniform vec4 u_view;
uniform vec4 u_tint;
uniform vec4 u_clip_x;
uniform vec4 u_clip_y;
uniform vec4 u_clip_1;

attribute vec4 a_0;
attribute vec2 a_1;
attribute vec4 a_2;
attribute vec4 a_3;
attribute vec4 a_4;
attribute vec4 a_5;
attribute vec4 a_6;
attribute vec3 a_7;
varying vec4 v_0;
varying vec4 v_1;
varying vec4 v_2;
varying vec4 v_3;
varying vec4 v_4;
varying vec4 v_5;
varying vec4 v_6;
varying vec4 v_7;

vec4 sample_shorts(vec4 shorts)
{
    bvec4 _77 = lessThan(shorts, vec4(0.0));
    return shorts + vec4(_77.x ? vec4(65536.0).x : vec4(0.0).x, _77.y ? vec4(65536.0).y : vec4(0.0).y, _77.z ? vec4(65536.0).z : vec4(0.0).z, _77.w ? vec4(65536.0).w : vec4(0.0).w);
}

Shading unpack(vec4 texels, vec4 rest)
{
    vec4 _86 = sample_shorts(rest);
    return Shading(sample_shorts(texels), _86.xyz, _86.w + 0.5);
}

bool sample_has(float mode, float flag)
{
    return fract(mode * (0.5 / flag)) > 0.5;
}

bool sample_is_picture(float mode)
{
    return !sample_has(mode, 8.0);
}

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

v_Pixel picture_corner(vec4 lookup, Shading shading, vec4 frame)
{
    v_Pixel pixel = v_Pixel(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    bool _159 = false;
    bool _162 = false;
    vec4 _166 = shading.texels / vec4(4.0);
    pixel.lookup = vec4(lookup.xy, lookup.zw / vec2(u_view.x));
    pixel.bounds = vec4(min(_166.xy, _166.zw), max(_166.xy, _166.zw));
    pixel.frame = frame;
    pixel.shape = vec4(shading.params.z, 0.0, 0.0, 0.0);
    if (sample_has(shading.mode, 16.0))
    {
        _159 = !sample_has(shading.mode, 256.0);
    }
    else
    {
        _159 = false;
    }
    if (_159)
    {
        pixel.bounds = vec4(floor(pixel.bounds.xy) + vec2(0.5), ceil(pixel.bounds.zw) - vec2(0.5));
    }
    if (sample_has_shapes())
    {
        _162 = sample_kind(shading.mode) == 1.0;
    }
    else
    {
        _162 = false;
    }
    if (_162)
    {
        float _242 = max((shading.params.x / 4.0) * (((1.0 / pixel.lookup.z) + (1.0 / pixel.lookup.w)) / 2.0), 1.0);
        float _247 = max(shading.params.y / 65535.0, 0.5 / _242);
        pixel.shape = vec4(_242, _247, min(shading.params.z / 65535.0, _247), 0.0);
    }
    if (sample_has(shading.mode, 64.0))
    {
        pixel.lookup = pixel.lookup.yxwz;
        pixel.bounds = pixel.bounds.yxwz;
        pixel.frame = pixel.frame.yxwz;
    }
    return pixel;
}

float clockwise_of(vec2 point, float turns, vec2 half_size)
{
    vec2 _285 = normalize(vec2(cos(turns * 6.283185482025146484375), sin(turns * 6.283185482025146484375)) * half_size);
    return (_285.x * point.y) - (_285.y * point.x);
}

v_Pixel box_corner(vec4 lookup, Shading shading, vec4 frame)
{
    v_Pixel pixel = v_Pixel(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    bool _307 = false;
    pixel.frame = frame;
    pixel.lookup = lookup / vec4(u_view.x);
    if (!(!sample_has_shapes()))
    {
        _307 = sample_kind(shading.mode) != 2.0;
    }
    else
    {
        _307 = true;
    }
    if (_307)
    {
        return pixel;
    }
    vec4 _331 = lookup * u_view.x;
    vec2 _335 = (_331.xy + _331.zw) / vec2(2.0);
    vec3 _337 = shading.params / vec3(65535.0);
    float _341 = (_337.x * 2.0) * _335.x;
    pixel.lookup = _331 - vec4(_341 / 2.0);
    pixel.bounds = (shading.texels / vec4(65535.0)) * _335.xyxy;
    if (shading.texels.z == 0.0)
    {
        pixel.bounds = vec4(pixel.bounds.xy, 1000000000.0, 1000000000.0);
    }
    float _364 = sample_has(shading.mode, 16.0) ? 0.001000000047497451305389404296875 : max(_341, 1.0);
    pixel.shape = vec4(_364, _337.z, 0.0, 0.0);
    if (_337.z > 0.0)
    {
        vec2 _375 = (_331.xy - _331.zw) / vec2(2.0);
        pixel.shape = vec4(_364, _337.z, clockwise_of(_375, _337.y, _335), -clockwise_of(_375, _337.y + _337.z, _335));
    }
    return pixel;
}

vec2 transformed(vec4 axes, vec2 point)
{
    return (axes.xy * point.x) + (axes.zw * point.y);
}

vec4 bytes(vec2 shorts)
{
    vec2 _100 = floor(shorts / vec2(256.0));
    return vec4(shorts - (_100 * 256.0), _100).xzyw;
}

vec4 premultiplied(vec4 color)
{
    return vec4(color.xyz * color.w, color.w);
}

v_Pixel corner(vec2 position, vec4 lookup, vec4 colors, Shading shading, vec4 frame)
{
    vec4 flash = vec4(0.0);
    vec2 on_screen = vec2(0.0);
    vec4 tint = vec4(0.0);
    v_Pixel pixel = v_Pixel(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    bool _422 = false;
    bool _416 = false;
    if (sample_is_picture(shading.mode))
    {
        pixel = picture_corner(lookup, shading, frame);
    }
    else
    {
        pixel = box_corner(lookup, shading, frame);
    }
    on_screen = transformed(u_axes, position) + u_shift.xy;
    if (sample_has(shading.mode, 16.0))
    {
        _416 = !sample_has(shading.mode, 256.0);
    }
    else
    {
        _416 = false;
    }
    if (_416)
    {
        on_screen -= vec2(0.0078125);
    }
    pixel.position = vec4((on_screen * u_screen.xy) + u_screen.zw, 0.0, 1.0);
    pixel.clip = ((u_clip_x * on_screen.x) + (u_clip_y * on_screen.y)) + u_clip_1;
    vec4 _478 = sample_shorts(colors);
    tint = premultiplied((bytes(_478.xy) / vec4(255.0)) * u_tint);
    flash = bytes(_478.zw) / vec4(255.0);
    if (sample_has_shapes())
    {
        _422 = sample_has(shading.mode, 128.0);
    }
    else
    {
        _422 = false;
    }
    if (_422)
    {
        vec2 _508 = pixel.lookup.xy / (pixel.lookup.xy + pixel.lookup.zw);
        tint = mix(tint, premultiplied(flash * u_tint), vec4(sample_has(shading.mode, 64.0) ? _508.x : _508.y));
        flash = vec4(0.0);
    }
    pixel.tint = vec4(tint.xyz * (1.0 - flash.w), sample_has(shading.mode, 32.0) ? 0.0 : tint.w);
    pixel.flash = vec4((flash.xyz * u_tint.xyz) * (flash.w * tint.w), shading.mode);
    return pixel;
}

void main()
{
    v_Pixel pixel = v_Pixel(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    bool _616 = false;
    pixel = corner(a_1, a_0, a_2, unpack(a_3, a_4), a_5);
    pixel.params = a_6;
    if (a_7.z > 0.0)
    {
        float _638 = clamp(u_view.y - (a_7.z * floor(u_view.y / a_7.z)), 0.0, a_7.z * 0.999998986721038818359375);
        if (!(_638 < a_7.x))
        {
            _616 = _638 >= a_7.y;
        }
        else
        {
            _616 = true;
        }
        if (_616)
        {
            pixel.position = vec4(2.0, 2.0, 2.0, 1.0);
        }
    }
    gl_Position = pixel.position;
    v_0 = pixel.lookup;
    v_1 = pixel.bounds;
    v_2 = pixel.tint;
    v_3 = pixel.flash;
    v_4 = pixel.shape;
    v_5 = pixel.frame;
    v_6 = pixel.params;
    v_7 = pixel.clip;
}

#endif
