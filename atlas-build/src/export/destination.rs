//! Puts an export in the place of the last one, and never among the sources.
//!
//! Exports into one directory take turns, by a lock. Each writes its files into a staging directory,
//! moves all of the last export out, and only then moves its own in. So wherever it is killed, the
//! directory holds files of one export only, and the next export knows them by their contents.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Component, Path, PathBuf};
use std::process;

use walkdir::WalkDir;

use super::{Document, ownership};
use crate::run::diagnostic::Diagnostic;
use crate::run::limits;

/// A process id follows.
const STAGING: &str = ".atlas-export-";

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
    let sources: Vec<_> = sources(inputs).collect();
    let new: Vec<String> = documents.iter().map(|(name, _)| name.clone()).collect();
    check_apart(out, &real_out, &new, &sources)?;

    let _lock = lock(&real_out).map_err(failed)?;
    let present = ownership::names(&real_out).map_err(failed)?;
    let old = ownership::exported(&real_out, &present).map_err(failed)?;
    check_apart(out, &real_out, &old, &sources)?;
    check_free(out, &present, &old, &new)?;
    remove_abandoned_staging(&real_out, &present).map_err(failed)?;

    let staging = real_out.join(format!("{STAGING}{}", process::id()));
    let result = stage(&staging, documents).and_then(|()| swap(&real_out, &staging, &old, &new));
    // If this fails, the next export does it.
    let _ = fs::remove_dir_all(&staging);
    result.map_err(failed)?;
    Ok(new.iter().map(|name| out.join(name)).collect())
}

/// Fails if a build reads any of `names`, or would.
fn check_apart(
    out: &Path,
    real_out: &Path,
    names: &[String],
    sources: &[(PathBuf, PathBuf)],
) -> Result<(), Diagnostic> {
    for (source, real_source) in sources {
        if names.iter().any(|name| real_out.join(name).starts_with(real_source)) {
            return Err(Diagnostic::new(format!(
                "an export into `{}` would lie among the assets",
                out.display()
            ))
            .note(format!("the next build would read it through `{}`", source.display()))
            .with_help("choose a directory outside the asset directory"));
        }
    }
    Ok(())
}

/// Fails if a new file has the name of one of the user's, in any letter case: some disks ignore that.
fn check_free(
    out: &Path,
    present: &BTreeSet<String>,
    old: &[String],
    new: &[String],
) -> Result<(), Diagnostic> {
    let wanted: BTreeSet<String> = new.iter().map(|name| name.to_lowercase()).collect();
    match present.iter().find(|name| wanted.contains(&name.to_lowercase()) && !old.contains(name)) {
        Some(name) => Err(Diagnostic::new(format!(
            "`{name}` in `{}` would be replaced, but no export wrote it",
            out.display()
        ))
        .with_help("move it, or export into another directory; a font's file follows its `rename` in atlas.toml")),
        None => Ok(()),
    }
}

/// Makes `directory`, and waits until no other export holds it. A lock ends with its process.
fn lock(directory: &Path) -> io::Result<File> {
    fs::create_dir_all(directory)?;
    // Only Unix locks a directory. A lock file must stay, since another export may be waiting on it.
    let file = if cfg!(unix) {
        File::open(directory)?
    } else {
        File::options()
            .create(true)
            .truncate(false)
            .write(true)
            .open(directory.join(".atlas-lock"))?
    };
    file.lock()?;
    Ok(file)
}

/// Under the lock, any staging directory is that of an export that was killed.
fn remove_abandoned_staging(out: &Path, present: &BTreeSet<String>) -> io::Result<()> {
    for name in present {
        if name.strip_prefix(STAGING).is_some_and(|id| id.parse::<u32>().is_ok()) {
            fs::remove_dir_all(out.join(name))?;
        }
    }
    Ok(())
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
    for (name, bytes) in documents {
        let mut file = File::create(staging.join(name))?;
        file.write_all(bytes)?;
        // Some disks say only now that they are full.
        file.sync_all()?;
    }
    Ok(())
}

/// Moves the old files out and the new ones in. If a move fails, the earlier ones are undone.
fn swap(out: &Path, staging: &Path, old: &[String], new: &[String]) -> io::Result<()> {
    let leaving = old.iter().map(|name| (name, out.join(name), staging.join("old").join(name)));
    let arriving = new.iter().map(|name| (name, staging.join(name), out.join(name)));
    let moves: Vec<_> = leaving.chain(arriving).collect();
    for (done, (name, from, to)) in moves.iter().enumerate() {
        if let Err(error) = fs::rename(from, to) {
            let undone =
                moves[..done].iter().rev().try_for_each(|(_, from, to)| fs::rename(to, from));
            let harm = if undone.is_ok() { "" } else { "; the last export now lacks files" };
            return Err(io::Error::new(error.kind(), format!("`{name}`: {error}{harm}")));
        }
    }
    Ok(())
}
