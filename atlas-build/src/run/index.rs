//! Knows the hash of a file without reading it, by its size, times and inode, as Git's index does.
//!
//! Those prove nothing about a file that has just changed, because a second write in the same tick
//! of the file system's clock leaves them as they are. Such a *racy* file gets no stamp, and is read
//! by every build until it has come to rest. Git explains this in `racy-git.adoc`.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

/// Pairs of a file's stamp and the hash of its contents, in ascending order.
pub(crate) type Entries = Vec<(u64, u64)>;

#[derive(Debug)]
pub(crate) struct Index {
    known: Entries,
    this_build: Mutex<Entries>,
}

impl Index {
    pub(crate) fn new(known: Entries) -> Self {
        Self { known, this_build: Mutex::default() }
    }

    pub(crate) fn get(&self, stamp: u64) -> Option<u64> {
        let position = self.known.binary_search_by_key(&stamp, |entry| entry.0).ok()?;
        Some(self.known[position].1)
    }

    /// Keeps an entry, old or new, for the next build.
    pub(crate) fn keep(&self, stamp: u64, hash: u64) {
        self.this_build.lock().unwrap_or_else(PoisonError::into_inner).push((stamp, hash));
    }

    /// The entries for the next build, unless they are those that this one started with.
    pub(crate) fn next(&self) -> Option<Entries> {
        let mut kept =
            std::mem::take(&mut *self.this_build.lock().unwrap_or_else(PoisonError::into_inner));
        kept.sort_unstable();
        (kept != self.known).then_some(kept)
    }
}

/// What any change to the file at `path` would change too. `None` if the file is racy.
#[cfg(unix)]
pub(crate) fn status(path: &Path) -> Option<[u64; 7]> {
    use std::os::unix::fs::MetadataExt;
    use std::time::{Duration, SystemTime};

    let now = SystemTime::UNIX_EPOCH.elapsed().ok()?;
    let file = std::fs::metadata(path).ok()?;
    // Unlike the time of modification, no program can set the time of the last change back.
    let changed = Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec().try_into().ok()?);
    if atlas_format::stamps::is_racy(changed, now) {
        return None;
    }
    let [seconds, nanos] = [file.mtime() as u64, file.mtime_nsec() as u64];
    let (device, inode) = (file.dev(), file.ino());
    Some([file.len(), device, inode, seconds, nanos, changed.as_secs(), file.ctime_nsec() as u64])
}

/// Elsewhere `std` has only a size and times that a copy can keep, so every file is read.
#[cfg(not(unix))]
pub(crate) fn status(_: &Path) -> Option<[u64; 7]> {
    None
}
