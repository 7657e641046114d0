//! A tag with named values: an XML element, or a line of a BMFont text file.

use std::borrow::Cow;

use super::images::ImageName;
use crate::run::diagnostic::{Diagnostic, Span};
use crate::run::limits;

#[derive(Debug)]
pub(super) struct Record<'a> {
    pub(super) tag: &'a str,
    pub(super) span: Option<Span>,
    pub(super) fields: Vec<Field<'a>>,
}

#[derive(Debug)]
pub(super) struct Field<'a> {
    pub(super) key: &'a str,
    pub(super) value: Cow<'a, str>,
    pub(super) span: Option<Span>,
}

impl<'a> Record<'a> {
    /// A record of a syntax that has no text to point into.
    pub(super) fn unplaced(
        tag: &'a str,
        fields: impl IntoIterator<Item = (&'a str, String)>,
    ) -> Self {
        let field =
            |(key, value): (&'a str, String)| Field { key, value: value.into(), span: None };
        Self { tag, span: None, fields: fields.into_iter().map(field).collect() }
    }

    pub(super) fn is(&self, tag: &str) -> bool {
        self.tag.eq_ignore_ascii_case(tag)
    }

    /// A field that has a value. Generators leave some empty.
    fn field(&self, key: &str) -> Option<&Field<'_>> {
        self.fields
            .iter()
            .find(|field| field.key.eq_ignore_ascii_case(key) && !field.value.is_empty())
    }

    pub(super) fn text(&self, key: &str) -> Option<&str> {
        self.field(key).map(|field| &*field.value)
    }

    pub(super) fn span_of(&self, key: &str) -> Option<Span> {
        self.field(key).map_or(&self.span, |field| &field.span).clone()
    }

    pub(super) fn page_name(&self, key: &str) -> ImageName {
        ImageName {
            path: self.text(key).unwrap_or_default().trim().to_owned(),
            span: self.span_of(key),
            size: None,
        }
    }

    /// The size that two fields declare for a page.
    pub(super) fn page_size(&self, keys: [&str; 2]) -> Option<[u32; 2]> {
        let [width, height] = keys.map(|key| self.text(key)?.trim().parse().ok());
        ImageName::declared_size([width?, height?])
    }

    pub(super) fn flag(&self, key: &str) -> bool {
        self.text(key).is_some_and(|text| {
            text.trim().parse() == Ok(1.0) || text.trim().eq_ignore_ascii_case("true")
        })
    }

    pub(super) fn integer(&self, key: &str) -> Result<Option<i64>, Diagnostic> {
        // Some writers have only one type of number, and give every one a point.
        let parse = |text: &str| match text.trim().parse::<f64>() {
            Ok(number) if number.fract() == 0.0 => Ok(number as i64),
            _ => Err(self.invalid(key, "a whole number")),
        };
        self.text(key).map(parse).transpose()
    }

    /// A length in pixels, which may be negative or fractional.
    pub(super) fn length(&self, key: &str) -> Result<Option<f32>, Diagnostic> {
        let parse = |text: &str| {
            let length =
                text.trim().parse().ok().filter(|length: &f32| length.abs() <= limits::SIDE as f32);
            length.ok_or_else(|| {
                self.invalid(key, &format!("a number from -{0} to {0}", limits::SIDE))
            })
        };
        self.text(key).map(parse).transpose()
    }

    pub(super) fn required_length(&self, key: &str) -> Result<f32, Diagnostic> {
        self.length(key)?.ok_or_else(|| self.missing(key))
    }

    pub(super) fn missing(&self, key: &str) -> Diagnostic {
        Diagnostic::new(format!("this `{}` has no `{key}`", self.tag))
            .at(self.span.clone(), "")
            .with_help(EXPORT_AGAIN)
    }

    pub(super) fn invalid(&self, key: &str, expected: &str) -> Diagnostic {
        Diagnostic::new(format!("`{key}` cannot be `{}`", self.text(key).unwrap_or_default()))
            .at(self.span_of(key), format!("expected {expected}"))
            .with_help(EXPORT_AGAIN)
    }
}

pub(super) const EXPORT_AGAIN: &str =
    "export the file again, or list it under `ignore` in atlas.toml";

/// Where `part`, which was sliced from `text`, lies in it.
pub(super) fn span_in(text: &str, part: &str) -> Span {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}
