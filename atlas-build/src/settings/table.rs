//! Reads a TOML table key by key, so that one run reports every bad key and value.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::pattern::Pattern;
use super::place::{Place, Source};
use super::rule::Rule;
use super::setting::{Key, Setting};
use crate::run::diagnostic::{Diagnostics, Span, most_similar};

/// TOML gives a key that is written below a section to that section.
const ATLAS_KEYS: [&str; 12] = [
    "density_suffix",
    "dither",
    "files",
    "ignore",
    "include",
    "max_pages",
    "max_size",
    "merge_mirrored",
    "palette",
    "power_of_two",
    "rotate",
    "share_gutters",
];

pub(super) struct Table<'a> {
    source: &'a Arc<Source>,
    entries: &'a DeTable<'a>,
    known: Vec<&'static str>,
    /// Those of all tables so far.
    keys: &'a mut Vec<Arc<Key>>,
    diagnostics: &'a mut Diagnostics,
}

impl Table<'_> {
    /// Gives `read` the top-level table.
    pub(super) fn parse(
        source: &Arc<Source>,
        keys: &mut Vec<Arc<Key>>,
        diagnostics: &mut Diagnostics,
        read: impl FnOnce(&mut Table<'_>),
    ) {
        match DeTable::parse(&source.text) {
            Ok(root) => {
                Table { source, entries: root.get_ref(), known: Vec::new(), keys, diagnostics }
                    .visit(read)
            }
            Err(error) => {
                let place =
                    Place { source: Arc::clone(source), span: error.span().unwrap_or_default() };
                let help = syntax_help(&source.text, place.span.start);
                diagnostics.push(
                    place
                        .error("these settings are not valid TOML", error.message())
                        .with_help(help),
                );
            }
        }
    }

    /// Runs `read`, and reports the keys that it did not ask for.
    fn visit<T>(mut self, read: impl FnOnce(&mut Table<'_>) -> T) -> T {
        let value = read(&mut self);
        let mut unknown: Vec<_> =
            self.entries.keys().filter(|key| !self.known.contains(&&**key.get_ref())).collect();
        unknown.sort_by_key(|key| key.span().start);
        for key in unknown {
            let name = &**key.get_ref();
            let help = match most_similar(key.get_ref(), self.known.iter().copied()) {
                _ if ATLAS_KEYS.contains(&name) => "move it above the first section".to_owned(),
                _ if name == "loop" && self.known.contains(&"repeat") => {
                    "animations loop unless `repeat` gives a number of passes".to_owned()
                }
                Some(similar) => format!("did you mean `{similar}`?"),
                None => format!("the keys here are {}", self.known.join(", ")),
            };
            let message = format!("there is no setting `{}` here", key.get_ref());
            self.diagnostics.push(self.place(key.span()).error(message, "").with_help(help));
        }
        value
    }

    fn place(&self, span: Span) -> Place {
        Place { source: Arc::clone(self.source), span }
    }

    /// The value of `key`, if it is there and `convert` accepts it.
    pub(super) fn convert<T: DeserializeOwned, U>(
        &mut self,
        key: &'static str,
        convert: impl FnOnce(T, &Place) -> Result<U, String>,
    ) -> Setting<U> {
        self.known.push(key);
        let Some(value) = self.entries.get(key) else { return Setting::default() };
        let place = self.place(value.span());
        let typed = T::deserialize(ValueDeserializer::from(value.clone()))
            .map_err(|error| error.message().to_owned());
        let converted = typed.and_then(|typed| convert(typed, &place));
        let value = self.diagnostics.take(converted.map_err(|label| {
            let error = place.error(format!("`{key}` cannot have this value"), label);
            match form_of(key) {
                Some(form) => error.with_help(format!("`{key}` is {form}")),
                None => error,
            }
        }));
        value.map_or_else(Setting::default, |value| Setting::new(value, key, place, self.keys))
    }

    pub(super) fn get<T: DeserializeOwned>(&mut self, key: &'static str) -> Setting<T> {
        self.convert(key, |value, _| Ok(value))
    }

    pub(super) fn set<T: DeserializeOwned>(&mut self, key: &'static str, target: &mut T) {
        if let Some(value) = self.get(key).take() {
            *target = value;
        }
    }

    pub(super) fn within<T>(&mut self, key: &'static str, range: RangeInclusive<T>) -> Setting<T>
    where
        T: DeserializeOwned + PartialOrd + Display,
    {
        self.convert(key, |value, _| check(value, &range))
    }

    /// A list of exactly `N` numbers.
    pub(super) fn array<T, const N: usize>(
        &mut self,
        key: &'static str,
        range: RangeInclusive<T>,
    ) -> Setting<[T; N]>
    where
        T: DeserializeOwned + PartialOrd + Display,
    {
        self.convert(key, |values, _| numbers(values, &range))
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.entries.contains_key(key)
    }

    pub(super) fn patterns(&mut self, key: &'static str) -> Setting<Vec<Pattern>> {
        self.convert(key, |texts: Vec<Spanned<String>>, place| {
            let pattern = |text: &Spanned<String>| {
                Pattern::new(text.get_ref(), Place { span: text.span(), ..place.clone() })
            };
            Ok(texts.iter().map(pattern).collect())
        })
    }

    /// The sections `[key."pattern"]`, in the order written.
    pub(super) fn rules<T>(
        &mut self,
        key: &'static str,
        read: impl Fn(&mut Table<'_>) -> T,
    ) -> Vec<Rule<T>> {
        self.known.push(key);
        let Some(sections) = self.entries.get(key) else { return Vec::new() };
        let source = self.source;
        let misplaced = |span| {
            let place = Place { source: Arc::clone(source), span };
            place
                .error("this setting names no asset", "")
                .with_help(format!(r#"put it under [{key}."NAME"], or [{key}."**"] for all"#))
        };
        let Some(sections) = sections.get_ref().as_table() else {
            self.diagnostics.push(misplaced(sections.span()));
            return Vec::new();
        };
        let mut sections: Vec<_> = sections.iter().collect();
        sections.sort_by_key(|(name, _)| name.span().start);
        let mut rules = Vec::new();
        for (name, section) in sections {
            let DeValue::Table(entries) = section.get_ref() else {
                self.diagnostics.push(misplaced(name.span()));
                continue;
            };
            let pattern = Pattern::new(name.get_ref(), self.place(name.span()));
            let table = Table {
                source,
                entries,
                known: Vec::new(),
                keys: self.keys,
                diagnostics: self.diagnostics,
            };
            rules.push(Rule { pattern, values: table.visit(&read) });
        }
        rules
    }
}

/// What the numbers of a list stand for.
fn form_of(key: &str) -> Option<&'static str> {
    match key {
        "pivot" => Some("[x, y] as fractions of the size, such as [0.5, 1.0]"),
        "nine_patch" | "padding" => Some("[left, top, right, bottom], in pixels"),
        "grid" => Some("the [width, height] of a cell, in pixels"),
        "parts" => Some("a table such as { door = { rect = [x, y, width, height] } }"),
        _ => None,
    }
}

pub(super) fn check<T: PartialOrd + Display>(
    value: T,
    range: &RangeInclusive<T>,
) -> Result<T, String> {
    if range.contains(&value) {
        Ok(value)
    } else {
        Err(format!("expected a number from {} to {}", range.start(), range.end()))
    }
}

pub(super) fn numbers<T: PartialOrd + Display, const N: usize>(
    values: Vec<T>,
    range: &RangeInclusive<T>,
) -> Result<[T; N], String> {
    let values: Vec<T> =
        values.into_iter().map(|value| check(value, range)).collect::<Result<_, _>>()?;
    values.try_into().map_err(|_| format!("expected {N} numbers"))
}

/// The remedy for a syntax error at the byte `start`. The parser does not name what is invisible.
fn syntax_help(text: &str, start: usize) -> &'static str {
    let before = &text[..text.floor_char_boundary(start)];
    let line = text[before.rfind('\n').map_or(0, |end| end + 1)..].lines().next().unwrap_or("");
    if line.contains('\r') {
        "save the file with LF or CRLF line ends"
    } else if line.contains(|character: char| character.is_whitespace() && !character.is_ascii()) {
        "this line has a no-break or other special space; type an ordinary one"
    } else if line.starts_with("```") {
        "remove the Markdown code fence"
    } else {
        r#"put names in quotes, with forward slashes: [sprite."hero/*"]"#
    }
}
