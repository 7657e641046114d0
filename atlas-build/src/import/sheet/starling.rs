//! Starling and Sparrow XML.

use std::collections::HashMap;

use atlas_format::Orientation;

use super::{Frame, Sheet, frame_name};
use crate::import::images::ImageName;
use crate::import::record::Record;
use crate::model::names;
use crate::run::diagnostic::Diagnostic;

pub(in crate::import) fn read(records: &[Record<'_>]) -> Result<Sheet, Diagnostic> {
    let mut sheet = Sheet::default();
    let mut has_pivot = Vec::new();
    for record in records {
        if record.is("TextureAtlas") {
            let size = record.page_size(["width", "height"]);
            sheet.pages.push(ImageName { size, ..record.page_name("imagePath") });
        } else if record.is("SubTexture") || record.is("sprite") {
            let frame = if record.is("sprite") { generic_frame(record)? } else { frame(record)? };
            sheet.frames.push(Frame { page: sheet.pages.len().saturating_sub(1), ..frame });
            has_pivot.push(
                ["pivotX", "pivotY", "pX", "pY"].iter().any(|key| record.text(key).is_some()),
            );
        } else if let Some(frame) = sheet.frames.last().filter(|_| record.is("vertices")) {
            return Err(frame.polygon_error());
        }
    }
    share_pivots(&mut sheet.frames, &has_pivot);
    sheet.guess_symbols();
    Ok(sheet)
}

/// Adobe Animate gives a pivot for only one of a symbol's numbered frames, wherever that is listed.
fn share_pivots(frames: &mut [Frame], has_pivot: &[bool]) {
    let symbol = |frame: &Frame| {
        let (symbol, number) = names::split_symbol(frame.name.as_deref()?);
        (!number.is_empty()).then(|| symbol.to_owned())
    };
    let given = frames.iter().zip(has_pivot).filter(|(_, has_pivot)| **has_pivot);
    let mut pivots: HashMap<String, [f32; 2]> =
        given.rev().filter_map(|(frame, _)| Some((symbol(frame)?, frame.pivot))).collect();
    for (frame, &has_pivot) in frames.iter_mut().zip(has_pivot) {
        match symbol(frame).and_then(|symbol| pivots.get_mut(&symbol)) {
            Some(pivot) if has_pivot => *pivot = frame.pivot,
            Some(pivot) => frame.pivot = *pivot,
            None => {}
        }
    }
}

/// The stated size is the one in the page, turned or not.
fn frame(record: &Record<'_>) -> Result<Frame, Diagnostic> {
    let required = |key| record.required_length(key);
    // Sparrow's first version has `w` and `h`.
    let side = |key, short| {
        record.length(key)?.or(record.length(short)?).ok_or_else(|| record.missing(key))
    };
    let rect = [required("x")?, required("y")?, side("width", "w")?, side("height", "h")?];
    let turn = if record.flag("rotated") { Orientation::CLOCKWISE } else { Orientation::UPRIGHT };
    let size = pair(record, ["frameWidth", "frameHeight"])?;
    let mut offset = pair(record, ["frameX", "frameY"])?.map(|length| -length);
    // HaxeFlixel mirrors a frame within its untrimmed box.
    let flips @ [flip_x, flip_y] = ["flipX", "flipY"].map(|key| record.flag(key));
    for axis in (0..2).filter(|&axis| flips[axis]) {
        offset[axis] = size[axis] - offset[axis] - turn.axes([rect[2], rect[3]])[axis];
    }
    Ok(Frame {
        rect,
        orientation: Orientation { flip_x, flip_y, transpose: false }.then(turn),
        offset,
        size,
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
