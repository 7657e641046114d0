//! What one layer holds in one frame.

use std::rc::Rc;

use super::color::Depth;
use super::pixels::{Encoding, Pixels};
use super::reader::Reader;
use super::tiles::Tilemap;
use super::{damaged, unknown};
use crate::run::diagnostic::Diagnostic;
use crate::run::limits;

const RAW_IMAGE: u16 = 0;
const LINK: u16 = 1;
const COMPRESSED_IMAGE: u16 = 2;
const TILEMAP: u16 = 3;

pub(super) struct Cel<'a> {
    pub(super) position: [i64; 2],
    pub(super) opacity: u8,
    /// By how many layers it moves up in this frame.
    pub(super) z_index: i16,
    /// Linked cels share it.
    pub(super) content: Rc<Content<'a>>,
}

pub(super) enum Content<'a> {
    Image { size: [u32; 2], pixels: Pixels<'a> },
    Tilemap(Tilemap<'a>),
}

impl<'a> Cel<'a> {
    /// `earlier` finds what the same layer holds in an earlier frame, so links cannot form a loop.
    pub(super) fn parse(
        mut chunk: Reader<'a>,
        depth: Depth,
        earlier: impl Fn(usize) -> Option<Rc<Content<'a>>>,
    ) -> Result<Self, Diagnostic> {
        let position = [chunk.i16()?.into(), chunk.i16()?.into()];
        let (opacity, kind, z_index) = (chunk.u8()?, chunk.u16()?, chunk.i16()?);
        chunk.skip(5)?;
        let content = match kind {
            RAW_IMAGE => Rc::new(image(chunk, Encoding::Raw, depth)?),
            COMPRESSED_IMAGE => Rc::new(image(chunk, Encoding::Zlib, depth)?),
            TILEMAP => Rc::new(Content::Tilemap(Tilemap::parse(chunk)?)),
            LINK => earlier(chunk.u16()?.into())
                .ok_or_else(|| damaged("a cel is linked to one that does not exist"))?,
            other => return Err(unknown("cel type", other)),
        };
        Ok(Self { position, opacity, z_index, content })
    }
}

fn image(
    mut chunk: Reader<'_>,
    encoding: Encoding,
    depth: Depth,
) -> Result<Content<'_>, Diagnostic> {
    let size = chunk.size()?;
    limits::check_size(size)?;
    let pixels = Pixels::new(chunk.rest(), encoding, limits::area(size), depth.bytes());
    Ok(Content::Image { size, pixels })
}
