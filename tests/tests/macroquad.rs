//! `atlas2d-macroquad`, against macroquad's own drawing. A process has one window, so one test makes
//! all the checks.

use std::env;
use std::process::Command;

use atlas_macroquad::{self as ours, Batch, Bitmap, Convert, Target, Transform, draw};
use atlas_tests::text::font::SANS;
use atlas_tests::{Run, art, atlas};
use macroquad::prelude::*;

const SIZE: [u32; 2] = [240, 180];
const BEHIND: Color = Color::from_rgba(64, 96, 128, 255);

#[test]
#[ignore = "needs a display"]
fn it_draws_as_macroquad_does() {
    let [window_width, window_height] = SIZE.map(|side| side as i32);
    let conf =
        Conf { window_width, window_height, high_dpi: true, sample_count: 0, ..Conf::default() };
    macroquad::Window::from_config(conf, async {
        next_frame().await;
        let font = load_ttf_font_from_bytes(dejavu::sans::regular()).unwrap();
        for setting in settings() {
            sprites_equal_loose_textures(&setting);
            shapes_and_text_land_alike(&setting, &font);
        }
        painters_order_and_state_are_kept();
        a_last_clip_hides_nothing_before_it();
        a_view_of_no_size_shows_nothing();
        calls_nest_and_leave_nothing_behind();
        pictures_pass_both_ways();
        an_image_keeps_its_texture_alive().await;
        a_camera_that_is_not_2d_is_refused();
        println!("checked at a DPI scale of {}", screen_dpi_scale());
    });
}

#[test]
#[ignore = "needs Xvfb and xprop"]
fn so_it_does_at_a_dpi_scale_of_two() {
    let script = "xprop -root -f RESOURCE_MANAGER 8s -set RESOURCE_MANAGER 'Xft.dpi: 192' &&
        exec \"$0\" --ignored --nocapture it_draws_as_macroquad_does";
    let mut command = Command::new("xvfb-run");
    command.args(["--auto-servernum", "--server-args=-screen 0 800x600x24 -noreset", "sh", "-c"]);
    let printed = Run::of(command.arg(script).arg(env::current_exe().unwrap())).output();
    assert!(printed.contains("checked at a DPI scale of 2"), "{printed}");
}

#[test]
fn colours_and_rectangles_convert() {
    for level in 0..=255 {
        let color = ours::Color::rgba(level, 255 - level, 7, level);
        assert_eq!(color.convert().convert(), color);
    }
    assert_eq!(Color::new(1.0, 0.5, 0.0, 0.2).convert(), ours::Color::rgba(255, 128, 0, 51));
    let rect = Rect::new(1.0, 2.0, 3.0, 4.0);
    assert_eq!((rect.convert().right(), rect.convert().convert()), (4.0, rect));
}

/// Each shows the world from (20, 20) to (70, 60), but for what a scissor hides.
#[derive(Default)]
struct Setting {
    name: &'static str,
    camera: Option<Camera2D>,
    scissor: Option<(i32, i32, i32, i32)>,
}

fn settings() -> Vec<Setting> {
    let base = || Camera2D {
        target: vec2(45.0, 40.0),
        zoom: vec2(4.0 / 240.0, 4.0 / 180.0),
        ..Default::default()
    };
    let (viewport, scissor) = (Some((30, 10, 150, 120)), Some((10, 25, 150, 90)));
    let [target, multisampled] = [render_target(200, 150), render_target_msaa(200, 150)].map(Some);
    let cameras = [
        ("zoom", base()),
        ("y up", Camera2D::from_display_rect(Rect::new(0.0, 0.0, 120.0, 90.0))),
        ("unequal zoom", Camera2D { zoom: vec2(7.0 / 240.0, 3.0 / 180.0), ..base() }),
        ("mirror", Camera2D { zoom: vec2(-4.0 / 240.0, 4.0 / 180.0), ..base() }),
        ("rotation", Camera2D { rotation: 30.0, offset: vec2(0.1, -0.05), ..base() }),
        ("quarter turn", Camera2D { rotation: 90.0, ..base() }),
        ("all three", Camera2D { rotation: 200.0, zoom: vec2(-0.025, 0.017), ..base() }),
        ("viewport", Camera2D { viewport, ..base() }),
        ("target", Camera2D { render_target: target.clone(), ..base() }),
        ("samples", Camera2D { render_target: multisampled, ..base() }),
        (
            "target's viewport",
            Camera2D { render_target: target, viewport, rotation: 10.0, ..base() },
        ),
    ];
    let mut all = vec![
        Setting { name: "default", ..Default::default() },
        Setting { name: "scissor", camera: None, scissor },
        Setting { name: "both", camera: Some(Camera2D { viewport, ..base() }), scissor },
    ];
    all.extend(cameras.map(|(name, camera)| Setting { name, camera: Some(camera), scissor: None }));
    all
}

