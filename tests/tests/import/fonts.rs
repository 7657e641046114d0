//! BMFont files, and the quirks of their generators.

use atlas_format::Bitmap;
use atlas_tests::{Folder, Packed, art};

use crate::fixture::{A, FONT, animations, glyph, page, with_page};

fn build(font: &str) -> Packed {
    with_page(&[("a.fnt", font)]).build()
}

/// [`FONT`] as text, XML, JSON and binary. bmfont_rs writes the last three.
pub(crate) fn syntaxes() -> [Vec<u8>; 4] {
    let font = bmfont_rs::text::from_str(FONT).unwrap();
    [
        FONT.into(),
        bmfont_rs::xml::to_vec(&font).unwrap(),
        bmfont_rs::json::to_vec_pretty(&font).unwrap(),
        bmfont_rs::binary::to_vec(&font).unwrap(),
    ]
}

#[test]
fn a_font_has_its_metrics_and_its_page_is_no_sprite() {
    let atlas = build(FONT);
    let font = atlas.font("A");
    assert_eq!((font.line_height, font.base, &*font.characters), (12.0, 9.0, &[' ', 'A', 'V'][..]));
    assert_eq!(font.advances, [3.0, 7.0, 6.0]);
    assert_eq!(atlas.kerning(font), [('A', 'V', -2.0)]);
    assert_eq!(
        ['A', 'V'].map(|letter| atlas.glyph(font, letter).0.pivot),
        [[2.0, -2.0], [0.0, 4.0]]
    );
    assert_eq!(glyph(&atlas, "A", 'A'), page().crop(A));
    assert_eq!(atlas.constants(), [""; 0]);
}

#[test]
fn every_syntax_gives_the_same_font_under_any_extension() {
    let expected = build(FONT);
    for (file, extension) in syntaxes().iter().zip(["txt", "XML", "json", "bin"]) {
        for extension in [extension, "fnt"] {
            let atlas = with_page(&[]).write(&format!("a.{extension}"), file).build();
            assert_eq!((&atlas.tables, &atlas.pages), (&expected.tables, &expected.pages));
        }
    }
}

