//! Circles, arcs, lines and tiling, against their definitions.

use std::f32::consts::{PI, SQRT_2};

use atlas_runtime::{
    Batch, Bitmap, Camera, Color, Corner, Edges, Rect, RoundedBox, SoftwareRenderer, Transform,
};
use atlas_tests::board::{self, TIE};
use atlas_tests::{art, atlas};

use crate::{BACKGROUND, Render, blank, filled, on_every_renderer, pixels, source};

on_every_renderer!(
    hard_shapes_cover_the_centres_that_they_hold,
    a_translucent_line_is_the_opaque_one_faded,
    rectangles_are_exact_and_meet_without_a_seam,
    a_gradient_runs_from_side_to_side,
    a_soft_edge_is_centred_on_the_hard_one,
    a_triangle_fades_between_its_corners,
    tiles_scroll_and_cost_only_what_shows,
);

const SIZE: [u32; 2] = [64, 64];
const HALF_WHITE: Color = Color::rgba(255, 255, 255, 128);

/// Checks that a shape in [`HALF_WHITE`] is painted once where `distance` is negative, and nowhere else.
#[track_caller]
fn assert_hard(render: Render<'_>, draw: impl Fn(&mut Batch), distance: impl Fn(f32, f32) -> f32) {
    let picture = render(SIZE, &|batch| {
        batch.set_edges(Edges::Hard);
        draw(batch);
    });
    for [x, y] in pixels(SIZE) {
        let (red, distance) = (picture.pixel([x, y])[0], distance(x as f32 + 0.5, y as f32 + 0.5));
        let (is_once, is_clear) = (red.abs_diff(160) <= 1, red == BACKGROUND.r);
        assert!((is_once && distance <= TIE) || (is_clear && distance >= -TIE), "{x}, {y}: {red}");
    }
}

fn hard_shapes_cover_the_centres_that_they_hold(render: Render<'_>) {
    let (center, radius) = ([31.3, 30.5], |x: f32, y: f32| (x - 31.3).hypot(y - 30.5));
    assert_hard(render, |batch| batch.circle(center, 25.0, HALF_WHITE), |x, y| radius(x, y) - 25.0);
    assert_hard(
        render,
        |batch| batch.circle_outline(center, 20.0, 6.0, HALF_WHITE),
        |x, y| (radius(x, y) - 20.0).abs() - 3.0,
    );
    assert_hard(
        render,
        |batch| batch.arc(center, 10.0, [PI, PI / 2.0], 20.0, HALF_WHITE),
        |x, y| (radius(x, y) - 20.0).max(x - 31.3).max(30.5 - y),
    );
    assert_hard(
        render,
        |batch| batch.outline(&Rect::new(12.0, 10.0, 40.0, 30.0).corners(), 6.0, HALF_WHITE),
        |x, y| ((x - 32.0).abs() - 20.0).max((y - 25.0).abs() - 15.0).abs() - 3.0,
    );
    assert_hard(
        render,
        |batch| batch.polygon(&[[4.2, 4.0], [54.2, 4.0], [4.2, 54.0]], HALF_WHITE),
        |x, y| ((x + y - 58.2) / SQRT_2).max(4.2 - x).max(4.0 - y),
    );
    assert_hard(
        render,
        |batch| batch.line([4.0, 9.0], [40.0, 9.0], 1.0, HALF_WHITE),
        |x, y| ((x - 22.0).abs() - 18.0).max((y - 8.5).abs() - 0.5),
    );
}

/// The lines double back, cross themselves and have segments shorter than their width.
fn a_translucent_line_is_the_opaque_one_faded(render: Render<'_>) {
    let mut random = fastrand::Rng::with_seed(4);
    for round in 0..60 {
        let reach = [44.0, 9.0][round % 2];
        let points = [(); 7].map(|()| [(); 2].map(|()| 10.0 + random.f32() * reach));
        let points = &points[..[7, 3, 4][round % 3]];
        let [opaque, translucent] = [Color::WHITE, HALF_WHITE].map(|color| {
            render(SIZE, &|batch| match round % 5 {
                0 => batch.outline(points, 7.0, color),
                _ => batch.polyline(points, 7.0, color),
            })
        });
        let expected = board::faded(&blank(SIZE), &opaque, |_| 128.0 / 255.0);
        assert_eq!(art::mismatches(&translucent, &expected), 0, "{points:?}");
        for pair in points.windows(2).filter(|_| reach > 9.0) {
            let middle = [0, 1].map(|axis| pair[0][axis].midpoint(pair[1][axis]) as u32);
            assert_eq!(opaque.pixel(middle), [255; 4], "{points:?}");
        }
    }
}

