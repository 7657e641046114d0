//! Decodes image files.

use std::io::Cursor;
use std::time::Duration;

use atlas_format::Bitmap;
use image::codecs::{gif::GifDecoder, png::PngDecoder, webp::WebPDecoder};
use image::metadata::LoopCount;
use image::{
    AnimationDecoder, DynamicImage, Frames, ImageDecoder, ImageError, ImageFormat, ImageReader,
    ImageResult,
};

use super::timeline::{Tag, Timeline};
use crate::discover::files::File;
use crate::model::picture::Picture;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits::{self, PixelBudget};

pub(crate) const EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "webp", "bmp", "tga", "qoi", "gif"];

/// Browsers show a frame that asks for 10 milliseconds or less for this long, and files rely on it.
const UNSET_MILLISECONDS: u32 = 100;

/// The size that the header states.
pub(super) fn size(file: &File) -> Result<[u32; 2], Diagnostic> {
    Ok(decoder(file)?.dimensions().into())
}

pub(super) fn decode(file: &File) -> Result<Bitmap, Diagnostic> {
    let mut decoder = decoder(file)?;
    let orientation = decoder.orientation();
    let mut image = DynamicImage::from_decoder(decoder).map_err(|error| broken(file, &error))?;
    // Viewers show an image with unreadable metadata as it is stored.
    if let Ok(orientation) = orientation {
        image.apply_orientation(orientation);
    }
    let image = image.into_rgba8();
    Ok(Bitmap::from_rgba(image.dimensions().into(), image.into_raw()))
}

/// Whether a name ends in an image's extension.
pub(super) fn has_extension(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, extension)| {
        EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension))
    })
}

/// The frames of a GIF, or of a PNG or WebP that is animated.
pub(super) fn animation(
    file: &File,
    budget: &PixelBudget<'_>,
) -> Result<Option<(Vec<Picture>, Timeline)>, Diagnostic> {
    let Some((frames, loops)) = frames(file.bytes()?).map_err(|error| broken(file, &error))? else {
        return Ok(None);
    };
    let size = size(file)?;
    let (mut pictures, mut timeline) = (Vec::new(), Timeline::default());
    for frame in frames {
        let frame = frame.map_err(|error| broken(file, &error))?;
        budget.spend(limits::area(size))?;
        limits::check_count(pictures.len() + 1, "frames")?;
        let milliseconds = Duration::from(frame.delay()).as_millis() as u32;
        timeline.milliseconds.push(if milliseconds > 10 {
            milliseconds
        } else {
            UNSET_MILLISECONDS
        });
        let image = frame.into_buffer();
        pictures
            .push(Picture::trim(Bitmap::from_rgba(image.dimensions().into(), image.into_raw())));
    }
    if let (LoopCount::Finite(repeat), count @ 2..) = (loops, pictures.len() as u32) {
        timeline.tags.push(Tag { to: count - 1, repeat: repeat.get(), ..Tag::default() });
    }
    Ok((!pictures.is_empty()).then_some((pictures, timeline)))
}

fn frames(bytes: &[u8]) -> ImageResult<Option<(Frames<'_>, LoopCount)>> {
    fn of<'a>(decoder: impl AnimationDecoder<'a>) -> (Frames<'a>, LoopCount) {
        let loops = decoder.loop_count();
        (decoder.into_frames(), loops)
    }
    let reader = Cursor::new(bytes);
    Ok(match image::guess_format(bytes) {
        Ok(ImageFormat::Gif) => Some(of(GifDecoder::new(reader)?)),
        Ok(ImageFormat::WebP) => {
            Some(WebPDecoder::new(reader)?).filter(WebPDecoder::has_animation).map(of)
        }
        Ok(ImageFormat::Png) => {
            let png = PngDecoder::new(reader)?;
            if png.is_apng()? { Some(of(png.apng()?)) } else { None }
        }
        _ => None,
    })
}

fn decoder(file: &File) -> Result<impl ImageDecoder, Diagnostic> {
    let bytes = file.bytes()?;
    let mut reader = ImageReader::new(Cursor::new(bytes));
    if let Some(format) = ImageFormat::from_extension(&file.extension) {
        reader.set_format(format);
    }
    let open = || reader.with_guessed_format()?.into_decoder();
    let decoder = open().map_err(|error| broken(file, &error))?;
    limits::check_size(decoder.dimensions().into()).map_err(|error| error.in_file(&file.path))?;
    Ok(decoder)
}

fn broken(file: &File, error: &ImageError) -> Diagnostic {
    let help = match file.bytes() {
        Ok(bytes) if bytes.starts_with(b"version https://git-lfs") => {
            "this is a Git LFS pointer; run `git lfs pull`"
        }
        _ => "save it again, or list it under `ignore` in atlas.toml",
    };
    Diagnostic::new("cannot decode this image")
        .in_file(&file.path)
        .note(error.to_string().trim())
        .with_help(help)
}
