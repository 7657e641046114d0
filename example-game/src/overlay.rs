//! The keys of the scenes and the cost of the last frame, in a corner of every scene.

use atlas_runtime::{Batch, Color, Layout, Stats};
use glam::{Vec2, vec2};

use crate::atlas::font::LABEL;
use crate::scenes::{SCENES, SceneEntry};

const MARGIN: Vec2 = vec2(8.0, 6.0);
const PADDING: Vec2 = vec2(12.0, 4.0);
const BACKGROUND: Color = Color::rgba(10, 12, 28, 210);
const PLAIN: Color = Color::hex(0xb4bcd8);
const CURRENT: Color = Color::hex(0xffd866);

/// It goes through the scene's last camera, and so can share that one's draw call.
pub(crate) fn draw(batch: &mut Batch, current: &SceneEntry, cost: Stats, window_size: Vec2) {
    let layout = lay_out(current, cost);
    let size = Vec2::from(layout.size()).ceil() + 2.0 * PADDING;
    let corner = window_size - size - MARGIN;
    let camera = batch.camera();
    batch.fill([0.0, 0.0, size.x, size.y], camera.overlay(corner).tint(BACKGROUND));
    batch.layout(&layout, camera.overlay(corner + PADDING));
}

fn lay_out(current: &SceneEntry, Stats { quads, draw_calls, .. }: Stats) -> Layout {
    let keys: String = SCENES.iter().map(caption).collect();
    let plural = if draw_calls == 1 { "" } else { "s" };
    let text = format!("{keys}·    {quads} quads, {draw_calls} draw call{plural}");
    let mut layout = Layout::new(LABEL, &text);
    layout.color(0..keys.len(), PLAIN);
    let current = caption(current);
    if let Some(start) = keys.find(&current) {
        layout.color(start..start + current.len(), CURRENT);
    }
    layout
}

fn caption(entry: &SceneEntry) -> String {
    format!("{:?} {}    ", entry.key, entry.name)
}
