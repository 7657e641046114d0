//! The hearts and the minimap.

use atlas_runtime::{Batch, Camera, Color, Target, Transform};
use glam::{Vec2, vec2};

use super::art::level::glade;
use super::hero::HEARTS;
use super::world::World;
use super::{GOLD, INK, PIXEL, VIEW, art, level};
use crate::screen::Screen;

const MARGIN: f32 = 24.0;
const BORDER: f32 = 3.0 * PIXEL;
/// Pixels of the world for each of the minimap.
const REDUCTION: f32 = 3.0;

pub(super) struct Hud {
    minimap: Target,
    ground: Batch,
}

impl Hud {
    pub(super) fn new() -> Self {
        Self {
            minimap: Target::new((level::size() / REDUCTION).as_uvec2().into()),
            ground: Batch::new(),
        }
    }

    /// The minimap is the ground, through another camera.
    pub(super) fn prepare(&mut self, screen: &mut dyn Screen, time: f32) {
        self.ground.clear();
        self.ground.set_camera(Camera { zoom: 1.0 / REDUCTION, ..Camera::default() });
        self.ground.set_time(time);
        self.ground.layer(glade::GROUND, Vec2::ZERO);
        screen.draw(Some(&self.minimap), &self.ground);
    }

    pub(super) fn draw(&self, batch: &mut Batch, world: &World) {
        for heart in 0..HEARTS {
            let place = Transform::at([MARGIN + f32::from(heart) * 40.0, MARGIN]).scale(PIXEL);
            batch.sprite(art::HEART, place.flash(INK, f32::from(heart >= world.hero.hearts)));
        }
        self.draw_minimap(batch, world);
    }

    fn draw_minimap(&self, batch: &mut Batch, world: &World) {
        let size = level::size() / REDUCTION;
        let corner = vec2(VIEW.x - MARGIN - BORDER - size.x, MARGIN + BORDER);
        let frame = Transform::at(corner - BORDER).scale(PIXEL);
        batch.nine_patch(art::PANEL, (size + 2.0 * BORDER) / PIXEL, frame);
        batch.image(&self.minimap, Transform::at(corner).tint(Color::hex(0x98a0d0)));

        let mut mark = |position: Vec2, radius: f32, color| {
            let middle = (position / REDUCTION).round().clamp(Vec2::splat(radius), size - radius);
            let start = corner + middle - radius;
            batch.rect([start.x, start.y, 2.0 * radius, 2.0 * radius], color);
        };
        for prop in glade::PROPS.objects() {
            mark(prop.position.into(), 2.0, Color::hex(0x1c4844));
        }
        for slime in world.slimes.iter().filter(|slime| slime.is_alive()) {
            mark(slime.position, 2.0, Color::hex(0xff80e0));
        }
        mark(world.fire, 2.0, GOLD);
        mark(world.hero.position, 3.0, Color::WHITE);
    }
}
