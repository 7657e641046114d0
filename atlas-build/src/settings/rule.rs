//! A section of `atlas.toml`, and how several that match one asset combine.

use std::ops::Deref;

use super::index::PatternIndex;
use super::pattern::Pattern;
use crate::model::label::Label;

#[derive(Debug)]
pub(crate) struct Rule<T> {
    pub(crate) pattern: Pattern,
    pub(crate) values: T,
}

/// The sections of one kind, in the order written.
#[derive(Debug)]
pub(crate) struct Rules<T> {
    list: Vec<Rule<T>>,
    index: PatternIndex,
}

impl<T> Rules<T> {
    pub(super) fn extend(&mut self, later: Vec<Rule<T>>) {
        self.list.extend(later);
        self.index = PatternIndex::new(self.list.iter().map(|rule| &*rule.pattern.text));
    }

    /// Every rule that matches one of `names`, and perhaps some others.
    pub(crate) fn candidates<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Vec<&Rule<T>> {
        if self.list.is_empty() {
            return Vec::new();
        }
        self.index.candidates(names).into_iter().map(|position| &self.list[position]).collect()
    }
}

impl<T> Default for Rules<T> {
    fn default() -> Self {
        Self { list: Vec::new(), index: PatternIndex::default() }
    }
}

impl<T> Deref for Rules<T> {
    type Target = [Rule<T>];

    fn deref(&self) -> &Self::Target {
        &self.list
    }
}

impl<'a, T> IntoIterator for &'a Rules<T> {
    type Item = &'a Rule<T>;
    type IntoIter = std::slice::Iter<'a, Rule<T>>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.iter()
    }
}

/// The rules that apply to an asset, in the order written.
pub(crate) fn matching<'a, T>(rules: &'a Rules<T>, label: &Label) -> Vec<&'a Rule<T>> {
    let mut rules = rules.candidates(label.names());
    rules.retain(|rule| label.answers_to(|name| rule.pattern.matches(name)));
    rules
}

/// The value that the last of `rules` to have one gives, and that rule's pattern.
pub(crate) fn last<'a, T, V>(
    rules: &[&'a Rule<T>],
    value: impl Fn(&'a T) -> Option<V>,
) -> Option<(V, &'a Pattern)> {
    rules.iter().rev().find_map(|rule| Some((value(&rule.values)?, &rule.pattern)))
}
