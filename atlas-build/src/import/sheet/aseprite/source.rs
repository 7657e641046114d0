//! A file, a layer or a tag, whose frames make one timeline.

use super::cells::Cells;
use super::entry::{Entry, ascend, has_gap};
use super::untold;
use crate::import::timeline::{Slice, Tag, Timeline};
use crate::model::assets::Assets;
use crate::model::label::Label;
use crate::model::picture::Picture;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits::{self, PixelBudget};

#[derive(Default)]
pub(super) struct Source {
    /// Empty if it is the whole sheet.
    pub(super) name: String,
    /// `None` for an empty frame that was left out.
    pub(super) frames: Vec<Option<Cells>>,
    /// The number that its first frame has in its file.
    pub(super) first: u32,
    pub(super) timeline: Timeline,
    /// Whether the frames' numbers gave their places, so that only last ones can be missing.
    is_numbered: bool,
}

impl Source {
    /// Puts each entry in the place that its number gives, if the numbers are those of a timeline.
    pub(super) fn new(entries: &[Entry], whole: &Timeline) -> Result<Self, Diagnostic> {
        let name = entries.first().map(|entry| entry.stem.clone()).unwrap_or_default();
        let is_numbered = follows_numbers(entries, whole)?;
        let mut source = Self { name, is_numbered, ..Self::default() };
        for entry in entries {
            let place = entry.number.filter(|_| is_numbered).unwrap_or(source.frames.len());
            limits::check_count(place, "frames")?;
            source.frames.resize(place, None);
            source.frames.push(Some(entry.cells));
            // The duration of a frame that was left out is lost. Its neighbour's is likeliest.
            source.timeline.milliseconds.resize(place + 1, whole.milliseconds[entry.cells.first]);
        }
        Ok(source)
    }

    /// Adds the empty frames at the end of its tags, of the `known` ones that some layer has.
    pub(super) fn finish_tags(&mut self, known: usize) -> Result<(), Diagnostic> {
        let known = if self.is_numbered { known } else { self.frames.len() };
        if let Some(tag) = self.timeline.tags.iter().find(|tag| tag.to as usize >= known) {
            return Err(self.lacks_frames_of(tag));
        }
        let Timeline { tags, milliseconds, .. } = &mut self.timeline;
        let length = tags.iter().map(|tag| tag.to as usize + 1).fold(self.frames.len(), usize::max);
        self.frames.resize(length, None);
        milliseconds.resize(length, milliseconds.last().copied().unwrap_or(0));
        Ok(())
    }

    /// Aseprite numbers a range from 0, so the two causes leave the same file.
    fn lacks_frames_of(&self, tag: &Tag) -> Diagnostic {
        let name = if tag.name.is_empty() { &self.name } else { &tag.name };
        let label = format!(
            "it needs {} frames, but the sheet has {}",
            u64::from(tag.to) + 1,
            self.frames.len()
        );
        Diagnostic::new(format!("the tag `{name}` runs past the last frame that was exported"))
            .at(tag.span.clone(), label)
            .note("either only a range of frames was exported, or Ignore Empty left out the last ones")
            .with_help("export all frames with Ignore Empty off, or use the `.aseprite` file itself")
    }

    /// The keys of `slices` count the frames of the file.
    pub(super) fn add_slices(&mut self, slices: &[Slice]) {
        self.timeline.slices = slices.iter().map(|slice| slice.starting_at(self.first)).collect();
    }

    /// Takes its own from `pictures`, which holds one for each of the sheet's frames.
    pub(super) fn into_assets(
        self,
        sheet: &Label,
        pictures: &mut [Picture],
        budget: &PixelBudget<'_>,
    ) -> Result<Assets, Diagnostic> {
        let Some(&model) = self.frames.iter().flatten().next() else {
            return Ok(Assets::default());
        };
        if self.frames.iter().flatten().any(|cells| cells.count != model.count) {
            return Err(untold("which frames its cells belong to"));
        }
        limits::check_total(self.frames.len().saturating_mul(model.count))?;
        let blank = Picture { size: pictures[model.first].size, ..Picture::default() };
        let mut own = Vec::new();
        for frame in &self.frames {
            own.extend((0..model.count).map(|cell| match frame {
                Some(cells) => std::mem::take(&mut pictures[cells.first + cell]),
                None => blank.clone(),
            }));
        }
        let label = if self.name.is_empty() { sheet.clone() } else { sheet.part(&self.name) };
        if model.count == 1 {
            return self.timeline.into_assets(&label, own, budget);
        }
        if !self.timeline.slices.is_empty() {
            return Err(Diagnostic::new("slices cannot follow frames that are split into cells")
                .with_help("export it with either Split Grid or Slices off"));
        }
        model.split(self.timeline.into_assets(&label, vec![blank; self.frames.len()], budget)?, own)
    }
}

/// Whether the entries' numbers, and not their order, give their places in time.
fn follows_numbers(entries: &[Entry], whole: &Timeline) -> Result<bool, Diagnostic> {
    let Some(first) = entries.first().filter(|_| ascend(entries)) else { return Ok(false) };
    let last_counted = whole.last_counted() as usize;
    let has_gap = has_gap(entries);
    if whole.tags.is_empty() && last_counted == 0 {
        // Without a gap, a later start may be that of a format that counts from 1.
        return Ok(first.is_default && (first.number == Some(0) || has_gap));
    }
    if first.number == Some(0) || (first.is_default && first.number <= Some(last_counted)) {
        return Ok(true);
    }
    // Other formats may count from any number, which matters only if frames are missing.
    if has_gap {
        return Err(untold("which frames were left out"));
    }
    Ok(false)
}
