//! What the frames' names say.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::cells::Cells;
use crate::import::sheet::frame_name;
use crate::import::timeline::Timeline;
use crate::model::names;

/// A frame of a timeline.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Entry {
    pub(super) cells: Cells,
    pub(super) stem: String,
    pub(super) number: Option<usize>,
    /// Whether the name ends as in the default format, whose numbers count from 0.
    pub(super) is_default: bool,
}

/// An entry for each of `frames`.
pub(super) fn read(frames: Vec<Cells>, frame_names: &[String], whole: &Timeline) -> Vec<Entry> {
    let tags: HashSet<&str> = whole.tags.iter().map(|tag| &*tag.name).collect();
    let is_tag = |name: &str| tag_mark(name).is_some_and(|mark| tags.contains(mark));
    let is_default_format = is_default_format(frame_names, whole);
    let entry = |cells: Cells| {
        let name = &frame_names[cells.first];
        let Some(name) = without_source_extension(name) else {
            return Entry::numbered(cells, &frame_name(name));
        };
        let (stem, _) = names::split_number(name);
        // The default format gives no number to a file or a tag of one frame.
        let is_still = (is_tag(name) && !is_tag(stem.trim_end()))
            || (is_default_format && !stem.ends_with(' '));
        if is_still {
            Entry { cells, stem: name.to_owned(), number: None, is_default: true }
        } else {
            Entry { is_default: stem.ends_with(' '), ..Entry::numbered(cells, name) }
        }
    };
    frames.into_iter().map(entry).collect()
}

impl Entry {
    fn numbered(cells: Cells, name: &str) -> Self {
        let (stem, digits) = names::split_number(name);
        let stem = stem.trim_end_matches([' ', '_', '-', '.', '/']).to_owned();
        Self { cells, stem, number: digits.parse().ok(), is_default: false }
    }
}

/// Whether `sword1.aseprite` is a file of one frame, and not frame 1 in a format of the user's.
/// The latter would show in numbers that start with 0, or in tags and slices that count frames.
fn is_default_format(frame_names: &[String], whole: &Timeline) -> bool {
    let sources = frame_names.iter().filter_map(|name| without_source_extension(name));
    let mut splits = sources.map(names::split_number);
    splits.clone().any(|(stem, digits)| digits.is_empty() || stem.ends_with(' '))
        || (whole.last_counted() == 0 && !splits.any(|(_, digits)| digits.starts_with('0')))
}

fn without_source_extension(name: &str) -> Option<&str> {
    let (stem, extension) = name.rsplit_once('.')?;
    names::is_aseprite_extension(extension).then_some(stem)
}

pub(super) fn ascend(entries: &[Entry]) -> bool {
    entries.iter().all(|entry| entry.number.is_some())
        && entries.is_sorted_by(|a, b| a.number < b.number)
}

/// Whether a number is missing between two neighbours with one stem.
pub(super) fn has_gap(entries: &[Entry]) -> bool {
    entries.windows(2).any(|pair| {
        let numbers = pair[0].number.zip(pair[1].number);
        pair[0].stem == pair[1].stem && numbers.is_some_and(|(a, b)| b.saturating_sub(a) > 1)
    })
}

pub(super) fn by_stem(entries: &[Entry]) -> Vec<Vec<Entry>> {
    let (mut groups, mut indices) = (Vec::new(), HashMap::new());
    for entry in entries {
        let index = *indices.entry(&entry.stem).or_insert(groups.len());
        groups.resize_with(groups.len().max(index + 1), Vec::new);
        groups[index].push(entry.clone());
    }
    groups
}

/// The file's part of a stem, before any layer or tag.
pub(super) fn title(stem: &str) -> &str {
    &stem[..[" (", " #"].iter().filter_map(|mark| stem.find(mark)).min().unwrap_or(stem.len())]
}

/// The tag's part of a stem.
pub(super) fn tag_mark(stem: &str) -> Option<&str> {
    stem.rsplit_once(" #").map(|(_, tag)| tag)
}

/// A form in which one name contains another only as whole words.
pub(super) fn words(name: &str) -> String {
    format!("_{}_", names::constant(name).trim_start_matches('_'))
}
