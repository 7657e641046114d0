//! The file's header.

use super::color::Depth;
use super::damaged;
use super::reader::Reader;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits;

const HEADER_BYTES: usize = 128;
const FILE_MAGIC: u16 = 0xA5E0;

const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_BLEND: u32 = 2;

pub(super) struct Header {
    pub(super) size: [u32; 2],
    pub(super) depth: Depth,
    pub(super) transparent_index: u8,
    pub(super) layers_have_opacity: bool,
    /// Whether a group is flattened first and then blended like a layer.
    pub(super) groups_blend: bool,
    pub(super) frame_count: u16,
    /// The duration of frames that state none.
    pub(super) milliseconds: u16,
}

impl Header {
    pub(super) fn parse(file: &mut Reader<'_>) -> Result<Self, Diagnostic> {
        let mut header = Reader::new(file.take(HEADER_BYTES)?);
        let _file_length = header.u32()?;
        if header.u16()? != FILE_MAGIC {
            return Err(damaged("it does not start with Aseprite's signature"));
        }
        let frame_count = header.u16()?;
        let size = header.size()?;
        if frame_count == 0 || size.contains(&0) {
            return Err(damaged("it has no frames, or a canvas without pixels"));
        }
        limits::check_size(size)?;
        let depth = Depth::from_bits(header.u16()?)?;
        let flags = header.u32()?;
        let milliseconds = header.u16()?;
        header.skip(8)?;
        Ok(Self {
            size,
            depth,
            transparent_index: header.u8()?,
            layers_have_opacity: flags & LAYERS_HAVE_OPACITY != 0,
            groups_blend: flags & GROUPS_BLEND != 0,
            frame_count,
            milliseconds,
        })
    }
}
