//! Gathers the Rust snippets of the manual, for the compiler to check.

use std::fs;
use std::path::PathBuf;

/// One function for each snippet, named by its page and its number there. Those that are whole programs are built by `builds/readme.rs`, and Bevy's in its own workspace.
pub(crate) fn gather() -> String {
    println!("cargo:rerun-if-changed=../docs");
    println!("cargo:rerun-if-changed=../README.md");
    let docs =
        fs::read_dir("../docs").expect("the manual exists").flatten().map(|entry| entry.path());
    let mut pages: Vec<PathBuf> = docs
        .filter(|path| path.is_file() && !path.ends_with("bevy.md"))
        .chain(["../README.md".into()])
        .collect();
    pages.sort();

    let mut code = String::new();
    for page in pages {
        let text = fs::read_to_string(&page).expect("a page is text");
        let snippets = text.split("```rust\n").skip(1).filter_map(|rest| rest.split("```").next());
        let name =
            page.file_stem().expect("a file").to_string_lossy().to_lowercase().replace('-', "_");
        for (number, snippet) in
            (1..).zip(snippets.filter(|snippet| !snippet.starts_with("// src/main.rs")))
        {
            let parameters = "batch: &mut Batch, renderer: &mut Renderer, ctx: &mut dyn RenderingBackend, seconds: f32";
            code += &format!("pub(crate) fn {name}_{number}({parameters}) {{\n{snippet}}}\n");
        }
    }
    code
}
