//! What the keeper of the fire says, a letter at a time.

use atlas_runtime::{Batch, Color, Layout, Markup, Span, TextStyle, Transform};
use glam::{Vec2, vec2};

use super::art::font::{BOLD, SPEECH};
use super::{PIXEL, VIEW, art};

const WORDS: &str = "The [foe]slimes[/foe] have crept out of the wood again. \
    Chase them off, and take care of your [heart] tonight.";
const LETTERS_A_SECOND: f32 = 45.0;
const OPEN_SECONDS: f32 = 7.0;
const SIZE: Vec2 = vec2(760.0, 116.0);

pub(super) struct Dialogue {
    layout: Layout,
    seconds: f32,
}

impl Dialogue {
    pub(super) fn new() -> Self {
        let markup = Markup::new()
            .tag("foe", Span::PLAIN.font(BOLD).color(Color::hex(0xf898e0)))
            .sprite("heart", art::HEART, Span::PLAIN.scale(3.0).raise(-3.0));
        let text = markup.parse(WORDS, &[]).expect("the markup is well formed");
        let style = TextStyle::new(SPEECH).wrap(SIZE.x - 150.0);
        Self { layout: Layout::rich(style, &text), seconds: 0.0 }
    }

    pub(super) fn update(&mut self, is_in_earshot: bool, seconds: f32) {
        self.seconds += seconds;
        if is_in_earshot && self.seconds > OPEN_SECONDS {
            self.seconds = 0.0;
        }
    }

    pub(super) fn draw(&self, batch: &mut Batch) {
        if self.seconds > OPEN_SECONDS {
            return;
        }
        let corner = vec2((VIEW.x - SIZE.x) / 2.0, VIEW.y - SIZE.y - 48.0);
        batch.nine_patch(art::PANEL, SIZE / PIXEL, Transform::at(corner).scale(PIXEL));
        batch.sprite(art::KEEPER, Transform::at(corner + vec2(64.0, 92.0)).scale(PIXEL));
        let typed = (self.seconds * LETTERS_A_SECOND) as usize;
        batch.layout_with(&self.layout, corner + vec2(120.0, 28.0), |glyph| {
            (glyph.index < typed).then(Transform::default)
        });
    }
}
