//! The files of the asset directory. Nothing else can be read by an importer.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{fs, ops};

use serde::{Serialize, Serializer};
use walkdir::{DirEntry, WalkDir};

use crate::model::names;
use crate::run::cache::Key;
use crate::run::diagnostic::Diagnostic;
use crate::run::index::{self, Index};
use crate::run::limits;
use crate::settings::Ignore;

/// Enough of a file's start to tell its format, even behind a licence in a comment.
const HEAD_BYTES: u64 = 64 << 10;
const LARGE_BYTES: u64 = 64 << 10;

#[derive(Clone, Debug)]
pub(crate) struct File {
    /// Below the asset directory, with `/` and composed accents on every system.
    pub(crate) path: String,
    /// The last extension, in lower case.
    pub(crate) extension: String,
    /// Empty for a file that the build script has added.
    pub(crate) disk_path: PathBuf,
    index: Option<Arc<Index>>,
    /// Taken before the contents are read, so that it never vouches for older ones.
    stamp: OnceLock<Option<u64>>,
    key: OnceLock<Key>,
    bytes: OnceLock<Result<Arc<Vec<u8>>, Diagnostic>>,
}

/// In the order of their paths.
#[derive(Debug, Default)]
pub(crate) struct Files(pub(crate) Vec<File>);

impl Files {
    pub(crate) fn list(
        directory: &Path,
        ignore: &Ignore,
        extra_files: &[(String, Vec<u8>)],
        index: Option<&Arc<Index>>,
        links: &mut Vec<PathBuf>,
    ) -> Result<Self, Diagnostic> {
        let mut files = walk(directory, ignore, links)?;
        for file in &mut files {
            file.index = index.cloned();
        }
        for (path, bytes) in extra_files {
            let mut file = File::new(&path.replace('\\', "/"), PathBuf::new());
            file.bytes = OnceLock::from(Ok(Arc::new(bytes.clone())));
            files.push(file);
        }
        files.sort_by(|a, b| a.path.cmp(&b.path).then_with(|| a.disk_path.cmp(&b.disk_path)));
        Ok(Self(files))
    }
}

impl ops::Deref for Files {
    type Target = [File];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

/// Fails unless the asset directory can be listed and entered.
pub(crate) fn check_directory(directory: &Path) -> Result<(), Diagnostic> {
    let name = directory.display();
    check_access(directory).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Diagnostic::new(format!(
            "there is no directory `{name}`"
        ))
        .with_help("create it; in a build script, the path starts at the package's Cargo.toml"),
        _ => Diagnostic::new(format!("cannot read the directory `{name}`: {error}"))
            .with_help("check its permissions, and those of the folders around it"),
    })
}

/// On Unix, a folder may let its files be listed and not be opened. Looking up `.` tells.
fn check_access(folder: &Path) -> io::Result<()> {
    fs::read_dir(folder)?;
    fs::metadata(folder.join(".")).map(drop)
}

/// Follows symbolic links, and adds them to `links`.
pub(crate) fn walk(
    directory: &Path,
    ignore: &Ignore,
    links: &mut Vec<PathBuf>,
) -> Result<Vec<File>, Diagnostic> {
    let relative = |path: &Path| {
        let below = path.strip_prefix(directory).unwrap_or(path).to_string_lossy();
        below.replace(std::path::MAIN_SEPARATOR, "/")
    };
    let entries = WalkDir::new(directory).min_depth(1).follow_links(true).into_iter();
    let mut files = Vec::new();
    let is_wanted = |entry: &DirEntry| {
        !is_hidden(entry.file_name())
            && !ignore.covers(&relative(entry.path()), entry.file_type().is_dir())
    };
    for (count, entry) in entries.filter_entry(is_wanted).enumerate() {
        if count == limits::ENTRIES {
            let message =
                format!("`{}` holds more than {count} files and folders", directory.display());
            return Err(
                Diagnostic::new(message).with_help("name the folder that holds only the art")
            );
        }
        if let Some(link) = entry.as_ref().ok().filter(|entry| entry.path_is_symlink()) {
            links.push(link.path().to_owned());
        }
        match entry {
            Ok(entry) if entry.file_type().is_file() => {
                files.push(File::new(&relative(entry.path()), entry.into_path()));
            }
            Ok(entry) if entry.file_type().is_dir() => check_access(entry.path())
                .map_err(|error| unreadable(&relative(entry.path()), &error))?,
            Ok(_) => {}
            // What a link to a parent leads to is being visited already.
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => {
                let path = error.path().unwrap_or(directory);
                let name = relative(path);
                if names::file_name(&name).starts_with('.') || ignore.covers(&name, path.is_dir()) {
                    continue;
                }
                if let Some(cause) =
                    error.io_error().filter(|_| path.is_dir() || !path.is_symlink())
                {
                    return Err(unreadable(&name, cause));
                }
                // A broken link is a fault only if an importer turns out to want the file.
                files.push(File::new(&name, path.to_owned()));
                links.push(path.to_owned());
            }
        }
    }
    Ok(files)
}

