//! From the numbers in an image file to the sRGB colours that its artist saw.

mod profile;
mod transform;

use atlas_format::Bitmap;
use image::DynamicImage;
use serde::Serialize;

use super::alpha;
use crate::model::label::Label;
use crate::settings::{Rules, SpriteRule, last, matching};
pub(super) use profile::Profile;

/// What the settings say about the colours of one file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(super) struct Coloring {
    /// Whether its profile is ignored.
    pub(super) raw: bool,
    /// The colour that is transparent, in the file's own numbers.
    pub(super) key: Option<[u8; 3]>,
    /// Whether its colours are multiplied by alpha, if a setting says.
    pub(super) premultiplied: Option<bool>,
}

impl Coloring {
    /// The numbers as they are.
    pub(super) const RAW: Self = Self { raw: true, key: None, premultiplied: None };

    pub(super) fn of(label: &Label, rules: &Rules<SpriteRule>) -> Self {
        let rules = matching(rules, label);
        Self {
            raw: last(&rules, |rule| rule.raw_color.cloned()).is_some_and(|(raw, _)| raw),
            key: last(&rules, |rule| rule.color_key.cloned()).map(|(key, _)| key),
            premultiplied: last(&rules, |rule| rule.premultiplied.peek()).map(|(&is, _)| is),
        }
    }

    /// Clears the key colour, and converts the others from `profile`.
    pub(super) fn apply(self, image: DynamicImage, profile: Option<&Profile>) -> Bitmap {
        let is_premultiplied = self.premultiplied == Some(true);
        // Eight bits of linear light would show bands in the shadows.
        let is_deep = image.color().bytes_per_pixel() > image.color().channel_count();
        let deep = (profile.is_some() && is_deep && !is_premultiplied).then(|| image.to_rgba16());
        let image = image.into_rgba8();
        let mut bitmap = Bitmap::from_rgba(image.dimensions().into(), image.into_raw());
        if let Some(key) = self.key {
            clear(bitmap.pixels_mut(), key);
        }
        let Some(profile) = profile else { return bitmap };
        if is_premultiplied {
            let mut straight = alpha::straight(bitmap);
            transform::to_srgb(&profile.0, straight.pixels_mut(), None);
            return Bitmap::from_rgba(straight.size(), straight.into_premultiplied());
        }
        let deep = deep.as_ref().map(|deep| deep.as_chunks().0);
        transform::to_srgb(&profile.0, bitmap.pixels_mut(), deep);
        bitmap
    }

    /// The same, for pixels that are decoded already.
    pub(super) fn apply_to_bitmap(self, bitmap: Bitmap, profile: Option<&Profile>) -> Bitmap {
        let [width, height] = bitmap.size();
        let image = image::RgbaImage::from_raw(width, height, bitmap.into_rgba());
        self.apply(image.expect("a bitmap has its size").into(), profile)
    }
}

fn clear(pixels: &mut [[u8; 4]], [red, green, blue]: [u8; 3]) {
    let (mut index, count) = (0, pixels.len());
    while index < count {
        let pixel = &mut pixels[index];
        if pixel[0] == red && pixel[1] == green && pixel[2] == blue {
            *pixel = [0, 0, 0, 0];
        }
        index += 1;
    }
}
