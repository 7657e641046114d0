//! Fonts that have something other than plain outlines under Unicode's numbers.

use std::cell::RefCell;

use atlas_build::{Builder, Format};
use atlas_format::{Bitmap, Sampling};
use atlas_tests::text::font::{UNUSUAL, UNUSUAL_BAKED};
use atlas_tests::truetype::{TrueType, bitmap_font, color_font, rectangle, squares, words};
use atlas_tests::{Folder, art};
use insta::assert_snapshot;

use crate::{baked, folder_of, render};

fn alphas(picture: &Bitmap) -> Vec<u8> {
    picture.pixels().iter().map(|pixel| pixel[3]).collect()
}

fn warnings(folder: &Folder, run: impl FnOnce(Builder)) -> String {
    thread_local!(static PRINTED: RefCell<String> = RefCell::default());
    run(folder.builder().on_warning(|warning| {
        PRINTED.with_borrow_mut(|printed| *printed += &format!("{warning}\n"));
    }));
    PRINTED.take().replace(&*folder.path().to_string_lossy(), "assets")
}

fn build_warnings(font: &TrueType, settings: &str) -> String {
    warnings(&folder_of(font, settings), |builder| drop(builder.build().atlas.unwrap()))
}

/// Gives glyph 1 a picture in each format that is not read.
fn in_unread_formats(font: &TrueType) -> [TrueType; 3] {
    let mut gradients =
        words(&[1, 0, 0, 0, 0, 0, 0, 0, 34, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 10]);
    gradients.extend([2, 0, 0, 0x40, 0]);
    let svg = [words(&[0, 0, 10, 0, 0, 1, 1, 1, 0, 14, 0, 6]), b"<svg/>".to_vec()].concat();
    let png = art::png(&art::noise([4, 4], 1));
    let header = words(&[1, 1, 0, 1, 0, 12, 16, 72, 0, 16, 0, 16, 0, 24 + png.len() as i32, 0, 0]);
    let sbix = [header, b"png ".to_vec(), png].concat();
    [(b"COLR", gradients), (b"SVG ", svg), (b"sbix", sbix)]
        .map(|(tag, table)| font.clone().table(tag, table))
}

#[test]
fn bitmaps_are_baked_from_the_strike_that_fits_with_its_advance() {
    for font in [bitmap_font(), bitmap_font().without(b"glyf").without(b"loca")] {
        let (ink, advance) = baked(&font, "size = 8", 'L');
        assert_eq!((alphas(&ink), advance), (vec![255, 0, 0, 255, 0, 0, 255, 255, 255], 5.0));
        for (settings, side, expected) in
            [("size = 12", 4, 7.0), ("size = 16", 6, 10.0), ("", 8, 14.0)]
        {
            let (ink, advance) = baked(&font, settings, 'L');
            assert_eq!((ink.size(), advance), ([side; 2], expected), "{settings}");
            assert!(alphas(&ink).iter().all(|alpha| [0, 255].contains(alpha)));
        }
    }
    let atlas = folder_of(&bitmap_font(), "size = [8, 12]").build();
    let (region, _) = atlas.glyph(atlas.font("F_8"), 'L');
    let corner = [0, 1].map(|axis| f32::from(region.offset[axis]) - region.pivot[axis]);
    assert_eq!((corner, region.sampling), ([1.0, atlas.font("F_8").base - 3.0], Sampling::Nearest));
}

#[test]
fn grey_bitmaps_keep_their_levels_and_outlines_win_over_bitmaps() {
    let strike = [(16, &[0b11_10_01_11][..], 5)];
    let (ink, _) = baked(&bitmap_font().strikes(2, &strike), "size = 16", 'L');
    assert_eq!(alphas(&ink), [255, 170, 85, 255]);
    assert_eq!(
        baked(&squares("L").strikes(2, &strike), "size = 16", 'L'),
        baked(&squares("L"), "size = 16", 'L')
    );
}

