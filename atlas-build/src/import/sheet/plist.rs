//! Apple's property lists, in their XML form.

use quick_xml::escape::unescape;
use quick_xml::events::Event;

use crate::import::record::{Field, Record};
use crate::import::xml;
use crate::run::diagnostic::{Diagnostic, Span};

/// An element. A dictionary's children are its keys and values in turn.
#[derive(Default)]
pub(super) struct Value {
    tag: String,
    pub(super) text: String,
    pub(super) span: Span,
    pub(super) children: Vec<Value>,
}

/// The outermost value.
pub(super) fn parse(text: &str) -> Result<Value, Diagnostic> {
    let (mut current, mut parents) = (Value::default(), Vec::new());
    xml::walk(text, |event, span| {
        match event {
            Event::Start(element) | Event::Empty(element) => {
                let tag = element.name().0.to_owned();
                let child = Value { tag, span: span.clone(), ..Value::default() };
                parents.push(std::mem::replace(&mut current, child));
            }
            Event::Text(part) => current.text.push_str(part),
            Event::CData(part) => current.text.push_str(part),
            Event::GeneralRef(name) => {
                let raw = format!("&{};", &**name);
                current.text.push_str(unescape(&raw).as_deref().unwrap_or(&raw));
            }
            _ => {}
        }
        if matches!(event, Event::End(_) | Event::Empty(_)) {
            let mut child = std::mem::replace(&mut current, parents.pop().unwrap_or_default());
            child.span.end = span.end;
            child.check()?;
            current.children.push(child);
        }
        Ok(())
    })?;
    let root = current.children.pop().unwrap_or_default();
    Ok(if root.tag == "plist" {
        root.children.into_iter().next().unwrap_or_default()
    } else {
        root
    })
}

impl Value {
    fn check(&self) -> Result<(), Diagnostic> {
        let mut pairs = self.children.chunks(2).filter(|_| self.is_dictionary());
        let is_entry =
            |pair: &[Self]| matches!(pair, [key, value] if key.tag == "key" && value.tag != "key");
        match pairs.find(|pair| !is_entry(pair)) {
            Some(pair) => Err(xml::broken(pair[0].span.start, "expected a key and its value")),
            None => Ok(()),
        }
    }

    pub(super) fn is_dictionary(&self) -> bool {
        self.tag == "dict"
    }

    /// The keys and values of a dictionary. Anything else has none.
    pub(super) fn entries(&self) -> impl Iterator<Item = (&Self, &Self)> {
        let children = if self.is_dictionary() { &self.children[..] } else { &[] };
        children.as_chunks().0.iter().map(|[key, value]| (key, value))
    }

    pub(super) fn get(&self, name: &str) -> Option<&Self> {
        self.entries().find(|(key, _)| key.text.trim() == name).map(|(_, value)| value)
    }

    /// The strings, numbers and flags of a dictionary, which errors call `tag` and point to at `span`.
    pub(super) fn record<'a>(&'a self, tag: &'a str, span: &Span) -> Record<'a> {
        let field = |(key, value): (&'a Self, &'a Self)| {
            let is_flag = matches!(&*value.tag, "true" | "false");
            let text = if is_flag { &value.tag } else { value.text.trim() };
            Field { key: key.text.trim(), value: text.into(), span: Some(value.span.clone()) }
        };
        Record { tag, span: Some(span.clone()), fields: self.entries().map(field).collect() }
    }
}
