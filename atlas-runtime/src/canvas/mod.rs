//! A private, changeable image.

pub(crate) mod shape;

use std::sync::Arc;

use atlas_format::{Bitmap, Sampling};

use crate::atlas::sprite::Sprite;
use crate::collision::Collider;
use crate::geometry::color::Color;
use crate::geometry::mask::{Mask, Masked, Masks, Variant};
use crate::geometry::pixel_rect::PixelRect;
use crate::geometry::transform::Transform;
use crate::image::Filter;
use crate::image::pixels::{ImageError, bitmap};
use crate::image::source::Source;
use crate::texture::picture::Picture;
use crate::texture::shared::{NoRoom, Plot};
use shape::Shape;

/// An image that the game can change, such as a wall that crumbles. Canvases share one texture, so
/// they cost no draw call, and only what changed is uploaded.
///
/// ```
/// # use atlas_runtime::{Batch, Canvas, Color, Rect, Shape};
/// let mut wall = Canvas::new([96, 16])?;
/// wall.paint(Shape::Rect(Rect::new(0.0, 0.0, 96.0, 16.0)), Color::WHITE);
///
/// let position = [100.0, 300.0];
/// if let Some(hit) = wall.collider(position).cast([140.0, 0.0], [140.0, 600.0]) {
///     wall.erase(Shape::Circle { center: hit.pixel.map(|pixel| pixel as f32), radius: 8.0 });
/// }
/// assert!(wall.solid_count() < 96 * 16);
/// Batch::new().canvas(&wall, position);
/// # Ok::<(), atlas_runtime::NoRoom>(())
/// ```
#[derive(Debug)]
pub struct Canvas {
    plot: Arc<Plot>,
    pub(crate) picture: Arc<Picture>,
    original: Original,
    masks: Masks,
}

/// What [`Canvas::reset`] brings back.
#[derive(Debug)]
enum Original {
    Blank,
    Sprite(Sprite),
    Pixels(Bitmap),
}

impl Canvas {
    /// A transparent canvas, with linear filtering and its pivot in the top-left corner.
    pub fn new(size: [u32; 2]) -> Result<Self, NoRoom> {
        Self::make(size, Original::Blank, [0.0; 2], Sampling::Linear)
    }

    /// The same, starting from rows of red, green, blue and straight alpha.
    pub fn from_rgba(size: [u32; 2], rgba: &[u8]) -> Result<Self, ImageError> {
        Plot::check(size)?;
        Ok(Self::make(size, Original::Pixels(bitmap(size, rgba)?), [0.0; 2], Sampling::Linear)?)
    }

    /// The same canvas, with another filter.
    #[must_use]
    pub fn with_filter(self, filter: Filter) -> Self {
        Self {
            picture: self.picture.restyled(|region| region.sampling = filter.into()).into(),
            ..self
        }
    }

    /// The same canvas, with or without [smoothing](crate::Image::with_smooth).
    #[must_use]
    pub fn with_smooth(self, smooth: bool) -> Self {
        Self { picture: self.picture.restyled(|region| region.smooth = smooth).into(), ..self }
    }

    /// A copy of a sprite, with its pivot, filter, smoothing and density. Each pixel of the sprite becomes a square
    /// whose side is `enlargement`, which is 1 for the sprite's own size.
    pub fn from_sprite(sprite: Sprite, enlargement: u32) -> Result<Self, NoRoom> {
        let region = sprite.picture().region;
        let size = region.size.map(|side| u32::from(side).saturating_mul(enlargement));
        Self::make(
            size,
            Original::Sprite(sprite),
            region.pivot.map(|length| length * enlargement as f32),
            region.sampling,
        )
        .map(|canvas| {
            let picture = canvas
                .picture
                .restyled(|own| (own.smooth, own.density) = (region.smooth, region.density));
            Self { picture: picture.into(), ..canvas }
        })
    }

    fn make(
        size: [u32; 2],
        original: Original,
        pivot: [f32; 2],
        sampling: Sampling,
    ) -> Result<Self, NoRoom> {
        Plot::check(size)?;
        let plot = Plot::new(&original.pixels(size))?;
        Ok(Self {
            picture: Picture::of_plot(&plot, pivot, sampling).into(),
            plot,
            original,
            masks: Masks::default(),
        })
    }

    /// Width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.picture.region.size.map(u32::from)
    }

    /// A copy of all pixels.
    pub fn pixels(&self) -> Bitmap {
        self.plot.pixels(PixelRect::new([0, 0], self.size()))
    }

    /// One pixel. Outside the canvas it is transparent.
    pub fn pixel(&self, [x, y]: [u32; 2]) -> Color {
        let [width, height] = self.size();
        if x < width && y < height { self.plot.pixel([x, y]).into() } else { Color::TRANSPARENT }
    }

    /// Replaces one pixel. Outside the canvas, nothing happens.
    pub fn set_pixel(&mut self, pixel: [u32; 2], color: Color) {
        self.change(PixelRect::new(pixel, [1, 1]), |_| Some(color.into()));
    }

    /// Replaces the pixels that `shape` covers, without blending.
    pub fn paint(&mut self, shape: Shape, color: Color) {
        shape.with_test(|bounds, holds| {
            let sides = [bounds.x, bounds.y, bounds.right().ceil(), bounds.bottom().ceil()];
            let [left, top, right, bottom] = sides.map(|side| side as u32);
            self.change(PixelRect { left, top, right, bottom }, |pixel| {
                holds(pixel.map(|along| along as f32 + 0.5)).then(|| color.into())
            });
        });
    }

    /// Makes the pixels that `shape` covers transparent.
    pub fn erase(&mut self, shape: Shape) {
        self.paint(shape, Color::TRANSPARENT);
    }

    /// Undoes every change.
    pub fn reset(&mut self) {
        let size = self.size();
        let original = self.original.pixels(size);
        self.change(PixelRect::new([0, 0], size), |pixel| Some(original.pixel(pixel)));
    }

    /// How many pixels have an alpha of 128 or more.
    pub fn solid_count(&self) -> usize {
        self.mask(Variant::PLAIN).count()
    }

    /// The solid pixels, placed as [`Batch::canvas`](crate::Batch::canvas) would draw them.
    pub fn collider(&self, transform: impl Into<Transform>) -> Collider<'_> {
        Collider::new(self, &self.picture, transform.into())
    }

    /// Gives each pixel of `part` the colour that `color` has for it, if any.
    fn change(&mut self, part: PixelRect, color: impl Fn([u32; 2]) -> Option<[u8; 4]>) {
        self.plot.edit(part, |position, pixel| {
            if let Some(color) = color(position) {
                *pixel = color;
                self.masks.update(position, color[3]);
            }
        });
    }
}

impl Masked for Canvas {
    fn mask(&self, variant: Variant) -> &Mask {
        self.masks.get(variant, || Mask::new(&self.pixels(), variant))
    }
}

impl From<&Canvas> for Source {
    fn from(canvas: &Canvas) -> Self {
        Self::new(&canvas.picture)
    }
}

impl Original {
    fn pixels(&self, size: [u32; 2]) -> Bitmap {
        let sprite = match self {
            Self::Blank => return Bitmap::new(size),
            Self::Pixels(pixels) => return pixels.clone(),
            Self::Sprite(sprite) => sprite.pixels(),
        };
        Bitmap::from_fn(size, |pixel| {
            sprite.pixel([0, 1].map(|axis| pixel[axis] * sprite.size()[axis] / size[axis]))
        })
    }
}
