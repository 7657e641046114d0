//! From a page's pixels to their stored form, which only a build needs.

use std::collections::HashMap;

use miniz_oxide::deflate::compress_to_vec_zlib;

use crate::bitmap::Bitmap;
use crate::codec::{Encoding, PALETTE_COLORS};

/// Higher levels save 2% and take twice as long.
const LEVEL: u8 = 3;
/// Indices are few bytes, and gain more from a thorough search.
const PALETTE_LEVEL: u8 = 7;

impl Encoding {
    /// Whether [`Self::Indexed`] can hold `page`.
    pub fn can_index(page: &Bitmap) -> bool {
        index(page).is_some()
    }

    /// The stored form of `page`.
    ///
    /// # Panics
    /// If the page is empty, or has too many colours to be indexed, or for [`Self::Jpeg`].
    pub fn encode(self, page: &Bitmap) -> Vec<u8> {
        let [width, height] = page.size();
        match self {
            Self::Raw => page.rgba().to_vec(),
            Self::Qoi => {
                qoi::encode_to_vec(page.rgba(), width, height).expect("the page has pixels")
            }
            Self::Compact => deflate(&Self::Qoi.encode(page), LEVEL),
            Self::Jpeg => panic!("a JPEG file is kept, and never made"),
            Self::Indexed => {
                deflate(&index(page).expect("the page has few colours"), PALETTE_LEVEL)
            }
        }
    }
}

/// The length comes first, so that inflating allocates once.
pub(crate) fn deflate(bytes: &[u8], level: u8) -> Vec<u8> {
    [&(bytes.len() as u32).to_le_bytes()[..], &compress_to_vec_zlib(bytes, level)].concat()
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
    use crate::error::Error;

    #[test]
    fn every_encoding_gives_the_page_back_and_refuses_a_short_one() {
        let page = Bitmap::from_fn([37, 11], |[x, y]| {
            [(x / 3 * 20) as u8, (y * 9) as u8, 7, (y % 3 * 127) as u8]
        });
        for encoding in [Encoding::Raw, Encoding::Qoi, Encoding::Compact, Encoding::Indexed] {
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
