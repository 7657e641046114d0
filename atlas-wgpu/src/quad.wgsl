// Draws each instance as one `Facet`. `shader.rs` adds `atlas_color`, `ATLAS_VECTORS` and
// `ATLAS_HAS_MARGIN`. A material's text shares this scope, so names here keep out of its way.
// Colours are premultiplied sRGB values until the last line.

// The bits of a `Mode`.
const ATLAS_PIECE = 16u;
const ATLAS_TRANSPOSED = 1u << 8;
const ATLAS_NEAREST = 2u << 8;
const ATLAS_ADDITIVE = 4u << 8;
const ATLAS_SOLID = 8u << 8;
const ATLAS_EMPTY = 16u << 8;
const ATLAS_STRAIGHT = 32u << 8;
const ATLAS_REPEATED = 64u << 8;
const ATLAS_SMOOTH = 128u << 8;
const ATLAS_OUTLINE = 1u;
const ATLAS_SHADOW = 2u;
const ATLAS_LATER = 2u;
const ATLAS_SUBTEXELS = 4.0;
const ATLAS_SHARPNESS_STEPS = 32.0;

struct AtlasSlot {
    texel_size: vec2f,
    linear_light: f32,
    padding: f32,
}

// A material's `Sampler`.
struct AtlasExtra {
    frame: vec4f,
    bounds: vec4f,
    mode: vec4u,
}

struct AtlasCall {
    // As in `View`.
    offset: vec2f,
    axis: vec2f,
    screen_size: vec2f,
    scale: f32,
    linear_light: f32,
    // The view's turned clip, or zeros, which hold every pixel.
    clip_x: vec4f,
    clip_y: vec4f,
    slots: array<AtlasSlot, 8>,
    extras: array<AtlasExtra, 4>,
    // The material's uniforms, one after another.
    numbers: array<vec4f, ATLAS_VECTORS>,
}

struct AtlasFacet {
    @location(0) corner0: vec4f,
    @location(1) corner1: vec4f,
    @location(2) corner2: vec4f,
    @location(3) corner3: vec4f,
    @location(4) color0: vec4f,
    @location(5) color1: vec4f,
    @location(6) color2: vec4f,
    @location(7) color3: vec4f,
    @location(8) bounds: vec4u,
    @location(9) flash: vec4f,
    @location(10) mode: u32,
    @location(11) frame: vec4f,
    @location(12) params: vec4f,
    @location(13) density: vec2f,
}

struct AtlasPixel {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
    @location(1) tint: vec4f,
    @location(2) @interpolate(flat, either) bounds: vec4f,
    @location(3) @interpolate(flat, either) flash: vec4f,
    @location(4) @interpolate(flat, either) mode: u32,
    @location(5) @interpolate(flat, either) frame: vec4f,
    @location(6) @interpolate(flat, either) params: vec4f,
    @location(7) @interpolate(flat, either) density: vec2f,
}

@group(0) @binding(0) var<uniform> u_call: AtlasCall;
@group(0) @binding(1) var u_linear: sampler;
@group(0) @binding(2) var u_page0: texture_2d<f32>;
@group(0) @binding(3) var u_page1: texture_2d<f32>;
@group(0) @binding(4) var u_page2: texture_2d<f32>;
@group(0) @binding(5) var u_page3: texture_2d<f32>;

var<private> v_in: AtlasPixel;

fn atlas_turned(point: vec2f, axis: vec2f) -> vec2f {
    return point.x * axis + point.y * vec2f(-axis.y, axis.x);
}

fn atlas_has(mode: u32, flag: u32) -> bool {
    return (mode & flag) != 0u;
}

