//! The `[animation]` settings, and which of several animations gets a name.

use std::collections::{HashMap, HashSet};

use super::numbered;
use super::references::{self, Successors};
use crate::model::assets::{Animation, Assets, DEFAULT_DURATION, Grid, Sprite, duration_at};
use crate::model::ids::{AnimationId, SpriteId};
use crate::model::label::Label;
use crate::model::names;
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::run::limits;
use crate::settings::{self, AnimationRule, KnownNames, Pattern, Rule, Rules, last, matching};

/// `strips` are indices of grids.
pub(super) fn refine(
    assets: &mut Assets,
    strips: &[usize],
    rules: &Rules<AnimationRule>,
    diagnostics: &mut Diagnostics,
) {
    let Assets { sprites, animations, grids, .. } = assets;
    declare(animations, sprites, rules, diagnostics);
    animations.extend(numbered::guess(sprites));
    drop_contested_guesses(animations);
    let first_strip = animations.len();
    add_strips(animations, strips.iter().map(|&index| &grids[index]));

    let names: Vec<String> =
        animations.iter().map(|animation| animation.label.name.clone()).collect();
    let successors = Successors::new(rules, &names);
    let mut known = KnownNames::new("animation", names.iter().map(String::as_str));
    for (index, animation) in animations.iter_mut().enumerate() {
        let mut rules = matching(rules, &animation.label);
        // A section that declares an animation is not meant for those of a sheet of that name.
        rules.retain(|rule| {
            rule.values.frames.peek().is_none() || rule.pattern.text == animation.label.name
        });
        diagnostics.take(apply(animation, index >= first_strip, &rules, &successors, &mut known));
    }
    // A new name may be that of a guess, which gives way unless another animation leads to it.
    for next in animations.iter().filter_map(|animation| animation.next).collect::<Vec<_>>() {
        animations[next.index()].guessed = false;
    }
    drop_contested_guesses(animations);
    for rule in rules {
        let matched = known.check(&rule.pattern);
        let note = "numbered files make an animation only if no number is missing or repeated; `frames` declares any other";
        diagnostics.take(matched.map_err(|error| error.note(note)));
    }
}

/// Adds the animations of the sections with `frames`. Each replaces an imported one of its name.
fn declare(
    animations: &mut Vec<Animation>,
    sprites: &[Sprite],
    rules: &Rules<AnimationRule>,
    diagnostics: &mut Diagnostics,
) {
    let declarations: Vec<(&Pattern, &[Pattern])> = rules
        .iter()
        .filter_map(|rule| Some((&rule.pattern, &**rule.values.frames.get()?)))
        .collect();
    if declarations.is_empty() {
        return;
    }
    let patterns: Vec<&Pattern> = declarations.iter().flat_map(|&(_, frames)| frames).collect();
    let Some(found) = diagnostics.take(references::frames(&patterns, sprites)) else {
        declarations.iter().for_each(|(name, _)| name.excuse());
        return;
    };
    let mut found = found.into_iter();
    let mut known = KnownNames::new("sprite", sprites.iter().map(|sprite| &*sprite.label.name));
    let mut positions = HashMap::new();
    for (position, animation) in animations.iter().enumerate() {
        positions.entry(animation.label.name.clone()).or_insert(position);
    }
    for (name, patterns) in declarations {
        let frames: Vec<SpriteId> = found.by_ref().take(patterns.len()).flatten().collect();
        let checked = patterns.iter().try_for_each(|pattern| known.check(pattern));
        let checked =
            checked.and_then(|()| limits::check_count(frames.len(), "frames in an animation"));
        if diagnostics.take(checked).is_none() {
            name.excuse();
            continue;
        }
        let declared =
            Animation::new(Label::new(&name.text, settings::FILE), frames, DEFAULT_DURATION);
        let position = *positions.entry(name.text.clone()).or_insert(animations.len());
        match animations.get_mut(position) {
            Some(imported) => *imported = declared,
            None => animations.push(declared),
        }
    }
}

/// A strip gives way to any other animation with its constant.
fn add_strips<'a>(animations: &mut Vec<Animation>, strips: impl Iterator<Item = &'a Grid>) {
    let taken: HashSet<String> =
        animations.iter().map(|animation| names::constant(&animation.label.name)).collect();
    for Grid { label, cells, .. } in strips {
        if !taken.contains(&names::constant(&label.name)) {
            let strip = Animation::new(label.clone(), cells.iter().copied(), DEFAULT_DURATION);
            animations.push(Animation { guessed: true, ..strip });
        }
    }
}

