//! The `[animation]` settings, and which of several animations gets a name.

use std::collections::{HashMap, HashSet};

use super::numbered;
use crate::model::assets::{Animation, Assets, DEFAULT_DURATION, Grid, Sprite, duration_at};
use crate::model::ids::{AnimationId, SpriteId};
use crate::model::label::Label;
use crate::model::names;
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::run::limits;
use crate::settings::{self, AnimationRule, Pattern, Rule, last, matching};

/// `strips` are indices of grids.
pub(super) fn refine(
    assets: &mut Assets,
    strips: &[usize],
    rules: &[Rule<AnimationRule>],
    diagnostics: &mut Diagnostics,
) {
    let Assets { sprites, animations, grids, .. } = assets;
    for Rule { pattern, values } in rules {
        let Some(patterns) = values.frames.get() else { continue };
        let Some(frames) = diagnostics.take(find_frames(patterns, sprites)) else {
            pattern.excuse();
            continue;
        };
        let declared =
            Animation::new(Label::new(&pattern.text, settings::FILE), frames, DEFAULT_DURATION);
        match animations.iter_mut().find(|animation| animation.label.name == pattern.text) {
            Some(imported) => *imported = declared,
            None => animations.push(declared),
        }
    }
    animations.extend(numbered::guess(sprites));
    drop_contested_guesses(animations);
    let first_strip = animations.len();
    add_strips(animations, strips.iter().map(|&index| &grids[index]));

    let names: Vec<String> =
        animations.iter().map(|animation| animation.label.name.clone()).collect();
    for (index, animation) in animations.iter_mut().enumerate() {
        let mut rules = matching(rules, &animation.label);
        // A section that declares an animation is not meant for those of a sheet of that name.
        rules.retain(|rule| {
            rule.values.frames.peek().is_none() || rule.pattern.text == animation.label.name
        });
        diagnostics.take(apply(animation, index >= first_strip, &rules, &names));
    }
    // A new name may be that of a guess, which gives way unless another animation leads to it.
    for next in animations.iter().filter_map(|animation| animation.next).collect::<Vec<_>>() {
        animations[next.index()].guessed = false;
    }
    drop_contested_guesses(animations);
    for rule in rules {
        let matched = rule.pattern.check_matched("animation", names.iter().map(String::as_str));
        let note = "numbered files make an animation only if no number is missing or repeated; `frames` declares any other";
        diagnostics.take(matched.map_err(|error| error.note(note)));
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

/// Each pattern stands for the sprites that it matches, in the order of their numbers.
fn find_frames(patterns: &[Pattern], sprites: &[Sprite]) -> Result<Vec<SpriteId>, Diagnostic> {
    let label = |sprite: &SpriteId| &sprites[sprite.index()].label;
    let mut frames = Vec::new();
    for pattern in patterns {
        let matches = |sprite: &SpriteId| label(sprite).answers_to(|name| pattern.matches(name));
        let mut found: Vec<SpriteId> =
            (0..sprites.len()).map(SpriteId::new).filter(matches).collect();
        pattern.check_matched("sprite", sprites.iter().map(|sprite| &*sprite.label.name))?;
        found.sort_by_key(|sprite| numbered::order(&label(sprite).name));
        frames.append(&mut found);
        limits::check_count(frames.len(), "frames in an animation")?;
    }
    Ok(frames)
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
    names: &[String],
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
        let position = |suffix: &str| {
            names
                .iter()
                .position(|name| name.strip_suffix(suffix).is_some_and(|name| next.matches(name)))
        };
        // Where the next one was cut into cells, each cell leads to its own.
        let found = position("").or_else(|| position(cell.as_deref().unwrap_or("_0")));
        animation.next = found.map(AnimationId::new);
        next.check_matched("animation", names.iter().map(String::as_str))?;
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
