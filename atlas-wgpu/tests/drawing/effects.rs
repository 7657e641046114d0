//! Everything that a batch can hold looks as it does in the software renderer.

use atlas_runtime::{
    Alpha, Batch, Bitmap, Blend, Camera, Canvas, Color, Corner, Rect, SoftwareRenderer, Target,
    TextStyle, Transform,
};
use atlas_wgpu::PageTooLarge;
use fixtures::{art, cut, plain, smooth};
use wgpu::TextureFormat;

use crate::gpu::{BACKGROUND, SIZE, Screen, batch, texture};

const TOLERANCE: u8 = 4;
const AMBER: Color = Color::rgba(255, 200, 40, 180);

fn place() -> Transform {
    Transform::at([30.3, 27.2]).stretch([2.0, -1.5]).anchor([0.5, 0.5])
}

fn in_software(renderer: &mut SoftwareRenderer, batch: &Batch) -> Bitmap {
    renderer.clear(BACKGROUND);
    renderer.draw(batch);
    renderer.pixels()
}

/// Rasterisers round corners differently, which may give a few pixels to the other side of an edge.
#[track_caller]
fn assert_alike(name: &str, ours: Bitmap, expected: Bitmap, tolerance: u8) {
    assert!(expected.pixels().iter().any(|&it| it != expected.pixel([0, 0])), "{name} is blank");
    let [ours, expected] = [ours, expected].map(Bitmap::into_premultiplied);
    let errors = ours.chunks(4).zip(expected.chunks(4)).map(|(ours, expected)| {
        (0..4).map(|channel| ours[channel].abs_diff(expected[channel])).max().unwrap()
    });
    let beyond = Vec::from_iter(errors.filter(|&error| error > tolerance));
    assert!(beyond.len() <= 3, "{name}: pixels differ by over {tolerance}: {beyond:?}");
}

#[track_caller]
fn compare(screen: &mut Screen, name: &str, fill: impl FnOnce(&mut Batch)) {
    let batch = batch(fill);
    let expected = in_software(&mut SoftwareRenderer::new(SIZE), &batch);
    // A GPU may filter to eight bits, and a distance field multiplies that step by its sharpness.
    let sharpness = batch
        .runs()
        .flat_map(|run| run.quads.iter().map(move |it| it.mode.sharpness() * run.camera().scale()))
        .fold(0.0, f32::max);
    assert_alike(name, screen.picture(&batch), expected, TOLERANCE + sharpness as u8);
}

