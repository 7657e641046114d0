//! Replaces sprites with their cells and parts: `grid`, `frames`, `rows` and `parts`.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::{mem, ptr};

use super::cells;
use crate::model::assets::{Animation, Assets, DEFAULT_DURATION, Frame, Grid, Sprite};
use crate::model::ids::{AnimationId, SpriteId};
use crate::model::label::Label;
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::run::limits::{self, PixelBudget};
use crate::settings::{GridRule, Part, Pattern, Rule, Rules, SpriteRule, last, matching};

/// What later steps need to know of the cutting.
#[derive(Default)]
pub(super) struct Cuts {
    /// The indices of the grids that are animations too.
    pub(super) strips: Vec<usize>,
    /// The pivots that parts bring along, by the index of the sprite.
    pub(super) pivots: HashMap<usize, [f32; 2]>,
}

/// What became of one sprite.
#[derive(Default)]
struct Pieces<'a> {
    /// The sprite itself if it has no grid, and nothing if only its parts are wanted.
    cells: Vec<SpriteId>,
    parts: BTreeMap<&'a str, SpriteId>,
}

/// What a sprite is used for, and what it has from the one that it is a part of.
#[derive(Clone, Copy, Default)]
struct Role<'a, 'b> {
    is_frame: bool,
    is_referred_to: bool,
    pivot: Option<[f32; 2]>,
    /// These have cut the whole, and so do not cut the part again.
    spent_rules: &'b [&'a Rule<SpriteRule>],
}

struct Cutter<'a> {
    rules: &'a Rules<SpriteRule>,
    budget: &'a PixelBudget<'a>,
    diagnostics: &'a mut Diagnostics,
    made: Assets,
    cuts: Cuts,
}

/// `None` if there would be too many sprites.
pub(super) fn cut(
    assets: &mut Assets,
    rules: &Rules<SpriteRule>,
    budget: &PixelBudget<'_>,
    diagnostics: &mut Diagnostics,
) -> Option<Cuts> {
    let cuts = |Rule { values, .. }: &Rule<SpriteRule>| {
        values.grid.peek().or(values.frames.peek()).is_some() || values.parts.peek().is_some()
    };
    if !rules.iter().any(cuts) {
        return Some(Cuts::default());
    }
    let mut total = 0;
    for Sprite { label, picture, source_pixel, .. } in &assets.sprites {
        let size = picture.size.map(|side| (side as f32 / source_pixel) as u32);
        diagnostics.take(count(rules, label, size, &[], &mut total))?;
    }
    let referred_to: HashSet<usize> = assets.sprite_ids().map(|id| id.index()).collect();
    let moving = assets.animations.iter().filter(|animation| animation.frames.len() > 1);
    let frames: HashSet<usize> =
        moving.flat_map(|animation| &animation.frames).map(|frame| frame.sprite.index()).collect();
    let mut cutter =
        Cutter { rules, budget, diagnostics, made: Assets::default(), cuts: Cuts::default() };
    let mut pieces = Vec::new();
    for (index, sprite) in mem::take(&mut assets.sprites).into_iter().enumerate() {
        let (is_frame, is_referred_to) = (frames.contains(&index), referred_to.contains(&index));
        pieces.push(cutter.add(sprite, Role { is_frame, is_referred_to, ..Role::default() }));
    }
    let Cutter { mut made, mut cuts, diagnostics, .. } = cutter;
    let animations = follow(mem::take(&mut assets.animations), &pieces);
    for sprite in assets.sprite_ids() {
        *sprite = pieces[sprite.index()].cells[0];
    }
    for strip in &mut cuts.strips {
        *strip += assets.grids.len();
    }
    assets.sprites = made.sprites;
    assets.grids.append(&mut made.grids);
    assets.animations = diagnostics.take(animations).unwrap_or_default();
    assets.animations.append(&mut made.animations);
    Some(cuts)
}

