//! Draws a batch on the CPU, by the same rules as the shaders.

mod raster;
mod shade;

use std::fmt;

use atlas_runtime::{Atlas, Batch, Bitmap, Color, Patch, Target, TextureCache, TextureDevice};

use shade::{Shading, to_byte};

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
    /// Premultiplied, as are the textures.
    image: Bitmap,
    textures: TextureCache<Bitmap>,
    has_warned: bool,
}

/// A batch had a [`Material`](crate::Material), which needs a GPU. It was drawn as if it had none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MaterialSkipped;

impl SoftwareRenderer {
    /// A renderer with a transparent image of this width and height.
    pub fn new(size: [u32; 2]) -> Self {
        Self { image: Bitmap::new(size), textures: TextureCache::default(), has_warned: false }
    }

    /// Fills the image with one colour.
    pub fn clear(&mut self, color: Color) {
        self.image.pixels_mut().fill(color.premultiplied().map(to_byte));
    }

    /// Fills a target with one colour.
    pub fn clear_target(&mut self, target: &Target, color: Color) {
        let color = color.premultiplied().map(to_byte);
        let pixels = Bitmap::from_fn(target.size(), |_| color);
        self.textures.insert(&mut Memory, target.texture(), pixels);
    }

    /// Draws `batch` over what the image holds. The first time that it meets a material, it says so
    /// on standard error; [`Self::draw_to`] returns that as an error.
    pub fn draw(&mut self, batch: &Batch) {
        if let Err(skipped) = self.draw_to(None, batch)
            && !std::mem::replace(&mut self.has_warned, true)
        {
            eprintln!("atlas2d: {skipped}");
        }
    }

    /// Draws `batch` over what `target` holds, or the image if that is `None`.
    pub fn draw_to(
        &mut self,
        target: Option<&Target>,
        batch: &Batch,
    ) -> Result<(), MaterialSkipped> {
        let (time, reloaded) = (batch.time(), batch.reloaded());
        let batch = reloaded.as_deref().unwrap_or(batch);
        self.textures.sweep(&mut Memory);
        for texture in batch.textures() {
            self.textures.upload(&mut Memory, texture);
        }
        if let Some(target) = target {
            let held = self.textures.get(target.texture()).cloned();
            let mut pixels = held.unwrap_or_else(|| Bitmap::new(target.size()));
            draw(&mut pixels, &self.textures, batch, time);
            self.textures.insert(&mut Memory, target.texture(), pixels);
        } else {
            draw(&mut self.image, &self.textures, batch, time);
        }
        if batch.runs().any(|run| run.material().is_some()) { Err(MaterialSkipped) } else { Ok(()) }
    }

    /// Frees the pages of `atlas`. They are decoded again if it is drawn again.
    pub fn unload(&mut self, atlas: Atlas) {
        atlas.release(|texture| self.textures.remove(&mut Memory, texture));
    }

    /// What has been drawn.
    pub fn pixels(&self) -> Bitmap {
        Bitmap::from_premultiplied(self.image.size(), self.image.rgba().to_vec())
    }
}

fn draw(image: &mut Bitmap, textures: &TextureCache<Bitmap>, batch: &Batch, time: f32) {
    let size = image.size();
    for run in batch.runs() {
        let slots: Vec<_> = run.pages().filter_map(|page| textures.get(page)).collect();
        let view = run.view(size, false);
        for facet in run.facets(&view).filter(|facet| facet.shows_at(time)) {
            let shading = Shading::new(&run, &facet, slots.get(facet.mode.slot()).copied());
            let points = facet.corners.map(|[x, y, ..]| view.to_screen([x, y]));
            for corners in [[0, 1, 2], [0, 2, 3]] {
                let pixels = image.pixels_mut();
                raster::triangle(
                    corners.map(|index| points[index]),
                    view.scissor,
                    |[x, y], weights| {
                        if view.turned_clip.is_some_and(|slabs| is_outside(slabs, [x, y])) {
                            return;
                        }
                        let center = || view.to_world([x, y].map(|along| f64::from(along) + 0.5));
                        if run.has_pieces() && !facet.holds(center()) {
                            return;
                        }
                        let pixel = &mut pixels[y as usize * size[0] as usize + x as usize];
                        shading.paint(pixel, corners, weights);
                    },
                );
            }
        }
    }
}

fn is_outside(slabs: [[f32; 3]; 2], pixel: [u32; 2]) -> bool {
    let [x, y] = pixel.map(|along| along as f32 + 0.5);
    slabs.iter().any(|[a, b, c]| !(0.0..=1.0).contains(&(a * x + b * y + c)))
}

struct Memory;

impl TextureDevice for Memory {
    type Handle = Bitmap;

    fn create(&mut self, whole: Patch) -> Bitmap {
        Bitmap::from_rgba(whole.rect.size(), whole.rgba)
    }

    fn update(&mut self, copy: &mut Bitmap, part: Patch) {
        let [x, y, width, height] = part.rect.to_array();
        copy.copy_from(&self.create(part), [0, 0, width, height], [x, y]);
    }

    fn delete(&mut self, _: Bitmap) {}
}

impl fmt::Display for MaterialSkipped {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the software renderer runs no shaders, and drew without the material")
    }
}

impl std::error::Error for MaterialSkipped {}
