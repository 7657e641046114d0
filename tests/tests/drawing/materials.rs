//! Materials and targets, as a user would write them.

use atlas_runtime::{
    Batch, Bitmap, Blend, Camera, Color, DrawError, Expansion, Filter, Image, Material, Mesh,
    Renderer, Shader, SoftwareRenderer, Target, Transform,
};
use atlas_tests::gl::{self, Gl};
use atlas_tests::{art, atlas, board};

use crate::{BACKGROUND, blank, filled, pixels, source};

/// The picture and the draw calls of what `draw` draws with a shader, which both expansions must agree on.
fn shaded(
    size: [u32; 2],
    shader: &Shader,
    draw: impl Fn(&mut Batch, &mut Material),
) -> (Bitmap, usize) {
    let [first, second] = [Expansion::Instances, Expansion::Vertices].map(|expansion| {
        let mut gl = Gl::new(size);
        let mut renderer = Renderer::with_expansion(&mut gl.ctx, expansion);
        let mut material = renderer.material(&mut gl.ctx, shader.clone()).unwrap();
        let mut batch = Batch::new();
        batch.set_material(Some(&material));
        draw(&mut batch, &mut material);
        gl.clear(BACKGROUND);
        let calls = gl.draw(&mut renderer, &batch).draw_calls;
        (gl.pixels(), calls)
    });
    assert_eq!(first, second);
    first
}

#[test]
#[ignore = "needs OpenGL"]
fn a_hundred_enemies_dissolve_in_one_call() {
    let dissolve =
        "vec4 shade(vec2 uv) { return grain(uv).r < params.x ? vec4(0.0) : sprite(uv); }";
    let grain = art::noise([8, 8], 3);
    let image = Image::from_rgba([8, 8], grain.rgba()).unwrap().with_filter(Filter::Nearest);
    let stage = |enemy: u32| (enemy as f32 * 2.0 + 0.5) / 255.0;
    let (picture, calls) =
        shaded([800, 8], &Shader::new(dissolve).texture("grain", &image), |batch, _| {
            for enemy in 0..100 {
                batch.set_params([stage(enemy)]);
                batch.sprite(atlas::GROUND, [enemy as f32 * 8.0, 0.0]);
            }
        });
    let expected = Bitmap::from_fn([800, 8], |[x, y]| {
        let is_gone = f32::from(grain.pixel([x % 8, y])[0]) / 255.0 < stage(x / 8);
        if is_gone { BACKGROUND.into() } else { [20, 200, 60, 255] }
    });
    assert_eq!((picture, calls), (expected, 1));
}

#[test]
#[ignore = "needs OpenGL"]
fn a_palette_from_the_atlas_is_swapped_by_a_uniform() {
    let swap = "vec4 shade(vec2 uv) {
        vec4 color = sprite(uv);
        return palette(vec2(floor((color.r * 255.0 + 0.5) / 32.0) + 0.5, row + 0.5) / vec2(8.0, 6.0)) * color.a;
    }";
    let shader = Shader::new(swap).uniform("row", [0.0]).texture("palette", atlas::TILE);
    let (picture, _) = shaded([24, 9], &shader, |batch, material| {
        batch.sprite(atlas::PANEL.sprite(), [0.0, 0.0]);
        material.set_uniform("row", [4.0]).unwrap();
        batch.set_material(Some(material));
        batch.sprite(atlas::PANEL.sprite(), [12.0, 0.0]);
    });
    let (panel, palette) = (source("panel"), source("tile"));
    let expected = Bitmap::from_fn([24, 9], |[x, y]| {
        palette.pixel([u32::from(panel.pixel([x % 12, y])[0]) / 32, x / 12 * 4])
    });
    assert_eq!(art::mismatches(&picture, &expected), 0);
}

