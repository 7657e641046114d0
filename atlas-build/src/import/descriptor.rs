//! Tells fonts and sheets from each other, and from the files that are neither.

use serde_json::Value;

use super::json_format::{self, JsonFormat};
use super::sheet::{self, Sheet, easeljs, texture_packer};
use super::{bmfont, json, xml};
use crate::discover::files::{self, File};
use crate::run::cache::Key;
use crate::run::context::Context;
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::run::limits::{self, ItemTally};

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
    /// A sheet, or any other data.
    PropertyList,
    Libgdx,
    JsonFont,
    /// A font or a sheet, or any other data.
    Json,
}

/// The descriptors among `files`, or `None` if they list too many frames and glyphs.
pub(super) fn read_all<'a>(
    files: &'a [File],
    context: Context<'_>,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<(&'a File, Descriptor)>> {
    let candidates: Vec<&File> = files.iter().filter(|file| Descriptor::may_be(file)).collect();
    let tally = ItemTally::default();
    let parsed = context.threads.map(&candidates, |file| {
        tally.check()?;
        let descriptor = Descriptor::read(file, context)?;
        tally.add(descriptor.as_ref().map_or(0, Descriptor::items));
        Ok::<_, Diagnostic>(descriptor)
    });
    diagnostics.take(tally.check())?;
    let parsed = candidates.into_iter().zip(parsed);
    Some(parsed.filter_map(|(file, parsed)| Some((file, diagnostics.take(parsed)??))).collect())
}

impl Descriptor {
    fn items(&self) -> usize {
        match self {
            Self::Font(font) => font.glyph_count(),
            Self::Sheet(sheet) => sheet.frames.len(),
        }
    }

    fn may_be(file: &File) -> bool {
        matches!(
            &*file.extension,
            "atlas" | "bin" | "fnt" | "json" | "pack" | "plist" | "txt" | "xml"
        )
    }

    /// `None` for a file that is no descriptor.
    fn read(file: &File, context: Context<'_>) -> Result<Option<Self>, Diagnostic> {
        let head = file.head()?;
        let Some(syntax) = syntax(file, &head) else { return Ok(None) };
        if syntax == Syntax::Json {
            return read_json(file, &head, context);
        }
        file.check_length(limits::DESCRIPTOR_BYTES)?;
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
            Syntax::PropertyList => sheet::cocos::read(&text).map(|found| found.and_then(sheet)),
            Syntax::Libgdx => sheet::libgdx::read(&text).map(sheet),
            Syntax::JsonFont | Syntax::Json => json_font(&text).map(Some),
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
    // Other property lists may be long, and are not worth parsing.
    let is_sheet_list = head.starts_with('<') && head.contains("frames");
    match &*file.extension {
        "bin" => None,
        "json" => Some(Syntax::Json),
        "plist" => is_sheet_list.then_some(Syntax::PropertyList),
        _ if head.starts_with('{') && is_font => Some(Syntax::JsonFont),
        _ if head.starts_with('{') => Some(Syntax::Json),
        _ if head.starts_with('<') => match xml::root(head).as_deref() {
            // MonoGame's sheets have the same root.
            Some("textureatlas") if head.contains("<Region") => None,
            Some("textureatlas") => Some(Syntax::Starling),
            Some("plist") if is_sheet_list => Some(Syntax::PropertyList),
            root => (is_font || root == Some("font")).then_some(Syntax::XmlFont),
        },
        _ if is_font || bmfont::text::resembles(head) => Some(Syntax::TextFont),
        // Defold, among others, has the extension too.
        "atlas" => sheet::libgdx::may_be(head).then_some(Syntax::Libgdx),
        _ => sheet::libgdx::resembles(head).then_some(Syntax::Libgdx),
    }
}

/// The format is cached, so that a level is skimmed only when it has changed.
fn read_json(
    file: &File,
    head: &[u8],
    context: Context<'_>,
) -> Result<Option<Descriptor>, Diagnostic> {
    let length_check = file.check_length(limits::DESCRIPTOR_BYTES);
    if length_check.is_err() && !json::resembles_descriptor(&files::text(head)) {
        return Ok(None);
    }
    let format = context.cached(Key::of_job(&("JSON format", file)), |_| {
        file.bytes().map(|bytes| json_format::of(&files::text(bytes)))
    })?;
    let Some(format) = format else { return Ok(None) };
    length_check?;
    let text = files::text(file.bytes()?);
    let descriptor = match format {
        JsonFormat::Font => json_font(&text).map(Some),
        JsonFormat::EaselJs => easeljs::read(&text).map(Descriptor::Sheet).map(Some),
        JsonFormat::TexturePacker => texture_packer::read(&text).map(Descriptor::Sheet).map(Some),
        JsonFormat::Broken => json::parse::<Value>(&text).map(|_| None),
    };
    descriptor.map_err(|error| error.in_source(&file.path, &text))
}

fn json_font(text: &str) -> Result<Descriptor, Diagnostic> {
    let root: Value = json::parse(text)?;
    bmfont::Descriptor::new(&bmfont::json::records(&root)).map(Descriptor::Font)
}
