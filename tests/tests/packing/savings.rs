//! Each way of saving room works, and can be switched off.

use atlas_build::{Builder, Effort};
use atlas_format::{Bitmap, Orientation};
use atlas_tests::{Folder, Packed, art};

fn folder_of(images: &[Bitmap]) -> Folder {
    let folder = Folder::new();
    for (index, image) in images.iter().enumerate() {
        folder.png(&format!("{index:03}x.png"), image);
    }
    folder
}

fn build(images: &[Bitmap], settings: &str, effort: Effort) -> Packed {
    let folder = folder_of(images);
    let atlas = Packed::build(&Builder::new(folder.path()).settings(settings).effort(effort));
    for (image, &region) in images.iter().zip(&atlas.tables.regions) {
        assert_eq!(atlas.pixels(region), art::visible(image.clone()));
    }
    atlas
}

fn area(atlas: &Packed) -> usize {
    atlas.pages.iter().map(|page| page.pixels().len()).sum()
}

fn places(atlas: &Packed) -> usize {
    atlas
        .tables
        .regions
        .iter()
        .map(|region| region.rect)
        .collect::<std::collections::HashSet<_>>()
        .len()
}

#[test]
fn equal_frames_share_a_rectangle_and_keep_their_offsets() {
    let frames = [[1, 2, 3, 4], [5, 1, 1, 1], [2, 2, 9, 9]]
        .map(|margin| art::padded(&art::noise([5, 3], 1), margin));
    assert_eq!(places(&build(&frames, "", Effort::Quick)), 1);
}

#[test]
fn mirrored_and_turned_images_are_stored_once() {
    let source = art::padded(&art::noise([7, 4], 1), [2, 0, 0, 1]);
    let images: Vec<Bitmap> =
        Orientation::all().map(|orientation| orientation.apply(&source)).collect();
    assert_eq!(places(&build(&images, "", Effort::Quick)), 1);
    let plain = build(&images, "merge_mirrored = false\nrotate = false", Effort::Quick);
    assert_eq!(places(&plain), 8);
    assert!(plain.tables.regions.iter().all(|region| region.orientation == Orientation::UPRIGHT));
}

#[test]
fn transparent_gutters_are_shared() {
    let images: Vec<Bitmap> =
        (0..100).map(|seed| art::padded(&art::noise([4, 4], seed), [1; 4])).collect();
    assert!(area(&build(&images, "", Effort::Quick)) < 100 * 28);
    assert!(area(&build(&images, "share_gutters = false", Effort::Quick)) >= 100 * 36);
}

#[test]
fn best_is_tighter_and_quick_falls_back_on_it() {
    let mut random = fastrand::Rng::with_seed(4);
    let images: Vec<Bitmap> =
        (0..30).map(|seed| art::noise([random.u32(4..30), random.u32(4..30)], seed)).collect();
    let [quick, best] = [Effort::Quick, Effort::Best].map(|effort| build(&images, "", effort));
    assert!(area(&best) < area(&quick));
    assert!(best.blob().len() < quick.blob().len());

    // In the least page that the best effort can fill, the quick one makes the same search.
    let folder = folder_of(&images);
    let builder = Builder::new(folder.path()).effort(Effort::Best);
    let mut limits = (area(&best).isqrt() - 1..).map(|side| format!("max_size = {side}"));
    let least = limits.find(|limit| builder.clone().settings(limit).build().atlas.is_ok()).unwrap();
    let [quick, best] = [Effort::Quick, Effort::Best].map(|effort| build(&images, &least, effort));
    assert_eq!(quick.tables.regions, best.tables.regions);
}

#[test]
fn pages_can_be_powers_of_two() {
    let atlas = build(
        &[art::noise([20, 9], 1), art::noise([5, 33], 2)],
        "power_of_two = true",
        Effort::Quick,
    );
    assert!(
        atlas.pages[0].size().iter().all(|side| side.is_power_of_two()) && area(&atlas) <= 2048
    );
}