/// Adds what [`Cutter::add`] would make of a sprite to `total`, so that too many are refused
/// before the first is made.
fn count(
    rules: &Rules<SpriteRule>,
    label: &Label,
    size: [u32; 2],
    spent_rules: &[&Rule<SpriteRule>],
    total: &mut usize,
) -> Result<(), Diagnostic> {
    let matched = matching(rules, label);
    let own = unspent(&matched, spent_rules);
    let parts = last(&own, |rule| rule.parts.peek());
    for part in parts.into_iter().flat_map(|(parts, _)| parts) {
        count(rules, &label.as_ancestor().part(&part.name), part.size, &matched, total)?;
    }
    *total += match last(&own, |rule| rule.grid.peek().or(rule.frames.peek())) {
        Some((&grid, pattern)) => cells::count(label, size, grid, pattern),
        // A part stays a sprite even if it has parts of its own.
        None => usize::from(parts.is_none() || !spent_rules.is_empty()),
    };
    limits::check_total(*total)
}

fn unspent<'a>(
    matched: &[&'a Rule<SpriteRule>],
    spent: &[&Rule<SpriteRule>],
) -> Vec<&'a Rule<SpriteRule>> {
    matched
        .iter()
        .copied()
        .filter(|&rule| !spent.iter().any(|&spent| ptr::eq(spent, rule)))
        .collect()
}

impl<'a> Cutter<'a> {
    fn add(&mut self, sprite: Sprite, role: Role<'a, '_>) -> Pieces<'a> {
        let matched = matching(self.rules, &sprite.label);
        let rules = unspent(&matched, role.spent_rules);
        let mut pieces = Pieces::default();
        if let Some((parts, pattern)) = last(&rules, |rule| rule.parts.get()) {
            for part in parts {
                let cut = self.part(&sprite, part, pattern);
                let Some(cut) = self.diagnostics.take(cut) else { break };
                let pivot = part.pivot.or(role.pivot);
                let role = Role { pivot, spent_rules: &matched, is_referred_to: true, ..role };
                pieces.parts.insert(&part.name, self.add(cut, role).cells[0]);
            }
        }
        let grid = last(&rules, |rule| rule.grid.cloned().or_else(|| rule.frames.cloned()));
        if let Some((grid, pattern)) = grid {
            let cells = self.add_grid(&sprite, grid, pattern, &rules, role);
            pieces.cells = self.diagnostics.take(cells).unwrap_or_default();
        }
        if pieces.cells.is_empty() && (pieces.parts.is_empty() || role.is_referred_to) {
            pieces.cells.push(self.push(sprite, role));
        }
        pieces
    }

    fn push(&mut self, sprite: Sprite, role: Role<'_, '_>) -> SpriteId {
        let index = self.made.sprites.len();
        self.made.sprites.push(sprite);
        self.cuts.pivots.extend(role.pivot.map(|pivot| (index, pivot)));
        SpriteId::new(index)
    }

    fn part(&self, whole: &Sprite, part: &Part, pattern: &Pattern) -> Result<Sprite, Diagnostic> {
        let Sprite { label, picture, .. } = whole;
        let corner = part.corner.map(|along| whole.texels(along));
        let size = [0, 1]
            .map(|axis| (whole.texels(part.corner[axis] + part.size[axis]) - corner[axis]).max(1));
        if (0..2).any(|axis| corner[axis] + size[axis] > picture.size[axis]) {
            let message = format!("the part `{}` reaches beyond `{}`", part.name, label.name);
            let size = format!("it is {}x{}", picture.size[0], picture.size[1]);
            let error = pattern.place.error(message, size);
            return Err(error.with_help("`rect` is [x, y, width, height], in pixels"));
        }
        self.budget.spend(limits::area(size))?;
        let picture = picture.part(corner.map(i64::from), size);
        Ok(whole.piece(label.as_ancestor().part(&part.name), picture))
    }

    fn add_grid(
        &mut self,
        sprite @ Sprite { label, .. }: &Sprite,
        grid: GridRule,
        pattern: &Pattern,
        rules: &[&Rule<SpriteRule>],
        role: Role<'_, '_>,
    ) -> Result<Vec<SpriteId>, Diagnostic> {
        let (columns, pictures) = cells::cut(sprite, grid, pattern)?;
        let cell = |(index, picture)| {
            self.push(Sprite { counted: true, ..sprite.piece(label.cell(index), picture) }, role)
        };
        let cells: Vec<SpriteId> = pictures.into_iter().enumerate().map(cell).collect();
        let grid = Grid { label: label.clone(), columns, cells: cells.clone() };
        if let Some((names, pattern)) = last(rules, |rule| rule.rows.get()) {
            let rows = self.diagnostics.take(rows(&grid, names, pattern, &self.made.sprites));
            self.made.animations.extend(rows.into_iter().flatten());
        }
        if !role.is_frame && (columns == 1 || cells.len() == columns as usize) {
            self.cuts.strips.push(self.made.grids.len());
        }
        self.made.grids.push(grid);
        Ok(cells)
    }
}

