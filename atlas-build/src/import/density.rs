//! The setting `density_suffix`: `icon@2x` is `icon`, at a density of 2.

use std::collections::{BTreeSet, HashMap};

use super::duplicates;
use super::skipped::Skipped;
use crate::model::assets::{Assets, Sprite};
use crate::model::label::Label;
use crate::settings::{DENSITIES, Settings};

/// A name without its suffixes, and the density of the last. One may end any part of it, or come
/// before the `.9` of a nine-patch or the number of a frame.
pub(crate) fn split(name: &str) -> (String, Option<f32>) {
    let mut parts = name.split('@');
    let (mut plain, mut density) = (parts.next().unwrap_or_default().to_owned(), None);
    for part in parts {
        let suffix = part.split_once(['x', 'X']).and_then(|(number, rest)| {
            let is_number = number.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
            let ends = rest.is_empty() || rest.starts_with(['/', '.', '_']);
            number
                .parse()
                .ok()
                .filter(|it| is_number && ends && DENSITIES.contains(it))
                .zip(Some(rest))
        });
        match suffix {
            // A folder may be nothing but a suffix.
            Some((number, rest)) if plain.is_empty() || plain.ends_with('/') => {
                (density, plain) = (Some(number), plain + rest.trim_start_matches('/'));
            }
            Some((number, rest)) => (density, plain) = (Some(number), plain + rest),
            None => plain = format!("{plain}@{part}"),
        }
    }
    (plain, density)
}

/// The label by which the settings know a whole file.
pub(super) fn label(name: &str, file: &str, settings: &Settings) -> Label {
    plain(&Label::new(name, file), settings)
}

/// The same, of any asset.
pub(super) fn plain(label: &Label, settings: &Settings) -> Label {
    let mut label = label.clone();
    if settings.density_suffix {
        strip(&mut label);
    }
    label
}

/// Of several densities of one picture, only the greatest stays.
pub(super) fn apply_suffixes(assets: &mut Assets, skipped: &mut Vec<Skipped>) {
    let mut greatest = HashMap::<String, (f32, usize)>::new();
    for (index, sprite) in assets.sprites.iter_mut().enumerate() {
        sprite.density *= strip(&mut sprite.label);
        let best = greatest.entry(sprite.label.name.clone()).or_insert((0.0, index));
        if sprite.density > best.0 {
            *best = (sprite.density, index);
        }
    }
    let original = |(index, sprite): (usize, &Sprite)| match greatest[&sprite.label.name] {
        (density, best) if density > sprite.density => best,
        _ => index,
    };
    let originals: Vec<usize> = assets.sprites.iter().enumerate().map(original).collect();
    let files = |(index, &original): (usize, &usize)| {
        [index, original].map(|it| &assets.sprites[it].label.file)
    };
    let replaced = BTreeSet::from_iter(
        originals.iter().enumerate().map(files).filter(|[own, other]| own != other),
    );
    skipped.extend(replaced.into_iter().map(|[file, source]| Skipped {
        file: file.clone(),
        source: source.clone(),
        reason: format!("of a lower density than {source}"),
    }));
    keep_greatest(&mut assets.animations, |animation| &mut animation.label);
    keep_greatest(&mut assets.slices, |slice| &mut slice.label);
    keep_greatest(&mut assets.grids, |grid| &mut grid.label);
    duplicates::keep_originals(assets, &originals);
}

fn keep_greatest<T>(items: &mut Vec<T>, label: impl Fn(&mut T) -> &mut Label) {
    let named: Vec<(f32, String)> =
        items.iter_mut().map(|it| (strip(label(it)), label(it).name.clone())).collect();
    let mut greatest = HashMap::<&str, f32>::new();
    for (density, name) in &named {
        greatest.entry(name).and_modify(|it| *it = it.max(*density)).or_insert(*density);
    }
    let mut is_kept = named.iter().map(|(density, name)| greatest[&**name] == *density);
    items.retain(|_| is_kept.next() == Some(true));
}

/// Returns the density, which is 1 if the name gives none.
fn strip(label: &mut Label) -> f32 {
    let (name, density) = split(&label.name);
    label.name = name;
    let mut outer = None;
    for ancestor in &mut label.ancestors {
        let (name, density) = split(&ancestor.name);
        (ancestor.name, ancestor.suffix, outer) =
            (name, split(&ancestor.suffix).0, outer.or(density));
    }
    density.or(outer).unwrap_or(1.0)
}
