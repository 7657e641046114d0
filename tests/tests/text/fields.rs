//! Distance fields that are made from outlines, against those outlines rasterised at each size.

use std::fs;

use atlas_format::{Bitmap, Sampling};
use atlas_tests::{Folder, Packed, art, corpus};

const SIZES: [u32; 4] = [12, 32, 96, 256];
const LATIN: &str = "AEKMQRWaegkstx48&@#ß";

/// A glyph's pixels, and where its pen on the baseline lies among them.
struct Glyph {
    pixels: Bitmap,
    pen: [f32; 2],
    sampling: Sampling,
}

impl Glyph {
    fn of(atlas: &Packed, font: &str, character: char) -> Self {
        let font = atlas.font(font);
        let (region, _) = atlas.glyph(font, character);
        let pen = [region.pivot[0], region.pivot[1] + font.base];
        Self { pixels: atlas.pixels(region), pen, sampling: region.sampling }
    }

    fn texel(&self, x: f32, y: f32) -> [f32; 4] {
        let [width, height] = self.pixels.size().map(|side| side as f32);
        if !(0.0..width).contains(&x) || !(0.0..height).contains(&y) {
            return [0.0; 4];
        }
        self.pixels.pixel([x as u32, y as u32]).map(|value| f32::from(value) / 255.0)
    }

    /// The coverage of a field at `scale`, at a point from the pen, as the shader finds it.
    fn coverage(&self, point: [f32; 2], scale: f32) -> f32 {
        let Sampling::DistanceField { range } = self.sampling else { panic!("this is no field") };
        let [x, y] = [0, 1].map(|axis| point[axis] / scale + self.pen[axis] - 0.5);
        let mut sum = [0.0; 3];
        for (column, across) in
            [(x.floor(), 1.0 - (x - x.floor())), (x.floor() + 1.0, x - x.floor())]
        {
            for (row, down) in
                [(y.floor(), 1.0 - (y - y.floor())), (y.floor() + 1.0, y - y.floor())]
            {
                let texel = self.texel(column, row);
                for channel in 0..3 {
                    sum[channel] += texel[channel] * across * down;
                }
            }
        }
        let median = sum[0].min(sum[1]).max(sum[0].max(sum[1]).min(sum[2]));
        ((median - 0.5) * f32::from(range) / 4.0 * scale + 0.5).clamp(0.0, 1.0)
    }
}

fn build(file: &[u8], characters: &str, settings: &str, sizes: &[u32]) -> Packed {
    let common = format!("file = 'f.ttf'\nchars = '{characters}'\nshaped = true\n{settings}");
    let folder = Folder::new();
    folder.write("f.ttf", file).write(
        "atlas.toml",
        format!(
            "[font.msdf]\n{common}\ndistance_field = 'msdf'\n[font.sdf]\n{common}\ndistance_field = 'sdf'\n\
             [font.plain]\n{common}\nsize = {sizes:?}"
        ),
    );
    Packed::build(&folder.builder())
}

/// The summed difference in coverage as a share of the ink, and a picture of each glyph.
fn compare(atlas: &Packed, field: &str, size: u32, characters: &str) -> (f32, Vec<Bitmap>) {
    let (mut error, mut ink, mut pictures) = (0.0, 0.0, Vec::new());
    for character in characters.chars() {
        let field = Glyph::of(atlas, field, character);
        let plain = Glyph::of(atlas, &format!("PLAIN_{size}"), character);
        let margin = size / 32 + 1;
        let sides = plain.pixels.size().map(|side| side + 2 * margin);
        let mut picture = Bitmap::new(sides);
        for (index, pixel) in (0..).zip(picture.pixels_mut()) {
            let [x, y] = [index % sides[0], index / sides[0]].map(|at| at as f32 - margin as f32);
            let point = [x + 0.5 - plain.pen[0], y + 0.5 - plain.pen[1]];
            let (drawn, truth) = (field.coverage(point, size as f32 / 32.0), plain.texel(x, y)[3]);
            (error, ink) = (error + (drawn - truth).abs(), ink + truth);
            let [drawn, truth] = [drawn, truth].map(|coverage| (255.0 - 255.0 * coverage) as u8);
            *pixel = [truth, drawn, drawn, 255];
        }
        pictures.push(picture);
    }
    (error / ink, pictures)
}

fn sheet(pictures: &[Bitmap]) -> Bitmap {
    const CELL: u32 = 300;
    let mut sheet = Bitmap::from_fn([5 * CELL, 4 * CELL], |_| [255; 4]);
    for (index, picture) in (0..).zip(pictures) {
        let [width, height] = picture.size().map(|side| side.min(CELL));
        sheet.copy_from(picture, [0, 0, width, height], [index % 5 * CELL, index / 5 * CELL]);
    }
    sheet
}

#[test]
fn an_enlarged_field_keeps_its_corners() {
    let atlas = build(dejavu::sans::regular(), "EA4", "", &[128]);
    let [msdf, sdf] = ["MSDF", "SDF"].map(|field| compare(&atlas, field, 128, "EA4").0);
    assert!(msdf < 0.01 && sdf < 0.04 && msdf < sdf / 2.0, "{msdf} and {sdf}");
}

/// Prints the table of docs/performance.md. The pictures show missing ink in cyan, and extra in red.
#[test]
#[ignore = "needs the corpus"]
fn fields_match_the_outlines_of_the_corpus() {
    let cases = [
        ("amiri/Amiri-Regular.ttf", "AKRWaeg4&سعكهةلىمضط٣", ""),
        ("eb-garamond/EBGaramond12-Regular.otf", LATIN, ""),
        ("eb-garamond-08/EBGaramond08-Regular.otf", LATIN, ""),
        ("fira-code/FiraCode-Regular.ttf", LATIN, ""),
        ("inter-variable/Inter.var.ttf", LATIN, ""),
        ("inter-variable/Inter.var.ttf", LATIN, "axes = { wght = 900 }"),
        ("lato/Lato-Regular.ttf", LATIN, ""),
        ("noto-sans-devanagari/NotoSansDevanagari-Regular.ttf", "अइऋकखघङछझणथधभमशषसह४ॐ", ""),
    ];
    let mut worst = [0.0f32; SIZES.len()];
    for (index, (file, characters, settings)) in cases.into_iter().enumerate() {
        let atlas =
            build(&fs::read(corpus("fonts").join(file)).unwrap(), characters, settings, &SIZES);
        let results = SIZES.map(|size| compare(&atlas, "MSDF", size, characters));
        print!("{file} {settings}:");
        for ((error, _), worst) in results.iter().zip(&mut worst) {
            print!(" {:.1}%", error * 100.0);
            *worst = worst.max(*error);
        }
        println!();
        let path = format!("{}/fields-{index}.png", env!("CARGO_TARGET_TMPDIR"));
        fs::write(path, art::png(&sheet(&results[SIZES.len() - 1].1))).unwrap();
    }
    assert!(worst.iter().zip([0.16, 0.055, 0.04, 0.04]).all(|(&error, most)| error < most));
}
