//! What a BMFont file says, whatever its syntax.

use serde::Serialize;

use super::charset;
use crate::import::images::ImageName;
use crate::import::record::{EXPORT_AGAIN, Record};
use crate::run::diagnostic::{Diagnostic, Span};
use crate::run::limits;
use crate::settings::{FieldKind, FontRule, Rule, last};

#[derive(Debug, Default, Serialize)]
pub(in crate::import) struct Descriptor {
    /// Pixels to the em, or else the line height.
    pub(super) size: f32,
    pub(super) line_height: f32,
    pub(super) base: f32,
    /// The size that the pages had when they were made.
    pub(super) page_size: [f32; 2],
    /// Whether each colour channel holds glyphs of its own.
    pub(in crate::import) packed: bool,
    /// Whether a channel's lower half is the outline, and its upper half the glyph.
    pub(super) encoded_outline: bool,
    /// Whether the glyphs were given an outline at all.
    pub(super) outlined: bool,
    /// Present if the pages hold distances.
    pub(in crate::import) field: Option<FieldKind>,
    /// The distance that the values from 0 to 255 span, in the descriptor's pixels.
    pub(in crate::import) field_range: f32,
    pub(in crate::import) pages: Vec<ImageName>,
    /// One for each of `pages`.
    pub(super) page_ids: Vec<i64>,
    pub(super) chars: Vec<Char>,
    pub(super) kernings: Vec<([i64; 2], f32)>,
}

#[derive(Debug, Serialize)]
pub(super) struct Char {
    pub(super) id: i64,
    pub(super) rect: [f32; 4],
    pub(super) offset: [f32; 2],
    pub(super) advance: f32,
    pub(super) page: i64,
    /// 1 is blue, 2 green, 4 red and 8 alpha.
    pub(super) channels: i64,
    /// Of `x`, `y` and `page`.
    pub(super) spans: [Option<Span>; 3],
}

/// That of msdfgen.
const DEFAULT_RANGE: f32 = 4.0;

/// The value of `alphaChnl` for [`Descriptor::encoded_outline`].
const GLYPH_AND_OUTLINE: i64 = 2;

impl Descriptor {
    pub(in crate::import) fn glyph_count(&self) -> usize {
        self.chars.len()
    }

