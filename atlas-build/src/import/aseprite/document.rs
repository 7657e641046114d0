//! The file's frames, and which chunk goes where.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::cel::Cel;
use super::color::Palette;
use super::header::Header;
use super::layer::Layers;
use super::reader::Reader;
use super::tiles::Tileset;
use super::{damaged, markers};
use crate::import::timeline::Timeline;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits;

const FRAME_MAGIC: u16 = 0xF1FA;

const OLD_PALETTE: u16 = 0x0004;
const SIX_BIT_PALETTE: u16 = 0x0011;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const COLOR_PROFILE: u16 = 0x2007;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const SLICE: u16 = 0x2022;
const TILESET: u16 = 0x2023;

#[derive(Default)]
pub(super) struct Frame<'a> {
    /// By the index of their layer.
    pub(super) cels: BTreeMap<usize, Cel<'a>>,
    /// Shared with the frame before, until a chunk changes it.
    pub(super) palette: Rc<Palette>,
}

/// A parsed file. Its pixels are still compressed.
pub(super) struct Document<'a> {
    pub(super) header: Header,
    pub(super) layers: Layers,
    pub(super) tilesets: BTreeMap<u32, Tileset<'a>>,
    pub(super) frames: Vec<Frame<'a>>,
    pub(super) timeline: Timeline,
    pub(super) icc_profile: Option<&'a [u8]>,
}

impl<'a> Document<'a> {
    pub(super) fn parse(bytes: &'a [u8]) -> Result<Self, Diagnostic> {
        let mut file = Reader::new(bytes);
        let mut document = Self {
            header: Header::parse(&mut file)?,
            layers: Layers::default(),
            tilesets: BTreeMap::new(),
            frames: Vec::new(),
            timeline: Timeline::default(),
            icc_profile: None,
        };
        for _ in 0..document.header.frame_count {
            document.add_frame(file.section()?)?;
        }
        Ok(document)
    }

    fn add_frame(&mut self, mut section: Reader<'a>) -> Result<(), Diagnostic> {
        if section.u16()? != FRAME_MAGIC {
            return Err(damaged("a frame does not start with its signature"));
        }
        let old_chunk_count = section.u16()?;
        let milliseconds = match section.u16()? {
            0 => self.header.milliseconds,
            milliseconds => milliseconds,
        };
        section.skip(2)?;
        let chunk_count = match section.u32()? {
            0 => old_chunk_count.into(),
            count => count,
        };
        let palette = self.frames.last().map(|frame| Rc::clone(&frame.palette));
        let mut frame = Frame { palette: palette.unwrap_or_default(), ..Frame::default() };
        for _ in 0..chunk_count {
            self.add_chunk(section.section()?, &mut frame)?;
        }
        self.frames.push(frame);
        self.timeline.milliseconds.push(milliseconds.into());
        Ok(())
    }

    fn add_chunk(
        &mut self,
        mut chunk: Reader<'a>,
        frame: &mut Frame<'a>,
    ) -> Result<(), Diagnostic> {
        match chunk.u16()? {
            OLD_PALETTE => Rc::make_mut(&mut frame.palette).update_old(chunk),
            SIX_BIT_PALETTE => Rc::make_mut(&mut frame.palette).update_six_bit(chunk),
            PALETTE => Rc::make_mut(&mut frame.palette).update(chunk),
            LAYER => self.layers.add(chunk, &self.header),
            CEL => self.add_cel(chunk, frame),
            TILESET => self.add_tileset(chunk),
            TAGS => markers::add_tags(chunk, &mut self.timeline.tags),
            SLICE => markers::add_slice(chunk, &mut self.timeline.slices),
            COLOR_PROFILE => self.add_profile(chunk),
            // User data and the like change no pixel.
            _ => Ok(()),
        }
    }

    fn add_cel(&self, mut chunk: Reader<'a>, frame: &mut Frame<'a>) -> Result<(), Diagnostic> {
        let layer = usize::from(chunk.u16()?);
        if layer >= self.layers.len() {
            return Err(damaged("a cel lies on a layer that does not exist"));
        }
        let earlier =
            |frame: usize| Some(Rc::clone(&self.frames.get(frame)?.cels.get(&layer)?.content));
        let cel = Cel::parse(chunk, self.header.depth, earlier)?;
        frame.cels.insert(layer, cel);
        Ok(())
    }

    fn add_profile(&mut self, mut chunk: Reader<'a>) -> Result<(), Diagnostic> {
        const EMBEDDED_ICC: u16 = 2;
        if chunk.u16()? == EMBEDDED_ICC {
            // Flags, a gamma and reserved bytes.
            chunk.skip(14)?;
            let length = chunk.u32()?;
            self.icc_profile = Some(chunk.take(length as usize)?);
        }
        Ok(())
    }

    fn add_tileset(&mut self, mut chunk: Reader<'a>) -> Result<(), Diagnostic> {
        let id = chunk.u32()?;
        self.tilesets.insert(id, Tileset::parse(chunk, self.header.depth)?);
        limits::check_count(self.tilesets.len(), "tilesets")
    }
}
