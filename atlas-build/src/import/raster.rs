//! Decodes image files.

use std::fmt::Display;
use std::io::Cursor;
use std::time::Duration;

use atlas_format::Bitmap;
use image::codecs::{gif::GifDecoder, webp::WebPDecoder};
use image::metadata::{LoopCount, Orientation};
use image::{AnimationDecoder, DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::apng::Apng;
use super::color::{Coloring, Profile};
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

/// The size of the picture, which its metadata may turn.
pub(super) fn shown_size(file: &File) -> Result<[u32; 2], Diagnostic> {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    let mut decoder = decoder(file)?;
    let (width, height) = decoder.dimensions();
    let is_turned =
        matches!(decoder.orientation(), Ok(Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH));
    Ok(if is_turned { [height, width] } else { [width, height] })
}

pub(super) fn decode(file: &File, coloring: Coloring) -> Result<Bitmap, Diagnostic> {
    let mut decoder = decoder(file)?;
    survey_gif(file)?;
    check_ending(file)?;
    let orientation = decoder.orientation();
    let mut image = DynamicImage::from_decoder(decoder).map_err(|error| broken(file, &error))?;
    // Viewers show an image with unreadable metadata as it is stored.
    if let Ok(orientation) = orientation {
        image.apply_orientation(orientation);
    }
    if has_padding_for_alpha(file, &image) {
        image = image.into_rgb8().into();
    }
    Ok(coloring.apply(image, profile(file, coloring)?.as_ref()))
}

/// Whether a TGA declares no alpha bits, and has only zeros in their place. Many writers store real
/// alpha without declaring it, so the header alone does not tell.
fn has_padding_for_alpha(file: &File, image: &DynamicImage) -> bool {
    const DESCRIPTOR: usize = 17;
    let declares_none = |bytes: &[u8]| {
        image::guess_format(bytes).is_err()
            && bytes.get(DESCRIPTOR).is_some_and(|bits| bits & 15 == 0)
    };
    file.extension == "tga"
        && file.bytes().is_ok_and(declares_none)
        && image.as_rgba8().is_some_and(|image| image.pixels().all(|pixel| pixel[3] == 0))
}

/// The profile to convert from, if there is one.
pub(super) fn profile(file: &File, coloring: Coloring) -> Result<Option<Profile>, Diagnostic> {
    if coloring.raw {
        return Ok(None);
    }
    match png::Decoder::new(Cursor::new(file.bytes()?)).read_info() {
        Ok(png) => Profile::from_png(png.info()).map_err(|error| error.in_file(&file.path)),
        Err(_) => {
            let icc = decoder(file)?.icc_profile().unwrap_or_default();
            Ok(icc.and_then(|icc| Profile::from_icc(&icc)))
        }
    }
}

/// Whether an image that another file holds is whole, and within the limits.
#[cfg(feature = "svg")]
pub(super) fn is_sound(bytes: &[u8]) -> bool {
    let reader = || ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok();
    let size = reader().and_then(|it| it.into_dimensions().ok());
    size.is_some_and(|size| limits::check_size(size.into()).is_ok())
        && !atlas_format::is_cut_jpeg(bytes)
        && reader().is_some_and(|it| it.decode().is_ok())
}

/// The decoder would fill what is missing with grey.
pub(super) fn check_ending(file: &File) -> Result<(), Diagnostic> {
    if atlas_format::is_cut_jpeg(file.bytes()?) {
        return Err(Diagnostic::new("this JPEG is cut short").with_help("copy or save it again"));
    }
    Ok(())
}

/// Whether it is a JPEG whose pixels the build takes as they are stored.
pub(super) fn is_verbatim_jpeg(file: &File, coloring: Coloring) -> bool {
    file.head().is_ok_and(|head| image::guess_format(&head).ok() == Some(ImageFormat::Jpeg))
        && decoder(file)
            .is_ok_and(|mut it| it.orientation().ok() == Some(Orientation::NoTransforms))
        && coloring.key.is_none()
        && profile(file, coloring).is_ok_and(|profile| profile.is_none())
}

/// Whether it is a GIF, or a PNG or WebP that is animated.
pub(super) fn may_move(file: &File) -> Result<bool, Diagnostic> {
    Ok(frames(file, &PixelBudget::default())?.is_some())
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
    coloring: Coloring,
    budget: &PixelBudget<'_>,
) -> Result<Option<(Vec<Picture>, Timeline)>, Diagnostic> {
    let size = size(file)?;
    let Some((frames, plays)) = frames(file, budget)? else { return Ok(None) };
    let profile = profile(file, coloring)?;
    let (mut pictures, mut timeline) = (Vec::new(), Timeline::default());
    for frame in frames {
        let (bitmap, delay) = frame?;
        budget.spend(limits::area(size))?;
        limits::check_count(pictures.len() + 1, "frames")?;
        let milliseconds = delay.as_millis() as u32;
        timeline.milliseconds.push(if milliseconds > 10 {
            milliseconds
        } else {
            UNSET_MILLISECONDS
        });
        pictures.push(Picture::trim(coloring.apply_to_bitmap(bitmap, profile.as_ref())));
    }
    if let count @ 2.. = pictures.len() as u32 {
        timeline.tags.push(Tag { to: count - 1, repeat: plays, ..Tag::default() });
    }
    Ok((!pictures.is_empty()).then_some((pictures, timeline)))
}

/// Whole frames, each with how long it shows.
type Frames<'a> = Box<dyn Iterator<Item = Result<(Bitmap, Duration), Diagnostic>> + 'a>;

/// The frames, and how often they play. Zero is for ever.
fn frames<'a>(
    file: &'a File,
    budget: &PixelBudget<'_>,
) -> Result<Option<(Frames<'a>, u32)>, Diagnostic> {
    let bytes = file.bytes()?;
    let reader = Cursor::new(bytes);
    if let Some(GifSurvey { plays, pixels }) = survey_gif(file)? {
        budget.spend(pixels)?;
        let gif = GifDecoder::new(reader).map_err(|error| broken(file, &error))?;
        return Ok(Some((decoded_frames(file, gif), plays)));
    }
    match image::guess_format(bytes) {
        Ok(ImageFormat::WebP) => {
            let webp = WebPDecoder::new(reader).map_err(|error| broken(file, &error))?;
            let plays = match webp.loop_count() {
                LoopCount::Finite(plays) => plays.get(),
                LoopCount::Infinite => 0,
            };
            Ok(webp.has_animation().then(|| (decoded_frames(file, webp), plays)))
        }
        Ok(ImageFormat::Png) => {
            let apng = Apng::open(bytes).map_err(|error| broken(file, &error))?;
            let Some(apng) = apng else { return Ok(None) };
            let plays = apng.plays;
            let frames = apng.map(|frame| frame.map_err(|error| broken(file, &error)));
            Ok(Some((Box::new(frames), plays)))
        }
        _ => Ok(None),
    }
}

