//! Image formats and `.9.png` files.

use atlas_format::{Bitmap, Orientation};
use atlas_tests::{Folder, art};
use image::codecs::gif::{GifEncoder, Repeat};
use image::codecs::jpeg::JpegEncoder;
use image::{Delay, DynamicImage, ExtendedColorType, Frame, ImageEncoder, ImageFormat, RgbaImage};

use crate::fixture::{animations, borders};

fn buffer(bitmap: &Bitmap) -> RgbaImage {
    RgbaImage::from_raw(bitmap.size()[0], bitmap.size()[1], bitmap.rgba().to_vec()).unwrap()
}

#[test]
fn lossless_formats_keep_every_pixel_in_any_letter_case() {
    let lace = art::visible(art::padded(&art::lace([7, 5], 1), [1, 2, 3, 0]));
    let few_colours = art::padded(&art::noise([7, 5], 1), [1, 2, 3, 0]);
    for (extension, format, image) in [
        ("png", ImageFormat::Png, &lace),
        ("webp", ImageFormat::WebP, &lace),
        ("bmp", ImageFormat::Bmp, &lace),
        ("tga", ImageFormat::Tga, &lace),
        ("qoi", ImageFormat::Qoi, &lace),
        ("gif", ImageFormat::Gif, &few_colours),
        // Browsers save files under the wrong extension.
        ("jpg", ImageFormat::WebP, &lace),
    ] {
        let (folder, file) = (Folder::new(), art::encode(image, format));
        folder.write(&format!("lower.{extension}"), &file);
        let atlas = folder.write(&format!("upper.{}", extension.to_uppercase()), &file).build();
        assert_eq!([&atlas.sprite("LOWER"), &atlas.sprite("UPPER")], [image; 2], "{extension}");
        assert_eq!(animations(&atlas), [""; 0]);
    }
}

#[test]
fn png_may_be_grey_or_sixteen_bits_deep() {
    let grey = Bitmap::from_fn([5, 3], |[x, y]| {
        let value = (x * 40 + y * 7) as u8;
        [value, value, value, 255]
    });
    let image = DynamicImage::from(buffer(&grey));
    let forms: [DynamicImage; 7] = [
        image.to_luma8().into(),
        image.to_luma16().into(),
        image.to_luma_alpha8().into(),
        image.to_luma_alpha16().into(),
        image.to_rgb8().into(),
        image.to_rgb16().into(),
        image.to_rgba16().into(),
    ];
    for form in forms {
        let folder = Folder::new();
        form.save(folder.join("a.png")).unwrap();
        assert_eq!(folder.build().sprite("A"), grey, "{:?}", form.color());
    }
}

#[test]
fn jpeg_is_turned_by_its_orientation() {
    let stored = Bitmap::from_fn([16, 8], |[x, y]| [x as u8 * 16, y as u8 * 32, 90, 255]);
    let rgb = DynamicImage::from(buffer(&stored)).to_rgb8();
    let mirrored = Orientation { flip_x: true, ..Orientation::UPRIGHT };
    for (exif_value, orientation) in [
        (1, Orientation::UPRIGHT),
        (2, mirrored),
        (6, Orientation::CLOCKWISE),
        (8, Orientation::COUNTER_CLOCKWISE),
    ] {
        let header_and_tag = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
        let mut file = Vec::new();
        let mut encoder = JpegEncoder::new_with_quality(&mut file, 100);
        encoder.set_exif_metadata([&header_and_tag[..], &[exif_value], &[0; 6]].concat()).unwrap();
        encoder.write_image(&rgb, 16, 8, ExtendedColorType::Rgb8).unwrap();
        let sprite = Folder::new().write("photo.JPEG", file).build().sprite("PHOTO");
        assert!(art::difference(&sprite, &orientation.apply(&stored)) <= 4, "{exif_value}");
    }
}

#[test]
fn an_animated_gif_is_an_animation() {
    let frames = [0, 1, 2]
        .map(|seed| art::padded(&art::noise([4, 3], seed), [seed as u32, 0, 2 - seed as u32, 1]));
    for (repeat, ending) in [(Repeat::Infinite, ""), (Repeat::Finite(3), "; 4 times")] {
        let mut file = Vec::new();
        let mut encoder = GifEncoder::new(&mut file);
        encoder.set_repeat(repeat).unwrap();
        for (frame, milliseconds) in frames.iter().zip([50, 0, 250]) {
            let delay = Delay::from_numer_denom_ms(milliseconds, 1);
            encoder.encode_frame(Frame::from_parts(buffer(frame), 0, 0, delay)).unwrap();
        }
        drop(encoder);
        let atlas = Folder::new().write("coin.gif", file).build();
        assert_eq!(["COIN_0", "COIN_1", "COIN_2"].map(|name| atlas.sprite(name)), frames);
        assert_eq!(
            animations(&atlas),
            [format!("COIN: COIN_0 50, COIN_1 100, COIN_2 250{ending}")]
        );
    }
}

#[test]
fn the_marks_of_a_nine_patch_give_its_borders_and_padding() {
    let inside = art::padded(&art::noise([8, 7], 1), [1, 0, 1, 1]);
    // The marks of the top, left, bottom and right edge.
    for (marks, expected) in [
        ([1..7, 2..4, 3..9, 1..8], [[1, 2, 3, 4], [3, 1, 1, 0]]),
        ([1..7, 2..4, 0..0, 0..0], [[1, 2, 3, 4], [1, 2, 3, 4]]),
        ([0..0, 2..4, 0..0, 0..0], [[0, 2, 0, 4], [0, 2, 0, 4]]),
    ] {
        let framed = art::padded(&inside, [1; 4]);
        let file = Bitmap::from_fn([12, 10], |[x, y]| {
            let edges = [(y == 0, x), (x == 0, y), (y == 9, x), (x == 11, y)];
            let is_mark = edges.into_iter().zip(&marks).any(|((is_on_edge, along), marks)| {
                is_on_edge && marks.contains(&along.wrapping_sub(1))
            });
            if is_mark { [0, 0, 0, 255] } else { framed.pixel([x, y]) }
        });
        let atlas = Folder::new().png("panel.9.PNG", &file).png("panel.png", &inside).build();
        assert_eq!(borders(&atlas, "PANEL_9"), Some(expected));
        assert_eq!(borders(&atlas, "PANEL"), None);
        assert_eq!(atlas.sprite("PANEL_9"), inside);
    }
}
