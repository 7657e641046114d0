//! Draws a batch on the CPU: `corner` and `pixel` are a plain port of the two stages of the shader.

mod corner;
mod cpu;
mod pixel;
mod raster;

use atlas_runtime::backend::{Frontend, Surface};
use atlas_runtime::{
    Batch, Bitmap, Camera, Color, DrawError, Expansion, Mesh, Pages, Stats, Target,
};

use cpu::{Cpu, Texture};

/// Draws batches into an image, for screenshot tests and for machines with no display. It draws
/// all but the shaders of materials.
///
/// ```
/// # use atlas_runtime::{Batch, Color, SoftwareRenderer};
/// let mut batch = Batch::new();
/// batch.rect([2.0, 0.0, 2.0, 4.0], Color::hex(0xff0000));
/// let mut renderer = SoftwareRenderer::new([4, 4]);
/// renderer.clear(Color::BLACK);
/// renderer.draw(&batch);
/// assert_eq!(renderer.pixels().pixel([3, 1]), [255, 0, 0, 255]);
/// ```
#[derive(Debug)]
pub struct SoftwareRenderer {
    frontend: Frontend<Texture, Vec<u32>>,
    cpu: Cpu,
    size: [u32; 2],
    has_warned: bool,
}

impl SoftwareRenderer {
    /// A renderer with a transparent image of this width and height.
    pub fn new(size: [u32; 2]) -> Self {
        let frontend = Frontend::new(u32::MAX, Expansion::Vertices);
        Self { frontend, cpu: Cpu::new(size), size, has_warned: false }
    }

    /// Fills the image with one colour.
    pub fn clear(&mut self, color: Color) {
        self.fill(None, color);
    }

    /// Fills a target with one colour.
    pub fn clear_target(&mut self, target: &Target, color: Color) {
        self.fill(Some(target), color);
    }

    /// Draws `batch` over what the image holds. The first time that [`Self::draw_to`] would return
    /// an error, as for a material, it says so on standard error.
    pub fn draw(&mut self, batch: &Batch) -> Stats {
        self.draw_to(None, batch).unwrap_or_else(|error| {
            if !std::mem::replace(&mut self.has_warned, true) {
                eprintln!("atlas2d: {error}");
            }
            Stats::default()
        })
    }

    /// Draws `batch` over what `target` holds, or the image if that is `None`.
    pub fn draw_to(&mut self, target: Option<&Target>, batch: &Batch) -> Result<Stats, DrawError> {
        let surface = self.surface(target);
        let drawn = self.frontend.draw(&mut self.cpu, surface, batch);
        self.cpu.finish().and(drawn)
    }

    /// Draws `mesh` through `camera` likewise.
    pub fn draw_mesh(
        &mut self,
        target: Option<&Target>,
        mesh: &Mesh,
        camera: Camera,
    ) -> Result<Stats, DrawError> {
        let surface = self.surface(target);
        let drawn = self.frontend.draw_mesh(&mut self.cpu, surface, mesh, camera);
        self.cpu.finish().and(drawn)
    }

    /// Decodes and uploads the pages of an atlas now, so that no frame waits for them. The page of a
    /// sprite is decoded in the background, and uploaded by a later draw.
    pub fn preload(&mut self, pages: impl Into<Pages>) -> Result<Stats, DrawError> {
        self.frontend.preload(&mut self.cpu, pages)
    }

    /// Whether drawing an atlas or a sprite would decode nothing.
    pub fn is_loaded(&self, pages: impl Into<Pages>) -> bool {
        self.frontend.is_loaded(pages)
    }

    /// Frees the longest unused textures whenever all would take more than `bytes`. They come back
    /// when they are drawn. Targets, and what one batch needs at once, always stay.
    pub fn set_memory_budget(&mut self, bytes: usize) {
        self.frontend.set_memory_budget(bytes);
    }

    /// What its textures take now.
    pub fn texture_bytes(&self) -> usize {
        self.frontend.texture_bytes()
    }

    /// Frees the pages of an atlas or a sprite. They are decoded again if it is drawn again.
    pub fn unload(&mut self, pages: impl Into<Pages>) {
        self.frontend.unload(&mut self.cpu, pages);
    }

    /// What has been drawn.
    pub fn pixels(&self) -> Bitmap {
        Bitmap::from_premultiplied(self.size, self.cpu.screen())
    }

    fn fill(&mut self, target: Option<&Target>, color: Color) {
        let surface = self.surface(target);
        self.frontend.clear(&mut self.cpu, surface, color).expect("no target is too large");
        let _ = self.cpu.finish();
    }

    fn surface<'a>(&self, target: Option<&'a Target>) -> Surface<'a> {
        target.map_or(Surface::Screen { size: self.size, is_multisampled: false }, Surface::Target)
    }
}
