//! Resolves what `[animation]` sections refer to, `frames` and `next`, in one pass over the names.

use std::collections::HashMap;

use super::numbered;
use crate::model::assets::Sprite;
use crate::model::ids::{AnimationId, SpriteId};
use crate::run::diagnostic::Diagnostic;
use crate::run::limits;
use crate::settings::{AnimationRule, Pattern, PatternIndex, Rule};

/// For each pattern, the sprites that it matches, in the order of their numbers.
pub(super) fn frames(
    patterns: &[&Pattern],
    sprites: &[Sprite],
) -> Result<Vec<Vec<SpriteId>>, Diagnostic> {
    let index = PatternIndex::new(patterns.iter().map(|pattern| &*pattern.text));
    let (mut found, mut total) = (vec![Vec::new(); patterns.len()], 0);
    for (sprite, Sprite { label, .. }) in sprites.iter().enumerate() {
        for position in index.candidates(label.names()) {
            if label.answers_to(|name| patterns[position].matches(name)) {
                found[position].push(SpriteId::new(sprite));
                total += 1;
            }
        }
        limits::check_total(total)?;
    }
    for frames in &mut found {
        frames.sort_by_cached_key(|sprite| numbered::order(&sprites[sprite.index()].label.name));
    }
    Ok(found)
}

/// The first animation that each `next` leads to, by the pattern and by what follows it in the name.
pub(super) struct Successors<'a>(HashMap<(&'a str, &'a str), AnimationId>);

impl<'a> Successors<'a> {
    /// `names` are those of all animations.
    pub(super) fn new(rules: &'a [Rule<AnimationRule>], names: &'a [String]) -> Self {
        let mut patterns: Vec<&Pattern> =
            rules.iter().filter_map(|rule| rule.values.next.peek()).collect();
        patterns.sort_by_key(|pattern| &pattern.text);
        patterns.dedup_by_key(|pattern| &pattern.text);
        let index = PatternIndex::new(patterns.iter().map(|pattern| &*pattern.text));
        let mut first = HashMap::new();
        for (animation, name) in names.iter().enumerate() {
            for end in name.match_indices('_').map(|(end, _)| end).chain([name.len()]) {
                let (stem, suffix) = name.split_at(end);
                for position in index.candidates([stem]) {
                    if patterns[position].fits(stem) {
                        first
                            .entry((&*patterns[position].text, suffix))
                            .or_insert(AnimationId::new(animation));
                    }
                }
            }
        }
        Self(first)
    }

    /// Where the next animation was cut into cells, each cell leads to its own.
    pub(super) fn find(&self, next: &Pattern, cell_suffix: Option<&str>) -> Option<AnimationId> {
        let with = |suffix| self.0.get(&(&*next.text, suffix)).copied();
        let found = with("").or_else(|| with(cell_suffix.unwrap_or("_0")))?;
        next.excuse();
        Some(found)
    }
}
