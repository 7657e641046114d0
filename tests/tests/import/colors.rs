//! Colour profiles, key colours, and bytes that only look like alpha.

use atlas_format::Bitmap;
use atlas_tests::aseprite::{Aseprite, Layer};
use atlas_tests::{Folder, art};
use image::codecs::{jpeg::JpegEncoder, png::PngEncoder, webp::WebPEncoder};
use image::{ExtendedColorType, ImageEncoder, ImageFormat};
use moxcms::{ColorProfile, Layout, LutDataType, LutStore, LutWarehouse, ToneReprCurve};

use crate::fixture::{A, FONT, glyph, page, with_page};

const IN_P3: [u8; 4] = [100, 150, 200, 255];
/// By the matrices in CSS Color 4.
const IN_SRGB: [u8; 4] = [83, 152, 205, 255];

type Chunk = ([u8; 4], Vec<u8>);

fn flat(color: [u8; 4]) -> Bitmap {
    Bitmap::from_fn([8, 8], |_| color)
}

fn numbers(kind: &[u8; 4], numbers: &[u32]) -> Chunk {
    (*kind, numbers.iter().flat_map(|number| number.to_be_bytes()).collect())
}

fn gamma(gamma: u32) -> Chunk {
    numbers(b"gAMA", &[gamma])
}

fn srgb_gamut() -> Chunk {
    numbers(b"cHRM", &[31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000])
}

fn code_points(primaries: u8, transfer: u8) -> Chunk {
    (*b"cICP", vec![primaries, transfer, 0, 1])
}

/// `file` with more chunks after its header.
fn tagged(mut file: Vec<u8>, chunks: &[Chunk]) -> Vec<u8> {
    let rest = file.split_off(33);
    for (kind, data) in chunks {
        let body = [kind, &data[..]].concat();
        file.extend((data.len() as u32).to_be_bytes());
        file.extend([&body[..], &crc32fast::hash(&body).to_be_bytes()].concat());
    }
    [file, rest].concat()
}

fn with_icc(bitmap: &Bitmap, format: ImageFormat, profile: &ColorProfile) -> Vec<u8> {
    fn write(mut encoder: impl ImageEncoder, bitmap: &Bitmap, icc: Vec<u8>) {
        let rgb: Vec<u8> = bitmap.pixels().iter().flat_map(|pixel| pixel[..3].to_vec()).collect();
        let [width, height] = bitmap.size();
        encoder.set_icc_profile(icc).unwrap();
        encoder.write_image(&rgb, width, height, ExtendedColorType::Rgb8).unwrap();
    }
    let (mut file, icc) = (Vec::new(), profile.encode().unwrap());
    match format {
        ImageFormat::Jpeg => write(JpegEncoder::new_with_quality(&mut file, 100), bitmap, icc),
        ImageFormat::WebP => write(WebPEncoder::new_lossless(&mut file), bitmap, icc),
        _ => write(PngEncoder::new(&mut file), bitmap, icc),
    }
    file
}

fn built(file: impl AsRef<[u8]>, settings: &str) -> Bitmap {
    Folder::new().write("a.png", file).write("atlas.toml", settings).build().sprite("A")
}

/// From linear light, as IEC 61966-2-1 defines it.
fn srgb(light: f64) -> u8 {
    let value =
        if light < 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
    (value * 255.0).round() as u8
}

#[test]
fn display_p3_is_converted_however_it_is_declared() {
    let (source, p3) = (flat(IN_P3), ColorProfile::new_display_p3());
    let srgb_icc = with_icc(&source, ImageFormat::Png, &ColorProfile::new_srgb());
    let p3_gamut = numbers(b"cHRM", &[31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000]);
    let files = [
        tagged(art::png(&source), &[code_points(12, 13)]),
        tagged(art::png(&source), &[p3_gamut]),
        tagged(srgb_icc, &[code_points(12, 13)]),
        tagged(with_icc(&source, ImageFormat::Png, &p3), &[gamma(100_000)]),
        with_icc(&source, ImageFormat::WebP, &p3),
        with_icc(&source, ImageFormat::Jpeg, &p3),
    ];
    for (index, file) in files.iter().enumerate() {
        // One level for rounding, and one for JPEG's YCbCr.
        assert!(art::difference(&built(file, ""), &flat(IN_SRGB)) <= 2, "{index}");
        assert!(art::difference(&built(file, "sprite.a.raw_color = true"), &source) <= 1);
    }
}

#[test]
fn every_colour_is_within_a_level_of_a_colour_management_system() {
    let source = art::noise([64, 64], 1);
    for profile in [ColorProfile::new_adobe_rgb(), ColorProfile::new_pro_photo_rgb()] {
        let (srgb, options) = (ColorProfile::new_srgb(), Default::default());
        let transform = profile.create_transform_f64(Layout::Rgba, &srgb, Layout::Rgba, options);
        let samples: Vec<f64> = source.rgba().iter().map(|&byte| f64::from(byte) / 255.0).collect();
        let mut expected = samples.clone();
        transform.unwrap().transform(&samples, &mut expected).unwrap();
        let expected = expected.iter().map(|value| (value * 255.0).round() as u8).collect();
        let sprite = built(with_icc(&source, ImageFormat::Png, &profile), "");
        assert!(art::difference(&sprite, &Bitmap::from_rgba([64, 64], expected)) <= 1);
    }
}

