//! Which characters a font is to have.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::discover::files::{self, File};
use crate::model::names;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits;
use crate::settings::{self, FontRule, Ignore, Pattern, Rule, last};

const MOST_LISTED: usize = 10;

#[derive(Debug, Default)]
pub(crate) struct Characters {
    /// Those that the font must have, each with the first file that uses it.
    required: BTreeMap<char, String>,
    /// Those that are taken if the font has them.
    ranges: Vec<RangeInclusive<char>>,
}

impl Characters {
    /// ASCII, Latin-1, and the other punctuation and letters of Western European text.
    #[cfg(feature = "outline-fonts")]
    pub(crate) fn western() -> Self {
        let singles = "ŒœŸ–—‘’‚“”„•…€™".chars().map(|character| character..=character);
        Self { ranges: singles.chain([' '..='ÿ']).collect(), ..Self::default() }
    }

    pub(crate) fn contains(&self, character: char) -> bool {
        character == ' '
            || self.required.contains_key(&character)
            || self.ranges.iter().any(|range| range.contains(&character))
    }

    /// Fails if a required character is not among those that the font `has`.
    pub(crate) fn check(&self, font: &str, has: impl Fn(char) -> bool) -> Result<(), Diagnostic> {
        let missing: Vec<_> =
            self.required.iter().filter(|&(&character, _)| !has(character)).collect();
        let describe = |character: char| format!("`{character}` (U+{:04X})", u32::from(character));
        let mut error = Diagnostic::new(match missing[..] {
            [] => return Ok(()),
            [(&character, _)] => format!("the font `{font}` lacks {}", describe(character)),
            _ => format!("the font `{font}` lacks {} characters", missing.len()),
        });
        for &(&character, file) in missing.iter().take(MOST_LISTED) {
            error = error.note(format!("{} is used in `{file}`", describe(character)));
        }
        Err(error.with_help("list a font that has what is missing under `fallback`, if this is a TrueType or OpenType font; or use another font, or change the text"))
    }

    fn require(&mut self, text: &str, file: &str) {
        for character in text.chars().filter(|&character| !atlas_format::is_invisible(character)) {
            self.required.entry(character).or_insert_with(|| file.to_owned());
        }
    }

    /// JSON may spell its characters as escapes, and its keys and brackets are never shown.
    fn require_json(&mut self, value: &Value, file: &str) {
        match value {
            Value::String(text) => self.require(text, file),
            Value::Array(values) => values.iter().for_each(|value| self.require_json(value, file)),
            Value::Object(values) => {
                values.values().for_each(|value| self.require_json(value, file))
            }
            Value::Null | Value::Bool(_) | Value::Number(_) => {}
        }
    }
}

/// Reads the files that `chars_from` names. They may be ignored, or lie outside the asset directory.
pub(crate) struct CharacterReader<'a> {
    pub(crate) directory: &'a Path,
    pub(crate) inputs: &'a mut Vec<PathBuf>,
}

impl CharacterReader<'_> {
    /// `None` if the rules do not choose characters.
    pub(crate) fn characters(
        &mut self,
        rules: &[&Rule<FontRule>],
    ) -> Result<Option<Characters>, Diagnostic> {
        let chars = last(rules, |rule| rule.chars.get());
        let ranges = last(rules, |rule| rule.ranges.cloned());
        let patterns = last(rules, |rule| rule.chars_from.get());
        if chars.is_none() && ranges.is_none() && patterns.is_none() {
            return Ok(None);
        }
        let mut characters = Characters {
            ranges: ranges.map(|(ranges, _)| ranges).unwrap_or_default(),
            ..Characters::default()
        };
        if let Some((chars, _)) = chars {
            characters.require(chars, settings::FILE);
        }
        // A game shows numbers and names that are in no locale file.
        if patterns.is_some() {
            characters.ranges.push(' '..='~');
        }
        for pattern in patterns.into_iter().flat_map(|(patterns, _)| patterns) {
            for file in self.files(pattern)? {
                file.check_length(limits::DESCRIPTOR_BYTES)?;
                let text = files::text(file.bytes()?);
                match serde_json::from_str(&text) {
                    Ok(json) if file.extension == "json" => {
                        characters.require_json(&json, &file.path)
                    }
                    _ => characters.require(&text, &file.path),
                }
            }
        }
        Ok(Some(characters))
    }

    fn files(&mut self, pattern: &Pattern) -> Result<Vec<File>, Diagnostic> {
        let (literal, wild) =
            pattern.text.split_at(pattern.text.find(['*', '?', '[']).unwrap_or(pattern.text.len()));
        let folder = names::folder(literal);
        // Watching more than is named could take in `target`, and then every build would rerun.
        let watched = self.directory.join(if wild.is_empty() { literal } else { folder });
        self.inputs.push(watched.clone());
        let mut files = if !wild.is_empty() {
            files::walk(&watched, &Ignore::default(), &mut Vec::new()).unwrap_or_default()
        } else if watched.is_file() {
            vec![File::new(names::file_name(literal), watched)]
        } else {
            Vec::new()
        };
        for file in &mut files {
            file.path.insert_str(0, folder);
        }
        files.sort_by(|a, b| a.path.cmp(&b.path));
        let (found, others): (Vec<File>, Vec<File>) =
            files.into_iter().partition(|file| pattern.matches(&file.path));
        pattern.check_matched("file", others.iter().map(|file| &*file.path))?;
        Ok(found)
    }
}
