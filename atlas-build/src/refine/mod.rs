//! The stage that applies the settings to what was imported.

mod animations;
mod cells;
mod cut;
mod fonts;
mod image_fonts;
mod numbered;
pub(crate) mod plain;
mod references;
mod resample;
mod sprites;
mod tiles;

use std::collections::HashSet;

use crate::discover::characters::CharacterReader;
use crate::import::Skipped;
use crate::import::lone;
use crate::import::outline::Baked;
use crate::model::assets::Assets;
use crate::model::names;
use crate::run::context::Context;
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::settings::{KnownNames, Packing, Palette, Rules, Settings, Wishes};

/// The assets in their final form, and the settings that later stages still need.
pub(crate) struct Refined {
    pub(crate) assets: Assets,
    pub(crate) packing: Packing,
    #[cfg_attr(not(feature = "export"), expect(dead_code, reason = "only an export reads it"))]
    pub(crate) wishes: Wishes,
    pub(crate) palette: Option<Palette>,
    pub(crate) skipped: Vec<Skipped>,
    pub(crate) warnings: Vec<Diagnostic>,
}

/// There is no result if the settings would make too many sprites.
pub(crate) fn refine(
    Baked { settings, mut assets, outline_fonts, skipped, mut warnings }: Baked,
    reader: &mut CharacterReader<'_>,
    context: Context<'_>,
    diagnostics: &mut Diagnostics,
) -> Option<Refined> {
    excuse_patterns_of_broken_files(&settings, diagnostics);
    let mut image_fonts = image_fonts::cut(&mut assets, &settings.fonts, diagnostics);
    let earlier_errors = diagnostics.len();
    let cuts = cut::cut(&mut assets, &settings.sprites, context.budget, diagnostics)?;
    sprites::refine(&mut assets, &cuts.pivots, &settings, context, diagnostics);
    lone::note_cuts(&mut assets);
    // Only a whole build can report them.
    if diagnostics.len() > earlier_errors {
        assets.lone_files.clear();
    }
    tiles::refine(&mut assets, &settings);
    animations::refine(&mut assets, &cuts.strips, &settings.animations, diagnostics);
    fonts::refine_image_fonts(&mut image_fonts, &settings);
    fonts::refine(&mut assets.fonts, &settings, reader, diagnostics);
    assets.fonts.extend(image_fonts);
    assets.fonts.extend(outline_fonts.fonts);
    assets.files = outline_fonts.files;
    if settings.packing.is_plain {
        diagnostics.take(plain::refine(&mut assets))?;
    }
    report_unmatched_sections(&assets, &settings, diagnostics);
    let palette = settings.palette();
    warnings.extend(assets.fonts.iter().filter_map(fonts::blankness));
    warnings.append(&mut assets.levels.warnings);
    warnings.extend(settings.warnings());
    let Settings { packing, wishes, .. } = settings;
    Some(Refined { assets, packing, wishes, palette, skipped, warnings })
}

/// Reports the `[font]` and `[sheet]` sections that no stage has found a match for.
fn report_unmatched_sections(assets: &Assets, settings: &Settings, diagnostics: &mut Diagnostics) {
    let mut fonts = KnownNames::new("font", assets.fonts.iter().map(|font| &*font.label.name));
    for rule in &settings.fonts {
        if let Err(error) = fonts.check(&rule.pattern) {
            diagnostics
                .push(error.note(r#"`file = "fonts/NAME.ttf"` declares a font under a new name"#));
        }
    }
    let parts = assets.sprites.iter().filter(|sprite| sprite.label.name != sprite.label.root());
    let mut sheets = KnownNames::new("sheet", parts.map(|part| part.label.root()));
    for rule in &settings.sheets {
        diagnostics.take(sheets.check(&rule.pattern));
    }
}

/// A file that could not be imported has been reported, and the settings for it are no second fault.
fn excuse_patterns_of_broken_files(settings: &Settings, diagnostics: &Diagnostics) {
    let files: HashSet<&str> = diagnostics.iter().filter_map(Diagnostic::file).collect();
    if !files.is_empty() {
        excuse_patterns(&settings.sprites, &files);
        excuse_patterns(&settings.animations, &files);
        excuse_patterns(&settings.sheets, &files);
        excuse_patterns(&settings.fonts, &files);
    }
}

/// Excuses the patterns that match one of `files`, or may name a part of one.
fn excuse_patterns<T>(rules: &Rules<T>, files: &HashSet<&str>) {
    let mut stems = HashSet::new();
    for &file in files {
        let name = names::without_extension(file);
        stems.insert(names::split_number(name).0);
        let spellings = [file, name, names::font_name(name)];
        for rule in rules.candidates(spellings) {
            if spellings.iter().any(|name| rule.pattern.fits(name)) {
                rule.pattern.excuse();
            }
        }
    }
    for rule in rules {
        let text = &rule.pattern.text;
        if (1..=text.len()).filter_map(|end| text.get(..end)).any(|start| stems.contains(start)) {
            rule.pattern.excuse();
        }
    }
}
