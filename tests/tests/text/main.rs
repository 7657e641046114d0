//! Layout, outline fonts, shaping and distance fields.

mod accents;
mod baking;
mod effects;
mod fading;
mod fields;
mod fitting;
mod formats;
mod layout;
mod markup;
mod oracles;
mod overlap;
mod pairs;
mod pictures;
mod pixel_fonts;
mod rich;
mod variations;

use atlas_runtime::{Batch, Bitmap, Expansion, Layout, Renderer, SoftwareRenderer};
use atlas_tests::gl::Gl;
use atlas_tests::truetype::TrueType;
use atlas_tests::{Folder, art};

/// A folder with the font `F`, and these settings for it.
fn folder_of(font: &TrueType, settings: &str) -> Folder {
    let folder = Folder::new();
    folder.write("f.ttf", font.to_bytes()).write("atlas.toml", format!("[font.f]\n{settings}"));
    folder
}

/// The ink of a character, and its advance.
fn baked(font: &TrueType, settings: &str, character: char) -> (Bitmap, f32) {
    let atlas = folder_of(font, settings).build();
    let (region, advance) = atlas.glyph(atlas.font("F"), character);
    let ([left, top], [width, height]) = (region.offset, region.trimmed_size());
    (atlas.pixels(region).crop([left, top, width, height].map(u32::from)), advance)
}

/// A picture of a batch on a transparent ground.
fn render(size: [u32; 2], draw: impl FnOnce(&mut Batch)) -> Bitmap {
    let mut batch = Batch::new();
    draw(&mut batch);
    let mut renderer = SoftwareRenderer::new(size);
    renderer.draw(&batch);
    renderer.pixels()
}

/// OpenGL draws `scene` in one call a pass, within `tolerance` of the software renderer.
#[track_caller]
fn assert_opengl_agrees(size: [u32; 2], scene: impl Fn(&mut Batch), tolerance: u8) {
    let expected = render(size, &scene);
    for expansion in [Expansion::Instances, Expansion::Vertices] {
        let (mut gl, mut batch) = (Gl::new(size), Batch::new());
        let mut renderer = Renderer::with_expansion(&mut gl.ctx, expansion);
        scene(&mut batch);
        let stats = gl.draw(&mut renderer, &batch);
        assert_eq!(stats.draw_calls, 1 + stats.group_passes);
        let difference = art::difference(&gl.pixels(), &expected);
        assert!(difference <= tolerance, "{expansion:?}: {difference}");
    }
}

/// The text of each glyph's cluster, from left to right.
fn clusters(layout: &Layout) -> Vec<&str> {
    layout.glyphs().map(|glyph| &layout.text()[glyph.cluster]).collect()
}
