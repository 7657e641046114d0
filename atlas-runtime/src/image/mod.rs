//! Pictures that belong to no atlas.

#[cfg(feature = "images")]
pub(crate) mod pixels;
pub(crate) mod source;
pub(crate) mod target;

use atlas_format::{Region, Sampling};

use crate::geometry::quad::Mode;
use crate::texture::Texture;
use crate::texture::picture::Picture;

/// A picture that is given at run time, and drawn like a sprite. Clones share its pixels, which
/// are freed with the last of them.
///
/// It starts with linear filtering, and its pivot in the top-left corner.
#[derive(Clone, Debug)]
pub struct Image {
    pub(crate) picture: Picture,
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
    /// The longest side whose texture coordinates fit a [`Quad`](crate::Quad).
    const MAX_SIDE: u32 = 16_383;

    /// For renderers: an image whose pixels you [insert](crate::TextureCache::insert) as the copy
    /// of its [texture](Self::texture). Any other renderer draws it transparent.
    ///
    /// # Panics
    /// If a side is zero or above 16,383.
    #[track_caller]
    pub fn external(size: [u32; 2], alpha: Alpha) -> Self {
        let fits = size.iter().all(|side| (1..=Self::MAX_SIDE).contains(side));
        assert!(fits, "the sides of a texture must be from 1 to {}, not {size:?}", Self::MAX_SIDE);
        let [width, height] = size.map(|side| side as u16);
        let region =
            Region { rect: [0, 0, width, height], size: [width, height], ..Region::default() };
        let mut picture = Picture::new(Texture::blank(size), region);
        picture.look.mode = picture.look.mode.with(Mode::STRAIGHT, alpha == Alpha::Straight);
        Self { picture }
    }

    /// The same pixels, with another filter.
    #[must_use]
    pub fn with_filter(self, filter: Filter) -> Self {
        Self { picture: self.picture.restyled(|region| region.sampling = filter.into()) }
    }

    /// The same pixels, with or without smoothing, which keeps them from shimmering when drawn small.
    #[must_use]
    pub fn with_smooth(self, smooth: bool) -> Self {
        Self { picture: self.picture.restyled(|region| region.smooth = smooth) }
    }

    /// The same pixels, with the pivot at these fractions of the size.
    #[must_use]
    pub fn with_pivot(self, fractions: impl Into<[f32; 2]>) -> Self {
        let ([across, down], [width, height]) = (fractions.into(), self.picture.size());
        let pivot = [across * width, down * height];
        Self { picture: self.picture.restyled(|region| region.pivot = pivot) }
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

impl From<Filter> for Sampling {
    fn from(filter: Filter) -> Self {
        match filter {
            Filter::Linear => Self::Linear,
            Filter::Nearest => Self::Nearest,
        }
    }
}
