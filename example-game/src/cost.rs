//! What a frame would ask of a GPU.

use std::mem;

use atlas_runtime::backend::{Backend, Call, Frontend, Pass, Patch, Surface};
use atlas_runtime::{Atlas, Batch, Color, DrawError, Expansion, Stats, Target};

use crate::screen::Screen;

const FITS: &str = "the game's pages and targets are small enough";

/// A screen that counts and draws nothing.
pub(crate) struct Counter {
    frontend: Frontend<(), ()>,
    size: [u32; 2],
    stats: Stats,
}

impl Counter {
    pub(crate) fn new(size: [u32; 2]) -> Self {
        Self { frontend: Frontend::new(4096, Expansion::Instances), size, stats: Stats::default() }
    }

    pub(crate) fn count(&mut self, draw: impl FnOnce(&mut dyn Screen)) -> Stats {
        draw(self);
        mem::take(&mut self.stats)
    }

    fn surface<'a>(&self, target: Option<&'a Target>) -> Surface<'a> {
        target.map_or(Surface::Screen { size: self.size, is_multisampled: false }, Surface::Target)
    }
}

impl Screen for Counter {
    fn clear(&mut self, _: &Target, _: Color) {}

    fn draw(&mut self, target: Option<&Target>, batch: &Batch) {
        let surface = self.surface(target);
        self.stats += self.frontend.draw(&mut Idle, surface, batch).expect(FITS);
    }

    fn unload(&mut self, _: Atlas) {}
}

struct Idle;

impl Backend for Idle {
    type Texture = ();
    type Buffer = ();

    fn create_texture(&mut self, _: [u32; 2], _: Option<&[u8]>) {}

    fn update_texture(&mut self, (): &mut (), _: &[Patch]) {}

    fn create_buffer(&mut self, _: &[u8]) {}

    fn begin_pass(&mut self, _: Pass<'_, ()>, _: Option<Color>) {}

    fn draw(&mut self, _: Call<'_, (), ()>) -> Result<(), DrawError> {
        Ok(())
    }
}
