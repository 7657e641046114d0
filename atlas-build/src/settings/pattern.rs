//! The patterns by which settings choose assets and files.

use std::sync::atomic::{AtomicBool, Ordering};

use glob::MatchOptions;

use super::index::{PatternIndex, WILDCARDS};
use super::place::Place;
use crate::model::names;
use crate::run::diagnostic::{Diagnostic, most_similar};

const EXACT: MatchOptions = MatchOptions {
    case_sensitive: true,
    require_literal_separator: true,
    require_literal_leading_dot: false,
};

/// A name, or a glob. It remembers whether it has matched, because one that never does is a mistake.
#[derive(Debug)]
pub(crate) struct Pattern {
    pub(crate) text: String,
    pub(crate) place: Place,
    glob: Option<glob::Pattern>,
    matched: AtomicBool,
}

impl Pattern {
    pub(super) fn new(text: &str, place: Place) -> Self {
        let text = names::composed(text).replace('\\', "/");
        let text = text.trim_start_matches("./").to_owned();
        Self { glob: glob_of(&text), text, place, matched: AtomicBool::new(false) }
    }

    /// As [`Self::fits`], and a match is remembered.
    pub(crate) fn matches(&self, name: &str) -> bool {
        let matches = self.fits(name);
        if matches {
            self.excuse();
        }
        matches
    }

    /// A name always fits itself, even if it holds a glob's special characters.
    pub(crate) fn fits(&self, name: &str) -> bool {
        self.text == name || self.glob.as_ref().is_some_and(|glob| glob.matches_with(name, EXACT))
    }

    /// As [`Self::matches`], in any letter case, for the path of a file or of a folder around it.
    pub(crate) fn matches_file(&self, path: &str) -> bool {
        let (text, any_case) = (
            self.text.trim_matches('/').to_lowercase(),
            MatchOptions { case_sensitive: false, ..EXACT },
        );
        let rest = path
            .to_lowercase()
            .strip_prefix(&text)
            .map(|rest| rest.is_empty() || rest.starts_with('/'));
        let matches = rest == Some(true)
            || self.glob.as_ref().is_some_and(|glob| glob.matches_with(path, any_case));
        if matches {
            self.excuse();
        }
        matches
    }

    pub(super) fn has_matched(&self) -> bool {
        self.matched.load(Ordering::Relaxed)
    }

    /// Keeps the pattern from being reported as unmatched.
    pub(crate) fn excuse(&self) {
        self.matched.store(true, Ordering::Relaxed);
    }

    /// Fails if the pattern never matched. The `candidates` are what it might have meant.
    pub(crate) fn check_matched<'a>(
        &self,
        what: &str,
        candidates: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<(), Diagnostic> {
        if self.has_matched() {
            return Ok(());
        }
        let any_case = MatchOptions { case_sensitive: false, ..EXACT };
        let other_case =
            |name: &&str| self.glob.as_ref().is_some_and(|glob| glob.matches_with(name, any_case));
        // The name may have a folder too many, such as the asset directory, or be a folder itself.
        let without_first =
            self.text.split_once('/').map(|(_, rest)| names::without_extension(rest));
        let inner =
            candidates.clone().find(|name| other_case(name) || Some(*name) == without_first);
        let is_folder = || {
            candidates
                .clone()
                .any(|name| name.strip_prefix(&self.text).is_some_and(|rest| rest.starts_with('/')))
        };
        let examples: Vec<&str> = candidates.clone().take(3).collect();
        let help = match inner.or_else(|| most_similar(&self.text, candidates.clone())) {
            _ if is_folder() => format!("did you mean `{}/*`?", self.text),
            Some(similar) => format!("did you mean `{}`?", escaped(similar)),
            None if examples.is_empty() => format!("there is no {what} at all"),
            None => format!(
                "names look like `{}`; `*` matches within a folder, and `**` across folders",
                examples.join("`, `")
            ),
        };
        Err(self.place.error(format!("`{}` matches no {what}", self.text), "").with_help(help))
    }
}

/// The TOML key of a section that selects `name`, and nothing that `name` would match as a glob.
pub(crate) fn section_key(name: &str) -> String {
    // JSON's escapes are a subset of TOML's.
    serde_json::Value::from(escaped(name)).to_string()
}

pub(crate) fn escaped(name: &str) -> String {
    if name.contains(WILDCARDS) { glob::Pattern::escape(name) } else { name.to_owned() }
}

fn glob_of(text: &str) -> Option<glob::Pattern> {
    if !text.contains(WILDCARDS) {
        return None;
    }
    // As in `.gitignore`, `**` within a name is `*`.
    glob::Pattern::new(text).or_else(|_| glob::Pattern::new(&text.replace("**", "*"))).ok()
}

/// The files and folders that a build leaves out.
#[derive(Debug, Default)]
pub(crate) struct Ignore {
    rules: Vec<IgnoreRule>,
    index: PatternIndex,
}

#[derive(Debug)]
struct IgnoreRule {
    text: String,
    glob: Option<glob::Pattern>,
    /// As in `.gitignore`, a pattern with no `/` before its end holds in every folder.
    anywhere: bool,
    /// Likewise, one that ends in `/` holds for no file.
    folders_only: bool,
}

impl Ignore {
    pub(super) fn extend(&mut self, patterns: Vec<Pattern>) {
        self.rules.extend(patterns.iter().map(|pattern| {
            let anywhere = !pattern.text.trim_end_matches('/').contains('/');
            let text = pattern.text.trim_matches('/').to_lowercase();
            IgnoreRule {
                glob: glob_of(&text),
                text,
                anywhere,
                folders_only: pattern.text.ends_with('/'),
            }
        }));
        self.index = PatternIndex::new(self.rules.iter().map(|rule| &*rule.text));
    }

    /// Letter case does not count: nobody would be told of a pattern that missed for that reason.
    pub(crate) fn covers(&self, path: &str, is_folder: bool) -> bool {
        if self.rules.is_empty() {
            return false;
        }
        let path = names::composed(path).to_lowercase();
        let spellings =
            [&path, names::file_name(&path)].map(|path| [path, names::without_extension(path)]);
        let candidates = self.index.candidates(spellings.into_iter().flatten());
        let rules = candidates.into_iter().map(|position| &self.rules[position]);
        rules.filter(|rule| is_folder || !rule.folders_only).any(|rule| {
            let path = if rule.anywhere { names::file_name(&path) } else { &path };
            let stem = if is_folder { path } else { names::without_extension(path) };
            [path, stem].iter().any(|name| {
                rule.text == *name
                    || rule.glob.as_ref().is_some_and(|glob| glob.matches_with(name, EXACT))
            })
        })
    }
}
