//! Rotation, viewports, following a hero, and the far reaches of the world.

use std::f32::consts::FRAC_PI_2;

use atlas_runtime::{
    Batch, Bitmap, Camera, Color, Expansion, Fit, PixelRect, Rect, Renderer, Transform,
};
use atlas_tests::gl::Gl;
use atlas_tests::{art, atlas, smooth, text};

use crate::{BACKGROUND, Render, on_every_renderer, software, source};

on_every_renderer!(
    the_world_turns_about_the_middle_of_the_view,
    a_clip_rectangle_turns_with_the_world,
    a_letterbox_holds_the_world_and_its_overlay,
    a_followed_hero_stands_still,
    snap_keeps_odd_pixels_at_the_end_of_the_world,
    an_overlay_is_the_same_under_any_camera,
    tiles_have_no_seams,
    a_view_of_no_size_turns_about_its_corner,
    a_negative_zoom_is_half_a_turn,
    a_stretch_mirrors_and_widens_the_picture,
);

fn the_world_turns_about_the_middle_of_the_view(render: Render<'_>) {
    let camera = Camera { rotation: FRAC_PI_2, screen_size: Some([12.0; 2]), ..Camera::default() };
    let picture = render([12, 12], &|batch| {
        batch.set_camera(camera);
        batch.sprite(atlas::TILE, [0.0, 0.0]);
    });
    let turned = atlas_runtime::Orientation::COUNTER_CLOCKWISE.apply(&source("tile"));
    assert_eq!(art::mismatches(&picture.crop([0, 4, 6, 8]), &turned), 0);

    let camera = Camera { zoom: 2.0, ..camera }.centered([100.0, 50.0], [40.0, 20.0]);
    assert_eq!(camera.to_screen([103.0, 50.0]).map(f32::round), [20.0, 4.0]);
    assert_eq!(camera.to_world([20.0, 4.0]), [103.0, 50.0]);
    assert_eq!(camera.view(), Some(Rect::new(95.0, 40.0, 10.0, 20.0)));
}

fn a_view_of_no_size_turns_about_its_corner(render: Render<'_>) {
    let camera = Camera { position: [10.0, 20.0], rotation: FRAC_PI_2, ..Camera::default() };
    let picture = render([8, 8], &|batch| {
        batch.set_camera(camera);
        batch.rect([4.0, 22.0, 1.0, 1.0], Color::WHITE);
    });
    assert_eq!((picture.pixel([2, 5]), camera.to_world([2.5, 5.5])), ([255; 4], [4.5, 22.5]));
}

fn a_negative_zoom_is_half_a_turn(render: Render<'_>) {
    let [upright, turned] = [1.0, -1.0].map(|zoom| {
        render([48, 32], &|batch| {
            batch.set_camera(
                Camera { zoom, ..Camera::default() }.centered([24.0, 16.0], [48.0, 32.0]),
            );
            batch.text(text::font::DISC, "o", [2.0, 3.0]);
            batch.sprite(smooth::FRAMED, [20.3, 4.2]);
            batch.circle([35.2, 20.1], 6.0, Color::WHITE);
            batch.polyline(&[[4.0, 22.0], [12.0, 28.0], [24.0, 21.0]], 2.0, Color::WHITE);
        })
    });
    assert_eq!(upright.pixel([10, 11]), [255; 4]);
    let expected = Bitmap::from_fn([48, 32], |[x, y]| upright.pixel([47 - x, 31 - y]));
    assert_eq!(art::mismatches(&turned, &expected), 0);
}