/// A guess gives way to any other animation with its constant, even to another guess.
fn drop_contested_guesses(animations: &mut Vec<Animation>) {
    let mut claims = HashMap::<String, Vec<usize>>::new();
    for (index, animation) in animations.iter().enumerate() {
        claims.entry(names::constant(&animation.label.name)).or_default().push(index);
    }
    let mut kept: Vec<bool> = animations.iter().map(|animation| !animation.guessed).collect();
    for rivals in claims.values() {
        // A sheet with indices makes the same guess that its numbered names do.
        let same_guess = |&index: &usize| {
            animations[index].guessed && animations[index].frames == animations[rivals[0]].frames
        };
        if rivals.iter().all(same_guess) {
            kept[rivals[0]] = !animations[rivals[0]].frames.is_empty();
        }
    }
    let (mut new_ids, mut count) = (Vec::new(), 0);
    for &is_kept in &kept {
        new_ids.push(AnimationId::new(count));
        count += usize::from(is_kept);
    }
    let mut kept = kept.into_iter();
    animations.retain(|_| kept.next() == Some(true));
    for next in animations.iter_mut().filter_map(|animation| animation.next.as_mut()) {
        *next = new_ids[next.index()];
    }
}

/// A pattern may match a strip by chance, so only a section that names a strip can be wrong for it.
fn apply(
    animation: &mut Animation,
    is_strip: bool,
    rules: &[&Rule<AnimationRule>],
    successors: &Successors<'_>,
    known: &mut KnownNames<'_>,
) -> Result<(), Diagnostic> {
    let name = animation.label.name.clone();
    let is_meant = |pattern: &Pattern| !is_strip || pattern.text == name;
    let timing = rules.iter().rfind(|Rule { pattern, values }| {
        let fits = |(durations, _): &(Vec<u32>, _)| {
            is_meant(pattern) || durations.len() == animation.frames.len()
        };
        values.fps.peek().is_some() || values.durations.peek().is_some_and(fits)
    });
    if let Some(Rule { values, .. }) = timing {
        time(animation, values)?;
    }
    let cell = animation.label.cell_suffix().map(str::to_owned);
    if let Some((direction, _)) = last(rules, |rule| rule.direction.cloned()) {
        animation.ping_pong = direction.is_ping_pong();
        if direction.is_reversed() {
            animation.frames.reverse();
        }
    }
    if let Some((next, _)) = last(rules, |rule| rule.next.get()) {
        animation.next = successors.find(next, cell.as_deref());
        known.check(next)?;
        animation.repeat.get_or_insert(if animation.ping_pong { 2 } else { 1 });
    }
    if let Some((repeat, _)) = last(rules, |rule| rule.repeat.cloned()) {
        animation.repeat = (repeat > 0).then_some(repeat);
    }
    if let Some((new_name, pattern)) = last(rules, |rule| rule.rename.get()) {
        let suffix = cell.filter(|_| pattern.text != name).unwrap_or_default();
        animation.label.name = format!("{new_name}{suffix}");
        animation.guessed = !is_meant(pattern);
    }
    if animation.frames.iter().all(|frame| frame.duration == 0) {
        return Err(Diagnostic::new(format!(
            "the animation `{}` takes no time",
            animation.label.name
        ))
        .in_file(&animation.label.file)
        .with_help("give it frames, and at least one of them a duration"));
    }
    Ok(())
}

fn time(animation: &mut Animation, rule: &AnimationRule) -> Result<(), Diagnostic> {
    if let Some(fps) = rule.fps.cloned() {
        for frame in &mut animation.frames {
            frame.duration = duration_at(fps);
        }
    }
    if let Some((milliseconds, place)) = rule.durations.get() {
        if milliseconds.len() != animation.frames.len() {
            let message =
                format!("`{}` has {} frames", animation.label.name, animation.frames.len());
            return Err(place.error(
                message,
                format!("expected as many durations, not {}", milliseconds.len()),
            ));
        }
        for (frame, milliseconds) in animation.frames.iter_mut().zip(milliseconds) {
            frame.duration = milliseconds.saturating_mul(1000);
        }
    }
    Ok(())
}
