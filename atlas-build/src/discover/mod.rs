//! The first stage, and all reading of the disk: the settings, and the files that they do not ignore.

pub(crate) mod characters;
pub(crate) mod files;
mod loose;
pub(crate) mod sources;

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::model::assets::LooseFile;
use crate::run::cache::Cache;
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::run::limits;
use crate::settings::{FILE, Ignore, Settings, Source};
use files::{File, Files};
use sources::Sources;

pub(crate) struct Discovered {
    pub(crate) settings: Settings,
    pub(crate) files: Files,
    /// Those that stay out of the atlas, and so are not among `files`.
    pub(crate) loose: Vec<LooseFile>,
}

/// Where the listing went beyond the asset directory, and where it did not go. A watcher needs that.
#[derive(Debug, Default)]
pub(crate) struct Reach {
    pub(crate) links: Vec<PathBuf>,
    pub(crate) ignore: Ignore,
    pub(crate) sources: Sources,
    /// The listing, if the build has levels, which may look at any file.
    pub(crate) files: Files,
    /// The files of the asset directory that `chars_from` has read.
    pub(crate) texts: Vec<String>,
}

/// The extra settings and files are those that the build script adds. Without a whole list of
/// files there is no result, because every setting for a missing one would seem a mistake.
pub(crate) fn discover(
    directory: &Path,
    extra_settings: &[String],
    extra_files: &[(String, Vec<u8>)],
    only: Option<&File>,
    cache: Option<&Cache>,
    reach: &mut Reach,
    diagnostics: &mut Diagnostics,
) -> Option<Discovered> {
    diagnostics.take(files::check_directory(directory))?;
    let from_file = diagnostics.take(read_settings(directory)).flatten();
    // The settings count even if they ignore themselves.
    reach.sources.files.push(directory.join(FILE));
    let mut settings = Settings::parse(from_file, extra_settings, diagnostics);
    reach.ignore = std::mem::take(&mut settings.ignore);
    let index = cache.map(Cache::index);
    let files = match only {
        Some(file) => Ok(Files(vec![file.afresh()])),
        None => Files::list(directory, &reach.ignore, extra_files, index, &mut reach.links),
    };
    let mut files = diagnostics.take(files)?;
    let loose = loose::take(&mut files.0, &settings.files, directory, diagnostics);
    if !settings.include.is_empty() {
        reach.files = Files(files.iter().map(File::afresh).collect());
    }
    Some(Discovered { settings, files, loose })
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
