//! Stored pixels, inflated once and only if something shows them.

use std::cell::OnceCell;

use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use super::damaged;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits::PixelBudget;

#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Raw,
    Zlib,
}

/// The pixels of a cel or a tileset, or the cells of a tilemap.
pub(super) struct Pixels<'a> {
    stored: &'a [u8],
    encoding: Encoding,
    count: u64,
    bytes_each: usize,
    decoded: OnceCell<Vec<u8>>,
}

impl<'a> Pixels<'a> {
    pub(super) fn new(stored: &'a [u8], encoding: Encoding, count: u64, bytes_each: usize) -> Self {
        Self { stored, encoding, count, bytes_each, decoded: OnceCell::new() }
    }

    /// The bytes of exactly as many pixels as were promised.
    pub(super) fn bytes(&self, budget: &PixelBudget<'_>) -> Result<&[u8], Diagnostic> {
        if let Some(decoded) = self.decoded.get() {
            return Ok(decoded);
        }
        budget.spend(self.count)?;
        let decoded = self.decode().ok_or_else(|| damaged("an image in it cannot be decoded"))?;
        Ok(self.decoded.get_or_init(|| decoded))
    }

    fn decode(&self) -> Option<Vec<u8>> {
        let length = usize::try_from(self.count).ok()?.checked_mul(self.bytes_each)?;
        match self.encoding {
            Encoding::Raw => self.stored.get(..length).map(<[u8]>::to_vec),
            Encoding::Zlib => {
                let inflated = decompress_to_vec_zlib_with_limit(self.stored, length).ok()?;
                (inflated.len() == length).then_some(inflated)
            }
        }
    }
}
