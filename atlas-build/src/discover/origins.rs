//! Finds the files that a build script has read itself, as in `.file("a.png", fs::read("b.png")?)`.
//!
//! The builder gets only bytes, but Cargo must be told a path. So the caller's source is searched for
//! `read("…")`, and a file named there counts if it holds the very bytes that were added.

use std::path::{Path, PathBuf};
use std::{env, fs};

/// The files that the Rust file `caller` reads by a literal path, and that are among `added`.
pub(crate) fn origins(caller: &str, added: &[(String, Vec<u8>)]) -> Vec<PathBuf> {
    // rustc names a file from the workspace's root, and a build script runs in its package.
    let package = env::current_dir().unwrap_or_default();
    let source = package.ancestors().find_map(|root| fs::read_to_string(root.join(caller)).ok());
    let source = source.unwrap_or_default();
    let was_added = |path: &&Path| {
        fs::read(path).is_ok_and(|contents| added.iter().any(|(_, bytes)| *bytes == contents))
    };
    let literals = source.split("read(").skip(1).filter_map(leading_literal);
    literals.map(Path::new).filter(was_added).map(Path::to_owned).collect()
}

fn leading_literal(code: &str) -> Option<&str> {
    let text = code.trim_start().trim_start_matches(['r', '#']).strip_prefix('"')?;
    Some(text.split_once('"')?.0)
}
