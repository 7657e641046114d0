//! Cocos2d's property lists, and the other art that is left out with a word.

use atlas_format::Orientation;
use atlas_tests::art;

use crate::fixture::{page, with_page};

/// `entries` has a key and a value to a line, such as `rotated true`.
fn dictionary(entries: &str) -> String {
    let entry = |line: &str| match line.trim().split_once(' ').unwrap() {
        (key, flag @ ("true" | "false")) => format!("<key>{key}</key><{flag}/>\n"),
        (key, value) if value.starts_with('<') => format!("<key>{key}</key>{value}\n"),
        (key, value) => format!("<key>{key}</key><string>{value}</string>\n"),
    };
    format!("<dict>\n{}</dict>", entries.lines().map(entry).collect::<String>())
}

/// A sheet with the one frame `a`.
fn sheet(frame: &str, metadata: &str) -> String {
    let (frame, metadata) = (dictionary(frame), dictionary(metadata));
    format!(
        "<?xml version=\"1.0\"?>\n<plist><dict><key>frames</key><dict><key>a.png</key>{frame}</dict>\
        <key>metadata</key>{metadata}</dict></plist>"
    )
}

#[test]
fn every_format_gives_the_frame_upright_and_whole() {
    let plain = page().crop([2, 1, 5, 3]);
    let turned = Orientation::COUNTER_CLOCKWISE.apply(&page().crop([2, 1, 3, 5]));
    let first =
        "x 2\ny 1\nwidth 5\nheight 3\noffsetX -1\noffsetY 0.5\noriginalWidth -9\noriginalHeight 8";
    let second = "frame {{2, 1}, {5, 3}}\noffset {-1, 0.5}\nsourceSize {9, 8}";
    let last = "textureRect {{2,1},{3,5}}\nspriteSize {5,3}\nspriteOffset {-1,0.5}\n\
        spriteSourceSize {9,8}\ntextureRotated true";
    for (format, frame, ink) in [
        (0, first, &plain),
        (1, second, &plain),
        (2, &format!("{second}\nrotated true"), &turned),
        (2, &format!("{second}\nsourceColorRect {{{{1,2}},{{5,3}}}}").replace("0.5", "0"), &plain),
        (3, last, &turned),
    ] {
        let text = sheet(frame, &format!("format {format}"));
        for file in ["page.plist", "page.xml"] {
            let atlas = with_page(&[(file, &text)]).build();
            assert_eq!(atlas.constants(), ["PAGE_A"]);
            assert_eq!(atlas.sprite("PAGE_A"), art::padded(ink, [1, 2, 3, 3]), "{text}");
        }
    }
}

#[test]
fn a_frame_that_is_shifted_out_of_its_box_keeps_its_ink_and_its_centre() {
    let text = sheet("frame {{2,1},{5,3}}\noffset {2,1}\nsourceSize {5,3}", "format 2");
    let atlas = with_page(&[("page.plist", &text)]).build();
    assert_eq!(atlas.sprite("PAGE_A"), art::padded(&page().crop([2, 1, 5, 3]), [4, 0, 0, 2]));
}

#[test]
fn aliases_anchors_and_premultiplied_alpha_are_honoured() {
    let frame = "textureRect {{0,0},{1,1}}\nspriteSourceSize {5,1}\nanchor {0.2,0.25}\n\
        aliases <array><string>r&amp;d.png</string></array>";
    let metadata = "premultiplyAlpha true\ntextureFileName b.png\nrealTextureFileName b-hd.png";
    let stored = atlas_format::Bitmap::from_fn([1, 1], |_| [51, 17, 0, 85]);
    let atlas = with_page(&[("s.plist", &sheet(frame, metadata))]).png("b-hd.png", &stored).build();
    assert_eq!(atlas.constants(), ["S_A", "S_R_D", "PAGE"]);
    assert_eq!(atlas.sprite("S_R_D").pixel([2, 0]), [153, 51, 0, 85]);
    assert_eq!(atlas.region("S_A").pivot, [1.0, 0.75]);
}

#[test]
fn a_broken_sheet_is_an_error() {
    let frame = "frame {{2,1},{5,3}}";
    let whole = sheet(frame, "format 2");
    for (text, expected) in [
        (whole[..whole.len() / 2].to_owned(), "this XML is broken"),
        (whole.replace("<key>frame</key>", ""), "expected a key and its value"),
        (sheet("frame {2,1}", "format 2"), "`frame` cannot be `{2,1}`"),
        (sheet("sourceSize {5,3}", "format 2"), "this `a.png` has no `frame`"),
        (sheet("frame {{30,1},{9,3}}", "format 2"), "frame `a` lies outside its image"),
        (sheet(&format!("{frame}\nvertices 0 0 5 0 0 3"), "format 3"), "is a polygon"),
        (sheet(frame, "format 4"), "expected 0, 1, 2 or 3"),
        (sheet(frame, "size {64,64}"), "for an image of 64x64"),
    ] {
        let errors = with_page(&[("page.plist", &text)]).errors();
        assert!(errors.contains(expected) && errors.contains("page.plist:"), "{errors}");
    }
    let errors = with_page(&[("s.plist", &sheet(frame, "textureFileName s.pvr.ccz"))]).errors();
    assert!(errors.contains("cannot find the image `s.png`"), "{errors}");
}

#[test]
fn other_property_lists_are_left_out() {
    let animation = dictionary("frames <array><string>a.png</string></array>");
    let particles = dictionary("maxParticles 9\ntextureFileName page.png");
    let level = sheet("delay 3", "author me");
    for text in [&*animation, &animation[..40], &particles, &level, "bplist00\u{1}Vframes"] {
        let atlas = with_page(&[("page.plist", text)]).build();
        assert_eq!((atlas.constants(), atlas.skipped.len()), (vec!["PAGE"], 0), "{text}");
    }
}

#[test]
fn art_that_is_not_read_is_named_with_a_remedy() {
    for (file, text, remedy) in [
        ("a.plist", "bplist00\u{1}VframesXmetadata", "plutil -convert xml1"),
        ("a.svg", "<svg/>", "`include`"),
        ("a.SVGZ", "\u{1f}", "save it as a plain one"),
        ("a.woff", "wOFF", ".ttf or .otf"),
        ("a.woff2", "wOF2", ".ttf or .otf"),
    ] {
        let atlas = with_page(&[(file, text)]).build();
        let [skipped] = &atlas.skipped[..] else { panic!("{file}: {:?}", atlas.skipped) };
        assert!(skipped.file == file && skipped.reason.contains(remedy), "{skipped:?}");
    }
}
