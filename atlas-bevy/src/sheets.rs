//! A `TextureAtlasLayout` for each atlas and each grid. A layout and an index then tell which constant an entity shows.

use atlas_runtime::{Atlas, Grid};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use crate::pages::{self, OURS, Pages};

pub(crate) fn of_sprite(sprite: atlas_runtime::Sprite) -> TextureAtlas {
    TextureAtlas { layout: pages::handle(sprite.atlas()), index: sprite.number() }
}

pub(crate) fn of_grid(grid: Grid) -> Handle<TextureAtlasLayout> {
    pages::handle((grid.first(), grid.last(), grid.len()))
}

#[derive(Resource, Default)]
pub(crate) struct Sheets {
    sprites: HashMap<AssetId<TextureAtlasLayout>, Vec<atlas_runtime::Sprite>>,
    /// That of the art which the layouts have.
    pub(crate) generation: Option<u64>,
}

impl Sheets {
    pub(crate) fn add(&mut self, atlas: Atlas) {
        self.sprites.insert(pages::handle(atlas).id(), atlas.regions().collect());
        self.sprites.extend(atlas.grids().map(|grid| (of_grid(grid).id(), grid.to_vec())));
        self.generation = None;
    }

    pub(crate) fn find(
        &self,
        TextureAtlas { layout, index }: &TextureAtlas,
    ) -> Option<atlas_runtime::Sprite> {
        let sprites = self.sprites.get(&layout.id());
        if sprites.is_none() && matches!(layout, Handle::Uuid(id, _) if id.as_u64_pair().0 == OURS)
        {
            error_once!("a sprite's atlas has no plugin; add `AtlasPlugin::new` of its `ATLAS`");
        }
        sprites?.get(*index).copied()
    }
}

/// Makes the layouts, at first and after a hot reload.
pub(crate) fn renew(
    mut sheets: ResMut<Sheets>,
    mut layouts: ResMut<Assets<TextureAtlasLayout>>,
    mut pages: ResMut<Pages>,
) {
    let generation = Some(Atlas::generation());
    if sheets.generation == generation {
        return;
    }
    sheets.generation = generation;
    for (&id, sprites) in &sheets.sprites {
        let mut layout = TextureAtlasLayout::new_empty(UVec2::ZERO);
        for location in sprites.iter().map(|sprite| sprite.location()) {
            let [start, _, end, _] =
                location.rect.corners().map(|corner| Vec2::from(corner).as_uvec2());
            layout.add_texture(URect::from_corners(start, end));
            layout.size = layout.size.max(location.texture.size().into());
            pages.keep_if_packed(&location);
        }
        layouts.insert(id, layout).expect("a UUID is always free");
    }
}
