//! Fonts against bmfont_rs, and against a naive reading of those that it refuses too.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::Path;

use atlas_format::{Bitmap, Font};
use atlas_tests::{Packed, art, corpus};
use serde_json::Value;

use super::{build, folders, page, sheets};

/// The pages of these fonts are this many times smaller than their descriptors say.
const SHRUNK: [(&str, f32); 1] = [("bmfont/bmfont-lato-xml-sdf", 8.0)];

/// What a pixel of a page without alpha becomes.
fn without_alpha(path: &Path, pixel @ [red, green, blue, _]: [u8; 4]) -> [u8; 4] {
    let is_distance_field =
        path.parent().unwrap().file_name().unwrap().to_string_lossy().starts_with("msdf");
    if is_distance_field { pixel } else { [255, 255, 255, red.max(green).max(blue)] }
}

fn accepted(bytes: &[u8]) -> Option<bmfont_rs::Font> {
    let lenient = bmfont_rs::LoadSettings::default().ignore_counts().ignore_invalid_tags();
    let font = match bytes[0] {
        b'B' => bmfont_rs::binary::from_bytes_ext(bytes, &lenient),
        b'<' => bmfont_rs::xml::from_bytes_ext(bytes, &lenient),
        b'{' => bmfont_rs::json::from_bytes_ext(bytes, &lenient),
        _ => bmfont_rs::text::from_bytes_ext(bytes, &lenient),
    };
    font.ok()
}

/// The font in the shape of BMFont JSON.
fn read(path: &Path) -> Value {
    let bytes = fs::read(path).unwrap();
    if let Some(font) = accepted(&bytes) {
        return serde_json::to_value(font).unwrap();
    }
    serde_json::from_slice(&bytes).unwrap_or_else(|_| naive(&String::from_utf8_lossy(&bytes)))
}

/// Reads text, and XML that has one element on each line.
fn naive(text: &str) -> Value {
    let mut lists = HashMap::<&str, Vec<Value>>::new();
    let mut pages = BTreeMap::new();
    for line in text.lines().map(|line| line.trim_matches([' ', '\t', '<', '/', '>'])) {
        let pairs = line.split(' ').filter_map(|word| word.split_once('='));
        let number =
            |(key, value): (_, &str)| Some((key, value.trim_matches('"').parse::<f64>().ok()?));
        let record: Value = pairs.filter_map(number).collect();
        if let Some((_, file)) = line.split_once("file=") {
            pages.insert(record["id"].to_string(), file.trim_matches('"'));
        }
        lists.entry(line.split(' ').next().unwrap()).or_default().push(record);
    }
    serde_json::json!({
        "common": lists["common"][0],
        "pages": pages.into_values().collect::<Vec<_>>(),
        "chars": lists["char"],
        "kernings": lists.remove("kerning").unwrap_or_default(),
    })
}

fn pages(path: &Path, source: &Value) -> Vec<Bitmap> {
    let sheet = super::entries(path.parent().unwrap())
        .into_iter()
        .find(|path| path.extension().is_some_and(|extension| extension == "atlas"));
    let load = |name: &Value| {
        let name = name.as_str().unwrap();
        let mut page = match &sheet {
            Some(sheet) => sheets::frames(sheet)
                .remove(&format!("/{}", name.trim_end_matches(".png")))
                .unwrap(),
            None => page(path, name),
        };
        if page.pixels().iter().all(|pixel| pixel[3] == 255) {
            page.pixels_mut().iter_mut().for_each(|pixel| *pixel = without_alpha(path, *pixel));
        }
        art::visible(page)
    };
    source["pages"].as_array().unwrap().iter().map(load).collect()
}

/// Compares the pixels and metrics of each font of a folder with its source.
pub(super) fn check(folder: &str, atlas: &Packed) {
    let shrunk = SHRUNK.iter().find(|shrunk| shrunk.0 == folder).map_or(1.0, |shrunk| shrunk.1);
    for (font, names) in atlas.tables.fonts.iter().zip(&atlas.symbols.fonts) {
        check_font(atlas, font, &corpus(folder).join(&names.symbol.file), shrunk);
    }
}

