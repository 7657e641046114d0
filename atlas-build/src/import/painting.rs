//! Standalone images whose pixels no setting changes. A build reads only their headers, and each is
//! decoded by itself when its page is written, if at all. So their number costs no memory.

use std::sync::Arc;

use atlas_format::Bitmap;

use super::color::Coloring;
use super::raster;
use crate::discover::files::{File, Files};
use crate::model::assets::Sprite;
use crate::model::label::Label;
use crate::model::painting::{Painting, Source};
use crate::model::picture::Picture;
use crate::run::cache::Key;
use crate::run::diagnostic::Diagnostic;
use crate::settings::{Settings, last, matching};

#[derive(Debug)]
struct OnDisk(File, Coloring);

impl Source for OnDisk {
    fn bytes(&self) -> Result<Vec<u8>, Diagnostic> {
        self.0.detached().bytes().map(<[u8]>::to_vec)
    }

    fn pixels(&self) -> Result<Bitmap, Diagnostic> {
        let bitmap =
            raster::decode(&self.0.detached(), self.1).map_err(|it| it.in_file(&self.0.path))?;
        Ok(Picture::trim(bitmap).into_untrimmed())
    }
}

/// Whether the settings leave the image of `label` as it is, on a page of its own.
pub(super) fn may_be(label: &Label, settings: &Settings) -> bool {
    let rules = matching(&settings.sprites, label);
    let is_font = settings.fonts.iter().filter_map(|rule| rule.values.file.peek());
    last(&rules, |rule| rule.standalone.peek()).is_some_and(|(&is, _)| is)
        && !is_font.into_iter().any(|path| path.text.eq_ignore_ascii_case(&label.file))
        && rules.iter().map(|rule| &rule.values).all(|rule| {
            rule.scale.peek().is_none()
                && rule.grid.peek().or(rule.frames.peek()).is_none()
                && rule.parts.peek().is_none()
                && rule.premultiplied.peek().is_none()
        })
}

/// The sprite with no pixels, unless it moves or needs a larger page.
pub(super) fn read(
    file: &File,
    coloring: Coloring,
    power_of_two: bool,
) -> Result<Option<Sprite>, Diagnostic> {
    let file = &file.detached();
    let size = raster::shown_size(file)?;
    let is_padded = power_of_two && !size.iter().all(|side| side.is_power_of_two());
    if is_padded || raster::may_move(file)? {
        return Ok(None);
    }
    raster::check_ending(file)?;
    let sprite =
        Sprite::new(Label::new(file.name(), &file.path), Picture { size, ..Picture::default() });
    let is_jpeg = raster::is_verbatim_jpeg(file, coloring);
    let painting = Painting { key: Key::of_job(&(file, coloring)).0, is_jpeg, source: None };
    Ok(Some(Sprite { painting: Some(painting), ..sprite }))
}

/// Gives each painting its file, which the cache cannot hold.
pub(super) fn attach(sprites: &mut [Sprite], files: &Files, coloring: impl Fn(&File) -> Coloring) {
    for Sprite { label, painting, .. } in sprites {
        if let Some(painting) = painting
            && let Ok(index) = files.binary_search_by(|file| file.path.cmp(&label.file))
        {
            painting.source =
                Some(Arc::new(OnDisk(files[index].detached(), coloring(&files[index]))));
        }
    }
}
