// One entry point for each `Layout`. It follows `interface.wgsl`.

const SUBTEXELS = 4.0;
const FRACTIONS = 65535.0;
const TURN = 6.283185307179586;
// Hard edges and texels move this many pixels left and up. At half a pixel or a scale of 1.5, samples
// would otherwise lie exactly between two, and rounding would pick for each.
const TIE_BREAK = 1.0 / 128.0;

// As `Shading`.
struct Shading {
    texels: vec4f,
    params: vec3f,
    mode: f32,
}

fn unpack(texels: vec4f, rest: vec4f) -> Shading {
    let whole = sample_shorts(rest);
    return Shading(sample_shorts(texels), whole.xyz, whole.w + 0.5);
}

// The four bytes of two shorts.
fn bytes(shorts: vec2f) -> vec4f {
    let high = floor(shorts / 256.0);
    return vec4f(shorts - high * 256.0, high).xzyw;
}

fn transformed(axes: vec4f, point: vec2f) -> vec2f {
    return axes.xy * point.x + axes.zw * point.y;
}

// As `Shading::frame`.
fn frame_of(shading: Shading) -> vec4f {
    let direction = sign(shading.texels.zw - shading.texels.xy);
    return shading.texels / SUBTEXELS + bytes(shading.params.xy) / 2.0 * vec4f(-direction, direction);
}

// As `Quad::write_vertices`.
@vertex
fn atlas_quads(
    @location(0) unit: vec2f,
    @location(1) sides: vec4f,
    @location(2) axes: vec4f,
    @location(3) position: vec2f,
    @location(4) colors: vec4f,
    @location(5) texels: vec4f,
    @location(6) rest: vec4f,
) -> AtlasPixel {
    let shading = unpack(texels, rest);
    let kind = sample_kind(shading.mode);
    let pixel = 1.0 / u_call.view.x;
    let across = transformed(u_call.axes, axes.xy) * pixel;
    let down = transformed(u_call.axes, axes.zw) * pixel;
    let area = abs(across.x * down.y - across.y * down.x);
    let widths = max(area / max(vec2f(length(down), length(across)), vec2f(1e-9)), vec2f(1e-9));
    let size = max(sides.zw - sides.xy, vec2f(1e-9));
    let ends = shading.texels / SUBTEXELS;
    let stride = (ends.zw - ends.xy) / size;

    var reach = vec2f(0.0);
    if kind == ATLAS_BOX {
        reach = pixel / widths;
    } else if kind == ATLAS_SPRITE && (u_call.view.z > 0.5 || sample_has(shading.mode, ATLAS_SMOOTH)) {
        let margins = bytes(shading.params.xy) / 2.0;
        reach = min(mix(margins.xy, margins.zw, unit) / max(abs(stride), vec2f(1e-9)), pixel / widths);
    }
    reach *= unit * 2.0 - 1.0;
    var lookup = vec4f(mix(ends.xy, ends.zw, unit) + reach * stride, abs(stride) / widths);
    if kind == ATLAS_BOX {
        lookup = vec4f(unit, 1.0 - unit) * (size * widths + 2.0 * pixel).xyxy - pixel;
    }
    // Unlike `mix`, this gives each side exactly, so that neighbours meet.
    let local = sides.xy * (1.0 - unit) + sides.zw * unit + reach;
    // The `max` changes nothing, but keeps a compiler from adding the small terms to the large one first.
    let pivot = max(position - u_call.shift.zw, vec2f(-3e38));
    return corner(pivot + transformed(axes, local), lookup, colors, shading, frame_of(shading));
}

@vertex
fn atlas_vertices(
    @location(0) lookup: vec4f,
    @location(1) position: vec2f,
    @location(2) colors: vec4f,
    @location(3) texels: vec4f,
    @location(4) rest: vec4f,
) -> AtlasPixel {
    let shading = unpack(texels, rest);
    return corner(position, lookup, colors, shading, frame_of(shading));
}

@vertex
fn atlas_detailed_vertices(
    @location(0) lookup: vec4f,
    @location(1) position: vec2f,
    @location(2) colors: vec4f,
    @location(3) texels: vec4f,
    @location(4) rest: vec4f,
    @location(5) frame: vec4f,
    @location(6) params: vec4f,
    @location(7) timing: vec3f,
) -> AtlasPixel {
    var pixel = corner(position, lookup, colors, unpack(texels, rest), frame);
    pixel.params = params;
    if timing.z > 0.0 {
        // Rounding can take the remainder a little out of its range, where no frame would show.
        let remainder = u_call.view.y - timing.z * floor(u_call.view.y / timing.z);
        let time = clamp(remainder, 0.0, timing.z * 0.999999);
        if time < timing.x || time >= timing.y {
            pixel.position = vec4f(2.0, 2.0, 2.0, 1.0);
        }
    }
    return pixel;
}