fn check_font(atlas: &Packed, font: &Font, path: &Path, shrunk: f32) {
    let source = read(path);
    let pages = pages(path, &source);
    let length = |value: &Value| value.as_f64().unwrap() as f32 / shrunk;
    let is_ansi = String::from_utf8_lossy(&fs::read(path).unwrap()).contains(r#""ANSI" unicode=0"#);
    let character = |id: &Value| match id.as_f64().unwrap() as i64 {
        id @ 128..160 if is_ansi => encoding_rs::WINDOWS_1252.decode(&[id as u8]).0.chars().next(),
        id => char::from_u32(id as u32),
    };
    let common = &source["common"];
    assert_eq!(
        [font.line_height, font.base],
        ["lineHeight", "base"].map(|key| length(&common[key]))
    );

    let glyphs = source["chars"].as_array().unwrap().iter();
    let glyphs: BTreeMap<_, _> =
        glyphs.filter_map(|glyph| Some((character(&glyph["id"])?, glyph))).collect();
    assert_eq!(
        font.characters.len(),
        glyphs.len() + usize::from(!glyphs.contains_key(&' ')),
        "{path:?}"
    );
    for (&character, glyph) in &glyphs {
        let [x, y, width, height, left, top, advance] =
            ["x", "y", "width", "height", "xoffset", "yoffset", "xadvance"]
                .map(|key| length(&glyph[key]));
        let (region, found_advance) = atlas.glyph(font, character);
        assert!(
            found_advance == advance || (character, advance) == (' ', 0.0),
            "{path:?}: {character:?}"
        );
        if width * height == 0.0 {
            assert_eq!(region.trimmed_size(), [0, 0]);
            continue;
        }
        // This font measures from its baseline, and leaves out its five pixels of padding.
        let is_roboto = path.ends_with("Roboto-msdf.json");
        let [left, top] = if is_roboto { [-5.0, top + font.base - 5.0] } else { [left, top] };
        assert_eq!(region.pivot, [x.fract() - left, y.fract() - top], "{path:?}: {character:?}");
        let rect = [x, y, (x.fract() + width).ceil(), (y.fract() + height).ceil()];
        let page = &pages[glyph["page"].as_f64().unwrap_or(0.0) as usize];
        let mut expected = page.crop(rect.map(|length| length as u32));
        // This field is bright outside its glyphs.
        if is_roboto {
            for pixel in expected.pixels_mut() {
                *pixel = [!pixel[0], !pixel[1], !pixel[2], 255];
            }
        }
        assert!(atlas.pixels(region) == expected, "{path:?}: {character:?}");
    }

    let pairs = source["kernings"].as_array().unwrap().iter().filter_map(|pair| {
        Some(([character(&pair["first"])?, character(&pair["second"])?], length(&pair["amount"])))
    });
    let mut pairs: BTreeMap<_, _> = pairs.collect();
    pairs.retain(|pair, amount| {
        *amount != 0.0 && pair.iter().all(|character| font.characters.contains(character))
    });
    let pairs = pairs.into_iter().map(|([first, second], amount)| (first, second, amount));
    assert!(atlas.kerning(font).into_iter().eq(pairs), "{path:?}");
}

#[test]
#[ignore = "needs the corpus"]
fn bmfont_rs_is_the_oracle_for_many_fonts() {
    let files = folders("bmfont").into_iter().flat_map(|folder| super::entries(&corpus(&folder)));
    let files = files.filter_map(|path| fs::read(path).ok());
    let count =
        files.filter_map(|bytes| accepted(&bytes)).filter(|font| !font.chars.is_empty()).count();
    assert!(count >= 18, "{count}");
}

#[test]
#[ignore = "needs the corpus"]
fn the_three_forms_of_fira_sans_are_identical() {
    let atlas = build("bmfont/bmfont-firasans-3-formats", "");
    let [binary, text, xml] = ["BMF_BIN", "BMF_TXT", "BMF_XML"].map(|constant| {
        let font = atlas.font(constant);
        let regions = &atlas.tables.regions[font.first_region as usize..][..font.advances.len()];
        (Font { name: String::new(), first_region: 0, ..font.clone() }, regions)
    });
    assert_eq!(text.1.len(), 3120);
    assert!(binary == text && text == xml);
}
