//! Everything that a batch can hold looks as it does in the software renderer.

use atlas_runtime::{
    Alpha, Batch, Blend, Camera, Canvas, Color, Corner, Edges, Rect, RoundedBox, SoftwareRenderer,
    Target, TextStyle, Transform,
};
use atlas_wgpu::{DrawError, PageTooLarge};
use fixtures::{art, cut, plain, smooth};
use wgpu::TextureFormat;

use crate::gpu::{AMBER, BACKGROUND, SIZE, Screen, batch, texture};
use crate::software::{TOLERANCE, compare, compare_through};

/// `distance_range` in the fixtures' settings.
const FIELD_RANGE: f32 = 12.0;

fn place() -> Transform {
    Transform::at([30.3, 27.2]).stretch([2.0, -1.5]).anchor([0.5, 0.5])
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
fn text_with_outlines_shadows_and_glows() {
    let screen = &mut Screen::plain();
    let field = TextStyle::new(plain::font::FIELD);
    let outlined = field.outline(2.0, Color::BLACK);
    let all = outlined.shadow([2.0, 3.0], Color::hex(0x00ff00)).glow(3.0, AMBER);
    for (index, style) in [plain::font::BAKED.into(), field, outlined, all].into_iter().enumerate()
    {
        let at = Transform::at([3.25, 2.5]);
        let faded = at.scale(1.5).opacity(0.5);
        let transforms =
            [(at, 1.0), (faded, 1.5), (at.flash(AMBER, 1.0), 1.0), (at.additive(), 1.0)];
        for (transform, scale) in transforms {
            let camera = Camera { zoom: 1.25, ..Camera::default() };
            // A GPU may filter to eight bits, and a field multiplies that step by its range in pixels.
            let step = if index == 0 { 0.0 } else { FIELD_RANGE * scale * camera.zoom };
            let name = format!("style {index}, {transform:?}");
            compare_through(screen, &name, camera, TOLERANCE + step as u8, |it| {
                it.text(style, "Ag", transform);
            });
        }
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn shapes_with_both_kinds_of_edge() {
    let screen = &mut Screen::plain();
    let panel = RoundedBox::new([8.3, 9.6, 41.0, 30.2], 7.0);
    let points = [[5.2, 6.1], [55.7, 12.4], [30.1, 24.9], [50.3, 48.8], [9.6, 40.2]];
    for edges in [Edges::Antialiased, Edges::Hard] {
        let mut check = |name: &str, fill: &dyn Fn(&mut Batch)| {
            compare(screen, &format!("{edges:?} {name}"), |it| {
                it.set_edges(edges);
                fill(it);
            });
        };
        check("circle", &|it| it.circle([30.4, 25.7], 17.3, Color::WHITE));
        check("ring", &|it| it.circle_outline([30.4, 25.7], 17.3, 2.5, AMBER));
        check("arc", &|it| it.arc([30.4, 25.7], 17.3, [0.4, 4.0], 6.0, AMBER));
        check("line", &|it| it.line(points[0], points[3], 1.5, Color::WHITE));
        check("outline", &|it| {
            it.rounded_box(panel.outline(2.0), Transform::default().rotate(0.2))
        });
        check("shadow", &|it| it.rounded_box(panel.soft(8.0), Color::BLACK));
        check("gradient", &|it| it.rounded_box(panel.gradient(AMBER, Color::BLACK), Color::WHITE));
        check("polyline", &|it| it.polyline(&points, 4.0, AMBER));
        check("polygon", &|it| it.polygon(&points, AMBER));
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn shapes_cameras_clips_and_timing_beside_a_depth_buffer() {
    let screen = &mut Screen::plain();
    screen.depth = Some(texture(TextureFormat::Depth32Float, 1));
    for (rotation, start) in [(0.0, 0.0), (0.5, 0.0), (0.0, 1e6)] {
        let viewport = Some(Rect::from([4.0, 2.0, 50.0, 70.0]));
        let camera =
            Camera { position: [start; 2], rotation, zoom: 1.5, viewport, ..Camera::default() };
        let name = format!("a camera turned by {rotation} at {start}");
        compare_through(screen, &name, camera, TOLERANCE, |it| {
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
        software.clear(BACKGROUND);
        software.draw(&scene);
        assert_eq!(
            art::mismatches(&screen.picture(&scene), &software.pixels()),
            0,
            "frame {frame}"
        );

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
    assert_eq!(result, Err(DrawError::PageTooLarge(PageTooLarge { size: [2049, 1], limit: 2048 })));
}
