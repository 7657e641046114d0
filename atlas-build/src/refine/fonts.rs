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
        let rules = rules_of(font, settings);
        if let Some(characters) = diagnostics.take(reader.characters(&rules)).flatten() {
            diagnostics
                .take(subset(font, &characters).map_err(|error| error.in_file(&font.label.file)));
        }
        apply(font, &rules, settings);
    }
}

/// The `chars` of a font from an image have chosen its characters already.
pub(super) fn refine_image_fonts(fonts: &mut [Font], settings: &Settings) {
    for font in fonts {
        apply(font, &rules_of(font, settings), settings);
    }
}

/// A warning, if none of a font's characters has ink.
pub(super) fn blankness(font: &Font) -> Option<Diagnostic> {
    let glyphs = &font.glyphs[..font.characters.len()];
    if glyphs.iter().any(|glyph| !glyph.picture.is_empty()) {
        return None;
    }
    let warning = if font.characters.iter().any(|character| !character.is_whitespace()) {
        Diagnostic::new("all glyphs of this font are blank")
            .with_help("get or export the font again, or list it under `ignore` in atlas.toml")
    } else if font.shaping.is_none() {
        Diagnostic::new("this font has none of the characters that were chosen")
            .note("without a setting, a TrueType or OpenType font gets those of Western European text")
            .with_help(r#"choose others in its `[font]` section; `ranges = ["U+0020-U+10FFFF"]` takes all"#)
    } else {
        return None;
    };
    Some(warning.in_file(&font.label.file).into_warning())
}

/// The section that declares one image font may match the name of another's file.
fn rules_of<'a>(font: &Font, settings: &'a Settings) -> Vec<&'a Rule<FontRule>> {
    let mut rules = matching(&settings.fonts, &font.label);
    rules.retain(|rule| rule.values.image().is_none() || rule.pattern.text == font.label.name);
    rules
}

fn apply(font: &mut Font, rules: &[&Rule<FontRule>], settings: &Settings) {
    if font.sampling == Sampling::Linear {
        font.sampling = settings.sampling(last(rules, |rule| rule.filter.cloned()));
        font.smooth = settings.is_smooth(last(rules, |rule| rule.smooth.cloned()));
    }
    if let Some((name, _)) = last(rules, |rule| rule.rename.get()) {
        font.label.name.clone_from(name);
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
