//! What level loaders need: assets by name, and Tiled's flips.

use atlas_runtime::{Bitmap, Transform};
use atlas_tests::{art, manual};

use crate::software;

#[test]
fn assets_are_found_by_name() {
    use manual::atlas::{ATLAS, TILES_CAVE, anim};
    assert!(ATLAS.sprites().all(|(name, sprite)| ATLAS.sprite(name) == Some(sprite)));
    assert_eq!(ATLAS.grid("tiles/cave"), Some(TILES_CAVE));
    assert_eq!(ATLAS.animation("hero/run"), Some(anim::HERO_RUN));
    assert_eq!(
        (ATLAS.sprite("tiles/cave"), ATLAS.grid("hero/run"), ATLAS.animation("")),
        (None, None, None)
    );
}

#[test]
fn tiles_flip_in_place_whatever_their_pivot() {
    let sprites = atlas_tests::atlas::ATLAS.sprites().map(|(_, sprite)| sprite);
    let pivoted: Vec<_> = sprites.filter(|sprite| sprite.pivot() != [0.0; 2]).collect();
    assert!(!pivoted.is_empty());
    for (tile, flags) in pivoted.iter().flat_map(|&tile| (0..8).map(move |flags| (tile, flags))) {
        let [horizontal, vertical, diagonal] = [4, 2, 1].map(|bit| flags & bit != 0);
        let [width, height] = tile.size().map(|side| side as u32);
        let plain = software([width, height], |batch| {
            batch.sprite(tile, Transform::default().anchor([0.0, 0.0]));
        });
        let size = if diagonal { [height, width] } else { [width, height] };
        // Tiled swaps the axes first, so that is undone last.
        let expected = Bitmap::from_fn(size, |[x, y]| {
            let x = if horizontal { size[0] - 1 - x } else { x };
            let y = if vertical { size[1] - 1 - y } else { y };
            plain.pixel(if diagonal { [y, x] } else { [x, y] })
        });
        let drawn = software(size, |batch| {
            batch.sprite(tile, Transform::default().flip_tile(horizontal, vertical, diagonal));
        });
        assert!(art::difference(&drawn, &expected) <= 1, "{tile} with flags {flags:03b}");
    }
}
