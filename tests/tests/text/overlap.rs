//! Contours that overlap cover what their union covers.

use atlas_tests::art;
use atlas_tests::truetype::{Contour, TrueType, rectangle};

use crate::{baked, folder_of};

#[track_caller]
fn assert_alike(parts: Vec<Contour>, union: Contour, settings: &str, tolerance: u8) {
    let font = TrueType::new("ab", &[parts, vec![union]]);
    let [(parts, _), (union, _)] = ['a', 'b'].map(|letter| baked(&font, settings, letter));
    assert_eq!(parts.size(), union.size(), "{settings}");
    let difference = art::difference(&parts, &union);
    assert!(difference <= tolerance, "{settings}: {difference}");
}

/// An `L` whose bars share their left and bottom edges, and the same as one contour.
fn corner() -> (Vec<Contour>, Contour) {
    let bars = vec![rectangle([135, 45, 370, 1030]), rectangle([135, 45, 810, 260])];
    (bars, vec![[135, 45], [135, 1030], [370, 1030], [370, 260], [810, 260], [810, 45]])
}

/// Level and upright edges are exact, but for rounding.
#[test]
fn a_shared_edge_counts_once() {
    for settings in ["size = 16", "size = 37", "size = 16\ndistance_field = 'sdf'"] {
        assert_alike(corner().0, corner().1, settings, 1);
    }
}

#[test]
fn contours_that_wind_opposite_ways_do_not_cancel_where_they_meet() {
    let mut halves = vec![rectangle([130, 40, 450, 570]), rectangle([450, 40, 820, 570])];
    halves[1].reverse();
    assert_alike(halves, rectangle([130, 40, 820, 570]), "size = 16", 1);
}

/// Edges that cross within a band of an eighth of a pixel are out by half of that at most.
#[test]
fn slanted_edges_that_cross() {
    let peaks =
        vec![vec![[10, 30], [410, 830], [810, 30]], vec![[330, 30], [730, 830], [1130, 30]]];
    let union = vec![[10, 30], [410, 830], [570, 510], [730, 830], [1130, 30]];
    assert_alike(peaks, union, "size = 16", 16);
}

#[test]
fn a_shadow_and_an_outline_count_it_once_too() {
    let font = TrueType::new("ab", &[corner().0, vec![corner().1]]);
    // Each `x` lies within the stem, where both bars end below, and beside any round corner.
    for (look, x) in [("shadow = { offset = [1, 1] }", 3.0), ("outline = { width = 2 }", 2.0)] {
        let atlas = folder_of(&font, &format!("size = 16\n{look}")).build();
        let font = atlas.font("F");
        let backings = &atlas.tables.regions[font.first_region as usize + font.advances.len()..];
        let [parts, union] = [backings[0], backings[1]].map(|region| {
            atlas.pixels(region).crop([(region.pivot[0] + x) as u32, 0, 1, region.size[1].into()])
        });
        assert!(art::difference(&parts, &union) <= 1, "{look}");
    }
}
