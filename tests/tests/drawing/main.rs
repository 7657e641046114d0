//! What batches look like, in software and on real OpenGL.

mod allocator;
mod batching;
mod camera;
mod canvases;
mod clips;
mod collision;
mod cut;
mod devices;
mod dialogue;
mod effects;
mod images;
mod invisible;
mod levels;
mod lifetimes;
mod loose;
mod materials;
mod order;
mod pieces;
mod sampling;
mod shapes;
mod smoothing;
mod text;
mod values;

use atlas_runtime::{Batch, Bitmap, Color, Expansion, Renderer, SoftwareRenderer};
use atlas_tests::gl::Gl;

const BACKGROUND: Color = Color::hex(0x406080);

fn software(size: [u32; 2], draw: impl FnOnce(&mut Batch)) -> Bitmap {
    let mut batch = Batch::new();
    draw(&mut batch);
    let mut renderer = SoftwareRenderer::new(size);
    renderer.clear(BACKGROUND);
    renderer.draw(&batch);
    renderer.pixels()
}

fn opengl(expansion: Expansion, size: [u32; 2], draw: impl FnOnce(&mut Batch)) -> Bitmap {
    let mut batch = Batch::new();
    draw(&mut batch);
    let mut gl = Gl::new(size);
    let mut renderer = Renderer::with_expansion(&mut gl.ctx, expansion);
    gl.clear(BACKGROUND);
    gl.draw(&mut renderer, &batch);
    gl.pixels()
}

/// One of the three ways to get a picture of a batch.
type Render<'a> = &'a dyn Fn([u32; 2], &dyn Fn(&mut Batch)) -> Bitmap;

/// Makes two tests of each function that takes a [`Render`]: in software, and both ways on OpenGL.
macro_rules! on_every_renderer {
    ($($check:ident),* $(,)?) => {
        mod in_software {
            $(#[test]
            fn $check() {
                super::$check(&|size, draw| crate::software(size, draw));
            })*
        }

        mod on_opengl {
            use atlas_runtime::Expansion;

            $(#[test]
            #[ignore = "needs OpenGL"]
            fn $check() {
                for expansion in [Expansion::Instances, Expansion::Vertices] {
                    super::$check(&|size, draw| crate::opengl(expansion, size, draw));
                }
            })*
        }
    };
}
use on_every_renderer;

/// The source of a sprite of the test atlas.
fn source(name: &str) -> Bitmap {
    atlas_tests::art::samples().into_iter().find(|(other, _)| other == name).expect("a sample").1
}

fn blank(size: [u32; 2]) -> Bitmap {
    Bitmap::from_fn(size, |_| BACKGROUND.into())
}
