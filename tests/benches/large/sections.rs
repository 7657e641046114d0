//! 3,000 and 30,000 sprites, with no settings and with a section for each.

use atlas_tests::{Folder, art};

use crate::cost;

/// The section for the sprite with a number and a name.
type Section = fn(usize, &str) -> String;

const KINDS: [(&str, Section); 4] = [
    ("None", |_, _| String::new()),
    ("By name", |_, name| format!("[sprite.'{name}']\npivot = [0.5, 1.0]\n")),
    ("By glob", |number, _| format!("[sprite.'**/unit_{number}_*']\npivot = [0.5, 1.0]\n")),
    ("`frames` and `next`", |number, name| {
        format!("[animation.clip{number}]\nframes = ['{name}']\nnext = 'clip{}'\n", number / 2)
    }),
];

pub(crate) fn name(number: usize) -> String {
    format!("army{}/unit_{number}_idle", number / 100)
}

/// Different sprites of 16x16 pixels.
pub(crate) fn sprites(count: usize) -> Folder {
    let folder = Folder::new();
    for number in 0..count {
        folder.png(&format!("{}.png", name(number)), &art::noise([16, 16], number as u64));
    }
    folder
}

pub(crate) fn measure() {
    let sets = [3_000, 30_000].map(|count| (count, sprites(count)));
    println!(
        "| Sections | 30,000 sprites | Against none | Against 3,000: time | Memory |\n|---|--:|--:|--:|--:|"
    );
    let mut plain = None;
    for (kind, section) in KINDS {
        let [few, many] = sets.each_ref().map(|(count, assets)| {
            let settings: String =
                (0..*count).map(|number| section(number, &name(number))).collect();
            cost::script(assets.write("atlas.toml", settings), &Folder::new())
        });
        println!(
            "| {kind} | {:.2} s | {:.1}x | {:.1}x | {:.1}x |",
            many.seconds,
            many.seconds / *plain.get_or_insert(many.seconds),
            many.seconds / few.seconds,
            many.megabytes / few.megabytes
        );
    }
}
