//! Sorting and appending give what drawing in that order would.

use atlas_runtime::{Batch, Blend, Camera, Color, Rect, Transform};
use atlas_tests::{atlas, paged, seeded};
use proptest::prelude::*;

use crate::{filled, software};

const SIZE: [u32; 2] = [24, 24];

/// One of the things that a batch can hold, in any state and on any of seven textures.
fn draw(batch: &mut Batch, (kind, x): (usize, u8)) {
    let at = [f32::from(x), 4.0];
    batch.set_blend(if kind == 7 { Blend::Screen } else { Blend::Normal });
    batch.set_clip_rect((kind == 8).then_some(Rect::new(3.0, 3.0, 9.0, 9.0)));
    match kind {
        0..6 => batch.sprite(paged::ATLAS.sprites().nth(kind).unwrap().1, at),
        6..9 => batch.nine_patch(atlas::PANEL, [15.0, 13.0], at),
        9 => batch.text(atlas::font::BLOCKS, "AV\n7", Transform::at(at).flash(Color::WHITE, 0.5)),
        10 => batch.circle(at, 6.0, Color::rgba(x * 16, 0, 255, 128)),
        11 => batch.polyline(
            &[at, [20.0, 9.0], [3.0, 12.0], [9.0, 1.0]],
            3.0,
            Color::rgba(0, x * 16, 0, 99),
        ),
        12 => batch.group(Transform::at(at).opacity(0.6), |batch| {
            draw(batch, (usize::from(x), x / 2));
            draw(batch, (8, x));
        }),
        13 => batch
            .masked(atlas::SOFT_PANEL.sprite(), at, |batch| draw(batch, (usize::from(x), x / 2))),
        _ => batch.rect([at[0], 2.0, 5.0, 20.0], Color::rgba(255, x * 16, 0, 200)),
    }
}

fn things() -> impl Strategy<Value = Vec<(usize, u8)>> {
    prop::collection::vec((0..15usize, 0..14u8), 0..10)
}

proptest! {
    #![proptest_config(seeded!(100))]

    #[test]
    fn sorting(before in things(), mut sorted in things(), after in things()) {
        let depth = |&(_, x): &(usize, u8)| [2.5, -1.0, 0.0, -0.0, -7.0][usize::from(x % 5)];
        let ours = software(SIZE, |batch| {
            before.iter().for_each(|&thing| draw(batch, thing));
            for thing in &sorted {
                batch.set_depth(depth(thing));
                draw(batch, *thing);
            }
            batch.sort();
            after.iter().for_each(|&thing| draw(batch, thing));
            batch.sort();
        });
        sorted.sort_by(|a, b| depth(a).partial_cmp(&depth(b)).unwrap());
        let all = [before, sorted, after].concat();
        prop_assert!(ours == software(SIZE, |batch| all.iter().for_each(|&thing| draw(batch, thing))));
    }

    #[test]
    fn appending(parts in [things(), things(), things()]) {
        let camera = Camera { position: [2.0, -1.0], ..Camera::default() };
        let [mut joined, mut direct] = [Batch::new(), Batch::new()];
        joined.set_camera(camera);
        direct.set_camera(camera);
        for part in &parts {
            let mut other = Batch::new();
            for &thing in part {
                draw(&mut other, thing);
                draw(&mut direct, thing);
            }
            joined.append(&other);
        }
        prop_assert_eq!(joined.runs().count(), direct.runs().count());
        prop_assert!(software(SIZE, |batch| *batch = joined) == software(SIZE, |batch| *batch = direct));
    }
}

/// Depths that are spread out, close together, tied, far from the rest, or no numbers at all.
fn depths() -> impl Strategy<Value = f32> {
    const ODD: [f32; 10] = {
        let (nan, infinity) = (f32::NAN, f32::INFINITY);
        [nan, -nan, infinity, -infinity, 0.0, -0.0, f32::MAX, f32::MIN, 1e-45, 1e9]
    };
    prop_oneof![-500.0..500.0_f32, 1.0..1.0001_f32, any::<f32>(), prop::sample::select(&ODD[..])]
}

proptest! {
    #![proptest_config(seeded!(200))]

    #[test]
    fn many_depths_are_in_the_order_of_a_stable_sort(
        rare in prop::collection::vec(depths(), 1..40),
        spread in prop::sample::select(&[0.0, 1e-40, 1e-3, 1.0, 1e35][..]),
        count in prop_oneof![0..70_u32, 0..4000_u32],
        behind in prop_oneof![0..3_u32, 0..5000_u32],
        (period, is_one_each, is_one_run, seed) in (1..200_u32, any::<bool>(), any::<bool>(), any::<u32>()),
    ) {
        let mut marks = Vec::from_iter((0..count).map(|index| {
            let random = (index ^ seed).wrapping_mul(2_654_435_761) >> 8;
            let (rare, usual) = (rare[random as usize % rare.len()], (random % 2001) as f32 - 1000.0);
            let depth = if index % period == 0 { rare } else { usual * spread };
            (depth, index, if is_one_each { 1 } else { random / 7 % 4 })
        }));
        let draw = |batch: &mut Batch, index: u32, quads: u32| {
            for quad in 0..quads {
                let is_screened = !is_one_run && (index + quad).is_multiple_of(5);
                batch.set_blend(if is_screened { Blend::Screen } else { Blend::Normal });
                batch.sprite(atlas::TILE, [index as f32, quad as f32]);
            }
        };
        let mut ours = filled(|batch| draw(batch, count, behind));
        let mut expected = ours.clone();
        for &(depth, index, quads) in &marks {
            ours.set_depth(depth);
            draw(&mut ours, index, quads);
        }
        ours.sort();
        marks.sort_by(|(a, ..), (b, ..)| a.partial_cmp(b).unwrap_or(a.total_cmp(b)));
        marks.iter().for_each(|&(_, index, quads)| draw(&mut expected, index, quads));
        let runs = |batch: &Batch| Vec::from_iter(batch.runs().map(|it| (it.blend(), it.quads.to_vec())));
        prop_assert!(runs(&ours) == runs(&expected));
    }
}

#[test]
fn an_appended_batch_keeps_its_camera_within_the_clip_rectangle() {
    let [mut world, mut layer] = [Batch::new(), Batch::new()];
    world.set_camera(Camera { zoom: 3.0, ..Camera::default() });
    world.rect([1.0, 0.0, 9.0, 9.0], Color::WHITE);
    layer.set_clip_rect(Some(Rect::new(0.0, 0.0, 6.0, 1.0)));
    layer.append(&world);
    layer.set_camera(Camera { zoom: 9.0, ..Camera::default() });
    let picture = software([9, 1], |batch| batch.append(&layer));
    let white: Vec<_> = (0..9).filter(|&x| picture.pixel([x, 0]) == [255; 4]).collect();
    assert_eq!(white, [3, 4, 5]);
}
