//! How a page's pixels are stored in the blob.

use serde::{Deserialize, Serialize};

use crate::bitmap::Bitmap;
use crate::error::Error;

pub(crate) const PALETTE_COLORS: usize = 256;

/// How a page's pixels are stored. All ways give the build's pixels back exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Encoding {
    /// The RGBA bytes as they are, which costs an unoptimised build script nothing.
    Raw,
    /// QOI, for pages that would be too much for rustc if they were raw.
    Qoi,
    /// QOI, deflated. On sprites it beats PNG, and leaves the slow stage a tenth of the bytes.
    Compact,
    /// 256 colours and an index for each pixel, deflated.
    Indexed,
    /// The JPEG file that the page was read from. Decoding it needs the feature `jpeg`.
    Jpeg,
}

impl Encoding {
    /// The page of `size` whose stored form is `bytes`.
    pub fn decode(self, size @ [width, height]: [u32; 2], bytes: &[u8]) -> Result<Bitmap, Error> {
        let pixels = width as usize * height as usize;
        let rgba = match self {
            Self::Raw => bytes.to_vec(),
            Self::Qoi => qoi::decode_to_vec(bytes).map_err(|_| Error::Damaged)?.1,
            #[cfg(feature = "jpeg")]
            Self::Jpeg => crate::jpeg::rgba(bytes).ok_or(Error::Damaged)?,
            #[cfg(not(feature = "jpeg"))]
            Self::Jpeg => return Err(Error::Damaged),
            Self::Compact => {
                qoi::decode_to_vec(inflate(bytes, qoi::encode_max_len(width, height, 4))?)
                    .map_err(|_| Error::Damaged)?
                    .1
            }
            Self::Indexed => {
                let stored = inflate(bytes, PALETTE_COLORS * 4 + pixels)?;
                let (palette, indices) =
                    stored.split_at_checked(PALETTE_COLORS * 4).ok_or(Error::Damaged)?;
                let palette: &[[u8; 4]] = palette.as_chunks().0;
                indices
                    .iter()
                    .map(|&index| palette[usize::from(index)])
                    .collect::<Vec<_>>()
                    .into_flattened()
            }
        };
        if rgba.len() != pixels * 4 {
            return Err(Error::Damaged);
        }
        Ok(Bitmap::from_rgba(size, rgba))
    }
}

pub(crate) fn inflate(stored: &[u8], limit: usize) -> Result<Vec<u8>, Error> {
    let (length, deflated) = stored.split_first_chunk().ok_or(Error::Damaged)?;
    let mut bytes = vec![0; limit.min(u32::from_le_bytes(*length) as usize)];
    let mut decompressor = fdeflate::Decompressor::new();
    let is_whole =
        decompressor.read(deflated, &mut bytes, 0, true).is_ok() && decompressor.is_done();
    is_whole.then_some(bytes).ok_or(Error::Damaged)
}
