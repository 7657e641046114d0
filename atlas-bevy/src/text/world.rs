//! Text in the world, in the batches of Bevy's sprites.

use bevy::camera::primitives::Aabb;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::sync_world::TemporaryRenderEntity;
use bevy::sprite::Anchor;
use bevy::sprite_render::{
    ExtractedSlice, ExtractedSlices, ExtractedSprite, ExtractedSpriteKind, ExtractedSprites,
};

use super::component::{AtlasText, Glyphs, InWorld};
use crate::pages::Pages;
use crate::sheets::Sheets;

/// Any camera may enlarge it, so it takes a font's finest pictures.
const SCALE: f32 = 2.0;

pub(crate) fn lay_out(
    mut commands: Commands,
    sheets: Res<Sheets>,
    mut pages: ResMut<Pages>,
    mut texts: Query<
        (Entity, Ref<AtlasText>, Ref<Anchor>, &mut Glyphs),
        (With<InWorld>, Without<Node>),
    >,
) {
    for (entity, text, anchor, mut glyphs) in &mut texts {
        if !(text.is_changed() || anchor.is_changed() || sheets.is_changed()) {
            continue;
        }
        let layout = text.layout();
        glyphs.set(&layout, text.color, SCALE, &mut pages);
        let top_left = (Anchor::TOP_LEFT.as_vec() - anchor.as_vec()) * Vec2::from(layout.size());
        let mut bounds = Rect::from_center_size(top_left, Vec2::ZERO);
        for glyph in &mut glyphs.all {
            let [start, end] =
                [glyph.area.min, glyph.area.max].map(|it| top_left + vec2(it.x, -it.y) / SCALE);
            glyph.area = Rect::from_corners(start, end);
            bounds = bounds.union(glyph.area);
        }
        commands
            .entity(entity)
            .try_insert(Aabb::from_min_max(bounds.min.extend(0.0), bounds.max.extend(0.0)));
    }
}

pub(crate) fn extract(
    mut commands: Commands,
    mut sprites: ResMut<ExtractedSprites>,
    mut slices: ResMut<ExtractedSlices>,
    texts: Extract<
        Query<(Entity, &Glyphs, &GlobalTransform, &ViewVisibility), (With<InWorld>, Without<Node>)>,
    >,
) {
    for (main_entity, glyphs, &transform, _) in
        texts.iter().filter(|(.., visibility)| visibility.get())
    {
        for alike in glyphs.all.chunk_by(|a, b| (&a.image, a.color) == (&b.image, b.color)) {
            let first = slices.slices.len();
            slices.slices.extend(alike.iter().map(|glyph| ExtractedSlice {
                offset: glyph.area.center(),
                rect: glyph.texels,
                size: glyph.area.size(),
            }));
            sprites.sprites.push(ExtractedSprite {
                main_entity,
                render_entity: commands.spawn(TemporaryRenderEntity).id(),
                transform,
                color: alike[0].color,
                image_handle_id: alike[0].image.id(),
                flip_x: false,
                flip_y: false,
                kind: ExtractedSpriteKind::Slices { indices: first..slices.slices.len() },
            });
        }
    }
}
