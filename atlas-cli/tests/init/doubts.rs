//! What `init` leaves alone, or only suggests.

use atlas_build::Bitmap;
use atlas_tests::{Folder, art};
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, RgbaImage};

use crate::{balls, cells, settings};

/// `bitmap` with the blocks that JPEG gives it.
fn through_jpeg(bitmap: &Bitmap, quality: u8) -> Bitmap {
    let ([width, height], mut bytes) = (bitmap.size(), Vec::new());
    let image = RgbaImage::from_raw(width, height, bitmap.rgba().to_vec()).unwrap();
    let opaque = DynamicImage::from(image).into_rgb8();
    JpegEncoder::new_with_quality(&mut bytes, quality).encode_image(&opaque).unwrap();
    let decoded = image::load_from_memory(&bytes).unwrap().into_rgba8();
    Bitmap::from_rgba(bitmap.size(), decoded.into_raw())
}

#[test]
fn the_blocks_of_a_jpeg_and_the_pixels_of_an_enlargement_are_no_tiles() {
    let sky = Bitmap::from_fn([160, 96], |[x, y]| {
        let wave = 128.0 + 120.0 * ((x + 2 * y) as f32 / 30.0).sin();
        [wave as u8, (x + y) as u8, 2 * y as u8, 255]
    });
    let small = art::noise([12, 9], 1);
    let folder = Folder::new();
    for quality in [10, 30, 60] {
        folder.png(&format!("{quality}/sky.png"), &through_jpeg(&sky, quality));
    }
    folder.png("large.png", &Bitmap::from_fn([120, 90], |[x, y]| small.pixel([x / 10, y / 10])));
    let written = settings(&folder);
    assert!(!written.contains("grid"), "{written}");
}

#[test]
fn a_grid_that_would_drop_a_faint_glow_is_a_comment() {
    let folder = Folder::new();
    let strip = Bitmap::from_fn([5 * 18 - 2, 16], |[x, y]| match (x % 18, y) {
        (16.., 6..9) => [255, 255, 0, 9],
        (x @ ..16, y) if x.abs_diff(8) + y.abs_diff(8) <= 8 => [200, 40 * (y % 3) as u8, 0, 255],
        _ => [0; 4],
    });
    folder.png("spark.png", &strip);
    let expected = r#"
# [sprite."spark"]
# grid = [16, 16] # 5x1 cells, from the pixels, but it would drop 24 pixels of ink
# spacing = 2
"#;
    let written = settings(&folder);
    assert!(written.ends_with(expected), "{written}");
    assert!(cells(&folder).is_empty());
}

#[test]
fn a_padded_row_whose_height_cannot_be_told_is_a_comment_that_works() {
    let folder = Folder::new();
    // The ink may lie in the middle of its cells, or have as much room below as beside it.
    let row = art::padded(&balls([19, 19], 6), [0, 6, 14, 7]);
    folder.png("hero.png", &row);
    let written = settings(&folder);
    assert!(cells(&folder).is_empty(), "{written}");
    folder.write("atlas.toml", written.replace("# [", "[").replace("# grid", "grid"));
    assert_eq!(cells(&folder)["hero.png"][0], 19);
}

#[test]
fn the_hint_to_ignore_spares_what_a_game_may_draw() {
    let folder = Folder::new();
    let large = Bitmap::from_fn([320, 120], |[x, _]| [x as u8, 0, 0, 255]);
    let used = "banner cover press_start forest/preview screenshot_frame mockup mockups/title";
    let spare = ["Screenshot 2024-05-01 at 9.41.00 PM", "screenshots/cave", "screenshots/town"];
    for name in used.split(' ').chain(spare) {
        folder.png(&format!("{name}.png"), &large);
    }
    folder.png("ui/screenshot.png", &balls([16, 16], 1));
    folder.png("mockups/cursor.png", &balls([16, 16], 1));
    folder.write("a.tmx", r#"<map><imagelayer><image source="mockup.png"/></imagelayer></map>"#);
    let expected = r#"# ignore = ["/Screenshot 2024-05-01 at 9.41.00 PM.png", "/screenshots"]"#;
    let written = settings(&folder);
    assert!(written.contains(expected), "{written}");
}
