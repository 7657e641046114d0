//! Hit tests on pixels, on the CPU.
//!
//! A collider places a bit mask, from `geometry/mask.rs`, in the world. Two that are at most flipped
//! compare words of their masks. Any other pair is left to `search`, and
//! `segment` casts rays.

mod search;
mod segment;

use crate::atlas::sprite::Sprite;
use crate::geometry::mask::{Mask, Masked, Masks, Silhouette, Variant};
use crate::geometry::matrix::Matrix;
use crate::geometry::rect::Rect;
use crate::geometry::sides::Sides;
use crate::geometry::transform::Transform;
use crate::texture::picture::Picture;

/// The solid pixels of a sprite or a canvas, placed as they would be drawn. It is cheap to make.
///
/// ```
/// # use atlas_tests::manual::*;
/// # let mut batch = Batch::new();
/// # let (ship_transform, bullet_was, bullet_is) = ([0.0, 0.0], [4.0, -9.0], [4.0, 9.0]);
/// let ship = atlas::SHIP.collider(ship_transform);
/// if let Some(hit) = ship.cast(bullet_was, bullet_is) {
///     batch.sprite(atlas::SPARK, hit.point);
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Collider<'a> {
    source: &'a dyn Masked,
    variant: Variant,
    mask: &'a Mask,
    /// Where the mask's top-left corner lies in the world.
    corner: [f32; 2],
    /// From the pixels of the mask, which holds any flip, to those of the world.
    matrix: Matrix,
    /// The pixel of the world that shows the mask's first, if the two have the same pixels.
    first_pixel: Option<[i32; 2]>,
    /// Where the mask lies in the untrimmed image.
    offset: [u16; 2],
}

/// Where a segment first meets a solid pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The point of the world at which it enters the pixel.
    pub point: [f32; 2],
    /// The texel, from the top-left corner of the untrimmed image.
    pub pixel: [u32; 2],
}

impl Sprite {
    /// The sprite's solid pixels, placed as [`Batch::sprite`](crate::Batch::sprite) would draw them.
    #[inline(always)]
    pub fn collider(self, transform: impl Into<Transform>) -> Collider<'static> {
        let (tables, index) = (self.atlas.tables(), self.index as usize);
        let picture = &tables.pictures[index];
        let silhouette = *tables.silhouettes[index].get_or_init(|| {
            let pixels = picture.trimmed_pixels();
            Box::leak(Box::new(Silhouette { pixels, masks: Masks::default() }))
        });
        Collider::new(silhouette, picture, transform.into())
    }
}

impl<'a> Collider<'a> {
    #[inline(always)]
    pub(crate) fn new(source: &'a impl Masked, picture: &Picture, transform: Transform) -> Self {
        let transform =
            transform.resolved(picture.size(), picture.pivot()).scale(picture.texel_size);
        let [scale_x, scale_y] = transform.scale;
        let variant = Variant { flipped: [scale_x < 0.0, scale_y < 0.0], ..Variant::PLAIN };
        let (mask, offset) = (source.mask(variant), picture.region.offset);
        let corner = |axis: usize| {
            let far_side = if variant.flipped[axis] { mask.size[axis] as f32 } else { 0.0 };
            f32::from(offset[axis]) + far_side - picture.region.pivot[axis]
        };
        let corner = transform.to_world([corner(0), corner(1)]);
        let matrix = Transform { scale: [scale_x.abs(), scale_y.abs()], ..transform }.matrix();
        let is_aligned = matrix == Matrix::IDENTITY && corner[0].abs() + corner[1].abs() < 1e9;
        let first_pixel = is_aligned.then(|| corner.map(|side| round_half_down(side.into())));
        Self { source, variant, mask, corner, matrix, first_pixel, offset }
    }

    /// Sets the least alpha that counts as solid. The default is 128, and 0 counts as 1.
    #[must_use]
    pub fn threshold(self, alpha: u8) -> Self {
        let variant = Variant { threshold: alpha.max(1), ..self.variant };
        Self { variant, mask: self.source.mask(variant), ..self }
    }

    /// The point of the untrimmed image that is drawn at `world`, in texels from its top-left corner.
    pub fn to_image(&self, world: impl Into<[f32; 2]>) -> [f32; 2] {
        let point = self.to_mask(world.into());
        [0, 1].map(|axis| {
            let inside = if self.variant.flipped[axis] {
                f64::from(self.mask.size[axis]) - point[axis]
            } else {
                point[axis]
            };
            (f64::from(self.offset[axis]) + inside) as f32
        })
    }

    /// The upright rectangle of the world around everything that is not transparent.
    pub fn bounds(&self) -> Rect {
        let corners = Sides::of_size(self.mask.size.map(|side| side as f32)).corners();
        Sides::around(corners.map(|it| self.matrix.apply(it))).translate(self.corner).into()
    }

    /// Whether a point of the world is solid.
    #[inline(always)]
    pub fn contains(&self, world: impl Into<[f32; 2]>) -> bool {
        let [x, y] = self.to_mask(world.into());
        x >= 0.0 && y >= 0.0 && self.mask.is_solid([x as u32, y as u32])
    }

    /// The centre of a pixel of the world in which both are solid, if there is one.
    #[inline(always)]
    pub fn overlap(&self, other: &Collider<'_>) -> Option<[f32; 2]> {
        let (Some(ours), Some(theirs)) = (self.first_pixel, other.first_pixel) else {
            return search::overlap(self, other);
        };
        let pixel = self
            .mask
            .overlap(other.mask, [(theirs[0] - ours[0]).into(), (theirs[1] - ours[1]).into()])?;
        Some([0, 1].map(|axis| (ours[axis] + pixel[axis] as i32) as f32 + 0.5))
    }

    /// The first solid pixel on the way from `from` to `to`, however thin the wall and long the way.
    pub fn cast(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Option<Hit> {
        let (from, to) = (from.into(), to.into());
        let (pixel, along) = segment::first_solid(self.mask, self.to_mask(from), self.to_mask(to))?;
        let pixel = self.mask.mirrored(pixel);
        Some(Hit {
            point: [0, 1].map(|axis| {
                (f64::from(from[axis]) * (1.0 - along) + f64::from(to[axis]) * along) as f32
            }),
            pixel: [0, 1].map(|axis| pixel[axis] + u32::from(self.offset[axis])),
        })
    }

    #[inline(always)]
    fn to_mask(self, world: [f32; 2]) -> [f64; 2] {
        self.matrix.solve([0, 1].map(|axis| f64::from(world[axis]) - f64::from(self.corner[axis])))
    }
}

/// `ceil` would be a library call on most targets.
#[inline(always)]
fn round_half_down(value: f64) -> i32 {
    let (lowered, whole) = (value - 0.5, (value - 0.5) as i32);
    whole.saturating_add(i32::from(f64::from(whole) < lowered))
}
