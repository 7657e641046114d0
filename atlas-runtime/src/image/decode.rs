//! Images from files in memory.

use std::io::Cursor;

use atlas_format::Bitmap;
use image::{DynamicImage, ImageDecoder, ImageReader};

use super::Image;
use super::pixels::{ImageError, check};

/// A file that is fetched at run time may be anyone's, and a small one can describe gigabytes.
const MOST_PIXELS: u64 = 1 << 26;

impl Image {
    /// Decodes a PNG file, with the feature `png`, or a JPEG file, with `jpeg`. It is turned as its
    /// Exif data says, and taken for sRGB. A side may have 16,383 pixels, and the whole 8,192 squared.
    ///
    /// ```
    /// # use atlas_runtime::{Batch, Image};
    /// # fn run(batch: &mut Batch, download: &[u8]) -> Result<(), atlas_runtime::ImageError> {
    /// let avatar = Image::decode(download)?;
    /// batch.image(&avatar, [10.0, 10.0]);
    /// # Ok(()) }
    /// ```
    pub fn decode(file: &[u8]) -> Result<Self, ImageError> {
        let reader = ImageReader::new(Cursor::new(file)).with_guessed_format();
        let mut decoder =
            reader.map_err(|_| ImageError::Format)?.into_decoder().map_err(refusal)?;
        let size @ [width, height] = decoder.dimensions().into();
        check(size)?;
        if u64::from(width) * u64::from(height) > MOST_PIXELS {
            return Err(ImageError::TooLarge { size });
        }
        if atlas_format::is_cut_jpeg(file) {
            return Err(ImageError::Damaged);
        }
        let orientation = decoder.orientation();
        let mut image = DynamicImage::from_decoder(decoder).map_err(refusal)?;
        if let Ok(orientation) = orientation {
            image.apply_orientation(orientation);
        }
        let image = image.into_rgba8();
        Self::of_bitmap(Bitmap::from_rgba(image.dimensions().into(), image.into_raw()))
    }
}

fn refusal(error: image::ImageError) -> ImageError {
    match error {
        image::ImageError::Unsupported(_) => ImageError::Format,
        _ => ImageError::Damaged,
    }
}
