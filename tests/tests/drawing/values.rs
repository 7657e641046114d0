//! Transforms, colours, rectangles and handles, as values.

use std::f32::consts::FRAC_PI_2;

use atlas_runtime::{Clip, Color, Rect, Transform};
use atlas_tests::{atlas, manual, seeded};
use glam::{Affine2, Vec2};
use proptest::prelude::*;

fn matrix(transform: Transform) -> Affine2 {
    let (scale, position) = (transform.scale_factors().into(), transform.position().into());
    Affine2::from_scale_angle_translation(scale, transform.rotation(), position)
}

proptest! {
    #![proptest_config(seeded!(300))]

    #[test]
    fn attaching_multiplies_the_matrices_wherever_that_does_not_shear(
        angles in [-4.0..4.0f32, -4.0..4.0f32],
        scales in [0.2..3.0f32, 0.2..3.0f32, -3.0..3.0f32],
        flips in any::<[bool; 2]>(),
        quarter_turns in proptest::option::of(-3..4),
    ) {
        let (angle, height) = match quarter_turns {
            Some(turns) => (turns as f32 * FRAC_PI_2, scales[1]),
            None => (angles[0], scales[0]),
        };
        let child = Transform::at([3.0, -7.0]).rotate(angle).stretch([scales[2], 1.5]);
        let parent = Transform::at([20.0, 9.0]).rotate(angles[1]).stretch([scales[0], height]);
        let parent = parent.flip_x(flips[0]).flip_y(flips[1]);
        let expected = (matrix(parent) * matrix(child)).transform_point2(Vec2::new(2.0, 5.0));
        let ours = Vec2::from(child.within(parent).to_world([2.0, 5.0]));
        prop_assert!(ours.distance(expected) < 1e-3, "{ours} {expected}");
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
