//! Whole, ordinary frames.

use atlas_runtime::{Batch, Color, Expansion, Renderer, Transform};
use atlas_tests::atlas;
use atlas_tests::bench::{mean, race, time};
use atlas_tests::text::font::{SANS, TIGHT};
use macroquad::prelude as peer;

use crate::{ROUNDS, finish, flush, stub_draws};

const RADIUS: f32 = 12.0;
const NUMBER: &str = "1250";

/// What a frame holds, in the order in which it is drawn.
#[derive(Clone, Copy)]
struct Frame {
    name: &'static str,
    sprites: usize,
    is_sorted: bool,
    /// Whether every tenth sprite flashes.
    has_flashes: bool,
    labels: usize,
    label: &'static str,
    circles: usize,
    /// Outlined and fading.
    numbers: usize,
}

const SORTED: Frame = Frame {
    name: "4,000 sprites, sorted by y",
    sprites: 4000,
    is_sorted: true,
    has_flashes: false,
    labels: 0,
    label: "Goblin 12",
    circles: 0,
    numbers: 0,
};
const LABELLED: Frame =
    Frame { name: "Those, with 150 labels and 120 circles", labels: 150, circles: 120, ..SORTED };
const FADING: Frame =
    Frame { name: "Those, with 60 fading outlined numbers", numbers: 60, ..LABELLED };
const MENU: Frame = Frame {
    name: "A menu: 200 sprites, 300 labels, 30 circles",
    sprites: 200,
    is_sorted: false,
    labels: 300,
    label: "Sword of embers +3",
    circles: 30,
    ..SORTED
};
/// It costs macroquad a material, so it is left out of the mean.
const FLASHING: Frame = Frame {
    name: "5,000 sorted sprites, every tenth flashing, 200 labels, 100 circles",
    sprites: 5000,
    has_flashes: true,
    labels: 200,
    circles: 100,
    ..SORTED
};

/// macroquad's default shader, mixed towards white. It has no other way to flash.
const FLASH: peer::ShaderSource<'_> = peer::ShaderSource::Glsl {
    vertex: "#version 100
        attribute vec3 position;
        attribute vec2 texcoord;
        varying lowp vec2 uv;
        uniform mat4 Model, Projection;
        void main() { gl_Position = Projection * Model * vec4(position, 1); uv = texcoord; }",
    fragment: "#version 100
        varying lowp vec2 uv;
        uniform sampler2D Texture;
        void main() {
            lowp vec4 color = texture2D(Texture, uv);
            gl_FragColor = vec4(mix(color.rgb, vec3(1.0), 0.8), color.a);
        }",
};

struct Scene {
    positions: Vec<[f32; 2]>,
    texture: peer::Texture2D,
    font: peer::Font,
    flash: peer::Material,
}

impl Scene {
    fn new() -> Self {
        let mut random = fastrand::Rng::with_seed(2);
        let screen = [peer::screen_width(), peer::screen_height()];
        Self {
            positions: (0..FLASHING.sprites)
                .map(|_| screen.map(|side| side * random.f32()))
                .collect(),
            texture: peer::Texture2D::from_rgba8(8, 6, atlas::TILE.pixels().rgba()),
            font: peer::load_ttf_font_from_bytes(dejavu::sans::regular()).expect("a sound font"),
            flash: peer::load_material(FLASH, peer::MaterialParams::default())
                .expect("a sound shader"),
        }
    }

