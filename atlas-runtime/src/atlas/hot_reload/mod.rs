//! Rebuilds an atlas on a thread of its own whenever its files change, and swaps its tables.
//!
//! Tables are reference-counted, so old ones go with their last reader, and their textures with the
//! last batch that draws from them.

mod levels;
mod limits;
mod merge;
mod sprites;
mod watch;

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;
use std::{mem, ptr, thread};

use atlas_build::Rebuilder;

use super::tables::{GENERATION, Tables, generation};
use crate::texture::lock;
use merge::Merger;
use watch::Watch;

pub(super) struct Live {
    /// The directory, files and settings that the build script gave.
    recipe: &'static [u8],
    current: OnceLock<Mutex<Arc<Tables>>>,
}

/// Tables as one thread holds them, which it counts without atomics.
#[derive(Clone)]
#[expect(clippy::redundant_allocation, reason = "counting an `Rc` takes no atomic operation")]
pub(super) struct Seen(Rc<Arc<Tables>>);

impl Deref for Seen {
    type Target = Tables;

    #[inline]
    fn deref(&self) -> &Tables {
        &self.0
    }
}

impl Live {
    pub(super) const fn new(recipe: &'static [u8]) -> Self {
        Self { recipe, current: OnceLock::new() }
    }

    /// The tables of the last reload, or else a copy of `compiled`. Each thread keeps those that it
    /// saw last, so that drawing takes no lock.
    #[inline]
    pub(super) fn tables(&'static self, blob: &'static [u8], compiled: &Tables) -> Seen {
        thread_local!(static SEEN: RefCell<(u64, Vec<(*const Live, Seen)>)> = RefCell::default());
        let look = |(seen_at, seen): &mut (u64, Vec<(*const Self, Seen)>)| {
            if mem::replace(seen_at, generation()) != *seen_at {
                seen.clear();
            }
            if let Some((_, tables)) = seen.iter().find(|(live, _)| ptr::eq(*live, self)) {
                return tables.clone();
            }
            seen.push_mut((self, self.current(blob, compiled))).1.clone()
        };
        // The thread may be ending.
        let seen = SEEN.try_with(|seen| look(&mut seen.borrow_mut()));
        seen.unwrap_or_else(|_| self.current(blob, compiled))
    }

    /// The first call starts watching.
    #[cold]
    fn current(&'static self, blob: &'static [u8], compiled: &Tables) -> Seen {
        let current = self.current.get_or_init(|| {
            let watch = move || {
                if let Err(error) = self.watch(blob) {
                    eprintln!("hot reload has stopped: {error}");
                }
            };
            let thread = thread::Builder::new().name("atlas hot reload".to_owned());
            if let Err(error) = thread.spawn(watch) {
                eprintln!("hot reload cannot start: {error}");
            }
            Mutex::new(Arc::new(compiled.clone()))
        });
        Seen(Rc::new(Arc::clone(&lock(current))))
    }

    fn watch(&self, compiled_blob: &'static [u8]) -> notify::Result<()> {
        let mut merger = Merger::new(compiled_blob, &lock(self.current.wait()).clone());
        let mut rebuilder = Rebuilder::new(self.recipe)
            .ok_or_else(|| notify::Error::generic("the build script is of another version"))?;
        let mut watch = Watch::new()?;
        watch.renew(&rebuilder)?;
        // The first build catches up with what was saved since the game was compiled.
        let (mut announced, mut last_errors, mut changed) = (None::<Instant>, None, Vec::new());
        loop {
            let swapped = match rebuilder.update(&mem::take(&mut changed)) {
                Some(updates) => {
                    Ok(self.swap(&mut merger, |merger, old| merger.update(old, updates)))
                }
                None => rebuilder
                    .build()
                    .map(|atlas| self.swap(&mut merger, |merger, old| merger.merge(old, atlas))),
            };
            match swapped {
                Ok(differs) => {
                    last_errors = None;
                    let outcome = if differs { "done" } else { "no change" };
                    if let Some(start) = announced {
                        eprintln!("hot reload: {outcome} after {} ms", start.elapsed().as_millis());
                    }
                }
                Err(errors) if last_errors.as_ref() != Some(&errors) => {
                    eprintln!("{}; the last good one stays", last_errors.insert(errors));
                }
                Err(_) if announced.is_some() => eprintln!("hot reload: the errors remain"),
                Err(_) => {}
            }
            announced = None;
            if watch.is_outdated(&rebuilder) {
                watch.renew(&rebuilder)?;
                continue;
            }
            changed = watch.wait(&rebuilder);
            // An editor's temporary file is gone by now, and its name would say little.
            let named = changed.iter().find(|path| path.exists()).unwrap_or(&changed[0]);
            eprintln!("hot reload: {} changed", named.display());
            announced = Some(Instant::now());
            // A folder that has been replaced is no longer watched.
            if changed.iter().any(|path| path.is_dir()) {
                watch.renew(&rebuilder)?;
            }
        }
    }

    /// Puts in force the tables that `merge` makes of the current ones, and tells whether it made any.
    fn swap(
        &self,
        merger: &mut Merger,
        merge: impl FnOnce(&mut Merger, &Tables) -> Option<Tables>,
    ) -> bool {
        let current = self.current.wait();
        let old = Arc::clone(&lock(current));
        let Some(tables) = merge(merger, &old) else { return false };
        *lock(current) = Arc::new(tables);
        GENERATION.fetch_add(1, Ordering::Release);
        for change in merger.unreported.drain(..) {
            eprintln!("hot reload: {change}, which needs a rebuild");
        }
        true
    }
}
