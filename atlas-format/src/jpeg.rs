//! Decodes a page that is kept as its JPEG file, to the pixels that the build saw.

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

pub(crate) fn rgba(file: &[u8]) -> Option<Vec<u8>> {
    // These are the options of the `image` crate, which has read the same file.
    let options = DecoderOptions::default().set_strict_mode(false);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(file), options);
    decoder.decode_headers().ok()?;
    if decoder.input_colorspace()? == ColorSpace::Luma {
        decoder.set_options(options.jpeg_set_out_colorspace(ColorSpace::Luma));
        let greys = decoder.decode().ok()?;
        return Some(
            Vec::from_iter(greys.iter().map(|&grey| [grey, grey, grey, 255])).into_flattened(),
        );
    }
    let colors = decoder.decode().ok()?;
    let opaque = |&[red, green, blue]: &[u8; 3]| [red, green, blue, 255];
    Some(Vec::from_iter(colors.as_chunks().0.iter().map(opaque)).into_flattened())
}
