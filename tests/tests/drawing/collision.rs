//! Hit tests agree with the source's pixels, and with what is drawn.

use atlas_runtime::{Canvas, Color, Rect, Shape, Transform};
use atlas_tests::{atlas, seeded};
use proptest::prelude::*;

use crate::invisible::{SIZE, any_drawing, transform};
use crate::loose::Loose;

fn pixels() -> impl Iterator<Item = [u32; 2]> {
    (0..SIZE[1]).flat_map(|y| (0..SIZE[0]).map(move |x| [x, y]))
}

fn centre(pixel: [u32; 2]) -> [f32; 2] {
    pixel.map(|along| along as f32 + 0.5)
}

/// The source's alpha under a pixel, unless that lies on the border between two of its own.
fn alpha(loose: &Loose, pixel: [u32; 2]) -> Option<u8> {
    let point = loose.source_point(pixel);
    let inside =
        (0..2).all(|axis| (0.0..f64::from(loose.image.size()[axis])).contains(&point[axis]));
    let alpha = if inside { loose.image.pixel(point.map(|along| along as u32))[3] } else { 0 };
    point.iter().all(|along| (along - along.round()).abs() > 1e-3).then_some(alpha)
}

/// Drawings that are at most flipped, which take the path of whole words.
fn any_aligned_drawing() -> impl Strategy<Value = (atlas_runtime::Sprite, Loose)> {
    any_drawing().prop_map(|(sprite, loose)| {
        (sprite, Loose { scale: loose.scale.map(f32::signum), rotation: 0.0, ..loose })
    })
}

proptest! {
    #![proptest_config(seeded!(200))]

    #[test]
    fn points_agree_with_the_source_and_the_picture((sprite, loose) in any_drawing(), threshold in 1..=255u8) {
        let canvas = Canvas::from_sprite(sprite, 1).unwrap();
        let colliders = [sprite.collider(transform(&loose)), canvas.collider(transform(&loose))];
        let mut batch = atlas_runtime::Batch::new();
        batch.sprite(sprite, transform(&loose));
        let mut renderer = atlas_runtime::SoftwareRenderer::new(SIZE);
        renderer.draw(&batch);
        let drawn = renderer.pixels();
        for pixel in pixels() {
            let Some(alpha) = alpha(&loose, pixel) else { continue };
            for collider in colliders.map(|collider| collider.threshold(threshold)) {
                prop_assert_eq!(collider.contains(centre(pixel)), alpha >= threshold);
                prop_assert!(!loose.nearest || loose.is_tie(pixel) || collider.contains(centre(pixel)) == (drawn.pixel(pixel)[3] >= threshold));
                let (local, expected) = (collider.to_image(centre(pixel)), loose.source_point(pixel));
                prop_assert!((0..2).all(|axis| (f64::from(local[axis]) - expected[axis]).abs() < 1e-3));
            }
        }
    }

    #[test]
    fn overlap_agrees_with_a_loop_over_all_pixels(
        pair in prop_oneof![[any_drawing(), any_drawing()], [any_aligned_drawing(), any_aligned_drawing()]],
    ) {
        let [first, second] = [&pair[0], &pair[1]].map(|(sprite, loose)| sprite.collider(transform(loose)));
        let found = first.overlap(&second);
        let both_solid = |pixel| pair.iter().all(|(_, loose)| alpha(loose, pixel) >= Some(128));
        prop_assert!(found.is_some() || !pixels().any(both_solid));
        prop_assert!(found.is_none_or(|point| first.contains(point) && second.contains(point)));
        prop_assert_eq!(found.is_some(), second.overlap(&first).is_some());
    }

    #[test]
    fn a_segment_stops_at_its_first_solid_pixel(
        (sprite, loose) in any_drawing(),
        [from, to] in [[0.0..64.0f32, 0.0..64.0f32], [0.0..64.0f32, 0.0..64.0f32]],
    ) {
        let collider = sprite.collider(transform(&loose));
        let distance = |point: [f32; 2]| (point[0] - from[0]).hypot(point[1] - from[1]);
        let mut steps = (0..=4000).map(|step| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * step as f32 / 4000.0));
        let sampled = steps.find(|&point| collider.contains(point));
        let hit = collider.cast(from, to);
        prop_assert!(sampled.is_none_or(|point| hit.is_some_and(|hit| distance(hit.point) <= distance(point) + 1e-3)));
        if let Some(hit) = hit {
            prop_assert!(loose.image.pixel(hit.pixel)[3] >= 128);
            let local = collider.to_image(hit.point);
            prop_assert!((0..2).all(|axis| (local[axis] - centre(hit.pixel)[axis]).abs() < 0.501));
        }
    }
}

