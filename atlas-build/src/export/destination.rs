//! Puts an export in the place of the last one, and never among the sources.
//!
//! Exports into one directory take turns, by a lock. Each writes its files into a staging directory,
//! moves all of the last export out, and only then moves its own in. The record is the last to leave
//! and the first to arrive. So wherever an export is killed, the directory holds files of one export
//! only, and the record lists them.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Component, Path, PathBuf};

use walkdir::WalkDir;

use super::Document;
use super::record::{self, Record};
use crate::run::diagnostic::Diagnostic;
use crate::run::limits;

/// It holds only the folders `NEW` and `OLD`, and only while an export runs or after one was killed.
const STAGING: &str = ".atlas-staging";
const NEW: &str = "arriving";
const OLD: &str = "leaving";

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
    let record = Record::of(documents).to_document();
    let documents: Vec<&Document> = [&record].into_iter().chain(documents).collect();
    let new: Vec<String> = documents.iter().map(|(name, _)| name.clone()).collect();
    check_apart(out, &real_out, &new, &sources)?;

    let _lock = lock(&real_out).map_err(failed)?;
    let last = Record::read(&real_out);
    let Listing { old, foreign } = Listing::of(&real_out, last.as_ref()).map_err(failed)?;
    check_apart(out, &real_out, &old, &sources)?;
    check_free(out, &foreign, &new, &last.unwrap_or_default())?;

    let staging = real_out.join(STAGING);
    remove_staging(&staging).map_err(failed)?;
    let result = stage(&staging, &documents).and_then(|()| swap(&real_out, &staging, &old, &new));
    // If this fails, the next export does it.
    let _ = remove_staging(&staging);
    result.map_err(failed)?;
    Ok(new[1..].iter().map(|name| out.join(name)).collect())
}

/// The names in the output directory. No export writes one that is not Unicode.
#[derive(Default)]
struct Listing {
    /// What is left of the last export, and then its record.
    old: Vec<String>,
    /// The user's files.
    foreign: BTreeSet<String>,
}

impl Listing {
    fn of(directory: &Path, last: Option<&Record>) -> io::Result<Self> {
        let mut listing = Self::default();
        for entry in fs::read_dir(directory)? {
            let Ok(name) = entry?.file_name().into_string() else { continue };
            match last {
                Some(_) if name == record::FILE => {}
                Some(last) if last.vouches_for(directory, &name)? => listing.old.push(name),
                _ => _ = listing.foreign.insert(name),
            }
        }
        listing.old.extend(last.map(|_| record::FILE.to_owned()));
        Ok(listing)
    }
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
    foreign: &BTreeSet<String>,
    new: &[String],
    last: &Record,
) -> Result<(), Diagnostic> {
    let wanted: BTreeSet<String> = new.iter().map(|name| name.to_lowercase()).collect();
    let mut in_the_way =
        foreign.iter().filter(|name| wanted.contains(&name.to_lowercase())).peekable();
    if in_the_way.peek().is_none() {
        return Ok(());
    }
    let note = |name: &String| {
        if last.lists(name) {
            format!("`{name}` has changed since an export wrote it")
        } else {
            format!("there is no record that an export wrote `{name}`")
        }
    };
    let message = format!("an export into `{}` would replace files of yours", out.display());
    Err(in_the_way.map(note).fold(Diagnostic::new(message), Diagnostic::note).with_help(
        "move them, or export into another directory; if version 0.2 or earlier exported them, delete them once",
    ))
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

/// Under the lock, no other export is using it. It fails on anything that an export does not put there.
fn remove_staging(staging: &Path) -> io::Result<()> {
    let Ok(metadata) = staging.symlink_metadata() else { return Ok(()) };
    for folder in [NEW, OLD].map(|name| staging.join(name)) {
        if metadata.is_dir() && folder.is_dir() {
            fs::remove_dir_all(folder)?;
        }
    }
    fs::remove_dir(staging)
        .map_err(|error| io::Error::new(error.kind(), format!("`{STAGING}`: {error}")))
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

fn stage(staging: &Path, documents: &[&Document]) -> io::Result<()> {
    fs::create_dir_all(staging.join(OLD))?;
    fs::create_dir(staging.join(NEW))?;
    for (name, bytes) in documents {
        let mut file = File::create(staging.join(NEW).join(name))?;
        file.write_all(bytes)?;
        // Some disks say only now that they are full.
        file.sync_all()?;
    }
    Ok(())
}

/// Moves the old files out and the new ones in. If a move fails, the earlier ones are undone.
fn swap(out: &Path, staging: &Path, old: &[String], new: &[String]) -> io::Result<()> {
    let leaving = old.iter().map(|name| (name, out.join(name), staging.join(OLD).join(name)));
    let arriving = new.iter().map(|name| (name, staging.join(NEW).join(name), out.join(name)));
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
