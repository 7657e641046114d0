//! Generated test images. None is symmetric, because symmetry hides flips.

use std::io::Cursor;

use atlas_format::{Bitmap, Orientation};
use image::{ImageFormat, RgbaImage};

/// Random opaque pixels.
pub fn noise(size: [u32; 2], seed: u64) -> Bitmap {
    let mut random = fastrand::Rng::with_seed(seed);
    Bitmap::from_fn(size, |_| [random.u8(..), random.u8(..), random.u8(..), 255])
}

/// Random pixels, of which some are translucent and some transparent.
pub fn lace(size: [u32; 2], seed: u64) -> Bitmap {
    let mut random = fastrand::Rng::with_seed(!seed);
    let mut bitmap = noise(size, seed);
    for pixel in bitmap.pixels_mut() {
        pixel[3] = [0, random.u8(..), 255, 255][random.usize(..4)];
    }
    bitmap
}

/// `bitmap` within a transparent margin on its left, top, right and bottom.
pub fn padded(bitmap: &Bitmap, [left, top, right, bottom]: [u32; 4]) -> Bitmap {
    let [width, height] = bitmap.size();
    let mut whole = Bitmap::new([left + width + right, top + height + bottom]);
    whole.copy_from(bitmap, [0, 0, width, height], [left, top]);
    whole
}

/// The page of the font `blocks`.
pub fn font_page() -> Bitmap {
    let mut page = noise([32, 8], 99);
    page.pixels_mut()[7] = [0; 4];
    page
}

/// The distance field of a disc of radius 5 in the middle of 16x16 pixels, with a range of 4. Its
/// channels disagree, as those of an MSDF do, so only their median gives the disc.
pub fn distance_field() -> Bitmap {
    Bitmap::from_fn([16, 16], |[x, y]| {
        let inside = 5.0 - (x as f32 - 7.5).hypot(y as f32 - 7.5);
        [255, ((inside / 4.0 + 0.5) * 255.0).round() as u8, 0, 255]
    })
}

/// Named images of every kind that a packer treats specially: trimmed on any side, equal, mirrored,
/// turned, thin and empty.
pub fn samples() -> Vec<(String, Bitmap)> {
    let mut random = fastrand::Rng::with_seed(7);
    let mut images =
        vec![Bitmap::new([5, 3]), noise([1, 1], 1), noise([23, 1], 2), noise([2, 19], 3)];
    for sides in 0..16 {
        let size = [random.u32(2..20), random.u32(2..20)];
        let ink = if sides % 3 == 0 { noise(size, sides) } else { lace(size, sides) };
        let mut margin =
            || [1, 2, 4, 8].map(|side| if sides & side == 0 { 0 } else { random.u32(1..5) });
        let image = padded(&ink, margin());
        let orientation = Orientation::all().nth(sides as usize % 8).expect("there are eight");
        images.extend([padded(&ink, margin()), orientation.apply(&image), image]);
    }
    let mut samples = Vec::new();
    for folder in ["linear", "nearest"] {
        // Letters, so that the files make no animation.
        let letters = |index: usize| {
            format!(
                "{}{}",
                (b'a' + (index / 26) as u8) as char,
                (b'a' + (index % 26) as u8) as char
            )
        };
        samples.extend(
            images
                .iter()
                .enumerate()
                .map(|(index, image)| (format!("{folder}/{}", letters(index)), image.clone())),
        );
    }
    samples.push(("tile".to_owned(), noise([8, 6], 50)));
    samples.push(("framed".to_owned(), padded(&noise([4, 3], 51), [2, 1, 5, 3])));
    samples.push(("dot".to_owned(), noise([2, 2], 52)));
    samples.push(("panel".to_owned(), noise([12, 9], 53)));
    samples.push(("soft_panel".to_owned(), padded(&lace([9, 14], 54), [2, 1, 3, 2])));
    samples
        .push(("white".to_owned(), padded(&Bitmap::from_fn([3, 4], |_| [255; 4]), [1, 2, 2, 1])));
    samples.push(("ground".to_owned(), Bitmap::from_fn([8, 8], |_| [20, 200, 60, 255])));
    // The squares of a chessboard, which can share a box and never touch.
    let squares = |parity| {
        Bitmap::from_fn([64, 64], |[x, y]| {
            [255, 255, 255, if (x + y) % 2 == parity { 255 } else { 1 }]
        })
    };
    samples.extend([
        ("black_squares".to_owned(), squares(0)),
        ("wide".to_owned(), lace([150, 5], 55)),
    ]);
    samples
}

/// `bitmap` as a PNG file.
pub fn png(bitmap: &Bitmap) -> Vec<u8> {
    encode(bitmap, ImageFormat::Png)
}

/// `bitmap` as a file of `format`.
pub fn encode(bitmap: &Bitmap, format: ImageFormat) -> Vec<u8> {
    let [width, height] = bitmap.size();
    let image = RgbaImage::from_raw(width, height, bitmap.rgba().to_vec()).expect("sizes agree");
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, format).expect("the format takes RGBA");
    file.into_inner()
}

/// Decodes an image file.
pub fn load(path: &std::path::Path) -> Bitmap {
    let image = image::open(path).unwrap_or_else(|error| panic!("{path:?}: {error}")).into_rgba8();
    Bitmap::from_rgba(image.dimensions().into(), image.into_raw())
}