fn a_stretch_mirrors_and_widens_the_picture(render: Render<'_>) {
    let camera =
        Camera { stretch: [2.0, -3.0], ..Camera::default() }.centered([6.0, 4.5], [24.0, 27.0]);
    let picture = render([24, 27], &|batch| {
        batch.set_camera(camera);
        batch.sprite(atlas::PANEL.sprite(), [0.0, 0.0]);
        batch.sprite(atlas::TILE, camera.overlay([3.0, 2.0]));
    });
    let panel = source("panel");
    let mut expected = Bitmap::from_fn([24, 27], |[x, y]| panel.pixel([x / 2, 8 - y / 3]));
    expected.copy_from(&source("tile"), [0, 0, 8, 6], [3, 2]);
    assert_eq!(art::mismatches(&picture, &expected), 0);
    assert_eq!(camera.to_world([4.0, 3.0]), [2.0, 8.0]);
}

fn a_clip_rectangle_turns_with_the_world(render: Render<'_>) {
    let camera =
        Camera { rotation: 0.6, zoom: 1.5, ..Camera::default() }.centered([9.0, 7.0], [32.0, 24.0]);
    let clip = Rect::new(1.0, 2.0, 12.0, 6.0);
    let [clipped, drawn] = [(Some(clip), clip.expand(50.0)), (None, clip)].map(|(clip, rect)| {
        render([32, 24], &|batch| {
            batch.set_camera(camera);
            batch.set_clip_rect(clip);
            batch.rect(rect, Color::WHITE);
        })
    });
    assert!(drawn.pixels().contains(&[255; 4]) && art::mismatches(&clipped, &drawn) == 0);
}

fn a_letterbox_holds_the_world_and_its_overlay(render: Render<'_>) {
    let window = [27.0, 14.0];
    let fit = |fit| Camera::default().fit([8.0, 4.0], window, fit);
    assert_eq!(fit(Fit::Letterbox).viewport, Some(Rect::new(0.0, 0.0, 27.0, 14.0)));
    assert_eq!(
        Camera::default().fit([8.0, 4.0], [16.0, 20.0], Fit::Expand).view().unwrap().size(),
        [8.0, 10.0]
    );
    let camera = fit(Fit::WholeMultiple).looking_at([500.0, 300.0]);
    assert_eq!(camera.view(), Some(Rect::new(496.0, 298.0, 8.0, 4.0)));
    let picture = render([27, 14], &|batch| {
        batch.set_camera(camera);
        batch.rect([0.0, 0.0, 900.0, 900.0], Color::WHITE);
        batch.fill([0.0, 0.0, 5.0, 1.0], camera.overlay([7.0, 1.0]).tint(Color::BLACK));
    });
    let expected = Bitmap::from_fn([27, 14], |pixel| match pixel {
        [22..25, 4..7] => [0, 0, 0, 255],
        [1..25, 1..13] => [255; 4],
        _ => BACKGROUND.into(),
    });
    assert_eq!(picture, expected);
}

fn a_followed_hero_stands_still(render: Render<'_>) {
    for (zoom, anchor) in [(4.0, 0.0), (3.0, 0.5), (2.5, 0.3)] {
        let frames = [0.0, 0.3, 0.5, 0.7, 1.49, -900.6].map(|walked| {
            render([41, 30], &|batch| {
                let hero = [500.0 + walked, 300.0 - walked];
                let camera = Camera { zoom, snap: true, ..Camera::default() };
                batch.set_camera(camera.centered(hero, [41.0, 30.0]));
                batch.sprite(atlas::FRAMED, Transform::at(hero).anchor([anchor; 2]));
            })
        });
        assert!(frames.iter().all(|frame| art::mismatches(frame, &frames[0]) == 0), "zoom {zoom}");
    }
}

fn snap_keeps_odd_pixels_at_the_end_of_the_world(render: Render<'_>) {
    let [near, far] = [0.0, 12e6].map(|along| {
        render([16, 16], &|batch| {
            batch.set_camera(Camera { position: [along, -along], snap: true, ..Camera::default() });
            batch.sprite(atlas::TILE, [along + 3.0, 5.0 - along]);
        })
    });
    assert_eq!(art::mismatches(&far, &near), 0);
}

