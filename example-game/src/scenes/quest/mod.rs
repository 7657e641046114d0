//! A small action RPG at night. It plays itself until a key is pressed: the arrows walk, and
//! space swings the sword.

mod controls;
mod dialogue;
mod hero;
mod hud;
mod level;
mod night;
mod slime;
#[cfg(test)]
mod tests;
mod title;
mod world;

use std::f32::consts::PI;

use atlas_runtime::{Batch, Camera, Color, Fit, Material};
use glam::{Vec2, vec2};

use super::Scene;
use crate::input::Input;
use crate::screen::Screen;
use controls::Controls;
use dialogue::Dialogue;
use hud::Hud;
use night::Night;
use world::World;

atlas_runtime::include_atlas!(mod art = "quest");

/// The virtual resolution, which is letterboxed in the window.
const VIEW: Vec2 = vec2(1280.0, 720.0);
/// Pixels of the view for each pixel of art.
const PIXEL: f32 = 4.0;
const TITLE_SECONDS: f32 = 1.5;
const FADE_SECONDS: f32 = 0.4;
const INK: Color = Color::hex(0x241c38);
const GOLD: Color = Color::hex(0xffd866);

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Title,
    /// Play has begun, and the painting is yet to be unloaded.
    Starting,
    Playing,
}

pub(super) struct Quest {
    stage: Stage,
    title_seconds: f32,
    world: World,
    controls: Controls,
    dialogue: Dialogue,
    night: Night,
    hud: Hud,
    dissolve: Material,
    window_size: Vec2,
}

impl Quest {
    pub(super) fn new() -> Self {
        Self {
            stage: Stage::Title,
            title_seconds: 0.0,
            world: World::new(),
            controls: Controls::default(),
            dialogue: Dialogue::new(),
            night: Night::new(),
            hud: Hud::new(),
            dissolve: slime::dissolve(),
            window_size: VIEW,
        }
    }

    fn letterboxed(&self, camera: Camera) -> Camera {
        camera.fit(VIEW, self.window_size, Fit::Letterbox)
    }

    /// Follows the hero. A blow shakes it and zooms it in and out.
    fn camera(&self) -> Camera {
        let World { hero, shake, time, .. } = &self.world;
        let zoom = PIXEL * (1.0 + 0.05 * (PI * shake).sin());
        let jolt = vec2((time * 71.0).sin(), (time * 53.0).cos()) * 2.0 * shake;
        let half_view = VIEW / PIXEL / 2.0;
        let focus = (hero.position + jolt).clamp(half_view, level::size() - half_view);
        self.letterboxed(Camera { zoom, snap: true, ..Camera::default() }).looking_at(focus)
    }

    fn draw_interface(&self, batch: &mut Batch) {
        self.hud.draw(batch, &self.world);
        self.dialogue.draw(batch);
        if self.world.time < FADE_SECONDS {
            let darkness = Color::BLACK.opacity(1.0 - self.world.time / FADE_SECONDS);
            batch.rect([0.0, 0.0, VIEW.x, VIEW.y], darkness);
        }
    }
}

impl Scene for Quest {
    fn resize(&mut self, size: Vec2) {
        self.window_size = size;
    }

    fn input(&mut self, input: Input) {
        self.controls.input(input);
    }

    fn update(&mut self, seconds: f32) {
        if self.stage == Stage::Title {
            self.title_seconds += seconds;
            if self.title_seconds > TITLE_SECONDS || self.controls.is_manual() {
                self.stage = Stage::Starting;
            }
            return;
        }
        self.world.update(self.controls.intent(&self.world), seconds);
        self.dialogue.update(self.world.is_hero_at_camp(), seconds);
    }

    fn prepare(&mut self, screen: &mut dyn Screen) {
        match self.stage {
            Stage::Title => return,
            Stage::Starting => title::unload(screen),
            Stage::Playing => {}
        }
        self.stage = Stage::Playing;
        let camera = self.camera();
        self.hud.prepare(screen, self.world.time);
        self.night.prepare(screen, &self.world, camera);
    }

    fn draw(&self, batch: &mut Batch) {
        if self.stage == Stage::Title {
            batch.set_camera(self.letterboxed(Camera::default()));
            title::draw(batch, self.title_seconds);
        } else {
            batch.set_camera(self.camera());
            batch.set_time(self.world.time);
            batch.layer(art::level::glade::GROUND, Vec2::ZERO);
            self.world.draw_shadows(batch);
            self.world.draw_figures(batch);
            self.night.draw(batch);
            self.world.draw_effects(batch, &self.dissolve);
            self.night.draw_glows(batch, &self.world);

            // Another camera would cost a draw call.
            batch.group(self.camera().overlay(Vec2::ZERO), |batch| self.draw_interface(batch));
        }
        // The game's overlay belongs to the window, bars and all.
        batch.set_camera(Camera::default());
    }
}
