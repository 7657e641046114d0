//! The pause menu, which fades as one picture.

use atlas_runtime::miniquad::KeyCode;
use atlas_runtime::{Batch, Color, Rect, RoundedBox, TextStyle, Transform};
use glam::Vec2;

use super::INK;
use super::art::font::MENU;

const FADE_SECONDS: f32 = 0.3;
const PAPER: Color = Color::hex(0xfff4dc);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Choice {
    #[default]
    Resume,
    Restart,
}

#[derive(Default)]
pub(super) struct Menu {
    pub(super) is_open: bool,
    choice: Choice,
    opacity: f32,
}

impl Menu {
    /// Returns what the key has chosen.
    pub(super) fn press(&mut self, key: KeyCode) -> Option<Choice> {
        match key {
            KeyCode::Escape => (self.is_open, self.choice) = (!self.is_open, Choice::Resume),
            KeyCode::Up if self.is_open => self.choice = Choice::Resume,
            KeyCode::Down if self.is_open => self.choice = Choice::Restart,
            KeyCode::Enter if self.is_open => {
                self.is_open = false;
                return Some(self.choice);
            }
            _ => {}
        }
        None
    }

    pub(super) fn update(&mut self, seconds: f32) {
        let change = if self.is_open { seconds } else { -seconds } / FADE_SECONDS;
        self.opacity = (self.opacity + change).clamp(0.0, 1.0);
    }

    pub(super) fn draw(&self, batch: &mut Batch, screen: Vec2) {
        batch.rect([0.0, 0.0, screen.x, screen.y], INK.opacity(0.45 * self.opacity));
        batch.group(Transform::at(screen / 2.0).opacity(self.opacity), |batch| {
            let panel = RoundedBox::new(Rect::from_center(Vec2::ZERO, [400.0, 320.0]), 28.0);
            batch.rounded_box(panel.soft(24.0), Transform::at([0.0, 12.0]).tint(INK.opacity(0.6)));
            batch.rounded_box(panel.gradient(PAPER, Color::hex(0xf0d8b0)), Color::WHITE);
            batch.rounded_box(panel.outline(4.0), INK);
            label(batch, "Paused", -104.0, INK);
            for (choice, text, y) in
                [(Choice::Resume, "Resume", -12.0), (Choice::Restart, "Restart", 80.0)]
            {
                let [fill, letters] = if choice == self.choice {
                    [Color::hex(0xd86028), PAPER]
                } else {
                    [PAPER, INK]
                };
                batch.rounded_rect(Rect::from_center([0.0, y], [312.0, 72.0]), 20.0, fill);
                label(batch, text, y, letters);
            }
        });
    }
}

fn label(batch: &mut Batch, text: &str, y: f32, color: Color) {
    batch.text(TextStyle::new(MENU).color(color), text, Transform::at([0.0, y]).anchor([0.5, 0.5]));
}
