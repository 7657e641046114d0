//! Results of earlier builds, under hashes of everything that they were made from.
//!
//! Each entry carries a checksum of its key and its bytes. So a file that was cut short, or written
//! by two builds at once, only costs the work of its damaged entries.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::{env, fs};

use serde::Serialize;
use serde::de::DeserializeOwned;
use twox_hash::XxHash64;

use super::index::Index;
use super::runs;

const BUFFER_BYTES: usize = 256 << 10;
/// The entry that holds the [`Index`].
const INDEX: Key = Key(0);

/// Caches intermediate results between builds. It never changes the output.
///
/// [`Builder::compile`](crate::Builder::compile) keeps one in `OUT_DIR`. A program that builds again
/// and again passes its own to [`Builder::build_with`](crate::Builder::build_with).
#[derive(Debug, Default)]
pub struct Cache {
    entries: BTreeMap<Key, Entry>,
    /// By the build that is running.
    added: Mutex<Vec<(Key, Entry)>>,
    index: OnceLock<Arc<Index>>,
    is_changed: bool,
}

#[derive(Debug)]
struct Entry {
    /// Run-length coded, and followed by the checksum.
    bytes: Vec<u8>,
    /// Whether the checksum is known to be right. Memory is trusted, and the disk is not.
    is_sound: AtomicBool,
    /// By the build that is running.
    is_used: AtomicBool,
}

impl Entry {
    fn new(bytes: Vec<u8>) -> Self {
        Self { bytes, is_sound: AtomicBool::new(false), is_used: AtomicBool::new(false) }
    }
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
    pub(crate) fn of_program() -> Self {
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
        Self::load_of(Key::of_program(), path)
    }

    /// Loads the cache that `program` saved, which must have been built from these same sources.
    pub(crate) fn load_of(program: Key, path: &Path) -> Self {
        let Ok(file) = fs::File::open(path) else { return Self::default() };
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        let mut file = BufReader::with_capacity(BUFFER_BYTES, file);
        if read_word(&mut file) != Some(program.0) {
            return Self::default();
        }
        let entries = std::iter::from_fn(|| {
            let key = Key(read_word(&mut file)?);
            let length = read_word(&mut file).filter(|&length| length <= size)?;
            let mut bytes = vec![0; length.try_into().ok()?];
            file.read_exact(&mut bytes).ok()?;
            Some((key, Entry::new(bytes)))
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
        for (key, Entry { bytes, .. }) in &self.entries {
            file.write_all(&key.0.to_le_bytes())?;
            file.write_all(&(bytes.len() as u64).to_le_bytes())?;
            file.write_all(bytes)?;
        }
        file.flush()
    }

    pub(crate) fn get<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        let entry = self.entries.get(&key)?;
        let (bytes, checksum) = entry.bytes.split_last_chunk()?;
        if !entry.is_sound.load(Ordering::Relaxed) && key.checksum(bytes) != *checksum {
            return None;
        }
        entry.is_sound.store(true, Ordering::Relaxed);
        entry.is_used.store(true, Ordering::Relaxed);
        postcard::from_bytes(&runs::decode(bytes)?).ok()
    }

    pub(crate) fn put(&self, key: Key, value: &impl Serialize) {
        let bytes = postcard::to_allocvec(value).expect("writing to a vector cannot fail");
        let mut bytes = runs::encode(&bytes);
        bytes.reserve_exact(4);
        bytes.extend_from_slice(&key.checksum(&bytes));
        bytes.shrink_to_fit();
        self.added.lock().unwrap_or_else(PoisonError::into_inner).push((key, Entry::new(bytes)));
    }

    pub(crate) fn index(&self) -> &Arc<Index> {
        self.index.get_or_init(|| Arc::new(Index::new(self.get(INDEX).unwrap_or_default())))
    }

    /// Commits the entries that a build added. After a success, evicts those that it did not use.
    pub(crate) fn settle(&mut self, succeeded: bool) {
        if let Some(index) = self.index.take().filter(|_| succeeded).and_then(|index| index.next())
        {
            self.put(INDEX, &index);
        }
        self.entries.retain(|_, entry| std::mem::take(entry.is_used.get_mut()) || !succeeded);
        let added = std::mem::take(self.added.get_mut().unwrap_or_else(PoisonError::into_inner));
        self.is_changed |= !added.is_empty();
        self.entries.extend(added);
    }
}

fn read_word(file: &mut impl Read) -> Option<u64> {
    let mut bytes = [0; 8];
    file.read_exact(&mut bytes).ok()?;
    Some(u64::from_le_bytes(bytes))
}
