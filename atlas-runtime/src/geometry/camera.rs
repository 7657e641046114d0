//! From the world to the screen.

use super::pixel_rect::PixelRect;
use super::rect::Rect;
use super::transform::Transform;

/// Which part of the world a batch shows. The default shows it pixel for pixel from the origin.
///
/// Screen coordinates are the target's own pixels, in which miniquad also reports the window's
/// size and the pointer.
///
/// ```
/// # use atlas_runtime::Camera;
/// let camera = Camera { zoom: 2.0, ..Camera::default() }.centered([500.0, 300.0], [800.0, 600.0]);
/// assert_eq!(camera.to_world([0.0, 0.0]), [300.0, 150.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the world at the top-left corner of the screen.
    pub position: [f32; 2],
    /// How much the world is enlarged.
    pub zoom: f32,
    /// Screen pixels for each pixel of art at zoom 1. On a high-DPI window, this is
    /// `miniquad::window::dpi_scale()`.
    pub dpi_scale: f32,
    /// Puts what is drawn on whole pixels of the world, and the world on whole pixels of the
    /// screen, so that pixel art does not shimmer as it moves.
    pub snap: bool,
    /// The size of the screen, if you give it. Lines of text outside the screen are then left out,
    /// so keep this `None` for a batch that will be seen through other cameras.
    pub screen_size: Option<[f32; 2]>,
}

impl Default for Camera {
    fn default() -> Self {
        Self { position: [0.0; 2], zoom: 1.0, dpi_scale: 1.0, snap: false, screen_size: None }
    }
}

impl Camera {
    /// This camera, moved to show `point` in the middle of a screen of `screen_size`, which it keeps.
    #[must_use]
    pub fn centered(self, point: impl Into<[f32; 2]>, screen_size: impl Into<[f32; 2]>) -> Self {
        let (point, size) = (point.into(), screen_size.into());
        Self {
            position: [0, 1].map(|axis| point[axis] - size[axis] / 2.0 / self.scale()),
            screen_size: Some(size),
            ..self
        }
    }

    /// The point of the world under a point of the screen.
    pub fn to_world(&self, screen: impl Into<[f32; 2]>) -> [f32; 2] {
        let (screen, origin) = (screen.into(), self.origin());
        [0, 1].map(|axis| (screen[axis] - origin[axis]) / self.scale())
    }

    /// Where a point of the world is on the screen.
    pub fn to_screen(&self, world: impl Into<[f32; 2]>) -> [f32; 2] {
        let (world, origin) = (world.into(), self.origin());
        [0, 1].map(|axis| world[axis] * self.scale() + origin[axis])
    }

    /// A transform that stays at a point of the screen and ignores the zoom, so that a score or a
    /// menu can share the world's draw call.
    pub fn overlay(&self, screen: impl Into<[f32; 2]>) -> Transform {
        Transform { pinned: true, ..Transform::at(self.to_world(screen)).scale(1.0 / self.zoom) }
    }

    /// The rectangle of the world that is on the screen, if the screen's size is known.
    pub fn view(&self) -> Option<Rect> {
        let ([x, y], [width, height]) = (self.to_world([0.0; 2]), self.screen_size?);
        Some(Rect::new(x, y, width / self.scale(), height / self.scale()))
    }

    /// Screen pixels for each pixel of the world.
    pub fn scale(&self) -> f32 {
        self.zoom * self.dpi_scale
    }

    /// Where the world's origin is on the screen.
    pub fn origin(&self) -> [f32; 2] {
        let origin = self.position.map(|coordinate| -coordinate * self.scale());
        if self.snap { origin.map(f32::round) } else { origin }
    }

    /// The pixels of the screen whose centres a rectangle of the world holds.
    pub(crate) fn pixels_of(&self, world: Rect) -> PixelRect {
        let [[left, top], [right, bottom]] = [world.position(), [world.right(), world.bottom()]]
            .map(|corner| self.to_screen(corner).map(|along| along.round() as u32));
        PixelRect { left, top, right, bottom }
    }
}
