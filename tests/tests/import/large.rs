//! Many sections, large files, and input at and past the limits.

use atlas_format::Bitmap;
use atlas_tests::{Folder, art};
use insta::assert_snapshot;

use crate::fixture::{page, sprites, with_page};

const FRAME: &str = r#"{"frame": {"x": 0, "y": 0, "w": 4, "h": 3}}"#;

#[test]
fn the_last_section_wins_whether_it_is_a_name_or_a_glob() {
    let settings = "[sprite]
        'ui/a'.scale = 2
        '**/[ab]'.scale = 3
        'ui/b'.scale = 4
        '*/c.png'.scale = 5";
    let atlas = sprites("a ui/a ui/b ui/c", settings).build();
    let widths = ["A", "UI_A", "UI_B", "UI_C"].map(|constant| atlas.region(constant).size[0]);
    assert_eq!(widths, [18, 18, 24, 30]);
}

#[test]
fn each_of_many_unmatched_sections_gets_its_line_and_a_suggestion() {
    let typos: String = (0..40).map(|cell| format!("'Tiles_{}x'.scale = 2\n", cell * 50)).collect();
    let folder = sprites("ui/ok", &format!("[sprite]\ntiles.grid = [1, 1]\n{typos}ui.scale = 2"));
    let errors = folder.png("tiles.png", &Bitmap::new([50, 40])).errors();
    assert_eq!(errors.matches("did you mean").count(), 41);
    let last: Vec<&str> = errors.split("error: ").skip(40).collect();
    assert!(last[0].contains("atlas.toml:42:") && last[0].contains("`tiles_1950`?"), "{errors}");
    assert!(last[1].contains("did you mean `ui/*`?"), "{errors}");
}

#[test]
fn a_sheet_is_told_from_a_level_wherever_its_frames_lie() {
    let filler = "[0, 1], ".repeat(20_000);
    let level =
        format!(r#"{{"frames": [{filler}{{"frame": 7}}], "layers": [{{"frames": [{FRAME}]}}]}}"#);
    let sheet = format!(
        r#"{{"notes": [{filler}0], "frames": {{"ok": {FRAME}}}, "meta": {{"image": "page.png"}}}}"#
    );
    let atlas = with_page(&[("level.json", &level), ("ui.json", &sheet)]).build();
    assert_eq!(atlas.constants(), ["UI_OK"]);
    assert_eq!(atlas.sprite("UI_OK"), page().crop([0, 0, 4, 3]));
}

#[test]
#[ignore = "slow"]
fn a_level_may_be_larger_than_a_sheet_though_it_has_a_sheets_keys() {
    let padded = |frames: &str| {
        let text =
            format!(r#"{{"frames": {frames}, "animations": [], "meta": {{"image": "page.png"}}}}"#);
        with_page(&[("big.json", &(text + &" ".repeat(33 << 20)))])
    };
    assert_eq!(padded("[1]").build().constants(), ["PAGE"]);
    assert!(padded(&format!("[{FRAME}]")).errors().contains("larger than 32 MiB"));
}

#[test]
fn json_may_nest_exactly_to_the_limit() {
    let sheet = |depth: usize| {
        let [open, close] = ["[", "]"].map(|bracket| bracket.repeat(depth - 2));
        let meta = format!(r#"{{"image": "page.png", "app": "\"[[", "size": {open}{close}}}"#);
        with_page(&[("ui.json", &format!(r#"{{"frames": {{"ok": {FRAME}}}, "meta": {meta}}}"#))])
    };
    assert_eq!(sheet(128).build().constants(), ["UI_OK"]);
    assert!(sheet(129).errors().contains("values nest more than 128 deep"));
}

#[test]
fn a_million_cells_are_refused_with_no_other_error() {
    let folder = Folder::new();
    for sheet in 0..11 {
        folder.png(&format!("{sheet}.png"), &Bitmap::new([400, 250]));
    }
    folder.write("atlas.toml", "sprite.'*'.grid = [1, 1]\nanimation.a.frames = ['10_5']");
    assert_snapshot!(folder.errors());
}

#[test]
fn a_scale_is_refused_only_if_no_page_holds_its_ink() {
    let folder = Folder::new();
    folder.write("atlas.toml", "max_size = 64\nsprite.a.scale = 4");
    folder.png("a.png", &art::padded(&art::noise([10, 10], 1), [20; 4]));
    assert_eq!(folder.build().region("A").size, [200, 200]);
    assert_snapshot!(folder.png("a.png", &art::noise([50, 50], 1)).errors());
}
