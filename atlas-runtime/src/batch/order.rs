//! Sorting by depth.

use std::mem;

use super::Batch;
use super::journal::Step;
use super::list::List;

/// The depths that have been set since the last sort, and the memory that sorting needs.
#[derive(Clone, Debug, Default)]
pub(super) struct Depths {
    pub(super) marks: Vec<Mark>,
    /// The order of the marks, and room to find it.
    keys: [Vec<Key>; 2],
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

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(8))]
struct Key {
    /// Its depth, roughly.
    grade: u16,
    mark: u32,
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
            order(&marks[first_mark..], keys, spare);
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
        let marks = &marks[self.scope.first_mark..];
        let start_of = |mark: usize| marks[mark].first_quad as usize;
        let (order, steps) = (keys.iter().map(|key| key.mark as usize), marks.array_windows());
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
        let Depths { marks, keys: [keys, _], runs, spare } = &mut self.depths;
        let (state, marks) = (self.list.state(), &marks[self.scope.first_mark..]);
        let start_of = |mark: usize| marks[mark].first_quad as usize - first;
        self.list.move_tail(first, spare);
        runs.clear();
        for mark in 0..marks.len() {
            runs.push(spare.run_from(runs.last().copied().unwrap_or(0), start_of(mark)));
        }
        for key in &*keys {
            let mark = key.mark as usize;
            let quads = start_of(mark)..start_of(mark + 1);
            for run in spare.runs_from(runs[mark], quads, &self.resources) {
                self.list.set_state(run.header.state);
                self.list.adopt(run, |detail| detail.polygons.clone(), |quad| *quad);
            }
        }
        self.list.set_state(state);
    }
}

/// Fills `keys` with one for each mark, by depth. Equal depths keep their order.
///
/// A stable radix sort of 16-bit grades orders nearly all, several times as fast as comparing
/// them. Only those of one grade are then compared.
fn order(marks: &[Mark], keys: &mut Vec<Key>, spare: &mut Vec<Key>) {
    let by_depth = |first: &Key, second: &Key| {
        // The sum makes both zeros equal.
        let depth = |key: &Key| marks[key.mark as usize].depth + 0.0;
        depth(first).total_cmp(&depth(second)).then(first.mark.cmp(&second.mark))
    };
    let grade = grader(marks);
    keys.clear();
    keys.extend(marks.iter().zip(0..).map(|(it, mark)| Key { grade: grade(it.depth), mark }));
    if keys.len() < 32 {
        return keys.sort_unstable_by(by_depth);
    }
    let mut places = [[0_u32; 256]; 2];
    for key in &*keys {
        let [low, high] = key.grade.to_le_bytes();
        places[0][usize::from(low)] += 1;
        places[1][usize::from(high)] += 1;
    }
    spare.resize(keys.len(), Key::default());
    for (digit, places) in places.iter_mut().enumerate() {
        let mut total = 0;
        for place in places.iter_mut() {
            total += mem::replace(place, total);
        }
        for &key in &*keys {
            let place = &mut places[usize::from(key.grade.to_le_bytes()[digit])];
            spare[*place as usize] = key;
            *place += 1;
        }
        mem::swap(keys, spare);
    }
    for alike in keys.chunk_by_mut(|first, second| first.grade == second.grade) {
        if alike.len() > 1 {
            alike.sort_unstable_by(by_depth);
        }
    }
}

/// A function that never falls as the depth rises, and spreads these depths over its range.
fn grader(marks: &[Mark]) -> impl Fn(f32) -> u16 {
    // A few tell the range well enough, since those beyond it only share a grade.
    let few = marks.iter().step_by(marks.len() / 256 + 1).map(|mark| mark.depth);
    let [least, most] = few
        .filter(|depth| depth.is_finite())
        .fold([f32::MAX, f32::MIN], |[least, most], it| [least.min(it), most.max(it)]);
    let scale = (49_152.0 / (most - least)).clamp(f32::MIN_POSITIVE, f32::MAX);
    move |depth| {
        let grade = (depth - least) * scale + 8192.0;
        // As in `total_cmp`, what is no number lies at the end that its sign says.
        let grade = if depth.is_nan() { f32::INFINITY.copysign(depth) } else { grade };
        (grade.clamp(0.0, 65_535.0) + (1 << 23) as f32).to_bits() as u16
    }
}
