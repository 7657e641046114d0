//! The handle of a named area of frames.

use atlas_format::SliceKey;

use super::Atlas;
use super::name::print_by_name;
use super::sprite::Sprite;
use crate::geometry::rect::Rect;
use crate::geometry::transform::Transform;

/// An area that an artist marked in each frame, such as a hitbox or a muzzle:
/// `atlas::slice::HERO_HITBOX`. It follows the frame's pivot, flips, scale and rotation.
///
/// ```
/// # use atlas_tests::manual::*;
/// # let mut batch = Batch::new();
/// # let (position, facing_left, clip) = ([0.0, 0.0], true, Clip::new(atlas::anim::HERO_JUMP));
/// let hero = Transform::at(position).flip_x(facing_left);
/// batch.sprite(clip.sprite(), hero);
/// if let Some(muzzle) = atlas::slice::HERO_MUZZLE.point(clip.sprite(), hero) {
///     batch.sprite(atlas::SPARK, muzzle);
/// }
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slice {
    atlas: Atlas,
    index: u32,
}

print_by_name!(Slice);

impl Slice {
    #[doc(hidden)]
    pub const fn __new(atlas: Atlas, index: u32) -> Self {
        Self { atlas, index }
    }

    /// The asset name.
    pub fn name(self) -> &'static str {
        &self.atlas.compiled_tables().slices[self.index as usize].name
    }

    /// The upright rectangle of the world around the slice, when `frame` is drawn under
    /// `transform`. `None` if that frame has no such slice.
    pub fn rect(self, frame: Sprite, transform: impl Into<Transform>) -> Option<Rect> {
        let (key, transform) =
            (self.key(frame)?, frame.picture().corner_transform(transform.into()));
        Some(transform.bounds(Rect::from(key.rect)))
    }

    /// Where in the world the slice's pivot is, or its centre if it has none.
    pub fn point(self, frame: Sprite, transform: impl Into<Transform>) -> Option<[f32; 2]> {
        Some(frame.picture().corner_transform(transform.into()).to_world(self.key(frame)?.point))
    }

    fn key(self, frame: Sprite) -> Option<SliceKey> {
        let keys = &self.atlas.tables().slices[self.index as usize].keys;
        let sprite = frame.__index_in(self.atlas)?;
        keys.binary_search_by_key(&sprite, |key| key.sprite).ok().map(|index| keys[index])
    }
}
