//! Finds the timelines in a sheet that Aseprite exported.
//!
//! One export may hold several files, or each layer or tag of a file in turn, and may leave out
//! empty frames. Its tags still count the frames of their own file, and do not say which that is.
//! Only the frames' names tell. By default they are `{title} ({layer}) #{tag} {frame}.{extension}`,
//! with the parts that the export needs, but users can set any other format.

use std::collections::HashMap;

use serde::Serialize;

use super::frame_name;
use crate::import::timeline::{Tag, Timeline};
use crate::model::assets::Assets;
use crate::model::label::Label;
use crate::model::names;
use crate::model::picture::Picture;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits::{self, PixelBudget};

#[derive(Debug, Serialize)]
pub(super) struct Export {
    sources: Vec<Source>,
    pub(super) is_of_one_file: bool,
}

/// A file, a layer or a tag, whose frames make one timeline.
#[derive(Debug, Serialize)]
struct Source {
    /// Empty if it is the whole sheet.
    name: String,
    /// Indices into the sheet's frames, with `None` for an empty frame that was left out.
    frames: Vec<Option<usize>>,
    timeline: Timeline,
}

/// A frame of the sheet, and what its name says.
#[derive(Clone)]
struct Entry {
    index: usize,
    stem: String,
    number: Option<usize>,
    /// Whether the name ends as in the default format, whose numbers count from 0.
    is_default: bool,
}

impl Export {
    /// `whole` has a duration for each of `frame_names`, and the tags and slices of all files.
    /// `is_keyed` says that the names are an object's keys, which any JSON tool may have reordered.
    pub(super) fn new(
        frame_names: &[String],
        is_keyed: bool,
        whole: Timeline,
    ) -> Result<Self, Diagnostic> {
        limits::check_count(frame_names.len(), "frames")?;
        if whole.tags.len().saturating_mul(frame_names.len()) > limits::TAGS_TIMES_FRAMES {
            let message =
                format!("its tags times its frames are more than {}", limits::TAGS_TIMES_FRAMES);
            return Err(Diagnostic::new(message).with_help("export it as several sheets"));
        }
        let mut entries: Vec<Entry> = frame_names.iter().enumerate().map(Entry::new).collect();
        if is_keyed && are_frame_numbers(&entries, &whole.tags) {
            restore_order(&mut entries);
        }
        let groups = by_stem(&entries);
        let is_default = entries.iter().all(|entry| entry.is_default);
        if groups.len() <= 1 || is_named_after_tags(&entries, &whole.tags) {
            let mut source = Source::new(String::new(), &entries, &whole)?;
            source.timeline = Timeline { milliseconds: source.timeline.milliseconds, ..whole };
            if is_default {
                source.finish_tags(source.frames.len())?;
            }
            return Ok(Self { sources: vec![source], is_of_one_file: true });
        }
        let (mut sources, mut total) = (Vec::new(), 0);
        for group in &groups {
            sources.push(Source::new(group[0].stem.clone(), group, &whole)?);
            total += sources[sources.len() - 1].frames.len() + whole.slices.len();
            limits::check_total(total)?;
        }
        let is_of_one_file =
            sources.iter().all(|source| title(&source.name) == title(&sources[0].name));
        if !whole.slices.is_empty() && (!is_of_one_file || sources[0].name.contains(" #")) {
            return Err(untold("which frames its slices belong to"));
        }
        if is_of_one_file {
            // Each layer gets every tag.
            limits::check_total(sources.len() * whole.tags.len())?;
        }
        deal_tags(&mut sources, &whole.tags)?;
        let longest = sources.iter().map(|source| source.frames.len()).max().unwrap_or(0);
        for source in sources.iter_mut().filter(|_| is_default) {
            total +=
                source.finish_tags(if is_of_one_file { longest } else { source.frames.len() })?;
            limits::check_total(total)?;
        }
        if is_of_one_file {
            for source in &mut sources {
                source.name = source.name[title(&source.name).len()..]
                    .replace(['(', ')', '#'], "")
                    .trim()
                    .to_owned();
                source.timeline.slices.clone_from(&whole.slices);
            }
        }
        Ok(Self { sources, is_of_one_file })
    }

    /// `pictures` holds one for each of the sheet's frames.
    pub(super) fn assets(
        &self,
        label: &Label,
        mut pictures: Vec<Picture>,
        budget: &PixelBudget<'_>,
    ) -> Result<Assets, Diagnostic> {
        let mut assets = Assets::default();
        for Source { name, frames, timeline } in &self.sources {
            let size = frames.iter().flatten().next().map_or([0; 2], |&index| pictures[index].size);
            let frames = frames.iter().map(|frame| match frame {
                Some(index) => std::mem::take(&mut pictures[*index]),
                None => Picture { size, ..Picture::default() },
            });
            let label = if name.is_empty() { label.clone() } else { label.part(name) };
            assets.append(timeline.clone().into_assets(&label, frames.collect(), budget)?);
        }
        Ok(assets)
    }
}

