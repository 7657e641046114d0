//! Whatever can be sampled.

use std::sync::Arc;

use super::Image;
use super::target::Target;
use crate::atlas::sprite::Sprite;
use crate::texture::picture::Picture;

/// A [`Sprite`], or a reference to an [`Image`], a [`Target`] or a canvas. Each converts into one.
#[derive(Clone, Debug)]
pub struct Source(Kind);

#[derive(Clone, Debug)]
enum Kind {
    /// Looked up at each use, because hot reload replaces its picture.
    Sprite(Sprite),
    Picture(Arc<Picture>),
}

impl Source {
    pub(crate) fn new(picture: &Arc<Picture>) -> Self {
        Self(Kind::Picture(Arc::clone(picture)))
    }

    #[inline(always)]
    pub(crate) fn with_picture<T>(&self, read: impl FnOnce(&Picture) -> T) -> T {
        match &self.0 {
            Kind::Sprite(sprite) => read(&sprite.picture()),
            Kind::Picture(picture) => read(picture),
        }
    }
}

impl From<Sprite> for Source {
    #[inline]
    fn from(sprite: Sprite) -> Self {
        Self(Kind::Sprite(sprite))
    }
}

impl From<&Image> for Source {
    fn from(image: &Image) -> Self {
        Self::new(&image.picture)
    }
}

impl From<&Target> for Source {
    fn from(target: &Target) -> Self {
        Self::new(&target.picture)
    }
}
