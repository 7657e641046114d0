//! What smoothing costs in a frame that tiles fill.

use atlas_runtime::{Batch, Camera, Image, Renderer};
use atlas_tests::art;
use atlas_tests::bench::{race, time};
use macroquad::prelude as peer;

use crate::{finish, flush, stub_draws};

pub(crate) fn compare() {
    stub_draws(false);
    let tile = Image::from_rgba([64, 64], art::noise([64, 64], 1).rgba()).expect("there is room");
    let screen = [peer::screen_width(), peer::screen_height()];
    for zoom in [1.0, 0.5, 0.125, 0.0625] {
        let [mut plain, mut smooth] = [false, true].map(|smooth| {
            let (mut renderer, mut batch) = (Renderer::new(flush()), Batch::new());
            // A texture of its own, or the plain tile would be drawn by the shader that can smooth.
            let target = atlas_runtime::Target::new(tile.size());
            batch.image(&tile, [0.0, 0.0]);
            renderer.draw_to(flush(), &target, &batch).expect("it is small");
            batch.clear();
            batch.set_camera(Camera { zoom, ..Camera::default() });
            batch.tiled(&target.with_smooth(smooth), screen.map(|side| side / zoom), [0.3, 0.3]);
            move || time(|| (renderer.draw(flush(), &batch), finish()))
        });
        let [plain, smooth] = race(3, [&mut plain, &mut smooth]);
        println!("At zoom {zoom}, a smooth frame takes {:.1}x a plain one.", smooth / plain);
    }
}
