//! Filtering, blending, the camera and clipping.

use std::f32::consts::FRAC_PI_2;

use atlas_runtime::{Bitmap, Camera, Color, Orientation, Rect, Transform};
use atlas_tests::{art, atlas, paged, release, text};

use crate::loose::Loose;
use crate::{BACKGROUND, Render, blank, on_every_renderer, pixels, source};

on_every_renderer!(
    tiles_leave_no_seam_at_a_fractional_zoom,
    a_white_edge_stays_white,
    pixel_art_keeps_its_rows_beside_smooth_art,
    tint_opacity_and_additive_blending_mix,
    shapes_are_solid_before_and_after_sprites,
    a_clip_hides_what_lies_outside_it,
    snapping_puts_pixel_art_on_whole_pixels,
    an_overlay_ignores_the_zoom_but_not_the_dpi_scale,
    an_anchor_replaces_the_pivot,
    shapes_follow_anchors_and_snapping,
    each_sprite_comes_from_its_own_page,
    pixel_art_has_even_texels_at_half_pixels,
    a_shear_slants_rows_and_columns,
    an_enlarged_field_is_as_exact_as_its_filter,
);

fn tiles_leave_no_seam_at_a_fractional_zoom(render: Render<'_>) {
    for zoom in [0.73, 1.37, 2.5] {
        let picture = render([40, 40], &|batch| {
            batch.set_camera(Camera { position: [3.3, 1.7], zoom, ..Camera::default() });
            for cell in 0..64 {
                batch.sprite(atlas::GROUND, [cell % 8, cell / 8].map(|index| index as f32 * 8.0));
            }
        });
        assert_eq!(picture, Bitmap::from_fn([40, 40], |_| [20, 200, 60, 255]), "{zoom}");
    }
}

fn a_white_edge_stays_white(render: Render<'_>) {
    let picture = render([32, 32], &|batch| {
        batch.rect([0.0, 0.0, 32.0, 32.0], Color::WHITE);
        batch.sprite(atlas::WHITE, Transform::at([6.3, 1.2]).scale(3.7).rotate(0.2));
    });
    assert!(picture.rgba().iter().all(|&value| value >= 254));
}

fn pixel_art_keeps_its_rows_beside_smooth_art(render: Render<'_>) {
    let picture = render([36, 45], &|batch| {
        batch.sprite(atlas::PANEL.sprite(), Transform::at([0.0, 0.0]).scale(3.0));
        batch.sprite(atlas::TILE, Transform::at([0.0, 27.0]).scale(3.0));
        assert_eq!(batch.runs().count(), 1);
    });
    let (panel, tile) = (source("panel"), source("tile"));
    assert_eq!(
        picture.crop([0, 0, 36, 27]),
        Bitmap::from_fn([36, 27], |[x, y]| panel.pixel([x / 3, y / 3]))
    );
    let [first, second] = [tile.pixel([0, 0]), tile.pixel([1, 0])];
    let third_of_the_way = Bitmap::from_fn([1, 1], |_| {
        [0, 1, 2, 3].map(|i| ((2 * u32::from(first[i]) + u32::from(second[i])) / 3) as u8)
    });
    assert!(art::difference(&picture.crop([2, 27, 1, 1]), &third_of_the_way) <= 2);
}

fn tint_opacity_and_additive_blending_mix(render: Render<'_>) {
    let picture = render([3, 1], &|batch| {
        let at = |x| Transform::at([x, 0.0]).scale(0.125);
        batch.sprite(atlas::GROUND, at(0.0).tint(Color::hex(0xff8000)));
        batch.sprite(atlas::GROUND, at(1.0).opacity(0.5));
        batch.sprite(atlas::GROUND, at(2.0).additive());
        assert_eq!(batch.runs().count(), 1);
    });
    // The sprite is [20, 200, 60], and the background [64, 96, 128].
    let expected = [[20, 100, 0, 255], [42, 148, 94, 255], [84, 255, 188, 255]];
    assert!(
        art::difference(&picture, &Bitmap::from_fn([3, 1], |[x, _]| expected[x as usize])) <= 1
    );
}

