//! A section of `atlas.toml`, and how several that match one asset combine.

use super::pattern::Pattern;
use crate::model::label::Label;

#[derive(Debug)]
pub(crate) struct Rule<T> {
    pub(crate) pattern: Pattern,
    pub(crate) values: T,
}

/// The rules that apply to an asset, in the order written.
pub(crate) fn matching<'a, T>(rules: &'a [Rule<T>], label: &Label) -> Vec<&'a Rule<T>> {
    rules.iter().filter(|rule| label.answers_to(|name| rule.pattern.matches(name))).collect()
}

/// The value that the last of `rules` to have one gives, and that rule's pattern.
pub(crate) fn last<'a, T, V>(
    rules: &[&'a Rule<T>],
    value: impl Fn(&'a T) -> Option<V>,
) -> Option<(V, &'a Pattern)> {
    rules.iter().rev().find_map(|rule| Some((value(&rule.values)?, &rule.pattern)))
}
