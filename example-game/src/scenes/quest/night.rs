//! A light map, which is multiplied over the world.

use atlas_runtime::{Batch, Blend, Camera, Color, Target, Transform};
use glam::{Vec2, vec2};

use super::world::World;
use super::{PIXEL, VIEW, art, level};
use crate::screen::Screen;

const MOONLIGHT: Color = Color::hex(0x444c94);
const FIRELIGHT: Color = Color::hex(0xffa038);
const FIREFLY: Color = Color::hex(0xd8ff70);

pub(super) struct Night {
    /// A texel for each pixel of art, which is plenty for soft lights.
    light_map: Target,
    lights: Batch,
    lamps: Vec<Vec2>,
}

impl Night {
    pub(super) fn new() -> Self {
        Self {
            light_map: Target::new((VIEW / PIXEL).as_uvec2().into()),
            lights: Batch::new(),
            lamps: level::lamps().map(|foot| foot - vec2(0.0, 12.0)).collect(),
        }
    }

    pub(super) fn prepare(&mut self, screen: &mut dyn Screen, world: &World, camera: Camera) {
        let (position, zoom) = (camera.position, camera.zoom / PIXEL);
        let lights = &mut self.lights;
        lights.clear();
        lights.set_camera(Camera { position, zoom, ..Camera::default() });
        let flicker = 3.0 * (world.time * 11.0).sin() + 2.0 * (world.time * 17.0).sin();
        shine(lights, world.fire, 84.0 + flicker, FIRELIGHT);
        shine(lights, world.hero.position, 62.0, Color::hex(0xa89058));
        for &lamp in &self.lamps {
            shine(lights, lamp, 48.0, Color::hex(0xe89840));
        }
        for slime in &world.slimes {
            shine(
                lights,
                slime.position - vec2(0.0, 5.0),
                24.0 * slime.presence(),
                Color::hex(0xa04868),
            );
        }
        screen.clear(&self.light_map, MOONLIGHT);
        screen.draw(Some(&self.light_map), lights);
    }

    pub(super) fn draw(&self, batch: &mut Batch) {
        let over_view = batch.camera().overlay([0.0, 0.0]).scale(PIXEL);
        batch.set_blend(Blend::Multiply);
        batch.image(&self.light_map, over_view);
        batch.set_blend(Blend::Normal);
    }

    pub(super) fn draw_glows(&self, batch: &mut Batch, world: &World) {
        shine(batch, world.fire - vec2(0.0, 7.0), 26.0, FIRELIGHT.opacity(0.3));
        for &lamp in &self.lamps {
            shine(batch, lamp, 11.0, FIRELIGHT.opacity(0.4));
        }
        draw_fireflies(batch, world.time);
    }
}

fn shine(batch: &mut Batch, middle: Vec2, radius: f32, color: Color) {
    let scale = 2.0 * radius / art::LIGHT.size()[0];
    batch.sprite(art::LIGHT, Transform::at(middle).scale(scale).tint(color).additive());
}

fn draw_fireflies(batch: &mut Batch, time: f32) {
    let mut random = fastrand::Rng::with_seed(9);
    for _ in 0..60 {
        let home = vec2(random.f32(), random.f32()) * level::size();
        let phase = time * (0.4 + random.f32() * 0.5) + home.x;
        let position = home + vec2(phase.sin() * 12.0, (phase * 1.7).cos() * 6.0);
        let brightness = (phase * 2.3).sin().abs();
        shine(batch, position, 4.0, FIREFLY.opacity(0.25 * brightness));
        shine(batch, position, 1.0, FIREFLY.opacity(brightness));
    }
}
