//! Tells fonts and sheets from each other, and from the files that are neither.

use serde_json::Value;

use super::sheet::{self, Sheet, easeljs, texture_packer};
use super::{bmfont, json, xml};
use crate::discover::files::{self, File};
use crate::run::diagnostic::Diagnostic;
use crate::run::limits;

#[derive(Debug)]
pub(super) enum Descriptor {
    Font(bmfont::Descriptor),
    Sheet(Sheet),
}

#[derive(Clone, Copy, PartialEq)]
enum Syntax {
    BinaryFont,
    TextFont,
    XmlFont,
    Starling,
    Libgdx,
    /// A font or a sheet, or any other data.
    Json,
}

impl Descriptor {
    pub(super) fn may_be(file: &File) -> bool {
        matches!(&*file.extension, "atlas" | "bin" | "fnt" | "json" | "pack" | "txt" | "xml")
    }

    /// `None` for a file that is no descriptor.
    pub(super) fn read(file: &File) -> Result<Option<Self>, Diagnostic> {
        let head = file.head()?;
        let Some(syntax) = syntax(file, &head) else { return Ok(None) };
        match file.check_length(limits::DESCRIPTOR_BYTES) {
            Err(_)
                if syntax == Syntax::Json && !json::resembles_descriptor(&files::text(&head)) =>
            {
                return Ok(None);
            }
            checked => checked?,
        }
        let bytes = file.bytes()?;
        let text = if syntax == Syntax::BinaryFont { "".into() } else { files::text(bytes) };
        let font = |records: Vec<_>| bmfont::Descriptor::new(&records).map(Self::Font).map(Some);
        let sheet = |sheet| Some(Self::Sheet(sheet));
        let descriptor = match syntax {
            Syntax::BinaryFont => bmfont::binary::records(bytes).and_then(font),
            Syntax::TextFont => font(bmfont::text::records(&text)),
            Syntax::XmlFont => xml::records(&text).and_then(|records| {
                // Android's font resources have the same root.
                let is_font = records.iter().any(|record| record.is("common") || record.is("char"));
                if is_font || file.extension == "fnt" { font(records) } else { Ok(None) }
            }),
            Syntax::Starling => {
                xml::records(&text).and_then(|records| sheet::starling::read(&records)).map(sheet)
            }
            Syntax::Libgdx => sheet::libgdx::read(&text).map(sheet),
            Syntax::Json => read_json(&text, file.extension == "fnt"),
        };
        descriptor.map_err(|error| error.in_source(&file.path, &text))
    }
}

/// Windows' raster fonts are `.fnt` files too. They start with their version.
const WINDOWS_FONT_MAGIC: [&[u8]; 3] = [&[0, 1], &[0, 2], &[0, 3]];

fn syntax(file: &File, head: &[u8]) -> Option<Syntax> {
    if head.starts_with(bmfont::binary::MAGIC) && head.get(3).is_some_and(|&version| version < b' ')
    {
        return Some(Syntax::BinaryFont);
    }
    if WINDOWS_FONT_MAGIC.iter().any(|magic| head.starts_with(magic)) {
        return None;
    }
    let head = files::text(head);
    let head = head.trim_start();
    let is_font = file.extension == "fnt";
    match &*file.extension {
        "bin" => None,
        "json" => Some(Syntax::Json),
        _ if head.starts_with('{') => Some(Syntax::Json),
        _ if head.starts_with('<') => match xml::root(head).as_deref() {
            // MonoGame's sheets have the same root.
            Some("textureatlas") if head.contains("<Region") => None,
            Some("textureatlas") => Some(Syntax::Starling),
            root => (is_font || root == Some("font")).then_some(Syntax::XmlFont),
        },
        _ if is_font || bmfont::text::resembles(head) => Some(Syntax::TextFont),
        // Defold, among others, has the extension too.
        "atlas" => sheet::libgdx::may_be(head).then_some(Syntax::Libgdx),
        _ => sheet::libgdx::resembles(head).then_some(Syntax::Libgdx),
    }
}

/// Tells by its shape which tool, if any, wrote a JSON file.
fn read_json(text: &str, must_be_font: bool) -> Result<Option<Descriptor>, Diagnostic> {
    let root: Value = match json::parse(text) {
        Ok(root) => root,
        Err(error) if must_be_font || json::resembles_descriptor(text) => return Err(error),
        Err(_) => return Ok(None),
    };
    let frames = &root["frames"];
    let has_frames = frames.is_array() || frames.is_object();
    let sheet = if must_be_font || (root["common"].is_object() && !root["chars"].is_null()) {
        return bmfont::Descriptor::new(&bmfont::json::records(&root))
            .map(Descriptor::Font)
            .map(Some);
    } else if has_frames && root["images"].is_array() {
        easeljs::read(text)?
    } else if has_packed_frames(&root) || has_packed_frames(&root["textures"][0]) {
        texture_packer::read(text)?
    } else {
        return Ok(None);
    };
    Ok(Some(Descriptor::Sheet(sheet)))
}

fn has_packed_frames(page: &Value) -> bool {
    let is_frame = |entry: &Value| entry["frame"].is_object() || entry["sourceSize"].is_object();
    let names_image = page["meta"]["image"].is_string() || page["image"].is_string();
    match &page["frames"] {
        Value::Array(frames) => frames.iter().any(is_frame) || (frames.is_empty() && names_image),
        Value::Object(frames) => {
            frames.values().any(is_frame) || (frames.is_empty() && names_image)
        }
        _ => false,
    }
}
