//! What descriptors say beyond their rectangles, and where they disagree with their pages.

use atlas_format::Bitmap;
use atlas_tests::{Folder, art};

use crate::fixture::{FONT, animations, glyph, page, with_page};

fn sparrow(frames: &[&str]) -> Folder {
    let frame = |rest| format!("<SubTexture x='0' y='0' w='2' h='1' {rest}/>");
    let frames: String = frames.iter().map(frame).collect();
    with_page(&[("s.xml", &format!("<TextureAtlas imagePath='page.png'>{frames}</TextureAtlas>"))])
}

fn json(frame: &str, meta: &str) -> String {
    format!(
        r#"{{"frames": {{"a": {{"frame": {{"x": 0, "y": 0, "w": 2, "h": 2}} {frame}}}}}, "meta": {{"image": "page.png" {meta}}}}}"#
    )
}

/// A font whose `id` is all of a page of `size`.
fn font(info: &str, id: &str, [width, height]: [u32; 2]) -> String {
    format!(
        "info {info}\ncommon lineHeight=9 alphaChnl=2\npage id=0 file=f.png\nchar id={id} x=0 y=0 width={width} height={height} xadvance=4"
    )
}

#[test]
fn a_flip_mirrors_the_untrimmed_frame() {
    let atlas = sparrow(&["name='a' flipX='true' frameWidth='3' frameHeight='1'"]).build();
    assert_eq!(atlas.sprite("S_A").pixels(), [[0; 4], page().pixel([1, 0]), page().pixel([0, 0])]);
}

#[test]
fn a_symbol_shares_its_pivot_and_may_end_in_a_digit() {
    let atlas = sparrow(&[
        "name='cut10001'",
        "name='cut10000' pivotY='1'",
        "name='cut20000'",
        "name='cut20001'",
    ])
    .build();
    assert_eq!(
        ["S_CUT10001", "S_CUT20000"].map(|name| atlas.region(name).pivot),
        [[0.0, 1.0], [0.0; 2]]
    );
    assert_eq!(
        animations(&atlas),
        ["S_CUT1: S_CUT10000 100, S_CUT10001 100", "S_CUT2: S_CUT20000 100, S_CUT20001 100"]
    );
}

#[test]
fn the_declared_box_gives_the_size() {
    let atlas = sparrow(&["name='a' frameX='1' frameWidth='1' frameHeight='1'"]).build();
    assert_eq!(atlas.sprite("S_A"), page().crop([1, 0, 1, 1]));
    let sheet = json(r#", "trimmed": false, "spriteSourceSize": {"x": 1, "y": 1}"#, "");
    assert_eq!(with_page(&[("s.json", &sheet)]).build().sprite("S_A"), page().crop([0, 0, 2, 2]));
}

#[test]
fn a_triangle_is_refused() {
    let sheet = json(r#", "vertices": [[0, 0], [2, 2], [0, 2]]"#, "");
    assert!(with_page(&[("s.json", &sheet)]).errors().contains("is a polygon"));
}

#[test]
fn two_runs_of_marks_are_refused() {
    let marks =
        Bitmap::from_fn([5, 3], |[x, y]| [0, 0, 0, if y == 0 && x % 2 == 1 { 255 } else { 0 }]);
    assert!(Folder::new().png("a.9.png", &marks).errors().contains("several runs"));
}

#[test]
fn a_declared_size_is_compared_with_the_image() {
    let errors = with_page(&[("s.atlas", "page.png\nsize: 16,8\na\nbounds: 0,0,2,2")]).errors();
    assert!(errors.contains("of 16x8, but its image is 32x16"), "{errors}");
    let folder = with_page(&[("far/s.json", &json("", r#", "size": {"w": 32, "h": 16}"#))]);
    let atlas = folder.png("far/s.png", &art::noise([4, 4], 5)).build();
    assert_eq!(atlas.sprite("FAR_S_A"), page().crop([0, 0, 2, 2]));
}

#[test]
fn premultiplied_art_is_divided_by_alpha_once() {
    let dark = Bitmap::from_fn([2, 2], |_| [20, 0, 0, 51]);
    for settings in ["sprite.loose.premultiplied = true", "sprite.'*'.premultiplied = true"] {
        let folder = with_page(&[
            ("s.json", &json("", r#", "premultipliedAlpha": true"#)),
            ("atlas.toml", settings),
        ]);
        let atlas = folder.png("page.png", &dark).png("loose.png", &dark).build();
        assert_eq!(
            ["S_A", "LOOSE"].map(|name| atlas.sprite(name).pixel([0, 0])),
            [[100, 0, 0, 51]; 2]
        );
    }
}

#[test]
fn an_oem_font_has_its_letters_and_a_black_outline() {
    let folder = Folder::new();
    folder.write("f.fnt", font("charset=OEM outline=1", "129.0", [2, 1]));
    let atlas =
        folder.png("f.png", &Bitmap::from_rgba([2, 1], [[100; 4], [255; 4]].concat())).build();
    assert_eq!(glyph(&atlas, "F", 'ü').pixels(), [[0, 0, 0, 200], [255; 4]]);
}

#[test]
fn an_inverted_distance_field_is_turned_over() {
    let mut field = art::distance_field();
    field.pixels_mut().iter_mut().for_each(|pixel| *pixel = [!pixel[0], !pixel[1], !pixel[2], 255]);
    let folder = Folder::new();
    folder
        .write("f.fnt", font("", "65", [16, 16]))
        .write("atlas.toml", "font.f.distance_field = 'msdf'");
    assert_eq!(glyph(&folder.png("f.png", &field).build(), "F", 'A'), art::distance_field());
}

#[test]
fn a_field_measured_from_its_baseline_stands_on_it() {
    // Twelve rows of ink, with two of padding all round.
    let descriptor = font("", "65 yoffset=-12", [16, 16]).replace("=9", "=20 base=15");
    let folder = Folder::new();
    folder.write("f.fnt", descriptor).write("atlas.toml", "font.f.distance_field = 'msdf'");
    let atlas = folder.png("f.png", &art::distance_field()).build();
    assert_eq!(atlas.glyph(atlas.font("F"), 'A').0.pivot, [2.0, -1.0]);
}

#[test]
fn a_glyph_may_overhang_its_region_if_no_ink_is_lost() {
    let folder = with_page(&[
        ("f.fnt", &font("", "65", [4, 3])),
        ("s.atlas", "page.png\nf\nbounds: 1,1,3,3"),
    ]);
    folder.png("page.png", &art::padded(&art::noise([3, 3], 1), [2, 1, 1, 1]));
    assert!(folder.errors().contains("the region `f` of `page.png`"));
    let ink = art::padded(&art::noise([2, 3], 1), [1, 0, 0, 0]);
    assert_eq!(glyph(&folder.png("page.png", &art::padded(&ink, [1; 4])).build(), "F", 'A'), ink);
}

#[test]
fn whole_numbers_may_have_a_point() {
    let sheet = r#"{"images": ["page.png"], "frames": {"width": 4, "height": 4, "count": 2.0}, "animations": {"go": [0.0, 1.0]}}"#;
    let atlas =
        with_page(&[("s.json", sheet), ("f.fnt", &FONT.replace("page=0", "page=0.0"))]).build();
    assert_eq!(animations(&atlas), ["S_GO: S_0 50, S_1 50"]);
}
