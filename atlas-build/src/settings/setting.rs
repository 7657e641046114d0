//! A value that remembers whether the build has used it, because one that it never does is a mistake.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::place::Place;
use crate::run::diagnostic::Diagnostic;

/// Quoting a line costs a pass over the file, and nobody reads more than this.
const MOST_WARNINGS: usize = 50;

/// The value of a key, if one was written. Stages read it only where it takes effect.
#[derive(Debug)]
pub(crate) struct Setting<T>(Option<(T, Arc<Key>)>);

/// One key as it was written.
#[derive(Debug)]
pub(super) struct Key {
    name: &'static str,
    place: Place,
    used: AtomicBool,
}

impl<T> Default for Setting<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Setting<T> {
    /// Adds the key to `keys`.
    pub(super) fn new(
        value: T,
        name: &'static str,
        place: Place,
        keys: &mut Vec<Arc<Key>>,
    ) -> Self {
        let key = Arc::new(Key { name, place, used: AtomicBool::new(false) });
        keys.push(Arc::clone(&key));
        Self(Some((value, key)))
    }

    /// The value, which counts as used from now on.
    pub(crate) fn get(&self) -> Option<&T> {
        let (value, key) = self.0.as_ref()?;
        key.used.store(true, Ordering::Relaxed);
        Some(value)
    }

    /// As [`Self::get`], by value.
    pub(crate) fn cloned(&self) -> Option<T>
    where
        T: Clone,
    {
        self.get().cloned()
    }

    /// The value, for deciding whether to use it.
    pub(crate) fn peek(&self) -> Option<&T> {
        self.0.as_ref().map(|(value, _)| value)
    }

    /// The value of a key that always takes effect.
    pub(super) fn take(self) -> Option<T> {
        self.get();
        self.0.map(|(value, _)| value)
    }

    pub(super) fn replace_with(&mut self, later: Self) {
        if later.0.is_some() {
            *self = later;
        }
    }
}

/// One warning for each key that no stage has used, in the order written.
pub(super) fn warnings(keys: &[Arc<Key>]) -> Vec<Diagnostic> {
    let mut unused: Vec<_> = keys.iter().filter(|key| !key.used.load(Ordering::Relaxed)).collect();
    unused.sort_by_key(|key| (key.place.source.file.is_none(), key.place.span.start));
    let warning = |key: &&Arc<Key>| {
        let help = match requirement(key.name) {
            Some(requirement) => {
                format!("it {requirement}; if that holds, a later setting overrides it")
            }
            None => "remove it, or move it below the sections that override it".to_owned(),
        };
        key.place.error(format!("`{}` has no effect", key.name), "").with_help(help)
    };
    let mut warnings: Vec<_> = unused.iter().take(MOST_WARNINGS).map(warning).collect();
    if unused.len() > MOST_WARNINGS {
        let count = unused.len() - MOST_WARNINGS;
        warnings.push(Diagnostic::new(format!("{count} more settings have no effect")));
    }
    warnings.into_iter().map(Diagnostic::into_warning).collect()
}

fn requirement(key: &str) -> Option<&'static str> {
    Some(match key {
        "dither" => "needs `palette`",
        "cut" => "is not for nine-patches, smooth or standalone sprites, nor with `dither`",
        "rows" => "needs `grid` or `frames`",
        "color_key" | "raw_color" => "is for a whole image or sheet, not for its frames or cells",
        "layers" => "is for Aseprite files",
        "grid" => "is for images",
        "filter" => "is not for distance fields",
        "distance_field" => {
            "is for TrueType and OpenType fonts, and those with a BMFont descriptor"
        }
        "distance_range" => "is for distance fields",
        "color" | "outline" | "shadow" | "high_dpi" => {
            "is for TrueType and OpenType fonts, but not for distance fields, whose look is chosen when drawing"
        }
        "size" | "axes" | "fallback" | "shaped" => "is for TrueType and OpenType fonts",
        _ => return None,
    })
}