@vertex
fn atlas_vertex(@builtin(vertex_index) index: u32, facet: AtlasFacet) -> AtlasPixel {
    // A strip of the corners 1, 2, 0 and 3 has the facet's own two triangles.
    var corners = array(facet.corner1, facet.corner2, facet.corner0, facet.corner3);
    var colors = array(facet.color1, facet.color2, facet.color0, facet.color3);
    let corner = corners[index];
    let color = colors[index];
    let on_screen = atlas_turned(corner.xy, u_call.axis) + u_call.offset;
    return AtlasPixel(
        vec4f(on_screen / u_call.screen_size * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0),
        corner.zw,
        vec4f(color.rgb * color.a, color.a),
        vec4f(facet.bounds) / ATLAS_SUBTEXELS,
        facet.flash,
        facet.mode,
        facet.frame,
        facet.params,
        facet.density,
    );
}

fn atlas_decoded(value: vec3f) -> vec3f {
    return select(pow((max(value, vec3f()) + 0.055) / 1.055, vec3f(2.4)), value / 12.92, value <= vec3f(0.04045));
}

fn atlas_encoded(light: vec3f) -> vec3f {
    return select(1.055 * pow(max(light, vec3f(1e-9)), vec3f(1.0 / 2.4)) - 0.055, light * 12.92, light <= vec3f(0.0031308));
}

// The curve applies to straight colours. What exceeds the alpha is added light, and converts alone.
fn atlas_to_light(color: vec4f) -> vec4f {
    let covering = min(color.rgb, color.aaa);
    let light = atlas_decoded(covering / max(color.a, 1e-6)) * color.a;
    return vec4f(light + atlas_decoded(color.rgb - covering), color.a);
}

fn atlas_from_light(color: vec4f) -> vec4f {
    let covering = min(color.rgb, color.aaa);
    let value = atlas_encoded(covering / max(color.a, 1e-6)) * color.a;
    return vec4f(value + atlas_encoded(color.rgb - covering), color.a);
}

// Straight alpha takes a tap for each texel, since the GPU's own filter would let the colour of a
// transparent one show.
fn sample_taps(mode: u32) -> i32 {
    return select(1, 4, atlas_has(mode, ATLAS_STRAIGHT));
}

// Where one of them lies, and its weight.
fn sample_tap(texel: vec2f, tap: i32, mode: u32) -> vec3f {
    let corner = floor(texel - 0.5) + 0.5 + vec2f(vec2(tap % 2, tap / 2));
    let center = select(texel, corner, atlas_has(mode, ATLAS_STRAIGHT));
    let weights = 1.0 - abs(texel - center);
    return vec3f(center, weights.x * weights.y);
}

fn sample_premultiplied(color: vec4f, mode: u32) -> vec4f {
    return vec4f(color.rgb * select(1.0, color.a, atlas_has(mode, ATLAS_STRAIGHT)), color.a);
}

fn sample_page(texel: vec2f, bounds: vec4f) -> vec4f {
    let slot = v_in.mode & 3u;
    var sum = vec4f(0.0);
    for (var index = 0; index < sample_taps(v_in.mode); index++) {
        let tap = sample_tap(clamp(texel, bounds.xy, bounds.zw), index, v_in.mode);
        let point = tap.xy * u_call.slots[slot].texel_size;
        var color: vec4f;
        switch slot {
            case 0u: { color = textureSampleLevel(u_page0, u_linear, point, 0.0); }
            case 1u: { color = textureSampleLevel(u_page1, u_linear, point, 0.0); }
            case 2u: { color = textureSampleLevel(u_page2, u_linear, point, 0.0); }
            default: { color = textureSampleLevel(u_page3, u_linear, point, 0.0); }
        }
        sum += sample_premultiplied(color, v_in.mode) * tap.z;
    }
    return sum;
}

// Pages filter linearly, which at the centre of a texel gives that texel alone.
fn sample_point(texel: vec2f, is_nearest: bool) -> vec2f {
    return select(texel, floor(texel) + 0.5, is_nearest);
}

// What the flags solid and empty, and the format of a user's texture, make of a texel.
fn sample_flagged(texel: vec4f, mode: u32, slot: u32) -> vec4f {
    var color = texel;
    if u_call.slots[slot].linear_light > 0.0 {
        color = atlas_from_light(color);
    }
    color = select(color, vec4f(0.0), atlas_has(mode, ATLAS_EMPTY));
    return select(color, vec4f(1.0), atlas_has(mode, ATLAS_SOLID));
}

