//! Plays a scene with no display, and renders its last frame in software.

use std::env;
use std::num::NonZeroU32;

use atlas_runtime::{Atlas, Batch, Color, SoftwareRenderer, Target};
use image::RgbaImage;

use super::arguments::Options;
use super::screenshot;
use crate::clock::Clock;
use crate::cost::Counter;
use crate::game::{Game, WINDOW_SIZE};
use crate::screen::Screen;

pub(super) fn run(options: Options) -> Result<(), String> {
    println!("There is no display, so the picture is rendered in software.");
    let mut clock = Clock::Fixed;
    let mut game = Game::new(options.scene, clock.pace());
    let mut counter = Counter::new(WINDOW_SIZE.map(u32::from));
    for _ in 1..options.last_frame().map_or(1, NonZeroU32::get) {
        game.update(clock.tick());
        let cost = counter.count(|screen| game.draw(screen));
        game.record(cost);
    }
    game.update(clock.tick());
    let default_path = env::temp_dir().join(format!("example-game-{}.png", options.scene.name));
    screenshot::save(&render(&mut game), &options.screenshot.unwrap_or(default_path))
}

fn render(game: &mut Game) -> RgbaImage {
    let [width, height] = WINDOW_SIZE.map(u32::from);
    let mut renderer = SoftwareRenderer::new([width, height]);
    renderer.clear(Color::BLACK);
    game.draw(&mut renderer);
    let pixels = renderer.pixels();
    RgbaImage::from_fn(width, height, |x, y| pixels.pixel([x, y]).into())
}

impl Screen for SoftwareRenderer {
    fn clear(&mut self, target: &Target, color: Color) {
        self.clear_target(target, color);
    }

    fn draw(&mut self, target: Option<&Target>, batch: &Batch) {
        if let Err(skipped) = self.draw_to(target, batch) {
            println!("Note: {skipped}.");
        }
    }

    fn unload(&mut self, atlas: Atlas) {
        SoftwareRenderer::unload(self, atlas);
    }
}
