//! Kerned text beside macroquad's `draw_text_ex`, and scrolling through a long text.

use std::hint::black_box;

use atlas_runtime::{Batch, Camera, Layout};
use atlas_tests::bench::{race, time};
use atlas_tests::text::font::{CODE, SANS};
use macroquad::prelude as peer;

use crate::{ROUNDS, flush, row, stub_draws};

const LINE: &str = "A wizard's job is to vex chumps quickly in fog. AVATAR, To 1200!";
const LINES: usize = 1000;

pub(crate) fn compare() {
    stub_draws(true);
    let font = peer::load_ttf_font_from_bytes(dejavu::sans::regular()).expect("a sound font");
    let params = peer::TextParams { font: Some(&font), font_size: 16, ..Default::default() };
    let rows = || (0..LINES).map(|index| 20.0 + (index % 500) as f32);
    let mut batch = Batch::new();
    let mut theirs = || {
        (
            time(|| {
                rows().for_each(|y| _ = peer::draw_text_ex(black_box(LINE), 0.0, y, params.clone()))
            }),
            flush(),
        )
            .0
    };
    let mut ours = || {
        batch.clear();
        time(|| rows().for_each(|y| batch.text(SANS, black_box(LINE), [0.0, y])))
    };
    let [theirs, ours] = race(ROUNDS, [&mut theirs, &mut ours])
        .map(|seconds| seconds * 1e9 / (LINES * LINE.len()) as f64);
    row("A character of baked text, kerned", "ns", theirs, ours);
    scrolling();
}

fn scrolling() {
    let [mut short, mut long] = [100, 100_000].map(|lines| {
        let layout = Layout::new(CODE, &"if (depth >= limit) return;\n".repeat(lines));
        let mut batch = Batch::new();
        batch.set_camera(Camera { screen_size: Some([800.0, 600.0]), ..Camera::default() });
        let range = layout.size()[1] - 600.0;
        move || {
            time(|| {
                for step in 0..100 {
                    batch.clear();
                    batch.layout(&layout, [0.0, -range * step as f32 / 100.0]);
                }
            })
        }
    });
    let [short, long] = race(ROUNDS, [&mut short, &mut long]);
    println!("\nA frame of a layout of 100,000 lines takes {:.2}x one of 100 lines.", long / short);
}
