//! Which characters a font is to have.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde_json::Value;
use unicode_normalization::char::canonical_combining_class;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};
use walkdir::{DirEntry, WalkDir};

use crate::discover::files::{self, File};
use crate::discover::sources::Sources;
use crate::model::names;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits;
use crate::settings::{self, FontRule, Ignore, Pattern, Rule, last};

const MOST_LISTED: usize = 10;

#[derive(Debug, Default)]
pub(crate) struct Characters {
    /// Those that the font must have, each with the first file that uses it. One that is only a part
    /// of a decomposed letter comes with the composed letter, which serves as well.
    required: BTreeMap<(char, Option<char>), String>,
    /// Those of `required`, and what they compose into.
    declared: BTreeSet<char>,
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
            || self.is_declared(character)
            || self.ranges.iter().any(|range| range.contains(&character))
    }

    /// Whether a text has it, as opposed to a range.
    pub(crate) fn is_declared(&self, character: char) -> bool {
        self.declared.contains(&character)
    }

    /// Fails if a required character is not among those that the font `has`.
    pub(crate) fn check(&self, font: &str, has: impl Fn(char) -> bool) -> Result<(), Diagnostic> {
        let mut missing = Vec::new();
        for (&(character, composed), file) in &self.required {
            if !has(character) && !composed.is_some_and(&has) {
                missing.push((composed.unwrap_or(character), file));
            }
        }
        missing.sort();
        missing.dedup_by_key(|(character, _)| *character);
        let describe = |character: char| format!("`{character}` (U+{:04X})", u32::from(character));
        let mut error = Diagnostic::new(match missing[..] {
            [] => return Ok(()),
            [(character, _)] => format!("the font `{font}` lacks {}", describe(character)),
            _ => format!("the font `{font}` lacks {} characters", missing.len()),
        });
        for &(character, file) in missing.iter().take(MOST_LISTED) {
            error = error.note(format!("{} is used in `{file}`", describe(character)));
        }
        Err(error.with_help("list a font that has what is missing under `fallback`, if this is a TrueType or OpenType font; or use another font, or change the text"))
    }

    fn require(&mut self, text: &str, file: &str) {
        for letter in Vec::from_iter(text.chars()).chunk_by(|_, &next| joins_previous(next)) {
            let mut composed = None;
            if letter.len() > 1 {
                let normal = Vec::from_iter(letter.iter().copied().nfc());
                composed = (normal.len() == 1).then_some(normal[0]);
                self.declared.extend(normal);
            }
            for &character in letter.iter().filter(|&&it| !atlas_format::is_invisible(it)) {
                self.required.entry((character, composed)).or_insert_with(|| file.to_owned());
                self.declared.insert(character);
            }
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

/// Whether Unicode may compose a character with what comes before it.
fn joins_previous(character: char) -> bool {
    !character.is_ascii()
        && (canonical_combining_class(character) != 0
            || is_nfc_quick([character].into_iter()) == IsNormalized::Maybe)
}

/// Reads the files that `chars_from` names. They may be ignored, or lie outside the asset directory.
pub(crate) struct CharacterReader<'a> {
    pub(crate) directory: &'a Path,
    pub(crate) inputs: &'a mut Vec<PathBuf>,
    pub(crate) sources: &'a mut Sources,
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
        let watched = self.directory.join(if wild.is_empty() { literal } else { folder });
        // Watching a package would take in `target`, and then every build would rerun.
        let is_package = watched.join("Cargo.toml").is_file();
        if !is_package {
            self.inputs.push(watched.clone());
        }
        let mut files = if is_package {
            package_files(&watched, &pattern.text[folder.len()..])
        } else if !wild.is_empty() {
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
        self.sources.files.extend(found.iter().map(|file| file.disk_path.clone()));
        if is_package {
            self.watch_singly(&found, wild);
        }
        pattern.check_matched("file", others.iter().map(|file| &*file.path))?;
        Ok(found)
    }

    /// Cargo follows each file. A new one beside them shows in the listing of their folder.
    fn watch_singly(&mut self, files: &[File], wild: &str) {
        self.inputs.extend(files.iter().map(|file| file.disk_path.clone()));
        let ending = wild.rsplit(['*', '?', ']', '/']).next().unwrap_or_default();
        let folders = BTreeSet::from_iter(files.iter().filter_map(|file| file.disk_path.parent()));
        let listings = folders.into_iter().map(|folder| (folder.to_owned(), ending.to_owned()));
        self.sources.listings.extend(listings);
    }
}

/// The files of a package that `pattern` can reach, without those of a target directory.
fn package_files(package: &Path, pattern: &str) -> Vec<File> {
    let depth = if pattern.contains("**") { usize::MAX } else { pattern.split('/').count() };
    let is_wanted = |entry: &DirEntry| {
        !entry.file_name().as_encoded_bytes().starts_with(b".")
            && !entry.path().join("CACHEDIR.TAG").exists()
    };
    let entries = WalkDir::new(package).min_depth(1).max_depth(depth).follow_links(true);
    let entries = entries.into_iter().filter_entry(is_wanted).take(limits::ENTRIES).flatten();
    let file = |entry: DirEntry| {
        let below = entry.path().strip_prefix(package).ok()?.to_string_lossy();
        Some(File::new(&below.replace(std::path::MAIN_SEPARATOR, "/"), entry.path().to_owned()))
    };
    entries.filter(|entry| entry.file_type().is_file()).filter_map(file).collect()
}
