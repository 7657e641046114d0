//! The log of a texture's dirty rectangles, which any number of renderers read at their own pace.
//!
//! Changes that nobody has observed yet share one revision, and are merged where that wastes
//! little. Observed ones are never merged with later ones, or a trail of craters would be uploaded
//! whole in every frame. The log is bounded: a reader that falls behind it starts again.

#![cfg_attr(not(feature = "_shared-pages"), expect(dead_code, reason = "no texture changes"))]

use std::collections::VecDeque;

use crate::geometry::pixel_rect::PixelRect;

/// Past this many rectangles in one revision, a new one joins the one that it enlarges least.
const MAX_PER_REVISION: usize = 256;
/// Enough for a second renderer to skip several busy frames.
const MAX_ENTRIES: usize = 4 * MAX_PER_REVISION;
/// Uploading this many unchanged texels is cheaper than another call to the driver.
const FREE_TEXELS: u64 = 16;

/// A state of a texture's pixels. Later ones are greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Revision(pub(super) u64);

#[derive(Default)]
pub(super) struct History {
    /// Oldest first.
    entries: VecDeque<(Revision, PixelRect)>,
    current: Revision,
    /// The last revision that a reader was told.
    observed: Revision,
    /// The oldest revision from which `entries` lead to the current one.
    oldest: Revision,
}

impl History {
    /// The current revision, which no later change will share.
    pub(super) fn observe(&mut self) -> Revision {
        self.observed = self.current;
        self.current
    }

    /// The rectangles that changed after `revision`, unless they have been forgotten.
    pub(super) fn since(&self, revision: Revision) -> Option<impl Iterator<Item = PixelRect>> {
        let entries = self.entries.range(self.first_after(revision)..);
        (revision >= self.oldest).then(|| entries.map(|&(_, rect)| rect))
    }

    pub(super) fn record(&mut self, changed: PixelRect) {
        self.current = Revision(self.observed.0 + 1);
        let first_open = self.first_after(self.observed);
        let is_full = self.entries.len() - first_open >= MAX_PER_REVISION;
        let waste = |rect: &PixelRect| {
            rect.union(changed).area().saturating_sub(rect.area() + changed.area())
        };
        let open = self.entries.range_mut(first_open..).map(|(_, rect)| rect);
        match open.min_by_key(|rect| waste(rect)) {
            Some(rect) if is_full || waste(rect) <= FREE_TEXELS => *rect = rect.union(changed),
            _ => self.entries.push_back((self.current, changed)),
        }
        if self.entries.len() > MAX_ENTRIES
            && let Some((forgotten, _)) = self.entries.pop_front()
        {
            self.oldest = forgotten;
        }
    }

    /// Records a change that no rectangle describes.
    pub(super) fn invalidate(&mut self) {
        self.current = Revision(self.observed.0 + 1);
        self.oldest = self.current;
        self.entries.clear();
    }

    fn first_after(&self, revision: Revision) -> usize {
        self.entries.partition_point(|&(changed_in, _)| changed_in <= revision)
    }
}
