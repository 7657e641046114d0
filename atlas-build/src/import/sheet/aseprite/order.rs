//! Restores the order of frames that are an object's keys, which any JSON tool may have sorted.

use std::collections::HashSet;

use super::entry::{Entry, ascend, words};
use crate::import::sheet::Frame;
use crate::import::timeline::Tag;
use crate::model::names;

/// How the file lists its frames.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::import::sheet) enum Listing {
    Array,
    /// In the very layout that Aseprite writes, which no tool that sorts keys would keep.
    OriginalKeys,
    Keys,
}

/// Returns whether the order of the files is known too, and not only that of each one's frames.
pub(super) fn restore(
    entries: &mut [Entry],
    frames: &[Frame],
    listing: Listing,
    tags: &[Tag],
) -> bool {
    if listing == Listing::Array {
        return true;
    }
    if are_frame_numbers(entries, tags) {
        sort_by_number(entries);
    }
    listing == Listing::OriginalKeys || sort_by_place(entries, frames)
}

/// Whether each name ends in a frame's number, and not in that of a tag such as `hit2`.
fn are_frame_numbers(entries: &[Entry], tags: &[Tag]) -> bool {
    let splits = tags.iter().map(|tag| names::split_number(&tag.name));
    let numbered_tags: Vec<String> =
        splits.filter(|(_, digits)| !digits.is_empty()).map(|(stem, _)| words(stem)).collect();
    entries.iter().filter(|entry| !entry.is_default).all(|entry| {
        let stem = words(&entry.stem);
        entry.number.is_some() && !numbered_tags.iter().any(|tag| stem.ends_with(tag))
    })
}

/// Sorts all entries if they share one count, or else those of each stem in their places.
fn sort_by_number(entries: &mut [Entry]) {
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

/// Aseprite fills rows or columns in order, unless it packs, which puts larger frames first.
/// Returns whether the entries now lie in such an order.
fn sort_by_place(entries: &mut [Entry], frames: &[Frame]) -> bool {
    let rect = |entry: &Entry| frames[entry.cells.first].pixel_rect();
    let place = |entry: &Entry, axes: [usize; 2]| axes.map(|axis| rect(entry)[axis]);
    let layouts = [[1, 0], [0, 1]];
    if layouts.iter().any(|&axes| entries.is_sorted_by_key(|entry| place(entry, axes))) {
        return true;
    }
    // Other tools write this format too, and lay frames out as they like.
    let is_alike = |entry: &Entry| entry.is_default && rect(entry)[2..] == rect(&entries[0])[2..];
    if ascend(entries) || !entries.iter().all(is_alike) {
        return false;
    }
    for axes in layouts {
        let mut sorted = entries.to_vec();
        sorted.sort_by_key(|entry| place(entry, axes));
        let mut stems = HashSet::new();
        let mut runs = sorted.chunk_by(|a, b| a.stem == b.stem);
        if sorted.is_sorted_by(|a, b| place(a, axes) < place(b, axes))
            && runs.all(|run| stems.insert(&run[0].stem) && (run.len() == 1 || ascend(run)))
        {
            entries.clone_from_slice(&sorted);
            return true;
        }
    }
    false
}
