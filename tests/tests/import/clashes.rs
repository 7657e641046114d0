//! Files and names that resemble each other.

use atlas_format::Bitmap;
use atlas_tests::{Folder, art};

use crate::fixture::{aseprite, page, sprites, with_page};

const SHEET: &str = "page.png\na\nbounds: 0,0,2,2\nb\nbounds: 2,0,2,2";

#[test]
fn a_sheet_and_its_sources_give_one_sprite_or_one_error() {
    let folder = with_page(&[("s.atlas.txt", SHEET)]);
    assert_eq!(
        folder.png("s/a.png", &page().crop([0, 0, 2, 2])).build().constants(),
        ["S_A", "S_B"]
    );
    let errors = folder.png("s/a.png", &page()).png("s/b.png", &page()).errors();
    assert!(errors.ends_with("has 1 error"), "{errors}");
}

#[test]
fn only_the_punctuation_that_differs_is_spelled() {
    let atlas = sprites("my-keys/+a my-keys/-a my-keys/+b", "").build();
    assert_eq!(atlas.constants(), ["MY_KEYS_U_002B_A", "MY_KEYS_B", "MY_KEYS_U_002D_A"]);
}

#[test]
fn a_new_name_never_takes_over_a_constant() {
    for (old, new) in [("-a", "a"), ("k/-a", "k/a"), ("-a+b -a-b", "a+b")] {
        let [before, after] =
            [old, &format!("{old} {new}")].map(|names| sprites(names, "").build());
        let kept = |constant| after.constants().contains(constant);
        assert!(!before.constants().iter().any(kept), "{:?}", after.constants());
    }
    assert_eq!(sprites("-a a", "").build().constants(), ["U_002D_A", "PLAIN_A"]);
}

#[test]
fn the_section_in_a_help_selects_one_asset() {
    let folder =
        with_page(&[("s.atlas", &SHEET.replace("\na\n", "\n*B\n").replace("\nb\n", "\n*b\n"))]);
    let errors = folder.errors();
    let section = errors.split_once("under ").unwrap().1.split_once(" in atlas").unwrap().0;
    assert_eq!(section, r#"[sprite."s/[*]b"]"#);
    assert_eq!(
        folder.write("atlas.toml", format!("{section}\nrename = 'c'")).build().constants(),
        ["S_B", "C"]
    );
}

#[test]
fn an_image_gives_way_only_to_its_own_source() {
    let frames = [0, 1].map(|seed| art::noise([8, 6], seed));
    let [first, second] = &frames;
    let at = |frame: u32, x: u32, y: u32| frames[frame as usize].pixel([x, y]);
    let retouched =
        Bitmap::from_fn([8, 6], |[x, y]| if x < 2 { [9, 9, 9, 255] } else { at(0, x, y) });
    let exports = [
        first.clone(),
        second.clone(),
        retouched,
        art::padded(first, [1, 2, 3, 0]),
        Bitmap::from_fn([48, 18], |[x, y]| at(x / 24, x / 3 % 8, y / 3)),
        Bitmap::from_fn([8, 12], |[x, y]| at(y / 6, x, y % 6)),
    ];
    // Each has nothing but the source's colours.
    let others = [
        Bitmap::from_fn([8, 6], |[x, y]| at(0, (x * 3 + 1) % 8, 5 - y)),
        Bitmap::from_fn([8, 6], |_| at(0, 0, 0)),
        Bitmap::from_fn([20, 9], |[x, y]| at(0, x % 8, y % 6)),
        Bitmap::from_fn([16, 12], |[x, y]| at(x / 8, x % 8, y % 6)),
    ];
    let folder = Folder::new();
    folder.write("a.ase", aseprite(&[10, 10]).to_bytes());
    for (index, export) in exports.iter().enumerate() {
        assert_eq!(folder.png("a.png", export).build().constants(), ["A_0", "A_1"], "{index}");
    }
    for other in others {
        assert_eq!(folder.png("a.png", &other).build().sprite("A"), other);
    }
}

#[test]
fn other_tools_files_are_left_out_and_their_sheets_are_noted() {
    let files = [
        ("a.atlas", "images {\n  image: \"/page.png\"\n}"),
        ("b.plist", "<key>subimages</key>"),
        ("page.json", ""),
    ];
    let atlas = with_page(&files).build();
    assert_eq!(atlas.constants(), ["PAGE"]);
    let skipped: Vec<&str> = atlas.skipped.iter().map(|skipped| &*skipped.file).collect();
    assert_eq!(skipped, ["b.plist", "page.json"]);
}

#[test]
fn a_pattern_that_ends_in_a_slash_ignores_only_folders() {
    assert_eq!(sprites("old old/a", "ignore = ['old/']").build().constants(), ["OLD"]);
}

#[test]
#[cfg(unix)]
fn an_unreadable_directory_gives_one_error_with_its_cause() {
    let folder = Folder::new();
    // Permissions would not stop the superuser.
    std::os::unix::fs::symlink("loop", folder.join("loop")).unwrap();
    let errors = atlas_build::Builder::new(folder.join("loop")).build().atlas.unwrap_err();
    assert!(errors.len() == 1 && errors.to_string().contains("symbolic links"), "{errors}");
}
