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
    bvec4 _84 = lessThan(shorts, vec4(0.0));
    return shorts + vec4(_84.x ? vec4(65536.0).x : vec4(0.0).x, _84.y ? vec4(65536.0).y : vec4(0.0).y, _84.z ? vec4(65536.0).z : vec4(0.0).z, _84.w ? vec4(65536.0).w : vec4(0.0).w);
}

Shading unpack(vec4 texels, vec4 rest)
{
    vec4 _93 = sample_shorts(rest);
    return Shading(sample_shorts(texels), _93.xyz, _93.w + 0.5);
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
    vec2 _107 = floor(shorts / vec2(256.0));
    return vec4(shorts - (_107 * 256.0), _107).xzyw;
}

vec4 frame_of(Shading shading)
{
    vec2 _137 = sign(shading.texels.zw - shading.texels.xy);
    return (shading.texels / vec4(4.0)) + ((bytes(shading.params.xy) / vec4(2.0)) * vec4(-_137, _137));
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
    bool _166 = false;
    bool _169 = false;
    vec4 _173 = shading.texels / vec4(4.0);
    pixel.lookup = vec4(lookup.xy, lookup.zw / vec2(u_view.x));
    pixel.bounds = vec4(min(_173.xy, _173.zw), max(_173.xy, _173.zw));
    pixel.frame = frame;
    pixel.shape = vec4(shading.params.z, 0.0, 0.0, 0.0);
    if (sample_has(shading.mode, 16.0))
    {
        _166 = !sample_has(shading.mode, 256.0);
    }
    else
    {
        _166 = false;
    }
    if (_166)
    {
        pixel.bounds = vec4(floor(pixel.bounds.xy) + vec2(0.5), ceil(pixel.bounds.zw) - vec2(0.5));
    }
    if (sample_has_shapes())
    {
        _169 = sample_kind(shading.mode) == 1.0;
    }
    else
    {
        _169 = false;
    }
    if (_169)
    {
        float _249 = max((shading.params.x / 4.0) * (((1.0 / pixel.lookup.z) + (1.0 / pixel.lookup.w)) / 2.0), 1.0);
        float _254 = max(shading.params.y / 65535.0, 0.5 / _249);
        pixel.shape = vec4(_249, _254, min(shading.params.z / 65535.0, _254), 0.0);
    }
    if (sample_has(shading.mode, 64.0))
    {
        pixel.lookup = pixel.lookup.yxwz;
        pixel.bounds = pixel.bounds.yxwz;
        pixel.frame = pixel.frame.yxwz;
    }
    return pixel;
}

bool sample_has_borders()
{
    return sample_variant().x > 1.5;
}

float clockwise_of(vec2 point, float turns, vec2 half_size)
{
    vec2 _292 = normalize(vec2(cos(turns * 6.283185482025146484375), sin(turns * 6.283185482025146484375)) * half_size);
    return (_292.x * point.y) - (_292.y * point.x);
}

