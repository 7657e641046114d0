//! The setting `files`: what stays out of the atlas, and gets a checked path.

use std::path::Path;

use super::files::File;
use crate::model::assets::LooseFile;
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::settings::{FILE, Pattern};

/// Takes those that `patterns` name out of `files`.
pub(super) fn take(
    files: &mut Vec<File>,
    patterns: &[Pattern],
    directory: &Path,
    diagnostics: &mut Diagnostics,
) -> Vec<LooseFile> {
    let is_named = |file: &mut File| {
        !file.path.eq_ignore_ascii_case(FILE)
            && patterns.iter().filter(|it| it.matches_file(&file.path)).count() > 0
    };
    let taken: Vec<File> = files.extract_if(.., is_named).collect();
    for pattern in patterns {
        diagnostics.take(pattern.check_matched("file", files.iter().map(|file| &*file.path)));
    }
    taken.iter().filter_map(|file| diagnostics.take(describe(file, directory))).collect()
}

fn describe(file: &File, directory: &Path) -> Result<LooseFile, Diagnostic> {
    let Ok(below) = file.disk_path.strip_prefix(directory) else {
        let bytes = Some(file.bytes()?.to_vec());
        return Ok(LooseFile { path: file.path.clone(), spelling: file.path.clone(), bytes });
    };
    // A broken link is found now, and not by a player.
    file.check_length(u64::MAX)?;
    let spelling = below
        .to_str()
        .map(|path| path.replace(std::path::MAIN_SEPARATOR, "/"))
        .ok_or_else(|| {
            Diagnostic::new("the name of this file is not Unicode")
                .in_file(&file.path)
                .with_help("rename it")
        })?;
    Ok(LooseFile { path: file.path.clone(), spelling, bytes: None })
}
