//! A camera and a clip on one surface, in the terms that the shader needs.

use super::camera::Camera;
use super::clip::Clip;
use super::matrix::Matrix;
use super::pixel_rect::PixelRect;
use super::vertex::Lens;

/// How the world gets onto the screen: its point `p` lies at `offset + matrix * (p - origin)`.
/// Single precision could not keep a small thing's shape far from the world's own origin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    /// A point of the world near the camera.
    pub(crate) origin: [f32; 2],
    pub(crate) offset: [f32; 2],
    pub(crate) matrix: Matrix,
    /// The pixels of the screen in one of the world, as a mean over both axes.
    pub(crate) scale: f32,
    /// On the screen, with the viewport.
    pub(crate) clip: Option<Clip>,
    camera: Camera,
}

impl View {
    pub(crate) fn new(camera: Camera, clip: Option<Clip>) -> Self {
        let viewport = camera.viewport.map(|viewport| Clip::new(viewport.into()));
        let view = Self {
            origin: [0.0; 2],
            offset: [0.0; 2],
            matrix: camera.matrix(),
            scale: camera.scale().abs() * (camera.stretch[0] * camera.stretch[1]).abs().sqrt(),
            clip: Clip::both(viewport, clip.map(|clip| clip.map(|point| camera.to_screen(point)))),
            camera,
        };
        view.near(camera.position)
    }

    /// The same view with its `origin` near `point`.
    pub(crate) fn near(self, point: [f32; 2]) -> Self {
        /// Subtracting a round number is exact, so tiles that meet still do.
        const STEP: f32 = 4096.0;
        let origin = point.map(|along| (along / STEP).trunc() * STEP);
        Self { origin, offset: self.camera.to_screen(origin), ..self }
    }

    #[inline]
    pub(crate) fn to_screen(self, [x, y]: [f32; 2]) -> [f32; 2] {
        let [x, y] = self.matrix.apply([x - self.origin[0], y - self.origin[1]]);
        [x + self.offset[0], y + self.offset[1]]
    }

    /// The pixels that may be drawn on, of a surface of this size.
    pub(crate) fn scissor(&self, size: [u32; 2]) -> PixelRect {
        let whole = PixelRect::new([0, 0], size);
        let Some(Clip { bounds, .. }) = self.clip else { return whole };
        let [[left, top], [right, bottom]] =
            [bounds.start, bounds.end].map(|corner| corner.map(|side| side.round() as u32));
        whole.intersection(PixelRect { left, top, right, bottom })
    }

    pub(crate) fn lens(&self, is_multisampled: bool) -> Lens {
        let [across, down] = self.camera.stretch.map(f32::abs);
        let stretch = || Matrix::scaling([self.scale.recip(); 2]) * self.matrix;
        let stretch = (across != down).then(stretch);
        Lens { origin: self.origin, reach: self.scale.recip(), is_multisampled, stretch }
    }
}
