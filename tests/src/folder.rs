//! A temporary directory of files.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use atlas_build::{Builder, Effort};
use atlas_format::Bitmap;
use tempfile::TempDir;

use crate::{Packed, art};

/// A temporary directory outside the checkout.
#[derive(Debug)]
pub struct Folder(TempDir);

impl Default for Folder {
    fn default() -> Self {
        Self(TempDir::with_prefix("atlas é ").expect("a temporary directory"))
    }
}

impl Folder {
    /// An empty folder, whose path has spaces and an accent.
    pub fn new() -> Self {
        Self::default()
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Its `file:` URL.
    pub fn url(&self) -> String {
        format!("file://{}", self.path().display()).replace(' ', "%20").replace('é', "%C3%A9")
    }

    /// A path inside it.
    pub fn join(&self, path: &str) -> PathBuf {
        self.path().join(path)
    }

    /// Writes a file, and the folders above it.
    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.join(path);
        fs::create_dir_all(path.parent().expect("a file has a folder")).expect("a writable folder");
        fs::write(path, contents).expect("a writable file");
        self
    }

    /// Writes a PNG file.
    pub fn png(&self, path: &str, bitmap: &Bitmap) -> &Self {
        self.write(path, art::png(bitmap))
    }

    /// Deletes a file.
    pub fn remove(&self, path: &str) -> &Self {
        fs::remove_file(self.join(path)).expect("the file exists");
        self
    }

    /// Copies a file or a whole directory to `path`.
    pub fn copy(&self, source: &Path, path: &str) -> &Self {
        if source.is_file() {
            return self.write(path, fs::read(source).expect("a readable file"));
        }
        for entry in fs::read_dir(source).expect("a readable folder").flatten() {
            self.copy(&entry.path(), &format!("{path}/{}", entry.file_name().display()));
        }
        self
    }

    /// The name and the bytes of each entry of a directory inside it. A directory has no bytes.
    pub fn contents(&self, path: &str) -> BTreeMap<String, Vec<u8>> {
        let read = |entry: fs::DirEntry| {
            (entry.file_name().display().to_string(), fs::read(entry.path()).unwrap_or_default())
        };
        fs::read_dir(self.join(path)).expect("a readable folder").flatten().map(read).collect()
    }

    /// For the folder as an asset directory, with the effort of a development build.
    pub fn builder(&self) -> Builder {
        Builder::new(self.path()).effort(Effort::Quick)
    }

    /// Builds the folder as an asset directory, which must succeed.
    #[track_caller]
    pub fn build(&self) -> Packed {
        Packed::build(&self.builder())
    }

    /// What building the folder as an asset directory prints, which must be a failure.
    #[track_caller]
    pub fn errors(&self) -> String {
        match self.builder().build().atlas {
            Ok(_) => panic!("the build succeeded"),
            Err(errors) => errors.to_string().replace(&*self.path().to_string_lossy(), "assets"),
        }
    }
}