#[test]
fn a_profile_of_tables_is_converted() {
    // Linear light with sRGB's primaries: the corners of a cube give it exactly.
    let mut profile = ColorProfile::new_srgb();
    let matrix = profile.colorant_matrix().v;
    let corner = |bits: usize| {
        let on = [bits >> 2, bits >> 1 & 1, bits & 1].map(|bit| bit as f64);
        matrix.map(|row| ((0..3).map(|i| row[i] * on[i]).sum::<f64>() * 32768.0).round() as u16)
    };
    let ramps = LutStore::Store16([0, u16::MAX].repeat(3));
    profile.lut_a_to_b_perceptual = Some(LutWarehouse::Lut(LutDataType {
        num_input_channels: 3,
        num_output_channels: 3,
        num_clut_grid_points: 2,
        matrix: moxcms::Matrix3d::IDENTITY,
        num_input_table_entries: 2,
        num_output_table_entries: 2,
        input_table: ramps.clone(),
        clut_table: LutStore::Store16((0..8).flat_map(corner).collect()),
        output_table: ramps,
        lut_type: moxcms::LutType::Lut16,
    }));
    (profile.red_trc, profile.green_trc, profile.blue_trc, profile.cicp) = (None, None, None, None);
    let sprite = built(with_icc(&flat(IN_P3), ImageFormat::Png, &profile), "");
    let expected = IN_P3.map(|value| srgb(f64::from(value) / 255.0));
    assert!(art::difference(&sprite, &flat(expected)) <= 2, "{:?}", sprite.pixel([0, 0]));
}

#[test]
fn linear_light_is_encoded_from_all_its_bits() {
    let ramp = |x: u32| x as u16 * 40;
    let image = image::ImageBuffer::from_fn(64, 1, |x, _| image::LumaA([ramp(x), 0x8080]));
    let mut file = std::io::Cursor::new(Vec::new());
    image.write_to(&mut file, ImageFormat::Png).unwrap();
    let expected = Bitmap::from_fn([64, 1], |[x, _]| {
        let grey = srgb(f64::from(ramp(x)) / 65535.0);
        [grey, grey, grey, 128]
    });
    for chunks in [&[gamma(100_000)][..], &[gamma(100_000), srgb_gamut()], &[code_points(1, 8)]] {
        let sprite = built(tagged(file.get_ref().clone(), chunks), "");
        assert!(art::difference(&sprite, &expected) <= 1);
    }
}

#[test]
fn srgb_keeps_its_bytes_however_it_is_spelled() {
    let source = art::noise([32, 32], 1);
    let mut sampled = ColorProfile::new_srgb();
    let curve = sampled.red_trc.as_ref().unwrap().make_linear_evaluator().unwrap();
    let table = (0..1024).map(|i| (curve.evaluate_value(i as f32 / 1023.0) * 65535.0) as u16);
    sampled.red_trc = Some(ToneReprCurve::Lut(table.collect()));
    sampled.red_colorant.x += 0.0003;
    let files = [
        tagged(art::png(&source), &[gamma(45_455)]),
        tagged(art::png(&source), &[gamma(45_000), srgb_gamut()]),
        tagged(art::png(&source), &[(*b"sRGB", vec![0]), gamma(100_000)]),
        tagged(art::png(&source), &[code_points(1, 13), gamma(100_000)]),
        tagged(art::png(&source), &[gamma(0), numbers(b"cHRM", &[0; 8])]),
        with_icc(&source, ImageFormat::Png, &sampled),
    ];
    for (index, file) in files.iter().enumerate() {
        assert!(built(file, "") == source, "{index}");
    }
}

#[test]
fn sheets_fonts_and_aseprite_files_are_converted_but_distances_are_not() {
    let linear = tagged(art::png(&page()), &[gamma(100_000)]);
    let seen = built(&linear, "");
    assert!(art::difference(&seen, &page()) > 50);
    let font = with_page(&[("f.fnt", FONT)]);
    assert_eq!(glyph(&font.write("page.png", &linear).build(), "F", 'A'), seen.crop(A));
    let raw = font.write("atlas.toml", "font.f.raw_color = true").build();
    assert_eq!(glyph(&raw, "F", 'A'), page().crop(A));
    font.write("atlas.toml", "font.f.distance_field = 'msdf'");
    let field = glyph(&font.build(), "F", 'A');
    assert_eq!(field, glyph(&font.png("page.png", &page()).build(), "F", 'A'));

    let sheet = with_page(&[("s.atlas", "page.png\nfilter:Linear,Linear\na\nbounds:2,4,6,8")]);
    assert_eq!(sheet.write("page.png", &linear).build().sprite("S_A"), seen.crop(A));
    let raw = sheet.write("atlas.toml", "sprite.s.raw_color = true").build();
    assert_eq!(raw.sprite("S_A"), page().crop(A));

    let document = Aseprite::new([8, 8], &[100]).layer(Layer::default());
    let icc = ColorProfile::new_display_p3().encode().unwrap();
    let file = document.cel(0, 0, [0, 0], &flat(IN_P3)).icc_profile(&icc).to_bytes();
    let sprite = Folder::new().write("a.aseprite", file).build().sprite("A");
    assert!(art::difference(&sprite, &flat(IN_SRGB)) <= 1);
}

