//! Each call and command beside its plain neighbour, for few things and for many, with the worst ratios
//! first: `xvfb-run -a cargo bench --bench calls`. Add `-- runtime wgpu` for only those parts.
//!
//! Each part is a process of its own, since wgpu and Bevy are in other workspaces.

mod asked;
mod drawn;
mod table;
#[path = "../drawing/window.rs"]
#[expect(dead_code, reason = "no draw is waited for")]
mod window;

use std::env;
use std::process::Command;

use atlas_runtime::{Batch, Expansion, Material, Renderer, Shader};
use atlas_tests::{Run, repository};

use table::Fill;
use window::{flush, stub_draws};

/// Each with the arguments of `cargo bench`, unless this program is that part.
const PARTS: [(&str, &str); 4] = [
    ("runtime", ""),
    ("commands", "--package cargo-atlas --bench commands"),
    ("wgpu", "--manifest-path atlas-wgpu/bench/Cargo.toml"),
    ("bevy", "--manifest-path atlas-bevy/Cargo.toml --no-default-features --bench calls"),
];
const AS_PART: &str = "--as-part";

fn main() {
    if env::args().any(|word| word == AS_PART) {
        return macroquad::Window::new("benchmark", async { runtime() });
    }
    let wanted = Vec::from_iter(env::args().skip(1).filter(|word| !word.starts_with('-')));
    let mut rows = String::new();
    for (name, arguments) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            rows += &Run::of(&mut command(arguments)).output();
        }
    }
    let worst = |row: &str| {
        let ratios = row.split('|').filter_map(|cell| cell.trim().strip_suffix('x')?.parse().ok());
        ratios.fold(0.0, f64::max)
    };
    let mut rows = Vec::from_iter(rows.lines().filter(|row| row.starts_with('|')));
    rows.sort_by(|first, second| worst(second).total_cmp(&worst(first)));
    println!(
        "| Call | Against | Through | Few | Many |\n|---|---|---|--:|--:|\n{}",
        rows.join("\n")
    );
}

fn command(arguments: &str) -> Command {
    if arguments.is_empty() {
        let mut this = Command::new(env::current_exe().expect("a path"));
        this.arg(AS_PART);
        return this;
    }
    let mut cargo = Command::new(env!("CARGO"));
    cargo.arg("bench").args(arguments.split(' ')).current_dir(repository("")).env_remove("OUT_DIR");
    cargo
}

/// The driver gets all buffers and state, but draws nothing.
fn runtime() {
    stub_draws(true);
    let shader = Shader::new("vec4 shade(vec2 uv) { return sprite(uv); }");
    let material = Material::unchecked(shader).expect("it has no names");
    let calls = |table: &mut table::Table<'_>| drawn::add_all(table, &material);
    let mut renderer = Renderer::with_expansion(flush(), Expansion::Instances);
    table::print("No renderer", &mut |batch: &mut Batch, fill: Fill<'_>| fill(batch), |table| {
        calls(table);
        asked::add_all(table);
    });
    let mut miniquad = |batch: &mut Batch, fill: Fill<'_>| {
        fill(batch);
        renderer.draw(flush(), batch);
    };
    table::print("miniquad", &mut miniquad, calls);
    table::print("macroquad", &mut |_, fill| _ = atlas_macroquad::draw(fill), calls);
}
