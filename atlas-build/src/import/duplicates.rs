//! One picture that several files hold under one name, as a sheet and its sources do.

use std::collections::HashMap;

use crate::model::assets::{Assets, Sprite};
use crate::model::ids::SpriteId;
use crate::settings::{Rules, SpriteRule, last, matching};

/// Keeps one sprite of each such set: a sheet's frame, which may have a pivot and borders too.
pub(super) fn merge(assets: &mut Assets, rules: &Rules<SpriteRule>) {
    let originals = originals(&assets.sprites, rules);
    keep_originals(assets, &originals);
}

/// Replaces each sprite by the one that `originals` has for it.
pub(super) fn keep_originals(assets: &mut Assets, originals: &[usize]) {
    let mut is_kept = originals.iter().enumerate().map(|(index, &original)| index == original);
    let mut new_ids = Vec::with_capacity(originals.len());
    let mut count = 0;
    assets.sprites.retain(|_| {
        let is_kept = is_kept.next() == Some(true);
        new_ids.push(SpriteId(count));
        count += u32::from(is_kept);
        is_kept
    });
    for id in assets.sprite_ids() {
        *id = new_ids[originals[id.index()]];
    }
}

/// For each sprite, the index of the one that stands for it.
fn originals(sprites: &[Sprite], rules: &Rules<SpriteRule>) -> Vec<usize> {
    let is_loose = |index: &usize| sprites[*index].label.root() == sprites[*index].label.name;
    let is_renamed = |sprite: &Sprite| {
        last(&matching(rules, &sprite.label), |rule| rule.rename.peek()).is_some()
    };
    let mut originals: Vec<usize> = (0..sprites.len()).collect();
    let (loose, parts): (Vec<usize>, Vec<usize>) = (0..sprites.len()).partition(is_loose);
    let mut by_name = HashMap::new();
    for index in parts.into_iter().chain(loose) {
        let sprite = &sprites[index];
        let first = *by_name.entry(&sprite.label.name).or_insert(index);
        if first != index
            && repeats(sprite, &sprites[first])
            && !is_renamed(sprite)
            && !is_renamed(&sprites[first])
        {
            originals[index] = first;
        }
    }
    originals
}

fn repeats(copy: &Sprite, original: &Sprite) -> bool {
    copy.picture == original.picture
        && copy.painting == original.painting
        && copy.density == original.density
        && (copy.pivot == [0.0; 2] || copy.pivot == original.pivot)
        && (copy.borders.is_none() || copy.borders == original.borders)
}
