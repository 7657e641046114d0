//! The `[animation]` settings, and which of several animations gets a name.

use std::collections::HashMap;

use super::numbered;
use crate::model::assets::{Animation, Assets, DEFAULT_DURATION, Sprite, duration_at};
use crate::model::ids::{AnimationId, SpriteId};
use crate::model::label::Label;
use crate::model::names;
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::run::limits;
use crate::settings::{self, AnimationRule, Pattern, Rule, last, matching};

pub(super) fn refine(
    assets: &mut Assets,
    rules: &[Rule<AnimationRule>],
    diagnostics: &mut Diagnostics,
) {
    let Assets { sprites, animations, .. } = assets;
    for Rule { pattern, values } in rules {
        let Some(patterns) = &values.frames else { continue };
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

    let names: Vec<String> =
        animations.iter().map(|animation| animation.label.name.clone()).collect();
    for animation in animations.iter_mut() {
        let mut rules = matching(rules, &animation.label);
        // A section that declares an animation is not meant for those of a sheet of that name.
        rules.retain(|rule| {
            rule.values.frames.is_none() || rule.pattern.text == animation.label.name
        });
        diagnostics.take(apply(animation, &rules, &names));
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

fn apply(
    animation: &mut Animation,
    rules: &[&Rule<AnimationRule>],
    names: &[String],
) -> Result<(), Diagnostic> {
    for Rule { values, .. } in rules {
        time(animation, values)?;
    }
    if let Some((direction, _)) = last(rules, |rule| rule.direction) {
        animation.ping_pong = direction.is_ping_pong();
        if direction.is_reversed() {
            animation.frames.reverse();
        }
    }
    if let Some((next, _)) = last(rules, |rule| rule.next.as_ref()) {
        animation.next = names.iter().position(|name| next.matches(name)).map(AnimationId::new);
        next.check_matched("animation", names.iter().map(String::as_str))?;
        animation.repeat.get_or_insert(if animation.ping_pong { 2 } else { 1 });
    }
    if let Some((repeat, _)) = last(rules, |rule| rule.repeat) {
        animation.repeat = (repeat > 0).then_some(repeat);
    }
    if let Some((name, _)) = last(rules, |rule| rule.rename.as_ref()) {
        animation.label.name.clone_from(name);
        animation.guessed = false;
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
    if let Some(fps) = rule.fps {
        for frame in &mut animation.frames {
            frame.duration = duration_at(fps);
        }
    }
    if let Some((milliseconds, place)) = &rule.durations {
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