/// Whole and half numbers put the edges of texels on the centres of pixels.
#[test]
fn sparse_masks_meet_wherever_both_contain_a_centre() {
    let (mut random, mut hits) = (fastrand::Rng::with_seed(3), 0);
    for case in 0..600 {
        let shared_turn = random.f32() * 7.0;
        let pair = [(); 2].map(|()| {
            let size = [[70, 2], [3, 3], [1, 1], [9, 12]][random.usize(..4)];
            let rgba = Vec::from_iter(
                (0..size[0] * size[1]).map(|_| [255 * u8::from(random.u8(..3) == 0); 4]),
            );
            let mut number = |most: f32| match random.f32() * most {
                any if case % 2 == 0 => any,
                any => (any * 2.0).ceil() / 2.0,
            };
            let (position, scales) = ([number(8.0), number(8.0)], [number(5.0), number(5.0)]);
            let turn =
                [0.0, std::f32::consts::FRAC_PI_2, shared_turn, random.f32()][random.usize(..4)];
            let shear = [[0.0, 0.0, 0.7][random.usize(..3)], 0.0];
            let transform =
                Transform::at(position).anchor([0.5; 2]).stretch(scales).shear(shear).rotate(turn);
            (Canvas::from_rgba(size, rgba.as_flattened()).unwrap(), transform)
        });
        let [first, second] =
            pair.each_ref().map(|(canvas, transform)| canvas.collider(*transform));
        let is_shared = |point| first.contains(point) && second.contains(point);
        let [least, most] = [f32::max, f32::min];
        let (ours, theirs) = (first.bounds(), second.bounds());
        let columns = least(ours.x, theirs.x) as i32 - 2
            ..most(ours.x + ours.width, theirs.x + theirs.width) as i32 + 2;
        let mut rows = least(ours.y, theirs.y) as i32 - 2
            ..most(ours.y + ours.height, theirs.y + theirs.height) as i32 + 2;
        let meet =
            rows.any(|y| columns.clone().any(|x| is_shared([x as f32 + 0.5, y as f32 + 0.5])));
        for found in [first.overlap(&second), second.overlap(&first)] {
            assert_eq!(found.map(is_shared), meet.then_some(true), "case {case}");
        }
        hits += usize::from(meet);
    }
    assert!((100..500).contains(&hits), "{hits}");
}

#[test]
fn huge_texels_meet_at_a_corner() {
    let dot = Canvas::from_rgba([1, 1], &[255; 4]).unwrap();
    let square = dot.collider(Transform::at([0.0, 0.0]).scale(1e6));
    let diamond =
        |y| dot.collider(Transform::at([5e5, y]).scale(1e6).rotate(std::f32::consts::FRAC_PI_4));
    assert!(square.overlap(&diamond(1e6 - 4.0)).is_some_and(|[_, y]| y > 1e6 - 4.0));
    assert_eq!(square.overlap(&diamond(1e6 - 0.25)), None);
}

#[test]
fn no_scale_is_too_small_or_too_large() {
    let block = Canvas::from_rgba([8, 8], &[255; 256]).unwrap();
    let centered = Transform::default().anchor([0.5; 2]);
    let other = block.collider(Transform::at([-4.0, -10.0]).rotate(0.7));
    for power in 6..38 {
        let flat =
            block.collider(Transform::default().stretch([0.1_f32.powi(power), 1.0]).rotate(0.5));
        assert_eq!([flat.overlap(&other), other.overlap(&flat)], [None; 2], "{power}");
    }
    for power in 0..12 {
        let [first, second] =
            [0.2, 0.9].map(|turn| block.collider(centered.scale(10_f32.powi(power)).rotate(turn)));
        assert!(first.overlap(&second).is_some(), "{power}");
    }
}

#[test]
fn masks_wider_than_a_word_meet_at_every_shift() {
    let mut dot = Canvas::new([70, 1]).unwrap();
    dot.set_pixel([66, 0], Color::WHITE);
    let source = crate::source("wide");
    for x in -70..160 {
        let solid = (0..150).contains(&x) && source.pixel([x as u32, 2])[3] >= 128;
        let (wide, dot) =
            (atlas::WIDE.collider([-20.0, -2.0]), dot.collider([x as f32 - 86.0, 0.0]));
        let expected = solid.then_some([x as f32 - 19.5, 0.5]);
        assert_eq!((wide.overlap(&dot), dot.overlap(&wide)), (expected, expected), "{x}");
    }
}

#[test]
fn nothing_passes_through_a_thin_or_diagonal_wall() {
    let mut wall = Canvas::new([16, 16]).unwrap();
    wall.paint(Shape::Rect(Rect::new(7.0, 0.0, 1.0, 16.0)), Color::WHITE);
    assert_eq!(
        wall.collider([0.0, 0.0]).cast([-1e6, 3.5], [1e6, 3.5]).map(|hit| (hit.pixel, hit.point)),
        Some(([7, 3], [7.0, 3.5]))
    );
    wall.reset();
    (0..16).for_each(|along| wall.set_pixel([along, 15 - along], Color::WHITE));
    assert!(wall.collider([0.0, 0.0]).cast([0.0, 0.0], [16.0, 16.0]).is_some());
}

#[test]
fn degenerate_transforms_hit_nothing() {
    let solid = atlas::GROUND.collider([0.0, 0.0]);
    for transform in [
        Transform::at([1.0, 1.0]).scale(0.0),
        Transform::at([f32::NAN, 0.0]),
        Transform::at([0.0, 0.0]).rotate(f32::INFINITY),
    ] {
        let odd = atlas::GROUND.collider(transform);
        assert_eq!(
            (odd.contains([1.0, 1.0]), odd.overlap(&solid), odd.cast([0.0, 0.0], [9.0, 9.0])),
            (false, None, None)
        );
    }
}

#[test]
fn texels_that_meet_only_at_a_pixels_centre_overlap() {
    let bar =
        Canvas::from_rgba([4, 1], [[255; 4], [255; 4], [255; 4], [0; 4]].as_flattened()).unwrap();
    let dot = Canvas::from_rgba([1, 1], &[255; 4]).unwrap();
    let [bar, dot] = [(&bar, 0.5), (&dot, 1.5)]
        .map(|(it, x)| it.collider(Transform::at([x, 0.5]).scale(1.0 / 3.0)));
    assert!(bar.contains([1.5, 0.5]) && dot.contains([1.5, 0.5]));
    assert_eq!(bar.overlap(&dot), Some([1.5, 0.5]));
}