/// Whether [`walk`] would come to `path`, which need not exist.
pub(crate) fn is_walked(path: &Path, directory: &Path, ignore: &Ignore) -> bool {
    let Ok(below) = path.strip_prefix(directory) else { return false };
    let is_left_out = |part: &Path| {
        let name = part.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        let is_folder = part != below || path.is_dir();
        part.file_name().is_some_and(|last| is_hidden(last) || ignore.covers(&name, is_folder))
    };
    !below.ancestors().any(is_left_out)
}

fn is_hidden(name: &OsStr) -> bool {
    let name = name.as_encoded_bytes();
    name.starts_with(b".") || name == b"__MACOSX"
}

fn unreadable(path: &str, error: &io::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot read this: {error}"))
        .in_file(path)
        .with_help("mend it, or list it under `ignore` in atlas.toml")
}

impl File {
    pub(crate) fn new(path: &str, disk_path: PathBuf) -> Self {
        let path = names::composed(path);
        let extension = path[names::without_extension(&path).len()..].trim_start_matches('.');
        Self {
            extension: extension.to_ascii_lowercase(),
            path,
            disk_path,
            index: None,
            stamp: OnceLock::new(),
            key: OnceLock::new(),
            bytes: OnceLock::new(),
        }
    }

    /// The one at `path`, if that lies in `directory`.
    pub(crate) fn below(directory: &Path, path: &Path) -> Option<Self> {
        let below = path.strip_prefix(directory).ok()?.to_str()?;
        Some(Self::new(&below.replace(std::path::MAIN_SEPARATOR, "/"), path.to_owned()))
    }

    /// The same file, of which nothing is known yet. One that the build script has added stays.
    pub(crate) fn afresh(&self) -> Self {
        let bytes = if self.disk_path.as_os_str().is_empty() {
            self.bytes.clone()
        } else {
            OnceLock::new()
        };
        let (path, extension, disk_path) =
            (self.path.clone(), self.extension.clone(), self.disk_path.clone());
        Self {
            path,
            extension,
            disk_path,
            index: None,
            stamp: OnceLock::new(),
            key: OnceLock::new(),
            bytes,
        }
    }

    /// The asset name: the path without its last extension.
    pub(crate) fn name(&self) -> &str {
        names::without_extension(&self.path)
    }

    /// Locates a problem in this file's text.
    pub(crate) fn quote(&self, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.in_source(&self.path, &text(self.bytes().unwrap_or_default()))
    }

    /// The contents, which are read once.
    pub(crate) fn bytes(&self) -> Result<&[u8], Diagnostic> {
        let bytes = self.bytes.get_or_init(|| {
            self.check_length(limits::FILE_BYTES)?;
            let stamp = self.stamp();
            let bytes =
                fs::read(&self.disk_path).map_err(|error| unreadable(&self.path, &error))?;
            // The results of these contents must not be cached under the key of earlier ones.
            if self.key.get().is_some() && self.current_stamp() != stamp {
                return Err(Diagnostic::new("this file changed during the build")
                    .in_file(&self.path)
                    .with_help("build again"));
            }
            Ok(Arc::new(bytes))
        });
        bytes.as_ref().map(|bytes| &bytes[..]).map_err(Diagnostic::clone)
    }

    /// The same file, for contents that are to be forgotten after use.
    pub(crate) fn detached(&self) -> Self {
        self.clone()
    }

    /// A hash of the path and the contents.
    fn key(&self) -> Key {
        *self.key.get_or_init(|| {
            let known = self.index.as_ref().zip(self.stamp());
            let key = match known.and_then(|(index, stamp)| index.get(stamp)) {
                Some(known) => Key(known),
                None => {
                    // A large file may be a painting, of which there may be thousands.
                    let large = self.check_length(LARGE_BYTES).is_err().then(|| self.detached());
                    let bytes = large.as_ref().unwrap_or(self).bytes().ok();
                    let key = Key::of((&self.path, bytes));
                    if bytes.is_none() {
                        return key;
                    }
                    key
                }
            };
            let Some((index, stamp)) = known else { return key };
            index.keep(stamp, key.0);
            key
        })
    }

    fn stamp(&self) -> Option<u64> {
        *self.stamp.get_or_init(|| self.current_stamp())
    }

    fn current_stamp(&self) -> Option<u64> {
        self.index.as_ref()?;
        Some(Key::of((&self.path, index::status(&self.disk_path)?)).0)
    }

    /// The first bytes, without reading the rest of what may be a large file of another kind.
    pub(crate) fn head(&self) -> Result<Vec<u8>, Diagnostic> {
        let mut head = Vec::new();
        match self.bytes.get() {
            Some(_) => self.bytes()?.take(HEAD_BYTES).read_to_end(&mut head),
            None => fs::File::open(&self.disk_path)
                .and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head)),
        }
        .map_err(|error| unreadable(&self.path, &error))?;
        Ok(head)
    }

    pub(crate) fn check_length(&self, limit: u64) -> Result<(), Diagnostic> {
        let length = match self.bytes.get() {
            Some(Ok(bytes)) => bytes.len() as u64,
            _ => {
                fs::metadata(&self.disk_path).map_err(|error| unreadable(&self.path, &error))?.len()
            }
        };
        limits::check_length(length, limit).map_err(|error| error.in_file(&self.path))
    }
}

/// Among the inputs of a job, a file is represented by its key.
impl Serialize for File {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.key().serialize(serializer)
    }
}

/// UTF-8, or what a byte-order mark says.
pub(crate) fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
