//! Layout, outline fonts, shaping and distance fields.

mod baking;
mod effects;
mod fading;
mod fields;
mod layout;
mod markup;
mod oracles;
mod pairs;
mod pictures;
mod pixel_fonts;
mod rich;

use atlas_runtime::{Batch, Bitmap, Layout, SoftwareRenderer};

/// A picture of a batch on a transparent ground.
fn render(size: [u32; 2], draw: impl FnOnce(&mut Batch)) -> Bitmap {
    let mut batch = Batch::new();
    draw(&mut batch);
    let mut renderer = SoftwareRenderer::new(size);
    renderer.draw(&batch);
    renderer.pixels()
}

/// The text of each glyph's cluster, from left to right.
fn clusters(layout: &Layout) -> Vec<&str> {
    layout.glyphs().map(|glyph| &layout.text()[glyph.cluster]).collect()
}
