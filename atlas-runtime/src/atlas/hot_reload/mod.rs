//! Rebuilds an atlas on a thread of its own whenever its files change, and swaps its tables.
//!
//! Tables are reference-counted, so old ones go with their last reader, and their textures with the
//! last batch that draws from them.

mod merge;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, OnceLock, mpsc};
use std::thread;
use std::time::Duration;

use atlas_build::{Builder, Cache, Effort, Output};
use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::tables::{GENERATION, Tables};
use crate::texture::lock;
use merge::Merger;

/// Saving is several events, which have ended once there has been none for this long.
const QUIET: Duration = Duration::from_millis(10);
/// How often a directory that is not there is looked for.
const RETRY: Duration = Duration::from_millis(500);

pub(super) struct Live {
    /// The directory, files and settings that the build script gave.
    recipe: &'static [u8],
    current: OnceLock<Mutex<Arc<Tables>>>,
}

impl Live {
    pub(super) const fn new(recipe: &'static [u8]) -> Self {
        Self { recipe, current: OnceLock::new() }
    }

    /// The tables of the last reload, or else a copy of `compiled`. The first call starts watching.
    pub(super) fn tables(&'static self, blob: &'static [u8], compiled: &Tables) -> Arc<Tables> {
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
        Arc::clone(&lock(current))
    }

    fn watch(&self, compiled_blob: &'static [u8]) -> notify::Result<()> {
        let current = self.current.wait();
        let (sender, events) = mpsc::channel();
        // Reading the files must not count as changing them.
        let mut watcher = RecommendedWatcher::new(
            sender,
            Config::default().with_event_kinds(EventKindMask::CORE),
        )?;
        let builder = Builder::from_recipe(self.recipe)
            .ok_or_else(|| notify::Error::generic("the build script is of another version"))?;
        let builder = builder.effort(Effort::Quick);
        let (mut cache, mut merger) = (Cache::default(), Merger::new(compiled_blob));
        let (mut inputs, mut last_errors) = (BTreeSet::<PathBuf>::new(), None);
        loop {
            // Watching again finds a directory that has been replaced.
            let missing = inputs
                .iter()
                .filter(|input| watcher.watch(input, RecursiveMode::Recursive).is_err())
                .count();
            let Output { atlas, inputs: read, .. } = builder.build_with(&mut cache);
            match atlas {
                Ok(atlas) => {
                    last_errors = None;
                    let old = Arc::clone(&lock(current));
                    if let Some(tables) = merger.merge(&old, atlas.blob()) {
                        *lock(current) = Arc::new(tables);
                        GENERATION.fetch_add(1, Ordering::Release);
                    }
                }
                Err(errors) if last_errors.as_ref() == Some(&errors) => {}
                Err(errors) => eprintln!("{}; the last good one stays", last_errors.insert(errors)),
            }
            // What was read without being watched may have changed since, so it is built again.
            let read = BTreeSet::from_iter(read);
            if std::mem::replace(&mut inputs, read.clone()).is_superset(&read) {
                let _ = events.recv_timeout(if missing > 0 { RETRY } else { Duration::MAX });
                while events.recv_timeout(QUIET).is_ok() {}
            }
        }
    }
}
