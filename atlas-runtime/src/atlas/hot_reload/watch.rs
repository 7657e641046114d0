//! Waits for the files of a build to change.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use atlas_build::Rebuilder;
use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

/// Saving is several events, which have ended once there has been none for this long.
const QUIET: Duration = Duration::from_millis(10);
/// A file that never comes to rest holds a reload off for no longer than this.
const LONGEST_DELAY: Duration = Duration::from_millis(200);
/// How often an input that is not there is looked for.
const RETRY: Duration = Duration::from_millis(500);

pub(super) struct Watch {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    /// Where each input really is, with its links resolved. `None` if it is missing.
    places: BTreeMap<PathBuf, Option<PathBuf>>,
}

impl Watch {
    pub(super) fn new() -> notify::Result<Self> {
        let (sender, events) = mpsc::channel();
        // Reading the files must not count as changing them.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let watcher = RecommendedWatcher::new(sender, config)?;
        Ok(Self { watcher, events, places: BTreeMap::new() })
    }

    /// Whether the last build read anything that is not watched, and so may have changed unseen.
    pub(super) fn is_outdated(&self, rebuilder: &Rebuilder) -> bool {
        self.places != places(rebuilder)
    }

    /// Watches the inputs where they are now.
    pub(super) fn renew(&mut self, rebuilder: &Rebuilder) -> notify::Result<()> {
        self.places = places(rebuilder);
        let mut folders = BTreeMap::new();
        for place in self.places.values().flatten() {
            // Editors save by replacing a file, which would end a watch on the file itself.
            if let Some(folder) = place.parent().filter(|_| !place.is_dir()) {
                folders.entry(folder).or_insert(RecursiveMode::NonRecursive);
            } else {
                folders.insert(place, RecursiveMode::Recursive);
            }
        }
        let mut tree = None;
        for (folder, mode) in folders {
            if tree.is_some_and(|tree| folder.starts_with(tree)) {
                continue;
            }
            // The build itself reports a folder that has just gone, or that cannot be read.
            if let Err(error) = self.watcher.watch(folder, mode)
                && matches!(error.kind, notify::ErrorKind::MaxFilesWatch)
            {
                return Err(error);
            }
            if mode == RecursiveMode::Recursive {
                tree = Some(folder);
            }
        }
        Ok(())
    }

    /// Blocks until an input has changed and come to rest, and returns the paths that changed.
    pub(super) fn wait(&self, rebuilder: &Rebuilder) -> Vec<PathBuf> {
        let mut changed = Vec::new();
        while changed.is_empty() {
            changed = self.next_change(rebuilder, Instant::now() + RETRY);
            let has_appeared =
                |(input, place): &(&PathBuf, &Option<PathBuf>)| place.is_none() && input.exists();
            changed.extend(self.places.iter().filter(has_appeared).map(|(input, _)| input.clone()));
        }
        let latest = Instant::now() + LONGEST_DELAY;
        loop {
            let more = self.next_change(rebuilder, latest.min(Instant::now() + QUIET));
            if more.is_empty() {
                return changed;
            }
            changed.extend(more);
        }
    }

    /// The paths of the first event before `deadline` that matters to the build.
    fn next_change(&self, rebuilder: &Rebuilder, deadline: Instant) -> Vec<PathBuf> {
        while let Some(patience) = deadline.checked_duration_since(Instant::now())
            && let Ok(event) = self.events.recv_timeout(patience)
        {
            let Some(event) = event.ok().filter(|event| !event.need_rescan()) else {
                // Events were lost, so anything may have changed.
                return self.places.keys().cloned().collect();
            };
            let mut paths = Vec::new();
            for (input, place) in &self.places {
                let below =
                    event.paths.iter().filter_map(|path| path.strip_prefix(place.as_ref()?).ok());
                paths.extend(below.map(|below| input.iter().chain(below).collect::<PathBuf>()));
            }
            paths.retain(|path| rebuilder.reads(path));
            if !paths.is_empty() {
                return paths;
            }
        }
        Vec::new()
    }
}

fn places(rebuilder: &Rebuilder) -> BTreeMap<PathBuf, Option<PathBuf>> {
    rebuilder.inputs().map(|input| (input.clone(), input.canonicalize().ok())).collect()
}
