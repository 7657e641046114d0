//! SVG files, which resvg draws at their density.
//!
//! All that one may read is settled before it is drawn, so the cache knows it, and a hot reload
//! without the feature can use what the build script drew.

#[cfg(feature = "svg")]
mod draw;
#[cfg(feature = "svg")]
mod unsupported;

use quick_xml::escape::unescape;
use quick_xml::events::Event;
use serde::Serialize;

use super::images::join;
use super::{density, xml};
use crate::discover::files::{self, File, Files};
use crate::model::assets::Assets;
use crate::model::names;
use crate::run::cache::Key;
use crate::run::context::Context;
use crate::run::diagnostic::Diagnostic;
use crate::settings::{Settings, last, matching};

/// All inputs of drawing one file.
#[derive(Serialize)]
pub(super) struct Drawing<'a> {
    pub(super) file: &'a File,
    density: f32,
    /// Patterns for the ids of the elements that are sprites. If there are none, the whole is.
    elements: Vec<String>,
    /// The files that it names, by its words for them.
    pub(super) links: Vec<(String, &'a File)>,
    /// Those of the asset directory, if it may have text.
    fonts: Vec<&'a File>,
}

impl<'a> Drawing<'a> {
    pub(super) fn new(
        file: &'a File,
        files: &'a Files,
        settings: &Settings,
        context: Context<'_>,
    ) -> Result<Self, Diagnostic> {
        let rules = matching(&settings.sprites, &density::label(file.name(), &file.path, settings));
        let (links, has_text) =
            context.cached(Key::of_job(&("SVG links", file)), |_| skim(file))?;
        let find = |link: String| {
            let path =
                join(names::folder(&file.path), &names::composed(&unquoted(&link)))?.to_lowercase();
            let is_absolute = link.starts_with(['/', '\\']) || link.contains(':');
            let found =
                files.iter().find(|file| !is_absolute && file.path.to_lowercase() == path)?;
            Some((link, found))
        };
        let links: Vec<_> = links.into_iter().filter_map(find).collect();
        let has_text = has_text || links.iter().any(|(_, file)| file.extension == "svg");
        let is_font = |file: &&File| has_text && matches!(&*file.extension, "otf" | "ttc" | "ttf");
        Ok(Self {
            file,
            density: last(&rules, |rule| rule.density.cloned()).map_or(1.0, |(it, _)| it),
            elements: last(&rules, |rule| rule.elements.cloned())
                .map(|(it, _)| it)
                .unwrap_or_default(),
            links,
            fonts: files.iter().filter(is_font).collect(),
        })
    }

    #[cfg(feature = "svg")]
    pub(super) fn run(&self, context: Context<'_>) -> Result<Assets, Diagnostic> {
        unsupported::check(&files::text(self.file.bytes()?)).map_err(|it| self.file.quote(it))?;
        let label = crate::model::label::Label::new(self.file.name(), &self.file.path);
        Ok(Assets { sprites: draw::sprites(self, &label, context.budget)?, ..Assets::default() })
    }

    #[cfg(not(feature = "svg"))]
    pub(super) fn run(&self, _: Context<'_>) -> Result<Assets, Diagnostic> {
        let error = super::include::missing_feature("an SVG", "svg");
        Err(error.note(
            "if that is there, and this is a hot reload, give the runtime its feature `svg` too",
        ))
    }
}

/// The paths that it names, and whether it may have text.
fn skim(file: &File) -> Result<(Vec<String>, bool), Diagnostic> {
    let (text, mut links) = (files::text(file.bytes()?), Vec::new());
    // What is broken is for resvg to report.
    _ = xml::walk(&text, |event, _| {
        if let Event::Start(element) | Event::Empty(element) = event {
            let attributes = element.attributes().flatten().filter(|it| it.key.0.ends_with("href"));
            let paths = attributes
                .filter(|it| !it.value.starts_with('#') && !it.value.starts_with("data:"));
            links.extend(paths.filter_map(|it| Some(unescape(&it.value).ok()?.into_owned())));
        }
        Ok(())
    });
    Ok((links, text.contains("text") || text.contains("svg+xml")))
}

/// A link is a URL, in which an editor writes a space as `%20`.
fn unquoted(link: &str) -> String {
    percent_encoding::percent_decode_str(link).decode_utf8_lossy().into_owned()
}
