//! Reads XML as events, or as a flat list of its elements.

use std::borrow::Cow;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::record::{EXPORT_AGAIN, Field, Record, span_in};
use crate::run::diagnostic::{Diagnostic, Span};
use crate::run::limits;

/// The name of the first element, in lower case.
pub(super) fn root(text: &str) -> Option<String> {
    let mut reader = Reader::from_str(text);
    loop {
        match reader.read_event().ok()? {
            Event::Start(element) | Event::Empty(element) => {
                return Some(element.name().0.to_lowercase());
            }
            Event::Eof => return None,
            _ => {}
        }
    }
}

pub(super) fn records(text: &str) -> Result<Vec<Record<'_>>, Diagnostic> {
    // Some font generators do not escape the quote character. The stand-in is just as long.
    let mended = text.replace(r#"=""""#, r#"="'""#);
    let mut records = Vec::new();
    walk(&mended, |event, span| {
        if let Event::Start(element) | Event::Empty(element) = event {
            let record = record(text, &mended, element);
            records.push(record.map_err(|reason| broken(span.end - 1, reason))?);
        }
        Ok(())
    })?;
    Ok(records)
}

/// Visits each event, with its place. Elements are whole and not nested too deep, or this fails.
pub(super) fn walk(
    text: &str,
    mut visit: impl FnMut(&Event<'_>, Span) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().allow_dangling_amp = true;
    let mut depth = 0;
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader
            .read_event()
            .map_err(|error| broken(reader.error_position() as usize, error.to_string()))?;
        let end = reader.buffer_position() as usize;
        match &event {
            Event::Start(_) if depth == limits::NESTING => {
                return Err(broken(end, format!("elements nest more than {depth} deep")));
            }
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            Event::Eof if depth > 0 => {
                return Err(broken(text.trim_end().len(), "the file ends inside an element"));
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
        visit(&event, start..end)?;
    }
}

pub(super) fn broken(position: usize, reason: impl Into<String>) -> Diagnostic {
    Diagnostic::new("this XML is broken").at(position..position + 1, reason).with_help(EXPORT_AGAIN)
}

/// `element` borrows from `mended`, whose bytes lie where those of `text` do.
fn record<'a>(text: &'a str, mended: &str, element: &BytesStart<'_>) -> Result<Record<'a>, String> {
    let mut fields = Vec::new();
    for attribute in element.html_attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| error.to_string())?;
        if attribute.value.is_empty() {
            continue;
        }
        let (key, value) = (span_in(mended, attribute.key.0), span_in(mended, &attribute.value));
        let closing_quote = usize::from(text[value.end..].starts_with(['"', '\'']));
        let (span, raw) = (Some(key.start..value.end + closing_quote), &text[value]);
        // A bare `&` is no entity, and stands for itself.
        fields.push(Field {
            key: &text[key],
            value: unescape(raw).unwrap_or(Cow::Borrowed(raw)),
            span,
        });
    }
    let span = span_in(mended, element.name().0);
    Ok(Record { tag: &text[span.clone()], span: Some(span), fields })
}