// The `Halo`, or zero.
fn sample_halo() -> u32 {
    return (v_in.mode >> 2u) & 3u;
}

// The `Neighbor`, or zero.
fn sample_order() -> u32 {
    return (v_in.mode >> 5u) & 3u;
}

// The average of the texels under a pixel, as far as that lies within the untrimmed sprite. One
// bilinear tap weighs two columns and two rows exactly, so nine taps an axis are exact for a box of
// up to 16 texels. A wider one spreads them out.
fn sample_average(texel: vec2f, bounds: vec4f) -> vec4f {
    // A box one texel wide is linear filtering, and a narrower one keeps texels sharp.
    let least = select(1.0, 1.0 / 64.0, atlas_has(v_in.mode, ATLAS_NEAREST));
    let size = max(v_in.density / u_call.scale, vec2f(least));
    let frame = select(vec4f(texel - size, texel + size), v_in.frame, sample_order() == 0u);
    let first = min(frame.xy, frame.zw);
    let last = max(frame.xy, frame.zw);
    let stride = max(size / 16.0, vec2f(1.0));
    let center = clamp(texel, first, last);
    let low = max(center - size / 2.0, first) / stride;
    let high = min(center + size / 2.0, last) / stride;
    var sum = vec4f(0.0);
    var start = floor(low);
    // One loop, too long to be unrolled: a compiler that unrolls pays for all taps at any size.
    for (var count = 0; count < 9 * 9; count++) {
        let end = min(high, start + 2.0);
        let weight = end - max(low, start);
        let tap = (start + 0.5 + max(end - start - 1.0, vec2f(0.0)) / weight) * stride;
        sum += sample_page(tap, bounds) * (weight.x * weight.y);
        start = select(vec2f(floor(low.x), end.y), vec2f(end.x, start.y), end.x < high.x);
        if start.y >= high.y {
            break;
        }
    }
    return sum / max((high.x - low.x) * (high.y - low.y), 1e-9);
}

// What the picture within `bounds` shows at a point.
fn sample_picture(texel: vec2f, bounds: vec4f) -> vec4f {
    if atlas_has(v_in.mode, ATLAS_SMOOTH) {
        return sample_average(texel, bounds);
    }
    return sample_page(sample_point(texel, atlas_has(v_in.mode, ATLAS_NEAREST)), bounds);
}

// As `Neighbor` says.
fn sample_neighbor(point: vec2f) -> vec4f {
    let ordered = select(point, point.yx, atlas_has(v_in.mode, ATLAS_TRANSPOSED));
    let texel = atlas_turned(ordered, v_in.frame.xy) + v_in.frame.zw;
    let beyond = abs(texel - clamp(texel, v_in.params.xy, v_in.params.zw));
    return sample_picture(texel, v_in.params) * step(max(beyond.x, beyond.y), 0.5);
}

// What is left of a layer of text, of which the layers above leave the share `open`. Faded, they
// will hide less of it than they cover.
fn sample_left(open: f32) -> f32 {
    let opacity = select(v_in.tint.a, 0.0, atlas_has(v_in.mode, ATLAS_ADDITIVE));
    return open / max(1.0 - opacity * (1.0 - open), 1e-4);
}

fn sample_median(color: vec4f) -> f32 {
    return max(min(color.r, color.g), min(max(color.r, color.g), color.b));
}

fn sample_within(color: vec4f, edge: f32, sharpness: f32) -> f32 {
    return saturate((sample_median(color) - edge) * sharpness + 0.5);
}

