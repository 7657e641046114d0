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

use crate::blob::{read_versioned, write_versioned};

/// Of a stamp: its kind and flags, status, digest, and the lengths of its path and ending.
const FIXED_BYTES: usize = 21;

/// Something that an atlas was made from.
#[derive(Clone, Debug)]
pub enum Source {
    /// The contents of a file.
    File(String),
    /// The names in a folder, apart from hidden ones.
    Folder(String),
    /// The names with this ending, in a folder that Cargo does not watch.
    Listing(String, String),
}

/// The sources of one build, as they were then. Every build and every compile goes through all of them,
/// unoptimised, so they are read where they lie, and without serde.
#[derive(Debug)]
pub struct Stamps {
    started: SystemTime,
    bytes: Vec<u8>,
    first: usize,
}

#[derive(Clone, Copy, Debug)]
struct Stamp<'a> {
    path: &'a str,
    /// Present for a folder.
    ending: Option<&'a str>,
    is_watched: bool,
    /// `None` if it was so new that another change could leave it the same.
    status: Option<u64>,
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
        let files = earlier.into_iter().flat_map(Self::iter).filter(|stamp| stamp.ending.is_none());
        let known: HashMap<&str, Stamp<'_>> = files.map(|stamp| (stamp.path, stamp)).collect();
        let mut stamps = Self::empty(started);
        for source in &sources {
            let (path, ending, is_watched) = match source {
                Source::File(path) => (path, None, true),
                Source::Folder(path) => (path, Some(""), true),
                Source::Listing(path, ending) => (path, Some(&**ending), false),
            };
            let blank = Stamp { path, ending, is_watched, status: None, digest: None };
            stamps.push(
                known.get(&**path).unwrap_or(&blank).renewed(fs::metadata(path).ok(), started),
            );
        }
        stamps
    }

    /// The same sources as they are for a build that `started` then, and the files among them that have other
    /// contents. `None` if there are more than `most` of those, or if a folder has other names.
    pub fn renewed(&self, started: SystemTime, most: usize) -> Option<(Self, Vec<&str>)> {
        let (mut stamps, mut changed) = (Self::empty(started), Vec::new());
        for old in self.iter() {
            let metadata = fs::metadata(old.path).ok();
            // Elsewhere, a copy can keep a file's whole status.
            let (exists, trusted) =
                (metadata.is_some(), Stamp { status: old.status.filter(|_| cfg!(unix)), ..old });
            let new = trusted.renewed(metadata, started);
            if new.digest != old.digest || exists && new.digest.is_none() {
                (old.ending.is_none() && changed.len() < most).then(|| changed.push(old.path))?;
            }
            stamps.push(new);
        }
        Some((stamps, changed))
    }

    /// The path of a source that has changed, unless Cargo is going to run the script again anyway.
    /// Relative paths start at `package`.
    pub fn unnoticed_change(&self, package: &Path) -> Option<&str> {
        let mut suspects = Vec::new();
        for stamp in self.iter() {
            let metadata = fs::metadata(package.join(stamp.path)).ok();
            let modified = metadata.as_ref().and_then(|metadata| metadata.modified().ok());
            if stamp.is_watched && modified.is_some_and(|modified| modified > self.started) {
                return None;
            }
            // A source that is gone shows in its folder, or is missed by Cargo itself.
            if metadata.is_some_and(|metadata| Some(status(&metadata)) != stamp.status) {
                suspects.push(stamp);
            }
        }
        suspects
            .into_iter()
            .find(|stamp| stamp.digest_in(package).ok() != stamp.digest)
            .map(|stamp| stamp.path)
    }

    /// The stored form.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Reads the stored form.
    pub fn read(bytes: Vec<u8>) -> Option<Self> {
        let (started, first) = read_versioned(&bytes)
            .ok()
            .map(|(started, rest)| (started, bytes.len() - rest.len()))?;
        Some(Self { started, bytes, first })
    }

    fn empty(started: SystemTime) -> Self {
        let bytes = write_versioned(&started);
        Self { started, first: bytes.len(), bytes }
    }

    fn push(&mut self, Stamp { path, ending, is_watched, status, digest }: Stamp<'_>) {
        let (bytes, tail) = (&mut self.bytes, ending.unwrap_or_default());
        bytes.push(
            ending.is_some() as u8
                | (is_watched as u8) << 1
                | (status.is_some() as u8) << 2
                | (digest.is_some() as u8) << 3,
        );
        bytes.extend_from_slice(&status.unwrap_or(0).to_le_bytes());
        bytes.extend_from_slice(&digest.unwrap_or(0).to_le_bytes());
        bytes.extend_from_slice(&(path.len() as u32).to_le_bytes());
        bytes.extend_from_slice(&(tail.len() as u32).to_le_bytes());
        bytes.extend_from_slice(path.as_bytes());
        bytes.extend_from_slice(tail.as_bytes());
    }

    fn iter(&self) -> impl Iterator<Item = Stamp<'_>> {
        let mut rest = &self.bytes[self.first..];
        std::iter::from_fn(move || {
            let fixed = rest.split_off(..FIXED_BYTES)?;
            let word = |at: usize| {
                u32::from_le_bytes([fixed[at], fixed[at + 1], fixed[at + 2], fixed[at + 3]])
            };
            let path = str::from_utf8(rest.split_off(..word(13) as usize)?).ok()?;
            let ending = str::from_utf8(rest.split_off(..word(17) as usize)?).ok()?;
            Some(Stamp {
                path,
                ending: (fixed[0] & 1 != 0).then_some(ending),
                is_watched: fixed[0] & 2 != 0,
                status: (fixed[0] & 4 != 0).then_some(word(1) as u64 | (word(5) as u64) << 32),
                digest: (fixed[0] & 8 != 0).then_some(word(9)),
            })
        })
    }
}

