//! Finds the changes to assets that Cargo cannot see.
//!
//! Cargo runs a build script again only for a newer time stamp, which `cp -p` or a restored backup
//! does not leave. So the script records its sources, and the macro compares them when the game is
//! compiled. Only contents count: a source whose status differs is read, so that a project that was
//! merely copied is not taken for stale.

use std::collections::HashMap;
use std::env;
use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use crate::blob::{read_versioned, write_versioned};

/// The coarsest tick of a file system's clock, which is FAT's.
const TICK: Duration = Duration::from_secs(2);

/// Something that an atlas was made from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Source {
    /// The contents of a file.
    File(String),
    /// The names in a folder, apart from hidden ones.
    Folder(String),
    /// The names with this ending, in a folder that Cargo does not watch.
    Listing(String, String),
}

/// The sources of one build, as they were then.
#[derive(Debug, Serialize, Deserialize)]
pub struct Stamps {
    started: SystemTime,
    stamps: Vec<Stamp>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Stamp {
    source: Source,
    /// `None` if it was so new that another change could leave it the same.
    status: Option<u32>,
    digest: Option<u32>,
}

/// Where an atlas's stamps lie. Cargo watches this file, so deleting it runs the script again.
pub fn path(out_dir: &Path, atlas: &str) -> PathBuf {
    out_dir.join(format!("{atlas}.stamps"))
}

/// A file of which each `OUT_DIR` of the package holds a hard link, and which Cargo watches.
/// Writing to it in one runs the script again in all: for `check`, `clippy` and `--release` too.
pub fn alarm_path(out_dir: &Path) -> PathBuf {
    out_dir.join(format!("{}.alarm", env::var("CARGO_PKG_NAME").unwrap_or_default()))
}

impl Stamps {
    /// Records `sources` for the build that `started` then. Those that `earlier` knows are not read.
    pub fn new(sources: Vec<Source>, started: SystemTime, earlier: Option<&Self>) -> Self {
        let earlier = earlier.iter().flat_map(|earlier| &earlier.stamps);
        let known: HashMap<&str, &Stamp> = earlier
            .filter(|stamp| matches!(stamp.source, Source::File(_)))
            .map(|stamp| (stamp.source.path(), stamp))
            .collect();
        let stamp = |source: Source| {
            let metadata = fs::metadata(source.path()).ok();
            let build = started..SystemTime::now();
            let has_changed_since =
                metadata.as_ref().is_some_and(|it| build.contains(&changed(it)));
            if has_changed_since && matches!(source, Source::File(_)) {
                // The build may have read other contents than these.
                return Stamp { source, status: None, digest: None };
            }
            let status = metadata.filter(|it| changed(it) + TICK < started).as_ref().map(status);
            let same =
                known.get(source.path()).filter(|old| status.is_some() && old.status == status);
            let digest = same.map_or_else(|| source.digest().ok(), |old| old.digest);
            Stamp { source, status, digest }
        };
        Self { started, stamps: sources.into_iter().map(stamp).collect() }
    }

    /// The path of a source that has changed, unless Cargo is going to run the script again anyway.
    /// Relative paths start at `package`.
    pub fn unnoticed_change(&self, package: &Path) -> Option<&str> {
        let mut suspects = Vec::new();
        for stamp in &self.stamps {
            let metadata = fs::metadata(package.join(stamp.source.path())).ok();
            let is_watched = !matches!(stamp.source, Source::Listing(..));
            let modified = metadata.as_ref().and_then(|metadata| metadata.modified().ok());
            if is_watched && modified.is_some_and(|modified| modified > self.started) {
                return None;
            }
            // A source that is gone shows in its folder, or is missed by Cargo itself.
            if metadata.is_some_and(|metadata| Some(status(&metadata)) != stamp.status) {
                suspects.push(stamp);
            }
        }
        let differs = |stamp: &&Stamp| stamp.source.digest_in(package).ok() != stamp.digest;
        suspects.into_iter().find(differs).map(|stamp| stamp.source.path())
    }

    /// The stored form.
    pub fn write(&self) -> Vec<u8> {
        write_versioned(self)
    }

    /// Reads the stored form.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        Some(read_versioned(bytes).ok()?.0)
    }
}

impl Source {
    fn path(&self) -> &str {
        let (Self::File(path) | Self::Folder(path) | Self::Listing(path, _)) = self;
        path
    }

    fn digest(&self) -> io::Result<u32> {
        self.digest_in(Path::new(""))
    }

    fn digest_in(&self, package: &Path) -> io::Result<u32> {
        let path = package.join(self.path());
        match self {
            Self::File(_) => contents(&path),
            Self::Folder(_) => names(&path, ""),
            Self::Listing(_, ending) => names(&path, ending),
        }
    }
}

fn contents(path: &Path) -> io::Result<u32> {
    let (mut file, mut hasher) = (BufReader::new(File::open(path)?), crc32fast::Hasher::new());
    while let bytes @ [_, ..] = file.fill_buf()? {
        let length = bytes.len();
        hasher.update(bytes);
        file.consume(length);
    }
    Ok(hasher.finalize())
}

/// A sum, because a folder lists its names in any order.
fn names(folder: &Path, ending: &str) -> io::Result<u32> {
    let mut sum = 0u32;
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().into_encoded_bytes();
        if !name.starts_with(b".") && name.ends_with(ending.as_bytes()) {
            sum = sum.wrapping_add(crc32fast::hash(&name));
        }
    }
    Ok(sum)
}

fn status(metadata: &Metadata) -> u32 {
    let nanoseconds = |time: SystemTime| {
        time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_nanos()
    };
    let modified = metadata.modified().map_or(0, nanoseconds);
    let parts = [metadata.len().into(), modified, nanoseconds(changed(metadata))];
    crc32fast::hash(parts.map(u128::to_le_bytes).as_flattened())
}

/// When the inode last changed, which no program can set back.
#[cfg(unix)]
fn changed(metadata: &Metadata) -> SystemTime {
    use std::os::unix::fs::MetadataExt;
    let seconds = metadata.ctime().try_into().unwrap_or_default();
    SystemTime::UNIX_EPOCH + Duration::new(seconds, metadata.ctime_nsec() as u32)
}

#[cfg(not(unix))]
fn changed(metadata: &Metadata) -> SystemTime {
    metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH)
}
