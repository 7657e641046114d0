//! Transforms, colours, rectangles and handles, as values.

use std::f32::consts::FRAC_PI_2;

use atlas_runtime::{Clip, Color, Rect, Transform};
use atlas_tests::{atlas, manual, seeded};
use glam::{Affine2, Vec2};
use proptest::prelude::*;

fn matrix(transform: Transform) -> Affine2 {
    let [across, down] = transform.shear_factors();
    Affine2::from_angle_translation(transform.rotation(), transform.position().into())
        * Affine2::from_cols_array(&[1.0, down, across, 1.0, 0.0, 0.0])
        * Affine2::from_scale(transform.scale_factors().into())
}

fn any_transform() -> impl Strategy<Value = Transform> {
    let scale = || prop_oneof![Just(1.0), Just(-1.0), 0.2..3.0f32, -3.0..-0.2f32];
    let shear = prop_oneof![Just([0.0; 2]), [-0.8..0.8f32, -0.8..0.8f32]];
    let angle = prop_oneof![(-3..4).prop_map(|turns| turns as f32 * FRAC_PI_2), -4.0..4.0f32];
    ([-9.0..9.0f32, -9.0..9.0f32], [scale(), scale()], shear, angle).prop_map(
        |(position, scale, shear, angle)| {
            Transform::at(position).stretch(scale).shear(shear).rotate(angle)
        },
    )
}

proptest! {
    #![proptest_config(seeded!(300))]

    #[test]
    fn attaching_multiplies_the_matrices(child in any_transform(), parent in any_transform()) {
        let (attached, point) = (child.within(parent), Vec2::new(2.0, 5.0));
        let expected = (matrix(parent) * matrix(child)).transform_point2(point);
        let ours = Vec2::from(attached.to_world(point));
        prop_assert!(ours.distance(expected) < 1e-3, "{ours} {expected}");
        prop_assert!(point.distance(attached.to_local(expected).into()) < 1e-2);
    }

    #[test]
    fn a_collider_follows_any_transform(transform in any_transform()) {
        let (collider, source) = (atlas::WIDE.collider(transform), crate::source("wide"));
        let world = |point: [f32; 2]| matrix(transform).transform_point2(point.into());
        for pixel in crate::pixels([20, 5]) {
            let center = world(pixel.map(|along| along as f32 + 0.5));
            let is_solid = source.pixel(pixel)[3] >= 128;
            prop_assert_eq!(collider.contains(center), is_solid);
            let corner = center.floor();
            let under = matrix(transform).inverse().transform_point2(corner + 0.5);
            if (under - under.round()).abs().min_element() > 1e-3 {
                let is_solid = under.min_element() > 0.0 && under.y < 5.0 && source.pixel(under.as_uvec2().into())[3] >= 128;
                let dot = atlas::GROUND.collider(Transform::at(corner).scale(0.125));
                prop_assert_eq!(dot.overlap(&collider).is_some(), is_solid);
            }
        }
        let first = (0..150).find(|&x| source.pixel([x, 2])[3] >= 128).map(|x| [x, 2]);
        let hit = collider.cast(world([-3.0, 2.5]), world([150.0, 2.5]));
        prop_assert_eq!(hit.map(|hit| hit.pixel), first);
    }
}

#[test]
fn quarter_turns_are_exact() {
    for turns in -40..40_i32 {
        let expected = [[4096.0, 0.0], [0.0, 4096.0], [-4096.0, 0.0], [0.0, -4096.0]];
        let turned = Transform::default().rotate(turns as f32 * FRAC_PI_2).to_world([4096.0, 0.0]);
        assert_eq!(turned, expected[turns.rem_euclid(4) as usize], "{turns}");
    }
}

#[test]
fn a_child_takes_on_the_colour_of_its_parent() {
    let parent = Transform::default().opacity(0.5).additive();
    let child = Transform::default().tint(Color::hex(0xff0000)).within(parent);
    assert_eq!((child.color(), child.is_additive()), (Color::hex_rgba(0xff000080), true));
}

#[test]
#[should_panic = "use `Color::hex_rgba`"]
fn eight_digits_are_no_opaque_colour() {
    Color::hex(0xff000080);
}

#[test]
fn colours_mix_and_print() {
    assert_eq!(Color::BLACK.lerp(Color::hex_rgba(0xff400000), 0.25).to_string(), "#401000bf");
    assert_eq!(Color::from([1.0, 0.5, 0.0, 1.0]) * Color::rgb(9, 255, 9), Color::rgb(9, 128, 0));
}

#[test]
fn rectangles_grow_move_and_meet() {
    let rect = Rect::from_corners([5.0, 1.0], [1.0, 3.0]);
    assert_eq!((rect, rect.center()), (Rect::from_center([3.0, 2.0], [4.0, 2.0]), [3.0, 2.0]));
    let beside = rect.translate([4.0, 1.0]);
    assert_eq!(<[f32; 4]>::from(rect.union(beside)), [1.0, 1.0, 8.0, 3.0]);
    assert!(!rect.intersects(beside) && rect.expand(0.5).intersects(beside));
    assert!(rect.expand(-1.0).is_empty() && !rect.is_empty());
}

#[test]
fn handles_print_their_names() {
    use manual::atlas::{TILES_CAVE, anim, slice};

    let seven = atlas::font::blocks::DIGIT_7;
    assert_eq!(
        format!("{:?}", (atlas::TILE, atlas::PANEL, atlas::font::BLOCKS, seven)),
        r#"(Sprite("tile"), NinePatch("panel"), Font("blocks"), Glyph("blocks", '7'))"#
    );
    let names =
        format!("{TILES_CAVE} {} {} {}", anim::HERO_RUN, slice::HERO_MUZZLE, seven.sprite());
    assert_eq!(names, "tiles/cave hero/run hero/muzzle blocks");
}

#[test]
fn a_grid_has_rows_and_columns() {
    let grid = manual::atlas::TILES_CAVE;
    let (columns, rows) = (grid.columns(), grid.rows());
    assert_eq!(grid.into_iter().count(), columns * rows);
    assert_eq!(grid.row(1)[2], grid.at(2, 1));
    assert_eq!((grid.cell(columns, 0), grid.cell(0, rows), grid.row(rows)), (None, None, &[][..]));
}

#[test]
fn a_clip_tells_its_state_and_starts_again() {
    let mut clip = Clip::from(atlas::anim::BLINK);
    clip.update(9.0);
    assert!(!clip.is_playing());
    clip.restart();
    assert!(clip.is_playing() && clip == Clip::new(atlas::anim::BLINK));
}
