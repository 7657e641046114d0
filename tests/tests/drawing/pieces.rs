//! Parts, tiles and nine-patches.

use atlas_runtime::{Bitmap, Camera, Color, Transform};
use atlas_tests::{art, atlas};

use crate::loose::Loose;
use crate::{BACKGROUND, Render, blank, on_every_renderer, source};

on_every_renderer!(
    a_part_is_that_part_of_the_whole,
    tiles_repeat_and_are_cut_to_fit,
    four_different_borders_are_kept,
    borders_shrink_without_overlap,
    odd_sizes_and_small_scales_leave_no_gap,
    a_trimmed_nine_patch_draws_as_its_source,
    a_vast_tiled_nine_patch_costs_a_few_quads,
);

fn a_part_is_that_part_of_the_whole(render: Render<'_>) {
    for (name, sprite) in
        atlas::ATLAS.sprites().filter(|(name, _)| name.starts_with("linear/a")).step_by(3)
    {
        let transform = Transform::at([1.0, 2.0]).scale(4.0);
        let whole = render([48, 48], &|batch| batch.sprite(sprite, transform));
        let part =
            render([48, 48], &|batch| batch.sprite_part(sprite, [1.0, 0.5, 4.25, 6.0], transform));
        let mut expected = blank([48, 48]);
        expected.copy_from(&whole, [5, 4, 17, 24], [5, 4]);
        assert!(art::difference(&part, &expected) <= 2, "{name}");
    }
}

fn tiles_repeat_and_are_cut_to_fit(render: Render<'_>) {
    let framed = source("framed");
    let picture = render([30, 20], &|batch| batch.tiled(atlas::FRAMED, [26.0, 16.0], [0.0, 0.0]));
    let expected = Bitmap::from_fn([30, 20], |[x, y]| {
        let pixel = framed.pixel([x % 11, y % 7]);
        if x < 26 && y < 16 && pixel[3] > 0 { pixel } else { BACKGROUND.into() }
    });
    assert_eq!(picture, expected);
}

fn four_different_borders_are_kept(render: Render<'_>) {
    // The source is 12x9, with borders of 3, 2, 5 and 4 around a middle of 4x3.
    let panel = source("panel");
    let expected = |middle: fn(u32, u32) -> u32| {
        let along = |at: u32, before: u32, length: u32| match at.checked_sub(before) {
            None => at,
            Some(inside) if inside < 3 * length => before + middle(inside, length),
            Some(_) => at - 2 * length,
        };
        Bitmap::from_fn([20, 15], |[x, y]| panel.pixel([along(x, 3, 4), along(y, 2, 3)]))
    };
    let stretched =
        render([20, 15], &|batch| batch.nine_patch(atlas::PANEL, [20.0, 15.0], [0.0, 0.0]));
    assert_eq!(stretched, expected(|inside, _| inside / 3));
    let tiled =
        render([20, 15], &|batch| batch.nine_patch_tiled(atlas::PANEL, [20.0, 15.0], [0.0, 0.0]));
    assert_eq!(tiled, expected(|inside, length| inside % length));
}

/// Half-transparent black shows a gap as the background, and an overlap as darker.
fn assert_covers_once(picture: &Bitmap, [width, height]: [u32; 2]) {
    let expected = Bitmap::from_fn(picture.size(), |[x, y]| {
        if x < width && y < height { [32, 48, 64, 255] } else { BACKGROUND.into() }
    });
    assert!(art::difference(picture, &expected) <= 1);
}

fn shade() -> Transform {
    Transform::at([0.0, 0.0]).tint(Color::BLACK).opacity(0.5)
}

fn borders_shrink_without_overlap(render: Render<'_>) {
    assert_covers_once(
        &render([10, 10], &|batch| batch.nine_patch(atlas::PANEL, [5.0, 3.0], shade())),
        [5, 3],
    );
    // At half their size and then doubled, the borders are the source without its middle.
    let halved = render([8, 6], &|batch| {
        batch.nine_patch(atlas::PANEL, [4.0, 3.0], Transform::at([0.0, 0.0]).scale(2.0))
    });
    let panel = source("panel");
    assert_eq!(
        halved,
        Bitmap::from_fn([8, 6], |[x, y]| panel
            .pixel([if x < 3 { x } else { x + 4 }, if y < 2 { y } else { y + 3 }]))
    );
}

fn odd_sizes_and_small_scales_leave_no_gap(render: Render<'_>) {
    for (scale, covered) in [(1.0, [115, 25]), (0.6, [69, 15]), (0.37, [43, 9])] {
        assert_covers_once(
            &render([120, 30], &|batch| {
                batch.nine_patch(atlas::PANEL, [115.0, 25.0], shade().scale(scale))
            }),
            covered,
        );
        assert_covers_once(
            &render([120, 30], &|batch| {
                batch.nine_patch_tiled(atlas::PANEL, [115.0, 25.0], shade().scale(scale))
            }),
            covered,
        );
    }
}

/// Each of the nine pieces is the source, stretched and moved so that the piece lands in place.
fn a_trimmed_nine_patch_draws_as_its_source(render: Render<'_>) {
    let picture = render([44, 52], &|batch| {
        batch.nine_patch(atlas::SOFT_PANEL, [22.0, 26.0], Transform::at([0.0, 0.0]).scale(2.0))
    });
    let sources = [[0.0, 4.0, 8.0, 14.0], [0.0, 3.0, 12.0, 17.0]];
    let targets = [[0, 8, 32, 44], [0, 6, 42, 52]];
    for piece in (0..9).map(|index| [index % 3, index / 3]) {
        let [x, y] = [0, 1].map(|axis| targets[axis][piece[axis]]);
        let [width, height] =
            [0, 1].map(|axis| targets[axis][piece[axis] + 1] - targets[axis][piece[axis]]);
        let pivot = [0, 1].map(|axis| sources[axis][piece[axis]]);
        let scale = [0, 1].map(|axis| {
            [width, height][axis] as f32 / (sources[axis][piece[axis] + 1] - pivot[axis])
        });
        let loose = Loose {
            image: source("soft_panel"),
            nearest: false,
            pivot,
            position: [0.0; 2],
            scale,
            rotation: 0.0,
        };
        assert!(
            art::difference(&picture.crop([x, y, width, height]), &loose.computed([width, height]))
                <= 2,
            "{piece:?}"
        );
    }
}

fn a_vast_tiled_nine_patch_costs_a_few_quads(render: Render<'_>) {
    let panel = source("panel");
    let along = |at: u32, border: u32, tile: u32| {
        if at < border { at } else { border + (at - border) % tile }
    };
    let expected =
        Bitmap::from_fn([20, 15], |[x, y]| panel.pixel([along(x, 3, 4), along(y, 2, 3)]));
    for (screen_size, side) in [(Some([20.0, 15.0]), 1e9), (None, 2000.0)] {
        let picture = render([20, 15], &|batch| {
            batch.set_camera(Camera { screen_size, ..Camera::default() });
            batch.nine_patch_tiled(atlas::PANEL, [side; 2], [0.0, 0.0]);
            assert!(batch.len() < 100, "{}", batch.len());
        });
        assert_eq!(picture, expected, "{side}");
    }
    let unseen = crate::filled(|batch| batch.nine_patch_tiled(atlas::PANEL, [1e9; 2], [0.0, 0.0]));
    assert!((1..=9).contains(&unseen.len()));
}