fn shapes_are_solid_before_and_after_sprites(render: Render<'_>) {
    let red = Color::hex(0xff0000);
    let expected = Bitmap::from_fn([8, 8], |[x, y]| {
        if y < 2 || (3..5).contains(&x) { red.into() } else { BACKGROUND.into() }
    });
    for with_sprite in [false, true] {
        let picture = render([8, 8], &|batch| {
            batch.rect([0.0, 0.0, 8.0, 2.0], red);
            if with_sprite {
                batch.sprite(atlas::TILE, [100.0, 0.0]);
            }
            batch.line([4.0, 8.0], [4.0, 0.0], 2.0, red);
        });
        assert_eq!(picture, expected);
    }
}

fn a_clip_hides_what_lies_outside_it(render: Render<'_>) {
    let picture = render([16, 12], &|batch| {
        batch.set_camera(Camera { position: [1.0, 0.0], zoom: 2.0, ..Camera::default() });
        batch.set_clip_rect(Some(Rect::new(2.0, 1.0, 3.0, 2.0)));
        batch.rect([0.0, 0.0, 99.0, 99.0], Color::WHITE);
        batch.set_clip_rect(Some(Rect::new(-9.0, -9.0, 3.0, 2.0)));
        batch.rect([-20.0, -20.0, 99.0, 99.0], Color::BLACK);
        batch.set_clip_rect(None);
        batch.rect([8.0, 5.0, 1.0, 1.0], Color::WHITE);
    });
    let is_white = |x, y| ((2..8).contains(&x) && (2..6).contains(&y)) || (x >= 14 && y >= 10);
    assert_eq!(
        picture,
        Bitmap::from_fn([16, 12], |[x, y]| if is_white(x, y) {
            [255; 4]
        } else {
            BACKGROUND.into()
        })
    );
}

fn tile_at(size: [u32; 2], position: [u32; 2]) -> Bitmap {
    let mut expected = blank(size);
    expected.copy_from(&source("tile"), [0, 0, 8, 6], position);
    expected
}

fn snapping_puts_pixel_art_on_whole_pixels(render: Render<'_>) {
    let picture = render([16, 12], &|batch| {
        batch.set_camera(Camera { position: [0.3, -0.8], snap: true, ..Camera::default() });
        batch.sprite(atlas::TILE, glam::vec2(2.4, 1.7));
    });
    assert_eq!(picture, tile_at([16, 12], [2, 3]));
}

fn an_overlay_ignores_the_zoom_but_not_the_dpi_scale(render: Render<'_>) {
    let picture = render([16, 12], &|batch| {
        let camera = Camera {
            position: [10.25, 3.5],
            zoom: 4.0,
            dpi_scale: 2.0,
            snap: true,
            ..Camera::default()
        };
        batch.set_camera(camera);
        batch.sprite(atlas::TILE, camera.overlay([3.0, 2.0]).scale(0.5));
    });
    assert!(art::difference(&picture, &tile_at([16, 12], [3, 2])) <= 1);
}

fn an_anchor_replaces_the_pivot(render: Render<'_>) {
    let picture = render([16, 12], &|batch| {
        batch.sprite(atlas::TILE, Transform::at([7.0, 9.0]).anchor([0.5, 1.0]))
    });
    assert_eq!(picture, tile_at([16, 12], [3, 3]));
}

fn shapes_follow_anchors_and_snapping(render: Render<'_>) {
    let picture = render([16, 16], &|batch| {
        batch.set_camera(Camera { zoom: 4.0, snap: true, ..Camera::default() });
        batch.fill(
            [7.0, 7.0, 2.0, 2.0],
            Transform::at([2.4, 1.7]).anchor([0.5, 0.5]).rotate(std::f32::consts::PI),
        );
    });
    let is_white = |x, y| (4..12).contains(&x) && (4..12).contains(&y);
    assert_eq!(
        picture,
        Bitmap::from_fn([16, 16], |[x, y]| if is_white(x, y) {
            [255; 4]
        } else {
            BACKGROUND.into()
        })
    );
}

fn each_sprite_comes_from_its_own_page(render: Render<'_>) {
    let order = [0, 1, 0, 2, 3, 1, 4, 5, 0];
    let sprites = [paged::A, paged::B, paged::C, paged::D, paged::E, paged::F];
    let mut expected = blank([82, 10]);
    for (place, &index) in (0..).zip(&order) {
        expected.copy_from(&art::noise([10, 10], index as u64), [0, 0, 10, 10], [place * 9, 0]);
    }
    let picture = render([82, 10], &|batch| {
        for (place, &index) in order.iter().enumerate() {
            batch.sprite(sprites[index], [place as f32 * 9.0, 0.0]);
        }
        assert_eq!(batch.runs().map(|run| run.quads.len()).collect::<Vec<_>>(), [6, 3]);
    });
    assert_eq!(picture, expected);
}

