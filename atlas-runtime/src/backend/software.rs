//! Draws a batch on the CPU, by the same rules as the shaders.
//!
//! Each quad is rasterised by its edge functions, with the top-left fill rule, and sampled at the
//! centre of each pixel.

use atlas_runtime::{
    Batch, Bitmap, Camera, Color, Mode, Patch, PixelRect, Quad, TextureCache, TextureDevice,
};

/// Draws batches into an image, for screenshot tests and for machines with no display.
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
    target: Bitmap,
    textures: TextureCache<Bitmap>,
}

impl SoftwareRenderer {
    /// A renderer with a transparent image of this width and height.
    pub fn new(size: [u32; 2]) -> Self {
        Self { target: Bitmap::new(size), textures: TextureCache::default() }
    }

    /// Fills the image with one colour.
    pub fn clear(&mut self, color: Color) {
        self.target.pixels_mut().fill(color.premultiplied().map(to_byte));
    }

    /// Draws `batch` over what the image holds.
    pub fn draw(&mut self, batch: &Batch) {
        let reloaded = batch.reloaded();
        self.textures.sweep(&mut Memory);
        for run in reloaded.as_deref().unwrap_or(batch).runs() {
            for texture in run.pages() {
                self.textures.upload(&mut Memory, texture);
            }
            let slots: Vec<_> = run.pages().filter_map(|page| self.textures.get(page)).collect();
            let (camera, scissor) = (run.camera(), run.scissor(self.target.size()));
            for quad in run.quads {
                let texture = slots.get(quad.mode.slot()).copied();
                rasterize(&mut self.target, quad, texture, &camera, scissor);
            }
        }
    }

    /// What has been drawn.
    pub fn pixels(&self) -> Bitmap {
        Bitmap::from_premultiplied(self.target.size(), self.target.rgba().to_vec())
    }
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

fn rasterize(
    target: &mut Bitmap,
    quad: &Quad,
    texture: Option<&Bitmap>,
    camera: &Camera,
    scissor: PixelRect,
) {
    let vertices = quad.vertices();
    let corners = vertices.map(|vertex| camera.to_screen(vertex.position()).map(f64::from));
    let Some(edges) = Edges::new(corners) else { return };
    let [origin, right, _, below] = vertices.map(|vertex| vertex.texel());
    let tint = vertices[0].tint();
    let sharpness = quad.mode.sharpness() * camera.scale();
    let scissor = [scissor.left, scissor.top, scissor.right, scissor.bottom];
    let [columns, rows] = [0, 1].map(|axis| {
        let low = corners.iter().fold(f64::MAX, |low, corner| low.min(corner[axis]));
        let high = corners.iter().fold(f64::MIN, |high, corner| high.max(corner[axis]));
        (low as u32).max(scissor[axis])..(high.ceil() as u32).min(scissor[axis + 2])
    });
    let width = target.size()[0] as usize;
    let pixels = target.pixels_mut();
    for y in rows {
        for x in columns.clone() {
            let Some([across, down]) = edges.locate([f64::from(x) + 0.5, f64::from(y) + 0.5])
            else {
                continue;
            };
            let texel = |axis: usize| {
                origin[axis]
                    + (right[axis] - origin[axis]) * across
                    + (below[axis] - origin[axis]) * down
            };
            let color = match texture {
                None => [1.0; 4],
                Some(texture) if quad.mode.has(Mode::NEAREST) => fetch(texture, texel(0), texel(1)),
                Some(texture) if sharpness > 0.0 => {
                    coverage(sample(texture, texel(0), texel(1)), sharpness)
                }
                Some(texture) => sample(texture, texel(0), texel(1)),
            };
            blend(&mut pixels[y as usize * width + x as usize], color, tint);
        }
    }
}

/// The four edges of a quad on the screen.
struct Edges {
    /// Each edge as `[a, b, c]`, where `a * x + b * y + c` is 0 on it and `area` on its opposite.
    edges: [[f64; 3]; 4],
    area: f64,
}

impl Edges {
    fn new(corners: [[f64; 2]; 4]) -> Option<Self> {
        let edges: [[f64; 3]; 4] = std::array::from_fn(|index| {
            let ([x0, y0], [x1, y1]) = (corners[index], corners[(index + 1) % 4]);
            [y0 - y1, x1 - x0, x0 * y1 - x1 * y0]
        });
        let area = edges[0][0] * corners[3][0] + edges[0][1] * corners[3][1] + edges[0][2];
        let edges = edges.map(|edge| edge.map(|term| term * area.signum()));
        area.is_normal().then_some(Self { edges, area: area.abs() })
    }

    /// How far across and down the quad a point lies. A point on an edge belongs to the quad right
    /// of or below it, so that neighbours neither overlap nor leave a gap.
    fn locate(&self, [x, y]: [f64; 2]) -> Option<[f32; 2]> {
        let mut depths = [0.0; 4];
        for (depth, &[a, b, c]) in depths.iter_mut().zip(&self.edges) {
            *depth = a * x + b * y + c;
            if *depth < 0.0 || (*depth == 0.0 && (a, b) < (0.0, 0.0)) {
                return None;
            }
        }
        Some([(depths[3] / self.area) as f32, (depths[0] / self.area) as f32])
    }
}

/// The texel that covers a point, clamped to the edge.
fn fetch(texture: &Bitmap, x: f32, y: f32) -> [f32; 4] {
    let [width, height] = texture.size();
    let [r, g, b, a] = texture.pixel([(x as u32).min(width - 1), (y as u32).min(height - 1)]);
    [f32::from(r) / 255.0, f32::from(g) / 255.0, f32::from(b) / 255.0, f32::from(a) / 255.0]
}

fn sample(texture: &Bitmap, x: f32, y: f32) -> [f32; 4] {
    let (left, top) = ((x - 0.5).floor(), (y - 0.5).floor());
    let row = |row| mix(fetch(texture, left, row), fetch(texture, left + 1.0, row), x - 0.5 - left);
    mix(row(top), row(top + 1.0), y - 0.5 - top)
}

fn mix(from: [f32; 4], to: [f32; 4], amount: f32) -> [f32; 4] {
    let channel = |index: usize| from[index] + (to[index] - from[index]) * amount;
    [channel(0), channel(1), channel(2), channel(3)]
}

fn coverage([red, green, blue, _]: [f32; 4], sharpness: f32) -> [f32; 4] {
    let median = red.min(green).max(red.max(green).min(blue));
    [((median - 0.5) * sharpness.max(1.0) + 0.5).clamp(0.0, 1.0); 4]
}

fn blend(pixel: &mut [u8; 4], color: [f32; 4], tint: [f32; 4]) {
    let kept = (1.0 - color[3] * tint[3]) / 255.0;
    let channel =
        |index: usize| to_byte(color[index] * tint[index] + f32::from(pixel[index]) * kept);
    *pixel = [channel(0), channel(1), channel(2), channel(3)];
}

fn to_byte(value: f32) -> u8 {
    (value * 255.0 + 0.5) as u8
}
