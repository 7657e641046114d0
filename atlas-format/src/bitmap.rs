//! An image in memory.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// RGBA pixels of eight bits a channel, in rows from the top, with straight alpha.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bitmap {
    width: u32,
    height: u32,
    rgba: Vec<u8>,
}

impl Bitmap {
    /// A fully transparent image.
    pub fn new([width, height]: [u32; 2]) -> Self {
        Self { width, height, rgba: vec![0; width as usize * height as usize * 4] }
    }

    /// An image that owns `rgba`.
    ///
    /// # Panics
    /// If `rgba` does not hold four bytes for each pixel.
    pub fn from_rgba([width, height]: [u32; 2], rgba: Vec<u8>) -> Self {
        assert_eq!(rgba.len(), width as usize * height as usize * 4, "four bytes a pixel");
        Self { width, height, rgba }
    }

    /// As [`Self::from_rgba`], for colours that have been multiplied by alpha.
    pub fn from_premultiplied(size: [u32; 2], rgba: Vec<u8>) -> Self {
        let mut bitmap = Self::from_rgba(size, rgba);
        for [color @ .., alpha] in bitmap.pixels_mut() {
            if let opacity @ 1..255 = u16::from(*alpha) {
                *color = color
                    .map(|value| ((u16::from(value) * 255 + opacity / 2) / opacity).min(255) as u8);
            }
        }
        bitmap
    }

    /// An image whose pixel at `[x, y]` is `color([x, y])`.
    pub fn from_fn([width, height]: [u32; 2], mut color: impl FnMut([u32; 2]) -> [u8; 4]) -> Self {
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height {
            for x in 0..width {
                pixels.push(color([x, y]));
            }
        }
        Self { width, height, rgba: pixels.into_flattened() }
    }

    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    /// The bytes of all pixels.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// Gives up the bytes of all pixels.
    pub fn into_rgba(self) -> Vec<u8> {
        self.rgba
    }

    /// All pixels.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.rgba.as_chunks().0
    }

    /// All pixels, for writing.
    pub fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        self.rgba.as_chunks_mut().0
    }

    /// One pixel.
    ///
    /// # Panics
    /// Outside the image.
    pub fn pixel(&self, [x, y]: [u32; 2]) -> [u8; 4] {
        assert!(x < self.width && y < self.height, "[{x}, {y}] is outside {self:?}");
        self.pixels()[y as usize * self.width as usize + x as usize]
    }

    /// A copy of the rectangle `[x, y, width, height]`.
    ///
    /// # Panics
    /// If the rectangle is not inside the image.
    pub fn crop(&self, [x, y, width, height]: [u32; 4]) -> Self {
        let mut part = Self::new([width, height]);
        part.copy_from(self, [x, y, width, height], [0, 0]);
        part
    }

    /// Copies the rectangle `[x, y, width, height]` of `source` to `position`, without blending.
    ///
    /// # Panics
    /// If the rectangle is not inside both images.
    pub fn copy_from(
        &mut self,
        source: &Self,
        [x, y, width, height]: [u32; 4],
        position: [u32; 2],
    ) {
        if width == 0 || height == 0 {
            return;
        }
        assert!(x + width <= source.width && position[0] + width <= self.width);
        let length = width as usize * 4;
        let mut from = (y as usize * source.width as usize + x as usize) * 4;
        let mut to = (position[1] as usize * self.width as usize + position[0] as usize) * 4;
        let (source_rgba, rgba) = (source.rgba.as_slice(), self.rgba.as_mut_slice());
        for _ in 0..height {
            rgba[to..to + length].copy_from_slice(&source_rgba[from..from + length]);
            from += source.width as usize * 4;
            to += self.width as usize * 4;
        }
    }

    /// Gives each clear pixel of a rectangle the colour of its eight neighbours there, weighted by their
    /// alpha. Filtering straight alpha then leaves no dark fringe.
    pub fn bleed(&mut self, [left, top]: [u32; 2], [width, height]: [u32; 2]) {
        let [left, top, right, bottom] =
            [left, top, left + width, top + height].map(|it| it as usize);
        let (stride, pixels) = (self.size()[0] as usize, self.pixels_mut());
        for y in top..bottom {
            let rows = [y.max(top + 1) - 1, y, (y + 1).min(bottom - 1)].map(|row| row * stride);
            // Build scripts run unoptimised, where an iterator costs several calls a pixel.
            let (mut x, mut last_ink) = (left, 0);
            while x <= right {
                if x < right
                    && pixels[rows[0] + x][3] | pixels[rows[1] + x][3] | pixels[rows[2] + x][3] != 0
                {
                    last_ink = x + 3;
                }
                if x > left && x < last_ink && pixels[rows[1] + x - 1][3] == 0 {
                    let columns = x.max(left + 2) - 2..(x + 1).min(right);
                    let around = (rows[0]..=rows[2])
                        .step_by(stride)
                        .flat_map(|row| &pixels[row..][columns.clone()]);
                    pixels[rows[1] + x - 1] = hidden_mean(around);
                }
                x += 1;
            }
        }
    }

    /// Gives up the bytes of all pixels, with colour multiplied by alpha as blending needs it.
    pub fn into_premultiplied(mut self) -> Vec<u8> {
        // Most stretches of a page are opaque or empty, which is quicker to see than to multiply.
        for stretch in self.pixels_mut().chunks_mut(32) {
            let is_translucent =
                |pixel: &[u8; 4]| u32::from_le_bytes(*pixel).wrapping_sub(1) < 0xfeff_ffff;
            if stretch.iter().fold(false, |any, pixel| any | is_translucent(pixel)) {
                stretch.iter_mut().for_each(|pixel| *pixel = premultiplied(*pixel));
            }
        }
        self.rgba
    }
}

