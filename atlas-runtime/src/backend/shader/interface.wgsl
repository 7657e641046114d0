// What the two stages share. A material's text has the same scope as this and `fragment.wgsl`, so
// their names keep out of its way.
//
// All of this is translated to GLSL ES 1.00, which has no bit operations, no derivatives and no flat
// varyings, and promises 8 attributes and 8 varyings. `hooks.wgsl` has what each back end adds.

// The kinds and the flags of a `Mode`.
const ATLAS_SPRITE = 0.0;
const ATLAS_FIELD = 1.0;
const ATLAS_BOX = 2.0;
const ATLAS_NEAREST = 16.0;
const ATLAS_ADDITIVE = 32.0;
const ATLAS_TRANSPOSED = 64.0;
const ATLAS_GRADIENT = 128.0;
const ATLAS_SMOOTH = 256.0;
const ATLAS_STRAIGHT = 512.0;
const ATLAS_REPEATED = 1024.0;
const ATLAS_EMPTY = 2048.0;
const ATLAS_CLEAR_BEYOND = 4096.0;
const ATLAS_MASKED = 8192.0;
const ATLAS_CONJOINT = 32768.0;

// `Uniforms` explains the fields.
struct AtlasCall {
    axes: vec4f,
    shift: vec4f,
    screen: vec4f,
    view: vec4f,
    tint: vec4f,
    clip_x: vec4f,
    clip_y: vec4f,
    clip_1: vec4f,
    pages: mat4x4f,
    extras: mat4x4f,
    frames: mat4x4f,
    bounds: mat4x4f,
}

// Lengths are pixels of the screen, and texture coordinates are texels along the texture's axes.
struct AtlasPixel {
    @builtin(position) position: vec4f,
    // Of a picture, its point and the texels in a pixel. Of a box, how far it lies inside each side.
    @location(0) lookup: vec4f,
    // Of a picture, the least and greatest point that may be sampled. Of a box, its radii and borders.
    @location(1) bounds: vec4f,
    // What a premultiplied colour is multiplied by.
    @location(2) tint: vec4f,
    // What is added for each unit of its alpha; and the mode plus a half, which survives interpolation.
    @location(3) flash: vec4f,
    // Of a sprite, how far below its mask lies. Of a field, its range, edge and glow. Of a box, the
    // width of its edge, the turns of its arc, and how far it lies inside that arc's two ends.
    @location(4) shape: vec4f,
    // Of a picture, its untrimmed rectangle. Of a shape, its `uv` and its size.
    @location(5) frame: vec4f,
    @location(6) params: vec4f,
    // All four are from 0 to 1 within the turned clips.
    @location(7) clip: vec4f,
}

@group(0) @binding(0) var<uniform> u_call: AtlasCall;

fn sample_has(mode: f32, flag: f32) -> bool {
    return fract(mode * (0.5 / flag)) > 0.5;
}

fn sample_kind(mode: f32) -> f32 {
    return floor(fract(mode / 16.0) * 4.0);
}

fn sample_is_picture(mode: f32) -> bool {
    return !sample_has(mode, ATLAS_BOX * 4.0);
}

// Whether this variant has `Level::Shapes`, `Level::Borders`, and `Level::All`.
fn sample_has_shapes() -> bool {
    return sample_variant().x > 0.5;
}

fn sample_has_borders() -> bool {
    return sample_variant().x > 1.5;
}

fn sample_has_all() -> bool {
    return sample_variant().x > 2.5;
}
