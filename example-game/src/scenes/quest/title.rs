//! The title, whose painting has an atlas to itself.

use atlas_runtime::{Batch, Transform, checked_text};

use super::art::PANEL;
use super::art::font::SPEECH;
use super::{PIXEL, VIEW};
use crate::screen::Screen;
use atlas::font::BANNER;

atlas_runtime::include_atlas!(mod atlas = "title");

pub(super) fn draw(batch: &mut Batch, time: f32) {
    let centered_at = |y| Transform::at([VIEW.x / 2.0, y]).anchor([0.5, 0.5]);
    batch.sprite(atlas::PAINTING, Transform::default().scale(PIXEL));
    let name = centered_at(180.0 + 6.0 * (time * 2.0).sin());
    batch.text(BANNER, checked_text!(BANNER, "Quest"), name);
    let help = checked_text!(SPEECH, "Arrows walk. Space swings the sword.");
    batch.nine_patch(PANEL, [130.0, 16.0], centered_at(640.0).scale(PIXEL));
    batch.text(SPEECH, help, centered_at(640.0));
}

pub(super) fn unload(screen: &mut dyn Screen) {
    screen.unload(atlas::ATLAS);
}
