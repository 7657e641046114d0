//! Finds the frames that each tag counts.

use std::cmp::Reverse;

use super::entry::{Entry, ascend, has_gap, tag_mark, title, words};
use super::source::Source;
use super::untold;
use crate::import::timeline::Tag;
use crate::run::diagnostic::Diagnostic;

/// Whether the names differ because they hold the tags of one timeline, as `run_0` and `jump_0` do.
pub(super) fn name_one_timeline(entries: &[Entry], tags: &[Tag]) -> bool {
    // Where each tag counts anew, a frame that was left out can be put back only tag by tag.
    if !ascend(entries) && entries.iter().all(|entry| entry.is_default) && has_gap(entries) {
        return false;
    }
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
            return ascend(entries);
        }
    }
    any_named
}

/// Finds the sources that are a tag each.
pub(super) struct Finder<'a> {
    tags: &'a [Tag],
    words: Vec<String>,
    is_taken: Vec<bool>,
}

impl<'a> Finder<'a> {
    pub(super) fn new(tags: &'a [Tag]) -> Self {
        let words = tags.iter().map(|tag| words(&tag.name)).collect();
        Self { tags, words, is_taken: vec![false; tags.len()] }
    }

    /// The tag that `source` is named after, and as long as. With a tag's mark, it may be shorter.
    pub(super) fn take(&mut self, source: &Source) -> Option<&'a Tag> {
        let (name, is_marked) = (words(&source.name), tag_mark(&source.name).is_some());
        let candidates = self.tags.iter().enumerate().filter_map(|(index, tag)| {
            let length = tag.to.checked_sub(tag.from)? as usize + 1;
            let missing = length.checked_sub(source.frames.len())?;
            let is_it = name.ends_with(&self.words[index]) && (missing == 0 || is_marked);
            is_it.then_some((
                Reverse(self.words[index].len()),
                missing,
                self.is_taken[index],
                index,
            ))
        });
        let (.., index) = candidates.min()?;
        self.is_taken[index] = true;
        Some(&self.tags[index])
    }
}

/// Gives each tag to the sources whose frames it counts.
pub(super) fn deal(
    sources: &mut [Source],
    tags: &[Tag],
    is_in_order: bool,
) -> Result<(), Diagnostic> {
    let mut finder = Finder::new(tags);
    let mut layers: Vec<&mut Source> = Vec::new();
    let mut any_marked = false;
    for source in sources {
        match finder.take(source) {
            Some(tag) => {
                any_marked |= tag_mark(&source.name).is_some();
                source.first = tag.from;
                let own = tag.within(tag).map(|tag| Tag { name: String::new(), ..tag });
                source.timeline.tags.extend(own);
            }
            None => layers.push(source),
        }
    }
    let rest = tags.iter().zip(finder.is_taken).filter(|(_, is_taken)| !is_taken);
    let rest: Vec<Tag> = rest.map(|(tag, _)| tag.clone()).collect();
    // If every source is a tag, the other tags were not exported.
    if rest.is_empty() || layers.is_empty() {
        return Ok(());
    }
    let mut files: Vec<&mut [&mut Source]> =
        layers.chunk_by_mut(|a, b| title(&a.name) == title(&b.name)).collect();
    let titles: Vec<&str> = files.iter().map(|layers| title(&layers[0].name)).collect();
    let longest = files.iter().filter_map(|file| file.iter().map(|layer| layer.frames.len()).max());
    let lengths: Vec<usize> = longest.collect();
    let owners = match files.len() {
        // They may be from a file of which one tag was exported.
        _ if any_marked => by_name(&titles, &rest),
        1 => Some(vec![0; rest.len()]),
        _ => by_name(&titles, &rest).or_else(|| by_order(&lengths, &rest, is_in_order)),
    };
    let owners = owners.ok_or_else(|| {
        untold(&format!("which file the tag `{}` is from", rest[0].name))
            .at(rest[0].span.clone(), "")
            .note("they would with `{title}_{tag}` as the export's Item Tagname")
    })?;
    for (tag, owner) in rest.into_iter().zip(owners) {
        for layer in files[owner].iter_mut() {
            layer.timeline.tags.push(tag.clone());
        }
    }
    Ok(())
}

/// For each tag, the index of the title that its name starts with.
fn by_name(titles: &[&str], tags: &[Tag]) -> Option<Vec<usize>> {
    let title_words: Vec<String> = titles.iter().map(|title| words(title)).collect();
    let owner = |tag: &Tag| {
        let name = words(&tag.name);
        let named = (0..titles.len()).filter(|&index| name.starts_with(&title_words[index]));
        named.max_by_key(|&index| title_words[index].len())
    };
    tags.iter().map(owner).collect()
}

/// For each tag, the index of its file among those with these `lengths`. Each file lists its tags
/// by their first frame, and an outer tag before an inner one.
fn by_order(lengths: &[usize], tags: &[Tag], is_in_order: bool) -> Option<Vec<usize>> {
    let runs: Vec<&[Tag]> =
        tags.chunk_by(|a, b| a.from < b.from || (a.from == b.from && a.to > b.to)).collect();
    let is_certain = runs.len() == lengths.len() && (is_in_order || fit_one_way(&runs, lengths));
    let owners = runs.iter().enumerate().flat_map(|(index, run)| vec![index; run.len()]);
    is_certain.then(|| owners.collect())
}

/// Whether each run of tags fits its file, and no two that differ would fit each other's.
fn fit_one_way(runs: &[&[Tag]], lengths: &[usize]) -> bool {
    let fits =
        |run: usize, file: usize| runs[run].iter().all(|tag| (tag.to as usize) < lengths[file]);
    let key = |tag: &Tag| Tag { span: None, ..tag.clone() };
    let runs: Vec<Vec<Tag>> = runs.iter().map(|run| run.iter().map(key).collect()).collect();
    let may_swap = |a: usize, b: usize| fits(a, b) && fits(b, a) && runs[a] != runs[b];
    (0..runs.len()).all(|a| fits(a, a) && !(0..a).any(|b| may_swap(a, b)))
}
