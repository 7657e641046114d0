//! Writes an export, all of it or none, and never among the sources.

use std::path::{self, Component, Path, PathBuf};
use std::{fs, io, process};

use walkdir::WalkDir;

use super::Document;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits;

/// `inputs` are the files and directories that the build read.
pub(super) fn write(
    out: &Path,
    documents: &[Document],
    inputs: &[PathBuf],
) -> Result<Vec<PathBuf>, Diagnostic> {
    let failed = |error: io::Error| {
        Diagnostic::new(format!("cannot write into `{}`: {error}", out.display()))
    };
    let real_out = resolve(out).map_err(failed)?;
    for (source, real_source) in sources(inputs) {
        if documents.iter().any(|(name, _)| real_out.join(name).starts_with(&real_source)) {
            return Err(Diagnostic::new(format!(
                "an export into `{}` would lie among the assets",
                out.display()
            ))
            .note(format!("the next build would read it through `{}`", source.display()))
            .with_help("choose a directory outside the asset directory"));
        }
    }

    let staging = real_out.join(format!(".atlas-export-{}", process::id()));
    let result = stage(&staging, documents).and_then(|()| swap(&real_out, &staging, documents));
    let _ = fs::remove_dir_all(&staging);
    result.map_err(failed)?;
    Ok(documents.iter().map(|(name, _)| out.join(name)).collect())
}

/// Each input and each link below one, with the place that it really is.
fn sources(inputs: &[PathBuf]) -> impl Iterator<Item = (PathBuf, PathBuf)> {
    let entries = inputs.iter().flat_map(|input| {
        WalkDir::new(input).follow_links(true).into_iter().take(limits::ENTRIES).flatten()
    });
    let roots = entries.filter(|entry| entry.depth() == 0 || entry.path_is_symlink());
    roots.filter_map(|entry| Some((entry.path().to_owned(), entry.path().canonicalize().ok()?)))
}

/// Where a directory really is, or will be once it has been made.
fn resolve(directory: &Path) -> io::Result<PathBuf> {
    let mut resolved = PathBuf::new();
    for component in path::absolute(directory)?.components() {
        match component {
            Component::ParentDir => _ = resolved.pop(),
            Component::Normal(name) => {
                resolved =
                    resolved.join(name).canonicalize().unwrap_or_else(|_| resolved.join(name))
            }
            _ => resolved.push(component),
        }
    }
    Ok(resolved)
}

fn stage(staging: &Path, documents: &[Document]) -> io::Result<()> {
    fs::create_dir_all(staging.join("old"))?;
    documents.iter().try_for_each(|(name, bytes)| fs::write(staging.join(name), bytes))
}

/// Moves the staged files into place. If one cannot go there, the earlier ones are put back.
fn swap(out: &Path, staging: &Path, documents: &[Document]) -> io::Result<()> {
    let backup = |name: &str| staging.join("old").join(name);
    for (name, _) in documents.iter().filter(|(name, _)| out.join(name).is_file()) {
        fs::copy(out.join(name), backup(name))?;
    }
    for (done, (name, _)) in documents.iter().enumerate() {
        if let Err(error) = fs::rename(staging.join(name), out.join(name)) {
            let restore = |(name, _): &Document| {
                if backup(name).exists() {
                    fs::rename(backup(name), out.join(name))
                } else {
                    fs::remove_file(out.join(name))
                }
            };
            if documents[..done].iter().try_for_each(restore).is_err() {
                // Out of the staging directory, which is about to be removed.
                let kept = staging.with_extension("previous");
                fs::rename(staging.join("old"), &kept)?;
                return Err(io::Error::other(format!(
                    "`{name}`: {error}; the files replaced are in `{}`",
                    kept.display()
                )));
            }
            return Err(io::Error::new(error.kind(), format!("`{name}`: {error}")));
        }
    }
    Ok(())
}
