//! 300 sections that match nothing, among 3,000 sprites.

use atlas_tests::Folder;

use crate::{cost, sections};

pub(crate) fn measure() {
    let assets = sections::sprites(3_000);
    let sound = cost::script(&assets, &Folder::new()).seconds;
    let section = |number: usize| {
        format!("[sprite.'{}x']\npivot = [0.5, 1.0]\n", sections::name(number * 10))
    };
    assets.write("atlas.toml", (0..300).map(section).collect::<String>());
    let (seconds, run) =
        atlas_tests::bench::of_children(|| cost::run_script(&assets, &Folder::new()));
    assert!((run.stdout + &run.stderr).matches("matches no sprite").count() >= 300);
    println!(
        "300 sections that match nothing are reported in {seconds:.2} s, {:.1}x a build without them.",
        seconds / sound
    );
}
