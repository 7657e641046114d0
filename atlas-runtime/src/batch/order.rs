//! Sorting by depth.

use std::mem;

use super::Batch;
use super::journal::Step;
use super::list::List;
use super::sorter::{Mark, Sorter};

/// The depths that have been set since the last sort, and the memory that sorting needs.
#[derive(Clone, Debug, Default)]
pub(super) struct Depths {
    pub(super) marks: Vec<Mark>,
    sorter: Sorter,
    /// The run in which each mark starts.
    runs: Vec<usize>,
    spare: List,
}

impl Batch {
    /// Gives what is drawn from now on a depth, which [`Self::sort`] orders by. It stays together,
    /// and in its own order: a character with its shadow and its name.
    #[inline]
    pub fn set_depth(&mut self, depth: f32) {
        self.journal.note(|| Step::Depth(depth));
        self.depths.marks.push(Mark { first_quad: self.list.len() as u32, depth });
    }

    /// Reorders what has been given a [depth](Self::set_depth) since the last sort, so that a
    /// greater depth is drawn later, and so in front. Equal depths keep their order. What was drawn
    /// before the first depth stays behind, and what is drawn next comes in front. A
    /// [group](Self::group) is sorted by itself, at its end if not before.
    ///
    /// ```
    /// # use atlas_tests::manual::*;
    /// # let mut batch = Batch::new();
    /// for [x, y] in [[10.0, 80.0], [14.0, 20.0]] {
    ///     batch.set_depth(y);
    ///     batch.sprite(atlas::ROCK, [x, y]);
    /// }
    /// batch.sort();
    /// assert_eq!(batch.runs().next().unwrap().quads[0].position, [14.0, 20.0]);
    /// ```
    pub fn sort(&mut self) {
        self.journal.note_call(|| Self::sort);
        self.sort_scope();
    }

    pub(super) fn sort_scope(&mut self) {
        let (first_mark, end) = (self.scope.first_mark, self.list.len());
        let Depths { marks, sorter, .. } = &mut self.depths;
        let first = marks.get(first_mark).map_or(end, |mark| mark.first_quad as usize);
        if first < end {
            sorter.sort(&marks[first_mark..]);
            marks.push(Mark { first_quad: end as u32, depth: 0.0 });
            if self.list.ends_in_one_plain_run(first) {
                self.permute_quads(first);
            } else {
                self.permute_runs(first);
            }
        }
        self.depths.marks.truncate(first_mark);
    }

    fn permute_quads(&mut self, first: usize) {
        let Depths { marks, sorter, spare, .. } = &mut self.depths;
        let (quads, sorted) = (&mut self.list.quads, &mut spare.quads);
        // Whichever is the shorter is copied: what stays behind, or what was sorted.
        let swaps = first <= quads.len() / 2;
        sorted.clear();
        sorted.extend_from_slice(&quads[..if swaps { first } else { 0 }]);
        let marks = &marks[self.scope.first_mark..];
        let start_of = |mark: usize| marks[mark].first_quad as usize;
        let (order, steps) = (sorter.order(), marks.array_windows());
        if steps.fold(true, |all, [mark, next]| all & (mark.first_quad + 1 == next.first_quad)) {
            // Each depth has one quad, and a loop of known length is twice as fast.
            sorted.extend(order.map(|mark| quads[first + mark]));
        } else {
            for mark in order {
                match &quads[start_of(mark)..start_of(mark + 1)] {
                    // A call to `memcpy` costs more than this copy.
                    [only] => sorted.push(*only),
                    several => sorted.extend_from_slice(several),
                }
            }
        }
        if swaps {
            mem::swap(quads, sorted);
        } else {
            quads[first..].copy_from_slice(sorted);
        }
    }

    fn permute_runs(&mut self, first: usize) {
        let Depths { marks, sorter, runs, spare } = &mut self.depths;
        let (state, marks) = (self.list.state(), &marks[self.scope.first_mark..]);
        let start_of = |mark: usize| marks[mark].first_quad as usize - first;
        self.list.move_tail(first, spare);
        runs.clear();
        for mark in 0..marks.len() {
            runs.push(spare.run_from(runs.last().copied().unwrap_or(0), start_of(mark)));
        }
        for mark in sorter.order() {
            let quads = start_of(mark)..start_of(mark + 1);
            for run in spare.runs_from(runs[mark], quads, &self.resources) {
                self.list.set_state(run.header.state);
                self.list.adopt(run, |detail| detail.polygons.clone(), |quad| *quad);
            }
        }
        self.list.set_state(state);
    }
}
