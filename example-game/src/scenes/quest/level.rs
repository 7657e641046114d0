//! What the game asks of its map, which is `glade.tmx`.

use glam::Vec2;

use super::art::level::GLADE;
use super::art::level::glade::{DEEP, PROPS, object};
use super::art::{Entity, Object};

/// How near a figure can come to what stands still.
const CLEARANCE: f32 = 6.0;

pub(super) fn size() -> Vec2 {
    GLADE.size().into()
}

pub(super) fn hero() -> Vec2 {
    object::HERO.get().position.into()
}

pub(super) fn fire() -> Vec2 {
    object::FIRE.get().position.into()
}

pub(super) fn slimes() -> impl Iterator<Item = Vec2> {
    GLADE.objects().filter(|object| object.entity == Entity::Slime).map(|it| it.position.into())
}

pub(super) fn lamps() -> impl Iterator<Item = Vec2> {
    let shines = |prop: &Object| matches!(prop.entity, Entity::Unclassed { shines: Some(true) });
    PROPS.objects().filter(shines).map(|lamp| lamp.position.into())
}

/// `position` after a step, which slides along whatever is in its way.
pub(super) fn walk(mut position: Vec2, step: Vec2) -> Vec2 {
    for part in [step.with_y(0.0), step.with_x(0.0)] {
        if is_free(position + part) {
            position += part;
        }
    }
    position
}

pub(super) fn is_free(point: Vec2) -> bool {
    let cell = Vec2::from(DEEP.cell_size());
    let mut feet = PROPS.objects().map(|prop| prop.position.into()).chain([fire()]);
    point.clamp(cell, size() - cell / 2.0) == point
        && DEEP.tile(DEEP.cell_at(point)).is_none()
        && feet.all(|foot| point.distance(foot) >= CLEARANCE)
}