v_Pixel box_corner(vec4 lookup, Shading shading, vec4 frame)
{
    v_Pixel pixel = v_Pixel(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    bool _314 = false;
    bool _316 = false;
    pixel.frame = frame;
    pixel.lookup = lookup / vec4(u_view.x);
    if (!(!sample_has_shapes()))
    {
        _314 = sample_kind(shading.mode) != 2.0;
    }
    else
    {
        _314 = true;
    }
    if (_314)
    {
        return pixel;
    }
    vec4 _340 = lookup * u_view.x;
    vec2 _344 = (_340.xy + _340.zw) / vec2(2.0);
    vec3 _346 = shading.params / vec3(65535.0);
    float _350 = (_346.x * 2.0) * _344.x;
    pixel.lookup = _340 - vec4(_350 / 2.0);
    pixel.bounds = (shading.texels / vec4(65535.0)) * _344.xyxy;
    if (shading.texels.z == 0.0)
    {
        pixel.bounds = vec4(pixel.bounds.xy, 1000000000.0, 1000000000.0);
    }
    float _373 = sample_has(shading.mode, 16.0) ? 0.001000000047497451305389404296875 : max(_350, 1.0);
    pixel.shape = vec4(_373, _346.z, 0.0, 0.0);
    if (sample_has_borders())
    {
        _316 = _346.z > 0.0;
    }
    else
    {
        _316 = false;
    }
    if (_316)
    {
        vec2 _389 = (_340.xy - _340.zw) / vec2(2.0);
        pixel.shape = vec4(_373, _346.z, clockwise_of(_389, _346.y, _344), -clockwise_of(_389, _346.y + _346.z, _344));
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
    bool _436 = false;
    bool _430 = false;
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
        _430 = !sample_has(shading.mode, 256.0);
    }
    else
    {
        _430 = false;
    }
    if (_430)
    {
        on_screen -= vec2(0.0078125);
    }
    pixel.position = vec4((on_screen * u_screen.xy) + u_screen.zw, 0.0, 1.0);
    pixel.clip = ((u_clip_x * on_screen.x) + (u_clip_y * on_screen.y)) + u_clip_1;
    vec4 _492 = sample_shorts(colors);
    tint = premultiplied((bytes(_492.xy) / vec4(255.0)) * u_tint);
    flash = bytes(_492.zw) / vec4(255.0);
    if (sample_has_shapes())
    {
        _436 = sample_has(shading.mode, 128.0);
    }
    else
    {
        _436 = false;
    }
    if (_436)
    {
        vec2 _522 = pixel.lookup.xy / (pixel.lookup.xy + pixel.lookup.zw);
        tint = mix(tint, premultiplied(flash * u_tint), vec4(sample_has(shading.mode, 64.0) ? _522.x : _522.y));
        flash = vec4(0.0);
    }
    pixel.tint = vec4(tint.xyz * (1.0 - flash.w), sample_has(shading.mode, 32.0) ? 0.0 : tint.w);
    pixel.flash = vec4((flash.xyz * u_tint.xyz) * (flash.w * tint.w), shading.mode);
    return pixel;
}

void main()
{
    bool _630 = false;
    vec4 lookup = vec4(0.0);
    vec2 reach = vec2(0.0);
    bool _632 = false;
    Shading _637 = unpack(a_5, a_6);
    float _639 = sample_kind(_637.mode);
    float _642 = 1.0 / u_view.x;
    vec2 _647 = transformed(u_axes, a_2.xy) * _642;
    vec2 _652 = transformed(u_axes, a_2.zw) * _642;
    vec2 _667 = max(vec2(abs((_647.x * _652.y) - (_647.y * _652.x))) / max(vec2(length(_652), length(_647)), vec2(9.999999717180685365747194737196e-10)), vec2(9.999999717180685365747194737196e-10));
    vec2 _671 = max(a_1.zw - a_1.xy, vec2(9.999999717180685365747194737196e-10));
    vec4 _673 = _637.texels / vec4(4.0);
    vec2 _677 = (_673.zw - _673.xy) / _671;
    if (_639 == 2.0)
    {
        reach = vec2(_642) / _667;
    }
    else
    {
        if (_639 == 0.0)
        {
            if (!(u_view.z > 0.5))
            {
                _632 = sample_has(_637.mode, 256.0);
            }
            else
            {
                _632 = true;
            }
            _630 = _632;
        }
        else
        {
            _630 = false;
        }
        if (_630)
        {
            vec4 _704 = bytes(_637.params.xy) / vec4(2.0);
            reach = min(mix(_704.xy, _704.zw, a_0) / max(abs(_677), vec2(9.999999717180685365747194737196e-10)), vec2(_642) / _667);
        }
    }
    reach *= ((a_0 * 2.0) - vec2(1.0));
    lookup = vec4(mix(_673.xy, _673.zw, a_0) + (reach * _677), abs(_677) / _667);
    if (_639 == 2.0)
    {
        lookup = (vec4(a_0, vec2(1.0) - a_0) * ((_671 * _667) + vec2(2.0 * _642)).xyxy) - vec4(_642);
    }
    v_Pixel _757 = corner(max(a_3 - u_shift.zw, vec2(-3.0000000054977557577780399428115e+38)) + transformed(a_2, ((a_1.xy * (vec2(1.0) - a_0)) + (a_1.zw * a_0)) + reach), lookup, a_4, _637, frame_of(_637));
    gl_Position = _757.position;
    v_0 = _757.lookup;
    v_1 = _757.bounds;
    v_2 = _757.tint;
    v_3 = _757.flash;
    v_4 = _757.shape;
    v_5 = _757.frame;
    v_6 = _757.params;
    v_7 = _757.clip;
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
    bvec4 _84 = lessThan(shorts, vec4(0.0));
    return shorts + vec4(_84.x ? vec4(65536.0).x : vec4(0.0).x, _84.y ? vec4(65536.0).y : vec4(0.0).y, _84.z ? vec4(65536.0).z : vec4(0.0).z, _84.w ? vec4(65536.0).w : vec4(0.0).w);
}

Shading unpack(vec4 texels, vec4 rest)
{
    vec4 _93 = sample_shorts(rest);
    return Shading(sample_shorts(texels), _93.xyz, _93.w + 0.5);
}

vec4 bytes(vec2 shorts)
{
    vec2 _107 = floor(shorts / vec2(256.0));
    return vec4(shorts - (_107 * 256.0), _107).xzyw;
}

vec4 frame_of(Shading shading)
{
    vec2 _137 = sign(shading.texels.zw - shading.texels.xy);
    return (shading.texels / vec4(4.0)) + ((bytes(shading.params.xy) / vec4(2.0)) * vec4(-_137, _137));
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
    bool _166 = false;
    bool _169 = false;
    vec4 _173 = shading.texels / vec4(4.0);
    pixel.lookup = vec4(lookup.xy, lookup.zw / vec2(u_view.x));
    pixel.bounds = vec4(min(_173.xy, _173.zw), max(_173.xy, _173.zw));
    pixel.frame = frame;
    pixel.shape = vec4(shading.params.z, 0.0, 0.0, 0.0);
    if (sample_has(shading.mode, 16.0))
    {
        _166 = !sample_has(shading.mode, 256.0);
    }
    else
    {
        _166 = false;
    }
    if (_166)
    {
        pixel.bounds = vec4(floor(pixel.bounds.xy) + vec2(0.5), ceil(pixel.bounds.zw) - vec2(0.5));
    }
    if (sample_has_shapes())
    {
        _169 = sample_kind(shading.mode) == 1.0;
    }
    else
    {
        _169 = false;
    }
    if (_169)
    {
        float _249 = max((shading.params.x / 4.0) * (((1.0 / pixel.lookup.z) + (1.0 / pixel.lookup.w)) / 2.0), 1.0);
        float _254 = max(shading.params.y / 65535.0, 0.5 / _249);
        pixel.shape = vec4(_249, _254, min(shading.params.z / 65535.0, _254), 0.0);
    }
    if (sample_has(shading.mode, 64.0))
    {
        pixel.lookup = pixel.lookup.yxwz;
        pixel.bounds = pixel.bounds.yxwz;
        pixel.frame = pixel.frame.yxwz;
    }
    return pixel;
}

bool sample_has_borders()
{
    return sample_variant().x > 1.5;
}

float clockwise_of(vec2 point, float turns, vec2 half_size)
{
    vec2 _292 = normalize(vec2(cos(turns * 6.283185482025146484375), sin(turns * 6.283185482025146484375)) * half_size);
    return (_292.x * point.y) - (_292.y * point.x);
}

v_Pixel box_corner(vec4 lookup, Shading shading, vec4 frame)
{
    v_Pixel pixel = v_Pixel(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    bool _314 = false;
    bool _316 = false;
    pixel.frame = frame;
    pixel.lookup = lookup / vec4(u_view.x);
    if (!(!sample_has_shapes()))
    {
        _314 = sample_kind(shading.mode) != 2.0;
    }
    else
    {
        _314 = true;
    }
    if (_314)
    {
        return pixel;
    }
    vec4 _340 = lookup * u_view.x;
    vec2 _344 = (_340.xy + _340.zw) / vec2(2.0);
    vec3 _346 = shading.params / vec3(65535.0);
    float _350 = (_346.x * 2.0) * _344.x;
    pixel.lookup = _340 - vec4(_350 / 2.0);
    pixel.bounds = (shading.texels / vec4(65535.0)) * _344.xyxy;
    if (shading.texels.z == 0.0)
    {
        pixel.bounds = vec4(pixel.bounds.xy, 1000000000.0, 1000000000.0);
    }
    float _373 = sample_has(shading.mode, 16.0) ? 0.001000000047497451305389404296875 : max(_350, 1.0);
    pixel.shape = vec4(_373, _346.z, 0.0, 0.0);
    if (sample_has_borders())
    {
        _316 = _346.z > 0.0;
    }
    else
    {
        _316 = false;
    }
    if (_316)
    {
        vec2 _389 = (_340.xy - _340.zw) / vec2(2.0);
        pixel.shape = vec4(_373, _346.z, clockwise_of(_389, _346.y, _344), -clockwise_of(_389, _346.y + _346.z, _344));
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
    bool _436 = false;
    bool _430 = false;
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
        _430 = !sample_has(shading.mode, 256.0);
    }
    else
    {
        _430 = false;
    }
    if (_430)
    {
        on_screen -= vec2(0.0078125);
    }
    pixel.position = vec4((on_screen * u_screen.xy) + u_screen.zw, 0.0, 1.0);
    pixel.clip = ((u_clip_x * on_screen.x) + (u_clip_y * on_screen.y)) + u_clip_1;
    vec4 _492 = sample_shorts(colors);
    tint = premultiplied((bytes(_492.xy) / vec4(255.0)) * u_tint);
    flash = bytes(_492.zw) / vec4(255.0);
    if (sample_has_shapes())
    {
        _436 = sample_has(shading.mode, 128.0);
    }
    else
    {
        _436 = false;
    }
    if (_436)
    {
        vec2 _522 = pixel.lookup.xy / (pixel.lookup.xy + pixel.lookup.zw);
        tint = mix(tint, premultiplied(flash * u_tint), vec4(sample_has(shading.mode, 64.0) ? _522.x : _522.y));
        flash = vec4(0.0);
    }
    pixel.tint = vec4(tint.xyz * (1.0 - flash.w), sample_has(shading.mode, 32.0) ? 0.0 : tint.w);
    pixel.flash = vec4((flash.xyz * u_tint.xyz) * (flash.w * tint.w), shading.mode);
    return pixel;
}

void main()
{
    Shading _620 = unpack(a_3, a_4);
    v_Pixel _622 = corner(a_1, a_0, a_2, _620, frame_of(_620));
    gl_Position = _622.position;
    v_0 = _622.lookup;
    v_1 = _622.bounds;
    v_2 = _622.tint;
    v_3 = _622.flash;
    v_4 = _622.shape;
    v_5 = _622.frame;
    v_6 = _622.params;
    v_7 = _622.clip;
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
    bvec4 _84 = lessThan(shorts, vec4(0.0));
    return shorts + vec4(_84.x ? vec4(65536.0).x : vec4(0.0).x, _84.y ? vec4(65536.0).y : vec4(0.0).y, _84.z ? vec4(65536.0).z : vec4(0.0).z, _84.w ? vec4(65536.0).w : vec4(0.0).w);
}

Shading unpack(vec4 texels, vec4 rest)
{
    vec4 _93 = sample_shorts(rest);
    return Shading(sample_shorts(texels), _93.xyz, _93.w + 0.5);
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
    bool _166 = false;
    bool _169 = false;
    vec4 _173 = shading.texels / vec4(4.0);
    pixel.lookup = vec4(lookup.xy, lookup.zw / vec2(u_view.x));
    pixel.bounds = vec4(min(_173.xy, _173.zw), max(_173.xy, _173.zw));
    pixel.frame = frame;
    pixel.shape = vec4(shading.params.z, 0.0, 0.0, 0.0);
    if (sample_has(shading.mode, 16.0))
    {
        _166 = !sample_has(shading.mode, 256.0);
    }
    else
    {
        _166 = false;
    }
    if (_166)
    {
        pixel.bounds = vec4(floor(pixel.bounds.xy) + vec2(0.5), ceil(pixel.bounds.zw) - vec2(0.5));
    }
    if (sample_has_shapes())
    {
        _169 = sample_kind(shading.mode) == 1.0;
    }
    else
    {
        _169 = false;
    }
    if (_169)
    {
        float _249 = max((shading.params.x / 4.0) * (((1.0 / pixel.lookup.z) + (1.0 / pixel.lookup.w)) / 2.0), 1.0);
        float _254 = max(shading.params.y / 65535.0, 0.5 / _249);
        pixel.shape = vec4(_249, _254, min(shading.params.z / 65535.0, _254), 0.0);
    }
    if (sample_has(shading.mode, 64.0))
    {
        pixel.lookup = pixel.lookup.yxwz;
        pixel.bounds = pixel.bounds.yxwz;
        pixel.frame = pixel.frame.yxwz;
    }
    return pixel;
}

bool sample_has_borders()
{
    return sample_variant().x > 1.5;
}

float clockwise_of(vec2 point, float turns, vec2 half_size)
{
    vec2 _292 = normalize(vec2(cos(turns * 6.283185482025146484375), sin(turns * 6.283185482025146484375)) * half_size);
    return (_292.x * point.y) - (_292.y * point.x);
}

v_Pixel box_corner(vec4 lookup, Shading shading, vec4 frame)
{
    v_Pixel pixel = v_Pixel(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    bool _314 = false;
    bool _316 = false;
    pixel.frame = frame;
    pixel.lookup = lookup / vec4(u_view.x);
    if (!(!sample_has_shapes()))
    {
        _314 = sample_kind(shading.mode) != 2.0;
    }
    else
    {
        _314 = true;
    }
    if (_314)
    {
        return pixel;
    }
    vec4 _340 = lookup * u_view.x;
    vec2 _344 = (_340.xy + _340.zw) / vec2(2.0);
    vec3 _346 = shading.params / vec3(65535.0);
    float _350 = (_346.x * 2.0) * _344.x;
    pixel.lookup = _340 - vec4(_350 / 2.0);
    pixel.bounds = (shading.texels / vec4(65535.0)) * _344.xyxy;
    if (shading.texels.z == 0.0)
    {
        pixel.bounds = vec4(pixel.bounds.xy, 1000000000.0, 1000000000.0);
    }
    float _373 = sample_has(shading.mode, 16.0) ? 0.001000000047497451305389404296875 : max(_350, 1.0);
    pixel.shape = vec4(_373, _346.z, 0.0, 0.0);
    if (sample_has_borders())
    {
        _316 = _346.z > 0.0;
    }
    else
    {
        _316 = false;
    }
    if (_316)
    {
        vec2 _389 = (_340.xy - _340.zw) / vec2(2.0);
        pixel.shape = vec4(_373, _346.z, clockwise_of(_389, _346.y, _344), -clockwise_of(_389, _346.y + _346.z, _344));
    }
    return pixel;
}

vec2 transformed(vec4 axes, vec2 point)
{
    return (axes.xy * point.x) + (axes.zw * point.y);
}

vec4 bytes(vec2 shorts)
{
    vec2 _107 = floor(shorts / vec2(256.0));
    return vec4(shorts - (_107 * 256.0), _107).xzyw;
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
    bool _436 = false;
    bool _430 = false;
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
        _430 = !sample_has(shading.mode, 256.0);
    }
    else
    {
        _430 = false;
    }
    if (_430)
    {
        on_screen -= vec2(0.0078125);
    }
    pixel.position = vec4((on_screen * u_screen.xy) + u_screen.zw, 0.0, 1.0);
    pixel.clip = ((u_clip_x * on_screen.x) + (u_clip_y * on_screen.y)) + u_clip_1;
    vec4 _492 = sample_shorts(colors);
    tint = premultiplied((bytes(_492.xy) / vec4(255.0)) * u_tint);
    flash = bytes(_492.zw) / vec4(255.0);
    if (sample_has_shapes())
    {
        _436 = sample_has(shading.mode, 128.0);
    }
    else
    {
        _436 = false;
    }
    if (_436)
    {
        vec2 _522 = pixel.lookup.xy / (pixel.lookup.xy + pixel.lookup.zw);
        tint = mix(tint, premultiplied(flash * u_tint), vec4(sample_has(shading.mode, 64.0) ? _522.x : _522.y));
        flash = vec4(0.0);
    }
    pixel.tint = vec4(tint.xyz * (1.0 - flash.w), sample_has(shading.mode, 32.0) ? 0.0 : tint.w);
    pixel.flash = vec4((flash.xyz * u_tint.xyz) * (flash.w * tint.w), shading.mode);
    return pixel;
}

void main()
{
    v_Pixel pixel = v_Pixel(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    bool _630 = false;
    pixel = corner(a_1, a_0, a_2, unpack(a_3, a_4), a_5);
    pixel.params = a_6;
    if (a_7.z > 0.0)
    {
        float _652 = clamp(u_view.y - (a_7.z * floor(u_view.y / a_7.z)), 0.0, a_7.z * 0.999998986721038818359375);
        if (!(_652 < a_7.x))
        {
            _630 = _652 >= a_7.y;
        }
        else
        {
            _630 = true;
        }
        if (_630)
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
