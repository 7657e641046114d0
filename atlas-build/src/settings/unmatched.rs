//! Reports the patterns that match nothing, in time that grows with patterns plus names.

use super::pattern::Pattern;
use crate::model::names::without_extension;
use crate::run::diagnostic::Diagnostic;

/// Patterns are compared with every name until this many comparisons have been made.
const COMPARISONS: usize = 10_000;
/// After that, each is compared with this many on either side of it in the alphabet.
const NEIGHBOURS: usize = 3;

/// The names that patterns of one kind might have meant.
pub(crate) struct KnownNames<'a> {
    what: &'static str,
    names: Vec<&'a str>,
    /// By their lower case, once that is needed.
    sorted: Vec<(String, &'a str)>,
    compared: usize,
}

impl<'a> KnownNames<'a> {
    pub(crate) fn new(what: &'static str, names: impl Iterator<Item = &'a str>) -> Self {
        Self { what, names: names.collect(), sorted: Vec::new(), compared: 0 }
    }

    /// Fails if `pattern` never matched.
    pub(crate) fn check(&mut self, pattern: &Pattern) -> Result<(), Diagnostic> {
        if pattern.has_matched() {
            return Ok(());
        }
        if self.compared < COMPARISONS {
            self.compared += self.names.len();
            return pattern.check_matched(self.what, self.names.iter().copied());
        }
        pattern.check_matched(self.what, self.neighbours(&pattern.text).into_iter())
    }

    /// The names around `text`, around it as a folder, and around it without its first folder.
    fn neighbours(&mut self, text: &str) -> Vec<&'a str> {
        if self.sorted.is_empty() {
            self.sorted = self.names.iter().map(|&name| (name.to_lowercase(), name)).collect();
            self.sorted.sort_unstable();
        }
        let text = text.to_lowercase();
        let inner = text.split_once('/').map_or(&*text, |(_, rest)| without_extension(rest));
        let mut neighbours = Vec::new();
        for key in [&text, &format!("{text}/"), inner] {
            let middle = self.sorted.partition_point(|(lower, _)| lower.as_str() < key);
            let around = self.sorted[middle.saturating_sub(NEIGHBOURS)..].iter();
            neighbours.extend(around.take(2 * NEIGHBOURS).map(|&(_, name)| name));
        }
        neighbours.sort_unstable();
        neighbours.dedup();
        neighbours
    }
}
