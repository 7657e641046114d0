// It follows `interface.wgsl`. Colours are premultiplied sRGB values.

@group(0) @binding(1) var u_linear: sampler;
@group(0) @binding(2) var u_page0: texture_2d<f32>;
@group(0) @binding(3) var u_page1: texture_2d<f32>;
@group(0) @binding(4) var u_page2: texture_2d<f32>;
@group(0) @binding(5) var u_page3: texture_2d<f32>;
@group(0) @binding(6) var u_extra0: texture_2d<f32>;
@group(0) @binding(7) var u_extra1: texture_2d<f32>;
@group(0) @binding(8) var u_extra2: texture_2d<f32>;
@group(0) @binding(9) var u_extra3: texture_2d<f32>;

// In place of the number of a material's texture.
const ATLAS_OWN = -1.0;

var<private> v_pixel: AtlasPixel;
// For a material: how far `uv` moves in a pixel; the untrimmed sprite's size; what `set_params` gave.
var<private> v_uv_step: vec2f;
var<private> sprite_size: vec2f;
var<private> params: vec4f;

// One bilinear tap. A software rasteriser pays for each texture here, whether or not it is chosen.
fn sample_tap(extra: f32, mode: f32, texel: vec2f) -> vec4f {
    let slot = fract(mode / 4.0) * 4.0;
    let pages = sample_variant().y;
    var color: vec4f;
    var about: vec4f;
    if extra > 2.5 {
        about = u_call.extras[3];
        color = textureSampleLevel(u_extra3, u_linear, texel * about.xy, 0.0);
    } else if extra > 1.5 {
        about = u_call.extras[2];
        color = textureSampleLevel(u_extra2, u_linear, texel * about.xy, 0.0);
    } else if extra > 0.5 {
        about = u_call.extras[1];
        color = textureSampleLevel(u_extra1, u_linear, texel * about.xy, 0.0);
    } else if extra > -0.5 {
        about = u_call.extras[0];
        color = textureSampleLevel(u_extra0, u_linear, texel * about.xy, 0.0);
    } else if pages > 3.5 && slot > 3.0 {
        about = u_call.pages[3];
        color = textureSampleLevel(u_page3, u_linear, texel * about.xy, 0.0);
    } else if pages > 2.5 && slot > 2.0 {
        about = u_call.pages[2];
        color = textureSampleLevel(u_page2, u_linear, texel * about.xy, 0.0);
    } else if pages > 1.5 && slot > 1.0 {
        about = u_call.pages[1];
        color = textureSampleLevel(u_page1, u_linear, texel * about.xy, 0.0);
    } else {
        about = u_call.pages[0];
        color = textureSampleLevel(u_page0, u_linear, texel * about.xy, 0.0);
    }
    if sample_has_all() && sample_has(mode, ATLAS_STRAIGHT) {
        color = vec4f(color.rgb * color.a, color.a);
    }
    return sample_decoded(color, about.z);
}

// The average of the texels from `low` to `high`. One tap weighs two columns and two rows exactly, so
// nine taps an axis are exact for a box of up to 16 texels. A wider one spreads them out.
fn sample_average(extra: f32, mode: f32, low: vec2f, high: vec2f, bounds: vec4f) -> vec4f {
    // The GPU's own filter would let the colour of a transparent texel with straight alpha show.
    let pitch = select(2.0, 1.0, sample_has(mode, ATLAS_STRAIGHT));
    let stride = max((high - low) / 16.0, vec2f(1.0));
    let first = low / stride;
    let last = high / stride;
    var sum = vec4f(0.0);
    var start = floor(first);
    // One loop, too long to be unrolled: a compiler that unrolls pays for all taps at any size.
    loop {
        let end = min(last, start + pitch);
        let weight = end - max(first, start);
        let tap = (start + 0.5 + max(end - start - 1.0, vec2f(0.0)) / max(weight, vec2f(1e-6))) * stride;
        sum += sample_tap(extra, mode, clamp(tap, bounds.xy, bounds.zw)) * (weight.x * weight.y);
        start = select(vec2f(floor(first.x), end.y), vec2f(end.x, start.y), end.x < last.x);
        if !(start.y < last.y) {
            break;
        }
    }
    return sum / max((last.x - first.x) * (last.y - first.y), 1e-9);
}

// Pages filter linearly, which at the centre of a texel gives that texel alone.
fn sample_point(mode: f32, texel: vec2f) -> vec2f {
    return select(texel, floor(texel) + 0.5, sample_has(mode, ATLAS_NEAREST));
}

