//! Plays clips on sprites and image nodes.

use atlas_runtime::{Animation, Clip};
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;

use crate::sheets;
use crate::sprites::SpriteExt;

/// Plays on its entity's `ImageNode` if that has a `Node`, and else on its `Sprite`. It adds the one that is missing.
/// It runs on virtual time, and has all methods of a [`Clip`]. What `step` passes is in its result, and sends no event.
#[derive(Component, Clone, Copy, Debug, PartialEq, Deref, DerefMut, Reflect)]
#[component(on_add = add_picture)]
#[reflect(opaque, Clone, Component, Debug, PartialEq)]
pub struct Animated(pub Clip);

/// A frame has begun, even if it was passed too quickly to be seen.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq)]
pub struct FrameEntered {
    /// The one that plays it.
    pub entity: Entity,
    /// That of the frame.
    pub animation: Animation,
    /// Its index in that.
    pub frame: usize,
}

/// An animation has reached its end, even if its `next` has taken over. A loop has none.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq)]
pub struct AnimationEnded {
    /// The one that played it.
    pub entity: Entity,
    /// The one that ended.
    pub animation: Animation,
}

/// The method of an animation's constant.
pub trait AnimationExt: Copy {
    /// The component that plays it from its start.
    fn animated(self) -> Animated;
}

impl AnimationExt for Animation {
    fn animated(self) -> Animated {
        Animated(Clip::new(self))
    }
}

fn add_picture(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
    let own = world.entity(entity);
    let (first, is_node) =
        (own.get::<Animated>().expect("it was added").sprite(), own.contains::<Node>());
    let mut commands = world.commands();
    if is_node {
        commands.entity(entity).try_insert_if_new(first.image_node());
    } else {
        commands.entity(entity).try_insert_if_new(first.sprite());
    }
}

pub(crate) fn play(
    mut commands: Commands,
    time: Res<Time<Virtual>>,
    mut players: Query<(Entity, &mut Animated, Option<&mut Sprite>, Option<&mut ImageNode>)>,
) {
    for (entity, mut animated, sprite, node) in &mut players {
        // The time of the frame that it was made in has passed before it.
        let seconds = if animated.is_added() { 0.0 } else { time.delta_secs() };
        let (mut clip, first) = (*animated, animated.animation());
        let progress = clip.update(seconds);
        animated.set_if_neq(clip);

        let mut frames = progress.frames().peekable();
        let entered = |(animation, frame)| FrameEntered { entity, animation, frame };
        while let Some(frame) = frames.next_if(|&(animation, _)| animation == first) {
            commands.trigger(entered(frame));
        }
        if progress.ended {
            commands.trigger(AnimationEnded { entity, animation: first });
        }
        frames.for_each(|frame| commands.trigger(entered(frame)));

        let atlas = Some(sheets::of_sprite(clip.sprite()));
        if let Some(sprite) = sprite {
            sprite.map_unchanged(|it| &mut it.texture_atlas).set_if_neq(atlas);
        } else if let Some(node) = node {
            node.map_unchanged(|it| &mut it.texture_atlas).set_if_neq(atlas);
        }
    }
}
