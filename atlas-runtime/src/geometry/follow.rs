//! A camera for pixel art that trails a hero.

use super::camera::Camera;

/// Keeps a hero steady on the screen, while the world scrolls by single screen pixels. Keep one
/// from frame to frame, and draw the hero at [`Camera::snap_to_screen`].
///
/// If the hero and the camera were rounded apart, the distance between them would flicker. So this
/// rounds the hero and that distance.
#[derive(Clone, Copy, Debug, Default)]
pub struct Follow {
    last: Option<[Axis; 2]>,
}

/// Along one axis, in screen pixels from the world's origin.
#[derive(Clone, Copy, Debug)]
struct Axis {
    /// Where the game wants the camera, and where it has the hero.
    wanted: f64,
    hero: f64,
    /// Where the camera is, which is whole.
    shown: f64,
}

impl Follow {
    /// `camera` with `snap`, [looking at](Camera::looking_at) `eye` to within two pixels of the
    /// screen. The game moves `eye` after `hero` as it likes. The camera's [scale](Camera::scale)
    /// should be whole, and it should not be turned.
    #[must_use]
    pub fn camera(
        &mut self,
        camera: Camera,
        eye: impl Into<[f32; 2]>,
        hero: impl Into<[f32; 2]>,
    ) -> Camera {
        let (camera, hero) = (Camera { snap: false, ..camera }.looking_at(eye), hero.into());
        let (scales, hero) = (camera.axis_scales(), camera.screen_steps(hero));
        let axes = [0, 1].map(|axis| {
            let wanted = f64::from(camera.position[axis]) * scales[axis];
            let shown =
                self.last.map_or(wanted.round(), |last| last[axis].next(wanted, hero[axis]));
            Axis { wanted, hero: hero[axis], shown }
        });
        self.last = Some(axes);
        let position = [0, 1].map(|axis| (axes[axis].shown / scales[axis]) as f32);
        Camera { position, snap: true, ..camera }
    }
}

impl Axis {
    /// Where the camera goes.
    fn next(self, wanted: f64, hero: f64) -> f64 {
        /// Above a half, so that a lead near a half is not rounded each way in turn.
        const SLACK: f64 = 0.75;
        if wanted == self.wanted {
            // A frame between two of the game's updates must not move anything.
            let is_hero_still = hero == self.hero;
            return if is_hero_still { self.shown } else { wanted.round() };
        }
        let (lead, last_lead) = (hero - wanted, self.hero.round() - self.shown);
        let shown =
            hero.round() - if (lead - last_lead).abs() < SLACK { last_lead } else { lead.round() };
        // The world never scrolls against the eye.
        if wanted > self.wanted { shown.max(self.shown) } else { shown.min(self.shown) }
    }
}
