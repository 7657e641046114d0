//! The tree of layers, which the file stores as a list with levels of indentation.

use super::blend::Mode;
use super::color::Depth;
use super::header::Header;
use super::reader::Reader;
use super::{damaged, unknown};
use crate::run::diagnostic::Diagnostic;
use crate::run::limits;

const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Image,
    Group,
    Tilemap { tileset: u32 },
}

pub(super) struct Layer {
    pub(super) name: String,
    pub(super) kind: Kind,
    /// Whether an export shows it, provided that it shows the groups around it.
    pub(super) exported: bool,
    pub(super) background: bool,
    pub(super) mode: Mode,
    pub(super) opacity: u8,
    /// From the bottom up.
    pub(super) children: Vec<usize>,
}

impl Layer {
    /// The layer, and how many groups lie around it.
    fn parse(mut chunk: Reader<'_>, header: &Header) -> Result<(Self, usize), Diagnostic> {
        let (flags, kind, level) = (chunk.u16()?, chunk.u16()?, chunk.u16()?);
        chunk.skip(4)?;
        let (mode, opacity) = (chunk.u16()?, chunk.u8()?);
        chunk.skip(3)?;
        let name = chunk.string()?;
        let kind = match kind {
            0 => Kind::Image,
            1 => Kind::Group,
            2 => Kind::Tilemap { tileset: chunk.u32()? },
            other => return Err(unknown("layer type", other)),
        };
        let background = flags & BACKGROUND != 0;
        let blends = !background && (kind != Kind::Group || header.groups_blend);
        let layer = Self {
            name,
            kind,
            exported: flags & VISIBLE != 0 && flags & REFERENCE == 0,
            background,
            mode: if blends { blend_mode(mode, header.depth)? } else { Mode::Normal },
            opacity: if blends && header.layers_have_opacity { opacity } else { u8::MAX },
            children: Vec::new(),
        };
        Ok((layer, level.into()))
    }
}

fn blend_mode(number: u16, depth: Depth) -> Result<Mode, Diagnostic> {
    match Mode::from_number(number) {
        // Grey has no hue or saturation, so Aseprite draws these as normal layers.
        Some(Mode::Color(_)) if depth == Depth::Grey => Ok(Mode::Normal),
        Some(mode) => Ok(mode),
        None => Err(unknown("blend mode", number)),
    }
}

#[derive(Default)]
pub(super) struct Layers {
    all: Vec<Layer>,
    top_level: Vec<usize>,
    /// The last layer read and the groups around it, outermost first.
    path: Vec<usize>,
}

impl Layers {
    pub(super) fn add(&mut self, chunk: Reader<'_>, header: &Header) -> Result<(), Diagnostic> {
        let index = self.all.len();
        limits::check_count(index + 1, "layers")?;
        let (layer, level) = Layer::parse(chunk, header)?;
        check_nesting(level)?;
        self.path.truncate(level);
        match self.path.last() {
            None if level == 0 => self.top_level.push(index),
            Some(&parent) if self.path.len() == level && self.all[parent].kind == Kind::Group => {
                self.all[parent].children.push(index);
            }
            _ => return Err(damaged("a layer lies in a group that does not exist")),
        }
        self.path.push(index);
        self.all.push(layer);
        Ok(())
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    pub(super) fn get(&self, index: usize) -> &Layer {
        &self.all[index]
    }

    pub(super) fn set_exported(&mut self, index: usize, exported: bool) {
        self.all[index].exported = exported;
    }

    /// The layers in no group, from the bottom up.
    pub(super) fn top_level(&self) -> &[usize] {
        &self.top_level
    }

    pub(super) fn shows_background(&self) -> bool {
        self.all.first().is_some_and(|layer| layer.background && layer.exported)
    }
}

/// Groups are flattened by recursion.
fn check_nesting(level: usize) -> Result<(), Diagnostic> {
    if level > limits::NESTING {
        let message = format!("groups are nested more than {} deep", limits::NESTING);
        return Err(Diagnostic::new(message).with_help("flatten some of them"));
    }
    Ok(())
}
