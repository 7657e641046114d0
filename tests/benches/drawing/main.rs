//! Drawing, beside macroquad, in one window: `xvfb-run -a cargo bench --bench drawing`.
//! Add `--profile dev` for a debug build, and `-- frame text` for only those parts.

mod fill;
mod frame;
mod inside;
mod levels;
mod sprites;
mod text;
mod window;

use window::{finish, flush, stub_draws};

const ROUNDS: usize = if cfg!(debug_assertions) { 5 } else { 41 };

fn main() {
    macroquad::Window::new("benchmark", async {
        let parts: [(&str, fn()); 7] = [
            ("sprites", sprites::compare),
            ("frame", frame::compare),
            ("text", text::compare),
            ("levels", levels::compare),
            ("inside", inside::compare),
            ("fill", fill::shapes),
            ("zoom", fill::smoothing),
        ];
        let wanted: Vec<_> =
            std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
        for (name, compare) in parts {
            if wanted.is_empty() || wanted.iter().any(|word| word == name) {
                compare();
            }
        }
    });
}

fn row(work: &str, unit: &str, theirs: f64, ours: f64) {
    println!("| {work} | {theirs:.2} {unit} | {ours:.2} {unit} | {:.1}x |", theirs / ours);
}
