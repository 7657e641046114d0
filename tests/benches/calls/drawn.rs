//! The calls that draw.

use std::hint::black_box;
use std::ops::Range;

use atlas_runtime::{
    Batch, Blend, Camera, Canvas, Clip, Color, Corner, Image, Layout, Material, RoundedBox,
    TextStyle, Transform,
};
use atlas_tests::text::font::{FIELD, SANS, TIGHT};
use atlas_tests::{atlas, cut, uncut};

use crate::table::{Fill, Table};

const WHITE: Color = Color::WHITE;

/// `material` leaves a sprite as it is.
pub(crate) fn add_all(table: &mut Table<'_>, material: &Material) {
    table.with_state("A sprite with a material", &|batch| batch.set_material(Some(material)));
    for part in [sprites, sorted, shapes, groups, drawn_text] {
        part(table);
    }
}

impl Table<'_> {
    /// Calls `draw` once for each `sprites` plain sprites.
    fn beside_sprites(&mut self, call: &str, sprites: usize, draw: impl Fn(&mut Batch, [f32; 2])) {
        let count = self.count;
        let against =
            if sprites == 1 { "A sprite".to_owned() } else { format!("{sprites} sprites") };
        self.add(call, &|batch| scatter(batch, 0..count / sprites, &draw), &against, &|batch| {
            plain(batch, count)
        });
    }

    /// Has `set` change how plain sprites are drawn.
    fn with_state(&mut self, call: &str, set: Fill<'_>) {
        let count = self.count;
        self.add(call, &|batch| (set(batch), plain(batch, count)).1, "A sprite", &|batch| {
            plain(batch, count)
        });
    }
}

#[inline(always)]
fn scatter(batch: &mut Batch, indices: Range<usize>, mut draw: impl FnMut(&mut Batch, [f32; 2])) {
    for index in indices.map(|index| index as u32) {
        draw(
            batch,
            [(index % 800) as f32, (index.wrapping_mul(2_654_435_761) >> 16) as f32 / 100.0],
        );
    }
}

/// The handle is hidden from the optimiser, so that each one is looked up as in a real game.
#[inline(always)]
fn sprite(batch: &mut Batch, transform: impl Into<Transform>) {
    batch.sprite(*black_box(&atlas::FRAMED), transform);
}

fn plain(batch: &mut Batch, count: usize) {
    scatter(batch, 0..count, sprite);
}

fn sprites(table: &mut Table<'_>) {
    let count = table.count;
    table.with_state("A sprite with `Blend::Replace`", &|batch| batch.set_blend(Blend::Replace));
    table.with_state("A sprite under a camera that snaps", &|batch| {
        batch.set_camera(Camera { snap: true, ..Camera::default() })
    });
    table.with_state("A clipped sprite", &|batch| {
        batch.set_clip_rect(Some([9.0, 9.0, 500.0, 400.0].into()))
    });
    table.beside_sprites("A turned sprite", 1, |batch, at| {
        sprite(batch, Transform::at(at).rotate(at[0]))
    });
    table.beside_sprites("`sprite_part`", 1, |batch, at| {
        batch.sprite_part(*black_box(&atlas::FRAMED), *black_box(&[0.0, 0.0, 4.5, 7.0]), at);
    });
    table.beside_sprites("`tiled`", 54, |batch, at| {
        batch.tiled(atlas::FRAMED, [11.0 * 9.0, 7.0 * 6.0], at)
    });
    table.beside_sprites("`nine_patch`", 9, |batch, at| {
        batch.nine_patch(*black_box(&atlas::SOFT_PANEL), [60.0, 40.0], at)
    });
    let panel = |batch: &mut Batch, at| {
        batch.nine_patch_tiled(*black_box(&atlas::SOFT_PANEL), [30.0, 20.0], at)
    };
    let mut one = Batch::new();
    panel(&mut one, [0.0; 2]);
    table.beside_sprites("`nine_patch_tiled`", one.len(), panel);
    let (image, canvas) =
        (Image::from_rgba([2, 2], &[9; 16]).expect("room"), Canvas::new([8, 8]).expect("room"));
    table.beside_sprites("`image`", 1, |batch, at| batch.image(black_box(&image), at));
    table.beside_sprites("`canvas`", 1, |batch, at| batch.canvas(black_box(&canvas), at));
    let run = atlas_tests::manual::atlas::anim::HERO_RUN;
    table.beside_sprites("`frame_at` and its sprite", 1, |batch, at| {
        batch.sprite(black_box(run).frame_at(at[1]), at)
    });
    table.beside_sprites("`animation`", run.frames().len(), |batch, at| {
        batch.animation(black_box(run), at)
    });
    let clip = std::cell::Cell::new(Clip::new(run));
    table.beside_sprites("`Clip::update` and its sprite", 1, |batch, at| {
        let mut playing = clip.get();
        playing.update(0.016);
        batch.sprite(clip.replace(playing).sprite(), at);
    });
    let mut kept = Batch::new();
    plain(&mut kept, 54);
    table.beside_sprites("`append`", 54, |batch, _| batch.append(&kept));

    let [cut, whole] = [cut::ATLAS, uncut::ATLAS].map(|atlas| {
        let sprites = Vec::from_iter(atlas.sprites().map(|(_, sprite)| sprite));
        move |batch: &mut Batch| {
            let mut sprites = sprites.iter().cycle();
            scatter(batch, 0..count, |batch, at| {
                batch.sprite(*sprites.next().expect("it cycles"), at)
            });
        }
    });
    table.add("A cut sprite", &cut, "The whole one", &whole);
}

