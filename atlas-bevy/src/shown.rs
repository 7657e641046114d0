//! Has a sprite or an image node follow its constant: when its index changes, and after a hot reload.
//!
//! Each field that the constant decides is replaced only while it has the last constant's value, so
//! what the game has set stays.

use std::fmt;

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy::ui::widget::{ImageMeasure, ImageNodeSize};
use bevy::ui::{ContentSize, NodeMeasure};

use crate::pages::{Lease, Pages};
use crate::sheets::Sheets;
use crate::sprites::Look;

/// The constant that an entity's `Sprite` or `ImageNode` shows. The plugin keeps it, from the end of the entity's first frame.
#[derive(Component, Clone, Reflect)]
#[reflect(opaque, Clone, Component, Debug)]
pub struct Shown {
    sprite: atlas_runtime::Sprite,
    generation: Option<u64>,
    look: Look,
    density: f32,
    _lease: Lease,
}

/// Leaves its entity's `Anchor` alone. One whose anchor the game has changed gets it by itself.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Clone, Component, Debug, Default)]
pub struct IgnorePivot;

/// Has all that shows a sprite follow it again, when the layouts have changed.
pub(crate) fn look_again(mut pictures: Query<AnyOf<(&mut Sprite, &mut ImageNode)>, With<Shown>>) {
    for (sprite, node) in &mut pictures {
        sprite.into_iter().for_each(|mut it| it.set_changed());
        node.into_iter().for_each(|mut it| it.set_changed());
    }
}

impl Shown {
    /// That constant.
    pub fn sprite(&self) -> atlas_runtime::Sprite {
        self.sprite
    }
}

impl fmt::Debug for Shown {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Shown({})", self.sprite)
    }
}

/// What `Sprite` and `ImageNode` share.
pub(crate) trait Picture: Component<Mutability = Mutable> {
    fn atlas(&self) -> Option<&TextureAtlas>;
    fn image(&mut self) -> &mut Handle<Image>;
    fn reshape(&mut self, old: &Look, new: &Look);
}

impl Picture for Sprite {
    fn atlas(&self) -> Option<&TextureAtlas> {
        self.texture_atlas.as_ref()
    }

    fn image(&mut self) -> &mut Handle<Image> {
        &mut self.image
    }

    fn reshape(&mut self, old: &Look, new: &Look) {
        let mode = |look: &Look| {
            look.slicer.clone().map_or(SpriteImageMode::Auto, SpriteImageMode::Sliced)
        };
        replace_default(&mut self.custom_size, old.size, new.size);
        replace_default(&mut self.image_mode, mode(old), mode(new));
    }
}

impl Picture for ImageNode {
    fn atlas(&self) -> Option<&TextureAtlas> {
        self.texture_atlas.as_ref()
    }

    fn image(&mut self) -> &mut Handle<Image> {
        &mut self.image
    }

    fn reshape(&mut self, old: &Look, new: &Look) {
        let mode =
            |look: &Look| look.slicer.clone().map_or(NodeImageMode::Auto, NodeImageMode::Sliced);
        replace_default(&mut self.image_mode, mode(old), mode(new));
    }
}

fn replace_default<T: PartialEq>(value: &mut T, old: T, new: T) {
    if *value == old {
        *value = new;
    }
}

pub(crate) fn follow<P: Picture>(
    mut commands: Commands,
    sheets: Res<Sheets>,
    mut pages: ResMut<Pages>,
    mut changed: Query<
        (Entity, &mut P, Option<&mut Anchor>, Has<IgnorePivot>, Option<&mut Shown>),
        Changed<P>,
    >,
    mut removed: RemovedComponents<P>,
) {
    for entity in removed.read().filter(|&entity| !changed.contains(entity)) {
        commands.entity(entity).try_remove::<Shown>();
    }
    let mut added = Vec::new();
    for (entity, mut picture, anchor, ignores_pivot, shown) in &mut changed {
        let (sprite, generation) =
            (picture.atlas().and_then(|it| sheets.find(it)), sheets.generation);
        if shown.as_ref().map(|it| (it.sprite, it.generation)) == sprite.map(|it| (it, generation))
        {
            continue;
        }
        let new = sprite.map(|sprite| {
            let location = sprite.location();
            let _lease = pages.lease(&location.texture, location.filter);
            Shown {
                sprite,
                generation,
                look: Look::of(&location),
                density: location.density,
                _lease,
            }
        });
        let first = Look::default();
        let old = shown.as_ref().map_or(&first, |it| &it.look);
        match anchor.filter(|_| !ignores_pivot) {
            Some(anchor) if *anchor != old.anchor => {
                _ = commands.entity(entity).try_insert(IgnorePivot)
            }
            Some(mut anchor) => {
                _ = anchor.set_if_neq(new.as_ref().map_or(Anchor::CENTER, |it| it.look.anchor))
            }
            None => {}
        }
        let Some(new) = new else {
            commands.entity(entity).try_remove::<Shown>();
            continue;
        };
        // The game may show its own copy of a page, in other colours.
        if matches!(picture.image(), Handle::Uuid(..)) {
            *picture.image() = new.look.image.clone();
        }
        picture.reshape(old, &new.look);
        match shown {
            Some(mut shown) => *shown = new,
            None => added.push((entity, new)),
        }
    }
    if !added.is_empty() {
        commands.try_insert_batch(added);
    }
}

/// Bevy has just given each of these nodes the size of its texels.
pub(crate) fn measure_dense_nodes(
    mut nodes: Query<
        (&mut ContentSize, &Shown, &ImageNode, &ImageNodeSize, &ComputedUiRenderTargetInfo),
        Or<(Changed<ImageNode>, Changed<ImageNodeSize>, Changed<ComputedUiRenderTargetInfo>)>,
    >,
) {
    for (mut content, shown, image, texels, target) in &mut nodes {
        if shown.density != 1.0 && image.image_mode == NodeImageMode::Auto {
            let size = texels.size().as_vec2() * target.scale_factor() / shown.density;
            content.set(NodeMeasure::Image(ImageMeasure { size, visual_box: image.visual_box }));
        }
    }
}
