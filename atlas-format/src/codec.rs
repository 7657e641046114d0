//! How a page's pixels are stored in the blob.

use std::collections::HashMap;

use miniz_oxide::deflate::compress_to_vec_zlib;
use serde::{Deserialize, Serialize};

use crate::bitmap::Bitmap;
use crate::error::Error;

/// Higher levels save 2% and take twice as long.
const LEVEL: u8 = 3;
/// Indices are few bytes, and gain more from a thorough search.
const PALETTE_LEVEL: u8 = 7;
const PALETTE_COLORS: usize = 256;

/// How a page's pixels are stored. All ways are lossless.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Encoding {
    /// The RGBA bytes as they are, which costs an unoptimised build script nothing.
    Raw,
    /// QOI, deflated. On sprites it beats PNG, and leaves the slow stage a tenth of the bytes.
    Compact,
    /// 256 colours and an index for each pixel, deflated.
    Indexed,
}

impl Encoding {
    /// Whether [`Self::Indexed`] can hold `page`.
    pub fn can_index(page: &Bitmap) -> bool {
        index(page).is_some()
    }

    /// The stored form of `page`.
    ///
    /// # Panics
    /// If the page is empty, or has too many colours to be indexed.
    pub fn encode(self, page: &Bitmap) -> Vec<u8> {
        let [width, height] = page.size();
        match self {
            Self::Raw => page.rgba().to_vec(),
            Self::Compact => deflate(
                &qoi::encode_to_vec(page.rgba(), width, height).expect("the page has pixels"),
                LEVEL,
            ),
            Self::Indexed => {
                deflate(&index(page).expect("the page has few colours"), PALETTE_LEVEL)
            }
        }
    }

    /// The page of `size` whose stored form is `bytes`.
    pub fn decode(self, size @ [width, height]: [u32; 2], bytes: &[u8]) -> Result<Bitmap, Error> {
        let pixels = width as usize * height as usize;
        let rgba = match self {
            Self::Raw => bytes.to_vec(),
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

/// The length comes first, so that inflating allocates once.
fn deflate(bytes: &[u8], level: u8) -> Vec<u8> {
    [&(bytes.len() as u32).to_le_bytes()[..], &compress_to_vec_zlib(bytes, level)].concat()
}

fn inflate(stored: &[u8], limit: usize) -> Result<Vec<u8>, Error> {
    let (length, deflated) = stored.split_first_chunk().ok_or(Error::Damaged)?;
    let mut bytes = vec![0; limit.min(u32::from_le_bytes(*length) as usize)];
    let mut decompressor = fdeflate::Decompressor::new();
    let is_whole =
        decompressor.read(deflated, &mut bytes, 0, true).is_ok() && decompressor.is_done();
    is_whole.then_some(bytes).ok_or(Error::Damaged)
}

/// The palette and then the indices, unless there are too many colours.
fn index(page: &Bitmap) -> Option<Vec<u8>> {
    let mut stored = vec![0; PALETTE_COLORS * 4];
    let mut indices = HashMap::new();
    for run in page.pixels().chunk_by(PartialEq::eq) {
        let count = indices.len();
        let index = u8::try_from(*indices.entry(run[0]).or_insert(count)).ok()?;
        stored[usize::from(index) * 4..][..4].copy_from_slice(&run[0]);
        stored.resize(stored.len() + run.len(), index);
    }
    Some(stored)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_page_back_and_refuses_a_short_one() {
        let page = Bitmap::from_fn([37, 11], |[x, y]| {
            [(x / 3 * 20) as u8, (y * 9) as u8, 7, (y % 3 * 127) as u8]
        });
        for encoding in [Encoding::Raw, Encoding::Compact, Encoding::Indexed] {
            let bytes = encoding.encode(&page);
            assert_eq!(encoding.decode([37, 11], &bytes), Ok(page.clone()));
            assert_eq!(encoding.decode([37, 11], &bytes[..bytes.len() / 2]), Err(Error::Damaged));
        }
    }

    #[test]
    fn only_256_colours_can_be_indexed() {
        let colors = |count| Bitmap::from_fn([count, 1], |[x, _]| x.to_le_bytes());
        assert_eq!([256, 257].map(|count| Encoding::can_index(&colors(count))), [true, false]);
    }
}
