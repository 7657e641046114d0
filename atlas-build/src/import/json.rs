//! JSON parsing for descriptors: errors with positions, and objects that keep their order.

use serde::{Deserialize, Serialize};

use super::record::EXPORT_AGAIN;
use crate::run::diagnostic::{Diagnostic, Span};
use crate::run::limits;

/// Whether text that cannot be parsed was meant to be a sheet or a font.
pub(super) fn resembles_descriptor(text: &str) -> bool {
    let has = |key: &str| text.contains(&format!("\"{key}\""));
    has("xadvance")
        || (has("frames")
            && ["frame", "filename", "images", "animations", "regX"].into_iter().any(has))
}

pub(super) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Diagnostic> {
    if let Some(position) = too_deep(text) {
        return Err(broken(position, &format!("values nest more than {} deep", limits::NESTING)));
    }
    let mut parser = serde_json::Deserializer::from_str(text);
    // Its own limit is one level short of ours.
    parser.disable_recursion_limit();
    T::deserialize(&mut parser).and_then(|value| parser.end().map(|()| value)).map_err(|error| {
        let line_start: usize =
            text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let position = line_start + error.column().saturating_sub(1);
        let reason = error.to_string();
        let reason = reason.rsplit_once(" at line ").map_or(&*reason, |(reason, _)| reason);
        broken(position, reason)
    })
}

fn broken(position: usize, reason: &str) -> Diagnostic {
    Diagnostic::new("this JSON is broken")
        .at(position..position + 1, reason)
        .with_help(EXPORT_AGAIN)
}

/// The position of the first bracket that opens one level too many.
fn too_deep(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let (mut position, mut depth, mut in_string) = (0, 0, false);
    while position < bytes.len() {
        match bytes[position] {
            b'"' => in_string = !in_string,
            b'\\' => position += 1,
            _ if in_string => {}
            b'[' | b'{' if depth == limits::NESTING => return Some(position),
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        position += 1;
    }
    None
}

/// Finds strings in the order that they were parsed, because serde keeps no positions.
pub(super) struct Finder<'a> {
    text: &'a str,
    position: usize,
}

impl<'a> Finder<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, position: 0 }
    }

    /// A miss, as of a string with escapes, ends the search, which keeps its time linear.
    pub(super) fn next(&mut self, string: &str) -> Option<Span> {
        let quoted = format!("\"{string}\"");
        let start = self.text[self.position..].find(&quoted).map(|index| self.position + index);
        self.position = start.map_or(self.text.len(), |start| start + quoted.len());
        start.map(|start| start..self.position)
    }
}

/// A list, or an object whose keys keep their order and may repeat.
pub(super) struct Entries<T>(pub(super) Vec<(Option<String>, T)>);

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Entries<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de, T: Deserialize<'de>> serde::de::Visitor<'de> for Entries<T> {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("a list or an object")
    }

    fn visit_seq<A: serde::de::SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(value) = list.next_element()? {
            self.0.push((None, value));
        }
        Ok(self)
    }

    fn visit_map<A: serde::de::MapAccess<'de>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = object.next_entry()? {
            self.0.push((Some(key), value));
        }
        Ok(self)
    }
}

/// A count or an index. Some writers have only one type of number, and spell it `3.0`.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
#[serde(try_from = "f64")]
pub(super) struct Whole(pub(super) u32);

impl TryFrom<f64> for Whole {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        if f64::from(number as u32) == number {
            Ok(Self(number as u32))
        } else {
            Err(format!("expected a whole number from 0 to {}, not {number}", u32::MAX))
        }
    }
}
