//! Images from pixels in memory.

use std::fmt;

use atlas_format::{Bitmap, Sampling};

use super::Image;
use crate::texture::Texture;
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
    /// A side is zero or too long for a canvas, or the shared pages are full.
    NoRoom(NoRoom),
    /// An image is past a limit.
    TooLarge {
        /// Its width and height.
        size: [u32; 2],
    },
    /// A file is no PNG or JPEG, or its feature is off.
    Format,
    /// A file is broken or cut short.
    Damaged,
}

impl Image {
    /// An image from rows of red, green, blue and straight alpha, from the top. Small images share
    /// textures, so they cost no draw call. One of 512x512 pixels or more has its own.
    ///
    /// ```
    /// # use atlas_runtime::{Batch, Filter, Image};
    /// let avatar = Image::from_rgba([2, 1], &[255; 8])?.with_filter(Filter::Nearest);
    /// Batch::new().image(&avatar, [10.0, 10.0]);
    /// # Ok::<(), atlas_runtime::ImageError>(())
    /// ```
    pub fn from_rgba(size: [u32; 2], rgba: &[u8]) -> Result<Self, ImageError> {
        check(size)?;
        Self::of_bitmap(bitmap(size, rgba)?)
    }

    pub(super) fn of_bitmap(pixels: Bitmap) -> Result<Self, ImageError> {
        const LARGE: usize = 512 * 512;
        let picture = if pixels.pixels().len() >= LARGE || Plot::check(pixels.size()).is_err() {
            Picture::of_texture(Texture::loose(pixels))
        } else {
            Picture::of_plot(&Plot::new(&pixels)?, [0.0; 2], Sampling::Linear)
        };
        Ok(Self { picture: picture.into() })
    }
}

pub(super) fn check(size: [u32; 2]) -> Result<(), ImageError> {
    if size.contains(&0) {
        return Err(NoRoom { size }.into());
    }
    if size[0].max(size[1]) > Image::MAX_SIDE { Err(ImageError::TooLarge { size }) } else { Ok(()) }
}

pub(crate) fn bitmap(size @ [width, height]: [u32; 2], rgba: &[u8]) -> Result<Bitmap, ImageError> {
    if rgba.len() as u128 != u128::from(width) * u128::from(height) * 4 {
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
            Self::TooLarge { size: [width, height] } => write!(
                formatter,
                "an image of {width}x{height} pixels is too large: a side may have 16383, and a file 8192x8192 in all"
            ),
            Self::Format => formatter
                .write_str("this is no PNG or JPEG file, or the feature `png` or `jpeg` is off"),
            Self::Damaged => formatter.write_str("the image's file is damaged"),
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
