//! Overlap of two unrotated 64x64 sprites, beside a loop over their pixels:
//! `cargo bench --bench collision`. The boxes meet and the pixels never do, so neither side can
//! stop early. As the loop is given its pixels, we are given colliders; the last column makes them too.

use std::hint::black_box;

use atlas_runtime::{Bitmap, Canvas, Transform};
use atlas_tests::atlas::BLACK_SQUARES;
use atlas_tests::bench::{race, time};
use atlas_tests::{Folder, art};

const REPEATS: usize = 20;

fn pixel_loop(first: &Bitmap, second: &Bitmap, [right, down]: [usize; 2]) -> bool {
    let (first, second) = (first.pixels().chunks_exact(64), second.pixels().chunks_exact(64));
    first.skip(down).zip(second).any(|(ours, theirs)| {
        ours[right..].iter().zip(theirs).any(|(ours, theirs)| ours[3] >= 128 && theirs[3] >= 128)
    })
}

/// Of a pixel's distance from the middle of 64x64, in half pixels.
fn squared([x, y]: [u32; 2]) -> u32 {
    (2 * x + 1).abs_diff(64).pow(2) + (2 * y + 1).abs_diff(64).pow(2)
}

fn main() {
    let pixels = BLACK_SQUARES.pixels();
    println!(
        "| Offsets | Pixel loop | atlas2d | Ratio | With making both colliders |\n|---|--:|--:|--:|--:|"
    );
    for reach in [8, 32, 64] {
        let offsets: Vec<[usize; 2]> = (0..reach * reach)
            .map(|index| [index % reach, index / reach])
            .filter(|[x, y]| (x + y) % 2 == 1)
            .collect();
        let all = || (0..REPEATS).flat_map(|_| &offsets).map(|&offset| black_box(offset));
        let theirs = |offset| pixel_loop(black_box(&pixels), black_box(&pixels), offset);
        let collider = |offset: [usize; 2]| {
            black_box(&BLACK_SQUARES).collider(offset.map(|along| along as f32))
        };
        let (first, others): (_, Vec<_>) =
            (collider([0, 0]), offsets.iter().copied().map(collider).collect());
        let given = || {
            (0..REPEATS)
                .any(|_| others.iter().any(|other| black_box(&first).overlap(other).is_some()))
        };
        let made = |offset| collider(black_box([0, 0])).overlap(&collider(offset)).is_some();
        let seconds = race(
            21,
            [
                &mut || time(|| assert!(!all().any(theirs))),
                &mut || time(|| assert!(!given())),
                &mut || time(|| assert!(!all().any(made))),
            ],
        );
        let [theirs, ours, with_making] =
            seconds.map(|seconds| seconds * 1e9 / all().count() as f64);
        let (ratio, last) = (theirs / ours, reach - 1);
        println!(
            "| 0 to {last} pixels | {theirs:.0} ns | {ours:.0} ns | {ratio:.1}x | {:.1}x |",
            theirs / with_making
        );
    }
    turned_and_scaled();
    fitted();
}

/// Two shapes of 64x64 are brought as close as they can be without touching, from all sides and at many
/// angles and scales.
fn turned_and_scaled() {
    let disc = |inner: u32| {
        Bitmap::from_fn([64; 2], move |pixel| {
            [255 * u8::from((inner * inner..64 * 64).contains(&squared(pixel))); 4]
        })
    };
    let folder = Folder::new();
    folder
        .png("disc.png", &disc(0))
        .png("ring.png", &disc(52))
        .png("box.png", &art::noise([64; 2], 1));
    let atlas = folder
        .png("lace.png", &art::lace([64; 2], 2))
        .write("atlas.toml", "sprite.'*'.pivot = [0.5, 0.5]")
        .build()
        .runtime();
    let (sprites, mut random) =
        (Vec::from_iter(atlas.sprites().map(|(_, it)| it)), fastrand::Rng::with_seed(11));
    println!("\n| Scales | Median | 99th percentile | Worst |\n|---|--:|--:|--:|");
    for most in [1.0_f32, 4.0, 30.0, 1000.0] {
        let mut times = Vec::from_iter((0..1000).map(|_| {
            let shared_turn = random.f32() * 7.0;
            let [(first, a), (second, b)] = [(); 2].map(|()| {
                let turn = [0.0, shared_turn, random.f32() * 7.0][random.usize(..3)];
                (
                    sprites[random.usize(..4)],
                    Transform::default().rotate(turn).scale(most * (0.3 + 0.7 * random.f32())),
                )
            });
            let (first, (down, across)) = (first.collider(a), (random.f32() * 7.0).sin_cos());
            let at =
                |distance: f32| second.collider(b.translate([across * distance, down * distance]));
            let (mut near, mut far) = (0.0, 100.0 * most);
            while far - near > 0.01 * most {
                *if first.overlap(&at((near + far) / 2.0)).is_some() {
                    &mut near
                } else {
                    &mut far
                } = (near + far) / 2.0;
            }
            let second = at(far);
            race(
                3,
                [&mut || {
                    time(|| (0..10).for_each(|_| _ = black_box(black_box(&first).overlap(&second))))
                }],
            )[0] * 1e5
        }));
        times.sort_by(f64::total_cmp);
        println!(
            "| Up to {most} | {:.1} µs | {:.1} µs | {:.1} µs |",
            times[500], times[990], times[999]
        );
    }
}

/// Two parts of one turned body, whose edges coincide or follow each other.
fn fitted() {
    type IsSolid = fn([u32; 2]) -> bool;
    let pairs: [(&str, [IsSolid; 2]); 4] = [
        ("Two halves of a box", [|[x, _]| x < 32, |[x, _]| x >= 32]),
        ("Two slopes", [|[x, y]| x < y, |[x, y]| x >= y]),
        (
            "A disc in a ring",
            [|it| squared(it) < 50 * 50, |it| (52 * 52..64 * 64).contains(&squared(it))],
        ),
        ("The two colours of a chessboard", [|[x, y]| (x + y) % 2 == 0, |[x, y]| (x + y) % 2 == 1]),
    ];
    println!("\n| Parts of one body | At scale 1 | 4 | 30 |\n|---|--:|--:|--:|");
    for (name, shapes) in pairs {
        let canvases = shapes.map(|is_solid| {
            let pixels = Bitmap::from_fn([64; 2], |it| [255 * u8::from(is_solid(it)); 4]);
            Canvas::from_rgba([64; 2], pixels.rgba()).expect("room")
        });
        let [small, middle, large] = [1.0, 4.0, 30.0].map(|scale| {
            let [first, second] = canvases
                .each_ref()
                .map(|it| it.collider(Transform::default().rotate(0.5).scale(scale)));
            race(9, [&mut || time(|| assert!(black_box(&first).overlap(&second).is_none()))])[0]
                * 1e6
        });
        println!("| {name} | {small:.1} µs | {middle:.1} µs | {large:.1} µs |");
    }
}
