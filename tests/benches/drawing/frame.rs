//! A real frame: 5,000 sprites sorted by y, every tenth one flashing, 200 labels and 100 circles.

use atlas_runtime::{Batch, Color, Expansion, Renderer, Transform};
use atlas_tests::atlas;
use atlas_tests::bench::{race, time};
use atlas_tests::text::font::SANS;
use macroquad::prelude as peer;

use crate::{ROUNDS, finish, flush, row, stub_draws};

const SPRITES: usize = 5000;
const LABELS: usize = 200;
const CIRCLES: usize = 100;
const RADIUS: f32 = 12.0;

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
            positions: (0..SPRITES).map(|_| screen.map(|side| side * random.f32())).collect(),
            texture: peer::Texture2D::from_rgba8(8, 6, atlas::TILE.pixels().rgba()),
            font: peer::load_ttf_font_from_bytes(dejavu::sans::regular()).expect("a sound font"),
            flash: peer::load_material(FLASH, peer::MaterialParams::default())
                .expect("a sound shader"),
        }
    }

    fn theirs(&self, order: &mut Vec<usize>) {
        order.clear();
        order.extend(0..SPRITES);
        order.sort_by(|&a, &b| self.positions[a][1].total_cmp(&self.positions[b][1]));
        for &index in &*order {
            let [x, y] = self.positions[index];
            if index % 10 == 0 {
                peer::gl_use_material(&self.flash);
                peer::draw_texture(&self.texture, x, y, peer::WHITE);
                peer::gl_use_default_material();
            } else {
                peer::draw_texture(&self.texture, x, y, peer::WHITE);
            }
        }
        let params =
            peer::TextParams { font: Some(&self.font), font_size: 16, ..Default::default() };
        for &[x, y] in &self.positions[..LABELS] {
            peer::draw_text_ex("Goblin 12", x, y, params.clone());
        }
        for &[x, y] in &self.positions[..CIRCLES] {
            peer::draw_circle(x, y, RADIUS, peer::WHITE);
        }
    }

    fn ours(&self, batch: &mut Batch) {
        batch.clear();
        for (index, &position) in self.positions.iter().enumerate() {
            let amount = if index % 10 == 0 { 0.8 } else { 0.0 };
            batch.set_depth(position[1]);
            batch.sprite(atlas::TILE, Transform::at(position).flash(Color::WHITE, amount));
        }
        batch.sort();
        for &position in &self.positions[..LABELS] {
            batch.text(SANS, "Goblin 12", position);
        }
        for &position in &self.positions[..CIRCLES] {
            batch.circle(position, RADIUS, Color::WHITE);
        }
    }
}

pub(crate) fn compare() {
    let scene = &Scene::new();
    stub_draws(true);
    let expansions = [Expansion::Instances, Expansion::Vertices];
    let [mut instances, mut vertices] = expansions.map(|expansion| {
        let (mut renderer, mut batch) =
            (Renderer::with_expansion(flush(), expansion), Batch::new());
        move || {
            let ctx = flush();
            time(|| {
                scene.ours(&mut batch);
                assert_eq!(renderer.draw(ctx, &batch).draw_calls, 1);
                finish();
            })
        }
    });
    let mut order = Vec::new();
    let mut theirs = || {
        time(|| {
            scene.theirs(&mut order);
            flush();
            finish();
        })
    };
    let [theirs, ours @ ..] = race(ROUNDS, [&mut theirs, &mut instances, &mut vertices]);
    for (expansion, ours) in expansions.into_iter().zip(ours) {
        row(
            &format!("A real frame, draws stubbed out ({expansion:?})"),
            "ms",
            theirs * 1e3,
            ours * 1e3,
        );
    }
}
