//! Finds the few patterns that may match a name, without trying them all.
//!
//! Plain names are looked up by hash. Each glob is filed in a trie under one run of its literal
//! characters, which every name that it matches must contain. It takes the run that the fewest
//! other globs have, so `units/*/orc` and `units/*/elf` are not both filed under `units/`.

use std::collections::HashMap;

/// The characters that make a pattern a glob.
pub(super) const WILDCARDS: [char; 3] = ['*', '?', '['];

/// Patterns are known by their positions in the list that it was made from.
#[derive(Debug, Default)]
pub(crate) struct PatternIndex {
    names: HashMap<String, Vec<usize>>,
    /// The root comes first. Empty if there is no glob.
    trie: Vec<Node>,
}

#[derive(Debug, Default)]
struct Node {
    children: Vec<(u8, usize)>,
    globs: Vec<usize>,
}

impl PatternIndex {
    pub(crate) fn new<'a>(patterns: impl Iterator<Item = &'a str>) -> Self {
        let (mut index, mut globs) = (Self::default(), Vec::new());
        let mut counts = HashMap::<&str, usize>::new();
        for (position, text) in patterns.enumerate() {
            if text.contains(WILDCARDS) {
                globs.push((position, text));
                for run in literal_runs(text) {
                    *counts.entry(run).or_default() += 1;
                }
            } else {
                index.names.entry(text.to_owned()).or_default().push(position);
            }
        }
        for (position, text) in globs {
            let rarest = literal_runs(text).min_by_key(|run| (counts[run], usize::MAX - run.len()));
            index.insert(rarest.unwrap_or_default(), position);
        }
        index
    }

    /// In ascending order, every pattern that matches one of `names`, and perhaps some others.
    pub(crate) fn candidates<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Vec<usize> {
        let (mut found, mut previous) = (Vec::new(), None);
        for name in names {
            if previous.replace(name) == Some(name) {
                continue;
            }
            if !self.names.is_empty() {
                found.extend(self.names.get(name).into_iter().flatten());
            }
            if let Some(root) = self.trie.first() {
                found.extend(&root.globs);
                for start in 0..name.len() {
                    self.walk(&name.as_bytes()[start..], &mut found);
                }
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    fn insert(&mut self, run: &str, glob: usize) {
        if self.trie.is_empty() {
            self.trie.push(Node::default());
        }
        let mut node = 0;
        for byte in run.bytes() {
            node = self.trie[node].child(byte).unwrap_or_else(|| {
                let child = self.trie.len();
                self.trie[node].children.push((byte, child));
                self.trie.push(Node::default());
                child
            });
        }
        self.trie[node].globs.push(glob);
    }

    /// Adds the globs whose runs `text` starts with.
    fn walk(&self, text: &[u8], found: &mut Vec<usize>) {
        let mut node = &self.trie[0];
        for &byte in text {
            let Some(child) = node.child(byte) else { return };
            node = &self.trie[child];
            found.extend_from_slice(&node.globs);
        }
    }
}

impl Node {
    fn child(&self, byte: u8) -> Option<usize> {
        self.children.iter().find(|child| child.0 == byte).map(|child| child.1)
    }
}

/// Leaves out all from the first `[` to the last `]`, and the slash of `**/`, which may match nothing.
fn literal_runs(glob: &str) -> impl Iterator<Item = &str> {
    let (head, rest) = glob.split_once('[').unwrap_or((glob, ""));
    let tail = rest.rsplit_once(']').map_or("", |(_, tail)| tail);
    let parts = [head, tail].into_iter().flat_map(|part| part.split("**/"));
    parts.flat_map(|part| part.split(WILDCARDS)).filter(|run| !run.is_empty())
}

#[cfg(test)]
mod tests {
    use super::PatternIndex;

    #[test]
    fn no_match_is_missed() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut text = |pieces: &[&str]| -> String {
            (0..random.usize(1..6)).map(|_| pieces[random.usize(..pieces.len())]).collect()
        };
        let pieces = ["a", "b", "é", "/", "*", "**", "**/", "?", "[ab]", "[!a]", "[", "]"];
        let patterns: Vec<String> = (0..400).map(|_| text(&pieces)).collect();
        let names: Vec<String> = (0..200).map(|_| text(&["a", "b", "é", "/", "]"])).collect();
        let index = PatternIndex::new(patterns.iter().map(String::as_str));
        let globs: Vec<_> = patterns.iter().map(|text| glob::Pattern::new(text).ok()).collect();
        for name in names.iter().chain(&patterns) {
            let candidates = index.candidates([name.as_str()]);
            for (position, (text, glob)) in patterns.iter().zip(&globs).enumerate() {
                if text == name || glob.as_ref().is_some_and(|glob| glob.matches(name)) {
                    assert!(candidates.contains(&position), "{text} matches {name}");
                }
            }
        }
    }

    #[test]
    fn globs_with_a_common_folder_are_told_apart() {
        let patterns = ["units/*/orc", "units/*/elf", "units/big/elf", "**"];
        assert_eq!(PatternIndex::new(patterns.into_iter()).candidates(["units/big/orc"]), [0, 3]);
    }
}
