//! What batches look like, in software and on real OpenGL.

mod allocator;
mod batching;
mod camera;
mod canvases;
mod clips;
mod collision;
mod coverage;
mod cut;
mod density;
mod devices;
mod dialogue;
mod edges;
mod effects;
mod follow;
mod groups;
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

use std::cell::RefCell;

use atlas_runtime::{Batch, Bitmap, Color, Expansion, PixelRect, Renderer, SoftwareRenderer};
use atlas_tests::gl::Gl;

const BACKGROUND: Color = Color::hex(0x406080);

fn software(size: [u32; 2], draw: impl FnOnce(&mut Batch)) -> Bitmap {
    let mut renderer = SoftwareRenderer::new(size);
    renderer.clear(BACKGROUND);
    renderer.draw(&filled(draw));
    renderer.pixels()
}

/// Has `check` render in such contexts, with each expansion. One serves until the size changes,
/// because each compiles its shaders anew.
fn opengl(context: fn([u32; 2]) -> Gl, check: impl Fn(Render<'_>)) {
    for expansion in [Expansion::Instances, Expansion::Vertices] {
        let current = RefCell::new(None);
        check(&|size, draw| {
            let mut current = current.borrow_mut();
            current.take_if(|(old_size, _, _)| *old_size != size);
            let (_, renderer, gl) = current.get_or_insert_with(|| {
                let mut gl = context(size);
                (size, Renderer::with_expansion(&mut gl.ctx, expansion), gl)
            });
            gl.clear(BACKGROUND);
            gl.draw(renderer, &filled(draw));
            gl.pixels()
        });
    }
}

fn filled(draw: impl FnOnce(&mut Batch)) -> Batch {
    let mut batch = Batch::new();
    draw(&mut batch);
    batch
}

fn pixels(size: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
    PixelRect::new([0, 0], size).pixels()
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
            $(#[test]
            #[ignore = "needs OpenGL"]
            fn $check() {
                crate::opengl(atlas_tests::gl::Gl::new, super::$check);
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
