//! Draws do not disturb each other, however they are submitted.

use atlas_runtime::{Batch, Bitmap, Camera, Canvas, Color, Transform};
use atlas_wgpu::Attachments;
use fixtures::art;

use crate::gpu::{BACKGROUND, SIZE, Screen, batch};

fn color(column: u32) -> Color {
    Color::rgba(column as u8 * 4, 255 - column as u8 * 4, 0, 255)
}

/// A column whose colour passes through a canvas and a scratch target, and whose place through
/// uniforms. Those of all columns fill more than one buffer.
fn column(canvas: &mut Canvas, x: u32) -> Batch {
    canvas.set_pixel([0, 0], color(x));
    batch(|it| {
        it.set_camera(Camera { position: [-(x as f32), 0.0], ..Camera::default() });
        it.group(Transform::default().opacity(0.6), |it| {
            for y in (0..SIZE[1]).cycle().take(500) {
                it.canvas(canvas, [0.0, y as f32]);
            }
        });
    })
}

fn columns() -> Bitmap {
    Bitmap::from_fn(SIZE, |[x, _]| {
        let [top, below] = [color(x), BACKGROUND].map(|it| <[u8; 4]>::from(it).map(f32::from));
        [0, 1, 2, 3].map(|it| (top[it] * 0.6 + below[it] * 0.4).round() as u8)
    })
}

#[test]
#[ignore = "needs Vulkan"]
fn many_draws_in_one_pass_in_several_frames() {
    let (mut screen, mut canvas) = (Screen::plain(), Canvas::new([1, 1]).unwrap());
    for frame in 0..3 {
        screen.in_pass(|renderer, pass, attachments| {
            for x in (0..SIZE[0]).map(|x| (x + frame * 7) % SIZE[0]) {
                renderer.draw(pass, attachments, &column(&mut canvas, x)).unwrap();
            }
        });
        assert_eq!(art::mismatches(&screen.read(), &columns()), 0, "frame {frame}");
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn an_encoder_that_waits_while_others_run() {
    let (mut screen, mut canvas) = (Screen::plain(), Canvas::new([1, 1]).unwrap());
    screen.in_pass(|renderer, pass, attachments| {
        for x in 0..SIZE[0] {
            renderer.draw(pass, attachments, &column(&mut canvas, x)).unwrap();
        }
    });
    let mut other = Screen::plain();
    let (view, attachments) =
        (other.color.create_view(&Default::default()), Attachments::of(&other.color));
    for x in [9, 5, 7] {
        let scene = column(&mut canvas, x);
        screen.renderer.draw_to_view(&mut other.encoder, &view, attachments, &scene).unwrap();
        other.read();
    }
    assert_eq!(art::mismatches(&screen.read(), &columns()), 0);
}