#[test]
fn a_line_takes_a_group_only_where_it_may_overlap_itself() {
    let passes =
        |draw: &dyn Fn(&mut Batch)| SoftwareRenderer::new(SIZE).draw(&filled(draw)).group_passes;
    let graph =
        Vec::from_iter((0..9u8).map(|it| [f32::from(it) * 7.0, 20.0 + f32::from(it % 2) * 9.0]));
    let crossed = [[5.0, 5.0], [50.0, 50.0], [50.0, 5.0], [5.0, 50.0]];
    assert_eq!(passes(&|batch| batch.polyline(&graph, 2.0, HALF_WHITE)), 0);
    assert_eq!(
        passes(&|batch| batch.outline(&Rect::new(9.0, 9.0, 30.0, 20.0).corners(), 4.0, HALF_WHITE)),
        0
    );
    assert_eq!(passes(&|batch| batch.polyline(&crossed, 2.0, Color::WHITE)), 0);
    assert_eq!(passes(&|batch| batch.polyline(&crossed, 2.0, HALF_WHITE)), 1);
}

fn rectangles_are_exact_and_meet_without_a_seam(render: Render<'_>) {
    let picture = render([12, 9], &|batch| {
        batch.rect([1.0, 2.0, 4.0, 3.0], Color::WHITE);
        batch.rounded_rect([7.0, 2.0, 4.0, 3.0], 0.0, Color::WHITE);
    });
    let expected = Bitmap::from_fn([12, 9], |pixel| match pixel {
        [1..5 | 7..11, 2..5] => [255; 4],
        _ => BACKGROUND.into(),
    });
    assert_eq!(picture, expected);
    for (zoom, rotation) in [(1.0, 0.0), (1.5, 0.0), (0.73, 0.0), (1.37, 0.6)] {
        let picture = render([12, 9], &|batch| {
            batch.set_camera(
                Camera { zoom, rotation, ..Camera::default() }.centered([15.0; 2], [12.0, 9.0]),
            );
            for [x, y] in pixels([12, 12]) {
                batch.rect([x as f32 * 2.5, y as f32 * 2.5, 2.5, 2.5], HALF_WHITE);
            }
        });
        assert!(picture.pixels().iter().all(|pixel| pixel[0].abs_diff(160) <= 1), "{zoom}");
    }
}

fn a_gradient_runs_from_side_to_side(render: Render<'_>) {
    let (first, last) = (Color::hex(0xff2000), Color::rgba(0, 200, 255, 60));
    let shape = RoundedBox::new([0.0, 0.0, 64.0, 64.0], 0.0);
    let ends = [first, last].map(|color| render(SIZE, &|batch| batch.rounded_box(shape, color)));
    for (axis, shape) in [(0, shape.gradient_across(first, last)), (1, shape.gradient(first, last))]
    {
        let expected = board::faded(&ends[0], &ends[1], |pixel| (pixel[axis] as f32 + 0.5) / 64.0);
        let picture = render(SIZE, &|batch| batch.rounded_box(shape, Color::WHITE));
        assert_eq!(art::mismatches(&picture, &expected), 0, "{axis}");
    }
}

fn a_soft_edge_is_centred_on_the_hard_one(render: Render<'_>) {
    let picture = render(SIZE, &|batch| {
        batch.rect([0.0, 0.0, 64.0, 64.0], Color::BLACK);
        let shadow = RoundedBox::new([-10.0, -8.0, 20.0, 16.0], 5.0).soft(6.0);
        batch.rounded_box(shadow, Transform::at([32.0, 32.0]).scale(2.0));
    });
    let expected = Bitmap::from_fn(SIZE, |[x, y]| {
        let (x, y) = ((x as f32 - 31.5).abs() - 10.0, (y as f32 - 31.5).abs() - 6.0);
        let inside = 10.0 - x.max(0.0).hypot(y.max(0.0));
        let share = (inside / 12.0 + 0.5).clamp(0.0, 1.0);
        let grey = (share * share * (3.0 - 2.0 * share) * 255.0).round() as u8;
        [grey, grey, grey, 255]
    });
    assert!(art::difference(&picture, &expected) <= 2, "{}", art::difference(&picture, &expected));
}

fn a_triangle_fades_between_its_corners(render: Render<'_>) {
    let picture = render([4, 1], &|batch| {
        let black = |y| Corner::at([0.0, y]).color(Color::BLACK);
        batch.triangles(&[[black(-99.0), black(99.0), Corner::at([4.0, 0.0])]], [0.0, 0.0]);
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