impl Entry {
    fn new((index, name): (usize, &String)) -> Self {
        let is_source = [".ase", ".aseprite"].iter().any(|end| name.to_lowercase().ends_with(end));
        let name =
            if is_source { names::without_extension(name).to_owned() } else { frame_name(name) };
        let (stem, digits) = names::split_number(&name);
        Self {
            index,
            stem: stem.trim_end_matches([' ', '_', '-', '.', '/']).to_owned(),
            number: digits.parse().ok(),
            is_default: is_source && stem.ends_with(' '),
        }
    }
}

impl Source {
    /// Puts each entry in the place that its number gives, if the numbers are those of a timeline.
    fn new(name: String, entries: &[Entry], whole: &Timeline) -> Result<Self, Diagnostic> {
        let mut source = Self { name, frames: Vec::new(), timeline: Timeline::default() };
        let is_numbered = follows_numbers(entries, &whole.tags)?;
        for entry in entries {
            let place = entry.number.filter(|_| is_numbered).unwrap_or(source.frames.len());
            limits::check_count(place, "frames")?;
            source.frames.resize(place, None);
            source.frames.push(Some(entry.index));
            // The duration of a frame that was left out is lost. Its neighbour's is likeliest.
            source.timeline.milliseconds.resize(place + 1, whole.milliseconds[entry.index]);
        }
        Ok(source)
    }

    /// Adds the empty frames at the end of each tag that starts among the `known` frames of its
    /// file. Returns how many.
    fn finish_tags(&mut self, known: usize) -> Result<usize, Diagnostic> {
        let Timeline { tags, milliseconds, .. } = &mut self.timeline;
        let begun = tags.iter().filter(|tag| (tag.from as usize) < known);
        let before = self.frames.len();
        let length = begun.map(|tag| tag.to as usize + 1).fold(before, usize::max);
        limits::check_count(length, "frames")?;
        self.frames.resize(length, None);
        milliseconds.resize(length, milliseconds.last().copied().unwrap_or(0));
        Ok(length - before)
    }
}

/// Whether the entries' numbers, and not their order, give their places in time.
fn follows_numbers(entries: &[Entry], tags: &[Tag]) -> Result<bool, Diagnostic> {
    let Some(first) = entries.first().filter(|_| ascend(entries)) else { return Ok(false) };
    if tags.is_empty() {
        // Without a gap, a later start is a range of frames.
        return Ok(first.is_default && (first.number == Some(0) || has_gap(entries)));
    }
    let is_tagged = tags.iter().any(|tag| Some(tag.to as usize) >= first.number);
    if first.number == Some(0) || (first.is_default && is_tagged) {
        return Ok(true);
    }
    // Other formats may count from any number, which matters only if frames are missing.
    if has_gap(entries) {
        return Err(untold("which frames were left out"));
    }
    Ok(false)
}

/// `entries` ascend.
fn has_gap(entries: &[Entry]) -> bool {
    entries.windows(2).any(|pair| pair[0].number != pair[1].number.map(|number| number - 1))
}

/// Whether each name ends in a frame's number, and not in that of a tag such as `hit2`.
fn are_frame_numbers(entries: &[Entry], tags: &[Tag]) -> bool {
    let splits = tags.iter().map(|tag| names::split_number(&tag.name));
    let numbered_tags: Vec<String> =
        splits.filter(|(_, digits)| !digits.is_empty()).map(|(stem, _)| words(stem)).collect();
    entries.iter().all(|entry| {
        let stem = words(&entry.stem);
        entry.number.is_some()
            && (entry.is_default || !numbered_tags.iter().any(|tag| stem.ends_with(tag)))
    })
}

/// Sorts by number: all entries if they share one count, or else those of each stem in their places.
fn restore_order(entries: &mut [Entry]) {
    let mut sorted = entries.to_vec();
    sorted.sort_by_key(|entry| entry.number);
    if ascend(&sorted) {
        return entries.clone_from_slice(&sorted);
    }
    let mut places: Vec<usize> = (0..entries.len()).collect();
    places.sort_by_key(|&place| &entries[place].stem);
    sorted.sort_by(|a, b| a.stem.cmp(&b.stem));
    for (place, entry) in places.into_iter().zip(sorted) {
        entries[place] = entry;
    }
}

fn ascend(entries: &[Entry]) -> bool {
    entries.iter().all(|entry| entry.number.is_some())
        && entries.is_sorted_by(|a, b| a.number < b.number)
}

