//! What a build has read, for the stamps that tell whether its atlas is stale.

use std::path::{Path, PathBuf};

use atlas_format::stamps::Source;
use walkdir::WalkDir;

#[derive(Debug, Default)]
pub(crate) struct Sources {
    pub(crate) files: Vec<PathBuf>,
    /// Folders that Cargo cannot watch, each with the ending of the names that matter in it.
    pub(crate) listings: Vec<(PathBuf, String)>,
}

impl Sources {
    /// These, and the folders in `inputs`. A path that is not Unicode is left out.
    pub(crate) fn with_folders(self, inputs: &[PathBuf]) -> Vec<Source> {
        let text = |path: &Path| path.to_str().filter(|text| !text.is_empty()).map(str::to_owned);
        let files = self.files.iter().filter_map(|path| text(path)).map(Source::File);
        let listings = self.listings.into_iter();
        let listings =
            listings.filter_map(|(path, ending)| Some(Source::Listing(text(&path)?, ending)));
        let folders = inputs.iter().flat_map(|input| {
            WalkDir::new(input).follow_links(true).into_iter().filter_entry(|entry| {
                let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
                entry.file_type().is_dir() && (entry.depth() == 0 || !is_hidden)
            })
        });
        let folders = folders.flatten().filter_map(|entry| text(entry.path())).map(Source::Folder);
        files.chain(listings).chain(folders).collect()
    }
}
