//! Our sprites beside loose files from the asset server: a frame's processor time, and the wait for the first.
//!
//! Each case is a process of its own, and the cases take turns.

use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use atlas_bevy::prelude::*;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::render_asset::RenderAssets;
use bevy::render::texture::GpuImage;
use bevy_tests::art::CROWD;
use bevy_tests::{Stage, crowd};

const ROUNDS: usize = 7;
const FRAMES: u32 = 100;

fn main() {
    if let [_, flag, art, measure] = &Vec::from_iter(env::args())[..]
        && flag == "--case"
    {
        return println!(
            "{}",
            if measure == "frame" { frame(art) } else { first_frame(art, CROWD, CROWD).1 }
        );
    }
    let [loose, ours] = medians(["loose", "atlas"], "frame");
    println!(
        "A frame of 10,000 sprites of 500 pictures: {loose:.1} ms loose, {ours:.1} ms ours, {:.2}x",
        ours / loose
    );
    let [none, loose, ours] = medians(["none", "loose", "atlas"], "start");
    let [loose, ours] = [loose - none, ours - none];
    println!(
        "{CROWD} pictures add to a first frame of {none:.0} ms: {loose:.0} ms loose, {ours:.0} ms ours, {:.2}x",
        ours / loose
    );
}

fn medians<const N: usize>(arts: [&str; N], measure: &str) -> [f64; N] {
    let run = |art| {
        let output = Command::new(env::current_exe().unwrap())
            .args(["--case", art, measure])
            .output()
            .unwrap();
        String::from_utf8_lossy(&output.stdout)
            .trim()
            .parse::<f64>()
            .unwrap_or_else(|_| panic!("{output:?}"))
    };
    let rounds = [(); ROUNDS].map(|()| arts.map(run));
    std::array::from_fn(|art| {
        let mut times = rounds.map(|round| round[art]);
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    })
}

/// Starts an app and draws so many sprites, interleaved in depth. Returns the milliseconds until a frame has all.
/// They are tiny, so that filling pixels counts for little.
fn first_frame(art: &str, pictures: u32, sprites: u32) -> (Stage, f64) {
    let (start, folder) = (Instant::now(), concat!(env!("OUT_DIR"), "/crowd"));
    let mut stage = match art {
        "atlas" => Stage::new([256, 256], folder, AtlasPlugin::new(crowd::ATLAS)),
        _ => Stage::new([256, 256], folder, ()),
    };
    let all: Vec<Sprite> = match art {
        "atlas" => {
            crowd::ATLAS.sprites().take(pictures as usize).map(|(_, it)| it.sprite()).collect()
        }
        "loose" => (0..pictures)
            .map(|it| Sprite::from_image(stage.world().load_asset(format!("{it:04}a.png"))))
            .collect(),
        _ => vec![Sprite::sized(Vec2::splat(40.0))],
    };
    for (index, sprite) in (0..sprites).zip(all.iter().cycle()) {
        let place = vec3(
            (index % 100) as f32 * 2.0 - 100.0,
            (index / 100) as f32 * 2.0 - 100.0,
            index as f32 / 100.0,
        );
        stage.spawn((
            sprite.clone(),
            Transform::from_translation(place).with_scale(Vec3::splat(0.03)),
        ));
    }
    let is_complete = |stage: &Stage| {
        let images = stage.sub_app(RenderApp).world().resource::<RenderAssets<GpuImage>>();
        stage.batches() > 0
            && stage.has_shaders()
            && all.iter().all(|it| images.get(&it.image).is_some())
    };
    stage.update();
    while !is_complete(&stage) {
        stage.update();
    }
    (stage, start.elapsed().as_secs_f64() * 1e3)
}

/// In milliseconds of all threads, the driver's too.
fn frame(art: &str) -> f64 {
    let processor_time = || -> f64 {
        let stat = fs::read_to_string("/proc/self/stat").expect("this is Linux");
        // The user's and the system's, in hundredths of a second.
        stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap() * 10.0).sum()
    };
    let (mut stage, _) = first_frame(art, 500, 10_000);
    (0..10).for_each(|_| stage.update());
    let start = processor_time();
    (0..FRAMES).for_each(|_| stage.update());
    (processor_time() - start) / f64::from(FRAMES)
}
