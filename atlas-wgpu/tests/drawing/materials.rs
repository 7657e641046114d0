//! A material reads what the manual says that it does.

use atlas_runtime::{Bitmap, Color, Filter, Image, Material, Shader, Transform};
use atlas_wgpu::DrawError;
use fixtures::{art, cut, plain};

use crate::gpu::{BACKGROUND, SIZE, Screen, batch};

fn returning(color: &str) -> Shader {
    Shader::new(format!("fn shade(uv: vec2f) -> vec4f {{ return {color}; }}"))
}

#[test]
#[ignore = "needs Vulkan"]
fn sprites_and_textures_are_upright_and_untrimmed() {
    let mut screen = Screen::plain();
    let own = screen.renderer.material(returning("sprite(uv)")).unwrap();
    let shader = returning("second(uv)").texture("first", plain::DOT).texture("second", plain::DOT);
    let mut other = screen.renderer.material(shader).unwrap();
    for (name, sprite) in plain::ATLAS.sprites().chain(cut::ATLAS.sprites()) {
        let expected = screen.picture(&batch(|it| it.sprite(sprite, [3.0, 2.0])));
        other.set_texture("second", sprite).unwrap();
        let [width, height] = sprite.size();
        let through_own = batch(|it| {
            it.set_material(Some(&own));
            it.sprite(sprite, [3.0, 2.0]);
        });
        let through_other = batch(|it| {
            it.set_material(Some(&other));
            // A rectangle is moved up and left by this to break ties, and its `uv` goes with it.
            let tie_break = 1.0 / 128.0;
            it.fill([tie_break, tie_break, width, height], [3.0, 2.0]);
        });
        for batch in [through_own, through_other] {
            assert_eq!(art::mismatches(&screen.picture(&batch), &expected), 0, "{name}");
        }
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn uniforms_params_and_sizes_arrive() {
    let mut screen = Screen::plain();
    let shader =
        returning("vec4f(vec3f(one + three.z, four.w + params.y, sprite_size.x) / 255.0, 1.0)")
            .uniform("one", [1.0])
            .uniform("three", [2.0, 3.0, 4.0])
            .uniform("four", [5.0, 6.0, 7.0, 8.0]);
    let mut material = screen.renderer.material(shader).unwrap();
    let picture = screen.picture(&batch(|it| {
        for (x, value) in [(0.0, 10.0), (20.0, 50.0)] {
            material.set_uniform("one", [value]).unwrap();
            it.set_material(Some(&material));
            it.set_params([0.0, 2.0 * value]);
            it.sprite(plain::FRAMED, [x, 0.0]);
        }
    }));
    assert_eq!(
        [[0, 0], [20, 0]].map(|it| picture.pixel(it)),
        [[14, 28, 11, 255], [54, 108, 11, 255]]
    );
}

#[test]
#[ignore = "needs Vulkan"]
fn a_margin_is_transparent_and_shaded() {
    let mut screen = Screen::plain();
    let shader = returning("vec4f(sprite(uv).aaa, 1.0)").margin(2.0);
    let material = screen.renderer.material(shader).unwrap();
    let picture = screen.picture(&batch(|it| {
        it.set_material(Some(&material));
        it.sprite(plain::DOT, Transform::at([10.0, 10.0]));
    }));
    let expected = Bitmap::from_fn(SIZE, |pixel| match pixel {
        [10..12, 10..12] => [255; 4],
        [8..14, 8..14] => [0, 0, 0, 255],
        _ => BACKGROUND.into(),
    });
    assert_eq!(art::mismatches(&picture, &expected), 0);
}

#[test]
#[ignore = "needs Vulkan"]
fn a_mistake_is_found_at_creation() {
    let error = Screen::plain().renderer.material(returning("\n\nmissing")).unwrap_err();
    assert!(error.message.starts_with("line 3: "), "{error}");
}

#[test]
#[ignore = "needs Vulkan"]
fn an_unchecked_mistake_is_an_error_at_the_draw() {
    let (mut screen, material) =
        (Screen::plain(), Material::unchecked(returning("\nmissing")).unwrap());
    let scene = batch(|it| {
        it.set_material(Some(&material));
        it.sprite(plain::DOT, [0.0, 0.0]);
    });
    let result =
        screen.in_pass(|renderer, pass, attachments| renderer.draw(pass, attachments, &scene));
    assert!(
        matches!(&result, Err(DrawError::Shader(it)) if it.message.starts_with("line 2: ")),
        "{result:?}"
    );
    assert_eq!(screen.read().pixel([0, 0]), <[u8; 4]>::from(BACKGROUND));
}

#[test]
#[ignore = "needs Vulkan"]
fn what_only_the_device_refuses_is_an_error_too() {
    let mut screen = Screen::plain();
    let source = "override none = 0; override ratio = 1 / none;
        fn shade(uv: vec2f) -> vec4f { return vec4f(f32(ratio)); }";
    let error = screen.renderer.material(Shader::new(source)).unwrap_err();
    assert!(error.message.contains("create_render_pipeline"), "{error}");

    let names = (0..1024).map(|index| format!("number{index}"));
    let shader = names.fold(returning("params"), |shader, name| shader.uniform(name, [0.0; 4]));
    let error = screen.renderer.material(shader).unwrap_err();
    assert!(error.message.contains("16384 bytes"), "{error}");
}

#[test]
#[ignore = "needs Vulkan"]
fn a_dissolve_keeps_exactly_the_pixels_whose_grain_is_above_its_threshold() {
    let mut screen = Screen::plain();
    let level = |[x, y]: [u32; 2]| (x * 37 + y * 101) as u8;
    let grain = Bitmap::from_fn(SIZE, |pixel| [level(pixel), 0, 0, 255]);
    let grain = Image::from_rgba(SIZE, grain.rgba()).unwrap().with_filter(Filter::Nearest);
    let shader = returning("sprite(uv) * step(params.x, grain(uv).r)").texture("grain", &grain);
    let material = screen.renderer.material(shader).unwrap();
    let picture = screen.picture(&batch(|it| {
        it.set_material(Some(&material));
        // Halfway between two levels, so that no pixel is a tie.
        it.set_params([99.5 / 255.0]);
        it.rect([0.0, 0.0, SIZE[0] as f32, SIZE[1] as f32], Color::WHITE);
    }));
    let expected =
        Bitmap::from_fn(SIZE, |it| if level(it) > 99 { [255; 4] } else { BACKGROUND.into() });
    assert_eq!(art::difference(&picture, &expected), 0);
}