#[expect(unsafe_code, reason = "macroquad offers its scissor and its context in no other way")]
fn internal() -> InternalGlContext<'static> {
    // SAFETY: each caller uses it for one call.
    unsafe { get_internal_gl() }
}

impl Setting {
    /// The colours that `paint` leaves, with the bottom row first.
    fn picture(&self, paint: impl FnOnce()) -> Bitmap {
        if let Some(camera) = &self.camera {
            set_camera(camera);
        }
        clear_background(BEHIND);
        internal().quad_gl.scissor(self.scissor);
        paint();
        internal().quad_gl.scissor(None);
        set_default_camera();
        let target = self.camera.as_ref().and_then(|camera| camera.render_target.as_ref());
        let image = target.map_or_else(get_screen_data, |target| target.texture.get_texture_data());
        // `get_screen_data` binds a texture behind miniquad's back, and this clears miniquad's cache.
        internal().quad_context.commit_frame();
        Bitmap::from_fn([image.width, image.height].map(u32::from), |[x, y]| {
            let [red, green, blue, _] =
                image.get_image_data()[(y * u32::from(image.width) + x) as usize];
            [red, green, blue, 255]
        })
    }

    /// Holds `mine` to 2/255 of `theirs`. A sample within 1/64 pixel of an edge may take either side,
    /// and no camera shrinks the world.
    #[track_caller]
    fn assert_equal(&self, mine: impl FnOnce(), theirs: impl Fn(Vec2)) {
        let picture = self.picture(mine);
        let nudges = [(0.0, 0.0), (1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)];
        let expected = nudges.map(|nudge| self.picture(|| theirs(Vec2::from(nudge) / 64.0)));
        assert!(ink(&expected[0]).len() > 20, "{}: little was drawn", self.name);
        for (index, pixel) in picture.pixels().iter().enumerate() {
            let others = expected.each_ref().map(|it| it.pixels()[index]);
            let is_near = |other: &[u8; 4]| (0..3).all(|it| pixel[it].abs_diff(other[it]) <= 2);
            assert!(others.iter().any(is_near), "{}, {index}: {pixel:?} {others:?}", self.name);
        }
    }
}

/// The pixels that are not of the background, with how much red they have gained.
fn ink(picture: &Bitmap) -> Vec<(Vec2, f32)> {
    let width = picture.size()[0] as usize;
    let drawn = picture.pixels().iter().enumerate().filter(|(_, it)| it[..3] != [64, 96, 128]);
    let point = |index: usize| vec2((index % width) as f32, (index / width) as f32);
    drawn.map(|(index, pixel)| (point(index), f32::from(pixel[0]) - 64.0)).collect()
}

fn sprites_equal_loose_textures(setting: &Setting) {
    // macroquad filters straight alpha, so only an opaque sprite can be linear.
    for (sprite, filter) in
        [(atlas::PANEL.sprite(), FilterMode::Nearest), (atlas::GROUND, FilterMode::Linear)]
    {
        let loose = ours::texture(sprite);
        loose.set_filter(filter);
        let at = vec2(30.0, 26.0);
        let theirs = |nudge: Vec2| draw_texture(&loose, at.x + nudge.x, at.y + nudge.y, WHITE);
        setting.assert_equal(|| _ = draw(|batch| batch.sprite(sprite, at)), theirs);

        let mut kept = Batch::new();
        kept.sprite(sprite, at);
        setting.assert_equal(|| _ = draw(|batch| batch.append(&kept)), theirs);
        let mesh = ours::Mesh::new(kept);
        setting.assert_equal(|| _ = ours::draw_mesh(&mesh).unwrap(), theirs);
    }
}

