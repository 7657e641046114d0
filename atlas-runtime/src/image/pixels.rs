//! Images from pixels in memory.

use std::fmt;

use atlas_format::{Bitmap, Sampling};

use super::Image;
use crate::texture::picture::Picture;
use crate::texture::shared::{NoRoom, Plot};

/// Why pixels could not become an image or a canvas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImageError {
    /// There were not four bytes for each pixel.
    Length {
        /// The width and height that were given.
        size: [u32; 2],
        /// The number of bytes that were given.
        bytes: usize,
    },
    /// The size is out of range, or the shared pages are full.
    NoRoom(NoRoom),
}

impl Image {
    /// An image from rows of red, green, blue and straight alpha, from the top. Images share
    /// textures, so they cost no draw call.
    ///
    /// ```
    /// # use atlas_runtime::{Batch, Filter, Image};
    /// let avatar = Image::from_rgba([2, 1], &[255; 8])?.with_filter(Filter::Nearest);
    /// Batch::new().image(&avatar, [10.0, 10.0]);
    /// # Ok::<(), atlas_runtime::ImageError>(())
    /// ```
    pub fn from_rgba(size: [u32; 2], rgba: &[u8]) -> Result<Self, ImageError> {
        let plot = Plot::new(&bitmap(size, rgba)?)?;
        Ok(Self { picture: Picture::of_plot(&plot, [0.0; 2], Sampling::Linear).into() })
    }
}

pub(crate) fn bitmap(size: [u32; 2], rgba: &[u8]) -> Result<Bitmap, ImageError> {
    Plot::check(size)?;
    if rgba.len() != (size[0] * size[1] * 4) as usize {
        return Err(ImageError::Length { size, bytes: rgba.len() });
    }
    Ok(Bitmap::from_rgba(size, rgba.to_vec()))
}

impl From<NoRoom> for ImageError {
    fn from(error: NoRoom) -> Self {
        Self::NoRoom(error)
    }
}

impl fmt::Display for ImageError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NoRoom(error) => error.fmt(formatter),
            Self::Length { size: [width, height], bytes } => {
                let wanted = u64::from(width) * u64::from(height) * 4;
                write!(
                    formatter,
                    "{width}x{height} pixels of RGBA take {wanted} bytes, not {bytes}"
                )
            }
        }
    }
}

impl std::error::Error for ImageError {}
