//! Finds the timelines in a sheet that Aseprite exported.
//!
//! One export may hold several files, or each layer or tag of a file in turn, or a single tag, and
//! may leave out empty frames. It still lists all tags, which count the frames of their own file
//! and do not say which that is. Only the frames' names tell. By default they are
//! `{title} ({layer}) #{tag} {frame}.{extension}`, with the parts that the export needs, but users
//! can set any other format.

mod cells;
mod entry;
mod order;
mod source;
mod tags;

use std::collections::HashMap;

use serde::Serialize;

use super::Frame;
use crate::import::timeline::Timeline;
use crate::model::assets::Assets;
use crate::model::label::Label;
use crate::model::picture::Picture;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits::{self, PixelBudget};
use entry::{Entry, tag_mark, title};
pub(super) use order::Listing;
use source::Source;

#[derive(Debug, Serialize)]
pub(super) struct Export {
    entries: Vec<Entry>,
    /// A duration for each of the sheet's frames, and the tags and slices of all files.
    whole: Timeline,
    /// Whether the files are known to come in the order of their tags.
    is_in_order: bool,
    is_one_timeline: bool,
    pub(super) is_of_one_file: bool,
}

impl Export {
    /// Faults in the timelines wait for [`Self::assets`], as an export that gives way to its
    /// source never gets there.
    pub(super) fn new(
        frames: &mut [Frame],
        frame_names: &[String],
        listing: Listing,
        whole: Timeline,
    ) -> Result<Self, Diagnostic> {
        limits::check_count(frames.len(), "frames")?;
        if whole.tags.len().saturating_mul(frames.len()) > limits::TAGS_TIMES_FRAMES {
            let message =
                format!("its tags times its frames are more than {}", limits::TAGS_TIMES_FRAMES);
            return Err(Diagnostic::new(message).with_help("export it as several sheets"));
        }
        let mut entries = entry::read(cells::gather(frames), frame_names, &whole);
        let is_in_order = order::restore(&mut entries, frames, listing, &whole.tags);
        let is_one_timeline = entries.iter().all(|entry| entry.stem == entries[0].stem)
            || tags::name_one_timeline(&entries, &whole.tags);
        let is_of_one_file = is_one_timeline
            || entries.iter().all(|entry| title(&entry.stem) == title(&entries[0].stem));
        Ok(Self { entries, whole, is_in_order, is_one_timeline, is_of_one_file })
    }

    /// `pictures` holds one for each of the sheet's frames.
    pub(super) fn assets(
        &self,
        label: &Label,
        mut pictures: Vec<Picture>,
        budget: &PixelBudget<'_>,
    ) -> Result<Assets, Diagnostic> {
        let sources =
            if self.is_one_timeline { vec![self.only_source()?] } else { self.sources()? };
        let mut assets = Assets::default();
        for source in sources {
            assets.append(source.into_assets(label, &mut pictures, budget)?);
            limits::check_total(assets.sprites.len())?;
        }
        Ok(assets)
    }

    fn only_source(&self) -> Result<Source, Diagnostic> {
        let mut source = Source::new(&self.entries, &self.whole)?;
        // In the default format, a name without a tag's mark is only the file's.
        let may_be_tag = self.entries.iter().all(|entry| {
            entry.stem == source.name && (!entry.is_default || tag_mark(&entry.stem).is_some())
        });
        let tag = tags::Finder::new(&self.whole.tags).take(&source).filter(|_| may_be_tag);
        source.timeline.tags = match tag {
            Some(tag) => {
                source.first = tag.from;
                self.whole.tags.iter().filter_map(|inner| inner.within(tag)).collect()
            }
            None => self.whole.tags.clone(),
        };
        source.finish_tags(source.frames.len())?;
        source.add_slices(&self.whole.slices);
        source.name.clear();
        Ok(source)
    }

    fn sources(&self) -> Result<Vec<Source>, Diagnostic> {
        let Timeline { tags, slices, .. } = &self.whole;
        let keys: usize = slices.iter().map(|slice| slice.keys.len().max(1)).sum();
        let (mut sources, mut total) = (Vec::new(), 0);
        for group in entry::by_stem(&self.entries) {
            let source = Source::new(&group, &self.whole)?;
            total += source.frames.len() + keys;
            limits::check_total(total)?;
            sources.push(source);
        }
        if !slices.is_empty() && !self.is_of_one_file {
            return Err(untold("which frames its slices belong to"));
        }
        if self.is_of_one_file {
            // Each layer gets every tag.
            limits::check_total(sources.len() * tags.len())?;
        }
        tags::deal(&mut sources, tags, self.is_in_order)?;
        let lengths = lengths(&sources);
        for (source, length) in sources.iter_mut().zip(lengths) {
            total += length - source.frames.len();
            limits::check_total(total)?;
            source.finish_tags(length)?;
            source.add_slices(slices);
            if self.is_of_one_file {
                let rest = &source.name[title(&source.name).len()..];
                source.name = rest.replace(['(', ')', '#'], "").trim().to_owned();
            }
        }
        Ok(sources)
    }
}

/// For each source, how many frames the longest layer of its file or tag has.
fn lengths(sources: &[Source]) -> Vec<usize> {
    let keys = sources.iter().map(|source| (title(&source.name), tag_mark(&source.name)));
    let mut longest = HashMap::new();
    for (key, source) in keys.clone().zip(sources) {
        let length = longest.entry(key).or_default();
        *length = source.frames.len().max(*length);
    }
    keys.map(|key| longest[&key]).collect()
}

fn untold(what: &str) -> Diagnostic {
    Diagnostic::new(format!("the names of this sheet's frames do not tell {what}")).with_help(
        "use the `.aseprite` files themselves, or export each to a sheet of its own, with all its frames",
    )
}