#[test]
#[ignore = "needs Vulkan"]
fn whole_smooth_and_cut_sprites_under_each_effect() {
    let screen = &mut Screen::plain();
    let sprites = [plain::SOFT_PANEL, plain::NEAREST_AT, smooth::SOFT_PANEL, smooth::NEAREST_AT];
    for sprite in sprites.into_iter().chain([cut::LINEAR_H, cut::NEAREST_I]) {
        let mut check = |name: &str, fill: &dyn Fn(&mut Batch)| {
            compare(screen, &format!("{name} of {sprite:?}"), fill);
        };
        check("a tint", &|it| it.sprite(sprite, place().tint(AMBER).rotate(0.4)));
        check("a flash", &|it| it.sprite(sprite, place().flash(AMBER, 0.7).opacity(0.8)));
        check("light", &|it| it.sprite(sprite, place().additive()));
        check("shrinking", &|it| it.sprite(sprite, Transform::at([9.25, 9.125]).scale(0.375)));
        check("a part", &|it| it.sprite_part(sprite, [1.0, 2.0, 8.5, 9.0], place()));
        check("tiles", &|it| it.tiled_from(sprite, [7.0, 3.0], [50.0, 40.0], [2.3, 1.2]));
        check("repeats", &|it| {
            it.tiled(sprite, [9000.0; 2], Transform::at([0.3, 0.2]).scale(0.75))
        });
        check("a triangle", &|it| {
            let corners = [[0.0, 0.0], [1.2, 0.1], [0.1, 1.0]]
                .map(|uv: [f32; 2]| Corner::at(uv.map(|along| along * 40.0)).uv(uv));
            it.textured_triangles(
                sprite,
                &[[corners[0].color(AMBER), corners[1], corners[2]]],
                [4.25, 5.125],
            );
        });
        for blend in [Blend::Multiply, Blend::Screen, Blend::Replace] {
            check(&format!("{blend:?}"), &|it| {
                it.set_blend(blend);
                it.sprite(sprite, place().opacity(0.8));
            });
        }
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn text_with_halos() {
    let screen = &mut Screen::plain();
    let field = TextStyle::new(plain::font::FIELD);
    let outlined = field.outline(2.0, Color::BLACK);
    let all = outlined.shadow([2.0, 3.0], Color::hex(0x00ff00)).glow(3.0, AMBER);
    for (index, style) in [plain::font::BAKED.into(), field, outlined, all].into_iter().enumerate()
    {
        let at = Transform::at([3.25, 2.5]);
        for transform in [at, at.scale(1.5).opacity(0.5), at.flash(AMBER, 1.0), at.additive()] {
            compare(screen, &format!("style {index}, {transform:?}"), |it| {
                it.set_camera(Camera { zoom: 1.25, ..Camera::default() });
                it.text(style, "Ag", transform);
            });
        }
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn shapes_cameras_clips_and_timing_beside_a_depth_buffer() {
    let screen = &mut Screen::plain();
    screen.depth = Some(texture(TextureFormat::Depth32Float, 1));
    for (rotation, start) in [(0.0, 0.0), (0.5, 0.0), (0.0, 1e6)] {
        compare(screen, &format!("a camera turned by {rotation} at {start}"), |it| {
            let viewport = Some(Rect::from([4.0, 2.0, 50.0, 70.0]));
            let position = [start; 2];
            it.set_camera(Camera { position, rotation, zoom: 1.5, viewport, ..Camera::default() });
            it.set_clip_rect(Some([start + 5.0, start + 6.0, 22.0, 20.0].into()));
            it.circle([start + 14.0; 2], 13.0, AMBER);
            it.sprite(cut::LINEAR_B, [start + 2.25; 2]);
            it.set_clip_rect(Some([start + 500.0, start + 500.0, 9.0, 9.0].into()));
            it.rect([start, start, 600.0, 600.0], AMBER);
        });
    }
    for seconds in [0.05, 0.2, 0.33, 0.4] {
        compare(screen, &format!("an animation at {seconds}"), |it| {
            it.animation(plain::anim::RUN, place());
            it.set_time(seconds);
        });
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn targets_and_changing_canvases_in_every_slot() {
    let (mut screen, mut software) = (Screen::plain(), SoftwareRenderer::new(SIZE));
    let (target, mut canvas) = (Target::new([30, 20]), Canvas::new([4, 3]).unwrap());
    for frame in 0..3 {
        canvas.set_pixel([frame, 1], AMBER);
        let scene = batch(|it| {
            it.sprite(plain::TILE, [1.0, 40.0]);
            it.sprite(cut::LINEAR_A, [33.0, 29.0]);
            it.canvas(&canvas, Transform::at([36.0, 2.0]).scale(5.0));
            it.image(&target, [2.0, 3.0]);
            it.sprite(smooth::TILE, [12.0, 40.0]);
        });
        let expected = in_software(&mut software, &scene);
        assert_alike(&format!("frame {frame}"), screen.picture(&scene), expected, TOLERANCE);

        if frame == 0 {
            screen.renderer.clear(&mut screen.encoder, &target, AMBER).unwrap();
            software.clear_target(&target, AMBER);
        }
        let inner = batch(|it| it.sprite(plain::SOFT_PANEL, [frame as f32 * 12.0, 1.0]));
        screen.renderer.draw_to(&mut screen.encoder, &target, &inner).unwrap();
        software.draw_to(Some(&target), &inner).unwrap();
        screen.renderer.unload(plain::ATLAS);
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn a_draw_keeps_its_pixels_when_they_change_before_it_is_submitted() {
    let (mut screen, target) = (Screen::plain(), Target::new([3, 1]));
    let mut canvas = Canvas::new([1, 1]).unwrap();
    let colors = [0xff0000, 0x00ff00, 0x0000ff].map(Color::hex);
    for (x, color) in [0.0, 1.0, 2.0].into_iter().zip(colors) {
        canvas.set_pixel([0, 0], color);
        let scene = batch(|it| it.canvas(&canvas, [x, 0.0]));
        screen.renderer.draw_to(&mut screen.encoder, &target, &scene).unwrap();
    }
    let picture = screen.picture(&batch(|it| it.image(&target, [0.0, 0.0])));
    assert_eq!(picture.pixels()[..3], colors.map(<[u8; 4]>::from));
}

#[test]
#[ignore = "needs Vulkan"]
fn straight_alpha_leaves_no_fringe() {
    let mut first = Screen::plain();
    first.draw(&batch(|it| {
        it.set_blend(Blend::Replace);
        it.rect([0.0, 0.0, 1.0, 9.0], Color::WHITE);
        it.rect([1.0, 0.0, 9.0, 9.0], Color::TRANSPARENT);
    }));
    let mut screen = Screen::plain();
    let image = screen.renderer.image(&first.color, Alpha::Straight);
    let picture = screen.picture(&batch(|it| {
        it.rect([0.0, 0.0, 9.0, 9.0], Color::WHITE);
        it.image(&image, [0.5, 0.0]);
    }));
    assert_eq!(picture.pixel([1, 1]), [255; 4]);
}

#[test]
#[ignore = "needs Vulkan"]
fn opaque_colors_survive_a_trip_through_any_format() {
    use TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgba16Float};
    let scene =
        batch(|it| it.sprite(plain::PANEL, Transform::at([3.0, 4.0]).tint(Color::hex(0xffc080))));
    let mut screen = Screen::plain();
    let expected = screen.picture(&scene);
    for format in [Bgra8Unorm, Bgra8UnormSrgb, Rgba16Float] {
        let mut first = Screen::new(format, 1);
        first.draw(&scene);
        let image = screen.renderer.image(&first.color, Alpha::Straight);
        let ours = screen.picture(&batch(|it| it.image(&image, [0.0, 0.0])));
        assert!(art::difference(&ours, &expected) <= 1, "{format:?}");
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn a_target_that_is_too_large_is_an_error() {
    let mut screen = Screen::plain();
    let result = screen.renderer.clear(&mut screen.encoder, &Target::new([2049, 1]), AMBER);
    assert_eq!(result, Err(PageTooLarge { size: [2049, 1], limit: 2048 }));
}