// What a picture shows at `lookup`, which is as in `AtlasPixel`.
fn sample_picture(extra: f32, mode: f32, lookup: vec4f, bounds: vec4f, frame: vec4f) -> vec4f {
    let point = clamp(sample_point(mode, lookup.xy), bounds.xy, bounds.zw);
    if !sample_has_all() {
        return sample_tap(extra, mode, point);
    }
    // A box one texel wide is linear filtering.
    var low = point - 0.5;
    var high = point + 0.5;
    var tapped = vec4f(low - 0.5, high + 0.5);
    if sample_has(mode, ATLAS_SMOOTH) {
        // A narrower one keeps texels sharp. It ends where the untrimmed picture does.
        let size = max(lookup.zw, vec2f(select(1.0, 1.0 / 64.0, sample_has(mode, ATLAS_NEAREST))));
        let least = min(frame.xy, frame.zw);
        let most = max(frame.xy, frame.zw);
        let center = clamp(lookup.xy, least, most);
        low = max(center - size / 2.0, least);
        high = min(center + size / 2.0, most);
        tapped = bounds;
    }
    return select(sample_average(extra, mode, low, high, tapped), vec4f(0.0), sample_has(mode, ATLAS_EMPTY));
}

fn sample_field(color: vec4f) -> f32 {
    let median = max(min(color.r, color.g), min(max(color.r, color.g), color.b));
    let inside = median - v_pixel.shape.y;
    let glow = saturate(1.0 + inside / max(v_pixel.shape.z, 1e-6));
    return select(saturate(inside * v_pixel.shape.x + 0.5), glow * glow, v_pixel.shape.z > 0.0);
}

// What the quad's own picture shows at a point. A shape is white.
fn sample_own(at: vec2f) -> vec4f {
    let mode = v_pixel.flash.w;
    let frame = v_pixel.frame;
    var texel = at;
    if sample_has_all() && sample_has(mode, ATLAS_REPEATED) {
        texel = frame.xy + fract((at - frame.xy) / (frame.zw - frame.xy)) * (frame.zw - frame.xy);
    }
    var color = sample_picture(ATLAS_OWN, mode, vec4f(texel, v_pixel.lookup.zw), v_pixel.bounds, frame);
    if sample_has_shapes() && sample_has(mode, ATLAS_FIELD * 4.0) {
        color = vec4f(sample_field(color));
    }
    let point = sample_point(mode, texel);
    if sample_has_all() && sample_has(mode, ATLAS_MASKED) {
        let other = sample_tap(ATLAS_OWN, mode, point + vec2f(0.0, v_pixel.shape.x));
        let conjoint = other + color * saturate(1.0 - other.a / max(color.a, 1e-3));
        color = select(color * other.a, conjoint, sample_has(mode, ATLAS_CONJOINT));
    }
    if sample_has_all() && sample_has(mode, ATLAS_CLEAR_BEYOND) {
        // What filtering would give if transparent texels lay beyond the bounds.
        let kept = saturate(1.0 - abs(point - clamp(point, v_pixel.bounds.xy, v_pixel.bounds.zw)));
        color *= kept.x * kept.y;
    }
    return select(vec4f(1.0), color, sample_is_picture(mode));
}

// How much of a pixel is covered by each of four edges that lie so far from its centre.
fn sample_ramp(inside: vec4f) -> vec4f {
    let linear = saturate(inside / v_pixel.shape.x + 0.5);
    if !sample_has_borders() {
        return linear;
    }
    // A soft edge eases in and out, much as a blur does.
    return mix(linear, linear * linear * (3.0 - 2.0 * linear), saturate(v_pixel.shape.x - 1.0));
}

// How much of the pixel a box covers.
fn sample_box(inside: vec4f, radii: vec2f) -> f32 {
    let sides = sample_ramp(inside);
    let slabs = max(sides.xy + sides.zw - 1.0, vec2f(0.0));
    // A corner is an ellipse. Its equation over the length of its gradient is nearly a distance.
    let shrink = 1.0 / max(radii, vec2f(1e-3));
    let point = max(1.0 - min(inside.xy, inside.zw) * shrink, vec2f(1e-6));
    let reach = length(point);
    let pace = reach / length(point * shrink);
    // A curve covers less of a pixel than its tangent does, by the mean gap between the two.
    let bend = shrink.x * shrink.y * pace;
    let gap = min(bend * bend * pace, 2.0) * min(v_pixel.shape.x, 1.0) / 24.0;
    let corner = sample_ramp(vec4f((1.0 - reach) * pace - gap)).x;
    return min(slabs.x * slabs.y, select(1.0, corner, min(point.x, point.y) > 1e-6));
}

