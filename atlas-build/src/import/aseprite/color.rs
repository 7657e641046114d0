//! Colour depths and palettes.

use super::reader::Reader;
use super::{damaged, unknown};
use crate::run::diagnostic::Diagnostic;

const ENTRY_HAS_NAME: u16 = 1;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    Indexed,
    Grey,
    Rgba,
}

impl Depth {
    pub(super) fn from_bits(bits: u16) -> Result<Self, Diagnostic> {
        match bits {
            8 => Ok(Self::Indexed),
            16 => Ok(Self::Grey),
            32 => Ok(Self::Rgba),
            other => Err(unknown("colour depth", other)),
        }
    }

    pub(super) fn bytes(self) -> usize {
        match self {
            Self::Indexed => 1,
            Self::Grey => 2,
            Self::Rgba => 4,
        }
    }
}

/// The colours that a pixel's byte can name. A file may list more.
#[derive(Clone)]
pub(super) struct Palette {
    pub(super) colors: [[u8; 4]; 256],
    /// Files repeat their palette without alpha for old readers, which must not overwrite it.
    has_new_chunk: bool,
}

impl Default for Palette {
    fn default() -> Self {
        Self { colors: [[0; 4]; 256], has_new_chunk: false }
    }
}

impl Palette {
    pub(super) fn update(&mut self, mut chunk: Reader<'_>) -> Result<(), Diagnostic> {
        let (_length, first, last) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
        chunk.skip(8)?;
        for index in first..=last.min(u8::MAX.into()) {
            let flags = chunk.u16()?;
            self.colors[index as usize] = chunk.array()?;
            if flags & ENTRY_HAS_NAME != 0 {
                chunk.string()?;
            }
        }
        self.has_new_chunk = true;
        Ok(())
    }

    pub(super) fn update_old(&mut self, chunk: Reader<'_>) -> Result<(), Diagnostic> {
        self.read_packets(chunk, |channel| channel)
    }

    pub(super) fn update_six_bit(&mut self, chunk: Reader<'_>) -> Result<(), Diagnostic> {
        self.read_packets(chunk, |channel| channel << 2 | channel >> 4)
    }

    fn read_packets(
        &mut self,
        mut chunk: Reader<'_>,
        widen: fn(u8) -> u8,
    ) -> Result<(), Diagnostic> {
        if self.has_new_chunk {
            return Ok(());
        }
        let mut end = 0;
        for _ in 0..chunk.u16()? {
            let start = end + usize::from(chunk.u8()?);
            end = match chunk.u8()? {
                0 => start + 256,
                count => start + usize::from(count),
            };
            let colors = self.colors.get_mut(start..end);
            for color in colors.ok_or_else(|| damaged("a palette has too many colours"))? {
                let [red, green, blue] = chunk.array()?.map(widen);
                *color = [red, green, blue, u8::MAX];
            }
        }
        Ok(())
    }
}

/// What the stored pixels of one layer mean in one frame.
pub(super) struct Colors<'a> {
    pub(super) depth: Depth,
    pub(super) palette: &'a Palette,
    /// A background layer has none.
    pub(super) transparent_index: Option<u8>,
}

impl Colors<'_> {
    /// The colour of pixel number `index` in `stored`.
    pub(super) fn get(&self, stored: &[u8], index: usize) -> [u8; 4] {
        let at = index * self.depth.bytes();
        match (self.depth, self.transparent_index) {
            (Depth::Rgba, _) => [stored[at], stored[at + 1], stored[at + 2], stored[at + 3]],
            (Depth::Grey, _) => [stored[at], stored[at], stored[at], stored[at + 1]],
            (Depth::Indexed, Some(transparent)) if stored[at] == transparent => [0, 0, 0, 0],
            (Depth::Indexed, _) => self.palette.colors[stored[at] as usize],
        }
    }

    /// Fills `row` with the pixels of `stored` from number `first` on.
    pub(super) fn fill(&self, row: &mut [[u8; 4]], stored: &[u8], first: usize) {
        let (mut index, count) = (0, row.len());
        if self.depth == Depth::Rgba {
            row.copy_from_slice(&stored.as_chunks().0[first..first + count]);
            return;
        }
        while index < count {
            row[index] = self.get(stored, first + index);
            index += 1;
        }
    }
}
