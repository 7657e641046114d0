//! The list of the files and bytes that an export wrote. The next one replaces only those.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};
use twox_hash::XxHash64;

use super::Document;

/// The record's own name in the output directory.
pub(super) const FILE: &str = ".atlas-record";

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Record {
    exported: BTreeMap<String, Fingerprint>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Fingerprint {
    bytes: u64,
    xxh64: String,
}

impl Fingerprint {
    fn of(contents: &[u8]) -> Self {
        let xxh64 = format!("{:016x}", XxHash64::oneshot(0, contents));
        Self { bytes: contents.len() as u64, xxh64 }
    }
}

impl Record {
    pub(super) fn of(documents: &[Document]) -> Self {
        let entry = |(name, contents): &Document| (name.clone(), Fingerprint::of(contents));
        Self { exported: documents.iter().map(entry).collect() }
    }

    /// `None` if `directory` has no record. A file that only has its name is the user's.
    pub(super) fn read(directory: &Path) -> Option<Self> {
        let path = directory.join(FILE);
        if !path.symlink_metadata().ok()?.is_file() {
            return None;
        }
        serde_json::from_slice(&fs::read(path).ok()?).ok()
    }

    pub(super) fn to_document(&self) -> Document {
        let json = serde_json::to_string_pretty(self).expect("the keys are strings");
        (FILE.to_owned(), (json + "\n").into_bytes())
    }

    pub(super) fn lists(&self, name: &str) -> bool {
        self.exported.contains_key(name)
    }

    /// Whether the file `name` in `directory` is still as it was written. No export writes a link.
    pub(super) fn vouches_for(&self, directory: &Path, name: &str) -> io::Result<bool> {
        let Some(written) = self.exported.get(name) else { return Ok(false) };
        let path = directory.join(name);
        let metadata = path.symlink_metadata()?;
        Ok(metadata.is_file()
            && metadata.len() == written.bytes
            && Fingerprint::of(&fs::read(path)?) == *written)
    }
}