    fn theirs(&self, frame: Frame, order: &mut Vec<usize>) {
        order.clear();
        order.extend(0..frame.sprites);
        if frame.is_sorted {
            order.sort_by(|&a, &b| self.positions[a][1].total_cmp(&self.positions[b][1]));
        }
        for &index in &*order {
            let [x, y] = self.positions[index];
            if frame.has_flashes && index % 10 == 0 {
                peer::gl_use_material(&self.flash);
                peer::draw_texture(&self.texture, x, y, peer::WHITE);
                peer::gl_use_default_material();
            } else {
                peer::draw_texture(&self.texture, x, y, peer::WHITE);
            }
        }
        let params = |color| peer::TextParams {
            font: Some(&self.font),
            font_size: 16,
            color,
            ..Default::default()
        };
        for &[x, y] in &self.positions[..frame.labels] {
            peer::draw_text_ex(frame.label, x, y, params(peer::WHITE));
        }
        for &[x, y] in &self.positions[..frame.circles] {
            peer::draw_circle(x, y, RADIUS, peer::WHITE);
        }
        for (index, &[x, y]) in self.positions[..frame.numbers].iter().enumerate() {
            for [right, down] in [[-2.0, 0.0], [2.0, 0.0], [0.0, -2.0], [0.0, 2.0]] {
                let color = peer::RED.with_alpha(opacity(index));
                peer::draw_text_ex(NUMBER, x + right, y + down, params(color));
            }
            peer::draw_text_ex(NUMBER, x, y, params(peer::WHITE.with_alpha(opacity(index))));
        }
    }

    fn ours(&self, frame: Frame, batch: &mut Batch) {
        batch.clear();
        for (index, &position) in self.positions[..frame.sprites].iter().enumerate() {
            if frame.is_sorted {
                batch.set_depth(position[1]);
            }
            if frame.has_flashes && index % 10 == 0 {
                batch.sprite(atlas::TILE, Transform::at(position).flash(Color::WHITE, 0.8));
            } else {
                batch.sprite(atlas::TILE, position);
            }
        }
        batch.sort();
        for &position in &self.positions[..frame.labels] {
            batch.text(SANS, frame.label, position);
        }
        for &position in &self.positions[..frame.circles] {
            batch.circle(position, RADIUS, Color::WHITE);
        }
        for (index, &position) in self.positions[..frame.numbers].iter().enumerate() {
            batch.text(TIGHT, NUMBER, Transform::at(position).opacity(opacity(index)));
        }
    }

    /// The microseconds of macroquad, of instances and of vertices.
    fn race(&self, frame: Frame, rounds: usize) -> [f64; 3] {
        let [mut instances, mut vertices] =
            [Expansion::Instances, Expansion::Vertices].map(|expansion| {
                let (mut renderer, mut batch) =
                    (Renderer::with_expansion(flush(), expansion), Batch::new());
                move || {
                    let ctx = flush();
                    finish();
                    time(|| {
                        self.ours(frame, &mut batch);
                        renderer.draw(ctx, &batch);
                        finish();
                    })
                }
            });
        let mut order = Vec::new();
        let mut theirs = || {
            time(|| {
                self.theirs(frame, &mut order);
                flush();
                finish();
            })
        };
        race(rounds, [&mut theirs, &mut instances, &mut vertices]).map(|seconds| seconds * 1e6)
    }
}

fn opacity(index: usize) -> f32 {
    (index + 1) as f32 / 64.0
}

pub(crate) fn compare() {
    let scene = Scene::new();
    for (title, is_stubbed) in [("Draws stubbed out", true), ("On screen", false)] {
        stub_draws(is_stubbed);
        println!("\n| {title} | macroquad | As instances | As vertices |\n|---|--:|--:|--:|");
        let mut ratios = Vec::new();
        for frame in [SORTED, LABELLED, FADING, MENU, FLASHING] {
            let [theirs, ours @ ..] =
                scene.race(frame, if is_stubbed { ROUNDS * 4 } else { ROUNDS });
            let [instances, vertices] =
                ours.map(|ours| format!("{ours:.0} µs, {:.1}x", theirs / ours));
            println!("| {} | {theirs:.0} µs | {instances} | {vertices} |", frame.name);
            ratios.extend((!frame.has_flashes).then_some(theirs / ours[0]));
        }
        println!("\nAs instances, the geometric mean of the first four is {:.1}x.", mean(&ratios));
    }
}