impl Stamp<'_> {
    /// For a build that `started` then. The source is read only if its status has changed.
    fn renewed(self, metadata: Option<Metadata>, started: SystemTime) -> Self {
        let Some(metadata) = metadata else { return Self { status: None, digest: None, ..self } };
        let status = Some(status(&metadata));
        if status == self.status {
            return self;
        }
        let changed = changed(&metadata);
        if self.ending.is_none() && (started..SystemTime::now()).contains(&changed) {
            // The build may have read other contents than these.
            return Self { status: None, digest: None, ..self };
        }
        let status = status.filter(|_| !is_racy(since_epoch(changed), since_epoch(started)));
        Self { status, digest: self.digest_in(Path::new("")).ok(), ..self }
    }

    fn digest_in(&self, package: &Path) -> io::Result<u32> {
        let path = package.join(self.path);
        self.ending.map_or_else(|| contents(&path), |ending| names(&path, ending))
    }
}

/// Whether a second write may have come in the same tick of the file system's clock as one at `changed`.
/// A clock with fractions of a second ticks at least every 16 ms, and FAT's every two seconds.
pub fn is_racy(changed: Duration, now: Duration) -> bool {
    let longest_tick = if changed.subsec_nanos() == 0 { 3000 } else { 50 };
    now.saturating_sub(changed).as_millis() < longest_tick
}

fn since_epoch(time: SystemTime) -> Duration {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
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

fn status(metadata: &Metadata) -> u64 {
    let mix =
        |hash: u64, part: u64| (hash ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    let nanoseconds = |time| since_epoch(time).as_nanos() as u64;
    mix(
        mix(mix(0, metadata.len()), metadata.modified().map_or(0, nanoseconds)),
        nanoseconds(changed(metadata)),
    )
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

#[cfg(test)]
mod tests {
    use std::time::Duration;

    #[test]
    fn a_file_is_racy_for_a_tick_of_its_clock_and_if_it_is_from_the_future() {
        let is_racy = |changed, now| {
            super::is_racy(Duration::from_millis(changed), Duration::from_millis(now))
        };
        assert_eq!(
            [7000, 7123, 7139, 7300].map(|now| is_racy(7123, now)),
            [true, true, true, false]
        );
        assert_eq!([7300, 8999, 11_000].map(|now| is_racy(7000, now)), [true, true, false]);
    }
}
