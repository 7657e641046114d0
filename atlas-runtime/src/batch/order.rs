//! Sorting by depth.

use std::mem;

use super::Batch;
use super::journal::Step;
use super::list::List;

/// The depths that have been set since the last sort, and the memory that sorting needs.
#[derive(Clone, Debug, Default)]
pub(super) struct Depths {
    pub(super) marks: Vec<Mark>,
    /// A depth as an integer above the index of its mark, and room to sort those.
    keys: [Vec<u64>; 2],
    /// The run in which each mark starts.
    runs: Vec<usize>,
    spare: List,
}

/// The quads from this one up to the next mark share a depth.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub(super) first_quad: u32,
    pub(super) depth: f32,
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
        let Depths { marks, keys: [keys, spare], .. } = &mut self.depths;
        let first = marks.get(first_mark).map_or(end, |mark| mark.first_quad as usize);
        if first < end {
            keys.clear();
            keys.extend(marks[first_mark..].iter().zip(first_mark as u64..).map(key));
            sort_keys(keys, spare);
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
        let Depths { marks, keys: [keys, _], spare, .. } = &mut self.depths;
        let (quads, sorted) = (&mut self.list.quads, &mut spare.quads);
        // Whichever is the shorter is copied: what stays behind, or what was sorted.
        let swaps = first <= quads.len() / 2;
        sorted.clear();
        sorted.extend_from_slice(&quads[..if swaps { first } else { 0 }]);
        for &key in &*keys {
            let index = key as u32 as usize;
            match &quads[marks[index].first_quad as usize..marks[index + 1].first_quad as usize] {
                // The usual case, for which a call to `memcpy` costs more than the copy.
                [only] => sorted.push(*only),
                several => sorted.extend_from_slice(several),
            }
        }
        if swaps {
            mem::swap(quads, sorted);
        } else {
            quads[first..].copy_from_slice(sorted);
        }
    }

    fn permute_runs(&mut self, first: usize) {
        let Depths { marks, keys: [keys, _], runs, spare } = &mut self.depths;
        let (state, first_mark) = (self.list.state(), self.scope.first_mark);
        let start_of = |mark: usize| marks[mark].first_quad as usize - first;
        self.list.move_tail(first, spare);
        runs.clear();
        for mark in first_mark..marks.len() {
            runs.push(spare.run_from(runs.last().copied().unwrap_or(0), start_of(mark)));
        }
        for &key in &*keys {
            let mark = key as u32 as usize;
            let quads = start_of(mark)..start_of(mark + 1);
            for run in spare.runs_from(runs[mark - first_mark], quads, &self.resources) {
                self.list.set_state(run.header.state);
                self.list.adopt(run, |detail| detail.polygons.clone(), |quad| *quad);
            }
        }
        self.list.set_state(state);
    }
}

/// An integer that orders as the depth does, with both zeros equal, and then as the index.
#[inline]
fn key((mark, index): (&Mark, u64)) -> u64 {
    let bits = (mark.depth + 0.0).to_bits();
    u64::from(if bits >> 31 == 1 { !bits } else { bits | 1 << 31 }) << 32 | index
}

/// The keys come in the order of their lower halves, so a stable radix sort of the upper ones will do.
/// For some thousands of sprites, that is several times as fast as comparing them.
fn sort_keys(keys: &mut Vec<u64>, spare: &mut Vec<u64>) {
    const BITS: usize = 11;
    if keys.len() < 1 << (BITS - 2) {
        return keys.sort_unstable();
    }
    let digit = |key: u64, pass: usize| (key >> (32 + pass * BITS)) as usize % (1 << BITS);
    let mut counts = [[0_u32; 1 << BITS]; 3];
    for &key in &*keys {
        for (pass, counts) in counts.iter_mut().enumerate() {
            counts[digit(key, pass)] += 1;
        }
    }
    spare.resize(keys.len(), 0);
    for (pass, places) in counts.iter_mut().enumerate() {
        let mut total = 0;
        for place in places.iter_mut() {
            total += mem::replace(place, total);
        }
        for &key in &*keys {
            let place = &mut places[digit(key, pass)];
            spare[*place as usize] = key;
            *place += 1;
        }
        mem::swap(keys, spare);
    }
}
