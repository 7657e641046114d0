//! 100,000 sprites of 2x2 pixels, all on screen.

use std::hint::black_box;

use atlas_runtime::backend::Quad;
use atlas_runtime::{Batch, Color, Expansion, Renderer, Transform};
use atlas_tests::atlas;
use atlas_tests::bench::{race, time};
use macroquad::prelude as peer;

use crate::{ROUNDS, finish, flush, row, stub_draws};

const COUNT: usize = 100_000;

struct Thing {
    position: [f32; 2],
    rotation: f32,
    tint: [u8; 4],
}

struct Scene {
    things: Vec<Thing>,
    texture: peer::Texture2D,
}

impl Scene {
    fn new() -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let thing = |_| Thing {
            position: [peer::screen_width(), peer::screen_height()]
                .map(|side| 4.0 + random.f32() * (side - 8.0)),
            rotation: random.f32() * 6.0,
            tint: [random.u8(..), random.u8(..), 255, 255],
        };
        let texture = peer::Texture2D::from_rgba8(2, 2, atlas::DOT.pixels().rgba());
        Self { things: (0..COUNT).map(thing).collect(), texture }
    }

    fn theirs_plain(&self) {
        for &Thing { position: [x, y], .. } in &self.things {
            peer::draw_texture(black_box(&self.texture), x, y, peer::WHITE);
        }
    }

    fn theirs_rotated(&self) {
        for &Thing { position: [x, y], rotation, tint } in &self.things {
            let params = peer::DrawTextureParams { rotation, ..Default::default() };
            peer::draw_texture_ex(black_box(&self.texture), x, y, tint.into(), params);
        }
    }

    // The sprite is hidden from the optimiser, so that each one is looked up as in a real game.
    fn ours_plain(&self, batch: &mut Batch) {
        batch.clear();
        for thing in &self.things {
            batch.sprite(*black_box(&atlas::DOT), thing.position);
        }
    }

    fn ours_rotated(&self, batch: &mut Batch) {
        batch.clear();
        for thing in &self.things {
            let transform =
                Transform::at(thing.position).rotate(thing.rotation).tint(Color::from(thing.tint));
            batch.sprite(*black_box(&atlas::DOT), transform);
        }
    }
}

pub(crate) fn compare() {
    let scene = Scene::new();
    println!("| Work | macroquad | atlas2d | Ratio |\n|---|--:|--:|--:|");
    stub_draws(true);
    submitting(&scene);
    frames(&scene, "Frame, draws stubbed out");
    stub_draws(false);
    frames(&scene, "Frame on screen");
}

fn submitting(scene: &Scene) {
    let [mut plain, mut rotated] = [Batch::new(), Batch::new()];
    scene.ours_plain(&mut plain);
    let record: Quad = plain.runs().next().expect("a run").quads[0];
    let mut records = Vec::with_capacity(COUNT);
    let theirs = |submit: fn(&Scene)| (time(|| submit(scene)), flush()).0;
    let seconds = race(
        ROUNDS,
        [
            &mut || theirs(Scene::theirs_plain),
            &mut || time(|| scene.ours_plain(&mut plain)),
            &mut || theirs(Scene::theirs_rotated),
            &mut || time(|| scene.ours_rotated(&mut rotated)),
            &mut || {
                records.clear();
                time(|| black_box(&mut records).resize(COUNT, record))
            },
        ],
    );
    let [theirs_plain, plain, theirs_rotated, rotated, floor] =
        seconds.map(|seconds| seconds * 1e9 / COUNT as f64);
    row("Submitting a sprite", "ns", theirs_plain, plain);
    row("Submitting it rotated and tinted", "ns", theirs_rotated, rotated);
    println!(
        "| Only writing the {} bytes of its record | | {floor:.2} ns | a sprite takes {:.1}x that |",
        size_of::<Quad>(),
        plain / floor
    );
}

fn frames(scene: &Scene, work: &str) {
    let chosen = Renderer::new(flush()).expansion();
    let expansions = [Expansion::Instances, Expansion::Vertices];
    let [mut instances, mut vertices] = expansions.map(|expansion| {
        let (mut renderer, mut batch) =
            (Renderer::with_expansion(flush(), expansion), Batch::new());
        move || {
            let ctx = flush();
            time(|| {
                scene.ours_plain(&mut batch);
                assert_eq!(renderer.draw(ctx, &batch).quads, COUNT);
                finish();
            })
        }
    });
    let mut theirs = || {
        time(|| {
            scene.theirs_plain();
            flush();
            finish();
        })
    };
    let [theirs, ours @ ..] = race(ROUNDS, [&mut theirs, &mut instances, &mut vertices]);
    for (expansion, ours) in expansions.into_iter().zip(ours) {
        let mark = if expansion == chosen { ", chosen here" } else { "" };
        row(&format!("{work} ({expansion:?}{mark})"), "ms", theirs * 1e3, ours * 1e3);
    }
}