fn an_overlay_is_the_same_under_any_camera(render: Render<'_>) {
    let overlay = |camera: Camera| {
        render([64, 24], &|batch| {
            batch.set_camera(camera);
            let middle = camera.overlay([20.0, 10.0]).anchor([0.5, 0.5]);
            batch.text(text::font::SANS, "AVatar", middle);
            batch.circle([0.0, 0.0], 4.3, camera.overlay([56.0, 16.0]));
        })
    };
    let expected = overlay(Camera::default());
    for (position, rotation) in [([1e6, -3e6], 0.0), ([-1e7, 1e6], 0.7)] {
        let camera =
            Camera { zoom: 4.0, rotation, ..Camera::default() }.centered(position, [64.0, 24.0]);
        assert!(art::difference(&overlay(camera), &expected) <= 2, "{position:?}");
    }
}

fn tile_map(batch: &mut Batch, tile: atlas_runtime::Sprite) {
    for [column, row] in PixelRect::new([0, 0], [48, 48]).pixels() {
        let position = [50_000.0 + column as f32 * 8.0, row as f32 * 8.0];
        batch.sprite(tile, Transform::at(position).flip_tile(row % 2 == 0, false, column % 3 == 0));
    }
}

fn cameras() -> impl Iterator<Item = Camera> {
    let mut random = fastrand::Rng::with_seed(6);
    [0.1, 0.37, 1.0, 2.9].into_iter().flat_map(|zoom| [(zoom, 0.0), (zoom, 0.77)]).map(
        move |(zoom, rotation)| {
            let middle = [50_192.0 + random.f32(), 192.0 + random.f32()];
            Camera { zoom, rotation, ..Camera::default() }.centered(middle, [24.0, 24.0])
        },
    )
}

fn tiles_have_no_seams(render: Render<'_>) {
    for (camera, tile) in cameras().flat_map(|it| [(it, atlas::GROUND), (it, smooth::GROUND)]) {
        let picture = render([24, 24], &|batch| {
            batch.set_camera(camera);
            tile_map(batch, tile);
        });
        assert!(picture == Bitmap::from_fn([24, 24], |_| [20, 200, 60, 255]), "{camera:?}");
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn nor_do_they_in_a_mesh_with_multisampling() {
    for expansion in [Expansion::Instances, Expansion::Vertices] {
        let mut gl = Gl::multisampled([24, 24]);
        let mut renderer = Renderer::with_expansion(&mut gl.ctx, expansion);
        for tile in [atlas::GROUND, smooth::GROUND] {
            let mut batch = Batch::new();
            tile_map(&mut batch, tile);
            let mesh = renderer.upload_mesh(&mut gl.ctx, batch);
            for camera in cameras() {
                gl.clear(BACKGROUND);
                renderer.draw_mesh(&mut gl.ctx, Some(gl.pass), &mesh, camera).unwrap();
                assert!(
                    gl.pixels() == Bitmap::from_fn([24, 24], |_| [20, 200, 60, 255]),
                    "{camera:?}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn a_smooth_mesh_follows_the_zoom() {
    let fill = |batch: &mut Batch| batch.tiled(smooth::FRAMED, [330.0, 210.0], [0.3, 0.3]);
    for expansion in [Expansion::Instances, Expansion::Vertices] {
        let mut gl = Gl::new([24, 24]);
        let mut renderer = Renderer::with_expansion(&mut gl.ctx, expansion);
        let mut batch = Batch::new();
        fill(&mut batch);
        let mesh = renderer.upload_mesh(&mut gl.ctx, batch);
        for zoom in [2.0, 0.5, 0.125] {
            let camera = Camera { zoom, ..Camera::default() };
            gl.clear(BACKGROUND);
            renderer.draw_mesh(&mut gl.ctx, Some(gl.pass), &mesh, camera).unwrap();
            let expected = software([24, 24], |batch| {
                batch.set_camera(camera);
                fill(batch);
            });
            assert!(art::difference(&gl.pixels(), &expected) <= 2, "{zoom}");
        }
    }
}
