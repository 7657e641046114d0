//! Sprites with a page of their own, and the JPEG files that those keep.

use atlas_format::{Bitmap, Blob, Encoding};
use atlas_runtime::{Batch, Color, SoftwareRenderer, Transform};
use atlas_tests::{Folder, art, paintings};
use image::ColorType;

fn folder(settings: &str) -> Folder {
    let folder = Folder::new();
    folder.png("sky.png", &art::noise([32, 30], 1)).png("ship.png", &art::noise([20, 20], 2));
    folder.write("atlas.toml", format!("max_size = 32\n{settings}"));
    folder
}

#[test]
fn the_overflow_suggests_a_page_that_does_not_count() {
    assert!(folder("").errors().contains("`standalone = true`"));
    let atlas = folder("sprite.sky.standalone = true").build();
    assert_eq!([atlas.region("SHIP").page, atlas.region("SKY").page], [0, 1]);
    assert_eq!(atlas.pages[1], art::visible(art::noise([32, 30], 1)));
    assert_eq!(atlas.sprite("SKY"), atlas.pages[1]);
}

#[test]
fn a_page_that_is_rounded_up_repeats_the_edge() {
    let atlas =
        folder("power_of_two = true\nsprite.ship.standalone = true\nsprite.sky.scale = 0.5")
            .build();
    let page = &atlas.pages[1];
    assert_eq!(
        (page.size(), atlas.sprite("SHIP")),
        ([32, 32], art::visible(art::noise([20, 20], 2)))
    );
    assert_eq!(page.crop([20, 0, 1, 21]), page.crop([19, 0, 1, 21]));
    assert_eq!(page.crop([0, 20, 21, 1]), page.crop([0, 19, 21, 1]));
}

#[test]
fn an_atlas_with_nothing_to_pack_has_a_page_of_one_texel() {
    for settings in ["", "palette = 16", "cut = true\npower_of_two = true\nmax_pages = 2"] {
        let folder = Folder::new();
        let atlas =
            folder.png("air.png", &Bitmap::new([5, 4])).write("atlas.toml", settings).build();
        assert_eq!(atlas.pages, [Bitmap::new([1, 1])]);
        assert_eq!(atlas.sprite("AIR"), Bitmap::new([5, 4]));
    }
}

#[test]
fn it_obeys_the_largest_size() {
    let errors =
        folder("sprite.sky.standalone = true").png("sky.png", &art::noise([64, 60], 1)).errors();
    assert!(errors.contains("`sky` is 64x60, and a page holds 32x32"), "{errors}");
}

#[test]
fn a_kept_jpeg_decodes_to_the_pixels_of_the_build() {
    let files = [
        (paintings::COLOR, [21, 13], 3, ColorType::Rgb8),
        (paintings::GREY, [9, 17], 4, ColorType::L8),
    ];
    let blob = Blob::read(include_bytes!(concat!(env!("OUT_DIR"), "/paintings.atlas2d"))).unwrap();
    for (sprite, size, seed, color) in files {
        let (file, page) = (art::jpeg(&art::noise(size, seed), color), sprite.page());
        assert_eq!(blob.tables.pages[page].encoding, Encoding::Jpeg);
        let mut parts = std::fs::read_dir(concat!(env!("OUT_DIR"), "/paintings.parts")).unwrap();
        assert!(parts.any(|part| std::fs::read(part.unwrap().path()).unwrap() == file));
        let expected = image::load_from_memory(&file).unwrap().into_rgba8().into_raw();
        assert_eq!(sprite.pixels(), Bitmap::from_rgba(size, expected));
    }
}

#[test]
fn it_draws_clamped_beside_shapes() {
    let mut batch = Batch::new();
    batch.sprite(paintings::COLOR, Transform::at([0.0, 0.0]).stretch([4.0, 4.0]));
    batch.rect([40.0, 0.0, 2.0, 2.0], Color::WHITE);
    let mut renderer = SoftwareRenderer::new([84, 52]);
    renderer.draw(&batch);
    let (drawn, source) = (renderer.pixels(), paintings::COLOR.pixels());
    assert_eq!(
        [drawn.pixel([0, 0]), drawn.pixel([83, 51]), drawn.pixel([41, 1])],
        [source.pixel([0, 0]), source.pixel([20, 12]), [255; 4]]
    );
}

#[test]
fn it_may_be_scaled_up_or_down_to_the_largest_size() {
    for (size, scale) in [([16, 8], 2.0), ([64, 32], 0.5)] {
        let folder = folder(&format!("sprite.sky = {{ standalone = true, scale = {scale} }}"));
        assert_eq!(folder.png("sky.png", &art::noise(size, 1)).build().pages[1].size(), [32, 16]);
    }
}
