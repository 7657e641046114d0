//! The `[sprite]` settings.

use std::collections::{BTreeMap, HashMap};
use std::mem;

use atlas_format::Borders;

use super::resample;
use crate::model::assets::{Assets, Sprite};
use crate::model::label::Label;
use crate::run::context::Context;
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::settings::{KnownNames, Pattern, Rule, Rules, Settings, SpriteRule, last, matching};

/// `own_pivots` are those of parts, which no section overrides.
pub(super) fn refine(
    assets: &mut Assets,
    own_pivots: &HashMap<usize, [f32; 2]>,
    settings: &Settings,
    context: Context<'_>,
    diagnostics: &mut Diagnostics,
) {
    let rules = &settings.sprites;
    let mut scales = Vec::new();
    for (index, sprite) in assets.sprites.iter_mut().enumerate() {
        let rules = matching(rules, &sprite.label);
        sprite.sampling = settings.sampling(last(&rules, |rule| rule.filter.cloned()));
        if let Some(density) = last(&rules, |rule| rule.density.cloned()) {
            diagnostics.take(set_density(sprite, density));
        }
        let smooth = settings.smooth(last(&rules, |rule| rule.smooth.cloned()));
        sprite.smooth = smooth.unwrap_or(sprite.density > 1.0);
        sprite.standalone = last(&rules, |rule| rule.standalone.cloned()).is_some_and(|(it, _)| it);
        diagnostics.take(apply(sprite, own_pivots.get(&index).copied(), &rules));
        sprite.cut = cut(sprite, settings, &rules);
        scales.extend(last(&rules, |rule| rule.scale.cloned()).map(|(scale, _)| (index, scale)));
    }
    if settings.has_one_density {
        scales = to_one_density(&mut assets.sprites, scales);
    }
    resample::scale(assets, scales, settings.packing, context, diagnostics);
    let old_names: Vec<String> =
        assets.sprites.iter().map(|sprite| sprite.label.name.clone()).collect();
    let sprites = assets.sprites.iter_mut().map(|sprite| &mut sprite.label);
    let grids = assets.grids.iter_mut().map(|grid| &mut grid.label);
    let slices = assets.slices.iter_mut().map(|slice| &mut slice.label);
    for label in sprites.chain(grids).chain(slices) {
        rename(label, rules, Renames::PartsToo);
    }
    for animation in &mut assets.animations {
        rename(&mut animation.label, rules, Renames::OnlyWholes);
    }
    let mut known = KnownNames::new("sprite", old_names.iter().map(String::as_str));
    for rule in rules {
        diagnostics.take(known.check(&rule.pattern));
    }
}

/// An SVG has been drawn already, all of it at one density.
fn set_density(sprite: &mut Sprite, (density, pattern): (f32, &Pattern)) -> Result<(), Diagnostic> {
    if density != sprite.source_pixel && sprite.label.file.to_lowercase().ends_with(".svg") {
        let error = pattern.place.error("a part of an SVG cannot have a `density` of its own", "");
        return Err(error.with_help(format!("give it to `{}` as a whole", sprite.label.root())));
    }
    sprite.density = density;
    Ok(())
}

/// `scales`, with what brings each sprite to the greatest density of all.
fn to_one_density(sprites: &mut [Sprite], scales: Vec<(usize, f32)>) -> Vec<(usize, f32)> {
    let (mut scales, greatest) =
        (BTreeMap::from_iter(scales), sprites.iter().fold(0.0, |most, it| it.density.max(most)));
    for (index, sprite) in sprites.iter_mut().enumerate().filter(|(_, it)| it.density < greatest) {
        *scales.entry(index).or_insert(1.0) *=
            greatest / mem::replace(&mut sprite.density, greatest);
    }
    scales.into_iter().collect()
}

/// Smoothing reads across a cut, and dithering would make a line differ between the two pieces
/// that repeat it. A palette alone gives equal colours to equal pixels.
fn cut(sprite: &Sprite, settings: &Settings, rules: &[&Rule<SpriteRule>]) -> Option<bool> {
    let is_dithered = settings.palette().is_some_and(|palette| palette.dither);
    if sprite.smooth || sprite.standalone || sprite.borders.is_some() || is_dithered {
        return Some(false);
    }
    settings.cut(last(rules, |rule| rule.cut.cloned()))
}

fn apply(
    sprite: &mut Sprite,
    own_pivot: Option<[f32; 2]>,
    rules: &[&Rule<SpriteRule>],
) -> Result<(), Diagnostic> {
    let size = sprite.picture.size;
    if let Some(pivot) = own_pivot.or_else(|| Some(last(rules, |rule| rule.pivot.cloned())?.0)) {
        sprite.pivot = [0, 1].map(|axis| pivot[axis] * size[axis] as f32);
        sprite.has_pivot = true;
    }
    for Rule { values: SpriteRule { properties, .. }, .. } in rules.iter().rev() {
        let is_new = |key| !sprite.properties.contains_key(key);
        if properties.peek().is_some_and(|properties| properties.keys().any(is_new)) {
            let later =
                mem::replace(&mut sprite.properties, properties.cloned().unwrap_or_default());
            sprite.properties.extend(later);
        }
    }
    let name = &sprite.label.name;
    if let Some((fixed, pattern)) = last(rules, |rule| rule.nine_patch.cloned()) {
        let fixed = fixed.map(|side| sprite.texels(side.into()) as u16);
        let borders = Borders { fixed, padding: fixed };
        if borders.within(size) != borders {
            let label = format!("it is {}x{}", size[0], size[1]);
            let error = pattern.place.error(format!("`{name}` is smaller than its borders"), label);
            return Err(error
                .with_help("`nine_patch` is [left, top, right, bottom], in pixels of the source"));
        }
        sprite.borders = Some(borders);
    }
    if let Some((padding, pattern)) = last(rules, |rule| rule.padding.cloned()) {
        let error = || {
            pattern
                .place
                .error(format!("`{name}` has `padding` but is no nine-patch"), "")
                .with_help("set `nine_patch` too")
        };
        let padding = padding.map(|side| sprite.texels(side.into()) as u16);
        sprite.borders.as_mut().ok_or_else(error)?.padding = padding;
    }
    Ok(())
}

#[derive(PartialEq)]
enum Renames {
    PartsToo,
    OnlyWholes,
}

/// Renaming a file or a sheet renames what its parts' names start with.
fn rename(label: &mut Label, rules: &Rules<SpriteRule>, renames: Renames) {
    for Rule { pattern, values } in rules.candidates(label.names()).into_iter().rev() {
        if values.rename.peek().is_none() {
            continue;
        }
        let is_file = pattern.matches(&label.file);
        let ancestor =
            label.ancestors.iter().find(|ancestor| is_file || pattern.matches(&ancestor.name));
        let is_itself = || renames == Renames::PartsToo && pattern.matches(&label.name);
        let suffix =
            ancestor.map(|ancestor| &*ancestor.suffix).or_else(|| is_itself().then_some(""));
        if let Some(suffix) = suffix
            && let Some(new_name) = values.rename.get()
        {
            label.name = format!("{new_name}{suffix}");
            return;
        }
    }
}
