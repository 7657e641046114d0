//! The `palette` setting.

use std::collections::HashSet;

use atlas_build::Effort;
use atlas_format::Bitmap;
use atlas_tests::{Folder, Packed, art, repository};

fn gradient() -> Bitmap {
    art::padded(
        &Bitmap::from_fn([64, 48], |[x, y]| [x as u8 * 4, y as u8 * 5, (x * y % 7) as u8 * 3, 255]),
        [0, 2, 0, 0],
    )
}

fn build(folder: &Folder, settings: &str) -> Packed {
    folder.png("sky.png", &gradient()).write("atlas.toml", settings);
    Packed::build(&folder.builder().effort(Effort::Best))
}

#[test]
fn a_palette_is_smaller_and_keeps_gutters_and_transparency() {
    let exact = build(&Folder::new(), "");
    let [plain, dithered] = ["palette = 64", "palette = 64\ndither = true"]
        .map(|settings| build(&Folder::new(), settings));
    assert_eq!(plain, build(&Folder::new(), "palette = 64"));
    assert_ne!(plain.sprite("SKY"), dithered.sprite("SKY"));
    for atlas in [plain, dithered] {
        let page = &atlas.pages[0];
        assert!(
            page.pixels().iter().collect::<HashSet<_>>().len() <= 64
                && atlas.blob().len() < exact.blob().len()
        );
        assert!(art::difference(&atlas.sprite("SKY"), &gradient()) < 64);

        let mut with_gutter = atlas.region("SKY");
        let [x, y, width, height] = with_gutter.rect;
        with_gutter.rect = [x - 1, y - 1, width + 2, height + 2];
        let cell = with_gutter.extract_trimmed(page);
        assert!(
            (0..66).all(|x| cell.pixel([x, 0]) == [0; 4])
                && (1..49).all(|y| cell.pixel([0, y]) == cell.pixel([1, y]))
        );
    }
}

#[test]
fn distance_fields_stay_out_of_it() {
    let folder = Folder::new();
    folder
        .png("disc.png", &art::distance_field())
        .copy(&repository("tests/fixtures/text/disc.fnt"), "disc.fnt");
    let atlas = build(&folder, "palette = 8");
    assert_eq!(atlas.pixels(atlas.glyph(atlas.font("DISC"), 'o').0), art::distance_field());
}
