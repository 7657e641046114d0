//! A pixel camera that trails a running hero.

use atlas_runtime::{Batch, Camera, Color, Follow};
use atlas_tests::atlas;

use crate::{BACKGROUND, software};

const SIZE: [u32; 2] = [641, 80];
const ZOOM: f32 = 4.0;
const FRAMES: usize = 120;

/// The screen's x of the hero and of a tile in each frame, as read from the picture, and where the
/// tile would be under a camera that rounds nothing. `speed` is in pixels a frame.
fn record(speed: impl Fn(usize) -> f32) -> Vec<(i32, i32, f32)> {
    let (mut follow, mut hero, mut eye) = (Follow::default(), [1000.3, 8.0], [1000.3, 8.0]);
    let frame = |frame| {
        hero[0] += speed(frame);
        eye[0] += (hero[0] - eye[0]) * 0.25;
        let smooth =
            Camera { zoom: ZOOM, ..Camera::default() }.centered(eye, SIZE.map(|it| it as f32));
        let camera = follow.camera(smooth, eye, hero);
        let picture = software(SIZE, |batch: &mut Batch| {
            batch.set_camera(camera);
            for tile in 100..150 {
                batch.sprite(atlas::GROUND, [tile as f32 * 8.0, 0.0]);
            }
            batch.sprite(atlas::GROUND, camera.snap_to_screen(hero).tint(Color::BLACK));
            batch.rect([1000.0, 16.0, 1.0, 1.0], Color::WHITE);
        });
        let row = |y| Vec::from_iter((0..SIZE[0]).map(|x| picture.pixel([x, y])));
        assert!(row(20).iter().all(|&pixel| pixel == [20, 200, 60, 255]), "tiles meet");
        // Each is whole pixels, and as wide as its texels.
        let start_of = |y, color: Color, texels: usize| {
            let row = row(y);
            let drawn = Vec::from_iter(row.iter().filter(|&&it| it != <[u8; 4]>::from(BACKGROUND)));
            assert_eq!(drawn, vec![&<[u8; 4]>::from(color); texels * ZOOM as usize]);
            row.iter().position(|&pixel| pixel == *drawn[0]).unwrap() as i32
        };
        let exact = smooth.to_screen([1000.0, 0.0])[0];
        (start_of(50, Color::BLACK, 8), start_of(73, Color::WHITE, 1), exact)
    };
    (0..FRAMES).map(frame).collect()
}

#[test]
fn the_hero_is_steady_and_the_world_scrolls_by_single_pixels() {
    // At 0.375 his lead settles on 4.5 pixels of the screen, which could round either way.
    for speed in [0.07, 0.375, 0.61, -0.29, -0.533_f32] {
        let (frames, forward) = (record(|_| speed), speed.signum() as i32);
        for &[(hero, tile, _), (next_hero, next_tile, exact)] in frames.array_windows() {
            assert!((next_hero - hero) * forward >= 0, "{speed}: the hero shakes in {frames:?}");
            assert!((next_tile - tile) * forward <= 0, "{speed}: the world shakes in {frames:?}");
            assert!((next_tile as f32 - exact).abs() <= 2.0, "{speed}: {frames:?}");
        }
        // By then the lead is within a thousandth of a pixel of its last value.
        for &[(hero, tile, _), (next_hero, next_tile, _)] in frames[40..].array_windows() {
            assert_eq!(next_hero, hero, "{speed}");
            assert!(((tile - next_tile) as f32 - speed * ZOOM).abs() < 1.0, "{speed}: {frames:?}");
        }
    }
}

#[test]
fn the_camera_comes_to_rest_with_the_hero() {
    let frames = record(|frame| if frame < 40 { 0.83 } else { 0.0 });
    assert!(frames[40..].array_windows().all(|[last, next]| next.0 <= last.0 && next.1 <= last.1));
    assert!(frames[90..].iter().all(|frame| frame.0 == frames[90].0 && frame.1 == frames[90].1));
}

/// As when a game updates at a fixed rate, on a faster display.
#[test]
fn a_frame_in_which_nothing_moves_is_the_same_as_the_last() {
    let (mut follow, mut hero, mut eye) = (Follow::default(), [0.3, 8.0], [0.3, 8.0]);
    let camera = Camera { zoom: ZOOM, screen_size: Some([640.0, 80.0]), ..Camera::default() };
    for frame in 0..FRAMES {
        hero[0] += 0.61;
        eye[0] += (hero[0] - eye[0]) * 0.25;
        assert_eq!(follow.camera(camera, eye, hero), follow.camera(camera, eye, hero), "{frame}");
    }
}
