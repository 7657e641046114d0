//! The constants of the files that stay out of the atlas.

use std::collections::HashMap;

use atlas_format::symbols::FileSymbol;

use crate::model::assets::LooseFile;
use crate::model::names;
use crate::run::diagnostic::{Diagnostic, Diagnostics};

/// Files that differ only in their extensions keep those in their constants.
pub(super) fn symbols(files: &[LooseFile], diagnostics: &mut Diagnostics) -> Vec<FileSymbol> {
    let short = |file: &LooseFile| names::constant(names::without_extension(&file.path));
    let (mut counts, mut taken) = (HashMap::<String, usize>::new(), HashMap::new());
    files.iter().for_each(|file| *counts.entry(short(file)).or_default() += 1);
    let mut symbols = Vec::new();
    for file in files {
        let constant =
            if counts[&short(file)] == 1 { short(file) } else { names::constant(&file.path) };
        if let Some(other) = taken.insert(constant.clone(), &file.path) {
            let error = Diagnostic::new(format!("two files would both be `file::{constant}`"));
            diagnostics.push(
                error
                    .in_file(&file.path)
                    .note(format!("the other is `{other}`"))
                    .with_help("rename one"),
            );
        }
        symbols.push(FileSymbol { constant, path: file.spelling.clone(), source: String::new() });
    }
    symbols
}
