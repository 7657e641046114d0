//! What large projects cost, in processor time and memory: `cargo bench --bench large`, on Linux.
//! Add `--profile dev` for unoptimised builds, as a build script's are, and `-- NAME` for one case.

mod cost;
mod edits;
mod frames;
mod grid;
mod kerning;
mod level;
mod objects;
mod paintings;
mod sections;
mod unmatched;

const CASES: &[(&str, fn())] = &[
    ("edits", edits::measure),
    ("frames", frames::measure),
    ("grid", grid::measure),
    ("kerning", kerning::measure),
    ("level", level::measure),
    ("objects", objects::measure),
    ("paintings", paintings::measure),
    ("sections", sections::measure),
    ("unmatched", unmatched::measure),
];

fn main() {
    if let Some(directory) = std::env::var_os(cost::DIRECTORY) {
        return cost::serve_as_script(directory.as_ref());
    }
    let chosen: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, measure) in CASES {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            measure();
            println!();
        }
    }
}
