//! Reads spans from a translator's string.

use std::fmt;

use unicode_segmentation::UnicodeSegmentation;

use super::span::{Icon, RichText, Span};
use crate::atlas::sprite::Sprite;

/// Each stands for itself when it is written twice.
const BRACKETS: [char; 4] = ['[', ']', '{', '}'];

/// The tags that a game's strings may use.
///
/// | Written | Means |
/// |---|---|
/// | `[b]text[/b]` | Text in the span of a [tag](Self::tag). Tags nest |
/// | `[jump]` | A [sprite](Self::sprite) |
/// | `{name}` | A value, which is never read as markup |
/// | `[[`, `]]`, `{{`, `}}` | One bracket |
///
/// The case of a name, and spaces around it, do not matter.
///
/// ```
/// # use atlas_tests::manual::*;
/// let markup = Markup::new().tag("gold", Color::hex(0xffcc00));
/// let text = markup.parse("Hello, [gold]{name}[/gold]!", &[("name", "[AFK] Sam")])?;
/// assert_eq!(text.text(), "Hello, [AFK] Sam!");
/// # Ok::<(), MarkupError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Markup {
    tags: Vec<(String, Span)>,
}

impl Markup {
    /// No tags yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Binds `[name]` and `[/name]` to a font, a colour or a whole [`Span`].
    pub fn tag(mut self, name: &str, span: impl Into<Span>) -> Self {
        self.tags.retain(|(bound, _)| !is_same(bound, name));
        self.tags.push((name.to_owned(), span.into()));
        self
    }

    /// Binds `[name]` to a sprite. It takes the size and flags of the tags around it, but not
    /// their colour.
    pub fn sprite(self, name: &str, sprite: Sprite, span: impl Into<Span>) -> Self {
        self.tag(name, Span { icon: Some(Icon::Sprite(sprite)), ..span.into() })
    }

    /// Reads `source`, with the text of `values` in place of their `{names}`.
    ///
    /// # Errors
    ///
    /// If a name is unknown, or a bracket or tag lacks its partner.
    pub fn parse(&self, source: &str, values: &[(&str, &str)]) -> Result<RichText, MarkupError> {
        let mut parser = Parser {
            tags: &self.tags,
            values,
            source,
            has_right_to_left: source.contains(may_run_right_to_left),
            offset: 0,
            open: Vec::new(),
            text: RichText::new(),
        };
        while parser.offset < source.len() {
            parser.offset += parser.step()?;
        }
        match parser.open.last() {
            None => Ok(parser.text),
            Some(&Open { name, offset, .. }) => {
                let message = format!("`[{name}]` never ends; write `[/{name}]` after its text");
                Err(MarkupError::new(source, offset, message))
            }
        }
    }

    /// Doubles the brackets of `text`, for when another library puts it into a string of markup.
    pub fn escape(text: &str) -> String {
        let mut escaped = String::with_capacity(text.len());
        for character in text.chars() {
            escaped.push(character);
            if BRACKETS.contains(&character) {
                escaped.push(character);
            }
        }
        escaped
    }
}

struct Parser<'a> {
    tags: &'a [(String, Span)],
    values: &'a [(&'a str, &'a str)],
    source: &'a str,
    has_right_to_left: bool,
    offset: usize,
    open: Vec<Open<'a>>,
    text: RichText,
}

/// A tag that has not ended yet.
struct Open<'a> {
    name: &'a str,
    offset: usize,
    /// With what it takes from the tags around it.
    span: Span,
}

impl<'a> Parser<'a> {
    /// Reads one stretch of text, tag or value, and returns its length.
    fn step(&mut self) -> Result<usize, MarkupError> {
        let rest = &self.source[self.offset..];
        let plain = rest.find(BRACKETS).unwrap_or(rest.len());
        if plain > 0 {
            self.text.push(&rest[..plain], self.span());
            return Ok(plain);
        }
        let (bracket, rest) = rest.split_at(1);
        let is_doubled = rest.starts_with(bracket);
        if is_doubled || matches!(bracket, "]" | "}") {
            self.text.push(bracket, self.span());
            return Ok(1 + usize::from(is_doubled));
        }
        let partner = if bracket == "[" { ']' } else { '}' };
        let Some(end) = rest.find(BRACKETS).filter(|&end| rest[end..].starts_with(partner)) else {
            return Err(self.error(format!(
                "`{bracket}` has no `{partner}`; add one, or write `{bracket}{bracket}` to show the bracket"
            )));
        };
        let name = rest[..end].trim();
        match (bracket, name.strip_prefix('/')) {
            ("{", _) => self.value(name)?,
            (_, Some(name)) => self.end_tag(name.trim())?,
            (_, None) => self.start_tag(name)?,
        }
        Ok(end + 2)
    }

