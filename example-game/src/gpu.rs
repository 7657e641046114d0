//! The screen of a window.

use atlas_runtime::miniquad::RenderingBackend;
use atlas_runtime::{Atlas, Batch, Color, Destination, Renderer, Stats, Target};

use crate::screen::Screen;

const FITS: &str = "the game's pages and targets are small enough for any device";

pub(crate) struct Gpu<'a> {
    pub(crate) context: &'a mut dyn RenderingBackend,
    pub(crate) renderer: &'a mut Renderer,
    pub(crate) stats: Stats,
}

fn destination(target: Option<&Target>) -> Destination<'_> {
    target.map_or(None.into(), Destination::from)
}

impl Screen for Gpu<'_> {
    fn clear(&mut self, target: &Target, color: Color) {
        self.renderer.clear(self.context, target, color).expect(FITS);
    }

    fn draw(&mut self, target: Option<&Target>, batch: &Batch) {
        self.stats += self.renderer.draw_to(self.context, destination(target), batch).expect(FITS);
    }

    fn unload(&mut self, atlas: Atlas) {
        self.renderer.unload(self.context, atlas);
    }
}