fn by_stem(entries: &[Entry]) -> Vec<Vec<Entry>> {
    let (mut groups, mut indices) = (Vec::new(), HashMap::new());
    for entry in entries {
        let index = *indices.entry(&entry.stem).or_insert(groups.len());
        groups.resize_with(groups.len().max(index + 1), Vec::new);
        groups[index].push(entry.clone());
    }
    groups
}

/// Whether the names differ because they hold the tags of one timeline, as `run_0` and `jump_0` do.
fn is_named_after_tags(entries: &[Entry], tags: &[Tag]) -> bool {
    let tag_words: Vec<String> = tags.iter().map(|tag| words(&tag.name)).collect();
    let mut any_named = false;
    for (place, entry) in entries.iter().enumerate() {
        // A tag's name may end in a digit, which then looks like the frame's number.
        let stem = words(&entry.stem);
        let name = words(&format!("{}{}", entry.stem, entry.number.unwrap_or(0)));
        let named = tags
            .iter()
            .zip(&tag_words)
            .filter(|(_, tag)| stem.contains(*tag) || name.contains(*tag));
        let mut ranges = named.map(|(tag, _)| tag.from as usize..=tag.to as usize).peekable();
        any_named |= ranges.peek().is_some();
        if ranges.peek().is_some() && !ranges.any(|range| range.contains(&place)) {
            return !tags.is_empty() && ascend(entries);
        }
    }
    any_named
}

/// Gives each tag to the sources whose frames it counts.
fn deal_tags(sources: &mut [Source], tags: &[Tag]) -> Result<(), Diagnostic> {
    let mut is_dealt = vec![false; tags.len()];
    let tag_words: Vec<String> = tags.iter().map(|tag| words(&tag.name)).collect();
    let mut files: Vec<&mut Source> = Vec::new();
    for source in sources {
        // A source that is named after a tag of its own length is that tag.
        let (name, last) = (words(&source.name), source.frames.len() as u32 - 1);
        let is_it = |&index: &usize| {
            name.ends_with(&tag_words[index])
                && tags[index].to.checked_sub(tags[index].from) == Some(last)
        };
        match (0..tags.len()).filter(is_it).min_by_key(|&index| is_dealt[index]) {
            Some(index) => {
                is_dealt[index] = true;
                let tag = Tag { name: String::new(), from: 0, to: last, ..tags[index] };
                source.timeline.tags.push(tag);
            }
            None => files.push(source),
        }
    }
    let rest: Vec<Tag> = tags
        .iter()
        .zip(is_dealt)
        .filter(|(_, is_dealt)| !is_dealt)
        .map(|(tag, _)| tag.clone())
        .collect();
    if rest.is_empty() {
        return Ok(());
    }
    let mut files: Vec<&mut [&mut Source]> =
        files.chunk_by_mut(|a, b| title(&a.name) == title(&b.name)).collect();
    let titles: Vec<&str> = files.iter().map(|layers| title(&layers[0].name)).collect();
    let owners = owners(&titles, &rest)
        .ok_or_else(|| untold(&format!("which file the tag `{}` is from", rest[0].name)))?;
    for (tag, owner) in rest.into_iter().zip(owners) {
        for layer in files[owner].iter_mut() {
            layer.timeline.tags.push(tag.clone());
        }
    }
    Ok(())
}

/// For each tag, the index of its file among `titles`.
fn owners(titles: &[&str], tags: &[Tag]) -> Option<Vec<usize>> {
    if titles.len() == 1 {
        return Some(vec![0; tags.len()]);
    }
    let title_words: Vec<String> = titles.iter().map(|title| words(title)).collect();
    let by_name = tags.iter().map(|tag| {
        let name = words(&tag.name);
        let named = (0..titles.len()).filter(|&index| name.starts_with(&title_words[index]));
        named.max_by_key(|&index| title_words[index].len())
    });
    by_name.collect::<Option<_>>().or_else(|| {
        // Each file lists its tags by their first frame, and an outer tag before an inner one.
        let runs: Vec<&[Tag]> =
            tags.chunk_by(|a, b| a.from < b.from || (a.from == b.from && a.to > b.to)).collect();
        let owners = runs.iter().enumerate().flat_map(|(index, run)| vec![index; run.len()]);
        (runs.len() == titles.len()).then(|| owners.collect())
    })
}

/// The file's part of a stem, before any layer or tag.
fn title(stem: &str) -> &str {
    &stem[..[" (", " #"].iter().filter_map(|mark| stem.find(mark)).min().unwrap_or(stem.len())]
}

/// A form in which one name contains another only as whole words.
fn words(name: &str) -> String {
    format!("_{}_", names::constant(name).trim_start_matches('_'))
}

fn untold(what: &str) -> Diagnostic {
    Diagnostic::new(format!("the names of this sheet's frames do not tell {what}")).with_help(
        "use the `.aseprite` files themselves, or export each to a sheet of its own, with all its frames",
    )
}
