//! What the build makes of font files, and what it says about mistakes.

use atlas_format::Sampling;
use atlas_tests::{Folder, Project, art, repository};
use insta::assert_snapshot;

fn folder(settings: &str) -> Folder {
    let folder = Folder::new();
    folder.write("fonts/Sans.TTF", dejavu::sans::regular()).write("atlas.toml", settings);
    folder
}

#[test]
fn a_font_without_settings_gets_western_text_and_no_file() {
    let atlas = folder("").build();
    let font = atlas.font("SANS");
    assert!(
        "aZ9 ñß€—".chars().all(|character| font.characters.contains(&character))
            && !font.characters.contains(&'я')
    );
    assert!(
        atlas
            .kerning(font)
            .iter()
            .any(|&(first, second, amount)| (first, second) == ('A', 'V') && amount < -1.0)
    );
    assert!(
        font.ligatures.iter().any(|(text, _)| text == "fl")
            && font.shaping.is_none()
            && atlas.files.is_empty()
    );
}

#[test]
fn characters_follow_the_locale_files() {
    let folder = folder("[font.body]\nfile = 'fonts/sans.ttf'\nchars_from = ['locales/*']");
    folder
        .write("locales/ru.ftl", "\u{feff}да\r\n")
        .write("locales/fr.json", r#"{"key": "\u00e9"}"#);
    let expected = Vec::from_iter((' '..='~').chain(['é', 'а', 'д']));
    assert_eq!(folder.build().font("BODY").characters, expected);
    folder.write("locales/zh.ftl", "中");
    assert_snapshot!(folder.errors());
}

#[test]
fn mistakes_in_font_settings() {
    let folder = folder(
        r#"[font.lost]
file = "Sans.TTF"
[font.bold]
file = "fonts/Sans.TTF"
axes = { wght = 700 }
[font.arabic]
file = "fonts/Sans.TTF"
chars = "سلام"
shaped = false
[font.odd]
file = "fonts/Sans.TTF"
chars = "a"
size = [12, 0]
outline = { width = 1, color = "red" }
[font.blocks]
size = 12
"#,
    );
    folder
        .copy(&repository("tests/fixtures/main/fonts/blocks.fnt"), "blocks.fnt")
        .png("blocks.png", &art::font_page());
    assert_snapshot!(folder.errors());
}

#[test]
fn corrupt_fonts_give_errors_and_no_panic() {
    let folder = folder("font.Sans.chars = 'AVfi'");
    let whole = dejavu::sans::regular();
    for length in [0, 11, 400, whole.len() / 20] {
        assert!(
            folder.write("fonts/Sans.TTF", &whole[..length]).errors().contains("fonts/Sans.TTF")
        );
    }
    let mut random = fastrand::Rng::with_seed(3);
    let mut builds = (0..12).map(|_| {
        let mut bytes = whole.to_vec();
        (0..3000).for_each(|_| bytes[random.usize(400..whole.len())] = random.u8(..));
        atlas_build::Builder::new(folder.write("fonts/Sans.TTF", bytes).path())
            .effort(atlas_build::Effort::Quick)
            .build()
            .atlas
    });
    assert!(builds.all(|atlas| atlas.map_or_else(
        |errors| errors.to_string().contains("Sans.TTF"),
        |atlas| atlas.tables.fonts.len() == 1
    )));
}

#[test]
fn a_distance_field_is_marked_and_then_left_whole() {
    let folder = Folder::new();
    let descriptor = std::fs::read_to_string(repository("tests/fixtures/text/disc.fnt")).unwrap();
    folder
        .png("disc.png", &art::distance_field())
        .write("disc.fnt", descriptor.replace("distanceField", "unknown"));
    assert_snapshot!(folder.errors());

    let atlas = folder
        .write(
            "atlas.toml",
            "filter = 'nearest'\n[font.disc]\ndistance_field = 'msdf'\ndistance_range = 3",
        )
        .build();
    let (region, _) = atlas.glyph(atlas.font("DISC"), 'o');
    assert_eq!(
        (atlas.pixels(region), region.sampling),
        (art::distance_field(), Sampling::DistanceField { range: 12 })
    );
}

#[test]
fn rustc_stops_at_a_missing_glyph_and_at_a_missing_feature() {
    let project = Project::new("checked-text");
    let main = "atlas_runtime::include_atlas!(mod atlas);
fn main() {
    let _ = atlas_runtime::checked_text!(atlas::font::SANS, \"déjà\\nvu\");
}";
    project.write("src/main.rs", main).write("assets/sans.ttf", dejavu::sans::regular());
    let check = |settings| {
        project.write("assets/atlas.toml", settings);
        project.cargo("build -q")
    };
    check("font.sans.chars = 'déjàvu'").output();
    assert!(!project.cargo("tree --edges normal,no-proc-macro").output().contains("skrifa"));

    let missing_glyph = check("font.sans.chars = 'déjvu'").errors();
    assert!(
        missing_glyph.contains("the font has no glyph for: à\n --> src/main.rs:3:13"),
        "{missing_glyph}"
    );
    assert_snapshot!(check("font.sans.chars = 'déjàvuس'").errors());
}
