//! The screen of a window.

use atlas_runtime::miniquad::RenderingBackend;
use atlas_runtime::{Atlas, Batch, Camera, Color, Destination, Renderer, Stats, Target};

use crate::screen::{Kept, Screen};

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

    fn draw_kept(
        &mut self,
        target: Option<&Target>,
        kept: &mut Kept,
        camera: Camera,
        seconds: f32,
    ) {
        let Self { context, renderer, stats } = self;
        let upload = || renderer.upload_mesh(*context, kept.batch.clone());
        let mesh = kept.mesh.get_or_insert_with(upload).at_time(seconds);
        *stats += renderer.draw_mesh(*context, destination(target), &mesh, camera).expect(FITS);
    }

    fn unload(&mut self, atlas: Atlas) {
        self.renderer.unload(self.context, atlas);
    }
}