/// An animation for each named row, without the empty cells at its end.
fn rows(
    Grid { label, columns, cells }: &Grid,
    names: &[String],
    pattern: &Pattern,
    sprites: &[Sprite],
) -> Result<Vec<Animation>, Diagnostic> {
    let rows = cells.chunks(*columns as usize);
    if names.len() > rows.len() {
        let message = format!("`rows` has more names than `{}` has rows", label.name);
        let error = pattern.place.error(message, format!("it has {}", rows.len()));
        return Err(error.with_help("give one name for each row, from the top"));
    }
    let animation = |(name, row): (&String, &[SpriteId])| {
        let last = row.iter().rposition(|cell| !sprites[cell.index()].picture.is_empty());
        let last = last.ok_or_else(|| {
            let message = format!("the row `{name}` of `{}` is empty", label.name);
            pattern.place.error(message, "").with_help(r#"the name "" skips a row"#)
        })?;
        let frames = row[..=last].iter().copied();
        Ok(Animation::new(label.as_ancestor().part(name), frames, DEFAULT_DURATION))
    };
    names.iter().zip(rows).filter(|(name, _)| !name.is_empty()).map(animation).collect()
}

/// An animation whose frames were cut becomes one for each cell, and one for each part.
fn follow(animations: Vec<Animation>, pieces: &[Pieces<'_>]) -> Result<Vec<Animation>, Diagnostic> {
    let of = |frame: &Frame| &pieces[frame.sprite.index()];
    let (mut counts, mut firsts, mut total, mut frames) = (Vec::new(), Vec::new(), 0, 0);
    for animation in &animations {
        let count = animation.frames.iter().map(|frame| of(frame).cells.len()).max().unwrap_or(1);
        counts.push(count);
        firsts.push(total);
        total += count;
        frames += count * animation.frames.len();
        limits::check_total(frames)?;
    }
    let (mut of_cells, mut of_parts) = (Vec::new(), Vec::new());
    for (animation, &count) in animations.iter().zip(&counts) {
        for cell in 0..count {
            let label =
                if count == 1 { animation.label.clone() } else { animation.label.cell(cell) };
            let next = animation
                .next
                .map(|next| AnimationId::new(firsts[next.index()] + cell % counts[next.index()]));
            // Like cells, these have spares.
            let guessed = animation.guessed || count > 1;
            let sprite = |frame: &Frame| Some(of(frame).cells[cell % of(frame).cells.len()]);
            of_cells.extend(with_sprites(animation, label, sprite).map(|new| Animation {
                next,
                guessed,
                ..new
            }));
        }
        for name in animation.frames.iter().take(1).flat_map(|frame| of(frame).parts.keys()) {
            let label = animation.label.as_ancestor().part(name);
            of_parts
                .extend(with_sprites(animation, label, |frame| of(frame).parts.get(name).copied()));
        }
    }
    of_cells.append(&mut of_parts);
    Ok(of_cells)
}

/// The timing of `animation` with other sprites, if there is one for each frame.
fn with_sprites(
    animation: &Animation,
    label: Label,
    sprite: impl Fn(&Frame) -> Option<SpriteId>,
) -> Option<Animation> {
    let frames =
        animation.frames.iter().map(|frame| Some(Frame { sprite: sprite(frame)?, ..*frame }));
    Some(Animation { label, frames: frames.collect::<Option<_>>()?, next: None, ..*animation })
}
