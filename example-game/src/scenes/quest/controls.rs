//! Who steers the hero: the game itself, until a key is pressed.

use atlas_runtime::miniquad::KeyCode;
use glam::{Vec2, vec2};

use super::hero::{Intent, REACH};
use super::world::World;
use crate::input::{Input, Keys};

#[derive(Default)]
pub(super) struct Controls {
    /// `None` before the first key.
    held: Option<Keys>,
}

impl Controls {
    pub(super) fn is_manual(&self) -> bool {
        self.held.is_some()
    }

    pub(super) fn input(&mut self, input: Input) {
        if matches!(input, Input::KeyPressed(_)) || self.is_manual() {
            self.held.get_or_insert_default().input(input);
        }
    }

    pub(super) fn intent(&self, world: &World) -> Intent {
        let Some(held) = &self.held else { return hunt(world) };
        let heading =
            vec2(held.axis(KeyCode::Left, KeyCode::Right), held.axis(KeyCode::Up, KeyCode::Down));
        Intent { heading, swings: held.is_held(KeyCode::Space) }
    }
}

/// Goes for the nearest slime, once the keeper has had time to speak.
fn hunt(world: &World) -> Intent {
    let alive = world.slimes.iter().filter(|slime| slime.is_alive());
    let offsets = alive.map(|slime| slime.position - world.hero.position);
    match offsets.min_by(|first, second| first.length().total_cmp(&second.length())) {
        Some(heading) if world.time > 1.0 => Intent { heading, swings: heading.length() < REACH },
        _ => Intent { heading: Vec2::ZERO, swings: false },
    }
}
