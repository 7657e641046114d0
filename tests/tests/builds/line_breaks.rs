//! The line breaker of a game without the feature `line-breaking`, which the other tests have on.

use atlas_tests::{Project, art, repository};

const MAIN: &str = r#"use atlas_runtime::{Layout, TextStyle};

atlas_runtime::include_atlas!(mod atlas);

fn main() {
    let style = TextStyle::new(atlas::font::BLOCKS).wrap(atlas::font::BLOCKS.measure("AAAAA")[0]);
    for text in ["AA AAAA", "AA-AAAA", "A-7777777777", "AA/AAAA", "AA\u{200b}AAAA"] {
        let lines: Vec<_> = Layout::new(style, text).lines().map(|line| &text[line]).collect();
        println!("{}", lines[0].escape_debug());
    }
}
"#;

#[test]
fn lines_break_after_spaces_and_hyphens_and_else_where_they_must() {
    let project = Project::new("line-breaks");
    project.copy(&repository("tests/fixtures/main/fonts/blocks.fnt"), "assets/blocks.fnt");
    project.png("assets/blocks.png", &art::font_page()).write("src/main.rs", MAIN);
    let printed = project.cargo("run -q").output();
    let first_lines: Vec<&str> = printed.lines().collect();
    let [space, hyphen, minus, slash, invisible] = first_lines[..] else { panic!("{printed}") };
    assert_eq!([space, hyphen, invisible], ["AA ", "AA-", r"AA\u{200b}"]);
    // Unicode's rules would break after the slash.
    assert!(minus.starts_with("A-7") && slash.starts_with("AA/A"), "{printed}");
}
