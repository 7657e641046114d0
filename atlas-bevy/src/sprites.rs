//! From constants to Bevy's own components.

use atlas_runtime::backend::plain::Location;
use atlas_runtime::{Grid, NinePatch};
use bevy::prelude::*;
use bevy::sprite::Anchor;

use crate::{pages, sheets};

/// What a constant decides of its components.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Look {
    pub(crate) image: Handle<Image>,
    pub(crate) anchor: Anchor,
    /// Unless it is that of its texels.
    pub(crate) size: Option<Vec2>,
    pub(crate) slicer: Option<TextureSlicer>,
}

impl Look {
    pub(crate) fn of(
        Location { texture, filter, rect, pivot, density, borders, .. }: &Location,
    ) -> Self {
        let texels = Vec2::from(rect.size());
        let slicer = |[left, top, right, bottom]: [f32; 4]| TextureSlicer {
            border: BorderRect { min_inset: vec2(left, top), max_inset: vec2(right, bottom) },
            max_corner_scale: density.recip(),
            ..default()
        };
        Self {
            image: pages::image(texture, *filter),
            anchor: Anchor((Vec2::from(*pivot) / texels.max(Vec2::ONE) - 0.5) * vec2(1.0, -1.0)),
            // Bevy anchors slices only by a custom size.
            size: (*density != 1.0 || borders.is_some()).then(|| texels / *density),
            slicer: borders.map(slicer),
        }
    }
}

/// The methods of a sprite's constant.
pub trait SpriteExt: Copy {
    /// Bevy's sprite, at its density. Its entity gets the pivot as its `Anchor`, unless you give it another than the centre.
    fn sprite(self) -> Sprite;
    /// Bevy's image for a UI.
    fn image_node(self) -> ImageNode;
}

impl SpriteExt for atlas_runtime::Sprite {
    fn sprite(self) -> Sprite {
        let Look { image, size, slicer, .. } = Look::of(&self.location());
        let image_mode = slicer.map_or(SpriteImageMode::Auto, SpriteImageMode::Sliced);
        Sprite {
            custom_size: size,
            image_mode,
            ..Sprite::from_atlas_image(image, sheets::of_sprite(self))
        }
    }

    fn image_node(self) -> ImageNode {
        let Look { image, slicer, .. } = Look::of(&self.location());
        let mode = slicer.map_or(NodeImageMode::Auto, NodeImageMode::Sliced);
        ImageNode::from_atlas_image(image, sheets::of_sprite(self)).with_mode(mode)
    }
}

/// The methods of a nine-patch's constant.
pub trait NinePatchExt: Copy {
    /// Bevy's sliced sprite, of this size.
    fn sliced(self, size: impl Into<Vec2>) -> Sprite;
    /// Bevy's sliced image for a UI, which fills its node, padding and all.
    fn image_node(self) -> ImageNode;
    /// The `padding` for that node, which leaves the room for its content.
    fn padding(self) -> UiRect;
}

impl NinePatchExt for NinePatch {
    fn sliced(self, size: impl Into<Vec2>) -> Sprite {
        Sprite { custom_size: Some(size.into()), ..self.sprite().sprite() }
    }

    fn image_node(self) -> ImageNode {
        ImageNode { visual_box: VisualBox::BorderBox, ..self.sprite().image_node() }
    }

    fn padding(self) -> UiRect {
        // Any rectangle that is larger than the paddings serves.
        const SIDE: f32 = 65_536.0;
        let inner = self.content([0.0, 0.0, SIDE, SIDE]);
        UiRect::px(inner.x, SIDE - inner.x - inner.width, inner.y, SIDE - inner.y - inner.height)
    }
}

/// The methods of a grid's constant. In their components, the `index` of the `TextureAtlas` counts its cells.
///
/// # Panics
/// Each does if the grid has no such cell.
pub trait GridExt: Copy {
    /// Bevy's sprite of a cell.
    fn sprite(self, index: usize) -> Sprite;
    /// Bevy's image of a cell, for a UI.
    fn image_node(self, index: usize) -> ImageNode;
}

impl GridExt for Grid {
    fn sprite(self, index: usize) -> Sprite {
        Sprite {
            texture_atlas: Some(TextureAtlas { layout: sheets::of_grid(self), index }),
            ..self[index].sprite()
        }
    }

    fn image_node(self, index: usize) -> ImageNode {
        ImageNode {
            texture_atlas: Some(TextureAtlas { layout: sheets::of_grid(self), index }),
            ..self[index].image_node()
        }
    }
}

/// The method of our colours, such as a level's.
pub trait ColorExt: Copy {
    /// Bevy's.
    fn to_bevy(self) -> Color;
}

impl ColorExt for atlas_runtime::Color {
    fn to_bevy(self) -> Color {
        Color::srgba_u8(self.r, self.g, self.b, self.a)
    }
}
