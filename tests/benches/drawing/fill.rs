//! What the larger variants of the shader cost in a frame that sprites fill.

use atlas_runtime::{Batch, Camera, Color, Image, Renderer};
use atlas_tests::bench::{race, time};
use atlas_tests::{art, atlas};
use macroquad::prelude as peer;

use crate::{ROUNDS, finish, flush, stub_draws};

pub(crate) fn shapes() {
    stub_draws(false);
    let [mut plain, mut with_circle] = [false, true].map(|has_circle| {
        let (mut renderer, mut batch) = (Renderer::new(flush()), Batch::new());
        batch.tiled(
            atlas::BLACK_SQUARES,
            [peer::screen_width(), peer::screen_height()],
            [0.3, 0.3],
        );
        if has_circle {
            batch.circle([20.0, 20.0], 4.0, Color::WHITE);
        }
        move || time(|| (renderer.draw(flush(), &batch), finish()))
    });
    let [plain, with_circle] = race(ROUNDS, [&mut plain, &mut with_circle]).map(|it| it * 1e3);
    let ratio = with_circle / plain;
    println!(
        "A screen of sprites takes {plain:.2} ms, and with one circle {with_circle:.2} ms: {ratio:.2}x."
    );
}

pub(crate) fn smoothing() {
    stub_draws(false);
    let tile = Image::from_rgba([64, 64], art::noise([64, 64], 1).rgba()).expect("there is room");
    let screen = [peer::screen_width(), peer::screen_height()];
    for zoom in [1.0, 0.5, 0.125, 0.0625] {
        let [mut plain, mut smooth] = [false, true].map(|smooth| {
            let (mut renderer, mut batch) = (Renderer::new(flush()), Batch::new());
            batch.set_camera(Camera { zoom, ..Camera::default() });
            batch.tiled(
                &tile.clone().with_smooth(smooth),
                screen.map(|side| side / zoom),
                [0.3, 0.3],
            );
            move || time(|| (renderer.draw(flush(), &batch), finish()))
        });
        let [plain, smooth] = race(3, [&mut plain, &mut smooth]);
        println!("At zoom {zoom}, a smooth frame takes {:.1}x a plain one.", smooth / plain);
    }
}