    /// Counts are not read: generators get them wrong.
    pub(in crate::import) fn new(records: &[Record<'_>]) -> Result<Self, Diagnostic> {
        let common = records.iter().find(|record| record.is("common")).ok_or_else(|| {
            Diagnostic::new("this font has no `common` block").with_help(EXPORT_AGAIN)
        })?;
        let line_height = required(common, ["lineHeight", "lineHeightExact"])?;
        let page_side =
            |key| common.text(key).and_then(|side| side.trim().parse().ok()).unwrap_or(0.0);
        // BMFont's own is negative where it is that of the characters, and not of their cells.
        let info = records.iter().find(|record| record.is("info"));
        let size = info.and_then(|info| info.length("size").ok()?).map(f32::abs);
        let mut font = Self {
            size: size.filter(|&size| size > 0.0).unwrap_or(line_height),
            line_height,
            base: exact(common, ["base", "baseExact"])?.unwrap_or(line_height),
            page_size: [page_side("scaleW"), page_side("scaleH")],
            packed: common.flag("packed"),
            encoded_outline: common.integer("alphaChnl")? == Some(GLYPH_AND_OUTLINE),
            field_range: range_from_padding(records).unwrap_or(DEFAULT_RANGE),
            ..Self::default()
        };
        for record in records {
            if record.is("char") {
                font.chars.push(Char::from_record(record)?);
            } else if record.is("kerning") {
                let id = |key| record.integer(key)?.ok_or_else(|| record.missing(key));
                font.kernings.push((
                    [id("first")?, id("second")?],
                    required(record, ["amount", "amountExact"])?,
                ));
            } else if record.is("distanceField") {
                font.field = field_kind(record)?;
                font.field_range = exact(record, ["distanceRange", "distanceRangeExact"])?
                    .unwrap_or(font.field_range);
            } else if record.is("page") {
                font.page_ids.push(record.integer("id")?.unwrap_or(font.pages.len() as i64));
                let size = common.page_size(["scaleW", "scaleH"]);
                font.pages.push(ImageName { size, ..record.page_name("file") });
            }
        }
        if let Some(info) = records.iter().find(|record| record.is("info")) {
            font.outlined = matches!(info.length("outline"), Ok(Some(width)) if width > 0.0);
            let ids = font.chars.iter_mut().map(|glyph| &mut glyph.id).collect();
            charset::to_unicode(ids, &mut font.kernings, info);
        }
        font.checked()
    }

    pub(in crate::import) fn with_settings(self, rules: &[&Rule<FontRule>]) -> Self {
        let field =
            last(rules, |rule| rule.distance_field.cloned()).map(|(kind, _)| kind).or(self.field);
        let range = field
            .and_then(|_| last(rules, |rule| rule.distance_range.cloned()))
            .map(|(range, _)| range);
        let mut font = Self { field, field_range: range.unwrap_or(self.field_range), ..self };
        if field.is_some() {
            font.lower_onto_baseline();
        }
        font
    }

    /// Some fields have no `xoffset`, and a `yoffset` from the baseline to the ink, not from the top
    /// of the line to the padded rectangle. Read as BMFont, their text floats above its line.
    fn lower_onto_baseline(&mut self) {
        let inked = self.chars.iter().filter(|glyph| glyph.rect[3] > 0.0);
        let mut edges: Vec<[f32; 2]> =
            inked.map(|glyph| [glyph.offset[1], glyph.offset[1] + glyph.rect[3]]).collect();
        let above = edges.iter().filter(|[top, bottom]| top + bottom < 0.0).count();
        if 2 * above <= edges.len() || self.chars.iter().any(|glyph| glyph.offset[0] != 0.0) {
            return;
        }
        // Most glyphs stand on the baseline, so their rectangles pass it by both paddings.
        edges.sort_by(|a, b| a[1].total_cmp(&b[1]));
        let padding = (edges[edges.len() / 2][1] / 2.0).round();
        for glyph in &mut self.chars {
            glyph.offset = [-padding, glyph.offset[1] + self.base - padding];
        }
    }

    fn checked(mut self) -> Result<Self, Diagnostic> {
        limits::check_count(self.chars.len(), "glyphs")?;
        limits::check_count(self.pages.len(), "pages")?;
        if self.chars.is_empty() {
            return Err(Diagnostic::new("this font has no glyphs").with_help(EXPORT_AGAIN));
        }
        if self.pages.is_empty() {
            self.pages.push(ImageName::default());
            self.page_ids.push(0);
        }
        Ok(self)
    }
}

/// Our exports round a length for other engines, and keep its fraction under a second key.
fn exact(record: &Record<'_>, [rounded, exact]: [&str; 2]) -> Result<Option<f32>, Diagnostic> {
    Ok(record.length(exact)?.or(record.length(rounded)?))
}

fn required(record: &Record<'_>, keys: [&str; 2]) -> Result<f32, Diagnostic> {
    exact(record, keys)?.ok_or_else(|| record.missing(keys[0]))
}

fn field_kind(record: &Record<'_>) -> Result<Option<FieldKind>, Diagnostic> {
    match &*record.text("fieldType").unwrap_or("none").trim().to_ascii_lowercase() {
        "none" => Ok(None),
        "sdf" | "psdf" => Ok(Some(FieldKind::Sdf)),
        "msdf" | "mtsdf" => Ok(Some(FieldKind::Msdf)),
        _ => Err(record.invalid("fieldType", "sdf, psdf, msdf or mtsdf")),
    }
}

/// A generator pads each glyph by as much as its field spreads outwards, which is half the range.
fn range_from_padding(records: &[Record<'_>]) -> Option<f32> {
    let padding = records.iter().find(|record| record.is("info"))?.text("padding")?;
    padding
        .split(',')
        .next()?
        .trim()
        .parse()
        .ok()
        .filter(|&spread: &f32| spread > 0.0)
        .map(|spread| 2.0 * spread)
}

impl Char {
    fn from_record(record: &Record<'_>) -> Result<Self, Diagnostic> {
        let side = |key| record.required_length(key);
        let optional = |keys| exact(record, keys).map(Option::unwrap_or_default);
        Ok(Self {
            id: record.integer("id")?.ok_or_else(|| record.missing("id"))?,
            rect: [side("x")?, side("y")?, side("width")?, side("height")?],
            offset: [
                optional(["xoffset", "xoffsetExact"])?,
                optional(["yoffset", "yoffsetExact"])?,
            ],
            advance: required(record, ["xadvance", "xadvanceExact"])?,
            page: record.integer("page")?.unwrap_or(0),
            channels: record.integer("chnl")?.unwrap_or(15),
            spans: ["x", "y", "page"].map(|key| record.span_of(key)),
        })
    }
}
