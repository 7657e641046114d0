//! Who steers the hero: the game itself, until a key is pressed.

use std::collections::HashSet;

use atlas_runtime::miniquad::KeyCode;
use glam::{Vec2, vec2};

use super::hero::{Intent, REACH};
use super::world::World;
use crate::input::Input;

#[derive(Default)]
pub(super) struct Controls {
    /// `None` before the first key.
    held: Option<HashSet<KeyCode>>,
}

impl Controls {
    pub(super) fn is_manual(&self) -> bool {
        self.held.is_some()
    }

    pub(super) fn input(&mut self, input: Input) {
        if let Input::KeyPressed(key) = input {
            self.held.get_or_insert_default().insert(key);
        } else if let (Input::KeyReleased(key), Some(held)) = (input, &mut self.held) {
            held.remove(&key);
        }
    }

    pub(super) fn intent(&self, world: &World) -> Intent {
        let Some(held) = &self.held else { return hunt(world) };
        let pressure = |key| f32::from(held.contains(&key));
        let across = pressure(KeyCode::Right) - pressure(KeyCode::Left);
        let down = pressure(KeyCode::Down) - pressure(KeyCode::Up);
        Intent { heading: vec2(across, down), swings: held.contains(&KeyCode::Space) }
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
