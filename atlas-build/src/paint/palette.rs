//! Reduces a page to a palette.

use atlas_format::Bitmap;
use quantizr::{Image, Options, QuantizeResult};

use crate::settings::Palette;

/// Leaves one of the colours for transparency, which must stay exact.
pub(crate) fn reduce(page: &mut Bitmap, Palette { colors, dither }: Palette) {
    let [width, height] = page.size().map(|side| side as usize);
    let mut indices = vec![0; width * height];
    let mut quantize = || {
        let image = Image::new(page.rgba(), width, height)?;
        let mut options = Options::default();
        options.set_max_colors(i32::from(colors) - 1)?;
        let mut result = QuantizeResult::quantize(&image, &options);
        result.set_dithering_level(if dither { 1.0 } else { 0.0 })?;
        result.remap_image(&image, &mut indices)?;
        Ok::<_, quantizr::Error>(
            result.get_palette().entries.map(|color| [color.r, color.g, color.b, color.a]),
        )
    };
    let palette = quantize().expect("the sizes agree, and the settings are within range");
    for (pixel, index) in page.pixels_mut().iter_mut().zip(indices) {
        let color = palette[usize::from(index)];
        *pixel = if pixel[3] == 0 || color[3] == 0 { [0; 4] } else { color };
    }
}
