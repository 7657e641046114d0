//! Little-endian fields, read without ever passing the end.

use super::damaged;
use crate::run::diagnostic::Diagnostic;

pub(super) struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    pub(super) fn rest(self) -> &'a [u8] {
        self.0
    }

    pub(super) fn take(&mut self, length: usize) -> Result<&'a [u8], Diagnostic> {
        let (taken, rest) = self.0.split_at_checked(length).ok_or_else(ends_early)?;
        self.0 = rest;
        Ok(taken)
    }

    pub(super) fn skip(&mut self, length: usize) -> Result<(), Diagnostic> {
        self.take(length).map(drop)
    }

    /// A frame or a chunk. Each starts with a length that includes its own four bytes.
    pub(super) fn section(&mut self) -> Result<Self, Diagnostic> {
        let length = self.u32()?.checked_sub(4).ok_or_else(ends_early)?;
        self.take(length as usize).map(Self)
    }

    pub(super) fn array<const LENGTH: usize>(&mut self) -> Result<[u8; LENGTH], Diagnostic> {
        let (taken, rest) = self.0.split_first_chunk().ok_or_else(ends_early)?;
        self.0 = rest;
        Ok(*taken)
    }

    pub(super) fn u8(&mut self) -> Result<u8, Diagnostic> {
        self.array().map(u8::from_le_bytes)
    }

    pub(super) fn u16(&mut self) -> Result<u16, Diagnostic> {
        self.array().map(u16::from_le_bytes)
    }

    pub(super) fn i16(&mut self) -> Result<i16, Diagnostic> {
        self.array().map(i16::from_le_bytes)
    }

    pub(super) fn u32(&mut self) -> Result<u32, Diagnostic> {
        self.array().map(u32::from_le_bytes)
    }

    pub(super) fn i32(&mut self) -> Result<i32, Diagnostic> {
        self.array().map(i32::from_le_bytes)
    }

    pub(super) fn size(&mut self) -> Result<[u32; 2], Diagnostic> {
        Ok([self.u16()?.into(), self.u16()?.into()])
    }

    pub(super) fn string(&mut self) -> Result<String, Diagnostic> {
        let length = self.u16()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into_owned())
    }
}

fn ends_early() -> Diagnostic {
    damaged("its data ends too early")
}