fn decoded_frames<'a>(file: &'a File, decoder: impl AnimationDecoder<'a>) -> Frames<'a> {
    Box::new(decoder.into_frames().map(|frame| {
        let frame = frame.map_err(|error| broken(file, &error))?;
        let (delay, image) = (frame.delay().into(), frame.into_buffer());
        Ok((Bitmap::from_rgba(image.dimensions().into(), image.into_raw()), delay))
    }))
}

/// What the blocks of a GIF say, and the `image` crate does not pass on.
struct GifSurvey {
    plays: u32,
    /// Those of the frames that are larger than the canvas, and so cost more than it.
    pixels: u64,
}

/// Checks each frame's size, which need not be that of the canvas. `None` for any other format.
fn survey_gif(file: &File) -> Result<Option<GifSurvey>, Diagnostic> {
    let bytes = file.bytes()?;
    if !bytes.starts_with(b"GIF8") {
        return Ok(None);
    }
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut gif = options.read_info(bytes).map_err(|error| broken(file, &error))?;
    let canvas = limits::area([gif.width(), gif.height()].map(u32::from));
    let mut pixels = 0;
    // Damage further on is for the decoder to report, if it gets that far.
    while let Ok(Some(frame)) = gif.next_frame_info() {
        let size = [frame.width, frame.height].map(u32::from);
        limits::check_size(size).map_err(|error| error.in_file(&file.path))?;
        pixels += limits::area(size).saturating_sub(canvas);
    }
    // Browsers count the repeats after the first pass. With no loop block there are none.
    let plays = match gif.repeat() {
        gif::Repeat::Finite(repeats) => u32::from(repeats) + 1,
        gif::Repeat::Infinite => 0,
    };
    Ok(Some(GifSurvey { plays, pixels }))
}

fn decoder(file: &File) -> Result<impl ImageDecoder, Diagnostic> {
    let bytes = file.bytes()?;
    if bytes.get(12..16) == Some(b"CgBI") {
        return Err(Diagnostic::new(
            "this is Apple's variant of PNG, which only iOS and macOS read",
        )
        .in_file(&file.path)
        .note("Xcode makes it when it copies a PNG into an app")
        .with_help(
            "use the original, or run `xcrun pngcrush -revert-iphone-optimizations IN OUT`",
        ));
    }
    let mut reader = ImageReader::new(Cursor::new(bytes));
    if let Some(format) = ImageFormat::from_extension(&file.extension) {
        reader.set_format(format);
    }
    let open = || reader.with_guessed_format()?.into_decoder();
    let decoder = open().map_err(|error| broken(file, &error))?;
    limits::check_size(decoder.dimensions().into()).map_err(|error| error.in_file(&file.path))?;
    Ok(decoder)
}

fn broken(file: &File, error: &impl Display) -> Diagnostic {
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
