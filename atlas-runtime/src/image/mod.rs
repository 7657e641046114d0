//! Pictures that belong to no atlas.

#[cfg(feature = "_decode")]
mod decode;
#[cfg(feature = "images")]
pub(crate) mod pixels;
pub(crate) mod source;
pub(crate) mod target;

use std::sync::Arc;

use atlas_format::Sampling;

use crate::texture::Texture;
use crate::texture::picture::Picture;

/// A picture that is given at run time, and drawn like a sprite. Clones share its pixels, which
/// are freed with the last of them.
///
/// It starts with linear filtering, and its pivot in the top-left corner.
#[derive(Clone, Debug)]
pub struct Image {
    pub(crate) picture: Arc<Picture>,
}

/// How texels become pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Filter {
    /// A blend of the four nearest texels.
    #[default]
    Linear,
    /// The nearest texel, for pixel art.
    Nearest,
}

/// What the colours of a texture hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Alpha {
    /// They are independent of alpha, as in an image file.
    Straight,
    /// They have been multiplied by alpha, as in what a renderer has drawn.
    Premultiplied,
}

impl Image {
    /// The longest side whose texture coordinates fit a [`Quad`](crate::backend::Quad).
    pub(crate) const MAX_SIDE: u32 = 16_383;

    /// An image whose pixels only a renderer holds. Any other draws it transparent.
    #[track_caller]
    pub(crate) fn external(size: [u32; 2], alpha: Alpha) -> Self {
        let fits = size.iter().all(|side| (1..=Self::MAX_SIDE).contains(side));
        assert!(fits, "the sides of a texture must be from 1 to {}, not {size:?}", Self::MAX_SIDE);
        let picture = Picture::of_texture(Texture::blank(size));
        let is_straight = alpha == Alpha::Straight;
        Self {
            picture: Arc::new(if is_straight { picture.with_straight_alpha() } else { picture }),
        }
    }

    /// The same pixels, with another filter.
    #[must_use]
    pub fn with_filter(self, filter: Filter) -> Self {
        Self { picture: self.picture.restyled(|region| region.sampling = filter.into()).into() }
    }

    /// The same pixels, with or without smoothing, which keeps them from shimmering when drawn small.
    #[must_use]
    pub fn with_smooth(self, smooth: bool) -> Self {
        Self { picture: self.picture.restyled(|region| region.smooth = smooth).into() }
    }

    /// The same pixels, with the pivot at these fractions of the size.
    #[must_use]
    pub fn with_pivot(self, fractions: impl Into<[f32; 2]>) -> Self {
        let ([across, down], [width, height]) = (fractions.into(), self.picture.texels());
        let pivot = [across * width, down * height];
        Self { picture: self.picture.restyled(|region| region.pivot = pivot).into() }
    }

    /// The same pixels, of which so many make a unit of the world: at 2, it is drawn at half its
    /// [size](Self::size). Above 1, it is smooth too.
    ///
    /// # Panics
    /// Unless the density is above zero and finite.
    #[must_use]
    #[track_caller]
    pub fn with_density(self, density: f32) -> Self {
        assert!(density > 0.0 && density.is_finite(), "a density cannot be {density}");
        let picture = self
            .picture
            .restyled(|it| (it.density, it.smooth) = (density, it.smooth || density > 1.0));
        Self { picture: picture.into() }
    }

    /// Width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.picture.region.size.map(u32::from)
    }

    /// The texture that holds it, perhaps among others.
    pub fn texture(&self) -> &Texture {
        &self.picture.texture
    }
}

/// An image equals only its clones.
impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.picture, &other.picture)
    }
}

impl From<Filter> for Sampling {
    fn from(filter: Filter) -> Self {
        match filter {
            Filter::Linear => Self::Linear,
            Filter::Nearest => Self::Nearest,
        }
    }
}
