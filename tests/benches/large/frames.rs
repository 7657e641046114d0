//! The memory that 300 frames of 960x540 take in a development build.

use std::fs;

use atlas_runtime::Bitmap;
use atlas_tests::{Project, Run};

const FRAMES: u32 = 300;
const SIZE: [u32; 2] = [960, 540];

pub(crate) fn measure() {
    let project = Project::new("large-frames");
    let game = "atlas_runtime::include_atlas!(mod atlas);
        fn main() { println!(\"{}\", atlas::ATLAS.pages().len()); }";
    project.write("src/main.rs", game).write("assets/atlas.toml", "max_pages = 16");
    // Gradients with grain in the lowest bits, as in a rendered film.
    let mut random = fastrand::Rng::with_seed(0);
    for frame in 0..FRAMES {
        let pixel = |[x, y]: [u32; 2]| {
            let [red, green, blue] = [x / 4 + frame, y / 3, (x + y) / 8].map(|value| value as u8);
            [red ^ random.u8(..4), green ^ random.u8(..4), blue, 255]
        };
        project.png(&format!("assets/film_{frame}.png"), &Bitmap::from_fn(SIZE, pixel));
    }
    // GNU time gives the peak of the largest process.
    let mut build = project.command("time");
    Run::of(build.args(["-f", "%M", "-o", "peak", env!("CARGO"), "build", "-q"])).output();
    let peak = fs::read_to_string(project.join("peak")).expect("GNU time wrote it");
    let megabytes = peak.trim().parse::<f64>().expect("kilobytes") * 1024.0 / 1e6;
    let raw = f64::from(FRAMES * SIZE[0] * SIZE[1] * 4) / 1e6;
    println!("{raw:.0} MB of pixels build in {megabytes:.0} MB: {:.1}x.", megabytes / raw);
}
