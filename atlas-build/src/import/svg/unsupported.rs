//! Finds what resvg would leave out of a picture in silence.

use quick_xml::events::Event;

use crate::import::xml;
use crate::run::diagnostic::Diagnostic;

pub(super) fn check(text: &str) -> Result<(), Diagnostic> {
    let (mut open, mut found) = (Vec::<String>::new(), None);
    // What is broken is for resvg to report.
    _ = xml::walk(text, |event, span| {
        let fault = match event {
            Event::PI(it) if it.target() == "xml-stylesheet" => {
                Some(("its style sheet is not read", "move the rules into a `<style>`"))
            }
            Event::Start(element) | Event::Empty(element) => {
                let name = element.local_name().into_inner();
                if let Event::Start(_) = event {
                    open.push(name.to_owned());
                }
                let mut links =
                    element.attributes().flatten().filter(|it| it.key.0.ends_with("href"));
                links.find_map(|link| link_fault(name, link.value.trim()))
            }
            Event::End(_) => open.pop().and(None),
            Event::Text(_) | Event::CData(_)
                if is_flowed(&open) && !text[span.clone()].trim().is_empty() =>
            {
                Some((
                    "its flowed text or HTML cannot be set",
                    "turn that into plain text or into paths",
                ))
            }
            _ => None,
        };
        if let Some((message, help)) = fault {
            found.get_or_insert_with(|| {
                Diagnostic::new(message).at(span.start..span.start + 1, "").with_help(help)
            });
        }
        Ok(())
    });
    found.map_or(Ok(()), Err)
}

fn link_fault(element: &str, link: &str) -> Option<(&'static str, &'static str)> {
    if element == "use" && !link.is_empty() && !link.starts_with('#') {
        return Some(("it uses a part of another file", "copy that part into it"));
    }
    let link = quick_xml::escape::unescape(link).ok()?;
    let is_damaged = data_url::DataUrl::process(&link).ok()?.decode_to_vec().is_err();
    is_damaged.then_some(("an image in it is damaged", "embed that again"))
}

/// In a `<switch>`, what follows the HTML stands in for it.
fn is_flowed(open: &[String]) -> bool {
    open.iter().any(|it| it == "flowRoot")
        || open.array_windows().any(|[parent, it]| it == "foreignObject" && parent != "switch")
}