// What becomes of a `Vertex`.
fn corner(position: vec2f, lookup: vec4f, colors: vec4f, shading: Shading, frame: vec4f) -> AtlasPixel {
    let mode = shading.mode;
    var pixel: AtlasPixel;
    if sample_is_picture(mode) {
        pixel = picture_corner(lookup, shading, frame);
    } else {
        pixel = box_corner(lookup, shading, frame);
    }

    var on_screen = transformed(u_call.axes, position) + u_call.shift.xy;
    if sample_has(mode, ATLAS_NEAREST) && !sample_has(mode, ATLAS_SMOOTH) {
        on_screen -= TIE_BREAK;
    }
    pixel.position = vec4f(on_screen * u_call.screen.xy + u_call.screen.zw, 0.0, 1.0);
    pixel.clip = u_call.clip_x * on_screen.x + u_call.clip_y * on_screen.y + u_call.clip_1;

    let shorts = sample_shorts(colors);
    var tint = premultiplied(bytes(shorts.xy) / 255.0 * u_call.tint);
    var flash = bytes(shorts.zw) / 255.0;
    if sample_has_shapes() && sample_has(mode, ATLAS_GRADIENT) {
        let shares = pixel.lookup.xy / (pixel.lookup.xy + pixel.lookup.zw);
        let share = select(shares.y, shares.x, sample_has(mode, ATLAS_TRANSPOSED));
        tint = mix(tint, premultiplied(flash * u_call.tint), share);
        flash = vec4f(0.0);
    }
    pixel.tint = vec4f(tint.rgb * (1.0 - flash.a), select(tint.a, 0.0, sample_has(mode, ATLAS_ADDITIVE)));
    pixel.flash = vec4f(flash.rgb * u_call.tint.rgb * (flash.a * tint.a), mode);
    return pixel;
}

fn premultiplied(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}

fn picture_corner(lookup: vec4f, shading: Shading, frame: vec4f) -> AtlasPixel {
    var pixel: AtlasPixel;
    let ends = shading.texels / SUBTEXELS;
    pixel.lookup = vec4f(lookup.xy, lookup.zw / u_call.view.x);
    pixel.bounds = vec4f(min(ends.xy, ends.zw), max(ends.xy, ends.zw));
    pixel.frame = frame;
    pixel.shape = vec4f(shading.params.z, 0.0, 0.0, 0.0);
    if sample_has(shading.mode, ATLAS_NEAREST) && !sample_has(shading.mode, ATLAS_SMOOTH) {
        pixel.bounds = vec4f(floor(pixel.bounds.xy) + 0.5, ceil(pixel.bounds.zw) - 0.5);
    }
    if sample_has_shapes() && sample_kind(shading.mode) == ATLAS_FIELD {
        let magnification = (1.0 / pixel.lookup.z + 1.0 / pixel.lookup.w) / 2.0;
        let range = max(shading.params.x / SUBTEXELS * magnification, 1.0);
        // An edge at the very end of the range would fill the quad.
        let edge = max(shading.params.y / FRACTIONS, 0.5 / range);
        pixel.shape = vec4f(range, edge, min(shading.params.z / FRACTIONS, edge), 0.0);
    }
    if sample_has(shading.mode, ATLAS_TRANSPOSED) {
        pixel.lookup = pixel.lookup.yxwz;
        pixel.bounds = pixel.bounds.yxwz;
        pixel.frame = pixel.frame.yxwz;
    }
    return pixel;
}

fn box_corner(lookup: vec4f, shading: Shading, frame: vec4f) -> AtlasPixel {
    var pixel: AtlasPixel;
    pixel.frame = frame;
    pixel.lookup = lookup / u_call.view.x;
    if !sample_has_shapes() || sample_kind(shading.mode) != ATLAS_BOX {
        return pixel;
    }
    let inside = lookup * u_call.view.x;
    let half_size = (inside.xy + inside.zw) / 2.0;
    let fractions = shading.params / FRACTIONS;
    let softness = fractions.x * 2.0 * half_size.x;
    pixel.lookup = inside - softness / 2.0;
    pixel.bounds = shading.texels / FRACTIONS * half_size.xyxy;
    if shading.texels.z == 0.0 {
        pixel.bounds = vec4f(pixel.bounds.xy, 1e9, 1e9);
    }
    let width = select(max(softness, 1.0), 1e-3, sample_has(shading.mode, ATLAS_NEAREST));
    pixel.shape = vec4f(width, fractions.z, 0.0, 0.0);
    if sample_has_borders() && fractions.z > 0.0 {
        let point = (inside.xy - inside.zw) / 2.0;
        let start = clockwise_of(point, fractions.y, half_size);
        let end = clockwise_of(point, fractions.y + fractions.z, half_size);
        pixel.shape = vec4f(width, fractions.z, start, -end);
    }
    return pixel;
}

// How far a point lies clockwise of the line through the middle of a box at this many turns.
fn clockwise_of(point: vec2f, turns: f32, half_size: vec2f) -> f32 {
    let direction = normalize(vec2f(cos(turns * TURN), sin(turns * TURN)) * half_size);
    return direction.x * point.y - direction.y * point.x;
}
