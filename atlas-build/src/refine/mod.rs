//! The stage that applies the settings to what was imported.

mod animations;
mod cells;
mod cut;
mod fonts;
mod image_fonts;
mod numbered;
mod resample;
mod sprites;

use crate::discover::characters::CharacterReader;
use crate::import::Skipped;
use crate::import::outline::Baked;
use crate::model::assets::Assets;
use crate::model::names;
use crate::run::context::Context;
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::settings::{Packing, Palette, Pattern, Rule, Settings};

/// The assets in their final form, and the settings that later stages still need.
pub(crate) struct Refined {
    pub(crate) assets: Assets,
    pub(crate) packing: Packing,
    pub(crate) palette: Option<Palette>,
    pub(crate) skipped: Vec<Skipped>,
    pub(crate) warnings: Vec<Diagnostic>,
}

pub(crate) fn refine(
    Baked { settings, mut assets, outline_fonts, skipped }: Baked,
    reader: &mut CharacterReader<'_>,
    context: Context<'_>,
    diagnostics: &mut Diagnostics,
) -> Refined {
    excuse_patterns_of_broken_files(&settings, diagnostics);
    let mut image_fonts = image_fonts::cut(&mut assets, &settings.fonts, diagnostics);
    let cuts = cut::cut(&mut assets, &settings.sprites, context.budget, diagnostics);
    sprites::refine(&mut assets, &cuts.pivots, &settings, context, diagnostics);
    animations::refine(&mut assets, &cuts.strips, &settings.animations, diagnostics);
    fonts::refine_image_fonts(&mut image_fonts, &settings);
    fonts::refine(&mut assets.fonts, &settings, reader, diagnostics);
    assets.fonts.extend(image_fonts);
    assets.fonts.extend(outline_fonts.fonts);
    assets.files = outline_fonts.files;
    report_unmatched_sections(&assets, &settings, diagnostics);
    let palette = settings.palette();
    Refined { assets, packing: settings.packing, palette, skipped, warnings: settings.warnings() }
}

/// Reports the `[font]` and `[sheet]` sections that no stage has found a match for.
fn report_unmatched_sections(assets: &Assets, settings: &Settings, diagnostics: &mut Diagnostics) {
    for rule in &settings.fonts {
        let fonts = assets.fonts.iter().map(|font| &*font.label.name);
        if let Err(error) = rule.pattern.check_matched("font", fonts) {
            diagnostics
                .push(error.note(r#"`file = "fonts/NAME.ttf"` declares a font under a new name"#));
        }
    }
    for rule in &settings.sheets {
        let parts = assets.sprites.iter().filter(|sprite| sprite.label.name != sprite.label.root());
        diagnostics.take(rule.pattern.check_matched("sheet", parts.map(|part| part.label.root())));
    }
}

/// A file that could not be imported has been reported, and the settings for it are no second fault.
fn excuse_patterns_of_broken_files(settings: &Settings, diagnostics: &Diagnostics) {
    fn patterns<T>(rules: &[Rule<T>]) -> impl Iterator<Item = &Pattern> {
        rules.iter().map(|rule| &rule.pattern)
    }
    let assets = patterns(&settings.sprites).chain(patterns(&settings.animations));
    for pattern in assets.chain(patterns(&settings.sheets)).chain(patterns(&settings.fonts)) {
        for file in diagnostics.iter().filter_map(|diagnostic| diagnostic.file()) {
            let name = names::without_extension(file);
            let is_part = pattern.text.starts_with(names::split_number(name).0)
                && !names::split_number(name).0.is_empty();
            if is_part
                || [file, name, names::font_name(name)].iter().any(|name| pattern.matches(name))
            {
                pattern.excuse();
            }
        }
    }
}
