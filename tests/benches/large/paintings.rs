//! What 250 standalone JPEGs of 1920x1080 cost, with the feature `jpeg`.

use std::fs;
use std::path::Path;
use std::process::Command;

use atlas_format::Bitmap;
use atlas_tests::bench::of_children;
use atlas_tests::{Project, Run, art};

pub(crate) fn measure() {
    let project = Project::new("large-paintings");
    project.manifest(", features = [\"jpeg\"]", "");
    project.write("src/main.rs", "atlas_runtime::include_atlas!(mod atlas); fn main() { println!(\"{:?}\", atlas::PROBE.pixels()) }");
    let edit = || {
        let times = [1, 2, 3, 4].map(|seed| {
            project.png("assets/probe.png", &art::noise([32, 32], seed));
            of_children(|| project.cargo("build -q").output()).0
        });
        times[1..].iter().copied().fold(f64::MAX, f64::min)
    };
    let without = edit();

    let sky = Bitmap::from_fn([1920, 1080], |[x, y]| {
        [(x / 8) as u8, (y / 5) as u8, ((x * y) >> 11) as u8, 255]
    });
    let file = art::jpeg(&sky, image::ColorType::Rgb8);
    (0..250).for_each(|index| {
        _ = project.write(&format!("assets/art/{index}a.jpg"), [&file[..], &[index]].concat())
    });
    project.write("assets/atlas.toml", "sprite.'art/*'.standalone = true");
    let mut timed = Command::new("/usr/bin/time");
    timed.args(["--format=%M", env!("CARGO"), "build", "-q"]).current_dir(project.path());
    let (cold, run) =
        of_children(|| Run::of(timed.env("CARGO_TARGET_DIR", Project::target_directory())));
    let peak = run.stderr.trim().parse::<f64>().expect("GNU time gives kilobytes") / 1e3;

    let with = edit();
    let builds = fs::read_dir(Project::target_directory().join("debug/build"))
        .expect("Cargo made it")
        .flatten();
    let own = builds.filter(|it| it.file_name().to_string_lossy().starts_with(project.name()));
    let (stored, files) = (
        own.map(|it| bytes_in(&it.path().join("out"))).max().unwrap_or(0),
        250 * file.len() as u64,
    );
    println!(
        "250 paintings of {} MB take {cold:.1} s and {peak:.0} MB to build, and OUT_DIR has {:.2}x their bytes.",
        files / 1_000_000,
        stored as f64 / files as f64
    );
    println!(
        "Repainting a sprite takes `cargo build` {with:.2} s beside them, and {without:.2} s without: {:.1}x.",
        with / without
    );
}

fn bytes_in(path: &Path) -> u64 {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().map(|entry| bytes_in(&entry.path())).sum(),
        Err(_) => fs::metadata(path).map_or(0, |file| file.len()),
    }
}
