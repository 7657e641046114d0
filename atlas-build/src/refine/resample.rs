//! The `scale` setting.

use atlas_format::{Bitmap, Sampling};
use image::imageops::{self, FilterType};
use image::{Rgba, Rgba32FImage};
use serde::Serialize;

use crate::model::assets::{Assets, Sprite};
use crate::model::picture::Picture;
use crate::run::cache::Key;
use crate::run::context::Context;
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::run::limits;
use crate::settings::Packing;

/// All inputs of scaling one picture, and so its cache key.
#[derive(Serialize)]
struct ScaleJob<'a> {
    picture: &'a Picture,
    sampling: Sampling,
    scale: f32,
}

/// Scales the sprites with these indices, and everything that is measured on them.
pub(super) fn scale(
    assets: &mut Assets,
    mut scales: Vec<(usize, f32)>,
    packing: Packing,
    context: Context<'_>,
    diagnostics: &mut Diagnostics,
) {
    scales.retain(|&(index, scale)| {
        diagnostics.take(check_fit(&assets.sprites[index], scale, packing)).is_some()
    });
    let costs = scales.iter().map(|&(index, scale)| cost(&assets.sprites[index].picture, scale));
    if diagnostics.take(context.budget.check(costs.sum())).is_none() {
        return;
    }
    let pictures = context.threads.map(&scales, |&(index, scale)| {
        let sprite = &assets.sprites[index];
        let job = ScaleJob { picture: &sprite.picture, sampling: sprite.sampling, scale };
        context
            .cached(Key::of_job(&job), |context| scaled(&job, context))
            .map_err(|error| error.in_file(&sprite.label.file))
    });
    let mut factors = vec![[1.0; 2]; assets.sprites.len()];
    for (&(index, _), picture) in scales.iter().zip(pictures) {
        let Some(picture) = diagnostics.take(picture) else { continue };
        let sprite = &mut assets.sprites[index];
        let factor =
            [0, 1].map(|axis| picture.size[axis] as f32 / sprite.picture.size[axis].max(1) as f32);
        sprite.pivot = stretched(sprite.pivot, factor);
        if let Some(borders) = &mut sprite.borders {
            for sides in [&mut borders.fixed, &mut borders.padding] {
                *sides = stretched(sides.map(f32::from), factor).map(|side| side.round() as u16);
            }
            *borders = borders.within(picture.size);
        }
        sprite.picture = picture;
        factors[index] = factor;
    }
    for key in assets.slices.iter_mut().flat_map(|slice| &mut slice.keys) {
        key.rect = stretched(key.rect.to_array(), factors[key.sprite.index()]).into();
        key.point = stretched(key.point, factors[key.sprite.index()]);
    }
}

/// `lengths` alternate between the x and the y axis.
fn stretched<const N: usize>(lengths: [f32; N], factor: [f32; 2]) -> [f32; N] {
    std::array::from_fn(|index| lengths[index] * factor[index % 2])
}

fn scaled_size(size: [u32; 2], scale: f32) -> [u32; 2] {
    size.map(|side| ((side as f32 * scale).round() as u32).max(1))
}

/// Refuses an enlargement that no page can hold, before its pixels are made.
fn check_fit(
    Sprite { label, picture, .. }: &Sprite,
    scale: f32,
    packing: Packing,
) -> Result<(), Diagnostic> {
    limits::check_size(scaled_size(picture.size, scale))
        .map_err(|error| error.in_file(&label.file))?;
    // Faint ink at either end may fade away, so only what lies between is certain to stay.
    let certain = scaled_size(picture.ink.size().map(|side| side.saturating_sub(2)), scale);
    let side = packing.side();
    if scale <= 1.0 || certain.iter().all(|&length| length <= side) {
        return Ok(());
    }
    let [width, height] = scaled_size(picture.ink.size(), scale);
    Err(Diagnostic::new(format!(
        "`scale` makes `{}` too large for a page of {side}x{side}",
        label.name
    ))
    .in_file(&label.file)
    .note(format!("at {scale} times its size, it is about {width}x{height} after trimming"))
    .with_help(format!(
        "in atlas.toml, lower `scale` and draw it larger, or raise `max_size` (up to {})",
        limits::PAGE_SIDE
    )))
}

/// What scaling takes of the pixel budget. Floating-point pixels take four times the room.
fn cost(picture: &Picture, scale: f32) -> u64 {
    if picture.is_empty() {
        return 0;
    }
    4 * (limits::area(picture.size) + limits::area(scaled_size(picture.size, scale)))
}

fn scaled(
    &ScaleJob { picture, sampling, scale }: &ScaleJob<'_>,
    context: Context<'_>,
) -> Result<Picture, Diagnostic> {
    let (old_size, size) = (picture.size, scaled_size(picture.size, scale));
    if picture.is_empty() {
        return Ok(Picture { size, ..Picture::default() });
    }
    context.budget.spend(cost(picture, scale))?;
    let source = picture.untrimmed();
    Ok(Picture::trim(match sampling {
        Sampling::Nearest => Bitmap::from_fn(size, |pixel| {
            source
                .pixel([0, 1].map(|axis| (2 * pixel[axis] + 1) * old_size[axis] / (2 * size[axis])))
        }),
        _ => smooth(&source, size),
    }))
}

/// Filters premultiplied colours, so that transparent pixels darken no edge.
fn smooth(source: &Bitmap, size: [u32; 2]) -> Bitmap {
    let [width, height] = source.size();
    let premultiplied = Rgba32FImage::from_fn(width, height, |x, y| {
        let [red, green, blue, alpha] = source.pixel([x, y]).map(|value| f32::from(value) / 255.0);
        Rgba([red * alpha, green * alpha, blue * alpha, alpha])
    });
    let resized = imageops::resize(&premultiplied, size[0], size[1], FilterType::Triangle);
    Bitmap::from_fn(size, |[x, y]| {
        let Rgba([red, green, blue, alpha]) = *resized.get_pixel(x, y);
        [red / alpha, green / alpha, blue / alpha, alpha].map(|value| (value * 255.0).round() as u8)
    })
}
