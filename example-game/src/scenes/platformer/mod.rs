//! A platformer on the two levels of an LDtk project. It plays itself until a key is pressed: the arrows
//! run, space jumps, and escape pauses.

mod hero;
mod menu;
mod stage;
#[cfg(test)]
mod tests;

use atlas_runtime::miniquad::KeyCode;
use atlas_runtime::{Batch, Camera, Color, Fit, Follow, TextStyle, Transform};
use glam::{Vec2, vec2};

use super::Scene;
use crate::input::{Input, Keys};
use hero::Intent;
use menu::{Choice, Menu};
use stage::Stage;

atlas_runtime::include_atlas!(mod art = "platformer");

/// In pixels of art.
const VIEW: Vec2 = vec2(320.0, 180.0);
/// The interface is laid out in this many units to a pixel of art.
const FINENESS: f32 = 4.0;
/// The hero moves in steps of one length, so that he jumps as high at any frame rate.
const STEP_SECONDS: f32 = 1.0 / 120.0;
/// Left alone, the game shows its menu between these times.
const SHOWN_PAUSE: std::ops::Range<f32> = 3.0..4.5;
const INK: Color = Color::hex(0x241c38);

pub(super) struct Platformer {
    stage: Stage,
    menu: Menu,
    /// `None` before the first key.
    keys: Option<Keys>,
    seconds: f32,
    unplayed_seconds: f32,
    follow: Follow,
    camera: Camera,
    window_size: Vec2,
}

impl Platformer {
    pub(super) fn new() -> Self {
        Self {
            stage: Stage::first(),
            menu: Menu::default(),
            keys: None,
            seconds: 0.0,
            unplayed_seconds: 0.0,
            follow: Follow::default(),
            camera: Camera::default(),
            window_size: VIEW,
        }
    }

    fn intent(&self) -> Intent {
        let Some(keys) = &self.keys else { return self.stage.way_on() };
        Intent {
            run: keys.axis(KeyCode::Left, KeyCode::Right),
            jumps: keys.is_held(KeyCode::Space),
        }
    }

    fn aim(&mut self) {
        let fitted = Camera::default().fit(VIEW, self.window_size, Fit::WholeMultiple);
        let eye =
            self.stage.eye.clamp(VIEW / 2.0, Vec2::from(self.stage.level.size()) - VIEW / 2.0);
        self.camera = self.follow.camera(fitted, eye, self.stage.hero.feet);
    }

    fn draw_interface(&self, batch: &mut Batch) {
        let style = TextStyle::new(art::font::MENU).color(INK);
        batch.sprite(art::COIN[0], Transform::at([44.0, 44.0]).scale(FINENESS));
        batch.text(style, &self.stage.purse.to_string(), [76.0, 25.0]);
        let corner = Transform::at([VIEW.x * FINENESS - 24.0, 25.0]).anchor([1.0, 0.0]);
        batch.text(style, self.stage.level.properties().title, corner);
        self.menu.draw(batch, VIEW * FINENESS);
    }
}

impl Scene for Platformer {
    fn resize(&mut self, size: Vec2) {
        self.window_size = size;
        self.aim();
    }

    fn input(&mut self, input: Input) {
        if let Input::KeyPressed(key) = input {
            let is_repeat = self.keys.get_or_insert_default().is_held(key);
            if !is_repeat && self.menu.press(key) == Some(Choice::Restart) {
                self.stage = Stage::first();
            }
        }
        if let Some(keys) = &mut self.keys {
            keys.input(input);
        }
    }

    fn update(&mut self, seconds: f32) {
        self.seconds += seconds;
        if self.keys.is_none() {
            self.menu.is_open = SHOWN_PAUSE.contains(&self.seconds);
        }
        self.menu.update(seconds);
        self.unplayed_seconds += if self.menu.is_open { 0.0 } else { seconds };
        while self.unplayed_seconds >= STEP_SECONDS {
            self.unplayed_seconds -= STEP_SECONDS;
            self.stage.update(self.intent(), STEP_SECONDS);
        }
        self.aim();
    }

    fn draw(&self, batch: &mut Batch) {
        batch.set_camera(self.camera);
        self.stage.draw(batch);
        let screen = self.camera.overlay(Vec2::ZERO).scale(1.0 / FINENESS);
        batch.group(screen, |batch| self.draw_interface(batch));
        // The game's overlay belongs to the window, bars and all.
        batch.set_camera(Camera::default());
    }
}
