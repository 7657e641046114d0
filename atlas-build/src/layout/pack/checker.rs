//! Checks layouts texel by texel, on seeded random inputs.

use std::num::NonZero;

use atlas_format::Orientation;

use super::{Effort, Item, Layout, Packer};
use crate::run::threads::Threads;
use crate::settings::Packing;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Texel {
    Free,
    /// Some gutters need it to stay transparent.
    Clear,
    /// An item's pixel, or a repetition of its edge.
    Ink,
}

/// Everything lies inside its page, nothing overlaps, and every gutter is whole.
fn check(items: &[Item], packing: Packing, layout: &Layout) {
    assert!(layout.page_sizes.len() <= packing.max_pages as usize);
    for (index, &size) in layout.page_sizes.iter().enumerate() {
        let allowed = |side: u32| {
            side <= packing.max_size && (side.is_power_of_two() || !packing.power_of_two)
        };
        assert!(size.into_iter().all(allowed), "{size:?}");
        let mut texels = vec![vec![Texel::Free; size[0] as usize]; size[1] as usize];
        let placed = items.iter().zip(&layout.placements);
        for (item, placement) in placed.filter(|(_, placement)| placement.page == index) {
            assert!(!placement.rotated || (packing.rotate && item.may_rotate));
            let orientation = placement.orientation(packing);
            let ([width, height], clear) =
                (orientation.axes(item.size), item.clear_sides.oriented(orientation).to_array());
            for (x, y) in (0..height + 2).flat_map(|y| (0..width + 2).map(move |x| (x, y))) {
                let sides = [x == 0, y == 0, x == width + 1, y == height + 1];
                let is_clear =
                    packing.share_gutters && (0..4).any(|side| sides[side] && clear[side]);
                let texel = &mut texels[(placement.position[1] + y - 1) as usize]
                    [(placement.position[0] + x - 1) as usize];
                assert!(
                    *texel == Texel::Free || (*texel == Texel::Clear && is_clear),
                    "{item:?} at {placement:?}"
                );
                *texel = if is_clear { Texel::Clear } else { Texel::Ink };
            }
        }
    }
}

fn random_items(random: &mut fastrand::Rng) -> Vec<Item> {
    let (largest, clear_share) = (random.u32(1..40), random.f32() * 1.3);
    let item = |_| Item {
        holds_gutter: false,
        size: [(); 2].map(|()| random.u32(1..=largest)),
        clear_sides: [(); 4].map(|()| random.f32() < clear_share).into(),
        may_rotate: random.u8(..8) > 0,
    };
    (0..largest * 7 % 90).map(item).collect()
}

#[test]
fn random_layouts_are_sound() {
    let mut page_counts = Vec::new();
    for seed in 0..150 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let items = random_items(random);
        let packing = Packing {
            max_size: if seed % 3 == 0 { random.u32(64..100) } else { 4096 },
            max_pages: 64,
            power_of_two: random.u8(..4) == 0,
            rotate: random.bool(),
            share_gutters: random.u8(..4) > 0,
            rotation: if random.bool() {
                Orientation::CLOCKWISE
            } else {
                Orientation::COUNTER_CLOCKWISE
            },
            ..Packing::default()
        };
        let groups: Vec<Vec<usize>> = (0..items.len() / 10 * (seed as usize % 2))
            .map(|first| (first * 4..first * 4 + 3).collect())
            .collect();
        let effort = if seed % 25 == 1 { Effort::Best } else { Effort::Quick };
        let packer = Packer { packing, effort, threads: Threads::new(NonZero::new(1)) };
        let layout = packer
            .pack(&items, &groups)
            .unwrap_or_else(|overflow| panic!("seed {seed}: {overflow:?}"));
        check(&items, packing, &layout);
        page_counts.push(layout.page_sizes.len());
    }
    assert!(page_counts.contains(&1) && page_counts.iter().any(|&count| count > 2));
}

#[test]
fn a_page_can_be_full_to_the_last_pixel() {
    let items = [Item {
        size: [14, 14],
        clear_sides: [false; 4].into(),
        may_rotate: true,
        holds_gutter: false,
    }; 4];
    let packing = Packing { max_size: 32, ..Packing::default() };
    let layout = Packer { packing, effort: Effort::Quick, threads: Threads::new(None) }
        .pack(&items, &[])
        .unwrap();
    check(&items, packing, &layout);
}

#[test]
fn animations_stay_whole_on_the_two_pages_that_hold_them() {
    let random = &mut fastrand::Rng::with_seed(1);
    let item = |_| Item {
        holds_gutter: false,
        size: [(); 2].map(|()| random.u32(8..24)),
        clear_sides: [false; 4].into(),
        may_rotate: true,
    };
    let items: Vec<Item> = (0..1560).map(item).collect();
    let groups: Vec<Vec<usize>> =
        (0..130).map(|group| (group * 10..group * 10 + 10).collect()).collect();
    let packing = Packing { max_size: 512, max_pages: 8, ..Packing::default() };
    assert!(items.iter().map(Item::area).sum::<u64>() > 2 * 512 * 512 * 7 / 8);
    let packer = Packer { packing, effort: Effort::Quick, threads: Threads::new(None) };
    let layout = packer.pack(&items, &groups).unwrap();
    check(&items, packing, &layout);
    assert_eq!(layout.page_sizes.len(), 2);
    for group in groups {
        let page = |&member: &usize| layout.placements[member].page;
        assert!(group.iter().all(|member| page(member) == page(&group[0])), "{group:?}");
    }
}