fn sorted(table: &mut Table<'_>) {
    let count = table.count;
    let [alternating, alike] = [Blend::Multiply, Blend::Normal].map(|other| {
        move |batch: &mut Batch| {
            let mut blends = [Blend::Normal, other];
            scatter(batch, 0..count, |batch, at| {
                blends.swap(0, 1);
                batch.set_depth(at[1]);
                batch.set_blend(blends[0]);
                sprite(batch, at);
            });
            batch.sort();
        }
    });
    table.add("A sorted sprite", &alike, "A sprite", &|batch| plain(batch, count));
    table.add(
        "A sorted sprite, where blend modes alternate",
        &alternating,
        "A sorted sprite",
        &alike,
    );
}

fn shapes(table: &mut Table<'_>) {
    let size = || *black_box(&9.0);
    table.beside_sprites("`rect`", 1, |batch, [x, y]| batch.rect([x, y, size(), 9.0], WHITE));
    table.beside_sprites("`rounded_rect`", 1, |batch, [x, y]| {
        batch.rounded_rect([x, y, size(), 9.0], 2.0, WHITE)
    });
    table.beside_sprites("`circle`", 1, |batch, at| batch.circle(at, size(), WHITE));
    table.beside_sprites("`circle_outline`", 1, |batch, at| {
        batch.circle_outline(at, size(), 2.0, WHITE)
    });
    table.beside_sprites("`arc`", 1, |batch, at| {
        batch.arc(at, size(), [0.0, at[0] / 200.0], 2.0, WHITE)
    });
    table.beside_sprites("`line`", 1, |batch, [x, y]| {
        batch.line([x, y], [x + size(), y + 4.0], 2.0, WHITE)
    });
    let triangle = [[0.0, 0.0], [9.0, 0.0], [0.0, 9.0]].map(Corner::at);
    table.beside_sprites("`triangles`", 1, |batch, at| {
        batch.triangles(black_box(&[triangle]), Transform::at(at))
    });
    table.beside_sprites("`textured_triangles`", 1, |batch, at| {
        batch.textured_triangles(atlas::FRAMED, black_box(&[triangle]), Transform::at(at))
    });
    table.beside_sprites("A corner of an `outline` of six", 6, |batch, at| {
        let corners = [[0.0, 9.0], [9.0, 0.0], [20.0, 0.0], [29.0, 9.0], [20.0, 18.0], [9.0, 18.0]];
        batch.outline(black_box(&corners), 2.0, Transform::at(at))
    });

    let count = table.count;
    let around = |turn: f32, radius: fn(usize) -> f32| {
        let point = |index: usize| {
            <[f32; 2]>::from((index as f32 * turn).sin_cos()).map(|it| 300.0 + radius(index) * it)
        };
        Vec::from_iter((0..count).map(point))
    };
    let coil = around(0.3, |index| 100.0 + index as f32 * 0.01);
    let [faded, opaque] = [0.5, 1.0].map(|opacity| {
        let coil = &coil;
        move |batch: &mut Batch| batch.polyline(coil, 6.0, WHITE.opacity(opacity))
    });
    table.add("A point of a `polyline`", &opaque, "A sprite", &|batch| plain(batch, count));
    table.add("A translucent line that crosses itself", &faded, "The opaque one", &opaque);
    let flower = around(std::f32::consts::TAU / count as f32, |index| {
        250.0 + 20.0 * (index as f32 / 3.0).sin()
    });
    table.add(
        "A point of a concave `polygon`",
        &|batch| batch.polygon(&flower, WHITE),
        "One of a `polyline`",
        &opaque,
    );
}

