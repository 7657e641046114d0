//! What becomes of a vertex, as `corner` in `vertex.wgsl` has it. `interface.wgsl` explains the fields.

use std::f32::consts::TAU;

use atlas_runtime::Color;
use atlas_runtime::backend::{Kind, Mode, Shading, Sides, Uniforms, Vertex};

const FRACTIONS: f32 = 65_535.0;
const TIE_BREAK: f64 = 1.0 / 128.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Corner {
    pub(super) position: [f64; 2],
    pub(super) mode: Mode,
    pub(super) lookup: [f32; 4],
    pub(super) bounds: [f32; 4],
    pub(super) tint: [f32; 4],
    pub(super) flash: [f32; 4],
    pub(super) shape: [f32; 4],
    pub(super) frame: [f32; 4],
}

impl Corner {
    pub(super) fn new(vertex: &Vertex, frame: Sides, uniforms: &Uniforms) -> Self {
        let (mode, matrix) = (vertex.shading.mode, uniforms.matrix);
        let is_hard = mode.has(Mode::NEAREST) && !mode.has(Mode::SMOOTH);
        let corner = match mode.kind() {
            Kind::Sprite | Kind::Field => Self::of_picture(vertex, frame, is_hard, uniforms.scale),
            Kind::Box => Self::of_box(vertex, uniforms.scale),
            Kind::Solid => Self::default(),
        };
        let [x, y] = vertex.position.map(f64::from);
        let position = [0, 1].map(|axis| {
            let turned = f64::from(matrix.x[axis]) * x + f64::from(matrix.y[axis]) * y;
            turned + f64::from(uniforms.offset[axis]) - if is_hard { TIE_BREAK } else { 0.0 }
        });

        let tinted = |color: Color| {
            let channels = <[f32; 4]>::from(color);
            let [red, green, blue, alpha] = [0, 1, 2, 3].map(|it| channels[it] * uniforms.tint[it]);
            [red * alpha, green * alpha, blue * alpha, alpha]
        };
        let (mut tint, mut flash) = (tinted(vertex.color), <[f32; 4]>::from(vertex.flash));
        if mode.has(Mode::GRADIENT) {
            let (axis, last) = (usize::from(!mode.has(Mode::TRANSPOSED)), tinted(vertex.flash));
            let share = corner.lookup[axis] / (corner.lookup[axis] + corner.lookup[axis + 2]);
            (tint, flash) =
                ([0, 1, 2, 3].map(|it| tint[it] + (last[it] - tint[it]) * share), [0.0; 4]);
        }
        let (amount, alpha) = (flash[3], tint[3]);
        let [red, green, blue] = [0, 1, 2].map(|it| flash[it] * uniforms.tint[it] * amount * alpha);
        let flash = [red, green, blue, 0.0];
        tint = tint.map(|channel| channel * (1.0 - amount));
        tint[3] = if mode.has(Mode::ADDITIVE) { 0.0 } else { alpha };
        Self { position, mode, tint, flash, ..corner }
    }

    fn of_picture(vertex: &Vertex, frame: Sides, is_hard: bool, scale: f32) -> Self {
        let (Shading { params, mode, .. }, [u, v, across, down]) = (vertex.shading, vertex.lookup);
        let Sides { start, end } = vertex.shading.texel_sides();
        let mut least = [start[0].min(end[0]), start[1].min(end[1])];
        let mut most = [start[0].max(end[0]), start[1].max(end[1])];
        if is_hard {
            (least, most) = (least.map(|it| it.floor() + 0.5), most.map(|it| it.ceil() - 0.5));
        }
        let mut shape = [params[2].into(), 0.0, 0.0, 0.0];
        if mode.kind() == Kind::Field {
            let magnification = (scale / across + scale / down) / 2.0;
            let range = (f32::from(params[0]) / Shading::SUBTEXELS * magnification).max(1.0);
            let edge = (f32::from(params[1]) / FRACTIONS).max(0.5 / range);
            shape = [range, edge, (f32::from(params[2]) / FRACTIONS).min(edge), 0.0];
        }
        let along_texture = |[a, b]: [f32; 2], [c, d]: [f32; 2]| {
            if mode.has(Mode::TRANSPOSED) { [b, a, d, c] } else { [a, b, c, d] }
        };
        Self {
            lookup: along_texture([u, v], [across / scale, down / scale]),
            bounds: along_texture(least, most),
            frame: along_texture(frame.start, frame.end),
            shape,
            ..Self::default()
        }
    }

    fn of_box(vertex: &Vertex, scale: f32) -> Self {
        let (Shading { texels, params, mode, .. }, inside) =
            (vertex.shading, vertex.lookup.map(|it| it * scale));
        let half_size = [0, 1].map(|axis| (inside[axis] + inside[axis + 2]) / 2.0);
        let [softness, start, sweep] = params.map(|param| f32::from(param) / FRACTIONS);
        let softness = softness * 2.0 * half_size[0];
        let mut bounds =
            [0, 1, 2, 3].map(|it| f32::from(texels[it]) / FRACTIONS * half_size[it % 2]);
        if texels[2] == 0 {
            bounds[2..].fill(1e9);
        }
        let clockwise_of = |turns: f32| {
            let (sin, cos) = (turns * TAU).sin_cos();
            let [x, y] = [cos * half_size[0], sin * half_size[1]];
            (x * (inside[1] - inside[3]) - y * (inside[0] - inside[2])) / 2.0 / x.hypot(y)
        };
        let width = if mode.has(Mode::NEAREST) { 1e-3 } else { softness.max(1.0) };
        let ends = if sweep > 0.0 {
            [clockwise_of(start), -clockwise_of(start + sweep)]
        } else {
            [0.0; 2]
        };
        let (lookup, shape) =
            (inside.map(|it| it - softness / 2.0), [width, sweep, ends[0], ends[1]]);
        Self { lookup, bounds, shape, ..Self::default() }
    }
}
