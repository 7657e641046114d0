//! Tiled's files as one kind of tree, which has the shape of TMX. `json` makes the same of JSON.
//!
//! A value that cannot be read is reported and counts as absent, so one run finds all of them.

use std::borrow::Cow;
use std::rc::Rc;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::discover::files::{self, File};
use crate::import::level::draft;
use crate::import::level::reader::Reader;
use crate::import::xml;
use crate::run::diagnostic::{Diagnostic, Span};

pub(super) const SAVE_AGAIN: &str = "open the file in Tiled, and save it again";

/// Beyond this, sums of lengths could overflow.
const LARGEST: f32 = 1e9;

pub(super) struct Source<'a> {
    pub(super) file: &'a File,
    pub(super) text: Cow<'a, str>,
    pub(super) reader: &'a Reader<'a>,
}

#[derive(Clone)]
pub(super) struct Node<'a> {
    pub(super) source: Rc<Source<'a>>,
    pub(super) tag: String,
    /// JSON has none.
    pub(super) span: Option<Span>,
    pub(super) attributes: Vec<(String, String)>,
    pub(super) children: Vec<Self>,
    pub(super) body: String,
}

impl<'a> Source<'a> {
    pub(super) fn read(file: &'a File, reader: &'a Reader<'a>) -> Result<Rc<Self>, Diagnostic> {
        Ok(Rc::new(Self { file, text: files::text(reader.bytes(file)?), reader }))
    }
}

impl<'a> Node<'a> {
    pub(super) fn new(source: &Rc<Source<'a>>, tag: &str) -> Self {
        let (source, tag) = (Rc::clone(source), tag.to_owned());
        Self {
            source,
            tag,
            span: None,
            attributes: Vec::new(),
            children: Vec::new(),
            body: String::new(),
        }
    }

    /// The root element.
    pub(super) fn from_xml(source: &Rc<Source<'a>>) -> Result<Self, Diagnostic> {
        let (text, mut open) = (&*source.text, vec![Self::new(source, "")]);
        xml::walk(text, |event, span| {
            match event {
                Event::Start(element) | Event::Empty(element) => {
                    open.push(Self::of_element(source, element, span.clone())?)
                }
                Event::End(_) => {}
                Event::Text(_) | Event::GeneralRef(_) | Event::CData(_) => {
                    open.last_mut()
                        .into_iter()
                        .for_each(|it| it.body += &unescaped(&text[span.clone()]));
                    return Ok(());
                }
                _ => return Ok(()),
            }
            if !matches!(event, Event::Start(_))
                && let Some(mut node) = open.pop()
            {
                if !node.children.is_empty() {
                    node.body.clear();
                }
                open.last_mut()
                    .into_iter()
                    .zip([node])
                    .for_each(|(parent, node)| parent.children.push(node));
            }
            Ok(())
        })?;
        let root = open.pop().and_then(|mut document| document.children.pop());
        root.ok_or_else(|| xml::broken(0, "it has no element"))
    }

    fn of_element(
        source: &Rc<Source<'a>>,
        element: &BytesStart<'_>,
        span: Span,
    ) -> Result<Self, Diagnostic> {
        let mut node = Self { span: Some(span.clone()), ..Self::new(source, element.name().0) };
        for attribute in element.attributes().with_checks(false) {
            let attribute =
                attribute.map_err(|error| xml::broken(span.start, error.to_string()))?;
            node.attributes.push((attribute.key.0.to_owned(), unescaped(&attribute.value)));
        }
        Ok(node)
    }

    pub(super) fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }

    pub(super) fn all(&self, tag: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub(super) fn layers(&self) -> impl Iterator<Item = &Self> {
        let tags = ["layer", "objectgroup", "imagelayer", "group"];
        self.children.iter().filter(move |child| tags.contains(&&*child.tag))
    }

    pub(super) fn text(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == key).map(|(_, value)| &**value)
    }

    /// An attribute that is there and not empty.
    pub(super) fn word(&self, key: &str) -> Option<&str> {
        self.text(key).filter(|text| !text.is_empty())
    }

    /// It was spelt `class` in Tiled 1.9.
    pub(super) fn class(&self) -> Option<&str> {
        self.word("class").or_else(|| self.word("type"))
    }

    pub(super) fn number(&self, key: &str) -> Option<f32> {
        self.parsed(key, "a number", |text| {
            text.parse().ok().filter(|it: &f32| it.abs() <= LARGEST)
        })
    }

    pub(super) fn pair(&self, keys: [&str; 2], default: f32) -> [f32; 2] {
        keys.map(|key| self.number(key).unwrap_or(default))
    }

    pub(super) fn whole(&self, key: &str) -> Option<u32> {
        self.parsed(key, "a whole number", whole)
    }

    pub(super) fn flag(&self, key: &str) -> Option<bool> {
        self.word(key).map(|text| !matches!(&*text.trim().to_ascii_lowercase(), "0" | "false"))
    }

    pub(super) fn color(&self, key: &str) -> Option<[u8; 4]> {
        self.parsed(key, "a colour such as #ff00ff", draft::color)
    }

    pub(super) fn parsed<T>(
        &self,
        key: &str,
        expected: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let text = self.word(key)?;
        let value = parse(text.trim());
        if value.is_none() {
            let error = Diagnostic::new(format!("`{key}` cannot be `{text}`"));
            self.fail(key, error.note(format!("expected {expected}")).with_help(SAVE_AGAIN));
        }
        value
    }

    /// The file that an attribute names.
    pub(super) fn file(&self, key: &str) -> Option<&'a File> {
        let Source { file, reader, .. } = *self.source;
        self.check(key, reader.find(&file.path, self.word(key)?))
    }

    pub(super) fn check<T>(&self, key: &str, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.fail(key, error)).ok()
    }

    /// Reports an error here. In JSON, that is where the value of `key` first stands; a name that
    /// stands twice may be another thing's, and gives no place.
    pub(super) fn fail(&self, key: &str, error: Diagnostic) {
        let Source { file, text, reader } = &*self.source;
        reader.fail(|| {
            let find = |value: &str| {
                let start = text
                    .find(value)
                    .filter(|&start| key != "name" || text.rfind(value) == Some(start))?;
                Some(start..start + value.len())
            };
            let quoted = self.word(key).map(|value| serde_json::Value::from(value).to_string());
            let found =
                || quoted.and_then(|it| find(&it).or_else(|| find(&it.replace('/', "\\/"))));
            match error.file() {
                Some(_) => error,
                None => error.at(self.span.clone().or_else(found), "").in_source(&file.path, text),
            }
        });
    }
}

/// Some writers have only one type of number, and spell it `3.0`.
pub(super) fn whole(text: &str) -> Option<u32> {
    let spelt_as_float = || text.parse().ok().filter(|it: &f64| f64::from(*it as u32) == *it);
    text.parse().ok().or_else(|| Some(spelt_as_float()? as u32))
}

fn unescaped(raw: &str) -> String {
    let lines = if raw.contains('\r') {
        raw.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        Cow::from(raw)
    };
    match lines.strip_prefix("<![CDATA[").and_then(|rest| rest.strip_suffix("]]>")) {
        Some(verbatim) => verbatim.to_owned(),
        None => unescape(&lines).map_or_else(|_| lines.to_string(), Cow::into_owned),
    }
}