/// Every sample lies between two texels. All must take the same side, however the sprite lies in its
/// page and on the screen.
fn pixel_art_has_even_texels_at_half_pixels(render: Render<'_>) {
    let sprites = release::ATLAS.sprites().filter(|(name, _)| name.starts_with("nearest"));
    let sprites = Vec::from_iter(sprites.map(|(name, sprite)| (sprite, source(name))));
    assert!(sprites.iter().any(|(it, _)| it.orientation() != Orientation::UPRIGHT));
    let corner = |index: u32| [index % 8 * 60, index / 8 * 60];
    for (turns, mirrors, scale) in
        [(0, false, 1), (0, true, 2), (1, false, 1), (2, true, 1), (3, false, 2), (-7, true, 1)]
    {
        let (mut expected, mut places) = (blank([480, 420]), Vec::new());
        for (index, (sprite, source)) in (0..).zip(&sprites) {
            let mut image = Orientation { flip_x: mirrors, ..Orientation::UPRIGHT }.apply(source);
            for _ in 0..(turns + 8) % 4 {
                image = Orientation::CLOCKWISE.apply(&image);
            }
            let ([x, y], size) = (corner(index), image.size().map(|side| side * scale));
            let scale = scale as f32;
            let loose = Loose {
                image,
                nearest: true,
                pivot: [0.0; 2],
                position: [0.0; 2],
                scale: [scale; 2],
                rotation: 0.0,
            };
            expected.copy_from(&loose.computed(size), [0, 0, size[0], size[1]], [x, y]);
            let middle = [0, 1].map(|axis| [x, y][axis] as f32 + 0.5 + size[axis] as f32 / 2.0);
            let place = Transform::at(middle).anchor([0.5; 2]).scale(scale).flip_x(mirrors);
            places.push((*sprite, place.rotate(turns as f32 * FRAC_PI_2)));
        }
        let picture = render([480, 420], &|batch| {
            places.iter().for_each(|&(sprite, place)| batch.sprite(sprite, place));
        });
        assert_eq!(art::mismatches(&picture, &expected), 0, "{turns} turns, {mirrors}, {scale}");
    }
}

fn a_shear_slants_rows_and_columns(render: Render<'_>) {
    let panel = source("panel");
    let rows = render([32, 9], &|batch| {
        batch.sprite(atlas::PANEL.sprite(), Transform::default().shear([2.0, 0.0]))
    });
    let columns = render([12, 34], &|batch| {
        batch.sprite(atlas::PANEL.sprite(), Transform::default().shear([0.0, 2.0]));
    });
    let (mut expected_rows, mut expected_columns) = (blank([32, 9]), blank([12, 34]));
    for [x, y] in pixels(panel.size()) {
        expected_rows.copy_from(&panel, [x, y, 1, 1], [x + 2 * y + 1, y]);
        expected_columns.copy_from(&panel, [x, y, 1, 1], [x, y + 2 * x + 1]);
    }
    assert_eq!((rows, columns), (expected_rows, expected_columns));
}

/// A GPU may round a filtered texel to eight bits once for each axis. The edge of a field multiplies
/// that error by the pixels that its range spans, so there alone a GPU and software differ by more.
fn an_enlarged_field_is_as_exact_as_its_filter(render: Render<'_>) {
    const FILTER_ERROR: f32 = 2.0;
    let (image, position, range) = (art::distance_field(), [0.3, 0.2], 4.0 * 5.0);
    let picture = render([80, 80], &|batch| {
        batch.rect([0.0, 0.0, 80.0, 80.0], Color::BLACK);
        batch.text(text::font::DISC, "o", Transform::at(position).scale(5.0));
    });
    let loose =
        Loose { image, nearest: false, pivot: [0.0; 2], position, scale: [5.0; 2], rotation: 0.0 };
    for pixel in pixels([80, 80]) {
        let value = art::area_average(&loose.image, loose.source_point(pixel), [1.0; 2], [0; 4])[1];
        let [least, most] = [-FILTER_ERROR, FILTER_ERROR]
            .map(|error| ((value as f32 + error - 127.5) * range + 127.5).clamp(0.0, 255.0));
        let ours = picture.pixel(pixel)[1];
        assert!((least.floor()..=most.ceil()).contains(&ours.into()), "{pixel:?} is {ours}");
    }
}