#[test]
#[ignore = "needs OpenGL"]
fn an_outline_reaches_past_trimmed_and_untrimmed_edges() {
    let outline = "vec4 shade(vec2 uv) {
        const float MARGIN = 1.0;
        vec2 step = MARGIN / sprite_size;
        float near = max(max(sprite(uv + vec2(step.x, 0.0)).a, sprite(uv - vec2(step.x, 0.0)).a),
                         max(sprite(uv + vec2(0.0, step.y)).a, sprite(uv - vec2(0.0, step.y)).a));
        vec4 inside = sprite(uv);
        return inside + color * near * (1.0 - inside.a);
    }";
    let shader = Shader::new(outline).uniform("color", [1.0, 0.0, 0.0, 1.0]).margin(1.0);
    for (sprite, name) in [(atlas::FRAMED, "framed"), (atlas::TILE, "tile")] {
        let source = art::padded(&source(name), [3; 4]);
        let (picture, _) =
            shaded(source.size(), &shader, |batch, _| batch.sprite(sprite, [3.0, 3.0]));
        let [width, height] = source.size();
        let is_ink = |[x, y]: [u32; 2]| x < width && y < height && source.pixel([x, y])[3] > 0;
        let expected = Bitmap::from_fn(source.size(), |[x, y]| {
            let around = [[x + 1, y], [x.wrapping_sub(1), y], [x, y + 1], [x, y.wrapping_sub(1)]];
            match (is_ink([x, y]), around.into_iter().any(is_ink)) {
                (true, _) => source.pixel([x, y]),
                (false, true) => [255, 0, 0, 255],
                (false, false) => BACKGROUND.into(),
            }
        });
        assert_eq!(art::mismatches(&picture, &expected), 0, "{name}");
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn a_shape_has_coordinates_too() {
    let ramp = Shader::new("vec4 shade(vec2 uv) { return vec4(uv, sprite_size.x / 255.0, 1.0); }");
    let (picture, _) =
        shaded([4, 2], &ramp, |batch, _| batch.rect([2.0, 0.0, 2.0, 2.0], Color::WHITE));
    let expected = Bitmap::from_fn([2, 2], |pixel| {
        let [u, v] = pixel.map(|along| [64, 191][along as usize]);
        [u, v, 2, 255]
    });
    assert_eq!(art::mismatches(&picture.crop([2, 0, 2, 2]), &expected), 0);
}

#[test]
#[ignore = "needs OpenGL"]
fn a_mistake_is_an_error_with_the_users_line_and_a_dropped_material_is_freed() {
    let mut gl = Gl::new([1, 1]);
    let mut renderer = Renderer::new(&mut gl.ctx);
    let before = gl.objects().programs;
    let mut make =
        |source| renderer.material(&mut gl.ctx, Shader::new(source).uniform("time", [0.0]));
    let error = make("vec4 shade(vec2 uv) {\n\n    return sprit(uv);\n}").unwrap_err().to_string();
    assert!(error.contains("0:3(") && error.contains("sprit"), "{error}");
    drop(make("\u{feff}vec4 shade(vec2 uv) {\r\n return vec4(time); } // no line end").unwrap());
    gl.draw(&mut renderer, &Batch::new());
    assert_eq!(gl.objects().programs, before);
    let error = renderer.material(&mut gl.ctx, Shader::new("")).unwrap_err().to_string();
    assert!(error.contains("shade"), "{error}");
}

#[test]
#[ignore = "needs OpenGL"]
fn a_margin_puts_no_seams_between_tiles() {
    let plain = Shader::new("vec4 shade(vec2 uv) { return sprite(uv); }").margin(2.0);
    let (picture, _) = shaded([40, 40], &plain, |batch, _| {
        batch.tiled(atlas::GROUND, [40.0, 40.0], Transform::at([-3.3, -2.6]).scale(1.7));
    });
    assert_eq!(picture, Bitmap::from_fn([40, 40], |_| [20, 200, 60, 255]));
}

#[test]
#[ignore = "needs OpenGL"]
fn a_smooth_texture_is_averaged_like_a_smooth_sprite() {
    let grain = art::noise([48, 30], 3);
    let image = Image::from_rgba(grain.size(), grain.rgba()).unwrap().with_smooth(true);
    let shader = Shader::new("vec4 shade(vec2 uv) { return grain(uv); }").texture("grain", &image);
    let (picture, _) = shaded([16, 6], &shader, |batch, _| {
        batch.sprite(atlas::TILE, [0.0, 0.0]);
        batch.rect([8.0, 0.0, 8.0, 6.0], Color::WHITE);
    });
    for [x, y] in pixels([16, 6]) {
        let center = [f64::from(x % 8) * 6.0 + 3.0, f64::from(y) * 5.0 + 2.5];
        let (ours, exact) =
            (picture.pixel([x, y]), art::area_average(&grain, center, [6.0, 5.0], [0; 4]));
        assert!((0..3).all(|it| ours[it].abs_diff(exact[it].round() as u8) <= 2), "{x}, {y}");
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn a_material_shades_each_thing_in_a_faded_group_once() {
    let swap = Shader::new("vec4 shade(vec2 uv) { return sprite(uv).bgra * params.x; }");
    let [faded, opaque] = [0.4, 1.0].map(|opacity| {
        let (picture, _) = shaded([48, 48], &swap, |batch, _| {
            batch.set_params([0.9]);
            let place = Transform::at([24.0, 24.0]).opacity(opacity);
            batch.group(place, |batch| board::card(batch, atlas::ATLAS));
        });
        picture
    });
    assert_eq!(art::mismatches(&faded, &board::faded(&blank([48, 48]), &opaque, |_| 0.4)), 0);
}

#[test]
fn a_misspelt_uniform_or_texture_is_an_error_that_names_the_others() {
    let shader = Shader::new("").uniform("time", [7.0]).texture("grain", atlas::TILE);
    let mut material = Material::unchecked(shader).unwrap();
    for error in [material.set_uniform("tiem", [1.0]), material.set_uniform("time", [1.0, 2.0])] {
        assert!(error.unwrap_err().message.contains(r#"there are [("time", 1)]"#));
    }
    assert!(material.set_texture("gain", atlas::DOT).unwrap_err().message.contains("grain"));
    assert_eq!(material.numbers(), [7.0]);
}

#[test]
#[ignore = "needs OpenGL"]
fn a_shader_of_ours_that_fails_to_link_is_an_error() {
    /// Says that a program has not linked, and that its log has one byte.
    extern "C" fn unlinked(_program: u32, name: u32, value: &mut i32) {
        *value = i32::from(name != miniquad::gl::GL_LINK_STATUS);
    }
    extern "C" fn log(_program: u32, _room: i32, length: &mut i32, text: &mut u8) {
        (*length, *text) = (1, b'!');
    }
    let batch = filled(|batch| batch.rect([0.0, 0.0, 1.0, 1.0], Color::WHITE));
    let mut gl = Gl::new([1, 1]);
    let mut renderer = Renderer::new(&mut gl.ctx);
    gl::load_functions(&[
        ("glGetProgramiv", unlinked as *const ()),
        ("glGetProgramInfoLog", log as *const ()),
    ]);
    let drawn = renderer.draw_to(&mut gl.ctx, Some(gl.pass), &batch);
    assert!(matches!(drawn, Err(DrawError::Shader(_))), "{drawn:?}");
    gl::load_functions(&[]);
    gl.draw(&mut renderer, &batch);
    assert_eq!(gl.pixels().pixel([0, 0]), [255; 4]);
}

/// Batches that show `target`: plainly, within a group, as a mask and through a material.
fn showing(target: &Target) -> [Batch; 4] {
    let shader = Shader::new("vec4 shade(vec2 uv) { return old(uv); }").texture("old", target);
    let show = |batch: &mut Batch| batch.image(target, [0.0, 0.0]);
    let dot = |batch: &mut Batch| batch.sprite(atlas::DOT, [0.0, 0.0]);
    [
        filled(show),
        filled(|batch| batch.group(Transform::default().opacity(0.5), show)),
        filled(|batch| batch.masked(target, [0.0, 0.0], dot)),
        filled(|batch| {
            batch.set_material(Some(&Material::unchecked(shader).unwrap()));
            dot(batch);
        }),
    ]
}

#[test]
#[ignore = "needs OpenGL"]
fn a_target_drawn_into_itself_is_the_same_error_everywhere() {
    let (mut gl, target) = (Gl::new([1, 1]), Target::new([4, 4]));
    let (mut renderer, mut software) = (Renderer::new(&mut gl.ctx), SoftwareRenderer::new([1, 1]));
    for batch in showing(&target) {
        let mesh = Mesh::new(batch.clone()).tint(Color::WHITE.opacity(0.5));
        for drawn in [
            software.draw_to(Some(&target), &batch),
            renderer.draw_to(&mut gl.ctx, &target, &batch),
            renderer.draw_mesh(&mut gl.ctx, &target, &mesh, Camera::default()),
        ] {
            assert_eq!(drawn, Err(DrawError::TargetShowsItself));
        }
    }
}

/// A night with one light, clipped at its left.
fn lights() -> Batch {
    let mut lights = Batch::new();
    lights.set_clip_rect(Some([2.0, 0.0, 14.0, 5.0].into()));
    lights.circle([3.0, 2.0], 3.0, Transform::default().tint(Color::hex(0xbfbfbf)).additive());
    lights
}

fn lit_world(light_map: &Target) -> Batch {
    let mut world = Batch::new();
    world.tiled(atlas::GROUND, [16.0, 8.0], [0.0, 0.0]);
    world.set_blend(Blend::Multiply);
    world.image(light_map, [0.0, 0.0]);
    world
}

fn assert_lit(picture: &Bitmap) {
    let [lit, dark] = [[20, 200, 60, 255], [5, 50, 15, 255]];
    let pixels = [[3, 1], [1, 1], [3, 6], [12, 1]].map(|pixel| picture.pixel(pixel));
    assert_eq!(pixels, [lit, dark, dark, dark]);
}

#[test]
fn a_light_map_in_software() {
    let (mut renderer, light_map) = (SoftwareRenderer::new([16, 8]), Target::new([16, 8]));
    renderer.clear_target(&light_map, Color::hex(0x404040));
    renderer.draw_to(Some(&light_map), &lights()).unwrap();
    renderer.draw(&lit_world(&light_map));
    assert_lit(&renderer.pixels());
}

#[test]
#[ignore = "needs OpenGL"]
fn a_light_map_and_post_processing_on_opengl() {
    let mut gl = Gl::new([16, 8]);
    let mut renderer = Renderer::new(&mut gl.ctx);
    let [light_map, scene] = [(); 2].map(|()| Target::new([16, 8]));
    renderer.clear(&mut gl.ctx, &light_map, Color::hex(0x404040)).unwrap();
    renderer.draw_to(&mut gl.ctx, &light_map, &lights()).unwrap();
    renderer.draw_to(&mut gl.ctx, &scene, &lit_world(&light_map)).unwrap();

    let swap = Shader::new("vec4 shade(vec2 uv) { return sprite(uv).bgra; }");
    let mut screen = Batch::new();
    screen.set_material(Some(&renderer.material(&mut gl.ctx, swap).unwrap()));
    screen.image(&scene, [0.0, 0.0]);
    gl.draw(&mut renderer, &screen);
    let mut picture = gl.pixels();
    picture.pixels_mut().iter_mut().for_each(|pixel| pixel.swap(0, 2));
    assert_lit(&picture);

    let before = gl.objects().textures;
    drop((light_map, scene, screen));
    gl.draw(&mut renderer, &Batch::new());
    assert_eq!(gl.objects().textures, before - 2);
}

#[test]
fn the_software_renderer_says_that_it_runs_no_shader() {
    let material =
        Material::unchecked(Shader::new("vec4 shade(vec2 uv) { return vec4(1.0); }").margin(2.0));
    let mut batch = Batch::new();
    batch.set_material(Some(&material.unwrap()));
    batch.sprite(atlas::GROUND, [2.0, 0.0]);
    let mut renderer = SoftwareRenderer::new([4, 1]);
    renderer.clear(BACKGROUND);
    assert_eq!(renderer.draw_to(None, &batch), Err(DrawError::MaterialSkipped));
    assert_eq!(renderer.pixels().crop([0, 0, 2, 1]), blank([2, 1]));
    assert_eq!(renderer.pixels().pixel([2, 0]), [20, 200, 60, 255]);
    for name in ["a; float b", "params", "u_tint"] {
        assert!(Material::unchecked(Shader::new("").uniform(name, [0.0])).is_err(), "{name}");
    }
}
