//! What went wrong, where, and what to do about it.

use std::collections::HashSet;
use std::fmt;
use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

/// A longer line, as minified JSON has, is pointed at and not shown.
const LONGEST_EXCERPT: usize = 1000;

/// Bytes of a descriptor's text.
pub(crate) type Span = Range<usize>;

/// One problem. It prints like an error or a warning of rustc's.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Details {
    is_warning: bool,
    message: String,
    file: Option<String>,
    span: Option<Span>,
    label: String,
    excerpt: Option<Excerpt>,
    notes: Vec<String>,
    help: Option<String>,
    wants_distance_field: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Excerpt {
    line_number: usize,
    line: String,
    span: Span,
}

impl Diagnostic {
    /// What is wrong, in one sentence.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The path of the file at fault, if there is one.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line at fault, counted from 1, if the problem is in a text.
    pub fn line(&self) -> Option<usize> {
        self.0.excerpt.as_ref().map(|excerpt| excerpt.line_number)
    }

    /// The suggested remedy, if there is one.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// Whether the file is a font that `distance_field = "msdf"` would mend, for `cargo atlas init`.
    #[doc(hidden)]
    pub fn wants_distance_field(&self) -> bool {
        self.0.wants_distance_field
    }

    pub(crate) fn for_want_of_distance_field(mut self) -> Self {
        self.0.wants_distance_field = true;
        self
    }

    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    /// Names the file, by its path below the asset directory, unless one is named already.
    pub(crate) fn in_file(mut self, path: &str) -> Self {
        self.0.file.get_or_insert_with(|| path.to_owned());
        self
    }

    /// Points into the text that [`Self::in_source`] will supply.
    pub(crate) fn at(mut self, span: impl Into<Option<Span>>, label: impl Into<String>) -> Self {
        self.0.span = span.into();
        self.0.label = label.into();
        self
    }

    /// Names the file and quotes its text, unless the problem is another file's.
    pub(crate) fn in_source(self, path: &str, text: &str) -> Self {
        if self.0.file.is_some() { self } else { self.quote(text).in_file(path) }
    }

    /// Quotes the line of `text` that [`Self::at`] points into.
    pub(crate) fn quote(self, text: &str) -> Self {
        self.quote_below(0, text)
    }

    /// As [`Self::quote`], for the rest of a text after its first lines.
    pub(crate) fn quote_below(mut self, lines_above: usize, rest: &str) -> Self {
        self.0.excerpt = self.0.span.take().map(|span| Excerpt::new(lines_above, rest, span));
        self
    }

    pub(crate) fn into_warning(mut self) -> Self {
        self.0.is_warning = true;
        self
    }

    /// The place, the message and the help, with no character that could end a line.
    pub(crate) fn one_line(&self) -> String {
        let Details { message, notes, help, .. } = &*self.0;
        let place = self.file().zip(self.line()).map(|(file, line)| format!("{file}:{line}: "));
        let sentences: Vec<&str> =
            [message].into_iter().chain(notes).chain(help).map(String::as_str).collect();
        printable(&(place.unwrap_or_default() + &sentences.join("; ")))
    }

    pub(crate) fn note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }
}

impl Excerpt {
    fn new(lines_above: usize, text: &str, span: Span) -> Self {
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..].find(['\r', '\n']).map_or(text.len(), |end| start + end);
        let end = text.ceil_char_boundary(span.end.clamp(start, line_end));
        Self {
            line_number: lines_above + text[..line_start].matches('\n').count() + 1,
            line: text[line_start..line_end].to_owned(),
            span: start - line_start..end - line_start,
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { message, file, label, excerpt, notes, help, .. } = &*self.0;
        let level = if self.0.is_warning { Level::WARNING } else { Level::ERROR };
        let mut group = Group::with_title(level.primary_title(printable(message)));
        let mut label = (!label.is_empty()).then(|| printable(label));
        group = match (file.as_deref().map(printable), excerpt) {
            (file, Some(excerpt)) if excerpt.line.len() <= LONGEST_EXCERPT => {
                let mark = AnnotationKind::Primary.span(excerpt.span.clone()).label(label.take());
                let snippet = Snippet::source(&excerpt.line).line_start(excerpt.line_number);
                group.element(snippet.path(file).annotation(mark))
            }
            (Some(file), Some(Excerpt { line_number, line, span })) => {
                let column = line[..span.start].chars().count() + 1;
                group.element(Origin::path(file).line(*line_number).char_column(column))
            }
            (Some(file), None) => group.element(Origin::path(file)),
            (None, _) => group,
        };
        let notes = label.iter().chain(notes).map(|note| Level::NOTE.message(printable(note)));
        let help = help.iter().map(|help| Level::HELP.message(printable(help)));
        formatter.write_str(&Renderer::plain().render(&[group.elements(notes).elements(help)]))
    }
}

/// File names may hold line breaks and terminal escapes.
fn printable(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if character.is_control() {
            escaped.extend(character.escape_debug());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// The candidate that `wanted` is most likely a slip for.
pub(crate) fn most_similar<'a>(
    wanted: &str,
    candidates: impl Iterator<Item = &'a str>,
) -> Option<&'a str> {
    let wanted = wanted.to_lowercase();
    let similarity = |candidate: &str| {
        strsim::normalized_damerau_levenshtein(&wanted, &candidate.to_lowercase())
    };
    let comparable =
        candidates.filter(|candidate| candidate.len().max(wanted.len()) <= LONGEST_EXCERPT);
    let scored = comparable.map(|candidate| (similarity(candidate), candidate));
    scored
        .filter(|&(score, _)| score >= 0.5)
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, name)| name)
}

/// All problems of a build. `Display` prints each, and then their number.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// Iterates over the problems, in the order found.
    pub fn iter(&self) -> std::slice::Iter<'_, Diagnostic> {
        self.0.iter()
    }

    /// The number of problems.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no problems.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn push(&mut self, diagnostic: Diagnostic) {
        self.0.push(diagnostic);
    }

    /// Keeps the errors of `result`, and passes its value on.
    pub(crate) fn take<T>(&mut self, result: Result<T, impl Into<Self>>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(errors) => {
                self.0.extend(errors.into());
                None
            }
        }
    }

    /// `value`, unless there are problems.
    pub(crate) fn or<T>(self, value: T) -> Result<T, Self> {
        if self.is_empty() { Ok(value) } else { Err(self) }
    }

    /// Prefixes paths with the asset directory, and removes duplicates.
    pub(crate) fn below(mut self, directory: &Path) -> Self {
        let mut seen = HashSet::new();
        self.0.retain(|diagnostic| seen.insert(diagnostic.clone()));
        let directory = directory.to_string_lossy();
        for file in self.0.iter_mut().filter_map(|diagnostic| diagnostic.0.file.as_mut()) {
            *file = format!("{}/{file}", directory.trim_end_matches(['/', '\\']));
        }
        self
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl FromIterator<Diagnostic> for Diagnostics {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(diagnostics: I) -> Self {
        Self(diagnostics.into_iter().collect())
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for diagnostic in &self.0 {
            write!(formatter, "{diagnostic}\n\n")?;
        }
        match self.0.len() {
            1 => write!(formatter, "the atlas has 1 error"),
            count => write!(formatter, "the atlas has {count} errors"),
        }
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Diagnostics {
    type Item = &'a Diagnostic;
    type IntoIter = std::slice::Iter<'a, Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl std::error::Error for Diagnostic {}

impl std::error::Error for Diagnostics {}
