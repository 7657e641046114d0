//! Rebuilds an atlas on a thread of its own whenever its files change, and swaps its tables.
//!
//! Tables are reference-counted, so old ones go with their last reader, and their textures with the
//! last batch that draws from them.

mod limits;
mod merge;
mod watch;

use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::Instant;

use atlas_build::{Atlas, Rebuilder};

use super::tables::{GENERATION, Tables};
use crate::texture::lock;
use merge::Merger;
use watch::Watch;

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
        let mut merger = Merger::new(compiled_blob, &lock(self.current.wait()).clone());
        let mut rebuilder = Rebuilder::new(self.recipe)
            .ok_or_else(|| notify::Error::generic("the build script is of another version"))?;
        let mut watch = Watch::new()?;
        watch.renew(&rebuilder)?;
        // The first build catches up with what was saved since the game was compiled.
        let (mut announced, mut last_errors) = (None::<Instant>, None);
        loop {
            match rebuilder.build() {
                Ok(atlas) => {
                    last_errors = None;
                    let outcome = if self.swap(&mut merger, atlas) { "done" } else { "no change" };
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
            let changed = watch.wait(&rebuilder);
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

    /// Puts `atlas` in force, and tells whether it differs from the last one.
    fn swap(&self, merger: &mut Merger, atlas: Atlas) -> bool {
        let current = self.current.wait();
        let old = Arc::clone(&lock(current));
        let Some(tables) = merger.merge(&old, atlas) else { return false };
        *lock(current) = Arc::new(tables);
        GENERATION.fetch_add(1, Ordering::Release);
        for change in merger.unreported.drain(..) {
            eprintln!("hot reload: {change}, which needs a rebuild");
        }
        true
    }
}
