//! The container: a version, postcard tables, then each page's pixels, the font files and the levels.

use serde::{Serialize, de::DeserializeOwned};

use crate::bitmap::Bitmap;
use crate::error::{Error, VERSION};
use crate::region::Region;
use crate::tables::Tables;

const MAGIC: &[u8; 4] = b"AT2D";
const HEADER_BYTES: usize = 8;

/// An atlas as it is embedded in a game.
#[derive(Clone, Debug, PartialEq)]
pub struct Blob<'a> {
    /// Everything but the pixels.
    pub tables: Tables,
    /// The encoded pixels of each page. They are empty where each page is a file of its own.
    pub pixels: Vec<&'a [u8]>,
    /// The font files that are shaped at run time.
    pub files: Vec<&'a [u8]>,
    /// The [world](crate::level::World), and then each level. Empty if there are no levels.
    pub levels: Vec<&'a [u8]>,
}

impl<'a> Blob<'a> {
    /// The stored form of `tables` and their `parts`: each page's encoded pixels, the files, and the levels.
    pub fn write(tables: &Tables, parts: &[&[u8]]) -> Vec<u8> {
        let lengths: Vec<usize> = parts.iter().map(|part| part.len()).collect();
        let mut bytes = write_versioned(&(tables, lengths));
        for part in parts {
            bytes.extend_from_slice(part);
        }
        bytes
    }

    /// Reads the tables, and leaves the pixels encoded.
    pub fn read(bytes: &'a [u8]) -> Result<Self, Error> {
        let ((tables, lengths), mut rest) = read_versioned::<(Tables, Vec<usize>)>(bytes)?;
        let parts = lengths.iter().map(|&length| rest.split_off(..length).ok_or(Error::Damaged));
        let parts = parts.collect::<Result<Vec<_>, _>>()?;
        let (pixels, files) = parts.split_at_checked(tables.pages.len()).ok_or(Error::Damaged)?;
        let first_level = files.len().checked_sub(tables.level_parts as usize);
        let (files, levels) = files.split_at(first_level.ok_or(Error::Damaged)?);
        Ok(Self { tables, pixels: pixels.to_vec(), files: files.to_vec(), levels: levels.to_vec() })
    }

    /// Decodes the page with this index.
    pub fn page(&self, index: usize) -> Result<Bitmap, Error> {
        let page = &self.tables.pages[index];
        page.encoding.decode(page.size.map(u32::from), self.pixels[index])
    }

    /// Reads one region of a blob that is known to be sound, at compile time if need be.
    pub const fn region(bytes: &[u8], index: u32) -> Region {
        // The regions follow their count, whose last byte is the first with a clear top bit.
        let mut start = HEADER_BYTES;
        while bytes[start] >= 0x80 {
            start += 1;
        }
        let (_, record) = bytes.split_at(start + 1 + index as usize * Region::BYTES);
        Region::from_bytes(record.first_chunk().expect("the blob holds the region"))
    }
}

pub(crate) fn write_versioned(value: &impl Serialize) -> Vec<u8> {
    let header = [*MAGIC, VERSION.to_le_bytes()].concat();
    postcard::to_extend(value, header).expect("writing to a vector cannot fail")
}

pub(crate) fn read_versioned<T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, &[u8]), Error> {
    let after_magic = bytes.strip_prefix(MAGIC).ok_or(Error::Damaged)?;
    let (version, body) = after_magic.split_first_chunk().ok_or(Error::Damaged)?;
    match u32::from_le_bytes(*version) {
        VERSION => postcard::take_from_bytes(body).map_err(|_| Error::Damaged),
        other => Err(Error::Version(other)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::region::{Orientation, Sampling};

    fn tables() -> Tables {
        let region = |index| Region {
            page: 300,
            density: 1.5,
            rect: [index, 300, 7, 9],
            orientation: Orientation::CLOCKWISE,
            clear_sides: [true, false, false, true],
            offset: [1, 2],
            size: [400, 500],
            pivot: [-0.5, 12.25],
            sampling: Sampling::DistanceField { range: 16 },
            smooth: true,
            is_cut: index % 2 == 0,
            may_be_cut: index % 3 == 0,
        };
        Tables { regions: (0..200).map(region).collect(), ..Tables::default() }
    }

    #[test]
    fn the_const_reader_agrees_with_postcard() {
        let bytes = Blob::write(&tables(), &[&[1, 2], &[3]]);
        assert_eq!(
            Blob::read(&bytes),
            Ok(Blob {
                tables: tables(),
                pixels: vec![],
                files: vec![&[1, 2], &[3]],
                levels: vec![]
            })
        );
        for (index, region) in (0..).zip(tables().regions) {
            assert_eq!(Blob::region(&bytes, index), region);
        }
    }

    #[test]
    fn other_versions_and_short_files_are_refused() {
        let mut bytes = Blob::write(&tables(), &[&[1, 2]]);
        for length in [0, 5, 100, bytes.len() - 1] {
            assert_eq!(Blob::read(&bytes[..length]), Err(Error::Damaged));
        }
        bytes[4] = 99;
        assert_eq!(Blob::read(&bytes), Err(Error::Version(99)));
    }
}
