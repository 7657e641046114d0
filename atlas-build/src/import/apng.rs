//! Composes the frames of an animated PNG. The `image` crate brings back pixels that a frame
//! disposed of, and refuses 16 bits.

use std::io::Cursor;
use std::time::Duration;

use atlas_format::{Bitmap, over};
use png::{BlendOp, ColorType, Decoder, DecodingError, DisposeOp, Reader, Transformations};

pub(super) struct Apng<'a> {
    reader: Reader<Cursor<&'a [u8]>>,
    canvas: Bitmap,
    buffer: Vec<u8>,
    frames_left: u32,
    /// Zero is for ever.
    pub(super) plays: u32,
}

impl<'a> Apng<'a> {
    /// `None` for a still. The caller has checked the image's size.
    pub(super) fn open(bytes: &'a [u8]) -> Result<Option<Self>, DecodingError> {
        let mut decoder = Decoder::new(Cursor::new(bytes));
        decoder
            .set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
        let mut reader = decoder.read_info()?;
        let Some(control) = reader.info().animation_control else { return Ok(None) };
        let mut buffer = vec![0; reader.output_buffer_size().ok_or(DecodingError::LimitsExceeded)?];
        // A first image with no frame control is only for viewers that cannot animate.
        if reader.info().frame_control.is_none() {
            reader.next_frame(&mut buffer)?;
        }
        let canvas = Bitmap::new(reader.info().size().into());
        let (frames_left, plays) = (control.num_frames, control.num_plays);
        Ok(Some(Self { reader, canvas, buffer, frames_left, plays }))
    }

    fn compose(&mut self) -> Result<(Bitmap, Duration), DecodingError> {
        let output = self.reader.next_frame(&mut self.buffer)?;
        let control = self.reader.info().frame_control.unwrap_or_default();
        let (size, corner) = ([output.width, output.height], [control.x_offset, control.y_offset]);
        let bytes = &self.buffer[..output.buffer_size()];
        let rgba = match output.color_type {
            ColorType::GrayscaleAlpha => {
                let pixels = bytes.as_chunks().0.iter();
                pixels.flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect()
            }
            _ => bytes.to_vec(),
        };
        let mut patch = Bitmap::from_rgba(size, rgba);
        if control.blend_op == BlendOp::Over {
            let below = self.canvas.crop([corner[0], corner[1], size[0], size[1]]);
            for (top, &below) in patch.pixels_mut().iter_mut().zip(below.pixels()) {
                *top = over(*top, below);
            }
        }
        let whole = [0, 0, size[0], size[1]];
        let mut frame = self.canvas.clone();
        frame.copy_from(&patch, whole, corner);
        match control.dispose_op {
            DisposeOp::None => self.canvas.copy_from(&patch, whole, corner),
            DisposeOp::Background => self.canvas.copy_from(&Bitmap::new(size), whole, corner),
            DisposeOp::Previous => {}
        }
        // The specification reads a denominator of 0 as 100.
        let denominator = if control.delay_den == 0 { 100 } else { control.delay_den };
        Ok((frame, Duration::from_secs(control.delay_num.into()) / denominator.into()))
    }
}

impl Iterator for Apng<'_> {
    type Item = Result<(Bitmap, Duration), DecodingError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.frames_left = self.frames_left.checked_sub(1)?;
        Some(self.compose())
    }
}
