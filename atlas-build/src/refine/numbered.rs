//! Guesses animations from the numbers that end sprites' names.

use std::collections::BTreeMap;

use crate::model::assets::{Animation, DEFAULT_DURATION, Sprite};
use crate::model::ids::SpriteId;
use crate::model::label::Label;
use crate::model::names;

/// One for each stem that has two or more sprites, whose numbers neither repeat nor leave a gap.
pub(super) fn guess(sprites: &[Sprite]) -> Vec<Animation> {
    let mut by_stem = BTreeMap::<&str, Vec<(u64, SpriteId)>>::new();
    for (index, sprite) in
        (0..).zip(sprites).filter(|(_, sprite)| !sprite.counted && sprite.borders.is_none())
    {
        if let (stem, Some(number)) = order(&sprite.label.name) {
            by_stem.entry(stem).or_default().push((number, SpriteId(index)));
        }
    }
    let mut animations = Vec::new();
    for (stem, mut frames) in by_stem {
        frames.sort_unstable();
        let name = stem.trim_end_matches(['_', '-', ' ', '.', '/', '(']);
        let consecutive = frames.windows(2).all(|pair| pair[1].0 - pair[0].0 == 1);
        if frames.len() < 2 || !consecutive || name.is_empty() {
            continue;
        }
        let first = &sprites[frames[0].1.index()].label;
        let root = if first.root() == first.name { name } else { first.root() };
        let label = Label { name: name.to_owned(), ..Label::new(root, &first.file) };
        let frames = frames.iter().map(|&(_, sprite)| sprite);
        animations
            .push(Animation { guessed: true, ..Animation::new(label, frames, DEFAULT_DURATION) });
    }
    animations
}

/// A key by which `run2` comes before `run10`. Windows numbers files as `run (2)`.
pub(super) fn order(name: &str) -> (&str, Option<u64>) {
    let (stem, digits) = names::split_number(name.strip_suffix(')').unwrap_or(name));
    digits.parse().map_or((name, None), |number| (stem, Some(number)))
}
