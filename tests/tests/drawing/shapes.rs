//! Circles, arcs, lines and tiling, against their definitions.

use std::f32::consts::PI;

use atlas_runtime::{Batch, Bitmap, Camera, Color, Corner, Rect, Transform};
use atlas_tests::{art, atlas};

use crate::{BACKGROUND, Render, on_every_renderer, source};

on_every_renderer!(
    round_shapes_cover_what_they_should_once,
    polylines_cover_each_pixel_once,
    a_triangle_fades_between_its_corners,
    tiles_scroll_and_cost_only_what_shows,
);

const SIZE: [u32; 2] = [64, 64];
const HALF_WHITE: Color = Color::rgba(255, 255, 255, 128);

/// Checks that a shape in [`HALF_WHITE`] is painted once, wherever `distance` is clearly negative,
/// and not where it is clearly positive. Returns how many pixels were painted twice or left out.
fn faults(picture: &Bitmap, distance: impl Fn(f32, f32) -> f32) -> usize {
    let is_wrong = |&[x, y]: &[u32; 2]| {
        let (red, distance) = (picture.pixel([x, y])[0], distance(x as f32 + 0.5, y as f32 + 0.5));
        let (is_once, is_clear) = (red.abs_diff(160) <= 1, red == BACKGROUND.r);
        !((is_once && distance < 0.3) || (is_clear && distance > -0.3))
    };
    atlas_runtime::PixelRect::new([0, 0], SIZE).pixels().filter(is_wrong).count()
}

fn round_shapes_cover_what_they_should_once(render: Render<'_>) {
    let radius = |x: f32, y: f32| (x - 31.3).hypot(y - 30.5);
    let center = [31.3, 30.5];
    let disc = render(SIZE, &|batch| batch.circle(center, 25.0, HALF_WHITE));
    assert_eq!(faults(&disc, |x, y| radius(x, y) - 25.0), 0);
    let ring = render(SIZE, &|batch| batch.circle_outline(center, 20.0, 6.0, HALF_WHITE));
    assert_eq!(faults(&ring, |x, y| (radius(x, y) - 20.0).abs() - 3.0), 0);
    let quarter = render(SIZE, &|batch| batch.arc(center, 10.0, [PI, PI / 2.0], 20.0, HALF_WHITE));
    assert_eq!(faults(&quarter, |x, y| (radius(x, y) - 20.0).max(x - 31.3).max(30.5 - y)), 0);
}

fn polylines_cover_each_pixel_once(render: Render<'_>) {
    let frame = render(SIZE, &|batch| {
        batch.outline(&Rect::new(12.0, 10.0, 40.0, 30.0).corners(), 6.0, HALF_WHITE);
    });
    let square =
        |x: f32, y: f32| ((x - 32.0).abs() - 20.0).max((y - 25.0).abs() - 15.0).abs() - 3.0;
    assert_eq!(faults(&frame, square), 0);

    // Lines that double back, cross themselves and have segments shorter than their width.
    let mut random = fastrand::Rng::with_seed(4);
    let mut wrong = 0;
    for round in 0..40 {
        let reach = [44.0, 9.0][round % 2];
        let points = [(); 7].map(|()| [(); 2].map(|()| 10.0 + random.f32() * reach));
        let [opaque, translucent] = [Color::WHITE, HALF_WHITE]
            .map(|color| render(SIZE, &|batch| batch.polyline(&points, 7.0, color)));
        let is_covered = |x: f32, y: f32| opaque.pixel([x as u32, y as u32]) == [255; 4];
        wrong += faults(&translucent, |x, y| if is_covered(x, y) { -1.0 } else { 1.0 });
        for pair in points.windows(2) {
            assert!(is_covered(pair[0][0].midpoint(pair[1][0]), pair[0][1].midpoint(pair[1][1])));
        }
    }
    // Of some 25,000. Where a cut meets an edge, the rasteriser rounds the two apart.
    assert!(wrong <= 12, "{wrong}");
}

fn a_triangle_fades_between_its_corners(render: Render<'_>) {
    let picture = render([4, 1], &|batch| {
        let black = |y| Corner::at([0.0, y]).color(Color::BLACK);
        batch.sprite(atlas::DOT, [9.0, 9.0]);
        batch.triangles(&[[black(-99.0), black(99.0), Corner::at([4.0, 0.0])]], [0.0, 0.0]);
        assert_eq!(batch.runs().count(), 1);
    });
    let expected = Bitmap::from_fn([4, 1], |[x, _]| {
        let grey = [32, 96, 159, 223][x as usize];
        [grey, grey, grey, 255]
    });
    assert_eq!(art::mismatches(&picture, &expected), 0);
}

fn tiles_scroll_and_cost_only_what_shows(render: Render<'_>) {
    let tile = source("tile");
    let expected = Bitmap::from_fn([20, 14], |[x, y]| tile.pixel([(x + 803) % 8, (y + 604) % 6]));
    let seen = Camera { screen_size: Some([20.0, 14.0]), ..Camera::default() };
    let clip = Some(Rect::new(0.0, 0.0, 20.0, 14.0));
    for (camera, clip, side) in
        [(seen, None, 1e6), (Camera::default(), clip, 1e6), (Camera::default(), None, 2000.0)]
    {
        let picture = render([20, 14], &|batch| {
            batch.set_camera(camera);
            batch.set_clip_rect(clip);
            batch.tiled_from(atlas::TILE, [3.0, -2.0], [side; 2], Transform::at([-800.0, -600.0]));
            assert!(batch.len() <= 20, "{}", batch.len());
        });
        assert_eq!(art::mismatches(&picture, &expected), 0, "{side}");
    }
    let mut batch = Batch::new();
    batch.tiled(atlas::TILE, [1e6; 2], [0.0, 0.0]);
    batch.tiled(atlas::TILE, [1e7, 0.01], [0.0, 0.0]);
    assert_eq!(batch.len(), 2);
}
