//! Writes a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process;

/// If it fails, as on a full disk, `path` is left as it was. A link is followed.
pub(crate) fn replace(path: &Path, contents: &str) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let draft = path.with_file_name(format!(".atlas-draft-{}", process::id()));
    let result = write(&draft, contents).and_then(|()| fs::rename(&draft, &path));
    if result.is_err() {
        let _ = fs::remove_file(&draft);
    }
    result
}

fn write(path: &Path, contents: &str) -> io::Result<()> {
    let mut file = File::create(path)?;
    file.write_all(contents.as_bytes())?;
    // Some disks say only now that they are full.
    file.sync_all()
}
