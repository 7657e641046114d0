//! The files that the macro embeds: the blob, each page by itself, and what the script has added to `files`.
//!
//! A file is written only when it changes. That of a painting is named by its key, so it is made once.

use std::collections::HashSet;
use std::io;
use std::path::Path;
use std::{env, fs};

use atlas_format::{Blob, Encoding, symbols};

use crate::builder::Builder;
use crate::emit::atlas::Atlas;
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::run::threads::Threads;

/// Whether the runtime or an adapter has said `word` in its own build script.
pub(crate) fn is_announced(word: &str) -> bool {
    let says =
        |name: &str| name.starts_with("DEP_ATLAS2D_") && name.rsplit('_').next() == Some(word);
    env::vars_os().any(|(name, _)| name.to_str().is_some_and(says))
}

/// Fills in the symbols' paths, and returns a hash of the tables.
pub(crate) fn write_atlas(
    out_dir: &Path,
    builder: &Builder,
    atlas: &mut Atlas,
) -> Result<u32, Diagnostics> {
    let folder = out_dir.join(symbols::parts_folder(&builder.name));
    fs::create_dir_all(&folder).map_err(|error| unwritable(&folder, &error))?;
    if is_announced("JPEG") {
        for (&page, _) in atlas.paintings.iter().filter(|(_, painting)| painting.is_jpeg) {
            atlas.tables.pages[page].encoding = Encoding::Jpeg;
        }
    }
    let indices: Vec<usize> = (0..atlas.pages.len()).collect();
    let written =
        Threads::new(builder.threads).map(&indices, |&index| write_page(&folder, atlas, index));
    let mut errors = Diagnostics::default();
    atlas.symbols.pages = written.into_iter().filter_map(|name| errors.take(name)).collect();
    errors.below(&builder.directory).or(())?;

    let mut kept: HashSet<String> = atlas.symbols.pages.iter().cloned().collect();
    for (index, (symbol, file)) in
        atlas.symbols.files.iter_mut().zip(&atlas.loose_files).enumerate()
    {
        let mut source = builder.directory.join(&file.spelling);
        if let Some(bytes) = &file.bytes {
            source = folder.join(format!("file-{index}"));
            write(&source, bytes)?;
            kept.insert(format!("file-{index}"));
        }
        symbol.source = source.to_string_lossy().into_owned();
    }
    // The folder is this atlas's alone. What stays behind costs room, and nothing else.
    for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
        if !kept.contains(&*entry.file_name().to_string_lossy()) {
            let _ = fs::remove_file(entry.path());
        }
    }
    let parts = atlas.parts(atlas.pages.iter().map(|_| &[][..]));
    let blob = Blob::write(&atlas.tables, &parts);
    write(&out_dir.join(symbols::blob_file(&builder.name)), &blob)?;
    Ok(crc32fast::hash(&blob[..blob.len() - parts.iter().map(|part| part.len()).sum::<usize>()]))
}

/// Returns its file name.
fn write_page(folder: &Path, atlas: &Atlas, index: usize) -> Result<String, Diagnostic> {
    let encoding = atlas.tables.pages[index].encoding;
    let Some(painting) = atlas.paintings.get(&index) else {
        write(&folder.join(index.to_string()), &atlas.encoded_page(index))?;
        return Ok(index.to_string());
    };
    let name = format!("{:016x}-{encoding:?}-{}", painting.key, env!("CARGO_PKG_VERSION"));
    let (path, unfinished) = (folder.join(&name), folder.join(format!("{index}.unfinished")));
    if !path.exists() {
        let source = painting.source();
        let bytes = if encoding == Encoding::Jpeg {
            source.bytes()?
        } else {
            encoding.encode(&source.pixels()?)
        };
        let save = fs::write(&unfinished, bytes).and_then(|()| fs::rename(&unfinished, &path));
        save.map_err(|error| unwritable(&path, &error))?;
    }
    Ok(name)
}

/// Leaves a file alone if it is right already, so that its time stamp stays.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let is_as_long = fs::metadata(path).is_ok_and(|present| present.len() == bytes.len() as u64);
    if is_as_long && fs::read(path).is_ok_and(|present| present == bytes) {
        return Ok(());
    }
    fs::write(path, bytes).map_err(|error| unwritable(path, &error))
}

pub(crate) fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot write {}: {error}", path.display()))
}
