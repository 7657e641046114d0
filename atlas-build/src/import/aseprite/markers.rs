//! Tags and slices.

use super::reader::Reader;
use super::unknown;
use crate::import::timeline::{Slice, SliceKey, Tag};
use crate::run::diagnostic::Diagnostic;
use crate::run::limits;

const HAS_CENTER: u32 = 1;
const HAS_PIVOT: u32 = 2;

pub(super) fn add_tags(mut chunk: Reader<'_>, tags: &mut Vec<Tag>) -> Result<(), Diagnostic> {
    let count = chunk.u16()?;
    limits::check_count(tags.len() + usize::from(count), "tags")?;
    chunk.skip(8)?;
    for _ in 0..count {
        tags.push(tag(&mut chunk)?);
    }
    Ok(())
}

fn tag(chunk: &mut Reader<'_>) -> Result<Tag, Diagnostic> {
    let (from, to) = (chunk.u16()?.into(), chunk.u16()?.into());
    let (reverse, ping_pong) = match chunk.u8()? {
        0 => (false, false),
        1 => (true, false),
        2 => (false, true),
        3 => (true, true),
        other => return Err(unknown("tag direction", other.into())),
    };
    let repeat = chunk.u16()?.into();
    chunk.skip(10)?;
    Ok(Tag { name: chunk.string()?, from, to, reverse, ping_pong, repeat, span: None })
}

pub(super) fn add_slice(mut chunk: Reader<'_>, slices: &mut Vec<Slice>) -> Result<(), Diagnostic> {
    limits::check_count(slices.len() + 1, "slices")?;
    let count = chunk.u32()?;
    limits::check_count(count as usize, "keys in a slice")?;
    let flags = chunk.u32()?;
    chunk.skip(4)?;
    let name = chunk.string()?;
    let keys = (0..count).map(|_| slice_key(&mut chunk, flags)).collect::<Result<_, _>>()?;
    slices.push(Slice { name, keys });
    Ok(())
}

fn slice_key(chunk: &mut Reader<'_>, flags: u32) -> Result<SliceKey, Diagnostic> {
    Ok(SliceKey {
        frame: chunk.u32()?,
        bounds: rectangle(chunk)?,
        center: (flags & HAS_CENTER != 0).then(|| rectangle(chunk)).transpose()?,
        pivot: (flags & HAS_PIVOT != 0).then(|| point(chunk)).transpose()?,
    })
}

fn rectangle(chunk: &mut Reader<'_>) -> Result<[i32; 4], Diagnostic> {
    Ok([chunk.i32()?, chunk.i32()?, chunk.i32()?, chunk.i32()?])
}

fn point(chunk: &mut Reader<'_>) -> Result<[i32; 2], Diagnostic> {
    Ok([chunk.i32()?, chunk.i32()?])
}
