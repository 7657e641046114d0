//! The glyphs that were not baked, with least-recently-used eviction.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use atlas_format::Layer;

use crate::texture::lock;
use crate::texture::picture::Picture;

/// The texels that glyphs may take: half a shared page, so that they start no other.
const BUDGET: usize = 2048 * 1024;
/// What an entry costs beside its texels, so that the number of blank glyphs is bounded too.
const OVERHEAD: usize = 64;

static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub(super) font: u64,
    pub(super) id: u32,
    pub(super) layer: Layer,
    pub(super) is_dense: bool,
}

struct Entry {
    picture: Option<Picture>,
    last_used: u64,
}

#[derive(Default)]
struct Cache {
    entries: HashMap<Key, Entry>,
    cost: usize,
    /// What the last eviction had to keep, because batches were using it.
    pinned: usize,
    clock: u64,
}

/// Calls `draw` with the picture under `key`, if it has one. `rasterize` makes it on a miss.
pub(super) fn with_picture(
    key: Key,
    rasterize: impl FnOnce() -> Option<Picture>,
    draw: impl FnOnce(&Picture),
) {
    let cache = &mut *lock(&CACHE);
    if cache.cost > BUDGET.max(2 * cache.pinned) {
        cache.evict();
    }
    let entry = cache.entries.entry(key).or_insert_with(|| {
        let entry = Entry { picture: rasterize(), last_used: 0 };
        cache.cost += entry.cost();
        entry
    });
    cache.clock += 1;
    entry.last_used = cache.clock;
    if let Some(picture) = &entry.picture {
        draw(picture);
    }
}

impl Entry {
    fn cost(&self) -> usize {
        let [width, height] = self.picture.as_ref().map_or([0, 0], |picture| picture.region.size);
        OVERHEAD + usize::from(width) * usize::from(height)
    }

    fn is_in_a_batch(&self) -> bool {
        let lease = self.picture.as_ref().and_then(|picture| picture.lease.as_ref());
        lease.is_some_and(|lease| Arc::strong_count(lease) > 1)
    }
}

impl Cache {
    /// Drops the older half, apart from what a batch holds: that would only be made a second time.
    fn evict(&mut self) {
        let mut times: Vec<u64> = self.entries.values().map(|entry| entry.last_used).collect();
        let (_, &mut median, _) = times.select_nth_unstable(self.entries.len() / 2);
        self.entries.retain(|_, entry| entry.last_used > median || entry.is_in_a_batch());
        self.cost = self.entries.values().map(Entry::cost).sum();
        let pinned = self.entries.values().filter(|entry| entry.is_in_a_batch());
        self.pinned = pinned.map(Entry::cost).sum();
    }
}