fn shapes_and_text_land_alike(setting: &Setting, font: &Font) {
    // It reaches beyond every viewport and scissor.
    let bar = Rect::new(-500.0, 22.0, 1000.0, 9.0);
    setting.assert_equal(
        || _ = draw(|batch| batch.rect(bar.convert(), ORANGE.convert())),
        |nudge| draw_rectangle(bar.x + nudge.x, bar.y + nudge.y, bar.w, bar.h, ORANGE),
    );

    let middle = |paint: &dyn Fn()| {
        let ink = ink(&setting.picture(paint));
        let sum = ink.iter().map(|&(point, weight)| point * weight).sum::<Vec2>();
        sum / ink.iter().map(|(_, weight)| weight).sum::<f32>()
    };
    let circle = middle(&|| draw_poly(50.0, 40.0, 200, 9.0, 0.0, WHITE));
    let disc = |batch: &mut Batch| batch.circle([50.0, 40.0], 9.0, ours::Color::WHITE);
    let faded = |batch: &mut Batch| batch.group(Transform::default().opacity(0.5), disc);
    for own in [middle(&|| _ = draw(disc)), middle(&|| _ = draw(faded))] {
        // Their edge is hard, and so is anywhere within half a pixel of ours.
        assert!(own.distance(circle) <= 0.5, "{}: {own} {circle}", setting.name);
    }

    let params = TextParams { font: Some(font), font_size: 16, ..Default::default() };
    let text = middle(&|| _ = draw_text_ex("H", 40.0, 50.0, params.clone()));
    let own = middle(&|| _ = draw(|batch| batch.text(SANS, "H", [40.0, 50.0 - SANS.baseline()])));
    // They round a glyph's picture to whole pixels of the world.
    let step =
        |to: Vec2| middle(&|| draw_poly(50.0 + to.x, 40.0 + to.y, 200, 9.0, 0.0, WHITE)) - circle;
    let in_world = Mat2::from_cols(step(Vec2::X), step(Vec2::Y)).inverse() * (own - text);
    assert!(in_world.abs().max_element() < 1.0, "{}: {in_world}", setting.name);
}

fn painters_order_and_state_are_kept() {
    let [green, loose] = [atlas::GROUND, atlas::PANEL.sprite()].map(ours::texture);
    let scene = |between: &dyn Fn(Vec2)| {
        draw_rectangle(20.0, 20.0, 30.0, 30.0, WHITE);
        between(vec2(28.0, 28.0));
        draw_texture(&loose, 32.0, 32.0, WHITE.with_alpha(0.5));
        between(vec2(40.0, 36.0));
        draw_rectangle(44.0, -500.0, 3.0, 1000.0, RED);
    };
    for setting in settings() {
        let mine = |at| {
            draw(|batch| {
                batch.sprite(atlas::GROUND, at);
                // None of these shows, but each changes the GPU's state.
                batch.group(Transform::at(at).opacity(0.5), |batch| {
                    batch.sprite(atlas::GROUND, Transform::at([2.0, 2.0]).scale(0.5));
                });
                batch.set_clip_rect(Some(ours::Rect::new(25.0, 25.0, 2.0, 2.0)));
                batch.set_blend(ours::Blend::Multiply);
                batch.rect([25.0, 25.0, 2.0, 2.0], ours::Color::WHITE);
            });
        };
        setting.assert_equal(
            || scene(&mine),
            |nudge| scene(&|at| draw_texture(&green, at.x + nudge.x, at.y + nudge.y, WHITE)),
        );
    }
}

/// A multisampled target is resolved within the scissor that is in force when its pass ends.
fn a_last_clip_hides_nothing_before_it() {
    for setting in settings() {
        let mine = |batch: &mut Batch| {
            batch.rect([-500.0, 22.0, 1000.0, 9.0], ORANGE.convert());
            batch.set_clip_rect(Some(ours::Rect::new(40.0, 25.0, 2.0, 2.0)));
            batch.rect([40.0, 25.0, 2.0, 2.0], ORANGE.convert());
        };
        setting.assert_equal(
            || _ = draw(mine),
            |nudge| draw_rectangle(-500.0, 22.0 + nudge.y, 1000.0, 9.0, ORANGE),
        );
    }
}

fn a_view_of_no_size_shows_nothing() {
    let fill = |batch: &mut Batch| {
        batch.tiled(atlas::GROUND, [400.0, 400.0], [-200.0, -200.0]);
        batch.text(SANS, "H", [0.0, 0.0]);
        batch.group(Transform::default().opacity(0.5), |batch| {
            batch.circle([0.0, 0.0], 50.0, ours::Color::WHITE);
            batch.line([0.0, 0.0], [50.0, 50.0], 2.0, ours::Color::WHITE);
        });
    };
    for (camera, scissor) in [
        (Some(Camera2D { viewport: Some((10, 10, 0, 0)), ..Default::default() }), None),
        (Some(Camera2D { zoom: Vec2::ZERO, ..Default::default() }), None),
        (Some(Camera2D::from_display_rect(Rect::default())), None),
        (None, Some((-50, -50, 10, 10))),
    ] {
        let picture = Setting { name: "empty", camera, scissor }.picture(|| _ = draw(fill));
        assert_eq!(ink(&picture), []);
    }
}