fn groups(table: &mut Table<'_>) {
    let contents = |batch: &mut Batch| (0..18).for_each(|index| sprite(batch, [index as f32, 0.0]));
    table.beside_sprites("A turned `group` of them", 18, |batch, at| {
        batch.group(Transform::at(at).rotate(0.1), contents)
    });
    table.beside_sprites("A faded `group` of them", 18, |batch, at| {
        batch.group(Transform::at(at).opacity(0.5), contents)
    });
    let window = RoundedBox::new([0.0, 0.0, 20.0, 8.0], 3.0);
    table.beside_sprites("`masked`, with them", 18, |batch, at| batch.masked(window, at, contents));
}

fn drawn(layout: Layout, opacity: f32) -> impl Fn(&mut Batch) {
    move |batch| batch.layout(&layout, Transform::default().opacity(opacity))
}

fn drawn_text(table: &mut Table<'_>) {
    let (words, letters, count) = (table.lines("Wizard 12"), table.lines("HAglHAgl "), table.count);
    let (layout, kept) = (Layout::new(SANS, &words), drawn(Layout::new(SANS, &words), 1.0));
    table.add("A character of a kept layout", &kept, "A sprite", &|batch| plain(batch, count));
    table.add("`text`", &|batch| batch.text(SANS, &words, [0.0, 0.0]), "A kept layout", &kept);
    let mut colored = layout.clone();
    colored.color(90..95, Color::BLACK);
    table.add("A layout with five letters in colour", &drawn(colored, 1.0), "A kept layout", &kept);
    let waving = |batch: &mut Batch| {
        batch.layout_with(&layout, [0.0, 0.0], |glyph| {
            Transform::at([0.0, (glyph.index % 4) as f32])
        });
    };
    table.add("`layout_with`", &waving, "A kept layout", &kept);

    let outlined = TextStyle::new(FIELD).outline(2.0, Color::BLACK);
    let glowing = outlined.shadow([1.0, 2.0], Color::BLACK).glow(2.0, WHITE);
    for (name, style, opacity) in [
        ("An outlined distance field", outlined, 1.0),
        ("A distance field with an outline, a shadow and a glow", glowing, 1.0),
        ("A faded distance field with those three", glowing, 0.5),
    ] {
        let plain = drawn(Layout::new(FIELD, &letters), 1.0);
        table.add(name, &drawn(Layout::new(style, &letters), opacity), "A plain one", &plain);
    }
    for (name, style) in [
        ("Faded text with a baked outline", TextStyle::new(TIGHT)),
        ("Faded text that is set tightly", TextStyle::new(SANS).letter_spacing(-2.0)),
    ] {
        let [faded, opaque] = [0.5, 1.0].map(|opacity| drawn(Layout::new(style, &words), opacity));
        table.add(name, &faded, "The opaque text", &opaque);
    }
}
