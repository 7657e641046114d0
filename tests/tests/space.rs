//! The room that canvases share. It is one for the process, so these tests have a program to
//! themselves and take turns.

use std::process::Command;
use std::sync::Mutex;
use std::{env, iter};

use atlas_runtime::backend::{Backend, Call, Frontend, Pass, Patch, Surface, Texture};
use atlas_runtime::{Batch, Bitmap, Canvas, Color, DrawError, Expansion, Renderer, Shape};
use atlas_tests::gl::Gl;
use atlas_tests::text::font::HUGE;
use atlas_tests::{Run, atlas};

static TURN: Mutex<()> = Mutex::new(());

/// The largest canvas there is, which needs an empty page.
fn whole_page() -> Result<Canvas, atlas_runtime::NoRoom> {
    Canvas::new([4093, 4093])
}

#[test]
#[ignore = "slow"]
fn a_hundred_thousand_canvases_leak_nothing_and_a_full_space_says_so() {
    let _turn = TURN.lock();
    let mut random = fastrand::Rng::with_seed(1);
    let mut alive = Vec::new();
    for _ in 0..100_000 {
        alive.push(Canvas::new([random.u32(1..100), random.u32(1..100)]).unwrap());
        if alive.len() > 200 {
            alive.swap_remove(random.usize(..200));
        }
    }
    alive.clear();

    alive.extend((0..15).map(|_| whole_page().expect("every page is empty again")));
    assert!(whole_page().unwrap_err().to_string().contains("drop some canvases"));
    alive.pop();
    assert!(whole_page().is_ok());
    for size in [[0, 5], [4094, 1], [u32::MAX; 2]] {
        assert!(Canvas::new(size).unwrap_err().to_string().contains("from 1 to 4093 pixels"));
    }
}

/// A glyph stays in its cache, where it would take room from the other tests, so this one runs in a
/// process of its own.
#[test]
fn glyphs_are_made_when_canvases_have_taken_all_the_room() {
    let _turn = TURN.lock();
    if env::var_os("ATLAS_TEST_IS_ALONE").is_none() {
        let mut alone = Command::new(env::current_exe().unwrap());
        alone.arg("glyphs_are_made_when").env("ATLAS_TEST_IS_ALONE", "1");
        assert!(Run::of(&mut alone).output().contains("1 passed"));
        return;
    }
    let mut canvases = Vec::new();
    for side in [4093, 2045, 500, 100] {
        canvases.extend(iter::from_fn(|| Canvas::new([side; 2]).ok()));
    }
    let mut batch = Batch::new();
    batch.text(HUGE, "W", [0.0, 0.0]);
    assert_eq!(batch.runs().flat_map(|run| run.quads).count(), 1);
}

#[test]
#[ignore = "needs OpenGL"]
fn two_renderers_upload_only_the_changes() {
    let _turn = TURN.lock();
    let mut gl = Gl::new([8, 8]);
    let mut renderers = [(); 2].map(|()| Renderer::new(&mut gl.ctx));
    let mut canvas = Canvas::from_sprite(atlas::GROUND, 128).unwrap();
    let mut batch = Batch::new();
    batch.sprite(atlas::TILE, [0.0, 0.0]);
    batch.canvas(&canvas, [0.0, 0.0]);
    let mut uploaded = || {
        let [first, second] = renderers.each_mut().map(|renderer| gl.draw(renderer, &batch));
        assert_eq!((first.draw_calls, first), (1, second));
        first.uploaded_bytes
    };
    let crater = |center| Shape::Circle { center, radius: 8.0 };
    assert!(uploaded() > 1024 * 1024 * 4);
    assert_eq!(uploaded(), 0);
    canvas.erase(crater([500.0, 500.0]));
    assert_eq!(uploaded(), 16 * 16 * 4);
    canvas.erase(crater([500.0, 500.0]));
    assert_eq!(uploaded(), 0);
    canvas.erase(crater([20.0, 20.0]));
    canvas.erase(crater([1000.0, 1000.0]));
    assert_eq!(uploaded(), 2 * 16 * 16 * 4);
}

/// A back end that only keeps textures.
#[derive(Default)]
struct Memory {
    alive: usize,
    /// The first texture of the last call.
    drawn: Option<Bitmap>,
}

impl Backend for Memory {
    type Texture = Bitmap;
    type Buffer = ();

    fn create_texture(&mut self, size: [u32; 2], rgba: Option<&[u8]>) -> Bitmap {
        self.alive += 1;
        Bitmap::from_rgba(size, rgba.expect("there is no target").to_vec())
    }

