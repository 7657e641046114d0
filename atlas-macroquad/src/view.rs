//! Says macroquad's projection, viewport and scissor as one [`Camera`].

use atlas_runtime::{Camera, Rect};
use macroquad::math::{DAffine2, DVec2, Mat4, Vec4Swizzles, dvec2};
use macroquad::miniquad::{RenderPass, window};
use macroquad::window::InternalGlContext;

use crate::context::with_context;
use crate::probe::Probe;

/// Where macroquad would draw now.
pub(crate) struct View {
    pub(crate) camera: Camera,
    /// `None` is the window.
    pub(crate) pass: Option<RenderPass>,
}

impl View {
    #[track_caller]
    pub(crate) fn current() -> Self {
        let (projection, pass, size, bounds) = with_context(|context| {
            let InternalGlContext { quad_context: ctx, quad_gl } = context;
            let (projection, pass) =
                (quad_gl.get_projection_matrix(), quad_gl.get_active_render_pass());
            let size = pass.map_or(window::screen_size().into(), |pass| {
                <[u32; 2]>::from(ctx.texture_size(ctx.render_pass_texture(pass)))
                    .map(|side| side as f32)
            });
            (projection, pass, size, Probe::bounds(quad_gl, ctx))
        });
        assert!(
            !has_depth_or_shear(projection),
            "macroquad's camera is not 2D; call `set_default_camera`, or set a `Camera2D`, first"
        );
        let [viewport, scissor] = bounds.map(|bounds| {
            let [x, y, width, height] = bounds.map(|length| length as f32);
            Rect::new(x, size[1] - y - height, width, height)
        });
        let area = viewport.intersection(scissor).unwrap_or(Rect::new(0.0, 0.0, 0.0, 0.0));
        let dpi_scale = if pass.is_some() { 1.0 } else { window::dpi_scale() };
        let is_whole = area.size() == size && area.position() == [0.0; 2];
        let camera = Camera {
            dpi_scale,
            screen_size: Some(size),
            viewport: (!is_whole).then_some(area),
            ..Camera::default()
        };
        Self { camera: aimed(camera, area, to_screen(projection, viewport)), pass }
    }
}

/// The matrix of a minimised window is not finite, and has neither.
fn has_depth_or_shear(projection: Mat4) -> bool {
    let [across, up] = [0, 1].map(|row| projection.row(row).xy());
    let depth = projection.row(3).xyz();
    depth.length_squared() > 0.0 || across.normalize().dot(up.normalize()).abs() > 1e-4
}

/// From the world to pixels, with y down.
fn to_screen(projection: Mat4, viewport: Rect) -> DAffine2 {
    let [x, y, origin] = [0, 1, 3].map(|column| projection.col(column).xy().as_dvec2());
    let reach = exact(viewport.size()) * dvec2(0.5, -0.5);
    DAffine2::from_cols(x * reach, y * reach, origin * reach + exact(viewport.center()))
}

/// `camera`, whose view is `area`, with the rotation, zoom, stretch and position of `to_screen`.
fn aimed(camera: Camera, area: Rect, to_screen: DAffine2) -> Camera {
    let matrix = to_screen.matrix2;
    // Within a quarter turn, so that a mirror image has no rotation to round.
    let rotation = (matrix.y_axis.x / matrix.x_axis.x).atan();
    let turned = DVec2::from_angle(rotation);
    let factors = dvec2(matrix.row(0).dot(turned), matrix.row(1).dot(turned.perp()));
    let scale = factors.x.abs();
    let middle = to_screen.inverse().transform_point2(exact(area.center()));
    Camera {
        position: (middle - exact(area.size()) / 2.0 / scale).as_vec2().into(),
        zoom: scale as f32 / camera.dpi_scale,
        rotation: rotation as f32,
        stretch: (factors / scale).as_vec2().into(),
        ..camera
    }
}

fn exact(point: [f32; 2]) -> DVec2 {
    point.map(f64::from).into()
}
