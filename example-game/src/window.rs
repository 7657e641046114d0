//! Shows the game in a miniquad window, and passes it the window's events.

use std::num::NonZeroU32;

use atlas_runtime::miniquad::conf::Conf;
use atlas_runtime::miniquad::{
    self, EventHandler, KeyCode, KeyMods, MouseButton, RenderingBackend,
};
use atlas_runtime::{Renderer, Stats};
use glam::{Vec2, vec2};

use crate::clock::Clock;
use crate::game::{Game, WINDOW_SIZE};
use crate::gpu::Gpu;
use crate::input::Input;
use crate::scenes::SceneEntry;

/// Runs `scene` in real time until the window closes.
pub(crate) fn open(scene: &'static SceneEntry) {
    start(scene, Clock::real(), || {});
}

/// Runs `scene` in fixed steps. `finish` is called while `last_frame` can still be read back, and
/// must stop the game.
pub(crate) fn open_until(
    scene: &'static SceneEntry,
    last_frame: NonZeroU32,
    mut finish: impl FnMut() + 'static,
) {
    let mut frames_drawn = 0;
    start(scene, Clock::Fixed, move || {
        frames_drawn += 1;
        if frames_drawn == last_frame.get() {
            finish();
        }
    });
}

fn start(scene: &'static SceneEntry, clock: Clock, after_draw: impl FnMut() + 'static) {
    let settings = Conf {
        window_title: "example-game".to_owned(),
        window_width: WINDOW_SIZE[0].into(),
        window_height: WINDOW_SIZE[1].into(),
        ..Conf::default()
    };
    miniquad::start(settings, move || {
        let mut context = miniquad::window::new_rendering_backend();
        let renderer = Renderer::new(&mut *context);
        let mut game = Game::new(scene, clock.pace());
        game.resize(miniquad::window::screen_size().into());
        Box::new(Window { context, renderer, game, clock, after_draw })
    });
}

struct Window<AfterDraw> {
    context: Box<dyn RenderingBackend>,
    renderer: Renderer,
    game: Game,
    clock: Clock,
    after_draw: AfterDraw,
}

impl<AfterDraw: FnMut()> EventHandler for Window<AfterDraw> {
    fn update(&mut self) {
        self.game.update(self.clock.tick());
    }

    fn draw(&mut self) {
        self.context.clear(Some((0.0, 0.0, 0.0, 1.0)), None, None);
        let (context, renderer) = (&mut *self.context, &mut self.renderer);
        let mut gpu = Gpu { context, renderer, stats: Stats::default() };
        self.game.draw(&mut gpu);
        self.game.record(gpu.stats);
        (self.after_draw)();
        self.context.commit_frame();
    }

    fn resize_event(&mut self, width: f32, height: f32) {
        self.game.resize(vec2(width, height));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.game.input(Input::PointerMoved(vec2(x, y)));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.game.input(Input::PointerPressed(vec2(x, y)));
        }
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.game.input(Input::PointerReleased(vec2(x, y)));
        }
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        // Platforms report a notch as anything from 1 to 120.
        self.game.input(Input::Wheel(vec2(x, y).clamp(Vec2::NEG_ONE, Vec2::ONE)));
    }

    fn key_down_event(&mut self, key: KeyCode, _modifiers: KeyMods, _repeat: bool) {
        self.game.input(Input::KeyPressed(key));
    }

    fn key_up_event(&mut self, key: KeyCode, _modifiers: KeyMods) {
        self.game.input(Input::KeyReleased(key));
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _repeat: bool) {
        // Windows reports AltGr, which types braces on many keyboards, as Control with Alt.
        let is_shortcut = modifiers.logo || (modifiers.ctrl && !modifiers.alt);
        if !is_shortcut {
            self.game.input(Input::Character(character));
        }
    }
}
