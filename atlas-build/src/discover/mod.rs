//! The first stage, and all reading of the disk: the settings, and the files that they do not ignore.

pub(crate) mod characters;
pub(crate) mod files;

use std::path::Path;
use std::{fs, io};

use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::run::limits;
use crate::settings::{FILE, Settings, Source};
use files::Files;

pub(crate) struct Discovered {
    pub(crate) settings: Settings,
    pub(crate) files: Files,
}

/// The extra settings and files are those that the build script adds. Without a whole list of
/// files there is no result, because every setting for a missing one would seem a mistake.
pub(crate) fn discover(
    directory: &Path,
    extra_settings: &[String],
    extra_files: &[(String, Vec<u8>)],
    diagnostics: &mut Diagnostics,
) -> Option<Discovered> {
    diagnostics.take(files::check_directory(directory))?;
    let from_file = diagnostics.take(read_settings(directory)).flatten();
    let settings = Settings::parse(from_file, extra_settings, diagnostics);
    let files = diagnostics.take(Files::list(directory, &settings.ignore, extra_files))?;
    Some(Discovered { settings, files })
}

/// Finds the file in any letter case, so that every system finds the same.
fn read_settings(directory: &Path) -> Result<Option<Source>, Diagnostic> {
    let entries = fs::read_dir(directory).into_iter().flatten().flatten();
    let Some(name) =
        entries.map(|entry| entry.file_name()).filter(|name| name.eq_ignore_ascii_case(FILE)).max()
    else {
        return Ok(None);
    };
    let file = name.to_string_lossy().into_owned();
    let unreadable =
        |error: io::Error| Diagnostic::new(format!("cannot read this: {error}")).in_file(&file);
    let path = directory.join(&name);
    limits::check_length(fs::metadata(&path).map_err(unreadable)?.len(), limits::DESCRIPTOR_BYTES)
        .map_err(|error| error.in_file(&file))?;
    let text = files::text(&fs::read(path).map_err(unreadable)?).into_owned();
    Ok(Some(Source::new(Some(file), text)))
}
