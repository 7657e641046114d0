//! From the world to the screen.
//!
//! The sums here are in double precision, so that only their results are rounded.

use super::matrix::Matrix;
use super::rect::Rect;
use super::transform::Transform;

/// Which part of the world a batch shows. The default shows it pixel for pixel from the origin.
///
/// Screen coordinates are the target's own pixels, in which miniquad also reports the window's
/// size and the pointer. The *view* is the viewport, or else the whole screen.
///
/// ```
/// # use atlas_runtime::Camera;
/// let camera = Camera { zoom: 2.0, ..Camera::default() }.centered([500.0, 300.0], [800.0, 600.0]);
/// assert_eq!(camera.to_world([0.0, 0.0]), [300.0, 150.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the world at the top-left corner of the view, before `rotation` and `stretch`.
    pub position: [f32; 2],
    /// How much the world is enlarged.
    pub zoom: f32,
    /// How far the camera is turned clockwise about the middle of the view, so that the world seems
    /// to turn the other way. With no `screen_size` or `viewport`, it turns about the top-left corner.
    pub rotation: f32,
    /// Multiplies the width and the height of the turned picture, about the same point. A negative
    /// factor mirrors it: with `[1.0, -1.0]`, y is up.
    pub stretch: [f32; 2],
    /// Screen pixels for each pixel of art at zoom 1. On a high-DPI window, this is
    /// `miniquad::window::dpi_scale()`. [`Self::fit`] sets it.
    pub dpi_scale: f32,
    /// Puts what is drawn on whole pixels of the world, and the world on whole pixels of the
    /// screen, so that pixel art does not shimmer as it moves.
    pub snap: bool,
    /// The size of the screen, if you give it. Tiles and lines of text outside the view are then
    /// left out, so keep this and `viewport` at `None` for a batch that other cameras will see.
    pub screen_size: Option<[f32; 2]>,
    /// The rectangle of the screen that is drawn on, if not all of it.
    pub viewport: Option<Rect>,
}

/// How a virtual resolution is fitted into a window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fit {
    /// As large as it can be, with bars on two sides.
    Letterbox,
    /// The same at a whole multiple, for pixel art. A window that is too small for one is letterboxed.
    WholeMultiple,
    /// At the scale of a letterbox, with more of the world in place of the bars.
    Expand,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            position: [0.0; 2],
            zoom: 1.0,
            rotation: 0.0,
            stretch: [1.0; 2],
            dpi_scale: 1.0,
            snap: false,
            screen_size: None,
            viewport: None,
        }
    }
}

impl Camera {
    /// This camera, with the `viewport` and the `dpi_scale` that show `resolution` pixels of art in
    /// the middle of a window.
    ///
    /// ```
    /// # use atlas_runtime::{Camera, Fit, Rect};
    /// let camera = Camera::default().fit([320.0, 180.0], [1000.0, 600.0], Fit::WholeMultiple);
    /// assert_eq!(camera.viewport, Some(Rect::new(20.0, 30.0, 960.0, 540.0)));
    /// ```
    #[must_use]
    pub fn fit(
        self,
        resolution: impl Into<[f32; 2]>,
        window: impl Into<[f32; 2]>,
        fit: Fit,
    ) -> Self {
        // A minimised window has no size.
        let (resolution, window) = (resolution.into(), window.into().map(|side| side.max(1.0)));
        let mut scale = (window[0] / resolution[0]).min(window[1] / resolution[1]);
        if fit == Fit::WholeMultiple && scale >= 1.0 {
            scale = scale.floor();
        }
        let size =
            if fit == Fit::Expand { window } else { resolution.map(|side| (side * scale).round()) };
        let [x, y] = [0, 1].map(|axis| ((window[axis] - size[axis]) / 2.0).floor());
        let viewport = Some(Rect::new(x, y, size[0], size[1]));
        Self { dpi_scale: scale, screen_size: Some(window), viewport, ..self }
    }

    /// This camera on a screen of `screen_size`, which it keeps, [looking at](Self::looking_at) `point`.
    #[must_use]
    pub fn centered(self, point: impl Into<[f32; 2]>, screen_size: impl Into<[f32; 2]>) -> Self {
        Self { screen_size: Some(screen_size.into()), ..self }.looking_at(point)
    }

    /// This camera, moved to show `point` in the middle of the view. With `snap`, a sprite that is
    /// drawn at `point` stands still on the screen. Set the zoom first.
    #[must_use]
    pub fn looking_at(self, point: impl Into<[f32; 2]>) -> Self {
        let point = if self.snap { point.into().map(nearest_pixel) } else { point.into() };
        let size = self.area().size();
        Self { position: [0, 1].map(|axis| point[axis] - size[axis] / 2.0 / self.scale()), ..self }
    }

    /// The point of the world under a point of the screen.
    pub fn to_world(&self, screen: impl Into<[f32; 2]>) -> [f32; 2] {
        self.unproject(screen.into().map(f64::from)).map(|along| along as f32)
    }