    fn span(&self) -> Span {
        self.open.last().map_or(Span::PLAIN, |open| open.span)
    }

    fn start_tag(&mut self, name: &'a str) -> Result<(), MarkupError> {
        let span = self.look_up(name)?;
        if let Some(Icon::Sprite(sprite)) = span.icon {
            self.text.push_sprite(sprite, span.within(Span { color: None, ..self.span() }));
        } else {
            self.open.push(Open { name, offset: self.offset, span: span.within(self.span()) });
        }
        Ok(())
    }

    fn end_tag(&mut self, name: &str) -> Result<(), MarkupError> {
        if self.open.pop_if(|open| is_same(open.name, name)).is_some() {
            return Ok(());
        }
        let has_started = self.open.iter().any(|open| is_same(open.name, name));
        Err(self.error(match self.open.last() {
            _ if self.look_up(name)?.icon.is_some() => {
                format!("`[{name}]` is a picture, and has no end; remove `[/{name}]`")
            }
            Some(Open { name: inner, .. }) if has_started => {
                format!("`[{inner}]` must end first; write `[/{inner}]` before `[/{name}]`")
            }
            _ => {
                format!("`[/{name}]` ends nothing; write `[{name}]` before its text, or remove it")
            }
        }))
    }

    fn look_up(&self, name: &str) -> Result<Span, MarkupError> {
        let found = self.tags.iter().find(|(bound, _)| is_same(bound, name));
        found.map(|&(_, span)| span).ok_or_else(|| {
            let known = self.tags.iter().map(|(bound, _)| format!("`[{bound}]`"));
            self.error(format!("there is no tag `[{name}]`; {}", remedy(known, "[[")))
        })
    }

    fn value(&mut self, name: &str) -> Result<(), MarkupError> {
        let Some((_, value)) = self.values.iter().find(|(given, _)| is_same(given, name)) else {
            let known = self.values.iter().map(|(given, _)| format!("`{{{given}}}`"));
            return Err(
                self.error(format!("there is no value `{{{name}}}`; {}", remedy(known, "{{")))
            );
        };
        let span = self.span();
        let value = value.replace(is_direction_control, "");
        if self.has_right_to_left || value.contains(may_run_right_to_left) {
            // An isolate keeps the value from turning the sentence around it (annex 9, section 2.4).
            self.text.push(&format!("\u{2068}{value}\u{2069}"), span);
        } else {
            self.text.push(&value, span);
        }
        Ok(())
    }

    fn error(&self, message: String) -> MarkupError {
        MarkupError::new(self.source, self.offset, message)
    }
}

fn is_same(first: &str, second: &str) -> bool {
    first.chars().flat_map(char::to_lowercase).eq(second.chars().flat_map(char::to_lowercase))
}

fn remedy(known: impl Iterator<Item = String>, doubled: &str) -> String {
    let known = Vec::from_iter(known).join(", ");
    let choice =
        if known.is_empty() { "remove it".to_owned() } else { format!("use one of {known}") };
    format!("{choice}, or write `{doubled}` to show the bracket")
}

/// The embeddings, overrides and isolates, whose effect would outlast a value.
fn is_direction_control(character: char) -> bool {
    matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The right-to-left mark, and the blocks that Unicode keeps for such scripts.
fn may_run_right_to_left(character: char) -> bool {
    matches!(
        u32::from(character),
        0x590..=0x8ff | 0x200f | 0xfb1d..=0xfdff | 0xfe70..=0xfefc | 0x1_0800..=0x1_0fff | 0x1_e800..=0x1_efff
    )
}

/// A mistake in a string of [`Markup`]. It prints its place, its remedy and the words around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MarkupError {
    offset: usize,
    message: String,
}

impl MarkupError {
    /// How many graphemes of the string a message quotes.
    const QUOTED: usize = 24;

    fn new(source: &str, offset: usize, message: String) -> Self {
        let (before, after) = source.split_at(offset);
        let line = before.matches('\n').count() + 1;
        let column = before.rsplit('\n').next().unwrap_or("").graphemes(true).count() + 1;
        let quote: String =
            after.lines().next().unwrap_or("").graphemes(true).take(Self::QUOTED).collect();
        Self { offset, message: format!("line {line}, column {column}, at \"{quote}\": {message}") }
    }

    /// The byte of the string at which the mistake starts.
    pub fn offset(&self) -> usize {
        self.offset
    }
}

impl fmt::Display for MarkupError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for MarkupError {}
