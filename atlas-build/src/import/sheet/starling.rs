//! Starling and Sparrow XML.

use std::collections::HashMap;

use atlas_format::Orientation;

use super::{Frame, Sheet, frame_name};
use crate::import::record::Record;
use crate::model::names;
use crate::run::diagnostic::Diagnostic;

pub(in crate::import) fn read(records: &[Record<'_>]) -> Result<Sheet, Diagnostic> {
    let mut sheet = Sheet::default();
    // Adobe Animate gives a pivot only for the first of a symbol's numbered frames.
    let mut pivots = HashMap::new();
    for record in records {
        if record.is("TextureAtlas") {
            sheet.pages.push(record.page_name("imagePath"));
        } else if record.is("SubTexture") || record.is("sprite") {
            let mut frame =
                if record.is("sprite") { generic_frame(record)? } else { frame(record)? };
            frame.page = sheet.pages.len().saturating_sub(1);
            if let Some((symbol, number)) = record.text("name").map(names::split_number) {
                if record.text("pivotX").is_some() || number.is_empty() {
                    pivots.insert(symbol, frame.pivot);
                }
                frame.pivot = pivots.get(symbol).copied().unwrap_or(frame.pivot);
            }
            sheet.frames.push(frame);
        }
    }
    Ok(sheet)
}

/// The stated size is the one in the page, turned or not.
fn frame(record: &Record<'_>) -> Result<Frame, Diagnostic> {
    let required = |key| record.required_length(key);
    Ok(Frame {
        rect: [required("x")?, required("y")?, required("width")?, required("height")?],
        orientation: if record.flag("rotated") {
            Orientation::CLOCKWISE
        } else {
            Orientation::UPRIGHT
        },
        offset: pair(record, ["frameX", "frameY"])?.map(|length| -length),
        size: pair(record, ["frameWidth", "frameHeight"])?,
        pivot: pair(record, ["pivotX", "pivotY"])?,
        ..named(record, "name")?
    })
}

/// TexturePacker's generic XML has the same root, with shorter names inside.
fn generic_frame(record: &Record<'_>) -> Result<Frame, Diagnostic> {
    let required = |key| record.required_length(key);
    let rect = [required("x")?, required("y")?, required("w")?, required("h")?];
    let orientation =
        if record.text("r") == Some("y") { Orientation::CLOCKWISE } else { Orientation::UPRIGHT };
    let size = match pair(record, ["oW", "oH"])? {
        [0.0, 0.0] => orientation.axes([rect[2], rect[3]]),
        size => size,
    };
    let [across, down] = pair(record, ["pX", "pY"])?;
    let pivot = [across * size[0], down * size[1]];
    Ok(Frame {
        rect,
        orientation,
        offset: pair(record, ["oX", "oY"])?,
        size,
        pivot,
        ..named(record, "n")?
    })
}

fn named(record: &Record<'_>, key: &str) -> Result<Frame, Diagnostic> {
    let name = record.text(key).ok_or_else(|| record.missing(key))?;
    Ok(Frame { name: Some(frame_name(name)), span: record.span_of(key), ..Frame::default() })
}

fn pair(record: &Record<'_>, [x, y]: [&str; 2]) -> Result<[f32; 2], Diagnostic> {
    Ok([record.length(x)?.unwrap_or(0.0), record.length(y)?.unwrap_or(0.0)])
}
