//! The `scale` setting.

use atlas_format::{Bitmap, Sampling};
use image::imageops::{self, FilterType};
use image::{Rgba, Rgba32FImage};
use serde::Serialize;

use crate::model::assets::Assets;
use crate::model::picture::Picture;
use crate::run::cache::Key;
use crate::run::context::Context;
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::run::limits;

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
    scales: &[(usize, f32)],
    context: Context<'_>,
    diagnostics: &mut Diagnostics,
) {
    let pictures = context.threads.map(scales, |&(index, scale)| {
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

fn scaled(
    &ScaleJob { picture, sampling, scale }: &ScaleJob<'_>,
    context: Context<'_>,
) -> Result<Picture, Diagnostic> {
    let old_size = picture.size;
    let size = old_size.map(|side| ((side as f32 * scale).round() as u32).max(1));
    limits::check_size(size)?;
    if picture.is_empty() {
        return Ok(Picture { size, ..Picture::default() });
    }
    // Floating-point pixels take four times the room.
    context.budget.spend(4 * (limits::area(old_size) + limits::area(size)))?;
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
