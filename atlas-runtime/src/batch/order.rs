//! Moves quads from one place to another: appending and sorting.

use std::mem;

use super::Batch;
use super::journal::Step;
use super::run::{Header, State};
use crate::geometry::camera::Camera;
use crate::geometry::quad::{Mode, Quad};
use crate::geometry::rect::Rect;

/// The depths that have been set since the last sort, and the memory that sorting needs.
#[derive(Clone, Debug, Default)]
pub(super) struct Depths {
    /// The index of the first quad of each group, and its depth.
    groups: Vec<(usize, f32)>,
    /// A group's depth as an integer and its index, and room to sort them.
    keys: [Vec<(u32, u32)>; 2],
    quads: Vec<Quad>,
    headers: Vec<Header>,
}

impl Depths {
    pub(super) fn clear(&mut self) {
        self.groups.clear();
    }
}

impl Batch {
    /// Gives what is drawn from now on a depth, which [`Self::sort`] orders by. It stays together,
    /// and in its own order: a character with its shadow and its name.
    #[inline]
    pub fn set_depth(&mut self, depth: f32) {
        self.journal.note(|| Step::Depth(depth));
        self.depths.groups.push((self.quads.len(), depth));
    }

    /// Reorders what has been given a [depth](Self::set_depth) since the last sort, so that a
    /// greater depth is drawn later, and so in front. Equal depths keep their order. What was drawn
    /// before the first depth stays behind, and what is drawn next comes in front.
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
        let Some(&(first, _)) = self.depths.groups.first() else { return };
        let (state, end) = (self.runs.state().clone(), self.len());
        let mut depths = mem::take(&mut self.depths);
        let Depths { groups, keys: [keys, spare], quads, headers } = &mut depths;
        keys.extend(groups.iter().zip(0..).map(|(&(_, depth), index)| (ordered(depth), index)));
        radix_sort(keys, spare);
        quads.extend_from_slice(&self.quads[first..]);
        self.quads.truncate(first);
        self.runs.truncate(first, headers);
        for (_, group) in keys.drain(..) {
            let mut start = groups[group as usize].0;
            let group_end = groups.get(group as usize + 1).map_or(end, |next| next.0);
            if headers.len() == 1 {
                // Most groups are one quad, for which a call to `memcpy` costs more than the copy.
                match &quads[start - first..group_end - first] {
                    [only] => self.quads.push(*only),
                    several => self.quads.extend_from_slice(several),
                }
                continue;
            }
            while start < group_end {
                let next = headers.partition_point(|header| header.start <= start);
                let stop = headers.get(next).map_or(end, |header| header.start).min(group_end);
                let header = &headers[next - 1];
                self.adopt(header, header.state.clone(), &quads[start - first..stop - first], 0);
                start = stop;
            }
        }
        self.runs.set_state(state, end);
        groups.clear();
        quads.clear();
        headers.clear();
        self.depths = depths;
    }

    /// Draws all that `other` holds, with its blend modes and materials, and within both batches'
    /// clip rectangles. If `other` never had a camera, it takes this batch's. Depths that it has
    /// not sorted yet come along.
    pub fn append(&mut self, other: &Self) {
        if let Some(reloaded) = other.reloaded() {
            return self.append(&reloaded);
        }
        self.journal.note_call(|| {
            let other = other.clone();
            move |batch: &mut Self| batch.append(&other)
        });
        let (ours, first_quad) = (self.runs.state().clone(), self.len());
        let depth = self.depths.groups.last().map(|&(_, depth)| depth);
        let has_cameras = other.first_camera_at.is_some();
        if has_cameras {
            self.first_camera_at.get_or_insert(0);
        }
        for run in other.runs() {
            let mut state = run.header.state.clone();
            state.camera = if has_cameras { run.camera() } else { ours.camera };
            let our_clip = ours.clip.map(|clip| seen_through(clip, &ours.camera, &state.camera));
            state.clip = match (state.clip, our_clip) {
                (Some(theirs), Some(ours)) => Some(theirs.intersection(ours).unwrap_or_default()),
                (theirs, ours) => theirs.or(ours),
            };
            self.adopt(run.header, state, run.quads, self.facets.len());
        }
        self.runs.set_state(ours, self.len());
        self.facets.extend_from_slice(&other.facets);
        self.leases.extend_from_slice(&other.leases);
        let groups = other.depths.groups.iter().map(|&(start, depth)| (first_quad + start, depth));
        self.depths.groups.extend(groups.chain(depth.map(|depth| (self.quads.len(), depth))));
    }

    /// Adds quads that were drawn under `header`, and whose facets now start at `first_facet`.
    fn adopt(&mut self, header: &Header, state: State, quads: &[Quad], first_facet: usize) {
        self.runs.set_state(state, self.len());
        let keeps_indices = first_facet == 0 || !header.needs.facets;
        if keeps_indices && self.runs.open().textures == header.textures {
            self.runs.needs().add(header.needs);
            self.quads.extend_from_slice(quads);
            return;
        }
        for mut quad in quads.iter().copied() {
            match &header.textures[quad.mode.slot()] {
                Some(texture) if !quad.mode.has(Mode::SOLID) => {
                    quad.mode = quad.mode.in_slot(self.runs.slot(texture, &mut self.quads));
                }
                _ => self.runs.whiten(&mut quad),
            }
            if let Some(index) = quad.facet_index() {
                quad = quad.standing_for(first_facet + index);
            }
            self.runs.needs().add(header.needs);
            self.quads.push(quad);
        }
    }
}

/// The rectangle in the world of camera `to` around what `rect` covers in that of `from`.
fn seen_through(rect: Rect, from: &Camera, to: &Camera) -> Rect {
    if from == to {
        return rect;
    }
    Rect::around(rect.corners().map(|corner| to.to_world(from.to_screen(corner))))
}

/// An integer that orders as `depth` does, with both zeros equal.
fn ordered(depth: f32) -> u32 {
    let bits = (depth + 0.0).to_bits();
    if bits >> 31 == 1 { !bits } else { bits | 1 << 31 }
}

/// Sorts stably by the first number, a byte at a time from the lowest. For some thousands of
/// sprites, that is faster than comparing them.
fn radix_sort(keys: &mut Vec<(u32, u32)>, spare: &mut Vec<(u32, u32)>) {
    let mut counts = [[0u32; 256]; 4];
    for (key, _) in keys.iter() {
        for (counts, byte) in counts.iter_mut().zip(key.to_le_bytes()) {
            counts[usize::from(byte)] += 1;
        }
    }
    spare.resize(keys.len(), (0, 0));
    for (places, shift) in counts.iter_mut().zip([0, 8, 16, 24]) {
        let mut total = 0;
        for place in places.iter_mut() {
            total += mem::replace(place, total);
        }
        for &item in keys.iter() {
            let place = &mut places[usize::from((item.0 >> shift) as u8)];
            spare[*place as usize] = item;
            *place += 1;
        }
        mem::swap(keys, spare);
    }
}
