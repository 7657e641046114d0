//! The atlas is invisible at any density.

use atlas_runtime::{Canvas, Color, Transform};
use atlas_tests::{Folder, art};

use crate::invisible::{SIZE, transform};
use crate::loose::Loose;
use crate::{Render, on_every_renderer};

on_every_renderer!(at_any_density, parts_patterns_and_patches_at_a_density);

/// A file's texels are drawn as they would be at density 1, and that much smaller.
fn at_any_density(render: Render<'_>) {
    let (folder, samples) = (Folder::new(), [art::samples(), art::cuttable()].concat());
    for (index, (_, image)) in samples.iter().enumerate() {
        folder.png(&format!("{index}a.png"), image);
    }
    let mut random = fastrand::Rng::with_seed(1);
    for (density, nearest, cut) in [
        (1.5, false, false),
        (1.5, true, true),
        (2.0, false, true),
        (3.0, false, false),
        (3.0, true, false),
    ] {
        let filter = if nearest { "nearest" } else { "linear" };
        let settings = format!(
            "sprite.'*' = {{ density = {density}, smooth = false, cut = {cut}, filter = '{filter}', pivot = [0.25, 1] }}"
        );
        let packed = folder.write("atlas.toml", settings).build().runtime();
        for (index, (name, image)) in samples.iter().enumerate() {
            let [width, height] = image.size().map(|side| side as f32);
            let loose = Loose {
                image: image.clone(),
                nearest,
                pivot: [width / 4.0, height],
                position: [(); 2].map(|()| 20.0 + 20.0 * random.f32()),
                scale: [(); 2]
                    .map(|()| (0.6 + 2.0 * random.f32()) * if random.bool() { 1.0 } else { -1.0 }),
                rotation: if random.bool() { 0.0 } else { 7.0 * random.f32() },
            };
            let sprite = packed.sprite(&format!("{index}a")).unwrap();
            let ours =
                render(SIZE, &|batch| batch.sprite(sprite, transform(&loose).scale(density)));
            assert_eq!(loose.mismatch(&ours, &loose.computed(SIZE)), None, "{name} at {density}");
        }
    }
}

/// Each call that takes lengths draws what it would at density 1, with lengths of texels, scaled down.
fn parts_patterns_and_patches_at_a_density(render: Render<'_>) {
    let folder = Folder::new();
    folder
        .png("a.png", &art::padded(&art::lace([9, 9], 1), [3, 0, 0, 3]))
        .png("b.png", &art::noise([12, 12], 2));
    let [dense, plain] = [3.0, 1.0].map(|density: f32| {
        let settings = format!("sprite.'*' = {{ density = {density}, smooth = false, pivot = [0.25, 0.5] }}\nsprite.b.nine_patch = [3, 3, 6, 3]");
        let packed = folder.write("atlas.toml", settings).build().runtime();
        let (sprite, patch, unit) = (packed.sprite("a").unwrap(), packed.nine_patch("b").unwrap(), 3.0 / density);
        let (size, at) = ([7.0 * unit, 6.0 * unit], |x, y| Transform::at([x, y]).scale(density));
        render([96, 64], &|batch| {
            batch.sprite_part(sprite, [1.0, 1.0, 2.0, 3.0].map(|it| it * unit), at(8.0, 12.0));
            batch.tiled_from(sprite, [unit, 2.0 * unit], size, at(30.0, 12.0));
            batch.nine_patch(patch, size, at(60.0, 12.0));
            batch.nine_patch_tiled(patch, size, at(12.0, 44.0));
            batch.canvas(&Canvas::from_sprite(sprite, 1).unwrap(), at(44.0, 44.0));
            batch.masked(sprite, at(70.0, 44.0), |batch| batch.rect([-9.0, -9.0, 30.0, 30.0], Color::WHITE));
        })
    });
    assert_eq!(art::mismatches(&dense, &plain), 0);
}
