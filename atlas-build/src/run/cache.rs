//! Results of earlier builds, under hashes of everything that they were made from.
//!
//! Each entry carries a checksum of its key and its bytes. So a file that was cut short, or written
//! by two builds at once, only costs the work of its damaged entries.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::{env, fs};

use serde::Serialize;
use serde::de::DeserializeOwned;
use twox_hash::XxHash64;

const BUFFER_BYTES: usize = 256 << 10;

/// Caches intermediate results between builds. It never changes the output.
///
/// [`Builder::compile`](crate::Builder::compile) keeps one in `OUT_DIR`. A program that builds again
/// and again passes its own to [`Builder::build_with`](crate::Builder::build_with).
#[derive(Debug, Default)]
pub struct Cache {
    entries: BTreeMap<Key, Vec<u8>>,
    this_build: Mutex<Activity>,
    is_changed: bool,
}

#[derive(Debug, Default)]
struct Activity {
    used: Vec<Key>,
    added: Vec<(Key, Vec<u8>)>,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, serde::Deserialize,
)]
pub(crate) struct Key(pub(crate) u64);

impl Key {
    /// The key of a job, from the struct that holds all of its inputs.
    pub(crate) fn of_job<T: Serialize>(job: &T) -> Self {
        let bytes = postcard::to_allocvec(job).expect("writing to a vector cannot fail");
        Self::of((std::any::type_name::<T>(), bytes))
    }

    pub(crate) fn of(inputs: impl Hash) -> Self {
        let mut hasher = XxHash64::default();
        inputs.hash(&mut hasher);
        Self(hasher.finish())
    }

    /// Another program may make other results from the same inputs.
    fn of_program() -> Self {
        let metadata = env::current_exe().and_then(fs::metadata).ok();
        Self::of((
            env!("CARGO_PKG_VERSION"),
            metadata.map(|metadata| (metadata.len(), metadata.modified().ok())),
        ))
    }

    fn checksum(self, bytes: &[u8]) -> [u8; 4] {
        let mut hasher = crc32fast::Hasher::new_with_initial((self.0 ^ self.0 >> 32) as u32);
        hasher.update(bytes);
        hasher.finalize().to_le_bytes()
    }
}

impl Cache {
    /// Loads the cache at `path`. Entries that are damaged, or from another executable, are dropped.
    pub fn load(path: &Path) -> Self {
        let Ok(file) = fs::File::open(path) else { return Self::default() };
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        let mut file = BufReader::with_capacity(BUFFER_BYTES, file);
        if read_word(&mut file) != Some(Key::of_program().0) {
            return Self::default();
        }
        let entries = std::iter::from_fn(|| {
            let key = Key(read_word(&mut file)?);
            let length = read_word(&mut file).filter(|&length| length <= size)?;
            let mut bytes = vec![0; length.try_into().ok()?];
            file.read_exact(&mut bytes).ok()?;
            Some((key, bytes))
        });
        Self { entries: entries.collect(), ..Self::default() }
    }

    /// Writes the cache to `path`, unless nothing has changed since it was loaded.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        if !self.is_changed {
            return Ok(());
        }
        let mut file = BufWriter::with_capacity(BUFFER_BYTES, fs::File::create(path)?);
        file.write_all(&Key::of_program().0.to_le_bytes())?;
        for (key, bytes) in &self.entries {
            file.write_all(&key.0.to_le_bytes())?;
            file.write_all(&(bytes.len() as u64).to_le_bytes())?;
            file.write_all(bytes)?;
        }
        file.flush()
    }

    pub(crate) fn get<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        let (bytes, checksum) = self.entries.get(&key)?.split_last_chunk()?;
        if key.checksum(bytes) != *checksum {
            return None;
        }
        let value = postcard::from_bytes(bytes).ok()?;
        self.this_build.lock().unwrap_or_else(PoisonError::into_inner).used.push(key);
        Some(value)
    }

    pub(crate) fn put(&self, key: Key, value: &impl Serialize) {
        let mut bytes = postcard::to_allocvec(value).expect("writing to a vector cannot fail");
        bytes.reserve_exact(4);
        bytes.extend_from_slice(&key.checksum(&bytes));
        self.this_build.lock().unwrap_or_else(PoisonError::into_inner).added.push((key, bytes));
    }

    /// Commits the entries that a build added. After a success, evicts those that it did not use.
    pub(crate) fn settle(&mut self, succeeded: bool) {
        let Activity { used, added } =
            std::mem::take(self.this_build.get_mut().unwrap_or_else(PoisonError::into_inner));
        if succeeded {
            let used = BTreeSet::from_iter(used);
            self.entries.retain(|key, _| used.contains(key));
        }
        self.is_changed |= !added.is_empty();
        self.entries.extend(added);
    }
}

fn read_word(file: &mut impl Read) -> Option<u64> {
    let mut bytes = [0; 8];
    file.read_exact(&mut bytes).ok()?;
    Some(u64::from_le_bytes(bytes))
}
