//! A camera and a clip rectangle on one target, in the terms that a shader needs.

use super::camera::{Camera, turned};
use super::pixel_rect::PixelRect;
use super::rect::Rect;

/// For renderers: how a [`Run`](crate::Run) gets onto the screen.
///
/// Single precision cannot keep a small thing's shape far from the world's origin. So subtract
/// `origin` from a quad's position before you add its sides. What is left, `[x, y]`, lies at
/// `offset + x * axis + y * [-axis[1], axis[0]]` on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// A point of the world near the camera.
    pub origin: [f32; 2],
    /// Where `origin` is on the screen.
    pub offset: [f32; 2],
    /// What a step along the world's x axis is on the screen.
    pub axis: [f32; 2],
    /// The length of `axis`.
    pub scale: f32,
    /// How much of a trimmed margin [`Run::facets`](crate::Run::facets) takes in, as a length in the
    /// world: a pixel of the screen with multisampling or if the run [needs it](crate::Run::needs_reach),
    /// and otherwise zero.
    pub reach: f32,
    /// The pixels that may be drawn on.
    pub scissor: PixelRect,
    /// A clip rectangle that the camera has turned, which a scissor cannot follow. The point
    /// `[x, y]` of the screen is inside if `a * x + b * y + c` is from 0 to 1 for both `[a, b, c]`.
    pub turned_clip: Option<[[f32; 3]; 2]>,
    camera: Camera,
}

impl View {
    pub(crate) fn new(camera: Camera, clip: Option<Rect>, target_size: [u32; 2]) -> Self {
        let screen_size = camera.screen_size.or(Some(target_size.map(|side| side as f32)));
        // Only a turn needs the middle of the screen. Without one, agree with the camera's own methods.
        let camera = if camera.rotation == 0.0 { camera } else { Camera { screen_size, ..camera } };
        let mut scissor = PixelRect::new([0, 0], target_size);
        let on_screen = |clip: Rect| Rect::around(clip.corners().map(|it| camera.to_screen(it)));
        for rect in camera.viewport.into_iter().chain(clip.map(on_screen)) {
            let [left, top, right, bottom] = rect.sides().map(|side| side.round() as u32);
            scissor = scissor.intersection(PixelRect { left, top, right, bottom });
        }
        let view = Self {
            origin: [0.0; 2],
            offset: [0.0; 2],
            axis: camera.axis().map(|part| part as f32),
            scale: camera.scale(),
            reach: camera.scale().abs().recip(),
            scissor,
            turned_clip: clip.filter(|_| camera.rotation != 0.0).map(|clip| slabs(&camera, clip)),
            camera,
        };
        view.near(camera.position)
    }

    pub(crate) fn without_reach(self) -> Self {
        Self { reach: 0.0, ..self }
    }

    /// The same view with its `origin` near `point`, for vertices that outlast the camera.
    #[must_use]
    pub fn near(self, point: [f32; 2]) -> Self {
        /// Subtracting a round number is exact, so tiles that meet still do.
        const STEP: f32 = 4096.0;
        let origin = point.map(|along| (along / STEP).trunc() * STEP);
        let offset = self.camera.project(origin.map(f64::from)).map(|along| along as f32);
        Self { origin, offset, ..self }
    }

    /// The reverse of [`Self::to_screen`].
    pub fn to_world(&self, point: [f64; 2]) -> [f32; 2] {
        let [x, y] = self.axis.map(f64::from);
        let step = [0, 1].map(|axis| point[axis] - f64::from(self.offset[axis]));
        turned(step, [x, -y]).map(|along| (along / (x * x + y * y)) as f32)
    }

    /// Where a point that is measured from `origin` is on the screen.
    pub fn to_screen(&self, point: [f32; 2]) -> [f64; 2] {
        let [x, y] = turned(point.map(f64::from), self.axis.map(f64::from));
        [x + f64::from(self.offset[0]), y + f64::from(self.offset[1])]
    }
}

fn slabs(camera: &Camera, clip: Rect) -> [[f32; 3]; 2] {
    let [corner, right, below] =
        [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]].map(|it| camera.unproject(it));
    [0, 1].map(|axis| {
        let start = corner[axis] - f64::from(clip.position()[axis]);
        [right[axis] - corner[axis], below[axis] - corner[axis], start]
            .map(|term| (term / f64::from(clip.size()[axis])) as f32)
    })
}