    /// Where a point of the world is on the screen.
    pub fn to_screen(&self, world: impl Into<[f32; 2]>) -> [f32; 2] {
        self.project(world.into().map(f64::from)).map(|along| along as f32)
    }

    /// A transform that stays at a point of the screen, and ignores the zoom, the stretch and the
    /// rotation, so that a score or a menu can share the world's draw call. If there is a viewport, the point is
    /// measured from its corner, in pixels of art.
    pub fn overlay(&self, point: impl Into<[f32; 2]>) -> Transform {
        let mut point = point.into();
        if let Some(Rect { x, y, .. }) = self.viewport {
            point = [x + point[0] * self.dpi_scale, y + point[1] * self.dpi_scale];
        }
        let world = self.unproject(point.map(f64::from));
        let factors = self.stretch.map(|stretch| 1.0 / (self.zoom * stretch));
        Transform::pinned_at(world).stretch(factors).rotate(self.rotation)
    }

    /// A transform at `point`, rounded to a pixel of the screen where `snap` would round it to one of
    /// the world. It is for the hero of a [`Follow`](crate::Follow), and for what moves with him.
    pub fn snap_to_screen(&self, point: impl Into<[f32; 2]>) -> Transform {
        let (steps, scales) = (self.screen_steps(point.into()), self.axis_scales());
        Transform::pinned_at([0, 1].map(|axis| steps[axis].round() / scales[axis]))
    }

    /// The upright rectangle of the world around all that is in view, if the view's size is known.
    pub fn view(&self) -> Option<Rect> {
        let is_known = self.viewport.is_some() || self.screen_size.is_some();
        is_known.then(|| Rect::around(self.area().corners().map(|corner| self.to_world(corner))))
    }

    /// Screen pixels for each pixel of the world.
    pub fn scale(&self) -> f32 {
        self.zoom * self.dpi_scale
    }

    /// Where the world's origin is on the screen.
    pub fn origin(&self) -> [f32; 2] {
        self.to_screen([0.0; 2])
    }

    /// What steps along the world's axes are on the screen.
    pub(crate) fn matrix(&self) -> Matrix {
        Matrix::scaling(self.stretch.map(|it| it * self.scale())) * Matrix::rotation(-self.rotation)
    }

    /// Screen pixels for each pixel of the world, along each axis of a camera that is not turned.
    pub(super) fn axis_scales(&self) -> [f64; 2] {
        self.stretch.map(|stretch| f64::from((stretch * self.scale()).abs()))
    }

    /// How many pixels of the screen a point lies from the world's origin.
    pub(super) fn screen_steps(&self, point: [f32; 2]) -> [f64; 2] {
        [0, 1].map(|axis| f64::from(point[axis]) * self.axis_scales()[axis])
    }

    fn project(&self, world: [f64; 2]) -> [f64; 2] {
        let (pivot, screen) = self.pivot();
        let step = self.matrix().apply_exactly([world[0] - pivot[0], world[1] - pivot[1]]);
        [screen[0] + step[0], screen[1] + step[1]]
    }

    fn unproject(&self, screen: [f64; 2]) -> [f64; 2] {
        let (world, pivot) = self.pivot();
        let step = self.matrix().solve([screen[0] - pivot[0], screen[1] - pivot[1]]);
        [world[0] + step[0], world[1] + step[1]]
    }

    /// A point of the world in the middle of the view, and where it is on the screen.
    fn pivot(&self) -> ([f64; 2], [f64; 2]) {
        /// A view of an odd size has its middle between two pixels. The rounding error in
        /// `position` must not choose between them.
        const BIAS: f64 = 1.0 / 16.0;
        let (area, scale) = (self.area(), f64::from(self.scale()));
        let screen = area.center().map(f64::from);
        let reach = area.size().map(|side| f64::from(side) / 2.0 / scale);
        let world = [0, 1].map(|axis| f64::from(self.position[axis]) + reach[axis]);
        if !self.snap {
            return (world, screen);
        }
        let whole = world.map(f64::round);
        let step = self.matrix().apply_exactly([whole[0] - world[0], whole[1] - world[1]]);
        (whole, [0, 1].map(|axis| (screen[axis] + step[axis] + BIAS).round()))
    }

    /// The view, in pixels of the screen. It has no size if that is unknown.
    fn area(&self) -> Rect {
        let [width, height] = self.screen_size.unwrap_or_default();
        self.viewport.unwrap_or(Rect::new(0.0, 0.0, width, height))
    }
}

/// How `snap` rounds. Unlike `round`, it does the same on both sides of zero.
#[inline]
pub(crate) fn nearest_pixel(coordinate: f32) -> f32 {
    /// Adding this rounds to a whole number, without a call.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    /// Sends halves up. It is less than any step of an `f32` near one.
    const TIE_BREAK: f64 = 1.0 / (1 << 28) as f64;
    ((f64::from(coordinate) + TIE_BREAK + ROUNDER) - ROUNDER) as f32
}