// The coverage of a letter or of its halo, whose flash is as `Halo` says, and that of the same
// glyph's layers above. A shadow has those at `unmoved`.
fn sample_layers(color: vec4f, unmoved: vec4f) -> vec2f {
    let sharpness = max(f32(v_in.mode >> 16u) / ATLAS_SHARPNESS_STEPS * u_call.scale, 1.0);
    let letter = sample_within(color, 0.5, sharpness);
    // An edge at the very end of the range would fill the quad.
    let edge = max(v_in.flash.r, 0.5 / sharpness);
    let outline = sample_within(color, edge, sharpness);
    let glow = saturate(1.0 + (sample_median(color) - edge) / max(min(v_in.flash.g, edge), 1e-4));
    var layers = vec2f(letter, 0.0);
    if sample_halo() == ATLAS_OUTLINE {
        layers = vec2f(v_in.flash.a * outline, letter);
    } else if sample_halo() == ATLAS_SHADOW {
        layers = vec2f(v_in.flash.a * outline, sample_within(unmoved, edge, sharpness));
    } else if sample_halo() != 0u {
        layers = vec2f(v_in.flash.a * glow * glow, outline);
    }
    return layers;
}

fn sample_field(color: vec4f, texel: vec2f) -> f32 {
    let unmoved = texel + (v_in.flash.gb * 255.0 - 128.0) / ATLAS_SUBTEXELS;
    let own = sample_layers(color, sample_page(unmoved, v_in.bounds));
    var open = 1.0 - own.y;
    if sample_order() != 0u {
        let other = sample_layers(sample_neighbor(texel), sample_neighbor(unmoved));
        open *= (1.0 - other.y) * select(1.0, 1.0 - other.x, sample_order() == ATLAS_LATER);
    }
    return own.x * sample_left(open);
}

fn sample_sprite(point: vec2f) -> vec4f {
    let mode = v_in.mode;
    var texel = point;
    if atlas_has(mode, ATLAS_REPEATED) {
        let span = v_in.frame.zw - v_in.frame.xy;
        texel -= span * floor((texel - v_in.frame.xy) / span);
    }
    var color = sample_picture(texel, v_in.bounds);
    // A piece keeps something else in the bytes of the sharpness.
    if (mode >> 16u) != 0u && !atlas_has(mode, ATLAS_PIECE) {
        color = vec4f(sample_field(color, texel));
    } else if sample_order() != 0u {
        let open = 1.0 - sample_neighbor(texel).a;
        color *= select(vec4f(vec3f(open), 1.0), vec4f(sample_left(open)), sample_order() == ATLAS_LATER);
    }
    if ATLAS_HAS_MARGIN {
        // What filtering would give if transparent texels lay beyond the bounds.
        texel = sample_point(texel, atlas_has(mode, ATLAS_NEAREST) && !atlas_has(mode, ATLAS_SMOOTH));
        let kept = saturate(1.0 - abs(texel - clamp(texel, v_in.bounds.xy, v_in.bounds.zw)));
        color *= kept.x * kept.y;
    }
    return sample_flagged(color, mode, mode & 3u);
}

// Whether the pixel is within the turned clip, and its facet `holds` it.
fn atlas_shows() -> bool {
    let pixel = vec3f(v_in.position.xy, 1.0);
    let clip = vec2f(dot(u_call.clip_x.xyz, pixel), dot(u_call.clip_y.xyz, pixel));
    let back = vec2f(1.0, -1.0);
    let world = atlas_turned(pixel.xy - u_call.offset, u_call.axis * back) / (u_call.scale * u_call.scale);
    let local = atlas_turned(world - v_in.frame.xy, v_in.frame.zw * back);
    let holds = all(local >= v_in.params.xy) && all(local < v_in.params.zw);
    return all(clip == saturate(clip)) && (holds || !atlas_has(v_in.mode, ATLAS_PIECE));
}

@fragment
fn atlas_fragment(pixel: AtlasPixel) -> @location(0) vec4f {
    v_in = pixel;
    let tinted = atlas_color() * pixel.tint;
    if !atlas_shows() {
        discard;
    }
    let flash = select(0.0, pixel.flash.a, sample_halo() == 0u);
    let alpha = select(tinted.a, 0.0, atlas_has(pixel.mode, ATLAS_ADDITIVE));
    let color = vec4f(mix(tinted.rgb, pixel.flash.rgb * tinted.a, flash), alpha);
    if u_call.linear_light > 0.0 {
        return atlas_to_light(color);
    }
    return color;
}