    fn update_texture(&mut self, copy: &mut Bitmap, parts: &[Patch]) {
        for Patch { rect, rgba } in parts {
            let [x, y, width, height] = rect.to_array();
            let part = Bitmap::from_rgba([width, height], rgba.clone());
            copy.copy_from(&part, [0, 0, width, height], [x, y]);
        }
    }

    fn free_texture(&mut self, _: Bitmap) {
        self.alive -= 1;
    }

    fn create_buffer(&mut self, _: &[u8]) {}

    fn begin_pass(&mut self, _: Pass<'_, Bitmap>, _: Option<Color>) {}

    fn draw(&mut self, call: Call<'_, Bitmap, ()>) -> Result<(), DrawError> {
        self.drawn = call.textures[0].cloned();
        Ok(())
    }
}

/// A renderer outside the crate.
struct Reader {
    frontend: Frontend<Bitmap, ()>,
    memory: Memory,
}

impl Reader {
    fn new() -> Self {
        Self { frontend: Frontend::new(4096, Expansion::Instances), memory: Memory::default() }
    }

    /// Returns the bytes that were uploaded.
    fn draw(&mut self, batch: &Batch) -> usize {
        let screen = Surface::Screen { size: [8, 8], is_multisampled: false };
        self.frontend.draw(&mut self.memory, screen, batch).unwrap().uploaded_bytes
    }

    /// Its copy of the page that `canvas` lies on.
    fn copy_of(&mut self, canvas: &Canvas) -> Bitmap {
        self.draw(&batch_of(canvas));
        self.memory.drawn.take().unwrap()
    }
}

fn batch_of(canvas: &Canvas) -> Batch {
    let mut batch = Batch::new();
    batch.canvas(canvas, [0.0, 0.0]);
    batch
}

fn texture_of(canvas: &Canvas) -> Texture {
    batch_of(canvas).runs().flat_map(|run| run.pages()).next().unwrap().clone()
}

#[test]
fn room_comes_back_and_pages_fit_a_small_device() {
    let _turn = TURN.lock();
    let _fills_the_first_page = Canvas::new([2045, 2045]).unwrap();
    let (small, mut reader) = (Canvas::new([20, 20]).unwrap(), Reader::new());
    assert_eq!(reader.copy_of(&small).size(), [2048, 32]);
    let large = Canvas::new([2000, 1500]).unwrap();
    assert_eq!(texture_of(&large), texture_of(&small));
    assert_eq!(reader.copy_of(&small).size(), [2048, 2048]);
    drop(large);
    assert_eq!(reader.copy_of(&small).size(), [2048, 32]);

    reader.draw(&Batch::new());
    assert_eq!(reader.memory.alive, 1);
    drop(small);
    reader.draw(&Batch::new());
    assert_eq!(reader.memory.alive, 0);
}

#[test]
fn a_canvas_that_lives_for_a_frame_uploads_only_itself() {
    let _turn = TURN.lock();
    let mut reader = Reader::new();
    let uploads = [(); 5].map(|()| reader.draw(&batch_of(&Canvas::new([8, 200]).unwrap())));
    assert_eq!(uploads[2..], [10 * 202 * 4; 3]);
}

#[test]
fn copies_catch_up_however_far_behind_they_are() {
    let _turn = TURN.lock();
    let mut random = fastrand::Rng::with_seed(3);
    let mut canvas = Canvas::new([900, 12]).unwrap();
    let mut readers = [1, 3, 29].map(|period| (period, Reader::new()));
    for frame in 0..60 {
        for _ in 0..[1, 5, 400][frame % 3] {
            let color = Color::rgba(random.u8(..), 1, 2, random.u8(..));
            canvas.set_pixel([random.u32(..900), random.u32(..12)], color);
        }
        let expected = Reader::new().copy_of(&canvas);
        for (_, reader) in readers.iter_mut().filter(|(period, _)| frame % period == 0) {
            assert!(reader.copy_of(&canvas) == expected, "frame {frame}");
        }
    }
}

#[test]
fn a_trail_of_craters_uploads_only_the_newest() {
    let _turn = TURN.lock();
    let (mut canvas, mut reader) = (Canvas::from_sprite(atlas::GROUND, 32).unwrap(), Reader::new());
    reader.draw(&batch_of(&canvas));
    for step in 1..20 {
        canvas.erase(Shape::Circle { center: [10.0 * step as f32; 2], radius: 8.0 });
        assert_eq!(reader.draw(&batch_of(&canvas)), 16 * 16 * 4);
    }
}
