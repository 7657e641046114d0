//! TrueType fonts whose outlines lie on a pixel grid.

use atlas_format::Sampling;
use atlas_tests::truetype::{TrueType, words};
use atlas_tests::{Folder, Packed, corpus};

/// A font whose only letter, `L`, is five pixels high and four wide.
fn pixel_font(units_per_em: i32, pixel: f32) -> Vec<u8> {
    let units = |pixels: i32| (pixels as f32 * pixel).round() as i32;
    let corners = [[0, 0], [0, 5], [1, 5], [1, 1], [4, 1], [4, 0]].map(|corner| corner.map(units));
    let head = [&[1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, units_per_em][..], &[0; 17]];
    TrueType::new("L", &[vec![corners.to_vec()]])
        .table(b"head", words(&head.concat()))
        .table(b"hhea", words(&[&[1, 0, units(6), units(-2)][..], &[0; 13], &[2]].concat()))
        .table(b"hmtx", words(&[units(5), 0, units(5), 0]))
        .to_bytes()
}

fn build(font: &[u8], settings: &str) -> Packed {
    Folder::new().write("a.ttf", font).write("atlas.toml", settings).build()
}

#[track_caller]
fn assert_crisp(atlas: &Packed) {
    let font = atlas.font("A");
    for &character in &font.characters {
        let (region, advance) = atlas.glyph(font, character);
        let lengths = [advance, font.base, font.line_height, region.pivot[0], region.pivot[1]];
        assert!(lengths.iter().all(|length| length.fract() == 0.0), "{character}");
        assert!(
            atlas.pixels(region).pixels().iter().all(|pixel| [0, 255].contains(&pixel[3])),
            "{character}"
        );
        assert_eq!(region.sampling, Sampling::Nearest);
    }
    assert!(font.kerning.iter().all(|pair| pair.amount.fract() == 0.0));
}

#[test]
fn a_pixel_font_is_baked_at_the_multiple_of_its_grid_nearest_to_24() {
    for (em, pixel, scale) in
        [(1024, 128.0, 3), (1000, 1000.0 / 7.0, 3), (1024, 100.0, 2), (1000, 1000.0 / 22.0, 1)]
    {
        let atlas = build(&pixel_font(em, pixel), "");
        assert_crisp(&atlas);
        let (region, advance) = atlas.glyph(atlas.font("A"), 'L');
        assert_eq!(
            (region.trimmed_size(), advance),
            ([4 * scale, 5 * scale], f32::from(5 * scale))
        );
    }
}

#[test]
fn other_fonts_and_other_sizes_stay_smooth() {
    let pixels = pixel_font(1024, 128.0);
    let fonts = [
        (dejavu::sans::regular(), "font.a.chars = 'L'"),
        (&pixels, "font.a.size = 20"),
        (&pixels, "filter = 'linear'"),
    ];
    for (font, settings) in fonts {
        let atlas = build(font, settings);
        assert_eq!(atlas.glyph(atlas.font("A"), 'L').0.sampling, Sampling::Linear, "{settings}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn kenneys_fonts_are_crisp() {
    for name in ["Blocks", "High", "Mini", "Pixel"] {
        let path = corpus(&format!("pixel-fonts/kenney/Kenney {name}.ttf"));
        assert_crisp(&build(&std::fs::read(path).expect("a font"), ""));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn a_real_image_font_is_cut_in_ascii_order() {
    let path = corpus("pixel-fonts/varma-image-font/pman_font01.png");
    let ascii: String = (' '..='~').collect();
    let settings = format!("font.a = {{ file = 'a.png', grid = [6, 8], chars = {ascii:?} }}");
    let atlas = Folder::new().copy(&path, "a.png").write("atlas.toml", settings).build();
    let font = atlas.font("A");
    let ink = |character| atlas.glyph(font, character).0.trimmed_size();
    assert_eq!(['!', '-', 'A', 'I', '|'].map(ink), [[1, 7], [5, 1], [5, 7], [3, 7], [1, 7]]);
}