/// The mean colour of some pixels, weighted by their alpha, as a clear pixel.
fn hidden_mean<'a>(pixels: impl Iterator<Item = &'a [u8; 4]>) -> [u8; 4] {
    let (mut sums, mut weight) = ([0; 3], 0);
    for &[red, green, blue, alpha] in pixels {
        let alpha = u32::from(alpha);
        sums = [
            sums[0] + u32::from(red) * alpha,
            sums[1] + u32::from(green) * alpha,
            sums[2] + u32::from(blue) * alpha,
        ];
        weight += alpha;
    }
    let [red, green, blue] = sums.map(|sum| ((sum + weight / 2) / weight.max(1)) as u8);
    [red, green, blue, 0]
}

/// One pixel, with its colour multiplied by its alpha.
#[inline(always)]
pub fn premultiplied([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    let scaled = |value: u8| ((value as u16 * alpha as u16 + 127) / 255) as u8;
    [scaled(red), scaled(green), scaled(blue), alpha]
}

/// One pixel laid over another, all with straight alpha.
pub fn over(top: [u8; 4], below: [u8; 4]) -> [u8; 4] {
    if top[3] == 0 {
        return below;
    }
    let upper = top[3] as u32;
    let lower = (below[3] as u32 * (255 - upper) + 127) / 255;
    let mixed = |channel: usize| {
        ((top[channel] as u32 * upper + below[channel] as u32 * lower) / (upper + lower)) as u8
    };
    [mixed(0), mixed(1), mixed(2), (upper + lower) as u8]
}

/// By hand, so that the pixels are copied at once and not byte by byte.
impl Serialize for Bitmap {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Bytes<'a>(&'a [u8]);
        impl Serialize for Bytes<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_bytes(self.0)
            }
        }
        (self.width, self.height, Bytes(&self.rgba)).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Bitmap {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (width, height, rgba): (u32, u32, &[u8]) = Deserialize::deserialize(deserializer)?;
        if u128::from(width) * u128::from(height) * 4 == rgba.len() as u128 {
            Ok(Self { width, height, rgba: rgba.to_vec() })
        } else {
            Err(de::Error::invalid_length(rgba.len(), &"four bytes a pixel"))
        }
    }
}

impl fmt::Debug for Bitmap {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Bitmap({}x{})", self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::Bitmap;

    #[test]
    fn premultiplying_rounds_every_value_to_the_nearest() {
        let exact = |value: u32, alpha: u32| (f64::from(value * alpha) / 255.0).round() as u8;
        let straight = Bitmap::from_fn([256, 256], |[value, alpha]| {
            [value as u8, 0, !value as u8, alpha as u8]
        });
        let expected = Bitmap::from_fn([256, 256], |[value, alpha]| {
            [exact(value, alpha), 0, exact(255 - value, alpha), alpha as u8]
        });
        assert_eq!(straight.into_premultiplied(), expected.into_rgba());
    }
}
