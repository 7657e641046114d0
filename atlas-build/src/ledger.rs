//! What a build knows of each region, so that a later one can redo a single file.
//!
//! A *lone* file is one that nothing reads but its own sprites. A build of it alone gives those very sprites.
//! The records have one size, because reading thousands with serde takes too long unoptimised.

use crate::layout::alias::fingerprint;
use crate::model::assets::{Assets, Sprite};
use crate::run::cache::Key;

const RECORD_BYTES: usize = 32;
/// The places of two fields among a record's words.
const FILE: usize = 0;
const FINGERPRINT: usize = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Ledger(pub(crate) Vec<u8>);

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Record {
    /// Of its path if it is lone, and else zero.
    file: u64,
    /// Of what its constants and animations depend on.
    pub(crate) identity: u64,
    /// Of all else but its pixels.
    pub(crate) geometry: u64,
    /// Equal for pictures that may be merged.
    pub(crate) fingerprint: u64,
}

impl Ledger {
    pub(crate) fn new(assets: &Assets) -> Self {
        let mut bytes = Vec::new();
        for (index, source) in assets.regions().iter().enumerate() {
            let mut record = Record::default();
            if let Some(Sprite { label, picture, pivot, borders, .. }) = assets.sprites.get(index)
                && let Some(timing) = assets.lone_files.get(&label.file)
            {
                let shape = (picture.size, picture.offset, picture.ink.size(), picture.clear_sides);
                record.file = Key::of(&label.file).0;
                record.identity = Key::of((&label.name, timing, borders.is_some())).0;
                record.geometry = Key::of_job(&(shape, pivot, borders)).0;
            }
            bytes.extend_from_slice(
                &Record { fingerprint: fingerprint(source.picture), ..record }.bytes(),
            );
        }
        Self(bytes)
    }

    pub(crate) fn get(&self, region: usize) -> Record {
        let [file, identity, geometry, fingerprint] = std::array::from_fn(|field| {
            u64::from_le_bytes(self.0[region * RECORD_BYTES..].as_chunks().0[field])
        });
        Record { file, identity, geometry, fingerprint }
    }

    pub(crate) fn set(&mut self, region: usize, record: Record) {
        self.0[region * RECORD_BYTES..][..RECORD_BYTES].copy_from_slice(&record.bytes());
    }

    /// For each sprite of `alone`, which is a build of the file at `path` alone, its region here.
    /// `None` unless that is lone in both, and has the same identities.
    pub(crate) fn regions_of(&self, path: &str, alone: &Self) -> Option<Vec<usize>> {
        let (here, count) = (self.with(FILE, Key::of(path).0), alone.0.len() / RECORD_BYTES);
        let is_same = |(index, &region): (usize, &usize)| {
            let (old, new) = (self.get(region), alone.get(index));
            (old.file, old.identity) == (new.file, new.identity)
        };
        (count > 0 && here.len() == count && here.iter().enumerate().all(is_same)).then_some(here)
    }

    pub(crate) fn is_lone(&self, path: &str) -> bool {
        !self.with(FILE, Key::of(path).0).is_empty()
    }

    pub(crate) fn with_fingerprint(&self, fingerprint: u64) -> Vec<usize> {
        self.with(FINGERPRINT, fingerprint)
    }

    /// The regions that have `value` in a field. Build scripts run unoptimised, so this indexes by hand.
    fn with(&self, field: usize, value: u64) -> Vec<usize> {
        let (words, mut found, mut word) = (self.0.as_chunks::<8>().0, Vec::new(), field);
        while word < words.len() {
            if u64::from_le_bytes(words[word]) == value {
                found.push(word * 8 / RECORD_BYTES);
            }
            word += RECORD_BYTES / 8;
        }
        found
    }
}

impl Record {
    fn bytes(self) -> Vec<u8> {
        [self.file, self.identity, self.geometry, self.fingerprint].map(u64::to_le_bytes).concat()
    }
}
