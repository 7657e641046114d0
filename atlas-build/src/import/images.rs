//! Finds the images that descriptors name, among the asset directory's files and nowhere else.

use std::collections::HashMap;
use std::sync::OnceLock;

use atlas_format::Bitmap;
use serde::Serialize;

use super::color::Coloring;
use super::raster;
use crate::discover::files::{File, Files};
use crate::model::names;
use crate::run::diagnostic::{Diagnostic, Span};

/// An image as a descriptor names it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(super) struct ImageName {
    /// Empty if the descriptor names none.
    pub(super) path: String,
    pub(super) span: Option<Span>,
    /// The size that the descriptor expects.
    pub(super) size: Option<[u32; 2]>,
}

/// An index into [`Images`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ImageId(usize);

pub(super) struct Images<'a> {
    images: Vec<Image<'a>>,
    /// By file name without folder and extension, in lower case. Made when first needed.
    by_stem: OnceLock<HashMap<String, Vec<usize>>>,
}

struct Image<'a> {
    file: &'a File,
    claimed: bool,
    /// As a page.
    coloring: Coloring,
    bitmap: OnceLock<Result<Bitmap, Diagnostic>>,
}

impl ImageName {
    /// Writers that do not know a size give zero.
    pub(super) fn declared_size(size: [f32; 2]) -> Option<[u32; 2]> {
        size.iter().all(|&side| side >= 1.0).then(|| size.map(|side| side.round() as u32))
    }

    /// The file name, however the system that wrote it spells paths.
    pub(super) fn file_name(&self) -> String {
        names::composed(self.path.rsplit(['/', '\\']).next().unwrap_or_default())
    }
}

impl<'a> Images<'a> {
    pub(super) fn new(files: &'a Files) -> Self {
        let images =
            files.iter().filter(|file| raster::EXTENSIONS.contains(&file.extension.as_str()));
        let images = images.map(|file| Image {
            file,
            claimed: false,
            coloring: Coloring::default(),
            bitmap: OnceLock::new(),
        });
        Self { images: images.collect(), by_stem: OnceLock::new() }
    }

    pub(super) fn file(&self, id: ImageId) -> &'a File {
        self.images[id.0].file
    }

    pub(super) fn coloring(&self, id: ImageId) -> Coloring {
        self.images[id.0].coloring
    }

    pub(super) fn set_coloring(&mut self, id: ImageId, coloring: Coloring) {
        self.images[id.0].coloring = coloring;
    }

    /// The images that are no descriptor's page, and so are sprites.
    pub(super) fn unclaimed(&self) -> Vec<&'a File> {
        self.images.iter().filter(|image| !image.claimed).map(|image| image.file).collect()
    }

    /// The pixels of a page, which are decoded once however many descriptors share it.
    pub(super) fn bitmap(&self, id: ImageId) -> Result<&Bitmap, Diagnostic> {
        let image = &self.images[id.0];
        let decode = || raster::decode(image.file, image.coloring);
        image.bitmap.get_or_init(decode).as_ref().map_err(Diagnostic::clone)
    }

    /// Finds one of the `page_count` pages of `descriptor`, and keeps it from becoming a sprite.
    pub(super) fn claim(
        &mut self,
        descriptor: &File,
        page: &ImageName,
        page_count: usize,
    ) -> Result<ImageId, Diagnostic> {
        let beside = self.beside(descriptor, page);
        let namesake = self.with_name(descriptor.name()).next().filter(|_| page_count == 1);
        let is_as_declared =
            |id: ImageId| page.size.is_none_or(|size| raster::size(self.file(id)) == Ok(size));
        let id = match (beside, namesake) {
            (Some(id), _) => id,
            (None, Some(id)) if is_as_declared(id) => id,
            (None, Some(id)) => {
                self.anywhere(page).ok().filter(|&id| is_as_declared(id)).unwrap_or(id)
            }
            (None, None) => self.anywhere(page)?,
        };
        self.images[id.0].claimed = true;
        Ok(id)
    }

    /// The page at the path given, or under its file name in the descriptor's folder.
    pub(super) fn beside(&self, descriptor: &File, page: &ImageName) -> Option<ImageId> {
        let folder = names::folder(&descriptor.path);
        let as_named = join(folder, &names::composed(&page.path)).and_then(|path| self.at(&path));
        as_named.or_else(|| self.at(&[folder, &page.file_name()].concat()))
    }

    /// The images with this asset name, in any letter case.
    pub(super) fn with_name(&self, name: &str) -> impl Iterator<Item = ImageId> {
        let lower = name.to_lowercase();
        let candidates = self.with_stem(names::file_name(name));
        candidates.filter(move |id| self.images[id.0].file.name().to_lowercase() == lower)
    }

    fn at(&self, path: &str) -> Option<ImageId> {
        let candidates = || self.with_name(names::without_extension(path));
        let path_of = |id: &ImageId| &self.images[id.0].file.path;
        let exact = candidates().find(|id| path_of(id) == path);
        exact.or_else(|| candidates().find(|id| path_of(id).to_lowercase() == path.to_lowercase()))
    }

    fn anywhere(&self, page: &ImageName) -> Result<ImageId, Diagnostic> {
        let name = page.file_name();
        let path_of = |id: ImageId| &self.images[id.0].file.path;
        let is_named =
            |&id: &ImageId| names::file_name(path_of(id)).to_lowercase() == name.to_lowercase();
        let found: Vec<ImageId> =
            self.with_stem(names::without_extension(&name)).filter(is_named).collect();
        match found[..] {
            [id] => Ok(id),
            [] if name.is_empty() => Err(Diagnostic::new("this file names no image")
                .with_help("put its image beside it, under the same name")),
            [] => Err(Diagnostic::new(format!("cannot find the image `{name}`"))
                .at(page.span.clone(), "no image in the asset directory has this name")
                .with_help("put it beside this file; images that are ignored or lie outside the asset directory are never read")),
            [first, second, ..] => Err(Diagnostic::new(format!("several images are called `{name}`"))
                .at(page.span.clone(), format!("could be `{}` or `{}`", path_of(first), path_of(second)))
                .with_help("put the right one beside this file")),
        }
    }

    fn with_stem(&self, stem: &str) -> impl Iterator<Item = ImageId> + use<'_, 'a> {
        let by_stem = self.by_stem.get_or_init(|| {
            let mut by_stem = HashMap::<_, Vec<_>>::new();
            for (index, image) in self.images.iter().enumerate() {
                by_stem
                    .entry(names::file_name(image.file.name()).to_lowercase())
                    .or_default()
                    .push(index);
            }
            by_stem
        });
        by_stem.get(&stem.to_lowercase()).into_iter().flatten().map(|&index| ImageId(index))
    }
}

/// `path` as seen from `folder`, unless it leaves the asset directory.
pub(super) fn join(folder: &str, path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
