//! The stage that bakes TrueType and OpenType fonts into glyph pictures, as the settings ask.

#[cfg(feature = "outline-fonts")]
mod bake;
#[cfg(feature = "outline-fonts")]
mod columns;
#[cfg(feature = "outline-fonts")]
mod ink;
#[cfg(feature = "outline-fonts")]
mod pairs;
#[cfg(feature = "outline-fonts")]
mod unit;

use super::{Imported, Skipped};
use crate::discover::characters::CharacterReader;
use crate::discover::files::File;
use crate::model::assets::Assets;
use crate::model::label::Label;
use crate::model::names;
use crate::run::context::Context;
use crate::run::diagnostic::{Diagnostic, Diagnostics, most_similar};
use crate::settings::{Filter, Pattern, Rule, Setting, Settings, last, matching};

const WOFF: &str = "WOFF and WOFF2 fonts are not read";
const CONVERT_WOFF: &str = "use the font's `.ttf` or `.otf` file; `fonttools ttLib FONT.woff2 -o FONT.ttf` makes one from either kind";

/// All assets, before the settings for sprites, animations and bitmap fonts are applied.
pub(crate) struct Baked {
    pub(crate) settings: Settings,
    pub(crate) assets: Assets,
    /// The outline fonts and the files that they embed. Their settings are applied already.
    pub(crate) outline_fonts: Assets,
    pub(crate) skipped: Vec<Skipped>,
    pub(crate) warnings: Vec<Diagnostic>,
}

/// What holds for all fonts of a build.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "outline-fonts"), expect(dead_code, reason = "only baking reads it"))]
struct Defaults<'a> {
    filter: &'a Setting<Filter>,
    always_kerns: bool,
}

/// Bakes the fonts that the settings declare, and one for each font file that they do not mention.
pub(crate) fn bake_fonts(
    Imported { settings, files, assets, skipped }: Imported,
    always_kerns: bool,
    reader: &mut CharacterReader<'_>,
    context: Context<'_>,
    diagnostics: &mut Diagnostics,
) -> Baked {
    let rules = &settings.fonts;
    let is_font = |file: &&File| matches!(&*file.extension, "otf" | "ttc" | "ttf");
    let font_files: Vec<&File> = files.iter().filter(is_font).collect();
    let mut fonts = Vec::new();
    for Rule { pattern, values } in rules {
        let Some(path) = values.file.get().filter(|_| values.image().is_none()) else { continue };
        pattern.excuse();
        let file = diagnostics.take(find(path, &font_files));
        fonts.extend(file.map(|file| (Label::new(&pattern.text, &file.path), file)));
    }
    let mentioned = rules.iter().flat_map(|rule| {
        rule.values.file.peek().into_iter().chain(rule.values.fallback.peek().into_iter().flatten())
    });
    for &file in &font_files {
        if !mentioned.clone().any(|path| names_file(path, file)) {
            fonts.push((Label::of_font(&file.path), file));
        }
    }

    let (mut outline_fonts, defaults) =
        (Assets::default(), Defaults { filter: &settings.filter, always_kerns });
    let mut warnings = Vec::new();
    for (label, file) in fonts {
        // The section that declares one font may match the name of another's file.
        let mut rules = matching(rules, &label);
        rules.retain(|rule| rule.values.file.peek().is_none() || rule.pattern.text == label.name);
        let fallbacks =
            last(&rules, |rule| rule.fallback.get()).map_or(&[][..], |(paths, _)| paths);
        let files =
            [Ok(file)].into_iter().chain(fallbacks.iter().map(|path| find(path, &font_files)));
        let first_new = outline_fonts.fonts.len();
        let added = files.collect::<Result<Vec<_>, _>>().and_then(|files| {
            bake::add(&mut outline_fonts, label, &files, &rules, defaults, context, reader)
        });
        let doubts = diagnostics.take(added.map_err(|error| error.in_file(&file.path)));
        warnings
            .extend(doubts.into_iter().flatten().map(|it| it.in_file(&file.path).into_warning()));
        for font in &mut outline_fonts.fonts[first_new..] {
            font.smooth = settings.is_smooth(last(&rules, |rule| rule.smooth.cloned()));
        }
    }
    Baked { settings, assets, outline_fonts, skipped, warnings }
}

fn names_file(path: &Pattern, file: &File) -> bool {
    path.text.to_lowercase() == file.path.to_lowercase()
}

fn find<'a>(path: &Pattern, files: &[&'a File]) -> Result<&'a File, Diagnostic> {
    files.iter().copied().find(|file| names_file(path, file)).ok_or_else(|| {
        if [".woff", ".woff2"].iter().any(|ending| path.text.to_lowercase().ends_with(ending)) {
            return path.place.error(WOFF, "").with_help(CONVERT_WOFF);
        }
        let paths = || files.iter().map(|file| &*file.path);
        let namesake =
            paths().find(|other| names::file_name(other) == names::file_name(&path.text));
        let help = match namesake.or_else(|| most_similar(&path.text, paths())) {
            Some(similar) => format!("did you mean `{similar}`?"),
            None => "name a `.ttf` or `.otf` file by its path below the asset directory".to_owned(),
        };
        path.place.error(format!("there is no font file `{}`", path.text), "").with_help(help)
    })
}

#[cfg(not(feature = "outline-fonts"))]
mod bake {
    use super::*;
    use crate::settings::FontRule;

    pub(super) fn add(
        _: &mut Assets,
        _: Label,
        _: &[&File],
        _: &[&Rule<FontRule>],
        _: Defaults<'_>,
        _: Context<'_>,
        _: &mut CharacterReader<'_>,
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        Err(Diagnostic::new("TrueType and OpenType fonts need the feature `outline-fonts`")
            .with_help(
                "switch it on for `atlas2d-build`, or list the file under `ignore` in atlas.toml",
            ))
    }
}