/// `bitmap` without the colour of its transparent pixels, which nobody can see.
pub fn visible(mut bitmap: Bitmap) -> Bitmap {
    bitmap.pixels_mut().iter_mut().filter(|pixel| pixel[3] == 0).for_each(|pixel| *pixel = [0; 4]);
    bitmap
}

/// The largest difference between two images in any channel.
pub fn difference(first: &Bitmap, second: &Bitmap) -> u8 {
    assert_eq!(first.size(), second.size());
    first.rgba().iter().zip(second.rgba()).map(|(a, b)| a.abs_diff(*b)).max().unwrap_or(0)
}

/// How many pixels of two images of one size differ by more than 2 in some channel.
pub fn mismatches(first: &Bitmap, second: &Bitmap) -> usize {
    assert_eq!(first.size(), second.size());
    let differ = |(a, b): &(&[u8; 4], &[u8; 4])| {
        a != b && (0..4).any(|channel| a[channel].abs_diff(b[channel]) > 2)
    };
    first.pixels().iter().zip(second.pixels()).filter(differ).count()
}

/// `image` over `behind`, as the exact average under a box of `size` texels around `center`,
/// as far as the box lies within the image.
pub fn area_average(image: &Bitmap, center: [f64; 2], size: [f64; 2], behind: [u8; 4]) -> [f64; 3] {
    let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
        [-0.5, 0.5]
            .map(|side| (center[axis] + side * size[axis]).clamp(0.0, image.size()[axis].into()))
    });
    let overlap =
        |texel: u32, low: f64, high: f64| high.min(f64::from(texel + 1)) - low.max(texel.into());
    let mut sum = [0.0; 3];
    for y in top as u32..bottom.ceil() as u32 {
        for x in left as u32..right.ceil() as u32 {
            let weight = overlap(x, left, right) * overlap(y, top, bottom)
                / ((right - left) * (bottom - top));
            let texel = image.pixel([x, y]);
            let alpha = texel[3] as f64 / 255.0;
            let mut channel = 0;
            while channel < 3 {
                sum[channel] += weight
                    * (texel[channel] as f64 * alpha + behind[channel] as f64 * (1.0 - alpha));
                channel += 1;
            }
        }
    }
    sum
}

/// A JPEG file of the colours of `bitmap`, or of its red as grey.
pub fn jpeg(bitmap: &Bitmap, color: image::ColorType) -> Vec<u8> {
    let channels = usize::from(color.channel_count());
    let samples: Vec<u8> = bitmap.pixels().iter().flat_map(|it| it[..channels].to_vec()).collect();
    let (mut file, [width, height]) = (Vec::new(), bitmap.size());
    image::codecs::jpeg::JpegEncoder::new(&mut file)
        .encode(&samples, width, height, color.into())
        .expect("the sizes agree");
    file
}

/// Images that pay to be cut, under names as in [`samples`]: hollow, with runs of equal lines, and
/// with equal or mirrored parts, each with and without margins and translucency.
pub fn cuttable() -> Vec<(String, Bitmap)> {
    let mut images = Vec::new();
    for (seed, texture) in [(1, noise([30, 26], 1)), (2, lace([30, 26], 2))] {
        let paint = |source: &dyn Fn(u32, u32) -> Option<[u32; 2]>| {
            Bitmap::from_fn([30, 26], |[x, y]| source(x, y).map_or([0; 4], |it| texture.pixel(it)))
        };
        let shapes = [
            paint(&|x, y| (x < 7 || y > 19).then_some([x, y])),
            paint(&|x, y| ((x < 12) == (y < 9)).then_some([x, y])),
            paint(&|x, y| Some([if (4..25).contains(&x) { 4 } else { x }, y])),
            paint(&|x, y| Some([x, if (2..23).contains(&y) { 2 } else { y }])),
            paint(&|x, y| Some([x.min(3), y.min(5)])),
            paint(&|x, y| (x > 22 || y < 6).then_some([29 - x, 25 - y])),
        ];
        for (index, shape) in (0..).zip(shapes) {
            images.push(padded(&shape, [index % 3, index % 2, seed - 1, index / 4]));
        }
    }
    let named = |folder| {
        ('a'..).zip(images.clone()).map(move |(name, image)| (format!("{folder}/{name}"), image))
    };
    named("linear").chain(named("nearest")).collect()
}

/// Tiles that all differ, and that no flip leaves alike. Each has four flat quarters; of every other
/// one, the last is clear and a margin is missing.
pub fn tileset([width, height]: [u32; 2], [columns, rows]: [u32; 2]) -> Bitmap {
    Bitmap::from_fn([width * columns, height * rows], |[x, y]| {
        let (tile, [x, y]) = (y / height * columns + x / width, [x % width, y % height]);
        let quarter = u32::from(x >= width / 2) + 2 * u32::from(y >= height / 2);
        if tile % 2 == 1 && (quarter == 3 || x == 0) {
            return [0; 4];
        }
        [(tile * 29 + 20) as u8, (quarter * 70 + 10) as u8, (tile * 71 + quarter * 37) as u8, 255]
    })
}
