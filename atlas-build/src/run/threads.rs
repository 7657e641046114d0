//! Spreads work over threads, without letting their number change the result.

use std::num::NonZero;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Threads(usize);

impl Threads {
    pub(crate) fn new(limit: Option<NonZero<usize>>) -> Self {
        Self(limit.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get))
    }

    /// The results of `work`, in the order of `items`.
    pub(crate) fn map<'a, T: Sync, R: Send>(
        self,
        items: &'a [T],
        work: impl Fn(&'a T) -> R + Sync,
    ) -> Vec<R> {
        let next = AtomicUsize::new(0);
        let worker = || {
            let mut done = Vec::new();
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(item) = items.get(index) else { return done };
                done.push((index, work(item)));
            }
        };
        let mut results = thread::scope(|scope| {
            let others: Vec<_> =
                (1..self.0.min(items.len())).map(|_| scope.spawn(worker)).collect();
            let mut results = worker();
            for other in others {
                results.extend(other.join().unwrap_or_else(|panic| resume_unwind(panic)));
            }
            results
        });
        results.sort_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
