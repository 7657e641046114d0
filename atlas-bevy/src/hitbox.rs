//! Hit tests and slices of an entity's sprite, in Bevy's world.

use atlas_runtime::{Collider, Slice};
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy::sprite::Anchor;

use crate::shown::Shown;

/// Queries a sprite as it was last drawn: with its transform, anchor, flips and custom size, but no `rect` or slicing.
#[derive(QueryData)]
pub struct Hitbox {
    shown: &'static Shown,
    sprite: &'static Sprite,
    anchor: &'static Anchor,
    transform: &'static GlobalTransform,
}

impl HitboxItem<'_, '_> {
    /// Its solid pixels. All points of its methods are the world's.
    pub fn collider(&self) -> Collider<'static> {
        self.shown.sprite().collider(self.placement())
    }

    /// Whether a point of the world is solid.
    pub fn contains(&self, point: Vec2) -> bool {
        self.collider().contains(point)
    }

    /// A point that is solid in both.
    pub fn overlap(&self, other: &HitboxItem<'_, '_>) -> Option<Vec2> {
        self.collider().overlap(&other.collider()).map(Vec2::from)
    }

    /// The upright rectangle around a slice, if the current frame has that.
    pub fn slice(&self, slice: Slice) -> Option<Rect> {
        let [start, _, end, _] = slice.rect(self.shown.sprite(), self.placement())?.corners();
        Some(Rect::from_corners(start.into(), end.into()))
    }

    /// The pivot of a slice, or else its centre.
    pub fn slice_point(&self, slice: Slice) -> Option<Vec2> {
        slice.point(self.shown.sprite(), self.placement()).map(Vec2::from)
    }

    /// From the image, whose y is down, to the world.
    fn placement(&self) -> atlas_runtime::Transform {
        let location = self.shown.sprite().location();
        let own = Vec2::from(location.rect.size()) / location.density;
        let size = self.sprite.custom_size.unwrap_or(own * location.density);
        let sign = |is_negative: bool| if is_negative { -1.0 } else { 1.0 };
        let scale = size / own * vec2(sign(self.sprite.flip_x), sign(!self.sprite.flip_y));

        let affine = self.transform.affine();
        let middle = affine.transform_point3((-self.anchor.as_vec() * size).extend(0.0)).truncate();
        let (across, down) =
            (affine.x_axis.truncate() * scale.x, affine.y_axis.truncate() * scale.y);
        // Turn the x axis back to level. A flip stays a flip, which is compared a word at a time.
        let level = (across * sign(across.x < 0.0)).normalize_or(Vec2::X);
        let (slant, height) = (down.dot(level), down.dot(level.perp()));
        atlas_runtime::Transform::at(middle)
            .anchor([0.5; 2])
            .stretch([across.dot(level), height])
            .shear([if height == 0.0 { 0.0 } else { slant / height }, 0.0])
            .rotate(level.to_angle())
    }
}
