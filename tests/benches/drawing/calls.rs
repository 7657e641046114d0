//! Each call of a batch beside its plain neighbour.

use std::hint::black_box;

use atlas_runtime::{Batch, Blend, Camera, Color, Layout, Material, Shader, TextStyle, Transform};
use atlas_tests::bench::{race, time};
use atlas_tests::text::font::{FIELD, SANS, TIGHT};
use atlas_tests::{atlas, cut, uncut};

use crate::ROUNDS;

/// Calls, tiles or characters in each measurement.
const COUNT: usize = 2700;

type Fill<'a> = &'a dyn Fn(&mut Batch);

pub(crate) fn compare() {
    println!("\n| Call | Cost | Its neighbour | Ratio |\n|---|--:|--:|--:|");
    sprites();
    sorting();
    text();
    lines();
}

/// Prints the nanoseconds that each of `count` things takes in `fill` and in `neighbor`.
fn row(name: &str, count: usize, fill: Fill<'_>, neighbor: Fill<'_>) {
    let [mut ours, mut plain] = [fill, neighbor].map(|fill| {
        let mut batch = Batch::new();
        move || {
            batch.clear();
            time(|| fill(&mut batch))
        }
    });
    let [ours, plain] = race(ROUNDS * 4, [&mut ours, &mut plain]).map(|it| it * 1e9 / count as f64);
    println!("| {name} | {ours:.1} ns | {plain:.1} ns | {:.1}x |", ours / plain);
}

/// Calls `draw` at [`COUNT`] points.
#[inline(always)]
fn scatter(batch: &mut Batch, mut draw: impl FnMut(&mut Batch, [f32; 2])) {
    for index in 0..COUNT as u32 {
        draw(
            batch,
            [(index % 800) as f32, (index.wrapping_mul(2_654_435_761) >> 16) as f32 / 100.0],
        );
    }
}

/// The handle is hidden from the optimiser, so that each one is looked up as in a real game.
fn plain(batch: &mut Batch) {
    scatter(batch, |batch, at| batch.sprite(*black_box(&atlas::FRAMED), at));
}

fn sprites() {
    let material = Material::unchecked(Shader::new("")).expect("it has no names");
    let row = |name, fill: Fill<'_>| row(name, COUNT, fill, &plain);
    row("`sprite_part`", &|batch| {
        let part = *black_box(&[0.0, 0.0, 4.5, 7.0]);
        scatter(batch, |batch, at| batch.sprite_part(*black_box(&atlas::FRAMED), part, at));
    });
    row("A tile of `tiled`", &|batch| {
        batch.tiled(atlas::FRAMED, [11.0 * 54.0, 7.0 * 50.0], [0.0, 0.0])
    });
    row("A sprite with a material", &|batch| (batch.set_material(Some(&material)), plain(batch)).1);
    row("A sprite with `Blend::Replace`", &|batch| {
        (batch.set_blend(Blend::Replace), plain(batch)).1
    });
    row("A sprite under a camera that snaps", &|batch| {
        batch.set_camera(Camera { snap: true, ..Camera::default() });
        plain(batch);
    });
    row("A sprite in a group", &|batch| batch.group(Transform::at([9.0, 9.0]).rotate(0.1), plain));
    row("A circle", &|batch| {
        scatter(batch, |batch, at| batch.circle(at, *black_box(&9.0), Color::WHITE))
    });
    self::row(
        "`nine_patch`, beside nine sprites",
        COUNT / 9,
        &|batch| {
            for index in 0..COUNT / 9 {
                batch.nine_patch(*black_box(&atlas::SOFT_PANEL), [60.0, 40.0], [index as f32, 0.0]);
            }
        },
        &plain,
    );
    let [cut, whole] = [cut::ATLAS, uncut::ATLAS].map(|atlas| {
        let sprites = Vec::from_iter(atlas.sprites().map(|(_, sprite)| sprite));
        move |batch: &mut Batch| {
            let mut sprites = sprites.iter().cycle();
            scatter(batch, |batch, at| batch.sprite(*sprites.next().expect("it cycles"), at));
        }
    });
    self::row("A cut sprite", COUNT, &cut, &whole);
}

fn sorting() {
    let [alternating, alike] = [Blend::Multiply, Blend::Normal].map(|other| {
        move |batch: &mut Batch| {
            let mut blends = [Blend::Normal, other];
            scatter(batch, |batch, at| {
                blends.swap(0, 1);
                batch.set_depth(at[1]);
                batch.set_blend(blends[0]);
                batch.sprite(*black_box(&atlas::FRAMED), at);
            });
            batch.sort();
        }
    });
    row("A sorted sprite, where blend modes alternate", COUNT, &alternating, &alike);
}

fn text() {
    let lines = |line: &str| format!("{}\n", line.repeat(6)).repeat(COUNT / 54);
    let (words, letters) = (lines("Wizard 12"), lines("HAglHAgl "));
    let drawn = |layout: Layout, opacity: f32| {
        move |batch: &mut Batch| batch.layout(&layout, Transform::default().opacity(opacity))
    };
    let (layout, plain) = (Layout::new(SANS, &words), drawn(Layout::new(SANS, &words), 1.0));
    let mut colored = layout.clone();
    colored.color(900..905, Color::BLACK);
    row("A character of a kept layout with five in colour", COUNT, &drawn(colored, 1.0), &plain);
    let waving = |batch: &mut Batch| {
        batch.layout_with(&layout, [0.0, 0.0], |glyph| {
            Transform::at([0.0, (glyph.index % 4) as f32])
        });
    };
    row("A character of `layout_with`", COUNT, &waving, &plain);

    let outlined = TextStyle::new(FIELD).outline(2.0, Color::BLACK);
    let glowing = outlined.shadow([1.0, 2.0], Color::BLACK).glow(2.0, Color::WHITE);
    for (name, style, opacity) in [
        ("A character of a distance field, outlined", outlined, 1.0),
        ("With a shadow and a glow too", glowing, 1.0),
        ("Faded too", glowing, 0.5),
    ] {
        let plain = drawn(Layout::new(FIELD, &letters), 1.0);
        row(name, COUNT, &drawn(Layout::new(style, &letters), opacity), &plain);
    }
    for (name, style) in [
        ("A faded character with a baked outline", TextStyle::new(TIGHT)),
        ("With none, but set tightly", TextStyle::new(SANS).letter_spacing(-2.0)),
    ] {
        let [faded, opaque] = [0.5, 1.0].map(|opacity| drawn(Layout::new(style, &words), opacity));
        row(name, COUNT, &faded, &opaque);
    }
}

fn lines() {
    for count in [300, 1000, 3000] {
        let points = Vec::from_iter((0..count).map(|index| {
            let (angle, radius) = (index as f32 * 0.3, 100.0 + index as f32 * 0.01);
            [radius * angle.cos(), radius * angle.sin()]
        }));
        let [faded, opaque] = [0.5, 1.0].map(|opacity| {
            let points = &points;
            move |batch: &mut Batch| batch.polyline(points, 6.0, Color::WHITE.opacity(opacity))
        });
        row(
            &format!("A point of a translucent line of {count} that circles over itself"),
            count,
            &faded,
            &opaque,
        );
    }
}