// How much of the pixel lies between the ends of the arc.
fn sample_arc() -> f32 {
    let turns = v_pixel.shape.y;
    let ends = sample_ramp(v_pixel.shape.zwzw).xy;
    // Two edges at a sharp angle lie side by side, and at a blunt one they are nearly the same.
    let is_sharp = abs(turns - 0.5) > 0.25;
    let within = select(min(ends.x, ends.y), max(ends.x + ends.y - 1.0, 0.0), is_sharp);
    let around = select(max(ends.x, ends.y), min(ends.x + ends.y, 1.0), is_sharp);
    return select(select(around, within, turns <= 0.5), 1.0, turns == 0.0);
}

fn sample_coverage() -> f32 {
    if !sample_has_shapes() || sample_kind(v_pixel.flash.w) != ATLAS_BOX {
        return 1.0;
    }
    let radii = v_pixel.bounds.xy;
    if !sample_has_borders() {
        return sample_box(v_pixel.lookup, radii);
    }
    let borders = v_pixel.bounds.zw;
    let hole = sample_box(v_pixel.lookup - borders.xyxy, radii - borders);
    return max(sample_box(v_pixel.lookup, radii) - hole, 0.0) * sample_arc();
}

// Swaps the axes between a picture and its texture, if the mode says so.
fn sample_axes(mode: f32, pair: vec2f) -> vec2f {
    return select(pair, pair.yx, sample_has(mode, ATLAS_TRANSPOSED));
}

fn sprite(uv: vec2f) -> vec4f {
    let frame = v_pixel.frame;
    return sample_own(frame.xy + sample_axes(v_pixel.flash.w, uv) * (frame.zw - frame.xy));
}

// It is smoothed as if `uv` were the sprite's own.
fn sample_extra(extra: f32, mode: f32, frame: vec4f, bounds: vec4f, uv: vec2f) -> vec4f {
    let span = frame.zw - frame.xy;
    let lookup = vec4f(frame.xy + sample_axes(mode, uv) * span, sample_axes(mode, v_uv_step) * abs(span));
    return sample_picture(extra, mode, lookup, bounds, frame);
}

fn sample_extra0(uv: vec2f) -> vec4f {
    return sample_extra(0.0, u_call.extras[0].w, u_call.frames[0], u_call.bounds[0], uv);
}

fn sample_extra1(uv: vec2f) -> vec4f {
    return sample_extra(1.0, u_call.extras[1].w, u_call.frames[1], u_call.bounds[1], uv);
}

fn sample_extra2(uv: vec2f) -> vec4f {
    return sample_extra(2.0, u_call.extras[2].w, u_call.frames[2], u_call.bounds[2], uv);
}

fn sample_extra3(uv: vec2f) -> vec4f {
    return sample_extra(3.0, u_call.extras[3].w, u_call.frames[3], u_call.bounds[3], uv);
}

// Sets what a material reads, and returns its `uv`.
fn sample_uv() -> vec2f {
    let mode = v_pixel.flash.w;
    let lookup = v_pixel.lookup;
    params = v_pixel.params;
    if !sample_is_picture(mode) {
        sprite_size = v_pixel.frame.zw;
        v_uv_step = select(lookup.zw, 1.0 / (lookup.xy + lookup.zw), sample_kind(mode) == ATLAS_BOX);
        return v_pixel.frame.xy;
    }
    let span = v_pixel.frame.zw - v_pixel.frame.xy;
    sprite_size = sample_axes(mode, abs(span));
    v_uv_step = sample_axes(mode, lookup.zw / abs(span));
    let uv = sample_axes(mode, (lookup.xy - v_pixel.frame.xy) / span);
    return select(uv, fract(uv), sample_has(mode, ATLAS_REPEATED));
}

@fragment
fn atlas_fragment(pixel: AtlasPixel) -> @location(0) vec4f {
    v_pixel = pixel;
    let coverage = sample_coverage();
    let color = sample_color() * coverage;
    // What replaces must not do so beyond a shape.
    if sample_has_all() && (coverage == 0.0 || any(pixel.clip != saturate(pixel.clip))) {
        discard;
    }
    let flash = select(vec3f(0.0), pixel.flash.rgb * color.a, sample_has_shapes());
    return sample_encoded(color * pixel.tint + vec4f(flash, 0.0));
}
