//! The `[font]` settings, for bitmap fonts.

use atlas_format::Sampling;

use crate::discover::characters::{CharacterReader, Characters};
use crate::model::assets::Font;
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::settings::{FontRule, Rule, Settings, last, matching};

pub(super) fn refine(
    fonts: &mut [Font],
    settings: &Settings,
    reader: &mut CharacterReader<'_>,
    diagnostics: &mut Diagnostics,
) {
    for font in fonts.iter_mut() {
        let rules = matching(&settings.fonts, &font.label);
        if font.sampling == Sampling::Linear {
            font.sampling = last(&rules, |rule| rule.filter)
                .map_or(settings.filter, |(filter, _)| filter)
                .into();
        }
        // A wider pattern may be meant for the outline fonts that it matches too.
        let is_named =
            |rule: &&&Rule<FontRule>| font.label.answers_to(|name| name == rule.pattern.text);
        if let Some(rule) = rules
            .iter()
            .filter(is_named)
            .find(|rule| rule.values.is_for_outlines() && rule.values.file.is_none())
        {
            let error = rule
                .pattern
                .place
                .error("a bitmap font has the size and the look that it was exported with", "");
            diagnostics.push(error.with_help(
                "remove the keys for outline fonts, or name a `.ttf` or `.otf` with `file`",
            ));
        }
        if let Some(characters) = diagnostics.take(reader.characters(&rules)).flatten() {
            diagnostics
                .take(subset(font, &characters).map_err(|error| error.in_file(&font.label.file)));
        }
        if let Some((name, _)) = last(&rules, |rule| rule.rename.as_ref()) {
            font.label.name.clone_from(name);
        }
    }
}

/// Keeps the wanted characters, and the glyph that stands for missing ones.
fn subset(font: &mut Font, wanted: &Characters) -> Result<(), Diagnostic> {
    wanted
        .check(&font.label.name, |character| font.characters.binary_search(&character).is_ok())?;
    let mut kept: Vec<u32> = (0..)
        .zip(&font.characters)
        .filter(|&(_, &character)| wanted.contains(character))
        .map(|(id, _)| id)
        .collect();
    font.characters.retain(|&character| wanted.contains(character));
    let new_id = |id: u32| kept.binary_search(&id).ok().map(|id| id as u32);
    let pairs = font.kerning.iter().filter_map(|(&[first, second], &amount)| {
        Some(([new_id(first)?, new_id(second)?], amount))
    });
    font.kerning = pairs.collect();
    if let Some(fallback) = font.fallback {
        font.fallback = new_id(fallback).or(Some(kept.len() as u32));
        if new_id(fallback).is_none() {
            kept.push(fallback);
        }
    }
    font.glyphs = kept.iter().map(|&id| std::mem::take(&mut font.glyphs[id as usize])).collect();
    Ok(())
}
