//! A letter and its accents are the letter that Unicode composes of them.

use atlas_runtime::{Layout, TextStyle};
use atlas_tests::text::font::{ACCENTS, KOREAN, SHAPED};
use atlas_tests::truetype::squares;

use crate::{folder_of, render};

#[test]
fn decomposed_text_bakes_either_form_that_the_font_has() {
    for characters in ["e\u{301}", "é", "eé\u{301}"] {
        for settings in ["chars = 'e\u{301}'", "chars_from = ['fr.txt']"] {
            let atlas =
                folder_of(&squares(characters), settings).write("fr.txt", "e\u{301}").build();
            assert_eq!(String::from_iter(&atlas.font("F").characters), characters);
        }
    }
    let korean = folder_of(&squares("한"), "chars = '\u{1112}\u{1161}\u{11ab}'").build();
    assert_eq!(korean.font("F").characters, ['한']);
    assert!(folder_of(&squares("e"), "chars = 'e\u{301}'").errors().contains("lacks `é`"));
    assert!(folder_of(&squares("é"), "chars = 'e\u{301}e'").errors().contains("lacks `e`"));
}

#[test]
fn decomposed_text_is_drawn_measured_and_edited_as_its_composed_form() {
    let carets = |layout: &Layout| {
        let next = |&offset: &usize| Some(layout.next_caret(offset)).filter(|&next| next > offset);
        let offsets = Vec::from_iter(std::iter::successors(Some(0), next));
        for &offset in &offsets {
            assert_eq!(
                layout.offset_at([layout.caret(offset).x, layout.caret(offset).y + 1.0]),
                offset
            );
        }
        Vec::from_iter(offsets.into_iter().map(|offset| layout.caret(offset)))
    };
    for (composed, decomposed) in [
        ("VÁVTé", "VA\u{301}VTe\u{301}"),
        ("fífi", "fi\u{301}fi"),
        ("a\té\né", "a\te\u{301}\ne\u{301}"),
        ("ệệệệ", "e\u{323}\u{302}e\u{302}\u{323}ê\u{323}ẹ\u{302}"),
    ] {
        for style in [ACCENTS.into(), TextStyle::new(ACCENTS).letter_spacing(2.0), SHAPED.into()] {
            let [ours, expected] = [decomposed, composed].map(|text| Layout::new(style, text));
            assert_eq!((ours.size(), carets(&ours)), (expected.size(), carets(&expected)));
            let draw = |layout| render([80, 44], |batch| batch.layout(layout, [2.0, 2.0]));
            assert_eq!(draw(&ours), draw(&expected), "{composed}");
        }
    }
}

#[test]
fn hangul_is_composed_by_rule() {
    let ids = |text| Vec::from_iter(Layout::new(KOREAN, text).glyphs().map(|glyph| glyph.id));
    assert_eq!(ids("\u{1112}\u{1161}\u{1112}\u{1161}\u{11ab}하\u{11ab}"), [0, 1, 1]);
}