#[test]
fn quirks_change_nothing() {
    let expected = build(FONT);
    let earlier_a = "char id=65 x=1 y=1 width=1 height=1 xadvance=1\nchar id=32";
    for (from, to) in [
        ("count=3", "count=2"),
        ("count=1", "count=-1"),
        ("id=65", r#"id=65 letter=""""#),
        ("id=32", r#"id=32 letter=" ""#),
        ("id=86", r#"id=86 letter="=" unknown=1"#),
        ("unicode=1", "charset= unicode="),
        ("\"page.png\"", "page.png"),
        ("page.png", r"E:\my fonts\page.png"),
        ("page.png", "/home/artist/PAGE.PNG"),
        ("size=8", "size=-8"),
        ("padding=0,0,0,0 spacing=1,1", "padding=2,2,2,2 spacing=-4,-4"),
        ("scaleW=32 scaleH=16", "scaleW=64 scaleH=32"),
        ("packed=0", "packed=0 alphaChnl=4 redChnl=0"),
        ("char id=32", earlier_a),
        ("kernings count=1", "kerning first=65 second=86 amount=5"),
        ("kernings count=1", "kerning first=65 second=66 amount=5"),
        // A space of a quarter of the line height stands in.
        ("xadvance=3", "xadvance=0"),
        ("char id=32", "ignored id=32"),
    ] {
        assert!(FONT.contains(from));
        assert_eq!(build(&FONT.replace(from, to)), expected, "{to}");
    }
}

#[test]
fn xml_needs_no_declaration_kerning_or_escapes() {
    let atlas = build(
        r#"<font><common lineHeight="9"/><page file="page.png"/>
        <char id="34" letter=""" x="2" y="4" width="6" height="8" xadvance="7"/>
        <char id="38" letter="&" x="2" y="4" width="6" height="8" xadvance="7"/></font>"#,
    );
    assert_eq!(glyph(&atlas, "A", '"'), page().crop(A));
    assert_eq!(glyph(&atlas, "A", '&'), page().crop(A));
    assert_eq!(atlas.font("A").kerning, []);
}

#[test]
fn glyph_minus_one_is_the_fallback_and_survives_a_subset() {
    let font = FONT.replace("id=65", "id=-1");
    for settings in ["", "font.a.chars = 'V'"] {
        let atlas = with_page(&[("a.fnt", &font), ("atlas.toml", settings)]).build();
        let font = atlas.font("A");
        let region = atlas.tables.regions[(font.first_region + font.fallback.unwrap()) as usize];
        assert_eq!(atlas.pixels(region), page().crop(A));
        assert_eq!(font.characters, [' ', 'V']);
    }
}

#[test]
fn ids_of_a_code_page_become_characters() {
    let font = FONT.replace("unicode=1", r#"charset="RUSSIAN" unicode=0"#).replace("=65", "=198");
    let atlas = build(&font);
    assert_eq!(atlas.kerning(atlas.font("A")), [('Ж', 'V', -2.0)]);
}

#[test]
fn coverage_comes_from_brightness_or_from_a_packed_channel() {
    let map = |source: &Bitmap, change: &dyn Fn([u8; 4]) -> [u8; 4]| {
        Bitmap::from_fn(source.size(), |point| change(source.pixel(point)))
    };
    let lace = art::lace([32, 16], 2);
    let grey = map(&lace, &|[red, ..]| [red, red, red, 255]);
    let packed = |bit: &str| FONT.replace("packed=0", "packed=1").replace("chnl=15", bit);
    for (font, page, channel) in [
        (FONT.to_owned(), &grey, 0),
        (FONT.replace("packed=0", "alphaChnl=0 redChnl=4"), &grey, 0),
        (packed("chnl=4"), &lace, 0),
        (packed("chnl=2"), &lace, 1),
        (packed("chnl=1"), &lace, 2),
        (packed("chnl=8"), &lace, 3),
        // With no outline, a channel for both glyph and outline holds plain coverage.
        (packed("chnl=4").replace("packed=1", "packed=1 alphaChnl=2"), &lace, 0),
        (FONT.replace("packed=0", "alphaChnl=2"), &grey, 0),
    ] {
        let atlas = Folder::new().png("page.png", page).write("a.fnt", &font).build();
        let expected = map(&page.crop(A), &|pixel| [255, 255, 255, pixel[channel]]);
        assert_eq!(glyph(&atlas, "A", 'A'), art::visible(expected), "{font}");
    }
}

#[test]
fn metrics_follow_a_page_that_was_scaled_down() {
    let small = art::visible(art::lace([16, 8], 3));
    let atlas = Folder::new().png("page.png", &small).write("a.fnt", FONT).build();
    let font = atlas.font("A");
    assert_eq!((font.line_height, atlas.glyph(font, 'A').1), (6.0, 3.5));
    assert_eq!(atlas.kerning(font), [('A', 'V', -1.0)]);
    assert_eq!(glyph(&atlas, "A", 'A'), small.crop([1, 2, 3, 4]));
}

/// Its `A` lies on `p_0.png`, and its `V` on `p_1.png`.
fn two_pages() -> String {
    FONT.replace(r#"page id=0 file="page.png""#, "page id=1 file=p_1.png\npage id=0 file=p_0.png")
        .replace("xadvance=6 page=0", "xadvance=6 page=1")
}

#[test]
fn fonts_have_several_pages_and_share_them() {
    let second = art::visible(art::lace([32, 16], 4));
    let folder = Folder::new();
    folder.png("fonts/p_0.png", &page()).png("textures/p_1.png", &second);
    let atlas = folder.write("fonts/a.fnt", two_pages()).write("fonts/b.fnt", two_pages()).build();
    for font in ["A", "B"] {
        assert_eq!(glyph(&atlas, font, 'A'), page().crop(A));
        assert_eq!(glyph(&atlas, font, 'V'), second.crop([20, 2, 4, 10]));
    }
    assert_eq!(atlas.constants(), [""; 0]);
}

#[test]
fn pages_may_be_regions_of_a_libgdx_atlas() {
    let sheet = art::visible(art::lace([70, 20], 5));
    let regions =
        "skin.png\np\nbounds:1,2,32,16\nindex:0\np\nbounds:35,3,32,16\nindex:1\nok\nbounds:0,0,2,2";
    let folder = Folder::new();
    let atlas = folder
        .png("skin.png", &sheet)
        .write("skin.atlas", regions)
        .write("a.fnt", two_pages())
        .build();
    assert_eq!(glyph(&atlas, "A", 'A'), sheet.crop([3, 6, 6, 8]));
    assert_eq!(glyph(&atlas, "A", 'V'), sheet.crop([55, 5, 4, 10]));
    assert_eq!((atlas.constants(), animations(&atlas)), (vec!["SKIN_OK"], vec![]));
}

#[test]
fn a_font_is_cut_down_to_the_characters_wanted() {
    for (setting, characters, pairs) in [
        ("chars = 'V'", " V", 0),
        ("ranges = ['A-F']", " A", 0),
        ("ranges = ['U+0041-U+0060']", " AV", 1),
        ("chars_from = ['text/*.ftl']", " AV", 1),
        ("chars_from = ['text/en.json']", " AV", 1),
    ] {
        let settings = format!("[font.a]\n{setting}");
        let folder = with_page(&[("a.fnt", FONT), ("atlas.toml", &settings)]);
        folder
            .write("text/en.ftl", "\u{feff}A A\r\n")
            .write("text/en.json", r#"{"key": "\u0056"}"#);
        let atlas = folder.build();
        let font = atlas.font("A");
        assert_eq!(
            (&*String::from_iter(&font.characters), font.kerning.len()),
            (characters, pairs)
        );
        for character in characters.chars() {
            assert_eq!(glyph(&atlas, "A", character), glyph(&build(FONT), "A", character));
        }
    }
}
