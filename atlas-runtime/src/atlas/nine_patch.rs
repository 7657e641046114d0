//! The handle of an image with borders.

use super::Atlas;
use super::name::print_by_name;
use super::sprite::Sprite;
use crate::geometry::rect::Rect;

/// An image whose borders keep their size while its middle stretches, such as `atlas::UI_PANEL_9`.
///
/// ```
/// # use atlas_tests::manual::*;
/// # let mut batch = Batch::new();
/// batch.nine_patch(atlas::UI_PANEL_9, [300.0, 120.0], [20.0, 20.0]);
/// let inside = atlas::UI_PANEL_9.content([20.0, 20.0, 300.0, 120.0]);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct NinePatch(Sprite);

print_by_name!(NinePatch);

impl NinePatch {
    #[doc(hidden)]
    pub const fn __new(atlas: Atlas, index: u32) -> Self {
        Self(Sprite::__new(atlas, index))
    }

    /// The asset name.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// The image as a plain sprite.
    pub const fn sprite(self) -> Sprite {
        self.0
    }

    /// The width of the left, top, right and bottom border.
    pub fn borders(self) -> [f32; 4] {
        self.border_texels().map(|side| side * self.0.picture().texel_size)
    }

    pub(crate) fn border_texels(self) -> [f32; 4] {
        self.sides().map_or([0.0; 4], |sides| sides.fixed.map(f32::from))
    }

    /// Where content goes when the nine-patch is drawn over `outer`.
    pub fn content(self, outer: impl Into<Rect>) -> Rect {
        let Rect { x, y, width, height } = outer.into();
        let (padding, texel) =
            (self.sides().map_or([0; 4], |it| it.padding), self.0.picture().texel_size);
        let [left, top, right, bottom] = padding.map(|side| f32::from(side) * texel);
        Rect::new(
            x + left,
            y + top,
            (width - left - right).max(0.0),
            (height - top - bottom).max(0.0),
        )
    }

    fn sides(self) -> Option<atlas_format::Borders> {
        self.0.atlas.tables().sprites[self.0.index as usize].borders
    }
}
