//! What the player does, in a form that tests can make up without a window.

use std::collections::HashSet;

use atlas_runtime::miniquad::KeyCode;
use glam::Vec2;

/// Positions are window pixels, from the top-left corner.
#[derive(Clone, Copy, Debug)]
pub enum Input {
    /// The pointer is now here.
    PointerMoved(Vec2),
    /// The left button went down here.
    PointerPressed(Vec2),
    /// The left button came up here.
    PointerReleased(Vec2),
    /// In notches, positive to the left and upwards.
    Wheel(Vec2),
    /// Comes again while the key is held.
    KeyPressed(KeyCode),
    /// The key came up.
    KeyReleased(KeyCode),
    /// What a key types, after the keyboard's layout.
    Character(char),
}

/// Which keys are held.
#[derive(Default)]
pub(crate) struct Keys(HashSet<KeyCode>);

impl Keys {
    pub(crate) fn input(&mut self, input: Input) {
        match input {
            Input::KeyPressed(key) => _ = self.0.insert(key),
            Input::KeyReleased(key) => _ = self.0.remove(&key),
            _ => {}
        }
    }

    pub(crate) fn is_held(&self, key: KeyCode) -> bool {
        self.0.contains(&key)
    }

    /// -1, 0 or 1.
    pub(crate) fn axis(&self, less: KeyCode, more: KeyCode) -> f32 {
        f32::from(self.is_held(more)) - f32::from(self.is_held(less))
    }
}