fn calls_nest_and_leave_nothing_behind() {
    let mine = || {
        draw(|batch| batch.set_camera(ours::Camera { zoom: 3.0, snap: true, ..batch.camera() }));
        let unwound = std::panic::catch_unwind(|| {
            draw(|batch| {
                batch.rect([0.0, 0.0, 90.0, 90.0], ours::Color::WHITE);
                std::panic::resume_unwind(Box::new(()));
            })
        });
        assert!(unwound.is_err());
        draw(|batch| {
            batch.rect([20.0, 20.0, 20.0, 20.0], RED.convert());
            draw(|batch| batch.rect([30.0, 30.0, 20.0, 20.0], ORANGE.convert()));
        });
    };
    Setting::default().assert_equal(mine, |_| {
        draw_rectangle(30.0, 30.0, 20.0, 20.0, ORANGE);
        draw_rectangle(20.0, 20.0, 20.0, 20.0, RED);
    });
}

fn pictures_pass_both_ways() {
    let (setting, source) = (Setting::default(), art::noise([16, 12], 3));
    let loose = Texture2D::from_image(&source.convert());
    loose.set_filter(FilterMode::Nearest);
    let large = DrawTextureParams { dest_size: Some(vec2(48.0, 36.0)), ..Default::default() };
    let show = |texture: &Texture2D, nudge: Vec2| {
        draw_texture_ex(texture, 20.0 + nudge.x, 20.0 + nudge.y, WHITE, large.clone());
    };
    let shown = |texture: &Texture2D| {
        draw(|batch| {
            batch.image(
                &ours::image(texture, FilterMode::Nearest),
                Transform::at([20.0, 20.0]).scale(3.0),
            )
        });
    };
    setting.assert_equal(|| shown(&loose), |nudge| show(&loose, nudge));

    let (target, theirs) = (Target::new([16, 12]), render_target(16, 12));
    theirs.texture.set_filter(FilterMode::Nearest);
    ours::clear(&target, ours::Color::TRANSPARENT).unwrap();
    let unchanged = ours::Shader::new("vec4 shade(vec2 uv) { return sprite(uv); }");
    ours::draw_to(&target, |batch| {
        batch.set_material(Some(&ours::material(unchanged).unwrap()));
        batch.image(&ours::image(&loose, FilterMode::Nearest), [0.0, 0.0]);
    })
    .unwrap();
    ours::copy(&target, &theirs).unwrap();
    setting.assert_equal(|| show(&theirs.texture, Vec2::ZERO), |nudge| show(&loose, nudge));
    setting.assert_equal(|| shown(&theirs.texture), |nudge| show(&loose, nudge));

    ours::unload(atlas::ATLAS);
    assert!(ours::preload(atlas::ATLAS).unwrap().uploaded_bytes > 0);
    assert_eq!(draw(|batch| batch.sprite(atlas::TILE, [0.0, 0.0])).uploaded_bytes, 0);
}

async fn an_image_keeps_its_texture_alive() {
    let count = || macroquad::telemetry::textures_count();
    next_frame().await;
    let (before, image) = (count(), ours::image(&ours::texture(atlas::GROUND), FilterMode::Linear));
    next_frame().await;
    let picture =
        Setting::default().picture(|| _ = draw(|batch| batch.image(&image, [20.0, 20.0])));
    assert!(picture.pixels().contains(&[20, 200, 60, 255]));
    drop(image);
    draw(|_| {});
    next_frame().await;
    assert!(count() <= before, "{} after {before}", count());
}

fn a_camera_that_is_not_2d_is_refused() {
    // The second looks straight at the plane, which its distance shrinks.
    for position in [vec3(3.0, 4.0, 5.0), vec3(0.0, 0.0, 5.0)] {
        set_camera(&Camera3D { position, up: Vec3::Y, ..Default::default() });
        let panic = std::panic::catch_unwind(ours::camera).unwrap_err();
        assert!(panic.downcast_ref::<&str>().unwrap().contains("set_default_camera"));
    }
    set_default_camera();
}
