//! The binary syntax, version 3: blocks of little-endian structures.

use crate::import::record::{EXPORT_AGAIN, Record};
use crate::run::diagnostic::Diagnostic;
use crate::run::limits;

pub(in crate::import) const MAGIC: &[u8] = b"BMF";

#[derive(Clone, Copy)]
enum Type {
    U8,
    U16,
    I16,
    I32,
}
use Type::{I16, I32, U8, U16};

type Layout = &'static [(&'static str, Type)];

const INFO: Layout = &[
    ("size", I16),
    ("unicode", U8),
    ("charset", U8),
    ("stretchH", U16),
    ("aa", U8),
    ("paddings", I32),
    ("spacings", U16),
    ("outline", U8),
];
const COMMON: Layout = &[
    ("lineHeight", U16),
    ("base", U16),
    ("scaleW", U16),
    ("scaleH", U16),
    ("pages", U16),
    ("packed", U8),
    ("alphaChnl", U8),
];
const CHAR: Layout = &[
    ("id", I32),
    ("x", U16),
    ("y", U16),
    ("width", U16),
    ("height", U16),
    ("xoffset", I16),
    ("yoffset", I16),
    ("xadvance", I16),
    ("page", U8),
    ("chnl", U8),
];
const KERNING: Layout = &[("first", I32), ("second", I32), ("amount", I16)];

pub(in crate::import) fn records(bytes: &[u8]) -> Result<Vec<Record<'static>>, Diagnostic> {
    let mut rest = match &bytes[MAGIC.len()..] {
        [3, rest @ ..] => rest,
        _ => {
            return Err(Diagnostic::new("only version 3 of binary fonts can be read")
                .with_help("export it as text"));
        }
    };
    let mut records = Vec::new();
    while let Some(&kind) = rest.split_off_first() {
        let (length, after) = rest.split_first_chunk().ok_or_else(cut_short)?;
        let (mut block, after) =
            after.split_at_checked(u32::from_le_bytes(*length) as usize).ok_or_else(cut_short)?;
        rest = after;
        match kind {
            1 => records.push(record("info", INFO, &mut block)?),
            2 => records.push(record("common", COMMON, &mut block)?),
            3 => {
                let names = block.split(|&byte| byte == 0).filter(|name| !name.is_empty());
                let page = |name| {
                    Record::unplaced("page", [("file", String::from_utf8_lossy(name).into_owned())])
                };
                records.extend(names.take(limits::ITEMS + 1).map(page));
            }
            4 | 5 => {
                let (tag, layout) = if kind == 4 { ("char", CHAR) } else { ("kerning", KERNING) };
                while !block.is_empty() {
                    records.push(record(tag, layout, &mut block)?);
                    limits::check_total(records.len())?;
                }
            }
            _ => {}
        }
        limits::check_total(records.len())?;
    }
    Ok(records)
}

fn record(
    tag: &'static str,
    layout: Layout,
    bytes: &mut &[u8],
) -> Result<Record<'static>, Diagnostic> {
    let mut fields = Vec::with_capacity(layout.len());
    for &(key, kind) in layout {
        let value = match kind {
            U8 => i32::from(u8::from_le_bytes(take(bytes)?)),
            U16 => i32::from(u16::from_le_bytes(take(bytes)?)),
            I16 => i32::from(i16::from_le_bytes(take(bytes)?)),
            I32 => i32::from_le_bytes(take(bytes)?),
        };
        // BMFont numbers the bits of a flag byte from the top, and other writers from the bottom.
        let value = match key {
            "unicode" => i32::from(value & 0b0100_0010 != 0),
            "packed" => i32::from(value & 0b1000_0001 != 0),
            _ => value,
        };
        fields.push((key, value.to_string()));
    }
    Ok(Record::unplaced(tag, fields))
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], Diagnostic> {
    let (first, rest) = bytes.split_first_chunk().ok_or_else(cut_short)?;
    *bytes = rest;
    Ok(*first)
}

fn cut_short() -> Diagnostic {
    Diagnostic::new("this font ends in the middle of a block").with_help(EXPORT_AGAIN)
}
