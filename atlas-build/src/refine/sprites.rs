//! The `[sprite]` settings.

use atlas_format::Borders;

use super::resample;
use crate::model::assets::{Assets, Grid, Sprite};
use crate::model::ids::SpriteId;
use crate::model::label::Label;
use crate::run::context::Context;
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::run::limits;
use crate::settings::{GridRule, Pattern, Rule, Settings, SpriteRule, last, matching};

pub(super) fn refine(
    assets: &mut Assets,
    settings: &Settings,
    context: Context<'_>,
    diagnostics: &mut Diagnostics,
) {
    let rules = &settings.sprites;
    if rules.iter().any(|rule| rule.values.grid.is_some()) {
        cut_grids(assets, rules, diagnostics);
    }
    let mut scales = Vec::new();
    for (index, sprite) in assets.sprites.iter_mut().enumerate() {
        let rules = matching(rules, &sprite.label);
        sprite.sampling =
            last(&rules, |rule| rule.filter).map_or(settings.filter, |(filter, _)| filter).into();
        diagnostics.take(apply(sprite, &rules));
        scales.extend(last(&rules, |rule| rule.scale).map(|(scale, _)| (index, scale)));
    }
    resample::scale(assets, &scales, context, diagnostics);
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
    for rule in rules {
        diagnostics
            .take(rule.pattern.check_matched("sprite", old_names.iter().map(String::as_str)));
    }
}

fn apply(sprite: &mut Sprite, rules: &[&Rule<SpriteRule>]) -> Result<(), Diagnostic> {
    let size = sprite.picture.size;
    if let Some((pivot, _)) = last(rules, |rule| rule.pivot) {
        sprite.pivot = [0, 1].map(|axis| pivot[axis] * size[axis] as f32);
    }
    for rule in rules {
        sprite.properties.extend(rule.values.properties.clone());
    }
    let name = &sprite.label.name;
    if let Some((fixed, pattern)) = last(rules, |rule| rule.nine_patch) {
        let borders = Borders { fixed, padding: fixed };
        if borders.within(size) != borders {
            let label = format!("it is {}x{}", size[0], size[1]);
            let error = pattern.place.error(format!("`{name}` is smaller than its borders"), label);
            return Err(error
                .with_help("`nine_patch` is [left, top, right, bottom], in pixels of the source"));
        }
        sprite.borders = Some(borders);
    }
    if let Some((padding, pattern)) = last(rules, |rule| rule.padding) {
        let error = || {
            pattern
                .place
                .error(format!("`{name}` has `padding` but is no nine-patch"), "")
                .with_help("set `nine_patch` too")
        };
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
fn rename(label: &mut Label, rules: &[Rule<SpriteRule>], renames: Renames) {
    for Rule { pattern, values } in rules.iter().rev() {
        let Some(new_name) = &values.rename else { continue };
        let is_file = pattern.matches(&label.file);
        let ancestor =
            label.ancestors.iter().find(|ancestor| is_file || pattern.matches(&ancestor.name));
        if let Some(ancestor) = ancestor {
            label.name = format!("{new_name}{}", ancestor.suffix);
            return;
        }
        if renames == Renames::PartsToo && pattern.matches(&label.name) {
            label.name.clone_from(new_name);
            return;
        }
    }
}

/// Replaces each sprite that has a `grid` with its cells.
fn cut_grids(assets: &mut Assets, rules: &[Rule<SpriteRule>], diagnostics: &mut Diagnostics) {
    let (mut sprites, mut grids, mut moved_to) = (Vec::new(), Vec::new(), Vec::new());
    for sprite in std::mem::take(&mut assets.sprites) {
        let first = sprites.len();
        moved_to.push(SpriteId::new(first));
        let grid = last(&matching(rules, &sprite.label), |rule| rule.grid);
        let cut = grid.and_then(|(grid, pattern)| {
            Some((grid, diagnostics.take(cells(&sprite, grid, pattern, sprites.len()))?))
        });
        match cut {
            Some((grid, cells)) => {
                sprites.extend(cells);
                let columns = grid.counts(sprite.picture.size)[0];
                grids.push(Grid {
                    label: sprite.label,
                    columns,
                    cells: (first..sprites.len()).map(SpriteId::new).collect(),
                });
            }
            None => sprites.push(sprite),
        }
    }
    for sprite in assets.sprite_ids() {
        *sprite = moved_to[sprite.index()];
    }
    assets.sprites = sprites;
    assets.grids.append(&mut grids);
}

fn cells(
    sprite: &Sprite,
    grid: GridRule,
    pattern: &Pattern,
    sprites_so_far: usize,
) -> Result<Vec<Sprite>, Diagnostic> {
    let Sprite { label, picture, .. } = sprite;
    let count = limits::area(grid.counts(picture.size)) as usize;
    if count == 0 {
        let size = format!("it is {}x{}", picture.size[0], picture.size[1]);
        let error =
            pattern.place.error(format!("no cell of this grid fits into `{}`", label.name), size);
        return Err(error.with_help("`grid` is the width and height of one cell, in pixels"));
    }
    limits::check_count(count, "cells").map_err(|error| error.in_file(&label.file))?;
    limits::check_total(sprites_so_far + count)?;
    let cell = |(index, corner): (usize, [u32; 2])| Sprite {
        counted: true,
        ..Sprite::new(label.cell(index), picture.part(corner.map(i64::from), grid.cell))
    };
    Ok(grid.corners(picture.size).enumerate().map(cell).collect())
}
