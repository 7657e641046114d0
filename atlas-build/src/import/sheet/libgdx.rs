//! libGDX and Spine `.atlas` files, in the old syntax (`xy`, `size`) and the new (`bounds`).

use std::collections::BTreeMap;

use atlas_format::Orientation;

use super::{Frame, Frames, Sequence, Sheet, frame_name};
use crate::import::images::ImageName;
use crate::import::raster;
use crate::import::record::{EXPORT_AGAIN, Field, Record, span_in};
use crate::run::diagnostic::Diagnostic;

/// Whether a file that might be any text is an atlas.
pub(in crate::import) fn resembles(head: &str) -> bool {
    let records = records(head);
    records.first().is_some_and(|page| {
        raster::has_extension(page.tag)
            && (page.text("filter").is_some() || records.iter().any(is_region))
    })
}

/// Whether an `.atlas` file is one of ours, if only a broken one.
pub(in crate::import) fn may_be(head: &str) -> bool {
    let records = records(head);
    head.is_empty()
        || records.first().is_some_and(|page| raster::has_extension(page.tag))
        || records.iter().any(is_region)
}

fn is_region(record: &Record<'_>) -> bool {
    record.text("xy").or(record.text("bounds")).is_some()
}

pub(in crate::import) fn read(text: &str) -> Result<Sheet, Diagnostic> {
    let mut sheet = Sheet::default();
    let mut indexed = BTreeMap::<String, BTreeMap<i64, String>>::new();
    let mut premultiplied = false;
    for record in records(text) {
        if !is_region(&record) && (sheet.pages.is_empty() || raster::has_extension(record.tag)) {
            premultiplied = record.flag("pma");
            let size = numbers(&record, "size").ok().flatten().and_then(ImageName::declared_size);
            sheet.pages.push(ImageName { path: record.tag.to_owned(), span: record.span, size });
            continue;
        }
        let mut name = frame_name(record.tag);
        if let Some(index @ 0..) = record.integer("index")? {
            let numbered = format!("{name}_{index}");
            indexed
                .entry(std::mem::replace(&mut name, numbered.clone()))
                .or_default()
                .insert(index, numbered);
        }
        sheet.frames.push(Frame {
            name: Some(name),
            page: sheet.pages.len().saturating_sub(1),
            premultiplied,
            ..frame(&record)?
        });
    }
    if sheet.pages.is_empty() {
        return Err(Diagnostic::new("this atlas names no image").with_help(EXPORT_AGAIN));
    }
    // libGDX makes an index of any number that ends a file's name, so these are only a guess.
    let sequences =
        indexed.into_iter().filter(|(_, frames)| frames.len() > 1).map(|(name, frames)| Sequence {
            guessed: true,
            ..Sequence::new(name, Frames::Named(frames.into_values().collect()))
        });
    sheet.sequences = sequences.collect();
    Ok(sheet)
}

/// A line without a colon names a page or a region, and the lines after it are its fields.
fn records(text: &str) -> Vec<Record<'_>> {
    let mut records: Vec<Record<'_>> = Vec::new();
    for line in text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()) {
        let span = Some(span_in(text, line));
        match (line.split_once(':').filter(|_| !raster::has_extension(line)), records.last_mut()) {
            (Some((key, value)), Some(record)) => {
                record.fields.push(Field { key: key.trim(), value: value.trim().into(), span })
            }
            (Some(_), None) => {}
            (None, _) => records.push(Record { tag: line, span, fields: Vec::new() }),
        }
    }
    records
}

fn frame(record: &Record<'_>) -> Result<Frame, Diagnostic> {
    let [x, y, width, height] =
        match (numbers(record, "bounds")?, numbers(record, "xy")?, numbers(record, "size")?) {
            (Some(bounds), _, _) => bounds,
            (None, Some([x, y]), Some([width, height])) => [x, y, width, height],
            _ => return Err(record.missing("bounds")),
        };
    let [left, bottom, whole_width, whole_height] = match numbers(record, "offsets")? {
        Some(offsets) => offsets,
        None => {
            let [left, bottom] = numbers(record, "offset")?.unwrap_or_default();
            let [whole_width, whole_height] = numbers(record, "orig")?.unwrap_or_default();
            [left, bottom, whole_width, whole_height]
        }
    };
    let size = if whole_height == 0.0 { [width, height] } else { [whole_width, whole_height] };
    let orientation = match &*record.text("rotate").unwrap_or("0").to_ascii_lowercase() {
        "false" | "0" => Orientation::UPRIGHT,
        "true" | "90" => Orientation::COUNTER_CLOCKWISE,
        "180" => Orientation::CLOCKWISE.then(Orientation::CLOCKWISE),
        "270" => Orientation::CLOCKWISE,
        _ => return Err(record.invalid("rotate", "true, false or a multiple of 90")),
    };
    let [stored_width, stored_height] = orientation.axes([width, height]);
    // Where a `.9.png` has no marks on an axis, libGDX writes a last side that spans the image.
    let axis = |sides @ [first, last]: [f32; 2], length: f32| {
        if first == 0.0 && last >= length { [0.0; 2] } else { sides }
    };
    let sides = |[left, right, top, bottom]: [f32; 4]| {
        let ([left, right], [top, bottom]) =
            (axis([left, right], size[0]), axis([top, bottom], size[1]));
        [left, top, right, bottom]
    };
    Ok(Frame {
        rect: [x, y, stored_width, stored_height],
        orientation,
        offset: [left, size[1] - height - bottom],
        size,
        borders: numbers(record, "split")?.map(sides),
        padding: numbers(record, "pad")?.map(sides),
        span: record.span.clone(),
        ..Frame::default()
    })
}

fn numbers<const N: usize>(record: &Record<'_>, key: &str) -> Result<Option<[f32; N]>, Diagnostic> {
    let parse = |text: &str| {
        let numbers: Option<Vec<f32>> =
            text.split(',').map(|number| number.trim().parse().ok()).collect();
        numbers
            .and_then(|numbers| numbers.try_into().ok())
            .ok_or_else(|| record.invalid(key, &format!("{N} numbers")))
    };
    record.text(key).map(parse).transpose()
}