#[test]
fn layers_have_their_colours_or_that_of_the_text() {
    let (ink, _) = baked(&color_font(), "size = 16\ncolor = '#0f0'", 'É');
    let rows = [[0, 255, 0, 255], [0, 0, 255, 255], [255, 0, 0, 255]];
    assert_eq!(ink, Bitmap::from_fn([4, 3], |[_, y]| rows[y as usize]));
}

#[test]
fn glyphs_that_are_drawn_at_run_time_equal_baked_ones() {
    let [shaped, baked] = [UNUSUAL, UNUSUAL_BAKED]
        .map(|font| render([64, 20], |batch| batch.text(font, "LÉLE\u{301}L", [0.0, 0.0])));
    assert_eq!(shaped, baked);
    assert_eq!(alphas(&baked).iter().filter(|&&alpha| alpha == 255).count(), 3 * 20 + 2 * 12);
}

#[test]
fn a_symbol_font_answers_to_plain_letters_too() {
    let symbols = squares("L").characters(0, "\u{f04c}");
    let expected = baked(&squares("L"), "size = 16", 'L');
    assert_eq!(baked(&symbols, "size = 16", 'L'), expected);
    assert_eq!(baked(&symbols, "size = 16\nchars = 'L\u{f04c}'", '\u{f04c}'), expected);
}

#[test]
fn a_format_that_is_not_read_gives_way_to_an_outline_or_is_named() {
    for font in in_unread_formats(&squares("L")) {
        assert_eq!(baked(&font, "size = 16", 'L'), baked(&squares("L"), "size = 16", 'L'));
    }
    let folder = folder_of(&color_font(), "distance_field = 'msdf'");
    let empty = TrueType::new("L", &[vec![]]);
    for (name, font) in ["colr", "svg", "sbix"].iter().zip(in_unread_formats(&empty)) {
        folder.write(&format!("{name}.ttf"), font.to_bytes());
    }
    assert_snapshot!(folder.errors());
}

#[test]
fn woff_is_named_with_a_remedy() {
    let folder = folder_of(&squares("L"), "fallback = ['b.WOFF2']\n[font.a]\nfile = 'a.woff'");
    folder.write("a.woff", "wOFF").write("b.WOFF2", "wOF2").write("renamed.ttf", "wOF2");
    assert_snapshot!(folder.errors());
}

#[test]
fn nothing_is_blank_without_a_word() {
    let empty = TrueType::new("L", &[vec![]]);
    let partly = TrueType::new("ab", &[vec![rectangle([0, 0, 500, 500])], vec![]]);
    let [_, svg, _] = in_unread_formats(&empty);
    assert_eq!(
        build_warnings(&partly, "") + &build_warnings(&partly, "chars = ''\nshaped = true"),
        ""
    );
    assert_snapshot!(String::from_iter([
        build_warnings(&empty, "size = [8, 9]"),
        build_warnings(&squares("\u{e000}"), ""),
        build_warnings(&partly, "chars = 'ab'"),
        build_warnings(&svg, "chars = ''\nshaped = true"),
    ]));
}

/// Symbols belong to no script, so 2,001 of them have more than four million pairs.
#[test]
fn an_export_says_that_it_leaves_out_kerning() {
    let font = squares(&String::from_iter(('\u{e000}'..).take(2001)));
    let settings = "size = 4\nranges = ['U+E000-U+F000']";
    assert!(folder_of(&font, settings).errors().contains("pairs of characters to kern"));
    let (folder, out) = (folder_of(&font, &format!("{settings}\nshaped = true")), Folder::new());
    assert_snapshot!(warnings(&folder, |builder| drop(
        builder.export(Format::Libgdx, out.path()).unwrap()
    )));
}

#[test]
fn a_font_that_overflows_is_named_once_with_its_own_remedies() {
    let folder = Folder::new();
    folder.write("fonts/cjk.ttf", dejavu::sans::regular()).png("dot.png", &art::noise([6, 4], 1));
    let errors = |size| {
        folder.write(
            "atlas.toml",
            format!("max_size = 64\nfont.cjk = {{ size = {size}, ranges = ['A-Z'] }}"),
        );
        folder.errors()
    };
    assert_snapshot!(errors(32) + "\n\n" + &errors(100));
}