#[test]
fn a_nine_patch_is_converted_but_its_marks_are_not() {
    let source = Bitmap::from_fn([10, 10], |point| match point {
        [1..9, 1..9] => IN_P3,
        [4, 0] => [40, 40, 40, 255],
        _ => [0; 4],
    });
    // Converted, that dark mark would be a middle grey.
    let linear = |bitmap: &Bitmap| tagged(art::png(bitmap), &[gamma(100_000)]);
    let atlas = Folder::new().write("a.9.png", linear(&source)).build();
    assert_eq!(atlas.sprite("A_9"), built(linear(&flat(IN_P3)), ""));
}

#[test]
fn premultiplied_colours_are_converted_at_their_full_strength() {
    let file = tagged(art::png(&flat([25, 25, 25, 128])), &[gamma(100_000)]);
    let grey = srgb(25.0 / 128.0);
    // Half a level is lost twice, and each counts double at half alpha.
    let sprite = built(file, "sprite.a.premultiplied = true");
    assert!(art::difference(&sprite, &flat([grey, grey, grey, 128])) <= 2);
}

#[test]
fn a_jpeg_that_needs_converting_is_not_embedded_as_it_is() {
    let file = with_icc(&flat(IN_P3), ImageFormat::Jpeg, &ColorProfile::new_display_p3());
    let folder = Folder::new();
    folder.write("a.jpg", &file);
    for (more, is_kept) in
        [("", false), ("raw_color = true", true), ("raw_color = true\ncolor_key = '#000'", false)]
    {
        folder.write("atlas.toml", format!("[sprite.a]\nstandalone = true\n{more}"));
        let atlas = format!("{:?}", folder.builder().defer_paintings().build().atlas.unwrap());
        assert_eq!(atlas.contains("is_jpeg: true"), is_kept, "{more}");
    }
}

#[test]
fn a_key_clears_exactly_its_colour_in_the_files_own_numbers() {
    let (key, near) = ([200, 0, 200, 255], [200, 1, 200, 255]);
    let source = Bitmap::from_fn([8, 4], |[x, y]| if x == 5 && y == 1 { near } else { key });
    let linear = tagged(art::png(&source), &[gamma(100_000)]);
    let document = Aseprite::new([8, 4], &[100]).layer(Layer::default());
    for (name, file) in [
        ("a.bmp", art::encode(&source, ImageFormat::Bmp)),
        ("a.gif", art::encode(&source, ImageFormat::Gif)),
        ("a.png", linear),
        ("a.ase", document.cel(0, 0, [0, 0], &source).to_bytes()),
    ] {
        let folder = Folder::new();
        folder.write("atlas.toml", "sprite.a = { color_key = '#C800c8', grid = [4, 4] }");
        let atlas = folder.write(name, file).build();
        assert_eq!(atlas.region("A_0").trimmed_size(), [0, 0], "{name}");
        let ink = atlas.region("A_1");
        assert_eq!((ink.offset, ink.trimmed_size()), ([1, 1], [1, 1]), "{name}");
    }
}

#[test]
fn a_tga_has_alpha_unless_it_neither_declares_nor_uses_it() {
    for (declared_bits, alphas, expected) in
        [(0, [0, 0], [255, 255]), (0, [0, 90], [0, 90]), (8, [0, 0], [0, 0])]
    {
        let header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 32, declared_bits];
        let file = [&header[..], &[1, 2, 3, alphas[0]], &[4, 5, 6, alphas[1]]].concat();
        let sprite = Folder::new().write("a.tga", file).build().sprite("A");
        assert_eq!([0, 1].map(|x| sprite.pixel([x, 0])[3]), expected);
    }
}

#[test]
fn what_cannot_be_read_is_named_with_a_remedy() {
    let (folder, plain) = (Folder::new(), art::png(&flat(IN_P3)));
    let apple =
        [&plain[..8], b"\0\0\0\x04CgBI\x50\0\x20\x06\x2c\xb8\x77\x66", &plain[8..]].concat();
    folder.write("hdr.png", tagged(plain, &[code_points(9, 16)])).write("ios.png", apple);
    insta::assert_snapshot!(folder.errors());
    folder.remove("ios.png").write("atlas.toml", "sprite.hdr.raw_color = true");
    assert_eq!(folder.build().sprite("HDR"), flat(IN_P3));
}
