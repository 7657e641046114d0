//! The kinds of file that are read only where `include` names them.

use super::skipped::Skipped;
use super::xml;
use crate::discover::files::{self, File, Files};
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::settings::Pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Tiled,
    Ldtk,
    Svg,
}

impl Kind {
    pub(crate) fn of(file: &File) -> Option<Self> {
        match &*file.extension {
            "tmx" | "tmj" => Some(Self::Tiled),
            "ldtk" => Some(Self::Ldtk),
            "svg" => Some(Self::Svg),
            "xml" | "json" => Self::of_text(&files::text(&file.head().ok()?)),
            _ => None,
        }
    }

    /// Tiled sorts the keys of JSON, so the start of a large map has only the first of them.
    fn of_text(head: &str) -> Option<Self> {
        let has = |key: &str| head.contains(&format!("\"{key}\""));
        if head.trim_start().starts_with('<') {
            (xml::root(head)? == "map" && head.contains("tilewidth")).then_some(Self::Tiled)
        } else if has("jsonVersion") && has("defs") {
            Some(Self::Ldtk)
        } else {
            let is_map = has("infinite") || has("tilelayer") || has("objectgroup") || has("data");
            (has("layers") && has("height") && is_map).then_some(Self::Tiled)
        }
    }

    /// What it is called, the feature that reads it, and whether that is on.
    fn facts(self) -> (&'static str, &'static str, bool) {
        match self {
            Self::Tiled => ("a Tiled map", "tiled", cfg!(feature = "tiled")),
            Self::Ldtk => ("an LDtk project", "ldtk", cfg!(feature = "ldtk")),
            // Its job asks for the feature, unless the cache has the picture.
            Self::Svg => ("an SVG", "svg", true),
        }
    }
}

/// The files that `patterns` name. The others of those kinds are `skipped`.
pub(super) fn select<'a>(
    files: &'a Files,
    patterns: &[Pattern],
    skipped: &mut Vec<Skipped>,
    diagnostics: &mut Diagnostics,
) -> Vec<(&'a File, Kind)> {
    let candidates: Vec<_> =
        files.iter().filter_map(|file| Some((file, Kind::of(file)?))).collect();
    let mut included = Vec::new();
    for &(file, kind) in &candidates {
        let (name, feature, is_read) = kind.facts();
        if patterns.iter().filter(|pattern| pattern.matches_file(&file.path)).count() == 0 {
            let reason = format!("{name}, which `include` in atlas.toml does not name");
            skipped.push(Skipped { file: file.path.clone(), source: String::new(), reason });
        } else if is_read {
            included.push((file, kind));
        } else {
            diagnostics.push(missing_feature(name, feature).in_file(&file.path));
        }
    }
    for pattern in patterns {
        let paths = candidates.iter().map(|(file, _)| &*file.path);
        diagnostics.take(pattern.check_matched("map, project or SVG", paths));
    }
    included
}

pub(super) fn missing_feature(what: &str, feature: &str) -> Diagnostic {
    Diagnostic::new(format!("{what} needs the feature `{feature}`")).with_help(format!(
        "under [build-dependencies] in Cargo.toml, write \
         atlas-build = {{ package = \"atlas2d-build\", version = \"{}\", features = [\"{feature}\"] }}",
        env!("CARGO_PKG_VERSION")
    ))
}
